#include <array>
#include <fstream>
#include <tuple>

#include "tests/src/cli/runner.hpp"

// The reference values are from tests/support/lowest_values.py.

namespace armbound::test {
namespace {

using Catch::Contains;

std::vector<std::string> items_of(const Json& list) {
  std::vector<std::string> items(list.size());
  for (std::size_t i = 0; i < items.size(); ++i) items[i] = list.at(i).text();
  return items;
}

using Items = std::vector<std::string>;

TEST_CASE_METHOD(CommandLine, "The ward with the fewest infections is best, in either spelling") {
  std::ofstream("wards.csv") << "infections,patients\n10,200\n5,200\n20,200\n";
  const std::string wards =
      "identify --family bernoulli --csv wards.csv --successes infections --trials patients ";
  CHECK_THAT(text(wards + "--minimise"), Contains("arm 2 is best") && Contains("0.025"));
  CHECK(text(wards + "--minimize") == text(wards + "--minimise"));
  const Json result = json(wards + "--minimise --certificate c.json");
  CHECK(result.at("minimise").boolean());
  CHECK(encloses(result.at("c_star"), "469.0092658572924649943135557"));
  CHECK(items_of(result.at("instance").at("means")) == Items{"0.05", "0.025", "0.1"});
  const Json limits = result.at("confidence_region").at("means").at(1);
  CHECK(number(limits.at("lower")) < 0.025);
  CHECK(number(limits.at("upper")) > 0.025);
  CHECK_THAT(std::string(result.at("certificate").at("states").text()), Contains("1-mean"));
  CHECK(run_checker("c.json").status == 0);
  CHECK(!json(wards).find("minimise"));
}

TEST_CASE_METHOD(CommandLine, "The lowest arm's alternatives keep their digits near 0") {
  // For so small means, Bernoulli and Poisson arms agree to 30 digits.
  const auto alternative = [](const std::string& family) {
    const Json result = json("identify --minimise --means 1e-30,3e-30 --family " + family);
    return std::string(result.at("alternatives").at(1).at("lo").text()).substr(0, 15);
  };
  CHECK(alternative("bernoulli") == "1.9115576495069");
  CHECK(alternative("poisson") == "1.9115576495069");
}

TEST_CASE_METHOD(CommandLine, "Arms with no mirror have certified constants when minimised") {
  const std::vector<std::array<std::string, 4>> cases{
      {"poisson", "2.435097567338297785563855672", "3.767399192680958926641131981",
       "1.707746688532871936824342718"},
      {"exponential", "17.51919506842930061294804223", "25.58983235319947227976741666",
       "12.28844631657268182390694793"},
      {"gamma --shape 3", "5.839731689476433537649347411", "8.529944117733157426589138887",
       "4.096148772190893941302315977"},
      {"geometric", "20.01001900893164783087022395", "29.52026209789199602786440447",
       "14.03233803284273326419956742"}};
  for (const auto& [family, c_star, constant, within_one] : cases) {
    const std::string arms = " --means 10,5,20 --minimise --family " + family;
    for (const auto& [command, key, value] : {std::tuple{"identify", "c_star", c_star},
                                              {"identify --method nested", "c_star", c_star},
                                              {"regret", "constant", constant},
                                              {"identify --epsilon 1", "c_star", within_one}}) {
      const std::string line = command + arms;
      INFO(line);
      CHECK(encloses(json(line).at(key), value));
      CHECK(encloses(json(line + " --certificate c.json").at(key), value));
      CHECK_THAT(run_checker("c.json").out, Catch::StartsWith("valid") &&
                                                Contains("A lower mean is better") &&
                                                Contains("10, 5, 20"));
    }
  }
}

TEST_CASE_METHOD(CommandLine, "A certificate does not hold for the other direction") {
  text("identify --family poisson --means 10,5,20 --minimise --certificate c.json");
  const auto status_with = [](std::string_view replacement) {
    constexpr std::string_view kField = R"("minimise": true,)";
    std::string altered = contents("c.json");
    std::ofstream("altered.json") << altered.replace(altered.find(kField), kField.size(),
                                                     replacement);
    return run_checker("altered.json").status;
  };
  CHECK(status_with("") == 1);
  CHECK(status_with(R"("minimise": false,)") == 2);
  CHECK(status_with(R"("minimise": 0,)") == 2);
}

TEST_CASE_METHOD(CommandLine, "Ties and means of 0 are judged at the lower end") {
  const std::string poisson = " --family poisson --minimise --certificate c.json --means ";
  CHECK(json("identify" + poisson + "1,1,3").at("c_star").at("lo").text() == "inf");
  CHECK(json("identify" + poisson + "1,3,3").at("c_star").at("lo").text() != "inf");
  CHECK(json("regret" + poisson + "0,2").at("constant").at("hi").text() == "0");
  // The arms meet at 1/e.
  CHECK(encloses(json("identify" + poisson + "0,1").at("c_star"), "2.718281828459045235360287471"));
}

TEST_CASE_METHOD(CommandLine, "Minimising gives what the mirror image gives when maximised") {
  struct Case {
    std::string command, own, image, key, member;
  };
  const std::string low = " --family bernoulli --means 0.2,0.1,0.4";
  const std::string high = " --family bernoulli --means 0.8,0.9,0.6";
  const std::string linear = " --family gaussian --sd 1 --features '1,0;0,1;.6,.7' --theta=";
  const std::string bounded =
      " --family bounded --range 1,5 --probabilities '.5,.3,.2;.2,.3,.5' --support ";
  const std::string unknown = " --family gaussian-unknown-variance --sd 1,2 --means=";
  const std::string thompson = "simulate --algorithm thompson --horizon 100 --runs 9";
  const std::string stopping = "simulate --delta 0.1 --runs 9";
  const std::vector<Case> cases{
      {"identify --top 2", low, high, "c_star", "lo"},
      {"identify", low + " --above 0.3", high + " --above 0.7", "c_star", "lo"},
      {"identify --lipschitz 1 --positions 0,1,2", low, high, "c_star", "lo"},
      {"identify --epsilon 0.2", linear + "1,.4", linear + "-1,-.4", "c_star", "lo"},
      {"identify", unknown + "1,0", unknown + "-1,0", "c_star", "lo"},
      {"regret", bounded + "1,2,5", bounded + "5,4,1", "constant", "lo"},
      {"regret --unimodal", low, high, "constant", "lo"},
      {"regret --horizon 1000 --envelope 50", low, high, "finite_horizon", "lo"},
      {"budget --budget 500", low, high, "h2", "lo"},
      {"exact --algorithm thompson --horizon 6", low + " --prior 1,3 --against .05,.1,.4",
       high + " --prior 3,1 --against .95,.9,.6", "history_kl", "lo"},
      {thompson, low + " --prior 1,5", high + " --prior 5,1", "regret", "mean"},
      {thompson + " --family gaussian --sd 1", " --means 1,0 --prior 2,1",
       " --means=-1,0 --prior=-2,1", "regret", "mean"},
      {thompson + " --family bernoulli --arms 3", " --random-means 0,.3", " --random-means .7,1",
       "regret", "mean"},
      {stopping, linear + "1,.4", linear + "-1,-.4", "stopping_time", "mean"},
      {stopping, bounded + "1,2,5", bounded + "5,4,1", "stopping_time", "mean"},
      {stopping + " --algorithm witness --max-pulls 9999", low + " --tuned-to .25,.1,.4",
       high + " --tuned-to .75,.9,.6", "stopping_time", "mean"}};
  for (const auto& [command, own, image, key, member] : cases) {
    INFO(command << own);
    CHECK(json((command + own).append(" --minimise")).at(key).at(member).text() ==
          json(command + image).at(key).at(member).text());
  }
}

TEST_CASE_METHOD(CommandLine, "Minimised shards merge and plot, in the user's own numbers") {
  for (const char* arms : {"bernoulli --means 0.2,0.1,0.4 --above 0.3",
                           "bernoulli --means 0.2,0.1,0.4", "poisson --means 3,2,4"}) {
    const std::string job = std::string("simulate --delta 0.1 --runs 8 --family ") + arms;
    text(job + " --minimise --shard 1/2 --output 1.json");
    text(job + " --minimise --shard 2/2 --output 2.json");
    CHECK(text("merge 1.json 2.json --output whole.json") == text(job + " --minimise"));
    CHECK(contents("whole.json") == text(job + " --minimise --json"));
    CHECK(Json::parse(contents("1.json")).at("job").at("means").text() != "0.8,0.9,0.6");
    CHECK_THAT(text("plot whole.json --format latex"), Contains("A lower mean is better"));
    text(job + " --shard 2/2 --output 2.json");
    CHECK_THAT(refused("merge 1.json 2.json"), Contains("different jobs"));
  }
  for (const char* command :
       {"identify --family poisson --means 3,2,4",
        "tightness --family poisson --means 3,2,4 --delta 0.1 --runs 8",
        "tightness --family bernoulli --means 0.2,0.1,0.4 --horizon 100 --runs 8",
        "exact --family bernoulli --means .3,.6 --against .3,.1 --algorithm ucb --horizon 6"}) {
    std::ofstream("result.json") << text(std::string(command) + " --minimise --json");
    text("plot result.json --format latex");
  }
}

TEST_CASE_METHOD(CommandLine, "Runs on arms with no mirror name the lowest arm") {
  const std::string arms = " --family poisson --means 3,2,4 --minimise";
  text("simulate --delta 0.001 --runs 3 --per-run runs.csv" + arms);
  CHECK_THAT(contents("runs.csv"), Catch::EndsWith(",2\n"));
  const Json row = json("tightness --runs-csv runs.csv" + arms).at("rows").at(0);
  CHECK(row.at("error_rate").at("errors").text() == "0");
  CHECK(!row.find("top"));
}

TEST_CASE_METHOD(CommandLine, "What cannot be minimised is refused, by its cause") {
  const std::string poisson = " --family poisson --means 3,2,4 --minimise";
  for (const char* command :
       {"budget --budget 100", "regret --horizon 100", "simulate --algorithm kl-ucb --horizon 100",
        "simulate --delta 0.1 --epsilon 1", "simulate --delta 0.1 --algorithm top-two",
        "tightness --budget 100", "tightness --delta 0.1 --arms 2,3"}) {
    CHECK_THAT(refused(command + poisson), Contains("--minimise") && Contains("mirror image"));
  }
  CHECK_THAT(refused("simulate --family poisson --means 3,1 --minimise --delta .1 --algorithm "
                     "top-two --beta .2"),
             Contains("--beta") && Contains("mirror image"));
  std::ofstream("own.txt") << "mu1 <= mu2\n";
  CHECK_THAT(refused("identify --alternatives own.txt" + poisson), Contains("--minimise"));
  CHECK_THAT(refused("regret --family gaussian --sd 1 --means 1,3,2 --unimodal --minimise"),
             Contains("least at arm 1, but fall"));
  CHECK_THAT(refused("exact --family bernoulli --means .3,.6 --against .3,1.2 --algorithm ucb "
                     "--horizon 6 --minimise"),
             Contains("'1.2'"));
}

TEST_CASE_METHOD(CommandLine,
                 "A table minimises, also after gap and arms, unless a column says not") {
  const std::string spec = R"(minimize = true
family = "poisson"
means = [7, 5, 11]
gap = 5
arms = 3
digits = 8
[[column]]
value = "mean"
[[column]]
value = "c_star"
[[column]]
value = "lai_robbins"
minimise = false
gap = 4
)";
  std::ofstream("spec.toml") << spec;
  // The last is 4 / d(7, 11) + 6 / d(5, 11).
  CHECK_THAT(text("table spec.toml --no-cache"), Contains("5.0000000, 10.000000, 20.000000") &&
                                                     Contains("2.4350976") &&
                                                     Contains("7.6999513"));
  std::ofstream("spec.toml") << spec << "[[column]]\nexpression = \"c_star(nu)\"\n";
  CHECK_THAT(refused("table spec.toml --no-cache"), Contains("minimise"));
}

}  // namespace
}  // namespace armbound::test
