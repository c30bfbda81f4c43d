#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "src/io/citation.hpp"
#include "src/io/csv_file.hpp"
#include "src/io/csv_shape.hpp"
#include "src/io/labels.hpp"

namespace armbound {

/// An empty name is that of a first column which has none.
struct WantedColumn {
  std::string_view name;
  ColumnKind kind = ColumnKind::kNumber;
};

/// The rows of data under the header of a CSV file. A row of units, a footer and the like are left
/// out, with a note.
///
/// Columns are numbered by their place in `wanted`. Every member throws InputError with the file's
/// name and the line.
class CsvTable {
 public:
  /// `label` names a column whose cells are kept as the rows' labels. It may also be wanted.
  CsvTable(const CsvFile& file, const std::vector<WantedColumn>& wanted,
           const std::optional<std::string>& label = std::nullopt);

  /// Every name in the header.
  [[nodiscard]] const Cells& names() const { return shape_.header.names; }
  [[nodiscard]] bool has_column(std::string_view name) const { return headings_.has(name); }
  /// Adds a wanted column, after the others.
  void want(const WantedColumn& column);
  /// The columns are lists of their own lengths, so a row may be short or have gaps.
  void allow_gaps() { allows_gaps_ = true; }
  /// The labels say whose row it is, so a row without one has a missing cell.
  void require_labels() { requires_labels_ = true; }

  /// Moves to the next row; false at the end.
  bool next();
  /// Refuses a table with more rows than there may be arms, before any number is read.
  void require_rows_within_arm_limit() const;

  [[nodiscard]] const CsvFile& file() const { return file_; }
  [[nodiscard]] char delimiter() const { return shape_.header.delimiter; }
  [[nodiscard]] std::size_t line() const { return records_.line(); }
  [[nodiscard]] std::size_t columns() const { return places_.size(); }
  [[nodiscard]] ColumnKind kind_of(std::size_t column) const {
    return shape_.kinds[places_[column]];
  }
  [[nodiscard]] const std::string& heading(std::size_t column) const {
    return names()[places_[column]];
  }
  /// What its heading ends with, and its numbers may too.
  [[nodiscard]] const std::string& unit_of(std::size_t column) const { return units_[column]; }
  [[nodiscard]] const std::string& cell(std::size_t column) const {
    return cells()[places_[column]];
  }
  /// The cell as a label.
  [[nodiscard]] std::string label(std::size_t column) const { return label_at(places_[column]); }
  /// Those of the rows so far, if there is a column of them.
  [[nodiscard]] const Labels& labels() const { return labels_; }

  // A place is a position in the header, whether or not the column is wanted.

  [[nodiscard]] const Cells& cells() const { return records_.cells(); }
  [[nodiscard]] std::size_t place_of(std::size_t column) const { return places_[column]; }
  [[nodiscard]] bool is_wanted(std::size_t place) const {
    return shape_.kinds[place] != ColumnKind::kUnwanted;
  }
  [[nodiscard]] std::optional<std::size_t> label_place() const { return label_place_; }
  /// Shows the rows again, from the first, for as long as `visit` returns true. They may be short.
  void reread(const std::function<bool(const CsvRecords&)>& visit) const;
  /// The cells of the rows that begin on these lines, which are in order.
  [[nodiscard]] std::vector<Cells> cells_on(const std::vector<std::size_t>& lines) const;

  [[nodiscard]] bool takes_every_row() const { return file_.every_row; }
  [[nodiscard]] bool shows_notes() const { return static_cast<bool>(file_.show_notes); }
  /// Keeps a remark on how the file is read. `finish` passes them all on.
  void note(std::string_view remark);
  /// Notes that a row "is left out" and `why`; or refuses it, if nobody would see the note.
  void leave_out(std::size_t line, std::string_view name, std::string_view why);
  /// Call last, with the number of arms that were read, which must be two or more.
  void finish(std::size_t arms);

  // To end a refusal, where they apply.

  /// That this row looks like a summary.
  [[nodiscard]] std::string summary_hint() const;
  /// How to leave a line out.
  [[nodiscard]] std::string skip_hint(std::size_t line) const;

  /// "FILE: line 3, column 'clicks': ", and why. The line is the current one unless it is given.
  [[noreturn]] void refuse_cell(std::size_t column, std::string_view why,
                                std::optional<std::size_t> on_line = {}) const;
  /// For a cell with no value, where one is needed.
  [[noreturn]] void refuse_missing(std::size_t column) const;
  /// For a row that names no arm in this place.
  [[noreturn]] void refuse_nameless(std::size_t line, std::size_t place) const;
  [[noreturn]] void refuse_line(std::size_t line, std::string_view why) const;
  /// "FILE: line 5: the row 'Total' ", `why`, and what to do about it. The name may be empty.
  [[noreturn]] void refuse_as_summary(std::size_t line, std::string_view name,
                                      std::string_view why) const;
  /// Runs `check`, and puts the line before its refusal.
  void check_on(std::size_t line, const std::function<void()>& check) const;

 private:
  [[nodiscard]] std::size_t find_column(std::string_view name) const;
  void add_unnamed_column();
  [[nodiscard]] bool is_skipped(std::size_t line) const;
  [[nodiscard]] bool is_in_footer(const CsvRecords& row) const;
  /// These judge the current row.
  bool is_kept();
  void fit_to_header();
  bool is_kept_with_missing_cells();
  [[nodiscard]] const std::string& row_name() const;
  [[nodiscard]] std::string label_at(std::size_t place) const;
  [[nodiscard]] std::string place_at(std::size_t line, std::size_t place) const;
  bool advance(CsvRecords& records) const;

  CsvFile file_;
  std::string name_;
  std::string text_;
  CsvShape shape_;
  Headings headings_;
  /// 1 if the rows have a first cell that the header lacks.
  std::size_t shift_ = 0;
  std::vector<std::size_t> places_;
  std::vector<std::string> units_;
  CsvRecords records_;
  std::optional<std::size_t> label_place_;
  bool allows_gaps_ = false;
  bool requires_labels_ = false;
  bool is_first_row_ = true;
  /// Each takes a pass over the file, so it waits for a row that calls for it.
  mutable std::optional<std::size_t> footer_line_;
  std::optional<bool> may_have_cut_numbers_;
  Labels labels_;
  Citation short_rows_;
  /// By the reason.
  std::map<std::string, Citation, std::less<>> left_out_;
  std::vector<std::string> notes_;
};

}  // namespace armbound
