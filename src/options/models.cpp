#include "src/options/models.hpp"

#include <algorithm>

#include "proofs-check/problems/pose.hpp"
#include "src/io/csv_arms.hpp"

namespace armbound {
namespace {

/// The options of arms that one way to give them leaves out. Any way has a family and labels,
/// and may go with another CSV file.
Options arm_options_but(Options used) {
  used.insert(used.end(), {flag::kFamily, flag::kLabels, flag::kMinimise});
  Options others = options_in({instance_options(), kBoundedOptions});
  std::erase_if(others, [&](const AnyOption& one) {
    return option_named(used, one.name) || option_named(kCsvTextOptions, one.name);
  });
  return others;
}

void require_linear(const Request& request) {
  using namespace flag;
  request.require_apart({kFeatures, kFeatureColumns});
  if (request.has(kFeatures)) {
    request.refuse(arm_options_but({kSd, kVariance}), kFeatures.name);
  } else if (request.has(kFeatureColumns)) {
    request.refuse(arm_options_but({kSd, kVariance, kCsv, kSdColumn, kLabelColumn, kEveryRow,
                                    kMissing, kSkipLines}),
                   kFeatureColumns.name);
    request.require_with({kFeatureColumns}, kCsv);
  } else {
    throw InputError("{} needs --features, or --csv with --feature-columns",
                     request.has(kTheta) ? kTheta.name : flag::kItems.name);
  }
  if (!request.has(kTheta)) throw InputError("a linear bandit needs --theta");
  if (!request.has(kFamily) || parse_family(request.at(kFamily)) != Family::kGaussian)
    throw InputError("a linear bandit needs --family gaussian");
}

GivenProblem linear_arms_of(const Request& request, const ShowNotes& show_notes) {
  using namespace flag;
  require_linear(request);
  require_csv_for_its_options(request);
  std::vector<Rational> variances =
      parameters_of(request, Family::kGaussian, request.has(kFeatureColumns));
  Features arms = request.has(kFeatures)
                      ? Features{request.at(kFeatures)}
                      : read_features(csv_file(request, show_notes), request.at(kFeatureColumns),
                                      request.find(kSdColumn), request.find(kLabelColumn));
  Labels labels = labels_of(request, std::move(arms.labels), arms.rows.size());
  if (request.has(kSdColumn)) variances = std::move(arms.variances);
  Problem problem = linear_arms(std::move(arms.rows), request.at(kTheta), std::move(variances));
  if (request.has(flag::kItems)) problem.set_table("items", request.at(flag::kItems));
  return {std::move(problem), std::move(labels)};
}

/// Bounded arms come in one of four ways. Whether it is this one, which then takes no other flags.
bool is_given_by(const Request& request, const AnyOption& way, const Options& needed,
                 Options allowed) {
  if (!request.has(way)) return false;
  allowed.insert(allowed.end(), {way, flag::kRange});
  for (const AnyOption& option : arm_options_but(allowed)) {
    if (option_named(needed, option.name) != nullptr) {
      request.require_with({way}, option);
    } else {
      request.refuse({option}, "bounded arms given by " + way.name);
    }
  }
  require_csv_for_its_options(request);
  return true;
}

CsvLaws laws_of(const Request& request, const RewardRange& range, const ShowNotes& show_notes,
                Purpose purpose) {
  using namespace flag;
  if (is_given_by(request, kProbabilities, {kSupport}, {})) {
    CsvLaws laws{request.at(kSupport), request.at(kProbabilities)};
    if (laws.supports.size() > 1) return laws;
    if (laws.supports[0].size() != laws.probabilities[0].size()) {
      throw InputError(
          "--support has {} rewards, but arm 1 has {} probabilities: put ';' between the arms",
          laws.supports[0].size(), laws.probabilities[0].size());
    }
    laws.supports.resize(laws.probabilities.size(), laws.supports[0]);
    return laws;
  }
  if (is_given_by(
          request, kRatingColumns, {kCsv, kSupport},
          {kEveryRow, kMissing, kSkipLines, kLabelColumn, kArmColumn, kExactNames, kRows})) {
    if (request.at(kSupport).size() > 1)
      throw InputError("--support takes one list with --rating-columns");
    return read_ratings(csv_file(request, show_notes, purpose), request.at(kSupport)[0],
                        request.at(kRatingColumns), row_owners(request));
  }
  if (is_given_by(request, kRewardColumns, {kCsv}, {kEveryRow, kMissing, kSkipLines}) ||
      is_given_by(request, kArmColumn, {kCsv, kRewardColumn},
                  {kEveryRow, kMissing, kSkipLines, kExactNames})) {
    return read_observed_laws(csv_file(request, show_notes, purpose), range,
                              reward_columns(request));
  }
  throw InputError(
      "bounded arms need their laws: --support and --probabilities; or --csv with --rating-columns "
      "and --support, with --arm-column and --reward-column, or with --reward-columns");
}

GivenProblem bounded_arms_of(const Request& request, const ShowNotes& show_notes, Purpose purpose) {
  if (!request.has(flag::kRange))
    throw InputError("bounded arms need --range LO,HI, since the constant depends on it");
  const RewardRange range(request.at(flag::kRange));
  CsvLaws laws = laws_of(request, range, show_notes, purpose);
  Labels labels =
      labels_of(request, std::move(laws.labels), laws.probabilities.size(), laws.left_out);
  Problem problem = naming_arms(labels, [&] {
    return bounded_problem(range, std::move(laws.supports), std::move(laws.probabilities));
  });
  return {std::move(problem), std::move(labels), std::move(laws.sample_sizes)};
}

}  // namespace

GivenProblem any_arms_of(const Request& request, const ShowNotes& show_notes, Purpose purpose) {
  const auto is_given = [&](const AnyOption& option) { return request.has(option); };
  if (std::ranges::any_of(kLinearOptions.options, is_given))
    return linear_arms_of(request, show_notes);
  const std::optional<std::string> model = request.find(flag::kFamily);
  if (model == BoundedModel::kName) return bounded_arms_of(request, show_notes, purpose);
  for (const AnyOption& option : kBoundedOptions.options) {
    if (is_given(option))
      throw InputError("{} needs --family {}", option.name, BoundedModel::kName);
  }
  if (model == UnknownVarianceModel::kName) {
    GivenArms arms = gaussian_arms_of(request, show_notes, purpose);
    return {unknown_variance_arms(arms.instance), std::move(arms.labels),
            std::move(arms.sample_sizes)};
  }
  GivenArms arms = arms_of(request, show_notes, purpose);
  return {Problem("", arms.instance), std::move(arms.labels), std::move(arms.sample_sizes)};
}

}  // namespace armbound
