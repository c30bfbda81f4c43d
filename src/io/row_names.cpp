#include "src/io/row_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "src/io/text.hpp"
#include "src/io/written_number.hpp"

namespace armbound {
namespace {

/// Besides the labels. It keeps memory in proportion to the rows.
constexpr std::size_t kMostSideColumns = 24;

bool is_figure(char c) { return c >= '0' && c <= '9'; }
bool is_small_letter(char c) { return c >= 'a' && c <= 'z'; }

/// The value of 2400, 2,400 or 2 400, and otherwise -1.
long count_in(std::optional<WrittenNumber> number) {
  constexpr std::size_t kMostDigits = 18;
  if (!number || !number->currency.empty()) return -1;
  if (number->is_doubtful) number->take_as_thousands();
  std::string& digits = number->plain;
  if (digits.ends_with(".0")) digits.resize(digits.size() - 2);
  return is_digits(digits) && digits.size() <= kMostDigits ? std::stol(digits) : -1;
}

/// Whether it begins like 2024-05-01, 1/5/24 or 01.05.2024.
bool begins_with_date(std::string_view cell) {
  const std::string_view date = cell.substr(0, cell.find_first_not_of("0123456789-/."));
  return date.size() >= 6 && is_figure(date.front()) && is_figure(date.back()) &&
         std::ranges::any_of(std::string_view("-/."),
                             [&](char c) { return std::ranges::count(date, c) == 2; });
}

SideColumn::Kind kind_of_cell(std::string_view cell, bool is_count) {
  if (is_count) return SideColumn::kWhole;
  if (begins_with_date(cell)) return SideColumn::kTime;
  if (cell.find_first_not_of("-_*. ") == std::string_view::npos || cell == "–" || cell == "—" ||
      is_sql_null(cell))
    return SideColumn::kEmpty;
  const bool is_measure =
      std::ranges::any_of(cell, is_figure) && cell.front() != 'e' && cell.front() != 'E' &&
      cell.find_first_not_of("0123456789+-.,:/'%eE $€£¥\xA0\x80\xAF") == std::string_view::npos;
  return is_measure ? SideColumn::kMeasure : SideColumn::kText;
}

std::uint64_t key_of_name(std::string_view cell) {
  constexpr std::size_t kMostDigits = 9;
  std::string stem = formless(cell);
  std::size_t digits = 0;
  while (digits < std::min(stem.size(), kMostDigits) && is_figure(stem[stem.size() - 1 - digits]))
    ++digits;
  std::uint64_t serial = 0;
  if (digits > 0) {
    // Zeros in front stay in the stem.
    while (digits > 1 && stem[stem.size() - digits] == '0') --digits;
    std::from_chars(stem.data() + stem.size() - digits, stem.data() + stem.size(), serial);
    stem.replace(stem.size() - digits, digits, "\1");
  } else if (!stem.empty() && is_small_letter(stem.back())) {
    serial = stem.back() - 'a';
    stem.back() = '\2';
  }
  std::erase_if(stem, [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); });
  return std::hash<std::string>()(stem) + serial;
}

std::size_t count_distinct(std::vector<std::uint64_t> keys) {
  std::erase(keys, 0);
  std::ranges::sort(keys);
  return std::unique(keys.begin(), keys.end()) - keys.begin();
}

}  // namespace

/// What has been seen of a side column.
struct RowNames::Survey {
  std::array<std::size_t, SideColumn::kKinds> kinds{};

  void add(SideColumn& column, std::string_view cell) {
    const std::size_t row = column.keys.size();
    const long count =
        cell.empty() || !is_figure(cell.front()) ? -1 : count_in(written_number(cell));
    const SideColumn::Kind kind = kind_of_cell(cell, count >= 0);
    ++kinds[kind];
    column.keys.push_back(kind == SideColumn::kEmpty ? 0 : key_of_name(cell));
    if (count >= 0 && column.counts.size() == row) column.counts.push_back(count);
    if (may_be_null(cell) || cell == "None" || cell == "(none)" || cell == "(blank)")
      column.nulls.push_back(row);
    column.ends_with_statistic =
        kind == SideColumn::kText && statistic_named(cell) != Statistic::kNone;
    if (kind != SideColumn::kText) return;
    if (const RowMark mark = mark_of(cell); mark != RowMark::kNone)
      column.marks.emplace_back(row, mark);
  }
};

RowNames::RowNames(CsvTable& table, const std::function<void()>& read_row) : table_(table) {
  bool is_leading = true;
  for (std::size_t place = 0; place < table.names().size() && !table.takes_every_row(); ++place) {
    is_leading = is_leading && !table.is_wanted(place);
    if (place != table.label_place() &&
        (table.is_wanted(place) || columns_.size() >= kMostSideColumns)) {
      continue;
    }
    columns_.push_back({.place = place, .is_leading = is_leading});
  }
  std::vector<Survey> surveys(columns_.size());
  while (table.next()) {
    lines_.push_back(table.line());
    for (std::size_t i = 0; i < columns_.size(); ++i)
      surveys[i].add(columns_[i], table.cells()[columns_[i].place]);
    try {
      read_row();
    } catch (const InputError& error) {
      throw InputError(error.what() + table.summary_hint());
    }
  }
  settle(surveys);
}

void RowNames::settle(const std::vector<Survey>& surveys) {
  std::pair<int, std::size_t> best;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    SideColumn& column = columns_[i];
    const auto& kinds = surveys[i].kinds;
    if (column.counts.size() < size()) column.counts = std::vector<long>();
    if (2 * kinds[SideColumn::kEmpty] <= size()) {
      column.kind = static_cast<SideColumn::Kind>(std::max_element(kinds.begin() + 1, kinds.end()) -
                                                  kinds.begin());
      if (is_heading_of_time(table_.names()[column.place])) column.kind = SideColumn::kTime;
    }
    // The labels; else the text with most different cells; else the first column that leads.
    std::pair<int, std::size_t> merit;
    if (column.place == table_.label_place()) {
      merit.first = 3;
    } else if (column.kind == SideColumn::kText) {
      merit.second = count_distinct(column.keys);
      merit.first = merit.second > 1 ? 2 : 0;
    } else if (column.is_leading && column.kind != SideColumn::kEmpty) {
      merit.first = 1;
    }
    if (merit.first == 0 || merit <= best) continue;
    best = merit;
    naming_ = &column;
  }
  marks_.assign(size(), RowMark::kNone);
  for (const SideColumn& column : columns_) {
    const bool names_rows = &column == naming_ || column.place == 0;
    // A word in every row says what the numbers are, as under a heading "statistic".
    if ((!names_rows && !column.is_leading) || column.marks.size() == size()) continue;
    for (const auto& [row, mark] : column.marks) {
      if (names_rows) marks_[row] = std::max(marks_[row], mark);
      if (mark == RowMark::kTotal) marks_[row] = std::max(marks_[row], RowMark::kHint);
    }
  }
  if (naming_ == nullptr || naming_->kind == SideColumn::kEmpty) return;
  for (std::size_t row = 0; row < size(); ++row) {
    if (naming_->keys[row] == 0) marks_[row] = std::max(marks_[row], RowMark::kBlank);
  }
}

bool RowNames::is_in_series(std::size_t row) const {
  if (naming_ == nullptr) return false;
  const std::vector<std::uint64_t>& keys = naming_->keys;
  return (row > 0 && keys[row] == keys[row - 1] + 1) ||
         (row + 1 < size() && keys[row] + 1 == keys[row + 1]);
}

std::string RowNames::name_among(const std::vector<std::string>& cells) const {
  if (naming_ == nullptr) return "";
  const std::string& name = cells[naming_->place];
  return name.empty() && !table_.is_wanted(0) ? cells.front() : name;
}

Labels RowNames::names_of(const RowList& rows) const {
  std::vector<std::size_t> lines;
  for (std::size_t i = 0; i < std::min(rows.size(), Citation::kMostCited); ++i)
    lines.push_back(line(rows[i]));
  Labels names(rows.size());
  if (rows.empty()) return names;
  std::ranges::transform(table_.cells_on(lines), names.begin(),
                         [&](const Cells& cells) { return name_among(cells); });
  return names;
}

void RowNames::note(RowList rows, std::string_view remark) const {
  if (rows.empty()) return;
  std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  const Labels names = names_of(rows);
  Citation cited;
  for (std::size_t i = 0; i < rows.size(); ++i) cited.add_line(line(rows[i]), names[i]);
  table_.note(fmt::format("{} {}", cited.lines(), remark));
}

void RowNames::leave_out(const RowList& rows, std::string_view why) const {
  const Labels names = names_of(rows);
  for (std::size_t i = 0; i < rows.size(); ++i) table_.leave_out(line(rows[i]), names[i], why);
}

void RowNames::refuse_as_summary(std::size_t row, std::string_view why) const {
  table_.refuse_as_summary(line(row), name_among(table_.cells_on({line(row)}).front()), why);
}

}  // namespace armbound
