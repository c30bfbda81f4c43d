#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "bounds/identification/witness.hpp"
#include "proofs-check/error.hpp"
#include "proofs-check/file.hpp"
#include "src/cli/results.hpp"
#include "src/options/experiment.hpp"
#include "src/report/experiment.hpp"
#include "src/report/simulation.hpp"
#include "src/simulate/engine/question.hpp"
#include "src/simulate/engine/setting_text.hpp"
#include "src/simulate/policies/list.hpp"
#include "src/store/outside_runs.hpp"

namespace armbound {
namespace {

const Option kDeltas{"--delta", "D[,D...]", takes::kNumbers, "The probabilities of error allowed"};
const Option kHorizons{"--horizon", "T[,T...]", takes::kCounts,
                       "In place of --delta: compare regret with C log T"};
const Option kBudgets{"--budget", "T[,T...]", takes::kCounts,
                      "Or: compare error rates with their guarantees"};
const Option kAlgorithmNames{"--algorithm", "A[,A...]", takes::kNames,
                             "Default: witness,track-and-stop. With --horizon: "
                             "kl-ucb,thompson.\nWith --budget: all that fit"};
const Option kArmCounts{"--arms", "K[,K...]", takes::kCounts,
                        "Sweep the number of arms, repeating the rivals or drawing their means"};

using Names = std::vector<std::string>;

/// Those that say what is asked, and of which means.
Options question_options() {
  return setting_options([](const ExperimentSetting& setting) {
    using enum ExperimentSetting::Role;
    return (setting.role == kQuestion || setting.role == kTruth) && !setting.is_for_simulate_only;
  });
}

/// Some problems have no witness: a tie, say, or a piece that no bet can rule out.
bool can_be_witnessed(const Bandit& bandit, const Experiment& options) {
  try {
    witness_for(problem_of(bandit, options), options.delta.value());
    return true;
  } catch (const InputError&) {
    return false;
  } catch (const Unproved&) {
    return false;
  }
}

Names default_rows(const Bandit& bandit, const Experiment& options, bool sweeps_arms) {
  const Instance& instance = bandit.instance;
  const bool has_ugape = policies::kUgape.is_defined_for(instance.family());
  const bool has_best = instance.best_arms().size() == 1;
  if (options.budget) {
    Names names{"successive-rejects", "sequential-halving", "uniform"};
    if (has_ugape && has_best) names.emplace_back("ugape");
    return names;
  }
  if (options.horizon) {
    if (bandit.has(kLinearMeans)) return {"lin-ucb", "ossb", "kl-ucb"};
    if (bandit.has(kStructures)) return {"ossb", "kl-ucb"};
    if (bandit.has(kUnknownVariances)) return {"kl-ucb"};
    return {"kl-ucb", bandit.has(kBoundedRewards) ? "imed" : "thompson"};
  }
  const bool is_plain = !options.top && !options.epsilon && !options.above;
  Names names{sweeps_arms && is_plain ? "kl-lucb" : "track-and-stop"};
  if (bandit.has(kLinearMeans)) names.emplace_back("lingape");
  if (bandit.traits == 0 && !is_plain && !options.above) {
    names.emplace_back("kl-lucb");
    if (has_ugape) names.emplace_back("ugape");
  }
  const bool has_witness = bandit.traits == 0 ? is_plain && has_best && !draws_means(options)
                                              : can_be_witnessed(bandit, options);
  if (has_witness && policies::kTunedTest.fits(bandit)) names.insert(names.begin(), "witness");
  return names;
}

/// One request's steps, from its options to its result.
class Tournament {
 public:
  Tournament(const Request& request, const Host& host)
      : request_(request), report_(open_report(request, "tightness")), stored_(request, host) {
    sweep_ = sweep_of(request, stored_.host());
    for (Experiment& point : sweep_) {
      // Any one of the goals does for choosing the algorithms.
      if (request.has(flag::kRunsCsv)) point.delta = Rational(1, 10);
      if (request.has(kDeltas)) point.delta = request.at(kDeltas).front();
      if (request.has(kHorizons)) point.horizon = request.at(kHorizons).front();
      if (request.has(kBudgets)) point.budget = request.at(kBudgets).front();
    }
  }

  int run() {
    request_.require_apart({flag::kRunsCsv, kHorizons});
    request_.require_apart({flag::kRunsCsv, kBudgets});
    const Goal goal = goal_of(options());
    if (goal != Goal::kDelta) {
      request_.require_with({kArmCounts, flag::kConfidence, flag::kStopping}, kDeltas);
      request_.require_with(question_options(), kDeltas);
    }
    const bool has_count = request_.has(kArmCounts);
    const Bandit bandit = draws_means(options())
                              ? read_drawn_arms(request_, options(),
                                                has_count ? request_.at(kArmCounts)[0] : 0, report_)
                              : read_bandit(request_, goal, report_);
    for (Experiment& point : sweep_) point = orientation().simulated(std::move(point));
    if (goal == Goal::kDelta) return at_confidence(bandit);
    return goal == Goal::kHorizon ? to_horizon(bandit) : with_budget(bandit);
  }

 private:
  [[nodiscard]] const Experiment& options() const { return sweep_.front(); }
  [[nodiscard]] const Orientation& orientation() const { return report_.orientation(); }

  /// An experiment for each algorithm and each point of the sweep that makes a difference to it.
  std::vector<Experiment> algorithms(Names names, std::size_t goals) {
    request_.copy(kAlgorithmNames, names);
    std::vector<Experiment> experiments;
    for (const std::string& name : names) {
      std::vector<Experiment> own;
      for (Experiment point : sweep_) {
        choose_algorithm(point, name, stored_.host());
        orientation().require_algorithm(point);
        own.push_back(without_unused_options(point));
      }
      // An algorithm may ignore an option, but not the question.
      if (!ask_the_same(own.front(), options()))
        throw InputError("{} cannot be run{}", name, question_text(options(), report_).substr(1));
      const Names labels = labels_of(own);
      std::set<std::string> seen;
      for (std::size_t i = 0; i < own.size(); ++i) {
        if (seen.insert(labels[i]).second) experiments.push_back(own[i]);
      }
    }
    Experiment checked = options();
    checked.stopping.reset();  // so that one command line can serve any list of algorithms
    if (!experiments.empty()) require_used(checked, experiments);
    per_run_.emplace(request_, static_cast<double>(experiments.size() * goals) *
                                   static_cast<double>(options().runs));
    const Names labels = labels_of(experiments);
    for (std::size_t i = 0; i < labels.size(); ++i)
      per_run_->follow(experiments[i], labels[i], orientation());
    return experiments;
  }

  int finish(const std::function<void(Report&)>& write) {
    const int status = stored_.print_and_store(report_, write);
    per_run_.value().write();
    return status;
  }

  /// Those of --runs-csv. --delta, if it is given, chooses among them.
  void add_outside_runs(const Bandit& bandit, TightnessQuery& query) {
    const std::string& path = request_.at(flag::kRunsCsv);
    if (path == "-" && request_.find(flag::kCsv) == "-")
      throw InputError("--csv and --runs-csv cannot both read standard input");
    if (!request_.has(kAlgorithmNames)) {
      request_.require_with(algorithm_options(true).options, kAlgorithmNames);
      request_.require_with({flag::kPerRun}, kAlgorithmNames);
    }
    Names notes;
    const auto keep_notes = [&](const Names& shown) { notes = shown; };
    const Experiment all = orientation().turned(options());
    query.outside = read_outside_runs(side_file(request_, flag::kRunsCsv, keep_notes),
                                      {.top = all.top,
                                       .epsilon = all.epsilon,
                                       .above = all.above,
                                       .random_means = all.random_means},
                                      candidate_means(bandit.problem).size(),
                                      bandit.has(kItems) ? Labels() : report_.labels());
    for (OutsideRuns& runs : query.outside) {
      runs.experiment = orientation().turned(std::move(runs.experiment));
      for (const auto& [answer, count] : std::exchange(runs.answers, {}))
        runs.answers[orientation().turned_answer(answer)] += count;
    }
    const auto is_left_out = [&](const OutsideRuns& runs) {
      return std::ranges::count(query.deltas, runs.experiment.delta) == 0;
    };
    if (request_.has(kDeltas) && std::erase_if(query.outside, is_left_out) > 0)
      notes.push_back(display_name(path) + ": the runs at other deltas than --delta are left out.");
    if (query.outside.empty()) throw InputError("{} has no runs at --delta", display_name(path));
    for (const OutsideRuns& runs : query.outside) {
      if (is_left_out(runs)) query.deltas.push_back(runs.experiment.delta.value());
    }
    if (!notes.empty()) report_.set_notes("runs_notes", notes);
  }

  int at_confidence(const Bandit& bandit) {
    TightnessQuery query{.digits = report_.digits()};
    request_.copy(kDeltas, query.deltas);
    request_.copy(kArmCounts, query.arm_counts);
    request_.copy(flag::kConfidence, query.confidence);
    // One number of drawn arms is no sweep.
    if (draws_means(options()) && query.arm_counts.size() == 1) query.arm_counts.clear();
    if (!query.arm_counts.empty()) request_.refuse({flag::kPerRun}, kArmCounts.name);
    if (!query.arm_counts.empty() && orientation().seeks_the_others())
      orientation().refuse("a sweep of --arms");
    if (options().top > 1U && has_several_answers(options()) && !options().above)
      throw InputError("tightness takes --top or --epsilon, but not both");
    Names defaults;
    if (request_.has(flag::kRunsCsv)) {
      add_outside_runs(bandit, query);
    } else if (!request_.has(kAlgorithmNames)) {
      defaults = default_rows(bandit, options(), !query.arm_counts.empty());
    }
    query.algorithms = algorithms(defaults, query.deltas.size());
    const Tightness result = per_run_.value().during([&] { return tightness(bandit, query); });
    const int status = finish([&](Report& to) { report_tightness(to, bandit, query, result); });
    for (const TightnessRow& row : result.rows) {
      if (row.contradicts || !row.warning || !row.warning->blames_algorithm()) continue;
      stored_.host().warn(fmt::format("warning on {} at delta = {}. {}", row.label,
                                      row.experiment.delta->to_string(), row.warning->message()));
      break;
    }
    if (std::ranges::none_of(result.rows, &TightnessRow::contradicts)) return status;
    stored_.host().warn("a proven algorithm contradicts a proved bound");
    return kFalse;
  }

  int to_horizon(const Bandit& bandit) {
    const takes::Counts& horizons = request_.at(kHorizons);
    const auto experiments = algorithms(default_rows(bandit, options(), false), horizons.size());
    const RegretTightness result = per_run_.value().during(
        [&] { return regret_tightness(bandit, experiments, horizons, report_.digits()); });
    return finish([&](Report& to) { report_regret_tightness(to, bandit, result); });
  }

  int with_budget(const Bandit& bandit) {
    problem_of(bandit, options());  // which refuses all but arms of a family
    const takes::Counts& budgets = request_.at(kBudgets);
    const auto experiments = algorithms(default_rows(bandit, options(), false), budgets.size());
    const std::vector<BudgetRow> rows = per_run_.value().during(
        [&] { return budget_tightness(bandit.instance, experiments, budgets, report_.digits()); });
    const int status =
        finish([&](Report& to) { report_budget_tightness(to, bandit.instance, rows); });
    if (std::ranges::none_of(rows, &BudgetRow::contradicts)) return status;
    stored_.host().warn("an error rate is far above its proved guarantee");
    return kFalse;
  }

  const Request& request_;
  Report report_;
  StoredResult stored_;
  std::vector<Experiment> sweep_;
  std::optional<PerRunFile> per_run_;
};

int run_tightness(const Request& request, const Host& host) {
  return Tournament(request, host).run();
}

}  // namespace

Command tightness_command() {
  Options own = question_options();
  own.insert(own.begin(), {kDeltas, kHorizons, kBudgets, offering_algorithms(kAlgorithmNames)});
  own.insert(own.end(),
             {flag::kConfidence.with_help("Of the tuned test's upper limit (default 0.99)"),
              kArmCounts, flag::kRunsCsv, flag::kOutput, flag::kPerRun});
  return {"tightness", "Bracket the best achievable, and set algorithms beside the lower bound",
          "--family bernoulli --means 0.5,0.45,0.43,0.4 --delta 0.1,0.01,1e-5",
          with_bandit_options({{"Options", own}, algorithm_options(true), run_options()}),
          run_tightness};
}

}  // namespace armbound
