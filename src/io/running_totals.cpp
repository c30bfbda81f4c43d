// Rows whose counts include those of the earlier rows of their arm.

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "src/io/arm_rows.hpp"
#include "src/io/text.hpp"

namespace armbound {
namespace {

/// The first of the rows that has less of some count than the one before it.
std::optional<std::size_t> first_fall(const RowCounts& counts, const RowList& rows) {
  for (std::size_t i = 1; i < rows.size(); ++i) {
    for (std::size_t column = 0; column < counts.columns.size(); ++column) {
      if (counts.at(column, rows[i]) < counts.at(column, rows[i - 1])) return rows[i];
    }
  }
  return std::nullopt;
}

RowList in_order_of_size(const RowCounts& counts, RowList rows) {
  std::ranges::sort(rows, [&](std::size_t a, std::size_t b) {
    for (const std::vector<long>* column : counts.columns) {
      if ((*column)[a] != (*column)[b]) return (*column)[a] < (*column)[b];
    }
    return a < b;
  });
  return rows;
}

/// Whether the counts never fall, and grow by half or more. With dates, the last may come first.
bool climbs(const RowCounts& counts, RowList rows, bool has_times) {
  if (has_times && counts.size(rows.front()) > counts.size(rows.back())) std::ranges::reverse(rows);
  return !first_fall(counts, rows) && 2 * counts.size(rows.back()) >= 3 * counts.size(rows.front());
}

bool is_of_times(const SideColumn& column) { return column.kind == SideColumn::kTime; }

/// A row whose times are all those of another of the rows, if the table has times.
std::optional<std::size_t> repeated_time(const RowNames& names, const RowList& rows) {
  if (std::ranges::none_of(names.columns(), is_of_times)) return std::nullopt;
  std::unordered_set<std::uint64_t> seen;
  for (const std::size_t row : rows) {
    constexpr std::uint64_t kMixer = 0x9E3779B97F4A7C15;
    std::uint64_t key = 0;
    for (const SideColumn& column : names.columns()) {
      if (is_of_times(column)) key = key * kMixer + column.keys[row];
    }
    if (!seen.insert(key).second) return row;
  }
  return std::nullopt;
}

}  // namespace

void question_running_totals(const RowNames& names, const RowCounts& counts,
                             const std::vector<RowList>& arms) {
  constexpr std::string_view kRemedy =
      "give --rows cumulative to take each arm's greatest row, or --rows separate to add them up";
  CsvTable& table = names.table();
  const auto several =
      std::ranges::find_if(arms, [](const RowList& arm) { return arm.size() > 1; });
  if (several == arms.end()) return;
  const bool has_times = std::ranges::any_of(names.columns(), is_of_times);
  for (std::size_t column = 0; column < table.columns(); ++column) {
    if (!is_heading_of_running_total(table.heading(column))) continue;
    const auto falls = [&](const RowList& arm) {
      return first_fall(counts, in_order_of_size(counts, arm)).has_value();
    };
    if (has_times || std::ranges::none_of(arms, falls)) {
      table.refuse_cell(column,
                        fmt::format("an arm has several rows, and the heading says that they are "
                                    "running totals: {}",
                                    kRemedy),
                        names.line((*several)[1]));
    }
    return table.note(
        fmt::format("the rows of each arm are added up, though {} suggests running "
                    "totals: {}",
                    quoted_name(table.heading(column)), kRemedy));
  }
  // Two rows without dates are more likely a small group and a large one.
  const std::size_t fewest = has_times ? 2 : 3;
  bool is_telling = false;
  for (const RowList& arm : arms) {
    if (arm.size() == 1) continue;
    if (!climbs(counts, arm, has_times)) return;
    is_telling = is_telling || (arm.size() >= fewest && counts.size(arm[1]) > 0);
  }
  if (is_telling) {
    table.note(fmt::format(
        "the rows of each arm are added up, though its counts only grow, as running totals do: {}",
        kRemedy));
  }
}

RowList final_rows(const RowNames& names, const RowCounts& counts,
                   const std::vector<RowList>& arms) {
  RowList finals;
  for (const RowList& arm : arms) {
    const RowList rows = in_order_of_size(counts, arm);
    const auto refuse = [&](std::optional<std::size_t> row, std::string_view fault) {
      if (!row) return;
      names.table().refuse_line(
          names.line(*row),
          fmt::format("with --rows cumulative an arm's rows must be one series of running totals, "
                      "but this one {}: keep each series' last row with --skip-lines, and give "
                      "--rows separate",
                      fault));
    };
    refuse(repeated_time(names, arm), "has the date of another");
    refuse(first_fall(counts, rows), "has a count below that of a smaller row");
    finals.push_back(rows.back());
  }
  return finals;
}

}  // namespace armbound
