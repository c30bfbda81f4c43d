(* The functions of armbound's statements that Coq's library lacks. All are total. *)
From Coq Require Import Reals.
From Coquelicot Require Import Rbar Lub Hierarchy RInt.
Open Scope R_scope.

Definition whole (x : R) : Prop := exists n : Z, x = IZR n.

Definition floor (x : R) : R := IZR (Int_part x).

(* x to the power y, with 0^0 = 1. It is 0 where it has no value, as for (-1)^0.5. *)
Definition power (x y : R) : R :=
  if Rlt_dec 0 x then Rpower x y else if Req_EM_T y (floor y) then powerRZ x (Int_part y) else 0.

(* f a + f (a + 1) + ... + f b, or 0 if b < a. *)
Fixpoint terms_from (a : R) (count : nat) (f : R -> R) : R :=
  match count with O => 0 | S rest => f a + terms_from (a + 1) rest f end.
Definition sum (a b : R) (f : R -> R) : R := terms_from a (Z.to_nat (Int_part (b - a) + 1)) f.

Definition erfc (x : R) : R := 1 - 2 / sqrt PI * RInt (fun t => exp (- t ^ 2)) 0 x.

(* The w >= -1 with w e^w = x, and -1 for x < -1/e. Here w e^w increases with w. *)
Definition lambert_w0 (x : R) : R :=
  real (Lub_Rbar (fun w => w = -1 \/ (-1 <= w /\ w * exp w <= x))).

(* The w <= -1 with w e^w = x for -1/e <= x < 0, and -1 for x < -1/e. Here w e^w decreases. *)
Definition lambert_wm1 (x : R) : R :=
  real (Glb_Rbar (fun w => w = -1 \/ (w <= -1 /\ w * exp w <= x))).
