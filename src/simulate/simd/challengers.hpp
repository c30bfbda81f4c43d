#if defined(ARMBOUND_SIMD_CHALLENGERS) == defined(HWY_TARGET_TOGGLE)
#ifdef ARMBOUND_SIMD_CHALLENGERS
#undef ARMBOUND_SIMD_CHALLENGERS
#else
#define ARMBOUND_SIMD_CHALLENGERS
#endif

#include <span>

#include "src/simulate/engine/tournament.hpp"
#include "src/simulate/simd/formulas.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

/// Finds each lane's leader, and its challenger, the other arm of highest KL upper limit, without a
/// pass over the arms. Each arm keeps a ceiling: its limit at a few more nats than are asked for.
/// Between rounds, only those two arms may be pulled.
class Challengers {
 public:
  struct Run {
    explicit Run(std::size_t arms) : means(arms), ceilings(arms) {}

    std::size_t leader = 0;
    std::size_t challenger = 0;
    /// Whether the challenger's upper limit is within epsilon of the leader's lower one.
    bool is_over = false;

    Tournament means;
    Tournament ceilings;
    /// Those of the ceilings; 0 before the first round.
    double nats = 0;
    double headroom = 0;
    /// The limits solved since then because a ceiling was too high.
    std::size_t needless = 0;
    double upper = 0;
  };

  explicit Challengers(const Arms& arms) : arms_(arms), runs_(kLanes, Run(arms.size())) {}

  void start(std::size_t lane) {
    runs_[lane].nats = 0;
    runs_[lane].headroom = 0.01;
  }
  const Run& operator[](std::size_t lane) const { return runs_[lane]; }

  /// Begins a round in the lanes where `nats` is positive. Each stage asks for its limits in all of
  /// them, so that they are solved a Pack at a time.
  HWY_INLINE void find(const Board& board, const Lanes& nats, double epsilon,
                       std::uint32_t leader_draw, std::uint32_t challenger_draw) {
    lanes_.clear();
    for (std::size_t lane = 0; lane < board.width; ++lane) {
      if (nats[lane] > 0) lanes_.push_back(lane);
    }
    for (const std::size_t lane : lanes_) find_leader(board, lane, nats[lane], leader_draw);
    solve(board, asks_, false);
    for (const Ask& ask : asks_) runs_[ask.lane].ceilings.set(ask.arm, ask.limit);

    asks_.clear();
    for (const std::size_t lane : lanes_)
      asks_.push_back({lane, runs_[lane].ceilings.winner(0), nats[lane]});
    solve(board, asks_, false);
    for (const Ask& ask : asks_) find_challenger(board, ask, challenger_draw);

    asks_.clear();
    for (const std::size_t lane : lanes_) {
      Run& run = runs_[lane];
      run.is_over = false;
      // The lower limit is below the mean, but for rounding.
      const double mean = run.means.top();
      if (run.upper - mean < epsilon + 1e-9 * std::abs(mean))
        asks_.push_back({lane, run.leader, nats[lane]});
    }
    solve(board, asks_, true);
    for (const Ask& ask : asks_)
      runs_[ask.lane].is_over = runs_[ask.lane].upper - ask.limit < epsilon;
    asks_.clear();
  }

 private:
  struct Ask {
    std::size_t lane;
    std::size_t arm;
    double nats;
    double limit = 0;
  };

  static std::size_t lot(const Board& board, std::size_t lane, std::uint32_t draw,
                         std::size_t ties) {
    return tie_break(board.seed, static_cast<long>(board.run[lane]), draw, board.time[lane], ties);
  }

  /// It also asks for the ceilings that are out of date.
  HWY_INLINE void find_leader(const Board& board, std::size_t lane, double nats,
                              std::uint32_t draw) {
    Run& run = runs_[lane];
    const auto mean = [&](std::size_t arm) { return board.means[arm][lane]; };
    if (run.nats == 0) {
      run.means.set_all(board.arms, mean);
    } else {
      for (const std::size_t arm : {run.leader, run.challenger}) run.means.set(arm, mean(arm));
    }
    const std::size_t before = run.leader;
    run.leader = run.means.winner(lot(board, lane, draw, run.means.ties()));
    // A ceiling must be above its limit by more than rounding.
    constexpr double kLeastHeadroom = 1e-8;
    const bool is_loose = run.needless > board.arms;
    if (is_loose || nats * (1 + kLeastHeadroom) > run.nats) {
      run.headroom = std::clamp(run.headroom * (is_loose ? 0.5 : 1.5), 4 * kLeastHeadroom, 1.0);
      run.nats = nats * (1 + run.headroom);
      run.needless = 0;
      others_.clear();
      for (std::size_t arm = 0; arm < board.arms; ++arm) others_.push_back({lane, arm, run.nats});
      solve(board, others_, false);
      others_[run.leader].limit = -kInfinity;
      return run.ceilings.set_all(board.arms, [&](std::size_t arm) { return others_[arm].limit; });
    }
    if (run.leader != before) run.ceilings.set(run.leader, -kInfinity);
    for (const std::size_t arm : {before, run.challenger}) {
      if (arm != run.leader) asks_.push_back({lane, arm, run.nats});
    }
  }

  /// `first` has the limit of an arm of highest ceiling.
  HWY_INLINE void find_challenger(const Board& board, const Ask& first, std::uint32_t draw) {
    const std::size_t lane = first.lane;
    Run& run = runs_[lane];
    run.upper = first.limit;
    // Where rewards are whole, equal ceilings are those of arms that have seen the same, unless
    // they crowd at the end of the range.
    const bool is_levelled =
        run.ceilings.ties() > 1 && (!are_whole(facts_of(arms_.family).rewards) ||
                                    run.ceilings.top() > (1 - 1e-3) * arms_.highest);
    if (run.ceilings.next() < first.limit && !is_levelled) {
      run.challenger = run.ceilings.winner(lot(board, lane, draw, run.ceilings.ties()));
      return;
    }
    listed_.clear();
    run.ceilings.list_from(first.limit, listed_);
    others_.assign(1, first);
    kinds_.clear();
    for (const std::size_t arm : listed_) {
      const auto is_twin = [&](const Ask& other) {
        return board.means[other.arm][lane] == board.means[arm][lane] &&
               board.pulls[other.arm][lane] == board.pulls[arm][lane] &&
               arms_.dispersions[other.arm] == arms_.dispersions[arm];
      };
      // Twins are common where there are few kinds.
      const auto end = others_.begin() + std::min<long>(std::ssize(others_), 32);
      const auto twin = std::find_if(others_.begin(), end, is_twin);
      kinds_.push_back(twin == end ? std::ssize(others_) : twin - others_.begin());
      if (twin == end) others_.push_back({lane, arm, first.nats});
    }
    solve(board, std::span(others_).subspan(1), false);
    run.needless += others_.size() - 1 + listed_.size() / 16;
    for (const Ask& other : others_) run.upper = std::max(run.upper, other.limit);
    std::size_t ties = 0;
    for (std::size_t i = 0; i < listed_.size(); ++i) {
      if (others_[kinds_[i]].limit == run.upper) listed_[ties++] = listed_[i];
    }
    run.challenger = listed_[lot(board, lane, draw, ties)];
  }

  HWY_NOINLINE void solve(const Board& board, std::span<Ask> asks, bool is_lower) const {
    for (std::size_t first = 0; first < asks.size(); first += kPackSize) {
      Slot means;
      Slot levels;
      for (std::size_t i = 0; i < kPackSize; ++i) {
        const Ask& ask = asks[std::min(first + i, asks.size() - 1)];
        means.values[i] = board.means[ask.arm][ask.lane];
        levels.values[i] = ask.nats * arms_.dispersions[ask.arm] / board.pulls[ask.arm][ask.lane];
      }
      means.set(either_limit(arms_.family, *means, *levels, is_lower ? ~no_lanes() : no_lanes(),
                             ~no_lanes()));
      for (std::size_t i = 0; i < kPackSize && first + i < asks.size(); ++i)
        asks[first + i].limit = means.values[i];
    }
  }

  const Arms& arms_;
  std::vector<Run> runs_;
  // Room to work in.
  std::vector<std::size_t> lanes_;
  std::vector<Ask> asks_;
  std::vector<Ask> others_;
  std::vector<std::size_t> listed_;
  std::vector<std::size_t> kinds_;
};

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
