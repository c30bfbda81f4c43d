// The shortcuts of exact laws: rounded weights, rough indices, and rows of states.

#include <algorithm>
#include <cfenv>
#include <functional>
#include <map>
#include <random>
#include <tuple>

#include "proofs-check/theorems/exact/kl_limit.hpp"
#include "proofs-check/theorems/exact/law.hpp"
#include "proofs-check/theorems/exact/weight.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/closed_forms.hpp"

namespace armbound::test {
namespace {

using counting::Weight;

TEST_CASE("exact: sums and products of weights hold those of fractions") {
  std::mt19937_64 random(7);
  const auto below = [&](long end) { return static_cast<long>(random() % end); };
  // Every shift between two terms comes up, and mantissas that are all ones.
  const auto draw = [&] {
    const Rational full = 1 - power(Rational(1, 2), 104 + below(3));
    return (below(4) == 0 ? full : Rational(below(50), 1 + below(1L << 40))) *
           power(Rational(1, 2), below(130));
  };
  for (int trial = 0; trial < 400; ++trial) {
    Rational truth = below(1L << 62) >> below(63);
    Weight weight(truth, 96);
    for (int step = 0; step < 8; ++step) {
      const Rational x = draw();
      const long whole = 1 + below(1L << 40);
      const long kind = below(4);
      truth = kind == 0 ? truth * x : kind == 1 ? truth * whole : truth + x;
      weight = kind == 0   ? weight * Weight(x, 96)
               : kind == 1 ? weight * Weight(whole, 96)
                           : weight + Weight(x, 96);
      double roundings = 0;
      const counting::PackedWeight packed = pack(weight, roundings);
      const Interval enclosure = to_interval(unpack(packed, roundings));
      REQUIRE((enclosure.contains(truth) && has_digits(enclosure, 28)));
      REQUIRE(to_interval(unpack(packed + packed, roundings + 1)).contains(2 * truth));
    }
  }
}

TEST_CASE("exact: a weight too small to pack loses its digits, and is not taken for 0") {
  Weight tiny(Rational(1, 2), 96);
  for (int step = 0; step < 23; ++step) tiny = tiny * tiny;
  CHECK(has_digits(to_interval(tiny), 20));
  double roundings = 0;
  const counting::PackedWeight packed = pack(tiny, roundings);
  const Interval lost = to_interval(unpack(packed, roundings));
  CHECK(overlap(lost, to_interval(tiny)));
  CHECK_FALSE(has_digits(lost, 1));
}

TEST_CASE("exact: a rough KL limit holds the precise one, however doubles round") {
  std::mt19937_64 random(11);
  for (int trial = 0; trial < 120; ++trial) {
    const auto pulls = static_cast<long>(1 + random() % (trial % 2 == 0 ? 20 : 4000));
    const auto some = static_cast<long>(random() % (pulls + 1));
    const long successes = trial % 5 == 0 ? pulls - some % 2 : trial % 5 == 1 ? 1 : some;
    const double level = static_cast<double>(32 + random() % 2000) / 64;
    CAPTURE(pulls, successes, level);
    const Interval precise = kl_lower_limit(pulls, successes, Interval::from_double(level, 64));
    for (const int mode : {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD}) {
      std::fesetround(mode);
      const std::optional<RoughRange> rough =
          rough_kl_lower_limit(pulls, successes, {level, level});
      std::fesetround(FE_TONEAREST);
      REQUIRE(rough);
      CHECK((rough->lo <= precise.lower_double() && precise.upper_double() <= rough->hi));
    }
  }
  CHECK_FALSE(rough_kl_lower_limit(3, 1, {2000, 2000}));
}

/// A law with no rows, no weights and no symmetry: each state has its own probability, and its
/// own call of the rule. Nothing is forgotten.
Law law_by_states(Rule& rule, const std::vector<Rational>& means, long horizon) {
  using Numbers = std::array<long, Counts::kMostArms>;
  using Layer = std::map<std::tuple<Numbers, Numbers, std::uint32_t>, Rational>;
  Law law(means.size(), 200);
  const auto add = [](Interval& sum, const Rational& x) { sum = sum + Interval(x, 200); };
  Layer next{{{}, 1}};
  for (long time = 0; !next.empty(); ++time) {
    for (const auto& [state, mass] : std::exchange(next, {})) {
      const auto& [pulls, successes, memory] = state;
      std::vector<Move> moves;
      rule.moves({pulls, successes, memory}, time, moves);
      for (const Move& move : moves) {
        const Rational part = mass / move.parts;
        if (move.kind != Move::kPull) add(law.choices[move.arm], part);
        if (move.kind == Move::kAnswer) add(law.stopping_times[time], part);
        if (move.kind == Move::kCommit) add(law.pulls[move.arm], part * (horizon - time));
        if (move.kind == Move::kPull && time == horizon) add(law.undecided, part);
        if (move.kind != Move::kPull || time == horizon) continue;
        add(law.pulls[move.arm], part);
        Layer::key_type after{pulls, successes, move.memory};
        ++std::get<0>(after)[move.arm];
        for (const Rational& chance : {1 - means[move.arm], means[move.arm]}) {
          if (chance > 0) next[after] = next[after] + part * chance;
          ++std::get<1>(after)[move.arm];
        }
      }
    }
  }
  return law;
}

void check_rows(const std::function<std::unique_ptr<Rule>()>& make, const char* means,
                const char* other, long horizon) {
  CAPTURE(means, other, horizon);
  const Laws laws =
      exact_laws(*make(), instance(Family::kBernoulli, means), numbers(other), horizon, 96);
  const auto holds = [](const Interval& x, const Interval& plain) {
    return has_digits(x, 24) && overlap(x, plain);
  };
  for (const auto& [law, text] : {std::pair(laws.own, means), {laws.against.value(), other}}) {
    const Law plain = law_by_states(*make(), numbers(text), horizon);
    CHECK(std::ranges::equal(law.pulls, plain.pulls, holds));
    CHECK(std::ranges::equal(law.choices, plain.choices, holds));
    CHECK(holds(law.undecided, plain.undecided));
    REQUIRE(law.stopping_times.size() == plain.stopping_times.size());
    for (const auto& [time, chance] : plain.stopping_times)
      CHECK(holds(law.stopping_times.at(time), chance));
  }
}

TEST_CASE("exact: rows of weights give the law of states taken one by one") {
  for (const auto make : {&ucb_rule, &kl_ucb_rule}) {
    check_rows(std::bind_front(make, 2), "0.6,0.25", "1e-30,1", 18);
    check_rows(std::bind_front(make, 2), "0.5,1", "0.25,1", 18);
    check_rows(std::bind_front(make, 3), "0.5,0.75,0.25", "0,0.5,0.5", 11);
  }
  check_rows([] { return bayes_optimal_rule({2, 12, {}}); }, "0.6,0.25", "0.5,0.75", 12);
  const Confidence loose{{9, 10}, true};
  for (const auto make : {&kl_lucb_rule, &uniform_rule}) {
    check_rows(std::bind_front(make, 2, loose), "0.75,0.25", "0.5,0.75", 30);
    check_rows(std::bind_front(make, 3, loose), "0.25,0.75,0.5", "0.25,0.5,1", 14);
  }
  check_rows([] { return explore_then_commit_rule(3, 5); }, "0.25,0.75,0.5", "0.5,0.5,0.5", 99);
  const Instance tuned = instance(Family::kBernoulli, "0.25,0.75,0.5");
  check_rows(
      [&] {
        return tuned_test_rule(tuned, {1, 2, 2}, {2, 5});
      },
      "0.25,0.75,0.5", "0.5,0.25,1", 22);
}

TEST_CASE("exact: a probability far below the range of doubles keeps its digits") {
  // The second arm wins its one pull outright, or half of the two ways to tie.
  const Rational rare = ten_to(-400);
  const Laws laws = exact_laws(*explore_then_commit_rule(2, 1),
                               Instance(Family::kBernoulli, {1 - rare, rare}), {}, 9, 96);
  CHECK(pins(laws.own.choices[1], rare * rare + rare * (1 - rare)));
}

}  // namespace
}  // namespace armbound::test
