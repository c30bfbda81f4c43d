#include "src/simulate/engine/worker.hpp"

#include <bit>

#include "proofs-check/error.hpp"
#include "proofs-check/interruption.hpp"

namespace armbound {

Worker::Worker(const Job& job, const PolicyMaker& make_policy, RunQueue& queue, std::size_t lanes)
    : board_(job.arms.size(), job.experiment),
      arms_(job.arms),
      experiment_(job.experiment),
      queue_(queue),
      policy_(make_policy(job, board_)),
      sampler_(make_sampler(job.arms, experiment_.seed)),
      judge_(job),
      alarms_(regret_times(experiment_)),
      may_stop_(!experiment_.horizon || experiment_.custom),
      tally_(job.arms.size(), alarms_.size()) {
  if (experiment_.delta) board_.log_inverse_delta = log_inverse(*experiment_.delta);
  if (alarms_.empty()) alarms_ = {run_length(experiment_)};
  if (draws_means(experiment_)) {
    mean_source_.emplace(job);
    board_.truths.resize(board_.arms + 2);
  }
  if (job.bandit.has(kUnknownVariances)) board_.squares.resize(board_.arms + 2);
  board_.atom_counts.resize(job.arms.atoms.size());
  board_.advisor = policy_->advisor();
  board_.width = lanes;
  for (std::size_t lane = 0; lane < lanes; ++lane) begin_run(lane);
}

Tally Worker::play() {
  constexpr std::uint64_t kStepsPerReport = 256;
  for (std::uint64_t step = 1; decide(); ++step) {
    move();
    if (experiment_.horizon) leap();
    if (step % kStepsPerReport != 0) continue;
    interruption_point();
    queue_.pulls += kStepsPerReport * std::ranges::count(board_.live, 1.0);
  }
  return std::move(tally_);
}

bool Worker::decide() {
  while (board_.width > 0 && board_.live[board_.width - 1] == 0) --board_.width;
  if (board_.width > 0) policy_->decide(board_, moves_);
  return board_.width > 0;
}

void Worker::move() {
  if (--quiet_steps_ < 0 || (may_stop_ && any_stops())) attend();
  sampler_->pull(board_, moves_);
}

void Worker::leap() {
  // Progress is reported between leaps.
  constexpr double kLongestLeap = 1 << 22;
  const std::size_t lane = board_.width - 1;
  const double now = board_.time[lane];
  const double until = std::min(next_alarm(lane), now + kLongestLeap);
  if (board_.live[lane] == 0 || !policy_->leap(board_, *sampler_, until)) return;
  quiet_steps_ = 0;
  queue_.pulls += static_cast<std::uint64_t>(until - now) * std::ranges::count(board_.live, 1.0);
}

bool Worker::any_stops() const {
  // Written without a branch or an early exit, so that compilers vectorise it.
  std::uint64_t signs = ~std::uint64_t{0};
  const double stop = board_.stop();
  for (const double move : moves_) signs &= std::bit_cast<std::uint64_t>(move - stop);
  return signs >> 63 == 0;
}

/// Records regret where it is due, and ends the runs that stop or are out of pulls. Their lanes,
/// and the empty ones, sit out this step.
void Worker::attend() {
  quiet_steps_ = static_cast<double>(alarms_.back());
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    if (board_.live[lane] == 0) {
      moves_[lane] = board_.wait();
      quiet_steps_ = 0;
      continue;
    }
    const bool stops = moves_[lane] == board_.stop();
    const bool is_due = board_.time[lane] == next_alarm(lane) && moves_[lane] != board_.wait();
    if (is_due && experiment_.horizon) record_regret(lane);
    if (is_due) ++passed_[lane];
    if (stops || passed_[lane] == alarms_.size()) {
      end_run(lane, stops);
      begin_run(lane);
      moves_[lane] = board_.wait();
    }
    quiet_steps_ =
        std::min(quiet_steps_, board_.live[lane] * (next_alarm(lane) - board_.time[lane] - 1));
  }
}

void Worker::record_regret(std::size_t lane) {
  const double regret = judge_.regret(board_, lane);
  tally_.regrets[passed_[lane]].add(Rational::from_double(regret));
  if (!tally_.rounded_regrets.empty())
    ++tally_.rounded_regrets[passed_[lane]][three_digit_code(regret)];
}

void Worker::begin_run(std::size_t lane) {
  const std::uint64_t run = queue_.next_run++;
  board_.live[lane] = run < queue_.end_run ? 1 : 0;
  board_.run[lane] = static_cast<double>(run);
  board_.time[lane] = 0;
  passed_[lane] = 0;
  for (ArmLanes* rows :
       {&board_.pulls, &board_.sums, &board_.means, &board_.squares, &board_.atom_counts}) {
    for (Lanes& row : *rows) row[lane] = 0;
  }
  if (board_.live[lane] == 0) return;
  if (mean_source_) {
    const std::vector<double> means = mean_source_->means(run);
    for (std::size_t arm = 0; arm < board_.arms; ++arm) board_.truths[arm][lane] = means[arm];
  }
  policy_->start(lane);
}

void Worker::end_run(std::size_t lane, bool stopped) {
  const History history(board_, lane);
  for (std::size_t arm = 0; arm < board_.arms; ++arm)
    arms_.require_faithful_sum(arm, board_.pulls[arm][lane], board_.sums[arm][lane]);
  FinishedRun run{history.run(), history.time()};
  if (experiment_.horizon) {
    if (passed_[lane] < alarms_.size()) throw InputError("the policy stopped before the horizon");
    run.regret = judge_.regret(board_, lane);
  } else if (experiment_.delta && !stopped) {
    ++tally_.capped;
  } else {
    std::ranges::sort(run.answer.emplace(policy_->answer(board_, lane)));
    if (!judge_.is_right(*run.answer, board_, lane)) ++tally_.errors;
  }
  ++tally_.lengths[run.pulls];
  for (std::size_t arm = 0; arm < board_.arms; ++arm) tally_.pulls[arm].add(history.pulls(arm));
  ++queue_.finished_runs;
  if (!experiment_.on_run) return;
  const std::scoped_lock lock(queue_.turn);
  experiment_.on_run(experiment_, run);
}

}  // namespace armbound
