#if defined(ARMBOUND_SIMD_SHARES) == defined(HWY_TARGET_TOGGLE)
#ifdef ARMBOUND_SIMD_SHARES
#undef ARMBOUND_SIMD_SHARES
#else
#define ARMBOUND_SIMD_SHARES
#endif

#include "src/simulate/simd/formulas.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

/// Newton's method for w* in each lane, in Packs or in Floats.
///
/// The equations are those of proofs-check/problems/best_arm.cpp. The unknowns are the rivals'
/// shares s, by which the meeting point is best mean - s gap. Each cost g is nearly proportional to
/// its share, so one step follows even a large change in a gap.
///
/// A call covers the lanes from `first` to `end`, and changes the shares of the wanted ones. It
/// goes stage by stage over them all, so that their long chains of operations overlap.
template <class V>
class Shares {
 public:
  using Number = hn::TFromV<V>;
  using Row = std::conditional_t<std::is_same_v<Number, double>, Lanes, FloatLanes>;

  struct Rival {
    // Given.
    Row mean;
    Row gap;
    Row scale;  // its dispersion over the best arm's
    // Found, and kept from one round to the next.
    Row share;
    Row influence;  // dr / d log s
    Row ratio;      // w*_rival / w*_best
    // In `measure`, d(best, m), d(rival, m) and (m - rival)^2 / V(m); then g and dg / d log s.
    Row cost;
    Row slope;
    Row curvature;
  };

  explicit Shares(std::size_t count) : rivals(count) {}

  void start(std::size_t lane) {
    for (Rival& rival : rivals) {
      rival.share[lane] = 0.5;
      rival.gap[lane] = rival.influence[lane] = rival.scale[lane] = 1;
    }
  }

  /// Moves the shares as they would if every divergence were quadratic. Each `ratio` holds the
  /// rival's last gap on the way in.
  HWY_INLINE void predict(std::size_t first, std::size_t end) {
    each(first, end, [&](At at) ARMBOUND_INLINED {
      V before = number(0);
      V after = before;
      for (Rival& rival : rivals) {
        const V shrinkage = at(rival.ratio) / at(rival.gap);
        const V growth = shrinkage * shrinkage;
        before += at(rival.influence);
        after = mul_add(at(rival.influence) * growth, growth, after);
        at.set(rival.ratio, growth);
      }
      at.set(common_, sqrt(before / after));
    });
    for (Rival& rival : rivals) {
      each(first, end,
           [&](At at) ARMBOUND_INLINED { move(at, rival, at(common_) * at(rival.ratio)); });
    }
  }

  HWY_NOINLINE void step(Family family, std::size_t first, std::size_t end) {
    with_family(family, [&](auto law) ARMBOUND_INLINED { measure(law, first, end); });
    each(first, end, [&](At at) ARMBOUND_INLINED { linearise(at); });
    for (Rival& rival : rivals)
      each(first, end, [&](At at) ARMBOUND_INLINED { correct(at, rival); });
    each(first, end, [&](At at) ARMBOUND_INLINED { conclude(at); });
  }

  std::vector<Rival> rivals;
  // Given. A lane that is not wanted has 0.
  Row wanted{};
  Row best_mean{};
  // Found.
  Row best_weight{};
  /// Allowances for what is left to change: the relative error of any ratio, and the sum of the
  /// weights' errors. Each is four times the square of the step, and what rounding may add.
  Row ratio_error{};
  Row weight_error{};

 private:
  static constexpr hn::DFromV<V> kTag{};
  static constexpr bool kIsRough = std::is_same_v<Number, float>;

  /// The lanes that one vector spans.
  struct At {
    HWY_INLINE V operator()(const Row& row) const { return hn::Load(kTag, row.data() + first); }
    HWY_INLINE void set(Row& row, V x) const { hn::Store(x, kTag, row.data() + first); }
    std::size_t first;
  };

  static HWY_INLINE V number(double x) { return hn::Set(kTag, static_cast<Number>(x)); }

  template <class Work>
  static HWY_INLINE void each(std::size_t first, std::size_t end, Work work) {
    for (; first < end; first += hn::MaxLanes(kTag)) work(At{first});
  }

  /// Multiplies the share by the factor, and keeps it well inside (0, 1).
  HWY_INLINE void move(At at, Rival& rival, V factor) {
    const V share = at(rival.share);
    const V next = share * factor;
    at.set(rival.share, select(next * at(wanted) > 0.0,
                               min(next, mul_add(share, number(0.25), number(0.75))), share));
  }

  template <class Law>
  HWY_INLINE void measure(Law /*law*/, std::size_t first, std::size_t end) {
    for (Rival& rival : rivals) {
      each(first, end, [&](At at) ARMBOUND_INLINED {
        const V fall = at(rival.share) * at(rival.gap);
        const V rise = (1.0 - at(rival.share)) * at(rival.gap);
        const V meeting = at(rival.mean) + rise;
        at.set(rival.cost, close_divergence<Law>(at(best_mean), meeting, -fall));
        at.set(rival.slope, close_divergence<Law>(at(rival.mean), meeting, rise));
        at.set(rival.curvature, rise * rise / Law::variance(meeting));
      });
    }
  }

  /// Finds the cost that all rivals share in the linearised system.
  HWY_INLINE void linearise(At at) {
    V balance = number(0);
    V stiffness = balance;
    V moment = balance;
    for (Rival& rival : rivals) {
      const V to_best = at(rival.cost);
      const V to_rival = at(rival.slope);
      const V rest = 1.0 - at(rival.share);
      const V both = 1.0 / (rest * to_rival);
      const V inverse = both * rest;
      const V inverse_rest = both * to_rival;
      const V rival_part = at(rival.share) * to_rival * inverse_rest;
      const V cost = to_best + rival_part;
      const V scaled = at(rival.scale) * inverse;
      const V rate = scaled * (at(rival.curvature) * inverse) * (rest * inverse * cost);  // dr / dg
      const V slope = rival_part * inverse_rest;
      balance = mul_add(to_best, scaled, balance);
      stiffness += rate;
      moment = mul_add(rate, cost, moment);
      at.set(rival.cost, cost);
      at.set(rival.slope, slope);
      at.set(rival.influence, select(at(wanted) > 0.0, rate * slope, at(rival.influence)));
    }
    // The balance is nearly quadratic in the common cost, so the step is taken on its root.
    at.set(common_, max(moment + 2.0 * (sqrt(balance) - balance), 0.125 * moment) / stiffness);
  }

  /// Leaves the factor in `slope`; 0 if the step is of no use.
  HWY_INLINE void correct(At at, Rival& rival) {
    const V common = at(common_);
    const V slope = at(rival.slope);
    const V excess = at(rival.cost) - common;
    // Both factors are Newton's to first order. The first stays positive.
    const auto falls = excess > 0.0;
    const V kept = common / at(rival.cost) * slope;
    const V factor = select(falls, kept, slope - excess) / select(falls, kept + excess, slope);
    const V usable = where((factor > 0.0) & (common > kLeastCost), factor);
    at.set(rival.slope, usable);
    move(at, rival, usable);
  }

  HWY_INLINE void conclude(At at) {
    V largest = number(0);
    V weighted = largest;
    V total = number(1);
    for (Rival& rival : rivals) {
      const V inverse_rest = 1.0 / (1.0 - at(rival.share));
      const V ratio = at(rival.scale) * at(rival.share) * inverse_rest;
      const V change = (at(rival.slope) - 1.0) * inverse_rest;
      const V error =
          kIsRough ? mul_add(change, change, kRounding * inverse_rest) : change * change;
      largest = max(largest, error);
      // A rival's error counts for its own weight, and through the balance for all.
      weighted = mul_add(error, mul_add(at(rival.influence), number(0.25), min(ratio, number(1))),
                         weighted);
      at.set(rival.ratio, ratio);
      total += ratio;
    }
    at.set(best_weight, 1.0 / total);
    at.set(ratio_error, 4.0 * largest);
    at.set(weight_error, 4.0 * weighted);
  }

  static constexpr double kRounding = 2e-7;
  /// Below it, floats come near to underflow.
  static constexpr double kLeastCost = kIsRough ? 1e-20 : 0;

  Row common_{};
};

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
