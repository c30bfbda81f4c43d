(* Deciding that two terms are one rational function of their variables and calls. *)

From Coq Require Import Reals List Bool Lra.
Require Import ArmboundTerms.
Import ListNotations.
Open Scope R_scope.
Open Scope lazy_bool_scope.

(* [Step a i b] is a + x_i b. It is kept with only later unknowns in a, and no earlier ones in b. *)
Inductive polynomial := Const (z : Z) | Step (a : polynomial) (i : positive) (b : polynomial).

Definition step a i b := match b with Const Z0 => a | _ => Step a i b end.

Fixpoint plus (p : polynomial) : polynomial -> polynomial :=
  fix with_p q :=
    match p, q with
    | Const m, Const n => Const (m + n)
    | Const _, Step c j d => Step (with_p c) j d
    | Step a i b, Const _ => Step (plus a q) i b
    | Step a i b, Step c j d =>
        match Pos.compare i j with
        | Eq => step (plus a c) i (plus b d)
        | Lt => Step (plus a q) i b
        | Gt => Step (with_p c) j d
        end
    end.

Fixpoint product (p : polynomial) : polynomial -> polynomial :=
  fix with_p q :=
    match p, q with
    | Const m, Const n => Const (m * n)
    | Const _, Step c j d => step (with_p c) j (with_p d)
    | Step a i b, Const _ => step (product a q) i (product b q)
    | Step a i b, Step c j d =>
        match Pos.compare i j with
        | Eq => plus (product a q) (step (Const 0) i (product b q))
        | Lt => step (product a q) i (product b q)
        | Gt => step (with_p c) j (with_p d)
        end
    end.

Fixpoint equal (p q : polynomial) : bool :=
  match p, q with
  | Const m, Const n => Z.eqb m n
  | Step a i b, Step c j d => Pos.eqb i j &&& equal a c &&& equal b d
  | _, _ => false
  end.

(* A polynomial over a product of others. *)
Definition fraction := (polynomial * list polynomial)%type.
Definition times_all := fold_right product.

Fixpoint without (p : polynomial) (all : list polynomial) : option (list polynomial) :=
  match all with
  | [] => None
  | q :: rest => if equal p q then Some rest else option_map (cons q) (without p rest)
  end.

(* Over the factors of both, and each only as often as one of them has it. *)
Fixpoint fraction_sum (p : polynomial) (below : list polynomial) (y : fraction) : fraction :=
  match below with
  | [] => (plus (times_all p (snd y)) (fst y), snd y)
  | d :: rest =>
      let other := match without d (snd y) with
                   | Some others => (fst y, others)
                   | None => (product d (fst y), snd y)
                   end in
      let (top, all) := fraction_sum p rest other in (top, d :: all)
  end.

Definition fraction_product (x y : fraction) : fraction :=
  (product (fst x) (fst y), snd x ++ snd y).

Fixpoint place (e : term) (calls : list term) (i : positive) : option positive :=
  match calls with
  | [] => None
  | c :: rest => if alike e c then Some i else place e rest (Pos.succ i)
  end.

Section Normal.
(* An inverse is an unknown like any other call, unless this shows its argument not to be 0. *)
Variable is_apart : term -> bool.

Fixpoint unknowns (e : term) (found : list term) : list term :=
  let itself (_ : unit) := if place e found 1 then found else e :: found in
  match e with
  | Num _ => found
  | Opp a | Pow _ a => unknowns a found
  | Inv a => if is_apart a then unknowns a found else itself tt
  | Add a b | Mul a b => unknowns a (unknowns b found)
  | _ => itself tt
  end.

Definition both {A} (f : A -> A -> A) (x y : option A) :=
  match x, y with Some a, Some b => Some (f a b) | _, _ => None end.

Fixpoint normal (calls : list term) (e : term) : option fraction :=
  let itself (_ : unit) :=
    option_map (fun i => (Step (Const 0) i (Const 1), [])) (place e calls 1) in
  match e with
  | Num z => Some (Const z, [])
  | Opp a => option_map (fraction_product (Const (-1), [])) (normal calls a)
  | Pow n a =>
      option_map (fun x => Nat.iter n (fraction_product x) (Const 1, [])) (normal calls a)
  | Inv a =>
      if is_apart a
      then option_map (fun x => (times_all (Const 1) (snd x), [fst x])) (normal calls a)
      else itself tt
  | Add a b => both (fun x => fraction_sum (fst x) (snd x)) (normal calls a) (normal calls b)
  | Mul a b => both fraction_product (normal calls a) (normal calls b)
  | _ => itself tt
  end.

Definition identical (a b : term) : bool :=
  alike a b |||
  match normal (unknowns (Sub a b) []) (Sub a b) with Some (Const Z0, _) => true | _ => false end.

Section Meaning.
Variable x : positive -> R.

Fixpoint at_x (p : polynomial) : R :=
  match p with Const z => IZR z | Step a i b => at_x a + x i * at_x b end.
Fixpoint all_at (below : list polynomial) : R :=
  match below with [] => 1 | d :: rest => at_x d * all_at rest end.

Lemma step_ok a i b : at_x (step a i b) = at_x a + x i * at_x b.
Proof. destruct b as [[]|]; simpl; ring. Qed.

Lemma plus_ok p : forall q, at_x (plus p q) = at_x p + at_x q.
Proof.
  induction p as [m|a Ha i b Hb]; induction q as [n|c Hc j d Hd]; simpl in *.
  - apply plus_IZR.
  - rewrite Hc. ring.
  - rewrite Ha. simpl. ring.
  - destruct (Pos.compare_spec i j) as [->| |]; simpl; rewrite ?step_ok, ?Hc, ?Ha, ?Hb; simpl; ring.
Qed.

Lemma product_ok p : forall q, at_x (product p q) = at_x p * at_x q.
Proof.
  induction p as [m|a Ha i b Hb]; induction q as [n|c Hc j d Hd]; simpl in *.
  - apply mult_IZR.
  - rewrite step_ok, Hc, Hd. ring.
  - rewrite step_ok, Ha, Hb. simpl. ring.
  - destruct (Pos.compare i j); rewrite ?plus_ok, step_ok, ?Hc, ?Hd, ?Ha, ?Hb; simpl; ring.
Qed.

Lemma equal_ok p : forall q, equal p q = true -> p = q.
Proof.
  induction p; intros [] H; try discriminate; simpl in H; tests; f_equal; auto.
  - now apply Z.eqb_eq.
  - now apply Pos.eqb_eq.
Qed.

Lemma times_all_ok p below : at_x (times_all p below) = at_x p * all_at below.
Proof. induction below; simpl; rewrite ?product_ok, ?IHbelow; ring. Qed.

Lemma without_ok p all :
  forall rest, without p all = Some rest -> all_at all = at_x p * all_at rest.
Proof.
  induction all as [|q all IH]; simpl; intros rest H; [discriminate|].
  destruct (equal p q) eqn:E.
  - apply equal_ok in E. congruence.
  - destruct (without p all) as [r|]; [|discriminate]. injection H as <-.
    rewrite (IH r eq_refl). simpl. ring.
Qed.

Definition means (f : fraction) (r : R) := all_at (snd f) <> 0 /\ at_x (fst f) = r * all_at (snd f).

Lemma fraction_sum_ok p below :
  forall y r s, means (p, below) r -> means y s -> means (fraction_sum p below y) (r + s).
Proof.
  unfold means. induction below as [|d rest IH]; simpl; intros y r s [Hd Hp] [Hy Hs].
  - split; [easy|]. rewrite plus_ok, times_all_ok, Hp, Hs. ring.
  - apply Rmult_neq_0_reg in Hd as [Hd Hrest].
    set (other := match without d (snd y) with Some _ => _ | None => _ end).
    destruct (IH other (r * at_x d) (s * at_x d)) as [A B].
    + simpl. split; [easy|lra].
    + unfold other. destruct (without d (snd y)) eqn:E; simpl.
      * apply without_ok in E. rewrite E in *. split; [nra|lra].
      * rewrite product_ok, Hs. split; [easy|ring].
    + destruct (fraction_sum p rest other). simpl in *. split; [nra|lra].
Qed.

Lemma fraction_product_ok f g r s : means f r -> means g s -> means (fraction_product f g) (r * s).
Proof.
  assert (E : forall l m, all_at (l ++ m) = all_at l * all_at m)
    by (intros l m; induction l; simpl; rewrite ?IHl; ring).
  intros [A B] [C D]. unfold means. simpl. rewrite E, product_ok, B, D.
  split; [now apply Rmult_integral_contrapositive_currified|ring].
Qed.
End Meaning.

Variable p : point.
Hypothesis is_apart_ok : forall a, is_apart a = true -> value p a <> 0.

Definition values_of (calls : list term) (i : positive) :=
  value p (nth (Pos.to_nat i - 1) calls Pi).

Lemma place_ok e calls : forall i j, place e calls i = Some j ->
  exists n, (Pos.to_nat j = Pos.to_nat i + n)%nat /\ nth n calls Pi = e.
Proof.
  induction calls as [|c rest IH]; simpl; intros i j H; [discriminate|].
  destruct (alike e c) eqn:E.
  - apply alike_ok in E. injection H as <-. exists O. now rewrite Nat.add_0_r.
  - destruct (IH _ _ H) as [n [A B]]. exists (S n).
    now rewrite A, Pos2Nat.inj_succ, Nat.add_succ_comm.
Qed.

Lemma some_equal (f g : fraction) : Some f = Some g -> f = g.
Proof. congruence. Qed.

Lemma normal_ok calls e :
  forall f, normal calls e = Some f -> means (values_of calls) f (value p e).
Proof.
  assert (Unknown : forall u f,
    option_map (fun i => (Step (Const 0) i (Const 1), [])) (place u calls 1) = Some f ->
    means (values_of calls) f (value p u)).
  { intros u f H. destruct (place u calls 1) as [i|] eqn:E; [|discriminate]. injection H as <-.
    apply place_ok in E as [n [A B]]. split; simpl; [lra|]. unfold values_of. rewrite A. simpl.
    rewrite Nat.sub_0_r, B. ring. }
  induction e as [| | | |g a IH|g a IHa b IHb|]; intros f H; try (now apply Unknown).
  - injection H as <-. split; simpl; lra.
  - destruct g; try (now apply Unknown); simpl in H.
    2: destruct (is_apart a) eqn:Apart; [apply is_apart_ok in Apart|now apply Unknown].
    all: destruct (normal calls a) as [y|]; [|discriminate H]; cbn [option_map] in H;
      apply some_equal in H as <-; specialize (IH y eq_refl); cbn [value unary_value].
    + replace (- value p a) with (-1 * value p a) by ring.
      apply fraction_product_ok; [split; simpl; lra|easy].
    + destruct IH as [A B]. split; simpl; rewrite ?times_all_ok, B; simpl; [nra|now field].
    + induction n; simpl; [split; simpl; lra|now apply fraction_product_ok].
  - destruct g; try (now apply Unknown); simpl in H;
      destruct (normal calls a) as [[]|], (normal calls b); try discriminate H;
      apply some_equal in H as <-; [apply fraction_sum_ok|apply fraction_product_ok]; auto.
Qed.

Lemma identical_ok a b : identical a b = true -> value p a = value p b.
Proof.
  unfold identical. destruct (alike a b) eqn:E; [apply alike_ok in E; now subst|].
  destruct normal as [[[[]|] below]|] eqn:N; try discriminate.
  apply normal_ok in N as [A B]. simpl in *. intros _. nra.
Qed.
End Normal.
