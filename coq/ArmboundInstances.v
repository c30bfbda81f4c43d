(* A bandit that is written with literals, as data to compute with. *)

Set Warnings "-ambiguous-paths".
From Coq Require Import Reals Lra List Bool.
From Bignums Require Import BigQ.
From Coquelicot Require Import Rbar.
Require Import ArmboundBandits ArmboundDivergences ArmboundDuality ArmboundNumbers.
Open Scope R_scope.

Inductive description :=
  | BernoulliArms (means : list literal)
  | PoissonArms (means : list literal)
  | GaussianArms (means variances : list literal)
  | CostlyArms (costs : list literal) (d : description).

Fixpoint described (d : description) : bandit :=
  match d with
  | BernoulliArms means => bernoulli (map written means)
  | PoissonArms means => poisson (map written means)
  | GaussianArms means variances => gaussian (map written means) (map written variances)
  | CostlyArms costs d => with_costs (map written costs) (described d)
  end.

Ltac description_of nu :=
  lazymatch nu with
  | bernoulli ?means => let means := literals_of means in constr:(BernoulliArms means)
  | poisson ?means => let means := literals_of means in constr:(PoissonArms means)
  | gaussian ?means ?variances =>
      let means := literals_of means in let variances := literals_of variances in
      constr:(GaussianArms means variances)
  | with_costs ?costs ?nu =>
      let costs := literals_of costs in let d := description_of nu in constr:(CostlyArms costs d)
  | _ => let nu := eval red in nu in description_of nu
  end.

Definition every (K : nat) (test : nat -> bool) : bool := forallb test (seq 0 K).

Lemma every_true K test a : every K test = true -> (a < K)%nat -> test a = true.
Proof. intros H Ha. apply (proj1 (forallb_forall _ _) H), in_seq. auto with arith. Qed.

Definition entry (list : list bigQ) (a : nat) : bigQ := nth a list 0%bigQ.

Lemma val_entry ls a : val (entry (map fraction ls) a) = nth a (map written ls) 0.
Proof.
  revert a. induction ls; intros [|k]; try apply val_0; [apply val_fraction|apply IHls].
Qed.

Definition all_positive (K : nat) (qs : list bigQ) : bool := every K (fun a => less 0 (entry qs a)).

Lemma all_positive_true K qs a : all_positive K qs = true -> (a < K)%nat -> 0 < val (entry qs a).
Proof. intros H Ha. rewrite <- val_0. now apply less_true, (every_true _ _ _ H). Qed.

Definition is_in_range f (q : bigQ) : bool :=
  match f with
  | Bernoulli => negb (less q 0) && negb (less 1 q) | Gaussian => true | Poisson => negb (less q 0)
  end.
Definition is_inside f (q : bigQ) : bool :=
  match f with Bernoulli => less 0 q && less q 1 | Gaussian => true | Poisson => less 0 q end.

Lemma is_in_range_true f q : is_in_range f q = true -> in_range f (val q).
Proof.
  destruct f; cbn [is_in_range in_range];
    now rewrite ?andb_true_iff, ?negb_true_iff, ?less_false, ?val_0, ?val_1.
Qed.

Lemma is_inside_iff f q : is_inside f q = true <-> inside f (val q).
Proof.
  destruct f; cbn [is_inside inside]; now rewrite ?andb_true_iff, ?less_true, ?val_0, ?val_1.
Qed.

Record data := { size : nat; law : family; mean_at : nat -> bigQ; scale_at : nat -> bigQ }.

Definition plain (f : family) (means : list literal) : option data :=
  let qs := map fraction means in
  if every (length means) (fun a => is_in_range f (entry qs a))
  then Some {| size := length means; law := f; mean_at := entry qs; scale_at _ := 1%bigQ |}
  else None.

Definition divided (divisors : list literal) (arms : option data) : option data :=
  let qs := map fraction divisors in
  match arms with
  | Some (Build_data K f mu s) =>
      if all_positive K qs then Some (Build_data K f mu (fun a => s a / entry qs a)%bigQ) else None
  | None => None
  end.

(* None if a mean is out of range, or a variance or a cost is not positive. *)
Fixpoint data_of (d : description) : option data :=
  match d with
  | BernoulliArms means => plain Bernoulli means
  | PoissonArms means => plain Poisson means
  | GaussianArms means variances => divided variances (plain Gaussian means)
  | CostlyArms costs d => divided costs (data_of d)
  end.

Record agrees (nu : bandit) (D : data) : Prop := {
  agrees_size : size D = arms nu;
  agrees_mean : forall a, val (mean_at D a) = mean nu a;
  agrees_fits : fits nu (law D) (fun a => val (scale_at D a))
}.

Lemma plain_agrees f means D (R : R -> Prop) : plain f means = Some D ->
  (forall q, R q <-> in_range f q) ->
  let mu a := nth a (map written means) 0 in
  agrees (Build_bandit (length (map written means)) mu R (fun a => unit_kl f (mu a))) D.
Proof.
  unfold plain. destruct (every _ _) eqn:Valid; [|easy]. intros [= <-] Range. rewrite map_length.
  split; [easy|apply val_entry|]. split; cbn [arms mean kl is_mean law scale_at]; intros.
  - apply Range.
  - rewrite <- val_entry. now apply is_in_range_true, (every_true _ _ _ Valid).
  - rewrite val_1. lra.
  - now rewrite val_1, times_one.
Qed.

Lemma divided_agrees divisors inner nu D (k : nat -> R -> Rbar) :
  divided divisors inner = Some D -> (forall E, inner = Some E -> agrees nu E) ->
  (forall a q, k a q = Rbar_mult (/ nth a (map written divisors) 0) (kl nu a q)) ->
  agrees (Build_bandit (arms nu) (mean nu) (is_mean nu) k) D.
Proof.
  unfold divided. destruct inner as [[K f mu s]|]; [|easy].
  destruct (all_positive _ _) eqn:Valid; [|easy]. intros [= <-] Inner Hk.
  destruct (Inner _ eq_refl) as [Size Mean [Range Means Scale Kl]].
  cbn [size law mean_at scale_at] in *. subst K.
  pose proof (fun a => all_positive_true _ _ a Valid).
  split; try easy.
  split; cbn [arms mean kl is_mean law scale_at]; try easy; intros; rewrite val_div.
  - apply Rdiv_lt_0_compat; auto.
  - rewrite Hk, Kl, <- val_entry, times_times, Rmult_comm; auto using Rinv_0_lt_compat.
Qed.

Lemma data_agrees d D : data_of d = Some D -> agrees (described d) D.
Proof.
  revert D. induction d; intros D H.
  - now apply (plain_agrees Bernoulli).
  - now apply (plain_agrees Poisson).
  - refine (divided_agrees _ _ _ _ _ H
              (fun E HE => plain_agrees Gaussian means E (fun _ => True) HE _) _); [easy|].
    intros a q. unfold gaussian_kl. simpl. f_equal. unfold Rdiv. rewrite !Rinv_mult, Rinv_1. ring.
  - now apply (divided_agrees _ _ _ _ _ H).
Qed.

(** The formulas *)

Section Formulas.
Variable bits : Floats.precision.

Definition p_ln_at (p q : bigQ) : number :=
  if less 0 p then times bits (Exact p) (logarithm bits (p / q)) else Exact 0.

Lemma holds_p_ln p q : 0 <= val p -> holds (p_ln_at p q) (val p * ln (val p / val q)).
Proof.
  intros Hp. unfold p_ln_at. destruct (less 0 p) eqn:Sign.
  - apply holds_times; [easy|apply holds_logarithm, val_div].
  - apply less_false in Sign. unfold holds. rewrite val_0 in *. replace (val p) with 0 by lra. ring.
Qed.

Definition formula_at f (p q : bigQ) : number :=
  match f with
  | Bernoulli => plus bits (p_ln_at p q) (p_ln_at (1 - p) (1 - q))
  | Gaussian => let gap := (p - q)%bigQ in Exact (gap * gap / 2)
  | Poisson => plus bits (p_ln_at p q) (Exact (q - p))
  end.

Lemma holds_formula f p q :
  in_range f (val p) -> holds (formula_at f p q) (formula f (val p) (val q)).
Proof.
  destruct f; cbn [in_range formula_at formula]; intros Hp.
  - apply holds_plus; [now apply holds_p_ln|].
    rewrite <- val_1, <- !val_sub. apply holds_p_ln. rewrite val_sub, val_1. lra.
  - unfold holds. now rewrite val_div, val_mul, val_sub, val_2.
  - apply holds_plus; [now apply holds_p_ln|apply val_sub].
Qed.

End Formulas.
