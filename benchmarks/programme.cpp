#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <random>
#include <stdexcept>

#include "benchmarks/measure.hpp"
#include "bounds/programme/solve.hpp"
#include "proofs-check/numeric/decimal.hpp"
#include "proofs-check/problems/linear.hpp"
#include "src/io/csv_arms.hpp"

namespace armbound::benchmark {
namespace {

/// The least of three, in processor time: a solve is long enough to be interrupted in each.
double seconds_for(const Problem& problem) {
  double least = HUGE_VAL;
  for (int repeat = 0; repeat < 3; ++repeat) {
    const std::clock_t start = std::clock();
    if (!has_digits(solve(problem).value, kDefaultDigits))
      throw std::runtime_error(problem.kind + " lacks digits");
    least = std::min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return least;
}

/// Features in a cube, or on a sphere, where many arms are all but worth pulling.
Problem linear(std::mt19937& random, std::size_t arms, std::size_t dimension = 10,
               bool is_on_sphere = false) {
  const auto draw = [&] {
    std::vector<long> whole(dimension);
    double length = 0;
    for (long& x : whole) {
      x = static_cast<long>(random() % 2001) - 1000;
      length = std::hypot(length, static_cast<double>(x));
    }
    std::vector<Rational> row;
    row.reserve(dimension);
    for (const long x : whole) {
      row.push_back(is_on_sphere
                        ? Rational(std::lround(1e4 * static_cast<double>(x) / length), 10'000)
                        : Rational(x, 1000));
    }
    return row;
  };
  const std::vector<Rational> theta = draw();
  NumberTable features(arms);
  std::generate(features.begin(), features.end(), draw);
  Problem problem("linear-best-arm", {Family::kGaussian, linear_means(features, theta), {1}});
  problem.set_table("features", features);
  problem.set_list("theta", theta);
  return problem;
}

Problem asking(const char* kind, const Instance& arms, const char* key, const Rational& value) {
  Problem problem(kind, arms);
  problem.set_number(key, value);
  return problem;
}

/// The ladder's means, each with a variance of its own.
Instance noisy_ladder(long arms) {
  std::mt19937 random(2);
  std::vector<Rational> variances(arms);
  for (Rational& variance : variances) variance = {static_cast<long>(250 + random() % 3750), 1000};
  return {Family::kGaussian, ladder(arms).means(), variances};
}

/// The time for 10,000 arms, and its ratio to that for 1,000.
void measure_growth(Results& results, const std::string& what, double most_seconds,
                    const std::function<Problem(long)>& problem_of) {
  const double seconds = seconds_for(problem_of(10'000));
  results.at_most(what + ", 10,000 arms, seconds", seconds, most_seconds);
  results.at_most(what + ", 10,000 arms over 1,000", seconds / seconds_for(problem_of(1000)), 15);
}

/// Twelve half-spaces in 20 Poisson means, of which half are 0.
Problem zero_means(std::mt19937& random) {
  constexpr long kArms = 20;
  std::vector<Rational> means(kArms);
  for (long arm = 0; arm < kArms; arm += 2) means[arm] = {static_cast<long>(1 + random() % 20), 10};
  NumberTable constraints;
  for (long piece = 1; piece <= 12; ++piece) {
    std::vector<Rational> row{piece, 1, {static_cast<long>(1 + random() % 10), 10}};
    for (long term = 0; term < 5; ++term) {
      const long arm = (3 * piece + 7 * term) % kArms;
      const auto coefficient = static_cast<long>(1 + random() % 3);
      row[2] = row[2] + means[arm] * coefficient;
      row.insert(row.end(), {arm + 1, coefficient});
    }
    constraints.push_back(std::move(row));
  }
  Problem problem("polyhedra", {Family::kPoisson, means});
  problem.set_table("constraints", constraints);
  return problem;
}

/// A random walk, with steps within the constant.
Problem lipschitz(std::mt19937& random) {
  std::vector<Rational> means{{1, 2}};
  std::vector<Rational> positions{0};
  for (long arm = 1; arm < 100; ++arm) {
    means.push_back(means.back() + Rational(static_cast<long>(random() % 2001) - 1000, 200'000));
    positions.emplace_back(arm, 100);
  }
  Problem problem("lipschitz", {Family::kBernoulli, means});
  problem.set_number("lipschitz", {1, 2});
  problem.set_list("positions", positions);
  return problem;
}

/// Like the votes on 138 captions: a few hundred each, and most of them the lowest.
CsvLaws generated_ratings(std::mt19937& random, const std::vector<Rational>& support) {
  CsvLaws laws{NumberTable(138, support), {}};
  while (laws.probabilities.size() < laws.supports.size()) {
    const auto votes = static_cast<long>(200 + random() % 300);
    const auto high = static_cast<long>(random() % (votes / 6));
    const auto middle = static_cast<long>(random() % (votes / 4));
    laws.probabilities.push_back({{votes - middle - high, votes}, {middle, votes}, {high, votes}});
  }
  return laws;
}

Problem ratings(std::mt19937& random, const std::string& path) {
  const std::vector<Rational> support{1, 2, 3};
  const CsvLaws laws = path.empty()
                           ? generated_ratings(random, support)
                           : read_ratings({path}, support, {"unfunny", "somewhat_funny", "funny"});
  Problem problem = bounded_problem(RewardRange({1, 3}), laws.supports, laws.probabilities);
  problem.kind = "top";
  problem.set_number("top", 1);
  return problem;
}

}  // namespace

void measure_programme(Results& results, const std::string& ratings_path) {
  std::mt19937 random(1);
  results.at_most("top 10 of 100 arms, seconds", seconds_for(asking("top", ladder(100), "top", 10)),
                  0.2);
  double slowest = 0;
  for (int draw = 0; draw < 5; ++draw)
    slowest = std::max(slowest, seconds_for(linear(random, 200)));
  results.at_most("linear, 200 arms in 10 dimensions, seconds", slowest, 2);
  results.at_most("Lipschitz, 100 arms, seconds", seconds_for(lipschitz(random)), 2);
  const Problem rated = ratings(random, ratings_path);
  results.at_most(fmt::format("{} ratings of {} arms, seconds",
                              ratings_path.empty() ? "generated" : "given", rated.means().size()),
                  seconds_for(rated), 10);
  results.at_most("12 polyhedra, 10 of 20 Poisson means 0, seconds",
                  seconds_for(zero_means(random)), 0.3);

  for (const long top : {2, 100}) {
    measure_growth(results, fmt::format("top {}", top), 5,
                   [&](long arms) { return asking("top", ladder(arms), "top", top); });
  }
  measure_growth(results, "top half", 5,
                 [](long arms) { return asking("top", ladder(arms), "top", arms / 2); });
  measure_growth(results, "epsilon-best, one good arm", 5, [](long arms) {
    return asking("epsilon-best", ladder(arms), "epsilon", {1, 100});
  });
  measure_growth(results, "epsilon-best, half good", 5, [](long arms) {
    return asking("epsilon-best", ladder(arms), "epsilon", {1, 4});
  });
  measure_growth(results, "epsilon-best, half good, unequal variances", 5, [](long arms) {
    return asking("epsilon-best", noisy_ladder(arms), "epsilon", {1, 4});
  });
  measure_growth(results, "linear, 10 dimensions", 4,
                 [&](long arms) { return linear(random, arms); });
  measure_growth(results, "linear, a sphere in 5 dimensions", 4,
                 [&](long arms) { return linear(random, arms, 5, true); });
}

}  // namespace armbound::benchmark
