// Exact laws, against sums in rationals over every history, none merged with another.

#include <map>
#include <optional>
#include <string>

#include "proofs-check/numeric/tails.hpp"
#include "proofs-check/theorems/exact/chain.hpp"
#include "proofs-check/theorems/exact/kl_limit.hpp"
#include "proofs-check/theorems/exact/known_arm.hpp"
#include "tests/proofs-check/theorems/plain_rules.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/closed_forms.hpp"

namespace armbound::test {
namespace {

/// The members of a `Law`, and the KL to the law under other means, from their definitions.
class Enumeration {
 public:
  /// The event `wins` is about the arm `best`.
  Enumeration(PlainRule rule, const std::vector<Rational>& means, std::vector<Rational> other,
              std::size_t best, long horizon)
      : pulls(means.size()),
        choices(means.size()),
        rule_(std::move(rule)),
        means_(means),
        other_(std::move(other)),
        best_(best),
        horizon_(horizon) {
    unfold(Past(means.size()), 1, std::nullopt);
  }

  std::vector<Rational> pulls;
  std::vector<Rational> choices;
  Rational undecided;
  std::map<long, Rational> stopping_times;
  /// That the best arm is the answer, and that it has over half the pulls.
  Rational named;
  Rational majority;
  Interval kl = finely(0);

 private:
  void unfold(const Past& past, const Rational& mass, std::optional<std::size_t> committed) {
    const long time = std::ssize(past.order);
    const auto [kind, chances] = committed ? with_arm(Move::kPull, past, *committed) : rule_(past);
    if (kind == Move::kPull && time == horizon_) {
      if (!committed) undecided = undecided + mass;
      return finish(past, mass);
    }
    for (std::size_t arm = 0; arm < chances.size(); ++arm) {
      const Rational part = mass * chances[arm];
      if (part == 0) continue;
      if (kind != Move::kPull) choices[arm] = choices[arm] + part;
      if (kind == Move::kCommit) {
        unfold(past, part, arm);
      } else if (kind == Move::kAnswer) {
        stopping_times[time] = stopping_times[time] + part;
        if (arm == best_) named = named + part;
        finish(past, part);
      } else {
        if (means_[arm] > 0) unfold(past.after(arm, 1), part * means_[arm], committed);
        if (means_[arm] < 1) unfold(past.after(arm, 0), part * (1 - means_[arm]), committed);
      }
    }
  }

  void finish(const Past& past, const Rational& mass) {
    // The rule's own coins are the same under both laws, and cancel.
    Rational inverse_ratio = 1;
    for (std::size_t arm = 0; arm < pulls.size(); ++arm) {
      pulls[arm] = pulls[arm] + mass * past.pulls[arm];
      inverse_ratio =
          inverse_ratio * past.likelihood(arm, other_[arm]) / past.likelihood(arm, means_[arm]);
    }
    kl = kl - finely(mass) * log(finely(inverse_ratio));
    if (2 * past.pulls[best_] > horizon_) majority = majority + mass;
  }

  PlainRule rule_;
  std::vector<Rational> means_;
  std::vector<Rational> other_;
  std::size_t best_;
  long horizon_;
};

void check_law(const Law& law, const Enumeration& sums, bool stops) {
  for (std::size_t arm = 0; arm < sums.pulls.size(); ++arm) {
    CHECK(pins(law.pulls[arm], sums.pulls[arm]));
    CHECK(pins(law.choices[arm], sums.choices[arm]));
  }
  CHECK(pins(law.undecided, sums.undecided));
  CHECK(pins(law.wins, stops ? sums.named : sums.majority));
  CHECK(pins(law.loses, 1 - (stops ? sums.named : sums.majority)));
  REQUIRE(law.stopping_times.size() == sums.stopping_times.size());
  for (const auto& [time, chance] : sums.stopping_times)
    CHECK(pins(law.stopping_times.at(time), chance));
}

/// In weights, and in intervals. The other means are inside (0, 1).
void check_rule(const std::function<std::unique_ptr<Rule>()>& make, const PlainRule& plain,
                const char* means, const char* other, long horizon) {
  CAPTURE(means, other, horizon);
  const Instance arms = instance(Family::kBernoulli, means);
  const std::size_t best = arms.best_arms().front();
  const Enumeration own(plain, arms.means(), numbers(other), best, horizon);
  const Enumeration against(plain, numbers(other), numbers(other), best, horizon);
  for (const long bits : {96, 200}) {
    const std::unique_ptr<Rule> rule = make();
    const Laws laws = exact_laws(*rule, arms, numbers(other), horizon, bits);
    CHECK(own.stopping_times.empty() != rule->stops());
    check_law(laws.own, own, rule->stops());
    check_law(laws.against.value(), against, rule->stops());
    CHECK(pins(laws.history_kl, own.kl));
    CHECK(pins(decomposition_of(laws.own, arms.means(), numbers(other)), own.kl));
  }
}

TEST_CASE("exact: UCB and KL-UCB") {
  for (const auto& [make, plain] :
       {std::pair(&ucb_rule, &plain_ucb), std::pair(&kl_ucb_rule, &plain_kl_ucb)}) {
    check_rule(std::bind_front(make, 2), plain, "0.6,0.4", "0.6,0.7", 8);
    check_rule(std::bind_front(make, 2), plain, "0,1", "1/3,0.5", 6);
    check_rule(std::bind_front(make, 3), plain, "0.2,0.7,0.5", "0.9,0.7,0.4", 7);
  }
}

TEST_CASE("exact: rewards drawn ahead of time give the law of rewards drawn round by round") {
  constexpr long kDepth = 5;
  const Instance arms = instance(Family::kBernoulli, "0.6,1/3");
  // The mean pulls of the first arm, when UCB reads down each arm's column of a table of bits.
  const std::function<Rational(unsigned, const Past&)> read = [&](unsigned table,
                                                                  const Past& past) {
    if (std::ssize(past.order) == kDepth) return Rational(past.pulls[0]);
    const std::vector<Rational> chances = plain_ucb(past).chances;
    Rational sum;
    for (const long arm : {0, 1}) {
      const long reward = table >> (arm * kDepth + past.pulls[arm]) & 1;
      if (chances[arm] > 0) sum = sum + chances[arm] * read(table, past.after(arm, reward));
    }
    return sum;
  };
  Rational pulls;
  for (unsigned table = 0; table < 1U << 2 * kDepth; ++table) {
    Rational mass = 1;
    for (long cell = 0; cell < 2 * kDepth; ++cell) {
      const Rational& mean = arms.means()[cell / kDepth];
      mass = mass * ((table >> cell & 1) != 0 ? mean : 1 - mean);
    }
    pulls = pulls + mass * read(table, Past(2));
  }
  CHECK(pins(exact_laws(*ucb_rule(2), arms, {}, kDepth, 96).own.pulls[0], pulls));
}

TEST_CASE("exact: Thompson sampling") {
  const std::vector<BetaPrior> two{{2, 1}, {1, 3}};
  check_rule([&] { return thompson_rule(two); }, plain_thompson(two), "0.6,0.4", "0.6,0.7", 4);
  check_rule([&] { return thompson_rule(two); }, plain_thompson(two), "0,1", "1/3,0.5", 4);
  const std::vector<BetaPrior> three{{1, 1}, {2, 1}, {1, 2}};
  check_rule([&] { return thompson_rule(three); }, plain_thompson(three), "0.2,0.7,0.5",
             "0.9,0.7,0.4", 3);
}

TEST_CASE("exact: explore-then-commit, with a horizon before, at and after the commitment") {
  for (const long horizon : {5, 6, 8}) {
    check_rule([] { return explore_then_commit_rule(3, 2); }, plain_explore_then_commit(2),
               "0.2,0.7,0.5", "0.9,0.7,0.4", horizon);
  }
}

TEST_CASE("exact: beside a known arm, by recursion and in closed form") {
  // Two successes in four pulls tie with the known arm, and do not beat it.
  const PlainRule plain = plain_beside_known_arm({1, 2}, 4);
  for (const char* means : {"0.5,0.6", "0.5,0.1", "0.5,1", "0.5,0"}) {
    check_rule([] { return known_arm_rule({1, 2}, 4); }, plain, means, "0.5,0.3", 9);
    const Instance arms = instance(Family::kBernoulli, means);
    const Enumeration sums(plain, arms.means(), numbers("0.5,0.3"), arms.best_arms().front(), 9);
    const Laws closed = known_arm_laws(arms, numbers("0.5,0.3"), 4, 9, 128);
    check_law(closed.own, sums, false);
    CHECK(pins(closed.history_kl, sums.kl));
  }
}

TEST_CASE("exact: the closed form beside a known arm agrees with the recursion at length") {
  for (const char* means :
       {"0.5,0.6", "1/3,0.1", "0,0.2", "1,0.9", "0.5,1", "0.5,0", "0.5,1e-30"}) {
    for (const long explore : {1, 30, 101}) {
      CAPTURE(means, explore);
      const Instance arms = instance(Family::kBernoulli, means);
      const std::vector<Rational> against{arms.means()[0], {7, 10}};
      const Laws closed = known_arm_laws(arms, against, explore, 150, 200);
      const Laws followed =
          exact_laws(*known_arm_rule(arms.means()[0], explore), arms, against, 150, 200);
      CHECK(overlap(closed.history_kl, followed.history_kl));
      CHECK(overlap(closed.own.wins, followed.own.wins));
      for (const std::size_t arm : {0, 1}) {
        CHECK(has_digits(closed.own.pulls[arm], 40));
        CHECK(overlap(closed.own.pulls[arm], followed.own.pulls[arm]));
      }
    }
  }
  // By symmetry.
  CHECK(binomial_tails(999'999'999, 499'999'999, {1, 2}, 128).outside.contains({1, 2}));
}

TEST_CASE("exact: uniform sampling, with either threshold") {
  // On sure arms the ratio after 4 pulls is 16, and so is 2 t / delta: that does not stop.
  for (const Confidence& confidence :
       {Confidence{{1, 2}, false}, Confidence{Rational(1, 2) + ten_to(-60), false},
        Confidence{{1, 2}, true}}) {
    for (const char* means : {"0.8,0.3", "1,0"}) {
      check_rule([&] { return uniform_rule(2, confidence); }, plain_uniform(confidence), means,
                 "0.5,0.55", 8);
    }
  }
  const Confidence loose{{9, 10}, false};
  check_rule([&] { return uniform_rule(3, loose); }, plain_uniform(loose), "0.2,0.9,0.1",
             "0.5,0.4,0.1", 9);
}

TEST_CASE("exact: KL-LUCB") {
  const Confidence heuristic{{9, 10}, true};
  check_rule([&] { return kl_lucb_rule(2, heuristic); }, plain_kl_lucb(heuristic.delta), "0.3,0.8",
             "0.55,0.5", 8);

  // After n pulls of each of two sure arms, the limits are exp(-beta / n) and 1 less that.
  long rounds = 1;
  const auto beta = [&] {
    const double x = std::log(405.5 * 2 * std::pow(static_cast<double>(rounds), 1.1) / 0.1);
    return x + std::log(x);
  };
  while (beta() >= static_cast<double>(rounds) * std::log(2.0)) ++rounds;
  const Laws proven = exact_laws(*kl_lucb_rule(2, {{1, 10}, false}),
                                 instance(Family::kBernoulli, "1,0"), {}, 60, 96);
  CHECK(pins(length_of(proven.own), 2 * rounds));
}

TEST_CASE("exact: the tuned test") {
  const auto check = [](const char* tuned, const std::vector<long>& block, const char* other) {
    const Instance arms = instance(Family::kBernoulli, tuned);
    check_rule(
        [&] {
          return tuned_test_rule(arms, block, {1, 4});
        },
        plain_tuned_test(arms.means(), block, {1, 4}), tuned, other, 9);
  };
  check("0.8,0.3", {2, 1}, "0.5,0.55");
  check("0.9,0.1,0.4", {1, 1, 2}, "0.5,0.1,0.6");
  // After one block the ratio is just 1 / delta, which is enough.
  check("1,0", {1, 1}, "0.5,0.5");
}

TEST_CASE("exact: the KL is infinite once an impossible reward can be seen") {
  const auto kl = [](const char* other, long horizon) {
    const Instance arms = instance(Family::kBernoulli, "0.5,0.4");
    return exact_laws(*ucb_rule(2), arms, numbers(other), horizon, 96).history_kl;
  };
  CHECK(kl("0.5,1", 1).is_zero());
  CHECK(kl("0.5,1", 2).is_infinity());
  CHECK(kl("0.5,0.4", 5).is_zero());
}

TEST_CASE("exact: a KL lower limit has a closed form at means of 0, 1/2 and 1") {
  const Interval level(3, 128);
  const Interval decay = exp(finely({-3, 10}));
  CHECK(kl_lower_limit(10, 0, level).is_zero());
  CHECK(pins(kl_lower_limit(10, 5, level),
             (finely(1) - sqrt(finely(1) - square(decay))) / finely(2)));
  CHECK(pins(kl_lower_limit(10, 10, level), decay));
}

using Sides = std::map<std::string, std::pair<Interval, Interval>>;

/// `sides` are those of the links beyond the three about the event, whose chances are p and q.
void check_chain(const std::vector<Link>& chain, const Interval& kl, const Rational& p,
                 const Rational& q, Sides sides) {
  sides["data processing"] = {kl, coin_kl(p, q)};
  sides["Pinsker"] = {coin_kl(p, q), finely(2 * (p - q) * (p - q))};
  sides["Bretagnolle-Huber"] = {finely(1 - p + q), exp(-kl) / finely(2)};
  CHECK(chain.size() == sides.size());
  for (const Link& link : chain) {
    CAPTURE(link.name);
    CHECK(pins(link.larger, sides.at(link.name).first));
    CHECK(pins(link.smaller, sides.at(link.name).second));
    CHECK(link.slack().is_positive());
  }
}

TEST_CASE("exact: each link of the chain to a bound on regret is what it says") {
  const Instance arms = instance(Family::kBernoulli, "0.6,0.4");
  const std::vector<Rational> other = numbers("0.6,0.7");
  const Enumeration p(plain_ucb, arms.means(), other, 0, 6);
  const Enumeration q(plain_ucb, other, other, 0, 6);
  const Interval regrets = finely(p.pulls[1] / 5 + q.pulls[0] / 10);
  Sides sides;
  sides["data processing on pulls"] = {p.kl, coin_kl(p.pulls[0] / 6, q.pulls[0] / 6)};
  sides["regret from the event"] = {regrets, finely(3 * ((1 - p.majority) / 5 + q.majority / 10))};
  sides["the bound"] = {regrets, finely({6, 40}) * exp(-p.kl)};
  const Laws laws = exact_laws(*ucb_rule(2), arms, other, 6, 128);
  check_chain(chain_of(laws, arms, other, 6, std::nullopt), p.kl, p.majority, q.majority, sides);
}

TEST_CASE("exact: each link of the chain to a bound on the stopping time is what it says") {
  const Instance arms = instance(Family::kBernoulli, "0.8,0.3");
  const std::vector<Rational> other = numbers("0.5,0.55");
  const Rational delta(1, 4);
  const PlainRule plain = plain_tuned_test(arms.means(), {1, 1}, delta);
  const Enumeration p(plain, arms.means(), other, 0, 8);
  const Enumeration q(plain, other, other, 0, 8);
  const Interval length = finely(p.pulls[0] + p.pulls[1]);
  const Interval richest = coin_kl({4, 5}, {1, 2});
  Sides sides;
  sides["soundness"] = {coin_kl(p.named, q.named), coin_kl(p.named, delta)};
  sides["pulls from information"] = {length, p.kl / richest};
  sides["the bound"] = {length, coin_kl(p.named, delta) / richest};
  const Laws laws = exact_laws(*tuned_test_rule(arms, {1, 1}, delta), arms, other, 8, 128);
  check_chain(chain_of(laws, arms, other, 8, delta), p.kl, p.named, q.named, sides);
  CHECK(pins(error_of(*laws.against, other), q.named));
  CHECK(error_of(laws.own, arms.means()).is_zero());
}

TEST_CASE("exact: the best exploration has the least of the larger of two regrets") {
  constexpr long kRounds = 60;
  // The chance of more than n / 2 successes in n pulls.
  const auto keeps = [](const Rational& mean, long n) {
    Rational sum;
    Rational ways = 1;
    for (long k = 0; k <= n; ways = ways * (n - k) / (k + 1), ++k) {
      if (2 * k > n) sum = sum + ways * power(mean, k) * power(1 - mean, n - k);
    }
    return sum;
  };
  std::map<Rational, long> lengths;
  for (long n = 1; n <= kRounds; ++n) {
    const Rational missed = (kRounds - n) * (1 - keeps({7, 10}, n)) / 5;
    const Rational wasted = (n + (kRounds - n) * keeps({7, 20}, n)) * Rational(3, 20);
    lengths[std::max(missed, wasted)] = n;
  }
  const BestExploration best = best_exploration({1, 2}, {7, 10}, {7, 20}, kRounds, 128);
  CHECK(best.is_unique);
  CHECK(best.explore == lengths.begin()->second);
  CHECK(pins(best.worst_regret, lengths.begin()->first));
}

}  // namespace
}  // namespace armbound::test
