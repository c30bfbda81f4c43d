#include "proofs-check/limits.hpp"
#include "tests/src/io/outcome.hpp"

namespace armbound::test {
namespace {

std::string from_file(const std::string& name, std::string_view text) {
  const Scratch scratch;
  save(name, text);
  return outcome({.instance = name});
}

std::string toml(const std::string& text) { return from_file("a.toml", text); }
std::string json(const std::string& text) { return from_file("a.json", text); }
std::string poisson_toml(const std::string& means) {
  return toml("family = 'poisson'\nmeans = " + means);
}

std::string shipped(const std::string& name) {
  return outcome({.instance = ARMBOUND_SOURCE_DIR "/data/instances/" + name});
}

TEST_CASE("a list of numbers is exact") {
  const auto read = [](const std::string& text) {
    return takes::kNumbers.read(Option("--x", "X", takes::kNumbers, ""), {text});
  };
  CHECK(joined(read("0.1, 1/3 ,4.5%,-1e-1000")) == "0.1 1/3 0.045 -1e-1000");
  const auto refused = [&](const std::string& text) { return refusal([&] { read(text); }); };
  CHECK(refused(" ") == "--x: no number is given");
  CHECK(refused("1,,2") == "--x: value 2 of '1,,2' is empty");
  CHECK(refused("1,2,") == "--x: value 3 of '1,2,' is empty");
  CHECK_MENTIONS(refused("1,nan"), "--x: 'nan' is not a number");
  CHECK(refused(repeated("1,", limits::kArms) + "1") ==
        "--x: 1000001 values are more than the limit of 1000000");
}

TEST_CASE("flags give an instance") {
  CHECK(outcome({.family = "BERNOULLI", .means = "0.5,1/3"}) == "bernoulli 0.5 1/3");
  CHECK(outcome({.family = "Gaussian", .means = "1,-1", .sd = "3"}) == "gaussian 1 -1 | 9");
  CHECK(outcome({.family = "gaussian", .means = "1,0", .sd = "0.1,2"}) == "gaussian 1 0 | 0.01 4");
  CHECK(outcome({.family = "gaussian", .means = "1,0", .variance = "3"}) == "gaussian 1 0 | 3");
  CHECK(outcome({.family = "gamma", .means = "1,2", .shape = "2.5"}) == "gamma 1 2 | 2.5");
}

TEST_CASE("a family gets exactly the parameters it needs") {
  CHECK(outcome({.family = "gaussian", .means = "1,0"}) ==
        "gaussian arms need a spread: give --sd or --variance");
  CHECK(outcome({.family = "gaussian", .means = "1,0", .sd = "1", .variance = "1"}) ==
        "--sd and --variance both give the spread: keep one");
  CHECK(outcome({.family = "gaussian", .means = "1,0", .sd = "-2"}) ==
        "the standard deviation '-2' is not positive");
  CHECK(outcome({.family = "gaussian", .means = "1,0", .sd = "1,0"}) ==
        "the standard deviation '0' is not positive");
  CHECK(outcome({.family = "gamma", .means = "1,2"}) == "gamma arms need a shape: give --shape");
  CHECK(outcome({.family = "poisson", .means = "1,2", .sd = "1"}) ==
        "--sd is for gaussian arms, not poisson arms");
  CHECK(outcome({.family = "gaussian", .means = "1,2", .sd = "1", .shape = "2"}) ==
        "--shape is for gamma arms, not gaussian arms");
}

TEST_CASE("no flag is ignored") {
  CHECK_MENTIONS(outcome({}), "no arms are given");
  CHECK(outcome({.means = "1,2"}) == "--means needs --family");
  CHECK(outcome({.family = "", .means = "1,2"}) == "--family is empty");
  CHECK(outcome({.sd = "1", .instance = "a.toml"}) == "--sd cannot be used with --instance");
  CHECK(outcome({.means = "1,2", .csv = "a"}) == "--means cannot be used with --csv");
  CHECK(outcome({.family = "poisson", .means = "1,2", .trials = "n"}) == "--trials needs --csv");
  CHECK(outcome({.csv = "a", .mean_column = "m"}) == "--csv needs --family");
  CHECK_MENTIONS(outcome({.family = "poisson", .csv = "a"}), "--csv needs its columns");
  CHECK(outcome({.family = "poisson", .csv = "a", .successes = "s"}) ==
        "--successes needs --trials");
  CHECK(outcome({.family = "poisson", .csv = "a", .successes = "s", .mean_column = "m"}) ==
        "--mean-column cannot be used with --successes");
  CHECK(outcome({.family = "poisson", .csv = "a", .reward_column = "r"}) ==
        "--reward-column needs --arm-column");
  CHECK(outcome({.family = "gaussian", .csv = "a", .sd_column = "s"}) ==
        "--sd-column needs --mean-column");
  CHECK(outcome(
            {.family = "gaussian", .sd = "1", .csv = "a", .mean_column = "m", .sd_column = "s"}) ==
        "--sd and --sd-column both give the spread: keep one");
}

TEST_CASE("TOML numbers keep every digit typed") {
  CHECK(poisson_toml("[0.1, 0.10000000000000000000000001, 1e-1000, +1_000.5, 0x10, '1/3', '5%']") ==
        "poisson 0.1 0.10000000000000000000000001 1e-1000 1000.5 16 1/3 0.05");
  CHECK(poisson_toml("[\r\n  0.25, # é, 0.9\r\n\t1.5E1,\r\n]\r\n") == "poisson 0.25 15");
  CHECK(poisson_toml("['\xC2\xA0"
                     "1\xE2\x80\xAF', 0.125]") == "poisson 1 0.125");
  CHECK(from_file("A.TOML", "\xEF\xBB\xBFsd = 0.3\nmeans = [0.7, -0.0]\nfamily = 'Gaussian'") ==
        "gaussian 0.7 0 | 0.09");
  CHECK(toml("name = \"\"\"" + repeated("[a.b.c] = \\\"\n", 2000) +
             "\"\"\"\nsource = ''\nfamily = 'gamma'\nmeans = [1, 2]\nshape = 0.5") ==
        "gamma 1 2 | 0.5");
}

TEST_CASE("a bad TOML file is refused with its line") {
  CHECK_MENTIONS(poisson_toml("[1,\nnan]"), "a.toml: line 3: means[1]: 'nan' is not a number");
  CHECK_MENTIONS(poisson_toml("[-inf, 1]"), "a.toml: line 2: means[0]: '-inf' is not a number");
  CHECK(poisson_toml("[1, true]") == "a.toml: line 2: means[1]: expected a number");
  CHECK_MENTIONS(poisson_toml("[1, 2]\nsigma = 1"), "a.toml: line 3: unknown key 'sigma'");
  CHECK_MENTIONS(poisson_toml("[1, 2"), "a.toml: line 2: not valid TOML");
  CHECK_MENTIONS(poisson_toml("[1, 1/3]"), "in quotes");
  CHECK_MENTIONS(poisson_toml("[1, 1e400]"), "in quotes");
  CHECK_MENTIONS(poisson_toml("[1, 0." + repeated("3", 200) + "]"), "in quotes");
  CHECK_MENTIONS(poisson_toml("[1, -2]"), "a.toml: arm 2: the mean '-2' is outside");
  CHECK(poisson_toml("[1, 2]\nsd = 1") == "a.toml: 'sd' is for gaussian arms, not poisson arms");
  CHECK(toml("family = 1") == "a.toml: line 1: family: expected text in quotes");
  CHECK(toml("") == "a.toml: the key 'family' is missing");
  CHECK(toml("family = 'poisson'") == "a.toml: the key 'means' is missing");
  CHECK_MENTIONS(toml(repeated("a.", 200'000) + "a = 1"), "line 1: too many keys");
  CHECK(poisson_toml("[" + repeated("1,", 4 * limits::kArms) + "]") ==
        "a.toml: it has more values than the limit of 1000000 arms");
}

TEST_CASE("a long TOML line is read in step") {
  CHECK(poisson_toml("[" + repeated("0.5, 10.25,", 20'000) + "]") ==
        "poisson" + repeated(" 0.5 10.25", 20'000));
}

TEST_CASE("JSON numbers keep every digit typed") {
  CHECK(json(R"({"family": "gaussian", "means": [0.10000000000000000000001, "1/3"], "sd": 0.1})") ==
        "gaussian 0.10000000000000000000001 1/3 | 0.01");
  CHECK_MENTIONS(json(R"({"family": "poisson", "means": [1, "inf"]})"),
                 "a.json: means[1]: 'inf' is not a number");
  CHECK_MENTIONS(json(R"({"means": [1, NaN]})"), "a.json: not valid JSON: line 1");
  CHECK_MENTIONS(json(R"({"mean": [1, 2]})"), "a.json: unknown key 'mean'");
  CHECK(json(R"({"means": [1], "means": [2]})") == "a.json: the key 'means' is given twice");
  CHECK(json("[1, 2]") == "a.json: expected an object");
  CHECK(json(R"({"means": [)" + repeated("1,", limits::kArms) + "1]}") ==
        "a.json: 'means' has 1000001 values, more than the limit of 1000000 arms");
}

TEST_CASE("an instance file must be there, and of a known kind") {
  CHECK_MENTIONS(from_file("a.yaml", "family: poisson"),
                 "a.yaml: the name must end in .toml or .json");
  CHECK_MENTIONS(outcome({.instance = "no/such.toml"}), "cannot read no/such.toml");
}

TEST_CASE("the shipped instances load") {
  CHECK(shipped("garivier-kaufmann-a.toml") == "bernoulli 0.5 0.45 0.43 0.4");
  CHECK(shipped("garivier-kaufmann-b.toml") == "bernoulli 0.3 0.21 0.2 0.19 0.18");
  CHECK(shipped("ten-rare-arms.toml") ==
        "bernoulli 0.1 0.05 0.05 0.05 0.02 0.02 0.02 0.01 0.01 0.01");
  CHECK(shipped("smpybandits-three-arms.toml") == "bernoulli 0.1 0.5 0.9");
  CHECK(shipped("smpybandits-five-arms.toml") == "bernoulli 0.1 0.3 0.5 0.7 0.9");
  CHECK(shipped("smpybandits-nine-arms.toml") == "bernoulli 0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9");
  CHECK(shipped("smpybandits-exponential.toml") == "exponential 1 2 3 4 5");
  CHECK(shipped("unequal-spreads.json") == "gaussian 1 0.8 1/3 | 0.25 4 2.25");
  CHECK(outcome({.family = "bernoulli",
                 .csv = ARMBOUND_SOURCE_DIR "/data/instances/landing-pages.csv",
                 .successes = "signups+purchases",
                 .trials = "visits"}) == "bernoulli 0.06 93/1180 74/1215 5/119");
}

}  // namespace
}  // namespace armbound::test
