#include "bounds/budget/error_bounds.hpp"
#include "bounds/identification/best_arm.hpp"
#include "bounds/regret/lai_robbins.hpp"
#include "proofs-check/error.hpp"
#include "src/claims/claim.hpp"
#include "src/claims/value.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/enclosures.hpp"

#include <fmt/core.h>

#include <random>

namespace armbound::test {
namespace {

Interval value(const std::string& text, int digits = 15, const Instance* nu = nullptr) {
  return value_of({text, "file"}, {}, nu, digits).enclosure;
}

Finding::Verdict verdict_of(const std::string& that, const std::vector<std::string>& ranges = {}) {
  ClaimText claim{.that = {that}};
  for (const std::string& range : ranges) claim.ranges.push_back({range});
  return decide(claim, {.seconds = 60}).verdict;
}

std::string refusal_of(const std::string& text) {
  try {
    value(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

}  // namespace

TEST_CASE("each constant agrees with a formula worked out by hand") {
  const std::vector<std::pair<std::string, std::string>> pairs{
      {"c_star(bernoulli(0.6, 0.4))", "1/kl(0.6, 0.5)"},
      {"c_star(gaussian(1, 0, 0, sd=1))", "2*(1 + sqrt(2))^2"},
      {"c_star(gaussian(1, 1, 0, sd=1), top=2)", "2*(1 + sqrt(2))^2"},
      {"c_star(gaussian(1, 0, sd=1), epsilon=1)", "2"},
      {"c_star(gaussian(1, 0, sd=1), above=0.25)", "2/0.75^2 + 2/0.25^2"},
      {"c_star(gaussian(1, 0, sd=1), beta=0.25)", "2/(0.25*0.75)"},
      {"c_star(gaussian(1, 0, sd=1), costs=[1, 4])", "2*(1 + 2)^2"},
      {"c_star(gaussian(1, 0, sd=1), features=[[1], [0]], theta=[1])", "2"},
      {"c_star(gaussian(1, 0, sd=1), features=[[1], [0]], theta=[1], above=1/2)", "8"},
      {"c_star(gaussian(1, 0, sd=1), features=[[1], [0]], theta=[1], items=[[3], [1]])", "2"},
      {"c_star(gaussian(1, 0, sd=1), lipschitz=1, positions=[0, 1])", "8"},
      {"lai_robbins(gaussian(2, 1, sd=1), features=[[1, 0], [0, 1]], theta=[2, 1])", "2"},
      {"weight(gaussian(0, 1, 0, sd=1), 2)", "sqrt(2) - 1"},
      {"lai_robbins(poisson(2, 1))", "1/(1 - log(2))"},
      {"lai_robbins(gamma(2, 1, shape=3))", "1/(3*(log(2) - 1/2))"},
      {"lai_robbins(exponential([2, 1]))", "1/(log(2) - 1/2)"},
      {"lai_robbins(gaussian(3, 2, 0, sd=1), plays=2)", "1"},
      {"lai_robbins(gaussian(3, 2, 0, sd=1), unimodal=true)", "2"},
      {"lai_robbins(gaussian(1, 0, sd=1), lipschitz=9, positions=[0, 1])", "2"},
      {"kinf([0, 1], [0.7, 0.3], range=[0, 1], mean=0.6)", "kl(0.3, 0.6)"},
      {"kl_upper(gaussian(1, 0, sd=2), 1, level=1)", "1 + sqrt(8)"},
      {"kl_lower(gaussian(1, 0, sd=2), 2, level=1)", "-sqrt(8)"},
      {"posterior([1, 0], 1, 1)", "5/6"},
      {"posterior([3, 3], [5, 5], 2, prior=[0.5, 0.5])", "1/2"},
      {"chernoff(gaussian(1, 0, sd=1))", "1/8"},
      {"two_instance_bound(gaussian(1, 0, sd=1), 16)", "exp(-2)/2"},
      {"budget_guarantee(gaussian(1, 0, sd=1), uniform, 16)", "exp(-2)"},
      {"minimax_bound(gaussian(1, 0, sd=1), 100)", "10/27"},
      {"ucb_bound(bernoulli(0.6, 0.4), 100)", "40*log(100) + (1 + pi^2/3)/5"},
      {"exact_pulls(bernoulli(0.6, 0.4), ucb, 3, arm=1)", "1 + 0.36 + 0.48/2"},
      {"exact_regret(bernoulli(0.6, 0.4), ucb, 3)", "0.2*1.4"},
      {"exact_time(bernoulli(0.6, 0.4), uniform, 4, delta=0.001)", "4"},
      {"exact_error(bernoulli(0.6, 0.4), 'explore-then-commit', 9, explore=1)", "0.4"},
      {"history_kl(bernoulli(0.6, 0.4), ucb, 3, against=[0.6, 0.7])", "1.4*kl(0.4, 0.7)"},
      {"decomposition(bernoulli(0.6, 0.4), ucb, 3, against=[0.5, 0.4])", "1.6*kl(0.6, 0.5)"}};
  for (const auto& [constant, formula] : pairs) {
    INFO(constant);
    const Interval x = value(constant, 30);
    CHECK(has_digits(x, 30));
    CHECK(overlap(x, value(formula, 60)));
  }
}

TEST_CASE("the formulas agree with the solvers on random Gaussian instances") {
  std::mt19937_64 random(1);
  for (int round = 0; round < 300; ++round) {
    std::vector<Rational> means(2 + random() % 3);
    std::vector<Rational> variances(random() % 2 == 0 ? 1 : means.size());
    for (Rational& mean : means) mean = Rational(static_cast<long>(random() % 9) - 4, 3);
    for (Rational& variance : variances)
      variance = Rational(1 + static_cast<long>(random() % 9), 2);
    const Instance nu(Family::kGaussian, means, variances);
    const Identification solved = identify(nu);
    INFO(round);
    CHECK(overlap(value("c_star(nu)", 15, &nu), solved.c_star));
    CHECK(overlap(value("lai_robbins(nu)", 15, &nu), lai_robbins(nu).constant));
    CHECK(overlap(value("h1(nu)", 15, &nu), gap_complexities(nu, 128).h1));
    CHECK(overlap(value("h2(nu)", 15, &nu), gap_complexities(nu, 128).h2));
    for (std::size_t arm = 0; arm < solved.weights.size(); ++arm) {
      CHECK(overlap(value(fmt::format("weight(nu, {})", arm + 1), 15, &nu), solved.weights[arm]));
      CHECK(value(fmt::format("gap(nu, {})", arm + 1), 15, &nu)
                .contains(nu.best_mean() - means[arm]));
    }
  }
}

TEST_CASE("formulas prove equalities, and enclosures do not") {
  CHECK(verdict_of("c_star(gaussian(1, 0, sd=1)) == 8") == Finding::kProved);
  CHECK(verdict_of("c_star(gaussian(1, 0, sd=1)) == 4") == Finding::kRefuted);
  CHECK(verdict_of("c_star(gaussian(1, 0, sd=sqrt(2))) == 16") == Finding::kProved);
  CHECK(verdict_of("c_star(gaussian(1, 1, sd=1)) == inf") == Finding::kProved);
  CHECK(verdict_of("c_star(gaussian(g, 0, sd=[a, b])) == 2*(a+b)^2/g^2", {"a, b, g in (0, inf)"}) ==
        Finding::kProved);
  CHECK(verdict_of("mean(poisson(0.1, 0.2, 0.3), i) == i/10", {"i in 1..3"}) == Finding::kProved);
  CHECK(verdict_of("c_star(bernoulli(0.6, 0.4)) == 1/kl(0.6, 0.5)") == Finding::kUndecided);
}

TEST_CASE("a formula proves nothing outside its constant's domain") {
  const std::vector<std::pair<std::string, std::string>> claims{
      {"c_star(gaussian(1, 0, sd=s)) == 8*s^2", "s in [-2, -1]"},
      {"c_star(gaussian(1, 0, variance=[s, s])) == 8*s", "s in [-2, -1]"},
      {"c_star(gaussian(1, 0, variance=(s - 1/7)^2)) >= 0", "s in (0, 1)"},
      {"h1(bernoulli((m - 1/7)^2 - 1e-40, 1)) > 0", "m in (0, 1/2)"},
      {"h1(bernoulli(m, 0)) == 2/m^2", "m in (0, 2)"},
      {"h2(exponential(m, 0)) == 2/m^2", "m in (0, 2)"},
      {"arms(poisson(m, 1)) == 2", "m in (-1, 1)"},
      {"weight(gaussian(m, 0, sd=1), 1) == 1/2", "m in (-1, 1)"},
      {"mean(poisson(1, 2), i) >= 0", "i in 1..3"},
      {"mean(poisson(1, 2), i/2) >= 0", "i in 2..4"}};
  for (const auto& [that, range] : claims) {
    INFO(that);
    CHECK(verdict_of(that, {range}) == Finding::kUndecided);
  }
}

TEST_CASE("claims on the constants of geometric arms are proved and refuted") {
  // From tests/support/claim_values.py.
  const std::vector<std::pair<std::string, std::string>> figures{
      {"kl_geometric(2, 1)", "0.1698990367953974729004249"},
      {"kl_geometric(0, 3)", "1.386294361119890618834464"},
      {"c_star(geometric(2, 1))", "28.65709211102692445716768"},
      {"weight(geometric(2, 1), 1)", "0.4545454545454545454545455"},
      {"lai_robbins(geometric(2, 1, 0))", "10.31066546895743651277707"},
      {"kl_lower(geometric(2, 1), 1, 0.1)", "1.171936423973521655108454"},
      {"kl_upper(geometric(2, 1), 1, 0.1)", "3.529711826169917996136865"}};
  for (const auto& [call, figure] : figures) {
    INFO(call);
    CHECK(verdict_of(fmt::format("{} rounds to {}", call, figure)) == Finding::kProved);
    CHECK(verdict_of(fmt::format("{} >= {} + 1e-22", call, figure)) == Finding::kRefuted);
    CHECK(verdict_of(fmt::format("{} <= {} - 1e-22", call, figure)) == Finding::kRefuted);
  }
  CHECK(verdict_of("kl_geometric(1, 0) == inf") == Finding::kProved);
  CHECK(verdict_of("kl_geometric(-0.5, 1) >= 0") == Finding::kUndecided);
  CHECK_THROWS_AS(verdict_of("c_star(geometric(1, -0.5)) > 0"), InputError);
}

TEST_CASE("claims on geometric arms are proved and refuted over ranges") {
  const std::vector<std::string> means{"p in [0,inf)", "q in (0,inf)"};
  CHECK(verdict_of("0 <= kl_geometric(p, q) <= kl_poisson(p, q)", means) == Finding::kProved);
  CHECK(verdict_of("kl_geometric(p, q) == (1+p)*kl(1/(1+p), 1/(1+q))", means) == Finding::kProved);
  CHECK(verdict_of("kl_geometric(p, q) >= kl_poisson(p, q)", means) == Finding::kRefuted);
  CHECK(verdict_of("h1(geometric(p + q, p)) == 2/q^2", means) == Finding::kProved);
  CHECK(verdict_of("mean(geometric(p, 1), 1) == p", {"p in (-1,1)"}) == Finding::kUndecided);
  CHECK(verdict_of("c_star(geometric(p, 1)) < 30", {"p in [2,3]"}) == Finding::kSupported);
  CHECK(verdict_of("c_star(geometric(p, 1)) < 20", {"p in [2,3]"}) == Finding::kRefuted);
  const std::vector<std::string> random{"nu in random(geometric, arms=2, means=[0, 5])"};
  CHECK(verdict_of("lai_robbins(nu) > 0", random) == Finding::kSupported);
  CHECK(verdict_of("c_star(nu) < 1", random) == Finding::kContradicted);
}

TEST_CASE("an irrational argument is not rounded") {
  CHECK(verdict_of("c_star(bernoulli(1/sqrt(2), 0.5)) > 1") == Finding::kUndecided);
  CHECK(refusal_of("c_star(bernoulli(1/e, 0.5))").find("rational") != std::string::npos);
}

TEST_CASE("a value has the digits asked for, on a given instance of any size") {
  std::vector<Rational> means(10'000, 0);
  means[17] = 1;
  const Instance nu(Family::kGaussian, means, {1});
  const Interval x = value_of({"c_star(mu)/2"}, {{"mu = nu"}}, &nu, 25).enclosure;
  CHECK(has_digits(x, 25));
  CHECK(overlap(x, value("(1 + sqrt(9999))^2", 40)));
  CHECK(has_digits(value("exp(1e-60) - 1", 20), 20));
  CHECK(value("c_star(bernoulli(0.5, 0.5))").is_infinity());
  CHECK_THROWS_AS(value_of({"1"}, {{"nu = 2"}}, &nu, 15), InputError);
}

TEST_CASE("the time limit ends an exact law") {
  const Finding finding =
      decide({.that = {"exact_regret(bernoulli(0.6, 0.4), ucb, 900) > 0"}}, {.seconds = 0.05});
  CHECK(finding.verdict == Finding::kUndecided);
  CHECK(finding.explanation.find("time limit") != std::string::npos);
}

TEST_CASE("a bad call is refused at its place") {
  const std::vector<std::pair<std::string, std::string>> calls{
      {"1 + c_star(bernoulli(0.5, 2))", "file:1:12: arm 2"},
      {"c_star(gaussian(1, 0))", "sd= and variance="},
      {"c_star(gaussian(1, 0, sd=-1))", "not positive"},
      {"c_star(gaussian(1, 0, sd=1, 2))", "sd=[1, 2]"},
      {"c_star(gaussian(1, 0, sd=1..2))", "'..'"},
      {"c_star(bernoulli(0.5))", "two arms"},
      {"c_star(normal(1, 0))", "unknown family"},
      {"2*poisson(1, 2)", "not a number"},
      {"c_star(nu)", "expected an instance"},
      {"c_star(poisson(1, 2), 3)", "too many"},
      {"c_star(poisson(1, 2), tpo=1)", "no argument 'tpo'"},
      {"c_star(poisson(1, 2), top=1, above=1)", "at most one"},
      {"c_star(gaussian(1, 0, sd=1), features=[[1], [0, 1]], theta=1)", "differ in length"},
      {"c_star(gaussian(1, 0, sd=1), features=[[1], [2]], theta=1)", "features times theta"},
      {"weight(poisson(1, 2))", "'arm' is missing"},
      {"weight(poisson(1, 2), 3)", "no arm 3"},
      {"weight(poisson(2, 2), 1)", "tie"},
      {"witness_bound(poisson(1, 2), 1)", "file:1:1:"},
      {"exact_regret(bernoulli(0.6, 0.4), moss, 9)", "no exact law"},
      {"exact_regret(bernoulli(0.6, 0.4), ucb, 2.5)", "whole number"},
      {"exact_error(bernoulli(0.6, 0.4), ucb, 9)", "names no arm"},
      {"simulated_regret(bernoulli(0.6, 0.4), ucb, 9)", "is simulated"},
      {"log(0)", "undefined"}};
  for (const auto& [call, cause] : calls) {
    INFO(call << ": " << refusal_of(call));
    CHECK(refusal_of(call).find(cause) != std::string::npos);
  }
  CHECK_THROWS_AS(verdict_of("exact_regret(bernoulli(0.6, 0.4), moss, 9) > 0"), InputError);
}

}  // namespace armbound::test
