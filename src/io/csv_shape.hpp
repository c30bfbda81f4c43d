#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "src/io/csv_header.hpp"
#include "src/io/csv_records.hpp"

namespace armbound {

/// What a reader expects in a column.
enum class ColumnKind : std::uint8_t {
  kUnwanted,
  kRemark,    ///< Any text, or none.
  kName,      ///< Text that says whose row it is.
  kNumber,    ///< Or a word for an outcome.
  kCount,     ///< A whole number.
  kMostOfRow  ///< A count that no other in its row exceeds.
};

constexpr bool holds_numbers(ColumnKind kind) { return kind >= ColumnKind::kNumber; }
constexpr bool holds_counts(ColumnKind kind) { return kind >= ColumnKind::kCount; }

/// Tells a table's rows from what programs write around them. Members that read `text`, which is
/// the whole file, throw InputError on broken quoting.
struct CsvShape {
  /// Whether each row begins with a name that has no place in the header, as R writes tables.
  [[nodiscard]] bool has_row_names(std::string_view text) const;
  /// Whether the row, if it is the first, gives the units of the columns.
  [[nodiscard]] bool is_of_units(const Cells& cells) const;
  /// Whether the row has no name, but "Grand total" after its last column, as in Google Analytics.
  [[nodiscard]] bool is_named_at_end(const Cells& cells) const;
  /// Whether a footer, such as "Source: our survey", could begin with the row.
  [[nodiscard]] bool may_begin_footer(const CsvRecords& row) const;
  /// The line from which on there is only a footer; past the end if there is none.
  [[nodiscard]] std::size_t footer_line(std::string_view text) const;
  /// Whether a number in some row may have been cut in two at a comma. Then a row of another length
  /// than the header is a warning that must not be passed over.
  [[nodiscard]] bool may_have_cut_numbers(std::string_view text) const;

  CsvHeader header;
  /// By place in the header.
  std::vector<ColumnKind> kinds;
};

}  // namespace armbound
