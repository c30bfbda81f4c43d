// Tables of counts with several rows for each arm, such as one a day.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "src/io/arm_names.hpp"
#include "src/io/arm_rows.hpp"

namespace armbound {
namespace {

/// Some rows, added up.
struct Pool {
  __extension__ using Sums = std::vector<__int128>;

  Pool() = default;
  Pool(const RowCounts& counts, std::size_t row) { add(counts, row); }

  void add(const RowCounts& counts, std::size_t row) {
    sums.resize(counts.columns.size());
    for (std::size_t column = 0; column < sums.size(); ++column)
      sums[column] += counts.at(column, row);
    if (rows == 0 || counts.size(row) >= counts.size(largest)) largest = row;
    rows += counts.size(row) > 0 ? 1 : 0;
  }
  /// Whether the part, which is among these rows, has as much as the rest in every count.
  [[nodiscard]] bool is_half_in(const Pool& part, bool or_more = false) const {
    return std::ranges::equal(sums, part.sums, [&](auto whole, auto own) {
      return 2 * own == whole || (or_more && 2 * own > whole);
    });
  }

  Sums sums;
  /// Those with data.
  std::size_t rows = 0;
  std::size_t largest = 0;
};

/// Besides its name, a row is marked by "Total" or nothing in the place of its day or its group.
std::vector<RowMark> marks_in_any_column(const RowNames& names) {
  std::vector<RowMark> marks(names.size());
  for (std::size_t row = 0; row < names.size(); ++row) marks[row] = names.mark(row);
  for (const SideColumn& column : names.columns()) {
    if (column.marks.size() == names.size()) continue;
    const bool divides_rows = column.is_leading || column.kind == SideColumn::kTime;
    for (const auto& [row, mark] : column.marks) {
      const bool is_clear = divides_rows && mark == RowMark::kTotal;
      marks[row] = std::max(marks[row], is_clear ? mark : RowMark::kHint);
    }
    if (!divides_rows || column.kind == SideColumn::kEmpty) continue;
    for (std::size_t row = 0; row < names.size(); ++row) {
      if (column.keys[row] == 0) marks[row] = std::max(marks[row], RowMark::kBlank);
    }
  }
  return marks;
}

/// So is one with a word like "NULL" in any column but the `spared` one. If none is spared, so is a
/// gap in any column of text.
std::vector<RowMark> with_nulls(const RowNames& names, std::vector<RowMark> marks,
                                const SideColumn* spared = nullptr) {
  for (const SideColumn& column : names.columns()) {
    if (&column == spared || column.nulls.size() == names.size()) continue;
    for (const std::size_t row : column.nulls) marks[row] = std::max(marks[row], RowMark::kBlank);
    if (spared != nullptr || column.kind != SideColumn::kText) continue;
    for (std::size_t row = 0; row < names.size(); ++row) {
      if (column.keys[row] == 0) marks[row] = std::max(marks[row], RowMark::kBlank);
    }
  }
  return marks;
}

/// For each of the `marked` rows, how many `plain` rows it is the sum of, or 0: all, or those of
/// one arm, or those that share a cell with it, or those just above or below it.
std::vector<std::size_t> rows_summed_by(const RowNames& names, const RowCounts& counts,
                                        const RowList& marked, const RowList& plain) {
  std::vector<std::size_t> summed(marked.size());
  const RunSums sums(counts, plain, 0);
  for (std::size_t i = 0; i < marked.size(); ++i) {
    const std::size_t at = std::ranges::lower_bound(plain, marked[i]) - plain.begin();
    if (sums.adds_up(sums.all(), marked[i])) summed[i] = plain.size();
    for (const auto& run : {sums.ending_at(at, marked[i]), sums.beginning_at(at, marked[i])}) {
      if (run) summed[i] = std::max(summed[i], run->size());
    }
  }
  for (const SideColumn& column : names.columns()) {
    const bool is_of_arms = &column == names.naming();
    std::map<std::uint64_t, Pool> groups;
    for (const std::size_t row : marked) groups[column.keys[row]];
    for (const std::size_t row : plain) {
      if (is_of_arms || groups.contains(column.keys[row]))
        groups[column.keys[row]].add(counts, row);
    }
    std::map<Pool::Sums, std::size_t> arms;
    for (const auto& [key, group] : groups) {
      if (is_of_arms) arms[group.sums] = group.rows;
    }
    for (std::size_t i = 0; i < marked.size(); ++i) {
      const Pool own(counts, marked[i]);
      const Pool& group = groups[column.keys[marked[i]]];
      if (group.sums == own.sums) summed[i] = std::max(summed[i], group.rows);
      if (const auto arm = arms.find(own.sums); arm != arms.end())
        summed[i] = std::max(summed[i], arm->second);
    }
  }
  return summed;
}

/// The rows with a mark of `weakest` or more, if the sums show that they are totals.
RowList pooled_totals(const RowNames& names, const RowCounts& counts,
                      const std::vector<RowMark>& marks, RowMark weakest) {
  RowList marked;
  RowList plain;
  for (std::size_t row = 0; row < names.size(); ++row) {
    if (is_outright(marks[row]) || counts.size(row) > 0)
      (marks[row] >= weakest ? marked : plain).push_back(row);
  }
  if (marked.empty() || plain.size() < 2) return {};
  const std::vector<std::size_t> summed = rows_summed_by(names, counts, marked, plain);
  for (std::size_t i = 0; i < marked.size(); ++i) {
    // "Total: Account" may count more than the file lists; a total in one arm's name may not.
    if (summed[i] == 0 && !is_outright(names.mark(marked[i])) && counts.size(marked[i]) > 0)
      return {};
  }
  // One row may equal another by chance; but where each arm has one group, every row has its copy.
  const auto copies = static_cast<std::size_t>(std::ranges::count(summed, 1U));
  return std::ranges::max(summed) > 1 || copies >= plain.size() ? marked : RowList();
}

bool has_repeats(const SideColumn& column) {
  std::unordered_set<std::uint64_t> seen;
  return !std::ranges::all_of(column.keys, [&](auto key) { return seen.insert(key).second; });
}

/// Looks for totals that no name has given away, among the arms and within each.
void question_pools(const RowNames& names, const RowCounts& counts, const std::vector<Pool>& arms,
                    const Pool& all) {
  // An arm may be called "None".
  const std::vector<RowMark> marks = with_nulls(names, marks_in_any_column(names), names.naming());
  std::set<Pool::Sums> sums_of_several;
  std::size_t observed = 0;
  for (const Pool& arm : arms) {
    if (arm.rows > 1) sums_of_several.insert(arm.sums);
    observed += arm.rows > 0 ? 1 : 0;
  }
  // With a row for each arm, `arms_among` has looked.
  if (sums_of_several.empty()) return;
  // A subtotal of distinct users is less than the sum of its rows.
  const auto is_led_by_marked = [&](const Pool& arm) {
    return arm.rows > 1 && counts.size(arm.largest) > 1 && marks[arm.largest] != RowMark::kNone &&
           !names.is_marked(arm.largest);
  };
  const bool is_pattern = std::ranges::all_of(arms, is_led_by_marked);
  RowList doubtful;
  for (const Pool& arm : arms) {
    const std::size_t row = arm.largest;
    const bool is_marked = marks[row] != RowMark::kNone;
    const auto question = [&](bool is_refused, std::string_view why) {
      if (is_refused) names.refuse_as_summary(row, why);
      doubtful.push_back(row);
    };
    // A control may well have the trials of two variants, and by chance their successes.
    if (observed > 2 && all.is_half_in(arm)) {
      question(observed > 3 || arm.rows == 1 || is_marked,
               "has, with any other rows of that name, the totals of the other arms");
    }
    if (arm.rows > 1 && arm.is_half_in({counts, row}, is_marked && arm.rows > 2))
      question(is_marked, "is as large as the other rows of its arm together");
    if (is_led_by_marked(arm))
      question(is_pattern, "is marked like a subtotal, and is the largest of its arm");
    if (arm.rows != 1) continue;
    if (sums_of_several.contains(arm.sums)) question(is_marked, "has the totals of another arm");
    if (is_marked || (observed > 2 && all.is_half_in(arm, true))) doubtful.push_back(row);
  }
  names.note(doubtful,
             "may sum up other rows, to judge by the counts, but each row is read as data: give "
             "--skip-lines for any that is a total");
}

std::vector<RowList> rows_by_arm(const RowNames& names, const RowList& rows) {
  CsvTable& table = names.table();
  ArmNames arm_names(table);
  std::vector<RowList> arms;
  for (const std::size_t row : rows) {
    const std::string& label = table.labels()[row];
    if (label.empty()) table.refuse_nameless(names.line(row), table.label_place().value());
    const std::size_t arm = arm_names.arm_of(label, names.line(row));
    if (arm == arms.size()) arms.emplace_back();
    arms[arm].push_back(row);
  }
  arm_names.finish();
  return arms;
}

}  // namespace

RowList rows_to_pool(const RowNames& names, const RowCounts& counts) {
  if (names.table().takes_every_row() || !has_repeats(*names.naming()))
    return arms_among(names, {counts});
  const std::vector<RowMark> marks = marks_in_any_column(names);
  RowList totals = pooled_totals(names, counts, with_nulls(names, marks), RowMark::kBlank);
  if (totals.empty())
    totals =
        pooled_totals(names, counts, with_nulls(names, marks, names.naming()), RowMark::kBlank);
  // An arm may have a name like "Total Care", and a row may lack its date.
  for (const RowMark weakest : {RowMark::kBlank, RowMark::kHint, RowMark::kAverage}) {
    if (totals.empty()) totals = pooled_totals(names, counts, marks, weakest);
  }
  RowList rows = rows_without_totals(names, totals);
  for (const std::size_t row : rows) {
    if (is_outright(marks[row]))
      names.refuse_as_summary(row, "looks like a summary, but the other rows do not add up to it");
  }
  return rows;
}

RowList pool_rows(const RowNames& names, const RowList& rows, CountColumns& columns) {
  CsvTable& table = names.table();
  const RowCounts counts = counts_of(columns);
  std::vector<RowList> groups = rows_by_arm(names, rows);
  RowList firsts;
  for (const RowList& group : groups) firsts.push_back(group.front());
  const std::optional<bool> is_cumulative = table.file().is_cumulative;
  if (!is_cumulative) {
    question_running_totals(names, counts, groups);
  } else if (*is_cumulative) {
    RowList finals = final_rows(names, counts, groups);
    for (std::size_t arm = 0; arm < groups.size(); ++arm) groups[arm] = {finals[arm]};
    std::ranges::sort(finals);
    if (!table.takes_every_row()) question_sums(names, counts, finals);
  }
  std::vector<Pool> arms(groups.size());
  Pool all;
  for (std::size_t arm = 0; arm < arms.size(); ++arm) {
    for (const std::size_t row : groups[arm]) {
      arms[arm].add(counts, row);
      all.add(counts, row);
      if (std::ranges::max(arms[arm].sums) > CsvNumbers::kLargestCount)
        table.refuse_line(names.line(row),
                          "the arm's counts add up to more than the limit of 1e18");
    }
  }
  if (!table.takes_every_row()) question_pools(names, counts, arms, all);
  for (std::size_t arm = 0; arm < arms.size(); ++arm) {
    for (std::size_t column = 0; column < columns.size(); ++column)
      columns[column][firsts[arm]] = static_cast<long>(arms[arm].sums[column]);
  }
  return firsts;
}

}  // namespace armbound
