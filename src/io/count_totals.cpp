#include "src/io/arm_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace armbound {
namespace {

/// Whether every one of `count` positions is in some run.
bool is_covered(std::vector<RowRun> runs, std::size_t count) {
  std::ranges::sort(runs, {}, &RowRun::begin);
  std::size_t reached = 0;
  for (const RowRun& run : runs) {
    if (run.begin <= reached) reached = std::max(reached, run.end);
  }
  return reached == count;
}

/// The rows with a mark of `weakest` or more, if their sums show that all of them are totals.
RowList confirmed_totals(const RowNames& names, const RowCounts& counts, RowMark weakest) {
  RowList marked;
  RowList arms;
  for (std::size_t row = 0; row < names.size(); ++row) {
    if (names.mark(row) >= weakest) {
      marked.push_back(row);
    } else if (counts.size(row) > 0) {
      arms.push_back(row);
    }
  }
  if (marked.empty() || arms.empty() || names.size() - marked.size() < 2) return {};
  const RunSums sums(counts, arms, counts.means == nullptr ? 0 : counts.means->coarsest);
  std::vector<RowRun> runs;
  std::size_t next_group = 0;
  for (const std::size_t row : marked) {
    const std::size_t at = std::ranges::lower_bound(arms, row) - arms.begin();
    // It may sum all arms, or the next group, wherever it stands; or the group beside it.
    std::optional<RowRun> run;
    if (sums.adds_up(sums.all(), row)) run = sums.all();
    if (!run) run = sums.beginning_at(next_group, row);
    if (!run) run = sums.ending_at(at, row);
    if (!run) run = sums.beginning_at(at, row);
    if (!run && !is_outright(names.mark(row))) return {};
    if (!run) continue;
    runs.push_back(*run);
    if (run->size() < arms.size()) next_group = run->end;
  }
  // One of three arms can well be the sum of the other two, and a lone pair be equal.
  const bool is_telling =
      std::ranges::any_of(marked, [&](std::size_t row) { return is_outright(names.mark(row)); }) ||
      std::ranges::any_of(runs, [&](RowRun run) { return run.size() + runs.size() > 3; });
  return is_telling && is_covered(runs, arms.size()) ? marked : RowList();
}

/// Looks at the sums of rows that are about to be taken for arms.
class SumInquiry {
 public:
  SumInquiry(const RowNames& names, const RowCounts& counts, const RowList& rows)
      : names_(names), counts_(counts), rows_(rows) {}

  void run() {
    question_largest();
    question_marked();
    const RunSums sums = sums_of(rows_);
    question_neighbours(sums);
    question_halves(sums);
    names_.note(
        doubtful_,
        "may sum up other rows, to judge by the counts, but each row is read as an arm: give "
        "--skip-lines for any that is a total");
  }

 private:
  /// In a table of no more rows, even a coincidence of small counts is worth a note.
  static constexpr std::size_t kFewRows = 12;
  static constexpr double kRareChance = 0.01;

  [[nodiscard]] RunSums sums_of(const RowList& rows) const {
    return {counts_, rows, counts_.means == nullptr ? 0 : counts_.means->finest};
  }

  [[nodiscard]] std::string totals_of(std::string_view rows) const {
    return fmt::format("has the {} of {}",
                       counts_.means == nullptr ? "totals" : "total size and the mean", rows);
  }

  /// What every size is a multiple of.
  [[nodiscard]] long grain() const {
    long common = 0;
    for (const std::size_t row : rows_) common = std::gcd(common, counts_.size(row));
    return common;
  }

  /// Arm C after arms A and B; or a control with as many trials as two equal variants together,
  /// whose successes add up too in a few of every hundred such tests.
  [[nodiscard]] bool looks_like_an_arm(std::size_t row) const {
    if (names_.is_marked(row)) return false;
    const auto is_half = [&](std::size_t other) {
      return 2 * counts_.size(other) == counts_.size(row);
    };
    return names_.is_in_series(row) ||
           (rows_.size() == 3 && std::ranges::count_if(rows_, is_half) == 2);
  }

  /// A grand total is the sum of all smaller rows, whatever larger totals there are. With
  /// subtotals among those, it is half their sum.
  void question_largest() {
    constexpr std::size_t kMostTotals = 8;
    constexpr std::size_t kFewestWithSubtotals = 6;
    RowList order = rows_;
    const std::size_t tried = std::min(kMostTotals, order.size() - 2);
    std::ranges::partial_sort(order, order.begin() + static_cast<long>(tried), std::greater(),
                              [&](std::size_t row) { return std::pair(counts_.size(row), row); });
    const RunSums sums = sums_of(order);
    for (std::size_t i = 0; i < tried; ++i) {
      const RowRun rest{i + 1, order.size()};
      const std::size_t row = order[i];
      const bool is_sum = sums.adds_up(rest, row);
      if (!is_sum && !(rest.size() >= kFewestWithSubtotals && sums.adds_up(rest, row, 2))) continue;
      const bool is_excused = looks_like_an_arm(row) && (rest.size() == 2 || !is_sum);
      if (is_excused || ((i > 0 || !is_sum) && chance_of(row, rest, 1) > kRareChance * 5)) {
        doubtful_.push_back(row);
      } else if (is_sum) {
        names_.refuse_as_summary(
            row,
            totals_of(i == 0 ? "the other rows" : fmt::format("the {} smaller rows", rest.size())));
      } else {
        names_.refuse_as_summary(row,
                                 "is half the sum of the smaller rows, as a total is when there "
                                 "are subtotals among them");
      }
    }
    question_inexact(sums, order.front());
  }

  /// A total may count rows that the file leaves out, though seldom most of them; or count once
  /// someone who is in two rows. `sums` begin with the largest row.
  void question_inexact(const RunSums& sums, std::size_t largest) {
    constexpr long kFewestGrains = 20;
    if (looks_like_an_arm(largest)) return;
    const RowRun others{1, rows_.size()};
    const long size = counts_.size(largest);
    const bool is_wider = others.size() > 2 && sums.is_within(others, largest) &&
                          (largest == rows_.back() || !sums.is_within(others, largest, 2));
    if (is_wider || (sums.has_size(others, size) && size / grain() >= kFewestGrains))
      doubtful_.push_back(largest);
  }

  void question_marked() {
    RowList plain = rows_;
    std::erase_if(plain, [&](std::size_t row) { return names_.is_marked(row); });
    if (plain.size() < 2 || plain.size() == rows_.size()) return;
    const RunSums sums = sums_of(plain);
    const auto size = [&](std::size_t row) { return counts_.size(row); };
    const long least = size(std::ranges::min(plain, {}, size));
    for (const std::size_t row : rows_) {
      if (!names_.is_marked(row)) continue;
      if (sums.is_within(sums.all(), row)) {
        names_.refuse_as_summary(
            row, fmt::format("{}, and is as large as the others together",
                             names_.mark(row) == RowMark::kBlank ? "has no name"
                                                                 : "is named like a total"));
      }
      // A total of two rows is twice the least, or more.
      if (size(row) / 2 >= least && rows_.size() <= kFewRows * kFewRows) doubtful_.push_back(row);
    }
  }

  /// About how many rows would match a run like this by chance: the sizes must meet, and then the
  /// other counts, within their noise. Round sizes meet more often.
  [[nodiscard]] double chance_of(std::size_t row, RowRun run, long unit) const {
    const double step = static_cast<double>(counts_.size(row)) / static_cast<double>(run.size()) /
                        static_cast<double>(unit);
    double noise = 3;
    if (counts_.columns.size() > 1) {
      const long count = counts_.at(1, row);
      const long rarer = std::min(count, std::abs(counts_.size(row) - count));
      noise = std::sqrt(1 + 6 * static_cast<double>(rarer));
    }
    return 2 * static_cast<double>(rows_.size()) / step / noise;
  }

  /// A subtotal is the sum of the rows just above or below it.
  void question_neighbours(const RunSums& sums) {
    const bool are_few = rows_.size() <= kFewRows;
    const double rare = are_few ? kRareChance : kRareChance / 10;
    const long unit = are_few ? 1 : grain();
    std::vector<RowRun> groups;
    std::optional<std::pair<std::size_t, RowRun>> first;
    const auto refuse = [&](std::size_t row, RowRun run) {
      names_.refuse_as_summary(
          row, totals_of(fmt::format("lines {} to {}", names_.line(rows_[run.begin]),
                                     names_.line(rows_[run.end - 1]))));
    };
    for (std::size_t at = 0; at < rows_.size(); ++at) {
      const std::size_t row = rows_[at];
      for (const auto& run : {sums.ending_at(at, row), sums.beginning_at(at + 1, row)}) {
        if (!run || run->size() < 2) continue;
        const double chance = chance_of(row, *run, unit);
        if (are_few || chance < 10 * rare) doubtful_.push_back(row);
        if (looks_like_an_arm(row)) continue;
        if (chance < rare || (are_few && names_.is_marked(row))) refuse(row, *run);
        groups.push_back({std::min(at, run->begin), std::max(at + 1, run->end)});
        if (!first) first.emplace(row, *run);
      }
    }
    if (first && is_covered(groups, rows_.size())) refuse(first->first, first->second);
  }

  /// Subtotals that stand together, above or below all the arms.
  void question_halves(const RunSums& sums) const {
    const std::optional<std::size_t> middle = sums.middle();
    if (!middle) return;
    const RowRun part =
        2 * *middle < rows_.size() ? RowRun{0, *middle} : RowRun{*middle, rows_.size()};
    // Subtotals are far fewer than their arms.
    const std::size_t most = rows_.size() <= kFewRows ? (rows_.size() - 1) / 2 : rows_.size() / 3;
    if (part.size() < 2 || part.size() > most || looks_like_an_arm(rows_[part.begin])) return;
    names_.refuse_as_summary(rows_[part.begin],
                             fmt::format("may be the first of {} subtotals, as up to line {} they "
                                         "add up to the same as all other rows",
                                         part.size(), names_.line(rows_[part.end - 1])));
  }

  const RowNames& names_;
  const RowCounts& counts_;
  const RowList& rows_;
  RowList doubtful_;
};

}  // namespace

RowList certain_totals(const RowNames& names, const RowCounts& counts) {
  // An arm may have a name like "Total Care", or none, and a total then counts it.
  for (const RowMark weakest : {RowMark::kBlank, RowMark::kHint, RowMark::kAverage}) {
    if (RowList totals = confirmed_totals(names, counts, weakest); !totals.empty()) return totals;
  }
  return {};
}

void question_sums(const RowNames& names, const RowCounts& counts, RowList rows) {
  std::erase_if(rows, [&](std::size_t row) { return counts.size(row) == 0; });
  if (rows.size() >= 3) SumInquiry(names, counts, rows).run();
}

}  // namespace armbound
