#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "proofs-check/model/instance.hpp"
#include "proofs-check/theorems/optimum/bandit.hpp"

// Algorithms on Bernoulli arms, as functions of their counts. Every comparison in them is decided
// rigorously, or throws Unproved.

namespace armbound {

/// All that an algorithm knows.
struct Counts {
  static constexpr std::size_t kMostArms = 12;
  std::array<long, kMostArms> pulls{};
  std::array<long, kMostArms> successes{};
  /// Whatever else its rule keeps; below 2^kMostArms.
  std::uint32_t memory = 0;
};

struct Move {
  enum Kind { kPull, kCommit, kAnswer };
  /// Pull the arm once, pull it from now on, or stop and name it.
  Kind kind;
  std::size_t arm;
  /// The move has probability 1 / `parts`.
  long parts = 1;
  std::uint32_t memory = 0;

  bool operator==(const Move&) const = default;
};

/// Upper bounds on what there is at one time.
struct Census {
  double states;
  double rows;
  /// How many layers of states are in memory, as one gives way to the next.
  double layers = 2;
};

/// The whole parameters of a Beta prior.
using BetaPrior = std::array<long, 2>;

class Rule {
 public:
  explicit Rule(std::size_t arms) : arms_(arms) {}
  virtual ~Rule() = default;

  /// Appends the possible moves, of which there is at least one. Calls come in order of time.
  virtual void moves(const Counts& counts, long time, std::vector<Move>& out) = 0;
  /// States that differ only in this arm's successes make a row.
  [[nodiscard]] virtual std::size_t row_arm() const { return arms_ - 1; }
  /// Whether two states of a row that have the same moves share them with all states between.
  [[nodiscard]] virtual bool is_monotone() const = 0;
  /// Whether there are two arms, and swapping their counts leaves the weights at this time as they
  /// are, and swaps every move from then on. Such a rule only pulls, and has no memory.
  [[nodiscard]] virtual bool is_symmetric(long /*time*/) const { return false; }
  /// A bit for each arm that is done with, once this is the memory: it is never pulled again, and
  /// its counts are given as 0. The row arm is not one.
  [[nodiscard]] virtual std::uint32_t forgotten(std::uint32_t /*memory*/) const { return 0; }
  /// Whether it ends with an answer, rather than playing to the horizon.
  [[nodiscard]] virtual bool stops() const { return false; }
  /// If not empty, a pull's probability is instead that of its arm being best under these priors.
  [[nodiscard]] virtual std::vector<BetaPrior> priors() const { return {}; }

  /// The largest horizon, up to its own, for which it can find its moves.
  [[nodiscard]] virtual long reach(long horizon) const { return horizon; }
  /// By default, that of all ways to split the time into counts.
  [[nodiscard]] virtual Census census(long time) const;
  /// Roughly the additions of weights that one state takes.
  [[nodiscard]] virtual double operations(long /*time*/) const { return 1; }
  /// Roughly the nanoseconds that one call of `moves` takes.
  [[nodiscard]] virtual double nanoseconds() const { return 40; }

  [[nodiscard]] std::size_t arms() const { return arms_; }

 private:
  std::size_t arms_;
};

/// A threshold with a proof, or log((log t + 1) / delta).
struct Confidence {
  Rational delta;
  bool is_heuristic;
};

/// Of arms that are pulled in turn.
Census round_robin_census(std::size_t arms, long time);

std::unique_ptr<Rule> ucb_rule(std::size_t arms);
std::unique_ptr<Rule> kl_ucb_rule(std::size_t arms);
std::unique_ptr<Rule> kl_lucb_rule(std::size_t arms, const Confidence& confidence);
std::unique_ptr<Rule> thompson_rule(std::vector<BetaPrior> priors);
/// Its table is made at the first move.
std::unique_ptr<Rule> bayes_optimal_rule(const BayesBandit& bandit);
std::unique_ptr<Rule> explore_then_commit_rule(std::size_t arms, long explore);
std::unique_ptr<Rule> known_arm_rule(const Rational& first_mean, long explore);
std::unique_ptr<Rule> uniform_rule(std::size_t arms, const Confidence& confidence);
std::unique_ptr<Rule> tuned_test_rule(const Instance& tuned, const std::vector<long>& block,
                                      const Rational& delta);

}  // namespace armbound
