#pragma once

#include <cstddef>
#include <vector>

namespace armbound {

/// An arm in the design of a linear bandit.
struct DesignArm {
  std::vector<double> features;
  double pulls;
  /// What a pull costs beyond its worth.
  double loss;
};

/// Marks at most d (d + 1) / 2 arms whose pulls can make the same sum of pulls * x x' at no greater
/// loss, by Caratheodory's theorem. It is in doubles, and a guess.
std::vector<bool> basic_support(std::vector<DesignArm> arms);

}  // namespace armbound
