// A libFuzzer target for the readers of CSV. The input is a file, and every reader is given it.
// Each asks for columns that fuzz/csv-seeds has.

#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <string>

#include "proofs-check/error.hpp"
#include "src/io/csv_arms.hpp"
#include "src/io/text.hpp"
#include "tests/support/scratch.hpp"

namespace armbound {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

void check(const Labels& labels, std::size_t arms) {
  require(labels.size() == arms);
  for (std::size_t arm = 0; arm < arms; ++arm) {
    const std::string name = number_and_label(arm, labels);
    require(is_utf8(labels[arm]) && is_utf8(name) && name.find('\n') == std::string::npos);
    require(width_of(on_one_line(labels[arm])) <= 2 * labels[arm].size());
  }
}

void check(const ListedArms& arms) {
  check(arms.labels, arms.means.size());
  for (const long size : arms.sample_sizes) require(size > 0);
}

void check(const CsvLaws& laws) { check(laws.labels, laws.probabilities.size()); }
void check(const Features& features) { check(features.labels, features.rows.size()); }
void check(const std::vector<Hypothesis>& prior) { require(prior.at(0).means.size() >= 2); }

template <class Read>
void attempt(Read read) {
  try {
    check(read());
  } catch (const InputError&) {  // the one way in which input may be refused
  }
}

void read_every_way(CsvFile file) {
  file.show_notes = [](const std::vector<std::string>& notes) {
    for (const std::string& note : notes) require(is_utf8(note));
  };
  attempt([&] { return read_counts(file, Family::kBernoulli, {"a", "b"}, "n", {"arm"}); });
  attempt([&] { return read_counts(file, Family::kPoisson, {"a"}, "n", {"arm", true}); });
  attempt([&] { return read_observations(file, Family::kBernoulli, {{}, {"a", "b"}}); });
  attempt([&] { return read_means(file, Family::kGaussian, "x", "n", "arm"); });
  attempt([&] { return read_observations(file, Family::kExponential, {"arm", {"x"}}); });
  attempt([&] { return read_observations(file, Family::kGaussian, {"arm", {"x"}}, true); });
  attempt([&] { return read_observed_laws(file, RewardRange({0, 9}), {"arm", {"x"}}); });
  attempt([&] { return read_ratings(file, {0, 1}, {"a", "b"}, {"arm"}); });
  attempt([&] { return read_features(file, {"x", "a"}, "n", "arm"); });
  attempt([&] { return read_joint_prior(file, Family::kBernoulli); });
}

}  // namespace
}  // namespace armbound

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const std::string path =
      (std::filesystem::temp_directory_path() / ("armbound-fuzz-" + std::to_string(getpid())))
          .string();
  armbound::test::save(path, std::string(data, data + size));
  armbound::read_every_way({path});
  std::filesystem::remove(path);
  return 0;
}
