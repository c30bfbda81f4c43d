#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>

#include "benchmarks/measure.hpp"
#include "bounds/identification/best_arm.hpp"
#include "src/io/output_file.hpp"

namespace armbound::benchmark {
namespace {

double identify_time(const Instance& instance, int digits, int repeats) {
  return nanoseconds_each([&] {
    for (int i = 0; i < repeats; ++i) identify(instance, digits);
    return repeats;
  });
}

/// From a CSV file to JSON, with every weight and alternative.
ProcessCost identify_process(long arms) {
  const std::string path =
      std::filesystem::temp_directory_path() / fmt::format("armbound-ladder-{}.csv", getpid());
  const Instance instance = ladder(arms);
  std::string table = "mean\n";
  for (const Rational& mean : instance.means()) table += fmt::format("{}\n", mean.to_double());
  write_file(path, table);
  const ProcessCost cost = run_armbound(
      {"identify", "--family", "bernoulli", "--csv", path, "--mean-column", "mean", "--json"});
  std::filesystem::remove(path);
  return cost;
}

}  // namespace

void measure_bounds(Results& results) {
  const Instance a = bernoulli({50, 45, 43, 40});
  results.time("c* of A, 15 digits", identify_time(a, 15, 2000), 750);
  results.at_most("c* of A, 1,000 digits, seconds", identify_time(a, 1000, 5) / 1e9, 1);
  const ProcessCost small = identify_process(10'000);
  const ProcessCost large = identify_process(100'000);
  results.time("identify, 10,000 arms, whole process", small.nanoseconds, 190'000);
  results.at_most("100,000 arms over 10,000", large.nanoseconds / small.nanoseconds, 12);
  results.at_most("100,000 arms, MB", large.megabytes, 500);
}

}  // namespace armbound::benchmark
