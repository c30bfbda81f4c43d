#include "bounds/identification/duality.hpp"

#include <algorithm>

#include "bounds/identification/best_arm.hpp"
#include "proofs-check/model/divergence.hpp"
#include "proofs-check/numeric/decimal.hpp"
#include "proofs-check/numeric/parse.hpp"
#include "proofs-check/problems/kinds.hpp"
#include "proofs-check/problems/mirror.hpp"
#include "proofs-check/problems/staircase.hpp"

namespace armbound {
namespace {

Rational leading_digits(const Interval& x, int digits) {
  return NumberReader(limits::kCertificateNumbers).read(certified_digits(x.midpoint(), digits));
}

Rational leading_digits(const Rational& x, int digits) {
  return leading_digits(Interval(x, precision_for(digits)), digits);
}

}  // namespace

DualityWitness best_arm_duality(const Instance& instance, int digits) {
  const int kept = digits + kGuardDigits;
  const std::vector<Interval> weights = identify(instance, digits).weights;
  std::vector<Rational> pulls;
  pulls.reserve(weights.size());
  for (const Interval& weight : weights) pulls.push_back(leading_digits(weight, kept));
  const std::size_t best = instance.best_arms().front();
  const Rational lead = pulls[best] / instance.dispersion(best);
  std::vector<PairMove> mixture;
  for (std::size_t arm = 0; arm < instance.size(); ++arm) {
    if (arm == best) continue;
    const Rational& mean = instance.means()[arm];
    const Rational point = mean + (instance.best_mean() - mean) * lead /
                                      (lead + pulls[arm] / instance.dispersion(arm));
    const Interval unit = unit_divergence(instance.family(), mean, point, precision_for(kept));
    mixture.push_back({best, arm, point, instance.dispersion(arm) / leading_digits(unit, kept)});
  }
  return {std::move(pulls), std::move(mixture)};
}

DualityWitness top_arms_duality(const Problem& problem, const ProgrammeWitness& witness) {
  const Programmes programmes = programmes_for_witness(problem, 1, witness.masses.size());
  const Alternatives& alternatives = *programmes.all.front().alternatives;
  const auto* stairs = dynamic_cast<const Staircase*>(&alternatives);
  const Pairs pairs =
      stairs != nullptr ? stairs->path(witness.hints) : dynamic_cast<const Pairs&>(alternatives);
  const Family family = family_named(problem.family);
  DualityWitness found{witness.allocation, {}};
  // Pulls are counted by their cost.
  for (std::size_t arm = 0; arm < found.pulls.size(); ++arm)
    found.pulls[arm] = found.pulls[arm] * programmes.all.front().costs[arm];
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const Pairs::Piece& piece = pairs.pieces[i];
    const Rational point = std::clamp(witness.hints[i].front(), piece.left, piece.right);
    const PairMove move = minimises(problem)
                              ? PairMove{piece.low, piece.high, -point, witness.masses[i]}
                              : PairMove{piece.high, piece.low, point, witness.masses[i]};
    if (!is_degenerate(family, move.point)) found.mixture.push_back(move);
  }
  return found;
}

DualityWitness shortened(DualityWitness witness, const Instance& instance, int digits) {
  for (Rational& pulls : witness.pulls) pulls = leading_digits(pulls, digits);
  Rational spare;
  for (PairMove& move : witness.mixture) {
    // What matters of a point is its distance from the nearer mean.
    const Rational& high = instance.means()[move.high];
    const Rational& low = instance.means()[move.low];
    const Rational& nearer = high - move.point < move.point - low ? high : low;
    move.point = nearer + leading_digits(move.point - nearer, digits);
    move.mass = leading_digits(move.mass, digits);
    spare = spare + move.mass * ten_to(-digits);
  }
  std::ranges::stable_sort(witness.mixture, std::greater(), &PairMove::mass);
  while (!witness.mixture.empty() && witness.mixture.back().mass <= spare) {
    spare = spare - witness.mixture.back().mass;
    witness.mixture.pop_back();
  }
  return witness;
}

}  // namespace armbound
