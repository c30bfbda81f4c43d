#include "src/simulate/engine/leaper.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "proofs-check/interruption.hpp"
#include "src/simulate/engine/philox.hpp"

// The constants here affect the speed alone.

namespace armbound {
namespace {

/// Far enough after a time that rounding cannot put an index above what its twin's is then.
double past(double time) { return time * (1 + 1e-6); }

}  // namespace

double leaping_nanoseconds(const Experiment& experiment, double stepping) {
  const auto leaps = static_cast<double>(experiment.checkpoints.size() + 1);
  return std::min(stepping, 0.01 + 2000 * leaps / static_cast<double>(experiment.horizon.value()));
}

Leaper::Leaper(std::unique_ptr<IndexRule> rule, const std::vector<double>& scales)
    : rule_(std::move(rule)),
      arms_(scales.size()),
      states_(arms_),
      sums_(arms_),
      ceilings_(arms_ + IndexRule::kPadding),
      expected_pulls_(arms_),
      picked_(arms_),
      indices_(arms_ + IndexRule::kPadding) {
  std::ranges::copy(scales, states_.scales.begin());
}

bool Leaper::leap(Board& board, const Sampler& sampler, double until) {
  const double shortest = 256 * std::min(static_cast<double>(board.width), 6.0);
  const double now = board.time[board.width - 1];
  if (now < board.stop() || until - now < shortest || savings_ < 0) return false;
  seed_ = board.seed;
  for (std::size_t lane = 0; lane < board.width; ++lane) {
    if (board.live[lane] == 0) continue;
    interruption_point();
    time_ = now;
    run_ = History(board, lane).run();
    tapes_.start(board, sampler, lane);
    for (std::size_t arm = 0; arm < arms_; ++arm) {
      states_.pulls[arm] = board.pulls[arm][lane];
      states_.means[arm] = board.means[arm][lane];
      sums_[arm] = board.sums[arm][lane];
    }
    savings_ += (until - now) * (1 + board.stop() / 5);
    play(until);
    for (std::size_t arm = 0; arm < arms_; ++arm) {
      board.pulls[arm][lane] = states_.pulls[arm];
      board.means[arm][lane] = states_.means[arm];
      board.sums[arm][lane] = sums_[arm];
    }
    board.time[lane] = until;
    board.last_arm[lane] = board.wait();
  }
  return true;
}

void Leaper::play(double until) {
  const auto arms = static_cast<double>(arms_);
  // It bounds the sums that are kept.
  const double longest = 32'768 + 4 * arms;
  // A sweep must spare this many steps. It grows with each that is of no use.
  const double least_worth = 2 + arms / 64;
  double worth = least_worth;
  // The highest index stays above the floor up to that time.
  double floor = -HUGE_VAL;
  double floor_time = 0;
  expiry_ = 0;
  while (time_ < until || depth_ > 0) {
    const double start = time_;
    const double wanted = std::min({5 * time_, 0.65 * (until - time_), longest});
    const double deadline = std::min(until, time_ + std::ceil(2 * wanted));
    if (time_ >= floor_time) floor = -HUGE_VAL;
    std::optional<double> lower;
    if (wanted > worth && (depth_ == 0 || time_ - marks_.front().time < longest / 2)) {
      rule_->evaluate(states_, arms_, time_, indices_.data());
      const double level = level_for(wanted, floor);
      if (level < level_ && other_arms_pulls(level) >= worth) lower = level;
    }
    if (lower) {
      mark();
      level_ = *lower;
      sweep(deadline);
      if (time_ == start) worth *= 2;
    } else if (depth_ > 0) {
      while (sweep(deadline)) {
      }
      if (time_ <= deadline) {
        if (time_ > marks_.front().time) worth = least_worth;
        depth_ = 0;
        level_ = HUGE_VAL;
        expiry_ = 0;
      }
    } else {
      for (double steps = 2 * worth; steps > 0 && time_ < until; --steps) step(until);
      worth = std::max(worth / 2, least_worth);
      continue;
    }
    if (time_ > deadline) {
      floor = level_;
      floor_time = deadline;
      worth *= 2;
      go_back();
    }
  }
}

/// A level above the floor, and if possible about `pulls` away. It reads `indices_`, and takes each
/// for its arm's mean plus a multiple of 1/sqrt(pulls).
double Leaper::level_for(double pulls, double floor) const {
  double top = -HUGE_VAL;
  double level = top;
  for (std::size_t arm = 0; arm < arms_; ++arm) {
    if (indices_[arm] <= level) continue;
    const double shrinkage = std::sqrt(states_.pulls[arm] / (states_.pulls[arm] + pulls));
    top = std::max(top, indices_[arm]);
    level = std::max(level, states_.means[arm] + shrinkage * (indices_[arm] - states_.means[arm]));
  }
  // Newton's method rises to it from below.
  for (int steps = 0; steps < 32; ++steps) {
    double total = 0;
    double slope = 0;
    for (std::size_t arm = 0; arm < arms_; ++arm) {
      if (indices_[arm] <= level) continue;
      const double more = pulls_to(arm, level);
      total += more;
      slope += 2 * (states_.pulls[arm] + more) / (level - states_.means[arm]);
    }
    if (!(total > 1.125 * pulls && std::isfinite(total))) break;
    level += (total - pulls) / slope;
  }
  top = std::min(top, level_);
  if (floor < level && level < top) return level;
  std::vector<double> between;
  for (const double index : std::span(indices_).first(arms_)) {
    if (floor < index && index < top) between.push_back(index);
  }
  if (between.size() < 16 && floor > -HUGE_VAL) return (floor + top) / 2;
  if (between.empty()) return top;
  const auto middle = between.begin() + static_cast<long>(between.size() / 2);
  std::ranges::nth_element(between, middle);
  return *middle;
}

/// Likewise, the pulls that take an arm down to a level.
double Leaper::pulls_to(std::size_t arm, double level) const {
  if (level <= states_.means[arm]) return HUGE_VAL;
  const double ratio = (indices_[arm] - states_.means[arm]) / (level - states_.means[arm]);
  return states_.pulls[arm] * (ratio * ratio - 1);
}

/// Those of all arms but the one that needs most.
double Leaper::other_arms_pulls(double level) {
  double most = 0;
  double others = 0;
  for (std::size_t arm = 0; arm < arms_; ++arm) {
    const double pulls = indices_[arm] <= level ? 0 : std::ceil(pulls_to(arm, level));
    expected_pulls_[arm] = states_.pulls[arm] + std::min(pulls, 8 * states_.pulls[arm]);
    others += std::min(most, pulls);
    most = std::max(most, pulls);
  }
  return others;
}

/// Takes each arm down to the level once. Returns whether it pulled, and is not past the deadline.
bool Leaper::sweep(double deadline) {
  const double start = clock_ = time_;
  rule_->find_above(states_, arms_, time_, level_, listed_);
  for (const std::size_t arm : listed_) pull_above(arm, level_, deadline + 1);
  return start < time_ && time_ <= deadline;
}

void Leaper::mark() {
  if (depth_ == marks_.size()) marks_.emplace_back();
  Mark& mark = marks_[depth_++];
  mark.time = time_;
  mark.level = level_;
  mark.pulls = states_.pulls;
  mark.sums = sums_;
}

void Leaper::go_back() {
  Mark& mark = marks_[--depth_];
  time_ = mark.time;
  level_ = mark.level;
  states_.pulls.swap(mark.pulls);
  sums_.swap(mark.sums);
  for (std::size_t arm = 0; arm < arms_; ++arm)
    states_.means[arm] = sums_[arm] / states_.pulls[arm];
}

/// Makes at least one pull, as the policy would.
void Leaper::step(double until) {
  savings_ -= 12;
  if (time_ >= expiry_) {
    expiry_ = std::min(until, time_ + 16 + std::floor(time_ / 32));
    rule_->evaluate(states_, arms_, past(expiry_), ceilings_.data());
  }
  clock_ = time_;
  ceilings_[leader_] = -HUGE_VAL;
  const auto ceilings = std::span(ceilings_).first(arms_);
  const std::size_t rival = std::ranges::max_element(ceilings) - ceilings.begin();
  pull_above(leader_, ceilings_[rival], expiry_);
  if (time_ == expiry_) return;

  const auto [arm, leaders_index, best_other] = choose(rival);
  take(arm, 1, tapes_.from(arm, states_.pulls[arm], states_.pulls[arm], 1)[1]);
  if (arm != leader_) {
    pick(leader_, 0);
    rule_->evaluate(picked_, 1, past(expiry_), indices_.data());
    ceilings_[std::exchange(leader_, arm)] = indices_.front();
    return;
  }
  // The leader is under a ceiling, and still leads. A lower one may hold for a shorter time.
  const double lead = leaders_index - best_other;
  const double part = lead / 4 / (ceilings_[rival] - best_other);
  const double bar = best_other + 0.3 * lead;
  if (!(part < 1)) return;
  const double deadline = time_ + std::floor(part * (expiry_ - time_));
  if (deadline < time_ + 2) return;
  rule_->find_above(states_, arms_, past(deadline), bar, listed_);
  if (listed_.size() == 1 && listed_.front() == arm) pull_above(arm, bar, deadline);
}

/// The arm of highest index, given the one of highest ceiling. Ties fall as a `Chooser` has them.
Leaper::Choice Leaper::choose(std::size_t rival) {
  pick(leader_, 0);
  pick(rival, 1);
  rule_->evaluate(picked_, 2, time_, indices_.data());

  const auto is_twin = [&](std::size_t arm) {
    return states_.pulls[arm] == states_.pulls[rival] &&
           states_.means[arm] == states_.means[rival] &&
           states_.scales[arm] == states_.scales[rival];
  };
  listed_.clear();
  std::size_t count = 0;
  for (std::size_t arm = 0; arm < arms_; ++arm) {
    if (ceilings_[arm] < indices_[1] && arm != leader_ && arm != rival) continue;
    listed_.push_back(arm);
    if (arm != leader_ && !is_twin(arm)) pick(arm, count++);
  }
  if (count > 0) rule_->evaluate(picked_, count, time_, &indices_[2]);
  const double best_other = std::ranges::max(std::span(indices_).subspan(1, 1 + count));
  const double top = std::max(indices_[0], best_other);
  std::size_t next = 2;
  std::size_t tied = 0;
  for (const std::size_t arm : listed_) {
    if (indices_[arm == leader_ ? 0 : is_twin(arm) ? 1 : next++] == top) listed_[tied++] = arm;
  }
  return {listed_[tie_break(seed_, run_, 0, time_, tied)], indices_[0], best_other};
}

void Leaper::pick(std::size_t arm, std::size_t place) {
  picked_.means[place] = states_.means[arm];
  picked_.pulls[place] = states_.pulls[arm];
  picked_.scales[place] = states_.scales[arm];
}

/// Pulls the arm while its index at some time past exceeds the level, up to the deadline.
void Leaper::pull_above(std::size_t arm, double level, double deadline) {
  while (time_ < deadline) {
    if (time_ > 1.125 * clock_) clock_ = time_;
    const double pulls = states_.pulls[arm];
    const double earliest = depth_ > 0 ? marks_.front().pulls[arm] : pulls;
    const double expected = depth_ > 0 ? expected_pulls_[arm] - pulls : 0;
    const double ahead = std::min({std::max(expected, 1 + pulls / 16), deadline - time_, 1024.0});
    const std::span<const double> sums =
        tapes_.from(arm, pulls, earliest, static_cast<long>(ahead));
    const auto most = std::min<std::size_t>(sums.size() - 1, static_cast<long>(deadline - time_));
    const std::size_t more =
        rule_->streak(sums.first(most), pulls, states_.scales[arm], clock_, level);
    take(arm, more, sums[more]);
    if (more < most) return;
  }
}

void Leaper::take(std::size_t arm, std::size_t pulls, double sum) {
  const auto count = static_cast<double>(static_cast<long>(pulls));
  time_ += count;
  states_.pulls[arm] += count;
  sums_[arm] = sum;
  states_.means[arm] = sum / states_.pulls[arm];
}

}  // namespace armbound
