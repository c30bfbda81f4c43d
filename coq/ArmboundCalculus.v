(* Derivatives and limits of terms, and the rules that go along one variable. *)

From Coquelicot Require Import Hierarchy Continuity Derive ElemFct AutoDerive.
From Coq Require Import Reals List Bool Lra.
Require Import ArmboundFunctions ArmboundLambert ArmboundErfc ArmboundAnalysis.
Require Import ArmboundTerms ArmboundSigns ArmboundRules.
Import ListNotations.
Open Scope R_scope.
Open Scope lazy_bool_scope.

Definition rate (f : unary) (a : term) : term :=
  match f with
  | fOpp => Num (-1)
  | fInv => Opp (Pow 2 (Inv a))
  | fPow n => Mul (Num (Z.of_nat n)) (Pow (pred n) a)
  | fLn => Inv a
  | fExp => Exp a
  | fSqrt => Mul (Inv (Num 2)) (Inv (Sqrt a))
  | fFloor => Num 0
  | fErfc => Div (Mul (Num (-2)) (Exp (Opp (Pow 2 a)))) (Sqrt Pi)
  | fW0 => Inv (Mul (Exp (W0 a)) (Add (Num 1) (W0 a)))
  | fWm1 => Div (Wm1 a) (Mul a (Add (Num 1) (Wm1 a)))
  end.

Fixpoint slope (v : positive) (e : term) : term :=
  if lacks v e then Num 0 else
  match e with
  | Un f a => Mul (slope v a) (rate f a)
  | Add a b => Add (slope v a) (slope v b)
  | Mul a b => Add (Mul (slope v a) b) (Mul a (slope v b))
  | _ => Num 1
  end.

Section Facts.
Variable facts : list formula.

Definition is_continuous_at (f : unary) (a : term) :=
  match f with
  | fInv => shows facts Unequal a | fLn => shows facts Above a | fWm1 => shows facts Below a
  | fFloor => false | _ => true
  end.

Definition is_smooth_at (f : unary) (a : term) :=
  is_continuous_at f a &&&
  match f with
  | fSqrt => shows facts Above a
  | fW0 | fWm1 => shows facts Unequal (Add (Num 1) (Un f a))
  | _ => true
  end.

Fixpoint is_smooth (v : positive) (e : term) : bool :=
  lacks v e |||
  match e with
  | Var _ => true
  | Un f a => is_smooth_at f a &&& is_smooth v a
  | Add a b | Mul a b => is_smooth v a &&& is_smooth v b
  | _ => false
  end.

(* As v tends to x. *)
Fixpoint is_continuous (v : positive) (x e : term) : bool :=
  lacks v e |||
  match e with
  | Var _ => true
  | Un f a => is_continuous_at f (put v x a) &&& is_continuous v x a
  | Add a b | Mul a b | Max a b => is_continuous v x a &&& is_continuous v x b
  | _ => false
  end.

Variable p : point.
Hypothesis facts_hold : Forall (holds p) facts.

Ltac signs := repeat match goal with
  | H : shows facts _ _ = true |- _ => apply (shows_ok _ _ facts_hold) in H; simpl in H
  end.

Lemma rate_ok f a :
  is_smooth_at f a = true -> is_derive (unary_value f) (value p a) (value p (rate f a)).
Proof.
  unfold is_smooth_at. intros H. tests.
  destruct f; try discriminate; cbn [is_continuous_at] in *; signs; unfold unary_value;
    cbn [rate value unary_value binary_value]; rewrite <- ?INR_IZR_INZ;
    [..|apply erfc_derives|now apply lambert_w0_derives|now apply lambert_wm1_derives];
    auto_derive; auto; field; auto using Rgt_not_eq.
  now apply Rgt_not_eq, sqrt_lt_R0.
Qed.

Lemma slope_ok v e : is_smooth v e = true -> holds p (Derives v e (slope v e)).
Proof.
  induction e as [w| | | |f a IH|f a IHa b IHb|]; cbn [is_smooth slope]; intros H;
    (destruct lacks eqn:L;
     [eapply is_derive_ext; [intros t; symmetry; now apply lacks_ok|apply @is_derive_const]|]);
    try discriminate.
  - simpl in *. unfold moved. destruct Pos.eqb; [apply @is_derive_id|discriminate].
  - tests. apply (is_derive_comp (unary_value f)); [|now apply IH].
    rewrite moved_nowhere. now apply rate_ok.
  - destruct f; try discriminate; tests; specialize (IHa eq_refl); specialize (IHb H).
    + now apply (is_derive_plus _ _ _ _ _ IHa IHb).
    + pose proof (is_derive_mult _ _ _ _ _ IHa IHb Rmult_comm) as D. cbv beta in D.
      now rewrite moved_nowhere in D.
Qed.

Lemma is_continuous_at_ok f a :
  is_continuous_at f a = true -> continuous (unary_value f) (value p a).
Proof.
  destruct f; cbn [is_continuous_at]; intros H; try discriminate; signs;
    unfold unary_value.
  1-5: apply @ex_derive_continuous; now auto_derive.
  - apply continuous_sqrt.
  - apply @ex_derive_continuous. eexists. apply erfc_derives.
  - apply lambert_w0_continuous.
  - now apply lambert_wm1_continuous.
Qed.

Lemma is_continuous_ok v x e :
  is_continuous v x e = true -> continuous (fun t => value (moved p v t) e) (value p x).
Proof.
  induction e as [w| | | |f a IH|f a IHa b IHb|]; cbn [is_continuous]; intros H;
    (destruct lacks eqn:L;
     [eapply continuous_ext; [intros t; symmetry; now apply lacks_ok|apply continuous_const]|]);
    try discriminate.
  - simpl in *. unfold moved. destruct Pos.eqb; [apply continuous_id|discriminate].
  - tests. apply (continuous_comp _ (unary_value f)); [auto|].
    rewrite <- put_ok. now apply is_continuous_at_ok.
  - destruct f; try discriminate; tests; specialize (IHa eq_refl); specialize (IHb H).
    + exact (continuous_plus _ _ _ IHa IHb).
    + exact (continuous_mult _ _ _ IHa IHb).
    + eapply continuous_ext; [|exact (continuous_scal_l _ (/ 2) _ (continuous_plus _ _ _
        (continuous_plus _ _ _ IHa IHb)
          (continuous_Rabs_comp _ _ (continuous_minus _ _ _ IHa IHb))))].
      intros t. unfold scal, minus, plus, opp; simpl. unfold mult, Rmax, Rabs; simpl.
      destruct Rle_dec, Rcase_abs; lra.
Qed.
End Facts.

(* The first theorem is an equation, whose left side is the slope by the chain rule. *)
Lemma derivative_ok facts v f d :
  match facts with
  | Compare s a b :: _ => among s Equal &&& alike b d &&& agree facts (slope v f) a
  | _ => false
  end &&& is_smooth facts v f = true ->
  forall p, Forall (holds p) facts -> holds p (Derives v f d).
Proof.
  intros H p F. tests. pose proof (slope_ok _ _ F _ _ H) as D.
  destruct facts as [|[s a b| | | | | | |] rest]; try discriminate. tests. simpl in *.
  apply alike_ok in Test0. subst. rewrite (agree_ok _ _ _ p F Test) in D.
  apply Forall_inv, compares_difference, (among_ok _ _ _ Test1) in F. simpl in F.
  now replace (value p d) with (value p a) by lra.
Qed.
Definition derivative ts v f d := from ts _ _ (derivative_ok _ v f d).

(* A premise about every value of v on some way: no other of its hypotheses holds v. *)

Definition still (way : list formula) (t : theorem) :=
  filter (fun f => negb (listed f way)) (given t).
Definition is_still v f :=
  match f with Compare _ a b => lacks v a &&& lacks v b | Whole a => lacks v a | _ => false end.

Lemma is_still_ok p v x f : is_still v f = true -> holds (moved p v x) f <-> holds p f.
Proof. intros H. destruct f; try discriminate; simpl in *; tests; now rewrite !lacks_ok. Qed.

Definition along ts v way t premise (test : bool) (f : formula) :=
  forallb (is_still v) (still way t) &&& same (claim t) premise &&& test = true ->
  follows (joined (still way t) (all_given ts)) f.

Lemma along_ok ts v way t premise test f :
  (test = true -> forall p, Forall (holds p) (claims ts) ->
   (forall x, Forall (holds (moved p v x)) way -> holds (moved p v x) premise) -> holds p f) ->
  along ts v way t premise test f.
Proof.
  intros K H p [A B%claims_ok]%joined_ok. tests. apply K; auto. intros x W.
  apply same_ok in Test as <-. apply proof, (filtered_ok _ (fun f => listed f way));
    [|now apply listed_holds].
  rewrite forallb_forall in Test0. rewrite Forall_forall in *. intros g In.
  apply is_still_ok; auto.
Qed.

Definition beyond (up : bool) (x t : R) := if up then x < t else t < x.
Definition short_of (p : point) (l : limit) (t : R) :=
  match limit_at l with Some e => beyond (is_upper l) t (value p e) | None => True end.

Definition ahead (up : bool) (a b : term) := if up then Sub b a else Sub a b.
Definition before (x : term) (l : limit) :=
  match limit_at l with Some e => [Is Above (ahead (is_upper l) x e)] | None => [] end.
Definition way (v : positive) (y : term) (l : limit) :=
  Is AtLeast (ahead (is_upper l) y (Var v)) :: before (Var v) l.
Definition wholly (by_wholes : bool) (x : term) := if by_wholes then [Whole x] else [].
(* Neither y nor the limit holds v, and y is short of the limit. *)
Definition is_start facts v y l :=
  lacks v y &&& match limit_at l with Some e => lacks v e | None => true end &&&
  forallb (settles facts true) (before y l).

Lemma is_start_ok facts p v y l : Forall (holds p) facts -> is_start facts v y l = true ->
  short_of p l (value p y) /\
  (forall t, short_of p l t -> Forall (holds (moved p v t)) (before (Var v) l)) /\
  (forall t, short_of p l t -> ~ beyond (is_upper l) t (value p y) ->
             Forall (holds (moved p v t)) (way v y l)).
Proof.
  unfold is_start, way, before, short_of. intros F H. tests. rewrite forallb_forall in H.
  destruct l as [up [e|]]; cbn [limit_at is_upper] in *;
    try pose proof (settles_ok _ _ F _ true (H _ (or_introl eq_refl))) as Y; clear H;
    destruct up; repeat split; intros; repeat apply Forall_cons; try apply Forall_nil; simpl in *;
    rewrite ?moved_there, ?lacks_ok by easy; lra.
Qed.

Lemma soon_away p l x : short_of p l x ->
  soon (fun d => beyond (is_upper l) x (away p l d) /\ short_of p l (away p l d)).
Proof.
  unfold short_of, away. destruct l as [up [e|]]; simpl; intros H.
  - exists (if up then value p e - x else x - value p e).
    destruct up; simpl in *; split; intros; lra.
  - pose proof (Rle_abs x). pose proof (Rle_abs (- x)). rewrite Rabs_Ropp in *.
    pose proof (Rabs_pos x).
    exists (/ (Rabs x + 1)). split; [apply Rinv_0_lt_compat; lra|]. intros d [D L].
    apply Rinv_lt_contravar in L; [|nra]. rewrite Rinv_inv in L. destruct up; simpl; lra.
Qed.

Lemma reaches_some p v l f : holds p (Reaches v l false f) ->
  forall margin x, 0 < margin -> short_of p l x ->
  exists t, beyond (is_upper l) x t /\ short_of p l t /\ - margin < value (moved p v t) f.
Proof.
  intros H margin x M X.
  destruct (soon_some _ (soon_and _ _ (soon_away _ _ _ X) (H _ M))) as [d [_ [[A B] D]]].
  exists (away p l d). repeat split; auto. now apply D.
Qed.

Lemma by_value_ok facts v up e f :
  is_continuous facts v e f &&& shows facts AtLeast (put v e f) = true ->
  forall p, Forall (holds p) facts -> holds p (Reaches v (Limit up (Some e)) false f).
Proof.
  intros H p F. tests. intros margin M.
  apply (shows_ok _ _ F) in H. simpl in H. rewrite put_ok in H.
  apply (soon_imp _ _ (soon_near _ _ _ (is_continuous_ok _ _ F _ _ _ Test) M)).
  unfold away. destruct up; simpl; intros; lra.
Qed.
Definition by_value ts v up e f := from ts _ _ (by_value_ok _ v up e f).

(* Within r of the limit, f >= g - c d^a for the distance d; or with -ln d for d, if a < 0. At an
   infinite limit, g is written in the distance. The premise also gives the signs that make g
   continuous at the limit, and not negative there. *)
Section ByLimit.
Variables (ts : list theorem) (t : theorem) (v : positive) (y : term) (l : limit).
Variables (f r g c a : term) (is_slow by_wholes : bool) (of_g : list formula).

Let gap := match limit_at l with
           | Some e => ahead (is_upper l) (Var v) e
           | None => if is_upper l then Var v else Opp (Var v)
           end.
Let distance := if limit_at l then gap else Inv gap.
Let near := [Is Above gap; Is Above (if limit_at l then Sub r gap else Sub (Mul gap r) (Num 1))].
Let finally := match limit_at l with Some e => e | None => Num 0 end.
Let gauge := Power (if is_slow then Opp (Ln distance) else distance) a.
Let facts := claims ts.

Let bounded :=
  Is AtLeast (Add (Sub f (if limit_at l then g else put v distance g)) (Mul c gauge)).

Lemma gap_away p d : is_start facts v y l = true ->
  value (moved p v (away p l d)) gap = if limit_at l then d else / d.
Proof.
  unfold is_start, gap, away. intros H. tests.
  destruct (limit_at l), (is_upper l); simpl; rewrite moved_there, ?lacks_ok by easy; ring.
Qed.

Lemma soon_on_way p :
  Forall (holds p) facts -> is_start facts v y l = true -> lacks v r = true -> value p r > 0 ->
  soon (fun d => (by_wholes = true -> whole (away p l d)) ->
    Forall (holds (moved p v (away p l d))) (near ++ wholly by_wholes (Var v) ++ way v y l)).
Proof.
  intros F Start Lacks Radius. destruct (is_start_ok _ _ _ _ _ F Start) as [Y [_ Way]].
  apply (soon_imp _ _ (soon_and _ _ (soon_away _ _ _ Y) (soon_below _ Radius))).
  intros d D [[Past Short] Close] Wholes. apply Forall_app. split; [|apply Forall_app; split].
  - pose proof (Rinv_0_lt_compat d D). assert (d * / d = 1) by (field; lra).
    pose proof (gap_away p d Start) as Gap.
    repeat constructor; destruct (limit_at l); simpl; rewrite Gap, ?lacks_ok by easy; nra.
  - destruct by_wholes; repeat constructor. simpl. rewrite moved_there. auto.
  - apply Way; [easy|destruct is_upper; simpl in *; lra].
Qed.

Lemma by_limit_ok :
  along ts v (near ++ wholly by_wholes (Var v) ++ way v y l) t (fold_right And bounded of_g)
    (is_start facts v y l &&& lacks v r &&& lacks v c &&& lacks v a &&& shows facts Above r &&&
     shows facts (if is_slow then Below else Above) a &&& is_continuous of_g v finally g &&&
     shows of_g AtLeast (put v finally g) &&& forallb (is_still v) of_g)
    (Reaches v l by_wholes f).
Proof.
  apply along_ok. intros Still p F Premise. tests. intros margin M.
  apply (shows_ok _ _ F) in Test1, Test2. pose proof (soon_on_way p F Test6 Test5 Test2) as Way.
  assert (Parts : forall x, holds (moved p v x) (fold_right And bounded of_g) ->
                            Forall (holds p) of_g /\ holds (moved p v x) bounded).
  { clear - Still. intros x. induction of_g as [|h rest IH]; [easy|]. intros [H Rest].
    apply andb_prop in Still as [First Others]. destruct (IH Others Rest).
    split; [constructor; [now apply (is_still_ok p v x)|]|]; easy. }
  destruct (Classical_Prop.classic (Forall (holds p) of_g)) as [Of_g|Fails].
  2: { apply (soon_imp _ _ Way). intros d _ On Wholes. elim Fails.
       now apply (Parts (away p l d)), Premise, On. }
  apply (shows_ok _ _ Of_g) in Test. simpl in Test. rewrite put_ok in Test.
  assert (Half : 0 < margin / 2) by lra.
  assert (Rate : if is_slow then value p a < 0 else 0 < value p a) by now destruct is_slow.
  apply (soon_imp _ _ (soon_and _ _ Way
    (soon_and _ _ (soon_near _ _ _ (is_continuous_ok _ _ Of_g _ _ _ Test0) Half)
                  (soon_vanishes _ _ (value p c) _ Rate Half)))).
  intros d D [On [[Above_g Below_g] Small]] Wholes.
  destruct (Parts _ (Premise _ (On Wholes))) as [_ Bound]. pose proof (gap_away p d Test6) as Gap.
  set (q := moved p v (away p l d)) in *.
  assert (Distance : value q distance = d).
  { unfold distance. destruct (limit_at l); [easy|]. simpl. now rewrite Gap, Rinv_inv. }
  assert (Gauge : value q gauge = power (if is_slow then - ln d else d) (value p a)).
  { unfold gauge. destruct is_slow; simpl; rewrite Distance; unfold q; now rewrite lacks_ok. }
  assert (G : - (margin / 2) < value q (if limit_at l then g else put v distance g)).
  { unfold finally in *. destruct (limit_at l) eqn:E.
    - unfold q, away. rewrite E. destruct is_upper; lra.
    - rewrite put_ok, Distance. unfold q. rewrite moved_twice. simpl in *.
      rewrite Rplus_0_l in Above_g. lra. }
  assert (Scale : value q c = value p c) by now apply lacks_ok.
  cbn [bounded holds compares AtLeast value binary_value unary_value] in Bound.
  rewrite Gauge, Scale in Bound. lra.
Qed.
Definition by_limit := rule _ _ _ by_limit_ok.
End ByLimit.

Lemma derives_moved p v f d x :
  holds (moved p v x) (Derives v f d) ->
  is_derive (fun t => value (moved p v t) f) x (value (moved p v x) d).
Proof. simpl. rewrite moved_there. apply is_derive_ext. intros t. now rewrite moved_twice. Qed.

Definition bound (is_strict : bool) := if is_strict then Above else AtLeast.

(* From y to the limit f only falls, and it does not end below 0. *)
Lemma monotone_ok ts t v y l f d is_strict :
  along ts v (way v y l) t
    (And (Derives v f d)
      (Is (if is_upper l then mirrored (bound is_strict) else bound is_strict) d))
    (is_start (claims ts) v y l &&& listed (Reaches v l false f) (claims ts))
    (Is (bound is_strict) (put v y f)).
Proof.
  apply along_ok. intros H p F Premise. tests.
  pose proof (reaches_some _ _ _ _ (listed_holds _ _ F _ H)) as Ends.
  destruct (is_start_ok _ _ _ _ _ F Test) as [Y [_ Way]]. cbn [holds]. rewrite put_ok.
  set (G := fun t => value (moved p v t) f). set (D := fun t => value (moved p v t) d).
  assert (Falls : forall a b, ~ beyond (is_upper l) a (value p y) -> beyond (is_upper l) a b ->
                              short_of p l b -> has (bound is_strict) (G a - G b)).
  { intros a b A B S.
    assert (All : forall x, a <= x <= b \/ b <= x <= a -> Forall (holds (moved p v x)) (way v y l)).
    { intros x X. apply Way; unfold short_of in *; destruct (limit_at l), (is_upper l);
        simpl in *; lra. }
    destruct (mean_value G D a b) as [x [X E]]; [intros x X;
      now apply derives_moved, Premise, All|].
    destruct (Premise x (All x X)) as [_ Sign]. cbn [holds] in Sign. fold (D x) in Sign.
    destruct is_upper, is_strict; simpl in *; nra. }
  destruct (Ends 1 _ Rlt_0_1 Y) as [m [M [Short _]]].
  assert (First : has (bound is_strict) (G (value p y) - G m))
    by (apply Falls; auto; destruct is_upper; simpl; lra).
  assert (0 <= G m); [|unfold G in *; destruct is_strict; simpl in *; lra].
  apply Rnot_lt_le. intros Low. destruct (Ends (- G m) m) as [x [X [S High]]]; [lra|easy|].
  assert (has (bound is_strict) (G m - G x)) by (apply Falls; auto; destruct is_upper; simpl in *;
    lra).
  unfold G in *. destruct is_strict; simpl in *; lra.
Qed.
Definition monotone ts t v y l f d is_strict := rule _ _ _ (monotone_ok ts t v y l f d is_strict).

(* If it failed between two limits, it would fail at a minimum, where it cannot be concave. *)
Lemma minimum_ok ts t v y lower upper f d dd is_strict :
  let lo := Limit false lower in let hi := Limit true upper in
  along ts v (before (Var v) lo ++ before (Var v) hi) t
    (And (And (Derives v f d) (Derives v d dd))
         (Implies (Is AtLeast d) (Implies (Is AtMost d)
            (Implies (Is (others (bound is_strict)) f) (Is Below dd)))))
    (is_start (claims ts) v y lo &&& is_start (claims ts) v y hi &&&
     listed (Reaches v lo false f) (claims ts) &&& listed (Reaches v hi false f) (claims ts))
    (Is (bound is_strict) (put v y f)).
Proof.
  intros lo hi. apply along_ok. intros H p F Premise. tests.
  pose proof (reaches_some _ _ _ _ (listed_holds _ _ F _ Test)) as Low_end.
  pose proof (reaches_some _ _ _ _ (listed_holds _ _ F _ H)) as High_end.
  destruct (is_start_ok _ _ _ _ _ F Test1) as [Y1 [Way1 _]].
  destruct (is_start_ok _ _ _ _ _ F Test0) as [Y2 [Way2 _]]. cbn [holds]. rewrite put_ok.
  set (G := fun t => value (moved p v t) f). set (D := fun t => value (moved p v t) d).
  assert (Inside : forall a b x, short_of p lo a -> short_of p hi b -> a <= x <= b ->
                                 short_of p lo x /\ short_of p hi x)
    by (unfold short_of; destruct lower, upper; simpl; intros; lra).
  assert (At : forall a b x, short_of p lo a -> short_of p hi b -> a <= x <= b ->
    Forall (holds (moved p v x)) (before (Var v) lo ++ before (Var v) hi)).
  { intros a b x A B X. destruct (Inside a b x A B X). apply Forall_app. auto. }
  assert (Least : forall a b c, short_of p lo a -> short_of p hi b -> a < c < b ->
                  (forall x, a <= x <= b -> G c <= G x) -> has (bound is_strict) (G c)).
  { intros a b c A B C L. destruct (Premise c (At a b c A B ltac:(lra))) as [[_ Second] Cases].
    apply derives_moved in Second. apply (at_minimum G D a b) in Second; [|easy|].
    - unfold D, G in *. destruct is_strict; simpl in *; lra.
    - intros x X. split; [|auto]. apply derives_moved, Premise, (At a b); auto. }
  assert (Weak : forall x, short_of p lo x -> short_of p hi x -> 0 <= G x).
  { intros x X1 X2. apply Rnot_lt_le. intros Low.
    destruct (Low_end (- G x) x) as [a [A [A1 A2]]], (High_end (- G x) x) as [b [B [B1 B2]]];
      try easy; try lra.
    simpl in A, B. destruct (dips G D a x b) as [c [C L]]; try (unfold G in *; lra).
    - intros z Z. apply derives_moved, Premise, (At a b); auto.
    - pose proof (Least a b c A1 B1 C L). pose proof (L x). destruct is_strict; simpl in *; lra. }
  destruct (Weak _ Y1 Y2) as [Positive|Zero]; [destruct is_strict; unfold G in *; simpl; lra|].
  destruct (Low_end 1 _ Rlt_0_1 Y1) as [a [A [A1 _]]], (High_end 1 _ Rlt_0_1 Y2) as [b [B [B1 _]]].
  apply (Least a b); auto. intros x X. rewrite <- Zero. now apply Weak; apply (Inside a b).
Qed.
Definition minimum ts t v y lower upper f d dd is_strict :=
  rule _ _ _ (minimum_ok ts t v y lower upper f d dd is_strict).
