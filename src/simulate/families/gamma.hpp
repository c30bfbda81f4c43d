#include "src/simulate/families/terms.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

template <>
struct Simulated<families::Gamma> {
  static constexpr double kRewardNanoseconds = 15;
  static constexpr auto kThreshold = Threshold::Kind::kKaufmannKoolen;
  /// Inverse Gamma(shape, scale).
  static constexpr PriorForm kPrior{
      {PriorRole::kShape, PriorRole::kScale}, {0, 0}, kUnderJeffreysPrior};

  static void require_floats(const ExactArm& arm) {
    arm.require(arm.mean >= ten_to(-30) && arm.mean <= ten_to(30), "a mean from 1e-30 to 1e30");
    arm.require(arm.dispersion >= ten_to(-12) && arm.dispersion <= 10, "a shape from 0.1 to 1e12");
  }
  static Rational far_mean(const Prior& prior) { return prior.second / tail_index(prior.first); }
  static double draw_mean(PriorDraws& draws, double shape, double scale) {
    return scale / draws.gamma(shape);
  }
  static Conjugate conjugate(PriorCounts prior, double dispersion, double sum, double pulls) {
    return {prior[1] + sum / dispersion, prior[0] + pulls / dispersion};
  }
  static double natural(QuickDraws& draws, Conjugate law) {
    return -draws.gamma(law.weight) / law.total;
  }
  static double log_tilt(Conjugate law, double s) {
    return -law.weight * std::log1p(s / law.total);
  }

  static double log_likelihood(const LoggedMean& mean, double pulls, double sum) {
    return -sum / mean.value - pulls * mean.log;
  }

  static HWY_INLINE Pack reward(const Source& source, Pack mean, double dispersion) {
    return mean * dispersion * gamma_variate(source, all(1 / dispersion));
  }
  template <class V>
  static HWY_INLINE V divergence(V p, V q, V change) {
    return poisson_divergence(q, p, -change) / q;
  }
  template <class V>
  static HWY_INLINE V variance(V mean) {
    return mean * mean;
  }

  static constexpr bool kLimitIsConcave = false;
  static HWY_INLINE Pack relative_variance(Pack /*mean*/) { return all(1.0); }
  // d(p, q) is the Poisson divergence from 1 to p/q.
  static HWY_INLINE Pack lower_limit(Pack mean, Pack level, Mask wanted) {
    return mean / poisson_upper_limit(all(1.0), level, wanted);
  }
  static HWY_INLINE Pack upper_limit(Pack mean, Pack level, Mask wanted) {
    return mean / poisson_lower_limit(all(1.0), level, wanted);
  }

  static HWY_INLINE Pack posterior(const Source& source, const Seen& seen) {
    return (seen.prior[1] + seen.sum / seen.dispersion) /
           gamma_variate(source, seen.prior[0] + seen.pulls / seen.dispersion);
  }
};

template <>
struct Simulated<families::Exponential> : Simulated<families::Gamma> {
  static HWY_INLINE Pack reward(PackPair uniforms, Pack mean, Pack /*dispersion*/) {
    return -mean * log(uniforms.first);
  }
};

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
