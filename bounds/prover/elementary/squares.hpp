#pragma once

#include "bounds/prover/elementary/expansion.hpp"

namespace armbound::inline proving {

/// Sums of squares which, times the conditions and their products in pairs, add up to a
/// contradiction. No term's degree passes the conditions' by more than `excess`. Throws Unproved if
/// it finds none.
Clash clash_by_squares(const std::vector<Condition>& system, int excess, Allowance& allowance);

}  // namespace armbound::proving
