#if defined(ARMBOUND_SIMD_POSTERIORS) == defined(HWY_TARGET_TOGGLE)
#ifdef ARMBOUND_SIMD_POSTERIORS
#undef ARMBOUND_SIMD_POSTERIORS
#else
#define ARMBOUND_SIMD_POSTERIORS
#endif

#include <optional>

#include "src/simulate/engine/job.hpp"
#include "src/simulate/simd/beta_screen.hpp"
#include "src/simulate/simd/formulas.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

/// Thompson's draw: the arm that is best under one sample from the posteriors of the job's prior.
class Posteriors {
 public:
  Posteriors(const Job& job, const Board& board)
      : arms_(job.arms),
        priors_(prior_counts(job.instance, job.experiment.prior)),
        generator_(board.seed) {
    // Rewards of 0 or 1 have a faster way, where both parameters are at least 1.
    if (facts_of(arms_.family).rewards == RewardKind::kBinary &&
        std::ranges::all_of(job.experiment.prior, [](const Rational& x) { return x >= 1; })) {
      betas_.emplace(board, priors_);
    }
  }

  void start(std::size_t lane) {
    if (betas_) betas_->start(lane);
  }

  /// Once at every step, before `leader`.
  void draw(const Board& board) {
    if (betas_) betas_->draw(board);
  }

  HWY_INLINE Pack leader(const Group& group, Chooser& chooser, Mask wanted,
                         std::uint32_t draw) const {
    if (betas_) return betas_->leader(group, chooser, wanted, draw);
    return chooser.argmax(group, wanted, draw, [&](std::size_t arm) HWY_ATTR {
      const Source source{generator_, Stream::kPolicy, group(group.board.run), all(arm),
                          group.time()};
      const Seen seen{priors_[arm], arms_.dispersions[arm], group(group.board.sums[arm]),
                      group.pulls(arm)};
      return posterior_draw(arms_.family, source, seen);
    });
  }

 private:
  const Arms& arms_;
  std::vector<PriorCounts> priors_;
  Generator generator_;
  std::optional<BetaScreen> betas_;
};

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
