#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "src/io/csv_table.hpp"
#include "src/io/summary_words.hpp"

namespace armbound {

/// Some rows of a table, in order, counted from 0 under the header.
using RowList = std::vector<std::size_t>;

/// A column that holds the labels, or that nobody asked for.
struct SideColumn {
  enum Kind : std::uint8_t { kEmpty, kText, kTime, kWhole, kMeasure, kKinds };

  std::size_t place = 0;
  /// That of most of its cells; kEmpty if most rows leave it so.
  Kind kind = kEmpty;
  /// It stands before every column of numbers that is read, as names usually do.
  bool is_leading = false;
  /// For each row, a hash that ignores case and spaces; 0 for an empty cell. Those of "B" and
  /// "arm 8" are one more than those of "A" and "arm 7".
  std::vector<std::uint64_t> keys;
  /// For each row, if every cell is a count, with or without thousands separators.
  std::vector<long> counts;
  /// The rows in which it has a word for a summary.
  std::vector<std::pair<std::size_t, RowMark>> marks;
  /// Those in which it has a word for no value, as the subtotals of a database have.
  RowList nulls;
  /// Whether its last cell is like "Median".
  bool ends_with_statistic = false;
};

/// What tells a table's rows apart, whether or not the user named a column of labels.
class RowNames {
 public:
  /// Goes through the table, and calls `read_row` on each row. The table must outlive this.
  RowNames(CsvTable& table, const std::function<void()>& read_row);
  RowNames(const RowNames&) = delete;

  [[nodiscard]] CsvTable& table() const { return table_; }
  [[nodiscard]] std::size_t size() const { return lines_.size(); }
  [[nodiscard]] std::size_t line(std::size_t row) const { return lines_[row]; }
  [[nodiscard]] RowMark mark(std::size_t row) const { return marks_[row]; }
  [[nodiscard]] bool is_marked(std::size_t row) const { return mark(row) != RowMark::kNone; }
  [[nodiscard]] const std::vector<SideColumn>& columns() const { return columns_; }
  /// The column of labels or, without one, the likeliest; null if there is none.
  [[nodiscard]] const SideColumn* naming() const { return naming_; }
  /// Whether its name follows that of the row above, or leads to that of the row below.
  [[nodiscard]] bool is_in_series(std::size_t row) const;

  // These read the file again, so they are for messages.

  /// Notes "lines 5 ('a') and 6 ('b') " and the remark, if there are rows. A long list is cut
  /// short.
  void note(RowList rows, std::string_view remark) const;
  /// As CsvTable::leave_out.
  void leave_out(const RowList& rows, std::string_view why) const;
  [[noreturn]] void refuse_as_summary(std::size_t row, std::string_view why) const;

 private:
  struct Survey;
  void settle(const std::vector<Survey>& surveys);
  /// Those of the first rows, as many as a note cites, and "" for the rest.
  [[nodiscard]] Labels names_of(const RowList& rows) const;
  [[nodiscard]] std::string name_among(const std::vector<std::string>& cells) const;

  CsvTable& table_;
  std::vector<std::size_t> lines_;
  std::vector<RowMark> marks_;
  std::vector<SideColumn> columns_;
  const SideColumn* naming_ = nullptr;
};

}  // namespace armbound
