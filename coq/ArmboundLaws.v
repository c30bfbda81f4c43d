(* What the rules know of each function, but for its sign, logarithm, derivative and enclosure. *)

From Coq Require Import Reals List Lra Lia.
Require Import ArmboundFunctions ArmboundLambert ArmboundErfc ArmboundTerms ArmboundSigns.
Require Import ArmboundRules.
Import ListNotations.
Open Scope R_scope.

Local Notation x := (Var 1).
Local Notation y := (Var 2).
Local Notation one := (Num 1).
Local Notation Equals := (Compare Equal).
Local Notation in_branches := (Is AtLeast (Add x (Exp (Num (-1))))).

Lemma law_ok g f : (forall p, fold_right (fun h rest => holds p h -> rest) (holds p f) g) ->
  follows g f.
Proof. intros H p G. specialize (H p). induction G; simpl in *; auto. Qed.

Tactic Notation "law" constr(g) constr(f) "by" tactic(argument) :=
  refine (Proved g f (law_ok g f _)); abstract (intros p; simpl; intros; argument p).

Lemma floor_between r : floor r <= r < floor r + 1.
Proof. pose proof (base_Int_part r). unfold floor. lra. Qed.

Lemma whole_rounds r : whole r -> r + 1 > 0 -> r >= 0.
Proof.
  intros [n ->] H. rewrite <- plus_IZR in H. apply lt_IZR in H. apply Rle_ge, IZR_le. lia.
Qed.

Lemma floor_is r m : whole m -> m <= r < m + 1 -> floor r = m.
Proof.
  intros [n ->] H. pose proof (floor_between r). unfold floor in *. f_equal.
  assert (Int_part r < n + 1 /\ n < Int_part r + 1)%Z; [|lia].
  split; apply lt_IZR; rewrite plus_IZR; lra.
Qed.

Lemma inverse_is r s : r * s = 1 -> / r = s.
Proof.
  intros H. assert (r <> 0) by nra. apply Rmult_eq_reg_l with r; [rewrite H; now field|easy].
Qed.

Lemma power_whole r z : power r (IZR z) = powerRZ r z.
Proof.
  assert (F : floor (IZR z) = IZR z) by (apply floor_is; [now eexists|lra]).
  unfold power. destruct Rlt_dec; [symmetry; now apply powerRZ_Rpower|].
  destruct Req_EM_T; [|congruence]. f_equal. now apply eq_IZR.
Qed.

Lemma zero_to_positive r s : r = 0 -> s > 0 -> power r s = 0.
Proof.
  intros -> S. unfold power, floor. destruct Rlt_dec; [lra|]. destruct Req_EM_T as [E|]; [|easy].
  rewrite E in S. apply lt_IZR in S. destruct (Int_part s); try lia. apply pow_i. lia.
Qed.

Lemma power_written_out r z :
  power r (IZR z) = if (z <? 0)%Z then (/ r) ^ Z.abs_nat z else r ^ Z.abs_nat z.
Proof. rewrite power_whole. destruct z; simpl; now rewrite ?pow_inv. Qed.

Ltac by_max _ := unfold Rmax; destruct Rle_dec; lra.

Ltac by_floor p := pose proof (floor_between (p 1%positive)); lra.

Definition inverse_law : theorem.
Proof. law [Equals (Mul x y) one] (Equals (Inv x) y) by (fun _ => now apply inverse_is). Defined.
Definition root_law : theorem.
Proof.
  law [Is AtLeast y; Equals (Mul y y) x] (Equals (Sqrt x) y) by (fun _ => apply sqrt_lem_1; nra).
Defined.
Definition square_law : theorem.
Proof.
  law [Is AtLeast x] (Equals (Mul (Sqrt x) (Sqrt x)) x) by (fun _ => apply sqrt_sqrt; lra).
Defined.
Definition root_is_positive : theorem.
Proof.
  law [Is Above (Sqrt x)] (Is Above x) by (fun p => pose proof (sqrt_neg_0 (p 1%positive)); lra).
Defined.

Definition power_law : theorem.
Proof.
  law [Is Above x] (Equals (Power x y) (Exp (Mul y (Ln x))))
  by (fun _ => unfold power; now destruct Rlt_dec).
Defined.
Definition power_of_zero : theorem.
Proof.
  law [Is Equal x;
    Is Above y] (Equals (Power x y) (Num 0)) by (fun _ => now apply zero_to_positive).
Defined.
Definition whole_power (z : Z) : theorem.
Proof.
  law (@nil formula) (Equals (Power x (Num z)) (Pow (Z.abs_nat z)
    (if (z <? 0)%Z then Inv x else x)))
  by (fun _ => rewrite power_written_out; now destruct Z.ltb).
Defined.

Definition max_is_first : theorem.
Proof. law [Is AtLeast (Sub x y)] (Equals (Max x y) x) by by_max. Defined.
Definition max_is_second : theorem.
Proof. law [Is AtMost (Sub x y)] (Equals (Max x y) y) by by_max. Defined.
Definition max_above_first : theorem.
Proof. law (@nil formula) (Is AtLeast (Sub (Max x y) x)) by by_max. Defined.
Definition max_above_second : theorem.
Proof. law (@nil formula) (Is AtLeast (Sub (Max x y) y)) by by_max. Defined.

Definition rounding_law : theorem.
Proof.
  law [Whole x; Is Above (Add x one)] (Is AtLeast x) by (fun _ => now apply whole_rounds).
Defined.
Definition floor_law : theorem.
Proof.
  law [Whole y; Is AtLeast (Sub x y); Is Above (Sub y (Sub x one))] (Equals (Floor x) y)
  by (fun _ => apply floor_is; [easy|lra]).
Defined.
Definition floor_below : theorem.
Proof. law (@nil formula) (Is AtLeast (Sub x (Floor x))) by by_floor. Defined.
Definition floor_above : theorem.
Proof. law (@nil formula) (Is Above (Sub (Floor x) (Sub x one))) by by_floor. Defined.

Definition erfc_of_zero : theorem.
Proof. law (@nil formula) (Equals (Erfc (Num 0)) one) by (fun _ => apply erfc_0). Defined.
Definition erfc_mirrored : theorem.
Proof.
  law (@nil formula) (Equals (Erfc x) (Sub (Num 2) (Erfc (Opp x))))
    by (fun _ => apply erfc_reflects).
Defined.
Definition erfc_below_two : theorem.
Proof.
  law (@nil formula) (Is Above (Sub (Num 2) (Erfc x))) by (fun _ => apply Rgt_minus, erfc_below_2).
Defined.
Definition erfc_decays : theorem.
Proof.
  law (@nil formula) (Is Above (Sub one (Mul x (Erfc x)))) by (fun _ => apply Rgt_minus, erfc_tail).
Defined.

Definition upper_of_zero : theorem.
Proof. law (@nil formula) (Equals (W0 (Num 0)) (Num 0)) by (fun _ => apply lambert_w0_0). Defined.
Definition upper_branch : theorem.
Proof.
  law (@nil formula) (Is AtLeast (Add (W0 x) one))
  by (fun p => pose proof (lambert_w0_ge (p 1%positive)); lra).
Defined.
Definition lower_branch : theorem.
Proof.
  law [Is Below x] (Is AtLeast (Opp (Add (Wm1 x) one)))
  by (fun p => pose proof (lambert_wm1_le (p 1%positive)); lra).
Defined.
Definition upper_inverts : theorem.
Proof.
  law [in_branches] (Is Equal (Sub x (Mul (W0 x) (Exp (W0 x)))))
  by (fun _ => rewrite lambert_w0_inverts by easy; ring).
Defined.
Definition lower_inverts : theorem.
Proof.
  law [in_branches; Is Below x] (Is Equal (Sub x (Mul (Wm1 x) (Exp (Wm1 x)))))
  by (fun _ => rewrite lambert_wm1_inverts by easy; ring).
Defined.
