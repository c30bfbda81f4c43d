#pragma once

#include "src/export/claims/statement.hpp"
#include "src/export/claims/theorem.hpp"

namespace armbound::coq {

/// The whole statement, with no hypothesis: that the claim holds, or that it fails at the point.
/// Throws as `prove` does, and MeetsInfinity.
Theorem prove_statement(const CoqStatement& statement, const std::optional<Point>& point,
                        const std::vector<WrittenStep>& steps);

}  // namespace armbound::coq
