#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "src/io/csv_table.hpp"
#include "src/io/written_number.hpp"

namespace armbound {

/// Settles whether cells like 1,234 and 1.234 are decimals or thousands, for a column at a time,
/// from the rest of the table. docs/input.md has the rules.
class DoubtfulMarks {
 public:
  /// Reads the whole table once more.
  explicit DoubtfulMarks(CsvTable& table);

  /// Throws InputError, which offers --decimal-mark, if the table does not tell.
  bool parts_thousands(std::size_t column, char mark);

 private:
  struct Cell {
    std::string text;
    std::size_t line = 0;
    double size = 0;

    explicit operator bool() const { return line != 0; }
  };
  /// What a column shows of one mark.
  struct MarkEvidence {
    /// The greatest cell that surely has, or implies, this decimal mark; and whether one has
    /// thousands too.
    Cell decimal;
    bool is_grouped = false;
    /// The least cell like 1.234.
    Cell doubtful;
    /// Some doubtful cell: ends in 0, as if all had a fixed number of decimals; does not end in
    /// 000; has a %; would as a decimal be less than a whole number in its row.
    bool is_padded = false;
    bool has_tail = false;
    bool is_percentage = false;
    bool is_exceeded = false;
    std::optional<bool> verdict;
  };
  struct Evidence {
    MarkEvidence& of(char mark) { return marks[mark == ',' ? 1 : 0]; }
    [[nodiscard]] const MarkEvidence& of(char mark) const { return marks[mark == ',' ? 1 : 0]; }

    std::array<MarkEvidence, 2> marks;
    /// The greatest cell of digits alone.
    Cell whole;
    std::string currency;
  };
  /// What all columns show together, by mark.
  struct FileEvidence {
    bool is_decimal = false;
    bool is_decimal_in_counts = false;
    bool groups_counts = false;
  };

  void weigh_row(const CsvRecords& row);
  [[nodiscard]] const FileEvidence& in_file(char mark) const { return file_[mark == ',' ? 1 : 0]; }
  [[nodiscard]] char usual_mark() const { return table_.delimiter() == ';' ? ',' : '.'; }
  [[nodiscard]] bool is_tabbed() const;
  const Cell& contrary_to(char mark);
  bool judge(std::size_t column, char mark);
  bool judge_count(std::size_t column, char mark);
  bool judge_number(std::size_t column, char mark);
  bool judge_by_custom(std::size_t column, char mark);
  void note(std::size_t column, char mark, bool as_thousands);
  [[noreturn]] void refuse(std::size_t column, char mark, const Cell& beside) const;

  CsvTable& table_;
  std::vector<Evidence> columns_;
  std::array<FileEvidence, 2> file_;
  bool has_whole_count_ = false;
  std::array<std::optional<Cell>, 2> contrary_;
};

}  // namespace armbound
