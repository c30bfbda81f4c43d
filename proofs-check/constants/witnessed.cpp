#include "proofs-check/constants/witnessed.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "proofs-check/constants/constants.hpp"
#include "proofs-check/digits.hpp"
#include "proofs-check/error.hpp"
#include "proofs-check/numeric/decimal.hpp"
#include "proofs-check/problems/best_arm.hpp"
#include "proofs-check/theorems/confidence.hpp"
#include "proofs-check/theorems/horizon_bounds.hpp"
#include "proofs-check/theorems/lucb_time.hpp"
#include "proofs-check/theorems/piece_time.hpp"
#include "proofs-check/theorems/regret_constant.hpp"
#include "proofs-check/theorems/sample_complexity.hpp"
#include "proofs-check/theorems/tuned_time.hpp"

namespace armbound {
namespace {

void require_of_witness(bool holds, std::string_view needed) {
  if (!holds) throw Unproved(fmt::format("a constant's witness needs {}", needed));
}

Query instance_alone(const Query& query) { return {.instance = query.instance}; }

BestArmConstant best_arm_optimum(const Query& query, int digits, Witnesses& witnesses) {
  if (query.nu().best_arms().size() > 1) return check_best_arm(query.nu(), {});
  const ConstantWitness witness = witnesses.find("best_arm", instance_alone(query), digits);
  witness.allow_only({"precision", "allocation", "radius"});
  const long bits = witness.precision(limits::most_precision(query.nu().size()));
  return check_best_arm(query.nu(),
                        BestArmWitness{witness.list("allocation"), witness.number("radius"), bits});
}

Interval least_programme(const Problem& problem, const ConstantWitness& witness) {
  witness.allow_only({"precision", "allocations", "masses", "hints"});
  const NumberTable& allocations = witness.table("allocations");
  const NumberTable& masses = witness.table("masses");
  const NumberTable& hints = witness.table("hints");
  std::size_t pieces = 0;
  for (const std::vector<Rational>& row : masses) pieces += row.size();
  const Programmes programmes = programmes_for_witness(problem, masses.size(), pieces);
  const long bits = witness.precision(programmes.most_precision());
  require_of_witness(allocations.size() == programmes.all.size() &&
                         masses.size() == allocations.size() && hints.size() == pieces,
                     "an allocation and masses for each programme, and a hint for each mass");
  Interval least = Interval::infinity();
  auto next = hints.begin();
  for (std::size_t i = 0; i < masses.size(); ++i) {
    const auto first = std::exchange(next, next + std::ssize(masses[i]));
    const ProgrammeWitness own{allocations[i], masses[i], NumberTable(first, next)};
    least = min(least, check_programme(programmes.all[i], own, bits).value);
  }
  return least;
}

/// From m and e, the number m 2^e, which may be far too small to write out.
Interval binary_number(const std::vector<Rational>& parts, long bits) {
  constexpr long kLargestExponent = 1'000'000'000;
  require_of_witness(parts.size() == 2, "a number and a power of 2");
  MPFR_DECL_INIT(scale, 53);
  mpfr_set_ui_2exp(scale, 1, whole_within(parts[1], -kLargestExponent, kLargestExponent),
                   MPFR_RNDN);
  return Interval(parts[0], bits) * Interval::from_point(scale, bits);
}

Interval confidence_limit_on(Side side, const Query& query, int digits, Witnesses& witnesses) {
  const Instance& nu = query.nu();
  const Rational& mean = nu.means()[query.arm()];
  const Rational& asked = query.number("level");
  if (asked.sign() < 0) throw InputError("the level {} is negative", excerpt(asked.to_string()));
  const Rational level = asked * nu.dispersion(query.arm());
  const long bits = precision_for(digits) + 64;
  Interval near(mean, bits);
  Interval far = near;
  if (!is_explicit_limit(nu.family(), mean, level, side)) {
    const ConstantWitness witness =
        witnesses.find(side == Side::kLower ? "kl_lower" : "kl_upper", query, digits);
    witness.allow_only({"near", "far"});
    near = binary_number(witness.list("near"), bits);
    far = binary_number(witness.list("far"), bits);
  }
  return check_confidence_limit(nu.family(), mean, level, side, near, far);
}

std::vector<long> block_in(const ConstantWitness& witness, const Instance& nu, long least_pulls) {
  std::vector<long> block;
  for (const Rational& pulls : witness.list("block"))
    block.push_back(whole_within(pulls, least_pulls, (1L << 60) - 1));
  require_of_witness(block.size() == nu.size(), "pulls for each arm in its block");
  return block;
}

double pivot_from(const Rational& x) {
  // A whole number's neighbouring double is whole.
  require_of_witness(x.is_integer() && x.sign() >= 0 && x <= ten_to(300),
                     "whole pivots from 0 to 1e300");
  return x.to_double();
}

Interval best_arm_test_time(const Query& query, const ConstantWitness& witness) {
  witness.allow_only({"precision", "block", "pivot"});
  const TunedTime time(query.nu(), query.number("delta"), block_in(witness, query.nu(), 1),
                       witness.precision(limits::kPrecision));
  return min(time.mean(0), time.mean(pivot_from(witness.number("pivot"))));
}

/// From places and values in turn.
std::map<std::size_t, Rational> by_place(const std::vector<Rational>& row) {
  require_of_witness(row.size() % 2 == 0, "a value after each place");
  std::map<std::size_t, Rational> values;
  for (std::size_t i = 0; i < row.size(); i += 2) {
    require_of_witness(values.emplace(whole_within(row[i], 0, limits::kArms), row[i + 1]).second,
                       "each place once");
  }
  return values;
}

Interval general_test_time(const Problem& problem, const Query& query,
                           const ConstantWitness& witness) {
  witness.allow_only({"precision", "programme", "block", "multipliers", "centres", "pivots"});
  const Programmes programmes = programmes_of(problem);
  const Programme& programme =
      programmes.all[whole_within(witness.number("programme"), 0, std::ssize(programmes.all) - 1)];
  const NumberTable& multipliers = witness.table("multipliers");
  const NumberTable& centres = witness.table("centres");
  require_of_witness(!multipliers.empty() && centres.size() == multipliers.size(),
                     "multipliers and centres for each piece");
  std::vector<PieceDesign> designs(centres.size());
  for (std::size_t piece = 0; piece < designs.size(); ++piece) {
    designs[piece].multipliers = by_place(multipliers[piece]);
    designs[piece].centres = by_place(centres[piece]);
  }
  const std::vector<Rational>& pivots = witness.list("pivots");
  std::size_t used = 0;
  try {
    const PieceTime time(*model_of(problem), programme, query.number("delta"),
                         block_in(witness, query.nu(), 0), designs,
                         witness.precision(programmes.most_precision()));
    Interval mean =
        time.mean([&](const auto&, const auto&) { return pivot_from(pivots.at(used++)); });
    require_of_witness(used == pivots.size(), "no more pivots than groups of arms");
    return mean;
  } catch (const std::out_of_range&) {
    throw Unproved("a constant's witness lacks a multiplier or a pivot, or has one out of place");
  }
}

Interval noted(std::string_view name, const Query& query, Interval value, Witnesses& witnesses) {
  const auto [lo, hi] = to_enclosure(value, kDefaultDigits);
  witnesses.note_choice(name, query, lo == hi ? "= " + lo : fmt::format("in [{}, {}]", lo, hi));
  return value;
}

}  // namespace

Interval stated(const StatedBound& bound) {
  if (bound.value) return *bound.value;
  throw InputError("the bound ({}) does not apply: {}", bound.name, bound.reason);
}

Interval witnessed_c_star(const Query& query, int digits, Witnesses& witnesses) {
  const Problem problem = problem_asked(Aim::kIdentification, query);
  if (problem.is_plain()) return best_arm_optimum(query, digits, witnesses).c_star;
  return least_programme(problem, witnesses.find("c_star", query, digits));
}

Interval witnessed_weight(const Query& query, int digits, Witnesses& witnesses) {
  const std::size_t arm = query.arm();
  if (query.nu().best_arms().size() > 1) throw InputError("a tie for best has no optimal weights");
  return best_arm_optimum(query, digits, witnesses).weights[arm];
}

Interval witnessed_regret(const Query& query, int digits, Witnesses& witnesses) {
  const Problem problem = problem_asked(Aim::kRegret, query);
  if (problem.is_plain()) return lai_robbins(query.nu(), digits).constant;
  return least_programme(problem, witnesses.find("lai_robbins", query, digits));
}

Interval witnessed_lower_limit(const Query& query, int digits, Witnesses& witnesses) {
  return confidence_limit_on(Side::kLower, query, digits, witnesses);
}

Interval witnessed_upper_limit(const Query& query, int digits, Witnesses& witnesses) {
  return confidence_limit_on(Side::kUpper, query, digits, witnesses);
}

Interval witnessed_test_time(const Query& query, int /*digits*/, Witnesses& witnesses) {
  require_delta(query.number("delta"));
  const Problem problem = problem_asked(Aim::kIdentification, query);
  if (problem.has("costs") || problem.has("beta"))
    throw InputError("the witness takes neither costs nor a fixed share");
  const ConstantWitness witness = witnesses.find("witness_bound", query, kChosen);
  const Interval bound = problem.is_plain() ? best_arm_test_time(query, witness)
                                            : general_test_time(problem, query, witness);
  if (!bound.is_bounded()) throw Unproved("the witness test has no finite bound here");
  return noted("witness_bound", query, bound.upper_end(), witnesses);
}

Interval witnessed_lucb_pulls(const Query& query, int digits, Witnesses& witnesses) {
  const Instance& nu = query.nu();
  require_delta(query.number("delta"));
  if (std::string reason = why_no_lucb_bound(nu); !reason.empty())
    return stated({.name = "KL-LUCB", .reason = std::move(reason)});
  const ConstantWitness witness = witnesses.find("kl_lucb_bound", query, kChosen);
  witness.allow_only({"level", "rounds"});
  return noted("kl_lucb_bound", query,
               check_lucb_pulls(nu, query.number("delta"), witness.number("level"),
                                witness.number("rounds"), precision_for(digits)),
               witnesses);
}

Interval witnessed_horizon_regret(const Query& query, int /*digits*/, Witnesses& witnesses) {
  HorizonWitness guess{static_cast<long>(query.count("horizon")), query.number("envelope")};
  guess.precision = precision_for(kHorizonDigits);
  if (guess.envelope.sign() <= 0)
    throw InputError("an envelope of {} is not positive", excerpt(guess.envelope.to_string()));
  const ConstantWitness witness = witnesses.find("finite_horizon", query, kChosen);
  witness.allow_only({"arms"});
  for (const std::vector<Rational>& row : witness.table("arms")) {
    require_of_witness(row.empty() || row.size() == 3, "an alternative and two shares, or nothing");
    guess.arms.emplace_back();
    if (!row.empty()) guess.arms.back() = HorizonWitness::Arm{row[0], row[1], row[2]};
  }
  require_of_witness(guess.arms.size() == query.nu().size(), "a row for each arm");
  return noted("finite_horizon", query, check_finite_horizon(query.nu(), guess).regret.lower_end(),
               witnesses);
}

Interval witnessed_minimax(const Query& query, int digits, Witnesses& witnesses) {
  const Instance& nu = query.nu();
  require_digits(digits, nu.size());
  const auto horizon = static_cast<long>(query.count("horizon"));
  const auto bound = [&](const Rational& base, const Rational& gap) {
    return stated(minimax_bound(nu, horizon, base, gap, precision_for(digits)));
  };
  if (nu.facts().invariance == Invariance::kShift || horizon + 1 < std::ssize(nu.means()))
    return bound(0, 0);
  const ConstantWitness witness = witnesses.find("minimax_bound", query, kChosen);
  witness.allow_only({"base", "gap"});
  return noted("minimax_bound", query, bound(witness.number("base"), witness.number("gap")),
               witnesses);
}

std::vector<long> witnessed_block(const Query& query, Witnesses& witnesses) {
  require_tuned_test(query.nu());
  Query test = instance_alone(query);
  test.numbers["delta"] = query.list("delta");
  const ConstantWitness witness = witnesses.find("tuned_block", test, kChosen);
  witness.allow_only({"block"});
  std::vector<long> block = block_in(witness, query.nu(), 1);
  witnesses.note_choice("tuned_block", test, fmt::format("= [{}]", fmt::join(block, ", ")));
  return block;
}

}  // namespace armbound
