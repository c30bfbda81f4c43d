#include "src/options/data.hpp"

#include "tests/src/io/outcome.hpp"

namespace armbound::test {
namespace {

/// Of flags and their values.
GivenData given_data(const std::map<std::string, std::string>& typed) {
  GivenOptions given;
  for (const auto& [name, text] : typed) given[name] = {text};
  return data_of(Request(options_in(data_options(true)), given), {});
}

TEST_CASE("data of the other models keep their trials, and their arms without any") {
  const Scratch scratch;
  save("a.csv", "a,b,c\n1,,4\n3,,4\n,,1\n");
  const GivenData normal = given_data({{"--family", "gaussian-unknown-variance"},
                                       {"--csv", "a.csv"},
                                       {"--reward-columns", "a,b,c"}});
  CHECK(normal.arms.family == "gaussian-unknown-variance");
  CHECK(joined(normal.trials) == "2 0 3");
  CHECK(normal.arms.means().back() == 3);
  CHECK(joined(normal.arms.list(spread_key(Family::kGaussian))) == "2 1 3");

  const GivenData observed = given_data({{"--family", "bounded"},
                                         {"--range", "1,5"},
                                         {"--csv", "a.csv"},
                                         {"--reward-columns", "a,b,c"}});
  CHECK(joined(observed.trials) == "2 0 3");
  CHECK(joined(observed.arms.table("probabilities").back()) == "1/3 2/3");

  save("a.csv", "no,yes\n0,0\n3,1\n");
  const GivenData rated = given_data({{"--family", "bounded"},
                                      {"--range", "0,1"},
                                      {"--csv", "a.csv"},
                                      {"--support", "0,1"},
                                      {"--rating-columns", "no,yes"}});
  CHECK(joined(rated.trials) == "0 4");

  const GivenData typed = given_data({{"--family", "bounded"},
                                      {"--range", "0,1"},
                                      {"--support", "0,1"},
                                      {"--probabilities", "0.5,0.5;0.2,0.8"},
                                      {"--trials", "10"},
                                      {"--minimise", ""}});
  CHECK(joined(typed.arms.means()) == "0.5 0.8");
  CHECK(joined(typed.trials) == "10 10");
}

TEST_CASE("sums of counts must fit their trials") {
  const auto poisson = [](const std::string& sums, const std::string& trials) {
    return given_data({{"--family", "poisson"}, {"--successes", sums}, {"--trials", trials}});
  };
  CHECK(joined(poisson("9,0", "2,0").arms.means()) == "4.5 0");
  CHECK_MENTIONS(refusal([&] { poisson("9,1", "2,0"); }), "from 0 to arm 2's '0' trials");
  CHECK_MENTIONS(refusal([&] { poisson("0.5,1", "2"); }), "'0.5' is not a count");
  CHECK_MENTIONS(refusal([&] { poisson("1,1", "1.5"); }), "--trials: '1.5' is not a count");
}

}  // namespace
}  // namespace armbound::test
