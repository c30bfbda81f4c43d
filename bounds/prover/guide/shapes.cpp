#include "bounds/prover/guide/shapes.hpp"

#include <algorithm>
#include <bit>

#include "bounds/prover/proof.hpp"

namespace armbound::inline proving {
namespace {

/// Values of the unknown at which the polynomial with these coefficients is 0.
std::vector<Fraction> values_at_zero(Scene& scene, const std::vector<Polynomial>& c) {
  const long degree = std::ssize(c) - 1;
  const bool is_pure =
      std::all_of(c.begin() + 1, c.end() - 1, [](const Polynomial& p) { return p.is_zero(); });
  if (is_pure) {
    const Fraction power = scene.quotient(-c.front(), c.back());
    if (degree == 1 || power.top.is_zero()) return {power};
    const Fraction root = scene.raised(power, Rational(1, degree));
    return degree % 2 == 0 ? std::vector{root, -root} : std::vector{root};
  }
  if (degree != 2) return {};
  const Fraction root = scene.call(kSqrt, c[1] * c[1] - c[0] * c[2] * Rational(4));
  return {scene.quotient(root - c[1], c[2] * Rational(2)),
          scene.quotient(-root - c[1], c[2] * Rational(2))};
}

/// What is 0 where an atom has this value, and holds only the atom's argument.
std::optional<Fraction> inverted(Scene& scene, const Unknown& u, const Fraction& value) {
  const Fraction& x = u.atom->arguments.at(0);
  if (u.is(kLog)) return x - scene.call(kExp, value);
  if (u.is(kExp)) return x - scene.call(kLog, value);
  if (u.is(kSqrt) && scene.samples.sign(value) >= 0)
    return x - reduced(scene.region, value * value);
  return std::nullopt;
}

/// An equation with the same roots and fewer atoms in the variable, by exp or by log.
std::optional<Fraction> merged(Scene& scene, const Polynomial& p, std::size_t v) {
  const auto powers =
      grouped(p, [&](const Unknown& u) { return u.is(kExp) && u.variables().test(v); });
  if (powers.size() == 2) {
    const Polynomial a = powers.begin()->first * powers.begin()->second;
    const Rational side = scene.samples.sign(a);
    if (side == 0) return std::nullopt;
    return scene.call(kLog, a * side) - scene.call(kLog, (a - p) * side);
  }
  const auto logs = grouped(p, [&](const Unknown& u) { return u.variables().test(v); });
  const Polynomial& unit = logs.rbegin()->second;
  Rational common;
  for (const auto& [key, coefficient] : logs) {
    const std::optional<Rational> ratio = ratio_of(coefficient, unit);
    if (!key.constant() && (!argument_in(key, kLog) || !ratio)) return std::nullopt;
    if (!key.constant()) common = gcd(common, *ratio);
  }
  return common < Rational(1, 4)
             ? std::nullopt
             : std::optional(scene.call(kExp, scene.quotient(p, unit * common)) - Rational(1));
}

std::vector<Fraction> roots_within(Scene& scene, const Polynomial& p, std::size_t v, int depth) {
  std::vector<Unknown> varying;
  for (const Unknown& u : p.unknowns()) {
    if (u.variables().test(v)) varying.push_back(u);
  }
  if (varying.empty() || depth == 0) return {};
  if (varying.size() > 1) {
    const std::optional<Fraction> simpler = attempt([&] { return merged(scene, p, v); });
    return simpler ? roots_within(scene, simpler->top, v, depth - 1) : std::vector<Fraction>();
  }
  const Unknown& u = varying[0];
  std::vector<Fraction> values = attempt([&] { return values_at_zero(scene, p.coefficients(u)); });
  if (!u.atom) return values;
  std::vector<Fraction> roots;
  for (const Fraction& value : values) {
    const std::optional<Fraction> inner = attempt([&] { return inverted(scene, u, value); });
    for (Fraction& root :
         inner ? roots_within(scene, inner->top, v, depth - 1) : std::vector<Fraction>())
      roots.push_back(std::move(root));
  }
  return roots;
}

}  // namespace

int degree_of(const Polynomial::Monomial& monomial) {
  int degree = 0;
  for (const auto& [u, exponent] : monomial) degree += exponent;
  return degree;
}

int degree_of(const Polynomial& p) {
  int most = 0;
  for (const auto& [monomial, coefficient] : p.terms()) most = std::max(most, degree_of(monomial));
  return most;
}

std::vector<std::size_t> listed(const Variables& variables) {
  std::vector<std::size_t> all;
  for (std::size_t v = 0; v < kVariables; ++v) {
    if (variables[v]) all.push_back(v);
  }
  return all;
}

std::size_t new_variable(const Variables& used, bool is_whole) {
  for (std::size_t v = is_whole ? kFirstWhole : 0; v < (is_whole ? kVariables : kFirstWhole); ++v) {
    if (!used[v]) return v;
  }
  throw Unproved("there are too many variables");
}

std::vector<Unknown> varying_atoms(const Fraction& x, bool is_deep) {
  const std::set<Unknown> all = x.unknowns(is_deep);
  std::vector<Unknown> atoms(all.rbegin(), all.rend());
  std::erase_if(atoms, [](const Unknown& u) { return !u.atom || u.variables().none(); });
  return atoms;
}

bool is_algebraic(const Fraction& x) {
  return std::ranges::all_of(varying_atoms(x.top, true),
                             [](const Unknown& u) { return u.is(kSqrt); });
}

int weight_of(const Fraction& x) {
  const Fraction top = x.top;
  int weight = 8 * static_cast<int>(top.variables().count()) +
               2 * static_cast<int>(std::bit_width(x.top.terms().size()));
  for (const Unknown& u : varying_atoms(top, true)) {
    // A gamma function is at its simplest under a logarithm.
    if (u.is(kLog) && argument_in(u.atom->arguments[0], kGamma)) weight -= 25;
    weight += u.is(kSqrt)                ? 5
              : u.is(kLog) || u.is(kExp) ? 10
              : u.is(kGamma)             ? 35
              : u.is(kDigamma)           ? 45
              : u.atom->origin           ? 70
                                         : 30;
    weight += 4 * static_cast<int>(u.rank - kVariables);
    if (!u.is(kExp) && x.top.coefficients(u).size() > 2) weight += 5;
  }
  return weight + (is_algebraic(top) ? 0 : 10);
}

std::optional<Line> as_line(const Polynomial& p, std::size_t variable) {
  std::vector<Polynomial> c = p.coefficients(variable);
  if (c.size() != 2 || Fraction(c[0]).variables().test(variable) ||
      Fraction(c[1]).variables().test(variable))
    return std::nullopt;
  return Line{std::move(c[0]), std::move(c[1])};
}

std::optional<Rational> ratio_of(const Fraction& a, const Fraction& b) {
  if (b.top.is_zero() || a.top.terms().size() != b.top.terms().size()) return std::nullopt;
  const Rational ratio = a.top.lead() / b.top.lead();
  return a.bottom == b.bottom && a.top == b.top * ratio ? std::optional(ratio) : std::nullopt;
}

Fraction formal_quotient(const Fraction& a, const Fraction& b) {
  if (b.top.is_zero()) throw Unproved("a division by 0");
  const Rational scale = b.top.content() * b.top.lead().sign();
  const Fraction above = a * (b.denominator() * (1 / scale));
  return b.top.constant() ? above : above * Fraction::one_over(factorised(b.top));
}

Fraction with_outer(const Fraction& x, const std::map<Unknown, Fraction>& values) {
  const auto image = [&](const Polynomial& p) {
    Fraction sum;
    for (const auto& [key, rest] :
         grouped(p, [&](const Unknown& u) { return values.contains(u); })) {
      Fraction product = rest;
      for (const auto& [u, exponent] : key.terms().begin()->first)
        product = product * raised(values.at(u), exponent);
      sum = std::move(sum) + product;
    }
    return sum;
  };
  Fraction result = image(x.top);
  for (const auto& [factor, count] : x.bottom) {
    const Fraction below = image(factor);
    result = result * (below == factor ? Fraction::one_over({{factor, count}})
                                       : raised(formal_quotient(Rational(1), below), count));
  }
  return result;
}

Fraction partial(const Fraction& x, const Unknown& u) {
  Fraction result = x.top.derivative(u) * Fraction::one_over(x.bottom);
  for (const auto& [factor, count] : x.bottom) {
    if (factor.uses(u))
      result =
          result - x * (factor.derivative(u) * Rational(count)) * Fraction::one_over({{factor, 1}});
  }
  return result;
}

std::map<Polynomial, Polynomial> grouped(const Polynomial& p,
                                         const std::function<bool(const Unknown&)>& is_key) {
  std::map<Polynomial, Polynomial> groups;
  for (const auto& [monomial, coefficient] : p.terms()) {
    Polynomial::Monomial chosen;
    Polynomial::Monomial rest;
    for (const auto& power : monomial) (is_key(power.first) ? chosen : rest).push_back(power);
    Polynomial key;
    key.add(chosen, 1);
    groups[key].add(rest, coefficient);
  }
  return groups;
}

std::vector<Fraction> roots_in(Scene& scene, const Polynomial& p, std::size_t variable) {
  return attempt([&] { return roots_within(scene, p, variable, 5); });
}

}  // namespace armbound::proving
