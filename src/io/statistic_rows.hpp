#pragma once

#include <cstddef>
#include <optional>
#include <unordered_set>

#include "src/io/csv_numbers.hpp"

namespace armbound {

/// Finds the rows, such as "Median" and "StdDev", that a spreadsheet has under its observations.
class StatisticRows {
 public:
  /// The table is one that `read_samples` takes. It and its numbers must outlive this.
  StatisticRows(CsvTable& table, CsvNumbers& numbers) : table_(table), numbers_(numbers) {}

  /// Leaves the current row out, with a note, if it is one. Throws InputError.
  bool leaves_out_row();
  /// Call after the last row.
  void finish();

 private:
  void watch_numbering();

  CsvTable& table_;
  CsvNumbers& numbers_;
  /// They take a pass over the file, so they wait for a row with such a name.
  std::optional<std::unordered_set<std::size_t>> lines_;
  /// Whether the first cells are numbers or dates, and the last rows, which have words instead.
  std::optional<bool> is_numbered_;
  Citation unnumbered_;
};

}  // namespace armbound
