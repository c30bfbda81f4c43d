#include "bounds/prover/elementary/expansion.hpp"

namespace armbound::inline proving {
namespace {

/// A form in two terms l and u: its coefficients, by the power of l.
using BinaryForm = std::vector<Polynomial>;

/// The form times a l + b u.
BinaryForm times_line(const BinaryForm& form, const Polynomial& a, const Polynomial& b,
                      Allowance& allowance) {
  BinaryForm product(form.size() + 1);
  for (std::size_t k = 0; k < form.size(); ++k) {
    allowance.spend(form[k].terms().size() * (a.terms().size() + b.terms().size()));
    product[k] = std::move(product[k]) + form[k] * b;
    product[k + 1] = form[k] * a;
  }
  return product;
}

/// For l and u of degree at most 1 in v: w and a form, free of v, with w^n p + form(l, u) = 0.
std::pair<Polynomial, BinaryForm> expanded(const Polynomial& p, std::size_t v, const Polynomial& l,
                                           const Polynomial& u, Allowance& allowance) {
  const Polynomial l0 = l.at(v, 0);
  const Polynomial u0 = u.at(v, 0);
  const Polynomial rise = l.derivative(v);
  const Polynomial fall = -u.derivative(v);
  // w v = u0 l - l0 u, and w = fall l + rise u.
  const std::vector<Polynomial> c = p.coefficients(v);
  BinaryForm form{-c.back()};
  BinaryForm unit{Polynomial(1)};
  for (std::size_t i = c.size() - 1; i-- > 0;) {
    form = times_line(form, u0, -l0, allowance);
    unit = times_line(unit, fall, rise, allowance);
    for (std::size_t k = 0; k < form.size(); ++k) {
      allowance.spend(unit[k].terms().size() * c[i].terms().size());
      form[k] = std::move(form[k]) - unit[k] * c[i];
    }
  }
  return {fall * l0 + rise * u0, form};
}

/// `lower` is empty if v is free, and only a square can serve.
std::optional<Clash> clash_between(Conflict& conflict, const Region& region, const Condition& fact,
                                   const std::optional<Condition>& lower, const Condition& upper,
                                   Allowance& allowance) {
  const Condition l = lower.value_or(Condition{Fraction::of(conflict.v)});
  auto [w, form] = expanded(fact.x.top, conflict.v, l.x.top, upper.x.top, allowance);
  const std::size_t n = form.size() - 1;
  if (conflict.point.sign(w) <= 0) return std::nullopt;
  const auto powers = [&](std::size_t of_lower, std::size_t of_upper) {
    std::vector<Fraction> all(lower ? of_lower : 0, l.x);
    all.insert(all.end(), upper.x.constant() ? 0 : of_upper, upper.x);
    if (l.x.constant()) std::erase(all, l.x);
    return all;
  };
  Clash clash{std::vector<Condition>{fact, upper, Condition{w, true}}};
  if (lower) clash.needs.push_back(l);
  clash.products.emplace_back(n, w).push_back(fact.x);

  std::size_t odd = lower ? 0 : 1;
  while (lower && odd <= n && conflict.point.sign(form[odd]) >= 0) ++odd;
  std::vector<Fraction> square;
  if (odd <= n) {
    // a (c u^2 + b l u + a l^2) = (a l + b u / 2)^2 + (a c - b^2 / 4) u^2
    if (odd == 0 || odd == n || (n == 2) == lower.has_value()) return std::nullopt;
    const Polynomial a = std::exchange(form[odd + 1], Polynomial());
    const Polynomial half = std::exchange(form[odd], Polynomial()) * Rational(1, 2);
    if (conflict.point.sign(a) <= 0) return std::nullopt;
    allowance.spend(a.terms().size() * form[odd - 1].terms().size() * 2);
    form[odd - 1] = a * form[odd - 1] - half * half;
    square = powers(odd - 1, n - odd - 1);
    square.insert(square.end(), 2, a * l.x.top + half * upper.x.top);
    clash.needs.push_back({a, true});
    clash.products[0].emplace_back(a);
    clash.products.push_back(square);
  }
  const Fraction scale = square.empty() ? Rational(1) : clash.needs.back().x;

  // One product must be positive: the cheapest way, and what it needs.
  std::optional<std::pair<std::size_t, std::vector<Condition>>> strict;
  for (std::size_t k = 0; k <= n; ++k) {
    if (form[k].is_zero()) continue;
    const int sign = conflict.point.sign(form[k]);
    if (sign < 0) return std::nullopt;
    clash.needs.push_back({form[k]});
    clash.products.emplace_back(powers(k, n - k)).emplace_back(form[k]);
    if (k + 1 != odd && scale != Rational(1)) clash.products.back().push_back(scale);
    if (sign == 0 || fact.is_strict) continue;
    std::vector<Condition> needs{Condition{form[k], true}};
    std::size_t cost = region.shows(needs[0]) ? 0 : region.shows({form[k]}) ? 2 : 1;
    for (const auto& [bound, count] : {std::pair(l, k), std::pair(upper, n - k)}) {
      if (count == 0 || bound.is_strict) continue;
      needs.push_back({bound.x, true});
      cost += 3;
    }
    if (!strict || cost < strict->first) strict.emplace(cost, std::move(needs));
  }
  if (!fact.is_strict && !strict) return std::nullopt;
  if (strict) clash.needs.insert(clash.needs.begin(), strict->second.begin(), strict->second.end());
  return clash;
}

}  // namespace

std::optional<Clash> clash_by_expansion(Conflict& conflict, const Region& region,
                                        Allowance& allowance) {
  const Condition none{Rational(1), true};
  std::vector<Condition> lowers{none};
  std::vector<Condition> uppers{none};
  std::vector<Condition> curved;
  for (const Condition& fact : conflict.core) {
    const std::vector<Polynomial> line = fact.x.top.coefficients(conflict.v);
    const int side = line.size() == 2 ? conflict.point.sign(line[1]) : 0;
    (side > 0 ? lowers : side < 0 ? uppers : curved).push_back(fact);
  }
  if (curved.size() > 1) return std::nullopt;
  if (conflict.lower && lowers.back() != conflict.lower->fact)
    lowers.push_back(conflict.lower->fact);
  if (conflict.upper && uppers.back() != conflict.upper->fact)
    uppers.push_back(conflict.upper->fact);

  std::optional<Clash> best;
  std::size_t least = 0;
  for (const Condition& fact : curved.empty() ? conflict.core : curved) {
    for (const Condition& l : lowers) {
      for (const Condition& u : uppers) {
        const bool is_free = l == none && u == none;
        if (l == fact || u == fact || (is_free && degree_in(fact.x.top, conflict.v) != 2)) continue;
        std::optional<Clash> clash = clash_between(
            conflict, region, fact, is_free ? std::nullopt : std::optional(l), u, allowance);
        if (!clash) continue;
        std::set<Fraction> open;
        for (const Condition& need : clash->needs) {
          if (!region.shows(need)) open.insert(need.x);
        }
        if (open.empty()) return clash;
        std::size_t cost = 0;
        for (const Fraction& x : open) cost += 2 + x.top.terms().size();
        if (best && cost >= least) continue;
        best = std::move(clash);
        least = cost;
      }
    }
  }
  return best;
}

}  // namespace armbound::proving
