// The two algorithms of Honda and Takemura. An arm's index is N d(its mean, the best mean) + log N.
// IMED (2015) pulls the least. DMED (2010) goes through lists of those whose index is at most log
// t.

#include <cmath>

#include "src/simulate/policies/list.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "src/simulate/policies/imed.cpp"
#include <hwy/foreach_target.h>
#endif

#include "src/simulate/simd/choice.hpp"
#include "src/simulate/simd/formulas.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {
namespace {

class DivergencePolicy : public LanePolicy {
 public:
  DivergencePolicy(const Job& job, const Board& board)
      : arms_(job.arms), chooser_(board), log_pulls_(board.pulls.size()) {}

  void decide(const Board& board, Lanes& moves) final {
    put_log_pulls(board, log_pulls_);
    if (opens(board, moves)) return;
    for_each_group(board, [&](const Group& group) HWY_ATTR {
      const Pack best =
          chooser_.rank([&](std::size_t arm) HWY_ATTR { return group.mean(arm); }).top;
      group.set(moves, choose(group, best));
    });
  }

 protected:
  virtual Pack choose(const Group& group, Pack best) = 0;

  HWY_INLINE Pack index(const Group& group, std::size_t arm, Pack best) const {
    return mul_add(group.pulls(arm) * (1 / arms_.dispersions[arm]),
                   cost_to_reach(arms_, group.mean(arm), best), group(log_pulls_[arm]));
  }

  Chooser& chooser() { return chooser_; }

 private:
  const Arms& arms_;
  Chooser chooser_;
  ArmLanes log_pulls_;
};

class Imed final : public DivergencePolicy {
 public:
  using DivergencePolicy::DivergencePolicy;

 private:
  Pack choose(const Group& group, Pack best) override {
    const Ranking ranking =
        chooser().rank([&](std::size_t arm) HWY_ATTR { return -index(group, arm, best); });
    return chooser().split_ties(group, ranking, group.live(), 0, -kTieSlack * ranking.top);
  }
};

class Dmed final : public DivergencePolicy {
 public:
  Dmed(const Job& job, const Board& board) : DivergencePolicy(job, board), places_(board.arms) {}

  void start(std::size_t lane) override {
    for (Lanes& place : places_) place[lane] = kThisList;
  }

 private:
  // An arm is still to be pulled in this list, or is on the next, or neither.
  static constexpr double kThisList = 2;
  static constexpr double kNextList = 1;

  Pack choose(const Group& group, Pack best) override {
    const double level = std::log(common_time(group.board)) * (1 + kTieSlack);
    Ranking first;
    for (std::size_t arm = 0; arm < places_.size(); ++arm) {
      const Pack place =
          max(group(places_[arm]), where(index(group, arm, best) <= level, all(kNextList)));
      group.set(places_[arm], place);
      first.add(all(arm), place);
    }
    // A best arm's index is below log t, so the next list is never empty.
    const Pack promotion = select(first.top == kThisList, all(1.0), all(kThisList / kNextList));
    for (std::size_t arm = 0; arm < places_.size(); ++arm)
      group.set(places_[arm], where(~(first.arm == all(arm)), group(places_[arm]) * promotion));
    return first.arm;
  }

  ArmLanes places_;
};

constexpr auto& kMakeImed = make_lanes<Imed>;
constexpr auto& kMakeDmed = make_lanes<Dmed>;

}  // namespace
}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace armbound {

HWY_EXPORT(kMakeImed);
HWY_EXPORT(kMakeDmed);

static Plan plan_imed(const Job& job) {
  if (job.bandit.has(kBoundedRewards)) return plan_model_imed(job);
  return {HWY_DYNAMIC_DISPATCH(kMakeImed),
          {std::isfinite(job.arms.highest),
           "regret / log T tends to the Lai-Robbins constant (Honda and Takemura 2015, for rewards "
           "bounded above)"},
          3};
}

static Plan plan_dmed(const Job& job) {
  return {HWY_DYNAMIC_DISPATCH(kMakeDmed),
          {std::isfinite(job.arms.highest),
           "regret / log T tends to the Lai-Robbins constant (Honda and Takemura 2010, for rewards "
           "in [0, 1])"},
          4};
}

constexpr Algorithm policies::kImed{"imed", Goal::kHorizon, plan_imed,
                                    {},     nullptr,        kBoundedRewards};
constexpr Algorithm policies::kDmed{"dmed", Goal::kHorizon, plan_dmed};

}  // namespace armbound
#endif
