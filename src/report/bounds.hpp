#pragma once

#include <optional>

#include "bounds/budget/error_bounds.hpp"
#include "bounds/identification/best_arm.hpp"
#include "bounds/programme/solve.hpp"
#include "bounds/regret/finite_horizon.hpp"
#include "bounds/regret/lai_robbins.hpp"
#include "src/io/given_arms.hpp"
#include "src/report/arms.hpp"

// The reports of certified constants and bounds.

namespace armbound {

/// "key": the bound's enclosure, if it applies, and its labels. It is left open for more members.
JsonWriter& begin_bound(Report& report, std::string_view key, const StatedBound& bound);

/// In JSON, each under its own key in the object `key`, or the open one. In text, a table and the
/// conditions.
void report_bounds(Report& report, const std::vector<StatedBound>& bounds,
                   std::string_view key = "");

/// A part of a result, and whether the certificate that was written beside it proves it.
struct ResultPart {
  /// Its key in JSON, with a dot before a member's.
  std::string_view key;
  std::string_view words;
  bool is_covered = false;
};

constexpr ResultPart kDeltaBoundsPart{"bounds", "the bounds at delta"};
constexpr ResultPart kConfidencePart{"confidence_region", "what is said of the confidence region"};

/// Says what the certificate covers, and what it does not. `parts` has every computed figure of
/// the result.
void report_coverage(Report& report, const std::vector<ResultPart>& parts);

/// c*, the weights and the hardest alternatives.
void report_identification(Report& report, const Instance& instance, const BestArmConstant& result);

/// What c*, and each bound that follows from it, counts.
struct Measure {
  /// In JSON.
  std::string_view quantity;
  std::string_view words;
  std::string_view symbol;
};
constexpr Measure kPullsMeasure{"stopping time", "stopping time", "E[tau]"};
constexpr Measure kCostMeasure{"cost", "total cost of the pulls", "E[cost]"};

/// The bounds on the measure's mean that follow from c* at this delta, or only their asymptote.
void report_time_bounds(Report& report, const Interval& c_star, const Rational& delta,
                        const Measure& measure = kPullsMeasure, bool is_asymptotic = false);

/// The same where several answers are right.
void report_several_answers(Report& report, const Problem& problem, const Interval& c_star,
                            const Rational& delta, const Measure& measure);

void report_regret(Report& report, const Instance& instance, const Regret& regret);

/// The bounds of `horizon_bounds`.
void report_horizon(Report& report, std::uint64_t horizon, const std::vector<StatedBound>& bounds);

void report_finite_horizon(Report& report, const Instance& instance, const Rational& envelope,
                           const FiniteHorizon& result);

void report_budget(Report& report, const Instance& instance, const BudgetBounds& result);

/// The general solver's result and, for an identification with a delta, what follows from it.
void report_solution(Report& report, const Problem& problem, const Solution& solution,
                     const std::optional<Rational>& delta);

/// What `report_solution` gives, of which a certificate covers the constant.
std::vector<ResultPart> parts_of(const Problem& problem, const Solution& solution, bool has_delta);

enum class SamplingDetail { kSeparation, kRangeOfCStar };

/// For means that are averages of observations: whether the best arm is statistically separated,
/// and perhaps the range of c* over the confidence region.
void report_sampling_error(Report& report, const GivenArms& arms, const Rational& confidence,
                           SamplingDetail detail);

/// The words of a question, where a lower mean is better: the arms that beat a level are below it.
std::string with_below(std::string_view question);

/// "3 arms, model gaussian; the best arm of a linear bandit"
std::string describe(const Problem& problem);

}  // namespace armbound
