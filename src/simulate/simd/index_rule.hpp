#if defined(ARMBOUND_SIMD_INDEX_RULE) == defined(HWY_TARGET_TOGGLE)
#ifdef ARMBOUND_SIMD_INDEX_RULE
#undef ARMBOUND_SIMD_INDEX_RULE
#else
#define ARMBOUND_SIMD_INDEX_RULE
#endif

#include "src/simulate/engine/leaper.hpp"
#include "src/simulate/simd/pack.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

/// What an arm's index depends on, beside the time.
struct ArmState {
  Pack mean;
  Pack pulls;
  Pack scale;
};

/// The IndexRule of a `Formula`, which has these members. Its index rises with the mean, and does
/// not rise with the pulls.
///
///   set_time(time)
///   index(state, wanted)
///   exceeds(state, level)   whether the index does; false for a mean below the range of means
template <class Formula>
class PackedRule final : public IndexRule {
 public:
  explicit PackedRule(Formula formula) : formula_(std::move(formula)) {}

  void evaluate(const States& states, std::size_t count, double time, double* indices) override {
    set_time(time);
    for (std::size_t first = 0; first < count; first += kPackSize) {
      hn::StoreU(formula_.index(at(states, first), hn::FirstN(kDoubles, count - first)), kDoubles,
                 indices + first);
    }
  }

  void find_above(const States& states, std::size_t count, double time, double level,
                  std::vector<std::size_t>& found) override {
    set_time(time);
    found.clear();
    for (std::size_t first = 0; first < count; first += kPackSize) {
      const Mask above =
          formula_.exceeds(at(states, first), level) & hn::FirstN(kDoubles, count - first);
      for (std::uint32_t left = lanes_in(above); left != 0; left &= left - 1)
        found.push_back(first + std::countr_zero(left));
    }
  }

  std::size_t streak(std::span<const double> sums, double pulls, double scale, double time,
                     double level) override {
    set_time(time);
    const Pack places = hn::Iota(kDoubles, 0) + pulls;
    const auto passes = [&](std::size_t first, std::size_t packs) ARMBOUND_INLINED {
      return first + packs * kPackSize <= sums.size() &&
             !any(~formula_.exceeds(worst_of(&sums[first], packs, places + all(first), scale),
                                    level));
    };
    // Blocks grow while they pass at once, and shrink to a single pack when they do not.
    std::size_t packs = 8;
    for (std::size_t first = 0; first < sums.size();) {
      if (passes(first, packs)) {
        first += packs * kPackSize;
        packs = std::min<std::size_t>(2 * packs, 64);
      } else if (packs > 8) {
        packs = 8;
      } else {
        for (std::size_t i = 0; i < 8 && first < sums.size(); ++i, first += kPackSize) {
          const Pack counts = places + all(first);
          const Pack means = hn::LoadU(kDoubles, &sums[first]) / counts;
          if (const Mask ends = ~formula_.exceeds({means, counts, all(scale)}, level); any(ends))
            return std::min(sums.size(), first + std::countr_zero(lanes_in(ends)));
        }
      }
    }
    return sums.size();
  }

 private:
  static_assert(kPackSize <= kPadding);

  /// In each place, a state whose index is no higher than any in that place of so many packs.
  static HWY_INLINE ArmState worst_of(const double* sums, std::size_t packs, Pack pulls,
                                      double scale) {
    const Pack inverse = 1.0 / pulls;
    const Pack mean = hn::LoadU(kDoubles, sums) * inverse;
    // The least of sum - mean * pulls, and of 0.
    Pack deficit = all(0.0);
    Pack counts = pulls;
    for (std::size_t i = 0; i < packs; i += 2, counts += all(2 * kPackSize)) {
      const auto excess = [&](std::size_t j) HWY_ATTR {
        return mul_add(-mean, counts + all(j * kPackSize),
                       hn::LoadU(kDoubles, sums + (i + j) * kPackSize));
      };
      deficit = min(deficit, min(excess(0), excess(1)));
    }
    const Pack fall = deficit * inverse;
    return {mean + fall - 0x1p-50 * (abs(mean) - fall), pulls + all((packs - 1) * kPackSize),
            all(scale)};
  }

  static HWY_INLINE ArmState at(const States& states, std::size_t first) {
    return {hn::LoadU(kDoubles, &states.means[first]), hn::LoadU(kDoubles, &states.pulls[first]),
            hn::LoadU(kDoubles, &states.scales[first])};
  }

  HWY_INLINE void set_time(double time) {
    if (time != time_) formula_.set_time(time_ = time);
  }

  Formula formula_;
  double time_ = 0;
};

template <class Formula>
Leaper leaper_for(Formula formula, const std::vector<double>& scales) {
  return {std::make_unique<PackedRule<Formula>>(std::move(formula)), scales};
}

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
