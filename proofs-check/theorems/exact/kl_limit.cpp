#include "proofs-check/theorems/exact/kl_limit.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "proofs-check/model/divergence.hpp"
#include "proofs-check/numeric/ieee.hpp"

// Below, u = 2^-52 bounds the relative error of an operation in any rounding mode.

namespace armbound {
namespace {

/// Within 16 u (1 + |log x|) of log x, for a normal x > 0. The C library's log promises nothing.
double bounded_log(double x) {
  // log x = k log 2 + 2 atanh z, where z = (r - 1) / (r + 1) and r = x / 2^k, so |z| < 0.172.
  int k = 0;
  double r = std::frexp(x, &k);
  if (r < std::numbers::sqrt2 / 2) {
    r *= 2;
    --k;
  }
  const double z = (r - 1) / (r + 1);
  const double w = z * z;
  // The terms left out are under u / 8 of the sum. Those kept are positive and fall thirtyfold,
  // so 2 z series, which is under 0.35, errs by under 8 u of itself. The rest adds 3 u (|log x| +
  // 1).
  double series = 0;
  for (const double term :
       {1. / 19, 1. / 17, 1. / 15, 1. / 13, 1. / 11, 1. / 9, 1. / 7, 1. / 5, 1. / 3, 1.}) {
    series = series * w + term;
  }
  return k * std::numbers::ln2 + 2 * z * series;
}

/// Bounds on n kl(s / n, q), for whole 0 < s <= n < 2^53 and 1e-250 < q < 1.
RoughRange rough_cost(double n, double s, double q) {
  const double successes = s * bounded_log(s / (n * q));
  const double failures = s == n ? 0 : (n - s) * bounded_log((n - s) / (n * (1 - q)));
  // The three roundings of an argument move its log by under 4 u. With those of the products and
  // sums, the error is under 24 u of this size, and 64 u is allowed.
  const double error = 0x1p-46 * (n + std::abs(successes) + std::abs(failures));
  return {successes + failures - error, successes + failures + error};
}

/// Newton's method in log q, from below. Nothing rests on it.
double guess_lower_limit(double p, double each) {
  if (p == 1) return std::exp(-each);
  double q = p - std::sqrt(2 * each * (p < 0.5 ? p * (1 - p) : 0.25));
  if (q < p / 4) q = std::max(q, p * std::exp(-each / p - 1));
  for (double step = 1; step > 1e-6 && q > 1e-250;) {
    const double cost = p * std::log(p / q) + (1 - p) * std::log((1 - p) / (1 - q));
    step = (cost - each) * (1 - q) / (p - q);
    q *= step < 0.1 ? 1 + step * (1 + step / 2) : std::exp(step);
  }
  return q;
}

}  // namespace

std::optional<RoughRange> rough_kl_lower_limit(long pulls, long successes,
                                               const RoughRange& level) {
  if (successes == 0) return RoughRange{0, 0};
  const auto n = static_cast<double>(pulls);
  const auto s = static_cast<double>(successes);
  const double q = guess_lower_limit(s / n, level.hi / n);
  const RoughRange range{q * (1 - 4e-9), q * (1 + 4e-9)};
  // The cost falls as q rises to the mean.
  const bool is_proved = range.lo > 1e-250 && range.hi < s / n * (1 - 0x1p-50) &&
                         rough_cost(n, s, range.lo).lo > level.hi &&
                         rough_cost(n, s, range.hi).hi < level.lo;
  return is_proved ? std::optional(range) : std::nullopt;
}

Interval kl_lower_limit(long pulls, long successes, const Interval& level) {
  const long bits = level.precision();
  if (successes == 0) return {0, bits};
  const Rational mean(successes, pulls);
  const Interval each = level / Interval(pulls, bits);
  // p log(p/q) - p <= kl(p, q) <= p log(p/q) for q <= p. From there, bisect while that is decided.
  const Interval one(1, bits);
  const Mean<Interval> p = enclose_mean<Interval>(Family::kBernoulli, mean, bits);
  Interval lo = (p.value * exp(-each / p.value - one)).lower_end();
  Interval hi = (p.value * exp(-each / p.value)).upper_end();
  for (long step = 0; step < bits; ++step) {
    const Interval q = hull(lo, hi).midpoint();
    const Interval cost =
        unit_divergence<Interval>(Family::kBernoulli, p, {q, one - q}, q - p.value);
    if (!(q < p.value) || !(cost > each || cost < each)) break;
    (cost > each ? lo : hi) = q;
  }
  return hull(lo, hi);
}

}  // namespace armbound
