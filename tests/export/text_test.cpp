#include <filesystem>

#include "proofs-check/file.hpp"
#include "proofs-check/numeric/parse.hpp"
#include "src/export/coq.hpp"
#include "src/export/library.hpp"
#include "src/io/text.hpp"
#include "tests/support/catch.hpp"

namespace armbound::test {
namespace {

TEST_CASE("any bytes stay inside one comment") {
  CHECK(coq_comment("caf\xc3\xa9, c*") == "(* caf\xc3\xa9, c* *)");
  CHECK(coq_comment("*) Axiom a : False. (*") == "(* * ) Axiom a : False. ( * *)");
  // Every text of up to five of these.
  const std::string bytes("(*)\"\n\xff\0a", 8);
  int unsafe = 0;
  for (std::size_t code = 0; code < 9 * 9 * 9 * 9 * 9; ++code) {
    std::string text;
    for (std::size_t rest = code; rest > 0; rest /= 9) text += bytes.substr(rest % 9, 1);
    const std::string comment = coq_comment(text);
    const bool is_safe = comment.rfind("(*") == 0 && comment.find("*)") == comment.size() - 2 &&
                         comment.find_first_of(std::string("\"\n\0", 3)) == std::string::npos;
    if (!is_safe || !is_utf8(comment)) ++unsafe;
  }
  CHECK(unsafe == 0);
}

TEST_CASE("numbers for Coq are exact, and need no parentheses") {
  const auto written = [](const char* text) { return coq_number(parse_number(text)); };
  CHECK(written("9/20") == "0.45");
  CHECK(written("1e-30") == "1e-30");
  CHECK(written("-2.5") == "(-2.5)");
  CHECK(written("-2/6") == "(-1/3)");
}

TEST_CASE("the program holds the library as it is in the source") {
  const std::filesystem::path source = ARMBOUND_SOURCE_DIR "/coq";
  std::size_t files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source))
    files += entry.path().extension() == ".v" ? 1 : 0;
  CHECK(coq_library().size() == files);
  for (const CoqFile& file : coq_library()) {
    CAPTURE(file.name);
    CHECK(file.text == read_file(source / file.name, 1 << 20));
    CHECK_NOTHROW(coq_files_for(file.text));
  }
}

TEST_CASE("a theorem takes only the files that it needs") {
  std::string names;
  for (const CoqFile& file : coq_files_for("Require Import ArmboundDuality ArmboundBandits.\n"))
    names += std::string(file.name) + " ";
  CHECK(names == "ArmboundBandits.v ArmboundDivergences.v ArmboundDuality.v ");
  CHECK(coq_files_for("(* Require Import ArmboundDuality. *)\nRequire Import Reals.").empty());
}

}  // namespace
}  // namespace armbound::test
