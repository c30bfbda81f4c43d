(* Interval extensions of total real functions, for vm_compute. Unlike those of the Interval
   library they give half lines at poles, and their cost does not grow with the exponents. *)
From Coq Require Import Reals QArith Qreals Lra Lia.
From Flocq Require Import Raux.
From Interval Require Import Xreal Basic Interval Specific_bigint Specific_ops Float_full.
Require Import ArmboundFunctions ArmboundLambert ArmboundErfc.
Open Scope R_scope.

Module F := SpecificFloat BigIntRadix2.
Module I := FloatIntervalFull F.

Definition encloses (X : I.type) (x : R) := contains (I.convert X) (Xreal x).

(* Building blocks *)

Definition i_point (f : F.type) : I.type := Float.Ibnd f f.
Definition i_small (z : Z) : I.type := i_point (F.fromZ z).
Definition i_line (X : I.type) : I.type := match X with Float.Inan => I.whole | _ => X end.
Definition i_from (z : Z) : I.type := I.upper_extent (i_small z).
Definition i_upto (z : Z) : I.type := I.lower_extent (i_small z).

Lemma i_point_ok f x : F.toX f = Xreal x -> encloses (i_point f) x.
Proof.
  intros H. unfold encloses, i_point, I.convert. change I.F.toX with F.toX.
  rewrite I.F'.valid_lb_real, I.F'.valid_ub_real by now rewrite F.real_correct, H.
  rewrite H. simpl. lra.
Qed.

Lemma i_small_ok z : encloses (i_small z) (IZR z).
Proof. apply i_point_ok, F.fromZ_correct'. Qed.

Lemma i_whole_ok x : encloses I.whole x.
Proof. apply I.whole_correct. Qed.

Lemma i_line_ok X x : encloses X x -> encloses (i_line X) x.
Proof. destruct X; [intros _; apply i_whole_ok | easy]. Qed.

Lemma i_meet_ok X Y x : encloses X x -> encloses Y x -> encloses (I.meet X Y) x.
Proof. apply I.meet_correct. Qed.

Lemma i_join_ok X Y x : encloses X x \/ encloses Y x -> encloses (I.join X Y) x.
Proof. apply I.join_correct. Qed.

Lemma i_above_ok X x y : encloses X x -> x <= y -> encloses (I.upper_extent X) y.
Proof. apply I.upper_extent_correct. Qed.

Lemma i_below_ok X x y : encloses X x -> y <= x -> encloses (I.lower_extent X) y.
Proof. apply I.lower_extent_correct. Qed.

Lemma i_from_ok z x : IZR z <= x -> encloses (i_from z) x.
Proof. apply i_above_ok, i_small_ok. Qed.

Lemma i_upto_ok z x : x <= IZR z -> encloses (i_upto z) x.
Proof. apply i_below_ok, i_small_ok. Qed.

Lemma encloses_ends X x : encloses X x ->
  (forall l, F.toX (I.lower X) = Xreal l -> l <= x) /\
  (forall u, F.toX (I.upper X) = Xreal u -> x <= u).
Proof.
  intros H. change F.toX with I.F.toX. rewrite I.lower_correct, I.upper_correct by now exists x.
  unfold encloses in H. destruct (I.convert X); [easy |].
  split; simpl; intros r ->; apply H.
Qed.

(* What follows from the finite ends of X, by low from the lower and by high from the upper. *)
Definition by_ends (low high : F.type -> I.type) (X : I.type) : I.type :=
  let at_end g f := if F.real f then i_line (g f) else I.whole in
  I.meet (at_end low (I.lower X)) (at_end high (I.upper X)).

Lemma by_ends_ok low high X x y : encloses X x ->
  (forall f l, F.toX f = Xreal l -> l <= x -> encloses (low f) y) ->
  (forall f u, F.toX f = Xreal u -> x <= u -> encloses (high f) y) ->
  encloses (by_ends low high X) y.
Proof.
  intros H L U. destruct (encloses_ends X x H) as [A B].
  apply i_meet_ok; rewrite F.real_correct.
  - destruct (F.toX (I.lower X)) eqn:E; [apply i_whole_ok | eauto using i_line_ok].
  - destruct (F.toX (I.upper X)) eqn:E; [apply i_whole_ok | eauto using i_line_ok].
Qed.

Definition surely_le (X Y : I.type) : bool := I.F'.le' (I.upper X) (I.lower Y).
Definition surely_lt (X Y : I.type) : bool := I.F'.lt' (I.upper X) (I.lower Y).

Lemma surely_le_ok X Y x y : surely_le X Y = true -> encloses X x -> encloses Y y -> x <= y.
Proof.
  intros H [_ A]%encloses_ends [B _]%encloses_ends. apply I.F'.le'_correct in H.
  change I.F.toX with F.toX in H. destruct (F.toX (I.upper X)), (F.toX (I.lower Y)); try easy.
  generalize (A _ eq_refl) (B _ eq_refl). lra.
Qed.

Lemma surely_lt_ok X Y x y : surely_lt X Y = true -> encloses X x -> encloses Y y -> x < y.
Proof.
  intros H [_ A]%encloses_ends [B _]%encloses_ends. apply I.F'.lt'_correct in H.
  change I.F.toX with F.toX in H. destruct (F.toX (I.upper X)), (F.toX (I.lower Y)); try easy.
  generalize (A _ eq_refl) (B _ eq_refl). lra.
Qed.

(* Unverified helpers, which only steer the computations. *)

Definition prec_bits (prec : F.precision) : Z := Zpos (F.prec prec).
Definition bits_prec (n : Z) : F.precision := F.PtoP (Z.to_pos n).
Definition f_dyadic (m e : Z) : F.type := F.scale (F.fromZ m) (F.ZtoS e).
Definition f_size (f : F.type) : Z := F.StoZ (F.mag f).
Definition f_whole (f : F.type) : Z :=
  match F.toF f with
  | Basic.Float false m e => if (f_size f <=? 0)%Z then 0%Z else Z.shiftl (Zpos m) e
  | _ => 0%Z
  end.
Definition f_less (a b : F.type) : bool := I.F'.lt' a b.

(* Signs *)

Definition may_be_negative (X : I.type) : bool := negb (surely_le (i_small 0) X).
Definition may_be_positive (X : I.type) : bool := negb (surely_le X (i_small 0)).
Definition may_be_zero (X : I.type) : bool :=
  negb (surely_lt (i_small 0) X || surely_lt X (i_small 0)).

Lemma may_be_negative_ok : forall X x, encloses X x -> x < 0 -> may_be_negative X = true.
Proof.
  intros X x H N. unfold may_be_negative. destruct surely_le eqn:E; [| easy].
  generalize (surely_le_ok _ _ _ _ E (i_small_ok 0) H). lra.
Qed.

Lemma may_be_positive_ok : forall X x, encloses X x -> 0 < x -> may_be_positive X = true.
Proof.
  intros X x H N. unfold may_be_positive. destruct surely_le eqn:E; [| easy].
  generalize (surely_le_ok _ _ _ _ E H (i_small_ok 0)). lra.
Qed.

Lemma may_be_zero_ok : forall X x, encloses X x -> x = 0 -> may_be_zero X = true.
Proof.
  intros X x H N. unfold may_be_zero. destruct (surely_lt (i_small 0) X) eqn:A.
  - generalize (surely_lt_ok _ _ _ _ A (i_small_ok 0) H). lra.
  - destruct (surely_lt X _) eqn:B; [| easy].
    generalize (surely_lt_ok _ _ _ _ B H (i_small_ok 0)). lra.
Qed.

(* An enclosure of any number that has the sign of a member of X. *)
Definition i_sign (X : I.type) : I.type :=
  I.meet (if may_be_negative X then I.whole else i_from 0)
         (if may_be_positive X then I.whole else i_upto 0).

Lemma i_sign_ok X x y : encloses X x -> (0 <= x -> 0 <= y) -> (x <= 0 -> y <= 0) ->
  encloses (i_sign X) y.
Proof.
  intros H P N. apply i_meet_ok.
  - destruct (Rlt_dec x 0) as [L | L]; [rewrite (may_be_negative_ok X x H L); apply i_whole_ok |].
    destruct may_be_negative; [apply i_whole_ok | apply i_from_ok; lra].
  - destruct (Rlt_dec 0 x) as [L | L]; [rewrite (may_be_positive_ok X x H L); apply i_whole_ok |].
    destruct may_be_positive; [apply i_whole_ok | apply i_upto_ok; lra].
Qed.

(* Constants *)

Definition i_number (prec : F.precision) (z : Z) : I.type := I.fromZ prec z.

Lemma i_number_ok : forall prec z, encloses (i_number prec z) (IZR z).
Proof. exact I.fromZ_correct. Qed.

Definition i_pi (prec : F.precision) : I.type := I.pi prec.

Lemma i_pi_ok : forall prec, encloses (i_pi prec) PI.
Proof. exact I.pi_correct. Qed.

Lemma encloses_nan X x : contains (I.convert X) Xnan -> encloses X x.
Proof. unfold encloses. now destruct (I.convert X). Qed.

Lemma i_div_ok prec X Y x y : encloses X x -> encloses Y y -> encloses (I.div prec X Y) (x / y).
Proof.
  intros A B. generalize (I.div_correct prec _ _ _ _ A B). simpl. unfold Xdiv'.
  destruct is_zero; [apply encloses_nan | easy].
Qed.

Definition within (lo hi : option Q) (x : R) : Prop :=
  match lo with Some a => Q2R a <= x | None => True end /\
  match hi with Some b => x <= Q2R b | None => True end.

Definition i_ratio (prec : F.precision) (q : Q) : I.type :=
  I.div prec (i_small (Qnum q)) (i_small (Zpos (Qden q))).

Lemma i_ratio_ok prec q : encloses (i_ratio prec q) (Q2R q).
Proof. apply i_div_ok; apply i_small_ok. Qed.

Definition i_range (prec : F.precision) (lo hi : option Q) : I.type :=
  I.meet match lo with Some a => I.upper_extent (i_ratio prec a) | None => I.whole end
         match hi with Some b => I.lower_extent (i_ratio prec b) | None => I.whole end.

Lemma i_range_ok : forall prec lo hi x, within lo hi x -> encloses (i_range prec lo hi) x.
Proof.
  intros prec lo hi x [L U]. apply i_meet_ok.
  - destruct lo; [exact (i_above_ok _ _ _ (i_ratio_ok _ _) L) | apply i_whole_ok].
  - destruct hi; [exact (i_below_ok _ _ _ (i_ratio_ok _ _) U) | apply i_whole_ok].
Qed.

(* Arithmetic *)

Definition i_opp (prec : F.precision) (X : I.type) : I.type := I.neg (i_line X).

Lemma i_opp_ok : forall prec X x, encloses X x -> encloses (i_opp prec X) (- x).
Proof. intros prec X x H. exact (I.neg_correct _ _ (i_line_ok _ _ H)). Qed.

(* The library adds exactly before it rounds. So an end f far below the last digit of the
   other summand g first moves outward (side is -1 or 1), to zero or to a power of two. *)
Definition f_coarse (prec : F.precision) (side : Z) (f g : F.type) : F.type :=
  match g with
  | Specific_ops.Float _ e =>
      let cut := BigIntRadix2.exponent_sub e (BigIntRadix2.exponent_add prec prec) in
      match BigIntRadix2.exponent_cmp (F.mag f) cut, F.cmp g F.zero with
      | Lt, (Xlt | Xgt) =>
          match F.cmp f F.zero, side with
          | Xgt, Zpos _ | Xlt, Zneg _ => F.scale (F.fromZ side) cut
          | Xund, _ => f
          | _, _ => F.zero
          end
      | _, _ => f
      end
  | _ => f
  end.

Definition i_coarse (prec : F.precision) (X Y : I.type) : I.type :=
  I.join (i_line X) (Float.Ibnd (f_coarse prec (-1) (I.lower X) (I.lower Y))
                                (f_coarse prec 1 (I.upper X) (I.upper Y))).

Lemma i_coarse_ok prec X Y x : encloses X x -> encloses (i_coarse prec X Y) x.
Proof. intros H. apply i_join_ok. left. now apply i_line_ok. Qed.

Definition i_add (prec : F.precision) (X Y : I.type) : I.type :=
  I.add prec (i_coarse prec X Y) (i_coarse prec Y X).

Lemma i_add_ok : forall prec X Y x y, encloses X x -> encloses Y y ->
  encloses (i_add prec X Y) (x + y).
Proof.
  intros prec X Y x y A B. apply (I.add_correct prec _ _ (Xreal x) (Xreal y));
    now apply i_coarse_ok.
Qed.

Definition i_mul (prec : F.precision) (X Y : I.type) : I.type := I.mul prec (i_line X) (i_line Y).

Lemma i_mul_ok : forall prec X Y x y, encloses X x -> encloses Y y ->
  encloses (i_mul prec X Y) (x * y).
Proof.
  intros prec X Y x y A B. exact (I.mul_correct _ _ _ _ _ (i_line_ok _ _ A) (i_line_ok _ _ B)).
Qed.

Definition i_max (prec : F.precision) (X Y : I.type) : I.type :=
  i_line (I.meet (I.join X Y) (I.meet (I.upper_extent X) (I.upper_extent Y))).

Lemma i_max_ok : forall prec X Y x y, encloses X x -> encloses Y y ->
  encloses (i_max prec X Y) (Rmax x y).
Proof.
  intros prec X Y x y A B. apply i_line_ok, i_meet_ok; [| apply i_meet_ok].
  - apply i_join_ok. apply Rmax_case; auto.
  - apply (i_above_ok _ _ _ A), Rmax_l.
  - apply (i_above_ok _ _ _ B), Rmax_r.
Qed.

Definition i_pow (prec : F.precision) (X : I.type) (n : nat) : I.type :=
  I.power_int prec (i_line X) (Z.of_nat n).

Lemma i_pow_ok : forall prec X n x, encloses X x -> encloses (i_pow prec X n) (x ^ n).
Proof.
  intros prec X n x H. generalize (I.power_int_correct prec (Z.of_nat n) _ _ (i_line_ok _ _ H)).
  unfold i_pow. destruct n; [easy |]. simpl. now rewrite SuccNat2Pos.id_succ.
Qed.

Definition i_inv (prec : F.precision) (X : I.type) : I.type :=
  if may_be_zero X then i_sign X else I.inv prec X.

Lemma i_inv_ok : forall prec X x, encloses X x -> encloses (i_inv prec X) (/ x).
Proof.
  intros prec X x H. unfold i_inv. destruct may_be_zero.
  - apply (i_sign_ok X x _ H); (intros [L | L]; [left | subst x; rewrite Rinv_0; lra]).
    + now apply Rinv_0_lt_compat.
    + now apply Rinv_lt_0_compat.
  - generalize (I.inv_correct prec _ _ H). simpl. unfold Xinv'.
    destruct is_zero; [apply encloses_nan | easy].
Qed.

Definition when_positive (f : F.type) (g : F.type -> I.type) : I.type :=
  if surely_lt (i_small 0) (i_point f) then g f else I.whole.

Lemma when_positive_ok f g x y : F.toX f = Xreal x -> (0 < x -> encloses (g f) y) ->
  encloses (when_positive f g) y.
Proof.
  intros H G. unfold when_positive. destruct surely_lt eqn:E; [| apply i_whole_ok].
  exact (G (surely_lt_ok _ _ _ _ E (i_small_ok 0) (i_point_ok _ _ H))).
Qed.

Definition i_inv_positive (prec : F.precision) (X : I.type) : I.type :=
  I.meet (i_from 0)
    (by_ends (fun l => when_positive l (fun l => I.lower_extent (i_inv prec (i_point l))))
             (fun u => I.upper_extent (i_inv prec (i_point u))) X).

Lemma i_inv_positive_ok : forall prec X x, encloses X x -> 0 < x ->
  encloses (i_inv_positive prec X) (/ x).
Proof.
  intros prec X x H P. apply i_meet_ok; [now apply i_from_ok, Rlt_le, Rinv_0_lt_compat |].
  apply (by_ends_ok _ _ X x _ H); intros f r E L.
  - apply (when_positive_ok _ _ _ _ E). intros Q.
    apply i_below_ok with (/ r); [now apply i_inv_ok, i_point_ok | now apply Rinv_le].
  - apply i_above_ok with (/ r); [now apply i_inv_ok, i_point_ok | now apply Rinv_le].
Qed.

Definition i_sqrt (prec : F.precision) (X : I.type) : I.type :=
  I.sqrt prec (i_max prec X (i_small 0)).

Lemma i_sqrt_ok : forall prec X x, encloses X x -> encloses (i_sqrt prec X) (sqrt x).
Proof.
  intros prec X x H. replace (sqrt x) with (sqrt (Rmax x 0)).
  - exact (I.sqrt_correct _ _ _ (i_max_ok prec _ _ _ _ H (i_small_ok 0))).
  - unfold Rmax. destruct Rle_dec; [| easy]. now rewrite sqrt_0, sqrt_neg_0.
Qed.

Definition i_floor (prec : F.precision) (X : I.type) : I.type := I.nearbyint rnd_DN (i_line X).

Lemma i_floor_ok : forall prec X x, encloses X x -> encloses (i_floor prec X) (floor x).
Proof. intros prec X x H. exact (I.nearbyint_correct rnd_DN _ _ (i_line_ok _ _ H)). Qed.

(* Exponential and logarithm *)

(* Ends beyond 2^64 in size, where MPFR has long overflowed, move outward, as do tiny ones. *)
Definition i_tame (prec : F.precision) (X : I.type) : I.type :=
  let big := f_dyadic 1 64 in
  let l := I.lower X in
  let u := I.upper X in
  I.join (i_coarse prec X (i_small 1))
    (Float.Ibnd (if f_less l (F.neg big) then F.nan else F.min l big)
                (if f_less big u then F.nan else F.max u (F.neg big))).

Definition i_exp (prec : F.precision) (X : I.type) : I.type :=
  I.meet (I.exp prec (i_tame prec X)) (i_add prec (i_small 1) (i_sign X)).

Lemma i_exp_ok : forall prec X x, encloses X x -> encloses (i_exp prec X) (exp x).
Proof.
  intros prec X x H. apply i_meet_ok.
  - apply (I.exp_correct prec _ (Xreal x)), i_join_ok. left. now apply i_coarse_ok.
  - replace (exp x) with (1 + (exp x - exp 0)) by (rewrite exp_0; ring).
    apply i_add_ok; [apply i_small_ok |]. apply (i_sign_ok X x _ H); intros L%exp_monotone; lra.
Qed.

(* The library's logarithm subtracts its argument from 1, exactly, so tiny ones are inverted. *)
Definition ln_point (prec : F.precision) (f : F.type) : I.type :=
  if f_less f (f_dyadic 1 (-4096))
  then i_opp prec (I.ln prec (i_inv prec (i_point f)))
  else I.T.ln_fast prec f.

Lemma ln_point_ok prec f x : F.toX f = Xreal x -> 0 < x -> encloses (ln_point prec f) (ln x).
Proof.
  intros H P. unfold ln_point. destruct f_less.
  - replace (ln x) with (- ln (/ x)) by (rewrite ln_Rinv; lra). apply i_opp_ok.
    generalize (I.ln_correct prec _ _ (i_inv_ok prec _ _ (i_point_ok _ _ H))). simpl. unfold Xln'.
    destruct is_positive; [easy | apply encloses_nan].
  - generalize (I.T.ln_fast_correct prec f). rewrite H. simpl. unfold Xln'.
    destruct is_positive; [easy | apply encloses_nan].
Qed.

Definition i_ln (prec : F.precision) (X : I.type) : I.type :=
  by_ends (fun l => when_positive l (fun l => I.upper_extent (ln_point prec l)))
          (fun u => when_positive u (fun u => I.lower_extent (ln_point prec u))) X.

Lemma i_ln_ok : forall prec X x, encloses X x -> 0 < x -> encloses (i_ln prec X) (ln x).
Proof.
  intros prec X x H P. apply (by_ends_ok _ _ X x _ H); intros f r E L;
    apply (when_positive_ok _ _ _ _ E); intros Q.
  - apply i_above_ok with (ln r); [now apply ln_point_ok | now apply Rcomplements.ln_le].
  - apply i_below_ok with (ln r); [now apply ln_point_ok | now apply Rcomplements.ln_le].
Qed.

(* The complementary error function *)

(* moment n x by k steps of its recurrence, where E holds e^(-x^2) and S holds 2 x^2. *)
Fixpoint i_moment (prec : F.precision) (E S : I.type) (n : Z) (k : nat) : I.type :=
  match k with
  | O => I.meet (i_from 0) (i_upto 1)
  | Datatypes.S k => I.div prec (i_add prec E (i_mul prec S (i_moment prec E S (n + 1) k)))
                                (i_small (2 * n + 1))
  end.

Lemma i_moment_ok prec E S x k : encloses E (exp (- x ^ 2)) -> encloses S (2 * x ^ 2) ->
  forall n, encloses (i_moment prec E S (Z.of_nat n) k) (moment n x).
Proof.
  intros A B. induction k as [| k IH]; intros n; cbn [i_moment].
  - apply i_meet_ok; [apply i_from_ok | apply i_upto_ok]; apply moment_bounds.
  - rewrite moment_step. apply i_div_ok.
    + apply i_add_ok, i_mul_ok; [exact A | exact B |].
      rewrite Z.add_1_r, <- Nat2Z.inj_succ. apply IH.
    + rewrite INR_IZR_INZ, <- mult_IZR, <- plus_IZR. apply i_small_ok.
Qed.

(* fraction n x by k steps of its recurrence. *)
Fixpoint i_fraction (prec : F.precision) (X : I.type) (n : Z) (k : nat) : I.type :=
  match k with
  | O => i_from 0
  | S k => let C := I.div prec (i_small (n + 1)) (i_small 2) in
           i_inv prec (i_add prec X (i_mul prec C (i_fraction prec X (n + 1) k)))
  end.

Lemma i_fraction_ok prec X x k : encloses X x ->
  forall n, encloses (i_fraction prec X (Z.of_nat n) k) (fraction n x).
Proof.
  intros A. induction k as [| k IH]; intros n; cbn [i_fraction].
  - apply i_from_ok, Rlt_le, fraction_positive.
  - rewrite fraction_step, Z.add_1_r, <- Nat2Z.inj_succ, INR_IZR_INZ.
    apply i_inv_ok, i_add_ok, i_mul_ok; [exact A | apply i_div_ok; apply i_small_ok | apply IH].
Qed.

(* The number of steps after which t, multiplied by s / (2 n + 1) in each, is below goal. *)
Fixpoint moment_steps (s t goal : F.type) (n : Z) (fuel : nat) : nat :=
  match fuel with
  | O => O
  | S fuel =>
      if f_less t goal then O else
      let p := bits_prec 20 in
      S (moment_steps s (F.div_UP p (F.mul_UP p t s) (F.fromZ (2 * n + 1))) goal (n + 1) fuel)
  end.

(* The number of steps of the continued fraction for b bits at a point whose square is s. *)
Definition fraction_steps (b : Z) (s : F.type) : nat :=
  let spare := (f_size s - Z.log2_up b - 1)%Z in
  Z.to_nat (if 2 <? spare then b / spare + 3
            else b * 3 / 8 + b * b / (16 * Z.max 1 (f_whole s)) + 3)%Z.

(* For x >= 0: the series up to x^2 = prec / 8, with bits against cancellation, then the
   continued fraction. *)
Definition erfc_right (prec : F.precision) (X : I.type) : I.type :=
  let b := prec_bits prec in
  let s := I.upper (i_pow (bits_prec 20) X 2) in
  let near := f_less s (f_dyadic b (-3)) in
  let extra := (if near then 3 * f_whole s / 2 + 12 else Z.min (f_size s) 64 + 8)%Z in
  let p := bits_prec (b + extra) in
  let S := i_pow p X 2 in
  let E := i_exp p (i_opp p S) in
  let C := i_sqrt p (i_pi p) in
  if near then
    let k := moment_steps (F.scale s (F.ZtoS 1)) (F.fromZ 1) (f_dyadic 1 (- b - extra)) 0
               (Z.to_nat (2 * b + 20)) in
    let M := i_moment p E (i_mul p (i_small 2) S) 0 k in
    i_add p (i_small 1) (i_opp p (i_mul p (I.div p (i_small 2) C) (i_mul p X M)))
  else i_mul prec (i_mul p E (i_inv p C)) (i_fraction p X 0 (fraction_steps b s)).

Lemma erfc_right_ok prec X x : encloses X x -> encloses (erfc_right prec X) (erfc x).
Proof.
  intros H. unfold erfc_right. cbv zeta. generalize (I.upper (i_pow (bits_prec 20) X 2)). intros s.
  destruct f_less; set (p := bits_prec _);
    pose proof (i_pow_ok p _ 2 _ H) as S;
    pose proof (i_exp_ok p _ _ (i_opp_ok p _ _ S)) as E;
    pose proof (i_sqrt_ok p _ _ (i_pi_ok p)) as C.
  - rewrite erfc_gauss, gauss_moment. apply i_add_ok; [apply i_small_ok |].
    apply i_opp_ok, i_mul_ok; [apply i_div_ok; [apply i_small_ok | exact C] |].
    apply i_mul_ok; [exact H |].
    exact (i_moment_ok p _ _ x _ E (i_mul_ok p _ _ _ _ (i_small_ok 2) S) 0).
  - rewrite erfc_fraction. apply i_mul_ok; [| exact (i_fraction_ok p X x _ H 0)].
    apply i_mul_ok; [exact E | apply i_inv_ok; exact C].
Qed.

Definition erfc_point (prec : F.precision) (f : F.type) : I.type :=
  if f_less f F.zero
  then i_add prec (i_small 2) (i_opp prec (erfc_right prec (i_opp prec (i_point f))))
  else erfc_right prec (i_point f).

Lemma erfc_point_ok prec f x : F.toX f = Xreal x -> encloses (erfc_point prec f) (erfc x).
Proof.
  intros H%i_point_ok. unfold erfc_point. destruct f_less; [| apply erfc_right_ok; exact H].
  rewrite erfc_reflects. apply i_add_ok; [apply i_small_ok |].
  apply i_opp_ok, erfc_right_ok, i_opp_ok. exact H.
Qed.

Definition i_erfc (prec : F.precision) (X : I.type) : I.type :=
  I.meet (I.meet (i_from 0) (i_upto 2))
    (by_ends (fun l => I.lower_extent (erfc_point prec l))
             (fun u => I.upper_extent (erfc_point prec u)) X).

Lemma i_erfc_ok : forall prec X x, encloses X x -> encloses (i_erfc prec X) (erfc x).
Proof.
  intros prec X x H. apply i_meet_ok.
  - apply i_meet_ok; [apply i_from_ok, Rlt_le, erfc_positive |].
    apply i_upto_ok, Rlt_le, erfc_below_2.
  - apply (by_ends_ok _ _ X x _ H); intros f r E L.
    + exact (i_below_ok _ _ _ (erfc_point_ok _ _ _ E) (erfc_decreases _ _ L)).
    + exact (i_above_ok _ _ _ (erfc_point_ok _ _ _ E) (erfc_decreases _ _ L)).
Qed.

(* Lambert's W: an unverified guess, confirmed by evaluating w e^w. *)

Module Guess.
  Section Arithmetic.
    Variable p : F.precision.
    Let add a b := I.lower (i_add p (i_point a) (i_point b)).
    Let sub a b := add a (F.neg b).
    Let mul := F.mul_UP p.
    Let div := F.div_UP p.
    Let log a := I.lower (ln_point p a).
    Let num := F.fromZ.

    (* 1 + e x, which vanishes at the branch point. *)
    Definition gap (x : F.type) : F.type := add (num 1) (mul x (I.lower (I.T.exp_fast p (num 1)))).

    (* The series at the branch point, for the gap d. *)
    Definition near (principal : bool) (d : F.type) : F.type :=
      let r := F.sqrt_UP p (add d d) in
      let r := if principal then r else F.neg r in
      let c := sub (mul r (div (num 11) (num 72))) (div (num 1) (num 3)) in
      sub (mul r (add (num 1) (mul r c))) (num 1).

    Definition far (principal : bool) (x : F.type) : F.type :=
      if (principal && f_less x (num 3))%bool then div x (F.sqrt_UP p (add (num 1) (add x x))) else
      let a := log (F.abs x) in
      let b := log (F.abs a) in
      add (sub a b) (div b a).

    (* The iteration of Fritsch, Shafer and Crowley, of order four. *)
    Definition step (x w : F.type) : F.type :=
      let z := sub (log (div x w)) w in
      let v := add (num 1) w in
      let q := mul (add v v) (add v (div (add z z) (num 3))) in
      add w (mul w (mul (div z v) (div (sub q z) (sub q (add z z))))).

    (* w moved by about 2^-b of its size, down (side = -1) or up (side = 1). *)
    Definition moved (side b : Z) (w : F.type) : F.type :=
      add w (mul (F.abs w) (f_dyadic side (- b))).
  End Arithmetic.

  Fixpoint refine (x w : F.type) (extra b : Z) (fuel : nat) : F.type :=
    match fuel with
    | O => w
    | S fuel => let w := if (b <=? 12)%Z then w else refine x w extra (b / 4 + 2) fuel in
                step (bits_prec (b + extra + 8)) x w
    end.

  (* W(x) to b bits, and the further bits that the flatness of w e^w calls for.
     None if x lies below the branch point. *)
  Definition lambert (principal : bool) (b : Z) (x : F.type) : option (F.type * Z) :=
    if f_less x (f_dyadic (-1) (-2)) then
      let d := gap (bits_prec 30) x in
      let d := if f_less (F.abs d) (f_dyadic 1 (-16)) then gap (bits_prec (2 * b + 20)) x else d in
      if f_less F.zero d then
        let extra := (2 - f_size d)%Z in
        Some (refine x (near (bits_prec (30 + extra)) principal d) extra b 20, extra)
      else None
    else Some (refine x (far (bits_prec 20) principal x) 0 b 20, 0%Z).
End Guess.

Definition i_wexp (prec : F.precision) (W : I.type) : I.type := i_mul prec W (i_exp prec W).

Lemma i_wexp_ok prec W w : encloses W w -> encloses (i_wexp prec W) (w * exp w).
Proof. intros H. apply i_mul_ok, i_exp_ok; exact H. Qed.

(* A number just above (up) or below W(f), and the precision at which to confirm it. *)
Definition lambert_trial (prec : F.precision) (principal up : bool) (f : F.type) :=
  let b := prec_bits prec in
  match Guess.lambert principal (b + 8) f with
  | Some (g, extra) =>
      (Guess.moved (bits_prec (b + 4)) (if up then 1 else -1) b g, bits_prec (b + extra + 12))
  | None => (F.fromZ (-1), bits_prec (2 * b + 20))
  end.

(* The half line that ends at that number, if w e^w confirms it. *)
Definition lambert_side (prec : F.precision) (principal up : bool) (f : F.type) : I.type :=
  let (w, p) := lambert_trial prec principal up f in
  let W := i_point w in
  let V := i_wexp p W in
  let outward := if principal then up else negb up in
  let on_branch := if principal then surely_le (i_small (-1)) W else surely_le W (i_small (-1)) in
  if (F.real w && if outward then on_branch && surely_le (i_point f) V
                  else surely_le V (i_point f))%bool
  then if up then I.lower_extent W else I.upper_extent W
  else I.whole.

Lemma lambert_side_ok prec (principal up : bool) f r x : F.toX f = Xreal r ->
  (if up then if principal then x <= r else r <= x else if principal then r <= x else x <= r) ->
  (principal = false -> x < 0) ->
  encloses (lambert_side prec principal up f) (if principal then lambert_w0 x else lambert_wm1 x).
Proof.
  intros E%i_point_ok L N. unfold lambert_side. cbv zeta. destruct lambert_trial as [h p].
  rewrite F.real_correct.
  destruct (F.toX h) as [| w] eqn:W; [apply i_whole_ok |]. apply i_point_ok in W.
  pose proof (i_wexp_ok p _ _ W) as V. pose proof (i_small_ok (-1)) as M.
  destruct principal, up; cbn [andb negb];
    repeat (destruct surely_le eqn:C; [| apply i_whole_ok];
            eapply surely_le_ok in C; [| eassumption ..]; let K := fresh "K" in rename C into K;
            cbn [andb]).
  - apply (i_below_ok _ _ _ W), lambert_w0_below; lra.
  - apply (i_above_ok _ _ _ W), lambert_w0_above; lra.
  - apply (i_below_ok _ _ _ W), lambert_wm1_below; [now apply N | lra].
  - apply (i_above_ok _ _ _ W), lambert_wm1_above; [now apply N | lra ..].
Qed.

Definition i_lambert_w0 (prec : F.precision) (X : I.type) : I.type :=
  I.meet (I.meet (i_from (-1)) (i_sign X))
    (by_ends (lambert_side prec true false) (lambert_side prec true true) X).

Lemma i_lambert_w0_ok : forall prec X x, encloses X x ->
  encloses (i_lambert_w0 prec X) (lambert_w0 x).
Proof.
  intros prec X x H. apply i_meet_ok; [apply i_meet_ok |].
  - apply i_from_ok, Rge_le, lambert_w0_ge.
  - apply (i_sign_ok X x _ H); intros L; [apply lambert_w0_above | apply lambert_w0_below]; lra.
  - apply (by_ends_ok _ _ X x _ H); intros f r E L;
      apply (lambert_side_ok prec true _ f r x E); (exact L || discriminate).
Qed.

Definition i_lambert_wm1 (prec : F.precision) (X : I.type) : I.type :=
  let side up f := if f_less f F.zero then lambert_side prec false up f else I.whole in
  I.meet (i_upto (-1)) (by_ends (side true) (side false) X).

Lemma i_lambert_wm1_ok : forall prec X x, encloses X x -> x < 0 ->
  encloses (i_lambert_wm1 prec X) (lambert_wm1 x).
Proof.
  intros prec X x H N. apply i_meet_ok; [now apply i_upto_ok, lambert_wm1_le |].
  apply (by_ends_ok _ _ X x _ H); intros f r E L; (destruct f_less; [| apply i_whole_ok]);
    apply (lambert_side_ok prec false _ f r x E); auto.
Qed.
