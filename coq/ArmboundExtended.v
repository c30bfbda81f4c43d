(* Functions with infinite values, for statements in which a divergence may be infinite. *)

From Coq Require Import Reals.
From Coquelicot Require Import Rbar.
Open Scope R_scope.

(* p ln(p/q), which is infinite for q = 0 < p. *)
Definition relative (p q : R) : Rbar :=
  if Rlt_dec 0 p then if Req_EM_T q 0 then p_infty else Finite (p * ln (p / q))
  else Finite (p * ln (p / q)).

Definition Rbar_exp (x : Rbar) : Rbar :=
  match x with Finite r => Finite (exp r) | p_infty => p_infty | m_infty => Finite 0 end.
Definition Rbar_ln (x : Rbar) : Rbar := match x with Finite r => Finite (ln r) | _ => x end.
Definition Rbar_sqrt (x : Rbar) : Rbar := match x with Finite r => Finite (sqrt r) | _ => x end.

Definition Rbar_larger (x y : Rbar) : Rbar :=
  match x, y with
  | Finite a, Finite b => Finite (Rmax a b)
  | p_infty, _ | _, m_infty => x
  | _, _ => y
  end.
