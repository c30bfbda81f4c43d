#pragma once

#include <variant>
#include <vector>

#include "bounds/identification/best_arm.hpp"
#include "bounds/regret/lai_robbins.hpp"
#include "proofs-check/problems/kinds.hpp"

namespace armbound {

/// What the checker proved of a problem, with the witnesses that it was given.
struct Solution {
  /// c* for an identification, and the constant of log T for regret.
  Interval value;
  /// They may be abridged.
  Programmes programmes;
  /// The programme whose upper end is least.
  std::size_t best = 0;
  /// Its feasible n, which costs at most the upper end of `value`. It is near-optimal, and does not
  /// enclose an optimum. Empty if the value is infinite.
  std::vector<Interval> allocation;
  /// Numerical evidence, and no proof, that other allocations are as good.
  bool seems_not_unique = false;

  std::vector<ProgrammeWitness> witnesses;
  long precision = 0;
  /// The best arm and plain regret have solvers and witnesses of their own. What those prove is
  /// here; there are then no programmes, and `allocation` does enclose the optimum.
  std::variant<std::monostate, Identification, Regret> plain;
};

/// For a problem of any kind. The enclosure is always valid, and has the digits asked for unless
/// the search fell short: see `has_digits`. Throws InputError, and Unproved if no witness is
/// accepted at all.
Solution solve(const Problem& problem, int digits = kDefaultDigits);

/// The same, with every programme and every piece, and by the dense central path: slower, and
/// within lower limits. A tuned test is built from its result, so a change to its steps can change
/// the runs of a seed.
Solution solve_in_full(const Problem& problem, int digits = kDefaultDigits);

}  // namespace armbound
