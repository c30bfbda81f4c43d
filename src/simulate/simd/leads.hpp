#if defined(ARMBOUND_SIMD_LEADS) == defined(HWY_TARGET_TOGGLE)
#ifdef ARMBOUND_SIMD_LEADS
#undef ARMBOUND_SIMD_LEADS
#else
#define ARMBOUND_SIMD_LEADS
#endif

#include "src/simulate/simd/bets.hpp"

// How the betting test reads the past, and sizes its bets. No guarantee depends on the constants,
// which were tuned on random instances of 2 to 20 arms.

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

/// What the past says of one arm.
struct Record {
  Pack pulls;
  Pack sum;
  Pack mean;
  /// A Gaussian arm's variance; else its variance over that of a Bernoulli arm of the same mean.
  Pack spread;
};

/// That ratio, as if one more reward had been seen, and were 0 or 1. It is positive.
HWY_INLINE Pack relative_spread(const Haul& past) {
  const Pack bernoulli = (past.sum + 0.5) * (past.pulls - past.sum + 0.5);
  return max(1.0 - past.inside * (past.pulls + 1.0) / bernoulli, all(1e-12));
}

/// What the past says of the lead of one arm over another, margin included.
struct Lead {
  HWY_INLINE Lead(const Record& high, const Record& low, double margin, bool has_range)
      : seen{high.mean - low.mean + margin, high.spread, low.spread, all(0.0)} {
    if (has_range) {
      seen.centre = (1 - margin) * (high.sum + low.sum + 0.5) / (high.pulls + low.pulls + 1.0);
      seen.high_variance *= seen.centre * (1.0 - seen.centre);
      seen.low_variance *= (seen.centre + margin) * ((1 - margin) - seen.centre);
    }
    const Pack high_pulls = high.pulls + 0.5;
    const Pack low_pulls = low.pulls + 0.5;
    const Pack precision =
        high_pulls * low_pulls / (seen.high_variance * low_pulls + seen.low_variance * high_pulls);
    inverse_error = sqrt(precision);
    score = seen.gap * inverse_error;
    worth = 0.5 * (seen.high_variance + seen.low_variance) * precision;
  }

  /// Its gap is about the posterior mean of the true one, under a prior that is positive and spread
  /// over many scales, around an eighth of a standard deviation. `doubt` is taken off the score.
  [[nodiscard]] HWY_INLINE Bet bet(Pack doubt) const {
    constexpr double kPriorWorth = 90;
    // A high score overrules the prior.
    const Pack known = worth * (1.0 + 0.1 * (score * score) * (score * score));
    const Pack trust = known / (known + kPriorWorth);
    const Pack centre = 0.5 * trust * (score - 0.8 - doubt);
    return {(centre + sqrt(mul_add(centre, centre, 2.0 * trust))) / inverse_error,
            seen.high_variance, seen.low_variance, seen.centre};
  }

  /// With the sample's own gap, which may be negative.
  Bet seen;
  Pack inverse_error;
  /// The lead in standard errors.
  Pack score;
  /// How many pulls of one arm have this error.
  Pack worth;
};

/// The best of many sample means flatters its arm, unless the second best is well behind it.
HWY_INLINE Pack doubt_of_leader(double log_rivals, const Lead& over_second) {
  return 3.0 * log_rivals / (1.0 + 7.0 * over_second.score * over_second.score);
}

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
