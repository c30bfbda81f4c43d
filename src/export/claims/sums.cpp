// Finite sums: their normal form, and the rules `defined` and `split`.

#include "src/export/claims/target.hpp"

namespace armbound::coq {
namespace {

constexpr long kLongestSum = 200;
/// Coq adds fractions without cancelling, so it is given the running total after this many.
constexpr long kTermsAtOnce = 10;

/// The sum of a step, with its arguments admitted.
Atom sum_in(Place& place, const Fraction& term) {
  const Unknown u = unknown_in(term);
  Atom sum{.name = u.atom->name, .origin = u.atom->origin};
  for (const Fraction& x : u.atom->arguments) sum.arguments.push_back(admit(place, x).value);
  return sum;
}

Equation written_out(Place& place, const Term& total, const std::vector<Fraction>& x) {
  const Glossary::Sum& sum = place.glossary().sums.at(total.head());
  const Rational length = (x[1] - x[0]).constant().value();
  if (length >= kLongestSum)
    throw InputError("a sum of more than {} terms cannot be exported", kLongestSum);
  Bindings values;
  for (std::size_t i = 1; i < sum.ranks.size(); ++i)
    values.emplace(sum.ranks[i], Equation(x.at(i + 1)));
  Equation terms{Fraction()};
  for (Rational i = length; i >= 0; i = i - 1) {
    values.insert_or_assign(sum.ranks[0], Equation(x[0]) + Equation(Fraction(i)));
    terms = Reader(place, values).real(sum.body) + terms;
    if (i > 0 && (i / kTermsAtOnce).is_integer())
      terms = Equation(settled(place, terms), terms.value);
  }
  const Code count = ratio_of(length)[0];
  return through(
      place,
      by_rule("written_out", {}, {total, count, terms.left}, compared(kNil, total, terms.left)),
      terms);
}

}  // namespace

Equation call_sum(Place& place, const std::string& name, const std::vector<Equation>& x) {
  std::vector<Fraction> values(x.size());
  std::ranges::transform(x, values.begin(), &Equation::value);
  const Atom like{.name = name, .origin = place.glossary().sums.at(name).origin};
  const Fraction result = proving::call(place.region(), like, values);
  const Theorem same = congruence(place, name, x);
  const Term plain = right_of(same.claim);
  if (plain == term_of(result)) return {same, result};
  return through(place, same, as(place, written_out(place, plain, values), result));
}

Theorem follow_defined(Target& target, const Proof& proof) {
  target.place.allow(sum_in(target.place, proof->step.terms.at(0)));
  return prove(std::move(target), proof->premises.at(1));
}

Theorem follow_split(Target& target, const Proof& proof) {
  Place& place = target.place;
  const Atom sum = sum_in(place, proof->step.terms.at(0));
  const std::vector<Equation> in(sum.arguments.begin(), sum.arguments.end());
  const Equation at(admit(place, proof->step.terms.at(1)).value);
  const Equation next = at + Equation(Fraction(Rational(1)));
  const auto between = [&](const Equation& from, const Equation& to) {
    std::vector<Equation> x = in;
    std::tie(x[0], x[1]) = std::pair(from, to);
    return call_sum(place, sum.name, x);
  };
  const Equation whole = between(in[0], in[1]);
  const Equation excess = whole - between(in[0], at) - between(next, in[1]);
  const Facts facts =
      whole_variables(in[0].left + at.left + in[1].left) +
      Facts{left_sign(place, next - in[0], kAtLeast), left_sign(place, in[1] - at, kAtLeast)};
  const Theorem zero = core_sign(
      place, excess,
      by_rule("apart", facts, {whole.left, at.left, excess.left}, signed_as(kNil, excess.left)));
  place.know({excess.value}, {zero});
  place.know({-excess.value}, {zero});
  return prove(std::move(target), proof->premises.at(0));
}

}  // namespace armbound::coq
