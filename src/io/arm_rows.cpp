#include "src/io/arm_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace armbound {
namespace {

/// Not ranks, nor the numbers of the rows.
bool may_be_sample_sizes(const SideColumn& column, const RowNames& names) {
  const std::vector<long>& counts = column.counts;
  if (counts.size() < 3 || column.kind != SideColumn::kWhole) return false;
  std::size_t steps = 0;
  for (std::size_t row = 1; row < counts.size(); ++row)
    steps += counts[row] == counts[row - 1] + 1 ? 1 : 0;
  return 2 * steps < counts.size() && std::ranges::max(counts) > static_cast<long>(names.size());
}

}  // namespace

std::vector<RowCounts> readings_of(const RowNames& names,
                                   const std::vector<RoundedColumn>& columns) {
  std::vector<RowCounts> readings;
  for (const SideColumn& column : names.columns()) {
    if (columns.size() == 1 && may_be_sample_sizes(column, names))
      readings.push_back({{&column.counts}, &columns.front()});
  }
  return readings;
}

RowCounts counts_of(const CountColumns& columns) {
  RowCounts counts;
  for (const std::vector<long>& column : columns) counts.columns.push_back(&column);
  return counts;
}

std::string unobserved_reason(std::string_view what) {
  return fmt::format("for lack of {}, and the arms that remain are numbered from 1 without a gap",
                     what);
}

RowList rows_without_totals(const RowNames& names, const RowList& totals) {
  if (!totals.empty() && !names.table().shows_notes())
    names.refuse_as_summary(totals.front(), "sums up other rows");
  names.note(totals, totals.size() == 1 ? "is left out, since the sums show that it is a total"
                                        : "are left out, since the sums show that they are totals");
  RowList rows(names.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::erase_if(rows, [&](std::size_t row) { return std::ranges::binary_search(totals, row); });
  return rows;
}

RowList arms_among(const RowNames& names, const std::vector<RowCounts>& readings,
                   const std::vector<RoundedColumn>& columns) {
  if (names.table().takes_every_row()) return rows_without_totals(names, {});
  RowList totals;
  for (const RowCounts& counts : readings) {
    if (totals.empty()) totals = certain_totals(names, counts);
  }
  if (totals.empty() && !columns.empty()) totals = certain_averages(names, columns);
  RowList rows = rows_without_totals(names, totals);
  for (const std::size_t row : rows) {
    if (!is_outright(names.mark(row))) continue;
    names.refuse_as_summary(
        row, readings.empty() ? "looks like a summary of other rows"
                              : "looks like a summary, but the other rows do not add up to it");
  }
  for (const RowCounts& counts : readings) question_sums(names, counts, rows);
  if (!columns.empty()) question_averages(names, columns, rows);
  if (names.naming() != nullptr && names.naming()->ends_with_statistic && rows.size() > 2 &&
      !names.is_in_series(names.size() - 1)) {
    names.note({names.size() - 1},
               "is named like a statistic, but each row is read as an arm: give --skip-lines for "
               "any that is a summary");
  }
  question_repeats(names, rows, columns.empty());
  return rows;
}

}  // namespace armbound
