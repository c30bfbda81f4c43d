#if defined(ARMBOUND_SIMD_LIMITS) == defined(HWY_TARGET_TOGGLE)
#ifdef ARMBOUND_SIMD_LIMITS
#undef ARMBOUND_SIMD_LIMITS
#else
#define ARMBOUND_SIMD_LIMITS
#endif

#include "src/simulate/simd/formulas.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

/// Where the change is a part f <= 1 of the way to the nearer end of the range, `rough_divergence`
/// has a relative error of at most this times f^4. The worst case is a double root of V at the end
/// of the room.
constexpr double kRoughness = 1.7e-4;

/// d(p, p + change), which is the integral of x / V(p + x), by Gauss's rule of three points.
template <class Law>
HWY_INLINE Pack rough_divergence(Pack p, Pack change) {
  const Pack first = Law::variance(mul_add(all(0.212340538239153), change, p));
  const Pack second = Law::variance(mul_add(all(0.5905331355592653), change, p));
  const Pack third = Law::variance(mul_add(all(0.9114120404872961), change, p));
  const Pack pair = mul_add(all(0.06982697990145416), second, 0.2292411063595863 * first);
  return (change * change) * mul_add(pair, third, 0.20093191373895955 * (first * second)) /
         (first * second * third);
}

/// Follows a KL confidence limit of every arm in every lane, by one Newton step from the last. A
/// limit is kept with a sign, so that a wider one is greater, between bounds that hold what
/// `either_limit` would give.
class Limits {
 public:
  explicit Limits(const Arms& arms) : arms_(arms), rows_(arms.size()) {}

  void start(std::size_t lane) {
    for (Row& row : rows_) row.reach[lane] = 0;
  }

  /// In the lanes where `nats` is positive, takes the lower limit of the arms that are marked, and
  /// else the upper. The groups hold all those lanes.
  HWY_INLINE void follow(const Groups& groups, const Lanes& nats, const ArmLanes& marks) {
    // A mean plus a radius is quicker to solve for than to follow.
    if (facts_of(arms_.family).invariance == Invariance::kShift) {
      for (std::size_t arm = 0; arm < rows_.size(); ++arm)
        groups.each([&](const Group& g) ARMBOUND_INLINED {
          solve(g, arm, g(nats), g(marks[arm]) > 0.0, g(nats) > 0.0);
        });
      return;
    }
    with_family(arms_.family, [&](auto law) ARMBOUND_INLINED {
      for (std::size_t arm = 0; arm < rows_.size(); ++arm)
        follow(law, groups, arm, nats, marks[arm]);
    });
  }

  HWY_INLINE Pack low(const Group& group, std::size_t arm) const { return group(rows_[arm].low); }
  HWY_INLINE Pack high(const Group& group, std::size_t arm) const { return group(rows_[arm].high); }

  /// Makes both bounds the limit itself, in the `wanted` lanes.
  HWY_NOINLINE void solve(const Group& group, std::size_t arm, Pack nats, Mask is_lower,
                          Mask wanted) {
    Row& row = rows_[arm];
    const Pack level = nats * arms_.dispersions[arm] / group.pulls(arm);
    const Pack limit = either_limit(arms_.family, group.mean(arm), level, is_lower, wanted);
    const Pack value = select(is_lower, -limit, limit);
    group.set(row.reach, select(wanted, abs(limit - group.mean(arm)), group(row.reach)));
    group.set(row.low, select(wanted, value, group(row.low)));
    group.set(row.high, select(wanted, value, group(row.high)));
  }

 private:
  struct Row {
    /// The limit's distance from the mean.
    Lanes reach;
    Lanes low;
    Lanes high;
  };

  template <class Law>
  HWY_INLINE void follow(Law /*law*/, const Groups& groups, std::size_t arm, const Lanes& nats,
                         const Lanes& marks) {
    Row& row = rows_[arm];
    const Lanes& means = groups.board.means[arm];
    const Lanes& pulls = groups.board.pulls[arm];
    const double dispersion = arms_.dispersions[arm];
    const auto signed_by_mark = [&](const Group& g, Pack x)
                                    ARMBOUND_INLINED { return select(g(marks) > 0.0, -x, x); };
    // At the last reach: the divergence, and its relative error, which is infinite if it is too
    // far.
    Lanes divergence;
    Lanes error;
    const auto room_around = [lowest = arms_.lowest, highest = arms_.highest](Pack low, Pack high)
                                 ARMBOUND_INLINED { return min(low - lowest, highest - high); };
    Groups far{groups.board};
    groups.each([&](const Group& g) ARMBOUND_INLINED {
      const Pack change = signed_by_mark(g, g(row.reach));
      const Pack q = g(means) + change;
      const Pack room = room_around(min(q, g(means)), max(q, g(means)));
      const Pack part = g(row.reach) / room;
      const Mask is_near = g(row.reach) < room;
      g.set(divergence, rough_divergence<Law>(g(means), change));
      g.set(error, select(is_near, kRoughness * (part * part) * (part * part), all(kInfinity)));
      far.add_if(g, ~is_near & (g(nats) > 0.0));
    });
    far.each([&](const Group& g) ARMBOUND_INLINED {
      const Pack change = signed_by_mark(g, g(row.reach));
      const Pack exact = Law::divergence(g(means), g(means) + change, change);
      g.set(divergence, select(g(error) < kInfinity, g(divergence), exact));
      g.set(error, where(g(error) < kInfinity, g(error)));
    });
    Groups lost{groups.board};
    groups.each([&](const Group& g) ARMBOUND_INLINED {
      const Pack reach = g(row.reach);
      const Pack q = g(means) + signed_by_mark(g, reach);
      const Pack run = Law::variance(q) / reach;
      const Pack step = (g(divergence) - g(nats) * dispersion / g(pulls)) * run;
      // The slope reach / V(q) changes at a relative rate below 2 / width. So by Kantorovich's
      // theorem, a step within a sixteenth of the width leaves an error below 2 step^2 / width.
      const Pack width = min(reach, 0.5 * room_around(q, q));
      const Pack value = signed_by_mark(g, g(means)) + (reach - step);
      const Pack rounding = mul_add(abs(g(means)) + reach, all(1e-11), all(least_error_));
      const Pack margin =
          2.0 * mul_add(g(error) * g(divergence), run, step * step / width) + rounding;
      const Mask holds = 16.0 * abs(step) < width;
      const Mask wanted = g(nats) > 0.0;
      g.set(row.reach, select(wanted & holds, reach - step, reach));
      g.set(row.low, select(holds, value - margin, all(-kInfinity)));
      g.set(row.high, value + margin);
      lost.add_if(g, wanted & ~holds);
    });
    lost.each([&](const Group& g) ARMBOUND_INLINED {
      solve(g, arm, g(nats), g(marks) > 0.0, (g(nats) > 0.0) & (g(row.low) == -kInfinity));
    });
  }

  const Arms& arms_;
  /// A limit near 0 may have been found as its distance from the upper end.
  double least_error_ = arms_.highest < kInfinity ? 1e-15 * arms_.highest : 0;
  std::vector<Row> rows_;
};

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
