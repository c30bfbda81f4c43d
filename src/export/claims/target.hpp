#pragma once

#include "bounds/prover/proof.hpp"
#include "src/export/claims/reader.hpp"

// The rules of docs/prover.md, each turned into steps that Coq checks.

namespace armbound::coq {

/// One of the checker's goals, with the formula that stands for it in Coq.
struct Target {
  /// With `formula_of(c)` as its conclusion.
  Target(Place where, const Condition& c);
  using Test = std::function<Theorem(Target&)>;
  Target(Place where, Formula formula, Test closing);

  Place place;
  Formula conclusion;
  std::optional<Condition> claim;
  /// If it has no claim: what the rule `evident` comes to.
  Test test;
  /// For the statement itself: what its variables stand for, and the rule `evaluate`.
  Bindings values;
  Test evaluate;
};

/// The target's conclusion, from hypotheses of its place alone. Throws Unproved where the checker's
/// reasoning cannot be followed, and InputError for a rule that cannot be exported.
Theorem prove(Target target, const Proof& proof);

/// `if_so` has the condition as a further hypothesis, and `if_not` its negation.
Theorem split(const Target& target, const Condition& c, const Target::Test& if_so,
              const Target::Test& if_not);
/// What `then` proves in a place that assumes this sign of the value; but from that sign of the
/// left side.
Theorem given_left(Target target, const Equation& e, Signs s, const Target::Test& then);
/// That the left side has this sign, by a proof that the value has.
Theorem prove_left(Place& place, const Equation& e, Signs s, const Proof& proof);

/// That this is the derivative of x, for a place where x is smooth.
Theorem derives(Place& place, const Fraction& x, std::size_t v, const Fraction& derivative);

// For `prove` alone.
Theorem follow_bisection(Target& target, const Proof& proof);
Theorem follow_monotone(Target& target, const Proof& proof);
Theorem follow_minimum(Target& target, const Proof& proof);
Theorem follow_induction(Target& target, const Proof& proof);
Theorem follow_descent(Target& target, const Proof& proof);
Theorem follow_defined(Target& target, const Proof& proof);
Theorem follow_split(Target& target, const Proof& proof);

}  // namespace armbound::coq
