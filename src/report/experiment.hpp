#pragma once

#include <optional>

#include "src/report/simulation.hpp"

// What `simulate` and the rows of `tightness` have in common.

namespace armbound {

/// "4052 +- 21": the mean and its standard error, to the error's second digit. "-" for none.
std::string estimate_text(const std::optional<Estimate>& estimate);

/// The ends of a statistical interval to a few digits, rounded outward.
std::string lower_text(double limit, int digits);
std::string upper_text(double limit, int digits);

/// "1 run", "20 runs"
std::string runs_text(std::uint64_t runs);

/// The members `mean` and `stderr`, into an open object.
JsonWriter& write_moments(JsonWriter& json, const Estimate& estimate);
/// {"mean": ..., "stderr": ...}
JsonWriter& write_estimate(JsonWriter& json, const Estimate& estimate);

/// What is simulated, in words: the arms, what is known of them, and how their means are drawn.
std::string describe(const Bandit& bandit, const Experiment& experiment, const Report& report);
/// The same into the report's JSON: `instance` and `problem`, or what drawn means leave of them.
void write_bandit(Report& report, const Bandit& bandit, const Experiment& experiment);

/// The question of a turned experiment, as the user asked it.
std::string question_text(const Experiment& experiment, const Report& report);

/// The member `quantiles`, into an open object, unless there are none.
JsonWriter& write_quantiles(JsonWriter& json, const Simulation& result, std::size_t point);

/// The algorithm, its goal, and every option that the result depends on, into an open object.
void write_experiment(Report& report, const Experiment& experiment, bool is_outside = false);

/// The guarantee and the measured figures, into an open object.
void write_outcome(JsonWriter& json, const Experiment& experiment, const Simulation& result,
                   bool has_answers = true);

/// "Proven: ..." or "Unproven: ...".
std::string guarantee_text(const Guarantee& guarantee);

}  // namespace armbound
