// Two algorithms that approach w* by one step a round, in place of solving for it.

#include <cmath>

#include "src/simulate/engine/star_game.hpp"
#include "src/simulate/policies/list.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "src/simulate/policies/saddle_points.cpp"
#include <hwy/foreach_target.h>
#endif

#include "src/simulate/simd/hedge.hpp"
#include "src/simulate/simd/likelihood_policy.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {
namespace {

/// Frank-Wolfe Sampling (Wang, Tzeng and Proutiere 2021). Its allocation x steps towards the point
/// that does most for the rivals of nearly the least evidence, and now and then towards equal
/// weights.
class FrankWolfe final : public LikelihoodPolicy {
 public:
  FrankWolfe(const Job& job, const Board& board)
      : LikelihoodPolicy(job, board), totals_(board.arms), rivals_(board.arms - 1) {}

  void start(std::size_t lane) override {
    LikelihoodPolicy::start(lane);
    for (Lanes& total : totals_) total[lane] = 1;
  }

 private:
  struct Rival {
    Slot arm, leader_slope, rival_slope, evidence;
  };

  Pack sample(const Contest& contest, Mask wanted, Mask tied) override {
    const Group& group = contest.group;
    const double arms = group.board.stop();
    const Pack round = group.time() + 1.0;
    const Pack root = sqrt(floor(round / arms));
    const Mask levels = wanted & (tied | (root == floor(root)));
    if (const Mask steps = wanted & ~levels; any(steps)) step(contest, steps);
    const Ranking lags = chooser().rank([&](std::size_t arm) HWY_ATTR {
      const Pack total = group(totals_[arm]) + where(levels, all(1 / arms));
      group.set(totals_[arm], total);
      return total / group.pulls(arm);
    });
    return chooser().split_ties(group, lags, wanted, kSamplingDraw, all(1e-10));
  }

  HWY_INLINE void step(const Contest& contest, Mask wanted) {
    constexpr double kLeastSlope = 1e-200;
    const Group& group = contest.group;
    const Pack unit = 1.0 / group.time();
    const auto total = [&](std::size_t arm) HWY_ATTR { return group(totals_[arm]); };
    Contender leader = contest.best;
    leader.pulls = unit * group.of(leader.arm, total);
    Pack least = all(kInfinity);
    for (std::size_t number = 0; number < rivals_.size(); ++number) {
      Contender rival = contest.rival(number);
      rival.pulls = unit * select(all(number) < leader.arm, total(number), total(number + 1));
      const Contest::Meeting meeting(contest.arms.family, leader, rival);
      rivals_[number].arm.set(rival.arm);
      rivals_[number].leader_slope.set(
          max(meeting.high_cost / leader.dispersion, all(kLeastSlope)));
      rivals_[number].rival_slope.set(max(meeting.low_cost / rival.dispersion, all(kLeastSlope)));
      rivals_[number].evidence.set(max(meeting.evidence, all(kLeastSlope)));
      least = min(least, *rivals_[number].evidence);
    }
    Slot bar;
    Slot leaders;
    bar.set(least + exp(-0.9 * log(group.time() + 1.0)) / group.board.stop());
    leaders.set(leader.arm);
    for_each_wanted(group, wanted, [&](std::size_t i, std::size_t lane) {
      rows_.clear();
      for (const auto& [arm, leader_slope, rival_slope, evidence] : rivals_) {
        if (evidence.values[i] > bar.values[i]) continue;
        rows_.push_back({static_cast<std::size_t>(static_cast<long>(arm.values[i])),
                         leader_slope.values[i], rival_slope.values[i], evidence.values[i]});
      }
      totals_[static_cast<long>(leaders.values[i])][lane] += solve_star_game(rows_);
      for (const StarRow& row : rows_) totals_[row.rival][lane] += row.share;
    });
  }

  /// The time times x.
  ArmLanes totals_;
  std::vector<Rival> rivals_;
  std::vector<StarRow> rows_;
};

/// Degenne, Koolen and Menard 2019: a learner for each answer proposes weights, the cheapest
/// alternative replies, and the learner gains each arm's divergence to it at the most hopeful mean.
class Game final : public LikelihoodPolicy {
 public:
  Game(const Job& job, const Board& board)
      : LikelihoodPolicy(job, board),
        arms_(job.arms),
        has_ends_(facts_of(arms_.family).has_whole_rewards()),
        ratios_{ArmLanes(board.arms), ArmLanes(board.arms)},
        targets_(board.arms),
        sides_(board.arms),
        learners_(kLanes / kPackSize, Learners<double>(board.arms)) {}

  void start(std::size_t lane) override {
    LikelihoodPolicy::start(lane);
    learners_[lane / kPackSize].forget(lane % kPackSize);
    for (std::size_t arm = 0; arm < sides_.size(); ++arm) {
      targets_[arm][lane] = 1;
      for (ArmLanes& side : ratios_) side[arm][lane] = 0;
    }
  }

 private:
  struct Side {
    Slot weight, mean, level, gain;
    /// The lower and the upper limit, less the mean.
    std::array<Slot, 2> reaches;
  };

  Pack sample(const Contest& contest, Mask wanted, Mask /*tied*/) override {
    const Group& group = contest.group;
    Learners<double>& learners = learners_[group.first / kPackSize];
    Slot leaders;
    leaders.set(contest.best.arm);
    for_each_wanted(group, wanted,
                    [&](std::size_t i, std::size_t) { learners.choose(i, leaders.values[i]); });
    const Ranking lags = chooser().rank([&](std::size_t arm) HWY_ATTR {
      sides_[arm].weight.set(*learners.weight(arm));
      group.set(targets_[arm], group(targets_[arm]) + where(wanted, *sides_[arm].weight));
      return group(targets_[arm]) - group.pulls(arm);
    });
    const Pack move = chooser().split_ties(group, lags, wanted, kSamplingDraw, all(1e-9));
    find_gains(contest, wanted);
    learners.learn([&](std::size_t arm) HWY_ATTR { return *sides_[arm].gain; });
    return move;
  }

  HWY_INLINE void find_gains(const Contest& contest, Mask wanted) {
    const Group& group = contest.group;
    const Pack nats = log(group.time());
    for (std::size_t arm = 0; arm < sides_.size(); ++arm) {
      // Every divergence to an end of the range is infinite, so means keep half a reward from one.
      const Pack margin = has_ends_ ? 0.5 / (group.pulls(arm) + 1.0) : all(0.0);
      const Pack mean = min(max(group.mean(arm), arms_.lowest + margin), arms_.highest - margin);
      sides_[arm].mean.set(select(wanted, mean, all(0.5)));
      sides_[arm].level.set(
          select(wanted, nats * arms_.dispersions[arm] / group.pulls(arm), all(0.01)));
      sides_[arm].weight.set(select(wanted, *sides_[arm].weight, all(1.0)));
    }
    const auto at = [&](std::size_t arm) HWY_ATTR {
      return Contender{all(arm), *sides_[arm].mean, *sides_[arm].weight,
                       all(arms_.dispersions[arm])};
    };
    Contender leader = at(0);
    for (std::size_t arm = 1; arm < sides_.size(); ++arm)
      leader = Contest::either(contest.best.arm == all(arm), at(arm), leader);
    const Ranking ranking = chooser().rank([&](std::size_t arm) HWY_ATTR {
      const Contest::Meeting meeting(arms_.family, leader, at(arm));
      sides_[arm].gain.set(meeting.mean);
      return select(leader.arm == all(arm), all(-kInfinity), -meeting.evidence);
    });
    const Pack rival =
        chooser().split_ties(group, ranking, wanted, kChallengerDraw, -kTieSlack * ranking.top);
    const Pack meeting =
        group.of(rival, [&](std::size_t arm) HWY_ATTR { return *sides_[arm].gain; });
    with_family(arms_.family,
                [&](auto law) ARMBOUND_INLINED { follow_limits(law, group, wanted); });
    for (std::size_t arm = 0; arm < sides_.size(); ++arm) {
      const Pack mean = *sides_[arm].mean;
      const Pack target = select(
          (ranking.top < 0.0) & ((leader.arm == all(arm)) | (rival == all(arm))), meeting, mean);
      Pack gain = *sides_[arm].level;
      for (const Slot& side : sides_[arm].reaches) {
        const Pack reach = max(*side, (arms_.lowest - mean) * (1 - 1e-15));
        gain = max(gain,
                   close_divergence(arms_.family, mean + reach, target, (target - mean) - reach));
      }
      sides_[arm].gain.set(gain / arms_.dispersions[arm]);
    }
  }

  /// A limit's reach over that of the normal approximation barely changes in a round. So Newton's
  /// method starts from the last round's ratio, and mostly needs one step.
  template <class Law>
  HWY_INLINE void follow_limits(Law /*law*/, const Group& group, Mask wanted) {
    for (std::size_t arm = 0; arm < sides_.size(); ++arm) {
      const Pack mean = *sides_[arm].mean;
      const Pack level = *sides_[arm].level;
      const Pack normal = sqrt(level * Law::variance(mean));
      const Pack unit = 1.0 / normal;
      for (const bool is_upper : {false, true}) {
        Lanes& ratio = ratios_[is_upper ? 1 : 0][arm];
        Pack reach = group(ratio) * normal;
        Mask is_open = wanted;
        for (int step = 0; step < kWarmSteps && any(is_open); ++step) {
          const Pack q = mean + reach;
          const Pack room = min(abs(reach), min(q - arms_.lowest, arms_.highest - q));
          const Pack change =
              (close_divergence(arms_.family, mean, q, reach) - level) * Law::variance(q) / reach;
          reach -= where(is_open & (abs(change) < 0.1 * room), change);
          is_open = is_open & ~(abs(change) < kLastWarmStep * room);
        }
        if (any(is_open))
          reach = select(is_open, limit_of(mean, level, is_upper, is_open) - mean, reach);
        sides_[arm].reaches[is_upper ? 1 : 0].set(where(wanted, reach));
        group.set(ratio, where(wanted, reach * unit));
      }
    }
  }

  HWY_NOINLINE Pack limit_of(Pack mean, Pack level, bool is_upper, Mask wanted) const {
    return is_upper ? upper_limit(arms_.family, mean, level, wanted)
                    : lower_limit(arms_.family, mean, level, wanted);
  }

  static constexpr int kWarmSteps = 3;
  /// It leaves a relative error of about 1e-8.
  static constexpr double kLastWarmStep = 1e-4;

  const Arms& arms_;
  bool has_ends_;
  std::array<ArmLanes, 2> ratios_;
  /// The sums of the weights played.
  ArmLanes targets_;
  std::vector<Side> sides_;
  /// By group.
  std::vector<Learners<double>> learners_;
};

constexpr auto& kMakeFrankWolfe = make_lanes<FrankWolfe>;
constexpr auto& kMakeGame = make_lanes<Game>;

}  // namespace
}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace armbound {

HWY_EXPORT(kMakeFrankWolfe);
HWY_EXPORT(kMakeGame);

static Plan plan_frank_wolfe(const Job& job) {
  return threshold_plan(job, likelihood_threshold(job), HWY_DYNAMIC_DISPATCH(kMakeFrankWolfe), 40);
}

static Plan plan_game(const Job& job) {
  return threshold_plan(job, likelihood_threshold(job), HWY_DYNAMIC_DISPATCH(kMakeGame), 80);
}

constexpr Algorithm policies::kFrankWolfe{
    "frank-wolfe", Goal::kDelta, plan_frank_wolfe, {&Experiment::stopping}};
constexpr Algorithm policies::kGame{"game", Goal::kDelta, plan_game, {&Experiment::stopping}};

}  // namespace armbound
#endif
