#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "proofs-check/problems/model.hpp"

// Whether data may name a winner. docs/decide.md has the tests and their proofs.

namespace armbound {

/// How often the data are looked at: once, at sample sizes fixed in advance, or at will.
enum class Looks { kAny, kOne };

/// Independent rewards of some arms.
struct Observations {
  static constexpr std::size_t kMostArms = 10'000;

  /// The sample means; for bounded rewards the empirical laws, and for unknown variances the sample
  /// variances, of divisor n - 1. It is not negated, whichever way is better.
  std::shared_ptr<const Model> sample;
  /// Whole numbers. What `sample` says of an arm without trials is ignored.
  std::vector<Rational> trials;
};

// Each of the two tests takes arms with trials, of which `high` has the greater sample mean. Its
// evidence is in nats: if the true mean of `high` is not the greater, the chance that the lower end
// reaches any given x is at most exp(-x).

/// That holds at sample sizes fixed in advance: it is minus the logarithm of an exact p-value. The
/// rewards must not be merely bounded. A tail's terms past `most_terms` are bounded, not summed.
Interval one_look_evidence(const Observations& data, std::size_t high, std::size_t low,
                           long most_terms);

/// That holds for ever reaching x, however the arms are chosen. The enclosure is narrowed until it
/// lies on one side of the `bar`, or for `most_steps`.
Interval any_look_evidence(const Observations& data, std::size_t high, std::size_t low,
                           const std::optional<Interval>& bar, int most_steps);

struct Decision {
  [[nodiscard]] bool stops() const;

  /// The first of the arms with trials whose sample mean is best.
  std::size_t leader;
  /// By arm: whether the leader is shown to be better.
  std::vector<bool> is_beaten;
  /// By arm, from exact tests at one look: K times the p-value against the leader, or 1 if that is
  /// less. Only the upper end is of use if `one_look_evidence` ran out of terms.
  std::vector<Interval> p_values;
};

/// The test that serves: no exact one is known for rewards that are merely bounded, and a test for
/// any number of looks is good for one.
Looks test_for(const Model& sample, Looks looks);

/// The evidence that the leader needs against each other arm: log(K / delta).
Interval evidence_needed(std::size_t arms, const Rational& delta);

/// Whatever the true means, the probability that this stops with a leader that is not strictly the
/// best is at most delta. Throws InputError.
Decision check_decision(const Observations& data, const Rational& delta, Looks looks,
                        bool is_lower_better);

}  // namespace armbound
