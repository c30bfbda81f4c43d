// The methods that use a problem's structure, against the dense central path on every piece.

#include <algorithm>
#include <array>
#include <cmath>

#include "bounds/identification/duality.hpp"
#include "bounds/programme/shooting.hpp"
#include "bounds/programme/star.hpp"
#include "bounds/programme/support.hpp"
#include "bounds/search/real.hpp"
#include "proofs-check/problems/bounded.hpp"
#include "proofs-check/problems/mirror.hpp"
#include "tests/bounds/certified.hpp"
#include "tests/support/draws.hpp"
#include "tests/support/problems.hpp"

namespace armbound::test {
namespace {

/// With a gap below the top arms. On a coarse grid there are ties, and means at the range's ends.
Problem clustered_arms(Draws& draws, const char* kind, long top, long arms) {
  const Family family = draws.one_in(3) ? Family::kGaussian : draws.family();
  const long least = facts_of(family).rewards == RewardKind::kPositive ? 1 : 0;
  const long grid = draws.one_in(2) ? 8 : 1000;
  const long edge = draws.between(least, grid - 1);
  std::vector<Rational> means;
  std::vector<Rational> spreads;
  std::vector<Rational> costs;
  for (long arm = 0; arm < arms; ++arm) {
    means.emplace_back(arm < top ? draws.between(edge + 1, grid) : draws.between(least, edge),
                       grid);
    if (family == Family::kGaussian || (family == Family::kGamma && arm == 0))
      spreads.emplace_back(draws.between(1, 4));
    costs.emplace_back(draws.between(1, 3));
  }
  Problem problem(kind, Instance(family, means, spreads));
  if (draws.one_in(2)) problem.set_list("costs", costs);
  return problem;
}

/// The least of the abridged programmes, each by its own method, with nothing to fall back on.
Interval by_direct_methods(const Problem& problem, bool uses_doubles) {
  const Real::Precision scope(191);
  Interval least = Interval::infinity();
  for (const Programme& programme : abridged_programmes_of(problem).all) {
    const auto* stairs = dynamic_cast<const Staircase*>(programme.alternatives.get());
    const ProgrammeWitness witness =
        stairs != nullptr ? guess_by_shooting(*stairs, programme.costs, 15, uses_doubles)
                          : guess_star(programme, 15, uses_doubles);
    least = min(least, check_programme(programme, witness, Real::precision()).value);
  }
  CHECK(has_digits(least, 17));
  return least;
}

void check_against_full(const Problem& problem) {
  const Solution full = solve_in_full(problem);
  CHECK(has_digits(full.value, kDefaultDigits));
  CHECK(is_accepted(problem, full));
  CHECK(overlap(certified(problem), full.value));
}

TEST_CASE("shooting along a staircase finds the constant of all the pairs") {
  Draws draws(71);
  for (int i = 0; i < 40; ++i) {
    const long top = draws.between(2, 6);
    const long rest = draws.between(2, 6);
    Problem problem = with(clustered_arms(draws, "top", top, top + rest), "top", top);
    if (draws.one_in(4)) problem = with(with(problem, kMinimises, 1), "top", rest);
    CAPTURE(i);
    CHECK(overlap(by_direct_methods(problem, i % 4 != 0), solve_in_full(problem).value));
  }
}

TEST_CASE("the stars of undominated answers give the least constant of all answers") {
  Draws draws(72);
  for (int i = 0; i < 40; ++i) {
    Problem problem = clustered_arms(draws, "epsilon-best", 2, draws.between(2, 6));
    problem.set_number("epsilon", {draws.between(1, 60), 100});
    if (draws.one_in(4)) problem.set_number(kMinimises, 1);
    CAPTURE(i);
    CHECK(overlap(by_direct_methods(problem, i % 4 != 0), solve_in_full(problem).value));
  }
  // Variances that rise with the means, on either side of the rate at which the best dominates.
  for (int i = 0; i < 20; ++i) {
    std::vector<Rational> means;
    std::vector<Rational> variances;
    for (long arm = 0; arm < 5; ++arm) {
      means.emplace_back(draws.between(1, 30), 10);
      variances.push_back(power(means.back(), 1 + i % 4));
    }
    const Problem problem = with(Problem("epsilon-best", {Family::kGaussian, means, variances}),
                                 "epsilon", {draws.between(1, 40), 10});
    CHECK(overlap(by_direct_methods(problem, true), solve_in_full(problem).value));
  }
  for (int i = 0; i < 10; ++i) {
    Problem problem = with(clustered_arms(draws, "top", 1, 5), "top", 1);
    problem.set_list("costs", {draws.between(1, 9), 2, 2, 2, 2});
    problem.set_number("beta", {draws.between(1, 9), 10});
    CHECK(overlap(by_direct_methods(problem, true), solve_in_full(problem).value));
  }
}

TEST_CASE("a dearer answer is left out only where the variance function is constant") {
  const auto answers = [](const Instance& arms, const char* costs) {
    Problem problem = with(Problem("epsilon-best", arms), "epsilon", {1, 2});
    problem.set_list("costs", numbers(costs));
    std::string names;
    for (const Programme& one : abridged_programmes_of(problem).all) names += one.remark + ";";
    return names;
  };
  const char* const means = "0.5,0.7,0.6,0.4,0.1";
  CHECK(answers(instance(Family::kBernoulli, means), "1,1,1,1,1") == "arm 2;");
  CHECK(answers(instance(Family::kBernoulli, means), "3,2,3,1,4") == "arm 2;arm 3;arm 4;");
  CHECK(answers(instance(Family::kGaussian, means, "1"), "3,2,3,1,4") == "arm 2;arm 4;");
  CHECK(answers(instance(Family::kGaussian, means, "1,1,1,2,1"), "3,2,3,1,4") == "arm 2;");
  // The gaps of arms 2 and 4 to the lowest, with epsilon, are 1.1 and 0.8.
  CHECK(answers(instance(Family::kGaussian, means, "1"), "200,121,200,64,1") == "arm 2;");
  CHECK(answers(instance(Family::kGaussian, means, "1"), "200,121,200,63,1") == "arm 2;arm 4;");
}

TEST_CASE("abridged witnesses verify, and so do those of every piece") {
  Draws draws(73);
  for (int i = 0; i < 3; ++i) {
    CAPTURE(i);
    check_against_full(with(clustered_arms(draws, "top", 10, 22), "top", 10));
    check_against_full(with(clustered_arms(draws, "epsilon-best", 8, 16), "epsilon", {9, 10}));
  }
  const Problem problem = with(clustered_arms(draws, "top", 10, 22), "top", 10);
  const Solution solution = solve(problem);
  CHECK(solution.programmes.pieces() == 21);
  CHECK(top_arms_duality(problem, solution.witnesses.front()).mixture.size() == 21);
}

TEST_CASE("an easier answer may have a lower mean, and twins are not unique") {
  std::vector<Rational> means{1, {999, 1000}};
  std::vector<Rational> variances{9, 1};
  for (long arm = 0; arm < 60; ++arm) {
    means.emplace_back(arm + 20, 100);
    variances.emplace_back(1);
  }
  const auto posed = [&] {
    return with(Problem("epsilon-best", {Family::kGaussian, means, variances}), "epsilon", {1, 5});
  };
  const Solution solution = solve(posed());
  CHECK(solution.programmes.all[solution.best].remark == "arm 2");
  CHECK(solution.witnesses.front().allocation.empty());
  CHECK_FALSE(solution.seems_not_unique);
  check_against_full(posed());
  // Masses alone prove no upper end.
  Solution forged = solution;
  forged.witnesses[solution.best].allocation.clear();
  CHECK_FALSE(is_accepted(posed(), forged));
  means[2] = means[1];
  CHECK(solve(posed()).seems_not_unique);
}

TEST_CASE("an answer that must fall far is the only arm pulled") {
  std::vector<Rational> means{{9, 10}};
  for (long arm = 0; arm < 400; ++arm) means.emplace_back(arm, 1000);
  const Problem problem =
      with(Problem("epsilon-best", {Family::kBernoulli, means}), "epsilon", {1, 2});
  // No rival can lead by a half until arm 1 is down to a half.
  const Interval fall = FamilyModel(problem.instance()).cost(0, {1, 2}, 128);
  CHECK(overlap(certified(problem), Interval(1, 128) / fall));
}

TEST_CASE("the arrow solves the pairs that have no method of their own") {
  Draws draws(74);
  std::vector<Rational> means;
  for (long arm = 0; arm < 30; ++arm) means.emplace_back(10 * arm + draws.between(0, 9), 1000);
  Problem unknown = with(Problem("top", {Family::kGaussian, means, {1}}), "top", 1);
  unknown.family = UnknownVarianceModel::kName;
  check_against_full(unknown);
  const NumberTable supports(means.size(), {0, {1, 2}, 1});
  NumberTable probabilities;
  for (const Rational& mean : means) probabilities.push_back({1 - 2 * mean, mean, mean});
  Problem bounded = bounded_problem(RewardRange({0, 1}), supports, probabilities);
  bounded.kind = "top";
  check_against_full(with(bounded, "top", 26));
}

TEST_CASE("a basic support has few arms, and those of least loss") {
  // Any two of these directions at right angles make the same design.
  std::vector<DesignArm> arms;
  for (int i = 0; i < 12; ++i) {
    const double angle = std::acos(-1.0) * i / 12;
    arms.push_back({{std::cos(angle), std::sin(angle)}, 1, 0});
  }
  CHECK(std::ranges::count(basic_support(arms), true) <= 3);
  CHECK(basic_support({{{1}, 1, 2}, {{1}, 1, 1}, {{1}, 1, 3}}) == std::vector{false, true, false});
}

TEST_CASE("a linear bandit on a sphere, where many arms all but bind, has its digits") {
  Draws draws(75);
  NumberTable features;
  while (features.size() < 300) {
    std::array<double, 3> x{};
    for (double& entry : x) entry = static_cast<double>(draws.between(-1000, 1000)) + 0.5;
    std::vector<Rational>& row = features.emplace_back();
    for (const double entry : x)
      row.emplace_back(std::lround(1e6 * entry / std::hypot(x[0], x[1], x[2])), 1'000'000);
  }
  const std::vector<Rational> theta = numbers("0.731,-0.412,0.958");
  check_against_full(linear("linear-best-arm", features, theta));
  check_against_full(with(linear("linear-epsilon-best", features, theta), "epsilon", {1, 50}));
}

}  // namespace
}  // namespace armbound::test
