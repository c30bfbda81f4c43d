(* The functions of armbound's statements that Coq's library lacks. All are total. *)
From Coq Require Import Reals.
From Coquelicot Require Import Rbar Lub Hierarchy RInt.
Open Scope R_scope.

Definition whole (x : R) : Prop := exists n : Z, x = IZR n.

Definition floor (x : R) : R := IZR (Int_part x).

(* x to the power y, with 0^0 = 1. The values at negative x are a convention. *)
Definition power (x y : R) : R :=
  if Rlt_dec 0 x then Rpower x y else if Req_EM_T y 0 then 1 else 0.

Definition erfc (x : R) : R := 1 - 2 / sqrt PI * RInt (fun t => exp (- t ^ 2)) 0 x.

(* The w >= -1 with w e^w = x, and -1 for x < -1/e. Here w e^w increases with w. *)
Definition lambert_w0 (x : R) : R :=
  real (Lub_Rbar (fun w => w = -1 \/ (-1 <= w /\ w * exp w <= x))).

(* The w <= -1 with w e^w = x for -1/e <= x < 0, and -1 for x < -1/e. Here w e^w decreases. *)
Definition lambert_wm1 (x : R) : R :=
  real (Glb_Rbar (fun w => w = -1 \/ (w <= -1 /\ w * exp w <= x))).
