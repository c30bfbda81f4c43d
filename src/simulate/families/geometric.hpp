#include "src/simulate/families/terms.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

/// A reward of mean m counts the failures before a success, whose chance is 1 / (1 + m).
template <>
struct Simulated<families::Geometric> {
  static constexpr double kRewardNanoseconds = 15;
  static constexpr auto kThreshold = Threshold::Kind::kKaufmannKoolen;
  /// Beta(a, b) on the chance of success.
  static constexpr PriorForm kPrior{
      {PriorRole::kShape, PriorRole::kShape}, {0, 0.5}, kUnderJeffreysPrior};

  static void require_floats(const ExactArm& arm) {
    arm.require(arm.mean <= ten_to(12), "a mean of at most 1e12");
  }
  static Rational far_mean(const Prior& prior) {
    return (2 * prior.second + 50) / tail_index(prior.first);
  }
  static double draw_mean(PriorDraws& draws, double a, double b) {
    const double successes = draws.gamma(a);
    return draws.gamma(b) / successes;
  }
  static Conjugate conjugate(PriorCounts prior, double /*dispersion*/, double sum, double pulls) {
    return {prior[1] + sum, prior[0] + pulls};
  }
  static double natural(QuickDraws& draws, Conjugate law) {
    const double successes = draws.gamma(law.weight);
    return -std::log1p(successes / draws.gamma(law.total));
  }
  static double log_tilt(Conjugate law, double s) {
    return log_rising(law.total, s) - log_rising(law.total + law.weight, s);
  }

  static double log_likelihood(const LoggedMean& mean, double pulls, double sum) {
    return -times_log(sum, std::log1p(1 / mean.value)) - pulls * std::log1p(mean.value);
  }

  /// By inversion: k or more failures have probability (1 + 1/m)^-k. No uniform is small enough to
  /// give a failure at a mean of 1e-30.
  static HWY_INLINE Pack reward(PackPair uniforms, Pack mean, Pack /*dispersion*/) {
    return floor(-log(uniforms.first) / hn::Log1p(kDoubles, 1.0 / max(mean, all(1e-30))));
  }
  /// The Bernoulli divergence of the two chances of success, times the 1 + p trials of a pull.
  template <class V>
  static HWY_INLINE V divergence(V p, V q, V change) {
    const V ratio = (1.0 + p) / (1.0 + q);
    const V shift = change / (1.0 + q);
    return poisson_divergence(like(p, 1.0), ratio, -shift) +
           poisson_divergence(p, q * ratio, shift);
  }
  template <class V>
  static HWY_INLINE V variance(V mean) {
    return mean * (1.0 + mean);
  }

  /// -1/q has the slope (1 + 1/q) / (q - mean) in the level, which falls.
  static constexpr bool kLimitIsConcave = false;
  static HWY_INLINE Pack relative_variance(Pack mean) { return 1.0 + 1.0 / mean; }
  // A limit is the odds of failure at a Bernoulli limit: of failure, or of success.
  static HWY_INLINE Pack lower_limit(Pack mean, Pack level, Mask wanted) {
    const Pack success = 1.0 / (1.0 + mean);
    const auto [failure, fall] =
        limit_towards_zero<true>(mean * success, success, level * success, wanted);
    return failure / (success + fall);
  }
  static HWY_INLINE Pack upper_limit(Pack mean, Pack level, Mask wanted) {
    const Pack success = 1.0 / (1.0 + mean);
    const auto [least, fall] =
        limit_towards_zero<true>(success, mean * success, level * success, wanted);
    return (mean * success + fall) / least;
  }

  static HWY_INLINE Pack posterior(const Source& source, const Seen& seen) {
    return gamma_variate(source, seen.prior[1] + seen.sum) /
           gamma_variate(source, seen.prior[0] + seen.pulls, kLaterAttempts);
  }
};

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
