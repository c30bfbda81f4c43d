// Tables as other programs export them: with totals, a row per day, and thousands separators.

#include "src/io/csv_arms.hpp"
#include "tests/src/io/outcome.hpp"

namespace armbound::test {
namespace {

/// What `read` makes of the rows, which end at " / ", then its notes; or its refusal.
template <class Read>
std::string exported(std::string rows, Read read) {
  const Scratch scratch;
  for (std::size_t at = 0; (at = rows.find(" / ")) != std::string::npos;) rows.replace(at, 3, "\n");
  save("a.csv", rows);
  std::string notes;
  CsvFile file{"a.csv"};
  file.show_notes = [&](const std::vector<std::string>& all) {
    for (const std::string& note : all) notes += "; " + note;
  };
  try {
    const std::string result = read(file);
    return result + notes;
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string rates(const std::string& rows, const std::optional<std::string>& label = {}) {
  return exported(rows, [&](const CsvFile& file) {
    return joined(read_counts(file, Family::kBernoulli, {"s"}, "n", {label}).means);
  });
}

std::string averages(const std::string& rows) {
  return exported(rows, [](const CsvFile& file) {
    return joined(read_means(file, Family::kGaussian, "m", {}, {}).means);
  });
}

std::string observed(const std::string& rows) {
  return exported(rows, [](const CsvFile& file) {
    return joined(read_observations(file, Family::kExponential, {"a", {"r"}}).means);
  });
}

std::string last_features(const std::string& rows) {
  return exported(rows, [](const CsvFile& file) {
    return joined(read_features(file, {"x", "y"}, {}, {}).rows.back());
  });
}

std::string last_hypothesis(const std::string& rows) {
  return exported(rows, [](const CsvFile& file) {
    return joined(read_joint_prior(file, Family::kGaussian).back().means);
  });
}

const std::string kAds = "ad,s,n / red,120,2400 / green,90,3000 / blue,20,800";
const std::string kAdRates = "0.05 0.03 0.025";

/// The ads, with a row put on a line from 2 to 5.
std::string ads_with(const std::string& row, int line) {
  std::size_t at = 0;
  for (int i = 1; i < line; ++i) at = std::min(kAds.find(" / ", at + 1), kAds.size());
  return std::string(kAds).insert(at, " / " + row);
}

TEST_CASE("a total is left out if its name agrees with its sums, and otherwise refused") {
  for (int line = 2; line <= 5; ++line) {
    const std::string place = "line " + std::to_string(line);
    const std::string noted = (kAdRates + "; In 'a.csv', ").append(place);
    for (const std::string name : {"TOTAL:", "", "--", "Итого", "合計", "All ads", "Ads total"}) {
      const std::string result = rates(ads_with(name + ",230,6200", line));
      CHECK_MENTIONS(result, noted);
      CHECK_MENTIONS(result, "is left out");
    }
    CHECK_MENTIONS(rates(ads_with("Kopā,230,6200", line)),
                   place + ": the row 'Kopā' has the totals");
    CHECK_MENTIONS(rates(ads_with("Total: Account,260,7000", line)), "do not add up to it");
    CHECK_MENTIONS(rates(ads_with(",260,7000", line)), place + ": this row has no name");
    CHECK_MENTIONS(rates(ads_with("Konts,260,7000", line)), place + " ('Konts') may sum up");
  }
  CHECK_MENTIONS(rates("s,n / 120,2400 / 230,6200 / 90,3000 / 20,800"), "line 3: this row has the");
  CHECK_MENTIONS(rates("id,ad,s,n / 1,x,1,4 / 2,y,2,6 / 3,Gesamt,3,10"), "0.25 1/3; ");
  CHECK_MENTIONS(rates(kAds + " / Average,76.7,2066.7"), "the row 'Average' looks like a summary");
  CHECK_MENTIONS(rates(kAds + " / Kopā,221,6200"), "line 5 ('Kopā') may sum up");
  CHECK_MENTIONS(rates(kAds + " / 合計：広告,230,6200"), kAdRates + "; ");
  CHECK_MENTIONS(rates(kAds + " / Total,230"), "the row 'Total' looks like a summary");
}

TEST_CASE("several totals and subtotals are found together") {
  CHECK(rates(kAds + " / Total: Ads,230,6200 / Total: Video,0,0 / Total: Account,260,7000") ==
        kAdRates +
            "; In 'a.csv', lines 5 ('Total: Ads'), 6 ('Total: Video') and 7 ('Total: "
            "Account') are left out, since the sums show that they are totals.");
  CHECK_MENTIONS(rates(kAds + " / Kopā,230,6200 / Konts,260,7000"), "line 5: the row 'Kopā'");
  CHECK_MENTIONS(rates(kAds + " / Kopā,230,6200 / Konts,230,6200"), "line 5: the row 'Kopā'");
  CHECK_MENTIONS(
      rates("g,ad,s,n / S,a,1,10 / S,b,6,30 / S,,7,40 / D,c,3,10 / D,d,8,20 / D,,11,30 / ,,18,70"),
      "0.1 0.2 0.3 0.4; In 'a.csv', lines 4 ('S'), 7 ('D') and 8 are left out");
  CHECK_MENTIONS(rates("ad,s,n / S Total,7,40 / a,1,10 / b,6,30 / D Total,3,10 / c,3,10"),
                 "0.1 0.2 0.3; In 'a.csv', lines 2 ('S Total') and 5 ('D Total') are left out");
  CHECK_MENTIONS(
      rates("ad,s,n / Web,7,40 / red,1,10 / blue,6,30 / App,11,30 / pink,3,10 / tan,8,20"),
      "line 2: the row 'Web' has the totals of lines 3 to 4");
  const std::string mixed =
      "ad,s,n / red,10,100 / x,5,70 / blue,21,130 / tan,7,90 / Web,31,230 / App,12,160";
  CHECK_MENTIONS(rates(mixed), "line 6: the row 'Web' may be the first of 2 subtotals");
  CHECK_MENTIONS(rates(mixed + " / Kopā,43,390"), "line 8: the row 'Kopā' is half the sum");
  CHECK_MENTIONS(rates(mixed + " / Total,43,390"), "line 8: the row 'Total' looks like a summary");
}

TEST_CASE("an arm that happens to be a sum is never left out") {
  CHECK(rates("ad,s,n / old,10,100 / new,10,100") == "0.1 0.1");
  CHECK(rates("ad,s,n / old,10,100 / new,10,100 / big,10,100 / red,10,100") == "0.1 0.1 0.1 0.1");
  CHECK_MENTIONS(rates("ad,s,n / A,10,100 / B,20,100 / C,30,200"),
                 "0.1 0.2 0.15; In 'a.csv', line 4 ('C') may sum up other rows");
  CHECK_MENTIONS(rates("ad,s,n / control,30,200 / old,10,100 / new,20,100"),
                 "0.15 0.1 0.2; In 'a.csv', line 2 ('control') may sum up other rows");
  CHECK_MENTIONS(rates("ad,s,n / old,10,100 / new,20,130 / big,30,230"), "--every-row");
  for (const std::string name : {"", "Total Care"}) {
    const std::string result = rates("ad,s,n / old,10,100 / new,20,100 / " + name + ",30,200");
    CHECK_MENTIONS(result, "a.csv: line 4: ");
    CHECK_MENTIONS(result, "--every-row");
  }
  CHECK(rates(kAds + " / Total Care,3,100") == kAdRates + " 0.03");
  CHECK_MENTIONS(rates(kAds + " / Total Care,3,100 / Total,233,6300"), kAdRates + " 0.03; ");
  // Small counts are often the sums of their neighbours.
  std::string many = "s,n";
  for (int i = 0; i < 500; ++i)
    many += " / " + std::to_string(i % 2) + "," + std::to_string(1 + i * i % 11);
  CHECK(rates(many).find("a.csv") == std::string::npos);
}

TEST_CASE("no row is left out for a caller that cannot say so") {
  const Scratch scratch;
  save("a.csv", "ad,s,n\na,1,4\nb,2,6\nTotal,3,10\n");
  TypedArms source{.family = "bernoulli", .csv = "a.csv", .successes = "s", .trials = "n"};
  CHECK_MENTIONS(outcome(source), "line 4: the row 'Total' sums up other rows");
  source.every_row = "";
  CHECK(outcome(source) == "bernoulli 0.25 1/3 0.3");
}

TEST_CASE("totals are found among means") {
  CHECK_MENTIONS(averages("a,m,n / x,10,100 / y,20,300 / Total,17.5,400"), "10 20; ");
  CHECK_MENTIONS(averages("a;m;n / ;15,6;5.000 / x;10;1.000 / y;20;3.000 / z;8;1.000"),
                 "10 20 8; ");
  CHECK_MENTIONS(averages("a,m,n / x,10,100 / Kopā,17.5,400 / y,20,300"), "line 3: the row 'Kopā'");
  CHECK_MENTIONS(averages("a,m / x,1 / y,2 / Average,1.5"),
                 "1 2; In 'a.csv', line 4 ('Average') is left out");
  CHECK_MENTIONS(averages("a,m / x,1.0 / y,2.0 / Average,1.7"), "line 4: the row 'Average'");
  CHECK_MENTIONS(last_features("a,x,y / p,1,0 / q,0,1 / Sum,1,1"), "line 4: the row 'Sum'");
  CHECK_MENTIONS(averages("a,m / x,0.5 / y,0.3 / ,0.4"), "line 4: this row has the sum or the");
  CHECK_MENTIONS(averages("a,m / Vid.,0.4167 / x,0.5 / y,0.3 / z,0.45"), "line 2: the row 'Vid.'");
  CHECK_MENTIONS(averages("a,m / x,950 / y,980 / Kopā,1930"), "line 4 ('Kopā') may be a sum");
  CHECK(averages("id,m / 1,0.5 / 2,0.3 / 3,0.4") == "0.5 0.3 0.4");
  CHECK(averages("a,m,n / x,0.5,100 / u,0.45,100 / z,0.4,200") == "0.5 0.45 0.4");
  CHECK(averages("statistic,a,m / mean,x,1 / mean,y,2") == "1 2");
}

TEST_CASE("totals are found among ratings, observations, features and priors") {
  const auto first_ratings = [](const CsvFile& file) {
    return joined(read_ratings(file, {0, 1}, {"no", "yes"}).probabilities.front());
  };
  CHECK_MENTIONS(exported("a,no,yes / Summe,4,6 / x,1,3 / y,3,3", first_ratings), "0.25 0.75; ");
  CHECK_MENTIONS(exported("no,yes / 4,6 / 1,3 / 3,3", first_ratings), "line 2: this row has the");

  const std::string log = "a,r / x,3 / x,4 / y,2 / y,6 / ";
  CHECK_MENTIONS(observed(log + "Total: all,99"), "line 6: the row 'Total: all' looks like");
  CHECK_MENTIONS(observed(log + "Kopā,15"), "line 6: the row 'Kopā' has the sum");
  CHECK_MENTIONS(observed(log + "x kopā,7 / y kopā,8"), "line 6: the row 'x kopā' has the sum");
  CHECK_MENTIONS(observed(log + "Kopā,7 / Kopā,8"), "line 6: the row 'Kopā' and the rest");
  CHECK_MENTIONS(observed(log + "Ortalama,3.75"), "line 6: the row 'Ortalama' has the average");
  CHECK_MENTIONS(observed("a,day,r / x,1,3 / x,Total,3 / y,1,2"),
                 "3 2; In 'a.csv', line 3 ('Total') is left out");
  CHECK_MENTIONS(observed(log + "Total,15 / Mean,3.75"),
                 "3.5 4; In 'a.csv', lines 6 ('Total') and 7 ('Mean') are left out");
  CHECK_MENTIONS(observed(log + ",15"), "3.5 4; In 'a.csv', line 6 is left out");
  CHECK_MENTIONS(observed(log + ",7"), "line 6, column 'a': the cell is empty");
  CHECK(observed(log + "z,5") == "3.5 4 5");
  CHECK(observed("a,r / x,3 / y,4 / z,7") == "3 4 7");

  CHECK(last_features("x,y / 1,0 / 0,1 / 1,1") == "1 1");
  CHECK_MENTIONS(last_features("a,x,y / p,1,0 / q,0,1 / ,1,1"), "line 4: this row has the sum");
  CHECK(last_hypothesis("weight,arm1,arm2 / 1,1,0 / 1,0,1 / 2,5,5") == "5 5");
  CHECK_MENTIONS(last_hypothesis("h,weight,arm1,arm2 / p,1,1,0 / q,1,0,1 / ,2,1,1"),
                 "line 4: the row looks like a summary");
}

TEST_CASE("a row for each arm and day is refused") {
  CHECK(rates("v,day,n,s / c,1,1000,50 / c,2,1000,52 / t,1,1000,70 / t,2,1000,72") ==
        "a.csv: line 3: labels repeat in column 'v', in 4 of the 4 rows: 'c' is on lines 2 and 3. "
        "Give --arm-column 'v' to pool the rows of each arm, or --every-row if each row is an arm "
        "of its own");
  for (const char* rows :
       {"d,v,n,s / 1.5.24,Old,9,1 / 1.5.24,t 1,9,2 / 2.5.24,OLD,9,3 / 2.5.24,T1,9,4",
        "d,v,n,s / 2024-05-01,0,9,1 / 2024-05-01,1,9,2 / 2024-05-02,0,9,3 / 2024-05-02,1,9,4",
        "n,s,v / 9,1,a / 9,2,b / 9,3,a / 9,4,b"}) {
    CHECK_MENTIONS(rates(rows), "a.csv: line 4: labels repeat in column 'v'");
    CHECK_MENTIONS(rates(rows, "v"), "a.csv: line 4: labels repeat in column 'v'");
  }
  CHECK_MENTIONS(averages("week,v,m / 1,a,1 / 1,b,2 / 2,a,1 / 2,b,3"), "line 4: labels repeat");
}

TEST_CASE("labels that repeat among rows that may be arms get a note") {
  const std::string rest = "0.1 0.2 0.3 0.4";
  CHECK_MENTIONS(rates("v,s,n / a,1,10 / b,2,10 / c,3,10 / A,4,10", "v"),
                 rest + "; In 'a.csv', labels repeat in column 'v', in 2 of the 4 rows");
  CHECK_MENTIONS(rates("hue,size,s,n / r,S,1,10 / r,L,2,10 / g,S,3,10 / g,L,4,10"),
                 rest + "; In 'a.csv', labels repeat");
  CHECK_MENTIONS(rates("v,s,n / a,1,10 / b,2,10 / x,3,10 / x,4,10 / x,5,10", "v"), rest + " 0.5; ");
  CHECK(rates("group,ad,s,n / S,a,1,10 / S,b,2,10 / D,c,3,10 / D,d,4,10") == rest);
}

TEST_CASE("what may be thousands is refused among whole numbers") {
  for (const char* rows :
       {"a\tm / x\t950 / y\t1.200 / z\t980", "a\tm / x\t950 / y\t1,200", "a,m / x,950 / y,1.234",
        "a,m / x,2950 / y,\"1,200\"", "a;m / x;950 / y;1,200", "a;m / x;-9 / y;-1.200",
        "m / 950 / 45.000", "m / 950% / 1.200%", "a\tm\tctr / x\t3\t4,5 / y\t1.200\t3"}) {
    INFO(rows);
    CHECK_MENTIONS(averages(rows), "a.csv: line 3, column 'm': ");
    CHECK_MENTIONS(averages(rows), "could be a decimal or thousands");
  }
  CHECK_MENTIONS(observed("a\tr / x\t950 / y\t1.200"), "'1.200' could be a decimal or thousands");
  CHECK_MENTIONS(last_features("x\ty / 0.5\t950 / 1\t1.200"), "line 3, column 'y': '1.200' could");
  CHECK_MENTIONS(last_hypothesis("weight;arm1;arm2 / 950;1;0 / 1,200;0;1"),
                 "column 'weight': '1,200'");
}

TEST_CASE("decimals of three places are read as such") {
  CHECK(averages("a\tm / x\t0.125 / y\t0.250") == "0.125 0.25");
  CHECK(averages("a,m / x,1.250 / y,2.500 / w,3.750") == "1.25 2.5 3.75");
  CHECK(averages("a;m / x;1,250 / y;2,500") == "1.25 2.5");
  CHECK(averages("a\tm / x\t950 / y\t1.2000") == "950 1.2");
  CHECK(last_features("x,y / 950,1.250 / 980,2.500") == "980 2.5");
  CHECK_MENTIONS(averages("a\tm / x\t1.250 / y\t2.500"),
                 "1.25 2.5; In 'a.csv', '1.250' on line 2 is read as a decimal");
  CHECK_MENTIONS(averages("a,m / x,101.125 / y,102"), "101.125 102; ");
}

}  // namespace
}  // namespace armbound::test
