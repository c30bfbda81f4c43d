#pragma once

#include "bounds/prover/elementary/expansion.hpp"

namespace armbound::inline proving {

/// A clash; or else the cases cut >= 0 and cut <= 0.
struct Subdivision {
  Clash clash;
  Polynomial cut;
  std::vector<Subdivision> parts;
};

bool is_affine(const Polynomial& p);

/// Cuts the region of some affine facts into simplices, which may be unbounded, until on each the
/// fact has no positive coefficient in the distances to the sides. Empty if the fact seems to hold
/// somewhere. Throws Unproved if that takes too long.
std::optional<Subdivision> subdivision_against(const Condition& fact, std::vector<Condition> affine,
                                               Allowance& allowance);

}  // namespace armbound::proving
