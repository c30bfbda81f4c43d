#include "src/report/simulation.hpp"

#include "bounds/identification/best_arm.hpp"
#include "src/report/experiment.hpp"
#include "src/simulate/engine/question.hpp"

namespace armbound {
namespace {

void write_simulation_json(Report& report, const Bandit& bandit, const Experiment& experiment,
                           const Simulation& result, const std::vector<Interval>& weights) {
  JsonWriter& json = report.json();
  write_bandit(report, bandit, experiment);
  write_experiment(report, experiment);
  write_outcome(json, experiment, result);
  if (experiment.horizon) {
    json.key("curve").list(result.curve, [&](const RegretPoint& point) {
      write_moments(json.begin_object().members("time", point.time), point.regret);
      write_quantiles(json, result, &point - result.curve.data()).end_object();
    });
  }
  json.key("pulls").list(result.pulls, [&](const Estimate& pulls) { write_estimate(json, pulls); });
  json.unless_empty("weights", report.ends(weights));
}

std::string goal_text(const Experiment& experiment, const Report& report) {
  const std::string text = experiment.delta     ? "at delta = " + experiment.delta->to_string()
                           : experiment.horizon ? fmt::format("to horizon {}", *experiment.horizon)
                                                : fmt::format("with budget {}", *experiment.budget);
  return text + question_text(experiment, report);
}

std::string error_text(const Proportion& errors) {
  return fmt::format("error rate     {:.3g} ({} wrong); exact {:g}% interval {} to {}\n",
                     errors.estimate.mean, errors.count, 100 * Proportion::kConfidence,
                     lower_text(errors.lower, 3), upper_text(errors.upper, 3));
}

void write_stopping(Report& report, const Simulation& result) {
  const Histogram& times = result.stopping_times;
  std::string text =
      fmt::format("stopping time  {}{}\n  percentiles ", result.capped_runs > 0 ? "at least " : "",
                  estimate_text(estimate_from(times)));
  for (const unsigned percent : {5, 25, 50, 75, 95}) {
    text += fmt::format(" {}%: {},", percent, percentile(times, percent));
  }
  report.block("{} longest: {}\n{}capped runs    {}", text, times.rbegin()->first,
               error_text(result.error_rate), result.capped_runs);
  if (result.capped_runs == 0) return;
  report.paragraph(
      "Capped runs count with the pulls that they had made, so the true mean stopping time is "
      "larger. They gave no answer; the error rate's interval allows for any.");
}

void write_curve(Report& report, const Simulation& result, bool is_bayesian) {
  Table table({">time", is_bayesian ? ">Bayesian regret" : ">regret"});
  for (const auto& [time, regret] : result.curve)
    table.add({std::to_string(time), estimate_text(regret)});
  report.table(table);
}

void write_simulation_text(Report& report, const Bandit& bandit, const Experiment& experiment,
                           const Simulation& result, const std::vector<Interval>& weights) {
  const Instance& instance = bandit.instance;
  const bool is_drawn = draws_means(experiment);
  const std::string arms = describe(bandit, experiment, report);
  report.block("{}\n{} {}: {}, seed {}", arms, experiment.algorithm, goal_text(experiment, report),
               runs_text(experiment.runs), experiment.seed);
  if (experiment.delta) write_stopping(report, result);
  if (experiment.horizon) write_curve(report, result, is_drawn);
  if (experiment.budget) report.block(error_text(result.error_rate));
  ArmTable table(report, {"mean", ">pulls", ">share", weights.empty() ? "" : ">w*"});
  const double mean_length =
      static_cast<double>(result.total_pulls) / static_cast<double>(experiment.runs);
  for (const std::size_t arm : listed_arms(instance, report.orientation())) {
    table.add(arm,
              {is_drawn ? "drawn" : report.mean(instance, arm), estimate_text(result.pulls[arm]),
               fmt::format("{:#.3g}", result.pulls[arm].mean / mean_length),
               weights.empty() ? "" : certified_digits(weights[arm], 3)});
  }
  add_arm_table(report, instance, table);
  report.paragraph(guarantee_text(result.guarantee) +
                   " Simulated figures are estimates, as mean +- standard error.");
}

}  // namespace

void report_simulation(Report& report, const Bandit& bandit, const Experiment& experiment,
                       const Simulation& result) {
  std::vector<Interval> weights;
  if (experiment.delta && seeks_best_arm(report.orientation().turned(experiment)) &&
      bandit.traits == 0 && !draws_means(experiment)) {
    weights = identify(bandit.instance, std::max(report.digits(), 3), report.orientation().better())
                  .weights;
  }
  (report.is_json() ? write_simulation_json : write_simulation_text)(report, bandit, experiment,
                                                                     result, weights);
}

}  // namespace armbound
