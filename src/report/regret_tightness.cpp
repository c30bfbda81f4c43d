#include <cmath>

#include "src/report/tightness.hpp"

namespace armbound {
namespace {

constexpr std::string_view kExplanation =
    "C log T is the Lai-Robbins asymptote, not a bound at any finite horizon. Regret below it "
    "breaks nothing: the theorem is about the limit of regret / log T, and the terms that it "
    "leaves out are negative and fade very slowly.";

std::optional<Estimate> over_constant(const Estimate& slope, const RegretTightness& result) {
  const double constant = result.constant.upper_double();
  return std::isnormal(constant) ? std::optional(slope / constant) : std::nullopt;
}

void write_regret_tightness_json(Report& report, const Bandit& bandit,
                                 const RegretTightness& result) {
  JsonWriter& json = report.json();
  write_bandit(report, bandit, result.rows.front().experiment);
  json.members("constant", report.ends(result.constant), "note", kExplanation);
  json.key("rows").list(result.rows, [&](const RegretRow& row) {
    json.begin_object();
    write_experiment(report, row.experiment);
    json.members("label", row.label);
    report.begin_enclosure("lower_bound", row.asymptote).members("asymptotic", true).end_object();
    write_outcome(json, row.experiment, row.simulation);
    write_ratio(json, row.ratio);
    write_warning(json, row.warning).key("upper_limit").null().end_object();
  });
  json.key("slopes").list(result.trends, [&](const Trend& trend) {
    const auto& [first, slope] = trend;
    json.begin_object().members("algorithm", result.rows[first].experiment.algorithm, "label",
                                result.rows[first].label);
    write_estimate(json.key("slope"), slope);
    write_ratio(json, over_constant(slope, result)).end_object();
  });
}

}  // namespace

void report_regret_tightness(Report& report, const Bandit& bandit, const RegretTightness& result) {
  if (report.is_json()) return write_regret_tightness_json(report, bandit, result);
  report.block("{}\n{} C = {}", describe(bandit, result.rows.front().experiment, report),
               bandit.traits == 0 ? "Lai-Robbins constant" : "The constant of this problem,",
               report.value(result.constant));
  Table table({">horizon", "algorithm", ">C log T", ">regret", ">ratio"});
  for (const RegretRow& row : result.rows) {
    table.add({std::to_string(*row.experiment.horizon), row.label,
               certified_digits(row.asymptote, report.glance_digits()),
               estimate_text(row.simulation.curve.back().regret), estimate_text(row.ratio)});
  }
  report.table(table);
  Table slopes({"algorithm", ">slope in log T", ">over C"});
  for (const auto& [first, slope] : result.trends) {
    slopes.add({result.rows[first].label, estimate_text(slope),
                estimate_text(over_constant(slope, result))});
  }
  if (slopes.has_rows()) report.table(slopes);
  const Experiment& last = result.rows.back().experiment;
  for (const RegretRow& row : result.rows) {
    if (row.experiment.horizon != last.horizon) continue;
    report.paragraph(row.label + ". " + guarantee_text(row.simulation.guarantee));
  }
  report.paragraph("Regret is simulated: mean +- standard error of {}, seed {}. {}",
                   runs_text(last.runs), last.seed, kExplanation);
  report_warnings(report, result.rows, [](const RegretRow& row) {
    return fmt::format("T = {}", *row.experiment.horizon);
  });
}

}  // namespace armbound
