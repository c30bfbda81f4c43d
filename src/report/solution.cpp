#include <boost/algorithm/string/replace.hpp>

#include "proofs-check/certificate/certificate.hpp"
#include "src/report/bounds.hpp"

namespace armbound {
namespace {

/// Pulls per log T for regret; for an identification, shares of all pulls, and none if none is
/// needed.
std::vector<Interval> shown_allocation(const Solution& solution) {
  if (solution.programmes.is_regret) return solution.allocation;
  Interval total;
  for (const Interval& pulls : solution.allocation) total = total + pulls;
  std::vector<Interval> shares;
  for (const Interval& pulls : solution.allocation) {
    if (total.is_positive()) shares.push_back(pulls / total);
  }
  return shares;
}

std::string reason(const Problem& problem, const Solution& solution) {
  if (solution.value.is_infinity()) return solution.programmes.all.front().remark;
  if (!solution.value.is_zero()) return "";
  if (!problem.has("features")) return "no alternative is at a finite KL from the instance";
  return solution.programmes.is_regret ? "the best arms' features span all the others"
                                       : "no theta makes another answer right";
}

/// Which of the user's own pieces play no part, or which arms are one answer; empty if none.
std::string note_on(const Problem& problem, const Solution& solution) {
  const Programme& programme = solution.programmes.all.front();
  return !has_several_answers(problem) && programme.alternatives ? programme.remark : "";
}

Measure measure_of(const Problem& problem) {
  return problem.has("costs") ? kCostMeasure : kPullsMeasure;
}

void write_solution_json(Report& report, const Problem& problem, const Solution& solution) {
  JsonWriter& json = report.json();
  const bool is_regret = solution.programmes.is_regret;
  const Programme& best = solution.programmes.all[solution.best];
  write_problem(json.key("problem"), problem);
  json.members("model", problem.family);
  report.begin_enclosure(is_regret ? "constant" : "c_star", solution.value);
  json.members("quantity", is_regret ? "regret" : measure_of(problem).quantity, "asymptotic",
               is_regret || kind_of(problem).is_asymptotic(problem));
  json.end_object().unless_empty("reason", reason(problem, solution));
  json.unless_empty("note", note_on(problem, solution));
  if (has_several_answers(problem)) json.members("answer", best.remark);
  const std::vector<Interval> allocation = shown_allocation(solution);
  json.key(is_regret ? "arms" : "weights");
  if (allocation.empty()) return static_cast<void>(json.null());
  json.begin_array();
  for (std::size_t arm = 0; arm < allocation.size(); ++arm) {
    const Enclosure pulls = to_enclosure(allocation[arm], report.digits());
    const Rational& gap = best.costs[arm];
    const Interval share = Interval(gap, solution.precision) * allocation[arm];
    is_regret
        ? json.object("arm", arm + 1, "gap", gap, "share", to_enclosure(share, report.digits()),
                      "pull_rate", gap.sign() > 0 ? &pulls : nullptr)
        : json.value(pulls);
  }
  json.end_array().members("allocation_is", "near-optimal", "seems_not_unique",
                           solution.seems_not_unique);
}

void write_solution_text(Report& report, const Problem& problem, const Solution& solution) {
  const bool is_regret = solution.programmes.is_regret;
  const Programme& best = solution.programmes.all[solution.best];
  std::string heading = describe(problem);
  for (const auto& [key, field] : problem.fields) {
    if (field.rank == 0 && key != kMinimises)
      heading += fmt::format(", {} = {}", key, field.rows[0][0].to_string());
  }
  report.paragraph(heading + (problem.has("costs") ? ", with costs in place of pulls" : ""));
  report.block("{} = {}", is_regret ? "C" : "c*", report.value(solution.value));
  if (const std::string note = note_on(problem, solution); !note.empty())
    report.paragraph("Note that {}.", with_labels(note, report.labels()));
  if (const std::string why = reason(problem, solution); !why.empty()) {
    report.paragraph("It is {} because {}.", solution.value.is_zero() ? "0" : "infinite",
                     with_labels(why, report.labels()));
    return;
  }
  const std::vector<Interval> allocation = shown_allocation(solution);
  ArmTable table(report, {"mean", is_regret ? "pulls per log T" : "weight"});
  for (std::size_t arm = 0; arm < allocation.size(); ++arm) {
    table.add(
        arm, {problem.means()[arm].to_string(),
              best.costs[arm].sign() > 0 ? certified_digits(allocation[arm], report.glance_digits())
                                         : "(best)"});
  }
  report.table(table.table());
  std::string notes =
      "The constant's digits are certified. So is that this allocation, before rounding, achieves "
      "them; it is near-optimal, and not proved to be near the optimum.";
  if (solution.seems_not_unique) notes += " By numerical evidence, the optimum is not unique.";
  if (problem.has("costs")) notes += " c* counts cost, but the weights are shares of the pulls.";
  if (has_several_answers(problem))
    notes += fmt::format(" The easiest answer is {}.", with_labels(best.remark, report.labels()));
  if (is_regret) {
    notes +=
        " The bound is asymptotic only: a policy that is consistent on the whole model has liminf "
        "regret / log T >= C.";
  }
  report.paragraph(notes);
}

}  // namespace

std::string with_below(std::string_view question) {
  return boost::replace_all_copy(std::string(question), " above ", " below ");
}

std::string describe(const Problem& problem) {
  const std::string items =
      problem.has("items") ? fmt::format(" and {} items", problem.table("items").size()) : "";
  const std::string_view subject = kind_of(problem).subject;
  return fmt::format(
      "{} arms{}, model {}; {}", problem.means().size(), items, problem.family,
      minimises(problem) ? "a lower mean is better; " + with_below(subject) : std::string(subject));
}

void report_solution(Report& report, const Problem& problem, const Solution& solution,
                     const std::optional<Rational>& delta) {
  (report.is_json() ? write_solution_json : write_solution_text)(report, problem, solution);
  if (!delta) return;
  if (has_several_answers(problem))
    return report_several_answers(report, problem, solution.value, *delta, measure_of(problem));
  report_time_bounds(report, solution.value, *delta, measure_of(problem),
                     kind_of(problem).is_asymptotic(problem));
}

std::vector<ResultPart> parts_of(const Problem& problem, const Solution& solution, bool has_delta) {
  const bool is_regret = solution.programmes.is_regret;
  std::vector<ResultPart> parts{{is_regret ? "constant" : "c_star", is_regret ? "C" : "c*", true}};
  if (!shown_allocation(solution).empty())
    parts.push_back({is_regret ? "arms" : "weights", "the allocation"});
  if (has_several_answers(problem)) parts.push_back({"answer", "which answer is easiest"});
  if (has_delta) parts.push_back(kDeltaBoundsPart);
  return parts;
}

}  // namespace armbound
