#if defined(ARMBOUND_SIMD_BLOCKS) == defined(HWY_TARGET_TOGGLE)
#ifdef ARMBOUND_SIMD_BLOCKS
#undef ARMBOUND_SIMD_BLOCKS
#else
#define ARMBOUND_SIMD_BLOCKS
#endif

#include <cmath>

#include "src/simulate/engine/arms.hpp"
#include "src/simulate/simd/bets.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

/// Plays blocks whose counts are fixed in advance, arm after arm, and keeps the rewards of the
/// block in play apart from the earlier ones.
class Blocks {
 public:
  explicit Blocks(const Arms& arms)
      : has_range(std::isfinite(arms.highest)),
        scale(has_range ? 1 / (arms.highest - arms.lowest) : 1),
        origin_(has_range ? arms.lowest : 0),
        past_(arms.size()),
        block_(arms.size()) {}

  void start(std::size_t lane) {
    for (auto* rows : {&past_, &block_}) {
      for (Row& row : *rows) row.pulls[lane] = row.sum[lane] = row.inside[lane] = 0;
    }
    rest(lane);
  }

  [[nodiscard]] HWY_INLINE Haul past(const Group& group, std::size_t arm) const {
    return past_[arm].in(group);
  }
  [[nodiscard]] HWY_INLINE Haul block(const Group& group, std::size_t arm) const {
    return block_[arm].in(group);
  }
  /// An arm; or the board's `wait`, in a lane whose block is over.
  [[nodiscard]] HWY_INLINE Pack move(const Group& group) const { return group(arm_); }

  /// Takes in the latest rewards, and turns to the next arm where one has had its count.
  HWY_INLINE void follow(const Group& group) {
    const Pack reward = (group(group.board.last_reward) - origin_) * scale;
    group.set(sum_, group(sum_) + reward);
    group.set(inside_, mul_add(reward, 1.0 - reward, group(inside_)));
    const Mask turns = group.time() == group(until_);
    if (!any(turns)) return;
    for_each_wanted(group, turns, [&](std::size_t /*place*/, std::size_t lane) {
      const auto arm = static_cast<std::size_t>(static_cast<long>(arm_[lane]));
      block_[arm].sum[lane] = sum_[lane];
      block_[arm].inside[lane] = inside_[lane];
      turn_to(arm + 1, lane);
    });
  }

  /// Adds the block that is over to the past.
  HWY_INLINE void close(const Group& group, Mask wanted) {
    for (std::size_t arm = 0; arm < past_.size(); ++arm) {
      for (Lanes Row::*part : {&Row::pulls, &Row::sum, &Row::inside}) {
        const Pack latest = group(block_[arm].*part);
        group.set(past_[arm].*part, group(past_[arm].*part) + where(wanted, latest));
        group.set(block_[arm].*part, where(~wanted, latest));
      }
    }
  }

  /// Begins a block of `length` pulls, shared out by the weights. One uniform `coin` rounds them
  /// all, so that each count is right on average.
  HWY_INLINE void open(const Group& group, Mask wanted, Pack length,
                       const std::vector<Slot>& weights, Pack coin) {
    Pack total = all(0.0);
    for (const Slot& weight : weights) total += *weight;
    const Pack pulls_per_weight = length / total;
    Pack weighed = all(0.0);
    Pack dealt = all(0.0);
    for (std::size_t arm = 0; arm < block_.size(); ++arm) {
      weighed += *weights[arm];
      const Pack end = select(weighed == total, length,
                              min(floor(mul_add(weighed, pulls_per_weight, coin)), length));
      group.set(block_[arm].pulls, select(wanted, end - dealt, group(block_[arm].pulls)));
      dealt = end;
    }
    group.set(until_, select(wanted, group.time(), group(until_)));
    for_each_wanted(group, wanted,
                    [&](std::size_t /*place*/, std::size_t lane) { turn_to(0, lane); });
  }

  const bool has_range;
  /// What the rewards are multiplied by.
  const double scale;

 private:
  struct Row {
    [[nodiscard]] HWY_INLINE Haul in(const Group& group) const {
      return {group(pulls), group(sum), group(inside)};
    }

    Lanes pulls;
    Lanes sum;
    Lanes inside;
  };

  void turn_to(std::size_t arm, std::size_t lane) {
    while (arm < block_.size() && block_[arm].pulls[lane] == 0) ++arm;
    if (arm == block_.size()) return rest(lane);
    arm_[lane] = static_cast<double>(static_cast<long>(arm));
    until_[lane] += block_[arm].pulls[lane];
    sum_[lane] = inside_[lane] = 0;
  }

  void rest(std::size_t lane) {
    arm_[lane] = static_cast<double>(static_cast<long>(block_.size() + 1));
    until_[lane] = -1;
  }

  double origin_;
  std::vector<Row> past_;
  std::vector<Row> block_;
  /// The arm in play, the time at which its count is up, and its rewards so far.
  Lanes arm_{};
  Lanes until_{};
  Lanes sum_{};
  Lanes inside_{};
};

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
