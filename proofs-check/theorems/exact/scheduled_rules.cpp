// The rules that pull by a schedule, and look at the rewards only to end it.

#include <algorithm>
#include <utility>

#include "proofs-check/model/divergence.hpp"
#include "proofs-check/theorems/exact/decide.hpp"

namespace armbound {
namespace {

/// The probability of one sequence with an arm's counts, at this mean.
Rational likelihood(const Counts& counts, std::size_t arm, const Rational& mean) {
  return power(mean, counts.successes[arm]) *
         power(1 - mean, counts.pulls[arm] - counts.successes[arm]);
}

/// The sign of a ball, or 0 if that is not shown.
int sign_of(const Ball& x) {
  if (!Ball::serves(0)) return 0;
  return x.is_positive() ? 1 : (-x).is_positive() ? -1 : 0;
}

Ball ball(long integer) { return {static_cast<int>(integer), 0}; }

class ExploreThenCommit final : public Rule {
 public:
  ExploreThenCommit(std::size_t arms, long explore)
      : Rule(arms), end_(explore * static_cast<long>(arms)) {}

  void moves(const Counts& counts, long time, std::vector<Move>& out) override {
    if (time < end_) return out.push_back({Move::kPull, time % arms()});
    const std::vector<std::size_t> leaders = empirical_leaders(counts, arms());
    for (const std::size_t arm : leaders) out.push_back({Move::kCommit, arm, std::ssize(leaders)});
  }
  /// Along a row one mean rises.
  [[nodiscard]] bool is_monotone() const override { return true; }
  [[nodiscard]] Census census(long time) const override {
    return time > end_ ? Census{} : round_robin_census(arms(), time);
  }

 private:
  long end_;
};

class BesideKnownArm final : public Rule {
 public:
  BesideKnownArm(const Rational& first_mean, long explore)
      : Rule(2), explore_(explore), bar_(first_mean * explore) {}

  void moves(const Counts& counts, long time, std::vector<Move>& out) override {
    if (time < explore_) return out.push_back({Move::kPull, 1});
    out.push_back({Move::kCommit, counts.successes[1] > bar_ ? 1U : 0U});
  }
  [[nodiscard]] bool is_monotone() const override { return true; }
  [[nodiscard]] Census census(long time) const override {
    return time > explore_ ? Census{} : Census{static_cast<double>(time + 1), 1};
  }

 private:
  long explore_;
  Rational bar_;
};

class Uniform final : public Rule {
 public:
  Uniform(std::size_t arms, Confidence confidence)
      : Rule(arms), confidence_(std::move(confidence)) {}

  [[nodiscard]] bool stops() const override { return true; }
  /// The ratio of two means against one is 1 where they meet, and grows as they part. So along a
  /// row another arm can be the answer only at the start, and the row arm only at the end.
  [[nodiscard]] bool is_monotone() const override { return true; }
  [[nodiscard]] Census census(long time) const override { return round_robin_census(arms(), time); }
  [[nodiscard]] double nanoseconds() const override { return 100; }

  void moves(const Counts& counts, long time, std::vector<Move>& out) override {
    if (std::cmp_greater_equal(time, arms())) {
      advance_to(time);
      const std::size_t best = empirical_leaders(counts, arms()).front();
      std::size_t rival = 0;
      while (rival < arms() && (rival == best || is_beaten(counts, best, rival, time))) ++rival;
      if (rival == arms()) return out.push_back({Move::kAnswer, best});
    }
    out.push_back({Move::kPull, time % arms()});
  }

 private:
  /// 2 t (K - 1) / delta
  [[nodiscard]] Rational proven_bar(long time) const {
    return 2 * time * static_cast<long>(arms() - 1) / confidence_.delta;
  }

  void advance_to(long time) {
    if (std::ssize(n_log_n_) > time) return;
    for (long n = std::ssize(n_log_n_); n <= time; ++n) n_log_n_.push_back(ball(n) * log(ball(n)));
    const Interval level = confidence_.is_heuristic
                               ? heuristic_threshold(confidence_.delta, time, 64)
                               : log(Interval(proven_bar(time), 64));
    level_ = hull(Ball(Rational::from_double(level.lower_double()), 0),
                  Ball(Rational::from_double(level.upper_double()), 0));
  }

  /// Whether the log-likelihood ratio of two means against one exceeds the threshold.
  [[nodiscard]] bool is_beaten(const Counts& counts, std::size_t a, std::size_t b,
                               long time) const {
    const auto fit = [&](long n, long s) { return n_log_n_[s] + n_log_n_[n - s] - n_log_n_[n]; };
    const auto& [n, s, memory] = counts;
    const int sign =
        sign_of(fit(n[a], s[a]) + fit(n[b], s[b]) - fit(n[a] + n[b], s[a] + s[b]) - level_);
    if (sign != 0) return sign > 0;
    const Rational pooled(s[a] + s[b], n[a] + n[b]);
    const Rational ratio = likelihood(counts, a, {s[a], n[a]}) *
                           likelihood(counts, b, {s[b], n[b]}) /
                           (likelihood(counts, a, pooled) * likelihood(counts, b, pooled));
    if (!confidence_.is_heuristic) return ratio > proven_bar(time);
    return decide_positive([&](long bits) {
      return log(Interval(ratio, bits)) - heuristic_threshold(confidence_.delta, time, bits);
    });
  }

  Confidence confidence_;
  std::vector<Ball> n_log_n_{Ball()};
  Ball level_;
};

/// Its memory has a bit for each arm that it has dropped.
class TunedRule final : public Rule {
 public:
  TunedRule(const Instance& tuned, std::vector<long> block, const Rational& delta)
      : Rule(tuned.size()),
        means_(tuned.means()),
        best_(tuned.best_arms().front()),
        block_(std::move(block)),
        delta_(delta),
        level_(-log(Ball(delta, 0))) {
    for (std::size_t arm = 0; arm < arms(); ++arm) {
      const Rational m = (block_[best_] * means_[best_] + block_[arm] * means_[arm]) /
                         (block_[best_] + block_[arm]);
      const auto logs = [&](const Rational& mean) {
        return Logs{log(Ball(mean, 0) / Ball(m, 0)), log(Ball(1 - mean, 0) / Ball(1 - m, 0))};
      };
      ratios_.push_back({m, logs(means_[best_]), logs(means_[arm])});
    }
  }

  [[nodiscard]] bool stops() const override { return true; }
  [[nodiscard]] std::size_t row_arm() const override { return best_; }
  /// Every ratio rises with the best arm's successes, so along a row the dropped arms only grow.
  [[nodiscard]] bool is_monotone() const override { return true; }
  [[nodiscard]] std::uint32_t forgotten(std::uint32_t memory) const override { return memory; }
  [[nodiscard]] double nanoseconds() const override { return 100; }
  [[nodiscard]] Census census(long time) const override {
    const auto values = [&](std::size_t arm) {
      const long other = arm == best_ ? *std::ranges::min_element(block_) : block_[best_];
      const long blocks = time / (block_[arm] + other) + 1;
      return static_cast<double>(std::min(time, blocks * block_[arm]) + 1);
    };
    // A dropped arm's successes give way to the time at which it was dropped, and from then on each
    // instance has its own rows.
    double rows = arms() == 2 ? 0.5 : 1;
    for (std::size_t arm = 0; arm < arms(); ++arm) rows *= arm == best_ ? 1 : 2 * values(arm);
    return {rows * values(best_), rows};
  }

  void moves(const Counts& counts, long /*time*/, std::vector<Move>& out) override {
    std::uint32_t dropped = counts.memory;
    const auto plays = [&](std::size_t arm) { return (dropped >> arm & 1) == 0; };
    long blocks = counts.pulls[best_] / block_[best_];
    for (std::size_t arm = 0; arm < arms(); ++arm) {
      if (plays(arm)) blocks = std::min(blocks, counts.pulls[arm] / block_[arm]);
    }
    bool is_between_blocks = blocks > 0;
    for (std::size_t arm = 0; arm < arms(); ++arm) {
      is_between_blocks &= !plays(arm) || counts.pulls[arm] == blocks * block_[arm];
    }
    bool has_rivals = false;
    for (std::size_t arm = 0; arm < arms(); ++arm) {
      if (arm == best_ || !plays(arm)) continue;
      if (is_between_blocks && is_beaten(counts, arm)) dropped |= 1U << arm;
      has_rivals |= plays(arm);
    }
    if (!has_rivals) return out.push_back({Move::kAnswer, best_});
    std::size_t next = 0;
    while (!plays(next) || counts.pulls[next] == (blocks + 1) * block_[next]) ++next;
    out.push_back({Move::kPull, next, 1, dropped});
  }

 private:
  /// Of the ratio for a success and for a failure; unbounded where the ratio is 0.
  using Logs = std::array<Ball, 2>;
  struct Ratio {
    Rational meeting;
    Logs best;
    Logs rival;
  };

  [[nodiscard]] bool is_beaten(const Counts& counts, std::size_t rival) const {
    const Ratio& ratio = ratios_[rival];
    Ball excess = -level_;
    for (const auto& [arm, logs] :
         {std::pair(best_, &ratio.best), std::pair(rival, &ratio.rival)}) {
      const long successes = counts.successes[arm];
      // The tuned means rule these counts out, and the ratio is 0.
      if (means_[arm].is_integer() && successes != means_[arm].sign() * counts.pulls[arm])
        return false;
      if (successes > 0) excess = excess + ball(successes) * (*logs)[0];
      if (successes < counts.pulls[arm])
        excess = excess + ball(counts.pulls[arm] - successes) * (*logs)[1];
    }
    if (const int sign = sign_of(excess); sign != 0) return sign > 0;
    return delta_ * likelihood(counts, best_, means_[best_]) *
               likelihood(counts, rival, means_[rival]) >=
           likelihood(counts, best_, ratio.meeting) * likelihood(counts, rival, ratio.meeting);
  }

  std::vector<Rational> means_;
  std::size_t best_;
  std::vector<long> block_;
  Rational delta_;
  Ball level_;
  std::vector<Ratio> ratios_;
};

}  // namespace

std::unique_ptr<Rule> explore_then_commit_rule(std::size_t arms, long explore) {
  return std::make_unique<ExploreThenCommit>(arms, explore);
}

std::unique_ptr<Rule> known_arm_rule(const Rational& first_mean, long explore) {
  return std::make_unique<BesideKnownArm>(first_mean, explore);
}

std::unique_ptr<Rule> uniform_rule(std::size_t arms, const Confidence& confidence) {
  return std::make_unique<Uniform>(arms, confidence);
}

std::unique_ptr<Rule> tuned_test_rule(const Instance& tuned, const std::vector<long>& block,
                                      const Rational& delta) {
  return std::make_unique<TunedRule>(tuned, block, delta);
}

}  // namespace armbound
