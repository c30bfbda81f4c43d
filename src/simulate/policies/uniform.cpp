// The arms in turn, until the likelihood-ratio rule stops.

#include <algorithm>

#include "src/simulate/policies/list.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "src/simulate/policies/uniform.cpp"
#include <hwy/foreach_target.h>
#endif

#include "src/simulate/simd/likelihood_policy.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {
namespace {

class Uniform final : public LikelihoodPolicy {
 public:
  using LikelihoodPolicy::LikelihoodPolicy;

 private:
  Pack sample(const Contest& contest, Mask /*wanted*/, Mask /*tied*/) override {
    const Pack next = contest.group(contest.group.board.last_arm) + 1.0;
    return where(next < contest.group.board.stop(), next);
  }
};

constexpr auto& kMakeUniform = make_lanes<Uniform>;

}  // namespace
}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace armbound {

HWY_EXPORT(kMakeUniform);

static Plan plan_uniform_confidence(const Job& job) {
  if (!job.problem.is_plain()) return plan_question_uniform(job);
  return threshold_plan(job, likelihood_threshold(job), HWY_DYNAMIC_DISPATCH(kMakeUniform), 1.5,
                        uniform_pace,
                        job.arm_count() * std::ranges::max(separation_rates(job)) / 2);
}

constexpr Algorithm policies::kUniform{
    "uniform",
    Goal::kDelta,
    plan_uniform_confidence,
    {&Experiment::stopping, &Experiment::top, &Experiment::epsilon, &Experiment::above},
    nullptr,
    kEveryTrait};

}  // namespace armbound
#endif
