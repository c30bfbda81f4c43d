#pragma once

#include "bounds/prover/elementary/cut.hpp"
#include "bounds/prover/proof.hpp"

namespace armbound::inline proving {

/// A tree of `cases` and `identity`, and the facts that it rests on.
struct Refutation {
  Proof proof;
  std::set<Condition> used;
};

/// That conditions on polynomials have no solution. It eliminates the last variable first. Empty if
/// they have one; throws Unproved if it cannot tell within the allowance.
std::optional<Refutation> refutation_of(const std::vector<Condition>& system, const CutStyle& style,
                                        Allowance& allowance);

}  // namespace armbound::proving
