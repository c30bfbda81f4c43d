(* The rules of whole numbers: induction, descent from infinity, and finite sums. *)

From Coq Require Import Reals List Bool Lra Lia.
Require Import ArmboundFunctions ArmboundTerms ArmboundSigns ArmboundRules ArmboundLaws.
Require Import ArmboundCalculus.
Import ListNotations.
Open Scope R_scope.
Open Scope lazy_bool_scope.

(* From a whole end, back to y by steps of 1. *)
Lemma by_induction_ok ts t v y up e f is_strict :
  let l := Limit up (Some e) in
  along ts v (Whole (Var v) :: way v y l) t
    (Implies (Is (bound is_strict) (put v (Add (Var v) (Num (if up then 1 else -1))) f))
             (Is (bound is_strict) f))
    (is_start (claims ts) v y l &&& is_whole (claims ts) y &&& is_whole (claims ts) e &&&
     shows (claims ts) (bound is_strict) (put v e f))
    (Is (bound is_strict) (put v y f)).
Proof.
  intros l. apply along_ok. intros H p F Premise. tests. apply (shows_ok _ _ F) in H.
  destruct (is_start_ok _ _ _ _ _ F Test1) as [Y [_ Way]]. cbn [holds]. rewrite put_ok in *.
  destruct (is_whole_ok _ _ F _ Test) as [m M], (is_whole_ok _ _ F _ Test0) as [n N].
  unfold short_of in *. simpl in Y, Way. rewrite M, N in *.
  set (back := fun k => if up then (m - k)%Z else (m + k)%Z).
  set (length := if up then (m - n)%Z else (n - m)%Z).
  assert (L : (0 < length)%Z) by (destruct up; apply lt_IZR in Y; unfold length; lia).
  enough (All : forall k, (0 <= k)%Z -> (k <= length)%Z ->
                          has (bound is_strict) (value (moved p v (IZR (back k))) f)).
  { replace n with (back length) by (destruct up; unfold back, length; lia). apply All; lia. }
  intros k K. pattern k. apply natlike_ind; [| |exact K]; clear k K.
  - intros _. now replace (back 0%Z) with m by (destruct up; unfold back; lia).
  - intros k K IH Less. apply (Premise (IZR (back (Z.succ k)))).
    + constructor; [simpl; rewrite moved_there; now eexists|].
      apply Way; destruct up; unfold back, length in *; simpl;
        first [apply IZR_lt|apply Rle_not_lt, IZR_le]; lia.
    + cbn [holds]. rewrite put_ok, moved_twice. cbn [value binary_value].
      rewrite moved_there, <- plus_IZR.
      replace (back (Z.succ k) + _)%Z with (back k) by (destruct up; unfold back; lia). apply IH.
      lia.
Qed.
Definition by_induction ts t v y up e f is_strict :=
  rule _ _ _ (by_induction_ok ts t v y up e f is_strict).

Lemma above_by_steps x : exists n, x < INR n.
Proof.
  exists (Z.to_nat (up x)). rewrite INR_IZR_INZ. apply Rlt_le_trans with (IZR (up x)).
  - apply archimed.
  - apply IZR_le. lia.
Qed.

(* It only falls with each step of 1 towards infinity, and does not end below 0. *)
Lemma descent_ok ts t v y up by_wholes f is_strict :
  let l := Limit up None in
  along ts v (wholly by_wholes (Var v) ++ way v y l) t
    (Is (bound is_strict) (Sub f (put v (Add (Var v) (Num (if up then 1 else -1))) f)))
    (is_start (claims ts) v y l &&& implb by_wholes (is_whole (claims ts) y) &&&
     listed (Reaches v l by_wholes f) (claims ts))
    (Is (bound is_strict) (put v y f)).
Proof.
  intros l. apply along_ok. intros H p F Premise. tests. apply (listed_holds _ _ F) in H.
  destruct (is_start_ok _ _ _ _ _ F Test0) as [_ [_ Way]]. cbn [holds]. rewrite put_ok.
  set (x := value p y) in *. set (on := fun n => if up then x + INR n else x - INR n).
  set (G := fun n => value (moved p v (on n)) f).
  assert (Wholes : forall n, by_wholes = true -> whole (on n)).
  { intros n ->. destruct (is_whole_ok _ _ F _ Test) as [z Z]. unfold on, x. rewrite Z, INR_IZR_INZ.
    destruct up; eexists; symmetry; [apply plus_IZR|apply minus_IZR]. }
  assert (Falls : forall n, has (bound is_strict) (G n - G (S n))).
  { intros n. lapply (Premise (on n)).
    - cbn [holds value binary_value unary_value]. rewrite put_ok, moved_twice.
      cbn [value binary_value]. rewrite moved_there. unfold G.
      now replace (on (S n)) with (on n + IZR (if up then 1 else -1))
        by (unfold on; rewrite S_INR; destruct up; ring).
    - apply Forall_app. split.
      + destruct by_wholes; repeat constructor. simpl. rewrite moved_there. auto.
      + pose proof (pos_INR n). apply Way; [easy|]. unfold on. destruct up; simpl; lra. }
  assert (Later : forall n, G (S n) <= G 1%nat).
  { induction n; [lra|]. specialize (Falls (S n)). destruct is_strict; simpl in Falls; lra. }
  replace x with (on O) by (unfold on; destruct up; simpl; ring).
  fold (G O). specialize (Falls O).
  enough (0 <= G 1%nat) by (destruct is_strict; simpl in *; lra).
  apply Rnot_lt_le. intros Low. destruct (H (- G 1%nat)) as [r [R Near]]; [lra|].
  destruct (above_by_steps (/ r + (if up then - x else x))) as [n N].
  specialize (Later n).
  set (far := if up then on (S n) else - on (S n)). pose proof (Rinv_0_lt_compat r R).
  assert (Far : / r < far) by (unfold far, on; rewrite S_INR; destruct up; lra).
  assert (Away : away p l (/ far) = on (S n))
    by (unfold away, far; destruct up; cbn [l limit_at is_upper]; rewrite Rinv_inv; ring).
  lapply (Near (/ far)); [rewrite Away; fold (G (S n)); intros K; specialize (K (Wholes _)); lra|].
  split; [apply Rinv_0_lt_compat; lra|]. rewrite <- (Rinv_inv r). apply Rinv_lt_contravar; nra.
Qed.
Definition descent ts t v y up by_wholes f is_strict :=
  rule _ _ _ (descent_ok ts t v y up by_wholes f is_strict).

Lemma sum_of_length a b f z : b - a = IZR z -> sum a b f = terms_from a (Z.to_nat (z + 1)) f.
Proof.
  intros H. unfold sum. rewrite H. do 3 f_equal.
  apply eq_IZR, (floor_is (IZR z)); [now eexists|lra].
Qed.

Lemma terms_apart f m n :
  forall a, terms_from a (m + n) f = terms_from a m f + terms_from (a + INR m) n f.
Proof.
  induction m as [|m IH]; intros a; [simpl; now rewrite Rplus_0_r, Rplus_0_l|].
  rewrite S_INR. simpl. rewrite IH. replace (a + 1 + INR m) with (a + (INR m + 1)); ring.
Qed.

(* With as many terms as the difference of its ends shows. *)
Fixpoint terms_of names body (rest : list term) (a : term) (i : Z) (count : nat) : term :=
  match count with
  | O => Num 0
  | S later => Add (substituted (bound_to (Num 0) names (Add a (Num i) :: rest)) body)
                   (terms_of names body rest a (i + 1) later)
  end.

Lemma written_out_ok facts total length e :
  match total with
  | Sum names body (a :: b :: rest) =>
      agree facts (Sub b a) (Num length) &&&
      alike (terms_of names body rest a 0 (Z.to_nat (length + 1))) e
  | _ => false
  end = true -> forall p, Forall (holds p) facts -> holds p (Compare Equal total e).
Proof.
  destruct total as [| | | | | |names body [|a [|b rest]]]; try discriminate. intros H p F. tests.
  apply alike_ok in H as <-. apply (agree_ok _ _ _ p F) in Test. simpl.
  rewrite (sum_of_length (value p a) (value p b) _ length Test), <- (Rplus_0_r (value p a)).
  generalize 0%Z at 1 3.
  induction (Z.to_nat (length + 1)) as [|n IH]; intros i; [easy|].
  cbn [terms_from terms_of value binary_value].
  rewrite <- IH, plus_IZR, substituted_ok, Rplus_assoc.
  do 2 f_equal. apply FunctionalExtensionality.functional_extensionality. intros v.
  change (value p a + IZR i :: map (value p) rest) with (map (value p) (Add a (Num i) :: rest)).
  generalize (Add a (Num i) :: rest). clear. induction names; intros []; try easy. simpl.
  now destruct Pos.eqb.
Qed.
Definition written_out ts total length e := from ts _ _ (written_out_ok _ total length e).

(* A sum is its part up to c, and its part after. *)
Lemma apart_ok facts total c e :
  match total with
  | Sum names body (a :: b :: rest) =>
      is_whole facts a &&& is_whole facts b &&& is_whole facts c &&&
      shows facts AtLeast (Sub (Add c (Num 1)) a) &&& shows facts AtLeast (Sub b c) &&&
      alike (Sub (Sub total (Sum names body (a :: c :: rest)))
                 (Sum names body (Add c (Num 1) :: b :: rest))) e
  | _ => false
  end = true -> forall p, Forall (holds p) facts -> holds p (Is Equal e).
Proof.
  destruct total as [| | | | | |names body [|a [|b rest]]]; try discriminate. intros H p F. tests.
  apply alike_ok in H as <-. apply (shows_ok _ _ F) in Test, Test0. simpl in *.
  destruct (is_whole_ok _ _ F _ Test3) as [x X], (is_whole_ok _ _ F _ Test2) as [y Y],
    (is_whole_ok _ _ F _ Test1) as [z Z]. rewrite X, Y, Z in *.
  assert (x <= z + 1 /\ z <= y)%Z by (split; apply le_IZR; rewrite ?plus_IZR; lra).
  rewrite (sum_of_length _ _ _ (y - x)), (sum_of_length _ _ _ (z - x)),
    (sum_of_length _ _ _ (y - z - 1)) by (rewrite !minus_IZR; ring).
  replace (Z.to_nat (y - x + 1)) with (Z.to_nat (z - x + 1) + Z.to_nat (y - z - 1 + 1))%nat by lia.
  rewrite terms_apart, INR_IZR_INZ, Z2Nat.id, plus_IZR, minus_IZR by lia.
  replace (IZR x + (IZR z - IZR x + 1)) with (IZR z + 1); ring.
Qed.
Definition apart ts total c e := from ts _ _ (apart_ok _ total c e).
