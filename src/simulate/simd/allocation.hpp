#if defined(ARMBOUND_SIMD_ALLOCATION) == defined(HWY_TARGET_TOGGLE)
#ifdef ARMBOUND_SIMD_ALLOCATION
#undef ARMBOUND_SIMD_ALLOCATION
#else
#define ARMBOUND_SIMD_ALLOCATION
#endif

#include "src/simulate/simd/likelihood_policy.hpp"
#include "src/simulate/simd/shares.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

/// Follows w*(sample means) in each lane, from the lane's last solution. If it `screens`, a round's
/// first step is in single precision. Any more are in doubles.
class Allocation {
 public:
  Allocation(const Arms& arms, bool screens)
      : arms_(arms),
        screens_(screens),
        rough_(screens ? arms.size() - 1 : 0),
        fine_(arms.size() - 1) {
    for (std::size_t lane = 0; lane < kLanes; ++lane) start(lane);
  }

  void start(std::size_t lane) {
    rough_.start(lane);
    fine_.start(lane);
  }

  /// Takes the first step of a round in the lanes of `wanted_of(group)`, whose best arm must be
  /// unique.
  template <class WantedOf>
  HWY_INLINE void begin(const Board& board, const Leaders& best, WantedOf wanted_of) {
    with_first(*this, [&](auto& shares) ARMBOUND_INLINED {
      std::uint32_t lanes = 0;
      for_each_group(board, [&](const Group& group) ARMBOUND_INLINED {
        const Mask wanted = wanted_of(group);
        lanes |= lanes_in(wanted);
        read_gaps(shares, group, best, wanted);
      });
      if (lanes == 0) return;
      shares.predict(0, board.width);
      shares.step(arms_.family, 0, board.width);
    });
  }

  /// Allowances for what further steps would change.
  struct Error {
    /// Convergence is quadratic only once a step is small.
    [[nodiscard]] HWY_INLINE Mask is_reliable() const { return of_any_ratio < 0.25; }

    Pack of_any_ratio;  // relative
    Pack of_all_weights;
  };

  /// That of the first step.
  HWY_INLINE Error first_error(const Group& group) const {
    if (!screens_) return {group(fine_.ratio_error), group(fine_.weight_error)};
    // Rounding a mean blurs its distance from the upper end, and floats cannot hold the square of a
    // mean that is far from 1.
    const Pack top = widened(group, rough_.best_mean);
    const Mask fits = (top >= 1e-12) & (top <= 1e12);
    const Pack blur =
        is_shifted_ ? all(0.0)
                    : select(fits, blur_scale_ / max(arms_.highest - top, all(1e-9)), all(1.0));
    return {widened(group, rough_.ratio_error) + blur, widened(group, rough_.weight_error) + blur};
  }

  /// Ranks the arms by `time` w* - pulls, after the first step.
  HWY_INLINE Ranking first_lags(const Group& group, Pack best_arm) const {
    Ranking ranking;
    with_first(*this, [&](const auto& shares) ARMBOUND_INLINED {
      const Pack target = group.time() * widened(group, shares.best_weight);
      const Lanes* pulls = group.board.pulls.data();
      Pack number = all(0.0);
      Pack before = all(1.0);
      const auto add = [&](Pack after) ARMBOUND_INLINED {
        const Pack ratio =
            select(number < best_arm, after, select(number == best_arm, all(1.0), before));
        ranking.add(number, hn::MulSub(target, ratio, group(*pulls++)));
        before = after;
        number += all(1.0);
      };
      for (const auto& rival : shares.rivals) add(widened(group, rival.ratio));
      add(before);
    });
    return ranking;
  }

  /// Goes on in the `wanted` lanes, which `begin` must have covered. After each step it calls
  /// `suffices(error)`, and leaves the lanes for which that is true. The last call sees the final
  /// ratios of every lane.
  template <class Suffices>
  HWY_INLINE void solve(const Contest& contest, Mask wanted, Suffices suffices) {
    constexpr int kMostSteps = 40;
    const Group& group = contest.group;
    if (screens_) take_over(contest);
    Error error = first_error(group);
    for (int steps = 1; steps <= kMostSteps; ++steps) {
      // It ends in rounding error after a step of 1e-7.
      wanted = wanted & ~((suffices(error) & error.is_reliable()) | (error.of_any_ratio < 4e-14));
      if (!any(wanted)) return;
      step_again(group, wanted, steps == kMostSteps - 1);
      error = {select(wanted, group(fine_.ratio_error), error.of_any_ratio),
               select(wanted, group(fine_.weight_error), error.of_all_weights)};
    }
  }

  /// w*_arm / w*_best
  HWY_INLINE Pack ratio(const Contest& contest, std::size_t arm) const {
    const auto& rivals = fine_.rivals;
    const Pack place = all(arm) - contest.best.arm;
    Pack value = all(1.0);
    if (arm > 0) value = select(place > 0.0, contest.group(rivals[arm - 1].ratio), value);
    if (arm < rivals.size()) value = select(place < 0.0, contest.group(rivals[arm].ratio), value);
    return value;
  }
  /// w*_best
  HWY_INLINE Pack best_weight(const Group& group) const { return group(fine_.best_weight); }

 private:
  /// A share that a float can hold, to start from.
  static HWY_INLINE Pack inside(Pack share) { return min(max(share, all(1e-37)), all(1 - 1e-7)); }

  template <class Self, class Action>
  static HWY_INLINE void with_first(Self& self, Action action) {
    self.screens_ ? action(self.rough_) : action(self.fine_);
  }

  template <class V>
  HWY_INLINE void read_gaps(Shares<V>& shares, const Group& group, const Leaders& best,
                            Mask wanted) {
    const Pack top = group(best.mean);
    const Pack best_arm = group(best.arm);
    set_rounded(group, shares.wanted, one_where(wanted));
    set_rounded(group, shares.best_mean, top);
    const Lanes* means = group.board.means.data();
    Pack number = all(0.0);
    for (auto& rival : shares.rivals) {
      const Pack mean = select(number < best_arm, group(means[0]), group(means[1]));
      const Pack last_gap = widened(group, rival.gap);
      set_rounded(group, rival.ratio, last_gap);
      set_rounded(group, rival.gap, select(wanted, top - mean, last_gap));
      set_rounded(group, rival.mean, mean);
      number += all(1.0);
      ++means;
    }
    if (!arms_.has_own_dispersions) return;
    const Contest contest(group, arms_, Contender{best_arm, top, top, group(best.dispersion)});
    for (std::size_t i = 0; i < shares.rivals.size(); ++i)
      set_rounded(group, shares.rivals[i].scale,
                  contest.rival(i).dispersion / contest.best.dispersion);
  }

  HWY_NOINLINE void take_over(const Contest& contest) {
    const Group& group = contest.group;
    group.set(fine_.best_mean, contest.best.mean);
    group.set(fine_.best_weight, widened(group, rough_.best_weight));
    for (std::size_t i = 0; i < fine_.rivals.size(); ++i) {
      const Contender arm = contest.rival(i);
      auto& rival = fine_.rivals[i];
      group.set(rival.mean, arm.mean);
      group.set(rival.gap, contest.best.mean - arm.mean);
      group.set(rival.scale, arm.dispersion / contest.best.dispersion);
      group.set(rival.share, inside(widened(group, rough_.rivals[i].share)));
      group.set(rival.ratio, widened(group, rough_.rivals[i].ratio));
    }
  }

  /// The last step is the certified solver's.
  HWY_NOINLINE void step_again(const Group& group, Mask wanted, bool is_last) {
    group.set(fine_.wanted, one_where(wanted));
    fine_.step(arms_.family, group.first, group.first + kPackSize);
    if (is_last)
      for_each_wanted(group, wanted, [&](std::size_t /*i*/, std::size_t lane) {
        solve_slowly(group.board, lane);
      });
    for (std::size_t i = 0; i < rough_.rivals.size(); ++i) {
      auto& rival = rough_.rivals[i];
      set_rounded(
          group, rival.share,
          select(wanted, inside(group(fine_.rivals[i].share)), widened(group, rival.share)));
      set_rounded(
          group, rival.influence,
          select(wanted, group(fine_.rivals[i].influence), widened(group, rival.influence)));
    }
  }

  void solve_slowly(const Board& board, std::size_t lane) {
    std::vector<Rational> means;
    for (std::size_t arm = 0; arm < arms_.size(); ++arm)
      means.push_back(Rational::from_double(board.means[arm][lane]));
    const std::vector<double> ratios = arms_.optimal_ratios(means);
    double total = 1;
    for (std::size_t i = 0; i < ratios.size(); ++i) {
      auto& rival = fine_.rivals[i];
      total += rival.ratio[lane] = ratios[i];
      rival.share[lane] = ratios[i] / (ratios[i] + rival.scale[lane]);
    }
    fine_.best_weight[lane] = 1 / total;
    fine_.ratio_error[lane] = fine_.weight_error[lane] = 0;
  }

  const Arms& arms_;
  bool screens_;
  bool is_shifted_ = facts_of(arms_.family).invariance == Invariance::kShift;
  double blur_scale_ = arms_.highest < kInfinity ? 6e-8 * arms_.highest : 0;
  Shares<Floats> rough_;
  Shares<Pack> fine_;
};

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
