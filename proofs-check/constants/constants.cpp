#include "proofs-check/constants/constants.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "proofs-check/constants/optima.hpp"
#include "proofs-check/constants/witnessed.hpp"
#include "proofs-check/digits.hpp"
#include "proofs-check/error.hpp"
#include "proofs-check/problems/bounded.hpp"
#include "proofs-check/problems/pose.hpp"
#include "proofs-check/theorems/budget_bounds.hpp"
#include "proofs-check/theorems/exact/query.hpp"
#include "proofs-check/theorems/horizon_bounds.hpp"
#include "proofs-check/theorems/laws/posterior.hpp"

namespace armbound {
namespace {

Argument instance() { return {"nu", Argument::kInstance}; }
Argument word(const char* name) { return {name, Argument::kWord}; }
Argument list(const char* name) { return {name, Argument::kList}; }

/// The first parameter of each kind of problem, and then the others. A table needs a file.
std::vector<ProblemKind::Parameter> parameters_for(Aim aim) {
  std::vector<ProblemKind::Parameter> all;
  long firsts = 0;
  for (const ProblemKind& kind : all_kinds()) {
    if (kind.aim != aim || kind.parameters.empty() ||
        kind.parameters[0].takes == ProblemKind::Takes::kTable)
      continue;
    all.insert(all.begin() + firsts++, kind.parameters[0]);
    all.insert(all.end(), kind.parameters.begin() + 1, kind.parameters.end());
  }
  return all;
}

std::vector<Argument> problem_options(Aim aim) {
  std::vector<Argument> options;
  for (const ProblemKind::Parameter& parameter : parameters_for(aim)) {
    options.push_back({std::string(parameter.word),
                       parameter.takes == ProblemKind::Takes::kNothing ? Argument::kWord
                       : parameter.takes == ProblemKind::Takes::kList  ? Argument::kList
                                                                       : Argument::kNumber});
  }
  if (aim == Aim::kIdentification) options.push_back(list("costs"));
  options.insert(options.end(), {Argument{"features", Argument::kTable}, list("theta")});
  if (aim == Aim::kIdentification) options.push_back(Argument{"items", Argument::kTable});
  return options;
}

Interval budget_guarantee(const Query& query, int digits) {
  const BudgetBounds bounds = budget_bounds(query.nu(), query.count("budget"), digits);
  const std::vector<std::string> names{"successive-rejects", "sequential-halving", "ugape",
                                       "uniform"};
  const std::string& name = names[query.choice("algorithm", names)];
  std::optional<Interval> least;
  std::string reason;
  for (const auto& [algorithm, bound] : bounds.guarantees) {
    if (algorithm != name) continue;
    if (bound.value) least = least ? min(*least, *bound.value) : *bound.value;
    reason = bound.reason;
  }
  if (!least) throw InputError("no guarantee of {} applies: {}", name, reason);
  return *least;
}

Interval kinf(const Query& query, int digits) {
  const RewardRange range(query.list("range"));
  const FiniteLaw law(query.list("support"), query.list("probabilities"), range);
  return BoundedModel({law}, range)
      .cost(0, std::max(query.number("mean"), law.mean()), precision_for(digits));
}

std::vector<BetaLaw> beta_laws(const Query& query) {
  const std::vector<Rational> successes = query.list("successes");
  const std::vector<Rational> trials = query.list("trials");
  if (successes.size() < 2 || (trials.size() != 1 && trials.size() != successes.size()))
    throw InputError("give the successes of two or more arms, and the trials of all or of each");
  const std::vector<Rational> prior =
      query.has("prior") ? query.list("prior") : std::vector<Rational>{1, 1};
  std::vector<BetaLaw> laws;
  for (const auto& [a, b] : prior_pairs("prior", prior, successes.size())) {
    const Rational& won = successes[laws.size()];
    const Rational& count = trials[laws.size() % trials.size()];
    if (!won.is_integer() || !count.is_integer() || won < 0 || won > count)
      throw InputError("arm {}: successes are a count within its trials", laws.size() + 1);
    laws.push_back({a + won, b + count - won});
  }
  return laws;
}

Expression posterior_fraction(const Call& call) {
  const auto values = plain_numbers(call.arguments());
  if (!values) return nullptr;
  const Query query = call.at(*values);
  const auto best = exact_best_probabilities(beta_laws(query));
  return best ? make_number((*best)[query.arm(best->size())]) : nullptr;
}

/// A function of an algorithm's exact law, with these further required arguments.
Constant of_law(const std::vector<Argument>& more,
                Interval (*read)(const Query&, const ExactResult&)) {
  Signature signature{{instance(), word("algorithm"), {"horizon"}}};
  signature.required.insert(signature.required.end(), more.begin(), more.end());
  signature.optional = {
      {"delta"}, word("stopping"), {"explore"}, word("known_first_arm"), list("prior")};
  return {signature, [read](const Query& query, int digits, Witnesses& witnesses) {
            // Else the exploration would depend on `against`, and differ between these functions.
            if (query.flag("known_first_arm") && !query.has("explore"))
              throw InputError("known_first_arm needs explore");
            ExactQuery asked{
                .algorithm = query.words.at("algorithm"),
                .horizon = query.count("horizon"),
                .against = query.list("against"),
                .heuristic_stopping = query.choice("stopping", {"proven", "heuristic"}) == 1,
                .known_first_arm = query.flag("known_first_arm"),
                .prior = query.list("prior"),
                .digits = digits};
            if (query.has("delta")) asked.delta = query.number("delta");
            if (query.has("explore")) asked.explore = query.count("explore");
            const auto block = [&] { return witnessed_block(query, witnesses); };
            return read(query, exact_law_of(query.nu(), asked, block));
          }};
}

/// The formula of a call that has no options.
auto plain(Expression (*formula)(const SymbolicArms&), bool allows_tie = false) {
  return [=](const Call& call) {
    const std::optional<SymbolicArms> arms = call.arms(allows_tie);
    return arms && !call.has_options() ? formula(*arms) : nullptr;
  };
}

auto by_arm(Expression (*formula)(const SymbolicArms&, const Expression&), bool allows_tie) {
  return [=](const Call& call) {
    const std::optional<SymbolicArms> arms = call.arms(allows_tie);
    if (const auto values = plain_numbers(call.arguments()))
      static_cast<void>(call.at(*values).arm());  // refuses an arm that is not there
    return arms ? formula(*arms, call.number("arm")) : nullptr;
  };
}

Interval enclosed(const Rational& x, int digits) { return {x, precision_for(digits)}; }
const Rational& mean_of(const Query& q) { return q.nu().means()[q.arm()]; }

std::map<std::string, Constant> all_constants() {
  using Q = const Query&;
  using R = const ExactResult&;
  const Signature nu{{instance()}};
  const Signature arm{{instance(), {"arm"}}};
  const Signature level{{instance(), {"arm"}, {"level"}}};
  const Signature delta{{instance(), {"delta"}}};
  const Signature horizon{{instance(), {"horizon"}}};
  std::map<std::string, Constant> all = optimum_constants();
  all["arms"] = {nu, [](Q q, int d) { return enclosed(std::ssize(q.nu().means()), d); },
                 plain(size_formula, true)};
  all["mean"] = {arm, [](Q q, int d) { return enclosed(mean_of(q), d); },
                 by_arm(mean_formula, true)};
  all["gap"] = {arm, [](Q q, int d) { return enclosed(q.nu().best_mean() - mean_of(q), d); },
                by_arm(gap_formula, true)};
  all["kl_lower"] = {level, witnessed_lower_limit};
  all["kl_upper"] = {level, witnessed_upper_limit};
  all["kinf"] = {Signature{{list("support"), list("probabilities"), list("range"), {"mean"}}},
                 kinf};
  all["posterior"] = {Signature{{list("successes"), list("trials"), {"arm"}}, {list("prior")}},
                      [](Q q, int d) {
                        const std::vector<BetaLaw> laws = beta_laws(q);
                        return posterior(laws, d).best[q.arm(laws.size())];
                      },
                      posterior_fraction};

  all["c_star"] = {Signature{nu.required, problem_options(Aim::kIdentification)}, witnessed_c_star,
                   plain(c_star_formula)};
  all["weight"] = {arm, witnessed_weight, by_arm(weight_formula, false)};
  all["witness_bound"] = {Signature{delta.required, problem_options(Aim::kIdentification)},
                          witnessed_test_time};
  all["kl_lucb_bound"] = {delta, witnessed_lucb_pulls};

  all["lai_robbins"] = {Signature{nu.required, problem_options(Aim::kRegret)}, witnessed_regret,
                        plain(lai_robbins_formula)};
  all["finite_horizon"] = {Signature{{instance(), {"horizon"}, {"envelope"}}},
                           witnessed_horizon_regret};
  all["minimax_bound"] = {horizon, witnessed_minimax};
  all["ucb_bound"] = {
      horizon, [](Q q, int d) {
        require_digits(d, q.nu().size());
        return stated(ucb_bound(q.nu(), static_cast<long>(q.count("horizon")), precision_for(d)));
      }};

  all["h1"] = {nu, [](Q q, int d) { return gap_complexities(q.nu(), precision_for(d)).h1; },
               plain(h1_formula)};
  all["h2"] = {nu, [](Q q, int d) { return gap_complexities(q.nu(), precision_for(d)).h2; },
               plain(h2_formula)};
  all["chernoff"] = {nu, [](Q q, int d) { return stated(budget_bounds(q.nu(), 2, d).chernoff); }};
  all["two_instance_bound"] = {
      Signature{{instance(), {"budget"}}},
      [](Q q, int d) { return stated(budget_bounds(q.nu(), q.count("budget"), d).two_instance); }};
  all["budget_guarantee"] = {Signature{{instance(), word("algorithm"), {"budget"}}},
                             budget_guarantee};

  all["exact_pulls"] = of_law({{"arm"}}, [](Q q, R r) { return r.own.pulls[q.arm()]; });
  all["exact_regret"] = of_law({}, [](Q q, R r) { return regret_of(r.own, q.nu().means()); });
  all["exact_time"] = of_law({}, [](Q, R r) { return length_of(r.own); });
  all["exact_error"] = of_law({}, [](Q q, R r) {
    if (!q.has("delta") && !r.explore) throw InputError("this algorithm names no arm");
    return error_of(r.own, q.nu().means());
  });
  all["history_kl"] = of_law({list("against")}, [](Q, R r) { return r.history_kl; });
  all["decomposition"] = of_law({list("against")}, [](Q q, R r) {
    return decomposition_of(r.own, q.nu().means(), q.list("against"));
  });
  return all;
}

}  // namespace

Problem problem_asked(Aim aim, const Query& query) {
  Problem arms("", query.nu());
  if (query.has("features") || query.has("theta") || query.has("items")) {
    if (!query.has("features") || !query.has("theta"))
      throw InputError("features and theta go together, and items needs them");
    if (query.has("items")) arms.set_table("items", query.table("items"));
    arms.set_table("features", query.table("features"));
    arms.set_list("theta", query.list("theta"));
  }
  Question question{.aim = aim, .prefix = ""};
  std::vector<std::string> choices;
  for (const ProblemKind::Parameter& parameter : parameters_for(aim)) {
    const std::string key(parameter.word);
    const std::string leader(parameter.companion_of);
    if (leader.empty()) choices.push_back(key);
    if (!leader.empty() && query.has(key) != query.has(leader))
      throw InputError("{} and {} go together", leader, key);
    if (query.has(key) || query.flag(key))
      question.given[key] = {static_cast<int>(parameter.takes), {query.list(key)}};
  }
  if (std::ranges::count_if(choices, [&](auto& key) { return question.given.contains(key); }) > 1) {
    throw InputError("give at most one of {} and {}",
                     fmt::join(choices.begin(), choices.end() - 1, ", "), choices.back());
  }
  if (query.has("costs")) question.ask("costs", query.list("costs"));
  return pose(std::move(arms), question);
}

const std::map<std::string, Constant>& constants() {
  static const std::map<std::string, Constant> all = all_constants();
  return all;
}

}  // namespace armbound
