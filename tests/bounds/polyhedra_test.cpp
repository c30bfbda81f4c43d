// Unions of polyhedra, against the built-in problems and closed forms.

#include "bounds/identification/best_arm.hpp"
#include "bounds/programme/solve.hpp"
#include "proofs-check/certificate/certificate.hpp"
#include "proofs-check/error.hpp"
#include "tests/bounds/certified.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/draws.hpp"

namespace armbound::test {
namespace {

constexpr int kDigits = 15;

Problem polyhedra(const Instance& arms, NumberTable rows) {
  Problem problem("polyhedra", arms);
  problem.set_table("constraints", std::move(rows));
  return problem;
}

/// Each row is "piece,relation,bound,arm,coefficient,...".
Problem typed(const Instance& arms, std::initializer_list<std::string_view> rows) {
  NumberTable table;
  for (const std::string_view row : rows) table.push_back(numbers(row));
  return polyhedra(arms, table);
}

std::string refusal_of(const Problem& problem) {
  try {
    programmes_of(problem);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

/// Four arms whose means fall.
Instance falling(Draws& draws, Family family) {
  std::vector<Rational> means;
  for (long top = 99; top > 20; top -= 24) means.emplace_back(top - draws.between(0, 23), 100);
  std::vector<Rational> spreads(family == Family::kGaussian ? 4 : family == Family::kGamma ? 1 : 0);
  for (Rational& spread : spreads) spread = Rational(draws.between(1, 30), 10);
  return {family, means, spreads};
}

/// One of the first `high` arms falls `margin` behind one of the others.
NumberTable overtaken(long high, const Rational& margin) {
  NumberTable rows;
  for (long a = 1; a <= high; ++a) {
    for (long b = high + 1; b <= 4; ++b) rows.push_back({4 * a + b, 2, margin, b, 1, a, -1});
  }
  return rows;
}

TEST_CASE("polyhedra agree with the built-in problems") {
  Draws draws(5);
  for (int round = 0; round < 10; ++round) {
    const auto family = static_cast<Family>(round % 5);
    const Instance arms = falling(draws, family);
    CAPTURE(describe(arms));
    const Interval best = identify(arms).c_star;
    CHECK(overlap(certified(polyhedra(arms, overtaken(1, 0))), best));

    // "Arm b is best" is the same union, in pieces of three constraints, each given twice.
    NumberTable cones;
    for (long b = 2; b <= 4; ++b) {
      for (long a = 0; a < 8; ++a) {
        if (a % 4 + 1 != b) cones.push_back({b, 1, 0, b, a + 1, a % 4 + 1, -a - 1});
      }
    }
    CHECK(overlap(certified(polyhedra(arms, cones)), best));

    Problem top("top", arms);
    top.set_number("top", 2);
    CHECK(overlap(certified(polyhedra(arms, overtaken(2, 0))), solve(top).value));

    if (family == Family::kExponential || family == Family::kGamma) continue;
    const Rational epsilon(1, 200);
    Problem near("epsilon-best", arms);
    near.set_number("epsilon", epsilon);
    CHECK(overlap(certified(polyhedra(arms, overtaken(1, epsilon))), solve(near).value));
  }
}

TEST_CASE("polyhedra take means at the ends of the range, and tiny gaps") {
  for (const Instance& arms :
       {instance(Family::kBernoulli, "1,0.5,0.2,0"), instance(Family::kPoisson, "3,1,0,0"),
        instance(Family::kBernoulli, "0.500000000000000000000000000001,0.5,0.2,0.1"),
        instance(Family::kExponential, "3e-40,2e-40,1e-40,1e-41")}) {
    CAPTURE(describe(arms));
    CHECK(overlap(certified(polyhedra(arms, overtaken(1, 0))), identify(arms).c_star));
  }
}

TEST_CASE("Gaussian polyhedra have their closed forms") {
  const Instance arms = instance(Family::kGaussian, "0,0,0", "1");
  // A half-space a . mu >= b has c* = 2 (sum |a|)^2 / b^2, and so has its boundary.
  CHECK(certified(typed(arms, {"1,1,3,1,1,2,-2,3,3"})).contains(8));
  CHECK(certified(typed(arms, {"1,0,-3,1,1,2,-2,3,3", "1,0,-6,1,2,2,-4,3,6"})).contains(8));
  CHECK(certified(typed(arms, {"1,1,1,1,3,2,3", "1,1,-1,1,-3,2,-3"})).contains(72));
  // A corner with three constraints through it: only the farther arm is pulled.
  CHECK(certified(typed(arms, {"1,1,1,1,1", "1,1,2,2,1", "1,1,3,1,1,2,1"})).contains({1, 2}));
  CHECK(certified(typed(arms, {"1,0,1/3,1,1", "1,0,1/7,2,1"})).contains(18));
}

TEST_CASE("empty polyhedra change nothing") {
  const Instance arms = instance(Family::kBernoulli, "0.5,0.3,0");
  const Interval value = certified(
      typed(arms, {"1,1,0,2,1,1,-1", "2,1,1.5,1,1", "3,1,1,1,1", "4,2,0.5,1,1", "4,1,-0.5,1,-1",
                   "5,2,0,3,-1", "6,0,0.2,1,1", "6,0,0.3,1,1", "1,1,0,3,-1"}));
  CHECK(overlap(value, identify(instance(Family::kBernoulli, "0.5,0.3")).c_star));
  CHECK(solve(typed(arms, {"1,1,2,1,1"})).value.is_zero());
}

TEST_CASE("polyhedra that touch or hold the instance, or suit no model, are named") {
  const Instance arms = instance(Family::kExponential, "2,1,1");
  const Solution touching = solve(typed(arms, {"7,2,0,2,1,3,-1"}));
  CHECK(touching.value.is_infinity());
  CHECK(touching.programmes.all.front().remark.ends_with("line 7 (arms 2, 3)"));
  CHECK(refusal_of(typed(arms, {"4,1,0,1,1,3,-1"})).ends_with("line 4 (arms 1, 3)"));
  CHECK(refusal_of(typed(arms, {"1,1,1,2,1,1,-1"})).find("rates") != std::string::npos);
  CHECK(refusal_of(typed(arms, {"1,1,1,4,1"})).starts_with("a constraint's arm is '4'"));
  // KL = mu/5 - 1 - log(mu/5).
  CHECK(overlap(certified(typed(arms, {"1,1,5,1,1"})),
                Interval(1, 200) / (log(Interval({5, 2}, 200)) - Interval({3, 5}, 200))));
}

TEST_CASE("false certificates for polyhedra are rejected") {
  const Instance arms = instance(Family::kBernoulli, "0.3,0.5,0.45");
  const Problem problem = typed(arms, {"1,1,-0.05,1,1,2,-1", "1,1,-0.05,1,1,3,-1", "2,1,0.6,1,1"});
  const Solution found = solve(problem, kDigits);
  REQUIRE(is_accepted(problem, found));
  const auto survives = [&](auto change) {
    Solution forged = found;
    change(forged, forged.witnesses.front().hints.front());
    return is_accepted(problem, forged);
  };
  for (const Rational& factor : numbers("0.999999999,1.000000001")) {
    CHECK(!survives([&](Solution& s, Hint&) { s.value = s.value * Interval(factor, 200); }));
  }
  CHECK(!survives([](Solution&, Hint& hint) { hint.pop_back(); }));
  CHECK(!survives([](Solution&, Hint& hint) { hint[3] = hint[3] * 2; }));
  CHECK(!survives([](Solution&, Hint& hint) { hint[4] = -1; }));
  // Moves outside the piece would be cheaper, and so raise the lower end.
  Solution forged = found;
  for (std::size_t j = 0; j < 3; ++j) forged.witnesses[0].hints[0][j] = 0;
  CHECK(overlap(check_programme(found.programmes.all[0], forged.witnesses[0], 200).value,
                found.value));
  CHECK(!is_accepted(typed(arms, {"1,1,-0.06,1,1,2,-1", "1,1,-0.05,1,1,3,-1", "2,1,0.6,1,1"}),
                     found));
}

TEST_CASE("the search backs off where several weights tend to 0 together") {
  const Problem problem =
      typed({Family::kPoisson, numbers("0.9,0.6,0,0.3,0.6")},
            {"1,1,-0.2,5,-1", "1,2,0.6,3,1", "1,1,0.6,2,1,1,-2,4,-2", "1,1,-0.9,1,2,5,2,2,1"});
  // Arm 3 alone rules the piece out, at KL(0, 0.6) = 0.6 a pull.
  CHECK(certified(problem).contains({5, 3}));
}

TEST_CASE("Poisson arms of mean 0 have their digits at a corner") {
  // KL(0, x) = x, so on mu1 + 2 mu2 >= b the least cost is b min(n1, n2 / 2), and c* = 3 / b.
  const Instance arms = instance(Family::kPoisson, "0,0,1");
  CHECK(certified(typed(arms, {"1,1,1,1,1,2,2"})).contains(3));
  CHECK(certified(typed(arms, {"1,1,1e-40,1,1,2,2"})).contains(3 * ten_to(40)));
  // Next to free pulls of arm 1, which keep the path away from any corner.
  Problem cheap = typed(instance(Family::kPoisson, "0,1,0.05"),
                        {"1,1,-0.125,1,1,2,-2,3,-1", "2,0,0.625,1,1,2,-1,3,-2", "2,1,0.5,3,1"});
  cheap.set_list("costs", numbers("1e-20,7,0.02"));
  certified(cheap);
  // Here the path has to be followed in shorter steps.
  const Instance many = instance(Family::kPoisson, "1,0,0,0.6,0,0,0.4,0,0.5");
  const Problem winding =
      typed(many, {"1,0,0.1,8,1", "1,1,-0.4,4,-1,2,-1,3,1,5,2", "2,1,-0.5,6,1,4,-1,2,1",
                   "2,1,0.5,6,2,5,1,3,1,4,1", "3,0,-0.5,3,-1,4,-1,8,-1,6,1"});
  CHECK(overlap(certified(winding), solve_in_full(winding).value));
  // Leaps down the rounded path reach many digits.
  CHECK(certified(typed(arms, {"1,1,1,1,1,2,2"}), 300).contains(3));
}

TEST_CASE("a polyhedron at an end of the range is infinite only if it is not empty") {
  const Instance arms = instance(Family::kBernoulli, "1,1,0");
  for (const char* row : {"1,2,1,1,1", "1,2,0,3,-1", "1,2,2,1,1,2,1"})
    CHECK(certified(typed(arms, {row})).is_zero());
  CHECK(certified(typed(arms, {"1,2,0,1,1,2,-1", "1,2,0,1,-1,2,1"})).is_zero());
  CHECK(certified(typed(arms, {"1,2,0,1,1,2,-1"})).is_infinity());
  CHECK_MENTIONS(solve(typed(arms, {"1,1,1,1,1"})).programmes.all.front().remark,
                 "is itself an alternative");
}

TEST_CASE("an empty polyhedron is named, and the verdict shows the constraints") {
  const Problem problem =
      typed({Family::kBernoulli, numbers("0.5,0.4")}, {"1,1,0,2,1,1,-1", "3,1,6,1,1"});
  const Solution found = solve(problem, kDigits);
  CHECK(found.programmes.all.front().remark.starts_with("the polyhedron on line 3 is left out"));
  const std::string certificate =
      programme_certificate(problem, found.witnesses, found.precision, found.value, kDigits);
  CHECK_MENTIONS(verify(certificate).explanation, "line 1: mu2 >= mu1\n    line 3: mu1 >= 6");
}

}  // namespace
}  // namespace armbound::test
