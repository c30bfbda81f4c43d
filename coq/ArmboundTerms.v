(* Terms as data, so that the steps of a proof can be checked by computing. No statement of an
   exported theorem mentions anything in this file. *)

From Coq Require Import Reals List Bool FunctionalExtensionality.
Require Import ArmboundFunctions.
Open Scope R_scope.
Open Scope lazy_bool_scope.
#[export] Set Bullet Behavior "Strict Subproofs".

Inductive unary := fOpp | fInv | fPow (n : nat) | fLn | fExp | fSqrt | fFloor | fErfc | fW0 | fWm1.
Inductive binary := fAdd | fMul | fMax | fPower | fRelative.
Inductive term :=
| Var (v : positive) | Num (z : Z) | Pi | Infinity
| Un (f : unary) (a : term) | Bin (f : binary) (a b : term).

Notation Opp := (Un fOpp).
Notation Inv := (Un fInv).
Notation Pow n := (Un (fPow n)).
Notation Ln := (Un fLn).
Notation Exp := (Un fExp).
Notation Sqrt := (Un fSqrt).
Notation Floor := (Un fFloor).
Notation Erfc := (Un fErfc).
Notation W0 := (Un fW0).
Notation Wm1 := (Un fWm1).
Notation Add := (Bin fAdd).
Notation Mul := (Bin fMul).
Notation Max := (Bin fMax).
Notation Power := (Bin fPower).
Notation Relative := (Bin fRelative).
Notation Sub a b := (Add a (Opp b)).
Notation Div a b := (Mul a (Inv b)).

Definition unary_value (f : unary) (x : R) : R :=
  match f with
  | fOpp => - x | fInv => / x | fPow n => x ^ n | fLn => ln x | fExp => exp x | fSqrt => sqrt x
  | fFloor => floor x | fErfc => erfc x | fW0 => lambert_w0 x | fWm1 => lambert_wm1 x
  end.

Definition binary_value (f : binary) (x y : R) : R :=
  match f with
  | fAdd => x + y | fMul => x * y | fMax => Rmax x y | fPower => power x y
  | fRelative => x * ln (x / y)
  end.

Definition point := positive -> R.

Fixpoint value (p : point) (e : term) : R :=
  match e with
  | Var v => p v | Num z => IZR z | Pi => PI | Infinity => 0
  | Un f a => unary_value f (value p a)
  | Bin f a b => binary_value f (value p a) (value p b)
  end.

(* Splits what is known of a conjunction of tests. *)
Ltac tests := repeat match goal with
  | H : (if ?a then _ else false) = true |- _ =>
      let E := fresh "Test" in destruct a eqn:E; [|discriminate H]
  end.

Definition unary_eq_dec (f g : unary) : {f = g} + {f <> g}.
Proof. decide equality. apply Nat.eq_dec. Defined.
Definition binary_eq_dec (f g : binary) : {f = g} + {f <> g}.
Proof. decide equality. Defined.

Fixpoint alike (x y : term) : bool :=
  match x, y with
  | Var v, Var w => Pos.eqb v w
  | Num m, Num n => Z.eqb m n
  | Pi, Pi | Infinity, Infinity => true
  | Un f a, Un g b => if unary_eq_dec f g then alike a b else false
  | Bin f a b, Bin g c d => if binary_eq_dec f g then alike a c &&& alike b d else false
  | _, _ => false
  end.

Lemma alike_ok x : forall y, alike x y = true -> x = y.
Proof.
  induction x; intros [] H; try discriminate; simpl in H; tests; f_equal; auto.
  - now apply Pos.eqb_eq.
  - now apply Z.eqb_eq.
Qed.

(* Replacing variables. *)

Fixpoint image (values : list (positive * term)) (v : positive) : term :=
  match values with nil => Var v | (w, e) :: rest => if Pos.eqb v w then e else image rest v end.

Fixpoint replaced (values : list (positive * term)) (e : term) : term :=
  match e with
  | Var v => image values v
  | Un f a => Un f (replaced values a)
  | Bin f a b => Bin f (replaced values a) (replaced values b)
  | _ => e
  end.

Definition seen (p : point) values : point := fun v => value p (image values v).

Lemma replaced_ok p values e : value p (replaced values e) = value (seen p values) e.
Proof. induction e; simpl; now rewrite ?IHe, ?IHe1, ?IHe2. Qed.

Definition moved (p : point) (v : positive) (t : R) : point :=
  fun w => if Pos.eqb w v then t else p w.
Definition put (v : positive) (x e : term) := replaced ((v, x) :: nil) e.

Lemma put_ok p v x e : value p (put v x e) = value (moved p v (value p x)) e.
Proof.
  unfold put. rewrite replaced_ok. f_equal. extensionality w. unfold seen, moved. simpl.
  now destruct Pos.eqb.
Qed.

Lemma moved_there p v t : moved p v t v = t.
Proof. unfold moved. now rewrite Pos.eqb_refl. Qed.

Lemma moved_twice p v t u : moved (moved p v t) v u = moved p v u.
Proof. extensionality w. unfold moved. now destruct Pos.eqb. Qed.

Lemma moved_nowhere p v : moved p v (p v) = p.
Proof. extensionality w. unfold moved. now destruct (Pos.eqb_spec w v) as [->|]. Qed.

Fixpoint lacks (v : positive) (e : term) : bool :=
  match e with
  | Var w => negb (Pos.eqb w v)
  | Un _ a => lacks v a
  | Bin _ a b => lacks v a &&& lacks v b
  | _ => true
  end.

Lemma lacks_ok p v t e : lacks v e = true -> value (moved p v t) e = value p e.
Proof.
  induction e; simpl; intros H; tests; rewrite ?IHe, ?IHe1, ?IHe2; auto.
  unfold moved. now destruct Pos.eqb.
Qed.
