#pragma once

#include <optional>
#include <vector>

#include "proofs-check/model/instance.hpp"
#include "proofs-check/numeric/interval.hpp"

namespace armbound {

/// A guess at the optimal allocation. Nothing in it is trusted.
struct BestArmWitness {
  /// Positive numbers, one per arm, roughly proportional to w*. Unused if the best arm is tied.
  std::vector<Rational> allocation;
  /// A relative distance, in (0, 1), within which each ratio w*_a / w*_best is said to lie.
  Rational radius;
  /// Bits to work with.
  long precision = 0;
};

struct BestArmConstant {
  /// Infinite if two arms tie for best; the lists are then empty.
  Interval c_star;
  /// The optimal weights w*, which are unique.
  std::vector<Interval> weights;
  /// Under w*, the hardest alternative for each rival: the mean to which both it and the best arm
  /// move. Empty for the best arm.
  std::vector<std::optional<Interval>> alternatives;
};

/// Proves enclosures from a witness, by one interval Newton step on the optimality conditions
/// (docs/certificates.md). Their width is about the radius times the witness's error.
/// Throws Unproved if the step does not show the root to be within the radius.
BestArmConstant check_best_arm(const Instance& instance, const BestArmWitness& witness);
/// The same for the arm `best`, whose mean must be above all the others, or below them all.
BestArmConstant check_outermost_arm(const Instance& instance, const BestArmWitness& witness,
                                    std::size_t best);

}  // namespace armbound
