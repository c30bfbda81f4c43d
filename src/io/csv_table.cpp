// A table's columns and rows. What it says of them is in csv_messages.cpp.

#include "src/io/csv_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "proofs-check/limits.hpp"
#include "src/io/summary_words.hpp"
#include "src/io/text.hpp"
#include "src/io/written_number.hpp"

namespace armbound {
namespace {

std::vector<std::string_view> names_wanted(const std::vector<WantedColumn>& wanted,
                                           const std::optional<std::string>& label) {
  std::vector<std::string_view> names(wanted.size());
  std::ranges::transform(wanted, names.begin(), [](const auto& one) { return trim(one.name); });
  if (label) names.push_back(trim(*label));
  return names;
}

/// As the clients of databases, and Markdown, draw one.
bool is_ruled_line(const Cells& cells) {
  const auto is_drawn = [](const std::string& cell) {
    return cell.find_first_not_of("-+=:") == std::string::npos;
  };
  return std::ranges::all_of(cells, is_drawn) &&
         std::ranges::any_of(cells, [](const std::string& cell) { return cell.size() > 2; });
}

}  // namespace

CsvTable::CsvTable(const CsvFile& file, const std::vector<WantedColumn>& wanted,
                   const std::optional<std::string>& label)
    : file_(file),
      name_(display_name(file.path)),
      text_(read_encoded_text(file.path, file.encoding)),
      shape_{naming(name_, [&] { return find_header(text_, names_wanted(wanted, label)); }), {}},
      headings_(names()),
      records_(text_, delimiter()) {
  shape_.kinds.resize(names().size());
  while (records_.line() < shape_.header.line) advance(records_);
  const std::vector<std::string_view> asked = names_wanted(wanted, label);
  if (std::ranges::count(asked, "") > 0 && !names().front().empty()) add_unnamed_column();
  for (const WantedColumn& column : wanted) want(column);
  if (label) label_place_ = find_column(*label);
  if (shift_ == 0 && naming(name_, [&] { return shape_.has_row_names(text_); })) {
    add_unnamed_column();
    note("the header is one cell short, so the first column is read as the names of the rows");
  }
  if (std::ranges::all_of(asked, [](std::string_view name) { return name.starts_with('#'); }))
    note(fmt::format("line {} is read as the header", shape_.header.line));
}

void CsvTable::add_unnamed_column() {
  shift_ = 1;
  shape_.header.names.insert(shape_.header.names.begin(), "");
  shape_.kinds.insert(shape_.kinds.begin(), ColumnKind::kUnwanted);
  for (std::size_t& place : places_) ++place;
  if (label_place_) ++*label_place_;
}

void CsvTable::want(const WantedColumn& column) {
  const std::size_t place = find_column(column.name);
  if (is_wanted(place))
    throw InputError("the column {} is asked for twice", excerpt(trim(column.name)));
  places_.push_back(place);
  shape_.kinds[place] = column.kind;
  units_.push_back(unit_in_heading(names()[place]));
}

std::size_t CsvTable::find_column(std::string_view name) const {
  if (trim(name).empty()) return 0;
  try {
    return headings_.place_of(name) + shift_;
  } catch (const InputError& error) {
    const bool is_garbled = !file_.encoding.empty() && names().size() == 1;
    refuse_line(
        shape_.header.line,
        fmt::format("{}{}", error.what(), is_garbled ? "; is this file in that --encoding?" : ""));
  }
}

bool CsvTable::advance(CsvRecords& records) const {
  return naming(name_, [&] { return records.next(); });
}

bool CsvTable::next() {
  while (advance(records_)) {
    if (!is_kept()) continue;
    if (label_place_) labels_.push_back(label_at(*label_place_));
    return true;
  }
  return false;
}

bool CsvTable::is_skipped(std::size_t line) const {
  return std::ranges::any_of(file_.skipped_lines, [&](const LineRange& range) {
    return range.first <= line && line <= range.last;
  });
}

bool CsvTable::is_in_footer(const CsvRecords& row) const {
  if (!footer_line_ && shape_.may_begin_footer(row))
    footer_line_ = naming(name_, [&] { return shape_.footer_line(text_); });
  return footer_line_ && row.line() >= *footer_line_;
}

bool CsvTable::is_kept() {
  if (is_skipped(line())) {
    left_out_["by --skip-lines"].add_line(line(), row_name());
    return false;
  }
  const bool is_first = std::exchange(is_first_row_, false);
  // A word for an outcome could pass for a unit.
  const bool may_be_units = is_first && cells().size() == names().size() &&
                            (!file_.success_value || is_missing(cell(columns() - 1)));
  std::string_view why;
  if (is_in_footer(records_)) {
    why = "as a footer";
  } else if (is_first && is_ruled_line(cells())) {
    why = "as a line under the header";
  } else if (may_be_units && shape_.is_of_units(cells())) {
    why = "as a row of units";
  } else if (names().size() > 1 && cells() == names()) {
    why = "as a repeat of the header";
  } else {
    if (shape_.is_named_at_end(cells())) records_.move_last_cell_to_front();
    if (cells().size() != names().size()) fit_to_header();
    return allows_gaps_ || is_kept_with_missing_cells();
  }
  leave_out(line(), row_name(), why);
  return false;
}

/// Programs drop the empty cells at the end of a row, or add some. But a row is also too long, or
/// the others too short, if a separator in it was meant as text.
void CsvTable::fit_to_header() {
  const std::size_t size = cells().size();
  const bool is_long = size > names().size();
  bool is_harmless = !is_long || std::all_of(cells().begin() + std::ssize(names()), cells().end(),
                                             std::mem_fn(&std::string::empty));
  bool lacks_named_cell = false;
  const bool is_meant = file_.missing != CsvFile::Missing::kRefused;
  for (std::size_t place = size; place < names().size(); ++place) {
    if ((is_wanted(place) || place == label_place_) && !allows_gaps_ && !is_meant)
      is_harmless = false;
    lacks_named_cell = lacks_named_cell || (!is_wanted(place) && !names()[place].empty());
  }
  const bool could_be_meant = !is_long || is_harmless;
  if (is_harmless && !is_meant && !may_have_cut_numbers_)
    may_have_cut_numbers_ = naming(name_, [&] { return shape_.may_have_cut_numbers(text_); });
  if (is_harmless && (is_meant || !*may_have_cut_numbers_)) {
    if (lacks_named_cell) short_rows_.add_line(line(), row_name());
    return records_.resize(names().size());
  }
  std::string hint = is_long ? "; put a cell that holds the separator in quotes" : "";
  if (file_.is_of_arms && could_be_meant) {
    hint += "; give --missing skip if rows differ only by empty cells at their ends";
  } else if (file_.is_of_arms && size == names().size() + 1 && shift_ == 0) {
    hint += "; ask for the column '' if each row begins with a name that the header lacks";
  }
  refuse_line(line(),
              fmt::format("the row {} has {} cell{}, but the header on line {} has {}{}{}{}",
                          excerpt(row_name()), size, size == 1 ? "" : "s", shape_.header.line,
                          names().size(), hint, skip_hint(line()), summary_hint()));
}

bool CsvTable::is_kept_with_missing_cells() {
  std::size_t numbers = 0;
  std::size_t missing = 0;
  bool are_counts = true;
  const auto is_nameless = [&](const std::string& name) {
    return name.empty() || (file_.missing == CsvFile::Missing::kSkipped && may_be_null(name));
  };
  bool lacks_name = requires_labels_ && is_nameless(cells()[label_place_.value()]);
  for (std::size_t column = 0; column < columns(); ++column) {
    lacks_name = lacks_name || (kind_of(column) == ColumnKind::kName && is_nameless(cell(column)));
    if (!holds_numbers(kind_of(column))) continue;
    ++numbers;
    missing += is_missing(cell(column)) && cell(column) != file_.success_value ? 1 : 0;
    are_counts = are_counts && holds_counts(kind_of(column));
  }
  if (missing == 0 && !lacks_name) return true;
  if (file_.missing == CsvFile::Missing::kSkipped) {
    left_out_["by --missing skip"].add_line(line(), row_name());
    return false;
  }
  // Missing or zero, a row with no count at all adds nothing.
  const bool is_void = are_counts && numbers > 1 && file_.missing != CsvFile::Missing::kZero;
  const bool is_summary = !takes_every_row() && is_outright(mark_of(row_name()));
  if (missing < numbers || !(is_void || is_summary)) return true;
  leave_out(line(), row_name(), "for lack of numbers");
  return false;
}

const std::string& CsvTable::row_name() const {
  return *std::ranges::find_if_not(cells(), &std::string::empty);
}

void CsvTable::reread(const std::function<bool(const CsvRecords&)>& visit) const {
  CsvRecords row(text_, delimiter());
  while (advance(row)) {
    if (row.line() <= shape_.header.line || is_skipped(row.line())) continue;
    if (is_in_footer(row) || !visit(row)) return;
  }
}

std::vector<Cells> CsvTable::cells_on(const std::vector<std::size_t>& lines) const {
  std::vector<Cells> rows;
  reread([&](const CsvRecords& row) {
    if (row.line() == lines[rows.size()]) rows.emplace_back(row.cells()).resize(names().size());
    return rows.size() < lines.size();
  });
  return rows;
}

std::string CsvTable::label_at(std::size_t place) const {
  if (is_utf8(cells()[place])) return label_from(cells()[place]);
  throw InputError("{}: the label cannot be read{}", place_at(line(), place), kEncodingHint);
}

void CsvTable::require_rows_within_arm_limit() const {
  const std::size_t line_ends =
      std::ranges::count_if(text_, [](char c) { return c == '\n' || c == '\r'; });
  if (line_ends <= limits::kArms) return;
  std::size_t rows = 0;
  reread([&](const CsvRecords& row) {
    if (++rows <= limits::kArms) return true;
    refuse_line(row.line(), fmt::format("there are more than the limit of {} arms", limits::kArms));
  });
}

}  // namespace armbound
