#include "src/options/arms.hpp"

#include <fmt/format.h>

#include "src/io/csv_arms.hpp"
#include "src/io/text.hpp"

namespace armbound {
namespace {

void require_consistent(const Request& request) {
  using namespace flag;
  const Options columns{kSuccesses, kTrials,       kMeanColumn, kSdColumn,
                        kArmColumn, kRewardColumn, kLabelColumn};
  if (request.has(kInstance)) {
    request.refuse({kFamily, kMeans, kSd, kVariance, kShape, kCsv}, kInstance.name);
    request.refuse(columns, kInstance.name);
  }
  request.require_with({kEveryRow}, kCsv);
  if (request.has(kInstance)) return;
  request.require_apart({kCsv, kMeans});
  request.require_with(columns, kCsv);
  if (!request.has(kMeans) && !request.has(kCsv))
    throw InputError("no arms are given: use --family with --means or --csv, or --instance FILE");
  request.require_with({kMeans, kCsv}, kFamily);
  const auto either = [&](const AnyOption& one, const AnyOption& other) {
    return request.has(one) ? one : other;
  };
  request.require_apart(
      {either(kSuccesses, kTrials), kMeanColumn, either(kArmColumn, kRewardColumn)});
  request.require_with({kSuccesses}, kTrials);
  request.require_with({kTrials}, kSuccesses);
  request.require_with({kSdColumn}, kMeanColumn);
  request.require_with({kArmColumn}, kRewardColumn);
  request.require_with({kRewardColumn}, kArmColumn);
  if (request.has(kLabelColumn) && request.has(kArmColumn) &&
      caseless(trim(request.at(kLabelColumn))) != caseless(trim(request.at(kArmColumn)))) {
    throw InputError("--label-column cannot be used with --arm-column, which labels the arms");
  }
  if (request.has(kCsv) && !request.has(kSuccesses) && !request.has(kMeanColumn) &&
      !request.has(kArmColumn)) {
    throw InputError(
        "--csv needs its columns: --successes and --trials, or --mean-column, or --arm-column and "
        "--reward-column");
  }
}

ListedArms listed_arms(const Request& request, Family family, const ShowNotes& show_notes) {
  using namespace flag;
  if (request.has(kMeans)) return {request.at(kMeans)};
  const CsvFile file = csv_file(request, show_notes);
  const std::optional<std::string> label = request.find(kLabelColumn);
  if (request.has(kSuccesses))
    return read_counts(file, family, request.at(kSuccesses), request.at(kTrials), label);
  if (request.has(kMeanColumn))
    return read_means(file, family, request.at(kMeanColumn), request.find(kSdColumn), label);
  return read_observations(file, family, request.at(kArmColumn), request.at(kRewardColumn));
}

GivenArms labelled(const Request& request, Family family, ListedArms arms) {
  arms.labels = labels_of(request, std::move(arms.labels), arms.means.size());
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
  return {"Arms",
          {family, kMeans, kSd, kVariance, kShape, kInstance, kCsv, kSuccesses, kTrials,
           kMeanColumn, kSdColumn, kArmColumn, kRewardColumn, kLabelColumn, kEveryRow, kLabels,
           kMinimise}};
}

GivenArms arms_of(const Request& request, const ShowNotes& show_notes) {
  require_consistent(request);
  if (request.has(flag::kInstance)) {
    GivenArms arms = read_instance_file(request.at(flag::kInstance));
    arms.labels = labels_of(request, std::move(arms.labels), arms.instance.size());
    return arms;
  }
  const Family family = parse_family(request.at(flag::kFamily));
  std::vector<Rational> parameters = parameters_of(request, family, request.has(flag::kMeanColumn));
  ListedArms arms = listed_arms(request, family, show_notes);
  if (!request.has(flag::kSdColumn)) arms.parameters = std::move(parameters);
  return labelled(request, family, std::move(arms));
}

GivenArms gaussian_arms_of(const Request& request, const ShowNotes& show_notes) {
  using namespace flag;
  if (!request.has(kArmColumn) || request.has(kSd) || request.has(kVariance) || request.has(kShape))
    return arms_of(request.with(kFamily, std::string(name_of(Family::kGaussian))), show_notes);
  require_consistent(request);
  return labelled(
      request, Family::kGaussian,
      read_observations(csv_file(request, show_notes), Family::kGaussian, request.at(kArmColumn),
                        request.at(kRewardColumn), /*with_variances=*/true));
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

Labels labels_of(const Request& request, Labels in_file, std::size_t arms) {
  if (!request.has(flag::kLabels)) return in_file;
  request.require_apart({flag::kLabelColumn, flag::kLabels});
  require_label_each(request.at(flag::kLabels), arms, flag::kLabels.name);
  return request.at(flag::kLabels);
}

CsvFile csv_file(const Request& request, const ShowNotes& show_notes) {
  return {request.at(flag::kCsv), show_notes, request.has(flag::kEveryRow)};
}

}  // namespace armbound
