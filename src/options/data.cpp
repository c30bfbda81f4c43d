#include "src/options/data.hpp"

#include <algorithm>

#include "proofs-check/problems/bounded.hpp"
#include "src/io/text.hpp"
#include "src/io/written_number.hpp"

namespace armbound {
namespace {

Given read_later(const AnyOption& /*option*/, const Given& given) { return given; }

/// Only the other options tell whether it is a list of numbers or names columns.
constexpr ValueType<Given> kNumbersOrColumns{{Form::kNumber, ","}, read_later};

const Option kSuccessData{"--successes", "S,S...|COL", kNumbersOrColumns,
                          "Each arm's successes, or its sum of counts; with --csv, their column"};
const Option kTrialData{"--trials", "N[,N...]|COL", kNumbersOrColumns,
                        "Pulls: one count, or one per arm; with --csv, their column"};

std::vector<Rational> numbers_of(const Request& request, const Option<Given>& option) {
  for (const Given& item : request.at(option).items(',')) {
    const std::string text = item.text();
    if (text.size() < 2 || text.front() != '0' || !is_digits(text)) continue;
    throw InputError(
        "{}: {} is not a count: commas part the arms, so write thousands without them, as in 10000",
        option.name, excerpt(text));
  }
  return takes::kNumbers.read(option, request.at(option));
}

/// Whether the list of trials says which arms of a file are to be left out.
bool drops_listed_arms(const Request& request) {
  return request.has(flag::kSkipUntried) && request.has(flag::kCsv) &&
         numbers_of(request, kTrialData).size() > 1;
}

/// One for each of so many arms, which `source` gives.
std::vector<Rational> listed_trials(const Request& request, std::size_t arms,
                                    std::string_view source) {
  std::vector<Rational> trials = numbers_of(request, kTrialData);
  if (drops_listed_arms(request)) std::erase(trials, Rational(0));
  if (trials.size() != 1 && trials.size() != arms) {
    throw InputError("{} has {} values and --trials has {}: give one for each arm", source, arms,
                     trials.size());
  }
  for (const Rational& count : trials) {
    if (!count.is_integer() || count.sign() < 0)
      throw InputError("--trials: {} is not a count", excerpt(count.to_string()));
  }
  trials.resize(arms, Rational(trials.front()));
  return trials;
}

std::vector<Rational> means_of_sums(const Request& request) {
  request.refuse({flag::kMeans, flag::kInstance}, kSuccessData.name);
  const std::string& name = request.at(flag::kFamily);
  const auto* facts = std::ranges::find(kFamilies, name, &FamilyFacts::name);
  if (name != BoundedModel::kName && name != UnknownVarianceModel::kName) parse_family(name);
  if (facts == kFamilies.end() || !facts->has_whole_rewards()) {
    throw InputError("{} arms take {} and --trials", name,
                     name == BoundedModel::kName ? "their laws" : "--means");
  }
  std::vector<Rational> sums = numbers_of(request, kSuccessData);
  const std::vector<Rational> trials = listed_trials(request, sums.size(), kSuccessData.name);
  for (std::size_t arm = 0; arm < sums.size(); ++arm) {
    const bool is_capped = facts->rewards == RewardKind::kBinary || trials[arm].sign() == 0;
    if (!sums[arm].is_integer() || sums[arm].sign() < 0 || (is_capped && sums[arm] > trials[arm])) {
      throw InputError("--successes: {} is not a count{}", excerpt(sums[arm].to_string()),
                       is_capped ? fmt::format(" from 0 to arm {}'s {} trials", arm + 1,
                                               excerpt(trials[arm].to_string()))
                                 : "");
    }
    if (trials[arm].sign() > 0) sums[arm] = sums[arm] / trials[arm];
  }
  return sums;
}

/// Beside a column of means, the sample sizes may be typed too.
bool are_trials_listed(const Request& request) {
  if (!request.has(flag::kCsv)) return true;
  if (!request.has(flag::kMeanColumn)) return false;
  if (!request.has(kTrialData))
    throw InputError("--mean-column needs --trials: the column of the sample sizes, or a list");
  return std::ranges::all_of(request.at(kTrialData).items(','), [](const Given& item) {
    return written_number(item.text()).has_value();
  });
}

/// The same arms, in the options of an instance.
Request as_instance(const Request& request, bool lists_trials) {
  Request arms = request.without({kSuccessData, kTrialData, flag::kMinimise});
  const auto name_columns = [&](const auto& column, const auto& type, const Option<Given>& data) {
    if (!request.has(data)) return;
    if (request.at(data).is_blank()) throw InputError(data.name + " is empty");
    arms = arms.with(column, type.read(column, request.at(data)));
  };
  if (request.has(flag::kCsv)) {
    name_columns(flag::kSuccesses, takes::kSumOfColumns, kSuccessData);
    if (!lists_trials) name_columns(flag::kTrials, takes::kColumn, kTrialData);
    if (lists_trials && drops_listed_arms(request))
      arms = arms.with(flag::kListedTrials, numbers_of(request, kTrialData));
  } else if (request.has(kSuccessData)) {
    arms = arms.with(flag::kMeans, means_of_sums(request));
  } else if (!request.has(flag::kMeans) && !request.has(flag::kInstance) &&
             request.at(flag::kFamily) != BoundedModel::kName) {
    throw InputError("no data are given: use --trials with --successes or --means, or --csv");
  }
  return arms;
}

}  // namespace

std::vector<OptionGroup> data_options(bool with_other_models) {
  const AnyOption family = with_other_models
                               ? family_option({BoundedModel::kName, UnknownVarianceModel::kName})
                               : flag::kFamily;
  Options options =
      instance_options(family.with_help(family.help + "\n(default bernoulli)")).options;
  std::erase_if(options, [](const AnyOption& one) {
    return one.name == kSuccessData.name || one.name == kTrialData.name;
  });
  options.insert(options.begin(), {kSuccessData, kTrialData});
  std::ranges::find(options, flag::kMeans.name, &AnyOption::name)->help =
      "In place of --successes: the sample mean of each arm";
  std::vector<OptionGroup> groups{{"Data", std::move(options)}};
  if (with_other_models) groups.push_back(kBoundedOptions);
  return groups;
}

GivenData data_of(const Request& request, const ShowNotes& show_notes) {
  if (!request.has(flag::kFamily) && !request.has(flag::kInstance))
    return data_of(request.with(flag::kFamily, "bernoulli"), show_notes);
  const bool lists_trials = are_trials_listed(request);
  GivenProblem given = any_arms_of(as_instance(request, lists_trials), show_notes, Purpose::kData);
  std::vector<Rational> trials(given.sample_sizes.begin(), given.sample_sizes.end());
  if (lists_trials) {
    trials = listed_trials(request, given.problem.means().size(),
                           request.has(flag::kMeans) ? flag::kMeans.name : "the list of means");
  }
  return {std::move(given.problem), std::move(given.labels), std::move(trials)};
}

}  // namespace armbound
