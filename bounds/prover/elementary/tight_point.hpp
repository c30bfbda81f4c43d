#pragma once

#include "proofs-check/replay/algebra/polynomial.hpp"

namespace armbound::inline proving {

/// Where, with all variables positive, a polynomial's positive terms come nearest to outweighing
/// its negative ones. It is found in floating point, and may be best only nearby.
struct TightPoint {
  std::vector<double> point;
  /// The logarithm of the negative terms over the positive ones.
  double gap;
  /// The two variables that most take each other's place in the terms that matter there.
  std::pair<std::size_t, std::size_t> edge;
};

/// Requires a positive term, and no unknowns but the first so many variables.
TightPoint tight_point_of(const Polynomial& p, std::size_t variables);

}  // namespace armbound::proving
