// UGapE (Gabillon, Ghavamzadeh and Lazaric 2012), at fixed confidence or with a fixed budget.

#include <fmt/core.h>

#include <cmath>

#include "proofs-check/error.hpp"
#include "proofs-check/theorems/budget_error.hpp"
#include "src/simulate/engine/prediction.hpp"
#include "src/simulate/policies/list.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "src/simulate/policies/ugape.cpp"
#include <hwy/foreach_target.h>
#endif

#include "src/simulate/simd/choice.hpp"
#include "src/simulate/simd/formulas.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {
namespace {

class Ugape final : public LanePolicy {
 public:
  /// The radius of an arm is its range times sqrt(a / N). Without a budget, a is half the
  /// threshold.
  Ugape(const Job& job, const Board& board, double exploration)
      : ranges_(job.arms.ranges()),
        exploration_(exploration),
        top_(job.top()),
        epsilon_(job.epsilon().to_double()),
        chooser_(board),
        radii_(board.arms),
        members_(board.arms),
        answers_(board.arms) {
    if (job.experiment.delta) threshold_ = threshold_for(job, Threshold::Kind::kUgape);
  }

  void start(std::size_t lane) override { least_regret_[lane] = kInfinity; }

  void decide(const Board& board, Lanes& moves) override {
    for_each_group(board, [&](const Group& group) HWY_ATTR {
      const Mask opened = group.live() & (group.time() >= board.stop());
      group.set(moves,
                any(opened) ? select(opened, round(group, opened), group.time()) : group.time());
    });
  }

  std::vector<std::size_t> answer(const Board& /*board*/, std::size_t lane) override {
    return marked_arms(answers_, lane);
  }

 private:
  enum Draw : std::uint32_t { kTopDraw, kUpperDraw, kLowerDraw, kWiderDraw };

  HWY_INLINE Pack round(const Group& group, Mask wanted) {
    const Pack time = group.time();
    const Pack exploration = threshold_
                                 ? 0.5 * (threshold_->constant + growth(*threshold_, time, time))
                                 : all(exploration_);
    for (std::size_t arm = 0; arm < radii_.size(); ++arm) {
      radii_[arm].set(ranges_[arm] * sqrt(exploration / group.pulls(arm)));
    }
    const auto radius = [&](std::size_t arm) HWY_ATTR { return *radii_[arm]; };
    const auto upper = [&](std::size_t arm) HWY_ATTR { return group.mean(arm) + radius(arm); };
    const auto lower = [&](std::size_t arm) HWY_ATTR { return group.mean(arm) - radius(arm); };
    const auto among = [&](double member, auto score) HWY_ATTR {
      return chooser_.rank([&](std::size_t arm) HWY_ATTR {
        return select(group(members_[arm]) == member, score(arm), all(-kInfinity));
      });
    };

    // An arm's B is the m-th largest upper limit of the other arms, less its own lower limit.
    chooser_.mark_top(group, wanted, kTopDraw, top_, members_, upper);
    const Pack mth = -among(1, [&](std::size_t arm) HWY_ATTR { return -upper(arm); }).top;
    const Pack next = among(0, upper).top;
    const auto regret = [&](std::size_t arm)
                            HWY_ATTR { return select(upper(arm) >= mth, next, mth) - lower(arm); };
    chooser_.mark_top(group, wanted, kTopDraw, top_, members_,
                      [&](std::size_t arm) HWY_ATTR { return -regret(arm); });
    const Pack worst = among(1, regret).top;
    remember(group, wanted & (worst < group(least_regret_)), worst);

    const Pack outside = chooser_.split_ties(group, among(0, upper), wanted, kUpperDraw);
    const Pack inside = chooser_.split_ties(
        group, among(1, [&](std::size_t arm) HWY_ATTR { return -lower(arm); }), wanted, kLowerDraw);
    Pack lead = group.of(outside, radius) - group.of(inside, radius);
    if (const Mask level = wanted & (lead == 0.0); any(level)) {
      lead = select(level, chooser_.coin(group, kWiderDraw) - 0.5, lead);
    }
    const Pack move = select(lead > 0.0, outside, inside);
    return threshold_ ? select(worst < epsilon_, all(group.board.stop()), move) : move;
  }

  /// The answer is the set whose largest B was the least so far.
  HWY_INLINE void remember(const Group& group, Mask improves, Pack worst) {
    if (!any(improves)) return;
    group.set(least_regret_, select(improves, worst, group(least_regret_)));
    for (std::size_t arm = 0; arm < members_.size(); ++arm) {
      group.set(answers_[arm], select(improves, group(members_[arm]), group(answers_[arm])));
    }
  }

  std::vector<double> ranges_;
  std::optional<Threshold> threshold_;
  double exploration_;
  std::size_t top_;
  double epsilon_;
  Chooser chooser_;
  std::vector<Slot> radii_;
  ArmLanes members_;
  ArmLanes answers_;
  Lanes least_regret_{};
};

constexpr auto& kMakeUgape = make_lanes<Ugape, double>;

}  // namespace
}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace armbound {

HWY_EXPORT(kMakeUgape);

static Plan plan_ugape(const Job& job) {
  const auto maker = [](double exploration) -> PolicyMaker {
    return [=](auto&... given) { return HWY_DYNAMIC_DISPATCH(kMakeUgape)(given..., exploration); };
  };
  const double cost = 4 + static_cast<double>(job.top()) / 2;
  if (job.experiment.delta) {
    return threshold_plan(job, threshold_for(job, Threshold::Kind::kUgape), maker(0), cost,
                          ugape_pace, sum_of(separation_rates(job, true)));
  }
  const std::uint64_t budget = job.experiment.budget.value();
  if (budget <= job.arms.size())
    throw InputError("ugape needs a budget above {}, the number of arms", job.arms.size());
  const Rational most = ugape_exploration(job.instance, budget, job.top(), job.epsilon());
  const Rational exploration = job.experiment.exploration.value_or(most);
  if (exploration < ten_to(-200) || exploration > ten_to(200))
    throw InputError("ugape needs --exploration from 1e-200 to 1e200; its default is 0 on a tie");
  const bool is_vacuous =
      2 * exploration.to_double() <= std::log(2 * job.arm_count() * static_cast<double>(budget));
  return {
      maker(exploration.to_double()),
      {exploration <= most,
       fmt::format("the probability of error is at most 2KT exp(-2a) at a = {:.6g}; the theorem "
                   "needs a <= (T - K)/(4H), which depends on the unknown gaps (Gabillon, "
                   "Ghavamzadeh and Lazaric 2012){}",
                   exploration.to_double(),
                   is_vacuous ? ". At so small an a the bound is vacuous, and the first few "
                                "rewards can fix the answer: try a larger --exploration"
                              : "")},
      cost};
}

constexpr Algorithm policies::kUgape{
    "ugape",         Goal::kDelta,
    plan_ugape,      {&Experiment::stopping, &Experiment::top, &Experiment::epsilon},
    is_sub_gaussian, kBoundedRewards};
constexpr Algorithm policies::kUgapeOnBudget{
    "ugape",
    Goal::kBudget,
    plan_ugape,
    {&Experiment::top, &Experiment::epsilon, &Experiment::exploration},
    is_sub_gaussian};

}  // namespace armbound
#endif
