#include "src/options/csv.hpp"

#include <charconv>
#include <limits>

#include "src/io/csv_arms.hpp"
#include "src/io/text.hpp"
#include "src/options/experiment.hpp"

namespace armbound {
namespace {

std::vector<LineRange> read_lines(const AnyOption& option, const Given& given) {
  std::vector<LineRange> ranges;
  for (const Given& item : given.items(',')) {
    const std::string text = item.text();
    const std::vector<std::string_view> ends = split_at(text, '-');
    const auto number = [](std::string_view digits) {
      std::size_t line = 0;
      if (is_digits(digits)) std::from_chars(digits.begin(), digits.end(), line);
      return line;
    };
    const LineRange range{number(ends.front()), ends.back().empty()
                                                    ? std::numeric_limits<std::size_t>::max()
                                                    : number(ends.back())};
    if (ends.size() > 2 || range.first == 0 || range.last < range.first) {
      throw InputError("{}: {} is not a line such as 5, or lines such as 9-12 or 20-", option.name,
                       excerpt(text));
    }
    ranges.push_back(range);
  }
  return ranges;
}

/// Whether the choice is given, and is this one.
bool has_choice(const Request& request, const Option<std::size_t>& option, std::string_view name) {
  return request.has(option) && option.choices[request.at(option)] == name;
}

}  // namespace

constexpr ValueType<std::vector<LineRange>> takes::kLines{
    {.item = Form::kNumber, .separators = ",", .must_be_filled = true}, read_lines};

void require_csv_for_its_options(const Request& request) {
  using namespace flag;
  request.require_with(kCsvColumns, kCsv);
  request.require_with(kCsvRowOptions, kCsv);
  if (!request.has(kJointPrior) && !request.has(kRunsCsv))
    request.require_with(kCsvTextOptions, kCsv);
  request.require_with({kMeanUnit}, kMeanColumn);
  request.require_with({kExactNames, kRows}, kArmColumn);
  request.require_apart({kRows, kRewardColumn});
  if (!request.has(kRewardColumns)) request.require_with({kSuccessValue}, kRewardColumn);
  if (request.has(kLabelColumn) && request.has(kArmColumn) &&
      caseless(trim(request.at(kLabelColumn))) != caseless(trim(request.at(kArmColumn)))) {
    throw InputError("--label-column cannot be used with --arm-column, which labels the arms");
  }
  if (request.has(kRewardColumns) && has_choice(request, kMissing, "zero"))
    throw InputError(
        "--missing zero cannot be used with --reward-columns, whose lengths may differ");
}

void require_one_layout(const Request& request) {
  using namespace flag;
  const bool sizes_means = request.has(kMeanColumn);
  const AnyOption& of_counts =
      request.has(kSuccesses) || sizes_means ? static_cast<const AnyOption&>(kSuccesses) : kTrials;
  request.require_apart({of_counts, kMeanColumn, kRewardColumn, kRewardColumns});
  request.require_apart({kMeanColumn, kArmColumn, kRewardColumns});
  request.require_apart({kLabelColumn, kRewardColumns});
  if (request.has(kSuccesses) && request.has(kArmColumn) && !request.has(kTrials))
    throw InputError("--successes needs --trials; for a row per observation, give --reward-column");
  request.require_with({kSuccesses}, kTrials);
  request.require_with({of_counts}, kSuccesses);
  request.require_with({kSdColumn}, kMeanColumn);
  request.require_with({kRewardColumn}, kArmColumn);
  if (request.has(kSuccesses) || request.has(kMeanColumn) || request.has(kRewardColumn) ||
      request.has(kRewardColumns)) {
    return;
  }
  throw InputError(request.has(kArmColumn)
                       ? "--arm-column needs --reward-column, or --successes and --trials"
                       : "--csv needs its columns: --successes and --trials, or --mean-column, or "
                         "--arm-column and --reward-column, or --reward-columns");
}

RowOwners row_owners(const Request& request) {
  const bool are_pooled = request.has(flag::kArmColumn);
  return {request.find(are_pooled ? flag::kArmColumn : flag::kLabelColumn), are_pooled};
}

RewardColumns reward_columns(const Request& request) {
  if (request.has(flag::kRewardColumns)) return {std::nullopt, request.at(flag::kRewardColumns)};
  return {request.at(flag::kArmColumn), {request.at(flag::kRewardColumn)}};
}

CsvFile csv_file(const Request& request, const ShowNotes& show_notes, Purpose purpose) {
  using namespace flag;
  CsvFile file = side_file(request, kCsv, show_notes);
  file.is_of_arms = true;
  file.every_row = request.has(kEveryRow);
  if (has_choice(request, kMissing, "skip")) file.missing = CsvFile::Missing::kSkipped;
  if (has_choice(request, kMissing, "zero")) file.missing = CsvFile::Missing::kZero;
  request.copy(kSkipLines, file.skipped_lines);
  file.exact_names = request.has(kExactNames);
  if (request.has(kRows)) file.is_cumulative = has_choice(request, kRows, "cumulative");
  if (request.has(kSuccessValue)) file.success_value = trim(request.at(kSuccessValue));
  if (request.has(kMeanUnit)) file.in_percent = has_choice(request, kMeanUnit, "percent");
  file.keeps_unobserved = purpose == Purpose::kData && !request.has(kSkipUntried);
  if (request.has(kListedTrials)) {
    for (const Rational& count : request.at(kListedTrials))
      file.untried.push_back(count.sign() == 0);
  }
  return file;
}

CsvFile side_file(const Request& request, const Option<std::string>& path,
                  const ShowNotes& show_notes) {
  CsvFile file{request.at(path), show_notes};
  request.copy(flag::kEncoding, file.encoding);
  if (request.has(flag::kDecimalMark))
    file.decimal_mark = has_choice(request, flag::kDecimalMark, "comma") ? ',' : '.';
  return file;
}

}  // namespace armbound
