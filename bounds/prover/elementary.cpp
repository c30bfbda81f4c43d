// A covering's system as a lemma on real variables, and the orders in which to eliminate them.

#include "bounds/prover/elementary.hpp"

#include <numeric>
#include <random>

#include "bounds/prover/elementary/refutation.hpp"
#include "bounds/prover/search.hpp"
#include "proofs-check/replay/algebra/covering.hpp"

namespace armbound::inline proving {
namespace {

/// Conditions on polynomials that are evident, and last the negation of the claim.
using SignSystem = std::vector<Condition>;

std::set<Unknown> unknowns_of(const SignSystem& system) {
  std::set<Unknown> all;
  for (const Condition& one : system) all.merge(one.x.top.unknowns());
  return all;
}

/// If `is_solved`, the equation of a root takes the place of an unknown in which it is linear.
SignSystem system_of(const Goal& goal, const Step& step, bool is_solved) {
  SignSystem system;
  const auto add = [&](const Condition& c) {
    system.push_back({admit(goal.region, c.x).top, c.is_strict});
  };
  std::ranges::for_each(step.conditions, add);
  std::vector<std::pair<std::size_t, Polynomial>> squares;
  for (const Fraction& term : step.lists.at(0)) {
    const Fraction root = admit(goal.region, term);
    const std::optional<Fraction> square = argument_in(root, kSqrt);
    if (!square) continue;
    const Polynomial excess = (root * root - *square).top;
    system.push_back({root});
    squares.emplace_back(system.size(), square->top);
    system.insert(system.end(), {Condition{excess}, Condition{-excess}});
  }
  add(claim_of(goal).negated());
  std::ranges::stable_sort(squares, {}, [](const auto& one) { return one.second.terms().size(); });
  for (const auto& [place, square] : squares) {
    for (const Unknown& u : is_solved ? square.unknowns() : std::set<Unknown>()) {
      const std::vector<Polynomial> line = system[place].x.top.coefficients(u);
      if (u.is(kSqrt) || line.size() != 2 || !line[1].constant()) continue;
      const Fraction value = line[0] * (-1 / line[1].lead());
      for (Condition& one : system) one.x = with_outer(one.x, {{u, value}});
      break;
    }
  }
  return system;
}

/// Orders of the unknowns, each with the first to be eliminated last. The best come first: those
/// that begin with low degrees in few conditions.
std::vector<std::vector<Unknown>> elimination_orders(const SignSystem& system) {
  constexpr std::size_t kMostOrders = 60;
  std::map<Unknown, double> weights;
  for (const Unknown& u : unknowns_of(system)) {
    std::size_t most = 0;
    for (const Condition& one : system) {
      const std::size_t degree = one.x.top.coefficients(u).size() - 1;
      most = std::max(most, degree);
      if (one.x.top.unknowns().size() > 1) weights[u] += 0.1 * static_cast<double>(degree);
    }
    weights[u] += u.variables().none() && !u.is(kSqrt) ? 2 : 0;
    weights[u] += static_cast<double>(std::min<std::size_t>(most, 4));
  }
  std::vector<std::vector<Unknown>> orders;
  std::minstd_rand random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): proofs must be repeatable
  for (int turn = 0; turn < 400 && orders.size() < kMostOrders; ++turn) {
    std::map<Unknown, double> shaken = weights;
    std::vector<Unknown> order;
    for (auto& [u, weight] : shaken) {
      weight += static_cast<double>(random() % 1000) * turn / 4000;
      order.push_back(u);
    }
    std::ranges::stable_sort(order, std::greater(), [&](const Unknown& u) { return shaken[u]; });
    if (std::ranges::count(orders, order) == 0) orders.push_back(order);
  }
  return orders;
}

/// One way to go about a system.
struct Approach {
  const SignSystem* system;
  std::vector<Unknown> order;
  CutStyle style;
};

/// The tree as the rules accept it, cut short wherever a goal is evident. Throws Unproved if they
/// refuse it.
Proof pruned(const Goal& goal, const ProofTree& tree, std::size_t& steps) {
  ++steps;
  if (Proof proof = evidently(goal)) return proof;
  ProofTree kept{tree.step};
  for (const Goal& one : premises(goal, tree.step))
    kept.premises.push_back(pruned(one, *tree.premises.at(kept.premises.size()), steps));
  return std::make_shared<const ProofTree>(std::move(kept));
}

/// Its proof is null if there is none.
struct SizedProof {
  Proof proof;
  std::size_t steps = 0;
};

/// Its proof is null if the system has a solution. Throws Unproved if it finds neither.
SizedProof lemma_by(const Goal& goal, const Approach& approach, Allowance& allowance) {
  insist(approach.order.size() <= kFirstWhole, "there are too many unknowns");
  Step step{"lemma"};
  std::map<Unknown, Unknown> places;
  for (const Unknown& u : approach.order) {
    step.terms.insert(step.terms.end(), {Fraction::of(places.size()), Fraction::of(u)});
    places.emplace(u, places.size());
  }
  SignSystem system;
  for (const Condition& one : *approach.system)
    system.push_back({renamed(one.x.top, places).primitive_part(), one.is_strict});
  std::optional<Refutation> found = refutation_of(system, approach.style, allowance);
  if (!found) return {};
  const Condition claim = system.back().negated();
  system.pop_back();
  for (const Condition& one : system) {
    if (found->used.erase(one) > 0) step.conditions.push_back(one);
  }
  step.conditions.push_back(claim);
  const Proof evident = std::make_shared<const ProofTree>(ProofTree{Step{"evident"}});
  SizedProof result;
  result.proof = pruned(goal, {step, std::vector<Proof>{found->proof, evident}}, result.steps);
  return result;
}

/// Gives the approaches turns that grow, and keeps the shortest proof so far.
void try_approaches(const Goal& goal, const Step& step, SizedProof& best) {
  const SignSystem solved = system_of(goal, step, true);
  const SignSystem plain = system_of(goal, step, false);
  std::multimap<std::size_t, Approach> ranked;
  for (const SignSystem* system : {&solved, &plain}) {
    std::size_t rank = 0;
    for (const std::vector<Unknown>& order : elimination_orders(*system)) {
      ranked.emplace(++rank, Approach{system, order, CutStyle{true, true, 3}});
      if (order.size() < 2) continue;
      ranked.emplace(2 * rank, Approach{system, order, CutStyle{false, true, 2}});
      ranked.emplace(5 * rank, Approach{system, order, CutStyle{true, false, 1000}});
    }
    if (solved == plain) break;
  }
  constexpr std::size_t kLeastTurn = 10'000;
  constexpr std::size_t kShortProof = 5;
  std::size_t polish = 0, cost = 0;
  for (std::size_t turn = 10 * kLeastTurn; !best.proof && !ranked.empty(); turn *= 4) {
    for (auto next = ranked.begin(); next != ranked.end();) {
      std::size_t share = turn / (2 + next->first);
      if (best.proof) share = std::min({share, polish, 2 * cost});
      if (share < (best.proof ? 1000 : kLeastTurn)) break;
      Allowance allowance{share};
      const auto found =
          attempt([&] { return std::optional(lemma_by(goal, next->second, allowance)); });
      if (found && !found->proof) return;
      if (best.proof) polish -= share - allowance.left;
      if (found && !best.proof) polish = 3000 * found->steps;
      if (found && (!best.proof || found->steps < best.steps)) {
        best = *found;
        cost = share - allowance.left;
      }
      if (best.proof && best.steps <= kShortProof) return;
      next = allowance.left > 0 ? ranked.erase(next) : std::next(next);
    }
  }
}

}  // namespace

Proof without_covering(const Goal& goal, const Step& step, const Deadline& deadline) {
  if (Proof proof = evidently(goal)) return proof;
  SizedProof best;
  run_until(deadline, [&] { attempt([&] { try_approaches(goal, step, best); }); });
  return best.proof;
}

}  // namespace armbound::proving
