// The algorithms of Garivier and Kaufmann 2016, which solve for w* at the sample means every round.

#include "src/simulate/policies/list.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "src/simulate/policies/tracking.cpp"
#include <hwy/foreach_target.h>
#endif

#include "src/simulate/simd/allocation.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {
namespace {

class Tracker : public LikelihoodPolicy {
 public:
  Tracker(const Job& job, const Board& board, bool screens, bool forces = true)
      : LikelihoodPolicy(job, board), allocation_(job.arms, screens), forces_(forces) {}

  void start(std::size_t lane) override {
    LikelihoodPolicy::start(lane);
    allocation_.start(lane);
    fed_until_[lane] = forces_ ? 0 : kInfinity;
  }

 protected:
  /// The arm that must be pulled whatever w* is; elsewhere -1.
  HWY_INLINE Pack forced_arm(const Group& group) const { return group(forced_); }
  Allocation& allocation() { return allocation_; }
  /// The lanes whose move depends on w*.
  HWY_INLINE Mask solves(const Group& group) const {
    return has_sole_leader(group) & (forced_arm(group) < 0.0);
  }

  void prepare(const Board& board, Lanes& /*moves*/) override {
    for_each_group(board, [&](const Group& group)
                              ARMBOUND_INLINED { group.set(forced_, starved_arm(group)); });
    allocation_.begin(board, leaders(),
                      [&](const Group& group) ARMBOUND_INLINED { return solves(group); });
  }

 private:
  /// The least pulled arm, where it has fewer than sqrt(t) - K/2 pulls; elsewhere -1.
  HWY_INLINE Pack starved_arm(const Group& group) {
    if (HWY_LIKELY(!any(group.time() > group(fed_until_)))) return all(-1.0);
    const Ranking least =
        chooser().rank([&](std::size_t arm) HWY_ATTR { return -group.pulls(arm); });
    const Pack root = 0.5 * group.board.stop() - least.top;
    group.set(fed_until_, root * root);
    const Mask starved = group.live() & (root * root < group.time());
    return select(starved, chooser().split_ties(group, least, starved, kForcedDraw), all(-1.0));
  }

  Allocation allocation_;
  bool forces_;
  Lanes forced_{};
  /// Counts only grow, so no arm starves up to this time.
  Lanes fed_until_{};
};

/// Pulls the arm that is furthest behind t w*.
class DirectTracking final : public Tracker {
 public:
  using Tracker::Tracker;

 private:
  /// The targets sum to t, so more steps would move no two of them this far apart.
  static HWY_INLINE Pack margin_of(Allocation::Error error, Pack time) {
    return (error.of_all_weights + kTieSlack) * time;
  }

  /// Mostly one step makes the move clear.
  void prepare(const Board& board, Lanes& moves) override {
    Tracker::prepare(board, moves);
    for_each_group(board, [&](const Group& group) ARMBOUND_INLINED {
      const Ranking lags = allocation().first_lags(group, group(leaders().arm));
      const Allocation::Error error = allocation().first_error(group);
      const Mask clear =
          error.is_reliable() & (lags.top - lags.second > margin_of(error, group.time()));
      const Mask is_forced = has_sole_leader(group) & (forced_arm(group) >= 0.0);
      settle(group, is_forced | (solves(group) & clear),
             select(is_forced, forced_arm(group), lags.arm), moves);
    });
  }

  Pack sample(const Contest& contest, Mask wanted, Mask tied) override {
    const Group& group = contest.group;
    const Pack forced = forced_arm(group);
    const Mask is_forced = forced >= 0.0;
    const Pack move = select(is_forced, forced, contest.best.arm);
    const Mask tracks = wanted & ~is_forced & ~tied;
    if (!any(tracks)) return move;

    const Pack time = group.time();
    const Pack slack = kTieSlack * time;
    Ranking lags;
    allocation().solve(contest, tracks, [&](Allocation::Error error) ARMBOUND_INLINED {
      const Pack best_target = time * allocation().best_weight(group);
      lags = chooser().rank([&](std::size_t arm) HWY_ATTR {
        return best_target * allocation().ratio(contest, arm) - group.pulls(arm);
      });
      const Pack margin = margin_of(error, time);
      const Mask clear = lags.top - lags.second > margin;
      if (!any(tracks & ~clear)) return clear;
      // Arms that have seen the same are tied exactly, whatever error is left in their weights.
      const Contest first(group, contest.arms, lags.arm);
      const Pack next = chooser().tie_with_top(lags, [&](std::size_t arm) HWY_ATTR {
        return ~clear & first.best.is_like(contest.at(arm));
      });
      return clear | (lags.top - next > margin);
    });
    return select(tracks, chooser().split_ties(group, lags, tracks, kSamplingDraw, slack), move);
  }
};

/// Pulls the arm that is furthest behind the sum of all past w*, each raised to a floor.
class CumulativeTracking final : public Tracker {
 public:
  CumulativeTracking(const Job& job, const Board& board)
      : Tracker(job, board, false, false), targets_(board.arms), weights_(board.arms) {}

  void start(std::size_t lane) override {
    Tracker::start(lane);
    for (Lanes& target : targets_) target[lane] = 1;
  }

 private:
  Pack sample(const Contest& contest, Mask wanted, Mask tied) override {
    const Group& group = contest.group;
    allocation().solve(contest, wanted & ~tied,
                       [](Allocation::Error) HWY_ATTR { return no_lanes(); });
    // Arms that tie for best share the weight equally.
    Pack total = all(0.0);
    for (std::size_t arm = 0; arm < weights_.size(); ++arm) {
      weights_[arm].set(select(tied, one_where(group.mean(arm) == contest.best.mean),
                               allocation().ratio(contest, arm)));
      total += *weights_[arm];
    }
    for (Slot& weight : weights_) weight.set(*weight / total);

    const double arms = group.board.stop();
    const Pack least = 0.5 / sqrt(arms * arms + group.time());
    const Pack cut = cut_for(least, wanted);
    const Ranking lags = chooser().rank([&](std::size_t arm) HWY_ATTR {
      const Pack target = group(targets_[arm]) + where(wanted, max(*weights_[arm] - cut, least));
      group.set(targets_[arm], target);
      return target - group.pulls(arm);
    });
    return chooser().split_ties(group, lags, wanted, kSamplingDraw, kTieSlack * group.time());
  }

  /// The c for which the max(w - c, least) sum to 1: a nearest point in the maximum norm.
  HWY_INLINE Pack cut_for(Pack least, Mask wanted) const {
    Pack cut = all(0.0);
    while (any(wanted)) {
      Pack sum = all(0.0);
      Pack above = all(0.0);
      for (const Slot& weight : weights_) {
        const Mask is_above = *weight - cut > least;
        sum += select(is_above, *weight, least);
        above += one_where(is_above);
      }
      const Pack next = (sum - 1.0) / above;
      wanted = wanted & (next > cut);
      cut = select(wanted, next, cut);
    }
    return cut;
  }

  ArmLanes targets_;
  std::vector<Slot> weights_;
};

/// Pulls the best arm or the rival with the least evidence against it, whichever is behind its
/// share of the two.
class BestChallenger final : public Tracker {
 public:
  using Tracker::Tracker;

 private:
  Pack sample(const Contest& contest, Mask wanted, Mask tied) override {
    const Group& group = contest.group;
    const Pack forced = forced_arm(group);
    const Mask tracks = wanted & (forced < 0.0);
    const Pack rival = challenger(contest, tracks, [](Pack) HWY_ATTR { return all(0.0); });
    const Pack pulls = group.of(rival, [&](std::size_t arm) HWY_ATTR { return group.pulls(arm); });
    Pack lag = all(0.0);
    allocation().solve(contest, tracks & ~tied, [&](Allocation::Error error) HWY_ATTR {
      const Pack ratio = group.of(
          rival, [&](std::size_t arm) HWY_ATTR { return allocation().ratio(contest, arm); });
      const Pack target = select(tied, all(1.0), ratio) * contest.best.pulls;
      lag = target - pulls;
      return abs(lag) > (error.of_any_ratio + kTieSlack) * target;
    });
    if (const Mask level = tracks & (abs(lag) <= kTieSlack * pulls); any(level)) {
      lag = select(level, chooser().coin(group, kSamplingDraw) - 0.5, lag);
    }
    return select(tracks, select(lag > 0.0, rival, contest.best.arm), forced);
  }
};

constexpr auto& kMakeDirect = make_lanes<DirectTracking, bool>;
constexpr auto& kMakeCumulative = make_lanes<CumulativeTracking>;
constexpr auto& kMakeChallenger = make_lanes<BestChallenger, bool>;

}  // namespace
}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace armbound {

HWY_EXPORT(kMakeDirect);
HWY_EXPORT(kMakeCumulative);
HWY_EXPORT(kMakeChallenger);

/// `make` is told whether single precision will mostly decide. It cannot place a target of a long
/// run within one pull, nor tell a mean from the upper end of the range.
template <class Make>
static Plan screened_plan(const Job& job, Make make, double nanoseconds_per_arm) {
  Plan plan = threshold_plan(job, likelihood_threshold(job), {}, nanoseconds_per_arm);
  const double pulls =
      std::min(plan.expected_pulls, static_cast<double>(run_length(job.experiment)));
  const bool screens =
      pulls < 1e5 && job.arms.highest - job.instance.best_mean().to_double() > 1e-3;
  plan.make_policy = [=](const Job& own, const Board& board) { return make(own, board, screens); };
  return plan;
}

static Plan plan_track_and_stop(const Job& job) {
  if (!job.problem.is_plain()) return plan_question_tracking(job);
  if (job.experiment.tracking == Tracking::kCumulative)
    return threshold_plan(job, likelihood_threshold(job), HWY_DYNAMIC_DISPATCH(kMakeCumulative),
                          25);
  return screened_plan(job, HWY_DYNAMIC_DISPATCH(kMakeDirect), 12);
}

static Plan plan_best_challenger(const Job& job) {
  return screened_plan(job, HWY_DYNAMIC_DISPATCH(kMakeChallenger), 18);
}

constexpr Algorithm policies::kTrackAndStop{
    "track-and-stop",
    Goal::kDelta,
    plan_track_and_stop,
    {&Experiment::stopping, &Experiment::tracking, &Experiment::top, &Experiment::epsilon,
     &Experiment::above},
    nullptr,
    kEveryTrait};
constexpr Algorithm policies::kBestChallenger{
    "best-challenger", Goal::kDelta, plan_best_challenger, {&Experiment::stopping}};

}  // namespace armbound
#endif
