#include "src/io/labels.hpp"

#include "src/io/text.hpp"
#include "tests/src/io/outcome.hpp"

namespace armbound::test {
namespace {

/// The labels, each before a bar, or the message that refuses the file.
std::string labels(const std::string& name, std::string_view text, const TypedArms& source) {
  const Scratch scratch;
  save(name, text);
  std::string all;
  const std::string message = refusal([&] {
    for (const std::string& label : load_arms(source).labels) all += label + "|";
  });
  return message == "(accepted)" ? all : message;
}

std::string of_counts(std::string_view text, const TypedArms::Flag& column = "arm") {
  return labels("a.csv", text,
                {.family = "bernoulli",
                 .csv = "a.csv",
                 .successes = "wins",
                 .trials = "n",
                 .label_column = column});
}

std::string typed(const std::string& list, const std::string& means = "1,2") {
  return labels("unused", "", {.family = "poisson", .means = means, .labels = list});
}

TEST_CASE("labels are the cells as they were meant") {
  CHECK(of_counts("arm,wins,n\n Zoë ,1,4\n\"a, \"\"b\"\"\",1,4\n12\" pizza,1,5\n") ==
        "Zoë|a, \"b\"|12\" pizza|");
  CHECK(of_counts("wins;n;ARM\r\n1;4;\"two\r\nlines\"\r\n1;4;\"c\rr\"\r\n") == "two\nlines|c\nr|");
  CHECK(of_counts("arm,wins,n\nsame,1,4\nsame,1,4\n,1,5\n") == "same|same||");
  CHECK(of_counts("wins,n\n1,4\n1,5\n", "n") == "4|5|");
  CHECK(of_counts("arm,wins,n\na,1,4\nb,1,5\n", std::nullopt).empty());
  CHECK_MENTIONS(of_counts("arm,wins,n\na,1,4\nZo\xEB,1,5\n"),
                 "a.csv: line 3, column 'arm': the label cannot be read; the file is not UTF-8");
  CHECK(of_counts("wins,n\n1,4\n") ==
        "a.csv: line 1: there is no column 'arm'; the columns are 'wins', 'n'");
}

TEST_CASE("a column's name may have accents in any case and encoding") {
  for (const std::string name : {"GRÖSSE", "Größe", "gro\xCC\x88ße"}) {
    CHECK(of_counts(name + ",wins,n\na,1,4\nb,1,5\n", "größe") == "a|b|");
  }
}

TEST_CASE("observations are labelled by their arms") {
  TypedArms source{.family = "poisson", .csv = "a.csv", .arm_column = "arm", .reward_column = "r"};
  const std::string file = "arm,r\né,1\nb,2\né,3\n";
  CHECK(labels("a.csv", file, source) == "é|b|");
  CHECK_MENTIONS(labels("a.csv", file + "E\xCC\x81,1\n", source), "is almost 'é'");
  source.labels = "x,y";
  CHECK(labels("a.csv", file, source) == "x|y|");
  source.label_column = "r";
  CHECK_MENTIONS(labels("a.csv", file, source), "--label-column cannot be used with --arm-column");
}

TEST_CASE("labels may be typed, or kept in an instance file") {
  CHECK(typed(" A b ,\"c, d\"") == "A b|c, d|");
  CHECK(typed("a") == "--labels has 1 label, but there are 2 arms");
  CHECK(typed("") == "--labels: no label is given");
  CHECK_MENTIONS(typed("a,b\nc"), "not line breaks");
  CHECK_MENTIONS(typed("a,\xFF"), "--labels: the label is not UTF-8");
  CHECK_MENTIONS(typed("a,b", "1,-2"), "arm 2 ('b'): the mean '-2' is outside");
  const auto toml = [](const std::string& list) {
    return labels("a.toml", "family = 'poisson'\nmeans = [1, 2]\nlabels = " + list,
                  {.instance = "a.toml"});
  };
  const auto json = [](const std::string& list) {
    return labels("a.json", R"({"family": "poisson", "means": [1, 2], "labels": )" + list + "}",
                  {.instance = "a.json"});
  };
  CHECK(toml("['é', 'b']") == "é|b|");
  CHECK(toml("[]") == "a.toml: 'labels' has 0 labels, but there are 2 arms");
  CHECK(toml("'a'") == "a.toml: line 3: labels: expected a list of texts in quotes");
  CHECK(json(R"(["\u00e9", "b"])") == "é|b|");
  CHECK_MENTIONS(json(R"(["\udc00", "b"])"), "a.json: ");
  CHECK_MENTIONS(json(R"("a")"), "labels");
}

TEST_CASE("a sentence gets the labels of the arms that it names, and of nothing else") {
  const Labels names{"a", "", "arm 1"};
  CHECK(with_labels("arms 1 and 3 tie, and arm 2 and 1 more", names) ==
        "arms 1 ('a') and 3 ('arm 1') tie, and arm 2 and 1 more");
  for (const char* same :
       {"warm 1", "'arm 1'", "arm 0", "arm 4", "arm ", "arm 99999999999999999999999"}) {
    CHECK(with_labels(same, names) == same);
  }
}

TEST_CASE("a label in text stays whole characters on one line") {
  CHECK(on_one_line("a\nb\x1B\u0085\u2028é") == "a b   é");
  CHECK(is_utf8(number_and_label(0, {"a" + repeated("é", 100)})));
  CHECK(width_of("e\u0301é日本") == 6);
}

}  // namespace
}  // namespace armbound::test
