#pragma once

#include <memory>

#include "src/plot/figures/fields.hpp"
#include "src/plot/plot.hpp"
#include "src/simulate/engine/bandit.hpp"

// The simulations in some results, whichever command made them.

namespace armbound::plot {

/// A row of `tightness`, or a whole result of `simulate`.
struct Run : Json {
  /// What `work` returns. If that refuses the run, and there are several sources, it names its own.
  template <class Work>
  auto reading(Work work) const {
    return is_alone ? work() : naming(source->name, work);
  }

  [[nodiscard]] bool is_row() const { return !find("format"); }
  /// After any sweep over their number.
  [[nodiscard]] std::size_t arms() const;

  const Source* source;
  bool is_alone;
  Orientation orientation;
  /// As the result states them but turned, before any sweep over the number of arms.
  std::shared_ptr<const Bandit> bandit;
  Experiment experiment;
  /// Runs of one name make one line.
  std::string name;
};

/// They refer to the sources, and all have one kind of goal. Throws InputError.
std::vector<Run> runs_in(const std::vector<Source>& sources);

/// Whether they have the same arms and question, and any drawn means are the same.
bool share_a_problem(const Run& a, const Run& b);
/// Throws InputError unless all do.
void require_one_problem(const std::vector<Run>& runs);

/// Keeps those at one delta: the one wanted, or else the first.
void keep_one_delta(std::vector<Run>& runs, const std::optional<Rational>& wanted);

/// The mean of an estimate, with its standard errors or between its quantiles.
Datum spread_at(double x, const Json& estimate, Kind kind);
/// The quantile of this key. Throws InputError if the result has none.
double quantile_in(const Json& estimate, std::string_view key);
/// "1000 runs, seed 1", or as much as all the runs agree on.
std::string sample_text(const std::vector<Run>& runs);
/// What the bands of this kind are.
std::string spread_note(const std::vector<Run>& runs, Kind kind);

}  // namespace armbound::plot
