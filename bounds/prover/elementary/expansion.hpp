#pragma once

#include "bounds/prover/elementary/conflict.hpp"
#include "proofs-check/replay/region.hpp"

namespace armbound::inline proving {

/// Products for the rule `identity`, and the conditions under which they are a contradiction.
struct Clash {
  std::vector<Condition> needs;
  std::vector<std::vector<Fraction>> products;
};

/// Writes a fact of the core in powers of the distances to the bounds on v: Bernstein's form
/// between two, and Taylor's beyond one. It is a clash if the coefficients are not positive, or one
/// is and completes a square. All that the clash needs holds at the conflict's point, or is a fact,
/// or is a bound made strict. Of several clashes, it gives one that needs least beyond the region.
std::optional<Clash> clash_by_expansion(Conflict& conflict, const Region& region,
                                        Allowance& allowance);

}  // namespace armbound::proving
