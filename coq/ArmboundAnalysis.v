(* The facts of real analysis behind the rules that go along one variable. *)

From Coq Require Import Reals Lra.
From Coquelicot Require Import Hierarchy Continuity Derive.
Require Import ArmboundFunctions.
Open Scope R_scope.

Lemma mean_value_between (f d : R -> R) a b : a < b ->
  (forall t, a <= t <= b -> is_derive f t (d t)) ->
  exists c, a < c < b /\ f b - f a = d c * (b - a).
Proof.
  intros H D. destruct (MVT_cor2 f d a b H) as [c [E I]]; [|now exists c].
  intros t I. now apply is_derive_Reals, D.
Qed.

Lemma mean_value (f d : R -> R) a b :
  (forall t, a <= t <= b \/ b <= t <= a -> is_derive f t (d t)) ->
  exists c, (a <= c <= b \/ b <= c <= a) /\ f b - f a = d c * (b - a).
Proof.
  intros D. destruct (Rtotal_order a b) as [H|[H|H]]; [|exists a; subst; lra|];
    destruct (mean_value_between f d _ _ H) as [c C]; auto; exists c; lra.
Qed.

(* For all small positive numbers. *)
Definition soon (P : R -> Prop) := exists r, 0 < r /\ forall d, 0 < d < r -> P d.

Lemma soon_and P Q : soon P -> soon Q -> soon (fun d => P d /\ Q d).
Proof.
  intros [r [R A]] [s [S B]]. exists (Rmin r s). split; [now apply Rmin_pos|]. intros d D.
  pose proof (Rmin_l r s). pose proof (Rmin_r r s). split; [apply A|apply B]; lra.
Qed.

Lemma soon_imp (P Q : R -> Prop) : soon P -> (forall d, 0 < d -> P d -> Q d) -> soon Q.
Proof. intros [r [R A]] H. exists r. split; [easy|]. intros d D. apply H; [lra|auto]. Qed.

Lemma soon_some P : soon P -> exists d, 0 < d /\ P d.
Proof. intros [r [R A]]. exists (r / 2). split; [|apply A]; lra. Qed.

Lemma soon_below r : 0 < r -> soon (fun d => d < r).
Proof. now exists r. Qed.

Lemma soon_near (g : R -> R) x margin : continuous g x -> 0 < margin ->
  soon (fun d => g x - margin < g (x + d) /\ g x - margin < g (x - d)).
Proof.
  intros C M. apply continuity_pt_filterlim in C. destruct (C margin M) as [r [R A]].
  assert (Near : forall t, t <> x -> - r < t - x < r -> g x - margin < g t).
  { intros t T I. assert (B : Rabs (g t - g x) < margin); [|apply Rabs_def2 in B; lra].
    apply A. repeat split; [auto|]. now apply Rabs_def1. }
  exists r. split; [easy|]. intros d D. split; apply Near; lra.
Qed.

Lemma soon_vanishes (is_slow : bool) a c margin :
  (if is_slow then a < 0 else 0 < a) -> 0 < margin ->
  soon (fun d => c * power (if is_slow then - ln d else d) a < margin).
Proof.
  intros A M. pose proof (Rle_abs c). pose proof (Rabs_pos c).
  set (small := margin / (Rabs c + 1)). set (edge := ln small / a).
  assert (S : 0 < small) by (apply Rdiv_lt_0_compat; lra).
  assert (E : small * (Rabs c + 1) = margin) by (unfold small; field; lra).
  assert (K : edge * a = ln small) by (unfold edge; field; destruct is_slow; lra).
  assert (Done : forall x, 0 < x -> a * ln x < ln small -> c * power x a < margin).
  { intros x X L. unfold power, Rpower. destruct Rlt_dec; [|easy]. apply exp_increasing in L.
    rewrite exp_ln in L by easy. pose proof (exp_pos (a * ln x)). nra. }
  exists (exp (if is_slow then - exp edge else edge)). split; [apply exp_pos|]. intros d [D L].
  apply ln_increasing in L; [|easy]. rewrite ln_exp in L. destruct is_slow; [|apply Done; nra].
  pose proof (exp_pos edge). apply Done; [lra|].
  assert (edge < ln (- ln d)); [|nra]. rewrite <- (ln_exp edge) at 1. apply ln_increasing; lra.
Qed.

Lemma at_minimum (f d : R -> R) a b c s : a < c < b ->
  (forall t, a <= t <= b -> is_derive f t (d t) /\ f c <= f t) -> is_derive d c s ->
  d c = 0 /\ 0 <= s.
Proof.
  intros C H S.
  assert (Level : d c = 0).
  { assert (D : derivable_pt_lim f c (d c)) by (apply is_derive_Reals, H; lra).
    apply (deriv_minimum f a b c (exist _ _ D)); try easy. intros t ? ?. apply H. lra. }
  split; [easy|]. apply Rnot_lt_le. intros Falls. apply is_derive_Reals in S.
  destruct (S (- s)) as [r Near]; [lra|].
  destruct (soon_some _ (soon_and _ _ (soon_below r (cond_pos r)) (soon_below (b - c) ltac:(lra))))
    as [h [H1 [H2 H3]]].
  destruct (mean_value_between f d c (c + h)) as [t [T E]]; [lra|intros; apply H; lra|].
  assert (Q : Rabs ((d (c + (t - c)) - d c) / (t - c) - s) < - s)
    by (apply Near; [|apply Rabs_def1]; lra).
  apply Rabs_def2 in Q. replace (c + (t - c)) with t in Q by ring.
  assert (P : d t = (d t - d c) / (t - c) * (t - c)) by (rewrite Level; field; lra).
  assert (d t < 0) by nra. assert (f c <= f (c + h)) by (apply H; lra). nra.
Qed.

Lemma dips (f d : R -> R) a y b : a < y < b -> f y < f a -> f y < f b ->
  (forall t, a <= t <= b -> is_derive f t (d t)) ->
  exists c, a < c < b /\ forall t, a <= t <= b -> f c <= f t.
Proof.
  intros Y A B D. destruct (continuity_ab_min f a b) as [c [Least C]]; [lra| |].
  - intros t T. apply derivable_continuous_pt. exists (d t). now apply is_derive_Reals, D.
  - exists c. split; [|easy]. assert (f c <= f y) by (apply Least; lra).
    destruct C as [[| <-] [| ->]]; lra.
Qed.
