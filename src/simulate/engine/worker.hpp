#pragma once

#include <atomic>
#include <mutex>

#include "src/simulate/engine/algorithm.hpp"
#include "src/simulate/engine/sampler.hpp"
#include "src/simulate/engine/truth.hpp"

namespace armbound {

/// What the workers of one job share.
struct RunQueue {
  std::atomic<std::uint64_t> next_run;
  const std::uint64_t end_run;
  std::atomic<std::uint64_t> finished_runs = 0;
  std::atomic<std::uint64_t> pulls = 0;
  /// Held while the experiment hears of a run.
  std::mutex turn;
};

/// Plays runs from a queue on one board, up to `lanes` at a time.
class Worker {
 public:
  Worker(const Job& job, const PolicyMaker& make_policy, RunQueue& queue, std::size_t lanes);

  /// Until none are left, or it is interrupted.
  Tally play();

  // The same, a step at a time.
  /// Asks the policy for its moves, unless no run is left.
  bool decide();
  void move();
  [[nodiscard]] const Tally& tally() const { return tally_; }

 private:
  void leap();
  [[nodiscard]] bool any_stops() const;
  void attend();
  [[nodiscard]] double next_alarm(std::size_t lane) const {
    return static_cast<double>(alarms_[passed_[lane]]);
  }
  void record_regret(std::size_t lane);
  void begin_run(std::size_t lane);
  void end_run(std::size_t lane, bool stopped);

  Board board_;
  Lanes moves_{};
  const Arms& arms_;
  const Experiment& experiment_;
  RunQueue& queue_;
  std::unique_ptr<LanePolicy> policy_;
  std::unique_ptr<Sampler> sampler_;
  Judge judge_;
  std::optional<MeanSource> mean_source_;
  /// The times at which a run needs attention; the last ends it.
  std::vector<std::uint64_t> alarms_;
  std::array<std::size_t, kLanes> passed_{};
  /// Steps to come in which no lane is empty or at an alarm.
  double quiet_steps_ = 0;
  bool may_stop_;
  Tally tally_;
};

}  // namespace armbound
