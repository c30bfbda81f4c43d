#include "bounds/programme/path.hpp"

#include "bounds/programme/cones.hpp"
#include "bounds/programme/linear.hpp"
#include "bounds/programme/pairs.hpp"
#include "bounds/programme/polyhedra.hpp"
#include "proofs-check/digits.hpp"
#include "proofs-check/numeric/decimal.hpp"
#include "proofs-check/problems/staircase.hpp"

namespace armbound {
namespace {

template <class T>
std::unique_ptr<Adversary<T>> adversary_for(const Programme& programme) {
  const auto make = []<class Shape>(const Shape* pieces) -> std::unique_ptr<Adversary<T>> {
    return std::make_unique<AdversaryOf<Shape, T>>(*pieces);
  };
  return std::visit(make, programme.alternatives->shape());
}

PathPoint<Real> precise(const PathPoint<double>& point) {
  PathPoint<Real> same{.price = point.price, .mu = point.mu};
  for (const auto& [n, spare, weight] : point.arms) same.arms.push_back({n, spare, weight});
  for (const auto& [slack, mass, weight] : point.pieces)
    same.pieces.push_back({slack, mass, weight});
  return same;
}

/// Of the two sides of the pairs, the one with more arms.
std::vector<bool> spokes_for(const Programme& programme, const Route& route) {
  const auto* pairs = dynamic_cast<const Pairs*>(programme.alternatives.get());
  if (pairs == nullptr || !route.uses_structure) return {};
  std::vector<bool> is_low(programme.costs.size());
  for (const Pairs::Piece& piece : pairs->pieces) is_low[piece.low] = true;
  if (2 * std::ranges::count(is_low, true) < std::ssize(is_low)) is_low.flip();
  return is_low;
}

}  // namespace

std::unique_ptr<Adversary<double>> adversary_in_doubles(const Programme& programme) {
  return adversary_for<double>(programme);
}

bool is_linear(const Programme& programme) {
  return dynamic_cast<const HalfSpaces*>(programme.alternatives.get()) != nullptr;
}

bool is_of_pairs(const Programme& programme) {
  return dynamic_cast<const Pairs*>(programme.alternatives.get()) != nullptr ||
         dynamic_cast<const Staircase*>(programme.alternatives.get()) != nullptr;
}

bool is_separable(const Programme& programme) {
  const auto* pieces = dynamic_cast<const Points*>(programme.alternatives.get());
  if (pieces == nullptr) return false;
  std::vector<bool> seen(programme.costs.size());
  for (const Points::Point& point : pieces->points) {
    if (point.size() != 1 || seen[point.front().first]) return false;
    seen[point.front().first] = true;
  }
  return true;
}

Guess guess_separable(const Programme& programme) {
  ProgrammeWitness witness{std::vector<Rational>(programme.costs.size())};
  const auto adversary = adversary_for<Real>(programme);
  for (const Entries<Real>& gradient : adversary->gradients) {
    const auto& [arm, kl] = gradient.front();
    witness.allocation[arm] = to_rational(1 / kl);
    witness.masses.push_back(to_rational(Real(programme.costs[arm]) / kl));
  }
  witness.hints.resize(witness.masses.size());
  return {witness};
}

std::optional<PathPoint<double>> head_start(const Programme& programme, const Route& route,
                                            double target) {
  try {
    const auto adversary = adversary_for<double>(programme);
    CentralPath<double> path(programme, *adversary, route.rounds, spokes_for(programme, route));
    PathPoint<double> point = path.start();
    path.follow(point, target, 300);
    if (point.mu < 0.1) return point;
  } catch (const Unproved&) {
    // Doubles will not do.
  }
  return std::nullopt;
}

Guess guess_by_path(const Programme& programme, int digits,
                    const std::optional<PathPoint<double>>& start, const Route& route) {
  const auto adversary = adversary_for<Real>(programme);
  CentralPath<Real> path(programme, *adversary, route.rounds, spokes_for(programme, route));
  PathPoint<Real> point = start ? precise(*start) : path.start();
  const Real target(ten_to(-digits - kGuardDigits - 4));
  if (route.rounds && route.uses_structure) path.leap(point, target);
  path.follow(point, target, 400 + (route.rounds ? 20L : 5L) * digits);

  Guess result{ProgrammeWitness(), path.has_flat_direction(point)};
  for (std::size_t arm = 0; arm < point.arms.size(); ++arm) {
    result.witness.allocation.push_back(
        programme.costs[arm].sign() > 0 ? to_rational(point.arms[arm].primal) : 0);
  }
  for (const auto& piece : point.pieces) {
    result.witness.hints.push_back(adversary->hint(result.witness.masses.size()));
    result.witness.masses.push_back(to_rational(piece.dual));
  }
  return result;
}

}  // namespace armbound
