#include "bounds/exact/exact.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "tests/support/catch.hpp"
#include "tests/support/enclosures.hpp"

namespace armbound::test {
namespace {

using Rewards = std::vector<std::vector<int>>;
/// Each arm's probability of being pulled next, from the rewards of each arm so far.
using Choice = std::function<std::vector<Rational>(const Rewards&)>;
/// A whole history, as "arm, reward, arm, reward, ...", and its probability.
using Histories = std::map<std::vector<int>, Rational>;

long successes(const std::vector<int>& rewards) {
  return std::count(rewards.begin(), rewards.end(), 1);
}

Choice by_index(const std::function<double(double mean, double level)>& index) {
  return [index](const Rewards& seen) {
    std::size_t time = 0;
    for (const auto& rewards : seen) time += rewards.size();
    std::vector<Rational> shares(seen.size());
    if (time < seen.size()) return shares[time] = 1, shares;
    std::vector<double> values;
    for (const auto& rewards : seen) {
      const auto pulls = static_cast<double>(rewards.size());
      values.push_back(index(static_cast<double>(successes(rewards)) / pulls,
                             std::log(static_cast<double>(time)) / pulls));
    }
    const double top = *std::max_element(values.begin(), values.end());
    for (std::size_t arm = 0; arm < seen.size(); ++arm) {
      if (values[arm] == top) shares[arm] = {1, std::count(values.begin(), values.end(), top)};
    }
    return shares;
  };
}

double kl_upper(double p, double level) {
  double lo = p;
  double hi = 1;
  for (int i = 0; i < 50 && p < 1; ++i) {
    const double q = (lo + hi) / 2;
    ((p > 0 ? p * std::log(p / q) : 0) + (1 - p) * std::log((1 - p) / (1 - q)) > level ? hi : lo) =
        q;
  }
  return lo;
}

using Polynomial = std::vector<Rational>;

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
  Polynomial product(a.size() + b.size() - 1);
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) product[i + j] = product[i + j] + a[i] * b[j];
  }
  return product;
}

Polynomial integral(const Polynomial& f) {
  Polynomial result{0};
  for (const Rational& coefficient : f) result.push_back(coefficient / std::ssize(result));
  return result;
}

Rational area(const Polynomial& f) {
  Rational sum;
  for (const Rational& coefficient : integral(f)) sum = sum + coefficient;
  return sum;
}

/// Under the prior Beta(2, 1), by integrating in the power basis.
std::vector<Rational> thompson(const Rewards& seen) {
  std::vector<Polynomial> densities;
  for (const auto& rewards : seen) {
    Polynomial density{0, 1};
    for (const int reward : rewards)
      density = density * (reward == 1 ? Polynomial{0, 1} : Polynomial{1, -1});
    densities.push_back(density * Polynomial{1 / area(density)});
  }
  std::vector<Rational> shares;
  for (std::size_t arm = 0; arm < seen.size(); ++arm) {
    Polynomial integrand = densities[arm];
    for (std::size_t other = 0; other < seen.size(); ++other) {
      if (other != arm) integrand = integrand * integral(densities[other]);
    }
    shares.push_back(area(integrand));
  }
  return shares;
}

std::vector<Rational> explore_twice(const Rewards& seen) {
  if (seen[1].size() < 2)
    return {seen[0].size() == seen[1].size(), seen[0].size() != seen[1].size()};
  const long lead = successes(seen[0]) - successes(seen[1]);
  if (seen[0].size() + seen[1].size() > 4) return {seen[0].size() > 2, seen[1].size() > 2};
  return lead == 0 ? std::vector<Rational>(2, {1, 2}) : std::vector<Rational>{lead > 0, lead < 0};
}

/// Adds every history. `chance(arm, pulls of it so far, reward)` is the probability of a reward.
void unfold(const Choice& choose,
            const std::function<Rational(std::size_t, std::size_t, int)>& chance, Rewards seen,
            std::vector<int> history, const Rational& mass, std::size_t horizon, Histories& all) {
  if (mass == 0) return;
  if (history.size() == 2 * horizon) return static_cast<void>(all[history] = all[history] + mass);
  const std::vector<Rational> shares = choose(seen);
  for (std::size_t arm = 0; arm < seen.size(); ++arm) {
    for (const int reward : {0, 1}) {
      const Rational next = mass * shares[arm] * chance(arm, seen[arm].size(), reward);
      seen[arm].push_back(reward);
      history.insert(history.end(), {static_cast<int>(arm), reward});
      unfold(choose, chance, seen, history, next, horizon, all);
      history.resize(history.size() - 2);
      seen[arm].pop_back();
    }
  }
}

Histories round_by_round(const Choice& choose, const std::vector<Rational>& means,
                         std::size_t horizon) {
  Histories all;
  const auto chance = [&](std::size_t arm, std::size_t, int reward) {
    return reward == 1 ? means[arm] : 1 - means[arm];
  };
  unfold(choose, chance, Rewards(means.size()), {}, 1, horizon, all);
  return all;
}

const std::map<std::string, Choice>& choices() {
  static const std::map<std::string, Choice> all{
      {"ucb", by_index([](double mean, double level) { return mean + std::sqrt(2 * level); })},
      {"kl-ucb", by_index(kl_upper)},
      {"thompson", thompson},
      {"explore-then-commit", explore_twice}};
  return all;
}

void check_against_histories(const std::string& name, const char* means, const char* others,
                             std::size_t horizon) {
  INFO(name << " " << means);
  ExactQuery query{name, horizon, numbers(others)};
  if (name == "thompson") query.prior = {2, 1};
  if (name == "explore-then-commit") query.explore = 2;
  const Histories own = round_by_round(choices().at(name), numbers(means), horizon);
  const Histories other = round_by_round(choices().at(name), query.against, horizon);
  std::vector<Rational> pulls(query.against.size());
  Rational wins;
  Interval kl(0, 300);
  const Instance arms = instance(Family::kBernoulli, means);
  for (const auto& [history, mass] : own) {
    std::size_t of_best = 0;
    for (std::size_t i = 0; i < history.size(); i += 2) {
      pulls[history[i]] = pulls[history[i]] + mass;
      of_best += static_cast<std::size_t>(history[i]) == arms.best_arms().front() ? 1 : 0;
    }
    if (2 * of_best > horizon) wins = wins + mass;
    kl = kl + Interval(mass, 300) * log(Interval(mass / other.at(history), 300));
  }
  for (const int digits : {15, 40}) {
    query.digits = digits;
    const ExactResult result = exact(arms, query);
    for (std::size_t arm = 0; arm < pulls.size(); ++arm)
      CHECK(result.own.pulls[arm].contains(pulls[arm]));
    CHECK(result.own.wins.contains(wins));
    CHECK(has_digits(result.history_kl, digits));
    CHECK(overlap(result.history_kl, kl));
    CHECK(overlap(decomposition_of(result.own, arms.means(), query.against), kl));
  }
}

}  // namespace

TEST_CASE("exact laws hold the sums over whole histories") {
  for (const auto& [name, choice] : choices()) {
    check_against_histories(name, "0.6,0.4", "0.6,0.7", name == "thompson" ? 5 : 8);
    check_against_histories(name, "0,1", "1/3,0.5", 6);
    if (name != "explore-then-commit") {
      check_against_histories(name, "0.2,0.7,0.5", "0.9,0.7,0.4", name == "thompson" ? 4 : 7);
    }
  }
}

TEST_CASE("at a stopping time the law sums to 1, the decomposition holds and no link fails") {
  const Instance arms = instance(Family::kBernoulli, "0.9,0.2,0.1");
  for (const char* name : {"kl-lucb", "uniform", "witness", "ucb"}) {
    INFO(name);
    ExactQuery query{name, 24, numbers("0.5,0.55,0.1")};
    if (query.algorithm != "ucb") query.delta = Rational(1, 4);
    query.heuristic_stopping = query.algorithm == "kl-lucb";
    const ExactResult result = exact(arms, query);
    Interval total = result.own.undecided;
    Interval length = Interval(24, 64) * total;
    for (const auto& [time, probability] : result.own.stopping_times) {
      total = total + probability;
      length = length + Interval(time, 64) * probability;
    }
    CHECK(result.own.stopping_times.empty() == !query.delta);
    CHECK(total.contains(1));
    CHECK(overlap(length, length_of(result.own)));
    CHECK(overlap(result.history_kl, decomposition_of(result.own, arms.means(), query.against)));
    for (const Link& link : chain_of(result, arms, query.against, 24, query.delta)) {
      INFO(link.name);
      CHECK(link.slack().is_positive());
    }
    if (query.algorithm == "witness")
      CHECK(error_of(*result.against, query.against).is_at_most({1, 4}));
  }
}

TEST_CASE("an impossible reward makes the KL infinite, and equal means make it 0") {
  const Instance arms = instance(Family::kBernoulli, "0.5,0.4");
  CHECK(exact(arms, {"ucb", 5, numbers("0.5,1")}).history_kl.is_infinity());
  CHECK(exact(arms, {"ucb", 1, numbers("0.5,1")}).history_kl.is_zero());
  CHECK(exact(arms, {"thompson", 5, numbers("0.5,0.4")}).history_kl.is_zero());
  CHECK(has_digits(exact(arms, {"ucb", 9, {{1, 2}, Rational(2, 5) + ten_to(-30)}}).history_kl, 15));
}

TEST_CASE("a likelihood ratio that equals the threshold does not stop") {
  // On sure arms the ratio after 4 pulls is 16, and so is 2 t / delta.
  const auto stop = [](const Rational& delta) {
    return exact(instance(Family::kBernoulli, "1,0"), {"uniform", 20, {}, delta})
        .own.stopping_times.begin()
        ->first;
  };
  CHECK(stop({1, 2}) == 5);
  CHECK(stop(Rational(1, 2) + ten_to(-60)) == 4);
}

TEST_CASE("the best exploration length beats all others, and grows like log T") {
  const Instance arms = instance(Family::kBernoulli, "0.5,0.7");
  ExactQuery query{.algorithm = "explore-then-commit",
                   .horizon = 200,
                   .against = numbers("0.5,0.35"),
                   .known_first_arm = true};
  const BestExploration best = exact(arms, query).best_exploration.value();
  CHECK(best.is_unique);
  for (long explore = 1; explore <= 200; ++explore) {
    const Laws laws = known_arm_laws(arms, query.against, explore, 200, 128);
    const Interval worst =
        max(regret_of(laws.own, arms.means()), regret_of(*laws.against, query.against));
    CHECK(
        (explore == best.explore ? overlap(worst, best.worst_regret) : worst > best.worst_regret));
  }
  std::vector<double> lengths;
  for (query.horizon = 1000; query.horizon <= 1'000'000'000; query.horizon *= 1000) {
    lengths.push_back(static_cast<double>(exact(arms, query).explore.value()));
  }
  CHECK(std::abs((lengths[2] - lengths[1]) / (lengths[1] - lengths[0]) - 1) < 0.2);
}

TEST_CASE("a law that will not fit is refused with the largest horizon that would") {
  const Instance arms = instance(Family::kBernoulli, "0.6,0.4");
  CHECK_MENTIONS(refusal([&] {
                   exact(arms, {"ucb", 1'000'000'000});
                 }),
                 "largest horizon that would is 12");
  CHECK_MENTIONS(refusal([&] { exact(arms, {"imed", 5}); }), "kl-ucb");
  CHECK_MENTIONS(refusal([&] { exact(arms, {"uniform", 5}); }), "--delta");
  CHECK_MENTIONS(refusal([&] {
                   exact(arms, {.algorithm = "thompson", .horizon = 5, .prior = numbers("0.5,1")});
                 }),
                 "whole");
}

}  // namespace armbound::test
