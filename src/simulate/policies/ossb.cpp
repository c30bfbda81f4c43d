// OSSB (Combes, Magureanu and Proutiere 2017). It exploits while every arm has the pulls that the
// lower bound asks of it at the sample, and else explores the arm that is furthest behind.
// The programme leaves a best arm's pulls free, and here it gets those of the arm that needs most.
// With none, a leader that is barely ahead is never pulled again while its rival is explored.

#include <cmath>

#include "proofs-check/error.hpp"
#include "src/simulate/inquiries/exploration.hpp"
#include "src/simulate/policies/list.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "src/simulate/policies/ossb.cpp"
#include <hwy/foreach_target.h>
#endif

#include "src/simulate/simd/choice.hpp"
#include "src/simulate/simd/formulas.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {
namespace {

class Ossb final : public LanePolicy {
 public:
  Ossb(const Job& job, const Board& board, std::shared_ptr<const LinearArms> linear)
      : job_(job),
        linear_(std::move(linear)),
        is_solved_(job.bandit.has(~kUnimodalMeans)),
        forcing_(job.experiment.forcing.value_or(0).to_double()),
        inflation_(1 + job.experiment.margin.value_or(0).to_double()),
        chooser_(board),
        estimates_(board.arms),
        yields_(board.arms) {}

  void start(std::size_t lane) override {
    explorations_[lane] = 0;
    if (is_solved_) solvers_[lane].emplace(job_, linear_);
  }

  void decide(const Board& board, Lanes& moves) override {
    if (const double time = common_time(board);
        time < static_cast<double>(opening_rounds(job_)) * board.stop())
      return moves.fill(std::fmod(time, board.stop()));
    if (is_solved_) solve(board);
    const ArmLanes& means = is_solved_ ? estimates_ : board.means;
    const double level = inflation_ * std::log(common_time(board));
    for_each_group(board, [&](const Group& group) HWY_ATTR {
      const Ranking leaders =
          chooser_.rank([&](std::size_t arm) HWY_ATTR { return group(means[arm]); });
      Pack move = chooser_.split_ties(group, leaders, group.live(), kBestDraw);
      Pack least_yield = all(kInfinity);
      for (std::size_t arm = 0; arm < yields_.size(); ++arm) {
        if (!is_solved_) group.set(yields_[arm], yield(group, arm, leaders.top));
        least_yield = min(least_yield, group(yields_[arm]));
      }
      const Ranking behind = chooser_.rank([&](std::size_t arm) HWY_ATTR {
        const Mask leads = group(means[arm]) == leaders.top;
        return -group.pulls(arm) * select(leads, least_yield, group(yields_[arm]));
      });
      if (const Mask explores = group.live() & (-behind.top < level); any(explores)) {
        move = select(
            explores,
            chooser_.split_ties(group, behind, explores, kBehindDraw, -kTieSlack * behind.top),
            move);
        group.set(explorations_, group(explorations_) + one_where(explores));
        const Ranking least =
            chooser_.rank([&](std::size_t arm) HWY_ATTR { return -group.pulls(arm); });
        const Mask starves = explores & (-least.top <= forcing_ * group(explorations_));
        move = select(starves, chooser_.split_ties(group, least, starves, kLeastDraw), move);
      }
      group.set(moves, move);
    });
  }

 private:
  enum Draw : std::uint32_t { kBestDraw, kBehindDraw, kLeastDraw };

  /// 1 over the pulls that an arm needs per log t, where those are 1 / d or else 0.
  HWY_INLINE Pack yield(const Group& group, std::size_t arm, Pack best) const {
    Mask counts = group.mean(arm) < best;
    if (job_.bandit.has(kUnimodalMeans)) {
      counts = counts & ((group.mean(arm == 0 ? arm : arm - 1) == best) |
                         (group.mean(std::min(arm + 1, yields_.size() - 1)) == best));
    }
    const Pack cost = cost_to_reach(job_.arms, group.mean(arm), best);
    return select(counts, cost / job_.arms.dispersions[arm], all(kInfinity));
  }

  void solve(const Board& board) {
    for (std::size_t lane = 0; lane < board.width; ++lane) {
      if (board.live[lane] == 0) continue;
      Exploration& solver = solvers_[lane].value();
      solver.observe({board, lane});
      for (std::size_t arm = 0; arm < board.arms; ++arm) {
        estimates_[arm][lane] = solver.mean({board, lane}, arm);
        yields_[arm][lane] = 1 / solver.rate(arm);
      }
    }
  }

  const Job& job_;
  std::shared_ptr<const LinearArms> linear_;
  /// Whether the programme has no closed form here.
  bool is_solved_;
  double forcing_;
  double inflation_;
  Chooser chooser_;
  ArmLanes estimates_;
  ArmLanes yields_;
  Lanes explorations_{};
  std::array<std::optional<Exploration>, kLanes> solvers_;
};

constexpr auto& kMakeOssb = make_lanes<Ossb, std::shared_ptr<const LinearArms>>;

}  // namespace
}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace armbound {

HWY_EXPORT(kMakeOssb);

static Plan plan_ossb(const Job& job) {
  const Rational forcing = job.experiment.forcing.value_or(0);
  if (forcing < 0 || forcing * static_cast<long>(job.arms.size()) >= 1)
    throw InputError("--forcing must be at least 0, and below 1/{} for so many arms",
                     job.arms.size());
  if (job.experiment.margin.value_or(0) < 0) throw InputError("--margin is negative");
  const auto linear =
      job.bandit.has(kLinearMeans) ? std::make_shared<const LinearArms>(job) : nullptr;
  return {
      [=](auto&... given) { return HWY_DYNAMIC_DISPATCH(kMakeOssb)(given..., linear); },
      Guarantee{
          false,
          "regret / log T tends to the problem's own constant; the theorem is for --forcing and "
          "--margin that tend to 0, and an optimum that is unique (Combes, Magureanu and "
          "Proutiere 2017)"},
      job.bandit.has(~kUnimodalMeans) ? 20 + job.arm_count() * job.arm_count() : 5};
}

constexpr Algorithm policies::kOssb{"ossb",    Goal::kHorizon,
                                    plan_ossb, {&Experiment::forcing, &Experiment::margin},
                                    nullptr,   kOtherModels};

}  // namespace armbound
#endif
