#if defined(ARMBOUND_SIMD_BETS) == defined(HWY_TARGET_TOGGLE)
#ifdef ARMBOUND_SIMD_BETS
#undef ARMBOUND_SIMD_BETS
#else
#define ARMBOUND_SIMD_BETS
#endif

#include "src/simulate/simd/pack.hpp"

// A bet that one arm's mean is above another's less a margin, over one block of pulls. If it is
// not, the bet's factor has a mean of at most 1: docs/betting.md has the proof.

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

/// Some rewards x of one arm. Those with a range are scaled to [0, 1].
struct Haul {
  Pack pulls;
  Pack sum;
  /// The sum of x (1 - x), which is 0 for Bernoulli arms. Gaussian arms have no use for it.
  Pack inside;
};

/// The terms of a bet. They, and the block's counts, must be fixed before its first reward.
struct Bet {
  /// Any gap that is not negative: the one, margin included, at which the bet gains most.
  Pack gap;
  /// Of one reward. For Gaussian arms they must be the true ones.
  Pack high_variance;
  Pack low_variance;
  /// For rewards with a range: in (0, 1 - margin). The low arm's is greater by the margin.
  Pack centre;
};

/// At most the sum of log(1 + stake (x - centre)) over a haul of at least one reward.
///
/// The third derivative in x is positive. So the parabola that meets this function at 0 and touches
/// it at any c lies below it on [0, 1]. The sum of that parabola needs only the first two moments,
/// and is the sum of the function itself over rewards at 0 and c that have the same moments.
HWY_INLINE Pack least_log_gain(const Haul& haul, Pack stake, Pack centre) {
  const Pack squares = haul.sum - haul.inside;
  const Mask has_mass = squares > 0.0;
  const Pack touch = select(has_mass, squares / haul.sum, all(1.0));
  const Pack mass = where(has_mass, haul.sum / touch);
  const Pack at_zero = 1.0 - stake * centre;
  return (haul.pulls - mass) * log(at_zero) + mass * log(mul_add(stake, touch, at_zero));
}

/// The logarithm of the bet's factor, or less. Each arm must have been pulled.
HWY_INLINE Pack log_factor(const Bet& bet, const Haul& high, const Haul& low, double margin,
                           bool has_range) {
  const Pack noise = bet.high_variance / high.pulls + bet.low_variance / low.pulls;
  // Each arm has this stake in all, which is what makes their common level cancel.
  Pack stake = bet.gap / noise;
  if (!has_range)
    return stake * (high.sum / high.pulls - low.sum / low.pulls + margin - 0.5 * bet.gap);
  // No reward may cost more than this part of the wealth.
  constexpr double kMostLoss = 0.95;
  const Pack low_centre = (1 - margin) - bet.centre;
  stake = min(stake, kMostLoss * min(high.pulls / bet.centre, low.pulls / low_centre));
  const Haul mirrored{low.pulls, low.pulls - low.sum, low.inside};
  return least_log_gain(high, stake / high.pulls, bet.centre) +
         least_log_gain(mirrored, stake / low.pulls, low_centre);
}

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
