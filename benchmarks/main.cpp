// Usage: armbound-benchmark [PART...] [--ratings FILE] [--avx2]. Exits with 1 if a target is
// missed.

#include <fmt/core.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cstdio>
#include <string_view>
#include <utility>

#include "benchmarks/measure.hpp"
#include "benchmarks/plain_track_and_stop.hpp"
#include "src/simulate/engine/sampler.hpp"

int main(int argc, char** argv) try {
  using namespace armbound::benchmark;
  using Part = std::pair<std::string_view, std::function<void(Results&)>>;
  std::string ratings;
  const std::vector<Part> known{
      {"bounds", measure_bounds},
      {"simulation", measure_simulation},
      {"betting", measure_betting},
      {"rivals", measure_rivals},
      {"scaling", measure_scaling},
      {"solvers", measure_solvers},
      {"exact", measure_exact},
      {"programme", [&](Results& all) { measure_programme(all, ratings); }}};
  std::vector<Part> parts;
  for (int i = 1; i < argc; ++i) {
    if (std::string_view(argv[i]) == "--avx2") {
      hwy::DisableTargets(HWY_AVX3);
      continue;
    }
    if (std::string_view(argv[i]) == "--ratings") {
      if (++i == argc) throw std::invalid_argument("--ratings needs a file");
      ratings = argv[i];
      continue;
    }
    const auto named = [&](const Part& part) { return part.first == argv[i]; };
    const auto found = std::find_if(known.begin(), known.end(), named);
    if (found == known.end()) throw std::invalid_argument(fmt::format("no part '{}'", argv[i]));
    parts.push_back(*found);
  }
  if (parts.empty()) parts = known;

  const double unit = nanoseconds_each([] {
    return static_cast<double>(plain_track_and_stop({0.5, 0.45, 0.43, 0.4}, 0.1, 500));
  });
  Results results(unit);
  results.time("the unit: a pull of plain Track-and-Stop on A", unit);
  for (const Part& part : parts) part.second(results);
  fmt::print("{}The simulator ran on {}.\n", results.text(), armbound::simd_target());
  return results.all_met() ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "armbound-benchmark: %s\n", error.what());
  return 2;
}
