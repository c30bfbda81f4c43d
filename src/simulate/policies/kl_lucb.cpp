// KL-LUCB (Kaufmann and Kalyanakrishnan 2013).

#include "src/simulate/engine/prediction.hpp"
#include "src/simulate/policies/list.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "src/simulate/policies/kl_lucb.cpp"
#include <hwy/foreach_target.h>
#endif

#include "src/simulate/simd/challengers.hpp"
#include "src/simulate/simd/likelihood_policy.hpp"
#include "src/simulate/simd/limits.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {
namespace {

/// Each round pulls the weakest of the top arms by lower limit, then the strongest of the rest by
/// upper limit, and it stops once those two limits overlap by less than epsilon.
class KlLucb : public LanePolicy {
 public:
  explicit KlLucb(const Job& job)
      : epsilon(job.epsilon().to_double()),
        wait_(job.arm_count() + 1),
        threshold_(threshold_for(job, Threshold::Kind::kLucb)) {}

  void decide(const Board& board, Lanes& moves) final {
    // Rounds begin on every other step, in all lanes at once. A lane that is out of step waits.
    const bool begins = (++step_ & 1) == 0;
    Groups groups{board};
    for_each_group(board, [&](const Group& group) ARMBOUND_INLINED {
      group.set(moves, select(has_opened(group), group(second_moves), group.time()));
      group.set(second_moves, all(board.wait()));
      group.set(betas, all(0.0));
      if (begins) groups.add_if(group, has_opened(group));
    });
    if (groups.count == 0) return;
    groups.each([&](const Group& group) ARMBOUND_INLINED {
      const Pack beta = threshold_.constant + growth(threshold_, group.time(), group.time());
      group.set(betas, where(has_opened(group), beta));
    });
    begin_rounds(groups, moves);
  }

  void start(std::size_t lane) override { second_moves[lane] = wait_; }

 protected:
  enum Draw : std::uint32_t { kTopDraw, kWeakestDraw, kStrongestDraw };

  /// Sets the two moves of each lane that has opened.
  virtual void begin_rounds(const Groups& groups, Lanes& moves) = 0;

  static HWY_INLINE Mask has_opened(const Group& group) {
    return group.live() & (group.time() >= group.board.stop());
  }

  double epsilon;
  /// 0 in a lane that begins no round.
  Lanes betas{};
  Lanes second_moves{};

 private:
  double wait_;
  Threshold threshold_;
  std::uint64_t step_ = 0;
};

/// For the best of many arms.
class KlLucbByTournament final : public KlLucb {
 public:
  KlLucbByTournament(const Job& job, const Board& /*board*/) : KlLucb(job), runs_(job.arms) {}

  void start(std::size_t lane) override {
    KlLucb::start(lane);
    runs_.start(lane);
  }

  std::vector<std::size_t> answer(const Board& /*board*/, std::size_t lane) override {
    return {runs_[lane].leader};
  }

 private:
  void begin_rounds(const Groups& groups, Lanes& moves) override {
    const Board& board = groups.board;
    runs_.find(board, betas, epsilon, kTopDraw, kStrongestDraw);
    for (std::size_t lane = 0; lane < board.width; ++lane) {
      if (betas[lane] == 0) continue;
      moves[lane] = runs_[lane].is_over ? board.stop() : move_of(board, runs_[lane].leader);
      second_moves[lane] = move_of(board, runs_[lane].challenger);
    }
  }

  Challengers runs_;
};

/// It follows every arm's limit in every round.
class KlLucbByPass final : public KlLucb {
 public:
  KlLucbByPass(const Job& job, const Board& board)
      : KlLucb(job),
        arms_(job.arms),
        top_(job.top()),
        chooser_(board),
        members_(board.arms),
        limits_(job.arms) {}

  void start(std::size_t lane) override {
    KlLucb::start(lane);
    limits_.start(lane);
  }

  std::vector<std::size_t> answer(const Board& /*board*/, std::size_t lane) override {
    return marked_arms(members_, lane);
  }

 private:
  void begin_rounds(const Groups& groups, Lanes& moves) override {
    groups.each([&](const Group& group) ARMBOUND_INLINED {
      chooser_.mark_top(group, has_opened(group), kTopDraw, top_, members_,
                        [&](std::size_t arm) ARMBOUND_INLINED { return group.mean(arm); });
    });
    limits_.follow(groups, betas, members_);
    groups.each([&](const Group& group) ARMBOUND_INLINED { begin_round(group, moves); });
  }

  HWY_INLINE void begin_round(const Group& group, Lanes& moves) {
    const Mask wanted = has_opened(group);
    Ranking rankings[2];
    Pack lows[2]{all(-kInfinity), all(-kInfinity)};
    Pack number = all(0.0);
    for (std::size_t arm = 0; arm < arms_.size(); ++arm, number += all(1.0)) {
      const Mask is_top = group(members_[arm]) > 0.0;
      rankings[0].add(number, select(is_top, all(-kInfinity), limits_.high(group, arm)));
      rankings[1].add(number, select(is_top, limits_.high(group, arm), all(-kInfinity)));
      lows[0] = select(is_top, lows[0], max(lows[0], limits_.low(group, arm)));
      lows[1] = select(is_top, max(lows[1], limits_.low(group, arm)), lows[1]);
    }
    const Mask may_stop = wanted & (lows[0] + lows[1] < epsilon);
    const auto widest = [&](int member, Draw draw) ARMBOUND_INLINED {
      const Mask is_open = may_stop | (wanted & (rankings[member].second >= lows[member]));
      if (HWY_LIKELY(!any(is_open))) return PackPair{rankings[member].arm, lows[member]};
      return settle(group, member, lows[member], may_stop, draw);
    };
    const auto [strongest, upper] = widest(0, kStrongestDraw);
    const auto [weakest, minus_lower] = widest(1, kWeakestDraw);
    group.set(second_moves, select(wanted, strongest, group(second_moves)));
    const Pack move = select(upper + minus_lower < epsilon, all(group.board.stop()), weakest);
    group.set(moves, select(wanted, move, group(moves)));
  }

  /// The arm of widest limit among the top arms or the rest, and a bound on that limit from below,
  /// which is at least `low`. In the `exact` lanes it is the limit.
  HWY_NOINLINE PackPair settle(const Group& group, double member, Pack low, Mask exact, Draw draw) {
    const Mask wanted = has_opened(group);
    const auto contends = [&](std::size_t arm) ARMBOUND_INLINED {
      return (group(members_[arm]) == member) & (limits_.high(group, arm) >= low);
    };
    const auto score = [&](std::size_t arm) ARMBOUND_INLINED {
      return select(contends(arm), limits_.high(group, arm), all(-kInfinity));
    };
    // Arms that have seen the same are tied exactly, whatever error is left in their limits.
    Ranking ranking = chooser_.rank(score);
    const Contest first(group, arms_, ranking.arm);
    const Pack next = chooser_.tie_with_top(ranking, [&](std::size_t arm) ARMBOUND_INLINED {
      return contends(arm) & first.best.is_like(first.at(arm));
    });
    const Mask is_open = wanted & (exact | (next >= low));
    const Pack winner = chooser_.split_ties(group, ranking, wanted & ~is_open, draw);
    if (!any(is_open)) return {winner, low};
    for (std::size_t arm = 0; arm < arms_.size(); ++arm) {
      const Mask lanes =
          is_open & contends(arm) & (limits_.low(group, arm) < limits_.high(group, arm));
      if (any(lanes)) limits_.solve(group, arm, group(betas), all(member) > 0.0, lanes);
    }
    ranking = chooser_.rank(score);
    return {select(is_open, chooser_.split_ties(group, ranking, is_open, draw), winner),
            select(is_open, ranking.top, low)};
  }

  const Arms& arms_;
  std::size_t top_;
  Chooser chooser_;
  ArmLanes members_;
  Limits limits_;
};

std::unique_ptr<LanePolicy> make_kl_lucb(const Job& job, const Board& board) {
  // With fewer arms a pass is as quick; quicker still if a limit is a mean plus a radius.
  const std::size_t many = facts_of(job.arms.family).invariance == Invariance::kShift ? 160 : 40;
  return job.top() == 1 && board.arms >= many ? make_lanes<KlLucbByTournament>(job, board)
                                              : make_lanes<KlLucbByPass>(job, board);
}

}  // namespace
}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace armbound {

HWY_EXPORT(make_kl_lucb);

static Plan plan_kl_lucb(const Job& job) {
  return threshold_plan(job, threshold_for(job, Threshold::Kind::kLucb),
                        HWY_DYNAMIC_DISPATCH(make_kl_lucb),
                        job.top() == 1 ? std::min(6.0, 30 / std::sqrt(job.arm_count()))
                                       : 6 + static_cast<double>(job.top()) / 8,
                        kl_lucb_pace, sum_of(separation_rates(job)));
}

constexpr Algorithm policies::kKlLucb{
    "kl-lucb",
    Goal::kDelta,
    plan_kl_lucb,
    {&Experiment::stopping, &Experiment::top, &Experiment::epsilon}};

}  // namespace armbound
#endif
