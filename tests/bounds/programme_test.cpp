#include <algorithm>

#include "bounds/identification/best_arm.hpp"
#include "bounds/programme/solve.hpp"
#include "bounds/regret/lai_robbins.hpp"
#include "proofs-check/certificate/certificate.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/draws.hpp"

namespace armbound::test {
namespace {

Problem posed(const char* kind, const Instance& arms, const char* key = nullptr,
              const Rational& value = 0) {
  Problem problem(kind, arms);
  if (key != nullptr) problem.set_number(key, value);
  return problem;
}

Interval constant(const Problem& problem, int digits = 15) {
  Interval value = solve(problem, digits).value;
  CHECK(has_digits(value, digits));
  return value;
}

/// Means in hundredths, ties and the ends of the range among them.
Instance plain_instance(Draws& draws) {
  const Family family = draws.family();
  const bool is_scale = family == Family::kExponential || family == Family::kGamma;
  std::vector<Rational> means(draws.between(2, 5));
  for (Rational& mean : means)
    mean = {std::clamp(draws.between(-10, 110), is_scale ? 1L : 0L, 100L), 100};
  if (draws.one_in(5)) means[0] = means[1] * (1 - ten_to(-30));
  std::vector<Rational> parameters(family == Family::kGaussian ? means.size()
                                                               : family == Family::kGamma);
  for (Rational& parameter : parameters) parameter = {draws.between(1, 40), 10};
  return {family, means, parameters};
}

Problem lipschitz(const Instance& arms, const Rational& constant) {
  Problem problem = posed("lipschitz", arms, "lipschitz", constant);
  std::vector<Rational> positions;
  while (positions.size() < arms.size()) positions.emplace_back(std::ssize(positions));
  problem.set_list("positions", positions);
  return problem;
}

std::vector<Problem> one_of_each_kind() {
  const Instance arms = instance(Family::kBernoulli, "0.4,0.55,0.7,0.5");
  std::vector<Problem> problems{posed("top", arms, "top", 2),
                                posed("epsilon-best", arms, "epsilon", {1, 6}),
                                posed("above", arms, "level", {9, 20}),
                                posed("plays", arms, "plays", 2),
                                posed("unimodal", arms),
                                lipschitz(arms, {1, 5}),
                                posed("top", arms, "top", 1)};
  problems.back().set_number("beta", {1, 2});
  problems.back().set_list("costs", numbers("1,2,3,4"));
  return problems;
}

}  // namespace

TEST_CASE("the general solver holds values from other methods") {
  const auto holds = [](const Problem& problem, const char* value) {
    const Interval reference = hull(Interval(parse_number(value) * (1 - ten_to(-27)), 128),
                                    Interval(parse_number(value) * (1 + ten_to(-27)), 128));
    return overlap(constant(problem, 22), reference);
  };
  const Instance a = instance(Family::kBernoulli, "0.5,0.45,0.43,0.4");
  CHECK(holds(posed("top", a, "top", 2), "5246.21158070253179041843215562"));
  CHECK(holds(posed("above", a, "level", {11, 25}), "10298.8628249266039228046722237"));
  CHECK(holds(posed("epsilon-best", instance(Family::kBernoulli, "0.2,0.4,0.5,0.55,0.7"), "epsilon",
                    {1, 10}),
              "42.0998674354149528276813862057"));
  CHECK(holds(lipschitz(instance(Family::kBernoulli, "0.5,0.6,0.7,0.62,0.55"), {1, 8}),
              "14.500579894413707062417735111"));
  const Interval two_plays =
      constant(posed("plays", instance(Family::kBernoulli, "0.1,0.3,0.5,0.7,0.9"), "plays", 2));
  CHECK(certified_digits(two_plays, 3) == "4.23");

  // Two Gaussian arms: 2 (sd1 sqrt(cost1) + sd2 sqrt(cost2))^2 / (gap + epsilon)^2, and with a
  // fixed share 2 (variance1 / beta + variance2 / (1 - beta)) / gap^2.
  const Instance pair = instance(Family::kGaussian, "1,0.5", "1,9");
  Problem costly = posed("epsilon-best", pair, "epsilon", {3, 2});
  costly.set_list("costs", numbers("4,25"));
  CHECK(constant(costly, 200).contains({289, 2}));
  Problem shared = posed("top", pair, "top", 1);
  shared.set_number("beta", {1, 10});
  CHECK(constant(shared).contains(160));
  // Only the neighbours of the peak count, each with 2 / gap.
  CHECK(constant(posed("unimodal", instance(Family::kGaussian, "0,1,3,2,2", "1"))).contains(3));
}

TEST_CASE("special cases of the general problems overlap the dedicated solvers") {
  Draws draws(5);
  for (int i = 0; i < 120; ++i) {
    const Instance arms = plain_instance(draws);
    INFO(describe(arms));
    const Interval c_star = identify(arms).c_star;
    const Interval regret = lai_robbins(arms).constant;
    CHECK(overlap(constant(posed("top", arms, "top", 1)), c_star));
    CHECK(overlap(constant(posed("epsilon-best", arms, "epsilon", 0)), c_star));
    CHECK(overlap(constant(posed("plays", arms, "plays", 1)), regret));
    CHECK(overlap(constant(lipschitz(arms, 2)), regret));

    // Slack and structure never raise a constant, and a fixed share never lowers one.
    CHECK_FALSE(constant(posed("epsilon-best", arms, "epsilon", {draws.between(1, 99), 100})) >
                c_star);
    Problem shared = posed("top", arms, "top", 1);
    shared.set_number("beta", {draws.between(1, 9), 10});
    CHECK_FALSE(constant(shared) < c_star);
    std::vector<Rational> sorted = arms.means();
    std::sort(sorted.begin(), sorted.end());
    const Instance rising(arms.family(), sorted, arms.parameters());
    Rational steepest;
    for (std::size_t a = 1; a < sorted.size(); ++a)
      steepest = std::max(steepest, sorted[a] - sorted[a - 1]);
    CHECK_FALSE(constant(lipschitz(rising, steepest)) > lai_robbins(rising).constant);
    CHECK_FALSE(constant(posed("unimodal", rising)) > lai_robbins(rising).constant);
  }
}

TEST_CASE("the plain kinds go to the dedicated solvers, unless they have further fields") {
  const Instance arms = instance(Family::kGaussian, "1,0,0.5", "1,2,3");
  for (const auto& [kind, general] : {std::pair{kBestArm, "top"}, {kLaiRobbins, "plays"}}) {
    const Solution plain = solve(posed(kind, arms), 2000);
    const Solution other = solve(posed(general, arms, general, 1));
    CHECK(has_digits(plain.value, 2000));
    CHECK(overlap(plain.value, other.value));
    CHECK(plain.programmes.is_regret == other.programmes.is_regret);
    REQUIRE(plain.allocation.size() == arms.size());
    for (std::size_t arm = 0; arm < arms.size(); ++arm)
      CHECK(std::abs((plain.allocation[arm] - other.allocation[arm]).upper_double()) < 1e-9);
    const Problem stray = posed(kind, arms, "level", 1);
    CHECK_MENTIONS(refusal([&] { solve(stray); }), "has no place");
  }
  Problem problem = posed(kBestArm, arms);
  const auto found = std::get<Identification>(solve(problem).plain);
  CHECK(verify(best_arm_certificate(arms, found.witness, found, 15)).valid);
  problem.set_list("costs", numbers("2,2,2"));
  CHECK(overlap(constant(problem), found.c_star + found.c_star));
  CHECK(solve(posed(kBestArm, instance(Family::kPoisson, "1,1"))).value.is_infinity());
}

TEST_CASE("a fixed share may be next to 0 or 1") {
  for (const long exponent : {-6, -14, -25}) {
    for (const Rational& beta : {ten_to(exponent), 1 - ten_to(exponent)}) {
      INFO(beta.to_string());
      // Three like rivals split the rest evenly.
      Problem problem = posed("top", instance(Family::kGaussian, "1,0,0,0", "1"), "top", 1);
      problem.set_number("beta", beta);
      CHECK(constant(problem).contains(2 * (1 / beta + 3 / (1 - beta))));
      const Instance arms = instance(Family::kPoisson, "0.018,0.502,0.592,0.155,0.666,0.398");
      problem = posed("top", arms, "top", 1);
      problem.set_number("beta", beta);
      CHECK(constant(problem) > identify(arms).c_star);
    }
  }
}

TEST_CASE("a certificate of each kind is valid, and no false one is") {
  Draws draws(6);
  for (const Problem& problem : one_of_each_kind()) {
    INFO(problem.kind);
    const Solution solution = solve(problem);
    const auto is_valid = [&](const Problem& stated, const std::vector<ProgrammeWitness>& witnesses,
                              const Interval& claim) {
      return verify(programme_certificate(stated, witnesses, solution.precision, claim, 15)).valid;
    };
    CHECK(is_valid(problem, solution.witnesses, solution.value));
    Problem other = problem;
    other.fields.at("means").rows[0][1] = {551, 1000};
    other.fields.at("means").rows[0][0] = {401, 1000};
    CHECK_FALSE(is_valid(other, solution.witnesses, solution.value));
    CHECK_FALSE(is_valid(problem, {}, solution.value));

    // Claims that miss the value by a hair on one side, and are as weak as can be on the other.
    const Interval hair = solution.value * Interval(ten_to(-10), 128);
    const Interval too_low = hull(Interval(), solution.value - hair);
    const Interval too_high = hull(solution.value + hair, Interval::infinity());
    for (int trial = 0; trial < 20; ++trial) {
      std::vector<ProgrammeWitness> forged = solution.witnesses;
      const auto disturb = [&](std::vector<Rational>& values) {
        for (Rational& value : values) {
          if (trial > 0 && draws.one_in(3)) value = value * Rational(draws.between(-1, 30), 10);
        }
      };
      for (ProgrammeWitness& witness : forged) {
        disturb(trial % 2 == 0 ? witness.allocation : witness.masses);
        for (Hint& hint : witness.hints) disturb(hint);
      }
      CHECK_FALSE(is_valid(problem, forged, too_low));
      CHECK_FALSE(is_valid(problem, forged, too_high));
    }
  }
}

TEST_CASE("a tie at an end of the range is infinite only where nearby constants grow") {
  const auto coins = [](const char* means) { return instance(Family::kBernoulli, means); };
  const auto counts = [](const char* means) { return instance(Family::kPoisson, means); };
  // Each tie, and the same with the tie broken by 1e-9.
  for (const auto& [tied, broken] : std::vector<std::pair<Problem, Problem>>{
           {posed("top", coins("1,1,0.5"), "top", 1),
            posed("top", coins("1,0.999999999,0.5"), "top", 1)},
           {posed("top", coins("1,0,0"), "top", 2), posed("top", coins("1,1e-9,0"), "top", 2)},
           {posed("top", counts("0,0"), "top", 1), posed("top", counts("0,1e-9"), "top", 1)},
           {posed("above", coins("0,0.5"), "level", 0),
            posed("above", coins("0,0.5"), "level", ten_to(-9))}}) {
    INFO(describe(tied.instance()));
    CHECK(constant(tied).is_infinity());
    CHECK(constant(broken).is_at_least(ten_to(8)));
  }
  CHECK(constant(posed("above", coins("1,1,0.5"), "level", 1)).is_zero());
  CHECK(constant(posed("above", coins("1,0.5"), "level", 0)).is_zero());
  CHECK(constant(posed("epsilon-best", coins("1,0"), "epsilon", 1)).is_zero());
  CHECK(constant(posed("plays", coins("1,1,0.5"), "plays", 2)).is_zero());
  CHECK(constant(posed("unimodal", coins("0.5,1,1,0"))).is_zero());
  CHECK(constant(lipschitz(coins("1,0.5"), 1)).is_zero());
  CHECK(constant(lipschitz(coins("0.5,0.5"), 0)).is_zero());
  // Arm 2 must rise from 0 to epsilon, at a KL of epsilon.
  CHECK(constant(posed("epsilon-best", counts("0,0"), "epsilon", {1, 4})).contains(4));
  // Each side of a plateau has a neighbour, with 2 / gap.
  CHECK(constant(posed("unimodal", instance(Family::kGaussian, "0,1,3,3,2,2", "1"))).contains(3));
  // Arms at one position rise together, so one of them is pulled.
  Problem twins = lipschitz(instance(Family::kGaussian, "1,1,0,0", "1"), 1);
  twins.set_list("positions", numbers("0,0,1,1"));
  CHECK(constant(twins).contains(2));
}

TEST_CASE("a refusal names the limit that was met") {
  const auto rising = [](long arms) {
    std::vector<Rational> means;
    for (long arm = 0; arm < arms; ++arm) means.emplace_back(arm, arms);
    return Instance(Family::kGaussian, means, {1});
  };
  const auto refusal_at = [](const Problem& problem, int digits = 15) {
    return refusal([&] { solve(problem, digits); });
  };
  const auto unknown_variances = [](Problem problem) {
    problem.family = UnknownVarianceModel::kName;
    return problem;
  };
  // Each lower mean is far cheaper to pull, so no answer dominates another.
  Problem costly = posed("epsilon-best", rising(700), "epsilon", 1);
  std::vector<Rational> costs = costly.means();
  for (Rational& cost : costs) cost = power(cost + 1, 3);
  costly.set_list("costs", costs);
  CHECK_MENTIONS(refusal_at(costly),
                 "489300 pairs of one of the 700 epsilon-good arms that may be easiest");
  CHECK_MENTIONS(refusal_at(unknown_variances(posed("epsilon-best", rising(400), "epsilon", 1))),
                 "159600 pairs of one of the 400 epsilon-good arms and");
  CHECK_MENTIONS(refusal_at(unknown_variances(posed("top", rising(800), "top", 400))),
                 "160000 pairs");
  CHECK_MENTIONS(refusal_at(posed("top", rising(10'001), "top", 10'000)),
                 "10001 arms for the general solver at 15 digits are past the limit of 10000");
  CHECK_MENTIONS(refusal_at(posed("top", rising(333), "top", 2), 1000), "limit of 332");
  CHECK_MENTIONS(refusal_at(posed("top", rising(2), "top", 1), 1001), "1001 digits are past");
  Problem shared = unknown_variances(posed("top", rising(1301), "top", 1));
  shared.set_number("beta", {1, 2});
  CHECK_MENTIONS(refusal_at(shared),
                 "1301 arms for the general solver at 15 digits are past the limit of 1300");
  CHECK_MENTIONS(refusal_at(lipschitz(rising(182), {1, 100}), 1000), "limit of 181");
  CHECK_MENTIONS(refusal([&] { solve_in_full(posed("epsilon-best", rising(220), "epsilon", 1)); }),
                 "220 epsilon-good arms are past the limit of 206 for 220 arms at 15 digits");
  CHECK_MENTIONS(refusal_at(lipschitz(rising(548), 1)),
                 "Lipschitz means are past the limit of 547");
  CHECK_MENTIONS(refusal_at(posed("above", rising(9976), "level", 2), 1000),
                 "9976 pieces of alternatives for the general solver at 1000 digits are past the "
                 "limit of 9975");
  CHECK_MENTIONS(refusal_at(posed("above", rising(100'001), "level", 2)), "100001 arms");
  // Answers that nothing can make wrong are no work.
  const Instance coins(Family::kBernoulli, rising(300).means());
  CHECK(constant(posed("epsilon-best", coins, "epsilon", 1)).is_zero());
}

TEST_CASE("degenerate problems say why") {
  const Instance arms = instance(Family::kBernoulli, "0.6,0.4,0.4,0.5");
  const Solution tie = solve(posed("top", arms, "top", 3));
  CHECK(tie.value.is_infinity());
  CHECK_MENTIONS(tie.programmes.all.front().remark, "arms 2 and 3");
  CHECK(solve(posed("above", arms, "level", {1, 2})).value.is_infinity());
  CHECK(solve(posed("above", arms, "level", 1)).value.is_zero());
  CHECK(solve(posed("epsilon-best", arms, "epsilon", 1)).value.is_zero());
  CHECK_MENTIONS(refusal([&] { solve(posed("unimodal", arms)); }), "arm 3 to arm 4");
  CHECK_MENTIONS(refusal([&] { solve(lipschitz(arms, {1, 10})); }), "arms 1 and 2");
  CHECK_MENTIONS(refusal([&] { solve(posed("top", arms, "top", 4)); }), "from 1 to 3");

  // Two arms at one position can stand in for each other.
  Problem twins = lipschitz(instance(Family::kGaussian, "1,0,0", "1"), 1);
  CHECK_FALSE(solve(twins).seems_not_unique);
  twins.set_list("positions", numbers("0,1,1"));
  CHECK(solve(twins).seems_not_unique);
}

}  // namespace armbound::test
