#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace armbound {

/// Shows the user some sentences on how a file was read.
using ShowNotes = std::function<void(const std::vector<std::string>&)>;

/// Lines of a file, counted from 1, with both ends.
struct LineRange {
  std::size_t first;
  std::size_t last;
};

/// A CSV file, and what the user says of how it is to be read.
struct CsvFile {
  /// What becomes of a cell that should hold a number, and is empty or like "NA".
  enum class Missing { kRefused, kSkipped, kZero };

  /// "-" is standard input.
  std::string path;
  /// Called once, after the last row, if there are notes. Without it no row is left out unless the
  /// user asks: a row of totals is refused.
  ShowNotes show_notes{};
  /// As iconv names it; empty for UTF-8.
  std::string encoding{};
  /// '.' or ','; or 0, if the cells must show it.
  char decimal_mark = 0;

  /// Whether it is the table of arms. Only that has the flags below, for a refusal to offer.
  bool is_of_arms = false;
  /// No row sums up others, and rows with one label are separate arms.
  bool every_row = false;
  Missing missing = Missing::kRefused;
  std::vector<LineRange> skipped_lines{};
  /// Names that differ only in case or spacing are different arms.
  bool exact_names = false;
  /// Whether each of an arm's rows of counts includes the earlier ones.
  std::optional<bool> is_cumulative{};
  /// The word for a Bernoulli reward of 1.
  std::optional<std::string> success_value{};
  /// Whether means that have no % are percentages.
  std::optional<bool> in_percent{};
  /// An arm without data stays, with a sample size of 0 and a placeholder for all else.
  bool keeps_unobserved = false;
  /// For each arm of a column of means, whether it has no trials; or empty.
  std::vector<bool> untried{};
};

}  // namespace armbound
