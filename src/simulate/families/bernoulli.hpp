#include "src/simulate/families/terms.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

template <>
struct Simulated<families::Bernoulli> {
  static constexpr double kRewardNanoseconds = 3;
  static constexpr auto kThreshold = Threshold::Kind::kGarivierKaufmann;
  /// Beta(a, b), and by default uniform.
  static constexpr PriorForm kPrior{
      {PriorRole::kShape, PriorRole::kShape},
      {1, 1},
      "Kaufmann, Korda and Munos 2012, for the uniform prior and means inside (0, 1)"};

  static void require_floats(const ExactArm& /*arm*/) {}
  static Rational far_mean(const Prior& /*prior*/) { return 1; }
  static double draw_mean(PriorDraws& draws, double a, double b) {
    const double x = draws.gamma(a);
    return x / (x + draws.gamma(b));
  }
  static Conjugate conjugate(PriorCounts prior, double /*dispersion*/, double sum, double pulls) {
    return {prior[0] + sum, prior[0] + prior[1] + pulls};
  }
  static double natural(QuickDraws& draws, Conjugate law) {
    const double successes = draws.gamma(law.total);
    return std::log(successes / draws.gamma(law.weight - law.total));
  }
  static double log_tilt(Conjugate law, double s) {
    return log_rising(law.total, s) + log_rising(law.weight - law.total, -s);
  }

  static double log_likelihood(const LoggedMean& mean, double pulls, double sum) {
    return times_log(sum, mean.log) + times_log(pulls - sum, mean.log_complement);
  }

  static HWY_INLINE Mask succeeds(PackPair uniforms, Pack mean) { return uniforms.first < mean; }
  static HWY_INLINE Pack reward(PackPair uniforms, Pack mean, Pack /*dispersion*/) {
    return one_where(succeeds(uniforms, mean));
  }
  template <class V>
  static HWY_INLINE V divergence(V p, V q, V change) {
    return poisson_divergence(p, q, change) +
           poisson_divergence(1.0 - p, (1.0 - p) - change, -change);
  }
  template <class V>
  static HWY_INLINE V close_divergence(V p, V q, V change) {
    const V failures = (1.0 - p) + (1.0 - q);
    const V unit = change / ((p + q) * failures);
    const V up = unit * failures;
    const V down = unit * (p + q);
    const V value = mul_add(up, mul_add(-p, atanh_excess(up), change),
                            down * mul_add(1.0 - p, atanh_excess(down), change));
    const auto close = max(abs(up), abs(down)) <= 0.2;
    if (HWY_LIKELY(!any(~close))) return value;
    return select(close, value, divergence(p, q, change));
  }
  template <class V>
  static HWY_INLINE V variance(V mean) {
    return mean * (1.0 - mean);
  }

  static constexpr bool kLimitIsConcave = true;
  static HWY_INLINE Pack lower_limit(Pack mean, Pack level, Mask wanted) {
    return limit_towards_zero<true>(mean, 1.0 - mean, level, wanted).first;
  }
  static HWY_INLINE Pack upper_limit(Pack mean, Pack level, Mask wanted) {
    return 1.0 - lower_limit(1.0 - mean, level, wanted);
  }
  /// One solve serves both sides, by symmetry.
  static HWY_INLINE Pack either_limit(Pack mean, Pack level, Mask is_lower, Mask wanted) {
    const Pack q = lower_limit(select(is_lower, mean, 1.0 - mean), level, wanted);
    return select(is_lower, q, 1.0 - q);
  }

  /// The odds.
  static HWY_INLINE Pack posterior(const Source& source, const Seen& seen) {
    return gamma_variate(source, seen.prior[0] + seen.sum) /
           gamma_variate(source, seen.prior[1] + (seen.pulls - seen.sum), kLaterAttempts);
  }
};

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
