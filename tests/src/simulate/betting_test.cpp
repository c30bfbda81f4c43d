#include <map>

#include "proofs-check/numeric/tails.hpp"
#include "proofs-check/problems/bounded.hpp"
#include "src/simulate/simd/bets.hpp"
#include "tests/src/simulate/plain_betting.hpp"
#include "tests/src/simulate/plain_play.hpp"
#include "tests/support/problems.hpp"

namespace armbound::test {
namespace {

Experiment betting_at(const Rational& delta, std::uint64_t runs) {
  return {.algorithm = "betting", .delta = delta, .runs = runs};
}

Bandit bounded_arms(std::string_view range, std::string_view supports, std::string_view chances) {
  return bounded_problem(RewardRange(numbers(range)), rows(supports), rows(chances));
}

/// The factor of a bet on rewards with a range, as the simulator works it out.
double factor_on(const std::vector<double>& high, const std::vector<double>& low, double gap,
                 double centre, double margin) {
  using HWY_NAMESPACE::all;
  const auto haul = [](const std::vector<double>& rewards) {
    double inside = 0;
    for (const double x : rewards) inside += x * (1 - x);
    return HWY_NAMESPACE::Haul{all(rewards.size()), all(sum_of(rewards)), all(inside)};
  };
  return std::exp(hwy::HWY_NAMESPACE::GetLane(HWY_NAMESPACE::log_factor(
      {all(gap), all(0.2), all(0.1), all(centre)}, haul(high), haul(low), margin, true)));
}

/// Whether the exact upper 97.5% confidence limit of a rate is below delta.
bool is_rate_below(std::uint64_t count, std::uint64_t runs, const Rational& delta) {
  return binomial_tails(static_cast<long>(runs), static_cast<long>(count), delta, 64)
      .inside.is_at_most(Rational(1, 40));
}

/// The first arm is best by a hair, over rivals that tie.
void check_flipped(std::uint64_t runs, std::uint64_t pulls_per_arm, bool reports) {
  for (const std::size_t arms : {2, 3, 5, 20}) {
    for (const char* mean : {"0.02", "0.5", "0.98"}) {
      for (const char* lead : {"1e-12", "0.002"}) {
        std::vector<Rational> means(arms, parse_number(mean));
        means[0] = means[0] + parse_number(lead);
        Experiment experiment = betting_at(Rational(1, 10), runs);
        experiment.max_pulls = pulls_per_arm * arms;
        const std::uint64_t errors =
            simulate(Instance(Family::kBernoulli, means), experiment).error_rate.count;
        INFO(arms << " arms at " << mean << ", lead " << lead);
        if (reports) WARN(errors << " errors in " << runs << " runs");
        CHECK(is_rate_below(errors, runs, *experiment.delta));
      }
    }
  }
}

/// Two Bernoulli arms have three pulls each in every block, up to 300 pulls. By the exact law of
/// their sums, this is at least (`side` 1) or at most (-1) the chance that the wealth against the
/// first arm reaches 1 / delta. Its logarithm is rounded that way to a grid after every block.
double chance_of_losing_first(double first, double second, double delta, int blocks, int side) {
  constexpr double kGrid = 0.02;
  constexpr double kNegligible = 1e-7;
  const int level = static_cast<int>(std::ceil(-std::log(delta) / kGrid));
  const auto chance = [](double mean, int sum) {
    return (sum % 3 == 0 ? 1 : 3) * std::pow(mean, sum) * std::pow(1 - mean, 3 - sum);
  };
  using Wealths = std::map<int, double>;
  std::map<std::pair<int, int>, Wealths> law{{{0, 0}, {{0, 1.0}}}};
  double named = 0;
  for (int block = 0; block < blocks; ++block) {
    decltype(law) next;
    for (const auto& [sums, wealths] : law) {
      const PlainBet bet({3.0 * block, 1.0 * sums.second}, {3.0 * block, 1.0 * sums.first}, 0);
      for (int outcome = 0; outcome < 16; ++outcome) {
        const int own = outcome % 4;
        const int other = outcome / 4;
        const double gain = block == 0 ? 0 : bet.gain({3, 1.0 * other}, {3, 1.0 * own}) / kGrid;
        const auto steps = static_cast<int>(side > 0 ? std::ceil(gain) : std::floor(gain));
        const double weight = chance(first, own) * chance(second, other);
        Wealths& after = next[{sums.first + own, sums.second + other}];
        for (const auto& [wealth, mass] : wealths) {
          if (wealth + steps >= level - (side > 0 ? 1 : 0)) {
            named += mass * weight;
          } else if (mass * weight > kNegligible) {
            after[wealth + steps] += mass * weight;
          } else if (side > 0) {
            named += mass * weight;
          }
        }
      }
    }
    law = std::move(next);
    std::erase_if(law, [](const auto& state) { return state.second.empty(); });
  }
  return named;
}

}  // namespace

TEST_CASE("betting makes the pulls of a plain implementation") {
  for (const Instance& truth :
       {instance(Family::kBernoulli, "0.3,0.7,0.45,0.6"),
        instance(Family::kBernoulli, "0,0.8,1,0.5"), instance(Family::kBernoulli, "0.15,0.01"),
        instance(Family::kGaussian, "-1,0.5,0,-2", "0.25,1,0.5,9")}) {
    for (const auto& [top, epsilon] : {std::pair{1, "0"}, {2, "0"}, {1, "0.1"}, {2, "0.2"}}) {
      if (top + top > static_cast<int>(truth.size())) continue;
      INFO(describe(truth) << " top " << top << " epsilon " << epsilon);
      Experiment experiment = betting_at(Rational(1, 4), 40);
      experiment.top = top;
      experiment.epsilon = parse_number(epsilon);
      std::vector<Rational> sorted = truth.means();
      std::ranges::sort(sorted, std::greater());
      const Rational bar = sorted[top - 1] - *experiment.epsilon;
      check_same_runs(truth, experiment, [&](PlainRun& run) {
        return std::ranges::all_of(
            play_betting(run, 0.25, *experiment.top, experiment.epsilon->to_double()),
            [&](std::size_t arm) { return truth.means()[arm] >= bar; });
      });
    }
  }
}

TEST_CASE("a bet's factor has a mean of at most 1, on any law in the range") {
  Draws draws(14);
  double greatest = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const auto any = [&] { return draws.fraction().to_double(); };
    const double margin = draws.one_in(2) ? 0 : any() / 4;
    // Each arm has two rewards and a chance for them, at which the null hypothesis just holds.
    const double mean = (1 - margin) * any();
    const auto law = [&](double centre) {
      const double least = draws.one_in(2) ? 0 : centre * any();
      const double most = draws.one_in(2) ? 1 : centre + (1 - centre) * any();
      return std::array{least, most, (centre - least) / (most - least)};
    };
    const std::array laws{law(mean), law(mean + margin)};
    const double gap = draws.one_in(2) ? 3 * any() : any() / 10;
    const double centre = draws.one_in(2) ? mean : (1 - margin) * any();
    const long high_pulls = draws.between(1, 4);
    double expected = 0;
    for (int outcome = 0; outcome < 32; ++outcome) {
      std::array<std::vector<double>, 2> rewards;
      double chance = 1;
      for (int pull = 0; pull < 5; ++pull) {
        const std::size_t arm = pull < high_pulls ? 0 : 1;
        const bool is_great = (outcome >> pull & 1) != 0;
        rewards.at(arm).push_back(laws.at(arm)[is_great ? 1 : 0]);
        chance *= is_great ? laws.at(arm)[2] : 1 - laws.at(arm)[2];
      }
      expected += chance * factor_on(rewards[0], rewards[1], gap, centre, margin);
    }
    greatest = std::max(greatest, expected);
  }
  CHECK(std::abs(greatest - 1) < 1e-12);
}

TEST_CASE("two moments give a bet's factor from below, and nearly") {
  const std::vector<double> high{0.9, 0.4, 0.55, 0.7};
  const std::vector<double> low{0.1, 0.6};
  const double stake = 0.1 / (0.2 / 4 + 0.1 / 2);
  double exact = 1;
  for (const double x : high) exact *= 1 + stake / 4 * (x - 0.5);
  for (const double x : low) exact *= 1 - stake / 2 * (x - 0.5);
  CHECK(factor_on(high, low, 0.1, 0.5, 0) < exact);
  CHECK(factor_on(high, low, 0.1, 0.5, 0) > 0.99 * exact);
}

TEST_CASE("betting takes bounded rewards, in any units, and gains from a small variance") {
  const Experiment experiment = betting_at(Rational(1, 20), 200);
  const Simulation coins = simulate(instance(Family::kBernoulli, "0.6,0.5"), experiment);
  CHECK(simulate(bounded_arms("-3,5", "-3,5;-3,5", "0.4,0.6;0.5,0.5"), experiment).stopping_times ==
        coins.stopping_times);
  const Simulation narrow =
      simulate(bounded_arms("0,1", "0.5,0.7;0.4,0.6", "0.5,0.5;0.5,0.5"), experiment);
  CHECK(narrow.guarantee.proven);
  CHECK(narrow.error_rate.count == 0);
  CHECK(5 * narrow.total_pulls < coins.total_pulls);

  // The second arm looks the better until the first one's rare reward comes.
  Experiment capped = betting_at(Rational(1, 10), 4000);
  capped.max_pulls = 2000;
  const Simulation rare = simulate(bounded_arms("0,1", "0.3,1;0.3069", "0.99,0.01;1"), capped);
  CHECK(is_rate_below(rare.error_rate.count, capped.runs, *capped.delta));
}

TEST_CASE("betting errs less than delta of the time where the best arm leads by a hair") {
  check_flipped(1000, 500, false);
  for (const auto& [top, epsilon, means] : {std::tuple{1, "0.1", "0.6000001,0.5,0.5"},
                                            {2, "0", "0.5000001,0.5000001,0.5"},
                                            {1, "0.05", "0.0500001,0"}}) {
    Experiment experiment = betting_at(Rational(1, 5), 4000);
    experiment.top = top;
    experiment.epsilon = parse_number(epsilon);
    experiment.max_pulls = 2000;
    for (const Instance& truth :
         {instance(Family::kBernoulli, means), instance(Family::kGaussian, means, "0.2")}) {
      INFO(describe(truth));
      const std::uint64_t errors = simulate(truth, experiment).error_rate.count;
      CHECK(errors > 0);
      CHECK(is_rate_below(errors, experiment.runs, *experiment.delta));
    }
  }
}

TEST_CASE("betting errs less than delta of the time in long runs", "[.long]") {
  check_flipped(10'000, 20'000, true);
}

TEST_CASE("on two arms, the exact law of betting keeps to delta, and is the simulator's") {
  constexpr int kBlocks = 12;
  for (const char* mean : {"0.1", "0.5", "0.9"}) {
    const double tie = parse_number(mean).to_double();
    const double most = chance_of_losing_first(tie, tie, 0.5, kBlocks, 1);
    INFO(mean);
    CHECK(most < 0.5);
    Experiment experiment = betting_at(Rational(1, 2), 20'000);
    experiment.max_pulls = 6 * kBlocks;
    const Instance arms(Family::kBernoulli, {parse_number(mean) + ten_to(-15), parse_number(mean)});
    const Estimate rate = simulate(arms, experiment).error_rate.estimate;
    // A run can stop for the first arm before the wealth against it is full, but seldom.
    CHECK(rate.mean < most + 4 * rate.standard_error.value());
    CHECK(rate.mean > 0.8 * chance_of_losing_first(tie, tie, 0.5, kBlocks, -1));
  }
}

TEST_CASE("on two arms, the exact law of betting keeps to delta for 300 pulls", "[.long]") {
  for (const double mean : {0.02, 0.5, 0.98}) {
    const double most = chance_of_losing_first(mean, mean, 0.1, 50, 1);
    WARN("at " << mean << ": " << most);
    CHECK(most < 0.1);
  }
}

TEST_CASE("betting stops even when it has put out the best arm and the others tie") {
  Experiment experiment = betting_at(Rational(1, 2), 3000);
  experiment.max_pulls = 1'000'000;
  CHECK(simulate(instance(Family::kBernoulli, "0.6,0.5,0.5"), experiment).capped_runs == 0);
}

TEST_CASE("betting is as quick as Track-and-Stop with its unproven threshold") {
  const Experiment experiment = betting_at(Rational(1, 10), 10'000);
  CHECK(simulate(instance(Family::kBernoulli, "0.5,0.45,0.43,0.4"), experiment).total_pulls <
        4060 * experiment.runs);
  CHECK(simulate(instance(Family::kBernoulli, "0.3,0.21,0.2,0.19,0.18"), experiment).total_pulls <
        1414 * experiment.runs);
}

TEST_CASE("betting refuses what it cannot do") {
  Experiment experiment = betting_at(Rational(1, 10), 1);
  CHECK_THROWS_WITH(simulate(instance(Family::kPoisson, "1,2"), experiment),
                    Catch::Contains("bernoulli or gaussian"));
  experiment.epsilon = Rational(1, 10);
  CHECK_THROWS_WITH(simulate(Instance(Family::kBernoulli, std::vector<Rational>(501)), experiment),
                    Catch::Contains("at most 500 arms"));
}

}  // namespace armbound::test
