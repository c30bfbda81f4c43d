#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "proofs-check/numeric/interval.hpp"
#include "proofs-check/theorems/exact/rule.hpp"

namespace armbound {

/// What an algorithm does on one instance, up to the horizon or to its stop if that comes first.
/// An enclosure of an impossible event is exactly 0.
struct Law {
  Law(std::size_t arms, long precision);

  /// Mean pulls, by arm.
  std::vector<Interval> pulls;
  /// By arm, the probability of stopping with it as the answer, or of committing to it.
  std::vector<Interval> choices;
  /// The probability of doing neither.
  Interval undecided;
  /// The probability of stopping at each time at which that is possible.
  std::map<long, Interval> stopping_times;
  /// The probabilities that the instance's first best arm wins, and that it does not. It wins by
  /// being the answer or, if the rule gives none, by having over half the pulls.
  Interval wins;
  Interval loses;
};

struct Laws {
  Law own;
  /// The same rule, and the same events, under the other means.
  std::optional<Law> against;
  /// The sum over histories h of P(h) log(P(h) / Q(h)); 0 without other means.
  Interval history_kl;
};

/// Follows every history, merging those with the same counts. `against` may be empty. Requires
/// Bernoulli arms, at most `Counts::kMostArms`, and a job that `fits`. `tick` is
/// called at each time, and may throw.
Laws exact_laws(Rule& rule, const Instance& instance, const std::vector<Rational>& against,
                long horizon, long precision, const std::function<void()>& tick = {});

}  // namespace armbound
