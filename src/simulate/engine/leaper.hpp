#pragma once

#include <cmath>
#include <memory>
#include <span>

#include "src/simulate/engine/tapes.hpp"

namespace armbound {

/// An index that depends on an arm's own rewards and on the time alone, and never falls as time
/// passes. `scale` is a number that the rule keeps for each arm, such as its dispersion.
class IndexRule {
 public:
  /// Arrays may be read and written this far past their ends.
  static constexpr std::size_t kPadding = Tapes::kPadding;

  struct States {
    explicit States(std::size_t most)
        : means(most + kPadding), pulls(most + kPadding, 1), scales(most + kPadding, 1) {}

    std::vector<double> means;
    std::vector<double> pulls;
    std::vector<double> scales;
  };

  virtual ~IndexRule() = default;

  /// The indices of the first `count` states.
  virtual void evaluate(const States& states, std::size_t count, double time, double* indices) = 0;
  /// Lists those of them whose index exceeds the level.
  virtual void find_above(const States& states, std::size_t count, double time, double level,
                          std::vector<std::size_t>& found) = 0;
  /// `sums[i]` is an arm's sum after `pulls` + i pulls. Returns the first i at which its index does
  /// not exceed the level, or the number of sums.
  virtual std::size_t streak(std::span<const double> sums, double pulls, double scale, double time,
                             double level) = 0;
};

/// Plays an index policy one run at a time, and mostly without asking which arm comes next.
///
/// Fix a level. Until the highest index first falls to it, the policy pulls only arms above it, and
/// such an arm stays above it until it is pulled. So the counts at that moment are the least at
/// which no arm is above the level, in whatever order the pulls are made and however ties fall:
/// each arm can be taken down to the level by itself. A level that is not reached in time is taken
/// back. Where none is worth trying, the leader is pulled for as long as it beats the others'
/// future indices, and what is left goes pull by pull.
class Leaper {
 public:
  Leaper(std::unique_ptr<IndexRule> rule, const std::vector<double>& scales);

  /// As `LanePolicy::leap`. It declines where a step in all lanes at once would be as quick.
  bool leap(Board& board, const Sampler& sampler, double until);

 private:
  struct Mark {
    double time;
    double level;
    std::vector<double> pulls;
    std::vector<double> sums;
  };
  struct Choice {
    std::size_t arm;
    double leaders_index;
    /// The highest index of the other arms.
    double best_other;
  };

  void play(double until);
  [[nodiscard]] double level_for(double pulls, double floor) const;
  [[nodiscard]] double pulls_to(std::size_t arm, double level) const;
  [[nodiscard]] double other_arms_pulls(double level);
  bool sweep(double deadline);
  void mark();
  void go_back();
  void step(double until);
  [[nodiscard]] Choice choose(std::size_t rival);
  void pick(std::size_t arm, std::size_t place);
  void pull_above(std::size_t arm, double level, double deadline);
  void take(std::size_t arm, std::size_t pulls, double sum);

  std::unique_ptr<IndexRule> rule_;
  std::size_t arms_;

  /// What steps in all lanes would have cost so far, less what its own steps have. Arms that tie
  /// at every pull use it up.
  double savings_ = 0;

  // The run in play.
  std::uint64_t seed_ = 0;
  std::uint64_t run_ = 0;
  double time_ = 0;
  /// A time that has passed, at which `pull_above` takes the indices.
  double clock_ = 0;
  IndexRule::States states_;
  std::vector<double> sums_;
  Tapes tapes_;

  /// The states before each lowering of the level. The first is one that the policy passes through.
  std::vector<Mark> marks_;
  std::size_t depth_ = 0;
  double level_ = HUGE_VAL;

  /// The arm pulled last in a `step`.
  std::size_t leader_ = 0;
  /// No other arm's index is above its ceiling before `expiry_`.
  std::vector<double> ceilings_;
  double expiry_ = 0;

  // Room to work in.
  std::vector<double> expected_pulls_;
  IndexRule::States picked_;
  std::vector<double> indices_;
  std::vector<std::size_t> listed_;
};

/// Roughly what a pull costs for each arm, in a policy that leaps and else takes `stepping`.
double leaping_nanoseconds(const Experiment& experiment, double stepping);

}  // namespace armbound
