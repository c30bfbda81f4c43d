#if defined(ARMBOUND_SIMD_BETA_NOISE) == defined(HWY_TARGET_TOGGLE)
#ifdef ARMBOUND_SIMD_BETA_NOISE
#undef ARMBOUND_SIMD_BETA_NOISE
#else
#define ARMBOUND_SIMD_BETA_NOISE
#endif

#include <algorithm>
#include <span>

#include "src/simulate/simd/beta.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

/// `BetaSides::normal_pair` in single precision, from the first two words of its block.
struct RoughNormals {
  /// The radius is off by at most 6e-8 / r from the word's rounding, by 0.5 / (r word) from its
  /// last bit, and by 4e-7 r from the rest; the two factors of the angle by 1.5e-6. So for r from
  /// 0.01 to 5, where the word exceeds 16,000, each normal is off by less than this.
  static constexpr double kError = 4e-5;

  /// -8 log u, which is 4 r^2.
  static HWY_INLINE Floats squared_diameter(Halves word) {
    const Halves u = hn::BitCast(kHalves, mul_add(halved(word), floats(0x1p-31), floats(0x1p-32)));
    const Halves k = hn::ShiftRight<23>(hn::BitCast(kHalves, floats(std::numbers::sqrt2)) - u);
    const Floats m = hn::BitCast(kFloats, u + hn::ShiftLeft<23>(k));
    const Floats z = (m - 1.0) / (m + 1.0);
    const Floats square = z * z;
    Floats series = floats(-16.0 / 7);
    for (const int n : {5, 3, 1}) series = mul_add(series, square, floats(-16.0 / n));
    const Floats halvings = hn::ConvertTo(kFloats, hn::BitCast(hn::ScalableTag<std::int32_t>(), k));
    return mul_add(halvings, floats(8 * std::numbers::ln2), z * series);
  }

  HWY_INLINE RoughNormals(Floats squared, Halves word) {
    using std::numbers::pi;
    const Floats angle = mul_add(halved(word), floats(pi * 0x1p-31), floats(-pi / 2));
    const auto [cosine, sine] = cosine_and_sine<11>(angle);
    const Floats diameter = sqrt(squared);
    values[0] = diameter * hn::NegMulAdd(sine, sine, floats(0.5));
    values[1] = diameter * sine * cosine;
    is_wild = abs(squared - 50.0) > 50 - 4.2e-4;
  }

  Floats values[2];
  /// Where r may be outside that range.
  FloatMask is_wild;
};

/// What the first attempts of `BetaSides` draw, in single precision.
class BetaNoise {
 public:
  /// Of one arm: a normal for each side, and then a uniform for each, rounded down and times 2^31.
  using Noise = std::array<FloatLanes, 4>;

  /// Calls `use(arm, its noise at this step)` on each arm.
  template <class Use>
  HWY_INLINE void for_each_arm(const Board& board, const Generator& generator, Use use) {
    Generator::Block room[kLanes / kPackSize];
    const std::span<const Generator::Block> counters = counters_of(board, room);
    for (std::size_t first = 0; first < board.arms; first += kArmsAtOnce) {
      const std::span noises(noises_.data(), std::min(kArmsAtOnce, board.arms - first));
      make_words(generator, counters, first, noises);
      make_variates(board, noises);
      for (std::size_t i = 0; i < noises.size(); ++i) use(first + i, noises[i]);
    }
  }

 private:
  static constexpr std::size_t kArmsAtOnce = 12;
  static constexpr std::size_t kHalvesOfFloats = kFloatsSize / kPackSize;

  /// The counters for arm 0: the even lanes of each Floats, and then the odd.
  static HWY_INLINE std::span<Generator::Block> counters_of(const Board& board,
                                                            Generator::Block* room) {
    Generator::Block* next = room;
    for_each_floats(board, [&](std::size_t first) ARMBOUND_INLINED {
      for (std::size_t lane = first; lane < first + kHalvesOfFloats; ++lane)
        *next++ = Generator::counter(Stream::kPolicy, 0, every_other(board.run, lane), all(0.0),
                                     every_other(board.time, lane));
    });
    return {room, next};
  }

  /// The words of so many arms from `first_arm`.
  static HWY_INLINE void make_words(const Generator& generator,
                                    std::span<const Generator::Block> counters,
                                    std::size_t first_arm, std::span<Noise> noises) {
    Generator::Block room[kArmsAtOnce * kLanes / kPackSize];
    const std::span blocks(room, noises.size() * counters.size());
    const auto opening = generator.two_rounds(0);
    for (std::size_t i = 0; i < counters.size(); ++i) {
      Generator::Block counter = counters[i];
      counter.c = all_words(first_arm);
      for (std::size_t place = i; place < blocks.size(); place += counters.size()) {
        blocks[place] = opening(counter);
        counter.c += all_words(1);
      }
    }
    generator.middle_rounds(blocks);
    const auto closing = generator.two_rounds(philox::kRounds - 2);
    const Generator::Block* next = room;
    for (Noise& noise : noises) {
      for (std::size_t first = 0; first < counters.size() * kPackSize;
           first += kFloatsSize, next += kHalvesOfFloats) {
        const Generator::Block evens = closing(next[0]);
        const Generator::Block odds = closing(next[kHalvesOfFloats - 1]);
        noise[0].set(first, hn::BitCast(kFloats, low_halves(evens.a, odds.a)));
        noise[1].set(first, hn::BitCast(kFloats, low_halves(evens.b, odds.b)));
        noise[2].set(first, hn::BitCast(kFloats, low_halves(evens.c, odds.c)));
        noise[3].set(first, hn::BitCast(kFloats, low_halves(evens.d, odds.d)));
      }
    }
  }

  /// Short loops overlap better than one long one.
  static HWY_INLINE void make_variates(const Board& board, std::span<Noise> noises) {
    const auto word = [](const FloatLanes& row, std::size_t first)
                          ARMBOUND_INLINED { return hn::BitCast(kHalves, row.from(first)); };
    for (Noise& noise : noises) {
      for_each_floats(board, [&](std::size_t first) ARMBOUND_INLINED {
        noise[0].set(first, RoughNormals::squared_diameter(word(noise[0], first)));
      });
    }
    for (Noise& noise : noises) {
      for_each_floats(board, [&](std::size_t first) ARMBOUND_INLINED {
        const RoughNormals normals(noise[0].from(first), word(noise[1], first));
#pragma GCC unroll 2
        for (std::size_t side = 0; side < 2; ++side) {
          noise[side].set(first, normals.values[side]);
          // A uniform of 0 makes the attempt doubtful.
          noise[2 + side].set(first, where(~normals.is_wild, halved(word(noise[2 + side], first))));
        }
      });
    }
  }

  std::array<Noise, kArmsAtOnce> noises_{};
};

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
