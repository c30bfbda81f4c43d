#pragma once

#include <cstdint>
#include <string_view>

namespace armbound {

/// What the name of a row suggests. No list of words is complete, so this is only evidence to set
/// beside the sums.
enum class RowMark : std::uint8_t {
  kNone,
  kBlank,    ///< It has no name, where other rows have one.
  kHint,     ///< "Search total" or "All", but also "Total Care".
  kAverage,  ///< "Average" or "Mean", and nothing else.
  kTotal     ///< "Total", "Gesamt" or "Total: Ads".
};

/// Whether the name is one that an arm hardly ever has.
constexpr bool is_outright(RowMark mark) { return mark >= RowMark::kAverage; }

/// Never kBlank, which depends on the other rows.
RowMark mark_of(std::string_view name);

/// Whether a column's heading is like "Day" or "start_date".
bool is_heading_of_time(std::string_view heading);
/// Whether it is like "cumulative_visitors" or "Orders to date".
bool is_heading_of_running_total(std::string_view heading);

/// Whether the cell is a database's NULL, which is as good as empty.
bool is_sql_null(std::string_view cell);
/// Whether it is that, or like "NA", which may also be a name. An empty cell is neither.
bool may_be_null(std::string_view cell);

/// What a spreadsheet may show under a column of numbers, besides its sum.
enum class Statistic : std::uint8_t {
  kNone,
  kLeast,
  kGreatest,
  kMedian,
  kMean,
  kCount,
  kDeviation,
  kVariance,
  kError,
  kOther
};

/// Arms and people have such names too, so only the numbers can tell.
Statistic statistic_named(std::string_view name);

}  // namespace armbound
