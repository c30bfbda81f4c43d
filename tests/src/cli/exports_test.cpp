// Files as other programs export them, and the flags that settle what is ambiguous in them.

#include "tests/src/cli/exports.hpp"

namespace armbound::test {
namespace {

std::string in_utf16(std::u16string_view text) {
  std::string bytes = "\xFF\xFE";
  for (const char16_t c : text) bytes += {static_cast<char>(c), static_cast<char>(c >> 8)};
  return bytes;
}

TEST_CASE_METHOD(CommandLine, "ordinary exports give the constants of their plain forms") {
  const auto constant = [](const std::string& rows, const std::string& flags) {
    return text("identify --digits 10 --family bernoulli" + saved_rows(rows) + flags);
  };
  const std::string ads = " --successes Clicks --trials Impr.";
  const std::string head = "Ad,Clicks,Impr. / ";
  const std::string arms = R"(red,120,"2,400" / green,90,"3,000" / blue,20,800)";
  const std::string total = R"(Total,230,"6,200")";
  CHECK_MENTIONS(constant(head + arms, ads), "c* = 931.2086177\n");
  const std::string under = head + arms + " / " + total;
  const std::string above = head + total + " / " + arms;
  for (const std::string& rows : {under, above}) {
    CHECK_MENTIONS(constant(rows, ads), "c* = 931.2086177\n");
    CHECK_MENTIONS(constant(rows, ads), "('Total') is left out");
  }
  const std::string paused = head + "red,120,2400 / paused,0,0 / green,90,3000";
  CHECK_MENTIONS(constant(paused, ads), "c* = 758.9601371\n");
  CHECK_MENTIONS(constant(paused, ads), "line 3 ('paused') is left out");
  CHECK(posteriors_in(paused, ads) == " Beta(121, 2281) Beta(1, 1) Beta(91, 2911)");
  CHECK_MENTIONS(
      constant("variant,day,n,orders / c,1,1000,50 / c,2,1000,52 / t,1,1000,70 / t,2,1000,72",
               " --arm-column variant --successes orders --trials n"),
      "c* = 1139.976518\n");
  CHECK_MENTIONS(constant("a,b,c / 1,0,0 / 0,1,0 / 1,0,0 / 1,0,1", " --reward-columns a,b,c"),
                 "c* = 11.12368026\n");
}

TEST_CASE_METHOD(CommandLine, "a count is thousands, unless it may have a fixed number of places") {
  for (const char* rows :
       {"s;n / 120;2.400 / 90;3.000", "s\tn / 120\t2,400 / 90\t3,000", "s,n / 120,2 400 / 90,3'000",
        R"(s,n / 120.0,"2,400.00" / 90,3000.0)", "s,n / 120.000,2400.000 / 90.000,3000.000",
        R"(s,n / 100,"2,000" / 90,"3,000")", "s,n / 100,2.000 / 90,3.000"}) {
    CHECK(means_in(rows, kClicks) == "0.05 0.03");
  }
  const std::string padded = "s,n / 12.000,240.000 / 9.000,300.000";
  CHECK_MENTIONS(refusal_of(padded, kClicks), "give --decimal-mark point if it is a decimal");
  CHECK(posteriors_in(padded, kClicks + " --decimal-mark point") == " Beta(13, 229) Beta(10, 292)");
  CHECK(posteriors_in(padded, kClicks + " --decimal-mark comma") ==
        " Beta(12001, 228001) Beta(9001, 291001)");
  const std::string poisson = " --family poisson" + kLogged;
  CHECK(means_in(R"(v,r / a,"1,200" / b,"1,000")", poisson) == "1200 1000|a|b");
  CHECK_MENTIONS(means_in("v,r / a,1.250 / b,2.125", poisson), "is read as thousands");
  CHECK_MENTIONS(refusal_of(R"(v,r / a,"1,200" / b,1.300)", poisson), "--decimal-mark");
  CHECK_MENTIONS(refusal_of("ad,s,n / a,120,2,400 / b,90,3,000", kClicks), "has 4 cells");
}

TEST_CASE_METHOD(CommandLine, "amounts are read as if typed plainly") {
  CHECK(means_in(R"x(v,r / a,$12.50 / b,-$5 / a,($5.00) / b,"$1,200")x", kAmounts) ==
        "3.75 597.5|a|b");
  CHECK(means_in("v;r / a;1.234,5 € / b;1.200 €", kAmounts) == "1234.5 1200|a|b");
  CHECK(means_in(R"(v,r / a,"$1,200" / b,"$1,300")", kAmounts) == "1200 1300|a|b");
  CHECK_MENTIONS(means_in("v,r / a,$1.200 / b,$1.300", kAmounts), "1.2 1.3|a|b; ");
  for (const char* rows : {"v,r / a,150.000 ₫ / b,99.000 ₫", "v,r / a,Rp150.000 / b,Rp99.000",
                           "v;r / a;IDR 150,000 / b;IDR 99,000"}) {
    CHECK(means_in(rows, kAmounts) == "150000 99000|a|b");
  }
  const std::string euros = "v,r / a,1.250 € / b,2.300 €";
  CHECK_MENTIONS(refusal_of(euros, kAmounts), "--decimal-mark");
  CHECK(means_in(euros, kAmounts + " --decimal-mark comma") == "1250 2300|a|b");
  CHECK(means_in(euros + " / b,0.900 €", kAmounts) == "1.25 1.6|a|b");
  CHECK(means_in("v,r / a, $-   / a,$5 / b,$1", kAmounts) == "2.5 1|a|b");
  CHECK(means_in(R"(v,r / a,12.5 / b,"1,300")", kAmounts) == "12.5 1300|a|b");
  CHECK_MENTIONS(means_in(R"(v,r / a,950 / b,"1,200")", kAmounts), "950 1200|a|b; ");
  CHECK_MENTIONS(refusal_of("v,r / a,$12.50 / b,€5", kAmounts), "'€5' is in another currency");
  const std::string doubtful = R"(v,r / a,"1,200" / b,"1,300")";
  CHECK_MENTIONS(refusal_of(doubtful, kAmounts), "--decimal-mark");
  CHECK(means_in(doubtful, kAmounts + " --decimal-mark point") == "1200 1300|a|b");
  CHECK(means_in(doubtful, kAmounts + " --decimal-mark comma") == "1.2 1.3|a|b");
  CHECK_MENTIONS(refusal_of("v,r / a,0.5 / b,1.234", kAmounts + " --decimal-mark comma"),
                 "'0.5' goes with a decimal point");
}

TEST_CASE_METHOD(CommandLine, "a heading with % makes percentages of means above 1") {
  const std::string flags = " --family bernoulli --mean-column 'CTR %'";
  CHECK(means_in("CTR % / 4.5 / 0.3", flags) == "0.045 0.003");
  CHECK_MENTIONS(refusal_of("CTR % / 0.5 / 0.3", flags), "--mean-unit");
  CHECK(means_in("CTR % / 0.5 / 0.3", flags + " --mean-unit percent") == "0.005 0.003");
  CHECK(means_in("CTR % / 0.5 / 0.3", flags + " --mean-unit fraction") == "0.5 0.3");
}

TEST_CASE_METHOD(CommandLine, "outcomes may be words") {
  CHECK(means_in("v,r / a,Yes / b,n / a,NO / b,TRUE / b,y", kOutcomes) == "0.5 2/3|a|b");
  const std::string log = "v,r / a,won / b,lost / a,Lost / b,WON / b,lost";
  const std::string won = kOutcomes + " --success-value Won";
  CHECK_MENTIONS(refusal_of(log, kOutcomes), "--success-value");
  CHECK(means_in(log, won) == "0.5 1/3|a|b");
  CHECK_MENTIONS(means_in(log + " / b,open", won),
                 "0.5 0.25|a|b; In 'a.csv', the outcomes 'lost' and 'open' all count as failures");
  CHECK_MENTIONS(refusal_of(log, kOutcomes + " --success-value wno"), "no outcome is 'wno'");
  CHECK(means_in("v,r / a,2 / b,1 / a,2.0 / b,2", kOutcomes + " --success-value 2") == "1 0.5|a|b");
  CHECK(means_in("v,r / a,N / b,yes / a,no", kOutcomes + " --success-value no") == "1 0|a|b");
  CHECK_MENTIONS(refusal_of(log, kAmounts + " --success-value won"), "with gaussian arms");

  const std::string blanks = "v,r / a,won / a,lost / the new page,won / a, / the new page,";
  CHECK_MENTIONS(refusal_of(blanks, won), "line 5, column 'r': the cell is empty: give --missing");
  CHECK(means_in(blanks, won + " --missing zero") == "1/3 0.5|a|the new page");
  CHECK_MENTIONS(means_in(blanks, won + " --missing skip"), "0.5 1|a|the new page; ");
}

TEST_CASE_METHOD(CommandLine, "names that are almost the same are one arm, unless they are exact") {
  const std::string log = "v,r / old,1 / new,2 / OLD.,5";
  CHECK_MENTIONS(means_in(log, kAmounts), "3 2|old|new; In 'a.csv', names that are almost");
  CHECK(means_in(log, kAmounts + " --exact-names") == "1 2 5|old|new|OLD.");
  CHECK(means_in("v,r / é,1 / b,2 / e\u0301,5", kAmounts) == "3 2|é|b");
  for (const std::string marked : {"<b>old</b>", "**old**", "\x1b[31mold\x1b[0m"})
    CHECK_MENTIONS(means_in("v,r / old,1 / new,2 / " + marked + ",5", kAmounts), "only by markup");
  CHECK(means_in("v,r / a<18,1 / a<65,2", kAmounts) == "1 2|a<18|a<65");
}

TEST_CASE_METHOD(CommandLine, "columns of observations may differ in length") {
  const std::string flags = " --family gaussian --sd 1 --reward-columns a,b";
  for (const char* end : {"7,", "7", "7,NA"})
    CHECK(means_in(std::string("a,b / 3,4 / 5,9 / ") + end, flags) == "5 6.5|a|b");
  CHECK_MENTIONS(means_in("a,b / 3, / 5,9", flags), "4 9|a|b; In 'a.csv', a cell with no value");
  CHECK_MENTIONS(means_in("id,a,b / 1,3,4 / 2,5,9 / Mean,4,6.5 / Total,8,13", flags),
                 "4 6.5|a|b; In 'a.csv', lines 4 ('Mean') and 5 ('Total') are left out");
  CHECK_MENTIONS(refusal_of("a,b / 3,4 / 5,9 / 8,13", flags), "line 4: this row has the sum");
  CHECK(means_in("a,b / won,lost / lost",
                 " --family bernoulli --reward-columns a,b --success-value won") == "0.5 0|a|b");
  save("wide.csv", "a,b\n3,4\n5,9\n7,\n");
  save("long.csv", "v,r\na,3\na,5\na,7\nb,4\nb,9\n");
  for (const std::string family : {"gaussian-unknown-variance", "bounded --range 0,10"}) {
    const std::string command = "identify --json --family " + family + " --csv ";
    CHECK(text(command + "wide.csv --reward-columns a,b") ==
          text(command + "long.csv --arm-column v --reward-column r"));
  }
}

TEST_CASE_METHOD(CommandLine, "pooled rows leave out their totals") {
  const std::string days = "v,day,n,s / c,1,1000,50 / t,1,1000,70 / c,2,1000,52 / t,2,1000,72";
  const std::string rates = "0.051 0.071|c|t";
  CHECK(means_in(days + " / c,3,0,0", kPooled) == rates);
  for (const char* totals :
       {" / Total,,4000,244", " / ,,4000,244", " / c,Total,2000,102 / t,Total,2000,142",
        " / c,,2000,102 / t,,2000,142 / Gesamt,,4000,244", " / All,1,2000,120 / All,2,2000,124",
        " / c Total,,2000,102 / t Total,,2000,142", " / off,1,0,0 / off,2,0,0"}) {
    const std::string result = means_in(days + totals, kPooled);
    CHECK_MENTIONS(result, rates + "; ");
    CHECK_MENTIONS(result, "left out");
  }
  CHECK_MENTIONS(refusal_of(days + " / Kopā,3,4000,244", kPooled), "--skip-lines 6");
  CHECK_MENTIONS(refusal_of(days + " / c,Total,2100,105", kPooled), "do not add up to it");
  CHECK_MENTIONS(means_in(days + " / Total,,5000,300", kPooled + " --skip-lines 6-"), rates + "; ");
  CHECK_MENTIONS(means_in(days + " / c,kopā,2000,102", kPooled), "line 6 ('c') may sum up");
  CHECK_MENTIONS(refusal_of(days + " / ,3,10,1", kPooled), "--missing skip");
  CHECK_MENTIONS(means_in(days + " / ,3,10,1", kPooled + " --missing skip"), rates + "; ");
  CHECK_MENTIONS(refusal_of(days + " / c,3,1,2", kPooled), "line 6: 2 successes are more");
  CHECK(posteriors_in(days + " / off,1,0,0", kPooled) ==
        " Beta(103, 1899) Beta(143, 1859) Beta(1, 1)");

  const std::string ratings =
      "regret --json --family bounded --range 0,1 --support 0,1 --rating-columns no,yes";
  const std::string plain =
      text(ratings + " --label-column v" + saved_rows("v,no,yes / a,1200,3 / b,4,4"));
  CHECK(text(ratings + " --arm-column v" +
             saved_rows(R"(v,no,yes / a,"1,100",1 / b,4,4 / a,100,2)")) == plain);
}

TEST_CASE_METHOD(CommandLine, "lists for each arm stay right when an arm is left out") {
  const std::string rows = "a,b,c / 3,,4 / 5,,9";
  for (const char* lists : {"--sd 1,2,3 --labels x,y,z", "--sd 1,3 --labels x,z"}) {
    const Json result =
        json("identify --family gaussian --reward-columns a,b,c" + saved_rows(rows) + " " + lists);
    CHECK(items_of(result.at("labels")) == " x z");
    CHECK(encloses(result.at("c_star"), "5.12"));  // 2 (1 + 3)^2 / 2.5^2
    CHECK_MENTIONS(items_of(result.at("input_notes")), "the column 'b' is left out");
  }
  CHECK_MENTIONS(text("regret --family bounded --range 0,1 --support 0,1 --rating-columns no,yes "
                      "--labels x,y,z" +
                      saved_rows("no,yes / 0,0 / 3,1 / 1,2")),
                 "line 2 is left out for lack of ratings");
}

TEST_CASE_METHOD(CommandLine, "a column without a usable name can be read") {
  CHECK(means_in(",s,n / a,1,4 / b,1,5", kClicks) == "0.25 0.2|a|b");
  CHECK(means_in(",s,n / 0,1,4 / 1,1,5", kClicks) == "0.25 0.2");
  CHECK(means_in(",s,n / 0,1,4 / 1,1,5", kClicks + " --label-column ''") == "0.25 0.2|0|1");
  CHECK(means_in(",r / a,1 / b,0 / a,0", " --family bernoulli --arm-column '' --reward-column r") ==
        "0.5 0|a|b");
  CHECK_MENTIONS(means_in("s,n / a,1,4 / b,1,5", kClicks), "0.25 0.2|a|b; ");
  CHECK_MENTIONS(means_in(R"("s","n" / "1",1,4 / "2",1,5)", kClicks), "0.25 0.2; ");
  CHECK_MENTIONS(refusal_of("s,n / 1,2,400 / 2,3,000", kClicks), "ask for the column ''");
  CHECK(means_in("s,n / 1,2,400 / 2,3,100", kClicks + " --label-column ''") == "0.005 0.03|1|2");
  const std::string flags = " --family bernoulli --trials 'page views' --successes ";
  CHECK_MENTIONS(refusal_of("a+b,Page_Views / 1,4 / 1,5", flags + "a+b"), "as '#1'");
  CHECK(means_in("a+b,Page_Views / 1,4 / 1,5", flags + "'#1'") == "0.25 0.2");
}

TEST_CASE_METHOD(CommandLine, "what stands around the rows is left out, with a note") {
  CHECK(means_in("sep=| / ad|s|n / a|1|4 / b|1|5", kClicks) == "0.25 0.2");
  CHECK(means_in("ad|s|n / a|1|4 / b|1|5", kClicks) == "0.25 0.2");
  CHECK_MENTIONS(refusal_of("ad,s,n / a,1,4 / b,1,5 /  / os,x,y / mac,1,9", kClicks),
                 "--skip-lines 5- ");
  CHECK(means_in("ad,s,n / a,1,4, / b,1,5,", kClicks) == "0.25 0.2");
  for (const auto& [rows, remark] :
       {std::pair{"ad,s,n / a,1,4 / b,1,5 /  / Exported on May 5, 2024 / Acme", "as a footer"},
        {"ad,s,n / a,1,4 / b,1,5 / Source: our shop,,", "as a footer"},
        {" ad | s | n / ----+---+--- /  a | 1 | 4 /  b | 1 | 5 / (2 rows)", "under the header"},
        {"|ad|s|n| / |---|--:|--:| / |a|1|4| / |b|1|5|", "under the header"},
        {"ad,s,n / ,2,9,Grand total / a,1,4 / b,1,5", "it is a total"},
        {"ad,s,n / ,clicks,views / a,1,4 / b,1,5", "as a row of units"},
        {"ad,s,n / a,1,4 / ad,s,n / b,1,5", "as a repeat of the header"},
        {"ad,s,n / a,1,4 / off,--,-- / b,1,5", "for lack of numbers"},
        {"ad,s,n / a,1,4 / off,,0 / b,1,5", "for lack of trials"},
        {"ad,s,n,note / a,1,4 / b,1,5,new", "shorter than the header"}}) {
    CHECK_MENTIONS(means_in(rows, kClicks), "0.25 0.2; ");
    CHECK_MENTIONS(means_in(rows, kClicks), remark);
  }
  // The empty last cells would hide that 2,400 was cut in two.
  CHECK_MENTIONS(refusal_of("ad,s,n,note / a,1,2,400, / b,1,5,", kClicks), "has 5 cells");
  CHECK_MENTIONS(refusal_of("ad,s,n,note / a,1,2,400 / b,1,5", kClicks), "has 3 cells");
  CHECK_MENTIONS(refusal_of("v,r / a,1 / b,2 / c,", kAmounts), "the cell is empty");
  CHECK_MENTIONS(refusal_of("s,n / 1,4", kClicks + " --skip-lines 4-2"), "'4-2' is not a line");
}

TEST_CASE_METHOD(CommandLine, "every CSV file may be in a named encoding") {
  const std::string command = "identify --label-column ad" + kClicks + " --csv ";
  save("plain.csv", "ad,s,n\nZoë,120,2400\nb,90,3000\n");
  save("wide.csv", in_utf16(u"ad\ts\tn\r\nZoë\t120\t2,400\r\nb\t90\t3,000\r\n"));
  save("latin.csv", "ad,s,n\nZo\xEB,120,2400\nb,90,3000\n");
  const std::string plain = text(command + "plain.csv");
  for (const char* file : {"wide.csv --encoding UTF-16", "- <wide.csv --encoding utf-16-le",
                           "latin.csv --encoding windows-1252", "plain.csv --encoding utf-8"}) {
    CHECK(text(command + file) == plain);
  }
  for (const char* file : {"wide.csv", "latin.csv", "latin.csv --encoding utf-8",
                           "plain.csv --encoding utf-16", "plain.csv --encoding runes"}) {
    CHECK_MENTIONS(refused(command + file), "--encoding");
  }
  CHECK_MENTIONS(refused("regret --family poisson --means 1,2 --encoding utf-16"), "needs --csv");

  const std::string wide = " wide.csv --encoding utf-16";
  save("wide.csv", in_utf16(u"Weight,Arm 1,Arm 2\n1,0.8,0.2\n1,0.2,0.8\n"));
  CHECK(encloses(
      json("posterior --successes 1,0 --trials 1,0 --joint-prior" + wide).at("best").at(0), "0.8"));
  save("wide.csv", in_utf16(u"Algorithm,Delta,Stopping Time\nx,0.1,\"1,200\"\nx,0.1,800\n"));
  const Json runs = json("tightness --family bernoulli --means 0.6,0.4 --runs-csv" + wide);
  CHECK(number(runs.at("rows").at(0).at("stopping_time").at("mean")) == 1000);
  save("wide.csv", in_utf16(u"x,y\n1,0\n0,1\n"));
  CHECK(encloses(
      json("identify --family gaussian --sd 1 --theta 1,0 --feature-columns x,y --csv" + wide)
          .at("c_star"),
      "8"));
}

TEST_CASE_METHOD(CommandLine, "a table's spec takes the flags on how to read a file") {
  save("a.csv", in_utf16(u"a,b,c\nw,l,l\nl,w,l\nw,l,l\nw,l,w\nw,w,w\n"));
  save("spec.toml",
       "digits = 6\n[[row]]\nfamily = 'bernoulli'\ncsv = 'a.csv'\nencoding = 'UTF-16'\n"
       "reward_columns = ['a', 'b', 'c']\nsuccess_value = 'w'\nskip_lines = [6]\n"
       "[[column]]\nvalue = 'c_star'\n");
  CHECK_MENTIONS(run("table spec.toml").out, "11.1237");
}

TEST_CASE_METHOD(CommandLine, "a table's gap, arms and nu read files that need notes") {
  saved_rows("ad,s,n / a,50,100 / off,0,0 / b,20,100 / Total,70,200");
  for (const std::string more : {"gap = 0.1", "arms = 3", ""}) {
    save("spec.toml",
         "[[row]]\nfamily = 'bernoulli'\ncsv = 'a.csv'\nsuccesses = 's'\ntrials = 'n'\n" + more +
             "\n[[column]]\nname = 'x'\nexpression = '246 * mean(nu, 1)'\n");
    const Outcome outcome = run("table spec.toml");
    CHECK_MENTIONS(outcome.out, "123");
    CHECK_MENTIONS(outcome.err, "('Total') is left out");
  }
}

TEST_CASE_METHOD(CommandLine, "a mean of no trials is left out") {
  const std::string rows = "v,m,n / a,5%,900 / off,0%,0 / b,3%,800";
  CHECK_MENTIONS(means_in(rows, " --family bernoulli --mean-column m --trials n"),
                 "0.05 0.03; In 'a.csv', line 3 ('off') is left out for lack of trials");
  const std::string decide = "decide --csv a.csv --mean-column m --label-column v --skip-untried";
  CHECK(items_of(json(decide + " --trials n").at("labels")) == " a b");
  CHECK(text(decide + " --trials 900,0,800") == text(decide + " --trials n"));
  CHECK_MENTIONS(refused(decide + " --trials 900,0"), "one for each arm");
  CHECK_MENTIONS(refused("decide --means 5%,7% --trials 10,000"), "commas part the arms");
}

TEST_CASE_METHOD(CommandLine, "posterior takes data in every form") {
  const std::string plain = text("posterior --json --successes 1,2 --trials 4 --labels a,b");
  save("a.toml", "family = 'bernoulli'\nmeans = [0.25, 0.5]\nlabels = ['a', 'b']\n");
  save("arms.csv", ",s,n,m\na,1,4,25%\nb,2,4,0.5\n");
  save("wide.csv", "a,b\nyes,no\nno,yes\nno,yes\nno,no\n");
  for (const std::string data :
       {"--means 1/4,1/2 --trials 4 --labels a,b", "--instance a.toml --trials 4,4",
        "--csv arms.csv --successes s --trials n", "--csv arms.csv --mean-column m --trials n",
        "--csv arms.csv --mean-column m --trials 4", "--csv wide.csv --reward-columns a,b"}) {
    CHECK(text("posterior --json " + data) == plain);
  }
  CHECK(posteriors_in("m,sd,n / 1,2,4 / ,,0",
                      " --family gaussian --mean-column m --sd-column sd --trials n --prior 0,1") ==
        " Normal(0.5, variance 0.5) Normal(0, variance 1)");
  save("prior.csv", "weight,arm1,arm2\n1,2,1\n1,1,2\n");
  const std::string poisson = "posterior --family poisson --joint-prior prior.csv --trials 2 ";
  CHECK(text(poisson + "--successes 6,1") == text(poisson + "--means 3,0.5"));
  CHECK_MENTIONS(refused("posterior --csv arms.csv --mean-column m"), "needs --trials");
  CHECK_MENTIONS(refused("posterior --family gaussian --sd 1 --successes 1,2 --trials 4"),
                 "--means");
  CHECK_MENTIONS(refused("posterior --successes 1,2 --trials 4,4,4"), "one for each arm");
}

TEST_CASE_METHOD(CommandLine, "posterior --minimise gives the chance of the lowest mean") {
  const Json beta = json("posterior --minimise --successes 1,0,0 --trials 1,0,0");
  CHECK(encloses(beta.at("best").at(0), "1/6"));
  CHECK(items_of(beta.at("posteriors")) == " Beta(2, 1) Beta(1, 1) Beta(1, 1)");
  const std::string gaussian = "posterior --family gaussian --sd 1,2,3 --trials 4 --means ";
  const Json normal = json(gaussian + "1,2,0 --minimise");
  CHECK(normal.at("best").at(1).at("lo").text() ==
        json(gaussian + "-1,-2,0").at("best").at(1).at("lo").text());
  CHECK(normal.at("posteriors").at(1).text() == "Normal(2, variance 1)");
  save("prior.csv", "weight,arm1,arm2,arm3\n1,0.8,0.2,0.2\n1,0.2,0.8,0.5\n");
  const Json joint =
      json("posterior --minimise --successes 1,0,0 --trials 1,0,0 --joint-prior prior.csv");
  CHECK(encloses(joint.at("best").at(0), "0.2"));
  CHECK(encloses(joint.at("best").at(2), "0.4"));
}

}  // namespace
}  // namespace armbound::test
