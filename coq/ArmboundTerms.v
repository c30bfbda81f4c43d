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
| Un (f : unary) (a : term) | Bin (f : binary) (a b : term)
(* The body knows only its own variables: the first is the index, and the others are given the
   arguments that follow the two ends. *)
| Sum (names : list positive) (body : term) (arguments : list term).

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

Fixpoint bound_to {A} (otherwise : A) (names : list positive) (values : list A) (v : positive) :=
  match names, values with
  | w :: names, x :: values => if Pos.eqb v w then x else bound_to otherwise names values v
  | _, _ => otherwise
  end.

Definition sum_value (body : point -> R) names (arguments : list R) :=
  match arguments with
  | a :: b :: rest => sum a b (fun k => body (bound_to 0 names (k :: rest)))
  | _ => 0
  end.

Fixpoint value (p : point) (e : term) : R :=
  match e with
  | Var v => p v | Num z => IZR z | Pi => PI | Infinity => 0
  | Un f a => unary_value f (value p a)
  | Bin f a b => binary_value f (value p a) (value p b)
  | Sum names body arguments => sum_value (fun q => value q body) names (map (value p) arguments)
  end.

Lemma term_induction (P : term -> Prop) :
  (forall v, P (Var v)) -> (forall z, P (Num z)) -> P Pi -> P Infinity ->
  (forall f a, P a -> P (Un f a)) -> (forall f a b, P a -> P b -> P (Bin f a b)) ->
  (forall names body arguments, P body -> Forall P arguments -> P (Sum names body arguments)) ->
  forall e, P e.
Proof.
  intros V N C I U B S. fix IH 1. intros [| | | |f a|f a b|names body arguments];
    [apply V|apply N|apply C|apply I|apply U, IH|apply B; apply IH|apply S; [apply IH|]].
  induction arguments; constructor; [apply IH|assumption].
Qed.

(* Splits what is known of a conjunction of tests. *)
Ltac tests := repeat match goal with
  | H : (if ?a then _ else false) = true |- _ =>
      let E := fresh "Test" in destruct a eqn:E; [|discriminate H]
  end.

Definition unary_eq_dec (f g : unary) : {f = g} + {f <> g}.
Proof. decide equality. apply Nat.eq_dec. Defined.
Definition binary_eq_dec (f g : binary) : {f = g} + {f <> g}.
Proof. decide equality. Defined.

Definition pairwise {A} (test : A -> A -> bool) :=
  fix each (l m : list A) :=
    match l, m with
    | nil, nil => true | a :: l, b :: m => test a b &&& each l m | _, _ => false
    end.

Fixpoint alike (x y : term) : bool :=
  match x, y with
  | Var v, Var w => Pos.eqb v w
  | Num m, Num n => Z.eqb m n
  | Pi, Pi | Infinity, Infinity => true
  | Un f a, Un g b => if unary_eq_dec f g then alike a b else false
  | Bin f a b, Bin g c d => if binary_eq_dec f g then alike a c &&& alike b d else false
  | Sum m a c, Sum n b d => pairwise alike c d &&& pairwise Pos.eqb m n &&& alike a b
  | _, _ => false
  end.

Lemma alike_ok x : forall y, alike x y = true -> x = y.
Proof.
  assert (Lists : forall A test (l : list A), Forall (fun a => forall b, test a b = true ->
  a = b) l ->
                  forall m, pairwise test l m = true -> l = m).
  { induction 1; intros [] E; try easy. simpl in E. tests. f_equal; auto. }
  induction x using term_induction; intros [] E; try discriminate; simpl in E; tests; f_equal;
    eauto.
  - now apply Pos.eqb_eq.
  - now apply Z.eqb_eq.
  - eapply Lists; [|eassumption]. apply Forall_forall. intros. now apply Pos.eqb_eq.
Qed.

(* Replacing variables. *)

Fixpoint image (values : list (positive * term)) (v : positive) : term :=
  match values with nil => Var v | (w, e) :: rest => if Pos.eqb v w then e else image rest v end.

Fixpoint substituted (images : positive -> term) (e : term) : term :=
  match e with
  | Var v => images v
  | Un f a => Un f (substituted images a)
  | Bin f a b => Bin f (substituted images a) (substituted images b)
  | Sum names body arguments => Sum names body (map (substituted images) arguments)
  | _ => e
  end.

Lemma substituted_ok p images e :
  value p (substituted images e) = value (fun v => value p (images v)) e.
Proof.
  induction e using term_induction; simpl; try congruence. f_equal. rewrite map_map.
  now apply map_ext_Forall.
Qed.

Definition replaced values := substituted (image values).
Definition seen (p : point) values : point := fun v => value p (image values v).

Lemma replaced_ok p values e : value p (replaced values e) = value (seen p values) e.
Proof. apply substituted_ok. Qed.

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
  | Sum _ _ arguments => forallb (lacks v) arguments
  | _ => true
  end.

Lemma lacks_ok p v t e : lacks v e = true -> value (moved p v t) e = value p e.
Proof.
  induction e as [| | | |f a IH|f a b IHa IHb|names body arguments _ IH] using term_induction;
    simpl; intros H; tests; try (f_equal; now auto).
  - unfold moved. now destruct Pos.eqb.
  - f_equal. apply map_ext_in. rewrite Forall_forall in IH. rewrite forallb_forall in H. auto.
Qed.
