#pragma once

#include <optional>
#include <vector>

#include "proofs-check/model/instance.hpp"
#include "proofs-check/numeric/interval.hpp"
#include "proofs-check/problems/better.hpp"

namespace armbound {

struct LaiRobbinsConstant {
  struct Arm {
    /// gap / d(mean, best mean), its term of the constant; 0 for a best arm.
    Interval share;
    /// 1 / d(mean, best mean), its pulls per log T. Empty for a best arm, which has no such limit.
    std::optional<Interval> pull_rate;
  };
  Interval constant;
  std::vector<Arm> arms;
};

/// The Lai-Robbins constant. It is an explicit sum, so it needs no witness but a precision.
/// Throws Unproved if that precision gives no finite enclosure.
LaiRobbinsConstant check_lai_robbins(const Instance& instance, long precision,
                                     Better better = Better::kHigher);

}  // namespace armbound
