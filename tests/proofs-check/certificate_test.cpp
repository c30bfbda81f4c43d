// The checker alone: no solver is linked, and every witness is written out.

#include "proofs-check/certificate/certificate.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <set>
#include <utility>

#include "proofs-check/file.hpp"
#include "proofs-check/limits.hpp"
#include "proofs-check/theorems/confidence.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/draws.hpp"

namespace armbound::test {
namespace {

// c* = 2 (1 + 3)^2 / 0.5^2 = 128, with weights 1/4 and 3/4.
constexpr std::string_view kBestArm = R"({"format": "armbound-certificate", "version": 1,
 "problem": {"kind": "best-arm", "family": "gaussian",
             "means": ["1", "0.5"], "variances": ["1", "9"]},
 "claim": {"lo": "127.999", "hi": "128.001"},
 "witness": {"precision": 96, "allocation": ["2", "6.00001"], "radius": "1e-4"},
 "weights": [{"lo": "0.249", "hi": "0.251"}, {"lo": "0.749", "hi": "0.751"}]})";

constexpr std::string_view kRegret = R"({"format": "armbound-certificate", "version": 1,
 "problem": {"kind": "lai-robbins", "family": "gamma", "means": ["2", "1.5", "1"], "shape": "5/2"},
 "claim": {"lo": "7.3785", "hi": "7.3786"}, "witness": {"precision": 96}})";

constexpr std::string_view kTie = R"({"format": "armbound-certificate", "version": 1,
 "problem": {"kind": "best-arm", "family": "bernoulli", "means": ["0.5", "1/2", "0.3"]},
 "claim": {"lo": "inf", "hi": "inf"},
 "witness": {"precision": 96, "allocation": [], "radius": "0"}})";

// By mpmath, the root is at a share of 0.0021010066339.
constexpr std::string_view kHorizon = R"({"format": "armbound-certificate", "version": 2,
 "problem": {"kind": "lai-robbins", "family": "bernoulli", "means": ["0.5", "0.4"]},
 "claim": {"lo": "4", "hi": "5"},
 "finite_horizon": {"horizon": "10000", "envelope": "200", "claim": {"lo": "2.1010", "hi": "2.1011"},
  "arms": [null, {"alternative": "0.56", "pulls": {"lo": "21.010", "hi": "21.011"}}]},
 "witness": {"precision": 128, "shares": [["0.002101005", "0.00210101"]]}})";

std::string edited(std::string_view text, std::string_view from, std::string_view to) {
  return std::string(text).replace(text.find(from), from.size(), to);
}

struct Edit {
  std::string_view text;
  std::string_view from;
  std::string_view to;
  std::string_view cause = "";
};

TEST_CASE("A true certificate is valid, and the verdict restates it") {
  for (const std::string_view text : {kBestArm, kRegret, kTie}) CHECK(verify(text).valid);
  CHECK_MENTIONS(verify(kBestArm).explanation,
                 "means 1, 0.5 and variance 1, 9, c* lies in [127.999, 128.001]");
  CHECK(verify(edited(kBestArm, "128.001", "inf")).valid);
  CHECK(verify(edited(kBestArm, "96", "500")).valid);
}

TEST_CASE("The examples in the documentation are valid") {
  const std::string page = read_file(ARMBOUND_SOURCE_DIR "/docs/certificates.md", 1 << 20);
  int examples = 0;
  for (std::size_t start = 0; (start = page.find("```json\n", start)) != std::string::npos;
       ++examples) {
    start += 8;
    CHECK(verify(page.substr(start, page.find("```", start) - start)).valid);
  }
  CHECK(examples == 5);
}

TEST_CASE("A finite-horizon bound is proved from its witness, and stated with its conditions") {
  const Verdict verdict = verify(kHorizon);
  CHECK(verdict.valid);
  for (const char* part :
       {"T = 10000", "B = 200", "[2.1010, 2.1011]", "arm 2 raised to 0.56", "[21.010, 21.011]"})
    CHECK_MENTIONS(verdict.explanation, part);
  for (const Edit& edit : std::initializer_list<Edit>{
           {kHorizon, R"("4")", R"("4.99")", "the constant"},
           {kHorizon, "2.1010", "2.1011", "the finite-horizon bound"},
           {kHorizon, "2.1011", "2.1010", "the finite-horizon bound"},
           {kHorizon, "21.010", "21.011", "the pulls of arm 2"},
           {kHorizon, "21.011", "21.010", "the pulls of arm 2"},
           {kHorizon, "10000", "10001", "the finite-horizon bound"},
           {kHorizon, "200", "201", "the finite-horizon bound"},
           {kHorizon, "0.56", "0.57", "the finite-horizon bound"},
           {kHorizon, "0.56", "0.52", "outside the range"},
           {kHorizon, "0.56", "1", "outside the range"},
           {kHorizon, R"("0.5", "0.4")", R"("0.4", "0.5")", "is a best arm"},
           {kHorizon, "0.002101005", "0.00210101", "the finite-horizon bound"},
           {kHorizon, "0.00210101", "0.002101005", "the finite-horizon bound"},
           {kHorizon, "0.002101005", "-1", "the finite-horizon bound"},
           {kHorizon, "0.00210101", "2", "the finite-horizon bound"},
           {kHorizon, R"("0.002101005", )", "", "two shares"},
           {kHorizon, R"(["0.002101005", "0.00210101"])", "", "two shares"},
       }) {
    const Verdict altered = verify(edited(edit.text, edit.from, edit.to));
    CHECK(!altered.valid);
    CHECK_MENTIONS(altered.explanation.substr(0, altered.explanation.find('\n')), edit.cause);
  }
  for (const Edit& edit : std::initializer_list<Edit>{
           {kHorizon, R"("version": 2)", R"("version": 1)", "version 2, not '1'"},
           {kHorizon, R"("version": 2)", R"("version": 3)", "is for a claim"},
           {kHorizon, R"("version": 2)", R"("version": 4)", "only for the kind 'minimax-regret'"},
           {kHorizon, R"("version": 2)", R"("version": 5)", "version 2, not '5'"},
           {kHorizon, R"("version": 2)", R"("version": 6)", "versions 1 to 5"},
           {kHorizon, "lai-robbins", "best-arm", "unexpected key 'finite_horizon'"},
           {kHorizon, "10000", "0", "finite_horizon.horizon"},
           {kHorizon, "10000", "10000.5", "finite_horizon.horizon"},
           {kHorizon, "10000", "1000000000000000001", "finite_horizon.horizon"},
           {kHorizon, "200", "0", "finite_horizon.envelope"},
           {kHorizon, "null, ", "", "one for each arm"},
           {kHorizon, R"("horizon")", R"("impossible": true, "horizon")", "unexpected key"},
           {kRegret, "96", R"(96, "shares": [])", "unexpected key 'shares'"},
       }) {
    CHECK_MENTIONS(refusal([&] { verify(edited(edit.text, edit.from, edit.to)); }), edit.cause);
  }
}

TEST_CASE("Changing any number that a certificate states changes the verdict's statement") {
  std::set<std::string> statements;
  const auto is_new = [&](const std::string& certificate) {
    const std::string said = verify(certificate).explanation;
    return statements.insert(said.substr(said.find("for ", said.find("Not proved") + 1))).second;
  };
  for (const char* folder : {"certificate-1", "certificate-2"}) {
    for (const auto& file : std::filesystem::directory_iterator(
             std::string(ARMBOUND_SOURCE_DIR "/tests/formats/") + folder)) {
      const std::string text = read_file(file.path(), 1 << 20);
      CAPTURE(file.path());
      CHECK(is_new(text));
      const std::size_t witness = text.find("\"witness\"");
      const std::size_t after_witness = text.find("\n }", witness);
      for (std::size_t at = 0; (at = text.find(" \"", at)) != std::string::npos;) {
        at += 2;
        const std::size_t length = text.find('"', at) - at;
        if (text[at] > '9' || (witness < at && at < after_witness)) continue;
        for (const Rational& change : {Rational(1), ten_to(-40)}) {
          const std::string other = (parse_number(text.substr(at, length)) + change).to_string();
          CAPTURE(at, other);
          refusal([&] {
            const bool differs = is_new(std::string(text).replace(at, length, other));
            CHECK(differs);
          });
        }
      }
    }
  }
  CHECK(statements.size() > 200);
}

TEST_CASE("A false claim is rejected whichever field makes it false") {
  for (const Edit& edit : std::initializer_list<Edit>{
           {kBestArm, "127.999", "128.0000000000000000000000000000000000001"},
           {kBestArm, "128.001", "127.9999999999999999999999999999999999999"},
           {kBestArm, "127.999", "inf"},
           {kBestArm, "0.5", "0.5001"},
           {kBestArm, "0.5", "1"},
           {kBestArm, R"("9")", R"("3")"},
           {kBestArm, R"(["1", "9"])", R"(["9", "1"])"},
           {kBestArm, "0.249", "0.2501"},
           {kBestArm, "0.751", "0.7499"},
           {kBestArm, R"(, {"lo": "0.749", "hi": "0.751"})", ""},
           {kRegret, "5/2", "2"},
           {kRegret, R"("1.5", )", ""},
           {kRegret, "7.3786", "7.37852"},
           {kTie, "1/2", "0.49999999999999999999999999999999999999999"},
           {kTie, R"("hi": "inf")", R"("hi": "1e400000")"},
           {kTie, R"("0"})", R"("0"}, "weights": [])"},
       }) {
    CAPTURE(edit.from, edit.to);
    CHECK(!verify(edited(edit.text, edit.from, edit.to)).valid);
  }
}

TEST_CASE("A true claim with a useless witness is rejected") {
  for (const Edit& edit : std::initializer_list<Edit>{
           {kBestArm, "6.00001", "7", "within its radius"},
           {kBestArm, "6.00001", "1e400000", "within its radius"},
           {kBestArm, "6.00001", "0", "positive allocation"},
           {kBestArm, R"("2", "6.00001")", R"("-2", "-6")", "positive allocation"},
           {kBestArm, R"("2", )", "", "positive allocation"},
           {kBestArm, "1e-4", "1e-9", "within its radius"},
           {kBestArm, "1e-4", "0", "between 0 and 1"},
           {kBestArm, "1e-4", "1", "between 0 and 1"},
       }) {
    const Verdict verdict = verify(edited(edit.text, edit.from, edit.to));
    CHECK(!verdict.valid);
    CHECK_MENTIONS(verdict.explanation, edit.cause);
  }
}

TEST_CASE("A malformed certificate is refused with its cause") {
  for (const Edit& edit : std::initializer_list<Edit>{
           {kBestArm, "armbound-certificate", "other", "format"},
           {kBestArm, R"("version": 1)", R"("version": 2)", "version 1, not '2'"},
           {kBestArm, "best-arm", "top-m", "'top-m'"},
           {kBestArm, "best-arm", "lai-robbins", "unexpected key 'weights'"},
           {kBestArm, "gaussian", "cauchy", "unknown family"},
           {kBestArm, "gaussian", "poisson", "unexpected key 'variances'"},
           {kBestArm, R"("kind")", R"("top": 2, "kind")", "unexpected key 'top'"},
           {kBestArm, R"("kind")", R"("means": ["1", "0"], "kind")", "given twice"},
           {kBestArm, R"("claim")", R"("claim": {"lo": "0", "hi": "0"}, "claim")", "given twice"},
           {kBestArm, R"(, "hi": "128.001")", "", "'hi' is missing"},
           {kBestArm, "127.999", "nan", "claim.lo"},
           {kBestArm, "127.999", "-inf", "claim.lo"},
           {kBestArm, R"("0.5")", "null", "problem.means[1]"},
           {kBestArm, R"(, "0.5")", "", "at least two arms"},
           {kBestArm, R"("9")", R"("-9")", "not positive"},
           {kBestArm, "6.00001", "1/0", "divides by zero"},
           {kBestArm, "6.00001", "1e999999999999999999999", "exponent"},
           {kBestArm, "96", "0", "witness.precision"},
           {kBestArm, "96", "96.5", "witness.precision"},
           {kBestArm, "96", "200001", "witness.precision"},
           {kBestArm, "}]}", "}]} {}", "not valid JSON"},
           {kRegret, "1.5", "0", "outside (0, inf)"},
           {kTie, "0.3", "1.3", "outside [0, 1]"},
       }) {
    CHECK_MENTIONS(refusal([&] { verify(edited(edit.text, edit.from, edit.to)); }), edit.cause);
  }
  CHECK_MENTIONS(refusal([] { verify(std::string(100'000, '[')); }), "nesting");
}

TEST_CASE("A certificate cut short anywhere is refused") {
  for (std::size_t length = 0; length < kBestArm.size(); ++length) {
    REQUIRE_THROWS_AS(verify(kBestArm.substr(0, length)), InputError);
  }
}

TEST_CASE("The precision is a hint, but the limit on it holds for the second try too") {
  const auto claiming = [](int digits, long precision) {
    const Instance arms = instance(Family::kGaussian, "0.3,0", "1");
    const Interval truth(Rational(20, 3), 4L * digits + 64);
    return verify(lai_robbins_certificate(arms, precision, truth, digits)).valid;
  };
  CHECK(claiming(60, 96));
  CHECK(!claiming(100, 96));
  // 200,000 bits are 60,206 digits, and 192 more would be 60,263.
  CHECK(claiming(60'190, limits::kPrecision));
  CHECK(!claiming(60'220, limits::kPrecision));

  std::string many;
  for (int arm = 0; arm < 1998; ++arm) many += R"("1", )";
  const std::string costly = edited(edited(kRegret, R"("2", )", many), "96", "100000");
  CHECK_MENTIONS(refusal([&] { verify(costly); }), "63245, the limit for this many arms");
}

TEST_CASE("A rough witness gives a wide enclosure or none, never a wrong one") {
  // Rivals that are all alike: with k of them, x = sd / (best sd * sqrt k).
  Draws draws(7);
  int accepted = 0;
  constexpr int kTrials = 3000;
  for (int i = 0; i < kTrials; ++i) {
    const long root = draws.between(1, 3);
    const long rivals = root * root;
    const Rational gap = draws.positive(3);
    const Rational sd = draws.positive(1);
    const Rational ratio = sd / root;
    std::vector<Rational> means(rivals + 1, -gap);
    std::vector<Rational> variances(rivals + 1, sd * sd);
    means[0] = 0;
    variances[0] = 1;
    const Rational size = ten_to(-draws.between(0, 6));
    BestArmWitness witness{{1}, size * draws.fraction(), draws.one_in(2) ? 96 : 128};
    for (long arm = 0; arm < rivals; ++arm) {
      witness.allocation.push_back(ratio * (1 + size * (draws.fraction() - Rational(1, 2))));
    }
    try {
      const BestArmConstant proved = check_best_arm({Family::kGaussian, means, variances}, witness);
      const Rational total = 1 + root * sd;
      REQUIRE(proved.c_star.contains(2 * total * total / (gap * gap)));
      REQUIRE((proved.weights[0].contains(1 / total) && proved.weights[1].contains(ratio / total)));
      REQUIRE(proved.alternatives[1]->contains(-gap / (1 + root * sd)));
      ++accepted;
    } catch (const Unproved&) {
      continue;
    }
  }
  CHECK((accepted > kTrials / 4 && accepted < kTrials));
}

TEST_CASE("A confidence limit survives any guesses") {
  const std::vector<Rational> guesses = numbers("-1,0,0.01,0.03,0.05,0.08,0.09,0.9,1,2");
  for (const auto& [side, truth] : {std::pair(Side::kLower, "0.0249811448166510254755891669893"),
                                    std::pair(Side::kUpper, "0.0869021490738627361530511122999")}) {
    for (const Rational& near : guesses) {
      for (const Rational& far : guesses) {
        REQUIRE(check_confidence_limit(Family::kBernoulli, Rational(1, 20), Rational(1, 100), side,
                                       Interval(near, 128), Interval(far, 128))
                    .contains(parse_number(truth)));
      }
    }
  }
}

TEST_CASE("A failed read is not taken for the end of the file") {
  CHECK_MENTIONS(refusal([] { read_file(ARMBOUND_SOURCE_DIR, 100); }), "cannot read");
  CHECK_MENTIONS(refusal([] { read_file(ARMBOUND_SOURCE_DIR "/absent", 100); }), "cannot read");
  CHECK_MENTIONS(refusal([] { read_file(ARMBOUND_SOURCE_DIR "/CMakeLists.txt", 100); }), "larger");

  const int saved = dup(STDIN_FILENO);
  const int directory = open(ARMBOUND_SOURCE_DIR, O_RDONLY);
  dup2(directory, STDIN_FILENO);
  const std::string message = refusal([] { read_file("-", 100); });
  dup2(saved, STDIN_FILENO);
  close(directory);
  close(saved);
  std::clearerr(stdin);
  CHECK_MENTIONS(message, "cannot read standard input");
}

}  // namespace
}  // namespace armbound::test
