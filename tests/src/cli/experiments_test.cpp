// Runs that go out and come in, sweeps, and the flags of other problems.

#include <fmt/core.h>

#include "tests/src/cli/runner.hpp"

namespace armbound::test {
namespace {

const std::string kTwoCoins = " --family bernoulli --means 0.8,0.3 ";

}  // namespace

TEST_CASE_METHOD(CommandLine, "runs that go out come back with the same figures") {
  for (const std::string question : {"", "--top 2", "--above 0.95", "--max-pulls 60"}) {
    const std::string arms = " --family bernoulli --means 0.9,0.6,0.1 ";
    const Json ours = json(
        fmt::format("simulate {} {} --delta 1/3 --runs 50 --per-run runs.csv", arms, question));
    CHECK(contents("runs.csv").starts_with("run,algorithm,delta,stopping_time,answer\n1,track"));
    const Json theirs = json("tightness" + arms + "--runs-csv runs.csv " +
                             (question.starts_with("--max") ? "" : question));
    const Json row = theirs.at("rows").at(0);
    CHECK(row.at("stopping_time").at("mean").text() == ours.at("stopping_time").at("mean").text());
    CHECK(row.at("error_rate").at("upper").text() == ours.at("error_rate").at("upper").text());
    CHECK(row.at("source").text() == "file");
    CHECK_MENTIONS(contents(".out"), R"("proven": false)");
  }
}

TEST_CASE_METHOD(CommandLine, "the stored sample of runs opens") {
  const Json result = json("tightness" + kTwoCoins +
                           "--runs-csv '" ARMBOUND_SOURCE_DIR "/tests/formats/per-run-1/runs.csv'");
  const Json row = result.at("rows").at(0);
  CHECK(number(row.at("stopping_time").at("mean")) == 180);
  CHECK(number(row.at("error_rate").at("errors")) == 1);
  CHECK(number(row.at("capped_runs")) == 1);
  CHECK(result.at("rows").at(1).at("delta").text() == "0.01");
}

TEST_CASE_METHOD(CommandLine, "runs are read as other programs save them, or refused by line") {
  const std::string command = "tightness" + kTwoCoins + "--labels new,old --runs-csv runs.csv";
  for (const char* saved :
       {"algorithm,delta,stopping_time,answer\nx,0.1,100,1\nx,0.1,140,2\n",
        "Algorithm,Delta,Stopping Time,Answer\nx,0.1,100,1\nX,0.1,140,2\nTotal,,240,\n",
        "My runs\n\nAnswer;Stopping_Time;Algorithm;Delta\r\nNEW;100;x;0,1\r\nold;140;x;0,1\r\n",
        "run,algorithm,delta,stopping_time,answer\n1,Mean,0.1,100,1\n2,Mean,0.1,140,2\n",
        ",run,algorithm,delta,stopping_time,answer\n0,0,x,1e-01,100.0,1.0\n1,1,x,.1,140.0,2.0\n"}) {
    save("runs.csv", saved);
    const Json result = json(command);
    CHECK(number(result.at("rows").at(0).at("stopping_time").at("mean")) == 120);
    CHECK(number(result.at("rows").at(0).at("error_rate").at("errors")) == 1);
  }
  for (const auto& [rows, cause] : {std::pair{"1,x,0.1,9,0\n", "from 1 to 2"},
                                    {"1,x,0.1,9,1\n1,x,0.1,8,1\n", "already"},
                                    {"1,x,2,9,1\n", "line 2"},
                                    {"1,x,0.1,-9,1\n", "line 2"},
                                    {"1,x,0.1,9,1 2\n", "--top"},
                                    {"1,x,0.1,9,1\nTotal,x,0.1,9,\n", "summary"},
                                    {"", "no runs"}}) {
    save("runs.csv", std::string("run,algorithm,delta,stopping_time,answer\n") + rows);
    CHECK_MENTIONS(refused(command), cause);
  }
}

TEST_CASE_METHOD(CommandLine, "a sweep makes a row of each value that matters to an algorithm") {
  const std::string options = kTwoCoins + "--delta 0.1 --runs 30 --algorithm t3c";
  const Json result = json("tightness" + options + ",game --beta 0.3,0.5");
  const Json rows = result.at("rows");
  REQUIRE(rows.size() == 3);
  CHECK(rows.at(0).at("label").text() == "t3c (beta 0.3)");
  CHECK(rows.at(2).at("label").text() == "game");
  CHECK(rows.at(0).at("stopping_time").at("mean").text() ==
        json("simulate" + options + " --beta 0.3").at("stopping_time").at("mean").text());
  CHECK_MENTIONS(refused("simulate" + options + " --beta 0.3,0.5"), "tightness sweeps");
}

TEST_CASE_METHOD(CommandLine,
                 "other problems have the constants of identify and regret, and shard") {
  save("other.txt", "mu1 <= mu2\n");
  const std::string line = "--family bernoulli --means 0.3,0.8,0.4 ";
  const std::string plane = "--family gaussian --sd 1 --features '1,0;0,1;0.5,0.2' --theta 2,0 ";
  const std::string rated =
      "--family bounded --range 0,2 --support 0,1,2 --probabilities '0,0.3,0.7;0.6,0.4,0' ";
  const std::string unknown = "--family gaussian-unknown-variance --means 0,3 --sd 1,2 ";
  const std::string lipschitz = line + "--lipschitz 0.5 --positions 0,1,2 ";
  const auto check = [](const std::string& arms, const std::string& goal, bool is_regret) {
    INFO(arms);
    const char* key = is_regret ? "constant" : "c_star";
    const Json bound = json((is_regret ? "regret " : "identify ") + arms);
    const std::string runs = arms + goal + " --runs 6 ";
    save("r.json", text("tightness " + runs + "--json"));
    CHECK(Json::parse(contents("r.json")).at(key).at("lo").text().substr(0, 12) ==
          bound.at(key).at("lo").text().substr(0, 12));
    CHECK_MENTIONS(text("plot r.json --kind box --format latex"), "addplot");
    text("simulate " + runs + "--shard 1/2 --output 1.json");
    text("simulate " + runs + "--shard 2/2 --output 2.json --threads 1");
    CHECK(text("merge 1.json 2.json --json") == text("simulate " + runs + "--json"));
  };
  for (const std::string& arms :
       {plane, plane + "--items '1,1;0,1' ", plane + "--epsilon 0.5 ", rated, unknown, lipschitz,
        kTwoCoins + "--alternatives other.txt "})
    check(arms, "--delta 0.1", false);
  for (const std::string& arms : {plane, rated, unknown, lipschitz, line + "--unimodal "})
    check(arms, "--horizon 100 --algorithm ossb", true);
}

}  // namespace armbound::test
