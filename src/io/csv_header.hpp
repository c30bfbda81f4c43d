#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace armbound {

using Cells = std::vector<std::string>;

/// The row that names a table's columns.
struct CsvHeader {
  char delimiter = ',';
  std::size_t line = 0;
  Cells names;
};

/// The first row that, with commas, semicolons, tabs or bars between its cells, names every wanted
/// column; or else, for the message, the one that looks most like a header. Throws InputError.
CsvHeader find_header(std::string_view text, const std::vector<std::string_view>& wanted);

/// Finds columns by their names, in any case. Failing that, "Stopping Time" is stopping_time, and
/// "#3" is the third column.
class Headings {
 public:
  explicit Headings(Cells names);

  [[nodiscard]] bool has(std::string_view name) const { return !places_of(name).empty(); }
  /// Throws InputError unless exactly one column has the name.
  [[nodiscard]] std::size_t place_of(std::string_view name) const;

 private:
  using Places = std::vector<std::size_t>;
  [[nodiscard]] Places places_of(std::string_view name) const;

  Cells names_;
  std::unordered_map<std::string, Places> exact_;
  std::unordered_map<std::string, Places> loose_;
};

/// The "kg" of "Weight (kg)" or "weight_kg"; empty for a heading of one word.
std::string unit_in_heading(std::string_view heading);

}  // namespace armbound
