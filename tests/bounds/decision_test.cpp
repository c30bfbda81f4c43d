#include <map>
#include <random>

#include "bounds/decision/advice.hpp"
#include "proofs-check/numeric/tails.hpp"
#include "proofs-check/problems/bounded.hpp"
#include "proofs-check/problems/pose.hpp"
#include "tests/bounds/plain_decision.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/draws.hpp"
#include "tests/support/problems.hpp"

namespace armbound::test {
namespace {

Observations observed(const Problem& arms, std::string_view trials) {
  return {model_of(arms), numbers(trials)};
}

Observations observed(const Instance& arms, std::string_view trials) {
  return observed(Problem("", arms), trials);
}

Observations counted(const std::vector<long>& successes, const std::vector<long>& trials) {
  std::vector<Rational> means;
  means.reserve(successes.size());
  for (const long count : successes) means.emplace_back(count, std::max(trials[means.size()], 1L));
  return {model_of(Problem("", Instance(Family::kBernoulli, means))),
          {trials.begin(), trials.end()}};
}

/// The arm that `decide --looks any` names, if it names one. Most counts are seen to fail in
/// doubles, by bounds on the evidence from above.
std::optional<std::size_t> named_by(const std::vector<long>& successes,
                                    const std::vector<long>& trials, const Rational& delta) {
  const auto at = [](const std::vector<long>& list, std::size_t arm) {
    return static_cast<double>(list[arm]);
  };
  std::size_t leader = 0;
  for (std::size_t arm = 0; arm < trials.size(); ++arm) {
    if (trials[arm] == 0) return std::nullopt;
    if (successes[arm] * trials[leader] > successes[leader] * trials[arm]) leader = arm;
  }
  const double needed = std::log(static_cast<double>(trials.size()) / delta.to_double()) - 1e-6;
  for (const bool is_fine : {false, true}) {
    for (std::size_t arm = 0; arm < trials.size(); ++arm) {
      if (arm == leader) continue;
      const double high = at(successes, leader);
      const double low = at(successes, arm);
      const double most =
          is_fine ? plain_evidence(bernoulli_bets(high, at(trials, leader), 1),
                                   bernoulli_bets(low, at(trials, arm), -1),
                                   (high + low) / (at(trials, leader) + at(trials, arm)))
                  : bernoulli_ratio(high, at(trials, leader), low, at(trials, arm));
      if (most < needed) return std::nullopt;
    }
  }
  const Decision decision = check_decision(counted(successes, trials), delta, Looks::kAny, false);
  return decision.stops() ? std::optional(decision.leader) : std::nullopt;
}

/// Asks after every observation. Every other pull goes to the leader, which is how an experiment
/// flatters an arm most. On a tie any winner is wrong.
void check_peeking(int runs, long pulls_per_arm, const Rational& delta, bool reports) {
  for (const std::size_t arms : {2, 3, 5, 20}) {
    for (const double mean : {0.02, 0.5, 0.98}) {
      for (const double lead : {0.0, 0.002}) {
        std::mt19937_64 engine(arms);
        long errors = 0;
        for (int run = 0; run < runs; ++run) {
          std::vector<long> successes(arms);
          std::vector<long> trials(arms);
          std::optional<std::size_t> named;
          for (std::size_t time = 0; time < pulls_per_arm * arms && !named; ++time) {
            std::size_t arm = time / 2 % arms;
            for (std::size_t other = 0; other < arms && time % 2 == 1; ++other) {
              if (successes[other] * trials[arm] > successes[arm] * trials[other]) arm = other;
            }
            const double uniform = static_cast<double>(engine() >> 11) * 0x1p-53;
            successes[arm] += uniform < mean + (arm == 0 ? lead : 0) ? 1 : 0;
            ++trials[arm];
            named = named_by(successes, trials, delta);
          }
          errors += named && (lead == 0 || *named != 0) ? 1 : 0;
        }
        INFO(arms << " arms at " << mean << ", lead " << lead);
        if (reports) WARN(errors << " errors in " << runs << " runs");
        // The exact upper 97.5% confidence limit is below delta.
        CHECK(binomial_tails(runs, errors, delta, 64).inside.is_at_most(Rational(1, 40)));
      }
    }
  }
}

/// By the exact law of two tied arms that are pulled in turn: the chance that a winner is ever
/// named.
std::vector<double> chances_of_naming(const std::vector<double>& means, long pulls,
                                      const Rational& delta) {
  std::map<std::vector<long>, std::vector<double>> law{{{0, 0}, std::vector(means.size(), 1.0)}};
  std::vector<double> named(means.size());
  for (long time = 1; time <= pulls; ++time) {
    decltype(law) next;
    for (const auto& [before, masses] : law) {
      for (const long reward : {0, 1}) {
        std::vector<long> successes = before;
        successes[time % 2] += reward;
        std::vector<double>& after = next.try_emplace(successes, means.size()).first->second;
        for (std::size_t i = 0; i < means.size(); ++i)
          after[i] += masses[i] * (reward == 1 ? means[i] : 1 - means[i]);
      }
    }
    law.clear();
    for (auto& [successes, masses] : next) {
      // What is dropped counts as an error.
      if (std::ranges::max(masses) > 1e-10 &&
          !named_by(successes, {time / 2, (time + 1) / 2}, delta)) {
        law.emplace(successes, std::move(masses));
      } else {
        std::ranges::transform(named, masses, named.begin(), std::plus());
      }
    }
  }
  return named;
}

}  // namespace

TEST_CASE("each exact test's p-value is that of direct sums and quadrature") {
  const auto check = [](const Observations& data, std::string_view reference) {
    const Interval found = exp(-one_look_evidence(data, 0, 1, 100'000));
    const Rational value = parse_number(reference);
    INFO(reference);
    CHECK(has_digits(found, 18));
    CHECK(overlap(found, hull(Interval(value * (1 - ten_to(-20)), 128),
                              Interval(value * (1 + ten_to(-20)), 128))));
  };
  // From mpmath, at 40 digits.
  check(counted({960, 850}, {20'000, 20'000}), "0.004361727035763624473628");
  check(counted({7, 5}, {7, 30}), "0.00007692702189855890045643");
  check(observed(instance(Family::kPoisson, "3,1.6"), "10,25"), "0.007410177991927786423584");
  check(observed(instance(Family::kGeometric, "3,1.6"), "10,25"), "0.07904521161814549317387");
  const Instance normal = instance(Family::kGaussian, "1,0", "4,1");
  check(observed(normal, "50,20"), "0.002772833657622029184786");
  check(observed(unknown_variance_arms(normal), "50,20"), "0.006050821930969416160025");
  check(observed(instance(Family::kGamma, "3,2", "2.5"), "10,20"), "0.04369619932517468272935");
  // A sum that is not whole is rounded against the lead.
  check(observed(instance(Family::kPoisson, "3.09,1.57"), "10,25"), "0.007410177991927786423584");
}

TEST_CASE("an exact test that runs out of terms only widens") {
  const Observations data = counted({960, 850}, {20'000, 20'000});
  const Interval whole = one_look_evidence(data, 0, 1, 100'000);
  for (const long terms : {1, 5, 30}) CHECK(inside(whole, one_look_evidence(data, 0, 1, terms)));
}

TEST_CASE("at one look, two tied arms give a winner at most delta of the time, by exact law") {
  constexpr long kFirst = 14;
  constexpr long kSecond = 25;
  std::vector<std::pair<long, long>> named;
  for (long first = 0; first <= kFirst; ++first) {
    for (long second = 0; second <= kSecond; ++second) {
      if (check_decision(counted({first, second}, {kFirst, kSecond}), Rational(1, 5), Looks::kOne,
                         false)
              .stops())
        named.emplace_back(first, second);
    }
  }
  double greatest = 0;
  for (int percent = 1; percent < 100; ++percent) {
    const auto chance = [mean = percent / 100.0](long count, long trials) {
      double value = std::pow(mean, count) * std::pow(1 - mean, trials - count);
      for (long i = 0; i < count; ++i)
        value *= static_cast<double>(trials - i) / static_cast<double>(i + 1);
      return value;
    };
    double sum = 0;
    for (const auto& [first, second] : named)
      sum += chance(first, kFirst) * chance(second, kSecond);
    greatest = std::max(greatest, sum);
  }
  CHECK(greatest < 0.2);
  CHECK(greatest > 0.1);
}

TEST_CASE("the evidence at any look is that of a plain implementation, less the bets left out") {
  const auto check = [](const Observations& data, const PlainBets& high, const PlainBets& low,
                        double from, double to) {
    const double plain = least_plain_evidence(high, low, from, to);
    const Interval found = any_look_evidence(data, 0, 1, std::nullopt, 200);
    INFO(from << " to " << to << ": " << plain);
    CHECK(plain > 2);
    CHECK(found.lower_double() <= plain);
    CHECK(found.lower_double() > plain - 0.1);
  };
  check(counted({960, 800}, {20'000, 20'000}), bernoulli_bets(960, 20'000, 1),
        bernoulli_bets(800, 20'000, -1), 0.035, 0.055);
  check(counted({17, 300}, {20, 1000}), bernoulli_bets(17, 20, 1), bernoulli_bets(300, 1000, -1),
        0.2, 0.5);
  check(counted({12, 0}, {300, 400}), bernoulli_bets(12, 300, 1), bernoulli_bets(0, 400, -1), 0,
        0.06);

  const auto normal = [](double mean, double variance, double trials, double side) -> PlainBets {
    return [=](double size, double level) {
      const double stake = side * size / std::sqrt(2.5);
      return trials * (stake * (mean - level) - stake * stake * variance / 2);
    };
  };
  check(observed(instance(Family::kGaussian, "1,0", "4,1"), "120,50"), normal(1, 4, 120, 1),
        normal(0, 1, 50, -1), -0.2, 1.2);
  const auto poisson = [](double sum, double trials, double side) -> PlainBets {
    return [=](double size, double level) {
      return side * size * sum - trials * level * std::expm1(side * size);
    };
  };
  check(observed(instance(Family::kPoisson, "3,1.6"), "40,50"), poisson(120, 40, 1),
        poisson(80, 50, -1), 1.5, 3.2);
  const auto geometric = [](double sum, double trials, double side) -> PlainBets {
    return [=](double size, double level) {
      return side * size * sum -
             (sum + trials) * std::log((1 + level * std::exp(side * size)) / (1 + level));
    };
  };
  check(observed(instance(Family::kGeometric, "3,1.6"), "140,150"), geometric(420, 140, 1),
        geometric(240, 150, -1), 1.5, 3.2);
  const auto gamma = [](double mean, double shape, double side) -> PlainBets {
    return [=](double size, double level) {
      const double moved = level * std::exp(side * size);
      return shape * (std::log(level / moved) + mean / level - mean / moved);
    };
  };
  check(observed(instance(Family::kGamma, "3,2", "2.5"), "80,100"), gamma(3, 200, 1),
        gamma(2, 250, -1), 1.8, 3.2);
  const auto bounded = [](double one, double other, double side) -> PlainBets {
    return [=](double size, double level) {
      const auto term = [&](double x) {
        return std::log1p(std::expm1(size) * (side > 0 ? x - 1 : 5 - x) / 4);
      };
      return 100 * (term(one) + term(other) - 2 * term(level));
    };
  };
  check(observed(bounded_problem(RewardRange({1, 5}), rows("2,5;1.5,4"), rows("0.5,0.5;0.5,0.5")),
                 "200,200"),
        bounded(2, 5, 1), bounded(1.5, 4, -1), 2.6, 3.6);
}

TEST_CASE("many rewards are bounded by a few, at little cost in evidence") {
  constexpr long kRewards = 1000;
  NumberTable supports(2);
  for (long i = 0; i < kRewards; ++i) {
    for (const long arm : {0, 1}) supports[arm].emplace_back(i * i, (4 + arm) * kRewards * 300);
  }
  const auto bets = [&](std::size_t arm, double side) -> PlainBets {
    std::vector<double> rewards;
    for (const Rational& reward : supports[arm]) rewards.push_back(reward.to_double());
    return [=, gains = std::map<double, double>()](double size, double level) mutable {
      const auto term = [&, k = std::expm1(size)](double x) {
        return std::log1p(k * (side > 0 ? x : 1 - x));
      };
      if (!gains.contains(size)) {
        for (const double reward : rewards) gains[size] += term(reward);
      }
      return gains[size] - kRewards * term(level);
    };
  };
  const double plain = least_plain_evidence(bets(0, 1), bets(1, -1), 0.2, 0.3);
  const NumberTable chances(2, std::vector(kRewards, Rational(1, kRewards)));
  const Interval found = any_look_evidence(
      observed(bounded_problem(RewardRange({0, 1}), supports, chances), "1000,1000"), 0, 1,
      std::nullopt, 100);
  CHECK(plain > 5);
  CHECK(found.lower_double() <= plain);
  CHECK(found.lower_double() > plain - 0.2);
}

TEST_CASE("a steady arm with few trials beats a noisy one with many") {
  for (const auto& [variances, trials] : {std::pair{"1e-8,1", "1,1e7"}, {"1e-6,1", "3,1e6"}}) {
    CHECK(check_decision(observed(instance(Family::kGaussian, "0.01,0", variances), trials),
                         Rational(1, 20), Looks::kAny, false)
              .stops());
  }
}

TEST_CASE("with unknown variances, the evidence is that of two mixture t-tests") {
  const auto wealth = [](double lead, double variance, double trials) {
    double sum = 0;
    double total = 0;
    for (int i = 0; i < 145; ++i) {
      const double weight = std::pow(49.0 + (i - 24) * (i - 24), -2);
      // As Wang and Ramdas write it, from the sums of the rewards and of their squares.
      const double c2 = std::pow(std::ldexp(i % 2 == 0 ? 256 : 181, -i / 2), -2);
      const double squares = (trials + c2) * ((trials - 1) * variance + trials * lead * lead);
      sum += weight * std::sqrt(c2 / (trials + c2)) *
             std::pow(squares / (squares - std::pow(trials * lead, 2)), trials / 2);
      total += weight;
    }
    return std::max(sum / total, 1.0);
  };
  double plain = HUGE_VAL;
  for (int i = 0; i <= 300; ++i) {
    const double both = wealth(1 - i / 300.0, 4, 300) * wealth(i / 300.0, 1, 100);
    plain = std::min(plain, std::log(both / (1 + std::log(both))));
  }
  const Interval found = any_look_evidence(
      observed(unknown_variance_arms(instance(Family::kGaussian, "1,0", "4,1")), "300,100"), 0, 1,
      std::nullopt, 200);
  CHECK(plain > 5);
  CHECK(found.lower_double() <= plain);
  CHECK(found.lower_double() > plain - 0.1);
}

TEST_CASE("asked after every observation, a decision errs less than delta of the time") {
  check_peeking(30, 40, Rational(1, 2), false);
}

TEST_CASE("asked after every observation of long runs, a decision keeps to delta", "[.long]") {
  check_peeking(1000, 2000, Rational(1, 10), true);
}

TEST_CASE("asked after every observation, two tied arms keep to delta by exact law") {
  for (const double chance : chances_of_naming({0.1, 0.5, 0.9}, 28, Rational(1, 2))) {
    CHECK(chance < 0.5);
    CHECK(chance > 1e-4);
  }
}

TEST_CASE("two tied arms keep to delta by exact law, for 300 observations", "[.long]") {
  for (const double chance : chances_of_naming({0.02, 0.5, 0.98}, 300, Rational(1, 10))) {
    WARN(chance);
    CHECK(chance < 0.1);
  }
}

TEST_CASE("the planned trials name the winner at the same means, and half of them do not") {
  Draws draws(14);
  int planned = 0;
  for (int trial = 0; trial < 24; ++trial) {
    const Instance arms = draws.instance(static_cast<Family>(trial % kFamilies.size()), 4);
    const Rational delta = draws.one_in(2) ? Rational(1, 20) : ten_to(-6);
    Problem problem("", arms);
    if (arms.family() == Family::kGaussian && draws.one_in(2))
      problem = unknown_variance_arms(arms);
    const std::vector<Rational> trials(arms.size(), 3);
    INFO(describe(arms) << " " << problem.family << " " << delta.to_string());
    const Advice advice = advise(problem, trials, delta, Looks::kAny, 6);
    if (!advice.trials) continue;
    ++planned;
    const auto stops_after = [&](const Rational& part) {
      Observations more = advice.data;
      for (std::size_t arm = 0; arm < arms.size(); ++arm)
        more.trials[arm] = trials[arm] + floor(part * Rational::from_double((*advice.trials)[arm]));
      return check_decision(more, delta, Looks::kAny, false).stops();
    };
    CHECK(stops_after(1));
    // A few trials are rounded up by much.
    if (std::ranges::max(*advice.trials) > 200) CHECK_FALSE(stops_after(Rational(1, 2)));
  }
  CHECK(planned > 10);
}

TEST_CASE("a lower mean is better exactly where the mirror image's higher one is") {
  for (const Looks looks : {Looks::kAny, Looks::kOne}) {
    for (const long infections : {8, 16, 24}) {
      const Rational delta(1, 20);
      const Decision lower =
          check_decision(counted({infections, 5, 40}, {200, 200, 200}), delta, looks, true);
      const Decision higher = check_decision(counted({200 - infections, 195, 160}, {200, 200, 200}),
                                             delta, looks, false);
      CHECK(lower.leader == 1);
      CHECK(lower.is_beaten == higher.is_beaten);
      CHECK(lower.is_beaten[2]);
    }
  }
}

}  // namespace armbound::test
