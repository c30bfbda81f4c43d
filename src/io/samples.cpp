#include "src/io/samples.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "proofs-check/limits.hpp"
#include "src/io/arm_names.hpp"
#include "src/io/csv_rewards.hpp"
#include "src/io/statistic_rows.hpp"
#include "src/io/text.hpp"

namespace armbound {
namespace {

/// Decimals within the limits never add up to a longer denominator than this. Fractions can.
constexpr std::size_t kSumDigits =
    limits::kInputNumbers.characters + limits::kInputNumbers.exponent + 10;

class SampleReader {
 public:
  SampleReader(CsvTable& table, Family family, const VisitReward& visit)
      : table_(table), rewards_(table, numbers_, family), visit_(visit) {}

  /// The columns are the arm's name and its reward.
  std::vector<ArmSample> by_rows() {
    ArmNames names(table_);
    double above = 0;
    while (table_.next()) {
      if (statistics_.leaves_out_row()) continue;
      const std::string label = table_.label(0);
      if (const auto name = summary_name(table_, table_.cells())) {
        hold(1, *name, std::exchange(above, 0), std::nullopt);
      } else if (label.empty()) {
        if (table_.takes_every_row() || !written_number(table_.cell(1)))
          table_.refuse_nameless(table_.line(), table_.place_of(0));
        hold(1, "", 0, std::nullopt);
      } else {
        const std::size_t arm = names.arm_of(label, table_.line());
        if (arm == samples_.size()) samples_.push_back({label});
        above += add(1, rewards_.reward(1), samples_[arm]);
      }
    }
    names.finish();
    finish();
    question_samples(table_, samples_);
    question_greatest(table_, samples_);
    return std::move(samples_);
  }

  std::vector<ArmSample> by_columns() {
    table_.allow_gaps();
    for (std::size_t arm = 0; arm < table_.columns(); ++arm) {
      if (!is_utf8(table_.heading(arm)))
        throw InputError("{}: a heading cannot be read{}", table_.file().path, kEncodingHint);
      samples_.push_back({label_from(table_.heading(arm))});
    }
    std::vector<double> above(samples_.size());
    // The first line since the column's last reward that has none.
    std::vector<std::size_t> gaps(samples_.size());
    Citation holes;
    std::vector<SummaryCell> last_cells(samples_.size());
    std::vector<Rational> last_rewards(samples_.size());
    while (table_.next()) {
      if (statistics_.leaves_out_row()) continue;
      const std::optional<std::string> name = summary_name(table_, table_.cells());
      if (!name) question_inner_row(table_, samples_, last_cells);
      for (std::size_t arm = 0; arm < samples_.size(); ++arm) {
        const bool is_given = rewards_.is_given(arm);
        if (name) {
          if (is_given) hold(arm, *name, std::exchange(above[arm], 0), arm);
        } else if (is_given) {
          if (gaps[arm] != 0) holes.add_line(std::exchange(gaps[arm], 0), samples_[arm].label);
          last_rewards[arm] = rewards_.reward(arm);
          const double reward = add(arm, last_rewards[arm], samples_[arm]);
          above[arm] += reward;
          last_cells[arm] = {table_.line(), "", reward, rewards_.last_place(), 0, arm};
        } else if (gaps[arm] == 0) {
          gaps[arm] = table_.line();
        }
      }
    }
    if (holes.size() > 0) {
      table_.note(fmt::format("a cell with no value, as on {}, is read as no observation, not as 0",
                              holes.lines()));
    }
    finish();
    std::erase_if(last_cells, [](const SummaryCell& cell) { return !cell.arm; });
    if (summaries_.empty() && question_last_cells(table_, samples_, last_cells)) {
      for (std::size_t arm = 0; arm < samples_.size(); ++arm) {
        if (samples_[arm].size > 0) take_back(last_rewards[arm], samples_[arm]);
      }
    }
    return std::move(samples_);
  }

 private:
  /// Returns the reward, rounded.
  double add(std::size_t column, const Rational& reward, ArmSample& sample) {
    if (sample.size++ == 0) {
      sample.first_line = table_.line();
      sample.unit = rewards_.last_place();
    }
    sample.sum = sample.sum + reward;
    visit_(sample, reward);
    const double rounded = reward.to_double();
    sample.total += rounded;
    if (rounded >= sample.largest) sample.line_of_largest = table_.line();
    sample.largest = std::max(sample.largest, rounded);
    if (mpz_sizeinbase(mpq_denref(sample.sum.raw()), 10) > kSumDigits) {
      table_.refuse_cell(column, fmt::format("the exact sum for arm {} passes the limit of {} "
                                             "digits: write the rewards as decimals",
                                             excerpt(sample.label), kSumDigits));
    }
    return rounded;
  }

  /// From all that is exact.
  static void take_back(const Rational& reward, ArmSample& sample) {
    --sample.size;
    sample.sum = sample.sum - reward;
    if (sample.squares.sign() > 0) sample.squares = sample.squares - reward * reward;
    if (!sample.counts.empty() && --sample.counts[reward] == 0) sample.counts.erase(reward);
  }

  /// Keeps a cell until all rewards are known.
  void hold(std::size_t column, const std::string& name, double above,
            std::optional<std::size_t> arm) {
    if (!written_number(table_.cell(column), table_.unit_of(column)))
      table_.refuse_as_summary(table_.line(), name, "looks like a summary of other rows");
    const double value = numbers_.number(column).to_double();
    summaries_.push_back({table_.line(), name, value, numbers_.last_place(), above, arm});
  }

  void finish() {
    rewards_.finish();
    statistics_.finish();
    confirm_summaries(table_, samples_, summaries_);
  }

  CsvTable& table_;
  CsvNumbers numbers_{table_};
  StatisticRows statistics_{table_, numbers_};
  CsvRewards rewards_;
  const VisitReward& visit_;
  std::vector<ArmSample> samples_;
  std::vector<SummaryCell> summaries_;
};

}  // namespace

std::vector<WantedColumn> sample_columns(const RewardColumns& columns, Family family) {
  std::vector<WantedColumn> wanted;
  if (columns.arm) wanted.push_back({*columns.arm, ColumnKind::kName});
  for (const std::string& name : columns.rewards)
    wanted.push_back({name, CsvRewards::kind_for(family)});
  return wanted;
}

std::vector<ArmSample> read_samples(CsvTable& table, Family family, const VisitReward& visit) {
  SampleReader reader(table, family, visit);
  return table.kind_of(0) == ColumnKind::kName ? reader.by_rows() : reader.by_columns();
}

}  // namespace armbound
