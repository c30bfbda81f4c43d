#pragma once

#include <optional>
#include <vector>

#include "proofs-check/theorems/decision/decision.hpp"

// How much data a decision would take. In doubles: it is an estimate, and nothing rests on it.

namespace armbound {

/// The trials to give each arm, if the sample means were the true ones; they are whole, and rounded
/// up to two digits.
///
/// With any number of looks, they come on top of the data, and are about the fewest at which the
/// same means would name the leader. With one look they are those of a new experiment, which then
/// beats each rival about four times in five.
///
/// Every arm must have trials, and the leader must lead alone. Empty if that is more than
/// 10^18 in all.
std::optional<std::vector<double>> plan_trials(const Observations& data, std::size_t leader,
                                               const Rational& delta, Looks looks);

}  // namespace armbound
