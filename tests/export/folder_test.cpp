#include <filesystem>

#include "tests/src/cli/runner.hpp"

namespace armbound::test {
namespace {

namespace fs = std::filesystem;

class ExportFolder : public CommandLine {
 public:
  ExportFolder() { text("identify --family bernoulli --means 0.5,0.4 --certificate a.json"); }

  static std::ptrdiff_t files_in(const fs::path& folder) {
    return std::distance(fs::directory_iterator(folder), {});
  }
};

TEST_CASE_METHOD(ExportFolder, "an export makes its folder, and says how to check it") {
  CHECK_MENTIONS(text("export a.json --format coq --output 'my proofs/new/bound.v'"),
                 "\n  make -C 'my proofs/new'\n");
  CHECK_MENTIONS(contents("my proofs/new/bound.v"), "run `make` in this folder");

  const Json result = json("export - --output proof/bound.v <a.json");
  CHECK(result.at("format").text() == "armbound-export");
  CHECK(result.at("valid").boolean());
  CHECK(result.at("command").text() == "make -C proof");
  const Json files = result.at("files");
  CHECK(files_in("proof") == static_cast<std::ptrdiff_t>(files.size()));
  for (std::size_t i = 0; i < files.size(); ++i)
    CHECK(fs::exists("proof" / fs::path(files.at(i).text())));
  CHECK(json("export a.json --output here.v").at("command").text() == "make -C .");
}

TEST_CASE_METHOD(ExportFolder, "exports share a folder, and leave its library untouched") {
  text("export a.json --output proof/first.v");
  const auto long_ago = fs::last_write_time("a.json") - std::chrono::hours(48);
  for (const auto& file : fs::directory_iterator("proof")) fs::last_write_time(file, long_ago);
  text("export a.json --output proof/second.v");
  for (const auto& file : fs::directory_iterator("proof"))
    CHECK((fs::last_write_time(file) == long_ago) == (file.path().filename() != "second.v"));
  text("export a.json --output proof/first.v --delta 0.125");
  CHECK_MENTIONS(contents("proof/first.v"), "0.125");
}

TEST_CASE_METHOD(ExportFolder, "an export replaces no file of the user's") {
  for (const std::string name : {"Makefile", "GNUmakefile", "makefile", "ArmboundDuality.v"}) {
    fs::create_directory("proof");
    save("proof/" + name, "mine");
    CHECK_MENTIONS(refused("export a.json --output proof/bound.v"), "proof/" + name);
    CHECK(contents("proof/" + name) == "mine");
    CHECK(files_in("proof") == 1);
    fs::remove_all("proof");
  }
  fs::copy("a.json", "a.v");
  CHECK_MENTIONS(refused("export a.v --output ./a.v"), "would overwrite");
  CHECK(contents("a.v") == contents("a.json"));

  fs::create_directories("proof/bound.v");
  CHECK_MENTIONS(refused("export a.json --output proof/bound.v"), "cannot write");
  CHECK(files_in("proof") == 1);
  CHECK_MENTIONS(refused("export a.json --output a.json/bound.v"), "cannot create a.json");
}

TEST_CASE_METHOD(ExportFolder, "the theorem's name must suit Coq") {
  const auto refusal_of = [](const std::string& name) {
    return refused("export a.json --output 'proof/" + name + "'");
  };
  for (const char* name : {"", "bound", "bound.txt", ".v"})
    CHECK_MENTIONS(refusal_of(name), "end in .v");
  for (const char* name : {"my-bound.v", "1st.v", "a.b.v", "a b.v", "_.v", "caf\xc3\xa9.v"})
    CHECK_MENTIONS(refusal_of(name), "Coq cannot name");
  for (const char* name : {"Coq.v", "Reals.v", "Interval.v"})
    CHECK_MENTIONS(refusal_of(name), "Coq needs the name");
  CHECK_MENTIONS(refusal_of("armboundbandits.v"), "ArmboundBandits.v");
  CHECK_MENTIONS(refused("export a.json"), "--output is required");
  CHECK_MENTIONS(refused("export a.json --format lean --output proof/a.v"), "coq");
  CHECK_FALSE(fs::exists("proof"));
}

TEST_CASE_METHOD(ExportFolder, "the certificate's name stays in a comment") {
  fs::copy("a.json", "*) Axiom cheat : \"False.\n(*");
  text("export '*) Axiom cheat : \"False.\n(*' --output bound.v");
  CHECK_MENTIONS(contents("bound.v"), " from * ) Axiom cheat : 'False. ( * *)\n");
}

}  // namespace
}  // namespace armbound::test
