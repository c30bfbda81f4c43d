(* Checks that enclose the constants from a witness, and the tactics that run them. *)

Set Warnings "-ambiguous-paths".
From Coq Require Import Reals NArith Lra Lia Psatz List Bool.
From Bignums Require Import BigQ.
From Coquelicot Require Import Rbar.
Require Import ArmboundBandits ArmboundDivergences ArmboundDuality ArmboundNumbers.
Require Import ArmboundInstances.
Open Scope R_scope.

(* A list of tests that stops at the first to fail. *)
Local Notation "a &&& b" := (if a then b else false) (at level 40, left associativity).

Lemma both (a b : bool) : a &&& b = true -> a = true /\ b = true.
Proof. now destruct a. Qed.

(* Unlike injection, this does not compute. *)
Lemma some_equal A (a b : A) : Some a = Some b -> a = b.
Proof. congruence. Qed.

(** Ends, where None is infinite *)

Definition end_at (e : option bigQ) : Rbar :=
  match e with Some q => Finite (val q) | None => p_infty end.
Definition written_end (e : option literal) : Rbar :=
  match e with Some l => Finite (written l) | None => p_infty end.

Ltac end_of x :=
  lazymatch x with
  | p_infty => constr:(@None literal)
  | Finite ?x => let l := literal_of x in constr:(Some l)
  end.

Definition is_above bits (lo : option literal) (x : number) : bool :=
  match lo with Some l => at_most bits (Exact (fraction l)) x | None => false end.
Definition is_below bits (hi : option literal) (x : number) : bool :=
  match hi with Some l => at_most bits x (Exact (fraction l)) | None => true end.

Lemma is_above_true bits lo n x :
  is_above bits lo n = true -> holds n x -> Rbar_le (written_end lo) x.
Proof. destruct lo; [|easy]. intros H. apply (at_most_true _ _ _ _ _ H), val_fraction. Qed.

Lemma is_below_true bits hi n x :
  is_below bits hi n = true -> holds n x -> Rbar_le x (written_end hi).
Proof. destruct hi; [|easy]. intros H Hx. apply (at_most_true _ _ _ _ _ H Hx), val_fraction. Qed.

(** c* *)

(* A top arm, another, their meeting point, and its mass. *)
Definition pairing : Type := N * N * bigQ * bigQ.
Definition meet h l x y : pairing := (h, l, x, y).
Arguments meet (h l)%N (x y)%bigQ.

Record witness := {
  precision : BinNums.positive;
  level : bigQ;  (* the least mean of a top arm *)
  pulls : list bigQ;
  mixture : list pairing
}.

Section Checks.
Variables (D : data) (m : nat) (W : witness).
Notation K := (size D).
Notation mu := (mean_at D).
Notation bits := (Floats.PtoP (precision W)).

Definition is_high (a : nat) : bool := negb (less (mu a) (level W)).
Definition highs := arms_where K is_high.
Definition lows := arms_where K (fun a => less (mu a) (level W)).

Definition check_tie : bool :=
  (length (arms_where K (fun a => less (level W) (mu a))) <? m)%nat &&& (m <? length highs)%nat.

Definition duel_at p (A B x y : bigQ) : number :=
  let z := ((A * x + B * y) / (A + B))%bigQ in
  plus p (times p (Exact A) (formula_at p (law D) x z))
         (times p (Exact B) (formula_at p (law D) y z)).

Fixpoint all_pulls (n : nat) : bigQ :=
  match n with O => 0 | S k => all_pulls k + entry (pulls W) k end%bigQ.

Definition check_upper (hi : bigQ) : bool :=
  let N := all_pulls K in
  let arm a := ((entry (pulls W) a * scale_at D a)%bigQ, mu a) in
  let others := map arm lows in
  let test p h l :=
    at_most p (Exact N) (times p (Exact hi) (duel_at p (fst h) (fst l) (snd h) (snd l))) in
  (* Most pairs have room to spare, and logarithms of few bits are quick. *)
  let quick := Floats.PtoP 30 in
  less 0 hi &&& less 0 N &&& all_positive K (pulls W) &&&
  forallb (fun h => forallb (fun l => if test quick h l then true else test bits h l) others)
          (map arm highs).

Definition is_valid (v : pairing) : bool :=
  let '(h, l, x, y) := v in
  let h := N.to_nat h in let l := N.to_nat l in
  (h <? K)%nat &&& (l <? K)%nat &&& is_high h &&& negb (is_high l) &&& is_inside (law D) x &&&
  negb (less y 0).

Fixpoint all_mass (moves : list pairing) : bigQ :=
  match moves with nil => 0 | (_, y) :: rest => y + all_mass rest end%bigQ.

Definition add_burden (i a : N) (x y : bigQ) (sum : number) : number :=
  if (a =? i)%N then
    let a := N.to_nat a in
    plus bits (times bits (Exact (y * scale_at D a)) (formula_at bits (law D) (mu a) x)) sum
  else sum.

Fixpoint load_at (moves : list pairing) (a : N) : number :=
  match moves with
  | nil => Exact 0
  | (h, l, x, y) :: rest => add_burden h a x y (add_burden l a x y (load_at rest a))
  end.

Definition check_lower (lo : bigQ) : bool :=
  let Y := all_mass (mixture W) in
  less 0 Y &&& forallb is_valid (mixture W) &&&
  every K (fun a =>
    at_most bits (times bits (Exact lo) (load_at (mixture W) (N.of_nat a))) (Exact Y)).

Definition check_c_star (lo hi : option bigQ) : bool :=
  match lo, hi with
  | Some lo, _ =>
      (length highs =? m)%nat &&& (if less 0 lo then check_lower lo else true) &&&
      match hi with Some hi => check_upper hi | None => true end
  | None, None => check_tie
  | None, Some _ => false
  end.

Variable nu : bandit.
Hypothesis Agrees : agrees nu D.
Let Size := agrees_size _ _ Agrees.
Let Mean := agrees_mean _ _ Agrees.
Let Fits := agrees_fits _ _ Agrees.

Lemma is_high_iff a : is_high a = true <-> val (level W) <= mean nu a.
Proof. unfold is_high. now rewrite negb_true_iff, less_false, Mean. Qed.

Lemma holds_divergence p a x :
  (a < K)%nat -> holds (formula_at p (law D) (mu a) x) (formula (law D) (mean nu a) (val x)).
Proof.
  rewrite Size, <- Mean. intros Ha. apply holds_formula.
  rewrite Mean. now apply (fits_mean _ _ _ Fits).
Qed.

Lemma tie_true : check_tie = true -> c_star_top m nu = p_infty.
Proof.
  unfold check_tie, highs. rewrite Size. intros [Few%Nat.ltb_lt Many%Nat.ltb_lt]%both.
  apply (c_star_of_tie _ _ _ _ Fits (val (level W)) _ _) with (3 := conj Few Many); intros a.
  - now rewrite less_true, Mean.
  - apply is_high_iff.
Qed.

Lemma highs_top : length highs = m -> is_top m (arms nu) (mean nu) highs.
Proof.
  intros Count. split; [apply distinct_arms|]. split; [easy|]. unfold highs. rewrite Size. split.
  - now intros a []%in_arms_where.
  - intros a b. rewrite !in_arms_where, !is_high_iff. intros [_ Ha] Hb Out.
    apply Rnot_le_lt. intros H. apply Out. split; [easy|lra].
Qed.

Lemma upper_true hi :
  length highs = m -> check_upper hi = true -> Rbar_le (c_star_top m nu) (val hi).
Proof.
  intros Top%highs_top [[[Hhi%less_true HN%less_true]%both Hn]%both Pairs]%both.
  assert (Total : forall n, val (all_pulls n) = total n (fun a => val (entry (pulls W) a))).
  { induction n; cbn [all_pulls total]; [apply val_0|now rewrite val_add, IHn]. }
  rewrite val_0 in *.
  apply (c_star_at_most _ _ _ _ Fits _ Top (fun a => val (entry (pulls W) a)));
    rewrite <- ?Size, <- ?Total; eauto using all_positive_true.
  intros h l (Hh & Hl & Out). rewrite <- Size in Hl.
  assert (Low : In l lows).
  { apply in_arms_where. split; [easy|]. apply not_false_iff_true. intros High.
    apply Out, in_arms_where. unfold is_high. now rewrite High. }
  rewrite forallb_forall in Pairs. specialize (Pairs _ (in_map _ _ _ Hh)).
  rewrite forallb_forall in Pairs. specialize (Pairs _ (in_map _ _ _ Low)).
  apply in_arms_where in Hh as [Hh _]. cbn [fst snd] in Pairs.
  apply (orb_prop _ _) in Pairs as [Test|Test]; apply (at_most_true _ _ _ _ _ Test); try easy.
  all: apply holds_times; [easy|]; unfold duel, duel_at; set (z := (_ / _)%bigQ).
  all: replace (meeting _ _ _ _) with (val z)
    by (unfold z; autorewrite with val; now rewrite !Mean).
  all: apply holds_plus; (apply holds_times; [apply val_mul|now apply holds_divergence]).
Qed.

Definition move_of (v : pairing) : move :=
  let '(h, l, x, y) := v in Build_move (N.to_nat h) (N.to_nat l) (val x) (val y).

Lemma holds_burden i a x y sum s : (a < K)%nat -> holds sum s ->
  holds (add_burden i (N.of_nat a) x y sum)
        (only (N.to_nat i) (val y * val (scale_at D (N.to_nat i)) *
                            formula (law D) (mean nu (N.to_nat i)) (val x)) a + s).
Proof.
  intros Ha Hs. unfold add_burden, only.
  destruct (N.eqb_spec (N.of_nat a) i), (Nat.eqb_spec a (N.to_nat i)) as [Same|]; try lia.
  - rewrite Nat2N.id, <- Same. apply holds_plus; [|easy].
    apply holds_times; [apply val_mul|now apply holds_divergence].
  - now rewrite Rplus_0_l.
Qed.

Lemma lower_true lo :
  length highs = m -> 0 < val lo -> check_lower lo = true -> Rbar_le (val lo) (c_star_top m nu).
Proof.
  intros Top%highs_top Hlo [[HY%less_true Valid]%both Loads]%both. rewrite val_0 in HY.
  assert (Mass : forall moves, val (all_mass moves) = masses (map move_of moves)).
  { induction moves as [|[[[h l] x] y] rest IH]; cbn [all_mass]; [apply val_0|].
    now rewrite val_add, IH. }
  apply (c_star_at_least _ _ _ _ Fits _ Top (map move_of (mixture W))); rewrite <- ?Mass; try easy.
  - apply Forall_map, Forall_forall. intros [[[h l] x] y] Test%(proj1 (forallb_forall _ _) Valid).
    apply both in Test as [[[[[Hh%Nat.ltb_lt Hl%Nat.ltb_lt]%both High]%both Low]%both Hx]%both Hy].
    apply negb_true_iff in Low, Hy. apply less_false in Hy. rewrite val_0 in Hy.
    apply is_inside_iff in Hx. unfold is_move, is_pair, highs. cbn [move_of high low point mass].
    rewrite !in_arms_where, <- Size, Low. intuition easy.
  - rewrite <- Size. intros a Ha.
    apply (at_most_true _ _ _ _ _ (every_true _ _ _ Loads Ha)); [|easy].
    apply holds_times; [easy|]. generalize (mixture W).
    induction l as [|[[[h l] x] y] rest IH]; [apply val_0|]. now apply holds_burden, holds_burden.
Qed.

Lemma c_star_true lo hi :
  check_c_star lo hi = true -> lies_in (c_star_top m nu) (end_at lo) (end_at hi).
Proof.
  destruct lo as [lo|]; [|destruct hi; [easy|now intros ->%tie_true]].
  intros [[Count%Nat.eqb_eq Lower]%both Upper]%both. split.
  - destruct (less 0 lo) eqn:Sign; [apply less_true in Sign|apply less_false in Sign];
      rewrite val_0 in Sign; [now apply lower_true|].
    apply (Rbar_le_trans (val lo) 0 _ Sign), reciprocal_nonneg.
  - destruct hi; [now apply upper_true|now destruct (c_star_top m nu)].
Qed.

(** The Lai-Robbins constant *)

Definition best_at : bigQ :=
  fold_right (fun p q => if less p q then q else p) (mu 0) (map mu (seq 0 K)).

Lemma val_best : val best_at = best_mean nu.
Proof.
  unfold best_at, best_mean. rewrite Size.
  induction (seq 0 (arms nu)) as [|a rest IH]; cbn [map fold_right]; [apply Mean|].
  rewrite <- IH, <- (Mean a).
  destruct (less _ _) eqn:H; [apply less_true in H|apply less_false in H].
  - rewrite Rmax_right; lra.
  - now rewrite Rmax_left.
Qed.

Lemma best_in_range : (0 < K)%nat -> in_range (law D) (best_mean nu).
Proof.
  rewrite Size. intros Some. pose proof (fits_mean _ _ _ Fits) as Means. unfold best_mean.
  assert (All : Forall (fun a => (a < arms nu)%nat) (seq 0 (arms nu))).
  { apply Forall_forall. now intros a []%in_seq. }
  induction All; cbn [map fold_right]; [|apply Rmax_case]; auto.
Qed.

(* None if a divergence is not shown to be positive. *)
Fixpoint regret_at p (best : bigQ) (n : nat) : option number :=
  match n with
  | O => Some (Exact 0)
  | S a =>
      match regret_at p best a with
      | Some sum =>
          if less (mu a) best &&& is_inside (law D) best then
            let k := times p (Exact (scale_at D a)) (formula_at p (law D) (mu a) best) in
            if positive p k then Some (plus p sum (over p (Exact (best - mu a)) k)) else None
          else Some sum
      | None => None
      end
  end.

Lemma regret_true p x : regret_at p best_at K = Some x ->
  exists c : R, lai_robbins nu = c /\ holds x c.
Proof.
  unfold lai_robbins. rewrite <- Size. generalize (le_n K).
  generalize K at 1 3 4. intros n. revert x.
  induction n as [|a IH]; cbn [regret_at sum]; intros x Ha.
  { intros [= <-]. exists 0. split; [easy|apply val_0]. }
  destruct (regret_at p best_at a) as [before|]; [|easy].
  destruct (IH before) as (c & -> & Hc); [lia|easy|]. clear IH.
  assert (Ha' : (a < arms nu)%nat) by lia. rewrite (fits_kl _ _ _ Fits) by easy.
  assert (Nothing : Some before = Some x -> exists r : R, Rbar_plus c 0 = r /\ holds x r).
  { intros [= <-]. exists c. now rewrite Rbar_plus_0_r. }
  pose proof (less_true (mu a) best_at) as Less.
  pose proof (is_inside_iff (law D) best_at) as Inside.
  rewrite val_best in Less, Inside. rewrite Mean in Less.
  destruct (Rlt_dec _ _) as [Worse|], (less _ _); [|now apply Less in Worse|tauto|easy].
  destruct (is_inside _ _).
  - rewrite kl_inside by now apply Inside. set (k := times _ _ _).
    assert (Hk : holds k (val (scale_at D a) * formula (law D) (mean nu a) (best_mean nu))).
    { rewrite <- val_best. apply holds_times; [easy|now apply holds_divergence]. }
    destruct (positive p k) eqn:Sign; [|easy]. intros [= <-].
    change (Rbar_mult (Finite ?s) (Finite ?t)) with (Finite (s * t)).
    rewrite reciprocal_positive by exact (positive_true _ _ _ Sign Hk).
    eexists. split; [reflexivity|]. apply holds_plus, holds_over; try easy.
    unfold holds. now rewrite val_sub, val_best, Mean.
  - rewrite kl_edge, times_infinity, reciprocal_infinity, Rbar_mult_0_r; try easy.
    + now apply (fits_scale _ _ _ Fits).
    + apply best_in_range. lia.
    + now rewrite <- Inside.
    + lra.
Qed.

End Checks.

Theorem c_star_by_witness d m W lo hi :
  match data_of d with Some D => check_c_star D m W lo hi | None => false end = true ->
  lies_in (c_star_top m (described d)) (end_at lo) (end_at hi).
Proof. destruct (data_of d) eqn:H; [|easy]. now apply c_star_true, data_agrees. Qed.

Definition check_lai_robbins (d : description) (bits : BinNums.positive) lo hi : bool :=
  let p := Floats.PtoP bits in
  match data_of d with
  | Some D =>
      match regret_at D p (best_at D) (size D) with
      | Some x => is_above p lo x &&& is_below p hi x
      | None => false
      end
  | None => false
  end.

Theorem lai_robbins_by_sum d bits lo hi : check_lai_robbins d bits lo hi = true ->
  lies_in (lai_robbins (described d)) (written_end lo) (written_end hi).
Proof.
  unfold check_lai_robbins. destruct (data_of d) as [D|] eqn:H; [|easy].
  destruct (regret_at _ _ _ _) as [x|] eqn:Sum; [|easy]. intros [Above Below]%both.
  destruct (regret_true _ _ (data_agrees _ _ H) _ _ Sum) as (c & -> & Hc).
  split; eauto using is_above_true, is_below_true.
Qed.

(** What follows from an enclosure *)

Inductive consequence :=
  | Itself | DataProcessing (delta : literal) | BretagnolleHuber (delta : literal)
  | Asymptote (delta : literal).

Definition quantity (what : consequence) (c : Rbar) : Rbar :=
  match what with
  | Itself => c
  | DataProcessing delta => data_processing c (written delta)
  | BretagnolleHuber delta => bretagnolle_huber c (written delta)
  | Asymptote delta => asymptote c (written delta)
  end.

Definition factor p (what : consequence) : option number :=
  match what with
  | Itself => Some (Exact 1)
  | DataProcessing delta =>
      let d := fraction delta in
      if is_inside Bernoulli d then Some (formula_at p Bernoulli d (1 - d)) else None
  | BretagnolleHuber delta => Some (logarithm p (1 / (4 * fraction delta)))
  | Asymptote delta => Some (logarithm p (1 / fraction delta))
  end.

Lemma factor_true p what k : factor p what = Some k ->
  exists x : R, holds k x /\ forall c, quantity what c = Rbar_mult x c.
Proof.
  destruct what; cbn [factor quantity]; [|destruct (is_inside _ _) eqn:Inside; [|easy]|..];
    intros <-%some_equal.
  - exists 1. split; [apply val_1|]. intros c. now rewrite times_one.
  - apply is_inside_iff in Inside. eexists.
    split; [now apply (holds_formula p Bernoulli), inside_in_range|].
    rewrite val_sub, val_1, val_fraction in *. intros c.
    rewrite <- (kl_inside Bernoulli) by (simpl in *; lra). apply Rbar_mult_comm.
  - eexists. split; [|intros; apply Rbar_mult_comm].
    apply holds_logarithm. autorewrite with val. now rewrite val_fraction.
  - eexists. split; [|intros; apply Rbar_mult_comm].
    apply holds_logarithm. autorewrite with val. now rewrite val_fraction.
Qed.

Definition check_consequence what (bits : BinNums.positive) (from to : option bigQ) lo hi : bool :=
  let p := Floats.PtoP bits in
  match factor p what with
  | Some k =>
      positive p k &&&
      match from with Some q => is_above p lo (times p k (Exact q)) | None => true end &&&
      match to, hi with
      | Some q, _ => is_below p hi (times p k (Exact q))
      | None, Some _ => false
      | None, None => true
      end
  | None => false
  end.

Lemma times_rises (x : R) a b : 0 < x -> Rbar_le a b -> Rbar_le (Rbar_mult x a) (Rbar_mult x b).
Proof.
  intros Hx. destruct a, b; try easy; change m_infty with (Rbar_opp p_infty);
    rewrite ?Rbar_mult_opp_r, ?times_infinity by easy; simpl; easy || nra.
Qed.

Theorem by_consequence what bits c from to lo hi :
  lies_in c (end_at from) (end_at to) -> check_consequence what bits from to lo hi = true ->
  lies_in (quantity what c) (written_end lo) (written_end hi).
Proof.
  intros [From To]. unfold check_consequence. destruct (factor _ _) as [k|] eqn:Factor; [|easy].
  destruct (factor_true _ _ _ Factor) as (x & Hk & ->). intros [[Sign Above]%both Below]%both.
  pose proof (positive_true _ _ _ Sign Hk) as Hx. split.
  - eapply Rbar_le_trans; [|exact (times_rises x _ _ Hx From)]. destruct from; unfold end_at.
    + now apply (is_above_true _ _ _ _ Above), holds_times.
    + rewrite times_infinity by easy. now destruct lo.
  - eapply Rbar_le_trans; [exact (times_rises x _ _ Hx To)|]. destruct to; unfold end_at.
    + now apply (is_below_true _ _ _ _ Below), holds_times.
    + rewrite times_infinity by easy. now destruct hi.
Qed.

(** Tactics. Each reads the numbers from its goal, and leaves the check for the kernel to run. *)

Ltac computed := vm_cast_no_check (eq_refl true).

Ltac from_witness W :=
  lazymatch goal with
  | |- lies_in ?c (end_at ?lo) (end_at ?hi) =>
      let go m d := exact (c_star_by_witness d m W lo hi ltac:(computed)) in
      lazymatch c with
      | c_star ?nu => let d := description_of nu in go 1%nat d
      | c_star_top ?m ?nu => let d := description_of nu in go m d
      | c_star_bottom ?m ?nu =>
          let d := description_of nu in let m := eval lazy in (arms nu - m)%nat in go m d
      end
  end.

Ltac from_enclosure known bits :=
  lazymatch goal with
  | |- lies_in ?x ?lo ?hi =>
      let what := lazymatch x with
        | data_processing _ ?delta => let d := literal_of delta in constr:(DataProcessing d)
        | bretagnolle_huber _ ?delta => let d := literal_of delta in constr:(BretagnolleHuber d)
        | asymptote _ ?delta => let d := literal_of delta in constr:(Asymptote d)
        | _ => constr:(Itself)
        end in
      let lo := end_of lo in let hi := end_of hi in
      refine (by_consequence what bits _ _ _ lo hi known _); computed
  end.

Ltac from_sum bits :=
  lazymatch goal with
  | |- lies_in (lai_robbins ?nu) ?lo ?hi =>
      let d := description_of nu in let lo := end_of lo in let hi := end_of hi in
      refine (lai_robbins_by_sum d bits lo hi _); computed
  end.
