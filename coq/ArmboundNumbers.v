(* Numbers that Coq computes with. They stay exact fractions until a logarithm is taken, so a bound
   that is attained exactly can be proved. *)

From Coq Require Import Reals QArith Qreals Lra.
From Bignums Require Import BigQ.
From Interval Require Import Xreal Basic Specific_bigint Specific_ops Interval Float_full.
Open Scope R_scope.

Module Floats := SpecificFloat BigIntRadix2.
Module Intervals := FloatIntervalFull Floats.

(** Fractions *)

Definition val (q : bigQ) : R := Q2R (BigQ.to_Q q).

Lemma Q2R_inverse q : Q2R (/ q) = / Q2R q.
Proof.
  destruct (Qeq_dec q 0) as [Zero|]; [|now apply Q2R_inv].
  rewrite (Qeq_eqR (/ q) 0), (Qeq_eqR q 0), RMicromega.Q2R_0, Rinv_0 by now rewrite Zero. easy.
Qed.

Lemma val_whole (z : bigZ) : val (BigQ.Qz z) = IZR (BigZ.to_Z z).
Proof. unfold val, Q2R. simpl. field. Qed.
Lemma val_0 : val 0 = 0. Proof. apply val_whole. Qed.
Lemma val_1 : val 1 = 1. Proof. apply val_whole. Qed.
Lemma val_2 : val 2 = 2. Proof. apply val_whole. Qed.
Lemma val_4 : val 4 = 4. Proof. apply val_whole. Qed.
Lemma val_add p q : val (p + q) = val p + val q.
Proof. unfold val. rewrite <- Q2R_plus. apply Qeq_eqR, BigQ.spec_add. Qed.
Lemma val_sub p q : val (p - q) = val p - val q.
Proof. unfold val. rewrite <- Q2R_minus. apply Qeq_eqR, BigQ.spec_sub. Qed.
Lemma val_opp q : val (- q) = - val q.
Proof. unfold val. rewrite <- Q2R_opp. apply Qeq_eqR, BigQ.spec_opp. Qed.
Lemma val_mul p q : val (p * q) = val p * val q.
Proof. unfold val. rewrite <- Q2R_mult. apply Qeq_eqR, BigQ.spec_mul. Qed.
Lemma val_inv q : val (BigQ.inv q) = / val q.
Proof. unfold val. rewrite <- Q2R_inverse. apply Qeq_eqR, BigQ.spec_inv. Qed.
Lemma val_div p q : val (p / q) = val p / val q.
Proof. unfold BigQ.div. now rewrite val_mul, val_inv. Qed.

#[export] Hint Rewrite
  val_0 val_1 val_2 val_4 val_add val_sub val_opp val_mul val_inv val_div : val.

Definition less (p q : bigQ) : bool := match BigQ.compare p q with Lt => true | _ => false end.

Lemma less_true p q : less p q = true <-> val p < val q.
Proof.
  unfold less, val. rewrite BigQ.spec_compare. split.
  - intros H. apply Qlt_Rlt, Qlt_alt. now destruct (Qcompare _ _).
  - intros H%Rlt_Qlt. now rewrite (proj1 (Qlt_alt _ _) H).
Qed.

Lemma less_false p q : less p q = false <-> val q <= val p.
Proof. rewrite <- Bool.not_true_iff_false, less_true. lra. Qed.

(** Numbers as a statement writes them *)

Inductive literal :=
  | Whole (z : Z) | Decimal (q : Q) | Minus (a : literal) | Times (a b : literal)
  | Over (a b : literal).

Fixpoint written (l : literal) : R :=
  match l with
  | Whole z => IZR z
  | Decimal q => Q2R q
  | Minus a => - written a
  | Times a b => written a * written b
  | Over a b => written a / written b
  end.

Fixpoint fraction (l : literal) : bigQ :=
  match l with
  | Whole z => BigQ.Qz (BigZ.of_Z z)
  | Decimal q => BigQ.of_Q q
  | Minus a => - fraction a
  | Times a b => fraction a * fraction b
  | Over a b => fraction a / fraction b
  end%bigQ.

Lemma val_fraction l : val (fraction l) = written l.
Proof.
  induction l; cbn [fraction written].
  - now rewrite val_whole, BigZ.spec_of_Z.
  - apply Qeq_eqR, BigQ.spec_of_Q.
  - rewrite val_opp. congruence.
  - rewrite val_mul. congruence.
  - rewrite val_div. congruence.
Qed.

Ltac literal_of x :=
  lazymatch x with
  | IZR ?z => constr:(Whole z)
  | Q2R ?q => constr:(Decimal q)
  | - ?a => let a := literal_of a in constr:(Minus a)
  | ?a * ?b => let a := literal_of a in let b := literal_of b in constr:(Times a b)
  | ?a / ?b => let a := literal_of a in let b := literal_of b in constr:(Over a b)
  end.

Ltac literals_of xs :=
  lazymatch xs with
  | nil => constr:(@nil literal)
  | cons ?x ?rest => let x := literal_of x in let rest := literals_of rest in constr:(cons x rest)
  end.

(** Fractions or intervals *)

Inductive number := Exact (q : bigQ) | Near (i : Intervals.type).

Definition within (i : Intervals.type) (x : R) : Prop := contains (Intervals.convert i) (Xreal x).
Definition holds (n : number) (x : R) : Prop :=
  match n with Exact q => val q = x | Near i => within i x end.

Lemma within_undefined i x : contains (Intervals.convert i) Xnan -> within i x.
Proof. unfold within. now destruct (Intervals.convert i). Qed.

Section Arithmetic.
Variable bits : Floats.precision.

Lemma within_div i j x y : within i x -> within j y -> within (Intervals.div bits i j) (x / y).
Proof.
  intros Hx Hy. generalize (Intervals.div_correct bits _ _ _ _ Hx Hy). simpl. unfold Xdiv'.
  destruct (is_zero y); [apply within_undefined|easy].
Qed.

Definition around (n : number) : Intervals.type :=
  match n with
  | Exact q => let (p, d) := BigQ.to_Q q in
               Intervals.div bits (Intervals.fromZ bits p) (Intervals.fromZ bits (Zpos d))
  | Near i => i
  end.

Lemma within_around n x : holds n x -> within (around n) x.
Proof.
  destruct n; [|easy]. intros <-. unfold around, val. destruct (BigQ.to_Q q).
  apply within_div; apply Intervals.fromZ_correct.
Qed.

Definition lifted exactly nearly (a b : number) : number :=
  match a, b with
  | Exact p, Exact q => Exact (exactly p q)
  | _, _ => Near (nearly (around a) (around b))
  end.

Lemma holds_lifted exactly nearly (op : R -> R -> R) :
  (forall p q, val (exactly p q) = op (val p) (val q)) ->
  (forall i j x y, within i x -> within j y -> within (nearly i j) (op x y)) ->
  forall a b x y, holds a x -> holds b y -> holds (lifted exactly nearly a b) (op x y).
Proof.
  intros Exactly Nearly a b x y Hx Hy.
  pose proof (Nearly _ _ _ _ (within_around _ _ Hx) (within_around _ _ Hy)) as H.
  destruct a, b; try exact H. rewrite <- Hx, <- Hy. apply Exactly.
Qed.

Definition plus := lifted BigQ.add (Intervals.add bits).
Definition minus := lifted BigQ.sub (Intervals.sub bits).
Definition times := lifted BigQ.mul (Intervals.mul bits).
Definition over := lifted BigQ.div (Intervals.div bits).
Definition logarithm (q : bigQ) : number := Near (Intervals.ln bits (around (Exact q))).

Lemma holds_plus a b x y : holds a x -> holds b y -> holds (plus a b) (x + y).
Proof.
  apply (holds_lifted _ _ Rplus val_add). intros i j u v.
  exact (Intervals.add_correct bits i j (Xreal u) (Xreal v)).
Qed.

Lemma holds_minus a b x y : holds a x -> holds b y -> holds (minus a b) (x - y).
Proof.
  apply (holds_lifted _ _ Rminus val_sub). intros i j u v.
  exact (Intervals.sub_correct bits i j (Xreal u) (Xreal v)).
Qed.

Lemma holds_times a b x y : holds a x -> holds b y -> holds (times a b) (x * y).
Proof.
  apply (holds_lifted _ _ Rmult val_mul). intros i j u v.
  exact (Intervals.mul_correct bits i j (Xreal u) (Xreal v)).
Qed.

Lemma holds_over a b x y : holds a x -> holds b y -> holds (over a b) (x / y).
Proof. apply (holds_lifted _ _ Rdiv val_div), within_div. Qed.

Lemma holds_logarithm q x : val q = x -> holds (logarithm q) (ln x).
Proof.
  intros H. generalize (Intervals.ln_correct bits _ _ (within_around (Exact q) x H)).
  cbn [Xbind]. unfold Xln'. destruct (is_positive x); [easy|apply within_undefined].
Qed.

Definition at_most (a b : number) : bool :=
  match minus b a with
  | Exact q => negb (less q 0)
  | Near i => match Intervals.sign_large i with Xeq | Xgt => true | _ => false end
  end.

Lemma at_most_true a b x y : at_most a b = true -> holds a x -> holds b y -> x <= y.
Proof.
  unfold at_most. intros Test Hx Hy. pose proof (holds_minus _ _ _ _ Hy Hx) as H.
  destruct (minus b a) as [q|i].
  - apply Bool.negb_true_iff, less_false in Test. rewrite val_0, H in Test. lra.
  - pose proof (Intervals.sign_large_correct i) as Sign.
    destruct (Intervals.sign_large i); try easy; specialize (Sign _ H).
    + injection Sign. lra.
    + simpl in Sign. lra.
Qed.

Definition positive (a : number) : bool :=
  match Intervals.sign_strict (around a) with Xgt => true | _ => false end.

Lemma positive_true a x : positive a = true -> holds a x -> 0 < x.
Proof.
  unfold positive. intros Test H%within_around.
  pose proof (Intervals.sign_strict_correct (around a)) as Sign.
  destruct (Intervals.sign_strict _); try easy. apply (Sign _ H).
Qed.

End Arithmetic.

(* Tactics get lost in these, and need only the lemmas above. *)
#[global] Opaque less plus minus times over logarithm at_most positive val.
