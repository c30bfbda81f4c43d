#include <fmt/format.h>

#include <filesystem>

#include "tests/src/cli/runner.hpp"

namespace armbound::test {
namespace {

class ExportedConstants : public CommandLine {
 public:
  /// The theorem, from the certificate that a command writes.
  static std::string theorem_of(const std::string& command, const std::string& options = "") {
    text(command + " --certificate c.json");
    text("export c.json --output proof/bound.v " + options);
    return contents("proof/bound.v");
  }
  static std::string refusal_of(const std::string& command, const std::string& options = "") {
    text(command + " --certificate c.json");
    std::string message = refused("export c.json --output refused/bound.v " + options);
    CHECK_FALSE(std::filesystem::exists("refused"));
    return message;
  }
  static std::string rising_means(int arms) {
    std::string means = "1";
    for (int mean = 2; mean <= arms; ++mean) means += fmt::format(",{}", mean);
    return means;
  }

  const std::string identify = "identify --family bernoulli --means 0.5,0.45,0.43,0.4";
};

TEST_CASE_METHOD(ExportedConstants, "the theorem has the certificate's own ends, once") {
  const std::string theorem = theorem_of(identify);
  const Json claim = Json::parse(contents("c.json")).at("claim");
  const std::string_view lo = claim.at("lo").text();
  const std::string_view hi = claim.at("hi").text();
  CHECK_MENTIONS(theorem, fmt::format("lies_in (c_star instance)\n    {} {}.\n", lo, hi));
  for (const std::string_view end : {lo, hi}) CHECK(theorem.find(end) == theorem.rfind(end));
  CHECK_MENTIONS(theorem, "bernoulli\n    [0.5; 0.45; 0.43; 0.4].");
  CHECK(theorem.ends_with("\nPrint Assumptions theorems.\n"));
}

TEST_CASE_METHOD(ExportedConstants, "the statement is of the certificate's problem") {
  CHECK_MENTIONS(theorem_of(identify + " --top 3"), "(c_star_top 3 instance)");
  CHECK_MENTIONS(theorem_of(identify + " --top 3 --minimise"), "(c_star_bottom 3 instance)");
  CHECK_MENTIONS(theorem_of(identify + " --costs 2,1,1,1/3"), "with_costs [2; 1; 1; (1/3)]");
  CHECK_MENTIONS(theorem_of("identify --family gaussian --means 1,-1 --sd 3"),
                 "gaussian\n    [1; (-1)]\n    (* variances *) [9; 9].");
  CHECK_MENTIONS(theorem_of("identify --family poisson --means 1,1"), "p_infty p_infty.");
}

TEST_CASE_METHOD(ExportedConstants, "an export says what it does not state") {
  CHECK_MENTIONS(theorem_of(identify), "'weights' is not stated");
  CHECK_MENTIONS(text("export c.json --output bound.v"),
                 "stays on paper: the theorem that links c* to E[tau]");
  const std::string regret =
      theorem_of("regret --family bernoulli --means 0.5,0.4 --horizon 1e4 --envelope 200");
  CHECK_MENTIONS(regret, "stays on paper: the theorem of Lai and Robbins");
  CHECK_MENTIONS(regret, "'finite_horizon' is not stated");
}

TEST_CASE_METHOD(ExportedConstants, "corollaries enclose what identify prints") {
  const std::string theorem = theorem_of(identify, "--delta 0.05,0.3");
  const Json bounds = json(identify + " --delta 0.05 --digits 40").at("bounds");
  for (const auto& [key, name] :
       {std::pair{"kl", "data_processing"}, {"bretagnolle_huber", "bretagnolle_huber"}}) {
    const std::string start = fmt::format("({} (c_star instance) 0.05)\n    ", name);
    REQUIRE(theorem.find(start) != std::string::npos);
    std::string ends = theorem.substr(theorem.find(start) + start.size());
    ends.erase(ends.find(".\n")).replace(ends.find(' '), 1, ",\"hi\":");
    CHECK(encloses(Json::parse("{\"lo\":" + ends + "}"), bounds.at(key).at("lo").text()));
  }
  CHECK_MENTIONS(theorem, "data_processing_2");
  CHECK(theorem.find("bretagnolle_huber_2") == std::string::npos);  // it is vacuous
}

TEST_CASE_METHOD(ExportedConstants, "what cannot be exported is refused by name") {
  CHECK_MENTIONS(refusal_of("identify --family exponential --means 1,2"), "family 'exponential'");
  CHECK_MENTIONS(refusal_of(identify + " --epsilon 0.01"), "kind 'epsilon-best'");
  CHECK_MENTIONS(refusal_of(identify + " --beta 0.5"), "'beta'");
  CHECK_MENTIONS(refusal_of("regret --family poisson --means 1,2,3 --plays 2"), "kind 'plays'");
  CHECK_MENTIONS(refusal_of("kinf --support 0,1 --probabilities 0.5,0.5 --range 0,1 --mean 0.6"),
                 "kind 'kinf'");
  CHECK_MENTIONS(refusal_of(identify, "--delta 1"), "outside (0, 1)");
  CHECK_MENTIONS(refusal_of("regret --family poisson --means 1,2", "--delta 0.1"), "--delta");
}

TEST_CASE_METHOD(ExportedConstants, "sizes past the limits are refused") {
  const std::string poisson = "identify --family poisson --means ";
  CHECK_MENTIONS(refusal_of(poisson + rising_means(1001)), "1001 arms are past the limit of 1000");
  CHECK_MENTIONS(refusal_of(poisson + rising_means(201) + " --top 100 --digits 2"), "10100 pairs");
  CHECK_MENTIONS(refusal_of(poisson + "1,1e-3000"), "a number of 'means' is past the limit");
  CHECK_MENTIONS(refusal_of(poisson + "1,2 --digits 3000"),
                 "an end of the claim is past the limit");
  CHECK_MENTIONS(refusal_of(poisson + rising_means(100) + " --digits 1000"), "bits, the limit");
}

TEST_CASE_METHOD(ExportedConstants, "an invalid certificate is not exported") {
  text(identify + " --certificate c.json");
  std::string forged = contents("c.json");
  save("forged.json", forged.replace(forged.find("0.43"), 4, "0.42"));
  const Outcome outcome = run("export forged.json --output proof/bound.v --json");
  CHECK(outcome.status == 1);
  CHECK_FALSE(outcome.json().at("valid").boolean());
  CHECK(outcome.json().at("explanation").text() ==
        run("verify forged.json --json").json().at("explanation").text());
  save("cut.json", forged.substr(0, 100));
  CHECK_MENTIONS(refused("export cut.json --output proof/bound.v"), "cut.json");
  CHECK_FALSE(std::filesystem::exists("proof"));
}

}  // namespace
}  // namespace armbound::test
