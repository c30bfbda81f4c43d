#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proofs-check/numeric/parse.hpp"
#include "src/io/csv_table.hpp"
#include "src/io/doubtful_marks.hpp"

namespace armbound {

/// A column's numbers as doubles. They serve to question a row, never to compute a result.
struct RoundedColumn {
  std::vector<double> values;
  /// The least and the greatest unit in the last place of a cell.
  double finest = std::numeric_limits<double>::infinity();
  double coarsest = 0;
};

/// Whether two numbers can be one, rounded to this unit.
bool agree_within(double a, double b, double unit);

/// Reads the cells of a table's current row as exact numbers, in any form that `written_number`
/// takes. All amounts must be in one currency. Every member throws InputError.
class CsvNumbers {
 public:
  /// Counts are machine words, which makes long tables quick. Two can be added without overflow.
  static constexpr long kLargestCount = 1'000'000'000'000'000'000;

  explicit CsvNumbers(CsvTable& table) : table_(table) {}

  Rational number(std::size_t column);
  /// The same, which is also added to `rounded`.
  Rational number(std::size_t column, RoundedColumn& rounded);
  /// A whole number from 0 to `kLargestCount`.
  long count(std::size_t column);

  /// A number, and the unit in its last place.
  struct Glimpse {
    double value;
    double unit;
  };
  /// Roughly what a cell of any row holds in that column, if it is a number.
  std::optional<Glimpse> glimpse(std::size_t column, const std::string& cell);

  // Of the number that was read last.

  /// The unit in its last place as it is written; 0 for a fraction or an exponent.
  [[nodiscard]] double last_place() const;
  [[nodiscard]] bool was_percentage() const { return last_.ends_with('%'); }

 private:
  void settle_mark(std::size_t column, WrittenNumber& written);
  void require_one_currency(std::size_t column, const std::string& currency);
  [[noreturn]] void refuse(std::size_t column, std::string_view why) const;

  CsvTable& table_;
  NumberReader reader_;
  /// Made for the first cell that needs it.
  std::optional<DoubtfulMarks> marks_;
  std::string last_;
  std::string currency_;
  /// "line 2 has '$5'", for the first amount.
  std::string first_amount_;
};

}  // namespace armbound
