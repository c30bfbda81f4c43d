#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "proofs-check/model/instance.hpp"
#include "src/report/table.hpp"

namespace armbound::benchmark {

/// The least of three timings of `work`, in nanoseconds for each of the items that it returns.
double nanoseconds_each(const std::function<double()>& work);

struct ProcessCost {
  double nanoseconds;
  double megabytes;
};

/// Runs build/bin/armbound with these arguments, and discards what it prints.
ProcessCost run_armbound(std::vector<std::string> arguments);

/// The number that a script of this folder prints; nothing in a build without the Python package.
std::optional<double> printed_by_python(const std::string& script);

/// Bernoulli arms: 0.5, and the others evenly spaced from 0.45 to 0.05.
Instance ladder(long arms);
/// Bernoulli arms, with means in hundredths.
Instance bernoulli(const std::vector<long>& percentages);

/// Measurements beside their targets.
class Results {
 public:
  explicit Results(double unit) : unit_(unit) {}

  /// A time, with the most units that it should take.
  void time(const std::string& work, double nanoseconds, std::optional<double> most_units = {});
  void at_most(const std::string& what, double value, double target);
  void at_least(const std::string& what, double value, double target);
  /// A figure that has no target.
  void show(const std::string& what, double value);

  [[nodiscard]] std::string text() const { return table_.text(); }
  [[nodiscard]] bool all_met() const { return all_met_; }

 private:
  std::string verdict(bool met);

  double unit_;
  Table table_{{"work", ">measured", ">units", ">target", ""}};
  bool all_met_ = true;
};

void measure_bounds(Results& results);
void measure_simulation(Results& results);
void measure_betting(Results& results);
void measure_rivals(Results& results);
void measure_scaling(Results& results);
void measure_solvers(Results& results);
void measure_exact(Results& results);
/// Ratings come from that CSV file of the New Yorker caption contest, or are generated if it is "".
void measure_programme(Results& results, const std::string& ratings_path);

}  // namespace armbound::benchmark
