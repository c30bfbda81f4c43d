#pragma once

#include <array>
#include <numeric>

#include "src/simulate/engine/experiment.hpp"

namespace armbound {

/// Runs that one thread plays side by side, one in each SIMD lane.
constexpr std::size_t kLanes = 32;

/// A number for each lane. Counts and arm numbers are doubles too, and exact.
struct alignas(64) Lanes : std::array<double, kLanes> {};

/// A number for each arm and lane.
using ArmLanes = std::vector<Lanes>;

using ArmSet = std::vector<std::size_t>;

inline std::vector<std::size_t> every_arm(std::size_t count) {
  std::vector<std::size_t> arms(count);
  std::iota(arms.begin(), arms.end(), 0);
  return arms;
}

class Advisor;
class Sampler;

/// What the runs in the lanes have seen so far.
struct Board {
  Board(std::size_t arm_count, const Experiment& settings)
      : experiment(settings),
        arms(arm_count),
        seed(settings.seed),
        pulls(arms + 2),
        sums(arms + 2),
        means(arms + 2) {}

  /// The move that ends a run, and the move that sits a step out. Each has a spare row.
  [[nodiscard]] double stop() const { return static_cast<double>(static_cast<long>(arms)); }
  [[nodiscard]] double wait() const { return stop() + 1; }

  const Experiment& experiment;
  /// 0 without a delta.
  double log_inverse_delta = 0;
  std::size_t arms;
  std::uint64_t seed;
  /// Only the lanes below this can be live, and the last of them is.
  std::size_t width = 0;

  /// 1 where a lane holds a run, else 0.
  Lanes live{};
  Lanes run{};
  /// Pulls so far. Under a horizon, it is the same in all live lanes.
  Lanes time{};
  ArmLanes pulls;
  ArmLanes sums;
  /// 0 for an arm not yet pulled.
  ArmLanes means;
  /// The true means, if each run draws its own; else empty. Policies must not look.
  ArmLanes truths;

  /// The latest move, and that arm's pulls and mean after it; no arm at the start of a run.
  Lanes last_arm{};
  Lanes last_pulls{};
  Lanes last_mean{};
  Lanes last_reward{};

  /// For unknown variances, the sum of squared deviations from the mean; else empty.
  ArmLanes squares;
  /// For bounded rewards, how often each of `Arms::atoms` was seen; else empty.
  std::vector<Lanes> atom_counts;
  /// What a custom policy's History consults.
  Advisor* advisor = nullptr;
};

/// The move that pulls an arm, or else stops. Throws InputError if there is no such arm.
double move_of(const Board& board, std::optional<std::size_t> arm);

/// The place of the largest score. Ties fall as in `History::leaders`.
std::size_t argmax(const History& history, const std::vector<double>& scores);

/// An algorithm, playing all the lanes of one board. A lane's moves never depend on other lanes.
class LanePolicy {
 public:
  virtual ~LanePolicy() = default;

  /// What the board's Histories are to consult, if they may be asked to.
  virtual Advisor* advisor() { return nullptr; }

  /// A new run begins in this lane.
  virtual void start(std::size_t /*lane*/) {}
  /// Under a horizon, it may play every live lane on to the time `until` by itself, and says
  /// whether it has. The board then has no latest move.
  virtual bool leap(Board& /*board*/, const Sampler& /*sampler*/, double /*until*/) {
    return false;
  }
  /// Sets each live lane's next move: an arm, `board.stop()` or `board.wait()`.
  virtual void decide(const Board& board, Lanes& moves) = 0;
  /// The arms that a finished run names.
  virtual std::vector<std::size_t> answer(const Board& board, std::size_t lane) {
    return History(board, lane).leaders(1);
  }
};

}  // namespace armbound
