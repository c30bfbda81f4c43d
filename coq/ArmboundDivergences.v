(* The three families at dispersion 1, and the cheapest way to reverse the order of two arms. *)

Set Warnings "-ambiguous-paths".
From Coq Require Import Reals Lra Psatz.
From Coquelicot Require Import Rbar.
Require Import ArmboundBandits.
Open Scope R_scope.

Inductive family := Bernoulli | Gaussian | Poisson.

Definition in_range f (q : R) : Prop :=
  match f with Bernoulli => 0 <= q <= 1 | Gaussian => True | Poisson => 0 <= q end.
Definition inside f (q : R) : Prop :=
  match f with Bernoulli => 0 < q < 1 | Gaussian => True | Poisson => 0 < q end.

Definition unit_kl f : R -> R -> Rbar :=
  match f with Bernoulli => bernoulli_kl | Gaussian => gaussian_kl 1 | Poisson => poisson_kl end.

(* The same as a real number, for q inside the range. *)
Definition formula f (p q : R) : R :=
  match f with
  | Bernoulli => p * ln (p / q) + (1 - p) * ln ((1 - p) / (1 - q))
  | Gaussian => (p - q) * (p - q) / 2
  | Poisson => p * ln (p / q) + (q - p)
  end.

Definition natural f (q : R) : R :=
  match f with Bernoulli => ln q - ln (1 - q) | Gaussian => q | Poisson => ln q end.

Lemma inside_in_range f q : inside f q -> in_range f q.
Proof. destruct f; simpl; lra. Qed.

Lemma inside_between f p q x : in_range f p -> in_range f q -> p < x < q -> inside f x.
Proof. destruct f; simpl; lra. Qed.

Lemma inside_or_not f q : inside f q \/ ~ inside f q.
Proof. destruct f; simpl; lra. Qed.

Lemma p_ln_finite p q : p = 0 \/ q <> 0 -> p_ln p q = Finite (p * ln (p / q)).
Proof.
  intros H. unfold p_ln. destruct (Req_EM_T p 0) as [->|]; [f_equal; ring|].
  destruct (Req_EM_T q 0); [lra|easy].
Qed.

Lemma p_ln_infinite p q : p <> 0 -> q = 0 -> p_ln p q = p_infty.
Proof. intros. unfold p_ln. now destruct (Req_EM_T p 0), (Req_EM_T q 0). Qed.

Lemma p_ln_same p : p_ln p p = Finite 0.
Proof.
  unfold p_ln. destruct (Req_EM_T p 0); [easy|].
  replace (p / p) with 1 by now field. now rewrite ln_1, Rmult_0_r.
Qed.

Lemma kl_inside f p q : inside f q -> unit_kl f p q = Finite (formula f p q).
Proof.
  destruct f; simpl; unfold bernoulli_kl, gaussian_kl, poisson_kl; intros H.
  - now rewrite !p_ln_finite by lra.
  - f_equal. field.
  - now rewrite p_ln_finite by lra.
Qed.

Lemma kl_same f p : unit_kl f p p = Finite 0.
Proof.
  destruct f; simpl; unfold bernoulli_kl, gaussian_kl, poisson_kl;
    rewrite ?p_ln_same; simpl; f_equal; field.
Qed.

Lemma kl_edge f p q : in_range f q -> ~ inside f q -> p <> q -> unit_kl f p q = p_infty.
Proof.
  destruct f; simpl; unfold bernoulli_kl, poisson_kl; intros Hq Hedge Hp; [|easy|].
  - assert (q = 0 \/ q = 1) as [H|H] by lra.
    + now rewrite (p_ln_infinite p), p_ln_finite by lra.
    + now rewrite (p_ln_finite p), p_ln_infinite by lra.
  - now rewrite p_ln_infinite by lra.
Qed.

Lemma p_ln_split p q : 0 <= p -> 0 < q -> p * ln (p / q) = p * ln p - p * ln q.
Proof.
  intros [Hp| <-] Hq; [|ring]. unfold Rdiv.
  rewrite ln_mult, ln_Rinv by auto using Rinv_0_lt_compat. ring.
Qed.

(* ln t <= t - 1, at t = q/p. *)
Lemma p_ln_least p q : 0 <= p -> 0 < q -> p - q <= p * ln (p / q).
Proof.
  intros Hp Hq. rewrite p_ln_split by easy. destruct Hp as [Hp| <-]; [|lra].
  pose proof (exp_ineq1_le (ln q + - ln p)) as H.
  rewrite exp_plus, exp_Ropp, !exp_ln in H by easy.
  apply (Rmult_le_compat_l p) in H; [|lra].
  replace (p * (q * / p)) with q in H by (field; lra). lra.
Qed.

Lemma formula_nonneg f p q : in_range f p -> inside f q -> 0 <= formula f p q.
Proof.
  destruct f; simpl; intros Hp Hq.
  - pose proof (p_ln_least p q). pose proof (p_ln_least (1 - p) (1 - q)). lra.
  - pose proof (Rle_0_sqr (p - q)). unfold Rsqr in *. lra.
  - pose proof (p_ln_least p q). lra.
Qed.

Lemma kl_nonneg f p q : in_range f p -> in_range f q -> Rbar_le 0 (unit_kl f p q).
Proof.
  intros Hp Hq. destruct (inside_or_not f q).
  - rewrite kl_inside by easy. now apply formula_nonneg.
  - destruct (Req_dec p q) as [->|]; [rewrite kl_same; apply Rle_refl|now rewrite kl_edge].
Qed.

Lemma three_points f p x q : in_range f p -> inside f x -> inside f q ->
  formula f p q = formula f p x + formula f x q + (x - p) * (natural f q - natural f x).
Proof. destruct f; simpl; intros; rewrite ?p_ln_split by lra; field. Qed.

Lemma natural_rises f p q : inside f p -> inside f q -> p <= q -> natural f p <= natural f q.
Proof.
  intros Hp Hq [H| ->]; [|lra]. destruct f; simpl in *.
  - pose proof (ln_increasing p q). pose proof (ln_increasing (1 - q) (1 - p)). lra.
  - lra.
  - pose proof (ln_increasing p q). lra.
Qed.

Lemma times_infinity (s : R) : 0 < s -> Rbar_mult s p_infty = p_infty.
Proof.
  intros H. rewrite Rbar_mult_comm. now apply is_Rbar_mult_unique, is_Rbar_mult_p_infty_pos.
Qed.

Lemma times_one x : Rbar_mult 1 x = x.
Proof.
  destruct x; [simpl; f_equal; ring| |change m_infty with (Rbar_opp p_infty)];
    now rewrite ?Rbar_mult_opp_r, times_infinity by lra.
Qed.

Lemma times_times (s t : R) x : 0 < s -> 0 < t -> Rbar_mult s (Rbar_mult t x) = Rbar_mult (s * t) x.
Proof.
  intros Hs Ht. assert (0 < s * t) by nra. destruct x.
  - simpl. f_equal. ring.
  - now rewrite !times_infinity.
  - change m_infty with (Rbar_opp p_infty). now rewrite !Rbar_mult_opp_r, !times_infinity.
Qed.

Lemma times_nonneg (s : R) x : 0 < s -> Rbar_le 0 x -> Rbar_le 0 (Rbar_mult s x).
Proof. intros Hs Hx. destruct x; [simpl in *; nra|now rewrite times_infinity|easy]. Qed.

(* Two arms of means high > low, pulled in the proportion A : B, meet at their weighted mean. *)
Definition meeting (A B high low : R) : R := (A * high + B * low) / (A + B).
Definition duel f (A B high low : R) : R :=
  A * formula f high (meeting A B high low) + B * formula f low (meeting A B high low).

(* The pair's minimiser: no means p <= q for the two arms cost less than their meeting does. *)
Theorem duel_least f (A B high low p q : R) :
  0 < A -> 0 < B -> in_range f high -> in_range f low -> low < high ->
  in_range f p -> in_range f q -> p <= q ->
  Rbar_le (duel f A B high low)
          (Rbar_plus (Rbar_mult A (unit_kl f high p)) (Rbar_mult B (unit_kl f low q))).
Proof.
  intros HA HB Hhigh Hlow Hgap Hp Hq Hpq.
  assert (inside f p /\ inside f q \/ ~ inside f p /\ high <> p \/ ~ inside f q /\ low <> q)
    as [[Ip Iq]|[[]|[]]] by (destruct f; simpl in *; lra).
  - rewrite !kl_inside by easy. simpl. unfold duel. set (x := meeting A B high low).
    assert (Hx : A * (high - x) = B * (x - low)) by (unfold x, meeting; field; lra).
    assert (Between : low < x < high) by nra.
    pose proof (inside_between f _ _ _ Hlow Hhigh Between) as Ix.
    rewrite (three_points f high x p), (three_points f low x q) by easy.
    pose proof (formula_nonneg f x p (inside_in_range _ _ Ix) Ip).
    pose proof (formula_nonneg f x q (inside_in_range _ _ Ix) Iq).
    pose proof (natural_rises f p q Ip Iq Hpq).
    assert (0 <= B * (x - low) * (natural f q - natural f p)) by (apply Rmult_le_pos; nra).
    assert (A * (high - x) * (natural f p - natural f x) =
            B * (x - low) * (natural f p - natural f x)) by now rewrite Hx.
    assert (0 <= A * formula f x p + B * formula f x q) by nra. lra.
  - rewrite (kl_edge f high p), times_infinity by easy.
    pose proof (times_nonneg B _ HB (kl_nonneg f low q Hlow Hq)). now destruct (Rbar_mult B _).
  - rewrite (kl_edge f low q), times_infinity by easy.
    pose proof (times_nonneg A _ HA (kl_nonneg f high p Hhigh Hp)). now destruct (Rbar_mult A _).
Qed.
