#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace armbound {

/// What one cell shows of its number, without help from the other cells.
struct WrittenNumber {
  /// As NumberReader takes it. A doubtful mark is a decimal point here.
  std::string plain;
  /// The decimal mark that it has, or that its thousands imply, as 1,234,567 does a point; or 0.
  char mark = 0;
  /// It is like 1,234 or 12.345: a decimal in one country and thousands in another.
  bool is_doubtful = false;
  /// It surely has separators between its thousands.
  bool is_grouped = false;
  /// The same for all ways to write one currency; empty if it has none.
  std::string currency{};

  [[nodiscard]] bool is_percentage() const { return plain.ends_with('%'); }
  /// Reads the doubtful mark as a separator of thousands.
  void take_as_thousands();
};

/// Reads forms like 1 234,5 and 1,23,456 and -$5 and (5.00 EUR), in the digits of any script, and
/// all that NumberReader does. The number may be followed by `unit`.
std::optional<WrittenNumber> written_number(std::string_view cell, std::string_view unit = "");

/// Whether the cell is empty, or says that it has no value, as "NA" and "--" do.
bool is_missing(std::string_view cell);

constexpr char other_mark(char mark) { return mark == ',' ? '.' : ','; }

}  // namespace armbound
