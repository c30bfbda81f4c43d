#include "proofs-check/problems/programme.hpp"

#include <algorithm>

#include "proofs-check/error.hpp"

namespace armbound {
namespace {

/// Any feasible n has sum_j y_j <= sum_a n_a load_a, where load_a = sum_j y_j KL_a(alternative j).
Interval lower_end(const Programme& programme, const ProgrammeWitness& witness, long bits) {
  Interval zero(0, bits);
  Interval mass = zero;
  std::vector<Interval> loads(programme.costs.size(), zero);
  for (std::size_t piece = 0; piece < witness.masses.size(); ++piece) {
    if (witness.masses[piece].sign() == 0) continue;
    const auto divergences = programme.alternatives->divergences(piece, witness.hints[piece], bits);
    if (!divergences) continue;
    const Interval y(witness.masses[piece], bits);
    mass = mass + y;
    for (const auto& [arm, kl] : *divergences) loads[arm] = loads[arm] + y * kl;
  }
  Interval heaviest = zero;
  for (std::size_t arm = 0; arm < loads.size(); ++arm) {
    Interval load = loads[arm];
    Rational cost = programme.costs[arm];
    if (programme.share) {
      // Each pull of another arm brings this many of the fixed one.
      const auto& [fixed, share] = *programme.share;
      if (arm == fixed) continue;
      const Rational odds = share / (1 - share);
      load = load + Interval(odds, bits) * loads[fixed];
      cost = cost + odds * programme.costs[fixed];
    }
    if (!load.is_zero()) heaviest = max(heaviest, load / Interval(cost, bits));
  }
  if (!heaviest.is_bounded() || !heaviest.upper_end().is_positive()) return zero;
  return (mass / heaviest.upper_end()).lower_end();
}

}  // namespace

ProgrammeValue check_programme(const Programme& programme, const ProgrammeWitness& witness,
                               long precision) {
  if (!programme.alternatives) return {Interval::infinity(), {}};
  const std::size_t arms = programme.costs.size();
  const std::size_t pieces = programme.alternatives->size();
  const Interval zero(0, precision);
  if (pieces == 0) return {zero, std::vector<Interval>(arms, zero)};
  const auto is_negative = [](const Rational& x) { return x.sign() < 0; };
  if ((witness.allocation.size() != arms && !witness.allocation.empty()) ||
      witness.masses.size() != pieces || witness.hints.size() != pieces ||
      std::ranges::any_of(witness.allocation, is_negative) ||
      std::ranges::any_of(witness.masses, is_negative)) {
    throw Unproved(
        "the witness needs pulls for each arm, a mass and a hint for each piece, and nothing "
        "negative");
  }
  programme.alternatives->limit_work(witness.hints, precision);
  if (witness.allocation.empty())
    return {hull(lower_end(programme, witness, precision), Interval::infinity()), {}};

  std::vector<Rational> allocation = witness.allocation;
  if (programme.share) {
    const auto& [fixed, share] = *programme.share;
    Rational others = -allocation[fixed];
    for (const Rational& pulls : allocation) others = others + pulls;
    allocation[fixed] = others * share / (1 - share);
  }
  Interval least = Interval::infinity();
  for (const Interval& floor :
       programme.alternatives->floors(allocation, witness.hints, precision)) {
    if (!floor.is_positive())
      throw Unproved("the allocation is not shown to rule out every alternative");
    least = min(least, floor.lower_end());
  }
  ProgrammeValue result{zero};
  for (std::size_t arm = 0; arm < arms; ++arm) {
    result.allocation.push_back(Interval(allocation[arm], precision) / least);
    result.value =
        result.value + Interval(programme.costs[arm], precision) * result.allocation.back();
  }
  if (!least.is_bounded() || !result.value.is_bounded())
    throw Unproved("the witness gives no finite enclosure");
  result.value = hull(lower_end(programme, witness, precision), result.value.upper_end());
  return result;
}

}  // namespace armbound
