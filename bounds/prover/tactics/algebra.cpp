// Polynomial identities, and coverings: which facts to use, and in which order of the unknowns.

#include <algorithm>
#include <array>
#include <cmath>

#include "bounds/prover/guide/splitter.hpp"
#include "bounds/prover/guide/weights.hpp"
#include "bounds/prover/tactics/tactics.hpp"
#include "proofs-check/replay/algebra/covering.hpp"

namespace armbound::inline proving {
namespace {

/// What its enclosure and its kind say of an atom.
std::vector<Condition> evident_bounds(const Region& region, const Unknown& u) {
  std::vector<Condition> all;
  const Interval value = BoxEnclosure(region.box, 128)(Polynomial::of(u));
  for (const int side : {1, -1}) {
    const Fraction x = Fraction::of(u) * Rational(side);
    const double end = side > 0 ? value.lower_double() : -value.upper_double();
    if (std::isfinite(end) && std::abs(end) > 1e-100 && std::abs(end) < 1e100) {
      const Rational exact = Rational::from_double(end);
      const Rational near = rational_near(end - 2e-12 * std::abs(end), 1e-12L);
      all.push_back({x - (exact.to_string().size() < 8 ? exact : near)});
    }
    const bool is_implied = !all.empty() && all.back().x.top.lead() == side && end > 0;
    if (!is_implied && region.shows({x})) all.push_back({x, region.shows({x, true})});
  }
  std::erase_if(all, [&](const Condition& one) { return !region.shows(one); });
  return all;
}

/// A product of conditions that hold, or of a term and itself.
struct Product {
  std::vector<Fraction> factors;
  Condition value;
  /// It is multiplied only by generators from this one on, so that each product comes once.
  std::size_t next = 0;
};

std::vector<Product> generators_for(const Goal& goal) {
  std::set<Condition> known;
  std::set<Unknown> unknowns = goal.claim->x.top.unknowns();
  for (const Condition& fact : goal.region.facts) {
    known.insert(fact);
    unknowns.merge(fact.x.top.unknowns());
  }
  for (const Condition& fact : assumptions(goal.region)) known.insert(fact);
  for (const Unknown& u : unknowns) {
    for (const Condition& bound :
         u.atom ? evident_bounds(goal.region, u) : std::vector<Condition>())
      known.insert(bound);
  }
  const Condition failing{-goal.claim->x.top, !goal.claim->is_strict};
  std::vector<Product> all{{{failing.x}, failing}};
  for (const Condition& one : known) all.push_back({{one.x}, one});
  const std::vector<Polynomial> equations = equations_in({known.begin(), known.end()});
  for (const Unknown& u : unknowns) {
    const Fraction x = Fraction::of(u);
    if (goal.region.shows({x}) || goal.region.shows({-x})) continue;
    all.push_back({{x, x}, {x * x}});
    for (const Polynomial& zero : equations) {
      for (const Fraction& multiplier : {x, -x})
        all.push_back({{zero, multiplier}, {multiplier * zero}});
    }
  }
  const std::vector<std::size_t> variables = listed(goal.claim->x.variables());
  for (std::size_t i = 0; i < variables.size() && variables.size() <= 4; ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Fraction x = Fraction::of(variables[i]) - Fraction::of(variables[j]);
      all.push_back({{x, x}, {x * x}});
    }
  }
  return all;
}

/// Orders of a system's unknowns, the most promising first.
std::vector<std::vector<Unknown>> likely_orders(const std::vector<Condition>& system) {
  // Brown's rule: the last unknown is eliminated first, so it should have the least degree, then
  // stand in terms of the least degree, and then in the fewest.
  std::map<Unknown, std::array<int, 3>> weights;
  for (const Condition& condition : system) {
    for (const auto& [monomial, coefficient] : condition.x.top.terms()) {
      for (const auto& [u, exponent] : monomial) {
        std::array<int, 3>& weight = weights[u];
        weight = {std::max(weight[0], exponent), std::max(weight[1], degree_of(monomial)),
                  weight[2] + 1};
      }
    }
  }
  std::vector<Unknown> given;
  given.reserve(weights.size());
  for (const auto& [u, weight] : weights) given.push_back(u);
  std::vector<Unknown> by_weight = given;
  std::ranges::stable_sort(by_weight, std::greater(), [&](const Unknown& u) { return weights[u]; });
  std::vector<std::vector<Unknown>> orders{by_weight};
  for (int turn = 0; turn < 2; ++turn, std::ranges::reverse(given)) {
    if (std::ranges::find(orders, given) == orders.end()) orders.push_back(given);
  }
  return orders;
}

/// A step of the rule but for its order, and the system that the rule will make of it.
struct Relaxation {
  Step step{"covering", {}, {}, std::vector<std::vector<Fraction>>(2)};
  std::vector<Condition> system;
  /// A solution of the system is a point at which the goal fails.
  bool is_exact = true;
};

Relaxation relaxation_of(const Goal& goal, bool has_exact_constants) {
  Relaxation relaxed;
  relaxed.step.conditions = assumptions(goal.region);
  relaxed.system = relaxed.step.conditions;
  relaxed.system.push_back(goal.claim->negated());
  std::set<Unknown> seen;
  for (std::size_t i = 0; i < relaxed.system.size(); ++i) {
    for (const Unknown& u : relaxed.system[i].x.top.unknowns()) {
      relaxed.is_exact = relaxed.is_exact && (u.atom || u.rank < kFirstWhole);
      if (!u.atom || !seen.insert(u).second) continue;
      const Fraction x = Fraction::of(u);
      if (u.is(kSqrt) && (has_exact_constants || u.variables().any())) {
        const Fraction excess = x * x - u.atom->arguments[0];
        relaxed.system.insert(relaxed.system.end(),
                              {Condition{x}, Condition{excess}, Condition{-excess}});
        relaxed.step.lists[0].push_back(x);
        continue;
      }
      relaxed.is_exact = false;
      for (const Condition& bound : evident_bounds(goal.region, u)) {
        relaxed.system.push_back(bound);
        relaxed.step.conditions.push_back(bound);
      }
    }
  }
  return relaxed;
}

double algebra_seconds(const Search& search) { return 0.12 * std::pow(2.5, search.level); }

/// Null if the system has a solution, and empty if that is not found out in time.
std::optional<Proof> covered(Search& search, const Goal& goal, Relaxation relaxed) {
  // One order of the unknowns may be far quicker than another, so each gets a short turn first.
  for (const double share : {0.1, 1.0}) {
    for (const std::vector<Unknown>& order : likely_orders(relaxed.system)) {
      std::optional<Point> solution;
      Splitter split;
      const auto solve = [&] { solution = solution_of(relaxed.system, order, std::ref(split)); };
      if (!attempt([&] { return search.within(share * algebra_seconds(search), solve); })) continue;
      std::map<std::size_t, Rational> point;
      for (std::size_t i = 0; i < order.size(); ++i) {
        relaxed.step.terms.push_back(Fraction::of(order[i]));
        if (solution && !order[i].atom) point[order[i].rank] = solution->at(i);
      }
      for (const Polynomial& divisor : split.divisors())
        relaxed.step.lists[1].emplace_back(divisor);
      if (!solution)
        return named(order.size() == 1 ? "Sturm sequences" : "exact real algebra",
                     search.apply(goal, relaxed.step));
      search.suspect(point);
      return Proof();
    }
    if (!is_algebraic(goal.claim->x)) break;
  }
  return std::nullopt;
}

}  // namespace

Proof by_products(Search& search, const Goal& goal, int most_factors) {
  const std::size_t most_products = most_factors <= 2 ? 120 : 300;
  const std::vector<Product> generators = generators_for(goal);
  int most_degree = 0;
  for (const Product& one : generators)
    most_degree = std::max(most_degree, degree_of(one.value.x.top));
  std::vector<Product> products{{{}, {Rational(1), true}}};
  std::vector<Condition> values{products[0].value};
  for (std::size_t i = 0; i < products.size() && products.size() < most_products; ++i) {
    for (std::size_t j = products[i].next;
         j < generators.size() && std::ssize(products[i].factors) < most_factors; ++j) {
      const Condition& a = products[i].value;
      const Condition& b = generators[j].value;
      if (degree_of(a.x.top) + degree_of(b.x.top) > most_degree + (most_factors <= 2 ? 1 : 0))
        continue;
      Product product{products[i].factors,
                      Condition{reduced(goal.region, a.x * b.x), a.is_strict && b.is_strict},
                      std::max<std::size_t>(j, 1)};
      product.factors.insert(product.factors.end(), generators[j].factors.begin(),
                             generators[j].factors.end());
      values.push_back(product.value);
      products.push_back(std::move(product));
    }
  }
  std::optional<std::vector<Rational>> weights;
  search.within(algebra_seconds(search) / 2, [&] { weights = cancelling_weights(values); });
  Step step{"identity"};
  for (std::size_t i = 0; weights && i < products.size(); ++i) {
    if ((*weights)[i] == 0) continue;
    step.lists.push_back(products[i].factors);
    step.lists.back().emplace_back((*weights)[i]);
  }
  return weights ? named("a polynomial identity", search.apply(goal, step)) : nullptr;
}

std::optional<Proof> by_covering(Search& search, const Goal& goal) {
  const Relaxation rough = relaxation_of(goal, false);
  std::optional<Proof> proof = covered(search, goal, rough);
  if (proof && !*proof) {
    const Relaxation exact = relaxation_of(goal, true);
    if (exact.system.size() != rough.system.size()) proof = covered(search, goal, exact);
    if (proof && !*proof && !exact.is_exact) return std::nullopt;
  }
  if (!proof) ++search.cuts;
  return proof;
}

std::optional<Proof> by_computing(Search& search, const Goal& goal, Scene& scene) {
  const Fraction& x = goal.claim->x;
  const std::size_t variables = x.variables().count();
  const std::vector<Condition> given = assumptions(goal.region);
  if (variables == 0 && given.empty()) {
    const Proof proof = by_bisection(search, goal, 1);
    if (proof) return proof;
  }
  const bool is_plain = is_algebraic(x);
  // A fact can bear on an atom only by naming it.
  const bool shares_atoms = std::ranges::any_of(given, [&](const Condition& one) {
    return std::ranges::any_of(varying_atoms(one.x, false),
                               [&](const Unknown& u) { return x.top.uses(u); });
  });
  const std::size_t terms = x.top.terms().size();
  if (const Proof proof =
          (is_plain && terms <= 30) || shares_atoms ? by_products(search, goal, 6) : nullptr)
    return proof;
  const auto bisected = [&] {
    const auto tightest = scene.samples.tightest(x);
    const Rough least = tightest ? scene.samples(x.top)[*tightest] : Rough{1};
    const bool has_room = least.value > 1e14L * least.error;
    const long boxes = variables == 1 ? 100L << search.level
                       : has_room     ? 120L << 2 * search.level
                                      : 20;
    return variables > 0 && variables <= 4 && !has_total(x) ? by_bisection(search, goal, boxes)
                                                            : nullptr;
  };
  const bool has_many_unknowns = x.top.unknowns().size() > variables + 1;
  if (const Proof proof = !is_plain || has_many_unknowns ? bisected() : nullptr) return proof;
  if (is_plain || (shares_atoms && terms <= 12) || terms <= 4 || scene.samples.size() == 0) {
    if (std::optional<Proof> proof = by_covering(search, goal)) return proof;
  }
  const Proof proof = is_plain && !has_many_unknowns ? bisected() : nullptr;
  return proof ? std::optional(proof) : std::nullopt;
}

}  // namespace armbound::proving
