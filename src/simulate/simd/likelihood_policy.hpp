#if defined(ARMBOUND_SIMD_LIKELIHOOD_POLICY) == defined(HWY_TARGET_TOGGLE)
#ifdef ARMBOUND_SIMD_LIKELIHOOD_POLICY
#undef ARMBOUND_SIMD_LIKELIHOOD_POLICY
#else
#define ARMBOUND_SIMD_LIKELIHOOD_POLICY
#endif

#include "src/simulate/engine/prediction.hpp"
#include "src/simulate/simd/choice.hpp"
#include "src/simulate/simd/formulas.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

/// One arm in each lane.
struct Contender {
  /// Whether the two have seen the same.
  [[nodiscard]] HWY_INLINE Mask is_like(const Contender& other) const {
    return (other.mean == mean) & (other.pulls == pulls) & (other.dispersion == dispersion);
  }

  Pack arm;
  Pack mean;
  Pack pulls;
  Pack dispersion;
};

/// The empirical best arm of every lane of a board.
struct Leaders {
  Lanes arm;
  Lanes mean;
  Lanes pulls;
  Lanes dispersion;
};

/// The empirical best arm of each lane, against its rivals.
struct Contest {
  HWY_INLINE Contest(const Group& lanes, const Arms& model, Pack best_arm)
      : group(lanes), arms(model), best(at(0)) {
    for (std::size_t arm = 1; arm < arms.size(); ++arm) {
      best = either(best_arm == all(arm), at(arm), best);
    }
  }

  HWY_INLINE Contest(const Group& lanes, const Arms& model, const Contender& leader)
      : group(lanes), arms(model), best(leader) {}

  [[nodiscard]] std::size_t rivals() const { return arms.size() - 1; }
  /// The arms in order, without the best.
  HWY_INLINE Contender rival(std::size_t number) const {
    return either(all(number) < best.arm, at(number), at(number + 1));
  }
  HWY_INLINE Contender at(std::size_t arm) const {
    return {all(arm), group.mean(arm), group.pulls(arm), all(arms.dispersions[arm])};
  }
  static HWY_INLINE Contender either(Mask mask, const Contender& yes, const Contender& no) {
    return {select(mask, yes.arm, no.arm), select(mask, yes.mean, no.mean),
            select(mask, yes.pulls, no.pulls), select(mask, yes.dispersion, no.dispersion)};
  }

  /// The cheapest way to bring two arms level, where the first leads and each counts as its pulls.
  struct Meeting {
    HWY_INLINE Meeting(Family family, const Contender& high, const Contender& low) {
      const Pack gap = high.mean - low.mean;
      const Pack high_weight = high.pulls / high.dispersion;
      const Pack low_weight = low.pulls / low.dispersion;
      const Pack step = gap / (high_weight + low_weight);
      const Pack rise = step * high_weight;
      mean = low.mean + rise;
      high_cost = close_divergence(family, high.mean, mean, -step * low_weight);
      low_cost = close_divergence(family, low.mean, mean, rise);
      evidence = where(gap > 0.0, high_weight * high_cost + low_weight * low_cost);
    }

    Pack mean;
    /// At dispersion 1.
    Pack high_cost;
    Pack low_cost;
    Pack evidence;
  };

  /// The log-likelihood ratio against "this rival is no worse than the best arm".
  HWY_INLINE Pack evidence(const Contender& rival) const {
    return Meeting(arms.family, best, rival).evidence;
  }

  /// False only where `evidence` is below `level`, since d(p, q) <= (p - q)^2 / (2 min V).
  HWY_INLINE Mask may_exceed(const Contender& rival, Pack level) const {
    return may_exceed(
        rival, level,
        min(unit_variance(arms.family, best.mean), unit_variance(arms.family, rival.mean)));
  }
  HWY_INLINE Mask may_exceed(const Contender& rival, Pack level, Pack variance) const {
    const Pack gap = best.mean - rival.mean;
    const Pack spread = best.pulls * rival.dispersion + rival.pulls * best.dispersion;
    return best.pulls * rival.pulls * gap * gap > 1.999'999 * level * variance * spread;
  }

  /// The `wanted` lanes in which the evidence against every rival exceeds the threshold.
  /// `floor` is a value that the threshold has already passed, and is raised now and then.
  HWY_INLINE Mask is_decided(const Threshold& threshold, Mask wanted, Lanes& floor) const {
    for (std::size_t number = 0; number < rivals() && any(wanted); ++number) {
      wanted = wanted & may_exceed(rival(number), group(floor));
    }
    if (!any(wanted)) return wanted;
    const bool counts_pulls = threshold.kind == Threshold::Kind::kKaufmannKoolen;
    const Pack common = threshold.constant + growth(threshold, group.time(), best.pulls);
    if (!counts_pulls) group.set(floor, select(wanted, common, group(floor)));
    for (std::size_t number = 0; number < rivals() && any(wanted); ++number) {
      const Contender other = rival(number);
      const Pack level =
          counts_pulls ? common + growth(threshold, group.time(), other.pulls) : common;
      wanted = wanted & may_exceed(other, level);
      if (any(wanted)) wanted = wanted & (evidence(other) > level);
    }
    return wanted;
  }

  Group group;
  const Arms& arms;
  Contender best;
};

/// An algorithm that pulls each arm once, and stops as soon as the likelihood ratio of the
/// empirical best arm against every rival exceeds the threshold.
class LikelihoodPolicy : public LanePolicy {
 public:
  LikelihoodPolicy(const Job& job, const Board& board)
      : chooser_(board), arms_(job.arms), threshold_(likelihood_threshold(job)) {}

  void start(std::size_t lane) override { floor_[lane] = threshold_.constant; }

  void decide(const Board& board, Lanes& moves) final {
    Groups hard{board};
    with_family(arms_.family, [&](auto law) ARMBOUND_INLINED {
      for_each_group(board, [&](const Group& group) ARMBOUND_INLINED {
        hard.add_if(group, glance(law, group, moves));
      });
    });
    hard.each([&](const Group& group) ARMBOUND_INLINED { judge(group, moves); });
    prepare(board, moves);
    Groups open{board};
    for_each_group(board, [&](const Group& group)
                              ARMBOUND_INLINED { open.add_if(group, group(samples_) > 0.0); });
    open.each([&](const Group& group) ARMBOUND_INLINED {
      const Mask wanted = group(samples_) > 0.0;
      const Pack arm = sample(contest_of(group), wanted, wanted & ~has_sole_leader(group));
      group.set(moves, select(wanted, arm, group(moves)));
    });
  }

 protected:
  /// The coins of one round.
  enum Draw : std::uint32_t { kLeaderDraw, kForcedDraw, kSamplingDraw, kChallengerDraw };

  /// Work for the whole board, before `sample` is called on each group.
  virtual void prepare(const Board& /*board*/, Lanes& /*moves*/) {}
  /// There, it may make the moves of some lanes that sample, in place of `sample`.
  HWY_INLINE void settle(const Group& group, Mask lanes, Pack arm, Lanes& moves) {
    group.set(moves, select(lanes, arm, group(moves)));
    group.set(samples_, where(~lanes, group(samples_)));
  }

  HWY_INLINE Contest contest_of(const Group& group) const {
    return {group, arms_,
            Contender{group(best_.arm), group(best_.mean), group(best_.pulls),
                      group(best_.dispersion)}};
  }
  /// The lanes that sample this round, and whose best mean is not tied.
  HWY_INLINE Mask has_sole_leader(const Group& group) const { return group(samples_) > 1.0; }

  /// The arm to pull in the `wanted` lanes. Where the best mean is `tied`, the contest's best arm
  /// is one of those that have it, at random.
  virtual Pack sample(const Contest& contest, Mask wanted, Mask tied) = 0;

  /// The rival that minimises the evidence against it plus `penalty(its pulls)`.
  template <class Penalty>
  HWY_INLINE Pack challenger(const Contest& contest, Mask wanted, Penalty penalty) {
    const Ranking ranking = chooser_.rank([&](std::size_t arm) HWY_ATTR {
      const Contender rival = contest.at(arm);
      return select(rival.arm == contest.best.arm, all(-kInfinity),
                    -(contest.evidence(rival) + penalty(rival.pulls)));
    });
    return chooser_.split_ties(contest.group, ranking, wanted, kChallengerDraw,
                               -kTieSlack * ranking.top);
  }

  [[nodiscard]] const Leaders& leaders() const { return best_; }
  Chooser& chooser() { return chooser_; }

 private:
  /// Does the work of `judge`, without a branch, where the best arm is unique and the first few
  /// rivals show that the run goes on. Returns the other lanes.
  template <class Law>
  HWY_INLINE Mask glance(Law /*law*/, const Group& group, Lanes& moves) {
    const std::size_t arms = group.board.arms;
    Ranking means;
    Pack pulls = all(0.0);
    Pack number = all(0.0);
    for (std::size_t arm = 0; arm < arms; ++arm, number += all(1.0)) {
      pulls = select(group.mean(arm) > means.top, group.pulls(arm), pulls);
      means.add(number, group.mean(arm));
    }
    const Pack dispersion =
        arms_.has_own_dispersions
            ? group.of(means.arm, [&](std::size_t arm)
                                      ARMBOUND_INLINED { return all(arms_.dispersions[arm]); })
            : all(arms_.dispersions.front());
    const Contest contest(group, arms_, Contender{means.arm, means.top, pulls, dispersion});
    const Mask opened = group.live() & (group.time() >= group.board.stop());
    Mask may_stop = opened;
    for (std::size_t arm = 0; arm < std::min<std::size_t>(arms, 3); ++arm) {
      const Contender rival = contest.at(arm);
      const Pack variance = min(Law::variance(means.top), Law::variance(rival.mean));
      may_stop = may_stop &
                 ((rival.mean == means.top) | contest.may_exceed(rival, group(floor_), variance));
    }
    record(contest, where(opened, all(2.0)));
    group.set(moves, group.time());
    return may_stop | (opened & (means.second == means.top));
  }

  HWY_INLINE void record(const Contest& contest, Pack samples) {
    contest.group.set(best_.arm, contest.best.arm);
    contest.group.set(best_.mean, contest.best.mean);
    contest.group.set(best_.pulls, contest.best.pulls);
    contest.group.set(best_.dispersion, contest.best.dispersion);
    contest.group.set(samples_, samples);
  }

  /// Finds the best arm, and sets the moves of the lanes that open or stop.
  HWY_NOINLINE void judge(const Group& group, Lanes& moves) {
    const Mask opened = group.live() & (group.time() >= group.board.stop());
    const Ranking means = chooser_.rank([&](std::size_t arm) HWY_ATTR { return group.mean(arm); });
    const Mask sole = means.second < means.top;
    const Contest contest(group, arms_, chooser_.split_ties(group, means, opened, kLeaderDraw));
    const Mask stops = contest.is_decided(threshold_, opened & sole, floor_);
    group.set(moves, select(stops, all(group.board.stop()), group.time()));
    record(contest, where(opened & ~stops, 1.0 + one_where(sole)));
  }

  Chooser chooser_;
  const Arms& arms_;
  Threshold threshold_;
  Lanes floor_{};
  /// 0 where no arm is to be chosen, 1 where the best mean is tied, and else 2.
  Lanes samples_{};
  Leaders best_{};
};

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
