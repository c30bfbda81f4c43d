#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "src/io/run_sums.hpp"

// Which rows of a table are arms. Each function throws InputError where a row may be a summary, or
// several rows may be one arm.

namespace armbound {

// With a row per arm, a row is left out, with a note, only if both its name and its sums show it
// to be a total.

/// `readings` are the ways in which the table may have sample sizes; `columns`, its other numbers.
RowList arms_among(const RowNames& names, const std::vector<RowCounts>& readings,
                   const std::vector<RoundedColumn>& columns = {});
/// Beside a lone column of means, any column of counts may hold their sample sizes.
std::vector<RowCounts> readings_of(const RowNames& names,
                                   const std::vector<RoundedColumn>& columns);

/// Why an arm that lacks `what` is left out, for a note.
std::string unobserved_reason(std::string_view what);

// The steps of `arms_among`, in count_totals.cpp, average_rows.cpp and repeated_labels.cpp.

/// The rows that are totals beyond doubt: their names mark them, and their sums account for every
/// other row.
RowList certain_totals(const RowNames& names, const RowCounts& counts);
/// Without sample sizes: the rows named "Total" or "Average" outright, if each holds, in every
/// column, the sum or the plain average of all the others.
RowList certain_averages(const RowNames& names, const std::vector<RoundedColumn>& columns);
/// All rows but these totals, which get their note.
RowList rows_without_totals(const RowNames& names, const RowList& totals);
/// Refuses the table if the sums suggest that one of `rows` is a total. Where chance explains them
/// as well, it adds a note.
void question_sums(const RowNames& names, const RowCounts& counts, RowList rows);
/// Refuses the table if one of `rows` seems to hold, in every column, the sum or the plain average
/// of others. Without sample sizes that is never certain, so weaker signs only add a note.
void question_averages(const RowNames& names, const std::vector<RoundedColumn>& columns,
                       const RowList& rows);
/// Refuses the table if it seems to have several of `rows` for each arm, such as one a day. If
/// names repeat but the rows may still be arms, it adds a note.
void question_repeats(const RowNames& names, const RowList& rows, bool are_counts);

// With several rows of counts for each arm, which its label names, the same rule holds for a total
// of all rows, of one arm's or of one day's. These are in pooled_rows.cpp.

/// The sample sizes, then any other counts. Each has an element for every row of the table.
using CountColumns = std::vector<std::vector<long>>;
RowCounts counts_of(const CountColumns& columns);

/// The rows that are no totals.
RowList rows_to_pool(const RowNames& names, const RowCounts& counts);
/// The first of each arm's `rows`, in which `columns` then hold the sums of them all; or, if they
/// are running totals, the greatest.
RowList pool_rows(const RowNames& names, const RowList& rows, CountColumns& columns);

// These two, in running_totals.cpp, take the rows of each arm.

/// Refuses the table if a heading says that the counts are running totals. If only the numbers
/// suggest it, it adds a note.
void question_running_totals(const RowNames& names, const RowCounts& counts,
                             const std::vector<RowList>& arms);
/// The row in which each arm's running totals end.
RowList final_rows(const RowNames& names, const RowCounts& counts,
                   const std::vector<RowList>& arms);

}  // namespace armbound
