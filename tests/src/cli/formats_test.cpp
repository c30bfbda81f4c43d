// Files that users have stored must open in every later release. The samples in tests/formats are
// never rewritten: a new version of a format gets a new folder.

#include <fmt/format.h>
#include <rapidjson/document.h>

#include <filesystem>
#include <map>
#include <sstream>
#include <vector>

#include "tests/src/cli/runner.hpp"

namespace armbound::test {
namespace {

class Samples : public CommandLine {
 public:
  Samples() {
    std::filesystem::copy(ARMBOUND_SOURCE_DIR "/tests/formats", ".",
                          std::filesystem::copy_options::recursive);
  }
};

/// As a user's program would see it. `Json` cannot serve: it reads 1 and "1" alike.
std::string_view json_type(const rapidjson::Value& value) {
  if (value.IsObject()) return "an object";
  if (value.IsArray()) return "a list";
  if (value.IsString()) return "a string";
  if (value.IsBool()) return "a boolean";
  if (value.IsNull()) return "null";
  return value.IsDouble() ? "a real number" : "a whole number";
}

using JsonTypes = std::map<std::string, std::string_view>;

void collect_types(const rapidjson::Value& value, const std::string& place, JsonTypes& types) {
  types[place] = json_type(value);
  if (value.IsObject()) {
    for (const auto& member : value.GetObject())
      collect_types(member.value, place + "/" + member.name.GetString(), types);
  } else if (value.IsArray()) {
    for (rapidjson::SizeType index = 0; index < value.Size(); ++index)
      collect_types(value[index], fmt::format("{}[{}]", place, index), types);
  }
}

/// The type of every value in a document, by its place, such as "/rows[2]/ratio".
JsonTypes types_by_place(const std::string& text) {
  rapidjson::Document document;
  REQUIRE_FALSE(document.Parse<rapidjson::kParseIterativeFlag>(text.c_str()).HasParseError());
  JsonTypes types;
  collect_types(document, "", types);
  return types;
}

/// A line for each value of `stored` that `fresh` lacks, or has with another type. It may add more.
std::string broken_promises(const std::string& stored, const std::string& fresh) {
  const JsonTypes found = types_by_place(fresh);
  std::string broken;
  for (const auto& [place, type] : types_by_place(stored)) {
    // A search may find other steps, or another prior.
    if (place.starts_with("/witness/proof[") || place.starts_with("/witness/prior[")) continue;
    const std::string_view fresh_type = found.contains(place) ? found.at(place) : "missing";
    if (fresh_type != type) broken += fmt::format("{}: {} is {}\n", place, type, fresh_type);
  }
  return broken;
}

/// For each stored file that armbound wrote, the arguments that write it again as "fresh.json".
std::map<std::string, std::string> sample_commands() {
  std::map<std::string, std::string> commands;
  std::istringstream lines(CommandLine::contents("results-1/commands.txt"));
  for (std::string name, command; lines >> name && std::getline(lines, command);)
    commands["results-1/" + name + ".json"] = command + " --json >fresh.json";
  lines = std::istringstream(CommandLine::contents("certificate-3/commands.txt"));
  for (std::string name, command; lines >> name && std::getline(lines, command);)
    commands["certificate-3/" + name + ".json"] =
        command + " --timeout 120 --certificate fresh.json || test -s fresh.json";

  const std::string arms = " --family bernoulli --means 0.7,0.5,0.3 ";
  for (const int shard : {1, 2, 3}) {
    commands[fmt::format("runs-1/shard-{}.json", shard)] =
        fmt::format("simulate{}--delta 0.1 --runs 10 --shard {}/3 >fresh.json", arms, shard);
  }
  for (const char* looks : {"any", "one"}) {
    commands[fmt::format("decide-1/{}.json", looks)] = fmt::format(
        "decide --successes 82,96,45 --trials 2000 --looks {} --json >fresh.json", looks);
  }
  commands["table-1/table.json"] = "table table-1/spec.toml --format json >fresh.json";

  const auto certificate = [&](const std::string& name, const std::string& command) {
    commands["certificate-" + name + ".json"] = command + " --digits 6 --certificate fresh.json";
  };
  std::string ladder = "identify --family bernoulli --means 0.9";
  for (int mean = 87; mean > 25; mean -= 3) ladder += fmt::format(",0.{}", mean);
  certificate("5/top", ladder + " --top 10");
  certificate("5/epsilon-best", ladder + " --epsilon 0.2");
  const std::string spreads = " --family gaussian --means 1,0.5,1/3 --sd 0.5,2,1.5 ";
  const std::string linear = " --family gaussian --sd 1 --features '1,0;0,1;0.9,0.1' --theta 1,0";
  const std::string support = " --range 0,1 --support 0,0.5,1 --probabilities ";
  const std::string bounded = " --family bounded" + support + "'0.2,0.3,0.5;0.5,0.5,0'";
  certificate("1/above", "identify" + arms + "--above 0.4");
  certificate("1/alternatives", "identify" + arms + "--alternatives inputs/alternatives.txt");
  certificate("1/best-arm", "identify" + spreads);
  certificate("1/beta", "identify" + arms + "--beta 0.5");
  certificate("1/bounded", "identify" + bounded);
  certificate("1/bounded-regret", "regret" + bounded);
  certificate("1/costs", "identify" + arms + "--costs 2,1,1");
  certificate("1/epsilon", "identify" + arms + "--epsilon 0.1");
  certificate("1/kinf", "kinf" + support + "0.5,0.3,0.2 --mean 0.6");
  certificate("1/lai-robbins", "regret --family gamma --means 2,1.5 --shape 3");
  certificate("1/linear", "identify" + linear);
  certificate("1/linear-regret", "regret" + linear);
  certificate("1/lipschitz", "regret" + arms + "--lipschitz 1 --positions 0,0.25,0.5");
  certificate("1-minimise/poisson", "identify --family poisson --means 3,1,2 --minimise");
  certificate("1/plays", "regret" + arms + "--plays 2");
  certificate("1/top", "identify" + arms + "--top 2");
  certificate("1/unimodal", "regret" + arms + "--unimodal");
  certificate("1/unknown-variance",
              "identify --family gaussian-unknown-variance --means 0,1 --variance 1,2");
  certificate("2/finite-horizon", "regret" + spreads + "--horizon 10000 --envelope 300");
  certificate("4/minimax", "optimal --minimax --horizon 3");
  return commands;
}

TEST_CASE("stored keys: one that is dropped or changes type is caught, at any depth") {
  const auto rows = [](const std::string& second) {
    return R"({"rows": [{"runs": 1}, )" + second + "]}";
  };
  const std::string stored = rows(R"({"runs": 2, "bound": {"lo": "3"}})");
  const auto broken_by = [&](const std::string& second) {
    return broken_promises(stored, rows(second));
  };
  CHECK(broken_promises(stored, stored).empty());
  CHECK(broken_by(R"({"bound": {"hi": "5", "lo": "4"}, "runs": 7, "added": null}, 8)").empty());

  CHECK(broken_by(R"({"bound": {"lo": "3"}})") == "/rows[1]/runs: a whole number is missing\n");
  CHECK(broken_by(R"({"runs": 2, "bound": {}})") == "/rows[1]/bound/lo: a string is missing\n");
  CHECK(broken_by(R"({"runs": 2, "bound": {"lo": 3}})") ==
        "/rows[1]/bound/lo: a string is a whole number\n");
  CHECK_MENTIONS(broken_promises(stored, R"({"rows": [{"runs": 1}]})"),
                 "/rows[1]: an object is missing\n");
  CHECK(broken_promises(R"({"reason": null})", "{}") == "/reason: null is missing\n");

  const std::vector<std::string> values{"{}", "[]", "\"1\"", "true", "null", "1.0", "1"};
  for (const std::string& before : values) {
    for (const std::string& after : values) {
      CAPTURE(before, after);
      CHECK(broken_promises(rows(before), rows(after)).empty() == (before == after));
    }
  }
}

TEST_CASE_METHOD(Samples, "stored certificates of every kind are valid") {
  int checked = 0;
  for (const char* folder : {"certificate-1", "certificate-1-minimise", "certificate-2",
                             "certificate-3", "certificate-4", "certificate-5"}) {
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      if (file.path().extension() != ".json") continue;
      CAPTURE(file.path());
      CHECK(json("verify " + file.path().string()).at("valid").boolean());
      CHECK(run_checker(file.path().string()).status == 0);
      ++checked;
    }
  }
  CHECK(checked == 38);
}

TEST_CASE_METHOD(Samples, "stored files are written again with their keys, types and constants") {
  const std::map<std::string, std::string> commands = sample_commands();
  const std::filesystem::path samples = ARMBOUND_SOURCE_DIR "/tests/formats";
  std::size_t files = 0;
  int constants = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(samples)) {
    const std::string name = file.path().lexically_relative(samples).string();
    if (!name.ends_with(".json") || name.starts_with("inputs/")) continue;
    CAPTURE(name);
    REQUIRE(commands.contains(name));
    std::filesystem::remove("fresh.json");
    text(commands.at(name));
    const std::string broken = broken_promises(contents(name), contents("fresh.json"));
    INFO(broken);
    CHECK(broken.empty());
    ++files;

    // Two enclosures of one constant overlap. Deeper ones may be of a value that a search chooses.
    const Json stored = Json::parse(contents(name));
    const Json fresh = Json::parse(contents("fresh.json"));
    for (const std::string_view key : stored.keys()) {
      if (!stored.at(key).is_object() || !stored.at(key).find("lo")) continue;
      const auto end = [&](const Json& result, const char* side) {
        return parse_number(result.at(key).at(side).text());
      };
      CAPTURE(key);
      CHECK((end(stored, "lo") <= end(fresh, "hi") && end(fresh, "lo") <= end(stored, "hi")));
      ++constants;
    }
  }
  CHECK(files == commands.size());
  CHECK(constants > 28);
}

TEST_CASE_METHOD(Samples, "stored results are drawn") {
  for (const std::string name : {"identify", "compare", "exact", "simulate", "simulate-horizon",
                                 "tightness", "tightness-horizon", "tightness-budget", "optimal",
                                 "optimal-gittins", "optimal-minimax", "optimal-delta"}) {
    CHECK_MENTIONS(text("plot --format latex results-1/" + name + ".json"), "\\addplot");
  }
}

TEST_CASE_METHOD(Samples, "stored shards merge") {
  const std::string printed = text("merge runs-1/*.json --json");
  CHECK(broken_promises(contents("results-1/simulate.json"), printed).empty());
  const Json merged = Json::parse(printed);
  const Json stored = Json::parse(contents("results-1/simulate.json"));
  CHECK(merged.at("total_pulls").text() == stored.at("total_pulls").text());
  CHECK(merged.at("stopping_time").at("stderr").text() ==
        stored.at("stopping_time").at("stderr").text());
}

TEST_CASE_METHOD(Samples, "stored tables are up to date with their spec") {
  for (const std::string extension : {"json", "tex", "sty", "md", "csv"})
    CHECK(run("table table-1/spec.toml --check table-1/table." + extension).status == 0);
}

}  // namespace
}  // namespace armbound::test
