#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "src/io/csv_arms.hpp"
#include "src/io/csv_numbers.hpp"

// The observations in a table, by arm. Each function throws InputError.

namespace armbound {

/// The observations under one label.
struct ArmSample {
  std::string label{};
  std::size_t first_line = 0;
  /// The unit in the last place of its first reward.
  double unit = 0;
  long size = 0;
  /// These two are rounded.
  double total = 0;
  double largest = -std::numeric_limits<double>::infinity();
  std::size_t line_of_largest = 0;
  Rational sum{};
  /// These two are kept only by the readers that need them.
  Rational squares{};
  std::map<Rational, long> counts{};
};

/// Sees each reward, with its arm's sample.
using VisitReward = std::function<void(ArmSample&, const Rational&)>;

/// The table that `read_samples` takes.
std::vector<WantedColumn> sample_columns(const RewardColumns& columns, Family family);
/// With a row per observation, arms come in order of first appearance. With a column per arm, one
/// may have no observations.
std::vector<ArmSample> read_samples(CsvTable& table, Family family, const VisitReward& visit);

// Totals and averages would pass for observations. The steps that look for them are in
// sample_totals.cpp.

/// A number in a row that is named like a summary, or not named at all.
struct SummaryCell {
  std::size_t line;
  std::string name;
  double value;
  double unit;
  /// The sum of the rewards since the last such row.
  double above;
  /// With a column per arm, whose column it is in.
  std::optional<std::size_t> arm{};
};

/// Whether the cell in this place of the header may say what a row is.
bool may_name_row(const CsvTable& table, std::size_t place);
/// The cell that calls a row of the table a summary, if one does.
std::optional<std::string> summary_name(const CsvTable& table, const Cells& cells);
/// Leaves out the rows, with a note, if each cell is a sum or an average of rewards.
void confirm_summaries(CsvTable& table, const std::vector<ArmSample>& samples,
                       const std::vector<SummaryCell>& cells);
/// Refuses the table if the rewards under one label are the sums or the average of others. Weaker
/// signs add a note.
void question_samples(CsvTable& table, const std::vector<ArmSample>& samples);
/// The same if each arm's greatest reward is the sum of its others.
void question_greatest(CsvTable& table, const std::vector<ArmSample>& samples);
/// The same for the last cells of a table with a column per arm, which `samples` include. True if
/// they are sums that stand beside observations, so that the caller must take them out.
bool question_last_cells(CsvTable& table, const std::vector<ArmSample>& samples,
                         const std::vector<SummaryCell>& cells);
/// Refuses such a table if the last `cells` so far, one for each arm, are a row of sums.
void question_inner_row(const CsvTable& table, const std::vector<ArmSample>& samples,
                        const std::vector<SummaryCell>& cells);

}  // namespace armbound
