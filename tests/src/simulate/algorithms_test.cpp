#include <numbers>
#include <random>

#include "src/simulate/policies/list.hpp"
#include "tests/src/simulate/plain_play.hpp"

namespace armbound::test {
namespace {

double ucb(const PlainRun& run, std::size_t arm) {
  return run.mean(arm) +
         std::sqrt(2 * run.arms.dispersions[arm] * std::log(run.time) / run.pulls[arm]);
}

double kl_ucb(const PlainRun& run, std::size_t arm) {
  return run.limit(arm, std::log(run.time), 1);
}

double moss(const PlainRun& run, std::size_t arm) {
  const double share = 80 / (static_cast<double>(run.size()) * run.pulls[arm]);
  return run.mean(arm) +
         run.range(arm) * std::sqrt(std::max(std::log(share), 0.0) / run.pulls[arm]);
}

double imed(const PlainRun& run, std::size_t arm) {
  const double best = run.mean(run.maximisers([&](auto a) { return run.mean(a); }).front());
  return -run.pulls[arm] * run.divergence(arm, run.mean(arm), best) - std::log(run.pulls[arm]);
}

void pull_all(PlainRun& run, const std::vector<std::size_t>& arms, double until) {
  for (const std::size_t arm : arms) {
    while (run.pulls[arm] < until) run.pull(arm);
  }
}

std::size_t reject_successively(PlainRun& run, double budget) {
  const auto arms = static_cast<double>(run.size());
  double harmonic = 0.5;
  for (double i = 2; i <= arms; ++i) harmonic += 1 / i;
  auto left = run.all_arms();
  for (double k = 1; k < arms; ++k) {
    pull_all(run, left, std::ceil((budget - arms) / (harmonic * (arms + 1 - k)) - 1e-9));
    left = run.keep(left.size() - 1, left, run.sums);
  }
  return left.front();
}

std::size_t halve(PlainRun& run, double budget) {
  const double phases = std::ceil(std::log2(static_cast<double>(run.size())));
  auto left = run.all_arms();
  while (left.size() > 1) {
    std::vector<double> gains = run.sums;
    pull_all(run, left,
             run.pulls[left[0]] + std::floor(budget / (static_cast<double>(left.size()) * phases)));
    for (const std::size_t arm : left) gains[arm] = run.sums[arm] - gains[arm];
    left = run.keep((left.size() + 1) / 2, left, gains);
  }
  return left.front();
}

std::size_t spread_evenly(PlainRun& run, double budget) {
  pull_all(run, run.all_arms(), std::floor(budget / static_cast<double>(run.size())));
  return run.keep(1, run.all_arms(), run.sums).front();
}

/// Thompson sampling on the standard library's distributions.
class PlainThompson final : public Policy {
 public:
  PlainThompson(const Arms& arms, std::vector<double> prior)
      : arms_(arms), prior_(std::move(prior)) {}

  std::optional<std::size_t> choose(const History& history) override {
    if (history.time() == 0) engine_.seed(static_cast<std::uint32_t>(0x1p32 * history.uniform()));
    const bool is_improper = prior_.empty() && arms_.family != Family::kBernoulli;
    if (is_improper && history.time() < history.arms()) return history.time();
    std::vector<double> draws(history.arms());
    for (std::size_t arm = 0; arm < draws.size(); ++arm) {
      draws[arm] =
          draw(static_cast<double>(history.pulls(arm)), history.sum(arm), arms_.dispersions[arm]);
    }
    return std::max_element(draws.begin(), draws.end()) - draws.begin();
  }

 private:
  double draw(double pulls, double sum, double dispersion) {
    const auto gamma = [&](double shape) { return std::gamma_distribution(shape)(engine_); };
    const auto prior = [&](int i, double absent) { return prior_.empty() ? absent : prior_[i]; };
    if (arms_.family == Family::kBernoulli) {
      const double successes = gamma(prior(0, 1) + sum);
      return successes / (successes + gamma(prior(1, 1) + pulls - sum));
    }
    if (arms_.family == Family::kGaussian) {
      const double before = std::pow(prior(1, HUGE_VAL), -2);
      const double after = before + pulls / dispersion;
      return std::normal_distribution((prior(0, 0) * before + sum / dispersion) / after,
                                      1 / std::sqrt(after))(engine_);
    }
    if (arms_.family == Family::kPoisson) return gamma(prior(0, 0.5) + sum) / (prior(1, 0) + pulls);
    if (arms_.family == Family::kGeometric) {
      const double successes = gamma(prior(0, 0) + pulls);
      const double chance = successes / (successes + gamma(prior(1, 0.5) + sum));
      return (1 - chance) / chance;
    }
    return (prior(1, 0) + sum / dispersion) / gamma(prior(0, 0) + pulls / dispersion);
  }

  const Arms& arms_;
  std::vector<double> prior_;
  std::mt19937 engine_;
};

std::vector<Experiment> every_algorithm() {
  std::vector<Experiment> all{{.delta = Rational(1, 4), .tracking = Tracking::kCumulative}};
  for (const char* name :
       {"track-and-stop", "best-challenger", "top-two", "kl-lucb", "ugape", "racing", "uniform",
        "witness", "ttts", "t3c", "ttucb", "frank-wolfe", "game", "betting"}) {
    all.push_back({.algorithm = name, .delta = Rational(1, 4)});
  }
  for (const char* name :
       {"explore-then-commit", "ucb", "kl-ucb", "thompson", "imed", "moss", "ossb"}) {
    all.push_back({.algorithm = name, .horizon = 30});
  }
  for (const char* name : {"ugape", "successive-rejects", "sequential-halving", "uniform"}) {
    all.push_back({.algorithm = name, .budget = 16});
  }
  return all;
}

}  // namespace

TEST_CASE("index policies make the pulls, and have the regret, of plain implementations") {
  for (const Instance& truth : instances_with_ties()) {
    check_same_regret(truth, {.algorithm = "kl-ucb", .runs = 8}, by_index(kl_ucb));
    check_same_regret(truth, {.algorithm = "imed", .runs = 20}, by_index(imed, 1e-12));
    if (!truth.facts().is_sub_gaussian) continue;
    check_same_regret(truth, {.algorithm = "ucb", .runs = 40}, by_index(ucb));
    check_same_regret(truth, {.algorithm = "moss", .runs = 40}, by_index(moss));
  }
}

TEST_CASE("index policies leap to where plain implementations step") {
  for (const Instance& truth : instances_with_ties()) {
    check_same_regret(truth, {.algorithm = "kl-ucb", .runs = 1}, by_index(kl_ucb), 400);
    if (!truth.facts().is_sub_gaussian) continue;
    check_same_regret(truth, {.algorithm = "ucb", .runs = 2}, by_index(ucb), 3000);
  }
}

TEST_CASE("explore-then-commit makes the pulls of a plain implementation") {
  for (const Instance& truth : instances_with_ties()) {
    Experiment experiment{.algorithm = "explore-then-commit", .explore = 3, .runs = 40};
    std::size_t chosen = 0;
    check_same_regret(truth, experiment, [&](PlainRun& run) {
      const auto time = static_cast<std::size_t>(run.time);
      if (time == 3 * run.size()) chosen = run.keep(1, run.all_arms(), run.sums).front();
      return time < 3 * run.size() ? time % run.size() : chosen;
    });
    // A sample mean can equal the known one, which is not enough.
    const Rational known = truth.family() == Family::kBernoulli ? Rational(1, 3) : 2;
    std::vector<Rational> spreads = truth.parameters();
    spreads.resize(std::min<std::size_t>(spreads.size(), 2));
    experiment.known_first_arm = true;
    check_same_regret({truth.family(), {known, truth.means()[1]}, spreads}, experiment,
                      [&](PlainRun& run) {
                        if (run.time == 3) chosen = run.mean(1) > known.to_double() ? 1 : 0;
                        return run.time < 3 ? 1 : chosen;
                      });
  }
}

TEST_CASE("algorithms with a budget make the pulls of plain implementations") {
  for (const Instance& truth : instances_with_ties()) {
    for (const std::uint64_t budget : {15, 52}) {
      const auto check = [&](const char* name, auto play) {
        INFO(describe(truth) << " " << name << " " << budget);
        const Simulation tuned = check_same_runs(
            truth, {.algorithm = name, .budget = budget, .runs = 40}, [&](PlainRun& run) {
              return truth.means()[play(run, static_cast<double>(budget))] == truth.best_mean();
            });
        CHECK(tuned.stopping_times.rbegin()->first <= budget);
      };
      check("successive-rejects", reject_successively);
      check("sequential-halving", halve);
      check("uniform", spread_evenly);
    }
  }
}

TEST_CASE("Thompson sampling on Bernoulli arms makes the pulls of plain Gamma variates") {
  // Marsaglia and Tsang's, on the simulator's counters.
  const auto gamma = [](const PlainRun& run, std::size_t arm, std::size_t side, double shape) {
    const double d = shape - 1.0 / 3;
    for (std::uint32_t attempt = 0;; ++attempt) {
      const std::size_t place = attempt == 0 ? side : 0;
      const auto u = run.short_uniforms(attempt, attempt == 0 ? arm : arm + (side << 20));
      const double angle = 2 * std::numbers::pi * (u[1] - 0.5);
      const double x =
          std::sqrt(-2 * std::log(u[0])) * (place == 0 ? std::cos(angle) : std::sin(angle));
      const double v = std::pow(1 + x / std::sqrt(9 * d), 3);
      if (v > 0 && std::log1p(-u.at(2 + place)) < x * x / 2 + d * (1 - v + std::log(v)))
        return d * v;
    }
  };
  // Under the last prior, the largest two draws are often too close for single precision.
  for (const long prior : {1L, 3L, 10'000'000'000L}) {
    for (const Instance& truth : {instance(Family::kBernoulli, "0.9,0.02,1,0"),
                                  many_arms(Family::kBernoulli, 14, {1, 2}, {1, 50})}) {
      const auto shape = static_cast<double>(prior);
      for_each_target([&] {
        check_same_regret(truth, {.algorithm = "thompson", .prior = {prior, 2 * prior}, .runs = 19},
                          [&](PlainRun& run) {
                            return run
                                .maximisers([&](std::size_t arm) {
                                  return gamma(run, arm, 0, shape + run.sums[arm]) /
                                         gamma(run, arm, 1,
                                               2 * shape + run.pulls[arm] - run.sums[arm]);
                                })
                                .front();
                          });
      });
    }
  }
}

TEST_CASE("Thompson sampling has the law of a plain implementation") {
  for (const Instance& truth : easy_instances()) {
    const Arms arms(truth);
    for (const std::vector<double>& prior : {std::vector<double>{}, {0.5, 3}}) {
      INFO(describe(truth) << (prior.empty() ? "" : ", with a prior"));
      Experiment experiment{.algorithm = "thompson", .horizon = 20, .runs = 20'000};
      for (const double number : prior) experiment.prior.push_back(Rational::from_double(number));
      const Simulation tuned = simulate(truth, experiment);
      const CustomAlgorithm custom{[&] { return std::make_unique<PlainThompson>(arms, prior); }};
      const Simulation plain =
          simulate(truth, {.custom = custom, .horizon = 20, .runs = 1000, .seed = 2});
      for (std::size_t arm = 0; arm < truth.size(); ++arm) {
        // The larger sample knows the spread better.
        Estimate pulls = plain.pulls[arm];
        pulls.standard_error = *tuned.pulls[arm].standard_error * std::sqrt(20.0);
        CHECK(agree(tuned.pulls[arm], pulls));
      }
    }
  }
}

TEST_CASE("Thompson sampling picks an arm with the probability that it is the best") {
  const auto check = [](Family family, const char* spread, const char* prior, double chance) {
    INFO(name_of(family) << " " << prior);
    const Simulation result =
        simulate(instance(family, "0.2,0.6", spread),
                 {.algorithm = "thompson", .horizon = 1, .prior = numbers(prior), .runs = 50'000});
    CHECK(agree(result.pulls[0], {chance, 0}));
  };
  // A Beta(n, 1) variable is below x with probability x^n, and a Gamma(1, 1) above it with e^-x.
  check(Family::kBernoulli, "", "2,3,2,1", 0.2);
  check(Family::kBernoulli, "", "1,1,30,1", 1.0 / 31);  // a tail, where rejections matter
  check(Family::kBernoulli, "", "0.5,0.5,2,1", 0.375);
  check(Family::kGaussian, "0.25,9", "1,3,-4,4", 0.841344746);
  check(Family::kPoisson, "", "0.5,1,1,3", 0.5);
  check(Family::kExponential, "", "1,3,2,1", 15.0 / 16);
  check(Family::kGamma, "0.3", "2,2,1,1", 4.0 / 9);
  check(Family::kGeometric, "", "2,3,2,1", 0.8);  // the better arm has the lower chance of success
}

TEST_CASE("the published regret is reproduced") {
  const Instance arms =
      instance(Family::kBernoulli, "0.1,0.05,0.05,0.05,0.02,0.02,0.02,0.01,0.01,0.01");
  const auto regret = [&](const char* name) {
    return simulate(arms, {.algorithm = name, .horizon = 10'000, .runs = 256})
        .curve.back()
        .regret.mean;
  };
  // As measured with banditlib.
  CHECK(std::abs(regret("kl-ucb") / 112 - 1) < 0.1);
  CHECK(std::abs(regret("thompson") / 81 - 1) < 0.1);
}

TEST_CASE("no algorithm favours an arm for its place") {
  for (Experiment experiment : every_algorithm()) {
    INFO(experiment.algorithm);
    experiment.runs = 1500;
    const Simulation first = simulate(instance(Family::kBernoulli, "0.8,0.3,0.3"), experiment);
    const Simulation last = simulate(instance(Family::kBernoulli, "0.3,0.3,0.8"), experiment);
    CHECK(agree(first.error_rate.estimate, last.error_rate.estimate));
    for (std::size_t arm = 0; arm < 3; ++arm) {
      // A run can end within a round, which goes through the arms in order.
      const double slack = experiment.delta && experiment.algorithm == "uniform" ? 0.2 : 0;
      Estimate pulls = last.pulls[2 - arm];
      *pulls.standard_error += slack;
      CHECK(agree(first.pulls[arm], pulls));
    }
  }
}

TEST_CASE("no algorithm depends on the number of threads") {
  for (const Instance& arms : {instance(Family::kBernoulli, "0.3,0.8,0.3"),
                               instance(Family::kGaussian, "0,3,1", "4,1,0.25")}) {
    for (Experiment experiment : every_algorithm()) {
      INFO(describe(arms) << " " << experiment.algorithm);
      experiment.runs = 101;
      const auto figures = [&](std::uint64_t threads) {
        experiment.threads = threads;
        const Simulation result = simulate(arms, experiment);
        std::vector<double> all{result.error_rate.estimate.mean};
        for (const Estimate& pulls : result.pulls)
          all.insert(all.end(), {pulls.mean, *pulls.standard_error});
        for (const RegretPoint& point : result.curve) all.push_back(point.regret.mean);
        return all;
      };
      CHECK(figures(1) == figures(7));
    }
  }
}

TEST_CASE("on geometric arms, each algorithm that stops errs at most delta of the time") {
  const Instance arms = instance(Family::kGeometric, "1,2,0.9");
  for (const Algorithm* algorithm : policies::kAlgorithms) {
    if (algorithm->goal != Goal::kDelta || !algorithm->fits(arms)) continue;
    const std::string_view name = algorithm->name;
    INFO(name);
    const Simulation result =
        simulate(arms, {.algorithm = std::string(name), .delta = Rational(1, 10), .runs = 100});
    CHECK(result.guarantee.proven);
    CHECK(result.capped_runs == 0);
    CHECK(result.error_rate.upper < 0.1);
  }
}

TEST_CASE("geometric arms may have a mean of 0 beside the largest allowed") {
  for (const char* means : {"0,1e12,2e11", "0,1e12,0", "0,0.5,1e-40"}) {
    const Instance arms = instance(Family::kGeometric, means);
    for (const Algorithm* algorithm : policies::kAlgorithms) {
      if (!algorithm->fits(arms)) continue;
      INFO(means << " " << algorithm->name);
      Experiment experiment{.algorithm = std::string(algorithm->name), .runs = 40};
      if (algorithm->goal == Goal::kDelta) experiment.delta = Rational(1, 100);
      if (algorithm->goal == Goal::kHorizon) experiment.horizon = 600;
      if (algorithm->goal == Goal::kBudget) experiment.budget = 600;
      const Simulation result = simulate(arms, experiment);
      CHECK(result.error_rate.count == 0);
      if (experiment.horizon) CHECK(result.pulls[1].mean > 500);
    }
  }
  CHECK_THROWS_WITH(simulate(instance(Family::kGeometric, "0,2e12"), {.delta = Rational(1, 10)}),
                    Catch::Contains("a mean of at most 1e12"));
}

TEST_CASE("geometric means are drawn from their prior, and learnt under a joint one") {
  // Under Beta(a, b) the mean has mean b / (a - 1). The first pull goes to the first arm, whose
  // mean is all but 0.
  const Instance arms = instance(Family::kGeometric, "0,1");
  const Simulation drawn = simulate(arms, {.algorithm = "imed",
                                           .horizon = 1,
                                           .prior = numbers("1e9,1,6,10"),
                                           .bayesian = true,
                                           .runs = 20'000});
  CHECK(agree(drawn.curve.back().regret, {2, 0}));

  // The first arm gives 0, which has probability 1/4 in the first row and 1/2 in the second. The
  // second arm tells nothing.
  const std::vector<Hypothesis> rows{{1, numbers("3,2")}, {1, numbers("1,2")}};
  const Simulation learnt =
      simulate(instance(Family::kGeometric, "0,0"),
               {.algorithm = "thompson", .horizon = 2, .joint_prior = rows, .runs = 20'000});
  CHECK(agree(learnt.pulls[1], {0.5 + (2.0 / 3 + 0.5) / 2, 0}));
}

TEST_CASE("a guarantee is called proven only where its theorem applies") {
  const auto unproven = [](const Instance& arms) {
    std::string names;
    for (Experiment experiment : every_algorithm()) {
      experiment.runs = 1;
      const std::string message = refusal([&] {
        if (!simulate(arms, experiment).guarantee.proven) names += " " + experiment.algorithm;
      });
      if (message == "(accepted)") continue;
      CHECK_MENTIONS(message, experiment.algorithm + " is not defined for");
      names += " [" + experiment.algorithm + "]";
    }
    return names;
  };
  CHECK(unproven(instance(Family::kBernoulli, "0.9,0.1")) == " kl-ucb ossb");
  CHECK(unproven(instance(Family::kBernoulli, "0.9,0.1,0.2")) == " kl-ucb ossb");
  CHECK(unproven(instance(Family::kGaussian, "3,1", "4")) == " ucb kl-ucb imed moss ossb");
  for (const Instance& arms :
       {instance(Family::kPoisson, "3,1"), instance(Family::kExponential, "3,1"),
        instance(Family::kGamma, "3,1", "2")}) {
    CHECK(unproven(arms) == " [ugape] [betting] [ucb] kl-ucb imed [moss] ossb [ugape]");
  }
  CHECK(unproven(instance(Family::kGeometric, "3,1")) ==
        " [ugape] [witness] [betting] [ucb] kl-ucb imed [moss] ossb [ugape]");
  const auto is_proven = [](const Experiment& experiment) {
    return simulate(instance(Family::kBernoulli, "1,0"), experiment).guarantee.proven;
  };
  Experiment thompson{.algorithm = "thompson", .horizon = 2, .prior = numbers("1,1")};
  CHECK_FALSE(is_proven(thompson));
  CHECK(simulate(instance(Family::kBernoulli, "0.9,0.1"), thompson).guarantee.proven);
  thompson.prior = numbers("1,2");
  CHECK_FALSE(simulate(instance(Family::kBernoulli, "0.9,0.1"), thompson).guarantee.proven);
  // H = 8, so a may be up to (34 - 2) / 32.
  CHECK(is_proven({.algorithm = "ugape", .budget = 34, .exploration = 1}));
  CHECK_FALSE(is_proven({.algorithm = "ugape", .budget = 33, .exploration = 1}));
  CHECK(is_proven({.algorithm = "sequential-halving", .budget = 33}));
  CHECK_FALSE(simulate(instance(Family::kBernoulli, "1,1"), {.algorithm = "uniform", .budget = 8})
                  .guarantee.proven);
  for (const char* name : {"best-challenger", "top-two", "kl-lucb", "ugape", "racing", "uniform"}) {
    CHECK_FALSE(
        is_proven({.algorithm = name, .delta = Rational(1, 4), .stopping = Stopping::kHeuristic}));
  }
}

TEST_CASE("options that do not fit an algorithm are refused by name") {
  const auto refused = [](const Experiment& experiment) {
    return refusal([&] { simulate(instance(Family::kBernoulli, "0.9,0.1,0.5"), experiment); });
  };
  const Rational delta(1, 10);
  CHECK_MENTIONS(refused({.algorithm = "ucb", .delta = delta}), "ucb takes --horizon");
  CHECK_MENTIONS(refused({.algorithm = "racing", .delta = delta, .top = 2}),
                 "--top has no effect on racing");
  CHECK_MENTIONS(refused({.algorithm = "kl-lucb", .delta = delta, .top = 3}), "--top 3");
  CHECK_MENTIONS(refused({.algorithm = "ugape", .delta = delta, .epsilon = -1}), "--epsilon");
  CHECK_MENTIONS(refused({.algorithm = "top-two", .delta = delta, .beta = 1}), "--beta");
  CHECK_MENTIONS(refused({.algorithm = "top-two", .delta = delta, .beta = ten_to(-400)}), "--beta");
  for (const char* means : {"1,0", "1,1,0", "2,0,0"}) {
    CHECK_MENTIONS(refused({.algorithm = "witness", .delta = delta, .tuned_to = numbers(means)}),
                   "--tuned-to");
  }
  CHECK_MENTIONS(refused({.algorithm = "witness", .delta = delta, .tuned_to = numbers("0,1,0")}),
                 "--max-pulls");
  CHECK_MENTIONS(refused({.algorithm = "thompson", .horizon = 9, .prior = numbers("1,0")}),
                 "--prior");
  CHECK_MENTIONS(refused({.algorithm = "ucb", .horizon = 9, .checkpoints = {10}}), "--checkpoints");
  CHECK_MENTIONS(refused({.algorithm = "explore-then-commit", .horizon = 9, .explore = 10}),
                 "--explore");
  CHECK_MENTIONS(
      refused({.algorithm = "explore-then-commit", .horizon = 9, .known_first_arm = true}),
      "two arms");
  for (const char* name : {"ugape", "successive-rejects", "sequential-halving", "uniform"}) {
    CHECK_MENTIONS(refused({.algorithm = name, .budget = 2}), name);
  }
}

}  // namespace armbound::test
