#include "src/options/arms.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "src/io/csv_arms.hpp"

namespace armbound {
namespace {

void require_consistent(const Request& request) {
  using namespace flag;
  if (request.has(kInstance)) {
    request.refuse({kFamily, kMeans, kSd, kVariance, kShape, kCsv}, kInstance.name);
    request.refuse(kCsvColumns, kInstance.name);
  }
  require_csv_for_its_options(request);
  if (request.has(kInstance)) return;
  request.require_apart({kCsv, kMeans});
  if (!request.has(kMeans) && !request.has(kCsv))
    throw InputError("no arms are given: use --family with --means or --csv, or --instance FILE");
  request.require_with({kMeans, kCsv}, kFamily);
  if (request.has(kCsv)) require_one_layout(request);
}

ListedArms listed_arms(const Request& request, Family family, const ShowNotes& show_notes,
                       Purpose purpose) {
  using namespace flag;
  if (request.has(kMeans)) return {request.at(kMeans)};
  const CsvFile file = csv_file(request, show_notes, purpose);
  if (request.has(kSuccesses))
    return read_counts(file, family, request.at(kSuccesses), request.at(kTrials),
                       row_owners(request));
  if (request.has(kMeanColumn)) {
    return read_means(file, family, request.at(kMeanColumn), request.find(kSdColumn),
                      request.find(kLabelColumn), request.find(kTrials));
  }
  return read_observations(file, family, reward_columns(request));
}

/// A list with an item for each arm of the file loses those of the arms that were left out.
template <class Item>
std::vector<Item> for_remaining(std::vector<Item> list, std::size_t arms,
                                const std::vector<std::size_t>& left_out) {
  if (list.size() != arms + left_out.size()) return list;
  std::vector<Item> kept;
  for (std::size_t arm = 0; arm < list.size(); ++arm) {
    if (!std::ranges::binary_search(left_out, arm)) kept.push_back(std::move(list[arm]));
  }
  return kept;
}

GivenArms labelled(const Request& request, Family family, ListedArms arms) {
  arms.labels = labels_of(request, std::move(arms.labels), arms.means.size(), arms.left_out);
  return checked_arms(family, std::move(arms));
}

}  // namespace

Option<std::string> family_option(const std::vector<std::string_view>& models) {
  std::vector<std::string_view> names = family_names();
  names.insert(names.end(), models.begin(), models.end());
  const std::string help =
      fmt::format("{} or {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
  return {"--family", "NAME", filled(takes::kName), help, names};
}

OptionGroup instance_options(const AnyOption& family) {
  using namespace flag;
  Options options{family, kMeans, kSd, kVariance, kShape, kInstance, kCsv};
  for (const Options& more : {kCsvColumns, kCsvRowOptions, kCsvTextOptions, {kLabels, kMinimise}})
    options.insert(options.end(), more.begin(), more.end());
  return {"Arms", std::move(options)};
}

GivenArms arms_of(const Request& request, const ShowNotes& show_notes, Purpose purpose) {
  require_consistent(request);
  if (request.has(flag::kInstance)) {
    GivenArms arms = read_instance_file(request.at(flag::kInstance));
    arms.labels = labels_of(request, std::move(arms.labels), arms.instance.size());
    return arms;
  }
  const Family family = parse_family(request.at(flag::kFamily));
  if (facts_of(family).rewards != RewardKind::kBinary)
    request.refuse({flag::kSuccessValue}, fmt::format("{} arms", name_of(family)));
  std::vector<Rational> parameters = parameters_of(request, family, request.has(flag::kMeanColumn));
  ListedArms arms = listed_arms(request, family, show_notes, purpose);
  if (!request.has(flag::kSdColumn))
    arms.parameters = for_remaining(std::move(parameters), arms.means.size(), arms.left_out);
  return labelled(request, family, std::move(arms));
}

GivenArms gaussian_arms_of(const Request& request, const ShowNotes& show_notes, Purpose purpose) {
  using namespace flag;
  const bool has_rewards = request.has(kRewardColumn) || request.has(kRewardColumns);
  if (!has_rewards || request.has(kSd) || request.has(kVariance) || request.has(kShape) ||
      request.has(kSuccessValue)) {
    return arms_of(request.with(kFamily, std::string(name_of(Family::kGaussian))), show_notes,
                   purpose);
  }
  require_consistent(request);
  return labelled(request, Family::kGaussian,
                  read_observations(csv_file(request, show_notes, purpose), Family::kGaussian,
                                    reward_columns(request), /*with_variances=*/true));
}

Instance instance_with(const Request& request, std::vector<Rational> means) {
  const Family family = parse_family(request.at(flag::kFamily));
  return {family, std::move(means), parameters_of(request, family)};
}

std::vector<Rational> parameters_of(const Request& request, Family family, bool sd_column) {
  using enum ParameterOption::Kind;
  std::vector<ParameterOption> ways{
      {kSd, flag::kSd.name, request.find(flag::kSd)},
      {kVariance, flag::kVariance.name, request.find(flag::kVariance)},
      {kShape, flag::kShape.name, request.find(flag::kShape)}};
  if (sd_column) {
    ways.push_back({kSd, flag::kSdColumn.name});
    if (request.has(flag::kSdColumn)) ways.back().numbers.emplace();
  }
  return chosen_parameters(family, ways);
}

Labels labels_of(const Request& request, Labels in_file, std::size_t arms,
                 const std::vector<std::size_t>& left_out) {
  if (!request.has(flag::kLabels)) return in_file;
  request.require_apart({flag::kLabelColumn, flag::kLabels});
  Labels labels = for_remaining(request.at(flag::kLabels), arms, left_out);
  require_label_each(labels, arms, flag::kLabels.name);
  return labels;
}

}  // namespace armbound
