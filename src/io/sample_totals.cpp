// Totals and averages among observations.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "src/io/samples.hpp"
#include "src/io/summary_words.hpp"
#include "src/io/text.hpp"

namespace armbound {
namespace {

/// The arms that surely are arms, one by one and together.
class ObservedSums {
 public:
  template <class IsArm>
  ObservedSums(const std::vector<ArmSample>& samples, IsArm is_arm) {
    for (const ArmSample& arm : samples) {
      if (!is_arm(arm)) continue;
      all_.size += arm.size;
      all_.total += arm.total;
      all_.largest = std::max(all_.largest, arm.largest);
      by_total_.emplace_back(arm.total, arm.largest);
      means_.push_back(arm.total / static_cast<double>(arm.size));
    }
    std::ranges::sort(by_total_);
    std::ranges::sort(means_);
  }

  [[nodiscard]] const ArmSample& all() const { return all_; }
  [[nodiscard]] std::size_t arms() const { return means_.size(); }

  /// Whether the rewards add up to those of all arms, or of one. Rewards of 1 often do, so only
  /// one that is above every reward it would sum counts.
  [[nodiscard]] bool is_summed_by(const ArmSample& sample, bool may_be_one) const {
    if (sample.largest > all_.largest && agree_within(all_.total, sample.total, sample.unit))
      return true;
    const auto near =
        std::ranges::lower_bound(by_total_, sample.total - tolerance(sample), {}, &Total::first);
    return may_be_one && near != by_total_.end() && sample.largest > near->second &&
           agree_within(near->first, sample.total, sample.unit);
  }

  /// The same, whatever the size of the rewards.
  [[nodiscard]] bool has_total(ArmSample sample) const {
    sample.largest = std::numeric_limits<double>::infinity();
    return is_summed_by(sample, true);
  }

  [[nodiscard]] bool is_averaged_by(const ArmSample& sample) const {
    if (agree_within(all_.total / static_cast<double>(all_.size), sample.total, sample.unit))
      return true;
    const auto near = std::ranges::lower_bound(means_, sample.total - tolerance(sample));
    return near != means_.end() && agree_within(*near, sample.total, sample.unit);
  }

 private:
  using Total = std::pair<double, double>;

  static double tolerance(const ArmSample& sample) {
    return std::max(sample.unit / 2, 1e-12 * std::abs(sample.total));
  }

  ArmSample all_;
  /// Each with the arm's largest reward.
  std::vector<Total> by_total_;
  std::vector<double> means_;
};

/// Among more arms than this, one arm's sum is met by chance.
constexpr std::size_t kFewSampledArms = 20;
/// Small counts add up by chance: those of fewer units in their last place than this.
constexpr double kTellingSteps = 10;

/// Subtotals under one label, such as one for each arm or each day.
void question_shared_subtotals(const CsvTable& table, const std::vector<ArmSample>& samples) {
  const ArmSample& top = *std::ranges::max_element(samples, {}, &ArmSample::largest);
  const ObservedSums others(samples, [&](const ArmSample& sample) { return &sample != &top; });
  if (others.arms() > 1 && others.all().size >= std::max(3L, 2 * top.size) &&
      others.is_summed_by(top, false)) {
    table.refuse_as_summary(top.first_line, top.label,
                            top.size == 1
                                ? "has the sum of the other rewards"
                                : "and the rest of that name add up to all other rewards");
  }
}

/// Whether the cell is the sum or the average of one arm's rewards, of all, or of those above it.
bool is_summary_of(const SummaryCell& cell, const std::vector<ArmSample>& samples,
                   const ObservedSums& arms) {
  const RowMark mark = mark_of(cell.name);
  const ArmSample own{.unit = cell.unit, .total = cell.value, .largest = cell.value};
  // With no name, it must stand out from the rewards.
  if (cell.name.empty()) return arms.is_summed_by(own, false);
  // Rounded to a whole number, any average of small rewards would agree.
  const bool may_average = cell.unit < 1 || mark == RowMark::kAverage;
  const bool may_sum = mark != RowMark::kAverage;
  if (may_sum && agree_within(cell.above, cell.value, cell.unit)) return true;
  if (!cell.arm)
    return (may_sum && arms.has_total(own)) || (may_average && arms.is_averaged_by(own));
  const ArmSample& arm = samples[*cell.arm];
  return (may_sum && agree_within(arm.total, cell.value, cell.unit)) ||
         (may_average && arm.size > 0 &&
          agree_within(arm.total / static_cast<double>(arm.size), cell.value, cell.unit));
}

}  // namespace

bool may_name_row(const CsvTable& table, std::size_t place) {
  if (table.kind_of(0) != ColumnKind::kName) return !table.is_wanted(place);
  return place == table.place_of(0) || place < table.place_of(1);
}

std::optional<std::string> summary_name(const CsvTable& table, const Cells& cells) {
  if (table.takes_every_row()) return std::nullopt;
  for (std::size_t place = 0; place < cells.size(); ++place) {
    if (!may_name_row(table, place)) continue;
    const bool is_main = place == 0 || place == table.place_of(0);
    const RowMark mark = mark_of(cells[place]);
    if (mark == RowMark::kTotal || (is_main && is_outright(mark))) return cells[place];
  }
  return std::nullopt;
}

void confirm_summaries(CsvTable& table, const std::vector<ArmSample>& samples,
                       const std::vector<SummaryCell>& cells) {
  if (cells.empty()) return;
  const ObservedSums arms(samples, [](const ArmSample& sample) { return sample.size > 0; });
  for (const SummaryCell& cell : cells) {
    if (arms.arms() > 0 && is_summary_of(cell, samples, arms)) continue;
    if (cell.name.empty()) table.refuse_nameless(cell.line, table.place_of(0));
    table.refuse_as_summary(cell.line, cell.name,
                            "looks like a summary, but the other rows do not add up to it");
  }
  std::size_t last_line = 0;
  for (const SummaryCell& cell : cells) {
    if (std::exchange(last_line, cell.line) != cell.line)
      table.leave_out(cell.line, cell.name, "as a total or an average of other rows");
  }
}

bool question_last_cells(CsvTable& table, const std::vector<ArmSample>& samples,
                         const std::vector<SummaryCell>& cells) {
  if (table.takes_every_row() || cells.size() < 2) return false;
  bool sums = true;
  bool averages = true;
  bool is_binary = true;
  Citation all;
  Citation telling;
  for (const SummaryCell& cell : cells) {
    const ArmSample& arm = samples[cell.arm.value()];
    const double others = arm.total - cell.value;
    const bool is_sum = arm.size > 2 && agree_within(others, cell.value, cell.unit);
    sums = sums && is_sum;
    averages = averages && arm.size > 3 && cell.unit < 1 &&
               agree_within(others / static_cast<double>(arm.size - 1), cell.value, cell.unit);
    is_binary = is_binary && (cell.value == 0 || cell.value == 1);
    all.add_line(cell.line, arm.label);
    if (is_sum && std::abs(cell.value) >= kTellingSteps * cell.unit)
      telling.add_line(cell.line, arm.label);
  }
  if (is_binary || (!sums && !averages && telling.size() == 0)) return false;
  const std::size_t line = cells.front().line;
  const bool is_row =
      (sums || averages) &&
      std::ranges::all_of(cells, [&](const SummaryCell& cell) { return cell.line == line; });
  if (sums && telling.size() > 0) {
    if (is_row || !table.shows_notes())
      table.refuse_as_summary(line, "", "has the sum of the other rewards in each column");
    table.note(
        fmt::format("the last cell of each column, on {}, is left out as the sum of those "
                    "above it: give --every-row if it is an observation",
                    all.lines()));
    return true;
  }
  table.note(
      is_row ? fmt::format("line {0} may be a sum or an average of the other rows, but is read as "
                           "observations: give --skip-lines {0} if it is a summary",
                           line)
             : fmt::format(
                   "the last cell of a column, on {}, may be the sum or the average of "
                   "those above it, but is read as an observation: clear it if it is a summary",
                   (sums || averages ? all : telling).lines()));
  return false;
}

void question_inner_row(const CsvTable& table, const std::vector<ArmSample>& samples,
                        const std::vector<SummaryCell>& cells) {
  const auto is_sum = [&](const SummaryCell& cell) {
    return cell.arm && cell.line == cells.front().line && samples[*cell.arm].size > 3 &&
           std::abs(cell.value) >= kTellingSteps * cell.unit &&
           agree_within(samples[*cell.arm].total - cell.value, cell.value, cell.unit);
  };
  if (table.takes_every_row() || cells.size() < 2 || !std::ranges::all_of(cells, is_sum)) return;
  table.refuse_line(
      cells.front().line,
      fmt::format("this row has the sum of the rewards above it in each column: give "
                  "--skip-lines {}- if the data end before it, or --every-row if it is no summary",
                  cells.front().line));
}

void question_greatest(CsvTable& table, const std::vector<ArmSample>& samples) {
  if (table.takes_every_row()) return;
  std::vector<std::size_t> lines;
  bool is_telling = false;
  for (const ArmSample& arm : samples) {
    if (arm.size == 1) continue;
    if (!agree_within(arm.total - arm.largest, arm.largest, arm.unit / kTellingSteps)) return;
    is_telling =
        is_telling || (arm.size > 2 && arm.largest > 1 && arm.largest >= kTellingSteps * arm.unit);
    lines.push_back(arm.line_of_largest);
  }
  if (!is_telling || lines.size() < 2) return;
  std::ranges::sort(lines);
  Citation cited;
  for (const std::size_t line : lines) cited.add_line(line, "");
  const auto lacks_group = [&](const Cells& cells) {
    return std::any_of(cells.begin(), cells.begin() + static_cast<long>(table.place_of(1)),
                       [](const std::string& cell) { return cell.empty() || is_sql_null(cell); });
  };
  const std::string what =
      fmt::format("{} each have the sum of the other rewards of an arm", cited.lines());
  if (std::ranges::all_of(table.cells_on(lines), lacks_group)) {
    table.refuse_line(
        lines.front(),
        what + ": give them to --skip-lines if they are subtotals, or --every-row if they are not");
  }
  table.note(what +
             ", but are read as observations: give them to --skip-lines if they are subtotals");
}

void question_samples(CsvTable& table, const std::vector<ArmSample>& samples) {
  if (table.takes_every_row() || samples.size() < 3) return;
  question_shared_subtotals(table, samples);
  const ObservedSums arms(samples, [](const ArmSample& sample) { return sample.size > 1; });
  if (arms.arms() < 2) return;
  const bool are_few = arms.arms() <= kFewSampledArms;
  const ArmSample* doubtful = nullptr;
  for (const ArmSample& sample : samples) {
    if (sample.size > 1) continue;
    const bool is_marked = mark_of(sample.label) != RowMark::kNone;
    const bool is_largest = sample.total > arms.all().largest;
    if (arms.is_summed_by(sample, is_marked || (are_few && is_largest)))
      table.refuse_as_summary(sample.first_line, sample.label, "has the sum of other rewards");
    const bool averages = arms.is_averaged_by(sample);
    if (is_marked && averages)
      table.refuse_as_summary(sample.first_line, sample.label, "has the average of other rewards");
    const bool stands_out = is_largest && sample.total >= arms.all().total;
    if (doubtful == nullptr &&
        (is_marked || stands_out || (are_few && averages && sample.unit < 1)))
      doubtful = &sample;
  }
  if (doubtful == nullptr) return;
  table.note(fmt::format(
      "line {0} ({1}) may be a sum or an average of other rows, but is read as an arm with one "
      "observation: give --skip-lines {0} if it is a summary",
      doubtful->first_line, quoted_name(doubtful->label)));
}

}  // namespace armbound
