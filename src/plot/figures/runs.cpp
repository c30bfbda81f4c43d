#include "src/plot/figures/runs.hpp"

#include <filesystem>
#include <map>
#include <set>

#include "proofs-check/error.hpp"
#include "src/simulate/engine/question.hpp"
#include "src/simulate/engine/setting_text.hpp"

namespace armbound::plot {
namespace {

/// Runs of one name that stand at one place on an axis are told apart by their sources.
void name_runs(std::vector<Run>& runs) {
  std::vector<Experiment> experiments;
  for (const Run& run : runs) {
    experiments.push_back(run.orientation.turned(run.experiment));
    // The legend has other words for this one.
    experiments.back().tuned_to.clear();
  }
  const std::vector<std::string> labels = labels_of(experiments);
  std::map<std::string, const Source*> places;
  std::set<std::string> clashing;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    Run& run = runs[i];
    const bool is_outside = run.find("source") && run.at("source").text() == "file";
    run.name = is_outside ? std::string(run.at("label").text()) : labels[i];
    const Experiment& own = run.experiment;
    const std::string place =
        fmt::format("{}\n{} {} {} {}", run.name, setting_text(own.delta), setting_text(own.budget),
                    run.find("curve") ? "" : setting_text(own.horizon), run.arms());
    if (places.emplace(place, run.source).first->second != run.source) clashing.insert(run.name);
  }
  // Nor can one line join runs that differ in what may be said of them.
  std::map<std::string, std::string> legends;
  for (const Run& run : runs) {
    const std::string legend = qualified_name(run, run.name) + (run.find("curve") ? "\n" : "");
    if (legends.emplace(run.name, legend).first->second != legend) clashing.insert(run.name);
  }
  for (Run& run : runs) {
    if (clashing.contains(run.name) && !run.is_alone)
      run.name += fmt::format(" [{}]",
                              std::filesystem::path(run.source->name).replace_extension().string());
  }
}

}  // namespace

std::size_t Run::arms() const {
  return find("arms") ? whole_number(at("arms")) : bandit->instance.size();
}

std::vector<Run> runs_in(const std::vector<Source>& sources) {
  std::vector<Run> runs;
  for (const Source& source : sources) {
    naming(source.name, [&] {
      const Json& result = source.result;
      const auto rows = result.find("rows") ? elements(result.at("rows")) : std::vector{result};
      const Problem stated = stated_arms(result);
      const Orientation orientation(stated);
      const auto bandit = std::make_shared<const Bandit>(orientation.simulated(stated));
      for (const Json& row : rows) {
        const Experiment experiment = orientation.simulated(experiment_in(row));
        runs.push_back(Run{row, &source, sources.size() == 1, orientation, bandit, experiment});
        const Goal goal = goal_of(runs.front().experiment);
        if (goal_of(experiment) != goal)
          throw InputError("its runs have no {}, as those of {} have", setting_of(goal).name,
                           sources.front().name);
      }
    });
  }
  name_runs(runs);
  return runs;
}

bool share_a_problem(const Run& a, const Run& b) {
  const Experiment& one = a.experiment;
  const Experiment& other = b.experiment;
  if (a.orientation.minimises() != b.orientation.minimises()) return false;
  if (!ask_the_same(one, other) || !draw_the_same(one, other)) return false;
  if (a.bandit == b.bandit) return true;
  const Problem& first = a.bandit->problem;
  const Problem& second = b.bandit->problem;
  return first.kind == second.kind && first.family == second.family &&
         std::ranges::equal(first.fields, second.fields, [](const auto& x, const auto& y) {
           return x.first == y.first && x.second.rows == y.second.rows;
         });
}

void require_one_problem(const std::vector<Run>& runs) {
  for (const Run& run : runs) {
    if (share_a_problem(run, runs.front())) continue;
    if (run.source == runs.front().source)
      run.reading([&] { run.refuse("it asks another question than the first"); });
    throw InputError(
        "{} and {} are of different arms, questions or drawn means, so they have no bound in "
        "common; --kind box gives each its own",
        runs.front().source->name, run.source->name);
  }
}

void keep_one_delta(std::vector<Run>& runs, const std::optional<Rational>& wanted) {
  const Rational delta = wanted.value_or(runs.front().experiment.delta.value());
  std::erase_if(runs, [&](const Run& run) { return run.experiment.delta != delta; });
  if (runs.empty()) throw InputError("no row has the delta given to --delta");
}

double quantile_in(const Json& estimate, std::string_view key) {
  if (!estimate.find("quantiles"))
    estimate.refuse("it has no quantiles: simulate again, with at most 1000 checkpoints");
  return real(estimate.at("quantiles").at(key));
}

Datum spread_at(double x, const Json& estimate, Kind kind) {
  if (kind == Kind::kMean) return estimate_at(x, estimate);
  return {x, real(estimate.at("mean")), quantile_in(estimate, "0.05"),
          quantile_in(estimate, "0.95")};
}

std::string sample_text(const std::vector<Run>& runs) {
  std::set<std::uint64_t> sizes;
  std::set<std::string> seeds;
  for (const Run& run : runs) {
    sizes.insert(run.experiment.runs);
    seeds.emplace(run.find("seed") ? run.at("seed").text() : "");
  }
  const bool has_outside = seeds.erase("") > 0;
  std::string text = sizes.size() == 1
                         ? fmt::format("{} run{}", *sizes.begin(), *sizes.begin() == 1 ? "" : "s")
                         : fmt::format("{} to {} runs", *sizes.begin(), *sizes.rbegin());
  if (!seeds.empty()) text += seeds.size() == 1 ? ", seed " + *seeds.begin() : ", several seeds";
  return text + (!has_outside ? "" : seeds.empty() ? ", made elsewhere" : "; some made elsewhere");
}

std::string spread_note(const std::vector<Run>& runs, Kind kind) {
  const auto is_single = [](const Run& run) { return run.experiment.runs == 1; };
  if (kind == Kind::kMean)
    return estimates_note(sample_text(runs), "mean", std::ranges::all_of(runs, is_single));
  return fmt::format("Simulated mean, within the 5% and 95% quantiles of single runs ({}).",
                     sample_text(runs));
}

}  // namespace armbound::plot
