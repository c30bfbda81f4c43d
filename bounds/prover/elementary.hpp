#pragma once

#include "bounds/prover/proof.hpp"
#include "proofs-check/interruption.hpp"

namespace armbound::inline proving {

/// A proof of a goal that `covering` closes by this step, in rules that need no decision procedure.
/// Null if none is found in time.
Proof without_covering(const Goal& goal, const Step& step, const Deadline& deadline);

}  // namespace armbound::proving
