#include "src/simulate/simulation.hpp"

#include <fmt/core.h>

#include <array>

#include "benchmarks/measure.hpp"
#include "src/simulate/engine/sampler.hpp"

namespace armbound::benchmark {
namespace {

Experiment at_confidence(const char* algorithm, std::uint64_t runs) {
  return {.algorithm = algorithm,
          .delta = Rational(1, 10),
          .stopping = Stopping::kHeuristic,
          .runs = runs,
          .threads = 1};
}

Experiment to_horizon(const char* algorithm, std::uint64_t runs, std::uint64_t horizon = 10'000) {
  return {.algorithm = algorithm, .horizon = horizon, .runs = runs, .threads = 1};
}

double time_per_pull(const Instance& instance, const Experiment& experiment) {
  return nanoseconds_each(
      [&] { return static_cast<double>(simulate(instance, experiment).total_pulls); });
}

}  // namespace

void measure_simulation(Results& results) {
  const Instance a = bernoulli({50, 45, 43, 40});
  const Instance c = bernoulli({10, 5, 5, 5, 2, 2, 2, 1, 1, 1});
  // AVX2 is allowed a quarter more.
  const double stopping_target = simd_target() == "AVX3" ? 0.09 : 0.1125;
  Experiment tracking = at_confidence("track-and-stop", 6000);
  const double one_thread = time_per_pull(a, tracking);
  results.time("track-and-stop on A, a pull", one_thread, stopping_target);
  results.time("kl-lucb on A, a pull", time_per_pull(a, at_confidence("kl-lucb", 3000)),
               stopping_target);
  results.time("ucb on C, a pull", time_per_pull(c, to_horizon("ucb", 8192)), 0.014);
  results.time("kl-ucb on C, a pull", time_per_pull(c, to_horizon("kl-ucb", 4096)), 0.035);
  results.time("thompson on C, a pull", time_per_pull(c, to_horizon("thompson", 1024)), 0.12);
  for (const char* name : {"ucb", "kl-ucb"}) {
    results.time(name + std::string(" on C to T = 1e6, a pull"),
                 time_per_pull(c, to_horizon(name, 128, 1'000'000)), 0.014);
  }
  tracking.threads = 2;
  results.at_least("two threads over one", one_thread / time_per_pull(a, tracking), 1.8);
}

void measure_betting(Results& results) {
  struct Row {
    const char* name;
    Instance instance;
    std::array<double, 3> most_pulls;
  };
  constexpr std::array kExponents{-1, -2, -5};
  for (const Row& row : {Row{"A", bernoulli({50, 45, 43, 40}), {5500, 8500, 16'200}},
                         Row{"B", bernoulli({30, 21, 20, 19, 18}), {2100, 3100, 5700}}}) {
    for (std::size_t i = 0; i < kExponents.size(); ++i) {
      const Rational delta = ten_to(kExponents.at(i));
      const Experiment experiment{
          .algorithm = "betting", .delta = delta, .runs = 10'000, .threads = 1};
      const std::string name = fmt::format("betting on {} at {}, ", row.name, delta.to_string());
      results.time(name + "a pull", time_per_pull(row.instance, experiment), 0.1);
      results.at_most(name + "mean pulls",
                      static_cast<double>(simulate(row.instance, experiment).total_pulls) / 10'000,
                      row.most_pulls.at(i));
    }
  }
}

void measure_rivals(Results& results) {
  const Instance a = bernoulli({50, 45, 43, 40});
  const Instance c = bernoulli({10, 5, 5, 5, 2, 2, 2, 1, 1, 1});
  for (const char* name : {"ttts", "t3c", "eb-tci", "ttucb", "frank-wolfe", "game"}) {
    results.time(name + std::string(" on A, a pull"), time_per_pull(a, at_confidence(name, 1000)),
                 std::string_view(name) == "ttts" ? 2 : 1);
  }
  for (const char* name : {"kl-ucb-plus", "dmed", "ossb"})
    results.time(name + std::string(" on C, a pull"), time_per_pull(c, to_horizon(name, 512)), 1);
  if (const std::optional<double> time = printed_by_python("batch_rule.py"))
    results.time("a top-two rule in Python on A, in batches, a pull", *time, 2);
}

void measure_scaling(Results& results) {
  for (Experiment experiment : {at_confidence("track-and-stop", 16), at_confidence("kl-lucb", 16),
                                to_horizon("ucb", 128, 100'000), to_horizon("kl-ucb", 128, 100'000),
                                to_horizon("thompson", 16)}) {
    if (experiment.delta) {
      // So that the runs have about the same length.
      experiment.stopping = Stopping::kProven;
      experiment.max_pulls = experiment.algorithm == "kl-lucb" ? 100'000 : 10'000;
    }
    std::vector<double> times;
    for (const long arms : {10, 100, 1000}) {
      times.push_back(time_per_pull(ladder(arms), experiment));
      results.time(fmt::format("{} on {} arms, a pull", experiment.algorithm, arms), times.back());
    }
    results.at_most(experiment.algorithm + ", 100 arms over 10", times[1] / times[0], 12);
  }
  const auto megabytes = [](const char* horizon) {
    return run_armbound({"simulate", "--family", "bernoulli", "--means", "0.5,0.4", "--algorithm",
                         "ucb", "--runs", "8", "--threads", "1", "--horizon", horizon})
        .megabytes;
  };
  results.at_most("memory at horizon 1e7 over 1e3", megabytes("1e7") / megabytes("1e3"), 1.1);
}

}  // namespace armbound::benchmark
