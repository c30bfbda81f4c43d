#include "src/export/claims/normal.hpp"

#include "bounds/prover/guide/shapes.hpp"
#include "src/export/claims/reader.hpp"

namespace armbound::coq {
namespace {

Equation number(const Rational& x) { return Equation(Fraction(x)); }
Equation unknown(const Unknown& u) { return Equation(Fraction::of(u)); }
Equation atom_of(const Function& function, const Fraction& x) {
  return unknown(Unknown(Atom{function.name, {x}, &function}));
}
Formula equality(const Term& a, const Term& b) { return compared(kNil, a, b); }
Theorem positivity(Place& place, const Fraction& x) {
  return evident(place.show(x, kPlus), signed_as(kPlus, term_of(x)));
}

/// The exponential of a sum of c u, as the checker writes it. Adds the facts for its logarithm.
Equation exponentials(Place& place, const std::map<Fraction, Rational>& exponents, Facts& facts) {
  Equation product = number(1);
  for (const auto& [u, signed_c] : exponents) {
    const Rational c = signed_c * signed_c.sign();
    const std::optional<Fraction> base = argument_in(u, kLog);
    const Rational whole = c <= (base ? kMostPower : kMostShift) ? floor(c) : 0;
    append(facts, base ? Facts{positivity(place, *base)} : place.show_below(u));
    Equation part =
        to_the(base ? Equation(*base) : atom_of(kExp, u), std::lround(whole.to_double()));
    if (c != whole)
      part = part * (base && c - whole == Rational(1, 2) ? atom_of(kSqrt, *base)
                                                         : atom_of(kExp, u * (c - whole)));
    product = product * (signed_c < 0 ? reciprocal(place, part) : part);
  }
  return product;
}

/// Of a product of exponentials, each with its argument and its power.
Equation merged(Place& place, const Term& product,
                const std::vector<std::pair<Fraction, int>>& powers) {
  std::map<Fraction, Rational> exponents;
  Facts facts;
  for (const auto& [argument, power] : powers) {
    add_exponent(exponents, argument, power);
    append(facts, place.show_below(argument));
  }
  const Equation result = exponentials(place, exponents, facts);
  const Formula claim = equality(product, result.left);
  return through(place, by_rule("by_logarithms", facts, {product, result.left}, claim), result);
}

/// Of a monomial in roots and exponentials.
Equation reduced_monomial(Place& place, const Polynomial::Monomial& monomial) {
  Equation roots = number(1);
  Equation rest = number(1);
  std::vector<std::pair<Fraction, int>> powers;
  for (const auto& [u, power] : monomial) {
    const Fraction& a = u.atom->arguments[0];
    if (u.is(kExp)) {
      rest = rest * to_the(unknown(u), power);
      powers.emplace_back(a, power);
      continue;
    }
    const Term root = unknown(u).left;
    if (power > 1) {
      const Theorem square = law("square_law", {term_of(a)}, place.show(a, kAtLeast),
                                 equality(root * root, term_of(a)));
      roots = roots * to_the(Equation(square, a), power / 2);
    }
    if (power % 2 != 0) roots = roots * unknown(u);
  }
  if (powers.empty()) return roots;
  const Equation joint = merged(place, rest.left, powers);
  return roots * (joint.value == rest.value ? rest : joint);
}

/// Of a factor of a split, as Coq finds it. Adds the facts for that.
Equation logarithm_of_factor(Place& place, const Fraction& factor, bool is_inner, Facts& facts) {
  if (const auto power = argument_in(factor, kExp)) {
    append(facts, place.show_below(*power));
    return Equation(*power);
  }
  if (const auto square = argument_in(factor, kSqrt))
    return logarithm_of_factor(place, *square, true, facts) * number(Rational(1, 2));
  if (!factor.constant()) facts.push_back(positivity(place, factor));
  return is_inner ? call(place, kLog, {Equation(factor)}) : atom_of(kLog, factor);
}

Equation logarithm(Place& place, const Fraction& x) {
  place.note_parts(x.top, kPlus);
  Equation whole(x);
  Term product = number_term(1);
  Equation sum = number(0);
  Facts facts;
  for (const auto& [factor, count] : factors_of(place.region(), x)) {
    if (count == 0) continue;
    const Term power = to_the(term_of(factor), std::abs(count));
    product = product * (count > 0 ? power : inverse_term(power));
    whole.below.insert(factor);
    sum = sum + number(count) * logarithm_of_factor(place, factor, false, facts);
  }
  const Term split = call_term(kLog, {product});
  const Theorem same =
      congruence(call_term(kLog, {variable_term(0)}), 0, settled(place, whole, product));
  return through(
      place,
      chained(same, by_rule("logarithm", facts, {product, sum.left}, equality(split, sum.left))),
      sum);
}

/// The value of a call whose arguments are fractions, where that is not just the call.
Equation evaluated(Place& place, const Function& function, const std::vector<Fraction>& x,
                   const Term& left, const Fraction& result) {
  if (&function == &kLog) return logarithm(place, x[0]);
  if (&function == &kExp) return merged(place, left, {{x[0], 1}});
  const Equation a(x[0]);
  const Equation r(result);
  const auto by = [&](const char* name, const std::vector<Term>& at, const Facts& facts) {
    return Equation(law(name, at, facts, equality(left, r.left)), result);
  };
  if (&function == &kSqrt) {
    place.note_parts(x[0].top, kAtLeast);
    const Theorem square = settled(place, as(place, r * r, x[0]));
    return by("root_law", {a.left, r.left}, Facts{square} + place.show(result, kAtLeast));
  }
  if (&function == &kLarger) {
    const Equation lead = a - Equation(x[1]);
    const bool is_first = result == x[0];
    return by(is_first ? "max_is_first" : "max_is_second", left.parts(),
              {left_sign(place, lead, is_first ? kAtLeast : kAtMost)});
  }
  if (&function == &kFloor) {
    Place more = place;
    for (const Unknown& u : result.unknowns(false))
      if (u.is(kFloor)) know_laws(more, kFloor, u.atom->arguments);
    return by("floor_law", {a.left, r.left},
              whole_variables(r.left) + Facts{left_sign(more, a - r, kAtLeast),
                                              left_sign(more, r - (a - number(1)), kPlus)});
  }
  if (x[0].top.is_zero()) return by(&function == &kErfc ? "erfc_of_zero" : "upper_of_zero", {}, {});
  const Equation mirrored = number(2) - call(place, kErfc, {-a});
  return through(place, law("erfc_mirrored", {a.left}, {}, equality(left, mirrored.left)),
                 mirrored);
}

}  // namespace

Equation as(Place& place, Equation e, const Fraction& value) {
  if (e.value == value || (e.value - value).top.is_zero()) {
    e.value = value;
    return e;
  }
  Equation excess = e - Equation(value);
  if (place.region().signs(excess.value) != kNil) excess = reduced(place, excess);
  return {evident({left_sign(place, excess, kNil)}, equality(e.left, term_of(value))), value};
}

Equation reduced(Place& place, Equation e) {
  const Fraction target = proving::reduced(place.region(), e.value);
  for (int round = 0; e.value != target && !(e.value - target).top.is_zero(); ++round) {
    insist(round < 8, "a reduction does not come to the checker's result");
    const auto may_change = [](const Unknown& u) { return u.is(kExp) || u.is(kSqrt); };
    Equation sum = number(0);
    for (const auto& [monomial, cofactor] : grouped(e.value.top, may_change))
      sum = sum + Equation(cofactor) * reduced_monomial(place, monomial.terms().begin()->first);
    sum = sum * Equation(Fraction::one_over(e.value.bottom));
    e = through(place, settled(place, e, sum.left), sum);
  }
  e.value = target;
  return e;
}

Equation reciprocal(Place& place, const Equation& e) {
  const Fraction result = proving::reciprocal(place.region(), e.value);
  const Term left = inverse_term(e.left);
  if (e.holes.empty() && e.below.empty() && e.left.is("Num")) return {left, *result.constant()};
  place.note_parts(e.value.top, place.region().signs(e.value));
  Equation inverse(result);
  if (inverse.left == left) return inverse;
  const Theorem unit = settled(place, as(place, e * inverse, Rational(1)));
  return {law("inverse_law", {e.left, inverse.left}, {unit}, equality(left, inverse.left)), result};
}

Equation raised(Place& place, const Equation& base, const Equation& exponent) {
  const Region& region = place.region();
  const Fraction result =
      proving::reduced(region, proving::raised(region, base.value, exponent.value));
  const bool is_nil = region.signs(exponent.value) == kNil;
  const Equation degree = is_nil ? as(place, exponent, Fraction()) : exponent;
  const Theorem same = congruence(place, "Power", {base, degree});
  const Term power = right_of(same.claim);
  const auto by = [&](const std::string& name, const Facts& facts, const Equation& rest) {
    const Theorem step = law(name, power.parts(), facts, equality(power, rest.left));
    return as(place, through(place, chained(same, step), rest), result);
  };
  if (const auto n = degree.value.constant();
      n && n->is_integer() && *n * n->sign() <= kMostPower) {
    const long count = std::lround(n->to_double());
    const Equation x(base.value);
    return by(fmt::format("whole_power ({})", count), {},
              reduced(place, to_the(count < 0 ? reciprocal(place, x) : x, std::abs(count))));
  }
  if (region.decide(base.value, {kPlus, kNil}) == 0) {
    const Equation product = Equation(exponent.value) * call(place, kLog, {Equation(base.value)});
    return by("power_law", place.show(base.value, kPlus),
              call(place, kExp, {reduced(place, product)}));
  }
  return by("power_of_zero", place.show(base.value, kNil) + place.show(exponent.value, kPlus),
            number(0));
}

Equation call(Place& place, const Function& function, const std::vector<Equation>& x) {
  std::vector<Fraction> values(x.size());
  std::ranges::transform(x, values.begin(), &Equation::value);
  const Fraction result = proving::call(place.region(), function, values);
  const Theorem same = congruence(place, call_term(function, {}).head(), x);
  const Term plain = right_of(same.claim);
  if (plain == term_of(result)) return {same, result};
  return through(place, same, as(place, evaluated(place, function, values, plain, result), result));
}

Equation admit(Place& place, const Fraction& x, Images images) {
  std::map<Unknown, Fraction> values;
  for (const auto& [u, image] : images) values.emplace(u, image.value);
  const std::function<Equation(const Fraction&)> image_of = [&](const Fraction& y) {
    const Fraction result = proving::admit(place.region(), y, values);
    const auto is_given = [&](const Unknown& u) { return values.contains(u); };
    if (result == y && std::ranges::none_of(y.unknowns(true), is_given)) return Equation(result);
    const auto leaf = [&](const Unknown& u) {
      if (const auto found = images.find(u); found != images.end()) return found->second;
      if (!u.atom) return unknown(u);
      // As a step spells it, pi lacks its enclosure.
      if (u.atom->name == "pi") return Equation(pi_in(place.region()));
      std::vector<Equation> arguments;
      for (const Fraction& argument : u.atom->arguments) arguments.push_back(image_of(argument));
      const Equation image = u.atom->function != nullptr ? call(place, *u.atom->function, arguments)
                                                         : call_sum(place, u.atom->name, arguments);
      return images.emplace(u, image).first->second;
    };
    const auto below = [&](const Polynomial& factor) {
      return reciprocal(place, image_of(factor));
    };
    return as(place, reduced(place, assembled(y, number, leaf, below)), result);
  };
  return image_of(x);
}

void know_laws(Place& place, const Function& function, const std::vector<Fraction>& x) {
  struct Law {
    const Function* function;
    const char* name;
    Signs signs;
    Term term;
  };
  const Term a = variable_term(0);
  const Term one = number_term(1);
  const Term f =
      call_term(function, x.size() == 1 ? std::vector{a} : std::vector{a, variable_term(1)});
  const Term inverts = a - f * call_term(kExp, {f});
  const std::vector<Law> laws{Law{&kFloor, "floor_below", kAtLeast, a - f},
                              Law{&kFloor, "floor_above", kPlus, f - (a - one)},
                              Law{&kLarger, "max_above_first", kAtLeast, f - a},
                              Law{&kLarger, "max_above_second", kAtLeast, f - variable_term(1)},
                              Law{&kErfc, "erfc_below_two", kPlus, number_term(2) - f},
                              Law{&kErfc, "erfc_decays", kPlus, one - a * f},
                              Law{&kLambertUpper, "upper_branch", kAtLeast, f + one},
                              Law{&kLambertUpper, "upper_inverts", kNil, inverts},
                              Law{&kLambertLower, "lower_branch", kAtLeast, -(f + one)},
                              Law{&kLambertLower, "lower_inverts", kNil, inverts}};
  Bindings values;
  std::vector<Term> arguments;
  for (const Fraction& argument : x) {
    values.emplace(values.size(), Equation(argument));
    arguments.push_back(term_of(argument));
  }
  Place before = place;
  Facts domain = &function == &kLambertLower ? before.show(x[0], kMinus) : Facts();
  if (&function == &kLambertUpper || &function == &kLambertLower)
    domain.push_back(
        left_sign(before, read(before, a + call_term(kExp, {number_term(-1)}), values), kAtLeast));
  for (const Law& one_law : laws) {
    if (one_law.function != &function) continue;
    const Equation e = read(before, one_law.term, values);
    const Theorem fact = core_sign(
        before, e, law(one_law.name, arguments, domain, signed_as(one_law.signs, e.left)));
    place.know({e.value, one_law.signs == kPlus}, {fact});
    if (one_law.signs == kNil) place.know({-e.value}, {fact});
  }
}

}  // namespace armbound::coq
