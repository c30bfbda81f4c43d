#pragma once

#include "proofs-check/problems/best_arm.hpp"
#include "proofs-check/problems/mirror.hpp"

namespace armbound {

/// The hardest alternatives of the arms whose mirror image is `image`, from the constant of that
/// image. They keep their relative accuracy, which 1 - x would lose where a mean is near 0.
std::vector<std::optional<Interval>> mirrored_alternatives(const Mirror& mirror,
                                                           const Instance& image,
                                                           const BestArmConstant& constant);

}  // namespace armbound
