#include "src/io/arm_rows.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "src/io/text.hpp"

namespace armbound {
namespace {

/// How the cells of a column repeat. Empty cells do not count.
struct Repeats {
  const SideColumn* column = nullptr;
  std::size_t distinct = 0;
  /// The different cells that are in several rows.
  std::size_t repeated = 0;
  /// The rows that have the cell of another row, and whether they are most of the rows.
  std::size_t shared = 0;
  bool is_mostly = false;
  /// The first row that repeats a cell, and the row that it repeats.
  std::size_t again = 0;
  std::size_t first = 0;

  /// As the names of arms do when each arm has several rows.
  [[nodiscard]] bool is_grouping() const {
    return is_mostly && distinct > 1 && 2 * repeated >= distinct;
  }
};

Repeats repeats_in(const SideColumn& column, const RowList& rows) {
  std::vector<std::pair<std::uint64_t, std::size_t>> cells;
  for (const std::size_t row : rows) {
    if (column.keys[row] != 0) cells.emplace_back(column.keys[row], row);
  }
  std::ranges::sort(cells);
  Repeats found{.column = &column};
  for (std::size_t begin = 0, end = 0; begin < cells.size(); begin = end) {
    while (end < cells.size() && cells[end].first == cells[begin].first) ++end;
    ++found.distinct;
    if (end - begin == 1) continue;
    if (found.shared == 0 || cells[begin + 1].second < found.again) {
      found.first = cells[begin].second;
      found.again = cells[begin + 1].second;
    }
    ++found.repeated;
    found.shared += end - begin;
  }
  found.is_mostly = 2 * found.shared > rows.size();
  return found;
}

struct RepeatFinding {
  Repeats repeats;
  bool is_refused = false;
};

/// Without a column of labels: the column that names the arms, if it repeats.
RepeatFinding infer_repeats(const std::vector<Repeats>& columns, const Repeats& naming,
                            bool has_times) {
  const bool is_numbered = std::ranges::any_of(columns, [](const Repeats& one) {
    return one.shared == 0 && one.distinct > 1 && one.column->is_leading &&
           one.column->kind == SideColumn::kWhole;
  });
  const bool has_repeated_times = std::ranges::any_of(columns, [](const Repeats& one) {
    return one.column->kind == SideColumn::kTime && one.is_grouping();
  });
  if (naming.column->kind == SideColumn::kText) {
    if (naming.is_grouping()) return {naming, !is_numbered && (has_times || columns.size() == 1)};
    if (naming.shared > 0 && !is_numbered) return {naming};
    if (!has_repeated_times) return {};
  }
  // Arms may be named by numbers; and a column of remarks may differ in every row.
  const auto grouping = std::ranges::find_if(columns, [&](const Repeats& one) {
    return one.is_grouping() && one.column->kind != SideColumn::kTime &&
           (has_times ? one.column->is_leading || one.column->kind == SideColumn::kWhole
                      : one.column->is_leading && !is_numbered);
  });
  if (grouping != columns.end()) {
    return {*grouping, has_repeated_times && grouping->column->is_leading && !is_numbered &&
                           naming.column->kind != SideColumn::kText};
  }
  return {naming.column->kind != SideColumn::kMeasure && !is_numbered ? naming : Repeats{}};
}

}  // namespace

void question_repeats(const RowNames& names, const RowList& rows, bool are_counts) {
  CsvTable& table = names.table();
  if (names.naming() == nullptr) return;
  const Repeats naming = repeats_in(*names.naming(), rows);
  const bool is_labelled = table.label_place().has_value();
  if (is_labelled && naming.shared == 0) return;
  std::vector<Repeats> columns;
  bool has_times = false;
  for (const SideColumn& column : names.columns()) {
    if (column.kind == SideColumn::kEmpty) continue;
    columns.push_back(&column == names.naming() ? naming : repeats_in(column, rows));
    has_times = has_times || (column.kind == SideColumn::kTime && columns.back().distinct > 1);
  }
  const auto [repeats, is_refused] =
      is_labelled
          ? RepeatFinding{naming, naming.is_grouping() ||
                                      (naming.is_mostly && naming.distinct == 1 && has_times)}
          : infer_repeats(columns, naming, has_times);
  if (repeats.shared == 0) return;
  const std::size_t place = repeats.column->place;
  const std::string what =
      fmt::format("labels repeat in column {}, in {} of the {} rows: {} is on lines {} and {}",
                  quoted_name(table.names()[place]), repeats.shared, rows.size(),
                  quoted_name(table.cells_on({names.line(repeats.first)}).front()[place]),
                  names.line(repeats.first), names.line(repeats.again));
  const std::string remedy = fmt::format(
      "--arm-column {}{} to pool the rows of each arm", quoted_name(table.names()[place]),
      are_counts ? "" : ", with counts or with --reward-column,");
  if (!is_refused)
    return table.note(fmt::format("{}. Each row is read as an arm: give {}", what, remedy));
  table.refuse_line(
      names.line(repeats.again),
      fmt::format("{}. Give {}, or --every-row if each row is an arm of its own", what, remedy));
}

}  // namespace armbound
