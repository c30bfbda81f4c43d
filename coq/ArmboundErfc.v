(* The complementary error function: its laws, a series and a continued fraction. *)
From Coq Require Import Reals Lra.
From Coquelicot Require Import Rcomplements Rbar Hierarchy Continuity Derive RInt RInt_analysis.
From Coquelicot Require Import AutoDerive.
Require Import ArmboundFunctions.
Open Scope R_scope.

Lemma derivable_integrable (f : R -> R) a b : (forall t, ex_derive f t) -> ex_RInt f a b.
Proof. intros H. apply (ex_RInt_continuous f). intros t _. now apply (ex_derive_continuous f). Qed.

Local Ltac smooth := intros; auto_derive; repeat split; try nra.
Local Ltac integrable := apply derivable_integrable; smooth.

Lemma Derive_is (f : R -> R) (x l : R) : is_derive f x l -> Derive (fun t : R => f t) x = l.
Proof. apply is_derive_unique. Qed.

Lemma integral_of_derivative (f g : R -> R) a b :
  (forall t, is_derive f t (g t)) -> (forall t, ex_derive g t) -> RInt g a b = f b - f a.
Proof.
  intros D C. apply is_RInt_unique, (is_RInt_derive f g); intros t _; [easy |].
  now apply (ex_derive_continuous g).
Qed.

Lemma mean_value (f g : R -> R) a b : (forall t, is_derive f t (g t)) -> a < b ->
  exists c, f b - f a = g c * (b - a) /\ a < c < b.
Proof. intros D H. apply MVT_cor2; [easy |]. intros c _. now apply is_derive_Reals. Qed.

Lemma constant_by_derivative (f : R -> R) x : (forall t, is_derive f t 0) -> f x = f 0.
Proof.
  intros D. destruct (Rtotal_order x 0) as [H | [-> | H]]; [| easy |];
    destruct (mean_value f (fun _ => 0) _ _ D H) as (c & E & _); lra.
Qed.

Lemma exp_monotone a b : a <= b -> exp a <= exp b.
Proof. intros [H | ->]; [now apply Rlt_le, exp_increasing | lra]. Qed.

Lemma sqrt_PI_positive : 0 < sqrt PI.
Proof. apply sqrt_lt_R0, PI_RGT_0. Qed.

Definition gauss (x : R) : R := RInt (fun t => exp (- t ^ 2)) 0 x.

Lemma gauss_0 : gauss 0 = 0.
Proof. apply (RInt_point 0 (fun t => exp (- t ^ 2))). Qed.

Lemma gauss_derives x : is_derive gauss x (exp (- x ^ 2)).
Proof.
  apply (is_derive_RInt (fun t => exp (- t ^ 2)) gauss 0).
  - apply filter_forall. intros y. apply (RInt_correct (fun t => exp (- t ^ 2))). integrable.
  - apply (ex_derive_continuous (fun t => exp (- t ^ 2))). smooth.
Qed.

Lemma erfc_gauss x : erfc x = 1 - 2 / sqrt PI * gauss x.
Proof. reflexivity. Qed.

Lemma erfc_0 : erfc 0 = 1.
Proof. rewrite erfc_gauss, gauss_0. ring. Qed.

Lemma erfc_derives : forall x, is_derive erfc x (-2 * exp (- x ^ 2) / sqrt PI).
Proof.
  intros x. change erfc with (fun x => 1 - 2 / sqrt PI * gauss x).
  auto_derive; [eexists; apply gauss_derives |].
  rewrite (Derive_is _ _ _ (gauss_derives x)). unfold Rdiv. ring.
Qed.

Lemma erfc_reflects : forall x, erfc x = 2 - erfc (- x).
Proof.
  intros x. generalize (constant_by_derivative (fun x => erfc x + erfc (- x)) x).
  rewrite Ropp_0, erfc_0. intros H. lapply H; [lra |]. intros t.
  auto_derive; [repeat split; eexists; apply erfc_derives |].
  rewrite !(Derive_is _ _ _ (erfc_derives _)).
  replace ((- t) ^ 2) with (t ^ 2) by ring. ring.
Qed.

Lemma erfc_decreases a b : a <= b -> erfc b <= erfc a.
Proof.
  intros [H | ->]; [| lra]. destruct (mean_value _ _ a b erfc_derives H) as (c & E & _).
  pose proof (Rdiv_lt_0_compat _ _ (exp_pos (- c ^ 2)) sqrt_PI_positive). unfold Rdiv in *. nra.
Qed.

(* A series: gauss x = x * moment 0 x, and each moment follows from the next. *)

Definition moment (n : nat) (x : R) : R := RInt (fun t => t ^ (2 * n) * exp (- (x * t) ^ 2)) 0 1.

Lemma gauss_moment x : gauss x = x * moment 0 x.
Proof.
  unfold moment. rewrite <- (RInt_scal (V := R_CompleteNormedModule)) by integrable.
  rewrite (integral_of_derivative (fun t => gauss (x * t))).
  - rewrite Rmult_0_r, Rmult_1_r, gauss_0. ring.
  - intros t. auto_derive; [eexists; apply gauss_derives |].
    rewrite (Derive_is _ _ _ (gauss_derives _)). cbn. ring.
  - cbn. smooth.
Qed.

Lemma moment_bounds n x : 0 <= moment n x <= 1.
Proof.
  assert (B : forall t, 0 < t < 1 -> 0 <= t ^ (2 * n) * exp (- (x * t) ^ 2) <= 1).
  { intros t Ht. generalize (pow_le t (2 * n) ltac:(lra)) (pow_incr t 1 (2 * n) ltac:(lra)).
    generalize (exp_pos (- (x * t) ^ 2)) (exp_monotone (- (x * t) ^ 2) 0 ltac:(nra)).
    rewrite pow1, exp_0. nra. }
  split.
  - apply RInt_ge_0; [lra | integrable | apply B].
  - apply Rle_trans with (RInt (fun _ => 1) 0 1).
    + apply RInt_le; [lra | integrable | integrable | apply B].
    + rewrite RInt_const. cbn. lra.
Qed.

Lemma moment_step n x : moment n x = (exp (- x ^ 2) + 2 * x ^ 2 * moment (S n) x) / (2 * INR n + 1).
Proof.
  set (f n t := t ^ (2 * n) * exp (- (x * t) ^ 2)).
  assert (H : forall n, is_RInt (f n) 0 1 (moment n x)).
  { intros m. apply (RInt_correct (f m)). unfold f. integrable. }
  generalize (is_RInt_minus _ _ _ _ _ _ (is_RInt_scal _ _ _ (2 * INR n + 1) _ (H n))
    (is_RInt_scal _ _ _ (2 * x ^ 2) _ (H (S n)))).
  intros E. apply (is_RInt_unique (V := R_CompleteNormedModule)) in E.
  change (RInt (fun t => (2 * INR n + 1) * f n t - 2 * x ^ 2 * f (S n) t) 0 1
    = (2 * INR n + 1) * moment n x - 2 * x ^ 2 * moment (S n) x) in E.
  rewrite (integral_of_derivative (fun t => t ^ S (2 * n) * exp (- (x * t) ^ 2))) in E.
  - rewrite pow1, Rmult_1_r, (pow_i (S _)) in E by apply Nat.lt_0_succ.
    pose proof (pos_INR n). field_simplify_eq; lra.
  - intros t. unfold f. replace (2 * S n)%nat with (2 + 2 * n)%nat by ring.
    replace (2 * INR n + 1) with (INR (S (2 * n))) by (rewrite S_INR, mult_INR; simpl; ring).
    generalize (2 * n)%nat. intros m. auto_derive; [easy |]. simpl. ring.
  - unfold f. smooth.
Qed.

(* The Gaussian integral: gauss x ^ 2 + gauss_rest x is constant. *)

Definition gauss_rest (x : R) : R := RInt (fun t => exp (- x ^ 2 * (1 + t ^ 2)) / (1 + t ^ 2)) 0 1.

Lemma gauss_rest_derives x : is_derive gauss_rest x (-2 * exp (- x ^ 2) * gauss x).
Proof.
  set (f u t := exp (- u ^ 2 * (1 + t ^ 2)) / (1 + t ^ 2)).
  assert (D : forall u t, Derive (fun z => f z t) u = -2 * u * exp (- (u * u) * (1 + t * t))).
  { intros u t. apply is_derive_unique. unfold f. auto_derive; [easy |].
    rewrite !Rmult_1_r. field. nra. }
  replace (_ * gauss x) with (RInt (fun t => Derive (fun u => f u t) x) 0 1).
  - apply (is_derive_RInt_param f).
    + apply filter_forall. unfold f. smooth.
    + intros t _. eapply continuity_2d_pt_ext; [intros; symmetry; apply D |].
      apply continuity_2d_pt_mult; [| apply continuity_1d_2d_pt_comp; [reg |]];
        repeat first [apply continuity_2d_pt_const | apply continuity_2d_pt_id1
          | apply continuity_2d_pt_id2 | apply continuity_2d_pt_opp
          | apply continuity_2d_pt_plus | apply continuity_2d_pt_mult].
    + apply filter_forall. intros y. unfold f. integrable.
  - rewrite gauss_moment, <- Rmult_assoc. unfold moment.
    rewrite <- (RInt_scal (V := R_CompleteNormedModule)) by integrable.
    apply RInt_ext. intros t _. rewrite D.
    replace (- (x * x) * (1 + t * t)) with (- x ^ 2 + - (x * t) ^ 2) by ring.
    rewrite exp_plus. cbn. ring.
Qed.

Lemma atan_integral c : RInt (fun t => c / (1 + t ^ 2)) 0 1 = c * PI / 4.
Proof.
  rewrite (integral_of_derivative (fun t => c * atan t)).
  - rewrite atan_1, atan_0. simpl. field.
  - intros t. apply (is_derive_scal atan), is_derive_Reals, derivable_pt_lim_atan.
  - smooth.
Qed.

Lemma gauss_square x : gauss x ^ 2 + gauss_rest x = PI / 4.
Proof.
  rewrite (constant_by_derivative (fun x => gauss x ^ 2 + gauss_rest x)).
  - rewrite gauss_0. unfold gauss_rest. rewrite (RInt_ext _ (fun t => 1 / (1 + t ^ 2))).
    + rewrite atan_integral. field.
    + intros t _. replace (- 0 ^ 2 * _) with 0 by ring. now rewrite exp_0.
  - intros t. auto_derive.
    + repeat split; eexists; [apply gauss_derives | apply gauss_rest_derives].
    + rewrite (Derive_is _ _ _ (gauss_derives t)).
      rewrite (Derive_is _ _ _ (gauss_rest_derives t)). ring.
Qed.

Lemma gauss_rest_bounds x : 0 < gauss_rest x <= exp (- x ^ 2) * PI / 4.
Proof.
  split.
  - apply RInt_gt_0; [lra | |]; intros t _.
    + apply Rdiv_lt_0_compat; [apply exp_pos | nra].
    + apply (ex_derive_continuous (V := R_NormedModule)). smooth.
  - rewrite <- atan_integral. apply RInt_le; [lra | integrable | integrable |].
    intros t _. apply Rmult_le_compat_r; [apply Rlt_le, Rinv_0_lt_compat | apply exp_monotone]; nra.
Qed.

Lemma erfc_product x : 0 < erfc x * (2 - erfc x) <= exp (- x ^ 2).
Proof.
  replace (erfc x * _) with (4 * gauss_rest x / PI).
  - pose proof (gauss_rest_bounds x). pose proof PI_RGT_0.
    split; [apply Rdiv_lt_0_compat | apply Rle_div_l]; lra.
  - replace (gauss_rest x) with (PI / 4 - gauss x ^ 2) by (generalize (gauss_square x); lra).
    rewrite erfc_gauss. generalize (sqrt_sqrt PI (Rlt_le _ _ PI_RGT_0)) sqrt_PI_positive.
    generalize (sqrt PI). intros s <- H. field. lra.
Qed.

Lemma erfc_positive : forall x, erfc x > 0.
Proof. intros x. generalize (erfc_product x). nra. Qed.

Lemma erfc_below_2 : forall x, erfc x < 2.
Proof. intros x. generalize (erfc_product x). nra. Qed.

Lemma erfc_below_exp x : 0 <= x -> erfc x <= exp (- x ^ 2).
Proof.
  intros H. generalize (erfc_product x) (erfc_positive x) (erfc_decreases 0 x H).
  rewrite erfc_0. nra.
Qed.

Lemma erfc_tail : forall x, x * erfc x < 1.
Proof.
  intros x. destruct (Rle_dec 0 x) as [H | H]; [| generalize (erfc_positive x); nra].
  apply Rle_lt_trans with (x * exp (- x ^ 2)); [generalize (erfc_below_exp x H); nra |].
  rewrite exp_Ropp. apply Rlt_div_l; [apply exp_pos |]. generalize (exp_ineq1_le (x ^ 2)). nra.
Qed.

(* A continued fraction: the repeated integrals of erfc are positive and obey a recurrence. *)

Fixpoint repeated (n : nat) (x : R) : R :=
  match n with
  | O => 2 / sqrt PI * exp (- x ^ 2)
  | S m => match m with
           | O => erfc x
           | S k => / (2 * INR m) * (repeated k x + -2 * (x * repeated m x))
           end
  end.

Lemma repeated_step n x :
  repeated (S (S n)) x = / (2 * INR (S n)) * (repeated n x + -2 * (x * repeated (S n) x)).
Proof. reflexivity. Qed.

Lemma repeated_derives n : forall x,
  is_derive (repeated n) x (-2 * x * repeated n x - 2 * INR n * repeated (S n) x) /\
  is_derive (repeated (S n)) x (- repeated n x).
Proof.
  induction n as [| n IH]; intros x.
  - split.
    + simpl. auto_derive; [easy | ring].
    + replace (- _) with (-2 * exp (- x ^ 2) / sqrt PI) by (simpl; unfold Rdiv; ring).
      apply erfc_derives.
  - destruct (IH x) as [A B]. pose proof (pos_INR n). split.
    + replace (_ - _) with (- repeated n x); [easy |]. rewrite repeated_step, S_INR. field. lra.
    + eapply is_derive_ext; [intros t; symmetry; apply repeated_step |]. rewrite S_INR.
      revert A B. generalize (repeated n) (repeated (S n)). intros f g A B.
      auto_derive; [repeat split; eexists; eassumption |].
      rewrite (Derive_is _ _ _ A), (Derive_is _ _ _ B). field. lra.
Qed.

Definition decays (f : R -> R) : Prop :=
  forall k, exists c, forall x, 0 <= x -> Rabs (f x) * exp (k * x) <= c.

Lemma decays_gaussian f c : 0 <= c -> (forall x, 0 <= x -> 0 <= f x <= c * exp (- x ^ 2)) ->
  decays f.
Proof.
  intros Hc H k. exists (c * exp (k ^ 2)). intros x Hx. destruct (H x Hx) as [L U].
  rewrite Rabs_pos_eq by easy. apply Rle_trans with (c * exp (- x ^ 2 + k * x)).
  - rewrite exp_plus. generalize (exp_pos (k * x)). nra.
  - apply Rmult_le_compat_l, exp_monotone; nra.
Qed.

Lemma decays_step f g a b : decays f -> decays g -> decays (fun x => a * (f x + b * (x * g x))).
Proof.
  intros F G k. destruct (F k) as [c Hc], (G (k + 1)) as [d Hd].
  exists (Rabs a * (c + Rabs b * d)). intros x Hx. specialize (Hc x Hx). specialize (Hd x Hx).
  rewrite Rabs_mult, Rmult_assoc. apply Rmult_le_compat_l; [apply Rabs_pos |].
  rewrite Rmult_plus_distr_r, Rmult_1_l, exp_plus in Hd. pose proof (exp_pos (k * x)).
  assert (x * (Rabs (g x) * exp (k * x)) <= d).
  { assert (0 <= Rabs (g x) * exp (k * x)) by (generalize (Rabs_pos (g x)); nra).
    generalize (exp_ineq1_le x). nra. }
  generalize (Rabs_triang (f x) (b * (x * g x))) (Rabs_pos b).
  rewrite !Rabs_mult, (Rabs_pos_eq x Hx). nra.
Qed.

Lemma repeated_0_positive x : 0 < repeated 0 x.
Proof.
  apply Rmult_lt_0_compat; [apply Rdiv_lt_0_compat; [lra | apply sqrt_PI_positive] | apply exp_pos].
Qed.

Lemma repeated_decays n : decays (repeated n) /\ decays (repeated (S n)).
Proof.
  induction n as [| n [A B]]; split.
  - apply (decays_gaussian _ (2 / sqrt PI)).
    + apply Rlt_le, Rdiv_lt_0_compat; [lra | apply sqrt_PI_positive].
    + intros x _. split; [apply Rlt_le, repeated_0_positive | apply Rle_refl].
  - apply (decays_gaussian erfc 1); [lra |].
    intros x H. generalize (erfc_positive x) (erfc_below_exp x H). lra.
  - exact B.
  - exact (decays_step _ _ _ _ A B).
Qed.

Lemma decays_positive f x : decays f -> (forall a b, a < b -> f b < f a) -> 0 < f x.
Proof.
  intros D M. apply Rnot_le_lt. intros N. destruct (D 1) as [c Hc].
  set (e := - f (x + 1)). assert (He : 0 < e) by (generalize (M x (x + 1)); unfold e; lra).
  assert (exists y, 0 <= y /\ x + 1 < y /\ c / e < y) as (y & H0 & H1 & H2).
  { exists (Rabs x + Rabs (c / e) + 2).
    generalize (Rabs_pos x) (Rle_abs x) (Rabs_pos (c / e)) (Rle_abs (c / e)). lra. }
  apply Rlt_div_l in H2; [| easy]. apply M in H1. specialize (Hc y H0).
  rewrite Rmult_1_l, Rabs_left in Hc by (unfold e in He; lra).
  generalize (exp_ineq1_le y). unfold e in *. nra.
Qed.

Lemma repeated_positive n : forall x, 0 < repeated n x.
Proof.
  induction n as [| n IH]; intros x; [apply repeated_0_positive |].
  apply decays_positive; [apply repeated_decays |]. intros a b H.
  destruct (mean_value _ _ a b (fun t => proj2 (repeated_derives n t)) H) as (c & E & _).
  generalize (IH c). nra.
Qed.

Definition fraction (n : nat) (x : R) : R := 2 * repeated (S n) x / repeated n x.

Lemma fraction_positive n x : 0 < fraction n x.
Proof.
  apply Rdiv_lt_0_compat; [generalize (repeated_positive (S n) x); lra | apply repeated_positive].
Qed.

Lemma fraction_step n x : fraction n x = / (x + INR (S n) / 2 * fraction (S n) x).
Proof.
  unfold fraction. rewrite repeated_step, S_INR.
  pose proof (repeated_positive n x). pose proof (repeated_positive (S n) x).
  pose proof (pos_INR n). field. lra.
Qed.

Lemma erfc_fraction x : erfc x = exp (- x ^ 2) * / sqrt PI * fraction 0 x.
Proof.
  unfold fraction, repeated. pose proof sqrt_PI_positive. pose proof (exp_pos (- x ^ 2)).
  field. lra.
Qed.
