// A covering's system as a lemma on real variables, and the turns that the ways to prove it take.

#include "bounds/prover/elementary.hpp"

#include <random>

#include "bounds/prover/elementary/refutation.hpp"
#include "bounds/prover/elementary/squares.hpp"
#include "bounds/prover/tactics/tactics.hpp"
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
struct Strategy {
  const SignSystem* system;
  std::vector<Unknown> order;
  /// It is given the system in the variables 0, 1, ..., and answers as `refutation_of` does.
  std::function<std::optional<Refutation>(const SignSystem&, Allowance&)> refute;
};
/// By rank. The higher that is, the less work it is allowed.
using Strategies = std::multimap<std::size_t, Strategy>;

void add_strategies(const SignSystem& system, Strategies& all) {
  const std::vector<std::vector<Unknown>> orders = elimination_orders(system);
  for (std::size_t i = 0; i < orders.size(); ++i) {
    const auto add = [&](std::size_t weight, const CutStyle& style) {
      all.emplace(weight * (i + 1), Strategy{&system, orders[i], [style](auto& s, auto& allowance) {
                                               return refutation_of(s, style, allowance);
                                             }});
    };
    add(1, {.compares = true, .follows_bounds = true, .subdivided_degree = 3});
    add(2, {.compares = false, .follows_bounds = true, .subdivided_degree = 2});
    add(5, {.compares = true, .follows_bounds = false, .subdivided_degree = 1000});
  }
  for (const int excess : {0, 1, 2}) {
    const auto by_squares = [excess](const SignSystem& s, Allowance& allowance) {
      const Clash clash = clash_by_squares(s, excess, allowance);
      Step step{"identity"};
      step.lists = clash.products;
      return Refutation{tree_of(step), std::set(clash.needs.begin(), clash.needs.end())};
    };
    all.emplace(1 + excess, Strategy{&system, orders[0], by_squares});
  }
}

/// Its proof is null if there is none. Its size counts a step as so many terms.
struct SizedProof {
  static constexpr std::size_t kStep = 100;
  Proof proof;
  std::size_t size = 0;
};

/// The tree as the rules accept it, cut short wherever a goal is evident. Throws Unproved if they
/// refuse it.
Proof pruned(const Goal& goal, const ProofTree& tree, std::size_t& size) {
  size += SizedProof::kStep;
  if (Proof proof = evidently(goal)) return proof;
  for (const std::vector<Fraction>& list : tree.step.lists) {
    for (const Fraction& x : list) size += 1 + text_of(x).size() / 5;
  }
  std::vector<Proof> kept;
  for (const Goal& one : premises(goal, tree.step))
    kept.push_back(pruned(one, *tree.premises.at(kept.size()), size));
  return tree_of(tree.step, std::move(kept));
}

/// It has no proof if the system has a solution. Throws Unproved if it finds neither.
SizedProof lemma_by(const Goal& goal, const Strategy& strategy, Allowance& allowance) {
  insist(strategy.order.size() <= kFirstWhole, "there are too many unknowns");
  Step step{"lemma"};
  std::map<Unknown, Unknown> places;
  for (const Unknown& u : strategy.order) {
    step.terms.insert(step.terms.end(), {Fraction::of(places.size()), Fraction::of(u)});
    places.emplace(u, places.size());
  }
  SignSystem system;
  for (const Condition& one : *strategy.system)
    system.push_back({renamed(one.x.top, places).primitive_part(), one.is_strict});
  std::optional<Refutation> found = strategy.refute(system, allowance);
  if (!found) return {};
  const Condition claim = system.back().negated();
  system.pop_back();
  for (const Condition& one : system) {
    if (found->used.erase(one) > 0) step.conditions.push_back(one);
  }
  step.conditions.push_back(claim);
  SizedProof result;
  result.proof = pruned(goal, *tree_of(step, {found->proof, tree_of({"evident"})}), result.size);
  return result;
}

/// Gives each strategy its share of the work, and drops those that more would not help. Once there
/// is a proof, it looks for a smaller one with work in proportion to its size.
void take_turns(const Goal& goal, Strategies& all, std::size_t work, SizedProof& best) {
  constexpr std::size_t kLeastShare = 10'000;
  constexpr std::size_t kSmallProof = 8 * SizedProof::kStep;
  std::size_t spent_since = 0;
  for (auto next = all.begin(); next != all.end();) {
    std::size_t share = work / (2 + next->first);
    if (share < kLeastShare) return;
    if (best.proof && (best.size <= kSmallProof || spent_since > 30 * best.size)) return;
    if (best.proof) share = std::min(share, 10 * best.size);
    Allowance allowance{share};
    const auto found =
        attempt([&] { return std::optional(lemma_by(goal, next->second, allowance)); });
    if (found && !found->proof) return all.clear();
    if (best.proof) spent_since += share - allowance.left;
    if (found && (!best.proof || found->size < best.size)) best = *found;
    next = allowance.left > 0 ? all.erase(next) : std::next(next);
  }
}

}  // namespace

Proof without_covering(const Goal& goal, const Step& step, const Deadline& deadline) {
  constexpr std::size_t kFirstWork = 100'000;
  constexpr std::size_t kMostWork = kFirstWork << 16;
  SizedProof best;
  const auto search = [&] {
    best.proof = evidently(goal);
    const SignSystem solved = system_of(goal, step, true);
    const SignSystem plain = system_of(goal, step, false);
    Strategies all;
    add_strategies(solved, all);
    if (plain != solved) add_strategies(plain, all);
    for (std::size_t work = kFirstWork; !best.proof && !all.empty() && work <= kMostWork; work *= 4)
      take_turns(goal, all, work, best);
  };
  run_until(deadline, [&] { attempt(search); });
  return best.proof;
}

}  // namespace armbound::proving
