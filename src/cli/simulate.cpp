#include "proofs-check/error.hpp"
#include "src/cli/results.hpp"
#include "src/options/experiment.hpp"
#include "src/report/simulation.hpp"
#include "src/store/shards.hpp"

namespace armbound {
namespace {

/// The arms; and into the experiment, the joint prior, which depends on their family.
Bandit read_simulated_arms(const Request& request, Report& report, Experiment& experiment) {
  const std::optional<std::string> path = request.find(flag::kJointPrior);
  if (path == "-" && request.find(flag::kCsv) == "-")
    throw InputError("--csv and --joint-prior cannot both read standard input");
  if (!draws_means(experiment)) {
    if (request.has(flag::kArms)) throw InputError("--arms needs --bayesian or --random-means");
    Bandit bandit = read_bandit(request, goal_of(experiment), report);
    if (path) experiment.joint_prior = read_prior(request, bandit.instance.family(), report);
    return bandit;
  }
  if (path)
    experiment.joint_prior = read_prior(request, parse_family(request.at(flag::kFamily)), report);
  // No arms are as wrong as one.
  const std::uint64_t arms =
      request.has(flag::kArms) ? std::max<std::uint64_t>(request.at(flag::kArms), 1) : 0;
  return read_drawn_arms(request, experiment, arms, report);
}

int run_simulate(const Request& request, const Host& host) {
  Report report = open_report(request, "simulate");
  StoredResult stored(request, host);
  Experiment experiment = experiment_of(request, stored.host());
  request.copy(flag::kDelta, experiment.delta);
  request.copy(flag::kHorizon, experiment.horizon);
  request.copy(flag::kBudget, experiment.budget);
  if (request.has(flag::kAlgorithm) || experiment.horizon || experiment.budget)
    choose_algorithm(experiment, request.at(flag::kAlgorithm), host);
  PerRunFile per_run(request, static_cast<double>(experiment.runs));
  const Bandit bandit = read_simulated_arms(request, report, experiment);
  const Orientation& orientation = report.orientation();
  experiment = orientation.simulated(std::move(experiment));
  orientation.require_algorithm(experiment);
  per_run.follow(experiment, experiment.algorithm, orientation);
  if (request.has(flag::kShard)) {
    Shard shard = play_shard(bandit, experiment, request.at(flag::kShard), orientation);
    shard.labels = report.labels();
    shard.means_are_estimates = has_estimated_means(request);
    const std::string text = shard_text(shard);
    if (!stored.has_file() || report.is_json()) host.print(text);
    if (stored.has_file()) stored.store(text);
    return kDone;
  }
  const Simulation result = per_run.during([&] { return simulate(bandit, experiment); });
  const int status = stored.print_and_store(
      report, [&](Report& to) { report_simulation(to, bandit, experiment, result); });
  per_run.write();
  return status;
}

}  // namespace

Command simulate_command() {
  using Role = ExperimentSetting::Role;
  Options goals = setting_options([](const ExperimentSetting& setting) {
    return setting.role == Role::kGoal ||
           setting.member == ExperimentMember(&Experiment::checkpoints);
  });
  goals.insert(goals.begin(), offering_algorithms(flag::kAlgorithm));
  goals.insert(goals.end(), {flag::kOutput, flag::kPerRun, flag::kShard});
  // Every setting that has no other place goes with those of the algorithms.
  OptionGroup others = algorithm_options(false);
  const Options placed = options_in({{"", goals}, others, run_options()});
  for (const ExperimentSetting& setting : experiment_settings()) {
    const AnyOption option = option_for(setting);
    if (option_named(placed, option.name) == nullptr) others.options.push_back(option);
    if (setting.member == ExperimentMember(&Experiment::min_gap))
      others.options.push_back(flag::kArms);
  }
  return {"simulate", "Run an algorithm on the instance, many times",
          "--family bernoulli --means 0.5,0.45,0.43,0.4 --algorithm track-and-stop --delta 0.1",
          with_bandit_options({{"Options", goals}, others, run_options()}), run_simulate};
}

}  // namespace armbound
