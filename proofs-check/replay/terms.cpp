#include "proofs-check/replay/terms.hpp"

namespace armbound::inline proving {
namespace {

Fraction atom(const Function& function, std::vector<Fraction> x) {
  const Smooth* f = std::get_if<Smooth>(&function.meaning);
  if (const auto exact = f && x[0].constant() ? f->exact(*x[0].constant()) : std::nullopt)
    return *exact;
  return Fraction::of(Unknown(Atom{function.name, std::move(x), &function}));
}

Fraction whole_power(const Region& region, const Fraction& base, const Rational& exponent) {
  const auto count = static_cast<long>(exponent.to_double());
  return raised(count < 0 ? reciprocal(region, base) : base, std::abs(count));
}

Fraction logarithm(const Region& region, const Fraction& x) {
  Fraction sum;
  for (const auto& [factor, count] : factors_of(region, x)) {
    const auto power = argument_in(factor, kExp);
    const auto square = argument_in(factor, kSqrt);
    const Fraction part = power    ? *power
                          : square ? logarithm(region, *square)
                                   : atom(kLog, {factor});
    sum = sum + part * Rational(count, square ? 2 : 1);
  }
  return sum;
}

Fraction root(const Region& region, const Fraction& x) {
  Fraction product(Rational(1));
  for (const auto& [factor, count] : factors_of(region, x)) {
    product = product * whole_power(region, factor, floor(Rational(count, 2)));
    if (count % 2 == 0) continue;
    const auto power = argument_in(factor, kExp);
    product =
        product * (power ? call(region, kExp, {*power * Rational(1, 2)}) : atom(kSqrt, {factor}));
  }
  return product;
}

/// exp(c u), for a primitive u with a positive lead: a whole power, and what is left.
Fraction exponential(const Region& region, const Fraction& u, const Rational& c) {
  if (c < 0) return reciprocal(region, exponential(region, u, -c));
  const std::optional<Fraction> base = argument_in(u, kLog);
  const Rational whole = c <= (base ? kMostPower : kMostShift) ? floor(c) : 0;
  const bool is_root = base && c - whole == Rational(1, 2);
  return whole_power(region, base ? *base : atom(kExp, {u}), whole) *
         (is_root ? atom(kSqrt, {*base}) : atom(kExp, {u * (c - whole)}));
}

Fraction times_exponentials(const Region& region, Fraction product,
                            const std::map<Fraction, Rational>& exponents) {
  for (const auto& [u, c] : exponents) product = product * exponential(region, u, c);
  return product;
}

Fraction floor_of(const Region& region, const Fraction& x) {
  const Rational c = x.bottom.empty() ? x.top.constant_term() : 0;
  if (is_whole(x - c)) return x - c + floor(c);
  const double least = std::floor(BoxEnclosure(region.box, 128)(x).lower_double());
  for (long step = 0; std::abs(least) < 1e15 && step < kMostShift; ++step) {
    const Rational next = Rational::from_double(least) + step + 1;
    if (region.shows({next - x, true})) return next - 1;
    if (!region.shows({x - next, false})) break;
  }
  return atom(kFloor, {x - floor(c)}) + floor(c);
}

/// By gamma(x + 1) = x gamma(x), the argument's constant term is brought to [0, 1) if it can be.
Fraction gamma_of(const Region& region, const Fraction& x) {
  const Rational c = x.bottom.empty() && !x.constant() ? x.top.constant_term() : 0;
  if (c < 0 && c > -kMostShift) return gamma_of(region, x + Rational(1)) * reciprocal(region, x);
  const Fraction less = x - Rational(1);
  if (c < 1 || c > kMostShift || !region.shows({less, true})) return atom(kGamma, {x});
  return less * gamma_of(region, less);
}

}  // namespace

Factors factors_of(const Region& region, const Fraction& x) {
  Factors all;
  const Polynomial rest = region.without_factors(x.top, all);
  if (!rest.constant()) ++all[rest.primitive_part()];
  if (rest.constant() && rest.lead() <= 0) throw Unproved("the region is empty");
  for (const auto& [factor, count] : x.bottom) all[factor] -= count;
  const Rational below = 1 / gcd(rest.content(), 1);
  for (auto [n, sign] : {std::pair(rest.content() * below, 1), std::pair(below, -1)}) {
    for (long prime = 2; prime < 200 && n > 1; ++prime) {
      for (; mpz_divisible_ui_p(mpq_numref(n.raw()), prime) != 0; n = n / prime)
        all[Rational(prime)] += sign;
    }
    if (n > 1) all[n] += sign;
  }
  return all;
}

void add_exponent(std::map<Fraction, Rational>& exponents, const Fraction& x, const Rational& c) {
  const auto is_sum = [](const auto& entry) { return entry.first.terms().size() > 1; };
  const bool is_steep = x.top.terms().size() > 1 && std::abs(x.top.lead().to_double()) > 100;
  if (x.top.terms().size() == 1 || is_steep || std::ranges::any_of(x.bottom, is_sum)) {
    const Rational scale = (is_steep ? 1 : x.top.content()) * x.top.lead().sign();
    Rational& sum = exponents[x * (1 / scale)];
    sum = sum + c * scale;
    return;
  }
  for (const auto& [monomial, coefficient] : x.top.terms()) {
    Polynomial term;
    term.add(monomial, coefficient);
    add_exponent(exponents, term * Fraction::one_over(x.bottom), c);
  }
}

std::optional<Fraction> argument_in(const Fraction& x, const Function& function) {
  if (x.top.constant()) return std::nullopt;
  const Unknown& u = x.top.terms().rbegin()->first[0].first;
  return u.is(function) && x == Fraction::of(u) ? std::optional(u.atom->arguments[0])
                                                : std::nullopt;
}

Fraction reciprocal(const Region& region, const Fraction& x) {
  const Rational side = region.decide(x, {kPlus, kMinus}) == 0 ? 1 : -1;
  Factors below;
  const Polynomial rest = region.without_factors(x.top * side, below);
  if (!rest.constant()) ++below[rest.primitive_part()];
  if (rest.is_zero()) throw Unproved("the region is empty");
  Polynomial above = x.denominator() * (side / (rest.constant() ? rest.lead() : rest.content()));
  for (const Unknown& u : x.top.unknowns()) {  // 1 / sqrt(a) is sqrt(a) / a
    const auto entry = u.is(kSqrt) ? below.extract(Polynomial::of(u)) : Factors::node_type();
    if (entry.empty()) continue;
    const Polynomial& a = u.atom->arguments[0].top;
    const int count = (entry.mapped() + 1) / 2;
    above = above * Polynomial::of(u, entry.mapped() % 2);
    if (a.constant()) above = above * power(1 / a.lead(), count);
    if (!a.constant()) below[a] += count;
  }
  return above * Fraction::one_over(std::move(below));
}

Fraction raised(const Region& region, const Fraction& base, const Fraction& exponent) {
  const std::optional<Rational> fixed = exponent.constant();
  if (fixed && (2 * *fixed).is_integer() && std::abs(fixed->to_double()) <= kMostPower) {
    if (fixed->is_integer()) return whole_power(region, base, *fixed);
    return whole_power(region, call(region, kSqrt, {base}), 2 * *fixed);
  }
  if (region.decide(base, {kPlus, kNil}) == 0)
    return call(region, kExp, {reduced(region, exponent * logarithm(region, base))});
  return Rational(static_cast<long>(region.decide(exponent, {kPlus, kNil})));
}

Fraction call(const Region& region, const Function& function, std::vector<Fraction> x) {
  if (x.size() != function.arguments) throw Unproved("a call has the wrong number of arguments");
  if (&function == &kFloor) return floor_of(region, x[0]);
  if (&function == &kLarger) {
    if (region.shows({x[0] - x[1]})) return x[0];
    return region.shows({x[1] - x[0]}) ? x[1] : atom(function, std::move(x));
  }
  if (&function == &kLog || &function == &kSqrt) {
    region.require({x[0], &function == &kLog});
    if (&function == &kLog) return logarithm(region, x[0]);
    return x[0].top.is_zero() ? x[0] : root(region, x[0]);
  }
  if (&function == &kExp) {
    std::map<Fraction, Rational> exponents;
    add_exponent(exponents, x[0], 1);
    return times_exponentials(region, Rational(1), exponents);
  }
  if (const Formula guard = function.smooth().guard)
    read(region, guard({make_variable(0)}), {{0, x[0]}});
  if (&function == &kErfc && x[0].top.lead() < 0) return Rational(2) - atom(kErfc, {-x[0]});
  return &function == &kGamma ? gamma_of(region, x[0]) : atom(function, std::move(x));
}

Fraction reduced(const Region& region, const Fraction& x) {
  const auto may_change = [](const std::pair<Unknown, int>& power) {
    const auto& [u, exponent] = power;
    return u.is(kExp) ? u.atom->arguments[0].top.content() != 1 : u.is(kSqrt) && exponent > 1;
  };
  const auto has_one = [&](const auto& t) { return std::ranges::any_of(t.first, may_change); };
  if (std::ranges::none_of(x.top.terms(), has_one)) return x;
  Fraction sum;
  for (const auto& [monomial, coefficient] : x.top.terms()) {
    Fraction product = coefficient;
    std::map<Fraction, Rational> exponents;
    for (const auto& [u, exponent] : monomial) {
      if (u.is(kExp)) add_exponent(exponents, u.atom->arguments[0], exponent);
      if (u.is(kSqrt)) product = product * raised(u.atom->arguments[0], exponent / 2);
      if (!u.is(kExp)) product = product * Polynomial::of(u, u.is(kSqrt) ? exponent % 2 : exponent);
    }
    sum = std::move(sum) + times_exponentials(region, product, exponents);
  }
  return sum == x.top ? x : reduced(region, sum * Fraction::one_over(x.bottom));
}

Fraction slope(const Region& region, const Fraction& x, std::size_t variable) {
  const auto of_unknown = [&](const Unknown& u) -> Fraction {
    if (!u.atom) return Rational(1);
    const std::vector<Fraction>& in = u.atom->arguments;
    if (u.atom->origin && u.atom->origin->operation == Node::kIntegral) {
      Fraction sum;
      for (std::size_t i = 0; i < in.size(); ++i) {
        if (!in[i].variables().test(variable)) continue;
        insist(i == 0 || (i == 1 && !in[0].varies(variable)), "more than one end varies");
        const Fraction term = term_of(region, *u.atom, in[i]);
        require_continuous(term, Variables().set(variable));
        sum = sum + term * slope(region, in[i], variable) * Rational(i == 0 ? -1 : 1);
      }
      return sum;
    }
    const Smooth* f = u.atom->function ? std::get_if<Smooth>(&u.atom->function->meaning) : nullptr;
    if (f == nullptr || u.is(kDigamma)) throw Unproved("there is no derivative of " + u.atom->name);
    const Expression rate = f->slope(make_variable(0), make_variable(1));
    return slope(region, in[0], variable) * read(region, rate, {{0, in[0]}, {1, Fraction::of(u)}});
  };
  const auto of = [&](const Polynomial& p) {
    Fraction sum;
    for (const Unknown& u : p.unknowns()) {
      if (u.variables().test(variable)) sum = std::move(sum) + of_unknown(u) * p.derivative(u);
    }
    return sum;
  };
  Fraction result = of(x.top) * Fraction::one_over(x.bottom);
  for (const auto& [factor, count] : x.bottom)
    result = result - x * of(factor) * Fraction::one_over({{factor, 1}}) * Rational(count);
  return reduced(region, result);
}

void require_continuous(const Fraction& x, const Variables& along) {
  for (const Unknown& u : x.unknowns(true)) {
    if (u.atom && (u.is(kFloor) || u.atom->origin) && (u.variables() & along).any())
      throw Unproved("a term is not known to be continuous");
  }
}

Fraction admit(const Region& region, const Fraction& x, std::map<Unknown, Fraction> values) {
  const std::function<Fraction(const Fraction&)> image = [&](const Fraction& y) {
    for (const Unknown& u : y.unknowns(false)) {
      if (values.contains(u)) continue;
      if (!u.atom || u.atom->value) {
        values.emplace(u, Fraction::of(u));
        continue;
      }
      std::vector<Fraction> in = u.atom->arguments;
      for (Fraction& one : in) one = u.atom->origin && infinite_sign(one) != 0 ? one : image(one);
      values.emplace(u, u.atom->function != nullptr ? call(region, *u.atom->function, std::move(in))
                                                    : call(region, *u.atom, std::move(in)));
    }
    const auto of = [&](const Polynomial& p) {
      Fraction sum;
      for (const auto& [monomial, coefficient] : p.terms()) {
        Fraction product = coefficient;
        for (const auto& [u, exponent] : monomial)
          product = product * raised(values.at(u), exponent);
        sum = std::move(sum) + product;
      }
      return reduced(region, sum);
    };
    Fraction result = of(y.top);
    for (const auto& [factor, count] : y.bottom)
      result = result * raised(reciprocal(region, of(factor)), count);
    return reduced(region, result);
  };
  return image(x);
}

}  // namespace armbound::proving
