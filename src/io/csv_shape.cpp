#include "src/io/csv_shape.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "src/io/outcome_words.hpp"
#include "src/io/summary_words.hpp"
#include "src/io/text.hpp"
#include "src/io/written_number.hpp"

namespace armbound {
namespace {

constexpr std::size_t kNoLine = std::numeric_limits<std::size_t>::max();

/// Shows the rows under the header for as long as `visit` returns true.
template <class Visit>
void visit_rows(std::string_view text, const CsvHeader& header, Visit visit) {
  CsvRecords row(text, header.delimiter);
  while (row.next()) {
    if (row.line() > header.line && !visit(row)) return;
  }
}

std::size_t first_filled(const Cells& cells) {
  return std::ranges::find_if_not(cells, &std::string::empty) - cells.begin();
}

/// Whether some of the columns of numbers have one, and whether all have one or nothing.
struct NumbersFound {
  bool some = false;
  bool all = true;
};

/// With the row moved left by `shift` cells.
NumbersFound numbers_in(const Cells& cells, const CsvShape& shape, std::size_t shift = 0) {
  NumbersFound found;
  for (std::size_t place = 0; place < shape.kinds.size(); ++place) {
    if (!holds_numbers(shape.kinds[place]) || place + shift >= cells.size()) continue;
    const std::string& cell = cells[place + shift];
    const bool is_value = written_number(cell) || truth_of(cell);
    found.some = found.some || is_value;
    found.all = found.all && (is_value || is_missing(cell));
  }
  return found;
}

std::size_t count_words_in(std::string_view cell) { return std::ranges::count(cell, ' ') + 1; }

bool is_decoration(std::string_view cell) {
  return cell.find_first_not_of("#*`-=_ ") == std::string_view::npos;
}

bool is_prose(std::string_view cell) {
  return count_words_in(cell) > 2 || cell.find(':') != std::string_view::npos ||
         cell.find_first_of("#*`") == 0 || cell.starts_with("©");
}

/// Whether the row could be in a footer, once that has begun.
bool lacks_data(const CsvRecords& row, const CsvShape& shape) {
  const Cells& cells = row.cells();
  const std::size_t first = first_filled(cells);
  const std::string& lead = cells[first];
  const bool is_alone = std::ranges::count_if(cells, &std::string::empty) + 1 == std::ssize(cells);
  const bool is_ragged = cells.size() != shape.kinds.size();
  if (!(is_alone || is_ragged || lead.ends_with(':')) || written_number(lead)) return false;
  if (is_alone) return true;
  if (is_ragged && (lead.starts_with("# ") || (row.follows_blank() && count_words_in(lead) > 2)))
    return true;
  return !numbers_in(cells, shape).some;
}

bool has_digits_astride_comma(const Cells& cells, std::size_t place) {
  return place + 1 < cells.size() && !cells[place].empty() &&
         is_digits(cells[place].substr(cells[place].size() - 1)) &&
         is_digits(cells[place + 1].substr(0, 1));
}

}  // namespace

bool CsvShape::has_row_names(std::string_view text) const {
  constexpr std::size_t kRowsSeen = 100;
  std::size_t rows = 0;
  bool is_longer = true;
  bool fills_last = false;
  bool fits_only_so = false;
  bool is_numbered = true;
  bool may_be_cut = header.delimiter == ',';
  std::set<std::string> names;
  std::size_t first_line = 0;
  visit_rows(text, header, [&](const CsvRecords& row) {
    const Cells& cells = row.cells();
    if (cells.size() != kinds.size() + 1 || !names.insert(cells.front()).second) {
      is_longer = rows > 0 && may_begin_footer(row);
      return false;
    }
    if (++rows == 1) first_line = row.line();
    fills_last = fills_last || !cells.back().empty();
    fits_only_so =
        fits_only_so || (!numbers_in(cells, *this).all && numbers_in(cells, *this, 1).all);
    is_numbered = is_numbered && cells.front() == std::to_string(rows);
    bool has_joint = false;
    for (std::size_t place = 0; place < cells.size(); ++place)
      has_joint = has_joint || has_digits_astride_comma(cells, place);
    may_be_cut = may_be_cut && has_joint;
    return rows < kRowsSeen;
  });
  if (!is_longer || !fills_last || rows < 2) return false;
  for (std::size_t line = 1; line < first_line; ++line) take_line(text);
  return fits_only_so || (is_numbered && (!may_be_cut || text.starts_with('"')));
}

bool CsvShape::is_of_units(const Cells& cells) const {
  constexpr std::size_t kLongestUnit = 12;
  if (cells.size() != kinds.size()) return false;
  bool lacks_name = false;
  bool are_signs = true;
  for (std::size_t place = 0; place < cells.size(); ++place) {
    const std::string& cell = cells[place];
    if (cell.size() > kLongestUnit || cell.find_first_of("0123456789") != std::string::npos ||
        truth_of(cell)) {
      return false;
    }
    const bool is_sign = cell == "-" || cell == "%" || cell.find_first_of("([") == 0;
    if (holds_numbers(kinds[place])) {
      if (cell.empty() || (!is_sign && is_missing(cell))) return false;
      are_signs = are_signs && is_sign;
    } else if ((place == 0 || kinds[place] == ColumnKind::kName) && !cell.empty() && !is_sign) {
      return false;
    } else {
      are_signs = are_signs && (is_sign || cell.empty());
      lacks_name = lacks_name || place == 0 || kinds[place] == ColumnKind::kName;
    }
  }
  return lacks_name || are_signs;
}

bool CsvShape::is_named_at_end(const Cells& cells) const {
  return cells.size() == kinds.size() + 1 && cells.front().empty() &&
         !holds_numbers(kinds.front()) && mark_of(cells.back()) == RowMark::kTotal;
}

bool CsvShape::may_begin_footer(const CsvRecords& row) const {
  if (!lacks_data(row, *this)) return false;
  const Cells& cells = row.cells();
  const std::size_t first = first_filled(cells);
  const std::string& lead = cells[first];
  const bool is_value = first < kinds.size() && holds_numbers(kinds[first]);
  const bool stands_apart = is_value ? row.follows_blank() && count_words_in(lead) > 1
                                     : row.follows_blank() || cells.size() == 1;
  return stands_apart || is_prose(lead);
}

std::size_t CsvShape::footer_line(std::string_view text) const {
  using Lead = std::pair<std::size_t, std::string>;
  const auto lead_of = [](const Cells& cells) {
    return Lead(first_filled(cells), cells[first_filled(cells)]);
  };
  struct LastRow {
    std::size_t line;
    Lead lead;
    bool may_begin;
  };
  std::vector<LastRow> last_rows;
  visit_rows(text, header, [&](const CsvRecords& row) {
    if (lacks_data(row, *this)) {
      last_rows.push_back({row.line(), lead_of(row.cells()), may_begin_footer(row)});
    } else {
      last_rows.clear();
    }
    return true;
  });
  if (last_rows.empty()) return kNoLine;
  // What a wanted column has twice is an arm's name or an outcome, however many words it has.
  std::map<Lead, std::size_t> times;
  for (const LastRow& row : last_rows) {
    const auto& [place, cell] = row.lead;
    if (place < kinds.size() && kinds[place] != ColumnKind::kUnwanted && !is_decoration(cell))
      times[row.lead] = 0;
  }
  std::set<std::size_t> places;
  for (const auto& [lead, count] : times) places.insert(lead.first);
  visit_rows(text, header, [&](const CsvRecords& row) {
    for (auto place = places.begin(); place != places.end() && *place < row.cells().size();
         ++place) {
      if (const auto found = times.find({*place, row.cells()[*place]}); found != times.end())
        ++found->second;
    }
    return !places.empty();
  });
  std::size_t line = kNoLine;
  for (auto row = last_rows.rbegin(); row != last_rows.rend() && times[row->lead] < 2; ++row) {
    if (row->may_begin) line = row->line;
  }
  return line;
}

bool CsvShape::may_have_cut_numbers(std::string_view text) const {
  if (header.delimiter != ',') return false;
  const std::size_t end =
      std::find_if(kinds.rbegin(), kinds.rend(), holds_numbers).base() - kinds.begin();
  bool found = false;
  visit_rows(text, header, [&](const CsvRecords& row) {
    // The cut would have pushed digits past the last column of numbers.
    const Cells& cells = row.cells();
    if (end >= cells.size() || !written_number(cells[end])) return true;
    for (std::size_t place = 0; place < end && !found; ++place) {
      if (!holds_numbers(kinds[place]) || !has_digits_astride_comma(cells, place)) continue;
      const auto joined = written_number(cells[place] + "," + cells[place + 1]);
      found = joined && (!holds_counts(kinds[place]) || joined->is_doubtful || joined->is_grouped);
    }
    return !found;
  });
  return found;
}

}  // namespace armbound
