#pragma once

#include <string>
#include <vector>

#include "src/store/batch.hpp"

namespace armbound {

/// One of the even parts of a job's runs, with what its report needs besides.
struct Shard {
  Batch batch;
  /// From 1 to `count`.
  std::uint64_t number = 1;
  std::uint64_t count = 1;
  std::string target;
  std::vector<std::string> labels;
  bool means_are_estimates = false;
};

/// Plays the shard that "I/N" names, with the experiment's runner. Throws InputError.
Shard play_shard(const Bandit& bandit, const Experiment& experiment, std::string_view which,
                 const Orientation& orientation);

std::string shard_text(const Shard& shard);

/// All the runs of the job whose shards are in these files. Throws InputError, naming the files, if
/// they are of different jobs, overlap, or leave runs out.
Shard merge_shards(const std::vector<std::string>& paths);

}  // namespace armbound
