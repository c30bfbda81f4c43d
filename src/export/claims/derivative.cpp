// Derivatives, by the chain rule as coq/ArmboundCalculus.v has it.

#include "src/export/claims/target.hpp"

namespace armbound::coq {
namespace {

/// The derivative of a function, in its argument x and its value y.
Term rate_of(const Unknown& u, const Term& x, const Term& y) {
  const Term next = number_term(1) + y;
  if (u.is(kLog)) return inverse_term(x);
  if (u.is(kExp)) return y;
  if (u.is(kSqrt)) return inverse_term(number_term(2)) * inverse_term(y);
  if (u.is(kLambertUpper)) return inverse_term(call_term(kExp, {y}) * next);
  if (u.is(kLambertLower)) return y * inverse_term(x * next);
  return number_term(-2) * call_term(kExp, {-to_the(x, 2)}) *
         inverse_term(call_term(kSqrt, {called("Pi", {})}));
}

class ChainRule {
 public:
  ChainRule(Place& place, std::size_t v) : place_(place), v_(v) {}

  Equation of(const Fraction& x) {
    Equation result = of_polynomial(x.top) * Equation(Fraction::one_over(x.bottom));
    for (const auto& [factor, count] : x.bottom) {
      if (!Fraction(factor).varies(v_)) continue;
      const Equation scale(Fraction::one_over({{factor, 1}}) * Rational(count));
      result = result - Equation(x) * of_polynomial(factor) * scale;
    }
    return reduced(place_, result);
  }

  /// What makes the atoms smooth, beyond being defined.
  Facts facts;

 private:
  Equation of_polynomial(const Polynomial& p) {
    Equation sum{Fraction()};
    for (const Unknown& u : p.unknowns())
      if (u.variables().test(v_)) sum = sum + of_unknown(u) * Equation(p.derivative(u));
    return sum;
  }

  Equation of_unknown(const Unknown& u) {
    if (!u.atom) return Equation(Fraction(Rational(1)));
    if (const auto found = known_.find(u); found != known_.end()) return found->second;
    const Equation x(u.atom->arguments[0]);
    const Equation y(Fraction::of(u));
    const Term rate = rate_of(u, variable_term(0), variable_term(1));
    const Equation result = of(x.value) * read(place_, rate, {{0, x}, {1, y}});
    if (u.is(kSqrt)) {
      place_.note_parts(y.value.top, kPlus);
      append(facts, place_.show(x.value, kPlus));
    }
    if (u.is(kLambertUpper) || u.is(kLambertLower))
      facts.push_back(left_sign(place_, Equation(Fraction(Rational(1))) + y, kApart));
    return known_.emplace(u, result).first->second;
  }

  Place& place_;
  std::size_t v_;
  std::map<Unknown, Equation> known_;
};

}  // namespace

Theorem derives(Place& place, const Fraction& x, std::size_t v, const Fraction& derivative) {
  ChainRule chain(place, v);
  const Theorem equal = settled(place, as(place, chain.of(x), derivative));
  const std::vector<Code> parts{variable_code(v), term_of(x), term_of(derivative)};
  return by_rule("derivative", Facts{equal} + chain.facts + place.show_defined(x), parts,
                 joined("Derives", parts));
}

}  // namespace armbound::coq
