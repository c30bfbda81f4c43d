#pragma once

#include <functional>

#include "proofs-check/theorems/decision/decision.hpp"

namespace armbound {

constexpr long kBetBits = 96;

/// The logarithm of the wealth of a bet that an arm's mean lies beyond a level, by the bet's size.
/// The level is inside the range of means. Empty if the wealth is 0.
///
/// The wealth falls as the level moves in the bet's direction. If the true mean is not beyond the
/// level, each of the arm's rewards multiplies the wealth by a factor of mean at most 1. (For
/// unknown variances it is only below a martingale of the arm's own: see `are_bets_apart`.)
using ArmBets = std::function<std::optional<Interval>(const Interval& size, const Rational& level)>;

/// The bets that the mean of `arm` is higher (`side` 1) or lower (-1), in a test against `other`.
ArmBets bets_on(const Observations& data, std::size_t arm, int side, std::size_t other);

/// Whether the product of two arms' wealths need not be a supermartingale.
inline bool are_bets_apart(const Model& sample) {
  return std::holds_alternative<const UnknownVarianceModel*>(sample.form());
}

}  // namespace armbound
