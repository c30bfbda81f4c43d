#include "src/store/outside_runs.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <charconv>
#include <set>

#include "proofs-check/theorems/sample_complexity.hpp"
#include "src/io/arm_names.hpp"
#include "src/io/csv_numbers.hpp"
#include "src/io/text.hpp"
#include "src/simulate/engine/job.hpp"

namespace armbound {
namespace {

constexpr std::size_t kMostSeries = 1000;
enum RunColumn : std::size_t { kAlgorithmColumn, kDeltaColumn, kTimeColumn };

using Named = std::optional<std::vector<std::size_t>>;

/// Turns the cells of the column of answers into arms.
class AnswerReader {
 public:
  AnswerReader(std::size_t candidates, const Labels& labels) : candidates_(candidates) {
    for (std::size_t arm = 0; arm < labels.size(); ++arm) {
      // A label of several arms names none.
      const auto [entry, is_new] = arms_.emplace(caseless(labels[arm]), arm);
      if (!is_new) entry->second.reset();
    }
  }

  /// Empty unless each word is the number, or each is the label, of a further arm.
  [[nodiscard]] Named read(const std::string& cell, bool by_label) const {
    if (const auto whole = labelled(cell); whole && by_label)
      return Named(std::in_place, 1, *whole);
    std::vector<std::string> words;
    if (caseless(cell) != "none") boost::split(words, cell, boost::is_any_of(" ,;+|[](){}'"));
    std::erase(words, "");
    std::set<std::size_t> arms;
    for (const std::string& word : words) {
      const std::optional<std::size_t> arm = by_label ? labelled(word) : numbered(word);
      if (!arm || !arms.insert(*arm).second) return std::nullopt;
    }
    return Named(std::in_place, arms.begin(), arms.end());
  }

 private:
  [[nodiscard]] std::optional<std::size_t> labelled(const std::string& word) const {
    const auto found = arms_.find(caseless(word));
    return found == arms_.end() ? std::nullopt : found->second;
  }

  [[nodiscard]] std::optional<std::size_t> numbered(std::string_view word) const {
    // A data frame writes whole numbers so, once one of its column is missing.
    if (word.ends_with(".0")) word.remove_suffix(2);
    std::size_t number = 0;
    const char* end = word.data() + word.size();
    if (std::from_chars(word.data(), end, number).ptr != end) return std::nullopt;
    return number >= 1 && number <= candidates_ ? std::optional(number - 1) : std::nullopt;
  }

  std::size_t candidates_;
  std::map<std::string, std::optional<std::size_t>> arms_;
};

class RunsReader {
 public:
  RunsReader(const CsvFile& file, const Experiment& asked)
      : table_(
            file,
            {{"algorithm", ColumnKind::kName}, {"delta"}, {"stopping_time", ColumnKind::kCount}}),
        asked_(asked) {
    std::size_t columns = kTimeColumn + 1;
    for (const auto& [name, column] : {std::pair{"run", &run_}, {"answer", &answer_}}) {
      if (!table_.has_column(name)) continue;
      table_.want({name, ColumnKind::kRemark});
      *column = columns++;
    }
  }

  std::vector<OutsideRuns> read(std::size_t candidates, const Labels& labels) {
    while (table_.next()) add_row();
    spellings_.finish();
    if (all_.empty()) table_.refuse_line(table_.line(), "there are no runs under the header");
    if (answer_) add_answers(AnswerReader(candidates, labels), candidates, *answer_);
    table_.finish(candidates + 1);
    return std::move(all_);
  }

 private:
  std::size_t series_of_row() {
    std::string name = on_one_line(table_.label(kAlgorithmColumn));
    if (name.empty()) table_.refuse_cell(kAlgorithmColumn, "it is empty" + table_.summary_hint());
    // `csv_text` puts an apostrophe before what a spreadsheet would run.
    if (name.size() > 1 && name[0] == '\'' && name.find_first_of("=+-@") == 1) name.erase(0, 1);
    name = spellings_.name_of(spellings_.arm_of(name, table_.line()));
    const Rational delta = numbers_.number(kDeltaColumn);
    const auto [found, is_new] = places_.emplace(std::pair(name, delta), all_.size());
    if (!is_new) return found->second;
    table_.check_on(table_.line(), [&] { require_delta(delta); });
    if (all_.size() == kMostSeries) {
      table_.refuse_line(table_.line(),
                         fmt::format("the limit is {} pairs of algorithm and delta", kMostSeries));
    }
    Experiment& experiment = all_.emplace_back(OutsideRuns{asked_}).experiment;
    experiment.algorithm = name;
    experiment.delta = delta;
    return found->second;
  }

  void add_row() {
    // An algorithm may be called "mean", and then its rows have the numbers of runs.
    const bool is_numbered =
        run_ && !table_.cell(*run_).empty() && boost::all(table_.cell(*run_), boost::is_digit());
    if (const std::string hint = table_.summary_hint(); !hint.empty() && !is_numbered) {
      if (rows_ < 2 || table_.cell(kTimeColumn).empty() || numbers_.number(kTimeColumn) != total_)
        table_.refuse_line(table_.line(), "it is no run" + hint);
      return table_.leave_out(table_.line(), "", "as the total of the rows above");
    }
    const std::size_t series = series_of_row();
    const auto time = static_cast<std::uint64_t>(numbers_.count(kTimeColumn));
    if (time > kMostPulls) table_.refuse_cell(kTimeColumn, "it is above the limit of 1e14");
    ++all_[series].stopping_times[time];
    ++rows_;
    total_ = total_ + static_cast<long>(time);
    if (run_ && !table_.cell(*run_).empty() && !runs_.emplace(series, table_.cell(*run_)).second) {
      table_.refuse_cell(*run_,
                         "this algorithm has that run already, at this delta: a file holds the "
                         "runs on one instance, once");
    }
    if (!answer_) return;
    const std::string& cell = table_.cell(*answer_);
    const std::string word = caseless(cell);
    if (word == "capped") {
      ++all_[series].capped_runs;
    } else if (!word.empty() && word != "na" && word != "nan") {
      ++answers_.try_emplace(cell, Seen{table_.line()}).first->second.counts[series];
    }
  }

  /// The whole column is of numbers, or else of labels.
  void add_answers(const AnswerReader& reader, std::size_t candidates, std::size_t column) {
    const auto first_misfit = [&](bool by_label) {
      return std::ranges::find_if(
          answers_, [&](const auto& one) { return !reader.read(one.first, by_label); });
    };
    const bool are_labels = first_misfit(true) == answers_.end();
    const auto misfit = first_misfit(false);
    if (misfit != answers_.end() && !are_labels) {
      const auto worst = reader.read(misfit->first, true) ? first_misfit(true) : misfit;
      table_.refuse_cell(column,
                         fmt::format("{} is no answer: name arms by their numbers, from 1 to {}, "
                                     "or all by their labels",
                                     quoted_name(worst->first), candidates),
                         worst->second.line);
    }
    bool is_doubtful = false;
    for (const auto& [cell, seen] : answers_) {
      const Named arms = reader.read(cell, misfit != answers_.end());
      is_doubtful = is_doubtful || (are_labels && arms != reader.read(cell, true));
      for (const auto& [series, count] : seen.counts) all_[series].answers[arms.value()] += count;
    }
    if (is_doubtful)
      table_.note("the answers could be labels too, and are read as the arms' numbers, from 1");
  }

  struct Seen {
    std::size_t line;
    /// By series.
    std::map<std::size_t, std::uint64_t> counts;
  };

  CsvTable table_;
  CsvNumbers numbers_{table_};
  const Experiment& asked_;
  std::optional<std::size_t> run_;
  std::optional<std::size_t> answer_;
  std::vector<OutsideRuns> all_;
  std::map<std::pair<std::string, Rational>, std::size_t> places_;
  ArmNames spellings_{table_};
  /// The runs so far, and the sum of their stopping times.
  std::size_t rows_ = 0;
  Rational total_{0};
  std::set<std::pair<std::size_t, std::string>> runs_;
  std::map<std::string, Seen> answers_;
};

}  // namespace

std::vector<OutsideRuns> read_outside_runs(const CsvFile& file, const Experiment& asked,
                                           std::size_t candidates, const Labels& labels) {
  return RunsReader(file, asked).read(candidates, labels);
}

}  // namespace armbound
