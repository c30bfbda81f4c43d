#include "bounds/programme/solve.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "bounds/programme/limits.hpp"
#include "bounds/programme/path.hpp"
#include "bounds/programme/shooting.hpp"
#include "bounds/programme/star.hpp"
#include "bounds/programme/working_set.hpp"
#include "proofs-check/error.hpp"
#include "proofs-check/limits.hpp"
#include "proofs-check/numeric/decimal.hpp"
#include "proofs-check/problems/pairs.hpp"
#include "proofs-check/problems/polyhedra.hpp"

namespace armbound {
namespace {

Guess checked(const Programme& programme, Guess guess) {
  guess.proved = check_programme(programme, guess.witness, Real::precision());
  return guess;
}

Interval width_of(const Interval& x) { return x.upper_end() - x.lower_end(); }

/// At which a linear bandit's search ends.
int enough_digits(int digits, bool uses_structure) {
  return digits + (uses_structure ? 1 : kGuardDigits);
}

/// About the value, if the witness is optimal.
Interval mass_of(const ProgrammeWitness& witness) {
  Interval sum;
  for (const Rational& mass : witness.masses) sum = sum + Interval(mass, sum.precision());
  return sum;
}

/// For a linear bandit, on the arms and pieces that matter. It is the narrowest that was found, or
/// the first to be above `least`, which another answer achieves.
std::optional<Guess> solve_in_part(const Programme& programme, int digits, bool uses_structure,
                                   const Interval& least) {
  const int most_widenings = uses_structure ? 40 : 8;
  const int enough = enough_digits(digits, uses_structure);
  std::optional<Pricing> pricing;
  std::optional<Guess> narrowest;
  for (WorkingSet& set : working_sets(programme, uses_structure)) {
    // The guard digits are not worth many rounds.
    const auto widen = [&](const ProgrammeWitness& part, int widenings) {
      if (!pricing) pricing.emplace(programme, uses_structure);
      return pricing->widen(set, part,
                            std::pow(10.0, widenings < 3 ? -digits - kGuardDigits - 1 : -enough));
    };
    try {
      for (int widenings = 0; widenings <= most_widenings; ++widenings) {
        const Programme part = set.restricted(programme);
        const Guess own = guess_by_path(part, digits, head_start(part));
        Guess found{set.extended(own.witness, programme), own.is_flat};
        if (uses_structure && mass_of(own.witness) > least) {
          Guess floor = checked(programme, {{{}, found.witness.masses, found.witness.hints}});
          if (floor.proved.value > least) return floor;
        }
        // A check takes far longer than pricing.
        if (uses_structure && widenings < most_widenings && widen(own.witness, widenings)) continue;
        found = checked(programme, std::move(found));
        const Interval& value = found.proved.value;
        if (has_digits(value, enough) || value > least) return found;
        if (!narrowest || width_of(value) < width_of(narrowest->proved.value)) narrowest = found;
        if (uses_structure || !widen(own.witness, 0)) break;
      }
    } catch (const Unproved&) {
      continue;
    }
  }
  return narrowest;
}

/// One way to search, at some precision.
struct Attempt {
  /// Bits beyond those that the digits need.
  long spare = 0;
  bool uses_doubles = true;
  Route route;
  /// Whether a staircase or a star is solved by its own method, and not along the central path.
  bool is_direct = false;
};

const Staircase* staircase_of(const Programme& programme) {
  return dynamic_cast<const Staircase*>(programme.alternatives.get());
}

/// A programme that is above `least`, which another answer achieves, is only shown to be so.
Guess solve_directly(const Programme& programme, int digits, bool uses_doubles,
                     const Interval& least) {
  if (const Staircase* stairs = staircase_of(programme))
    return checked(programme, {guess_by_shooting(*stairs, programme.costs, digits, uses_doubles)});
  if (uses_doubles && least.is_bounded()) {
    if (auto witness = guess_star_above(programme, least.upper_double())) {
      Guess floor = checked(programme, {*std::move(witness)});
      if (floor.proved.value > least) return floor;
    }
  }
  return checked(programme, {guess_star(programme, digits, uses_doubles)});
}

Guess solve_one(const Programme& programme, int digits, const Attempt& attempt,
                const Interval& least) {
  if (programme.pieces() == 0) return checked(programme, {});
  if (is_separable(programme)) return checked(programme, guess_separable(programme));
  if (attempt.is_direct) return solve_directly(programme, digits, attempt.uses_doubles, least);
  if (is_linear(programme)) {
    const bool is_large = std::max(programme.costs.size(), programme.pieces()) > kMostSolvedWhole;
    std::optional<Guess> quick =
        attempt.uses_doubles || is_large
            ? solve_in_part(programme, digits, attempt.route.uses_structure, least)
            : std::nullopt;
    if (quick &&
        (is_large || quick->proved.value > least ||
         has_digits(quick->proved.value, enough_digits(digits, attempt.route.uses_structure))))
      return *std::move(quick);
    if (is_large) throw Unproved("doubles did not find the arms that matter in this linear bandit");
  }
  const auto start = attempt.uses_doubles ? head_start(programme, attempt.route) : std::nullopt;
  return checked(programme, guess_by_path(programme, digits, start, attempt.route));
}

/// The places of the programmes, with the one that seems least first, as the others then need only
/// be shown to be above it.
std::vector<std::size_t> order_of_solving(const Programmes& programmes, const Attempt& attempt) {
  std::vector<std::size_t> order(programmes.all.size());
  std::iota(order.begin(), order.end(), 0);
  if (order.size() == 1 || !attempt.uses_doubles || !attempt.is_direct) return order;
  std::vector<double> values;
  for (const Programme& programme : programmes.all) values.push_back(rough_star_value(programme));
  std::swap(order.front(), order[std::ranges::min_element(values) - values.begin()]);
  return order;
}

Solution solve_all(const Programmes& programmes, int digits, long precision,
                   const Attempt& attempt) {
  const Real::Precision scope(precision);
  Solution solution{
      .value = Interval::infinity(), .programmes = programmes, .precision = precision};
  solution.witnesses.resize(programmes.all.size());
  std::vector<Interval> values;
  for (const std::size_t place : order_of_solving(programmes, attempt)) {
    auto [witness, is_flat, proved] =
        solve_one(programmes.all[place], digits, attempt, solution.value);
    if (proved.value.upper_end() < solution.value.upper_end()) {
      solution.best = place;
      solution.allocation = std::move(proved.allocation);
      solution.seems_not_unique = is_flat;
    }
    solution.value = min(solution.value, proved.value);
    values.push_back(std::move(proved.value));
    solution.witnesses[place] = std::move(witness);
  }
  const auto may_be_least = [&](const Interval& value) { return !(value > solution.value); };
  solution.seems_not_unique |= std::ranges::count_if(values, may_be_least) > 1;
  return solution;
}

bool has_corners(const Programmes& programmes) {
  return std::ranges::any_of(programmes.all, [](const Programme& programme) {
    // Only these can, and the adversary of a large linear bandit would not fit in memory.
    return dynamic_cast<const Polyhedra*>(programme.alternatives.get()) != nullptr &&
           adversary_in_doubles(programme)->has_corners();
  });
}

/// Whether an arm that an abridgement left out is the same as the easiest answer.
bool has_twin_answer(const Problem& problem, const Solution& solution) {
  const Programme& best = solution.programmes.all[solution.best];
  const auto* pairs = dynamic_cast<const Pairs*>(best.alternatives.get());
  const Instance* arms = pairs != nullptr ? family_arms(*pairs->model) : nullptr;
  if (arms == nullptr || !has_several_answers(problem)) return false;
  const auto price = [&](std::size_t arm) { return best.costs[arm] * arms->dispersion(arm); };
  return std::ranges::any_of(pairs->pieces, [&](const Pairs::Piece& piece) {
    return arms->means()[piece.low] == arms->means()[piece.high] &&
           price(piece.low) == price(piece.high);
  });
}

/// About the bits that tell the problem's numbers apart.
long longest_number(const Problem& problem) {
  std::size_t longest = 0;
  for (const auto& [key, field] : problem.fields) {
    for (const std::vector<Rational>& row : field.rows) {
      for (const Rational& x : row) {
        longest = std::max({longest, mpz_sizeinbase(mpq_numref(x.raw()), 2),
                            mpz_sizeinbase(mpq_denref(x.raw()), 2)});
      }
    }
  }
  return static_cast<long>(longest);
}

/// In the order in which they are made.
std::vector<Attempt> attempts_for(const Problem& problem, const Programme& programme,
                                  bool uses_structure) {
  const long length = longest_number(problem);
  const long ample = 6 * length + 128;
  std::vector<Attempt> attempts;
  if (uses_structure && (staircase_of(programme) != nullptr || is_star(programme))) {
    attempts = {{0, true, {}, true}, {ample, true, {}, true}, {ample, false, {}, true}};
    if (staircase_of(programme) != nullptr) return attempts;
  }
  // Doubles would blur long numbers into ties.
  const long first = length > 64 ? 3 * length : 0;
  // But most have none, and a linear bandit needs doubles to find the arms that matter.
  if (first > 0 && uses_structure && is_linear(programme))
    attempts.push_back({0, true, {false, true}});
  // A path that meets a corner stalls there at length, so the quicker way rounds them first.
  for (const bool rounds : {uses_structure, !uses_structure})
    attempts.push_back({first, first == 0, {rounds, uses_structure}});
  attempts.push_back({ample, false, {false, uses_structure}});
  return attempts;
}

/// Up to so many pairs of arms, structure saves little, and a witness has every piece.
constexpr std::size_t kMostPairsInFull = 100;

Solution solve_programmes(const Problem& problem, int digits, bool may_abridge) {
  if (digits > limits::kProgrammeDigits) {
    throw InputError("{} digits are past the general solver's limit of {}", digits,
                     limits::kProgrammeDigits);
  }
  require_digits(digits, problem.means().size());
  Programmes programmes = may_abridge ? abridged_programmes_of(problem) : programmes_of(problem);
  bool uses_structure = may_abridge;
  if (uses_structure && is_of_pairs(programmes.all.front()) &&
      programmes.arms <= kMostPairsInFull) {
    Programmes full = programmes_of(problem);
    uses_structure = full.pieces() > kMostPairsInFull;
    if (!uses_structure) programmes = std::move(full);
  }
  require_tractable(programmes, digits, uses_structure);
  // A degenerate optimum takes twice the bits of the answer.
  const long base = 7L * (digits + kGuardDigits + 4) + 30;
  const long most = programmes.most_precision();
  std::optional<Solution> narrowest;
  std::string failure;
  for (const Attempt& attempt : attempts_for(problem, programmes.all.front(), uses_structure)) {
    if (attempt.route.rounds && !has_corners(programmes)) continue;
    try {
      Solution solution =
          solve_all(programmes, digits, std::min(base + attempt.spare, most), attempt);
      solution.seems_not_unique |= uses_structure && has_twin_answer(problem, solution);
      if (has_digits(solution.value, digits + 1)) return solution;
      if (!narrowest || width_of(solution.value) < width_of(narrowest->value))
        narrowest = std::move(solution);
    } catch (const Unproved& error) {
      failure = error.what();
    }
  }
  if (!narrowest) throw Unproved("no witness was found: " + failure);
  return *std::move(narrowest);
}

Solution solve_plain(const ProblemKind& kind, const Instance& arms, int digits) {
  Solution solution{.programmes = Programmes{
                        {}, kind.aim == Aim::kRegret, kind.subject, kind.meaning, arms.size()}};
  if (solution.programmes.is_regret) {
    const Regret& found = solution.plain.emplace<Regret>(lai_robbins(arms, digits));
    solution.value = found.constant;
    solution.precision = found.precision;
    for (const auto& arm : found.arms)
      solution.allocation.push_back(arm.pull_rate.value_or(Interval()));
  } else {
    const Identification& found = solution.plain.emplace<Identification>(identify(arms, digits));
    solution.value = found.c_star;
    solution.precision = found.witness.precision;
    for (const Interval& weight : found.weights)
      solution.allocation.push_back(weight * found.c_star);
  }
  return solution;
}

Solution solve_any(const Problem& problem, int digits, bool may_abridge) {
  if (problem.is_plain() && std::ranges::count(kFamilies, problem.family, &FamilyFacts::name) > 0) {
    const Instance arms = problem.instance();
    // Any further field, such as costs, is for the general solver to use or to refuse.
    if (problem.fields.size() == (arms.parameters().empty() ? 1U : 2U))
      return solve_plain(kind_of(problem), arms, digits);
  }
  return solve_programmes(problem, digits, may_abridge);
}

}  // namespace

Solution solve(const Problem& problem, int digits) { return solve_any(problem, digits, true); }

Solution solve_in_full(const Problem& problem, int digits) {
  return solve_any(problem, digits, false);
}

}  // namespace armbound
