#include "proofs-check/theorems/exact/query.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "proofs-check/error.hpp"
#include "proofs-check/limits.hpp"
#include "proofs-check/model/divergence.hpp"
#include "proofs-check/numeric/decimal.hpp"
#include "proofs-check/theorems/exact/capacity.hpp"
#include "proofs-check/theorems/exact/exploration.hpp"
#include "proofs-check/theorems/exact/weight.hpp"
#include "proofs-check/theorems/sample_complexity.hpp"

namespace armbound {
namespace {

constexpr std::uint64_t kLongestExactHorizon = 1'000'000'000'000;
/// Beside a known arm, longer explorations take the closed form.
constexpr long kLongestProgrammed = 1000;

void require_options(const Instance& instance, const ExactQuery& query) {
  const auto require = [](bool holds, const std::string& message) {
    if (!holds) throw InputError(message);
  };
  const std::string& name = query.algorithm;
  const bool commits = name == "explore-then-commit";
  const bool stops = name == "kl-lucb" || name == "uniform" || name == "witness";
  require(std::ranges::find(kExactAlgorithms, name) != kExactAlgorithms.end(),
          fmt::format("no exact law for {}: choose from {}", excerpt(name),
                      fmt::join(kExactAlgorithms, ", ")));
  require_digits(query.digits, 1);
  require(instance.family() == Family::kBernoulli,
          fmt::format("exact laws need bernoulli arms, not {}", name_of(instance.family())));
  require(instance.size() <= Counts::kMostArms,
          fmt::format("{} arms are more than the limit of {} for an exact law", instance.size(),
                      Counts::kMostArms));
  require(query.horizon >= 1 && query.horizon <= kLongestExactHorizon,
          fmt::format("--horizon {} is outside the limits of 1 and {}", query.horizon,
                      kLongestExactHorizon));
  require(!stops || query.delta, name + " needs --delta");
  if (query.delta) require_delta(*query.delta);
  require(stops || !query.delta, "--delta has no effect on " + name);
  require((stops && name != "witness") || !query.heuristic_stopping,
          "--stopping has no effect on " + name);
  require(commits || !query.explore, "--explore has no effect on " + name);
  require(commits || !query.known_first_arm, "--known-first-arm has no effect on " + name);
  require(name == "thompson" || name == "bayes-optimal" || query.prior.empty(),
          "--prior has no effect on " + name);
  require(query.explore.value_or(1) >= 1 && query.explore.value_or(1) <= query.horizon,
          "--explore must be from 1 to the horizon");
  require(!query.known_first_arm || instance.size() == 2, "--known-first-arm needs two arms");
  if (query.against.empty()) return;
  require(query.against.size() == instance.size(),
          fmt::format("--against has {} means for {} arms", query.against.size(), instance.size()));
  for (const Rational& mean : query.against) require_mean(Family::kBernoulli, mean);
  require(!query.known_first_arm || query.against[0] == instance.means()[0],
          "--against must keep the first mean, which the algorithm knows");
}

std::vector<BetaPrior> beta_priors(const std::vector<Rational>& numbers, std::size_t arms) {
  constexpr long kMost = 200;
  if (numbers.empty()) return {arms, {1, 1}};
  const auto is_valid = [](const Rational& x) { return x.is_integer() && x >= 1 && x <= kMost; };
  if ((numbers.size() != 2 && numbers.size() != 2 * arms) ||
      !std::ranges::all_of(numbers, is_valid)) {
    throw InputError(
        "an exact law needs --prior to be two whole numbers from 1 to {}, or two for each arm",
        kMost);
  }
  std::vector<BetaPrior> priors(arms);
  for (std::size_t i = 0; i < 2 * arms; ++i) {
    priors[i / 2][i % 2] = static_cast<long>(numbers[i % numbers.size()].to_double());
  }
  return priors;
}

/// Empty where it does not apply, or is too long to find and was not asked for.
std::optional<BestExploration> find_best_exploration(const Instance& instance,
                                                     const ExactQuery& query) {
  if (!query.known_first_arm || query.against.empty()) return std::nullopt;
  const Rational& known = instance.means()[0];
  const auto [below, above] = std::minmax(instance.means()[1], query.against[1]);
  if (below >= known || above <= known) return std::nullopt;
  // By Chernoff's bound, after log T / kl pulls a wrong commitment costs under one pull.
  const auto cost = [&](const Rational& mean) {
    return unit_divergence(Family::kBernoulli, known, mean, 64).lower_double();
  };
  const auto horizon = static_cast<double>(query.horizon);
  const double odds = std::max(1.0, ((above - known) / (known - below)).to_double());
  const double lengths =
      std::min(horizon, std::log(horizon * odds) / std::min(cost(above), cost(below)));
  constexpr double kMostLengths = 5e6;
  if (lengths * (1 + query.digits / 100.0) <= kMostLengths) {
    return best_exploration(known, above, below, static_cast<long>(query.horizon),
                            precision_for(query.digits) + 96);
  }
  if (query.explore) return std::nullopt;
  throw InputError(
      "the best exploration length is one of about {:.2g}, too many to try: give --explore",
      lengths);
}

bool has_all_digits(const Laws& laws, int digits) {
  const auto is_narrow = [&](const Interval& x) { return has_digits(x, digits + 1); };
  const auto is_settled = [&](const Law& law) {
    return std::ranges::all_of(law.pulls, is_narrow) &&
           std::ranges::all_of(law.choices, is_narrow) && is_narrow(law.undecided) &&
           std::ranges::all_of(law.stopping_times,
                               [&](const auto& entry) { return is_narrow(entry.second); });
  };
  return is_narrow(laws.history_kl) && is_settled(laws.own) &&
         (!laws.against || is_settled(*laws.against));
}

}  // namespace

ExactResult exact_law_of(const Instance& instance, const ExactQuery& query,
                         const std::function<std::vector<long>()>& tuned_block) {
  require_options(instance, query);
  const std::string& name = query.algorithm;
  const std::size_t arms = instance.size();
  const auto horizon = static_cast<long>(query.horizon);

  const std::optional<BestExploration> best = find_best_exploration(instance, query);
  std::optional<long> explore;
  if (name == "explore-then-commit") {
    explore = query.explore ? *query.explore
              : best        ? best->explore
                            : default_exploration(query.horizon, arms);
  }
  if (query.known_first_arm && *explore > kLongestProgrammed) {
    require_closed_form_fits(*explore, query.digits);
    return {known_arm_laws(instance, query.against, *explore, horizon,
                           precision_for(query.digits) + 64),
            explore, best};
  }
  const std::vector<long> block = name == "witness" ? tuned_block() : std::vector<long>();

  const auto make_rule = [&] {
    if (name == "ucb") return ucb_rule(arms);
    if (name == "kl-ucb") return kl_ucb_rule(arms);
    if (name == "thompson") return thompson_rule(beta_priors(query.prior, arms));
    if (name == "bayes-optimal") return bayes_optimal_rule({arms, query.horizon, query.prior});
    if (name == "kl-lucb") return kl_lucb_rule(arms, {*query.delta, query.heuristic_stopping});
    if (name == "uniform") return uniform_rule(arms, {*query.delta, query.heuristic_stopping});
    if (name == "witness") return tuned_test_rule(instance, block, *query.delta);
    if (query.known_first_arm) return known_arm_rule(instance.means()[0], explore.value());
    return explore_then_commit_rule(arms, explore.value());
  };
  long precision = query.digits <= 20 ? counting::Weight::kPrecision : precision_for(query.digits);
  require_fits(*make_rule(), horizon, precision);
  for (;;) {
    Laws laws = exact_laws(*make_rule(), instance, query.against, horizon, precision, query.tick);
    precision *= 2;
    if (has_all_digits(laws, query.digits) || precision > limits::kPrecision ||
        !fits(*make_rule(), horizon, precision)) {
      return {std::move(laws), explore, best, block};
    }
  }
}

}  // namespace armbound
