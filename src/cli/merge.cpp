#include "src/cli/results.hpp"
#include "src/report/simulation.hpp"
#include "src/store/shards.hpp"

namespace armbound {
namespace {

const Option kShardFiles{"FILE", "PATH", takes::kInputFiles,
                         "What simulate --shard wrote, for every shard"};

int run_merge(const Request& request, const Host& host) {
  Report report = open_report(request, "simulate");
  StoredResult stored(request, host);
  Shard whole = merge_shards(request.find(kShardFiles).value_or(takes::Texts()));
  const StoredJob job = job_from(whole.batch.job);
  Simulation result = summarise(job.bandit, job.experiment, std::move(whole.batch.tally));
  result.target = whole.target;
  report.set_labels(whole.labels);
  report.set_orientation(job.orientation);
  report.set_estimated(whole.means_are_estimates);
  return stored.print_and_store(
      report, [&](Report& to) { report_simulation(to, job.bandit, job.experiment, result); });
}

}  // namespace

Command merge_command() {
  return {"merge",
          "Join the shards of a simulation into its result",
          "shard-1.json shard-2.json shard-3.json",
          {{"Options", {kShardFiles, flag::kOutput.with_help("Also write the JSON to this file")}},
           kOutputOptions},
          run_merge};
}

}  // namespace armbound
