(* The two real branches of Lambert's W: inversion, order, continuity and derivatives. *)
From Coq Require Import Reals Lra.
From Coquelicot Require Import Rcomplements Rbar Lub Hierarchy Continuity Derive AutoDerive.
Require Import ArmboundFunctions.
Open Scope R_scope.

(* The function w e^w *)

Lemma wexp_derives w : is_derive (fun w => w * exp w) w (exp w * (1 + w)).
Proof. auto_derive; [easy | ring]. Qed.

Lemma wexp_mean a b : a < b ->
  exists c, b * exp b - a * exp a = exp c * (1 + c) * (b - a) /\ a < c < b.
Proof.
  intros H. apply (MVT_cor2 (fun w => w * exp w) (fun w => exp w * (1 + w)) a b H).
  intros c _. apply is_derive_Reals, wexp_derives.
Qed.

Lemma wexp_increases a b : -1 <= a -> a < b -> a * exp a < b * exp b.
Proof.
  intros Ha H. destruct (wexp_mean a b H) as (c & E & Hc).
  assert (0 < exp c * (1 + c)) by (generalize (exp_pos c); nra). nra.
Qed.

Lemma wexp_decreases a b : b <= -1 -> a < b -> b * exp b < a * exp a.
Proof.
  intros Hb H. destruct (wexp_mean a b H) as (c & E & Hc).
  assert (exp c * (1 + c) < 0) by (generalize (exp_pos c); nra). nra.
Qed.

Lemma wexp_least w : - exp (-1) <= w * exp w.
Proof.
  destruct (Rtotal_order w (-1)) as [H | [-> | H]].
  - generalize (wexp_decreases w (-1)). lra.
  - lra.
  - generalize (wexp_increases (-1) w). lra.
Qed.

Lemma wexp_attains a b y : a <= b -> a * exp a <= y <= b * exp b \/ b * exp b <= y <= a * exp a ->
  exists w, a <= w <= b /\ w * exp w = y.
Proof.
  intros H Hy. destruct (IVT_gen (fun w => w * exp w) a b y) as (w & Hw & E).
  - reg.
  - unfold Rmin, Rmax. destruct Rle_dec; lra.
  - rewrite Rmin_left, Rmax_right in Hw by easy. now exists w.
Qed.

(* The principal branch *)

Lemma lambert_w0_spec x :
  -1 <= lambert_w0 x /\ lambert_w0 x * exp (lambert_w0 x) = Rmax x (- exp (-1)).
Proof.
  set (y := Rmax x (- exp (-1))).
  assert (x <= y /\ - exp (-1) <= y) as [Hx Hy] by (split; [apply Rmax_l | apply Rmax_r]).
  destruct (wexp_attains (-1) (Rabs y) y) as (w & [Hw _] & E).
  { generalize (Rabs_pos y). lra. }
  { generalize (Rabs_pos y) (Rle_abs y) (exp_ineq1_le (Rabs y)). left. nra. }
  replace (lambert_w0 x) with w; [easy |].
  unfold lambert_w0. rewrite (is_lub_Rbar_unique _ w); [easy |]. split.
  - intros v [-> | [Hv Hle]]; [easy |]. simpl. generalize (wexp_increases w v). lra.
  - intros b Hb. apply Hb. generalize (wexp_increases (-1) w).
    unfold y, Rmax in E. destruct Rle_dec in E; lra.
Qed.

Lemma lambert_w0_ge : forall x, lambert_w0 x >= -1.
Proof. intros x. apply Rle_ge, lambert_w0_spec. Qed.

Lemma lambert_w0_inverts : forall x, x + exp (-1) >= 0 -> lambert_w0 x * exp (lambert_w0 x) = x.
Proof. intros x H. rewrite (proj2 (lambert_w0_spec x)). apply Rmax_left. lra. Qed.

Lemma lambert_w0_above x w : w * exp w <= x -> w <= lambert_w0 x.
Proof.
  generalize (lambert_w0_spec x) (wexp_increases (lambert_w0 x) w) (wexp_least w).
  unfold Rmax. destruct Rle_dec; intros; [| lra].
  generalize (wexp_least (lambert_w0 x)). lra.
Qed.

Lemma lambert_w0_below x w : -1 <= w -> x <= w * exp w -> lambert_w0 x <= w.
Proof.
  generalize (lambert_w0_spec x) (wexp_increases w (lambert_w0 x)) (wexp_least w).
  unfold Rmax. destruct Rle_dec; lra.
Qed.

Lemma lambert_w0_0 : lambert_w0 0 = 0.
Proof. apply Rle_antisym; [apply lambert_w0_below | apply lambert_w0_above]; lra. Qed.

Lemma lambert_w0_inside x : 1 + lambert_w0 x <> 0 -> - exp (-1) < x.
Proof. generalize (lambert_w0_below x (-1)) (lambert_w0_ge x). lra. Qed.

Lemma continuous_by_bounds (g : R -> R) (x : R) :
  (forall e, 0 < e -> locally x (fun y => g x - e <= g y)) ->
  (forall e, 0 < e -> locally x (fun y => g y <= g x + e)) -> continuous g x.
Proof.
  intros L U. apply filterlim_locally. intros [e He].
  assert (H : 0 < e / 2) by lra.
  generalize (filter_and _ _ (L _ H) (U _ H)). apply filter_imp.
  intros y Hy. change (Rabs (g y - g x) < e). apply Rabs_def1; lra.
Qed.

Lemma lambert_w0_continuous : forall x, continuous lambert_w0 x.
Proof.
  intros x. destruct (lambert_w0_spec x) as [Hw E].
  apply continuous_by_bounds; intros e He.
  - destruct (Rle_dec (lambert_w0 x - e) (-1)) as [H | H].
    + apply filter_forall. intros y. generalize (lambert_w0_ge y). lra.
    + rewrite Rmax_left in E by (apply Rlt_le, lambert_w0_inside; lra).
      apply (filter_imp (fun y => (lambert_w0 x - e) * exp (lambert_w0 x - e) < y)).
      * intros y Hy. apply lambert_w0_above. lra.
      * apply open_gt. generalize (wexp_increases (lambert_w0 x - e) (lambert_w0 x)). lra.
  - apply (filter_imp (fun y => y < (lambert_w0 x + e) * exp (lambert_w0 x + e))).
    + intros y Hy. apply lambert_w0_below; lra.
    + apply open_lt.
      generalize (wexp_increases (lambert_w0 x) (lambert_w0 x + e)) (Rmax_l x (- exp (-1))). lra.
Qed.

Lemma wexp_inverse_derives (g : R -> R) (x : R) :
  continuous g x -> locally x (fun y => g y * exp (g y) = y) -> 1 + g x <> 0 ->
  is_derive g x (/ (exp (g x) * (1 + g x))).
Proof.
  intros C L N. set (d := exp (g x) * (1 + g x)).
  assert (Hd : d <> 0) by (generalize (exp_pos (g x)); unfold d; nra).
  (* The slope of w e^w between g x and w is continuous in w. *)
  set (s w := if Req_EM_T w (g x) then d else (w * exp w - g x * exp (g x)) / (w - g x)).
  assert (Es : s (g x) = d) by (unfold s; now destruct Req_EM_T).
  assert (Cs : continuous s (g x)).
  { apply filterlim_locally. intros [e He].
    destruct (proj1 (is_derive_Reals _ _ _) (wexp_derives (g x)) e He) as [r Hr].
    exists r. intros w Hw. change (Rabs (s w - s (g x)) < e). rewrite Es. unfold s.
    destruct Req_EM_T; [now rewrite Rminus_eq_0, Rabs_R0 |].
    generalize (Hr (w - g x)). replace (g x + (w - g x)) with w by lra.
    intros H. apply H; [lra | exact Hw]. }
  assert (Ci : continuous (fun y => / s (g y)) x).
  { apply continuity_pt_filterlim, (continuity_pt_inv (fun y => s (g y))); [| now rewrite Es].
    apply continuity_pt_filterlim. exact (continuous_comp g s x C Cs). }
  apply is_derive_Reals. intros e He.
  destruct (filter_and _ _ L (proj1 (filterlim_locally _ _) Ci (mkposreal e He))) as [r Hr].
  exists r. intros h Hh Hhr. destruct (Hr (x + h)) as [E B].
  { change (Rabs (x + h - x) < r). now replace (x + h - x) with h by ring. }
  change (Rabs (/ s (g (x + h)) - / s (g x)) < e) in B. rewrite Es in B.
  replace ((g (x + h) - g x) / h) with (/ s (g (x + h))); [easy |].
  apply locally_singleton in L. unfold s. destruct Req_EM_T as [Q | Q].
  - rewrite Q in E. lra.
  - rewrite E, L. field. lra.
Qed.

Lemma lambert_w0_derives : forall x, 1 + lambert_w0 x <> 0 ->
  is_derive lambert_w0 x (/ (exp (lambert_w0 x) * (1 + lambert_w0 x))).
Proof.
  intros x H. apply wexp_inverse_derives; [apply lambert_w0_continuous | | easy].
  generalize (open_gt _ _ (lambert_w0_inside x H)). apply filter_imp.
  intros y Hy. apply lambert_w0_inverts. lra.
Qed.

(* The lower branch *)

Lemma wexp_vanishes y : y < 0 -> exists w, w <= -1 /\ y <= w * exp w.
Proof.
  intros H. set (t := 1 - 2 / y).
  assert (Et : y * t = y - 2) by (unfold t; field; lra).
  assert (Ht : 1 <= t) by nra.
  exists (- (t + t)). split; [lra |].
  assert (B : t * t <= exp (t + t)) by (rewrite exp_plus; generalize (exp_ineq1_le t); nra).
  rewrite exp_Ropp. apply (Rle_div_r y); [apply exp_pos |].
  apply Rle_trans with (y * t * t); [| rewrite Et]; nra.
Qed.

Lemma lambert_wm1_spec x : x < 0 ->
  lambert_wm1 x <= -1 /\ lambert_wm1 x * exp (lambert_wm1 x) = Rmax x (- exp (-1)).
Proof.
  intros H. set (y := Rmax x (- exp (-1))).
  assert (x <= y /\ - exp (-1) <= y) as [Hx Hy] by (split; [apply Rmax_l | apply Rmax_r]).
  destruct (wexp_vanishes y) as (a & Ha & Hay).
  { apply Rmax_lub_lt; generalize (exp_pos (-1)); lra. }
  destruct (wexp_attains a (-1) y) as (w & [_ Hw] & E); [lra | lra |].
  replace (lambert_wm1 x) with w; [easy |].
  unfold lambert_wm1. rewrite (is_glb_Rbar_unique _ w); [easy |]. split.
  - intros v [-> | [Hv Hle]]; [easy |]. simpl. generalize (wexp_decreases v w). lra.
  - intros b Hb. apply Hb. generalize (wexp_decreases w (-1)).
    unfold y, Rmax in E. destruct Rle_dec in E; lra.
Qed.

Lemma lambert_wm1_le : forall x, x < 0 -> lambert_wm1 x <= -1.
Proof. intros x H. now apply lambert_wm1_spec. Qed.

Lemma lambert_wm1_inverts : forall x, x + exp (-1) >= 0 -> x < 0 ->
  lambert_wm1 x * exp (lambert_wm1 x) = x.
Proof. intros x H N. rewrite (proj2 (lambert_wm1_spec x N)). apply Rmax_left. lra. Qed.

Lemma lambert_wm1_below x w : x < 0 -> w * exp w <= x -> lambert_wm1 x <= w.
Proof.
  intros N. generalize (lambert_wm1_spec x N) (wexp_decreases w (lambert_wm1 x)).
  generalize (Rmax_l x (- exp (-1))). lra.
Qed.

Lemma lambert_wm1_above x w : x < 0 -> w <= -1 -> x <= w * exp w -> w <= lambert_wm1 x.
Proof.
  intros N. generalize (lambert_wm1_spec x N) (wexp_decreases (lambert_wm1 x) w) (wexp_least w).
  unfold Rmax. destruct Rle_dec; lra.
Qed.

Lemma lambert_wm1_inside x : x < 0 -> 1 + lambert_wm1 x <> 0 -> - exp (-1) < x.
Proof. generalize (lambert_wm1_above x (-1)) (lambert_wm1_le x). lra. Qed.

Lemma lambert_wm1_continuous : forall x, x < 0 -> continuous lambert_wm1 x.
Proof.
  intros x N. destruct (lambert_wm1_spec x N) as [Hw E]. pose proof (open_lt 0 x N) as L.
  apply continuous_by_bounds; intros e He.
  - assert (H : x < (lambert_wm1 x - e) * exp (lambert_wm1 x - e)).
    { generalize (wexp_decreases (lambert_wm1 x - e) (lambert_wm1 x)) (Rmax_l x (- exp (-1))).
      lra. }
    generalize (filter_and _ _ L (open_lt _ _ H)). apply filter_imp.
    intros y Hy. apply lambert_wm1_above; lra.
  - destruct (Rle_dec (-1) (lambert_wm1 x + e)) as [H | H].
    + revert L. apply filter_imp. intros y. generalize (lambert_wm1_le y). lra.
    + rewrite Rmax_left in E by (apply Rlt_le, lambert_wm1_inside; lra).
      assert (G : (lambert_wm1 x + e) * exp (lambert_wm1 x + e) < x).
      { generalize (wexp_decreases (lambert_wm1 x) (lambert_wm1 x + e)). lra. }
      generalize (filter_and _ _ L (open_gt _ _ G)). apply filter_imp.
      intros y Hy. apply lambert_wm1_below; lra.
Qed.

Lemma lambert_wm1_derives : forall x, x < 0 -> 1 + lambert_wm1 x <> 0 ->
  is_derive lambert_wm1 x (lambert_wm1 x / (x * (1 + lambert_wm1 x))).
Proof.
  intros x N H. pose proof (lambert_wm1_inside x N H) as G.
  replace (lambert_wm1 x / _) with (/ (exp (lambert_wm1 x) * (1 + lambert_wm1 x))).
  - apply wexp_inverse_derives; [now apply lambert_wm1_continuous | | easy].
    generalize (filter_and _ _ (open_lt 0 x N) (open_gt _ _ G)). apply filter_imp.
    intros y Hy. apply lambert_wm1_inverts; lra.
  - generalize (lambert_wm1_inverts x ltac:(lra) N) (lambert_wm1_le x N).
    revert H. generalize (lambert_wm1 x). intros w H <- Hw.
    generalize (exp_pos w). intros. field. lra.
Qed.
