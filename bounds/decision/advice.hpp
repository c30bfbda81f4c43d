#pragma once

#include <optional>
#include <string>
#include <vector>

#include "proofs-check/theorems/decision/decision.hpp"
#include "proofs-check/theorems/sample_complexity.hpp"

namespace armbound {

/// A decision and, if it names no winner, what it would take.
struct Advice {
  Observations data;
  Rational delta;
  Looks looks;
  Decision decision;

  /// Either of these leaves no plan and no bound: the arms without trials, and else the leader with
  /// those that are level with it.
  std::vector<std::size_t> untried{};
  std::vector<std::size_t> level{};
  /// As `plan_trials` gives them.
  std::optional<std::vector<double>> trials{};

  /// Certified, for an instance whose means are the sample's.
  struct Floor {
    Interval c_star;
    TimeBound trials;
  };
  std::optional<Floor> floor{};
  /// Why the solver gave none.
  std::string floor_failure{};
};

/// `arms` has no kind, and may ask to minimise. Throws InputError.
Advice advise(const Problem& arms, std::vector<Rational> trials, const Rational& delta, Looks looks,
              int digits);

}  // namespace armbound
