// From observations to means and laws.

#include <fmt/core.h>

#include "src/io/arm_rows.hpp"
#include "src/io/samples.hpp"
#include "src/io/text.hpp"

namespace armbound {
namespace {

/// Takes out the arms without observations, unless they are to stay, and returns their indices.
std::vector<std::size_t> drop_empty_samples(CsvTable& table, std::vector<ArmSample>& samples) {
  std::vector<std::size_t> left_out;
  Citation columns;
  for (std::size_t arm = 0; arm < samples.size() && !table.file().keeps_unobserved; ++arm) {
    if (samples[arm].size > 0) continue;
    left_out.push_back(arm);
    columns.add(quoted_name(samples[arm].label));
  }
  if (left_out.empty()) return left_out;
  std::erase_if(samples, [](const ArmSample& sample) { return sample.size == 0; });
  if (!table.shows_notes() || samples.size() < 2) {
    throw InputError("{}: there are no observations under {}", display_name(table.file().path),
                     columns.text());
  }
  table.note(fmt::format(columns.size() == 1 ? fmt::runtime("the column {} is left out {}")
                                             : fmt::runtime("the columns {} are left out {}"),
                         columns.text(), unobserved_reason("observations")));
  return left_out;
}

}  // namespace

ListedArms read_observations(const CsvFile& file, Family family, const RewardColumns& columns,
                             bool with_variances) {
  CsvTable table(file, sample_columns(columns, family));
  std::vector<ArmSample> samples =
      read_samples(table, family, [&](ArmSample& sample, const Rational& x) {
        if (with_variances) sample.squares = sample.squares + x * x;
      });
  ListedArms arms{.left_out = drop_empty_samples(table, samples)};
  for (const ArmSample& sample : samples) {
    const Rational& mean =
        arms.means.emplace_back(sample.size == 0 ? unobserved_mean() : sample.sum / sample.size);
    arms.labels.push_back(sample.label);
    arms.sample_sizes.push_back(sample.size);
    table.check_on(sample.first_line, [&] {
      const std::string name = "arm " + excerpt(sample.label);
      naming(name, [&] { require_mean(family, mean); });
      if (!with_variances) return;
      const Rational scatter = sample.squares - sample.sum * mean;
      if (sample.size > 0 && scatter.sign() == 0)
        throw InputError(name + " needs two different rewards to have a sample variance");
      arms.parameters.push_back(sample.size == 0 ? 1 : scatter / (sample.size - 1));
    });
  }
  table.finish(arms.means.size());
  return arms;
}

CsvLaws read_observed_laws(const CsvFile& file, const RewardRange& range,
                           const RewardColumns& columns) {
  // Gaussian rewards are any numbers.
  CsvTable table(file, sample_columns(columns, Family::kGaussian));
  std::size_t atoms = 0;
  const auto count = [&](ArmSample& sample, const Rational& x) {
    if (sample.counts[x]++ > 0) return;
    table.check_on(table.line(), [&] { range.require(x); });
    if (++atoms <= BoundedModel::kMostAtoms) return;
    table.refuse_line(
        table.line(),
        fmt::format("the arms have more than the limit of {} different rewards in all",
                    BoundedModel::kMostAtoms));
  };
  std::vector<ArmSample> samples = read_samples(table, Family::kGaussian, count);
  CsvLaws laws{.left_out = drop_empty_samples(table, samples)};
  for (const ArmSample& sample : samples) {
    laws.labels.push_back(sample.label);
    laws.sample_sizes.push_back(sample.size);
    std::vector<Rational>& support = laws.supports.emplace_back();
    std::vector<Rational>& probabilities = laws.probabilities.emplace_back();
    for (const auto& [x, times] : sample.counts) {
      support.push_back(x);
      probabilities.emplace_back(times, sample.size);
    }
    if (sample.size > 0) continue;
    support = {range.lowest, range.highest};
    probabilities.assign(2, Rational(1, 2));
  }
  table.finish(laws.supports.size());
  return laws;
}

}  // namespace armbound
