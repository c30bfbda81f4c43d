#include "src/report/experiment.hpp"

#include <cmath>

#include "proofs-check/certificate/write.hpp"
#include "proofs-check/problems/kinds.hpp"
#include "src/report/bounds.hpp"
#include "src/simulate/engine/custom.hpp"
#include "src/simulate/engine/question.hpp"
#include "src/simulate/engine/settings.hpp"

namespace armbound {
namespace {

void write_setting(JsonWriter& json, const auto& value) { json.value(value); }

template <NamedRule Rule>
void write_setting(JsonWriter& json, const std::optional<Rule>& rule) {
  json.value(word_for(rule.value()));
}

void write_setting(JsonWriter& json, const std::vector<Hypothesis>& prior) {
  json.list(prior, [&](const auto& row) { json.object("weight", row.weight, "means", row.means); });
}

void write_stopping_time(JsonWriter& json, const Simulation& result) {
  const Histogram& times = result.stopping_times;
  write_moments(json.key("stopping_time").begin_object(), estimate_from(times));
  json.members("censored", result.capped_runs > 0, "min", times.begin()->first, "max",
               times.rbegin()->first);
  json.key("quantiles").begin_object();
  for (const unsigned percent : kPercentiles)
    json.members(fmt::format("{:g}", percent / 100.0), percentile(times, percent));
  json.end_object().end_object();
  json.members("capped_runs", result.capped_runs, "prediction", result.prediction);
}

}  // namespace

std::string estimate_text(const std::optional<Estimate>& estimate) {
  if (!estimate) return "-";
  const auto [mean, error] = *estimate;
  const bool is_whole = mean == std::floor(mean) && std::abs(mean) < 1e15;
  const std::string alone = is_whole ? fmt::format("{:.0f}", mean) : fmt::format("{:.6g}", mean);
  if (!error || *error == 0) return error ? alone + " +- 0" : alone;
  const int places = 1 - static_cast<int>(std::floor(std::log10(*error)));
  if (places > 8 || places < -8) return fmt::format("{:.3e} +- {:.1e}", mean, *error);
  return fmt::format("{0:.{2}f} +- {1:.{2}f}", mean, *error, std::max(places, 0));
}

std::string lower_text(double limit, int digits) {
  return rounded_down(Interval::from_double(limit, 53), digits);
}

std::string upper_text(double limit, int digits) {
  return rounded_up(Interval::from_double(limit, 53), digits);
}

std::string runs_text(std::uint64_t runs) {
  return fmt::format("{} run{}", runs, runs == 1 ? "" : "s");
}

JsonWriter& write_moments(JsonWriter& json, const Estimate& estimate) {
  return json.members("mean", estimate.mean, "stderr", estimate.standard_error);
}

JsonWriter& write_estimate(JsonWriter& json, const Estimate& estimate) {
  return write_moments(json.begin_object(), estimate).end_object();
}

std::string guarantee_text(const Guarantee& guarantee) {
  return fmt::format("{} {}.",
                     guarantee.proven ? "Proven:" : "Unproven: there is no proof, here, that",
                     guarantee.statement);
}

std::string describe(const Bandit& bandit, const Experiment& experiment, const Report& report) {
  const Instance& instance = bandit.instance;
  const Orientation& orientation = report.orientation();
  if (draws_means(experiment)) {
    const std::vector<Rational> ends = orientation.turned(experiment).random_means;
    const std::string law =
        experiment.bayesian ? "from the prior"
        : ends.size() > 2
            ? "uniformly from their ranges"
            : fmt::format("uniformly from {} to {}", ends[0].to_string(), ends[1].to_string());
    return fmt::format(
        "{} {} arms, with means drawn {} in each run{}{}", instance.size(),
        name_of(instance.family()), law,
        experiment.min_gap ? ", at a gap of at least " + experiment.min_gap->to_string() : "",
        orientation.minimises() ? "; a lower mean is better" : "");
  }
  if (bandit.traits == 0) return describe(instance, report);
  return describe(orientation.turned(problem_of(bandit, experiment)));
}

std::string question_text(const Experiment& experiment, const Report& report) {
  const std::string text = question_text(report.orientation().turned(experiment));
  return report.orientation().minimises() ? with_below(text) : text;
}

void write_bandit(Report& report, const Bandit& bandit, const Experiment& experiment) {
  const Instance& instance = bandit.instance;
  if (draws_means(experiment)) {
    report.json().members("family", name_of(instance.family()), "arms", instance.size(),
                          "parameters", instance.parameters());
    return;
  }
  if (!bandit.has(kOtherModels)) report.instance(instance);
  if (bandit.traits != 0)
    write_problem(report.json().key("problem"),
                  report.orientation().turned(problem_of(bandit, experiment)));
}

JsonWriter& write_quantiles(JsonWriter& json, const Simulation& result, std::size_t point) {
  if (result.regret_percentiles.empty()) return json;
  json.key("quantiles").begin_object();
  for (std::size_t i = 0; i < kPercentiles.size(); ++i)
    json.members(fmt::format("{:g}", kPercentiles[i] / 100.0), result.regret_percentiles[point][i]);
  return json.end_object();
}

void write_experiment(Report& report, const Experiment& experiment, bool is_outside) {
  JsonWriter& json = report.json().members("algorithm", experiment.algorithm);
  if (is_outside || experiment.custom) json.members("source", is_outside ? "file" : "custom");
  // A report always names the threshold, and the tracking rule only if it is not the default.
  Experiment shown = report.orientation().turned(experiment);
  if (shown.delta && (is_outside || (shown.custom && !uses_our_threshold(shown)))) {
    json.members("stopping", "own");
  } else if (shown.delta) {
    shown.stopping = shown.stopping.value_or(Stopping::kProven);
  }
  if (shown.tracking == Tracking::kDirect) shown.tracking.reset();
  shown.checkpoints.clear();  // the curve has them
  for (const ExperimentSetting& setting : experiment_settings()) {
    if (setting.role == ExperimentSetting::Role::kMachine) continue;
    if (is_outside && setting.member == ExperimentMember(&Experiment::seed)) continue;
    setting.visit(shown, [&]<class Value>(const Value& value) {
      if (std::is_same_v<Value, std::uint64_t> || setting.is_given(shown))
        write_setting(json.key(setting.key()), value);
    });
  }
}

void write_outcome(JsonWriter& json, const Experiment& experiment, const Simulation& result,
                   bool has_answers) {
  json.members("target", result.target).key("guarantee");
  json.object("proven", result.guarantee.proven, "statement", result.guarantee.statement);
  json.members("total_pulls", result.total_pulls);
  if (experiment.horizon) {
    write_moments(json.key("regret").begin_object(), result.curve.back().regret);
    write_quantiles(json, result, result.curve.size() - 1).end_object();
    return;
  }
  if (experiment.delta) write_stopping_time(json, result);
  if (!has_answers) return static_cast<void>(json.key("error_rate").null());
  const Proportion& errors = result.error_rate;
  write_moments(json.key("error_rate").begin_object(), errors.estimate);
  json.members("errors", errors.count, "confidence", Proportion::kConfidence);
  json.members("lower", errors.lower, "upper", errors.upper).end_object();
}

}  // namespace armbound
