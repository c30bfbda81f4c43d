#include <algorithm>
#include <array>
#include <cmath>
#include <future>
#include <latch>
#include <numbers>

#include "bounds/identification/best_arm.hpp"
#include "bounds/search/guesses.hpp"
#include "bounds/search/line.hpp"
#include "bounds/search/roots.hpp"
#include "proofs-check/numeric/ball.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/draws.hpp"

namespace armbound::test {

TEST_CASE("Threads search at once, each at its own precision") {
  if (!threads_may_compute_at_once()) return;
  const Instance arms = instance(Family::kBernoulli, "0.5,0.45,0.43,0.4");
  constexpr std::array kAsked{100, 700};
  std::latch inside(kAsked.size());
  const auto witness = [&](int digits) {
    const ThreadCaches caches;
    // Neither goes on until both have set a precision, which no lock would allow.
    const Real::Precision scope(digits);
    inside.arrive_and_wait();
    std::vector<std::vector<Rational>> all(10);
    for (auto& one : all) one = identify(arms, digits).witness.allocation;
    return std::pair(all, Real::precision());
  };
  std::array found{std::async(std::launch::async, witness, kAsked[0]),
                   std::async(std::launch::async, witness, kAsked[1])};
  for (std::size_t i = 0; i < found.size(); ++i) {
    const auto [all, precision] = found[i].get();
    CHECK(precision == kAsked[i]);
    CHECK(std::ranges::count(all, identify(arms, kAsked[i]).witness.allocation) == 10);
  }
}

TEST_CASE("With many arms, the search from a model finds the ratios of the search from anywhere") {
  Draws draws(1);
  for (const FamilyFacts& facts : kFamilies) {
    std::vector<Rational> means{{9999, 10'000}, {1, 1'000'000}};
    while (means.size() < 1200) means.emplace_back(draws.between(100, 9900), 10'000);
    std::vector<Rational> parameters;
    if (facts.spread == SpreadKind::kShape) parameters = {3};
    while (facts.spread == SpreadKind::kVariance && parameters.size() < means.size())
      parameters.push_back(draws.positive(1));
    const Instance arms(facts.family, means, parameters);
    INFO(facts.name);
    const Ratios modelled = modelled_ratios(arms).value();
    const Ratios found = fast_ratios(arms).value();
    for (std::size_t a = 0; a < found.size(); ++a)
      REQUIRE(std::abs((modelled[a] / found[a]).to_double() - 1) < 1e-11);
    CHECK(identify(arms).witness.precision == Ball::kPrecision);
  }
}

TEST_CASE("A root between two ends is found beside a pole, and an end is not called a root") {
  const auto tolerance = [](double /*x*/) { return 1e-13; };
  const auto steep = [](double x) { return Tangent<double>{1e6 - 1 / x, 1 / (x * x)}; };
  const Root<double> root = root_between(steep, 0.0, 1.0, 0.9, tolerance);
  CHECK(root.has_converged);
  CHECK(std::abs(root.x - 1e-6) < 1e-13);
  const Root<double> end = root_between(steep, 0.5, 1.0, 2.0, tolerance);
  CHECK_FALSE(end.has_converged);
  CHECK(std::abs(end.x - 0.5) < 1e-12);
}

TEST_CASE("Golden section narrows by the golden ratio") {
  int probes = 0;
  const double start = 2 - std::numbers::phi;
  double least = std::abs(start - 0.9);
  const auto improves = [&](double x) {
    ++probes;
    const double before = std::exchange(least, std::min(least, std::abs(x - 0.9)));
    return least < before;
  };
  CHECK(std::abs(golden_section(improves, 0, start, 1, 1.0 / 700) - 0.9) < 1.0 / 700);
  CHECK(probes == 14);
}

TEST_CASE("A float becomes the nearest decimal, of either sign") {
  CHECK(to_decimal(Real(Rational(-2000, 3)).raw(), 5) == parse_number("-666.67"));
  CHECK(to_decimal(Real(Rational(99'999, 100)).raw(), 3) == 1000);
  CHECK(to_rational(0) == 0);
  CHECK_THROWS_AS(to_rational(HUGE_VAL), Unproved);
}

}  // namespace armbound::test
