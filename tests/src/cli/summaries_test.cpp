// Rows that would count the same data twice: subtotals, running totals and statistics.

#include "tests/src/cli/exports.hpp"

namespace armbound::test {
namespace {

const std::string kTwoColumns = " --family gaussian --sd 1 --reward-columns a,b";

TEST_CASE_METHOD(CommandLine, "the subtotals of a database are left out") {
  for (const std::string null : {"NULL", "NA", "(null)", "\\N", "None", "(all)", "ALL", ""}) {
    for (std::string rows :
         {"v,os,n,s / a,web,2000,100 / a,?,2000,100 / b,web,2000,150 / b,?,2000,150",
          "v,os,n,s / a,x,1031,53 / a,y,969,47 / a,?,2000,100 / b,x,1013,81 / b,y,987,69 / "
          "b,?,2000,150 / ?,?,4000,250"}) {
      for (std::size_t at = 0; (at = rows.find('?')) != std::string::npos;)
        rows.replace(at, 1, null);
      CHECK(posteriors_in(rows, kPooled) == " Beta(101, 1901) Beta(151, 1851)");
    }
  }
  CHECK(posteriors_in("v,n,s,os / a,2000,100,web / a,2000,100, / b,2000,150,web / b,2000,150,",
                      kPooled) == " Beta(101, 1901) Beta(151, 1851)");
  // A user of two devices counts once in a subtotal.
  CHECK_MENTIONS(
      refusal_of(
          "v,os,n,s / a,x,60,5 / a,y,50,4 / a,NULL,99,9 / b,x,70,8 / b,y,40,6 / b,NULL,97,13",
          kPooled),
      "line 4: the row 'a' is marked like a subtotal");
  // Here NULL is an unknown device.
  const std::string unknown = "v,os,n,s / a,x,900,40 / a,NULL,100,10 / b,x,950,55 / b,NULL,50,5";
  CHECK(means_in(unknown, kPooled) == "0.05 0.06|a|b");
  CHECK_MENTIONS(refusal_of(unknown + " / a,NULL,1000,50 / b,NULL,1000,60", kPooled),
                 "--skip-lines 6");
  CHECK_MENTIONS(
      refusal_of("v,os,r / a,x,12 / a,y,30 / a,NULL,42 / b,x,7 / b,y,9 / b,NULL,16", kAmounts),
      "lines 4 and 7 each have the sum");
}

TEST_CASE_METHOD(CommandLine, "a word for no value is an arm only with a note") {
  const std::string log = "v,r / a,1 / a,0 / NA,0 / NULL,0 / b,1";
  CHECK_MENTIONS(means_in(log, kOutcomes),
                 "0.5 0 0 1|a|NA|NULL|b; In 'a.csv', a word for no value");
  CHECK_MENTIONS(means_in(log, kOutcomes + " --missing skip"), "0.5 1|a|b; ");
  CHECK_MENTIONS(means_in("v,s,n / a,1,4 / NA,1,7 / b,1,5", kPooled + " --missing skip"),
                 "0.25 0.2|a|b; ");
}

TEST_CASE_METHOD(CommandLine, "running totals are not added up unawares") {
  const std::string rows = " / a,1,1000,40 / b,1,1000,70 / a,2,2000,100 / b,2,2000,140";
  const std::string named = "v,day,Visitors to date,s" + rows;
  const std::string flags = " --family bernoulli --arm-column v --successes s --trials '#3'";
  CHECK_MENTIONS(refusal_of(named, flags), "--rows cumulative");
  CHECK(posteriors_in(named, flags + " --rows cumulative") == " Beta(101, 1901) Beta(141, 1861)");
  CHECK(posteriors_in(named, flags + " --rows separate") == " Beta(141, 2861) Beta(211, 2791)");
  CHECK_MENTIONS(means_in("v,day,n,s" + rows, flags), "--rows cumulative");
  CHECK(means_in("v,day,n,s" + rows, flags + " --rows separate") == "7/150 0.07|a|b");
  CHECK_MENTIONS(refusal_of(named + " / a,2,2500,120", flags + " --rows cumulative"),
                 "the date of another");
  CHECK_MENTIONS(refusal_of(named + " / a,3,2500,90", flags + " --rows cumulative"),
                 "a count below");
  CHECK_MENTIONS(refusal_of(named, kClicks + " --rows cumulative"), "needs --arm-column");
}

TEST_CASE_METHOD(CommandLine, "statistics under observations are left out") {
  const std::string runs = "run,a,b / 1,12,15 / 2,14,19 / 3,11,17 / 4,13,16";
  for (const char* end :
       {" / Median,12.5,16.5 / Min,11,15 / Max,14,19 / StdDev,1.29,1.71 / Count,4,4",
        " / Average,12.5,16.75 / StdDev,1.29,1.71", " / Count,4,4"}) {
    for (const char* family : {"gaussian --sd 1", "poisson"}) {
      CHECK_MENTIONS(means_in(runs + end, std::string(" --reward-columns a,b --family ") + family),
                     "12.5 16.75|a|b; ");
    }
  }
  CHECK_MENTIONS(means_in(runs + " / Max,10,8", kTwoColumns),
                 "12 15|a|b; In 'a.csv', a row named like");
  CHECK_MENTIONS(means_in("v,r / a,3 / a,4 / b,2 / b,9 / Median,3.5 / Max,9", kAmounts),
                 "3.5 5.5|a|b; ");
  CHECK_MENTIONS(
      means_in("run,v,r / 1,a,3 / 2,a,4 / SD,a,0.71 / 1,b,2 / 2,b,9 / SD,b,4.95", kAmounts),
      "3.5 5.5|a|b; ");
  CHECK(means_in("v,r / a,3 / a,4 / max,4 / max,6 / min,3 / min,2", kAmounts) ==
        "3.5 5 2.5|a|max|min");
  CHECK_MENTIONS(means_in(runs + " / Spread,3,4", kTwoColumns), "as on line 6 ('Spread')");
  CHECK_MENTIONS(refusal_of("a,b / 12,15 / 14,19 / 10,17 / 36,51 / 12,17", kTwoColumns),
                 "--skip-lines 5-");
  CHECK(means_in("who,v,r / Al,a,0 / Max,a,1 / Jo,a,1 / Bo,b,0", kOutcomes) == "2/3 0|a|b");
}

TEST_CASE_METHOD(CommandLine, "a sum under each of two unequal columns is left out") {
  const std::string rows = "a,b / 12.31,15.27 / 14.52,19.13 / 10.77,17.41 / 11.08,18.66 / ";
  for (const char* end : {"48.68,16.02 / ,86.49", ",16.02 /  / 48.68, / ,86.49"})
    CHECK_MENTIONS(means_in(rows + end, kTwoColumns), "12.17 17.298|a|b; ");
  const std::string ragged = rows + "48.68,16.02 / ,86.49";
  CHECK(means_in(ragged, kTwoColumns + " --every-row") == "19.472 28.83|a|b");
  CHECK_MENTIONS(means_in(rows + "48.68,16.02", kTwoColumns), "may be the sum");
  for (const std::string family : {"gaussian-unknown-variance", "bounded --range 0,100"}) {
    const auto constant = [&](const std::string& all) {
      return std::string(json("identify --reward-columns a,b --family " + family + saved_rows(all))
                             .at("c_star")
                             .at("lo")
                             .text());
    };
    CHECK(constant(ragged) == constant(rows + ",16.02"));
  }
}

}  // namespace
}  // namespace armbound::test
