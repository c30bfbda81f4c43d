#pragma once

#include "src/simulate/engine/model.hpp"
#include "tests/src/simulate/plain.hpp"

// The loops that plain sampling rules share: to a threshold, and to a horizon.

namespace armbound::test {

inline Threshold threshold_of(const Instance& arms, const Rational& delta, Stopping stopping) {
  return {stopping == Stopping::kProven ? model_of(arms.family()).threshold
                                        : Threshold::Kind::kHeuristic,
          arms, delta};
}

using Sampling = std::function<std::size_t(PlainRun&, std::size_t best, bool tied)>;

inline bool play_to_threshold(PlainRun& run, const Instance& truth, const Experiment& experiment,
                              const Sampling& sample) {
  const Threshold threshold = threshold_of(truth, *experiment.delta, *experiment.stopping);
  for (run.pull_each();;) {
    const auto leaders = run.maximisers([&](std::size_t arm) { return run.mean(arm); });
    const std::size_t best = run.one_of(leaders, 0);
    bool stops = true;
    for (std::size_t arm = 0; arm < run.size(); ++arm) {
      stops &= arm == best ||
               run.evidence(best, arm) > threshold(run.time, run.pulls[best], run.pulls[arm]);
    }
    if (stops) return truth.means()[best] == truth.best_mean();
    run.pull(sample(run, best, leaders.size() > 1));
  }
}

inline std::size_t challenger(const PlainRun& run, std::size_t best, bool penalised) {
  const auto closeness = [&](std::size_t arm) {
    return arm == best ? -HUGE_VAL
                       : -run.evidence(best, arm) - (penalised ? std::log(run.pulls[arm]) : 0);
  };
  return run.one_of(run.maximisers(closeness, 1e-12), 3);
}

/// With ties for best as well, which a horizon or a budget allows.
inline std::vector<Instance> instances_with_ties() {
  std::vector<Instance> all = easy_instances();
  all.push_back(instance(Family::kBernoulli, "1,0.5,1,0,0.5"));
  all.push_back(instance(Family::kPoisson, "0,0,0"));
  all.push_back(instance(Family::kGeometric, "0,0.1,0.1,0"));
  return all;
}

/// Names the arm to pull next.
using Rule = std::function<std::size_t(PlainRun&)>;

/// Also compares the regret at each checkpoint.
inline void check_same_regret(const Instance& truth, Experiment experiment, const Rule& next,
                              std::uint64_t horizon = 80) {
  INFO(describe(truth) << " " << experiment.algorithm);
  const std::vector<std::uint64_t> times{1, 7, horizon};
  experiment.horizon = times.back();
  experiment.checkpoints = {7, 1, 7};
  std::vector<double> regrets(times.size());
  const Simulation tuned = check_same_runs(truth, experiment, [&](PlainRun& run) {
    const double best = truth.best_mean().to_double();
    double regret = 0;
    for (std::size_t i = 0; i < times.size(); ++i) {
      while (run.time < static_cast<double>(times[i])) {
        const std::size_t arm = next(run);
        regret += best - run.arms.means[arm];
        run.pull(arm);
      }
      regrets[i] += regret / static_cast<double>(experiment.runs);
    }
    return true;
  });
  REQUIRE(tuned.curve.size() == times.size());
  for (std::size_t i = 0; i < times.size(); ++i) {
    CHECK(tuned.curve[i].time == times[i]);
    CHECK(std::abs(tuned.curve[i].regret.mean - regrets[i]) < 1e-9);
  }
}

inline Rule by_index(double (*index)(const PlainRun&, std::size_t), double slack = 0) {
  return [=](PlainRun& run) {
    if (const auto time = static_cast<std::size_t>(run.time); time < run.size()) return time;
    return run.one_of(run.maximisers([&](std::size_t arm) { return index(run, arm); }, slack), 0);
  };
}

inline bool agree(const Estimate& a, const Estimate& b) {
  return std::abs(a.mean - b.mean) <= 4.5 * std::hypot(*a.standard_error, *b.standard_error);
}

}  // namespace armbound::test
