#include <algorithm>

#include "bounds/prover/tactics/tactics.hpp"

namespace armbound::inline proving {
namespace {

/// Its terms other than the constant one, scaled to be primitive, and that constant.
std::pair<Polynomial, Rational> direction_of(const Polynomial& p) {
  return p.constant() ? std::pair(Polynomial(), p.lead()) : as_bound(p);
}

Condition rounded(const Condition& condition) {
  const auto [q, c] = direction_of(condition.x.top);
  if (q.is_zero() || !is_whole(q)) return {condition.x.top.primitive_part(), condition.is_strict};
  return {q + (condition.is_strict ? -floor(-c) - 1 : floor(c)), false};
}

/// What the conditions say of the other variables, if they are few and linear in this one.
std::optional<std::vector<Condition>> projected(const Region& region,
                                                const std::vector<Condition>& conditions,
                                                std::size_t v) {
  constexpr std::size_t kMostPairs = 6;
  std::vector<Condition> kept;
  std::vector<std::pair<Line, bool>> lower;
  std::vector<std::pair<Line, bool>> upper;
  for (const Condition& one : conditions) {
    if (!one.x.variables().test(v)) {
      kept.push_back(one);
      continue;
    }
    const std::optional<Line> line = as_line(one.x.top, v);
    const Signs signs = line ? region.signs(line->rate) : kAnySign;
    if (signs != kPlus && signs != kMinus) return std::nullopt;
    (signs == kPlus ? lower : upper).emplace_back(*line, one.is_strict);
  }
  if (lower.size() * upper.size() > kMostPairs) return std::nullopt;
  for (const auto& [a, is_a_strict] : lower) {
    for (const auto& [b, is_b_strict] : upper)
      kept.push_back(
          {reduced(region, b.level * a.rate - a.level * b.rate), is_a_strict || is_b_strict});
  }
  return simplified(std::move(kept));
}

Condition read_afresh(const Region& region, const Condition& condition) {
  const auto read = attempt([&] { return std::optional(admit(region, condition.x)); });
  return {read.value_or(condition.x), condition.is_strict};
}

}  // namespace

std::vector<Condition> assumptions(const Region& region) {
  std::vector<Condition> all;
  for (const Region::Fact& fact : region.facts) {
    if (fact.role == Region::kAssumed) all.push_back(rounded(fact));
  }
  return all;
}

std::vector<Condition> simplified(std::vector<Condition> conditions) {
  using Key = std::tuple<bool, std::size_t, std::size_t, Polynomial, Rational, bool>;
  const auto in_order = [&] {
    std::map<Key, Condition> sorted;
    for (const Condition& one : conditions) {
      const auto [q, c] = direction_of(one.x.top);
      const bool has_atoms = !varying_atoms(q, false).empty();
      sorted.emplace(Key(has_atoms, has_atoms ? q.span() : 0,
                         Fraction(q).variables().count() + q.terms().size(), q, c, !one.is_strict),
                     one);
    }
    conditions.clear();
    for (const auto& [key, one] : sorted) conditions.push_back(one);
  };
  for (int pass = 0; pass < 2; ++pass) {
    in_order();
    Region region(nullptr);
    bool has_changed = false;
    for (const Condition& given : std::exchange(conditions, {})) {
      Factors positive;
      const Condition one =
          rounded({region.without_factors(given.x.top, positive), given.is_strict});
      if (region.shows(one)) continue;
      region = region.with(one);
      conditions.push_back(one);
      has_changed = has_changed || !positive.empty();
    }
    if (!has_changed) break;
  }
  return conditions;
}

bool seems_true(Search& search, const Lemma& lemma) {
  constexpr std::size_t kFewestSamples = 8;
  Samples samples = search.samples_of(lemma.given, lemma.claim.x.variables());
  if (samples.size() < (samples.variables().empty() ? 1 : kFewestSamples) ||
      !samples.allows(lemma.claim.x))
    return false;
  if (!has_total(lemma.claim.x)) samples.pursue(lemma.claim.x, lemma.given, 6);
  return samples.allows(lemma.claim.x);
}

Lemma essentials_of(Search& search, const Goal& goal) {
  Lemma lemma{.claim = read_afresh(goal.region, *goal.claim)};
  const Rational content = lemma.claim.x.top.content();
  if (content > 0) lemma.claim.x.top = lemma.claim.x.top * (1 / content);
  std::erase_if(lemma.claim.x.bottom,
                [](const auto& entry) { return Fraction(entry.first).variables().none(); });
  for (const Condition& fact : assumptions(goal.region))
    lemma.given.push_back(read_afresh(goal.region, fact));
  lemma.given = simplified(std::move(lemma.given));
  if (search.samples_of(lemma.given, lemma.claim.x.variables()).size() == 0) return lemma;
  // Facts that share no variable with the claim, even by way of others, say nothing of it.
  Variables linked = lemma.claim.x.variables();
  for (std::size_t turn = 0; turn < lemma.given.size(); ++turn) {
    for (const Condition& one : lemma.given)
      linked |= (one.x.variables() & linked).any() ? one.x.variables() : Variables();
  }
  std::erase_if(lemma.given,
                [&](const Condition& one) { return (one.x.variables() & linked).none(); });
  for (int turn = 0; turn < 2; ++turn) {
    for (const std::size_t v : listed(linked & ~lemma.claim.x.variables())) {
      const auto fewer = projected(goal.region, lemma.given, v);
      if (!fewer || (v >= kFirstWhole && !seems_true(search, {*fewer, lemma.claim}))) continue;
      lemma.given = *fewer;
      linked.reset(v);
    }
  }
  return lemma;
}

std::optional<Fraction> closed_end_at(Scene& scene, const Fraction& x) {
  for (const Condition& fact : assumptions(scene.region)) {
    if (fact.is_strict || scene.region.shows({fact.x, true}) || scene.region.shows({-fact.x}))
      continue;
    if (x.top.over(fact.x.top)) return fact.x;
    for (const std::size_t v : listed(fact.x.variables() & x.variables())) {
      const std::optional<Line> line = as_line(fact.x.top, v);
      const auto is_zero = [&] {
        return scene.admit(x.top, {{v, scene.quotient(-line->level, line->rate)}}).top.is_zero();
      };
      if (line && attempt(is_zero)) return fact.x;
    }
  }
  return std::nullopt;
}

std::map<std::size_t, Rational> values_at(const Samples& samples, std::size_t place) {
  std::map<std::size_t, Rational> values;
  for (const auto& [v, column] : samples.variables())
    values[v] = rational_near(column[place].value, 1e-18L);
  return values;
}

}  // namespace armbound::proving
