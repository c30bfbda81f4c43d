#if defined(ARMBOUND_SIMD_DIVERGENCE) == defined(HWY_TARGET_TOGGLE)
#ifdef ARMBOUND_SIMD_DIVERGENCE
#undef ARMBOUND_SIMD_DIVERGENCE
#else
#define ARMBOUND_SIMD_DIVERGENCE
#endif

#include <numbers>

#include "src/simulate/simd/floats.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

// Every family's divergence is built from this one, as in the checker. Sample means come as close
// as 1/t^2, so here too no formula may subtract nearly equal numbers.

/// (2 atanh z - 2 z) / z, for |z| <= 0.2.
HWY_INLINE Pack atanh_excess(Pack z) {
  const Pack z2 = z * z;
  const Pack z4 = z2 * z2;
  Pack even = all(2.0 / 19);
  Pack odd = all(2.0 / 21);
  for (const double n : {15.0, 11.0, 7.0, 3.0}) {
    even = mul_add(even, z4, all(2 / n));
    odd = mul_add(odd, z4, all(2 / (n + 2)));
  }
  return z2 * mul_add(odd, z2, even);
}

/// p log(p/q) + q - p, for p >= 0 and q > 0, given change = q - p.
HWY_INLINE Pack poisson_divergence(Pack p, Pack q, Pack change) {
  // The difference of the bit patterns gives a k with q / (2^k p) within 2^0.59 of 1. Then
  // log(q/p) = k log 2 + 2 atanh z, with |z| <= 0.2.
  const Words shift = (bits_of(q) - bits_of(p) + all_words(std::uint64_t{1} << 51)) &
                      all_words(std::uint64_t{0xFFF} << 52);
  const Pack scaled = from_bits(bits_of(q) - shift);
  const Mask near = scaled == q;
  const Pack z = select(near, change, scaled - p) / (scaled + p);
  const Pack tail = atanh_excess(z);
  const Pack close = z * (change - p * tail);
  if (!any(~near)) return close;
  const Words biased = hn::ShiftRight<52>(shift ^ all_words(std::uint64_t{1} << 63));
  const Pack k = from_bits(biased | bits_of(all(0x1p52))) - (0x1p52 + 2048);
  const Pack far = change - p * mul_add(z, tail + 2.0, k * std::numbers::ln2);
  return select(p == 0.0, q, select(near, close, far));
}

// The same two in single precision.

HWY_INLINE Floats atanh_excess(Floats z) {
  const Floats z2 = z * z;
  const Floats later = mul_add(z2, floats(2.0 / 9), floats(2.0 / 7));
  return z2 * mul_add(later, z2 * z2, mul_add(z2, floats(2.0 / 5), floats(2.0 / 3)));
}

HWY_INLINE Floats poisson_divergence(Floats p, Floats q, Floats change) {
  const hn::ScalableTag<std::int32_t> whole;
  const auto halvings =
      hn::ShiftRight<23>(hn::BitCast(whole, q) - hn::BitCast(whole, p) + hn::Set(whole, 1 << 22));
  const Floats scaled = hn::BitCast(kFloats, hn::BitCast(whole, q) - hn::ShiftLeft<23>(halvings));
  const FloatMask near = scaled == q;
  const Floats z = select(near, change, scaled - p) / (scaled + p);
  const Floats tail = atanh_excess(z);
  const Floats far =
      change - p * mul_add(z, tail + 2.0, hn::ConvertTo(kFloats, halvings) * std::numbers::ln2);
  return select(p == 0.0, q, select(near, z * (change - p * tail), far));
}

// KL confidence limits at dispersion 1, to a relative error of about 1e-13. Each solver starts
// beyond the root of a convex function, from where Newton's method converges monotonically.

/// The square root of that error.
constexpr double kLastStep = 3e-7;

/// The q >= mean at Poisson divergence `level`.
HWY_INLINE Pack poisson_upper_limit(Pack mean, Pack level, Mask wanted) {
  Pack reach = level + sqrt(level * (level + 2.0 * mean));  // as d >= reach^2 / (2 q)
  while (any(wanted)) {
    const Pack q = mean + reach;
    const Pack step = (poisson_divergence(mean, q, reach) - level) * q / reach;
    reach -= where(wanted, step);
    wanted = wanted & (step > kLastStep * reach);
  }
  return mean + reach;
}

/// The q <= mean at the Poisson or the Bernoulli divergence `level`, and mean - q. Only Bernoulli's
/// uses `rest`, which is 1 - mean.
template <bool kBernoulli>
HWY_INLINE PackPair limit_towards_zero(Pack mean, Pack rest, Pack level, Mask wanted) {
  wanted = wanted & (mean > 0.0);
  const Pack a = level * mean;
  // The variance on the way is at most mean (1 - q), or mean.
  Pack reach = kBernoulli ? a + sqrt(a * (a + 2.0 * rest)) : sqrt(2.0 * a);
  Pack q = mean - reach;
  if (const Mask far = wanted & (reach > 0.5 * mean); any(far)) {
    // d >= mean (log(mean / q) - 1). Doubles end a little below e^-600.
    const Pack nearer = mean * exp(max(-1.0 - level / mean, all(-600.0)));
    reach = select(far & (nearer > q), mean - nearer, reach);
    q = select(far, max(nearer, q), q);
  }
  while (any(wanted)) {
    Pack excess = poisson_divergence(mean, q, -reach) - level;
    if (kBernoulli) excess += poisson_divergence(rest, rest + reach, reach);
    const Pack step = excess * (kBernoulli ? q * (rest + reach) : q) / reach;
    const Pack taken = where(wanted & (step > 0.0), step);
    q += taken;
    reach -= taken;
    wanted = wanted & (step > kLastStep * min(q, reach));
  }
  return {q, reach};
}

/// The q <= mean at Poisson divergence `level`.
HWY_INLINE Pack poisson_lower_limit(Pack mean, Pack level, Mask wanted) {
  return limit_towards_zero<false>(mean, all(0.0), level, wanted).first;
}

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
