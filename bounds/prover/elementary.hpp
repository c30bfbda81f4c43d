#pragma once

#include "bounds/prover/proof.hpp"
#include "proofs-check/interruption.hpp"

namespace armbound::inline proving {

/// A proof of a goal that `covering` closes by this step, in rules that need no decision procedure.
/// They are `lemma`, `cases`, `identity` and `evident`. Null if none is found in time. Work is
/// counted and not timed, so the proof depends on the clock only if the deadline passes.
Proof without_covering(const Goal& goal, const Step& step, const Deadline& deadline);

}  // namespace armbound::proving
