// KL racing (Kaufmann and Kalyanakrishnan 2013), for the best arm.

#include "src/simulate/engine/prediction.hpp"
#include "src/simulate/policies/list.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "src/simulate/policies/racing.cpp"
#include <hwy/foreach_target.h>
#endif

#include "src/simulate/simd/choice.hpp"
#include "src/simulate/simd/formulas.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {
namespace {

/// Each round pulls every remaining arm in order, and then drops the worst if its upper limit is
/// below the best one's lower limit.
class Racing final : public LanePolicy {
 public:
  Racing(const Job& job, const Board& board)
      : arms_(job.arms),
        threshold_(threshold_for(job, Threshold::Kind::kRacing)),
        chooser_(board),
        remains_(board.arms) {}

  void start(std::size_t lane) override {
    for (Lanes& remains : remains_) remains[lane] = 1;
    count_[lane] = static_cast<double>(arms_.size());
  }

  void decide(const Board& board, Lanes& moves) override {
    for_each_group(board, [&](const Group& group) HWY_ATTR {
      const Pack none = all(-1.0);
      Pack move = next_after(group, select(group.time() > 0.0, group(board.last_arm), none));
      if (const Mask round_ends = group.live() & (move == board.stop()); any(round_ends)) {
        eliminate(group, round_ends);
        move = select(round_ends & (group(count_) > 1.0), next_after(group, none), move);
      }
      group.set(moves, move);
    });
  }

  std::vector<std::size_t> answer(const Board& /*board*/, std::size_t lane) override {
    return marked_arms(remains_, lane);
  }

 private:
  enum Draw : std::uint32_t { kBestDraw, kWorstDraw };

  /// The first remaining arm beyond `last`, or the stop.
  HWY_INLINE Pack next_after(const Group& group, Pack last) const {
    Pack next = all(group.board.stop());
    for (std::size_t arm = arms_.size(); arm-- > 0;) {
      next = select((group(remains_[arm]) > 0.0) & (all(arm) > last), all(arm), next);
    }
    return next;
  }

  HWY_INLINE void eliminate(const Group& group, Mask wanted) {
    const Pack rounds = group(group.board.last_pulls);
    const Pack level = (threshold_.constant + growth(threshold_, group.time(), rounds)) / rounds;
    struct Extreme {
      Pack arm, mean, level;
    };
    const auto extreme = [&](double sign, Draw draw) HWY_ATTR {
      const Ranking ranking = chooser_.rank([&](std::size_t arm) HWY_ATTR {
        return select(group(remains_[arm]) > 0.0, sign * group.mean(arm), all(-kInfinity));
      });
      const Pack arm = chooser_.split_ties(group, ranking, wanted, draw);
      const auto dispersion = [&](std::size_t a) HWY_ATTR { return all(arms_.dispersions[a]); };
      return Extreme{arm, sign * ranking.top, level * group.of(arm, dispersion)};
    };
    const Extreme best = extreme(1, kBestDraw);
    const Extreme worst = extreme(-1, kWorstDraw);
    const Mask drops = wanted & (upper_limit(arms_.family, worst.mean, worst.level, wanted) <
                                 lower_limit(arms_.family, best.mean, best.level, wanted));
    if (!any(drops)) return;
    for (std::size_t arm = 0; arm < arms_.size(); ++arm) {
      group.set(remains_[arm], where(~(drops & (worst.arm == all(arm))), group(remains_[arm])));
    }
    group.set(count_, group(count_) - one_where(drops));
  }

  const Arms& arms_;
  Threshold threshold_;
  Chooser chooser_;
  ArmLanes remains_;
  Lanes count_{};
};

constexpr auto& kMakeRacing = make_lanes<Racing>;

}  // namespace
}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace armbound {

HWY_EXPORT(kMakeRacing);

static Plan plan_racing(const Job& job) {
  return threshold_plan(job, threshold_for(job, Threshold::Kind::kRacing),
                        HWY_DYNAMIC_DISPATCH(kMakeRacing), 0.5 + 40 / job.arm_count(), racing_pace,
                        2 * sum_of(separation_rates(job)));
}

constexpr Algorithm policies::kRacing{"racing", Goal::kDelta, plan_racing, {&Experiment::stopping}};

}  // namespace armbound
#endif
