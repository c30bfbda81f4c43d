(* Theorems as values, and the rules of logic and algebra that make one from others. Each value
   carries its proof. A rule that does not apply gives [nothing], from which nothing follows. *)

From Coq Require Import Reals List Bool Lra.
Require Import ArmboundFunctions ArmboundTerms ArmboundRing ArmboundSigns.
Import ListNotations.
Open Scope R_scope.
Open Scope lazy_bool_scope.

Definition follows (given : list formula) (f : formula) :=
  forall p, Forall (holds p) given -> holds p f.
Record theorem := Proved { given : list formula; claim : formula; proof : follows given claim }.

Definition nothing := Proved [] (Is Any Pi) (fun _ _ => I).

Definition rule (test : bool) g f : (test = true -> follows g f) -> theorem :=
  match test with true => fun H => Proved g f (H eq_refl) | false => fun _ => nothing end.

Definition joined (a b : list formula) := filter (fun f => negb (listed f b)) a ++ b.
Definition all_given (ts : list theorem) := fold_right (fun t => joined (given t)) [] ts.
Definition claims := map claim.

Lemma filtered_ok p (test : formula -> bool) all :
  Forall (holds p) (filter (fun f => negb (test f)) all) ->
  (forall f, test f = true -> holds p f) -> Forall (holds p) all.
Proof.
  rewrite !Forall_forall. intros H K f In. destruct (test f) eqn:E; [auto|].
  apply H, filter_In. now rewrite E.
Qed.

Lemma joined_ok p a b : Forall (holds p) (joined a b) -> Forall (holds p) a /\ Forall (holds p) b.
Proof.
  intros [A B]%Forall_app. split; [|easy]. apply (filtered_ok _ _ _ A). now apply listed_holds.
Qed.

Lemma claims_ok p ts : Forall (holds p) (all_given ts) -> Forall (holds p) (claims ts).
Proof.
  induction ts as [|t ts IH]; [constructor|]. intros [A B]%joined_ok.
  constructor; [now apply proof|auto].
Qed.

(* A rule that reasons at one point, from the claims of some theorems. *)
Definition from ts (test : bool) f
  (H : test = true -> forall p, Forall (holds p) (claims ts) -> holds p f) :=
  rule test (all_given ts) f (fun E p G => H E p (claims_ok p ts G)).

Definition assume f := Proved [f] f (fun p => @Forall_inv _ _ f []).

Definition is_absurd f := match f with Compare s _ _ => among s Never | _ => false end.

Lemma evident_ok facts f : existsb is_absurd facts ||| settles facts true f = true ->
  forall p, Forall (holds p) facts -> holds p f.
Proof.
  intros H p F. destruct existsb eqn:E; [|exact (settles_ok _ _ F f true H)].
  apply existsb_exists in E as [g [In A]]. rewrite Forall_forall in F. apply F in In.
  destruct g; try discriminate. revert A In. now each_sign.
Qed.
Definition evident ts f := from ts _ f (evident_ok _ f).

Definition agree facts := identical (shows facts Unequal).
Lemma agree_ok facts a b p :
  Forall (holds p) facts -> agree facts a b = true -> value p a = value p b.
Proof. intros F. apply identical_ok. exact (shows_ok _ _ F Unequal). Qed.

(* e is another way to write w, whose sign is evident. *)
Lemma combine_ok facts w s e : shows facts s w &&& agree facts w e = true ->
  forall p, Forall (holds p) facts -> holds p (Is s e).
Proof.
  intros H p F. tests. simpl. rewrite <- (agree_ok _ _ _ p F H). now apply (shows_ok facts).
Qed.
Definition combine ts w s e := from ts _ _ (combine_ok _ w s e).

(* Equal terms have one sign. *)
Definition has_twin facts s e f :=
  match f with
  | Compare t a b =>
      among t Equal &&& (alike e a &&& shows facts s b ||| alike e b &&& shows facts s a)
  | _ => false
  end.
Lemma transfer_ok facts s e : existsb (has_twin facts s e) facts = true ->
  forall p, Forall (holds p) facts -> holds p (Is s e).
Proof.
  intros [[t a b| | | | | | |] [In H]]%existsb_exists p F; try discriminate. simpl in H. tests.
  apply (proj1 (Forall_forall _ _) F), compares_difference, (among_ok _ _ _ Test) in In.
  assert (E : value p a = value p b) by (simpl in In; lra). simpl.
  destruct (alike e a &&& shows facts s b) eqn:First; tests;
    apply alike_ok in Test0; subst; [rewrite E|rewrite <- E]; now apply (shows_ok facts).
Qed.
Definition transfer ts s e := from ts _ _ (transfer_ok _ s e).

(* The holes of a shape are variables, which the sides of the first equations fill, in order. *)
Fixpoint sides (left : bool) (holes : list positive) facts :=
  match holes, facts with
  | v :: vs, Compare (Signs false true false) a b :: rest =>
      (v, if left then a else b) :: sides left vs rest
  | _, _ => []
  end.
Lemma rewritten_ok facts holes shape e :
  agree facts (replaced (sides false holes facts) shape) e = true ->
  forall p, Forall (holds p) facts ->
  holds p (Compare Equal (replaced (sides true holes facts) shape) e).
Proof.
  intros H p F. simpl. rewrite <- (agree_ok _ _ _ p F H), !replaced_ok. f_equal. clear H.
  apply FunctionalExtensionality.functional_extensionality. intros w. unfold seen. revert holes.
  induction F as [|f rest E _ IH]; intros [|v vs]; try easy.
  destruct f as [[[] [] []]| | | | | | |]; try easy. simpl. now destruct Pos.eqb.
Qed.
Definition rewritten ts holes shape e := from ts _ _ (rewritten_ok _ holes shape e).

Lemma chained_ok facts a c :
  match facts with
  | f :: Compare s b d :: _ => same f (Compare Equal a b) &&& same_signs s Equal &&& alike d c
  | _ => false
  end = true -> forall p, Forall (holds p) facts -> holds p (Compare Equal a c).
Proof.
  destruct facts as [|f [|[[[] [] []] b d| | | | | | |] rest]]; try discriminate; intros H p F;
    tests;
    try discriminate.
  apply same_ok in Test0. apply alike_ok in H. subst.
  exact (eq_trans (Forall_inv F) (Forall_inv (Forall_inv_tail F))).
Qed.
Definition chained ts a c := from ts _ _ (chained_ok _ a c).

(* The logarithm of a product, whose factors are exponentials, roots, or stated to be positive. *)
Fixpoint logarithm_of facts (e : term) : option term :=
  match e with
  | Num 1 => Some (Num 0)
  | Num (Zpos _) => Some (Ln e)
  | Exp a => Some a
  | Sqrt a => option_map (fun l => Div l (Num 2)) (logarithm_of facts a)
  | _ => if among (stated facts e) Above then Some (Ln e) else
      match e with
      | Inv a => option_map Opp (logarithm_of facts a)
      | Pow n a => option_map (Mul (Num (Z.of_nat n))) (logarithm_of facts a)
      | Mul a b => both Add (logarithm_of facts a) (logarithm_of facts b)
      | _ => None
      end
  end.

Lemma logarithm_of_ok facts p e : Forall (holds p) facts ->
  forall l, logarithm_of facts e = Some l -> value p e = exp (value p l).
Proof.
  intros F.
  assert (Atom : forall a, among (stated facts a) Above = true -> value p a = exp (value p (Ln a))).
  { intros a H. symmetry. apply exp_ln, (among_ok _ _ _ H), stated_ok, F. }
  induction e as [|[|[]|]| | |[] a IH|[] a IHa b IHb|]; intros l H; cbn [logarithm_of] in H;
    try (destruct among eqn:E; [injection H as <-; now apply Atom|]); try discriminate;
    try (injection H as <-; simpl; rewrite ?exp_0, ?exp_ln; try easy; now apply IZR_lt);
    (destruct (logarithm_of facts a); [|discriminate]);
    try (destruct (logarithm_of facts b); [|discriminate]); injection H as <-; simpl;
    rewrite ?(IH _ eq_refl), ?(IHa _ eq_refl), ?(IHb _ eq_refl).
  - now rewrite exp_Ropp.
  - rewrite <- INR_IZR_INZ, <- Rpower_pow by apply exp_pos. unfold Rpower. now rewrite ln_exp.
  - rewrite <- Rpower_sqrt by apply exp_pos. unfold Rpower. now rewrite ln_exp, Rmult_comm.
  - now rewrite exp_plus.
Qed.

Lemma by_logarithms_ok facts a b :
  match logarithm_of facts a, logarithm_of facts b with
  | Some x, Some y => agree facts x y | _, _ => false end = true ->
  forall p, Forall (holds p) facts -> holds p (Compare Equal a b).
Proof.
  intros H p F. destruct (logarithm_of facts a) eqn:A, (logarithm_of facts b) eqn:B; try easy.
  simpl.
  now rewrite (logarithm_of_ok _ _ _ F _ A), (logarithm_of_ok _ _ _ F _ B), (agree_ok _ _ _ p F H).
Qed.
Definition by_logarithms ts a b := from ts _ _ (by_logarithms_ok _ a b).

Lemma logarithm_ok facts a e :
  match logarithm_of facts a with Some x => agree facts x e | None => false end = true ->
  forall p, Forall (holds p) facts -> holds p (Compare Equal (Ln a) e).
Proof.
  intros H p F. destruct logarithm_of eqn:A; [|easy]. simpl.
  now rewrite (logarithm_of_ok _ _ _ F _ A), ln_exp, (agree_ok _ _ _ p F H).
Qed.
Definition logarithm ts a e := from ts _ _ (logarithm_ok _ a e).

(* Rules that do away with hypotheses. *)

Definition but f all := filter (fun g => negb (same g f)) all.
Lemma but_ok p f all : Forall (holds p) (but f all) -> holds p f -> Forall (holds p) all.
Proof. intros H K. apply (filtered_ok _ _ _ H). now intros g ->%same_ok. Qed.

Lemma cases_ok s e t u : same (claim u) (claim t) = true ->
  follows (joined (but (Is s e) (given t)) (but (Is (others s) e) (given u))) (claim t).
Proof.
  intros E%same_ok p [A B]%joined_ok. destruct (Classical_Prop.classic (holds p (Is s e))).
  - eapply proof, but_ok; eauto.
  - rewrite <- E. eapply proof, but_ok; eauto. now apply others_ok.
Qed.
Definition cases s e t u := rule _ _ _ (cases_ok s e t u).

Lemma supposing_ok f t : follows (but f (given t)) (Implies f (claim t)).
Proof. intros p G H. eapply proof, but_ok; eauto. Qed.
Definition supposing f t := Proved _ _ (supposing_ok f t).

Lemma granted_ok ts t :
  follows (joined (filter (fun f => negb (settles (claims ts) true f)) (given t)) (all_given ts))
          (claim t).
Proof.
  intros p [A B%claims_ok]%joined_ok. apply proof, (filtered_ok _ _ _ A).
  intros f. exact (settles_ok _ _ B f true).
Qed.
Definition granted ts t := Proved _ _ (granted_ok ts t).

(* Those that bind no variable, and meet no infinity. *)
Fixpoint is_plain f :=
  match f with
  | Compare _ _ _ | Whole _ => true
  | And f g | Or f g | Implies f g => is_plain f &&& is_plain g
  | _ => false
  end.
Fixpoint with_values values f :=
  match f with
  | Compare s a b => Compare s (replaced values a) (replaced values b)
  | Whole a => Whole (replaced values a)
  | And f g => And (with_values values f) (with_values values g)
  | Or f g => Or (with_values values f) (with_values values g)
  | Implies f g => Implies (with_values values f) (with_values values g)
  | _ => f
  end.
Lemma with_values_ok p values f :
  is_plain f = true -> holds p (with_values values f) <-> holds (seen p values) f.
Proof.
  induction f; simpl; intros H; tests; rewrite ?replaced_ok; try discriminate; tauto.
Qed.

Lemma instance_ok values t : forallb is_plain (claim t :: given t) = true ->
  follows (map (with_values values) (given t)) (with_values values (claim t)).
Proof.
  rewrite forallb_forall. intros H p G. apply with_values_ok; [apply H; now left|]. apply proof.
  rewrite Forall_map, Forall_forall in G. apply Forall_forall. intros f In.
  apply with_values_ok; [apply H; now right|auto].
Qed.
Definition instance values t := rule _ _ _ (instance_ok values t).

(* The way out: a theorem with no hypotheses holds, at any values of its variables. *)
Definition is_proof t f := match given t with [] => same (claim t) f | _ => false end.
Lemma conclude t f p : is_proof t f = true -> holds p f.
Proof.
  unfold is_proof. destruct t as [[] c H]; [|easy]. simpl. intros <-%same_ok. now apply H.
Qed.
