#include "src/export/claims/equation.hpp"

namespace armbound::coq {
namespace {

/// Holes become variables from this rank on, which nothing else uses.
constexpr std::size_t kFirstHole = 100;

Term hole_for(const Theorem& theorem) { return called("Hole", {theorem.claim}); }
bool is_trivial(const Theorem& equal) { return left_of(equal.claim) == right_of(equal.claim); }

void add_below(std::set<Polynomial>& below, const Fraction& x) {
  for (const auto& [factor, count] : x.bottom) below.insert(factor);
}

Facts positive_below(Place& place, const Equation& e) {
  Facts facts = place.show_below(e.value);
  for (const Polynomial& factor : e.below) append(facts, place.show(factor, kPlus));
  return facts;
}

Theorem rewritten(const Term& shape, const std::map<Formula, Theorem>& holes, const Facts& facts,
                  const Term& left, const Term& right) {
  Facts equations;
  std::vector<Code> numbers;
  std::map<Formula, Term> variables;
  for (const auto& [claim, theorem] : holes) {
    variables.emplace(claim, variable_term(kFirstHole + equations.size()));
    numbers.push_back(variable_code(kFirstHole + equations.size()));
    equations.push_back(theorem);
  }
  const Term numbered =
      shape.changed([&](const Code& x) { return x.is("Hole") ? &variables.at(x[0]) : nullptr; });
  return by_rule("rewritten", equations + facts, {list_of(numbers), numbered, right},
                 compared(kNil, left, right));
}

Equation together(Equation a, const Equation& b, const char* head, Fraction value) {
  a.left = called(head, {a.left, b.left});
  a.shape = called(head, {a.shape, b.shape});
  a.value = std::move(value);
  a.holes.insert(b.holes.begin(), b.holes.end());
  a.below.insert(b.below.begin(), b.below.end());
  return a;
}

Theorem left_sign_by(Place& place, const Equation& e, Signs s, const Facts& of_value) {
  if (!e.holes.empty()) return transferred(settled(place, e), of_value, s, e.left);
  return combined(of_value + positive_below(place, e), term_of(e.value), s, e.left);
}

}  // namespace

Equation::Equation(const Fraction& x) : left(term_of(x)), value(x), shape(left) {
  add_below(below, x);
}

Equation::Equation(const Term& term, const Rational& x) : left(term), value(x), shape(term) {}

Equation::Equation(const Theorem& theorem, const Fraction& x)
    : left(left_of(theorem.claim)),
      value(x),
      shape(is_trivial(theorem) ? left : hole_for(theorem)) {
  if (!is_trivial(theorem)) holes.emplace(theorem.claim, theorem);
  add_below(below, x);
}

Equation operator+(const Equation& a, const Equation& b) {
  return together(a, b, "Add", a.value + b.value);
}

Equation operator*(const Equation& a, const Equation& b) {
  return together(a, b, "Mul", a.value * b.value);
}

Equation operator-(Equation a) {
  std::tie(a.left, a.shape, a.value) = std::tuple(-a.left, -a.shape, -a.value);
  return a;
}

Equation to_the(Equation a, long n) {
  std::tie(a.left, a.shape, a.value) =
      std::tuple(to_the(a.left, n), to_the(a.shape, n), raised(a.value, n));
  return a;
}

Theorem settled(Place& place, const Equation& e, const Term& right) {
  if (e.shape.is("Hole") && right_of(e.shape[0]) == right) return e.holes.at(e.shape[0]);
  if (e.left == right) return rewritten(right, {}, {}, right, right);
  return rewritten(e.shape, e.holes, positive_below(place, e), e.left, right);
}

Theorem settled(Place& place, const Equation& e) { return settled(place, e, term_of(e.value)); }

Equation through(Place& place, const Theorem& first, const Equation& e) {
  return {chained(first, settled(place, e)), e.value};
}

Theorem congruence(Place& place, const std::string& head, const std::vector<Equation>& x) {
  std::vector<Term> lefts;
  std::vector<Term> shapes;
  std::vector<Term> rights;
  std::map<Formula, Theorem> holes;
  for (const Equation& one : x) {
    const Equation whole(settled(place, one), one.value);
    lefts.push_back(one.left);
    shapes.push_back(whole.shape);
    rights.push_back(term_of(one.value));
    holes.insert(whole.holes.begin(), whole.holes.end());
  }
  return rewritten(called(head, shapes), holes, {}, called(head, lefts), called(head, rights));
}

Theorem congruence(const Term& x, std::size_t v, const Theorem& equal) {
  const auto with = [&](const Term& value) { return replaced(x, {{v, value}}); };
  return rewritten(with(hole_for(equal)), {{equal.claim, equal}}, {}, with(left_of(equal.claim)),
                   with(right_of(equal.claim)));
}

Theorem left_sign(Place& place, const Equation& e, Signs s) {
  return left_sign_by(place, e, s, place.show(e.value, s));
}

Theorem left_sign(Place& place, const Equation& e, Signs s, const Theorem& of_core) {
  return left_sign_by(place, e, s, Facts{of_core} + place.show_below(e.value));
}

Theorem core_sign(Place& place, const Equation& e, const Theorem& of_left) {
  const Signs s = signs_in(of_left.claim);
  const auto [scale, core] = Cored(e.value.top);
  const Theorem known =
      e.holes.empty() ? of_left : transferred(settled(place, e), {of_left}, s, term_of(e.value));
  Term w = left_of(known.claim);
  if (scale != 1) w = w * number_term(1 / scale);
  for (const auto& [factor, count] : e.value.bottom) w = w * to_the(term_of(factor), count);
  return combined(Facts{known} + positive_below(place, e), w, scaled(s, scale), term_of(core));
}

}  // namespace armbound::coq
