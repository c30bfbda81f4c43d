#pragma once

#include <optional>
#include <string>

#include "src/options/command.hpp"
#include "src/options/output.hpp"
#include "src/options/problems.hpp"
#include "src/report/report.hpp"
#include "src/store/run_log.hpp"
#include "src/store/saved_runs.hpp"

// The steps that commands share, from a request to its printed report.

namespace armbound {

/// A command's own options, those of `identify` or of `regret` that state a problem, and the
/// output's.
std::vector<OptionGroup> with_problem_options(Options own, Aim aim);
/// The same for the commands that simulate, after their own groups.
std::vector<OptionGroup> with_bandit_options(std::vector<OptionGroup> own);
Report open_report(const Request& request, std::string_view command);
/// Prints the report, and returns kDone, or kNotDecided if it lacks digits.
int print(const Host& host, Report& report);

// Each of these puts the arms' labels, notes on their file and their orientation into the report,
// and returns them turned by it. Any other value on the scale of rewards is the caller's to turn.

/// Refuses --minimise on more than two arms that have no mirror.
GivenArms read_arms(const Request& request, Report& report);
/// Only a plain problem that has a mirror is turned. Any other keeps its direction.
GivenProblem read_problem(const Request& request, Aim aim, Report& report);
Bandit read_bandit(const Request& request, Goal goal, Report& report);
/// For an experiment that draws its means, the family and the spreads of so many arms; 0 leaves the
/// number to the experiment's lists. Their means are unused.
Instance read_drawn_arms(const Request& request, const Experiment& experiment, std::uint64_t arms,
                         Report& report);
std::vector<Hypothesis> read_prior(const Request& request, Family family, Report& report);

/// The level at which to assess the means of a plain problem, if they come from samples. Anywhere
/// else --confidence is refused.
std::optional<Rational> read_confidence(const Request& request, const GivenProblem& given);

/// Checks the certificate as a referee would, and writes it.
void save_certificate(const std::string& path, const std::string& certificate);

/// For a plain problem whose best arm is the lowest, which only the general solver's certificates
/// can state. Saves one, and returns the constant that it claims.
Interval save_general_certificate(const std::string& path, Problem plain, int digits);

/// Solves, saves the certificate if a path is given, prints, and returns the exit status.
int solve_and_print(const Host& host, Report& report, const Problem& problem,
                    const std::optional<Rational>& delta,
                    const std::optional<std::string>& certificate);

/// What --per-run FILE does.
class PerRunFile {
 public:
  /// Throws InputError if the file could not be written, or would have too many `rows`.
  PerRunFile(const Request& request, double rows);

  /// Has the experiment's runs logged under this name.
  void follow(Experiment& experiment, const std::string& name, const Orientation& orientation);
  /// Returns what `simulate` does. If that throws, the file has the runs that had finished.
  template <class Simulate>
  auto during(Simulate simulate) const {
    try {
      return simulate();
    } catch (...) {
      if (!log_.series().empty()) write();
      throw;
    }
  }
  void write() const;

 private:
  std::optional<std::string> path_;
  RunLog log_;
};

/// What --output FILE does for a command that simulates: until the result is in the file, finished
/// runs are kept in the folder FILE.partial.
class StoredResult {
 public:
  /// Throws InputError if the file could not be written.
  StoredResult(const Request& request, const Host& host);
  StoredResult(const StoredResult&) = delete;
  StoredResult& operator=(const StoredResult&) = delete;

  /// The host to simulate with.
  [[nodiscard]] const Host& host() const { return host_; }
  [[nodiscard]] bool has_file() const { return path_.has_value(); }

  /// Prints what `write` adds to the report, and stores the same as JSON. Returns as `print` does.
  int print_and_store(Report& report, const std::function<void(Report&)>& write);
  void store(std::string_view text);

 private:
  Host host_;
  std::optional<std::string> path_;
  std::optional<SavedRuns> saved_;
};

}  // namespace armbound
