#include "src/simulate/families/terms.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

/// The logarithm of the Poisson probability of k. Stirling's series is taken at k + 8.
HWY_INLINE Pack log_poisson_mass(Pack k, Pack mean) {
  const Pack n = k + 8.0;
  const Pack inverse_mean = 1.0 / mean;
  Pack back = all(1.0);
  for (double i = 1; i <= 8; ++i) back *= (k + i) * inverse_mean;
  const Pack r = 1.0 / (n * n);
  const Pack stirling = (1.0 / 12 - r * (1.0 / 360 - r * (1.0 / 1260 - r * (1.0 / 1680)))) / n;
  return log(back / sqrt(2 * std::numbers::pi * n)) - stirling -
         poisson_divergence(n, mean, mean - n);
}

/// By inversion below a mean of 10, and from there by transformed rejection (Hoermann 1993).
HWY_INLINE Pack poisson_variate(const Source& source, Pack mean) {
  const Mask small = mean < 10.0;
  Pack result = all(0.0);
  if (any(small)) {
    Pack mass = exp(-mean);
    Pack left = source(0).first - mass;
    // Rounding can leave a little over when the masses have run out.
    for (double k = 1; k < 64 && any(small & (left > 0.0)); ++k) {
      result += one_where(left > 0.0);
      mass *= mean * (1 / k);
      left -= mass;
    }
  }
  const Pack b = 0.931 + 2.53 * sqrt(mean);
  const Pack a = 0.02483 * b - 0.059;
  Mask open = ~small;
  for (std::uint32_t attempt = 0; any(open); ++attempt) {
    const PackPair uniforms = source(attempt);
    const Pack u = uniforms.first - 0.5;
    const Pack edge = 0.5 - abs(u);
    const Pack k = floor((2.0 * a / edge + b) * u + mean + 0.43);
    const Pack height = uniforms.second * (1.1239 + 1.1328 / (b - 3.4)) / (a / (edge * edge) + b);
    const Mask accepted = open & (k >= 0.0) & (log(height) <= log_poisson_mass(k, mean));
    result = select(accepted, k, result);
    open = open & ~accepted;
  }
  return result;
}

template <>
struct Simulated<families::Poisson> {
  static constexpr double kRewardNanoseconds = 15;
  static constexpr auto kThreshold = Threshold::Kind::kKaufmannKoolen;
  /// Gamma(shape, rate).
  static constexpr PriorForm kPrior{
      {PriorRole::kShape, PriorRole::kScale}, {0.5, 0}, kUnderJeffreysPrior};

  static void require_floats(const ExactArm& arm) {
    arm.require(arm.mean <= ten_to(12), "a mean of at most 1e12");
  }
  static Rational far_mean(const Prior& prior) { return (2 * prior.first + 50) / prior.second; }
  static double draw_mean(PriorDraws& draws, double shape, double rate) {
    return draws.gamma(shape) / rate;
  }
  static Conjugate conjugate(PriorCounts prior, double /*dispersion*/, double sum, double pulls) {
    return {prior[0] + sum, prior[1] + pulls};
  }
  static double natural(QuickDraws& draws, Conjugate law) {
    return std::log(draws.gamma(law.total) / law.weight);
  }
  static double log_tilt(Conjugate law, double s) {
    return log_rising(law.total, s) - s * std::log(law.weight);
  }

  static double log_likelihood(const LoggedMean& mean, double pulls, double sum) {
    return times_log(sum, mean.log) - pulls * mean.value;
  }

  static HWY_INLINE Pack reward(const Source& source, Pack mean, double /*dispersion*/) {
    return poisson_variate(source, mean);
  }
  template <class V>
  static HWY_INLINE V divergence(V p, V q, V change) {
    return poisson_divergence(p, q, change);
  }
  template <class V>
  static HWY_INLINE V variance(V mean) {
    return mean;
  }

  static constexpr bool kLimitIsConcave = true;
  static HWY_INLINE Pack lower_limit(Pack mean, Pack level, Mask wanted) {
    return poisson_lower_limit(mean, level, wanted);
  }
  static HWY_INLINE Pack upper_limit(Pack mean, Pack level, Mask wanted) {
    return poisson_upper_limit(mean, level, wanted);
  }

  static HWY_INLINE Pack posterior(const Source& source, const Seen& seen) {
    return gamma_variate(source, seen.prior[0] + seen.sum) / (seen.prior[1] + seen.pulls);
  }
};

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
