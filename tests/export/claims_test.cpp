#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "proofs-check/language/functions/function.hpp"
#include "tests/src/cli/runner.hpp"

namespace armbound::test {
namespace {

class ExportedClaims : public CommandLine {
 public:
  static Outcome exported(const std::string& claim) {
    std::filesystem::remove_all("proof");
    REQUIRE(run("prove " + claim + " --certificate c.json").status <= 1);
    return run("export c.json --output proof/claim.v");
  }
  /// From the first definition to the end of the statement.
  static std::string statement_of(const std::string& claim) {
    REQUIRE(exported(claim).status == 0);
    const std::string file = contents("proof/claim.v");
    const std::size_t start = file.find("\nDefinition") + 1;
    return file.substr(start, file.find("\n\n(* The rest") - start);
  }
  static std::string refusal_of(const std::string& claim) {
    const Outcome outcome = exported(claim);
    CHECK(outcome.status == 2);
    CHECK_FALSE(std::filesystem::exists("proof"));
    return outcome.err;
  }
};

TEST_CASE_METHOD(ExportedClaims, "the statement is the claim as it was written") {
  CHECK(statement_of("'kl(p,q) >= 2*(p-q)^2' --for 'p in [0,1]' --for 'q in (0,1)'") ==
        "Definition kl (p q : R) : R :=\n"
        "  p * ln (p / q) + (1 - p) * ln ((1 - p) / (1 - q)).\n\n"
        "Definition statement : Prop :=\n"
        "  forall p q : R,\n  0 <= p <= 1 ->\n  0 < q < 1 ->\n  kl p q >= 2 * (p - q) ^ 2.");
  CHECK_MENTIONS(statement_of("'a-(b-1) > -2^2 - a/(b*b)' --for 'a in 1..inf' --for 'b in (0,1]'"),
                 "forall a b : R,\n  whole a ->\n  1 <= a ->\n  0 < b <= 1 ->\n"
                 "  a - (b - 1) > - (2 ^ 2) - a / (b * b).");
  CHECK_MENTIONS(statement_of("'(x > 1 implies x > 0) or x != x' --for 'x in (-inf,inf)'"),
                 "forall x : R,\n  (x > 1 -> x > 0) \\/ x <> x.");
  CHECK_MENTIONS(statement_of("'exp(1) rounds to 2.72'"), "2.715 <= exp 1 /\\ exp 1 <= 2.725.");
}

TEST_CASE_METHOD(ExportedClaims, "a divergence that may be infinite is an extended real") {
  const std::string statement = statement_of("'kl(p,q) >= 0' --for 'p, q in [0,1]'");
  CHECK_MENTIONS(statement, "Definition kl (p q : R) : Rbar :=");
  CHECK_MENTIONS(statement, "Rbar_le 0 (kl p q).");
}

TEST_CASE_METHOD(ExportedClaims, "a refutation is never stated as the claim") {
  CHECK_MENTIONS(statement_of("'x > 1' --for 'x in [0.5,0.5]'"),
                 "let x := 0.5 in\n  0.5 <= x <= 0.5 /\\\n  ~ (x > 1).");
  CHECK_MENTIONS(text("export c.json --output proof/claim.v"), "the claim is FALSE");
}

TEST_CASE_METHOD(ExportedClaims, "a name of Coq's gets a prime, and text stays in its comment") {
  CHECK_MENTIONS(statement_of("'fun + R >= ln(ln)' --for 'fun, R, ln in [1,2]'"),
                 "fun' + R' >= ln ln'.");
  statement_of("'1 > 0' --let 'unused = f(\"*) Axiom a : False. (*\")'");
  CHECK_MENTIONS(contents("proof/claim.v"), "(* let unused = f('* ) Axiom a : False. ( *') *)\n");
}

TEST_CASE_METHOD(ExportedClaims, "what a claim cannot export is refused by name") {
  CHECK_MENTIONS(refusal_of("'c_star(bernoulli(0.6, 0.4)) > 1'"), "the constant 'c_star'");
  CHECK_MENTIONS(refusal_of("'integral(x, 0, 1, x) < 1'"), "'integral' cannot");
  CHECK_MENTIONS(refusal_of("'sum(k, 1, inf, 1/k^2) < 2'"), "a series cannot");
  CHECK_MENTIONS(refusal_of("'(-1)^1001 == -1'"), "a large power of a negative number");
  CHECK_MENTIONS(refusal_of("'exp(-5000) < 1e-2000'"), "a number of more than 1100 digits");
  CHECK_MENTIONS(refusal_of("'3! == 6'"), "a factorial cannot");
  CHECK_MENTIONS(refusal_of("'sum(k, 1, 2000, k) > 0'"), "a sum of more than 200 terms");
}

TEST_CASE_METHOD(ExportedClaims, "each function of the language is exported or refused by name") {
  std::string refused_names;
  for (const std::string_view name : function_names()) {
    const Function* function = function_named(std::string(name));
    if (function == nullptr) continue;
    const std::vector<std::string> arguments{name == "lambert_wm1"       ? "-0.25"
                                             : name.starts_with("binom") ? "4"
                                                                         : "0.25",
                                             name.starts_with("binom") ? "2" : "0.5", "3"};
    const auto last =
        arguments.begin() + static_cast<long>(std::max<std::size_t>(function->arguments, 1));
    const std::string call = fmt::format("{}({})", name, fmt::join(arguments.begin(), last, ", "));
    const Outcome outcome = exported(fmt::format("'{} < 100'", call));
    if (outcome.status == 0) continue;
    CHECK_MENTIONS(outcome.err, fmt::format("'{}' cannot be exported", name));
    refused_names += fmt::format("{} ", name);
  }
  CHECK(refused_names == "gamma binomial binom factorial ");
}

TEST_CASE_METHOD(ExportedClaims, "a claim's invalid certificate is not exported") {
  text("prove 'log(x) <= x - 1' --for 'x in (0,inf)' --certificate c.json");
  std::string forged = contents("c.json");
  forged.replace(forged.find("<= x - 1"), 8, "<= x - 2");
  std::ofstream("c.json") << forged;
  const Outcome outcome = run("export c.json --output forged/claim.v");
  CHECK(outcome.status == 1);
  CHECK_MENTIONS(outcome.out, "Not proved");
  CHECK_FALSE(std::filesystem::exists("forged"));
}

}  // namespace
}  // namespace armbound::test
