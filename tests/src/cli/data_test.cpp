// From the user's table to the result: its forms, its labels, and the error of its estimates.

#include "tests/src/cli/runner.hpp"

namespace armbound::test {
namespace {

const std::string kCounts = " --family bernoulli --csv a.csv --successes wins --trials n";

std::string labels_of(const Json& result) {
  std::string all;
  const Json labels = result.at("labels");
  for (std::size_t arm = 0; arm < labels.size(); ++arm) all.append(labels.at(arm).text()) += "|";
  return all;
}

TEST_CASE_METHOD(CommandLine, "every form of a table gives the clean file's output") {
  const std::string command =
      "identify --family bernoulli --mean-column mean --label-column arm --json --csv ";
  save("clean.csv", "arm,mean,note\nZoë,0.455,x\nb,0.25,y\n");
  const std::string clean = text(command + "clean.csv");
  CHECK(labels_of(Json::parse(clean)) == "Zoë|b|");
  for (const auto& [form, file] : std::initializer_list<std::pair<const char*, const char*>>{
           {"semicolons and decimal commas", "arm;mean\nZoë;0,455\nb;0,25\n"},
           {"tabs", "arm\tmean\nZoë\t0.455\nb\t0.25\n"},
           {"a byte-order mark", "\uFEFFarm,mean\nZoë,0.455\nb,0.25\n"},
           {"CRLF", "mean,arm\r\n0.455,Zoë\r\n0.25,b\r\n"},
           {"quoted line breaks", "arm,mean,\"a\nnote\"\nZoë,0.455,\"x\r\n\r\ny,1\"\nb,0.25,z\n"},
           {"blank rows", "\narm,mean\n\nZoë,0.455\n,\nb,0.25\n\n"},
           {"a title", "Mean, by arm\n\narm,mean\nZoë,0.455\nb,0.25\n"},
           {"Excel's line for the separator", "sep=;\narm;mean\nZoë;0,455\nb;0,25\n"},
           {"case and padding", " ARM ,  Mean\nZoë,0.455\nb,0.25\n"},
           {"percentages", "arm;mean\nZoë;45,5 %\nb;25%\n"}}) {
    INFO(form);
    save("a.csv", file);
    CHECK(text(command + "a.csv") == clean);
    CHECK(text(command + "- <a.csv") == clean);
  }
  save("a.csv", "arm,mean\nZoë,0,455\nb,0,25\n");
  CHECK_MENTIONS(refused(command + "a.csv"), "a.csv: line 2: the row 'Zoë' has 3 cells");
}

TEST_CASE_METHOD(CommandLine, "geometric arms come from flags and from every kind of file") {
  save("a.toml", "family = 'geometric'\nmeans = [1, 3]\n");
  save("a.json", R"({"family": "Geometric", "means": [1, 3]})");
  save("counts.csv", "failures,n\n40,40\n150,50\n");
  save("log.csv", "arm,r\na,0\nb,5\na,2\nb,1\n");
  const std::string csv = " --family geometric --csv ";
  const std::string log = csv + "log.csv --arm-column arm --reward-column r";
  const std::string flags = " --family geometric --means 1,3";
  const std::string c_star(json("identify" + flags).at("c_star").at("lo").text());
  for (const std::string& arms : std::initializer_list<std::string>{
           flags, " --instance a.toml", " --instance a.json",
           csv + "counts.csv --successes failures --trials n", log}) {
    INFO(arms);
    // The gap is 2, and the divergence log(4/3).
    CHECK(encloses(json("regret" + arms).at("constant"), "6.952118993564413820753004"));
    CHECK(json("identify --certificate c.json" + arms).at("c_star").at("lo").text() == c_star);
    CHECK(run_checker("c.json").status == 0);
  }
  save("log.csv", "arm,r\na,0\nb,1.5\n");
  CHECK_MENTIONS(refused("regret" + log), "line 3, column 'r': '1.5' is not a count");
  CHECK_MENTIONS(refused("regret --family geometric --means 1,-1"), "the mean '-1' is outside");
  CHECK_MENTIONS(refused("regret --sd 1" + flags), "--sd is for gaussian arms, not geometric arms");
  save("a.txt", "mu1 >= mu2\n");
  CHECK_MENTIONS(refused("identify --alternatives a.txt" + flags),
                 "polyhedra need bernoulli, gaussian, poisson, exponential or gamma arms; the "
                 "model 'geometric' is not supported");
}

TEST_CASE_METHOD(CommandLine, "every command that takes arms shows their labels") {
  save("a.csv", "arm,wins,losses,n,x,y\nZoë,8,2,10,1,0\nb,2,8,10,0,1\n");
  save("log.csv", "arm,r\nZoë,2\nb,0\nZoë,3\nb,1\n");
  save("prior.csv", "weight,arm1,arm2\n1,0.6,0.4\n1,0.4,0.6\n");
  const std::string counts = kCounts + " --label-column arm";
  const std::string table = " --csv - --label-column arm <a.csv";
  const std::string prior = " --family bernoulli --bayesian --arms 2 --prior 1,1";
  const std::string log = " --csv - --arm-column arm --reward-column r <log.csv";
  for (const std::string& command : std::initializer_list<std::string>{
           "identify" + counts, "identify --epsilon 0.1" + counts,
           "regret --horizon 100 --envelope 20" + counts, "regret --unimodal" + counts,
           "budget --budget 100" + counts,
           "exact --algorithm ucb --horizon 5 --against 0.8,0.9" + counts,
           "simulate --delta 0.1 --runs 2" + counts, "tightness --delta 0.1 --runs 2" + counts,
           "tightness --horizon 10 --runs 2" + counts, "tightness --budget 10 --runs 2" + counts,
           "posterior --successes 8,2 --trials 10 --labels Zoë,b",
           "posterior --successes 8,2 --trials 10 --labels Zoë,b --joint-prior - <prior.csv",
           "simulate --algorithm thompson --horizon 5 --labels Zoë,b" + prior,
           "identify --family gaussian --sd 1 --feature-columns x,y --theta 1,0" + table,
           "identify --family gaussian --sd 1 --features '1,0;0,1' --theta 1,0 --labels Zoë,b",
           "regret --family bounded --range 0,1 --support 0,1 --rating-columns losses,wins" + table,
           "regret --family bounded --range 0,9" + log,
           "regret --family gaussian-unknown-variance" + log}) {
    INFO(command);
    CHECK(labels_of(json(command)) == "Zoë|b|");
    CHECK_MENTIONS(text(command), "Zoë");
  }
  text("simulate --delta 0.1 --runs 2 --output stored.json" + counts);
  CHECK(labels_of(Json::parse(contents("stored.json"))) == "Zoë|b|");
  CHECK(!json("identify" + kCounts).find("labels"));
  CHECK_MENTIONS(refused("regret --family poisson --means 2,1,3 --unimodal --labels a,b,c"),
                 "arm 3 ('c')");
}

TEST_CASE_METHOD(CommandLine, "labels keep a text table in line") {
  const std::string command = "posterior --successes 0,0 --trials 0 --digits 2 --labels ";
  CHECK(text(command + "'crème brûlée,\"日本\n語\"'") ==
        "  arm  label         P(best)  posterior\n"
        "    1  crème brûlée  0.50     Beta(1, 1)\n"
        "    2  日本 語       0.50     Beta(1, 1)\n");
  const std::string caption(50, 'x');
  CHECK_MENTIONS(text(command + "a," + caption), "    2  0.50     Beta(1, 1)  " + caption + "\n");
}

TEST_CASE_METHOD(CommandLine, "counts say whether the best arm is separated") {
  save("a.csv", "wins,n\n4,272\n4,279\n");
  const Json close = json("identify" + kCounts).at("confidence_region");
  CHECK(close.at("confidence").text() == "0.95");
  CHECK(close.at("contenders").size() == 2);
  CHECK(close.at("c_star").at("upper").text() == "inf");
  CHECK_MENTIONS(text("identify" + kCounts), "73.16 <= c* <= inf");
  CHECK_MENTIONS(text("identify" + kCounts), "not statistically separated");
  CHECK_MENTIONS(text("regret" + kCounts), "not statistically separated");

  save("a.csv", "wins,n\n400,1000\n600,1000\n");
  const Json far = json("identify" + kCounts);
  const Json range = far.at("confidence_region").at("c_star");
  const Json wider = json("identify --confidence 99.9%" + kCounts).at("confidence_region");
  CHECK(number(wider.at("c_star").at("lower")) < number(range.at("lower")));
  CHECK(number(range.at("lower")) < number(far.at("c_star").at("lo")));
  CHECK(number(far.at("c_star").at("hi")) < number(range.at("upper")));
  CHECK(number(range.at("upper")) < number(wider.at("c_star").at("upper")));
  CHECK_MENTIONS(text("identify" + kCounts), "is statistically separated: arm 2");

  CHECK_MENTIONS(refused("identify --confidence 95" + kCounts), "like 0.95 or 95%");
  CHECK_MENTIONS(refused("identify --confidence 0.9 --top 1" + kCounts), "--confidence needs");
  const std::string means = "identify --family bernoulli --means 0.4,0.6";
  CHECK_MENTIONS(refused(means + " --confidence 0.9"), "--confidence needs counts");
  CHECK(!json(means).find("confidence_region"));
}

TEST_CASE_METHOD(CommandLine, "observations have a region too, unless it cannot be written") {
  save("log.csv", "arm,r\na,1\nb,3\na,2\n");
  const std::string log = "identify --csv log.csv --arm-column arm --reward-column r --family ";
  const Json first = json(log + "gaussian --sd 2").at("confidence_region").at("means").at(0);
  CHECK(first.at("observations").text() == "2");
  CHECK(first.at("upper").text() == "5.687");  // 1.5 + 2 sqrt(log 80) = 5.68666
  const Json region = json(log + "gamma --shape 1e-9").at("confidence_region");
  CHECK(region.at("separated").is_null());
}

TEST_CASE_METHOD(CommandLine, "every bound from data says that the means are estimates") {
  save("a.csv", "arm,reward\na,1\na,1\na,0\nb,0\nb,1\nb,0\n");
  const std::string data = " --csv a.csv --arm-column arm --reward-column reward --family ";
  for (const std::string& command :
       {"budget --budget 10" + data + "bernoulli", "identify --epsilon 0.1" + data + "bernoulli",
        "regret --range 0,1" + data + "bounded",
        "tightness --delta 0.1 --runs 5" + data + "bernoulli"}) {
    CHECK_MENTIONS(text(command), "The means are estimates");
    CHECK(json(command).at("means_are_estimates").boolean());
  }
  text("identify --json >r.json" + data + "bernoulli");
  CHECK_MENTIONS(text("plot r.json --format latex"), "The means are estimates");
}

TEST_CASE_METHOD(CommandLine, "a row labelled Total is no arm, whichever column comes first") {
  save("a.csv", "id,name,mean\n1,a,0.5\n2,b,0.3\n3,Total,0.6\n");
  CHECK_MENTIONS(
      refused("identify --family bernoulli --csv a.csv --mean-column mean --label-column name"),
      "line 4: the row 'Total'");
}

TEST_CASE_METHOD(CommandLine, "every command that leaves out a total says so") {
  const std::string arms = "red,120,2400\ngreen,90,3000\nblue,20,800\n";
  save("a.csv", "ad,wins,n\n" + arms + "Total: Ads,230,6200\nTotal: Account,260,7000\n");
  CHECK_MENTIONS(text("identify --digits 10" + kCounts), "c* = 931.2086177\n");
  for (const std::string command :
       {"identify", "identify --top 2", "regret", "budget --budget 100",
        "exact --algorithm ucb --horizon 4", "simulate --budget 30 --algorithm uniform --runs 2",
        "tightness --budget 30 --runs 2"}) {
    INFO(command);
    CHECK_MENTIONS(text(command + kCounts), "Note: In 'a.csv', lines 5 ('Total: Ads') and 6");
    CHECK_MENTIONS(std::string(json(command + kCounts).at("input_notes").at(0).text()),
                   "are left out");
  }
  text("simulate --budget 30 --algorithm uniform --runs 2 --output kept.json" + kCounts);
  CHECK_MENTIONS(contents("kept.json"), "are left out");
  save("a.csv", "ad,wins,n\n" + arms);
  CHECK(!json("identify" + kCounts).find("input_notes"));
}

TEST_CASE_METHOD(CommandLine, "--every-row settles a row that may be a total") {
  save("a.csv", "page,wins,n\nold,10,100\nshort,20,130\nlong,30,230\n");
  CHECK_MENTIONS(refused("regret" + kCounts), "line 4: the row 'long' has the totals of the other");
  CHECK_MENTIONS(text("regret --every-row" + kCounts), "3 bernoulli arms");
  CHECK_MENTIONS(refused("regret --family poisson --means 1,2 --every-row"), "needs --csv");
}

}  // namespace
}  // namespace armbound::test
