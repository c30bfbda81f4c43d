#if defined(ARMBOUND_SIMD_BETA_SCREEN) == defined(HWY_TARGET_TOGGLE)
#ifdef ARMBOUND_SIMD_BETA_SCREEN
#undef ARMBOUND_SIMD_BETA_SCREEN
#else
#define ARMBOUND_SIMD_BETA_SCREEN
#endif

#include <algorithm>
#include <span>
#include <utility>

#include "src/simulate/simd/beta.hpp"
#include "src/simulate/simd/beta_noise.hpp"
#include "src/simulate/simd/choice.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

/// Finds the arm of largest Beta variate in every lane. It makes each first attempt in single
/// precision. The few that may be rejected are packed together and made in doubles, and so are all
/// those of a group in which the two largest are too close to tell apart.
class BetaScreen {
 public:
  /// `priors[arm]` is added to the arm's successes and failures.
  BetaScreen(const Board& board, std::vector<std::array<double, 2>> priors)
      : generator_(board.seed),
        priors_(std::move(priors)),
        laws_(board.pulls.size()),
        cubes_(board.arms),
        flags_(board.arms) {
    for (const auto [won, lost] : priors_) fits_floats_ = fits_floats_ && won + lost < 1e15;
    priors_.resize(laws_.size(), {1, 1});
  }

  void start(std::size_t lane) {
    for (std::size_t arm = 0; arm < laws_.size(); ++arm) {
      const auto [won, lost] = priors_[arm];
      laws_[arm].spreads[0][lane] = static_cast<float>(1 / std::sqrt(9 * won - 3));
      laws_[arm].spreads[1][lane] = static_cast<float>(1 / std::sqrt(9 * lost - 3));
    }
  }

  /// Once at every step.
  void draw(const Board& board) {
    update_laws(board);
    attempt_all(board);
    for (std::size_t first = 0; first < doubts_.size(); first += kPackSize) settle(board, first);
    doubts_.clear();
    for_each_floats(board, [&](std::size_t first) ARMBOUND_INLINED { rank(first); });
  }

  HWY_INLINE Pack leader(const Group& group, Chooser& chooser, Mask wanted,
                         std::uint32_t draw) const {
    const Pack winner = widened(group, winners_);
    if (HWY_LIKELY(fits_floats_ && !any(wanted & (winner < 0.0)))) return max(winner, all(0.0));
    return chooser.argmax(group, wanted, draw, [&](std::size_t arm) HWY_ATTR {
      const Source source{generator_, Stream::kPolicy, group(group.board.run), all(arm),
                          group.time()};
      const Pack successes = group(group.board.sums[arm]);
      return BetaSides::variate(source, all(0.0), priors_[arm][0] + successes) /
             BetaSides::variate(source, all(1.0), priors_[arm][1] + (group.pulls(arm) - successes));
    });
  }

 private:
  /// For each side, 1 / sqrt(9 d), where d = shape - 1/3.
  struct Law {
    FloatLanes spreads[2];
  };
  /// For each side, its variate over d.
  struct Cubes {
    FloatLanes sides[2];
  };
  /// An arm's doubtful lanes: a bit for each, those of the successes first.
  struct Flags {
    std::size_t arm;
    std::uint64_t bits;
  };
  struct Doubt {
    std::size_t arm, lane, side;
  };

  [[nodiscard]] double shape(const Board& board, std::size_t arm, std::size_t lane,
                             std::size_t side) const {
    const double successes = board.sums[arm][lane];
    return priors_[arm][side] + (side == 0 ? successes : board.pulls[arm][lane] - successes);
  }

  HWY_INLINE void update_laws(const Board& board) {
    Law latest{};
    std::array<long, kLanes> arms{};
    for (std::size_t lane = 0; lane < board.width; ++lane) {
      arms[lane] = static_cast<long>(board.last_arm[lane]);
      for (const int side : {0, 1})
        latest.spreads[side][lane] = static_cast<float>(shape(board, arms[lane], lane, side));
    }
    for (FloatLanes& values : latest.spreads) {
      for_each_floats(board, [&](std::size_t first) ARMBOUND_INLINED {
        values.set(first, 1.0 / sqrt(9.0 * values.from(first) - 3.0));
      });
    }
    Law* const laws = laws_.data();
    for (std::size_t lane = 0; lane < board.width; ++lane) {
      for (const int side : {0, 1})
        laws[arms[lane]].spreads[side][lane] = latest.spreads[side][lane];
    }
  }

  /// Makes one side's first attempts. Returns a bit for each lane in which it is doubtful.
  HWY_INLINE std::uint32_t attempt(const Board& board, std::size_t arm, std::size_t side,
                                   const BetaNoise::Noise& noise) {
    const FloatLanes& spreads = laws_[arm].spreads[side];
    FloatLanes& cubes = cubes_[arm].sides[side];
    std::uint32_t lanes = 0;
    for_each_floats(board, [&](std::size_t first) ARMBOUND_INLINED {
      const Floats x = noise[side].from(first);
      const Floats e = spreads.from(first) * x;
      const Floats root = 1.0 + e;
      cubes.set(first, root * root * root);
      // The test of `attempt_with` is (x e)^2 >= 12 min(root, 1) u. This one has room for the
      // errors, and also holds wherever the root is below 1/4.
      constexpr double kRoom = 11.5 * 0x1p-31;
      const Floats room = min(floats(kRoom), mul_add(e, floats(kRoom * 4 / 3), floats(kRoom)));
      lanes |= lanes_in((x * e) * (x * e) >= room * noise[2 + side].from(first)) << first;
    });
    return lanes;
  }

  HWY_INLINE void attempt_all(const Board& board) {
    std::uint32_t live = 0;
    for_each_group(board, [&](const Group& group)
                              ARMBOUND_INLINED { live |= lanes_in(group.live()) << group.first; });
    // Doubts are rare and come at random, so they are listed without a branch.
    Flags* next = flags_.data();
    noise_.for_each_arm(board, generator_,
                        [&](std::size_t arm, const BetaNoise::Noise& noise) ARMBOUND_INLINED {
                          const std::uint64_t won = attempt(board, arm, 0, noise) & live;
                          const std::uint64_t lost = attempt(board, arm, 1, noise) & live;
                          *next = {arm, won | lost << kLanes};
                          next += (won | lost) != 0 ? 1 : 0;
                        });
    for (const auto [arm, bits] : std::span(flags_.data(), next)) {
      for (std::uint64_t left = bits; left != 0; left &= left - 1) {
        const std::size_t place = std::countr_zero(left);
        doubts_.push_back({arm, place % kLanes, place / kLanes});
      }
    }
  }

  HWY_INLINE void settle(const Board& board, std::size_t first) {
    Slot shapes, runs, times, arms, sides;
    const std::size_t count = std::min(kPackSize, doubts_.size() - first);
    for (std::size_t i = 0; i < kPackSize; ++i) {
      const Doubt& doubt = doubts_[first + std::min(i, count - 1)];
      shapes.values[i] = shape(board, doubt.arm, doubt.lane, doubt.side);
      runs.values[i] = board.run[doubt.lane];
      times.values[i] = board.time[doubt.lane];
      arms.values[i] = static_cast<double>(static_cast<long>(doubt.arm));
      sides.values[i] = static_cast<double>(static_cast<long>(doubt.side));
    }
    Slot cubes;
    const Pack inverse = 1.0 / (*shapes - 1.0 / 3);
    cubes.set(inverse * BetaSides::variate({generator_, Stream::kPolicy, *runs, *arms, *times},
                                           *sides, *shapes));
    for (std::size_t i = 0; i < kPackSize; ++i) {
      const Doubt& doubt = doubts_[first + std::min(i, count - 1)];
      cubes_[doubt.arm].sides[doubt.side][doubt.lane] = static_cast<float>(cubes.values[i]);
    }
  }

  /// Sets the winners; -1 where the errors leave it open.
  HWY_INLINE void rank(std::size_t first) {
    Floats winner = floats(0);
    Floats number = winner;
    Floats top = winner;
    Floats second = winner;
    Floats least = winner;
    for (std::size_t arm = 0; arm < cubes_.size(); ++arm, number += floats(1)) {
      const Floats won = laws_[arm].spreads[0].from(first);
      const Floats lost = laws_[arm].spreads[1].from(first);
      const Floats odds = (cubes_[arm].sides[0].from(first) * (lost * lost)) /
                          (cubes_[arm].sides[1].from(first) * (won * won));
      // A root of at least 1/4 is off by a part 4 spread kError at most, and it is cubed.
      const Floats error = mul_add(won + lost, floats(12.5 * RoughNormals::kError), floats(1e-5));
      const Floats high = mul_add(odds, error, odds);
      winner = select(high > top, number, winner);
      second = max(second, min(top, high));
      top = max(top, high);
      least = max(least, hn::NegMulAdd(odds, error, odds));
    }
    winners_.set(first, select(least > second, winner, floats(-1)));
  }

  Generator generator_;
  std::vector<std::array<double, 2>> priors_;
  /// Whether the odds stay far from underflow.
  bool fits_floats_ = true;
  std::vector<Law> laws_;
  std::vector<Cubes> cubes_;
  BetaNoise noise_;
  std::vector<Flags> flags_;
  std::vector<Doubt> doubts_;
  FloatLanes winners_{};
};

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
