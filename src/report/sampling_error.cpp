#include "bounds/information/confidence_box.hpp"
#include "proofs-check/error.hpp"
#include "src/report/bounds.hpp"

// These are ranges, not enclosures: their ends are far apart, and owe no digits.

namespace armbound {
namespace {

constexpr int kRangeDigits = 4;

constexpr std::string_view kSamplingConditions =
    "rewards that are independent and of this family, in sample sizes that were fixed in advance; "
    "it does not hold after adaptive sampling or stopping";

struct Assessment {
  ConfidenceBox box;
  std::vector<std::size_t> contenders;
  std::optional<ConstantRange> c_star;

  [[nodiscard]] bool is_separated() const { return contenders.size() == 1; }
};

ConfidenceBox image_of(const ConfidenceBox& box, const Mirror& mirror) {
  return {mirror(box.upper), mirror(box.lower)};
}

/// Its box is turned back.
Assessment assess(const GivenArms& arms, const Orientation& orientation, const Rational& confidence,
                  SamplingDetail detail) {
  Assessment found{confidence_box(arms.instance, arms.sample_sizes, confidence)};
  found.contenders = contenders(orientation.prefers_lowest() ? image_of(found.box, {}) : found.box);
  if (detail == SamplingDetail::kRangeOfCStar)
    found.c_star = c_star_range(arms.instance, found.box);
  if (const std::optional<Mirror>& mirror = orientation.mirror())
    found.box = image_of(found.box, *mirror);
  return found;
}

void write_json(JsonWriter& json, const GivenArms& arms, const Assessment& found) {
  write_arm_numbers(json.members("separated", found.is_separated()).key("contenders"),
                    found.contenders);
  if (const auto& range = found.c_star) {
    json.key("c_star").object("lower", range->limits().lower(kRangeDigits), "upper",
                              range->limits().upper(kRangeDigits), "lower_is_attained",
                              range->least_is_attained);
  }
  json.key("means").begin_array();
  for (std::size_t arm = 0; arm < arms.instance.size(); ++arm) {
    json.object("observations", arms.sample_sizes[arm], "lower", found.box.lower[arm], "upper",
                found.box.upper[arm]);
  }
  json.end_array();
}

void write_text(Report& report, const Rational& confidence, const Assessment& found) {
  const std::string who = name_arms(found.contenders, report.labels());
  report.paragraph("{} At {}% confidence {}.", kEstimatedMeans, (100 * confidence).to_string(),
                   found.is_separated()
                       ? fmt::format("the best arm is statistically separated: {} is best "
                                     "throughout a confidence region of the means",
                                     who)
                       : fmt::format("the best arm is not statistically separated: in a "
                                     "confidence region of the means, each of {} can be best",
                                     who));
  if (const auto& range = found.c_star) {
    report.block("Over that region, {} <= c* <= {}", range->limits().lower(kRangeDigits),
                 range->limits().upper(kRangeDigits));
  }
  report.paragraph("The level is statistical, and conservative. It assumes {}.{}",
                   kSamplingConditions,
                   found.is_separated() ? "" : " The command decide has sharper tests.");
}

}  // namespace

void report_sampling_error(Report& report, const GivenArms& arms, const Rational& confidence,
                           SamplingDetail detail) {
  std::optional<Assessment> found;
  std::string reason;
  try {
    found = assess(arms, report.orientation(), confidence, detail);
  } catch (const Unproved& error) {
    reason = error.what();
  }
  if (!report.is_json()) {
    report.set_estimated(false);  // it is said here, with more
    if (found) return write_text(report, confidence, *found);
    return report.paragraph("{} Whether the best arm is statistically separated is undecided: {}.",
                            kEstimatedMeans, with_labels(reason, report.labels()));
  }
  JsonWriter& json = report.json().key("confidence_region").begin_object();
  json.members("confidence", confidence, "statistical", true, "conditions", kSamplingConditions);
  if (found) {
    write_json(json, arms, *found);
  } else {
    json.key("separated").null().members("reason", reason);
  }
  json.end_object();
}

}  // namespace armbound
