// Thompson sampling: the arm whose draw from its posterior is the largest.

#include <fmt/core.h>

#include <algorithm>

#include "proofs-check/model/divergence.hpp"
#include "src/simulate/policies/list.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "src/simulate/policies/thompson.cpp"
#include <hwy/foreach_target.h>
#endif

#include "src/simulate/simd/posteriors.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {
namespace {

class Thompson final : public LanePolicy {
 public:
  Thompson(const Job& job, const Board& board)
      : posteriors_(job, board),
        is_improper_(job.experiment.prior.empty() &&
                     !model_of(job.arms.family).prior.has_proper_default()),
        chooser_(board) {}

  void start(std::size_t lane) override { posteriors_.start(lane); }

  void decide(const Board& board, Lanes& moves) override {
    // An improper prior needs a reward first.
    if (is_improper_ && opens(board, moves)) return;
    posteriors_.draw(board);
    for_each_group(board, [&](const Group& group) HWY_ATTR {
      group.set(moves, posteriors_.leader(group, chooser_, group.live(), 0));
    });
  }

 private:
  Posteriors posteriors_;
  bool is_improper_;
  Chooser chooser_;
};

constexpr auto& kMakeSampling = make_lanes<Thompson>;

}  // namespace
}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace armbound {

HWY_EXPORT(kMakeSampling);

static Plan plan_thompson(const Job& job) {
  if (!job.experiment.joint_prior.empty()) return plan_joint_thompson(job);
  const Family family = job.arms.family;
  const PriorForm& form = model_of(family).prior;
  require_float_priors(job.instance, job.experiment.prior);
  bool is_covered = true;
  if (!job.experiment.prior.empty()) {
    for (const Prior& prior : priors_of(family, job.arms.size(), job.experiment.prior)) {
      is_covered = is_covered && prior == form.default_prior();
    }
  }
  for (std::size_t arm = 0; arm < job.arms.size(); ++arm) {
    // The theorems are for arms inside one family.
    is_covered = is_covered && !is_degenerate(family, job.instance.means()[arm]) &&
                 job.instance.dispersion(arm) == job.instance.dispersion(0);
  }
  return {HWY_DYNAMIC_DISPATCH(kMakeSampling),
          {is_covered, fmt::format("regret / log T tends to the Lai-Robbins constant ({})",
                                   form.thompson_theorem)},
          6};
}

constexpr Algorithm policies::kThompson{
    "thompson", Goal::kHorizon, plan_thompson, {&Experiment::prior, &Experiment::joint_prior}};

}  // namespace armbound
#endif
