// Policies whose index is the sample mean plus an explicit radius.

#include <cmath>

#include "src/simulate/policies/list.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "src/simulate/policies/ucb.cpp"
#include <hwy/foreach_target.h>
#endif

#include "src/simulate/simd/choice.hpp"
#include "src/simulate/simd/index_rule.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {
namespace {

/// The index is mean + Rule::scale(t) * Rule::spreads[arm] * Rule::radius(pulls).
template <class Rule>
struct RadiusIndex {
  void set_time(double time) { scale = rule.scale(time); }
  HWY_INLINE Pack index(const ArmState& arm, Mask /*wanted*/) const {
    return mul_add(scale * arm.scale, rule.radius(arm.pulls), arm.mean);
  }
  HWY_INLINE Mask exceeds(const ArmState& arm, double level) const {
    return index(arm, no_lanes()) > level;
  }

  Rule rule;
  double scale = 0;
};

template <class Rule>
class RadiusPolicy final : public LanePolicy {
 public:
  RadiusPolicy(const Job& job, const Board& board)
      : rule_(job),
        chooser_(board),
        radii_(board.pulls.size()),
        leaper_(leaper_for(RadiusIndex<Rule>{rule_}, rule_.spreads)) {}

  bool leap(Board& board, const Sampler& sampler, double until) override {
    if (!leaper_.leap(board, sampler, until)) return false;
    for_each_group(board, [&](const Group& group) HWY_ATTR {
      for (std::size_t arm = 0; arm < board.arms; ++arm)
        group.set(radii_[arm], rule_.radius(group.pulls(arm)));
    });
    return true;
  }

  void decide(const Board& board, Lanes& moves) override {
    Lanes radii;
    for_each_group(board, [&](const Group& group) HWY_ATTR {
      group.set(radii, rule_.radius(group(board.last_pulls)));
    });
    put_last(board, radii, radii_);
    if (opens(board, moves)) return;
    const double scale = rule_.scale(common_time(board));
    for_each_group(board, [&](const Group& group) HWY_ATTR {
      group.set(moves, chooser_.argmax(group, group.live(), 0, [&](std::size_t arm) HWY_ATTR {
        return mul_add(all(scale * rule_.spreads[arm]), group(radii_[arm]), group.mean(arm));
      }));
    });
  }

 private:
  Rule rule_;
  Chooser chooser_;
  ArmLanes radii_;
  Leaper leaper_;
};

struct Ucb {
  explicit Ucb(const Job& job) : spreads(job.arms.dispersions) {
    for (double& spread : spreads) spread = std::sqrt(spread);
    if (job.bandit.has(kBoundedRewards)) spreads = job.arms.ranges();
  }
  static double scale(double time) { return std::sqrt(2 * std::log(time)); }
  static HWY_INLINE Pack radius(Pack pulls) { return 1.0 / sqrt(pulls); }
  std::vector<double> spreads;
};

struct Moss {
  explicit Moss(const Job& job)
      : spreads(job.arms.ranges()),
        rounds(static_cast<double>(job.experiment.horizon.value()) / job.arm_count()) {}
  static double scale(double /*time*/) { return 1; }
  HWY_INLINE Pack radius(Pack pulls) const {
    return sqrt(max(log(rounds / pulls), all(0.0)) / pulls);
  }
  std::vector<double> spreads;
  double rounds;
};

constexpr auto& kMakeUcb = make_lanes<RadiusPolicy<Ucb>>;
constexpr auto& kMakeMoss = make_lanes<RadiusPolicy<Moss>>;

}  // namespace
}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace armbound {

HWY_EXPORT(kMakeUcb);
HWY_EXPORT(kMakeMoss);

static Plan plan_ucb(const Job& job) {
  const char* statement =
      job.bandit.has(kBoundedRewards)
          ? "regret is at most the sum over worse arms of 8 b^2 log T / gap + (1 + pi^2/3) gap, "
            "for a range of width b (Auer, Cesa-Bianchi and Fischer 2002, rescaled)"
          : "regret is at most the sum over worse arms of 8 log T / gap + (1 + pi^2/3) gap (Auer, "
            "Cesa-Bianchi and Fischer 2002, for rewards in [0, 1])";
  return {HWY_DYNAMIC_DISPATCH(kMakeUcb), Guarantee{std::isfinite(job.arms.highest), statement},
          leaping_nanoseconds(job.experiment, 0.3)};
}

static Plan plan_moss(const Job& job) {
  const char* statement =
      job.bandit.has(kBoundedRewards)
          ? "regret is at most 49 b sqrt(KT), for a range of width b (Audibert and Bubeck 2009, "
            "rescaled)"
          : "regret is at most 49 sqrt(KT) (Audibert and Bubeck 2009, for rewards in [0, 1])";
  return {HWY_DYNAMIC_DISPATCH(kMakeMoss), Guarantee{std::isfinite(job.arms.highest), statement},
          leaping_nanoseconds(job.experiment, 0.3)};
}

constexpr Algorithm policies::kUcb{"ucb", Goal::kHorizon,  plan_ucb,
                                   {},    is_sub_gaussian, kBoundedRewards};
constexpr Algorithm policies::kMoss{"moss", Goal::kHorizon,  plan_moss,
                                    {},     is_sub_gaussian, kBoundedRewards};

}  // namespace armbound
#endif
