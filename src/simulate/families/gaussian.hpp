#include "src/simulate/families/terms.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

template <>
struct Simulated<families::Gaussian> {
  static constexpr double kRewardNanoseconds = 15;
  static constexpr auto kThreshold = Threshold::Kind::kKaufmannKoolen;
  /// A normal law, by its mean and its standard deviation.
  static constexpr PriorForm kPrior{
      {PriorRole::kLocation, PriorRole::kScale}, {0, 0}, kUnderJeffreysPrior};

  static void require_floats(const ExactArm& arm) {
    arm.require(arm.dispersion >= ten_to(-60) && arm.dispersion <= ten_to(60),
                "a standard deviation from 1e-30 to 1e30");
    arm.require(arm.mean * arm.mean <= ten_to(18) * arm.dispersion,
                "a mean within 1e9 standard deviations of 0");
    arm.require(arm.dispersion >= ten_to(-12) * arm.widest_dispersion,
                "a standard deviation at least 1e-6 of the largest");
  }
  static Rational far_mean(const Prior& prior) {
    return std::max(prior.first, -prior.first) + 10 * prior.second;
  }
  static double draw_mean(PriorDraws& draws, double centre, double deviation) {
    return centre + deviation * draws.normal();
  }
  static Conjugate conjugate(PriorCounts prior, double dispersion, double sum, double pulls) {
    return {(prior[0] + sum) / dispersion, (prior[1] + pulls) / dispersion};
  }
  static double natural(QuickDraws& draws, Conjugate law) {
    return law.total / law.weight + draws.normal() / std::sqrt(law.weight);
  }
  static double log_tilt(Conjugate law, double s) { return s * (law.total + s / 2) / law.weight; }

  static double log_likelihood(const LoggedMean& mean, double pulls, double sum) {
    return -(sum - pulls * mean.value) * (sum - pulls * mean.value) / (2 * pulls);
  }

  static HWY_INLINE Pack reward(PackPair uniforms, Pack mean, Pack dispersion) {
    return mul_add(sqrt(dispersion), normal(uniforms), mean);
  }
  template <class V>
  static HWY_INLINE V divergence(V /*p*/, V /*q*/, V change) {
    return 0.5 * change * change;
  }
  template <class V>
  static HWY_INLINE V variance(V mean) {
    return like(mean, 1.0);
  }

  static constexpr bool kLimitIsConcave = true;
  static HWY_INLINE Pack lower_limit(Pack mean, Pack level, Mask /*wanted*/) {
    return mean - sqrt(2.0 * level);
  }
  static HWY_INLINE Pack upper_limit(Pack mean, Pack level, Mask /*wanted*/) {
    return mean + sqrt(2.0 * level);
  }

  static HWY_INLINE Pack posterior(const Source& source, const Seen& seen) {
    const Pack count = seen.prior[1] + seen.pulls;
    return (seen.prior[0] + seen.sum + sqrt(seen.dispersion * count) * normal(source(0))) / count;
  }
};

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
