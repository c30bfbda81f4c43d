#include "proofs-check/limits.hpp"
#include "tests/src/io/outcome.hpp"

namespace armbound::test {
namespace {

std::string from_csv(std::string_view text, TypedArms source) {
  const Scratch scratch;
  source.csv = "a.csv";
  save("a.csv", text);
  return outcome(source);
}

std::string counts(const std::string& text, const std::string& successes = "wins") {
  return from_csv(text, {.family = "bernoulli", .successes = successes, .trials = "n"});
}

std::string means(const std::string& text, const std::string& family = "poisson") {
  return from_csv(text, {.family = family, .mean_column = "mean"});
}

std::string rewards(const std::string& rows, const std::string& family) {
  return from_csv("arm,r\n" + rows, {.family = family, .arm_column = "arm", .reward_column = "r"});
}

TEST_CASE("a file gives the same counts however it was saved") {
  for (const char* text : {
           "arm,wins,n\na,1,4\nb,2,6\n",
           "arm,wins,n\na,1,4\nb,2,6",
           "arm;wins;n\na,x;1;4\nb;2,0;6\n",
           "arm\twins\tn\n\t1\t4\nb\t2\t6\n",
           "\xEF\xBB\xBFwins,n\r\n1,4\r\n2,6\r\n",
           "wins,n\r1,4\r2,6\r",
           "\"arm\";\"wins\";\"n\"\n\"a\";\"1\";\"4\"\n\"b\";\"2\";\"6\"\n",
           "arm,wins,n\n\"a,\r\n\n\"\"b\"\"\",1,4\n12\" pizza,2,6\n",
           "\n\narm,wins,n\n,,\na,1,4\n  \n\nb,2,6\n,,\n\n",
           "Wins, by arm; in \"May\"\n\narm;wins;n\na;1;4\nb;2;6\n",
           "Results,,\narm,wins,n\na,1,4\nb,2,6\n",
           " Arm , WINS\xC2\xA0,\" N \"\na, 1 ,4.0\nb,2,6e0\n",
           "x,x,wins,n,\n,,1,4,\n\xE9,,2,6,\n",
       }) {
    INFO(text);
    CHECK(counts(text) == "bernoulli 0.25 1/3");
  }
  CHECK(counts("a,b,n\n1,2,4\n0,0,9\n", "a + B") == "bernoulli 0.75 0");
  CHECK(from_csv("k,n\n9,2\n1,1\n", {.family = "poisson", .successes = "k", .trials = "n"}) ==
        "poisson 4.5 1");
}

TEST_CASE("a bad count is refused with its place") {
  const auto second_row = [](const std::string& row) { return counts("wins;n\n1;4\n" + row); };
  for (const std::string cell : {"1,23,4", "12 34", "1.234.56", "0 234", "1,234 567,890.5", "2.4K"})
    CHECK_MENTIONS(second_row("1;" + cell), "line 3, column 'n': '" + cell + "' is not a number");
  CHECK_MENTIONS(second_row("1,5;4"), "column 'wins': '1,5' is not a count");
  CHECK_MENTIONS(second_row("-1;4"), "'-1' is not a count");
  CHECK_MENTIONS(second_row("100%;4"), "'100%' is a percentage, not a count");
  CHECK_MENTIONS(second_row("n,a;4"), "column 'wins': 'n,a' is not a number such as");
  CHECK_MENTIONS(second_row(";4"),
                 "a.csv: line 3, column 'wins': the cell is empty: give --missing");
  CHECK(second_row("5;4") == "a.csv: line 3: 5 successes are more than the 4 trials");
  CHECK_MENTIONS(second_row("0;0"), "a.csv: line 3: the row would be left out for lack of trials");
  CHECK(second_row("") == "a.csv: a bandit needs at least two arms; 1 given");
}

TEST_CASE("a header must name each column once") {
  CHECK(counts("Trial, May\n\narm;won;size\na;0,5;1,5\n") ==
        "a.csv: line 3: there is no column 'wins'; the columns are 'arm', 'won', 'size'");
  CHECK(counts("\"wins\",\"size\"\n1,2\n") ==
        "a.csv: line 1: there is no column 'n'; the columns are 'wins', 'size'");
  CHECK_MENTIONS(counts("r\xE9ussites,n\n1,2\n"), "--encoding");
  CHECK(counts("n,wins,N\n1,1,1\n") ==
        "a.csv: line 1: columns 1 and 3 are both named 'n': ask for '#1' or '#3'");
  CHECK(counts("wins,n\n1,2\n", "wins+Wins") == "the column 'Wins' is asked for twice");
  CHECK(counts("wins,n\n1,2\n", "wins+") == "--successes: 'wins+' has an empty column name");
  CHECK(counts("\n") == "a.csv: there are no rows");
  CHECK_MENTIONS(counts(std::string("\xFF\xFEn\0,\0", 6)), "a.csv is not UTF-8 text");
}

TEST_CASE("a broken row is refused with the line on which it begins") {
  const std::string start = "arm,wins,n\r\n\"a\r\n\",1,4\r\n\r\n";
  CHECK_MENTIONS(counts(start + "b,2"),
                 "a.csv: line 5: the row 'b' has 2 cells, but the header on line 1 has 3");
  CHECK_MENTIONS(counts(start + "b,2,1,234"), "line 5: the row 'b' has 4 cells");
  CHECK(counts(start + "\"b,2,6\nc,1,2\n") == "a.csv: line 5: a quote is opened and never closed");
  CHECK_MENTIONS(counts(start + "\"b,2,6\n\"c\",1,2\n"), "line 5: a quoted cell is not closed");
  CHECK(counts(start + repeated(",", 100'000)) ==
        "a.csv: line 5: the row has more than the limit of 100000 cells");
}

TEST_CASE("means are read with either decimal mark") {
  CHECK(means("arm,mean\na,1.234\nb,1/3\nc,4.5%\n") == "poisson 1.234 1/3 0.045");
  CHECK(means("arm;mean\na;1,234\nb;4,5\xC2\xA0%\nc;2,5E-1") == "poisson 1.234 0.045 0.25");
  CHECK(means("arm;mean\na;1.234\nb;0.5\n") == "poisson 1.234 0.5");
  CHECK(means("arm,mean\na,\"1,234\"\nb,\"0,125\"\n") == "poisson 1.234 0.125");
  CHECK(means("mean\n0,5\n1,5\n") == "poisson 0.5 1.5");
  CHECK(means("Mean\narm;mean\na;0,5\nb;2\n") == "poisson 0.5 2");
  CHECK(from_csv("mean,sd\n\xE2\x88\x92"
                 "1,0.5\n2,3\n",
                 {.family = "gaussian", .mean_column = "mean", .sd_column = "sd"}) ==
        "gaussian -1 2 | 0.25 9");
  CHECK(from_csv("mean\n1\n2\n", {.family = "gaussian", .sd = "2,3", .mean_column = "mean"}) ==
        "gaussian 1 2 | 4 9");
}

TEST_CASE("a doubtful mean is refused") {
  CHECK_MENTIONS(means("arm,mean\na,987\nb,\"1,234\"\n"),
                 "a.csv: line 3, column 'mean': '1,234' could be a decimal or thousands");
  CHECK_MENTIONS(means("arm;mean\na;1.234\nb;987\n"), "line 2, column 'mean': '1.234' could be");
  CHECK_MENTIONS(means("arm;mean\na;0,5\nb;1.234\n"),
                 "'1.234' could be a decimal or thousands, as line 2 has '0,5'");
  CHECK_MENTIONS(means("arm,mean\na,0,5\nb,0,4\n"), "line 2: the row 'a' has 3 cells");
  CHECK_MENTIONS(means("mean\n0.5\n1.5\n", "bernoulli"),
                 "line 3: the mean '1.5' is outside [0, 1]");
  CHECK_MENTIONS(from_csv("rate %\n0.4\n0.5\n", {.family = "bernoulli", .mean_column = "rate %"}),
                 "'0.4' could be a probability or a percentage");
  CHECK(
      from_csv("m,s\n1,1\n2,-1\n", {.family = "gaussian", .mean_column = "m", .sd_column = "s"}) ==
      "a.csv: line 3: the standard deviation '-1' is not positive");
}

TEST_CASE("observations give exact sample means, in order of first appearance") {
  CHECK(rewards("z,1\na,0\nz,FALSE\na,1.0\n z ,0\n", "bernoulli") == "bernoulli 1/3 0.5");
  CHECK(rewards("z,0.1\na,0\nz,0.2\na,7\n", "exponential") == "exponential 0.15 3.5");
  CHECK(from_csv(
            "arm,r\nx,-1\ny,2\nx,-2\n",
            {.family = "gaussian", .variance = "2", .arm_column = "arm", .reward_column = "r"}) ==
        "gaussian -1.5 2 | 2");
}

TEST_CASE("an observation must be one that the family can give") {
  CHECK_MENTIONS(
      rewards("a,0.5\n", "bernoulli"),
      "a.csv: line 2, column 'r': '0.5' is not a reward of bernoulli arms, which pay 0 or 1");
  CHECK_MENTIONS(rewards("a,1.5\n", "poisson"), "line 2, column 'r': '1.5' is not a count");
  CHECK_MENTIONS(rewards("a,-1\n", "exponential"), "'-1' is not a reward of exponential arms");
  CHECK_MENTIONS(rewards("a,1\nb,0\n", "exponential"), "line 3: arm 'b': the mean '0' is outside");
  CHECK_MENTIONS(rewards(",1\n", "poisson"), "a.csv: line 2, column 'arm': the cell is empty");
  CHECK_MENTIONS(rewards("a b,1\nA  b.,1\n", "poisson"), "'A  b.' is almost 'a b'");
}

TEST_CASE("an arm's name is not split by the width of its letters or by a space") {
  CHECK_MENTIONS(rewards("red,1\nｒｅｄ,1\n", "poisson"), "is almost 'red'");
  CHECK_MENTIONS(rewards("ad 1,1\nad1,1\n", "poisson"), "is almost 'ad 1'");
}

TEST_CASE("a table past a limit is refused") {
  CHECK(means("mean\n" + repeated("1\n", limits::kArms + 1)) ==
        "a.csv: line 1000002: there are more than the limit of 1000000 arms");
  CHECK(counts("wins,n\n1,1e18\n0,1\n") == "bernoulli 1e-18 0");
  CHECK_MENTIONS(counts("wins,n\n1,99999999999999999999\n"), "more than the limit of 1e18");
  CHECK_MENTIONS(counts("a,b,n\n1e18,1,1\n", "a+b"), "add up to more than the limit of 1e18");
  std::string fractions;
  for (const char* last : {"1", "3", "7"}) fractions += "a,1/" + repeated("1", 9000) + last + "\n";
  CHECK_MENTIONS(rewards(fractions, "exponential"),
                 "line 4, column 'r': the exact sum for arm 'a'");
}

}  // namespace
}  // namespace armbound::test
