#include <fmt/core.h>

#include "tests/src/cli/runner.hpp"

namespace armbound::test {
namespace {

constexpr const char* kFourArms = "decide --successes 820,960,850,790 --trials 20000 ";

}  // namespace

TEST_CASE_METHOD(CommandLine, "decide: counts that a confidence box cannot part win at one look") {
  const Json once = json(kFourArms + std::string("--delta 0.05 --looks one"));
  CHECK(once.at("stop").boolean());
  CHECK(number(once.at("best")) == 2);
  CHECK(once.at("plan").is_null());
  // Four times Fisher's p-value, from mpmath.
  CHECK(encloses(once.at("arms").at(2).at("p_value"), "0.0174469081430544979", 6));
  CHECK_FALSE(json(kFourArms + std::string("--delta 0.0174 --looks one")).at("stop").boolean());
  CHECK_MENTIONS(text(kFourArms + std::string("--looks one")), "Yes: you may name arm 2");
}

TEST_CASE_METHOD(CommandLine,
                 "decide: a plan goes to the arms in doubt, beside the certified bound") {
  const Json any = json(kFourArms);
  CHECK_FALSE(any.at("stop").boolean());
  const Json plan = any.at("plan");
  CHECK(plan.at("is_estimate").boolean());
  const Json more = plan.at("trials");
  CHECK(number(more.at(1)) + number(more.at(2)) == number(plan.at("total")));
  const Json bound =
      json("identify --family bernoulli --means 0.041,0.048,0.0425,0.0395 --delta 0.05");
  CHECK(plan.at("lower_bound").at("lo").text() == bound.at("bounds").at("kl").at("lo").text());
  CHECK(json(fmt::format("decide --means 0.041,0.048,0.0425,0.0395 --trials 20000,{},{},20000",
                         20'000 + number(more.at(1)), 20'000 + number(more.at(2))))
            .at("stop")
            .boolean());
  const std::string words = text(kFourArms);
  CHECK_MENTIONS(words, "An estimate, and no promise");
  CHECK(words.find("KL") == std::string::npos);
}

TEST_CASE_METHOD(CommandLine, "decide: a new experiment is planned as the textbook plans it") {
  // 2 (z at 0.975 + z at 0.8)^2 / 0.1^2 = 1570 for each arm.
  const Json plan =
      json("decide --family gaussian --sd 1 --means 0.1,0 --trials 50 --looks one").at("plan");
  CHECK(plan.at("is_new_experiment").boolean());
  for (const std::size_t arm : {0, 1}) {
    CHECK(number(plan.at("trials").at(arm)) >= 1570);
    CHECK(number(plan.at("trials").at(arm)) <= 1700);
  }
}

TEST_CASE_METHOD(CommandLine, "decide: a tie, an arm without data and a tiny lead have no plan") {
  for (const auto& [data, reason] :
       {std::pair{"--successes 3,3,0 --trials 900", "arms 1 and 2 are level"},
        {"--successes 0,0 --trials 0", "arms 1 and 2 have no data"},
        {"--successes 900,0,9 --trials 1000,0,1000", "arm 2 has no data"},
        {"--means 0.5,0.5000000000001 --trials 1000", "more than 1e18 trials"}}) {
    for (const char* looks : {"any", "one"}) {
      const Json result = json(fmt::format("decide {} --looks {}", data, looks));
      CHECK_FALSE(result.at("stop").boolean());
      CHECK(result.at("plan").at("trials").is_null());
      CHECK_MENTIONS(std::string(result.at("plan").at("reason").text()), reason);
    }
  }
}

TEST_CASE_METHOD(CommandLine, "decide: a paused arm blocks a winner until it is skipped") {
  save("ads.csv", "ad,clicks,views\npaused,0,0\nred,120,\"2,400\"\ngreen,60,\"3,000\"\n");
  const std::string command =
      "decide --csv ads.csv --successes clicks --trials views --label-column ad";
  CHECK_FALSE(json(command).at("stop").boolean());
  CHECK_MENTIONS(text(command), "--skip-untried");
  CHECK_MENTIONS(text(command + " --skip-untried"), "name arm 1 ('red')");
  CHECK_MENTIONS(text(command + " --skip-untried --minimise"), "name arm 2 ('green')");
  CHECK_MENTIONS(refused("decide --successes 1,2 --trials 9 --skip-untried"), "--csv");
}

TEST_CASE_METHOD(CommandLine,
                 "decide: every model names a clear winner either way, and no close one") {
  for (const char* model : {"poisson", "geometric", "exponential", "gamma --shape 3",
                            "gaussian --sd 2,1", "gaussian-unknown-variance --sd 2,1"}) {
    for (const char* looks : {"any", "one"}) {
      const std::string command =
          fmt::format("decide --family {} --looks {} --means 2,3 ", model, looks);
      INFO(command);
      for (const auto& [flag, best] : {std::pair{"", 2}, {" --minimize", 1}}) {
        const Json clear = json(command + "--trials 2000" + flag);
        CHECK(clear.at("stop").boolean());
        CHECK(number(clear.at("best")) == best);
        const Json close = json(command + "--trials 4" + flag);
        CHECK_FALSE(close.at("stop").boolean());
        CHECK(number(close.at("plan").at("total")) >
              number(close.at("plan").at("lower_bound").at("lo")));
      }
    }
  }
  const std::string ratings =
      "decide --family bounded --range 1,5 --support 2,3,4 --probabilities "
      "'0.2,0.6,0.2;0,0.6,0.4' ";
  CHECK(json(ratings + "--trials 500 --looks one").at("stop").boolean());
  CHECK_FALSE(json(ratings + "--trials 10").at("stop").boolean());
}

TEST_CASE_METHOD(CommandLine,
                 "decide: extreme counts and deltas are decided, and bad ones refused") {
  for (const char* looks : {" --looks any", " --looks one"}) {
    const auto stops = [&](const std::string& data) {
      return json("decide " + data + looks).at("stop").boolean();
    };
    CHECK(stops("--successes 0,1e18 --trials 1e18 --delta 1e-1000"));
    CHECK(stops("--successes 999999999999999900,1e18 --trials 1e18"));
    CHECK(stops("--successes 500000000000000000,500000010000000000 --trials 1e18"));
    CHECK_FALSE(stops("--successes 500000000000000000,500000001000000000 --trials 1e18"));
    CHECK_FALSE(stops("--successes 0,1 --trials 1"));
    CHECK(stops("--family gaussian --sd 1e-40 --means 1e40,2e40 --trials 1"));
  }
  CHECK_MENTIONS(refused("decide --successes 1,2 --trials 9 --delta 1"), "delta");
  CHECK_MENTIONS(refused("decide --successes 1,2 --trials 9 --looks two"), "any");
  CHECK_MENTIONS(refused("decide --successes 1,2 --trials 2e18"), "1e18");
}

}  // namespace armbound::test
