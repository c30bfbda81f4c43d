(* What the theorems on constants mean. This file has definitions only, and is the only one of the
   library that a reader must trust: the others hold proofs, which Coq checks.

   Rbar is the real line with p_infty and m_infty, in which 0 * p_infty = 0. Rbar_lub and Rbar_glb
   are the supremum and the infimum of any set. Arms are numbered from 0. *)

Set Warnings "-ambiguous-paths".
From Coq Require Import Reals List.
From Coquelicot Require Import Rbar Lub.
Open Scope R_scope.

Definition lies_in (x lo hi : Rbar) : Prop := Rbar_le lo x /\ Rbar_le x hi.

(* f 0 + ... + f (n - 1) *)
Fixpoint sum (n : nat) (f : nat -> Rbar) : Rbar :=
  match n with O => Finite 0 | S k => Rbar_plus (sum k f) (f k) end.

(* 1/x, where 1/0 is infinite and 1/p_infty is 0. It is used on no negative x. *)
Definition reciprocal (x : Rbar) : Rbar :=
  if Rbar_le_dec x (Finite 0) then p_infty else Rbar_inv x.

(** Divergences *)

(* p ln (p/q), which is 0 if p = 0, and otherwise infinite if q = 0. *)
Definition p_ln (p q : R) : Rbar :=
  if Req_EM_T p 0 then Finite 0 else if Req_EM_T q 0 then p_infty else Finite (p * ln (p / q)).

Definition bernoulli_kl (p q : R) : Rbar := Rbar_plus (p_ln p q) (p_ln (1 - p) (1 - q)).
Definition poisson_kl (p q : R) : Rbar := Rbar_plus (p_ln p q) (Finite (q - p)).
Definition gaussian_kl (variance p q : R) : Rbar := Finite ((p - q) ^ 2 / (2 * variance)).

(** Bandits *)

Record bandit := {
  arms : nat;
  mean : nat -> R;
  is_mean : R -> Prop;    (* the means that the family has *)
  kl : nat -> R -> Rbar   (* from an arm to the same arm with another mean *)
}.

Definition bernoulli (means : list R) : bandit := {|
  arms := length means;
  mean a := nth a means 0;
  is_mean q := 0 <= q <= 1;
  kl a q := bernoulli_kl (nth a means 0) q |}.

Definition poisson (means : list R) : bandit := {|
  arms := length means;
  mean a := nth a means 0;
  is_mean q := 0 <= q;
  kl a q := poisson_kl (nth a means 0) q |}.

Definition gaussian (means variances : list R) : bandit := {|
  arms := length means;
  mean a := nth a means 0;
  is_mean q := True;
  kl a q := gaussian_kl (nth a variances 0) (nth a means 0) q |}.

(* Divergence for each unit of cost, so that weights are shares of the cost and c* counts cost. *)
Definition with_costs (costs : list R) (nu : bandit) : bandit := {|
  arms := arms nu;
  mean := mean nu;
  is_mean := is_mean nu;
  kl a q := Rbar_mult (Finite (/ nth a costs 0)) (kl nu a q) |}.

(** Identification *)

(* [top] lists m of the K arms, and each has a higher mean than every arm left out. *)
Definition is_top (m K : nat) (mu : nat -> R) (top : list nat) : Prop :=
  NoDup top /\ length top = m /\ (forall a, In a top -> (a < K)%nat) /\
  forall a b, In a top -> (b < K)%nat -> ~ In b top -> mu b < mu a.

(* Any means of the family that do not have the same m arms on top. If a tie leaves the bandit with
   no answer, its own means are an alternative. *)
Definition is_alternative (m : nat) (nu : bandit) (lambda : nat -> R) : Prop :=
  (forall a, (a < arms nu)%nat -> is_mean nu (lambda a)) /\
  ~ exists top, is_top m (arms nu) (mean nu) top /\ is_top m (arms nu) lambda top.

Definition in_simplex (K : nat) (w : nat -> R) : Prop :=
  (forall a, (a < K)%nat -> 0 <= w a) /\ sum K (fun a => Finite (w a)) = Finite 1.

Definition evidence (nu : bandit) (w lambda : nat -> R) : Rbar :=
  sum (arms nu) (fun a => Rbar_mult (Finite (w a)) (kl nu a (lambda a))).

Definition inf_evidence (m : nat) (nu : bandit) (w : nat -> R) : Rbar :=
  Rbar_glb (fun x => exists lambda, is_alternative m nu lambda /\ x = evidence nu w lambda).

Definition sup_inf_evidence (m : nat) (nu : bandit) : Rbar :=
  Rbar_lub (fun x => exists w, in_simplex (arms nu) w /\ x = inf_evidence m nu w).

(* The constants of finding the m highest arms, the best arm, and the m lowest arms, which are
   found when all the others are. *)
Definition c_star_top (m : nat) (nu : bandit) : Rbar := reciprocal (sup_inf_evidence m nu).
Definition c_star (nu : bandit) : Rbar := c_star_top 1 nu.
Definition c_star_bottom (m : nat) (nu : bandit) : Rbar := c_star_top (arms nu - m) nu.

(* The numbers that theorems on paper compare with a stopping time, at an error of delta. *)
Definition data_processing (c : Rbar) (delta : R) : Rbar :=
  Rbar_mult c (bernoulli_kl delta (1 - delta)).
Definition bretagnolle_huber (c : Rbar) (delta : R) : Rbar :=
  Rbar_mult c (Finite (ln (1 / (4 * delta)))).
Definition asymptote (c : Rbar) (delta : R) : Rbar := Rbar_mult c (Finite (ln (1 / delta))).

(** Regret *)

Definition best_mean (nu : bandit) : R :=
  fold_right Rmax (mean nu 0) (map (mean nu) (seq 0 (arms nu))).

Definition lai_robbins (nu : bandit) : Rbar :=
  sum (arms nu) (fun a =>
    if Rlt_dec (mean nu a) (best_mean nu)
    then Rbar_mult (Finite (best_mean nu - mean nu a)) (reciprocal (kl nu a (best_mean nu)))
    else Finite 0).
