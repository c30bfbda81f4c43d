#pragma once

#include <csv.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace armbound {

/// Splits CSV text into rows of cells, one row at a time. `text` must outlive it.
class CsvRecords {
 public:
  static constexpr std::size_t kColumns = 100'000;

  CsvRecords(std::string_view text, char delimiter);
  ~CsvRecords();
  CsvRecords(const CsvRecords&) = delete;
  CsvRecords& operator=(const CsvRecords&) = delete;

  /// Moves to the next row that is not blank; false at the end. Throws InputError, beginning with
  /// "line N", on broken quoting or more than `kColumns` cells.
  bool next();
  /// The cells of the row, unquoted and trimmed.
  [[nodiscard]] const std::vector<std::string>& cells() const { return cells_; }
  /// The line on which the row begins, counted from 1.
  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] bool follows_blank() const { return follows_blank_; }
  /// Drops the row's last cells, or adds empty ones.
  void resize(std::size_t cells) { cells_.resize(cells); }
  /// The last cell takes the place of the first.
  void move_last_cell_to_front() {
    cells_.front().swap(cells_.back());
    cells_.pop_back();
  }

 private:
  static void on_cell(void* bytes, std::size_t size, void* self);
  static void on_row(int terminator, void* self);
  void parse(std::string_view bytes);

  csv_parser parser_{};
  std::string_view rest_;
  std::vector<std::string> cells_;
  std::size_t line_ = 0;
  std::size_t lines_taken_ = 0;
  bool row_ended_ = false;
  bool follows_blank_ = false;
};

}  // namespace armbound
