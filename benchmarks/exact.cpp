#include "benchmarks/measure.hpp"

namespace armbound::benchmark {

void measure_exact(Results& results) {
  const auto measure = [&](const std::string& name, const char* means, const char* against,
                           const char* horizon, double seconds) {
    const ProcessCost cost =
        run_armbound({"exact", "--family", "bernoulli", "--means", means, "--against", against,
                      "--algorithm", "ucb", "--horizon", horizon, "--digits", "10"});
    results.at_most(name + ", seconds", cost.nanoseconds / 1e9, seconds);
    results.at_most(name + ", MB", cost.megabytes, 2000);
  };
  measure("exact ucb, 2 arms, T = 200", "0.6,0.4", "0.6,0.7", "200", 1);
  measure("exact ucb, 2 arms, T = 1000", "0.6,0.4", "0.6,0.7", "1000", 180);
  measure("exact ucb, 3 arms, T = 40", "0.6,0.5,0.4", "0.6,0.5,0.7", "40", 1);
  for (const auto& [arms, horizon] : {std::pair{"2", "1000"}, {"3", "100"}}) {
    const ProcessCost cost =
        run_armbound({"optimal", "--arms", arms, "--horizon", horizon, "--digits", "10"});
    const std::string name = std::string("optimal, ") + arms + " arms, T = " + horizon;
    results.at_most(name + ", seconds", cost.nanoseconds / 1e9, 60);
    results.at_most(name + ", MB", cost.megabytes, 4000);
  }
}

}  // namespace armbound::benchmark
