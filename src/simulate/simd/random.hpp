#if defined(ARMBOUND_SIMD_RANDOM) == defined(HWY_TARGET_TOGGLE)
#ifdef ARMBOUND_SIMD_RANDOM
#undef ARMBOUND_SIMD_RANDOM
#else
#define ARMBOUND_SIMD_RANDOM
#endif

#include <algorithm>
#include <numbers>
#include <span>

#include "src/simulate/engine/philox.hpp"
#include "src/simulate/simd/divergence.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

/// Philox on a counter in each lane. Words are the low halves of 64-bit lanes; the high halves are
/// ignored.
class Generator {
 public:
  explicit Generator(std::uint64_t seed) {
    for (int i = 0; i < 2 * philox::kRounds; ++i) keys_[i] = philox::round_key(seed, i / 2, i % 2);
  }

  /// A counter, or the four words that it turns into.
  struct Block {
    /// Two uniforms, each an odd multiple of 2^-53 in (0, 1). The first is that of `uniform_at`.
    HWY_INLINE PackPair uniforms() const { return {uniform(a, b), uniform(c, d)}; }
    Words a, b, c, d;
  };

  static HWY_INLINE Block counter(Stream stream, std::uint32_t attempt, Pack run, Pack arm,
                                  Pack index) {
    const Words high = hn::ShiftRight<32>(integer(index)) & all_words(0xFFFF);
    return {integer(index), high | all_words(philox::tag(stream, attempt)), integer(arm),
            integer(run)};
  }

  HWY_INLINE Block operator()(Block x) const {
#pragma GCC unroll 10
    for (int round = 0; round < philox::kRounds; ++round) x = mix(x, key(round));
    return x;
  }

  /// Calls `use(i, block of counter(i))` for each i below `count` in turn, and again for an odd
  /// last. A block is one long chain, so two at a time take little longer than one.
  template <class MakeCounter, class Use>
  HWY_INLINE void for_each_block(std::size_t count, MakeCounter make_counter, Use use) const {
    for (std::size_t i = 0; i < count; i += 2) {
      const std::size_t j = std::min(i + 1, count - 1);
      Block x = make_counter(i);
      Block y = make_counter(j);
#pragma GCC unroll 10
      for (int round = 0; round < philox::kRounds; ++round) {
        x = mix(x, key(round));
        y = mix(y, key(round));
      }
      use(i, x);
      use(j, y);
    }
  }

  /// Two rounds from round `first`. Many blocks keep the multiplier busiest if each goes two rounds
  /// at a time.
  HWY_INLINE auto two_rounds(int first) const {
    return [one = key(first), other = key(first + 1)](const Block& x)
               ARMBOUND_INLINED { return mix(mix(x, one), other); };
  }
  /// Rounds 2 to 7 in that way.
  HWY_INLINE void middle_rounds(std::span<Block> blocks) const {
    for (int first = 2; first < philox::kRounds - 2; first += 2) {
      const auto rounds = two_rounds(first);
      for (Block& block : blocks) block = rounds(block);
    }
  }

  /// An odd multiple of 2^-33 in (0, 1).
  static HWY_INLINE Pack short_uniform(Words word) {
    return from_bits((word & all_words(philox::kWord)) | bits_of(all(0x1p20))) - (0x1p20 - 0x1p-33);
  }

 private:
  struct Key {
    Words a, c;
  };

  /// The low 52 bits hold the integer.
  static HWY_INLINE Words integer(Pack x) { return bits_of(x + 0x1p52); }

  static HWY_INLINE Words product(Words word, std::uint64_t multiplier) {
#if HWY_TARGET == HWY_SCALAR
    return all_words((hn::GetLane(word) & philox::kWord) * multiplier);
#else
    const hn::ScalableTag<std::uint32_t> halves;
    return hn::MulEven(hn::BitCast(halves, word), hn::BitCast(halves, all_words(multiplier)));
#endif
  }

  HWY_INLINE Key key(int round) const {
    return {all_words(keys_[2 * round]), all_words(keys_[2 * round + 1])};
  }

  static HWY_INLINE Block mix(const Block& x, const Key& key) {
    const Words first = product(x.a, philox::kMultipliers[0]);
    const Words second = product(x.c, philox::kMultipliers[1]);
    return {hn::ShiftRight<32>(second) ^ (x.b ^ key.a), second,
            hn::ShiftRight<32>(first) ^ (x.d ^ key.c), first};
  }

  static HWY_INLINE Pack uniform(Words high, Words low) {
    const Words fraction =
        hn::ShiftRight<12>(hn::ShiftLeft<32>(high) | (low & all_words(philox::kWord)));
    return from_bits(fraction | bits_of(all(1.0))) - (1 - 0x1p-53);
  }

  std::uint64_t keys_[2 * philox::kRounds];
};

/// A standard normal from two uniforms (Box and Muller).
HWY_INLINE Pack normal(PackPair uniforms) {
  return sqrt(-2.0 * log(uniforms.first)) * hn::Cos(kDoubles, std::numbers::pi * uniforms.second);
}

/// The random numbers that one variate in each lane may use.
struct Source {
  const Generator& generator;
  Stream stream;
  Pack run;
  Pack arm;
  Pack index;

  HWY_INLINE PackPair operator()(std::uint32_t attempt) const {
    return generator(Generator::counter(stream, attempt, run, arm, index)).uniforms();
  }
};

/// Whether d (1 + e)^3, with e = x / sqrt(9 d), stands as a Gamma variate of shape d + 1/3.
HWY_INLINE Mask gamma_accepts(Pack d, Pack e, Pack x, Pack u) {
  const Pack cube = (1.0 + e) * (1.0 + e) * (1.0 + e);
  const Pack loss = poisson_divergence(all(1.0), cube, e * (3.0 + e * (3.0 + e)));
  return (cube > 0.0) & (log(u) < 0.5 * x * x - d * loss);
}

/// Gamma of scale 1 (Marsaglia and Tsang 2000), from attempts `first` and up. Below shape 1 it is
/// Gamma(shape + 1) U^(1/shape).
inline HWY_NOINLINE Pack gamma_variate(const Source& source, Pack shape, std::uint32_t first = 0) {
  const Mask small = shape < 1.0;
  const Pack d = shape + one_where(small) - 1.0 / 3;
  const Pack c = 1.0 / sqrt(9.0 * d);
  Pack result = all(0.0);
  Pack boost = result;
  for (std::uint32_t attempt = first; any(result == 0.0); attempt += 2) {
    const Pack x = normal(source(attempt));
    const PackPair uniforms = source(attempt + 1);
    const Pack e = c * x;
    const Mask accepted = (result == 0.0) & gamma_accepts(d, e, x, uniforms.first);
    result = select(accepted, d * (1.0 + e) * (1.0 + e) * (1.0 + e), result);
    boost = select(accepted, uniforms.second, boost);
  }
  return any(small) ? select(small, result * exp(log(boost) / shape), result) : result;
}

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
