(* The rules of interval arithmetic: a term's enclosure on a box, and the mean value form. *)

From Coq Require Import Reals QArith Qreals List Bool Lra.
Require Import ArmboundFunctions ArmboundEnclosures ArmboundAnalysis.
Require Import ArmboundTerms ArmboundSigns ArmboundRules ArmboundCalculus.
Import ListNotations.
Open Scope R_scope.
Open Scope lazy_bool_scope.

Notation Ratio := Qmake.

(* The first range of a variable counts. One that has none is anywhere. *)
Definition box := list (positive * (option Q * option Q)).
Fixpoint range_in (b : box) v :=
  match b with [] => (None, None) | (w,
    r) :: rest => if Pos.eqb v w then r else range_in rest v end.
Definition inside (b : box) (p : point) :=
  forall v, within (fst (range_in b v)) (snd (range_in b v)) (p v).

Definition walls (b : box) : list formula :=
  flat_map (fun '(v, (lo, hi)) =>
    let wall s r := match r with
                    | Some q => [Is s (Sub (Var v) (Div (Num (Qnum q)) (Num (Zpos (Qden q)))))]
                    | None => []
                    end in
    wall AtLeast lo ++ wall AtMost hi) b.

Lemma walls_ok facts b p :
  Forall (holds p) facts -> forallb (settles facts true) (walls b) = true -> inside b p.
Proof.
  intros F H. assert (W : Forall (holds p) (walls b)).
  { rewrite forallb_forall in H. apply Forall_forall. intros f In.
    exact (settles_ok _ _ F f true (H f In)). }
  clear H. intros v. induction b as [|[w [lo hi]] rest IH]; [easy|].
  apply Forall_app in W as [[A B]%Forall_app W]. simpl.
  destruct (Pos.eqb_spec v w) as [->|]; [|auto].
  split; simpl; [destruct lo; [apply Forall_inv in A|easy]|destruct hi;
    [apply Forall_inv in B|easy]];
    unfold Q2R; simpl in *; lra.
Qed.

Definition signs_in X := Signs (may_be_negative X) (may_be_zero X) (may_be_positive X).
Lemma signs_in_ok X x : encloses X x -> has (signs_in X) x.
Proof.
  intros H. pose proof (may_be_negative_ok X x H). pose proof (may_be_zero_ok X x H).
  pose proof (may_be_positive_ok X x H). unfold signs_in.
  destruct (Rtotal_order x 0) as [S|[S|S]], (may_be_negative X), (may_be_zero X),
    (may_be_positive X);
    simpl; try lra; intuition discriminate.
Qed.

Section Enclosure.
Variables (prec : F.precision) (facts : list formula).

Definition anywhere := i_range prec None None.

Definition unary_enclosure (f : unary) (a : term) X :=
  let is s := among (signs_in X) s ||| shows facts s a in
  match f with
  | fOpp => i_opp prec X | fPow n => i_pow prec X n | fExp => i_exp prec X | fSqrt => i_sqrt prec X
  | fFloor => i_floor prec X | fErfc => i_erfc prec X | fW0 => i_lambert_w0 prec X
  | fInv => if is Above then i_inv_positive prec X else i_inv prec X
  | fLn => if is Above then i_ln prec X else anywhere
  | fWm1 => if is Below then i_lambert_wm1 prec X else anywhere
  end.

Definition binary_enclosure (f : binary) X Y :=
  match f with
  | fAdd => i_add prec X Y | fMul => i_mul prec X Y | fMax => i_max prec X Y
  | fPower | fRelative => anywhere
  end.

(* The calls that have been enclosed, so that each is enclosed once. *)
Definition memory := list (term * I.type).
Definition recalled (m : memory) e := find (fun entry => alike e (fst entry)) m.

Fixpoint enclosed (b : box) (e : term) (m : memory) : I.type * memory :=
  match e with
  | Var v => (i_range prec (fst (range_in b v)) (snd (range_in b v)), m)
  | Num z => (i_number prec z, m)
  | Pi => (i_pi prec, m)
  | Infinity | Sum _ _ _ => (anywhere, m)
  | Un f a =>
      match recalled m e with
      | Some (_, X) => (X, m)
      | None => let (A, m) := enclosed b a m in let X := unary_enclosure f a A in (X, (e, X) :: m)
      end
  | Bin f x y =>
      let (X, m) := enclosed b x m in let (Y, m) := enclosed b y m in (binary_enclosure f X Y, m)
  end.
Definition enclosure b e := fst (enclosed b e []).

Lemma enclosure_ok b e p :
  Forall (holds p) facts -> inside b p -> encloses (enclosure b e) (value p e).
Proof.
  intros F B. assert (All : forall x, encloses anywhere x) by (intros; now apply i_range_ok).
  set (right := Forall (fun entry : term * I.type => encloses (snd entry) (value p (fst entry)))).
  enough (H : forall m, right m ->
              encloses (fst (enclosed b e m)) (value p e) /\ right (snd (enclosed b e m)))
    by apply H, Forall_nil.
  induction e as [v|z| | |f a IH|f x IHx y IHy|]; intros m M; cbn [enclosed];
    try (split; [cbn [fst value]; auto using i_range_ok, i_number_ok, i_pi_ok|exact M]).
  - destruct recalled as [[c X]|] eqn:E.
    + apply find_some in E as [In ->%alike_ok]. split; [|exact M].
      exact (proj1 (Forall_forall _ _) M _ In).
    + destruct (IH m M) as [H N]. destruct (enclosed b a m) as [A n]. cbn [fst snd] in *.
      enough (encloses (unary_enclosure f a A) (value p (Un f a))) by (split; [|constructor];
        assumption).
      assert (S : forall s, among (signs_in A) s ||| shows facts s a = true -> has s (value p a)).
      { intros s. destruct among eqn:K; [intros _|now apply shows_ok].
        now apply (among_ok _ _ _ K), signs_in_ok. }
      pose proof (S Above) as Positive. pose proof (S Below) as Negative.
      destruct f; cbn [unary_enclosure value unary_value];
        try match goal with |- encloses (if ?c then _ else _) _ => destruct c end; try apply All.
      * now apply i_opp_ok.
      * apply i_inv_positive_ok; [exact H|now apply Positive].
      * now apply i_inv_ok.
      * now apply i_pow_ok.
      * apply i_ln_ok; [exact H|now apply Positive].
      * now apply i_exp_ok.
      * now apply i_sqrt_ok.
      * now apply i_floor_ok.
      * now apply i_erfc_ok.
      * now apply i_lambert_w0_ok.
      * apply i_lambert_wm1_ok; [exact H|now apply Negative].
  - destruct (IHx m M) as [Hx N]. destruct (enclosed b x m) as [X n].
    destruct (IHy n N) as [Hy O]. destruct (enclosed b y n) as [Y o]. split; [|exact O].
    destruct f; [apply i_add_ok|apply i_mul_ok|apply i_max_ok|apply All..]; assumption.
Qed.

Definition shows_on b s e := among (signs_in (enclosure b e)) s.
Lemma shows_on_ok b s e p :
  Forall (holds p) facts -> inside b p -> shows_on b s e = true -> has s (value p e).
Proof. intros F B H. now apply (among_ok _ _ _ H), signs_in_ok, enclosure_ok. Qed.
End Enclosure.

Lemma on_box_ok facts bits b s e :
  forallb (settles facts true) (walls b) &&& shows_on (bits_prec bits) facts b s e = true ->
  forall p, Forall (holds p) facts -> holds p (Is s e).
Proof. intros H p F. tests. exact (shows_on_ok _ _ _ _ _ _ F (walls_ok _ _ _ F Test) H). Qed.
Definition on_box ts bits b s e := from ts _ _ (on_box_ok _ bits b s e).

(* f is its value at a centre, and a derivative times the way from there, for each variable in turn.
   Each theorem gives a derivative of f, from hypotheses that enclosures show on the whole box. *)
Section MeanValue.
Variables (prec : F.precision) (f : term).

Definition is_between lo m hi :=
  match lo with Some a => Qle_bool a m | None => true end &&&
  match hi with Some c => Qle_bool m c | None => true end.
Definition everywhere b h := match h with Is s e => shows_on prec [] b s e | _ => false end.

Fixpoint centred (b : box) (slopes : list (Q * theorem)) : I.type :=
  match slopes with
  | [] => enclosure prec [] b f
  | (m, t) :: rest =>
      match claim t with
      | Derives v g d =>
          let (lo, hi) := range_in b v in
          let less := option_map (fun q => (q - m)%Q) in
          if alike g f &&& is_between lo m hi &&& forallb (everywhere b) (given t)
          then i_add prec (centred ((v, (Some m, Some m)) :: b) rest)
                 (i_mul prec (enclosure prec [] b d) (i_range prec (less lo) (less hi)))
          else anywhere prec
      | _ => anywhere prec
      end
  end.

Lemma centred_ok slopes : forall b p, inside b p -> encloses (centred b slopes) (value p f).
Proof.
  assert (All : forall x, encloses (anywhere prec) x) by (intros; now apply i_range_ok).
  induction slopes as [|[m t] rest IH]; intros b p B; [now apply enclosure_ok|].
  cbn [centred]. pose proof (proof t) as T.
  destruct (claim t) as [| | | | | |v g d|]; try apply All.
  pose proof (B v) as V. destruct (range_in b v) as [lo hi] eqn:E. cbv zeta.
  match goal with |- encloses (if ?c then _ else _) _ => destruct c eqn:H; [|apply All] end.
  unfold is_between in H. tests. apply alike_ok in Test0. subst g. rewrite forallb_forall in H.
  assert (Way : forall x, Q2R m <= x <= p v \/ p v <= x <= Q2R m -> inside b (moved p v x)).
  { intros x X w. unfold moved. destruct (Pos.eqb_spec w v) as [->|]; [|apply B]. rewrite E.
    destruct V. split; simpl in *; [destruct lo|destruct hi]; auto;
      [apply Qle_bool_iff, Qle_Rle in Test1|apply Qle_bool_iff, Qle_Rle in Test]; lra. }
  destruct (mean_value (fun x => value (moved p v x) f) (fun x => value (moved p v x) d) (Q2R m)
    (p v))
    as [x [X Mean]].
  { intros x X. apply derives_moved, T, Forall_forall. intros h In%H.
    destruct h as [s e [|[]| | | | |]| | | | | | |]; try discriminate In.
    exact (shows_on_ok prec [] b s e _ (Forall_nil _) (Way x X) In). }
  rewrite moved_nowhere in Mean.
  replace (value p f) with
    (value (moved p v (Q2R m)) f + value (moved p v x) d * (p v - Q2R m)) by lra.
  apply i_add_ok; [apply IH|apply i_mul_ok; [apply enclosure_ok; auto|apply i_range_ok]].
  - intros w. unfold moved. simpl. destruct Pos.eqb; [split; simpl; lra|apply B].
  - destruct V. split; [destruct lo|destruct hi]; simpl in *; rewrite ?Q2R_minus; lra.
Qed.
End MeanValue.

Lemma by_mean_value_ok facts bits b slopes s f :
  forallb (settles facts true) (walls b) &&&
  among (signs_in (centred (bits_prec bits) f b slopes)) s = true ->
  forall p, Forall (holds p) facts -> holds p (Is s f).
Proof.
  intros H p F. tests. apply (among_ok _ _ _ H), signs_in_ok, centred_ok, (walls_ok _ _ _ F Test).
Qed.
Definition by_mean_value ts bits b slopes s f := from ts _ _ (by_mean_value_ok _ bits b slopes s f).
