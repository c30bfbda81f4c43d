#pragma once

#include "src/export/claims/place.hpp"

namespace armbound::coq {

/// That a term equals a fraction. Sums and products cost no theorem: the proof is put off until it
/// is asked for, and is then one identity between rational functions.
struct Equation {
  /// `term_of(x)` is x.
  explicit Equation(const Fraction& x);
  /// By a theorem whose right side is `term_of(x)`.
  Equation(const Theorem& theorem, const Fraction& x);
  /// The term is x as a rational function, with nothing but numbers below.
  Equation(const Term& term, const Rational& x);

  friend Equation operator+(const Equation& a, const Equation& b);
  friend Equation operator*(const Equation& a, const Equation& b);
  friend Equation operator-(Equation a);
  friend Equation operator-(const Equation& a, const Equation& b) { return a + -b; }
  friend Equation to_the(Equation a, long n);

  Term left;
  Fraction value;
  /// `left`, with a hole for the left side of each of these theorems.
  Term shape;
  std::map<Formula, Theorem> holes;
  /// What the shape divides by, once their right sides fill it.
  std::set<Polynomial> below;
};

/// That the left side is `right`: the value, written with no other divisors than `below`.
Theorem settled(Place& place, const Equation& e, const Term& right);
/// That the left side is `term_of(e.value)`.
Theorem settled(Place& place, const Equation& e);
/// From a theorem whose right side is the left side of e.
Equation through(Place& place, const Theorem& first, const Equation& e);
/// That a function has one value on the left sides and on the values.
Theorem congruence(Place& place, const std::string& head, const std::vector<Equation>& x);
/// That x has one value when its variable v has two that are equal.
Theorem congruence(const Term& x, std::size_t v, const Theorem& equal);

/// The sign of the left side, from that of the value.
Theorem left_sign(Place& place, const Equation& e, Signs s);
/// The same, where a theorem gives that of the value's core.
Theorem left_sign(Place& place, const Equation& e, Signs s, const Theorem& of_core);
/// The sign of the value's core, from that of the left side.
Theorem core_sign(Place& place, const Equation& e, const Theorem& of_left);

}  // namespace armbound::coq
