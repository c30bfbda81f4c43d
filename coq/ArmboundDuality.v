(* The two ends of c*. An allocation bounds it above, through each pair's minimiser. A mixture of
   alternatives bounds it below, by weak duality. *)

Set Warnings "-ambiguous-paths".
From Coq Require Import Reals Lra Lia Psatz List Classical.
From Coquelicot Require Import Rbar Lub.
Require Import ArmboundBandits ArmboundDivergences.
Open Scope R_scope.

(** Sums *)

Fixpoint total (n : nat) (g : nat -> R) : R := match n with O => 0 | S k => total k g + g k end.

Definition only (i : nat) (x : R) (a : nat) : R := if (a =? i)%nat then x else 0.

Lemma sum_finite n f g : (forall a, (a < n)%nat -> f a = Finite (g a)) -> sum n f = total n g.
Proof. induction n; intros H; simpl; [easy|]. now rewrite IHn, H by auto. Qed.

Lemma sum_le n f g :
  (forall a, (a < n)%nat -> Rbar_le (Finite (g a)) (f a)) -> Rbar_le (total n g) (sum n f).
Proof.
  induction n; intros H; [apply Rle_refl|].
  apply (Rbar_plus_le_compat (total n g) _ (g n)); auto.
Qed.

Lemma total_le n f g : (forall a, (a < n)%nat -> f a <= g a) -> total n f <= total n g.
Proof. induction n; intros H; simpl; [lra|]. apply Rplus_le_compat; auto. Qed.

Lemma total_plus n f g : total n (fun a => f a + g a) = total n f + total n g.
Proof. induction n; simpl; lra. Qed.

Lemma total_times n f c : total n (fun a => f a * c) = total n f * c.
Proof. induction n; simpl; [|rewrite IHn]; ring. Qed.

Lemma total_only n i x : total n (only i x) = if (i <? n)%nat then x else 0.
Proof.
  induction n; [easy|]. simpl total. rewrite IHn. unfold only.
  destruct (Nat.ltb_spec i n), (Nat.ltb_spec i (S n)), (Nat.eqb_spec n i); lia || lra.
Qed.

Lemma total_two n i j x y :
  (i < n)%nat -> (j < n)%nat -> total n (fun a => only i x a + only j y a) = x + y.
Proof. intros Hi%Nat.ltb_lt Hj%Nat.ltb_lt. now rewrite total_plus, !total_only, Hi, Hj. Qed.

Lemma sum_two n f i j (x : R) :
  (i < n)%nat -> (j < n)%nat -> i <> j -> (forall a, (a < n)%nat -> Rbar_le 0 (f a)) ->
  Rbar_le x (Rbar_plus (f i) (f j)) -> Rbar_le x (sum n f).
Proof.
  intros Hi Hj Hij Hf Hx.
  assert (exists u : R, Rbar_le u (f i) /\ Rbar_le (x - u) (f j)) as (u & Hu & Hv).
  { generalize (Hf i Hi), (Hf j Hj). destruct (f i) as [u| |], (f j) as [v| |]; try easy;
      [exists u|exists u|exists (x - v)|exists 0]; simpl in *; lra. }
  replace x with (u + (x - u)) by ring. rewrite <- (total_two n i j) by easy.
  apply sum_le. intros a Ha. unfold only.
  destruct (Nat.eqb_spec a i), (Nat.eqb_spec a j); subst; rewrite ?Rplus_0_l, ?Rplus_0_r; now auto.
Qed.

(** Suprema, infima and reciprocals *)

Lemma lub_spec E : Rbar_is_lub E (Rbar_lub E).
Proof. exact (proj2_sig (Rbar_ex_lub E)). Qed.

Lemma glb_spec E : Rbar_is_glb E (Rbar_glb E).
Proof. exact (proj2_sig (Rbar_ex_glb E)). Qed.

Lemma reciprocal_positive (x : R) : 0 < x -> reciprocal x = Finite (/ x).
Proof. intros H. unfold reciprocal. destruct (Rbar_le_dec x 0); simpl in *; [lra|easy]. Qed.

Lemma reciprocal_infinity : reciprocal p_infty = Finite 0.
Proof. unfold reciprocal. now destruct (Rbar_le_dec p_infty 0). Qed.

Lemma reciprocal_nonneg x : Rbar_le 0 (reciprocal x).
Proof.
  unfold reciprocal. destruct (Rbar_le_dec x 0), x; simpl in *; try easy; try lra.
  left. apply Rinv_0_lt_compat. lra.
Qed.

Lemma reciprocal_ge (c : R) x : 0 < c -> Rbar_le x (/ c) -> Rbar_le c (reciprocal x).
Proof.
  intros Hc H. unfold reciprocal. destruct (Rbar_le_dec x 0), x; simpl in *; try easy.
  rewrite <- (Rinv_inv c). apply Rinv_le_contravar; lra.
Qed.

Lemma reciprocal_le (c : R) x : 0 < c -> Rbar_le (/ c) x -> Rbar_le (reciprocal x) c.
Proof.
  intros Hc H. pose proof (Rinv_0_lt_compat c Hc).
  destruct x; [|rewrite reciprocal_infinity; simpl; lra|easy].
  simpl in H. rewrite reciprocal_positive by lra. simpl.
  rewrite <- (Rinv_inv c). now apply Rinv_le_contravar.
Qed.

(** Answers *)

Lemma top_unique m K mu top other a : is_top m K mu top -> is_top m K mu other ->
  In a top -> In a other.
Proof.
  intros (_ & Size & Range & Top) (Distinct & Size' & Range' & Top') Ha. apply NNPP. intros Out.
  apply Out, (NoDup_length_incl (l' := top) Distinct); [lia| |easy].
  intros b Hb. apply NNPP. intros Out'.
  pose proof (Top a b Ha (Range' b Hb) Out'). pose proof (Top' b a Hb (Range a Ha) Out). lra.
Qed.

Definition arms_where (K : nat) (test : nat -> bool) : list nat := filter test (seq 0 K).

Lemma in_arms_where K test a : In a (arms_where K test) <-> (a < K)%nat /\ test a = true.
Proof. unfold arms_where. rewrite filter_In, in_seq. intuition lia. Qed.

Lemma distinct_arms K test : NoDup (arms_where K test).
Proof. apply NoDup_filter, seq_NoDup. Qed.

Lemma one_more (long short : list nat) :
  NoDup long -> (length short < length long)%nat -> exists a, In a long /\ ~ In a short.
Proof.
  intros Distinct Size. apply NNPP. intros None.
  enough (length long <= length short)%nat by lia.
  apply NoDup_incl_length; [easy|]. intros a Ha. apply NNPP. eauto.
Qed.

(** Bandits of one family *)

(* Each arm's divergence is the family's, times a scale. *)
Record fits (nu : bandit) (f : family) (scale : nat -> R) : Prop := {
  fits_range : forall q, is_mean nu q <-> in_range f q;
  fits_mean : forall a, (a < arms nu)%nat -> in_range f (mean nu a);
  fits_scale : forall a, (a < arms nu)%nat -> 0 < scale a;
  fits_kl : forall a q, (a < arms nu)%nat ->
    kl nu a q = Rbar_mult (scale a) (unit_kl f (mean nu a) q)
}.

(* An alternative that moves a top arm and another to one point, with its mass in a mixture. *)
Record move := { high : nat; low : nat; point : R; mass : R }.

Section Ends.
Variables (nu : bandit) (f : family) (scale : nat -> R) (m : nat).
Hypothesis Fits : fits nu f scale.
Notation K := (arms nu).
Notation mu := (mean nu).

Lemma kl_unmoved a : (a < K)%nat -> kl nu a (mu a) = Finite 0.
Proof. intros Ha. now rewrite (fits_kl _ _ _ Fits), kl_same, Rbar_mult_0_r. Qed.

(* Fewer than m arms are above a level, and more than m reach it. *)
Theorem c_star_of_tie (level : R) (above reach : nat -> bool) :
  (forall a, level < mu a -> above a = true) -> (forall a, reach a = true -> level <= mu a) ->
  (length (arms_where K above) < m < length (arms_where K reach))%nat ->
  c_star_top m nu = p_infty.
Proof.
  intros Above Reach Count. unfold c_star_top, reciprocal.
  destruct (Rbar_le_dec _ _) as [|[]]; [easy|].
  apply lub_spec. intros x (w & _ & ->). apply glb_spec. exists mu. split; [split|].
  - intros a Ha. now apply Fits, (fits_mean _ _ _ Fits).
  - intros (top & (Distinct & Size & Range & Top) & _).
    destruct (one_more top (arms_where K above)) as (a & Ha & Low); [easy|lia|].
    destruct (one_more (arms_where K reach) top) as (b & Hb & Out); [apply distinct_arms|lia|].
    apply in_arms_where in Hb as [Hb High%Reach]. pose proof (Top a b Ha Hb Out).
    apply Low, in_arms_where. split; [auto|apply Above; lra].
  - unfold evidence. rewrite (sum_finite _ _ (fun a => w a * 0)).
    + now rewrite total_times, Rmult_0_r.
    + intros a Ha. now rewrite kl_unmoved.
Qed.

Variable top : list nat.
Hypothesis Top : is_top m K mu top.

Definition is_pair (h l : nat) : Prop := In h top /\ (l < K)%nat /\ ~ In l top.

Lemma pair_facts h l : is_pair h l -> (h < K)%nat /\ (l < K)%nat /\ h <> l /\ mu l < mu h.
Proof.
  intros (Hh & Hl & Out). destruct Top as (_ & _ & Range & Order). repeat split; auto. congruence.
Qed.

Lemma alternative_pair lambda : is_alternative m nu lambda <->
  (forall a, (a < K)%nat -> is_mean nu (lambda a)) /\
  exists h l, is_pair h l /\ lambda h <= lambda l.
Proof.
  split; intros [Range H]; (split; [easy|]).
  - apply NNPP. intros None. apply H. exists top. split; [easy|]. repeat split; try apply Top.
    intros h l Hh Hl Out. apply Rnot_le_lt. intros Order. apply None. now exists h, l.
  - destruct H as (h & l & (Hh & Hl & Out) & Order). intros (other & Same & _ & _ & _ & Kept).
    apply (Rle_not_lt _ _ Order), Kept; eauto using top_unique.
Qed.

(* The upper end, from pulls n that need not sum to 1. *)
Theorem c_star_at_most (n : nat -> R) (hi : R) :
  0 < hi -> 0 < total K n -> (forall a, (a < K)%nat -> 0 < n a) ->
  (forall h l, is_pair h l ->
     total K n <= hi * duel f (n h * scale h) (n l * scale l) (mu h) (mu l)) ->
  Rbar_le (c_star_top m nu) hi.
Proof.
  intros Hhi HN Hn Pairs. set (N := total K n) in *. set (w a := n a * / N).
  assert (Hw : forall a, (a < K)%nat -> 0 < w a) by (intros; apply Rdiv_lt_0_compat; auto).
  pose proof Fits as [Range Means Scale Kl].
  apply reciprocal_le; [easy|]. apply Rbar_le_trans with (inf_evidence m nu w).
  - apply glb_spec. intros x (lambda & (Valid & h & l & Pair & Order)%alternative_pair & ->).
    destruct (pair_facts h l Pair) as (Hh & Hl & Differ & Gap).
    assert (In : forall a, (a < K)%nat -> in_range f (lambda a))
      by (intros; now apply Range, Valid).
    apply (sum_two _ _ h l); try easy.
    { intros a Ha. rewrite Kl by easy. auto using times_nonneg, kl_nonneg. }
    rewrite !Kl, !times_times by auto.
    eapply Rbar_le_trans; [|apply duel_least; auto using Rmult_lt_0_compat].
    assert (0 < n h * scale h /\ 0 < n l * scale l) as [] by auto using Rmult_lt_0_compat.
    specialize (Pairs h l Pair). simpl. unfold duel in *.
    replace (meeting (w h * scale h) (w l * scale l) (mu h) (mu l))
      with (meeting (n h * scale h) (n l * scale l) (mu h) (mu l))
      by (unfold meeting, w; field; lra).
    apply (Rmult_le_reg_l (hi * N)); [nra|].
    eapply Rle_trans; [|eapply Rle_trans; [exact Pairs|]]; right; unfold w; field; lra.
  - apply lub_spec. exists w. repeat split; [intros; left; auto|].
    rewrite (sum_finite _ _ w) by easy. unfold w. rewrite total_times. fold N. f_equal. field. lra.
Qed.

Definition is_move (v : move) : Prop :=
  is_pair (high v) (low v) /\ inside f (point v) /\ 0 <= mass v.

Definition burden (v : move) (a : nat) : R := mass v * scale a * formula f (mu a) (point v).

Fixpoint masses (moves : list move) : R :=
  match moves with nil => 0 | v :: rest => mass v + masses rest end.

(* The mixture's divergence on one arm. *)
Fixpoint load (moves : list move) (a : nat) : R :=
  match moves with
  | nil => 0
  | v :: rest =>
      only (high v) (burden v (high v)) a + (only (low v) (burden v (low v)) a + load rest a)
  end.

Lemma below_move w (i : R) v : is_move v -> Rbar_le i (inf_evidence m nu w) ->
  i * mass v <= w (high v) * burden v (high v) + w (low v) * burden v (low v).
Proof.
  destruct v as [h l x y]. unfold is_move, burden. simpl high; simpl low; simpl point; simpl mass.
  intros (Pair & Inside & Hy) Below. destruct (pair_facts h l Pair) as (Hh & Hl & Differ & _).
  pose proof Fits as [Range Means _ Kl].
  set (lambda a := if ((a =? h) || (a =? l))%nat%bool then x else mu a).
  set (cost a := w a * (scale a * formula f (mu a) x)).
  enough (i <= cost h + cost l) by (unfold cost in *; nra).
  apply (Rbar_le_trans i _ (cost h + cost l) Below), glb_spec. exists lambda. split.
  - apply alternative_pair. unfold lambda. split.
    + intros a Ha. apply Range. destruct (_ || _)%bool; auto using inside_in_range.
    + exists h, l. rewrite !Nat.eqb_refl, Bool.orb_true_r. split; [easy|apply Rle_refl].
  - rewrite <- (total_two K h l) by easy. symmetry. apply sum_finite. intros a Ha.
    unfold lambda, only, cost.
    destruct (Nat.eqb_spec a h), (Nat.eqb_spec a l); try congruence; simpl orb; cbv iota;
      [rewrite Kl, kl_inside by easy; subst..|rewrite kl_unmoved by easy]; simpl; f_equal; ring.
Qed.

Lemma below_mixture w (i : R) moves : Forall is_move moves -> Rbar_le i (inf_evidence m nu w) ->
  i * masses moves <= total K (fun a => w a * load moves a).
Proof.
  intros Valid Below. induction Valid as [|v rest Hv _ IH]; simpl.
  - rewrite total_times. lra.
  - pose proof (below_move w i v Hv Below) as One.
    destruct (pair_facts _ _ (proj1 Hv)) as (Hh & Hl & _).
    rewrite <- (total_two K _ _ _ _ Hh Hl) in One. rewrite Rmult_plus_distr_l.
    eapply Rle_trans; [apply Rplus_le_compat; eassumption|]. rewrite <- total_plus.
    apply total_le. intros a _. unfold only.
    destruct (Nat.eqb_spec a (high v)) as [<-|], (Nat.eqb_spec a (low v)) as [<-|]; lra.
Qed.

(* The lower end, by weak duality. *)
Theorem c_star_at_least (moves : list move) (lo : R) :
  0 < lo -> Forall is_move moves -> 0 < masses moves ->
  (forall a, (a < K)%nat -> lo * load moves a <= masses moves) ->
  Rbar_le lo (c_star_top m nu).
Proof.
  intros Hlo Valid Hmass Loads. apply reciprocal_ge; [easy|].
  apply lub_spec. intros x (w & [Hw One] & ->).
  rewrite (sum_finite _ _ w) in One by easy. injection One as One.
  assert (Bound : forall i : R, Rbar_le i (inf_evidence m nu w) -> i <= / lo).
  { intros i Below. apply (Rmult_le_reg_r (masses moves)); [easy|].
    eapply Rle_trans; [apply (below_mixture w); easy|].
    rewrite <- (Rmult_1_l (/ lo * _)), <- One, <- total_times. apply total_le. intros a Ha.
    apply Rmult_le_compat_l; [auto|]. apply (Rmult_le_reg_l lo); [easy|].
    rewrite <- Rmult_assoc, Rinv_r, Rmult_1_l by lra. auto. }
  destruct (inf_evidence m nu w); [apply Bound, Rle_refl| |easy].
  specialize (Bound (/ lo + 1) I). lra.
Qed.

End Ends.
