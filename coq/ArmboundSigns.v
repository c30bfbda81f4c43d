(* Formulas as data, and what follows at once from some of them: the sign of a term, and the truth
   of another formula. *)

From Coq Require Import Reals List Bool Lra.
From Coquelicot Require Import Rbar Hierarchy Derive.
Require Import ArmboundFunctions ArmboundExtended ArmboundErfc ArmboundAnalysis ArmboundTerms.
Import ListNotations.
Open Scope R_scope.
Open Scope lazy_bool_scope.

Record signs := Signs { minus_in : bool; zero_in : bool; plus_in : bool }.
Definition Never := Signs false false false.
Definition Below := Signs true false false.
Definition Equal := Signs false true false.
Definition AtMost := Signs true true false.
Definition Above := Signs false false true.
Definition Unequal := Signs true false true.
Definition AtLeast := Signs false true true.
Definition Any := Signs true true true.

Definition compares (s : signs) (x y : R) : Prop :=
  match s with
  | Signs false false false => False | Signs true false false => x < y
  | Signs false true false => x = y | Signs true true false => x <= y
  | Signs false false true => x > y | Signs true false true => x <> y
  | Signs false true true => x >= y | Signs true true true => True
  end.
Notation has s x := (compares s x 0).

Definition meet s t :=
  Signs (minus_in s && minus_in t) (zero_in s && zero_in t) (plus_in s && plus_in t).
Definition others s := Signs (negb (minus_in s)) (negb (zero_in s)) (negb (plus_in s)).
Definition mirrored s := Signs (plus_in s) (zero_in s) (minus_in s).
Definition among s t :=
  implb (minus_in s) (minus_in t) && implb (zero_in s) (zero_in t) && implb (plus_in s) (plus_in t).
Definition of_sum s t :=
  Signs (minus_in s || minus_in t)
        (zero_in s && zero_in t || minus_in s && plus_in t || plus_in s && minus_in t)
        (plus_in s || plus_in t).
Definition of_product s t :=
  Signs (minus_in s && plus_in t || plus_in s && minus_in t) (zero_in s || zero_in t)
        (plus_in s && plus_in t || minus_in s && minus_in t).
Definition of_square s := Signs false (zero_in s) (minus_in s || plus_in s).

Ltac each_sign := repeat match goal with s : signs |- _ => destruct s as [[] [] []] end; simpl.

Lemma compares_difference s x y : compares s x y <-> has s (x - y).
Proof. each_sign; lra. Qed.
Lemma meet_ok s t x : has s x -> has t x -> has (meet s t) x.
Proof. each_sign; lra. Qed.
Lemma others_ok s x y : compares (others s) x y <-> ~ compares s x y.
Proof. each_sign; lra. Qed.
Lemma among_ok s t x : among s t = true -> has s x -> has t x.
Proof. each_sign; try discriminate; lra. Qed.
Lemma of_sum_ok s t x y : has s x -> has t y -> has (of_sum s t) (x + y).
Proof. each_sign; lra. Qed.
Lemma of_product_ok s t x y : has s x -> has t y -> has (of_product s t) (x * y).
Proof. each_sign; try tauto; intros; nra. Qed.

(* Over the extended reals. Only the operations named here may meet an infinity. *)
Fixpoint extended (p : point) (e : term) : Rbar :=
  match e with
  | Infinity => p_infty
  | Opp a => Rbar_opp (extended p a) | Inv a => Rbar_inv (extended p a)
  | Ln a => Rbar_ln (extended p a) | Exp a => Rbar_exp (extended p a)
  | Sqrt a => Rbar_sqrt (extended p a)
  | Add a b => Rbar_plus (extended p a) (extended p b)
  | Mul a b => Rbar_mult (extended p a) (extended p b)
  | Max a b => Rbar_larger (extended p a) (extended p b)
  | Relative a b => relative (value p a) (value p b)
  | _ => Finite (value p e)
  end.

Definition compares_extended (s : signs) (x y : Rbar) : Prop :=
  match s with
  | Signs false false false => False | Signs true false false => Rbar_lt x y
  | Signs false true false => x = y | Signs true true false => Rbar_le x y
  | Signs false false true => Rbar_lt y x | Signs true false true => x <> y
  | Signs false true true => Rbar_le y x | Signs true true true => True
  end.

(* One end of a variable's range. [None] is infinity. *)
Record limit := Limit { is_upper : bool; limit_at : option term }.

(* The point at a distance from a limit. *)
Definition away (p : point) (l : limit) (d : R) :=
  match limit_at l with
  | Some e => if is_upper l then value p e - d else value p e + d
  | None => if is_upper l then / d else - / d
  end.

Inductive formula :=
| Compare (s : signs) (a b : term)
| CompareExtended (s : signs) (a b : term)
| Whole (a : term)
| And (f g : formula) | Or (f g : formula) | Implies (f g : formula)
| Derives (v : positive) (f d : term)
(* f does not end below 0 as v tends to the limit, perhaps through whole numbers only. *)
| Reaches (v : positive) (l : limit) (by_wholes : bool) (f : term).
Notation Is s a := (Compare s a (Num 0)).

Fixpoint holds (p : point) (f : formula) : Prop :=
  match f with
  | Compare s a b => compares s (value p a) (value p b)
  | CompareExtended s a b => compares_extended s (extended p a) (extended p b)
  | Whole a => whole (value p a)
  | And f g => holds p f /\ holds p g
  | Or f g => holds p f \/ holds p g
  | Implies f g => holds p f -> holds p g
  | Derives v f d => is_derive (fun t => value (moved p v t) f) (p v) (value p d)
  | Reaches v l by_wholes f => forall margin, 0 < margin -> soon (fun d =>
      (by_wholes = true -> whole (away p l d)) -> - margin < value (moved p v (away p l d)) f)
  end.

Definition same_signs s t := among s t && among t s.
Definition same_limit l m :=
  eqb (is_upper l) (is_upper m) &&&
  match limit_at l, limit_at m with
    Some a, Some b => alike a b | None, None => true | _, _ => false end.

Fixpoint same (x y : formula) : bool :=
  match x, y with
  | Compare s a b, Compare t c d | CompareExtended s a b, CompareExtended t c d =>
      same_signs s t &&& alike a c &&& alike b d
  | Whole a, Whole b => alike a b
  | And f g, And h k | Or f g, Or h k | Implies f g, Implies h k => same f h &&& same g k
  | Derives v a b, Derives w c d => Pos.eqb v w &&& alike a c &&& alike b d
  | Reaches v l i a, Reaches w m j b => Pos.eqb v w &&& same_limit l m &&& eqb i j &&& alike a b
  | _, _ => false
  end.

Lemma same_ok x : forall y, same x y = true -> x = y.
Proof.
  assert (S : forall s t, same_signs s t = true -> s = t) by (intros s t; now each_sign).
  assert (P : forall v w, Pos.eqb v w = true -> v = w) by apply Pos.eqb_eq.
  assert (L : forall l m, same_limit l m = true -> l = m).
  { intros [[] []] [[] []] H; try easy; do 2 f_equal; now apply alike_ok. }
  induction x; intros [] H; try discriminate; simpl in H; tests; f_equal;
    auto using alike_ok, eqb_prop.
Qed.

Fixpoint listed (f : formula) (all : list formula) : bool :=
  match all with [] => false | g :: rest => same f g ||| listed f rest end.

Lemma listed_ok f all : listed f all = true -> In f all.
Proof.
  induction all as [|g rest IH]; simpl; [easy|].
  destruct (same f g) eqn:E; [apply same_ok in E|]; auto.
Qed.

(* What a term of the extended reals comes to. *)
Inductive outcome := Real (e : term) | Endless (up : bool).

Section Facts.
Variable facts : list formula.

Definition stated (e : term) : signs :=
  fold_right (fun f s => match f with Is t a => if alike e a then meet t s else s | _ => s end)
             Any facts.

Fixpoint signs_of (e : term) : signs :=
  meet (stated e)
    match e with
    | Num Z0 => Equal | Num (Zpos _) | Pi | Exp _ | Erfc _ => Above | Num (Zneg _) => Below
    | Opp a => mirrored (signs_of a)
    | Inv a => signs_of a
    | Pow O _ => Above
    | Pow n a => if Nat.even n then of_square (signs_of a) else signs_of a
    | Sqrt a => let s := signs_of a in Signs false (minus_in s || zero_in s) (plus_in s)
    | Ln a => if among (signs_of a) Above then stated (Sub a (Num 1)) else Any
    | Add a b => of_sum (signs_of a) (signs_of b)
    | Mul a b => of_product (signs_of a) (signs_of b)
    | _ => Any
    end.
Definition shows (s : signs) (e : term) := among (signs_of e) s.

Fixpoint is_whole (e : term) : bool :=
  match e with
  | Num _ | Floor _ => true
  | Opp a | Pow _ a => is_whole a
  | Add a b | Mul a b => is_whole a &&& is_whole b
  | _ => listed (Whole e) facts
  end.

Definition scaled (up : bool) (e : term) :=
  if shows Above e then Some (Endless up)
  else if shows Below e then Some (Endless (negb up)) else None.

Definition unary_outcome (f : unary) (x : outcome) : option outcome :=
  match f, x with
  | _, Real a => Some (Real (Un f a))
  | fOpp, Endless up => Some (Endless (negb up))
  | fInv, _ | fExp, Endless false => Some (Real (Num 0))
  | _, Endless true => Some x
  | _, _ => None
  end.

Definition binary_outcome (f : binary) (x y : outcome) : option outcome :=
  match f, x, y with
  | _, Real a, Real b => Some (Real (Bin f a b))
  | fAdd, Endless up, Endless other => if eqb up other then Some x else None
  | fAdd, Endless up, _ | fAdd, _, Endless up => Some (Endless up)
  | fMul, Endless up, Endless other => Some (Endless (eqb up other))
  | fMul, Endless up, Real a | fMul, Real a, Endless up => scaled up a
  | _, Endless true, _ | _, _, Endless false => Some x
  | _, _, _ => Some y
  end.

Fixpoint outcome_of (e : term) : option outcome :=
  match e with
  | Infinity => Some (Endless true)
  | Un ((fOpp | fInv | fLn | fExp | fSqrt) as f) a =>
      match outcome_of a with Some x => unary_outcome f x | None => None end
  | Bin ((fAdd | fMul | fMax) as f) a b =>
      match outcome_of a, outcome_of b with
        Some x, Some y => binary_outcome f x y | _, _ => None end
  | Relative a b =>
      if shows Equal a ||| shows Above b then Some (Real (Mul a (Ln (Div a b))))
      else if shows Above a &&& shows Equal b then Some (Endless true) else None
  | _ => Some (Real e)
  end.

Definition lead (x y : outcome) : signs :=
  match x, y with
  | Real a, Real b => signs_of (Sub a b)
  | Endless true, Endless true | Endless false, Endless false => Equal
  | Endless true, _ | _, Endless false => Above
  | _, _ => Below
  end.

(* Whether the facts show that the formula has this truth value. *)
Fixpoint settles (truth : bool) (f : formula) : bool :=
  truth &&& listed f facts |||
  match f with
  | Compare s a b => shows (if truth then s else others s) (Sub a b)
  | CompareExtended s a b =>
      match outcome_of a, outcome_of b with
      | Some x, Some y => among (lead x y) (if truth then s else others s)
      | _, _ => false
      end
  | Whole a => truth &&& is_whole a
  | And f g => if truth then settles true f &&& settles true g
               else settles false f ||| settles false g
  | Or f g => if truth then settles true f ||| settles true g
              else settles false f &&& settles false g
  | Implies f g => if truth then settles false f ||| settles true g
                   else settles true f &&& settles false g
  | _ => false
  end.

Variable p : point.
Hypothesis facts_hold : Forall (holds p) facts.

Lemma listed_holds f : listed f facts = true -> holds p f.
Proof. intros H. apply listed_ok in H. revert f H. now apply Forall_forall. Qed.

Lemma stated_ok e : has (stated e) (value p e).
Proof.
  unfold stated. generalize facts facts_hold. induction 1 as [|f rest H _ IH]; [easy|]. simpl.
  destruct f as [s a [|[]| | | | |]| | | | | | |]; try exact IH.
  destruct (alike e a) eqn:E; [|easy]. apply alike_ok in E. subst. now apply meet_ok.
Qed.

Lemma power_signs s x n :
  has s x -> has (if Nat.even (S n) then of_square s else s) (x ^ S n).
Proof.
  intros H. induction n as [|n IH]; [simpl; now rewrite Rmult_1_r|].
  rewrite Nat.even_succ, <- Nat.negb_even.
  assert (E : has (if Nat.even (S n) then AtLeast else Any) (x ^ S n) /\
    0 <= x ^ (2 * Nat.div2 (S (S n)))).
  { split; [destruct Nat.even; [each_sign; simpl in *; lra|easy]|].
    rewrite pow_mult. apply pow_le. nra. }
  assert (Z : x = 0 <-> x ^ S (S n) = 0).
  { split; [intros ->; simpl; ring|]. intros A. destruct (Req_dec x 0); [easy|].
    now apply pow_nonzero in A. }
  destruct E as [E1 E2]. pose proof (Nat.div2_odd (S (S n))) as D. rewrite Nat.odd_succ in D.
  destruct (Nat.even (S n)); cbn [negb Nat.b2n] in *.
  - change (x ^ S (S n)) with (x * x ^ S n) in *. revert H IH E1 Z. generalize (x ^ S n).
    intros y. each_sign; intros; try tauto; nra.
  - rewrite Nat.add_0_r in D. rewrite <- D in E2. revert H E2 Z. generalize (x ^ S (S n)).
    intros y. each_sign; intros; lra.
Qed.

Lemma signs_of_ok e : has (signs_of e) (value p e).
Proof.
  induction e as [|z| | |f a IH|f a IHa b IHb|]; apply meet_ok; try apply stated_ok; try easy.
  - destruct z; simpl; [easy|now apply IZR_lt|now apply IZR_lt].
  - apply PI_RGT_0.
  - fold signs_of. pose proof (stated_ok (Sub a (Num 1))) as Less. cbn [value] in *.
    revert IH Less. generalize (value p a) (signs_of a) (stated (Sub a (Num 1))). intros x s t.
    cbn [unary_value binary_value]. destruct f; cbn [unary_value]; try easy; intros H Less.
    + clear Less t. revert H. each_sign; lra.
    + clear Less t. pose proof (Rinv_0_lt_compat x). pose proof (Rinv_lt_0_compat x).
      assert (x = 0 -> / x = 0) by (intros ->; apply Rinv_0). revert H. each_sign; lra.
    + destruct n; [simpl; lra|now apply power_signs].
    + destruct (among s Above) eqn:E; [|easy]. apply (among_ok _ _ _ E) in H. clear E s.
      pose proof (ln_increasing x 1). pose proof (ln_increasing 1 x). rewrite ln_1 in *.
      assert (x = 1 -> ln x = 0) by (intros ->; apply ln_1). simpl in H. revert Less.
      each_sign; lra.
    + apply exp_pos.
    + clear Less t. pose proof (sqrt_lt_R0 x). pose proof (sqrt_neg_0 x). revert H. each_sign; lra.
    + apply erfc_positive.
  - destruct f; try easy; [now apply of_sum_ok|now apply of_product_ok].
Qed.

Lemma shows_ok s e : shows s e = true -> has s (value p e).
Proof. intros H. apply (among_ok _ _ _ H), signs_of_ok. Qed.

Lemma is_whole_ok e : is_whole e = true -> whole (value p e).
Proof.
  induction e as [|z| | |[] a IH|[] a IHa b IHb|]; intros H; try exact (listed_holds _ H);
    simpl in *; tests; try destruct (IH H) as [m ->];
    try destruct (IHa eq_refl) as [m ->], (IHb H) as [n ->]; eexists;
    first [symmetry; apply opp_IZR|apply pow_IZR|symmetry; apply plus_IZR
          |symmetry; apply mult_IZR|reflexivity].
Qed.

Definition outcome_value (x : outcome) : Rbar :=
  match x with Real e => value p e | Endless true => p_infty | Endless false => m_infty end.

Lemma scaled_ok up e x :
  scaled up e = Some x -> Rbar_mult (outcome_value (Endless up)) (value p e) = outcome_value x.
Proof.
  unfold scaled.
  destruct (shows Above e) eqn:E; [|clear E; destruct (shows Below e) eqn:E; [|easy]];
    apply shows_ok in E; simpl in E; intros [= <-]; destruct up; simpl;
    destruct Rle_dec as [H|]; try destruct Rle_lt_or_eq_dec; try easy; lra.
Qed.

Lemma outcome_of_ok e : forall x, outcome_of e = Some x -> extended p e = outcome_value x.
Proof.
  induction e as [| | | |[] a IH|[] a IHa b IHb|]; intros x H; try (now injection H as <-);
    cbn [outcome_of extended] in *.
  1-5: destruct (outcome_of a) as [[|[]]|]; try discriminate; rewrite (IH _ eq_refl);
    now injection H as <-.
  1-3: destruct (outcome_of a) as [y|], (outcome_of b) as [z|]; try discriminate;
    rewrite (IHa _ eq_refl), (IHb _ eq_refl); destruct y as [|[]], z as [|[]]; try discriminate;
    try (now injection H as <-); apply scaled_ok in H; rewrite <- H; auto using Rbar_mult_comm.
  unfold relative. pose proof (shows_ok Equal a). pose proof (shows_ok Above b).
  pose proof (shows_ok Above a). pose proof (shows_ok Equal b).
  destruct (shows Equal a), (shows Above b), (shows Above a), (shows Equal b); try discriminate;
    injection H as <-; destruct Rlt_dec; try destruct Req_EM_T; try easy; exfalso; simpl in *;
    repeat match goal with A : true = true -> _ |- _ => specialize (A eq_refl) end; lra.
Qed.

Lemma lead_ok x y s :
  among (lead x y) s = true -> compares_extended s (outcome_value x) (outcome_value y).
Proof.
  destruct x as [a|[]], y as [b|[]]; try (now each_sign).
  intros H. apply (shows_ok s (Sub a b)) in H. simpl in H. revert H.
  each_sign; intros; try lra; [injection; lra|f_equal; lra] || (try injection; try f_equal; lra).
Qed.

Lemma settles_ok f :
  forall truth, settles truth f = true -> if truth then holds p f else ~ holds p f.
Proof.
  induction f as [s a b|s a b|a|f IHf g IHg|f IHf g IHg|f IHf g IHg| |]; intros truth H;
    cbn [settles] in H;
    (match type of H with (if ?c then true else _) = true => destruct c eqn:Known end;
     [destruct truth; [now apply listed_holds|discriminate]|clear Known]); try discriminate.
  4-6: pose proof (IHf true); pose proof (IHf false); pose proof (IHg true); pose proof (IHg false);
    simpl in *; destruct truth, (settles true f), (settles false f); try discriminate; tauto.
  - apply shows_ok, compares_difference in H. destruct truth; [easy|now apply others_ok].
  - simpl. destruct (outcome_of a) as [x|] eqn:A, (outcome_of b) as [y|] eqn:B; try discriminate.
    rewrite (outcome_of_ok _ _ A), (outcome_of_ok _ _ B). apply lead_ok in H.
    destruct truth; [easy|]. revert H. generalize (outcome_value x) (outcome_value y).
    intros [] []; each_sign; try easy; try tauto; try lra; intros H K;
      try injection H; try injection K; try lra; subst; try tauto.
  - destruct truth; [now apply is_whole_ok|discriminate].
Qed.
End Facts.
