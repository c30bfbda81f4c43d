#pragma once

#include <optional>

#include "proofs-check/numeric/interval.hpp"

// The least q with pulls * kl(successes / pulls, q) <= level, for level > 0.

namespace armbound {

/// Proved bounds on a number, as doubles.
struct RoughRange {
  double lo;
  double hi;
};

Interval kl_lower_limit(long pulls, long successes, const Interval& level);

/// To about eight digits, in any rounding mode. Empty if doubles do not show it.
std::optional<RoughRange> rough_kl_lower_limit(long pulls, long successes, const RoughRange& level);

}  // namespace armbound
