#include "src/io/arm_rows.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

namespace armbound {
namespace {

/// The sum of some rows in each column.
struct ColumnSums {
  std::vector<double> sums;
  std::size_t rows = 0;

  void add(const std::vector<RoundedColumn>& columns, std::size_t row) {
    sums.resize(columns.size());
    for (std::size_t i = 0; i < columns.size(); ++i) sums[i] += columns[i].values[row];
    ++rows;
  }
};

/// How many values the column could have had between its least and its greatest: 3 for 1.250,
/// 2.500 and 3.750.
double count_steps(const RoundedColumn& column, const RowList& rows) {
  constexpr double kMostSteps = 1e15;
  const auto value = [&](std::size_t row) { return column.values[row]; };
  const auto [least, greatest] = std::ranges::minmax(rows, {}, value);
  const double steps = (value(greatest) - value(least)) / column.finest;
  if (!(steps < kMostSteps)) return 1;  // fractions, or more digits than a double has
  long grain = 0;
  for (const std::size_t row : rows)
    grain = std::gcd(grain, std::lround((value(row) - value(least)) / column.finest));
  return 1 + (grain == 0 ? 0 : steps / static_cast<double>(grain));
}

class AverageInquiry {
 public:
  AverageInquiry(const RowNames& names, const std::vector<RoundedColumn>& columns,
                 const RowList& rows)
      : names_(names), columns_(columns), rows_(rows) {
    for (const std::size_t row : rows) {
      if (!names.is_marked(row)) plain_.add(columns, row);
    }
  }

  /// A marked row may summarise all others, or its group, which ends or begins with it.
  void question_marked() {
    const auto sweep = [&](auto first, auto last) {
      ColumnSums group;
      for (; first != last; ++first) {
        if (!names_.is_marked(*first)) {
          group.add(columns_, *first);
          continue;
        }
        if (summarises(*first, group, true) || summarises(*first, plain_, true))
          names_.refuse_as_summary(*first, "has the sum or the average of other rows");
        group = {};
      }
    };
    sweep(rows_.begin(), rows_.end());
    sweep(rows_.rbegin(), rows_.rend());
    if (plain_.rows < 2) return;
    // It may be an average with weights that the file does not show.
    for (const std::size_t row : {rows_.front(), rows_.back()}) {
      if (names_.is_marked(row)) doubtful_.push_back(row);
    }
  }

  /// Any other row tells by its digits alone, so there must be enough of them.
  void question_plain() {
    constexpr double kStepsForNote = 20;
    constexpr double kStepsForRefusal = 1000;
    std::optional<double> steps;
    for (const std::size_t row : rows_) {
      const bool is_at_an_end = row == rows_.front() || row == rows_.back();
      if (names_.is_marked(row) || !summarises(row, plain_, is_at_an_end, true)) continue;
      if (!steps) {
        steps = 1;
        for (const RoundedColumn& column : columns_) *steps *= count_steps(column, rows_);
      }
      const double odds = is_at_an_end ? *steps : *steps / static_cast<double>(rows_.size());
      if (odds >= kStepsForRefusal && !names_.is_in_series(row))
        names_.refuse_as_summary(row, "has the sum or the average of the other rows");
      if (odds >= kStepsForNote) doubtful_.push_back(row);
    }
  }

  [[nodiscard]] bool summarises_all(std::size_t row) const { return summarises(row, plain_, true); }
  [[nodiscard]] const RowList& doubtful() const { return doubtful_; }

 private:
  /// If `is_among`, the row is itself one of `others`, and is taken out.
  [[nodiscard]] bool summarises(std::size_t row, const ColumnSums& others, bool may_average,
                                bool is_among = false) const {
    if (others.rows < (is_among ? 3U : 2U)) return false;
    const auto count = static_cast<double>(others.rows - (is_among ? 1 : 0));
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const double value = columns_[i].values[row];
      const double sum = others.sums[i] - (is_among ? value : 0);
      const double unit = is_among ? columns_[i].finest : columns_[i].coarsest;
      if (!agree_within(sum, value, unit) &&
          !(may_average && agree_within(sum / count, value, unit))) {
        return false;
      }
    }
    return true;
  }

  const RowNames& names_;
  const std::vector<RoundedColumn>& columns_;
  const RowList& rows_;
  ColumnSums plain_;
  RowList doubtful_;
};

}  // namespace

RowList certain_averages(const RowNames& names, const std::vector<RoundedColumn>& columns) {
  RowList rows(names.size());
  std::iota(rows.begin(), rows.end(), 0);
  const AverageInquiry inquiry(names, columns, rows);
  RowList named = rows;
  std::erase_if(named, [&](std::size_t row) { return !is_outright(names.mark(row)); });
  // An arm whose features are the sum of a basis may well be called "Sum".
  if (rows.size() - named.size() <= columns.size()) return {};
  const auto is_confirmed = [&](std::size_t row) { return inquiry.summarises_all(row); };
  return std::ranges::all_of(named, is_confirmed) ? named : RowList();
}

void question_averages(const RowNames& names, const std::vector<RoundedColumn>& columns,
                       const RowList& rows) {
  if (rows.size() < 3) return;
  AverageInquiry inquiry(names, columns, rows);
  inquiry.question_marked();
  inquiry.question_plain();
  names.note(inquiry.doubtful(),
             "may be a sum or an average of other rows, but each row is read as an arm: give "
             "--skip-lines for any that is a summary");
}

}  // namespace armbound
