#include "src/export/claims/reader.hpp"

namespace armbound::coq {

bool is_extended(const Code& x) {
  return x.has([](const Code& part) { return part.is("Infinity") || part.is("Relative"); });
}

Equation read(Place& place, const Term& x, const Bindings& values) {
  return Reader(place, values, false).real(x);
}

Equation Reader::real(const Term& x) {
  Reading reading = read(x);
  insist(reading.infinite == 0, "an infinity stands where a number is needed");
  return std::move(reading.real);
}

Reader::Reading Reader::read(const Term& x) {
  const auto& originals = place_.glossary().originals;
  const auto original = originals.find(x);
  if (!is_statement_ || original == originals.end()) return by_head(x);
  // The checker numbers a statement's variables by their places in it.
  Values fractions;
  for (const auto& [rank, value] : values_) fractions.emplace(rank % kFirstWhole, value.value);
  const Fraction value = proving::read(place_.region(), original->second, fractions);
  if (infinite_sign(value) != 0 && !is_extended(x)) throw MeetsInfinity();
  const Reading reading = by_head(x);
  insist(reading.infinite == infinite_sign(value), "only one of two readings is infinite");
  return reading.infinite != 0 ? reading : Reading{as(place_, reading.real, value)};
}

Reader::Reading Reader::by_head(const Term& x) {
  if (x.is("Var")) return {values_.at(std::stoul(x[0].head()) - 1)};
  if (x.is("Num")) return {Equation(x, number_in(x))};
  if (x.is("Pi")) return {Equation(pi_in(place_.region()))};
  if (x.is("Infinity")) return {Equation(Fraction()), 1};
  if (x.is("Pow")) return {reduced(place_, to_the(real(x[1]), std::stol(x[0].head())))};
  if (x.is("Mul")) return product(x);
  if (x.is("Relative")) return relative(x);
  std::vector<Reading> parts;
  std::vector<Equation> in;
  for (const Term& part : x.parts()) in.push_back(parts.emplace_back(read(part)).real);
  if (std::ranges::any_of(parts, &Reading::infinite)) return at_infinity(x, parts);
  if (x.is("Add")) return {reduced(place_, in[0] + in[1])};
  if (x.is("Opp")) return {-in[0]};
  if (x.is("Inv")) return {reciprocal(place_, in[0])};
  if (x.is("Power")) return {raised(place_, in[0], in[1])};
  const Function* function = function_of(x.head());
  return {function != nullptr ? call(place_, *function, in) : call_sum(place_, x.head(), in)};
}

Reader::Reading Reader::at_infinity(const Term& x, const std::vector<Reading>& parts) {
  const Reading& a = parts.front();
  const Reading& b = parts.back();
  if (x.is("Opp")) return {a.real, -a.infinite};
  if (x.is("Max")) return a.infinite >= b.infinite ? a : b;
  if (x.is("Inv") || (x.is("Exp") && a.infinite < 0)) return {Equation(Fraction())};
  insist(x.is("Add") ? a.infinite * b.infinite >= 0 : a.infinite > 0, "an infinity has no value");
  return a.infinite != 0 ? a : b;
}

bool Reader::is_negative(const Reading& x) {
  if (x.infinite != 0) return x.infinite < 0;
  const bool is_below = place_.region().decide(x.real.value, {kPlus, kMinus}) == 1;
  facts.push_back(left_sign(place_, x.real, is_below ? kMinus : kPlus));
  return is_below;
}

Reader::Reading Reader::product(const Term& x) {
  try {
    const Reading a = read(x[0]);
    const Reading b = read(x[1]);
    if (a.infinite == 0 && b.infinite == 0) return {reduced(place_, a.real * b.real)};
    return {a.real, is_negative(a) == is_negative(b) ? 1 : -1};
  } catch (const Unproved&) {
    // In Coq, 0 ln 0 is 0 because its first factor is.
    const std::optional<Theorem> zero = is_extended(x) ? std::nullopt : zero_factor(x);
    if (!zero) throw;
    Replacements lefts;
    for (const auto& [rank, value] : values_) lefts.emplace(rank, value.left);
    return {Equation(evident({*zero}, signed_as(kNil, replaced(x, lefts))), Fraction())};
  }
}

std::optional<Theorem> Reader::zero_factor(const Term& x) {
  if (x.is("Mul") || x.is("Opp")) {
    const std::optional<Theorem> first = zero_factor(x[0]);
    return first || x.is("Opp") ? first : zero_factor(x[1]);
  }
  try {
    return left_sign(place_, real(x), kNil);
  } catch (const Unproved&) {
    return std::nullopt;
  }
}

Reader::Reading Reader::relative(const Term& x) {
  const auto vanishes = [&](const Term& part) {
    const Equation e = real(part);
    const bool is_zero = place_.region().decide(e.value, {kPlus, kNil}) == 1;
    facts.push_back(left_sign(place_, e, is_zero ? kNil : kPlus));
    return is_zero;
  };
  if (!vanishes(x[0]) && vanishes(x[1])) return {Equation(Fraction()), 1};
  return product(x[0] * call_term(kLog, {x[0] * inverse_term(x[1])}));
}

bool Reader::truth(const Formula& f, std::optional<bool> wanted) {
  if (f.is("Whole")) return true;
  if (f.is("And") || f.is("Or") || f.is("Implies")) {
    // The whole has the value `early` as soon as its first part has `decisive`.
    const bool early = !f.is("And");
    const bool decisive = f.is("Or");
    const auto needed = wanted == !early ? std::optional(!decisive) : std::nullopt;
    return truth(f[0], needed) == decisive ? early : truth(f[1], wanted);
  }
  const Reading a = read(left_of(f));
  const Reading b = read(right_of(f));
  const bool is_finite = a.infinite == 0 && b.infinite == 0;
  const Equation lead = is_finite ? reduced(place_, a.real - b.real)
                                  : Equation(Fraction(Rational(a.infinite - b.infinite)));
  const Signs holds = signs_in(f);
  if (!wanted) wanted = place_.region().decide(lead.value, {holds, others(holds)}) == 0;
  facts.push_back(left_sign(place_, lead, *wanted ? holds : others(holds)));
  return *wanted;
}

}  // namespace armbound::coq
