// KL-UCB (Garivier and Cappe 2011): the arm of largest KL upper limit at level log t / pulls.
// KL-UCB+, of the same paper, has log(t / pulls) for log t.

#include <cmath>
#include <utility>

#include "src/simulate/policies/list.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "src/simulate/policies/kl_ucb.cpp"
#include <hwy/foreach_target.h>
#endif

#include "src/simulate/simd/index_rule.hpp"
#include "src/simulate/simd/indices.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {
namespace {

/// The limit at log t nats, or at those of KL-UCB+. An arm's scale is its dispersion.
struct LimitIndex {
  void set_time(double now) {
    time = now;
    log_time = std::log(now);
  }
  HWY_INLINE Pack index(const ArmState& arm, Mask wanted) const {
    return upper_limit(arms.family, arm.mean, nats(arm) / arm.pulls, wanted);
  }
  HWY_INLINE Mask exceeds(const ArmState& arm, double level) const {
    if (level >= arms.highest) return no_lanes();
    const Pack gap = level - arm.mean;
    const Pack cost = arm.pulls * close_divergence(arms.family, arm.mean, all(level), gap);
    return (gap <= 0.0) | ((arm.mean >= arms.lowest) & (cost < nats(arm)));
  }
  HWY_INLINE Pack nats(const ArmState& arm) const {
    return arm.scale * (is_plus ? plus_nats(arm.pulls, log(arm.pulls)) : all(log_time));
  }
  HWY_INLINE Pack plus_nats(Pack pulls, Pack log_pulls) const {
    // An arm with nearly all the pulls would lose its level to rounding.
    return max(log_time - log_pulls, 1.0 - pulls / time);
  }

  const Arms& arms;
  bool is_plus;
  double time = 0;
  double log_time = 0;
};

/// Finds that arm without solving for the limits. An arm's limit is concave in log t, so each arm
/// keeps a tangent, which bounds its limit from above until it is pulled again. One divergence
/// shows whether the arm of highest bound beats the next bound; if not, it gives a better tangent.
///
/// In some families a limit q is concave only as -1/q, and is kept in that form.
template <class Law>
class KlUcb final : public LanePolicy {
 public:
  KlUcb(const Job& job, const Board& board)
      : ceiling_(kInverts ? 0 : job.arms.highest),
        dispersion_(job.arms.dispersions.front()),
        chooser_(board),
        bases_(board.pulls.size()),
        slopes_(board.arms),
        leaper_(leaper_for(LimitIndex{job.arms, false}, job.arms.dispersions)) {
    unknown_.fill(kInfinity);
  }

  void start(std::size_t /*lane*/) override { has_tangents_ = false; }

  bool leap(Board& board, const Sampler& sampler, double until) override {
    const bool leaps = leaper_.leap(board, sampler, until);
    has_tangents_ = has_tangents_ && !leaps;
    return leaps;
  }

  void decide(const Board& board, Lanes& moves) override {
    if (opens(board, moves)) return;
    put_last(board, unknown_, bases_);
    level_ = std::log(common_time(board)) * dispersion_;
    const bool has_tangents = std::exchange(has_tangents_, true);
    for_each_group(board, [&](const Group& group) HWY_ATTR {
      Mask open = group.live();
      Candidate best = highest(group);
      for (int attempt = 0; has_tangents && attempt < kMostAttempts; ++attempt) {
        open = challenge(group, best, open);
        if (!any(open)) break;
        best = highest(group);
      }
      if (any(open)) solve(group, open);
      if (const Mask unsure = open | (group.live() & best.has_twin); any(unsure)) {
        best.arm = chooser_.argmax(group, unsure, 0,
                                   [&](std::size_t arm) HWY_ATTR { return bound(group, arm); });
      }
      group.set(moves, best.arm);
    });
  }

 private:
  static constexpr int kMostAttempts = 6;
  static constexpr bool kInverts = !Law::kLimitIsConcave;

  /// Twins are arms with the same pulls and mean. They share a tangent, and count as one here.
  struct Candidate {
    Pack arm, mean, pulls;
    Pack next_bound;
    Mask has_twin;
  };

  HWY_INLINE Pack bound(const Group& group, std::size_t arm) const {
    return mul_add(group(slopes_[arm]), all(level_), group(bases_[arm]));
  }

  HWY_INLINE Candidate highest(const Group& group) const {
    Pack top = bound(group, 0);
    Candidate best{all(0.0), group.mean(0), group.pulls(0), all(-kInfinity), no_lanes()};
    Pack twins_bound = best.next_bound;
    for (std::size_t arm = 1; arm < slopes_.size(); ++arm) {
      const Pack value = bound(group, arm);
      const Mask higher = value > top;
      const Mask equal = value == top;
      best.next_bound = max(best.next_bound, select(equal, all(-kInfinity), min(top, value)));
      twins_bound = select(equal, value, twins_bound);
      top = max(top, value);
      best.arm = select(higher, all(arm), best.arm);
      best.mean = select(higher, group.mean(arm), best.mean);
      best.pulls = select(higher, group.pulls(arm), best.pulls);
    }
    best.has_twin = twins_bound == top;
    return best;
  }

  /// Returns the `open` lanes in which the candidate is not shown to win.
  HWY_INLINE Mask challenge(const Group& group, const Candidate& best, Mask open) {
    const Pack x = best.next_bound;
    const Pack q = kInverts ? -1.0 / x : x;
    const Mask in_range = x < ceiling_;
    const Pack cost = best.pulls * Law::divergence(best.mean, q, q - best.mean);
    open = open & ~(in_range & ((q <= best.mean) | (cost < level_ * (1 - kTieSlack))));
    if (const Mask learns = open & in_range; any(learns)) {
      const Pack slope = slope_at(q, best.mean, best.pulls);
      const Pack base = x - cost * slope;
      for (std::size_t arm = 0; arm < slopes_.size(); ++arm) {
        const Mask is_twin = (group.pulls(arm) == best.pulls) & (group.mean(arm) == best.mean);
        set_tangent(group, arm, learns & is_twin, base, slope);
      }
    }
    return open;
  }

  HWY_NOINLINE void solve(const Group& group, Mask open) {
    for (std::size_t arm = 0; arm < slopes_.size(); ++arm) {
      const Pack q = Law::upper_limit(group.mean(arm), level_ / group.pulls(arm), open);
      const Pack slope = where(q > group.mean(arm), slope_at(q, group.mean(arm), group.pulls(arm)));
      set_tangent(group, arm, open, (kInverts ? -1.0 / q : q) - level_ * slope, slope);
    }
  }

  HWY_INLINE Pack slope_at(Pack q, Pack mean, Pack pulls) const {
    if constexpr (kInverts) return Law::relative_variance(q) / (pulls * (q - mean));
    return Law::variance(q) / (pulls * (q - mean));
  }

  HWY_INLINE void set_tangent(const Group& group, std::size_t arm, Mask lanes, Pack base,
                              Pack slope) {
    group.set(bases_[arm], select(lanes, base, group(bases_[arm])));
    group.set(slopes_[arm], select(lanes, slope, group(slopes_[arm])));
  }

  /// Of the limits, as they are kept.
  double ceiling_;
  double dispersion_;
  double level_ = 0;
  Chooser chooser_;
  ArmLanes bases_;
  ArmLanes slopes_;
  Lanes unknown_{};
  bool has_tangents_ = false;
  Leaper leaper_;
};

class KlUcbPlus final : public LanePolicy {
 public:
  KlUcbPlus(const Job& job, const Board& board)
      : index_{job.arms, true},
        chooser_(board),
        log_pulls_(board.pulls.size()),
        leaper_(leaper_for(index_, job.arms.dispersions)) {}

  bool leap(Board& board, const Sampler& sampler, double until) override {
    if (!leaper_.leap(board, sampler, until)) return false;
    for_each_group(board, [&](const Group& group) HWY_ATTR {
      for (std::size_t arm = 0; arm < board.arms; ++arm)
        group.set(log_pulls_[arm], log(group.pulls(arm)));
    });
    return true;
  }

  void decide(const Board& board, Lanes& moves) override {
    put_log_pulls(board, log_pulls_);
    if (opens(board, moves)) return;
    index_.set_time(common_time(board));
    for_each_group(board, [&](const Group& group) HWY_ATTR {
      const auto nats = [&](std::size_t arm) HWY_ATTR {
        return index_.plus_nats(group.pulls(arm), group(log_pulls_[arm]));
      };
      group.set(moves, highest_limit(group, index_.arms, chooser_, group.live(), 0,
                                     group(board.last_arm), nats));
    });
  }

 private:
  LimitIndex index_;
  Chooser chooser_;
  ArmLanes log_pulls_;
  Leaper leaper_;
};

constexpr auto& kMakePlus = make_lanes<KlUcbPlus>;

std::unique_ptr<LanePolicy> make_kl_ucb(const Job& job, const Board& board) {
  return with_family(job.arms.family,
                     [&](auto law) { return make_lanes<KlUcb<decltype(law)>>(job, board); });
}

}  // namespace
}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace armbound {

HWY_EXPORT(make_kl_ucb);
HWY_EXPORT(kMakePlus);

static Plan plan_kl_ucb(const Job& job) {
  if (job.bandit.has(kOtherModels)) return plan_model_kl_ucb(job);
  // Where the divergence depends on the gap alone, the two indices are the same.
  const bool is_ucb = facts_of(job.arms.family).invariance == Invariance::kShift;
  return {
      is_ucb ? policies::kUcb.plan(job).make_policy
             : PolicyMaker(HWY_DYNAMIC_DISPATCH(make_kl_ucb)),
      Guarantee{
          false,
          "regret / log T tends to the Lai-Robbins constant at the level log t; the theorem is for "
          "log t + 3 log log t (Cappe, Garivier, Maillard, Munos and Stoltz 2013)"},
      leaping_nanoseconds(job.experiment, 2)};
}

static Plan plan_kl_ucb_plus(const Job& job) {
  return {
      HWY_DYNAMIC_DISPATCH(kMakePlus),
      Guarantee{
          false,
          "regret / log T tends to the Lai-Robbins constant; Garivier and Cappe 2011 give it as a "
          "heuristic"},
      leaping_nanoseconds(job.experiment, 12)};
}

constexpr Algorithm policies::kKlUcb{"kl-ucb", Goal::kHorizon, plan_kl_ucb,
                                     {},       nullptr,        kOtherModels};
constexpr Algorithm policies::kKlUcbPlus{"kl-ucb-plus", Goal::kHorizon, plan_kl_ucb_plus};

}  // namespace armbound
#endif
