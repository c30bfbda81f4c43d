#pragma once

#include "proofs-check/problems/best_arm.hpp"

// The best arm in either direction.

namespace armbound {

enum class Better { kHigher, kLower };

/// In order. Never empty.
std::vector<std::size_t> best_arms_of(const Instance& instance, Better better);

/// The proof in docs/certificates.md uses only that every rival lies on one side of the best arm.
BestArmConstant check_best_arm(const Instance& instance, const BestArmWitness& witness,
                               Better better);

}  // namespace armbound
