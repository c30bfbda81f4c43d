#if defined(ARMBOUND_SIMD_BETA) == defined(HWY_TARGET_TOGGLE)
#ifdef ARMBOUND_SIMD_BETA
#undef ARMBOUND_SIMD_BETA
#else
#define ARMBOUND_SIMD_BETA
#endif

#include <numbers>

#include "src/simulate/simd/random.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

/// Of an angle within pi/2 of 0, by Taylor's series up to an odd degree.
template <int kDegree, class V>
HWY_INLINE auto cosine_and_sine(V angle) {
  static_assert(kDegree % 4 == 3);
  double factorial = 1;
  for (int n = 2; n <= kDegree; ++n) factorial *= n;
  double term = -1 / factorial;
  const V square = angle * angle;
  struct {
    V cosine, sine;
  } sums{like(angle, kDegree * term), like(angle, term)};
#pragma GCC unroll 7
  for (int n = kDegree - 2; n > 0; n -= 2) {
    term *= -(n + 2) * (n + 1);
    sums.sine = mul_add(sums.sine, square, like(angle, term));
    sums.cosine = mul_add(sums.cosine, square, like(angle, n * term));
  }
  sums.sine = sums.sine * angle;
  return sums;
}

/// A Beta variate is a ratio of two Gamma variates of shape at least 1 (Marsaglia and Tsang 2000):
/// side 0 for the successes, and side 1 for the failures. One counter gives the first attempt at
/// both, from 32-bit uniforms.
class BetaSides {
 public:
  /// The Gamma variate of a `side`, in each lane.
  static HWY_NOINLINE Pack variate(const Source& source, Pack side, Pack shape) {
    constexpr double kSideStride = 1 << 20;  // keeps the two sides' later counters apart
    const auto counter = [&](std::uint32_t number) ARMBOUND_INLINED {
      const Pack arm = number == 0 ? source.arm : source.arm + kSideStride * side;
      return Generator::counter(source.stream, number, source.run, arm, source.index);
    };
    const Pack d = shape - 1.0 / 3;
    const Pack spread = 1.0 / sqrt(9.0 * shape - 3.0);
    // The first attempt is mostly doubtful, so the second does not wait to learn that.
    Generator::Block blocks[]{source.generator(counter(0)), source.generator(counter(1))};
    const PackPair normals = normal_pair(blocks[0]);
    Pack next_x = normal_pair(blocks[1]).first;
    Pack x = select(side == 0.0, normals.first, normals.second);
    Pack uniform = select(side == 0.0, Generator::short_uniform(blocks[0].c),
                          Generator::short_uniform(blocks[0].d));
    Attempt made = attempt_with(d, spread, x, uniform);
    for (std::uint32_t number = 2;; ++number) {
      const Mask fails = made.doubtful & ~gamma_accepts(d, spread * x, x, 1.0 - uniform);
      x = next_x;
      uniform = Generator::short_uniform(blocks[1].c);
      const Attempt again = attempt_with(d, spread, x, uniform);
      made = {select(fails, again.variate, made.variate), fails & again.doubtful};
      if (!any(made.doubtful)) break;
      blocks[1] = source.generator(counter(number));
      next_x = normal_pair(blocks[1]).first;
    }
    return made.variate;
  }

  /// Box and Muller's pair, through half the angle.
  static HWY_INLINE PackPair normal_pair(const Generator::Block& block) {
    // To 1e-10.
    const auto [cosine, sine] =
        cosine_and_sine<15>(std::numbers::pi * (Generator::short_uniform(block.b) - 0.5));
    const Pack diameter = sqrt(squared_diameter(Generator::short_uniform(block.a)));
    return {diameter * (0.5 - sine * sine), diameter * sine * cosine};
  }

 private:
  struct Attempt {
    Pack variate;
    Mask doubtful;
  };

  /// -8 log u for u in (0, 1), to a relative 1e-10, from log m = 2 atanh((m - 1) / (m + 1)).
  static HWY_INLINE Pack squared_diameter(Pack u) {
    // u = m / 2^k, with m within a factor sqrt 2 of 1.
    const Words k = hn::ShiftRight<52>(bits_of(all(std::numbers::sqrt2)) - bits_of(u));
    const Pack m = from_bits(bits_of(u) + hn::ShiftLeft<52>(k));
    const Pack z = (m - 1.0) / (m + 1.0);
    const Pack square = z * z;
    Pack series = all(-16.0 / 11);
#pragma GCC unroll 5
    for (int n = 9; n > 0; n -= 2) series = mul_add(series, square, all(-16.0 / n));
    const Pack halvings = from_bits(k | bits_of(all(0x1p52))) - 0x1p52;
    return mul_add(halvings, all(8 * std::numbers::ln2), z * series);
  }

  /// The variate of a normal x. It stands for certain, unless it is doubtful.
  static HWY_INLINE Attempt attempt_with(Pack d, Pack spread, Pack x, Pack uniform) {
    const Pack root = mul_add(spread, x, all(1.0));
    // With root = 1 + e, the log of the chance to accept is 3 d (log(1 + e) - e + e^2/2 - e^3/3),
    // which is at least -x^4 / (108 d min(1, root)). The uniform stands for 1 - u.
    return {(d * root) * (root * root),
            (x * x) * (x * x) >= (108.0 * d) * (min(root, all(1.0)) * uniform)};
  }
};

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
