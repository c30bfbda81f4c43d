#pragma once

#include <map>

#include "proofs-check/certificate/json.hpp"
#include "src/simulate/engine/orientation.hpp"
#include "src/simulate/engine/runner.hpp"

namespace armbound {

/// The version of armbound that is running.
std::string_view program_version();

/// All that a simulation's result depends on, as exact text under the names of the flags.
using JobFields = std::map<std::string, std::string, std::less<>>;

/// As the simulator takes it, and how it was turned from the user's.
struct StoredJob {
  Bandit bandit;
  Experiment experiment;
  Orientation orientation;
};

/// In the user's own numbers. Throws InputError for a custom algorithm, which has no text.
JobFields fields_of(const Bandit& bandit, const Experiment& experiment,
                    const Orientation& orientation = {});
/// The inverse. Throws InputError.
StoredJob job_from(JobFields fields);

/// Finished runs of one job, as docs/formats.md specifies them.
struct Batch {
  JobFields job;
  /// The runs from `first` up to, and without, `end`.
  std::uint64_t first = 0;
  std::uint64_t end = 0;
  Tally tally{0, 0};
  std::string program{program_version()};
};

/// Opens the object of a batch, and leaves it open for more members.
void begin_batch(JsonWriter& json, const Batch& batch);
std::string batch_text(const Batch& batch);
/// Throws InputError unless it is a batch whose tally fits its job and its runs.
Batch read_batch(const Json& json);

}  // namespace armbound
