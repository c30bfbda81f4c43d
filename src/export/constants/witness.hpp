#pragma once

#include "bounds/identification/duality.hpp"
#include "src/export/constants/subject.hpp"

// What Coq needs to prove a certificate's claim. These throw InputError if that takes more bits
// than the limit.

namespace armbound {

struct CoqWitness {
  /// Pulls and masses are whole. Each half is empty if its end of the claim needs no proof.
  DualityWitness duality;
  long bits;
};

/// For c*.
CoqWitness coq_witness(const ExportedConstant& constant);
/// For the Lai-Robbins constant, which needs no other witness.
long coq_regret_bits(const ExportedConstant& constant);

/// About how many digits the two ends share; 0 if they are equal or one is infinite.
int shared_digits(const ClaimedEnds& claim);

}  // namespace armbound
