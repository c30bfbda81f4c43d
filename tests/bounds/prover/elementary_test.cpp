// Goals of the rule `covering`, proved without it.

#include "bounds/prover/elementary.hpp"

#include <fmt/core.h>

#include "tests/proofs-check/language/statements.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/draws.hpp"

namespace armbound::test {
namespace {

/// Its hypotheses and its conclusion are comparisons, whose terms are evidently defined.
std::pair<Goal, Step> covering_for(const std::string& claim) {
  const Statement statement = statement_of(claim);
  Subject subject{Replayed(), statement};
  const Goal whole = goal_of(subject, std::nullopt);
  Goal goal{whole.region};
  const auto condition_of = [&](const Proposition& part) {
    const Comparison& c = part.comparison;
    return Condition{reduced(goal.region, read(goal.region, c.left - c.right, whole.values)),
                     c.relation == Comparison::kAbove};
  };
  for (const Proposition& hypothesis : statement.hypotheses)
    goal.region = goal.region.with(condition_of(hypothesis));
  goal.claim = condition_of(statement.conclusion);
  Step step{"covering", {}, {}, std::vector<std::vector<Fraction>>(2)};
  step.conditions.assign(goal.region.facts.begin(), goal.region.facts.end());
  std::set<Unknown> unknowns = goal.claim->x.unknowns(true);
  for (const Condition& one : step.conditions) unknowns.merge(one.x.unknowns(true));
  for (const Unknown& u : unknowns) {
    step.terms.push_back(Fraction::of(u));
    if (u.is(kSqrt)) step.lists[0].push_back(Fraction::of(u));
  }
  return {goal, step};
}

void require_elementary(const Goal& goal, const Proof& proof) {
  REQUIRE(proof);
  const std::set<std::string> allowed{"lemma", "cases", "identity", "evident"};
  REQUIRE(allowed.contains(proof->step.rule));
  const std::vector<Goal> goals = premises(goal, proof->step);
  REQUIRE(goals.size() == proof->premises.size());
  for (std::size_t i = 0; i < goals.size(); ++i) require_elementary(goals[i], proof->premises[i]);
}

TEST_CASE("algebraic goals are proved without a covering") {
  const std::string claim = GENERATE(
      "x^2 + 1 > 0; x in (-inf, inf)", "x^4 + 4*x^3 - 36*x^2 + 72*x + 24 > 0; x in (0, inf)",
      "(x^2 - 2)*(x^4 + x + 1) >= 0; x in (-inf, inf); (x^2 - 2)*(x^2 + 1) >= 0",
      "x^2 > 1.36; x in (-inf, inf); x^5 >= x + 1; x^5 <= x + 1",
      "x <= b + sqrt(a); a, b, x in [0, inf); x^2 <= b*x + a",
      "sqrt(n + 2) + sqrt(n) < 2*sqrt(n + 1); n in [0, inf)",
      "p*exp(x) + 1 - p > 0; p in [0, 1]; x in (-inf, inf); exp(x) > 0",
      "b^2 >= 4*a*c; a, b, c, x in (-inf, inf); a*x^2 + b*x + c >= 0; a*x^2 + b*x + c <= 0",
      "a + b + c >= 3; a, b, c in (0, inf); a*b*c >= 1",
      "a/(b + c) + b/(a + c) + c/(a + b) >= 3/2; a, b, c in (0, inf)",
      "a*(a - b)*(a - c) + b*(b - a)*(b - c) + c*(c - a)*(c - b) >= 0; a, b, c in [0, inf)",
      "x^4*y^2 + x^2*y^4 + 1 >= 3*x^2*y^2; x, y in (-inf, inf)",
      "(x^2 + y^2 - 3)^2 + (x*y - 1)^2 >= 0; x, y in [0, inf)",
      "(a^2 + b^2 + c^2)^2 >= 3*(a^3*b + b^3*c + c^3*a); a, b, c in (-inf, inf)");
  CAPTURE(claim);
  const auto [goal, step] = covering_for(claim);
  require_elementary(goal, without_covering(goal, step, Deadline(120)));
}

TEST_CASE("a false goal has no proof without a covering") {
  const std::string claim =
      GENERATE("(x^2 - 2)^2 > 0; x in (0, inf)", "x^2 + y^2 >= 2.001*x*y; x, y in (0, inf)",
               "sqrt(x + y) < sqrt(x) + sqrt(y); x, y in [0, inf)");
  CAPTURE(claim);
  const auto [goal, step] = covering_for(claim);
  CHECK_FALSE(without_covering(goal, step, Deadline(120)));
}

TEST_CASE("random goals are proved without a covering just if a covering closes them") {
  Draws draws(7);
  const auto quadratic = [&] {
    std::string text = "0";
    for (const char* monomial : {"1", "x", "y", "x*y", "x^2", "y^2"})
      text += fmt::format(" + ({})*{}", draws.between(-3, 4), monomial);
    return text;
  };
  int proved = 0;
  for (int i = 0; i < 60; ++i) {
    const std::string conclusion = quadratic();
    const std::string claim = fmt::format("{} + 2 {} 0; x in [0, inf); y in (-1, 2); {} >= 0",
                                          conclusion, i % 2 == 0 ? ">" : ">=", quadratic());
    CAPTURE(claim);
    const std::pair<Goal, Step> posed = covering_for(claim);
    const Proof proof = without_covering(posed.first, posed.second, Deadline(120));
    REQUIRE(attempt([&] { premises(posed.first, posed.second); }) == (proof != nullptr));
    if (proof) require_elementary(posed.first, proof);
    proved += proof ? 1 : 0;
  }
  CHECK(proved >= 10);
}

}  // namespace
}  // namespace armbound::test
