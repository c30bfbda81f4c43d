#include "src/io/statistic_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>

#include "src/io/samples.hpp"
#include "src/io/summary_words.hpp"
#include "src/io/text.hpp"

namespace armbound {
namespace {

/// The place of the cell that names the row like a statistic.
std::optional<std::size_t> statistic_place(const CsvTable& table, const Cells& cells) {
  for (std::size_t place = 0; place < std::min(cells.size(), table.names().size()); ++place) {
    if (may_name_row(table, place) && statistic_named(cells[place]) != Statistic::kNone)
      return place;
  }
  return std::nullopt;
}

/// The observations of one arm, or of all.
struct Series {
  void add(double value, std::size_t line) {
    values.push_back(value);
    last_line = line;
  }

  /// Call before `has`.
  void close() {
    std::ranges::sort(values);
    mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
    for (const double value : values) scatter += (value - mean) * (value - mean);
  }

  [[nodiscard]] bool has(Statistic statistic, CsvNumbers::Glimpse cell) const {
    if (values.size() < 2) return false;
    const auto is = [&](double value) { return agree_within(value, cell.value, cell.unit); };
    const auto n = static_cast<double>(values.size());
    switch (statistic) {
      case Statistic::kLeast:
        return is(values.front());
      case Statistic::kGreatest:
        return is(values.back());
      case Statistic::kMedian:
        return is((values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2);
      case Statistic::kMean:
        return is(mean);
      case Statistic::kCount:
        return is(n);
      case Statistic::kDeviation:
        return is(std::sqrt(scatter / (n - 1))) || is(std::sqrt(scatter / n));
      case Statistic::kVariance:
        return is(scatter / (n - 1)) || is(scatter / n);
      case Statistic::kError:
        return is(std::sqrt(scatter / (n - 1) / n));
      default:
        return false;
    }
  }

  std::vector<double> values;
  std::size_t last_line = 0;
  double mean = 0;
  double scatter = 0;
};

/// A cell in a row that is named like a statistic.
struct StatisticCell {
  std::size_t line;
  std::string name;
  const Series* series;
  std::optional<CsvNumbers::Glimpse> number;
  /// No observation stands between it and a total or an average above it.
  bool follows_summary;
};

class StatisticInquiry {
 public:
  StatisticInquiry(CsvTable& table, CsvNumbers& numbers) : table_(table), numbers_(numbers) {
    table.reread([&](const CsvRecords& row) {
      Cells cells = row.cells();
      cells.resize(table.names().size());
      add_row(cells, row.line());
      return true;
    });
    all_.close();
    for (auto& [name, series] : arms_) series.close();
  }

  /// The lines that surely hold statistics. Those that may do so get a note.
  std::unordered_set<std::size_t> lines() {
    // A name that an arm's rows have twice is that of an arm, or of a group.
    std::map<std::pair<const Series*, std::string>, std::size_t> times;
    for (const StatisticCell& cell : cells_) ++times[{cell.series, cell.name}];
    std::unordered_set<std::size_t> found;
    Citation cited;
    std::size_t evidence = 0;
    for (const StatisticCell& cell : cells_) {
      const Series& series = *cell.series;
      if (times[{&series, cell.name}] > 1 || series.values.size() < 2) continue;
      const std::size_t weight = weight_of(cell);
      const bool is_below = cell.line > series.last_line;
      if (!is_below && (cell.line > first_line_ || weight == 0)) continue;
      evidence += weight;
      if (found.insert(cell.line).second) cited.add_line(cell.line, cell.name);
    }
    if (evidence >= kEnough || found.empty()) return found;
    table_.note(
        fmt::format("a row named like a statistic, as on {}, is read as observations: give "
                    "--skip-lines for any that is a summary",
                    cited.lines()));
    return {};
  }

 private:
  static constexpr std::size_t kEnough = 2;

  static bool is_an_extreme(Statistic statistic) {
    return statistic == Statistic::kLeast || statistic == Statistic::kGreatest;
  }

  void add_row(const Cells& cells, std::size_t line) {
    const std::optional<std::size_t> place = statistic_place(table_, cells);
    if (!place && summary_name(table_, cells)) {
      follows_summary_ = true;
      return;
    }
    const bool has_arms = table_.kind_of(0) == ColumnKind::kName;
    for (std::size_t column = has_arms ? 1 : 0; column < table_.columns(); ++column) {
      // With a statistic in the place of its arm, a row is about the arm above it, or about all.
      if (!has_arms || place != table_.place_of(0))
        series_ = &arms_[has_arms ? cells[table_.place_of(0)] : std::to_string(column)];
      const auto number = numbers_.glimpse(column, cells[table_.place_of(column)]);
      if (place) {
        const Series* own = has_arms && series_->values.empty() ? &all_ : series_;
        cells_.push_back({line, cells[*place], own, number, follows_summary_});
      } else if (number) {
        series_->add(number->value, line);
        if (has_arms) all_.add(number->value, line);
        if (first_line_ == 0) first_line_ = line;
        follows_summary_ = false;
      }
    }
  }

  /// An observation may well be the greatest, or be as small as a deviation; 0 and 1 tell nothing.
  [[nodiscard]] std::size_t weight_of(const StatisticCell& cell) const {
    if (cell.follows_summary) return kEnough;
    if (!cell.number || cell.number->value == 0 || cell.number->value == 1) return 0;
    const Statistic statistic = statistic_named(cell.name);
    if (!cell.series->has(statistic, *cell.number) && !all_.has(statistic, *cell.number)) return 0;
    const bool is_fine =
        cell.number->unit < 1 && std::abs(cell.number->value) >= 10 * cell.number->unit;
    return is_fine && !is_an_extreme(statistic) ? kEnough : 1;
  }

  CsvTable& table_;
  CsvNumbers& numbers_;
  std::unordered_map<std::string, Series> arms_;
  /// Empty if each arm has a column.
  Series all_;
  Series* series_ = &all_;
  std::vector<StatisticCell> cells_;
  /// That of the first observation.
  std::size_t first_line_ = 0;
  bool follows_summary_ = false;
};

}  // namespace

bool StatisticRows::leaves_out_row() {
  if (table_.takes_every_row()) return false;
  const std::optional<std::size_t> place = statistic_place(table_, table_.cells());
  if (!place) {
    watch_numbering();
    return false;
  }
  if (!lines_) lines_ = StatisticInquiry(table_, numbers_).lines();
  if (!lines_->contains(table_.line())) return false;
  table_.leave_out(table_.line(), table_.cells()[*place], "as statistics of other rows");
  return true;
}

/// No list of names is complete.
void StatisticRows::watch_numbering() {
  const std::string& name = table_.cells().front();
  if (table_.is_wanted(0) || name.empty() || is_numbered_ == false) return;
  const bool is_number = is_digits(std::string_view(name).substr(0, 1));
  if (!is_numbered_) is_numbered_ = is_number;
  if (is_number) {
    unnumbered_ = {};
  } else if (*is_numbered_ && name.find_first_of("0123456789") == std::string::npos &&
             !summary_name(table_, table_.cells())) {
    unnumbered_.add_line(table_.line(), name);
  }
}

void StatisticRows::finish() {
  if (unnumbered_.size() == 0) return;
  table_.note(
      fmt::format("a named row under numbered ones, as on {}, is read as observations: give "
                  "--skip-lines for any that is a summary",
                  unnumbered_.lines()));
}

}  // namespace armbound
