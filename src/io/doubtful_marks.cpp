#include "src/io/doubtful_marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "src/io/currencies.hpp"
#include "src/io/text.hpp"

namespace armbound {
namespace {

constexpr double kThousand = 1000;
/// From this ratio on, a thousand times a cell is nearer to another cell than it is itself.
constexpr double kFarLarger = 32;

std::string_view name_of_mark(char mark) { return mark == ',' ? "comma" : "point"; }

/// Without its sign and its %.
std::string_view figures_of(const WrittenNumber& number) {
  std::string_view figures = number.plain;
  if (figures.starts_with('-')) figures.remove_prefix(1);
  if (number.is_percentage()) figures.remove_suffix(1);
  return figures;
}

double size_of(std::string_view figures) {
  double size = 0;
  std::from_chars(figures.begin(), figures.end(), size);
  return size;
}

}  // namespace

DoubtfulMarks::DoubtfulMarks(CsvTable& table) : table_(table), columns_(table.columns()) {
  table.reread([&](const CsvRecords& row) {
    weigh_row(row);
    return true;
  });
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    const bool is_count = holds_counts(table.kind_of(column));
    has_whole_count_ = has_whole_count_ || (is_count && columns_[column].whole);
    for (std::size_t i = 0; i < file_.size(); ++i) {
      const MarkEvidence& seen = columns_[column].marks[i];
      file_[i].is_decimal = file_[i].is_decimal || seen.decimal || seen.is_percentage;
      file_[i].is_decimal_in_counts = file_[i].is_decimal_in_counts || (is_count && seen.decimal);
      file_[i].groups_counts = file_[i].groups_counts || (is_count && seen.has_tail);
    }
  }
}

void DoubtfulMarks::weigh_row(const CsvRecords& row) {
  double largest_whole = 0;
  std::vector<std::pair<MarkEvidence*, double>> doubts;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    const std::size_t place = table_.place_of(column);
    if (!holds_numbers(table_.kind_of(column)) || place >= row.cells().size()) continue;
    const std::string& cell = row.cells()[place];
    const std::optional<WrittenNumber> number = written_number(cell, table_.unit_of(column));
    if (!number) continue;
    Evidence& all = columns_[column];
    if (!number->currency.empty()) all.currency = number->currency;
    const std::string_view figures = figures_of(*number);
    const double size = size_of(figures);
    if (number->mark == 0) {
      if (!is_digits(figures)) continue;
      if (size > all.whole.size) all.whole = {cell, row.line(), size};
      largest_whole = std::max(largest_whole, size);
      continue;
    }
    MarkEvidence& seen = all.of(number->mark);
    if (!number->is_doubtful) {
      if (!seen.decimal || size > seen.decimal.size) seen.decimal = {cell, row.line(), size};
      seen.is_grouped = seen.is_grouped || number->is_grouped;
      continue;
    }
    if (!seen.doubtful || size < seen.doubtful.size) seen.doubtful = {cell, row.line(), size};
    seen.is_padded = seen.is_padded || figures.ends_with('0');
    seen.has_tail = seen.has_tail || !figures.ends_with("000");
    seen.is_percentage = seen.is_percentage || number->is_percentage();
    doubts.emplace_back(&seen, size);
  }
  for (const auto& [seen, size] : doubts)
    seen->is_exceeded = seen->is_exceeded || size < largest_whole;
}

bool DoubtfulMarks::parts_thousands(std::size_t column, char mark) {
  std::optional<bool>& verdict = columns_[column].of(mark).verdict;
  if (!verdict) verdict = judge(column, mark);
  return *verdict;
}

bool DoubtfulMarks::judge(std::size_t column, char mark) {
  const char stated = table_.file().decimal_mark;
  if (stated == 0)
    return holds_counts(table_.kind_of(column)) ? judge_count(column, mark)
                                                : judge_number(column, mark);
  const Evidence& all = columns_[column];
  if (const Cell& other = all.of(other_mark(stated)).decimal; other && !all.of(stated).decimal) {
    table_.refuse_cell(
        column,
        fmt::format("{} goes with a decimal {}, but --decimal-mark is {}", excerpt(other.text),
                    name_of_mark(other_mark(stated)), name_of_mark(stated)),
        other.line);
  }
  return mark != stated;
}

/// A count is no decimal, so the doubt is only whether 2.000 is two, with a fixed number of places.
bool DoubtfulMarks::judge_count(std::size_t column, char mark) {
  const Evidence& all = columns_[column];
  const MarkEvidence& seen = all.of(mark);
  const FileEvidence& own = in_file(mark);
  const FileEvidence& other = in_file(other_mark(mark));
  if (seen.decimal) return false;
  if (other.groups_counts || (own.is_decimal_in_counts && (seen.has_tail || all.whole)))
    refuse(column, mark, all.of(other_mark(mark)).doubtful);
  if (seen.is_exceeded && table_.kind_of(column) == ColumnKind::kMostOfRow) return true;
  if (seen.has_tail || all.whole) {
    // With the usual decimal mark, they may be no counts at all.
    if (mark == usual_mark() && !is_tabbed() && !other.is_decimal) note(column, mark, true);
    return true;
  }
  if (own.is_decimal_in_counts) return false;
  if (own.groups_counts || (other.is_decimal && !own.is_decimal)) return true;
  if (mark != usual_mark() && !own.is_decimal && (has_whole_count_ || mark == table_.delimiter()))
    return true;
  refuse(column, mark, {});
}

bool DoubtfulMarks::judge_number(std::size_t column, char mark) {
  const Evidence& all = columns_[column];
  const MarkEvidence& seen = all.of(mark);
  const MarkEvidence& other = all.of(other_mark(mark));
  if (seen.decimal && other.decimal) refuse(column, mark, other.decimal);
  if (seen.decimal) return false;
  if (is_priced_whole(all.currency)) return true;
  if (other.decimal) {
    // Beside 0,5 alone, 1.234 may be a slip of the hand.
    const bool is_near = kFarLarger * other.decimal.size >= kThousand * seen.doubtful.size;
    if (is_near || other.is_grouped || mark == table_.delimiter() || !all.currency.empty())
      return true;
    refuse(column, mark, other.decimal);
  }
  if (in_file(mark).is_decimal) {
    if (all.whole.size >= kFarLarger * seen.doubtful.size) refuse(column, mark, all.whole);
    return false;
  }
  if (in_file(mark).groups_counts || in_file(other_mark(mark)).is_decimal) {
    if (all.currency.empty()) note(column, mark, true);
    return true;
  }
  return judge_by_custom(column, mark);
}

/// No cell that is read shows the decimal mark.
bool DoubtfulMarks::judge_by_custom(std::size_t column, char mark) {
  constexpr double kThreeDigits = 100;
  const Evidence& all = columns_[column];
  const MarkEvidence& seen = all.of(mark);
  const Cell& whole = all.whole;
  const bool has_point = is_priced_with_point(all.currency);
  if (has_point && mark == ',') return true;
  const bool is_among_hundreds =
      whole.size >= kThreeDigits && (seen.is_padded || whole.size >= 2 * seen.doubtful.size);
  if (mark != usual_mark() && !has_point) {
    // Tabs go with either mark. A whole number like 2400 shows that thousands are not parted.
    const bool has_sign = is_among_hundreds && !is_tabbed();
    const bool is_likely = has_sign || contrary_to(mark) || !all.currency.empty();
    if (!is_likely || whole.size >= kThousand || !table_.shows_notes()) refuse(column, mark, whole);
    note(column, mark, true);
    return true;
  }
  // 1.250 € is how much of Europe writes thousands, and how fuel is priced.
  const bool has_foreign_point = mark == '.' && !all.currency.empty() && !has_point;
  if (has_foreign_point || is_among_hundreds || whole.size >= kFarLarger * seen.doubtful.size)
    refuse(column, mark, whole);
  // Without tabs, a cell like 1,5 may as well be a list or a version.
  const Cell& contrary = contrary_to(mark);
  if (is_tabbed() && contrary) refuse(column, mark, contrary);
  const bool is_money =
      !all.currency.empty() || !currency_around(table_.unit_of(column), "").empty();
  if (is_tabbed() || contrary || whole || is_money) note(column, mark, false);
  return false;
}

bool DoubtfulMarks::is_tabbed() const {
  return table_.delimiter() == '\t' && table_.names().size() > 1;
}

/// A cell of any column, asked for or not, that has the other decimal mark.
const DoubtfulMarks::Cell& DoubtfulMarks::contrary_to(char mark) {
  std::optional<Cell>& found = contrary_[mark == ',' ? 1 : 0];
  if (found) return *found;
  found = Cell();
  table_.reread([&](const CsvRecords& row) {
    for (const std::string& cell : row.cells()) {
      const std::optional<WrittenNumber> number = written_number(cell);
      if (!number || number->mark != other_mark(mark) || number->is_doubtful ||
          number->plain.find('.') == std::string::npos) {
        continue;
      }
      found = {cell, row.line(), 0};
      return false;
    }
    return true;
  });
  return *found;
}

void DoubtfulMarks::note(std::size_t column, char mark, bool as_thousands) {
  const Cell& cell = columns_[column].of(mark).doubtful;
  table_.note(fmt::format(
      "{} on line {} is read as {}, and so are its like in column {}: if they are {}, give "
      "--decimal-mark {}",
      excerpt(cell.text), cell.line, as_thousands ? "thousands" : "a decimal",
      quoted_name(table_.heading(column)), as_thousands ? "decimals" : "thousands",
      name_of_mark(as_thousands ? mark : other_mark(mark))));
}

void DoubtfulMarks::refuse(std::size_t column, char mark, const Cell& beside) const {
  const Cell& cell = columns_[column].of(mark).doubtful;
  table_.refuse_cell(
      column,
      fmt::format(
          "{} could be a decimal or thousands{}: give --decimal-mark {} if it is a "
          "decimal, or --decimal-mark {} if it is thousands",
          excerpt(cell.text),
          beside ? fmt::format(", as line {} has {}", beside.line, excerpt(beside.text)) : "",
          name_of_mark(mark), name_of_mark(other_mark(mark))),
      cell.line);
}

}  // namespace armbound
