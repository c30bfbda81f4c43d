#pragma once

#include "proofs-check/problems/kinds.hpp"

namespace armbound {

/// A linear bandit of more arms or pieces is only ever solved in part.
constexpr std::size_t kMostSolvedWhole = 500;

/// Throws InputError if the search would take too long. With `uses_structure`, pairs of arms need
/// no dense matrix.
void require_tractable(const Programmes& programmes, int digits, bool uses_structure);

}  // namespace armbound
