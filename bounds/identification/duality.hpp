#pragma once

#include <cstddef>
#include <vector>

#include "proofs-check/problems/programme.hpp"

// Witnesses of c* for the top arms that need no fixed-point argument: pulls bound it above, and a
// mixture of alternatives bounds it below. These functions only guess.

namespace armbound {

/// An alternative that moves two arms to one point, which is inside the range of means.
struct PairMove {
  /// The arm of the higher mean, and the other.
  std::size_t high;
  std::size_t low;
  Rational point;
  Rational mass;
};

/// Neither the pulls nor the masses need sum to 1.
struct DualityWitness {
  std::vector<Rational> pulls;
  std::vector<PairMove> mixture;
};

/// For the best arm, to about `digits` digits: at the optimal weights each rival meets it where
/// that is cheapest, with a mass that gives all rivals the same load. Requires that there is no
/// tie.
DualityWitness best_arm_duality(const Instance& instance, int digits);

/// What the witness of a valid certificate of the kind `top` holds. Requires that there is no tie.
DualityWitness top_arms_duality(const Problem& problem, const ProgrammeWitness& witness);

/// With numbers of `digits` digits, and without the moves that together have a negligible mass.
DualityWitness shortened(DualityWitness witness, const Instance& instance, int digits);

}  // namespace armbound
