#include "src/report/bounds.hpp"
#include "src/report/tightness.hpp"

namespace armbound {
namespace {

constexpr std::string_view kBudgetExplanation =
    "The two-instance bound is on the error here plus that on the hardest alternative, so an error "
    "rate below it breaks nothing. The guarantee is the least that is proved of the algorithm on "
    "this instance, and the ratio is the error rate over it.";

void write_budget_tightness_json(Report& report, const Instance& instance,
                                 const std::vector<BudgetRow>& rows) {
  JsonWriter& json = report.json();
  report.instance(instance);
  json.members("note", kBudgetExplanation).key("rows").list(rows, [&](const BudgetRow& row) {
    json.begin_object();
    write_experiment(report, row.experiment);
    begin_bound(report, "lower_bound", row.two_instance).end_object();
    row.guarantee ? begin_bound(report, "upper_bound", *row.guarantee).end_object()
                  : json.key("upper_bound").null();
    write_outcome(json, row.experiment, row.simulation);
    write_ratio(json, row.ratio);
    write_warning(json, row.warning);
    json.key("upper_limit").null().members("contradiction", row.contradicts).end_object();
  });
}

}  // namespace

void report_budget_tightness(Report& report, const Instance& instance,
                             const std::vector<BudgetRow>& rows) {
  if (report.is_json()) return write_budget_tightness_json(report, instance, rows);
  const int digits = report.glance_digits();
  report.block(describe(instance, report));
  Table table({">budget", "algorithm", ">two instances", ">error rate", ">95% interval",
               ">guarantee", ">ratio"});
  for (const BudgetRow& row : rows) {
    const Proportion& errors = row.simulation.error_rate;
    std::string guarantee = "none";
    if (row.guarantee) {
      guarantee =
          row.guarantee->vacuous ? "vacuous" : rounded_up(row.guarantee->value.value(), digits);
    }
    table.add({std::to_string(row.experiment.budget.value()), row.experiment.algorithm,
               row.two_instance.value ? rounded_down(*row.two_instance.value, digits) : "-",
               estimate_text(errors.estimate),
               fmt::format("{} to {}", lower_text(errors.lower, 3), upper_text(errors.upper, 3)),
               guarantee + (row.contradicts ? " (exceeded)" : ""), estimate_text(row.ratio)});
  }
  report.table(table);
  const Experiment& last = rows.back().experiment;
  report.paragraph("Errors are simulated: mean +- standard error of {}, seed {}. {}",
                   runs_text(last.runs), last.seed, kBudgetExplanation);
  report_warnings(report, rows, [](const BudgetRow& row) {
    return fmt::format("T = {}", *row.experiment.budget);
  });
}

}  // namespace armbound
