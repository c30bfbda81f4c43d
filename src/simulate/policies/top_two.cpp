// Top Two: each round has a leader and a challenger, and pulls the leader a share beta of the time.

#include "proofs-check/error.hpp"
#include "src/simulate/engine/conjugate.hpp"
#include "src/simulate/policies/list.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "src/simulate/policies/top_two.cpp"
#include <hwy/foreach_target.h>
#endif

#include "src/simulate/simd/indices.hpp"
#include "src/simulate/simd/likelihood_policy.hpp"
#include "src/simulate/simd/posteriors.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {
namespace {

class TopTwo : public LikelihoodPolicy {
 public:
  TopTwo(const Job& job, const Board& board)
      : LikelihoodPolicy(job, board),
        beta_(job.experiment.beta.value_or(Rational(1, 2)).to_double()) {}

 protected:
  static constexpr std::uint32_t kOwnLeaderDraw = kChallengerDraw + 1;

  [[nodiscard]] double beta() const { return beta_; }
  HWY_INLINE Mask coin_picks_leader(const Group& group) {
    return chooser().coin(group, kSamplingDraw) < beta_;
  }

  /// The arm with the least evidence that it is worse than this leader.
  HWY_NOINLINE Pack closest_to(const Contest& contest, Pack leader, Mask wanted) {
    return challenger(Contest(contest.group, contest.arms, leader), wanted,
                      [](Pack) HWY_ATTR { return all(0.0); });
  }

 private:
  double beta_;
};

/// Jourdan, Degenne, Baudry, de Heide and Kaufmann 2022: the empirical best arm, and the rival of
/// least evidence plus log N.
class EbTci final : public TopTwo {
 public:
  using TopTwo::TopTwo;

 private:
  Pack sample(const Contest& contest, Mask wanted, Mask /*tied*/) override {
    const Pack rival = challenger(contest, wanted, [](Pack pulls) HWY_ATTR { return log(pulls); });
    return select(coin_picks_leader(contest.group), contest.best.arm, rival);
  }
};

/// The leader is Thompson's. The challenger is the closest rival in T3C (Shang, de Heide, Kaufmann,
/// Menard and Valko 2020), and is drawn too in TTTS (Russo 2016).
class ThompsonLeader final : public TopTwo {
 public:
  ThompsonLeader(const Job& job, const Board& board, bool resamples)
      : TopTwo(job, board), posteriors_(job, board) {
    if (resamples) resampler_.emplace(job);
  }

  void start(std::size_t lane) override {
    TopTwo::start(lane);
    posteriors_.start(lane);
  }

 private:
  void prepare(const Board& board, Lanes& /*moves*/) override { posteriors_.draw(board); }

  Pack sample(const Contest& contest, Mask wanted, Mask /*tied*/) override {
    const Group& group = contest.group;
    const Pack leader = posteriors_.leader(group, chooser(), wanted, kOwnLeaderDraw);
    const Mask challenges = wanted & ~coin_picks_leader(group);
    if (!resampler_)
      return any(challenges) ? select(challenges, closest_to(contest, leader, challenges), leader)
                             : leader;
    Slot arms;
    arms.set(leader);
    for_each_wanted(group, challenges, [&](std::size_t i, std::size_t lane) {
      arms.values[i] =
          move_of(group.board,
                  resampler_->challenger({group.board, lane}, static_cast<long>(arms.values[i])));
    });
    return *arms;
  }

  Posteriors posteriors_;
  std::optional<Resampler> resampler_;
};

/// Jourdan and Degenne 2023: the leader has the highest upper limit, and each arm keeps its own
/// share of the rounds that it leads.
class Ttucb final : public TopTwo {
 public:
  Ttucb(const Job& job, const Board& board)
      : TopTwo(job, board), led_(board.arms), taken_(board.arms) {}

  void start(std::size_t lane) override {
    TopTwo::start(lane);
    for (std::size_t arm = 0; arm < led_.size(); ++arm) led_[arm][lane] = taken_[arm][lane] = 0;
  }

 private:
  Pack sample(const Contest& contest, Mask wanted, Mask /*tied*/) override {
    // Half of their bonus 2 alpha (1 + s) log n, at alpha = s = 1.2.
    constexpr double kNatsPerLog = 1.2 * 2.2;
    const Group& group = contest.group;
    const Pack nats = kNatsPerLog * log(group.time() + 1.0);
    Slot arms;
    arms.set(highest_limit(group, contest.arms, chooser(), wanted, kOwnLeaderDraw, contest.best.arm,
                           [&](std::size_t /*arm*/) HWY_ATTR { return nats; }));
    Slot yields{};
    for_each_wanted(group, wanted, [&](std::size_t i, std::size_t lane) {
      const auto leader = static_cast<long>(arms.values[i]);
      const double share = beta() * ++led_[leader][lane];
      ++(taken_[leader][lane] <= share ? taken_[leader][lane] : yields.values[i]);
    });
    const Mask challenges = *yields > 0.0;
    return any(challenges) ? select(challenges, closest_to(contest, *arms, challenges), *arms)
                           : *arms;
  }

  /// The rounds that each arm has led, and those of them in which it was pulled.
  ArmLanes led_;
  ArmLanes taken_;
};

constexpr auto& kMakeEbTci = make_lanes<EbTci>;
constexpr auto& kMakeThompson = make_lanes<ThompsonLeader, bool>;
constexpr auto& kMakeTtucb = make_lanes<Ttucb>;

}  // namespace
}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace armbound {

HWY_EXPORT(kMakeEbTci);
HWY_EXPORT(kMakeThompson);
HWY_EXPORT(kMakeTtucb);

static Plan plan_top_two(const Job& job, PolicyMaker make_policy, double nanoseconds_per_arm) {
  const Rational beta = job.experiment.beta.value_or(Rational(1, 2));
  // Beyond this, a coin of 52 bits would always fall the same way.
  const Rational margin = ten_to(-15);
  if (beta < margin || beta > 1 - margin)
    throw InputError("--beta {} is outside [1e-15, 1 - 1e-15]", excerpt(beta.to_string()));
  return threshold_plan(job, likelihood_threshold(job), std::move(make_policy), nanoseconds_per_arm,
                        [&](const Instance& arms) { return fixed_share_pace(arms, beta); });
}

static Plan plan_eb_tci(const Job& job) {
  return plan_top_two(job, HWY_DYNAMIC_DISPATCH(kMakeEbTci), 6);
}

template <bool kResamples>
static Plan plan_thompson_leader(const Job& job) {
  require_float_priors(job.instance, job.experiment.prior);
  const auto make = [](auto&... given) {
    return HWY_DYNAMIC_DISPATCH(kMakeThompson)(given..., kResamples);
  };
  return plan_top_two(job, make, kResamples ? 100 : 25);
}

static Plan plan_ttucb(const Job& job) {
  return plan_top_two(job, HWY_DYNAMIC_DISPATCH(kMakeTtucb), 25);
}

constexpr Algorithm policies::kTopTwo{
    "top-two", Goal::kDelta, plan_eb_tci, {&Experiment::stopping, &Experiment::beta}};
constexpr Algorithm policies::kEbTci{
    "eb-tci", Goal::kDelta, plan_eb_tci, {&Experiment::stopping, &Experiment::beta}};
constexpr Algorithm policies::kTtts{"ttts",
                                    Goal::kDelta,
                                    plan_thompson_leader<true>,
                                    {&Experiment::stopping, &Experiment::beta, &Experiment::prior}};
constexpr Algorithm policies::kT3c{"t3c",
                                   Goal::kDelta,
                                   plan_thompson_leader<false>,
                                   {&Experiment::stopping, &Experiment::beta, &Experiment::prior}};
constexpr Algorithm policies::kTtucb{
    "ttucb", Goal::kDelta, plan_ttucb, {&Experiment::stopping, &Experiment::beta}};

}  // namespace armbound
#endif
