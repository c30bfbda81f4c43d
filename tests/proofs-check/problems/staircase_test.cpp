// The top arms by a path of pairs, against the floors of all the pairs.

#include "proofs-check/problems/staircase.hpp"

#include <algorithm>

#include "tests/proofs-check/problems/optimum.hpp"

namespace armbound::test {
namespace {

Programme staircase_for(const Problem& arms, long top) {
  return abridged_programmes_of(asking(arms, "top", "top", top)).all.front();
}

TEST_CASE("staircase: the top two of four tied arms take three pieces") {
  const Programme programme = staircase_for(on_arms(Family::kGaussian, "1,0,1,0", "1"), 2);
  const auto value = [&](const char* hints) {
    return check_programme(programme, written("1,1,1,1", "2,0,2", hints), kWitnessBits).value;
  };
  CHECK(pins(value("1/2,0,0;1/2,1,1/2;1/2,1,1/2"), finely(16)));
  CHECK(pins(value("1/2,0,7;1/2,0,1/4;1/2,1,3/4"), finely(16)));
}

TEST_CASE("staircase: a path that skips an arm, or has its cuts out of order, is refused") {
  const Programme programme = staircase_for(on_arms(Family::kGaussian, "3,2,1,0,-1", "1"), 3);
  const auto why = [&](const char* hints, const char* pulls = "1,1,1,1,1") {
    return objection(programme, written(pulls, "1,1,1,1", hints));
  };
  CHECK(why("1.5,0,0;1,1,.5;.5,2,.5;0,2,.5") == "(accepted)");
  CHECK_MENTIONS(why("1.5,0,0;1,1,.5;.5,2,.5;0,2,.5", "1,0,1,1,1"), "rule out");
  for (const char* hints : {"1,0,0;1,0,.5;.5,2,.5;0,2,.5", "1,0,0;1,1,.6;.5,2,.5;0,2,.7",
                            "1,0,0;1,1,0;.5,2,.5;0,2,.5", "1,0,0;1,1,.5;.5,2,.5;0,2,1"})
    CHECK_MENTIONS(why(hints), "one arm at a step");
  for (const char* hints : {"1,1,0;1,1,.5;.5,2,.5;0,2,.5", "1,0,0;1,1,.5;.5,2,.5;0,3,.5",
                            "1,0,0;1,0,.5;.5,0,.5;0,1,.5", "1,0,0;1,.5,.5;.5,2,.5;0,2,.5",
                            "1,-1,0;1,1,.5;.5,2,.5;0,2,.5", "1,0;1,1,.5;.5,2,.5;0,2,.5"})
    CHECK_MENTIONS(why(hints), "a top arm's place");
}

TEST_CASE("staircase: no path and no cuts show more evidence than every pair has") {
  Draws draws(3);
  for (int trial = 0; trial < 200; ++trial) {
    const long top = draws.between(2, 3);
    const long arms = top + draws.between(2, 3);
    std::vector<Rational> means;
    std::vector<Rational> pulls;
    for (long arm = 0; arm < arms; ++arm) {
      means.emplace_back(draws.between(0, 3) + (arm < top ? 7 : 0), 10);
      pulls.emplace_back(draws.between(4, 9));
    }
    const Family family = draws.one_in(2) ? Family::kBernoulli : Family::kPoisson;
    const Staircase stairs(std::make_shared<FamilyModel>(Instance(family, means)), top);
    const auto meeting = [&](std::size_t a, std::size_t b) {
      return (pulls[a] * means[a] + pulls[b] * means[b]) / (pulls[a] + pulls[b]);
    };
    std::vector<Hint> hints;
    Rational cut(draws.between(31, 50), 100);
    for (long high = 0, low = top; low < arms;) {
      hints.push_back({meeting(stairs.order[high], stairs.order[low]), high, cut});
      cut = cut + Rational(draws.between(0, 3), 100);
      ++(high + 1 < top && (low + 1 == arms || draws.one_in(2)) ? high : low);
    }
    Interval floor = Interval::infinity();
    for (const Interval& own : stairs.floors(pulls, hints, kWitnessBits)) floor = min(floor, own);
    CHECK(floor.is_positive());
    for (long high = 0; high < top; ++high) {
      for (long low = top; low < arms; ++low) {
        const auto cost = [&](long arm) {
          return finely(pulls[arm]) * stairs.model->cost(arm, meeting(high, low), kWitnessBits);
        };
        CHECK_FALSE(floor > cost(high) + cost(low));
      }
    }
  }
}

}  // namespace
}  // namespace armbound::test
