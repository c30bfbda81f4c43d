#include "src/report/bounds.hpp"

namespace armbound {
namespace {

std::string_view name_of(BoundScope scope) {
  if (scope == BoundScope::kMinimax) return "minimax";
  return scope == BoundScope::kAsymptotic ? "asymptotic" : "per-instance";
}

/// Whatever its theorem says, a lower bound of 0 or an upper bound of infinity says nothing.
bool says_nothing(const StatedBound& bound) {
  return bound.vacuous || !bound.value ||
         !(bound.is_upper ? bound.value->is_bounded() : bound.value->is_positive());
}

std::string value_text(Report& report, const StatedBound& bound) {
  if (!bound.value) return "does not apply";
  const Interval& value = *bound.value;
  std::string digits = bound.is_upper ? report.at_most(value) : report.at_least(value);
  // Zeros after the point show how far a value is known. A whole number has no need of them.
  if (mpfr_equal_p(value.lo(), value.hi()) != 0 && mpfr_integer_p(value.lo()) != 0 &&
      digits.find('e') == std::string::npos) {
    digits = digits.substr(0, digits.find('.'));
  }
  return (bound.is_upper ? "<= " : ">= ") + digits + (says_nothing(bound) ? " (vacuous)" : "");
}

}  // namespace

JsonWriter& begin_bound(Report& report, std::string_view key, const StatedBound& bound) {
  JsonWriter& json = bound.value ? report.begin_enclosure(key, *bound.value)
                                 : report.json().key(key).begin_object();
  json.members("name", bound.name, "quantity", bound.quantity, "side",
               bound.is_upper ? "upper" : "lower", "scope", name_of(bound.scope), "asymptotic",
               bound.scope == BoundScope::kAsymptotic, "formula", bound.formula, "conditions",
               bound.conditions, "applies", bound.value.has_value(), "vacuous",
               says_nothing(bound));
  if (!bound.value) json.members("reason", bound.reason);
  return json;
}

void report_bounds(Report& report, const std::vector<StatedBound>& bounds, std::string_view key) {
  if (report.is_json()) {
    if (!key.empty()) report.json().key(key).begin_object();
    for (const StatedBound& bound : bounds) begin_bound(report, bound.key, bound).end_object();
    if (!key.empty()) report.json().end_object();
    return;
  }
  Table table({"bound", "scope", "of", "value"});
  for (const StatedBound& bound : bounds) {
    table.add({std::string(bound.name), std::string(name_of(bound.scope)),
               std::string(bound.quantity), value_text(report, bound)});
  }
  report.table(table);
  for (const StatedBound& bound : bounds) {
    report.paragraph(bound.value ? fmt::format("{}: {}. Conditions: {}.", bound.name, bound.formula,
                                               bound.conditions)
                                 : fmt::format("{} does not apply: {}.", bound.name, bound.reason));
  }
}

void report_coverage(Report& report, const std::vector<ResultPart>& parts) {
  const auto named = [&](bool is_covered) {
    std::vector<std::string_view> names;
    for (const ResultPart& part : parts) {
      if (part.is_covered == is_covered) names.push_back(report.is_json() ? part.key : part.words);
    }
    return names;
  };
  const Orientation& orientation = report.orientation();
  const std::string image =
      orientation.mirror()
          ? fmt::format(
                "the mirror image of the arms, {}, which has the same constants and weights",
                orientation.formula())
          : "";
  if (!report.is_json()) {
    const std::vector<std::string_view> others = named(false);
    return report.paragraph(
        "The certificate covers {}.{}{}", fmt::join(named(true), " and "),
        others.empty() ? "" : fmt::format(" It does not cover {}.", fmt::join(others, ", nor ")),
        image.empty() ? "" : fmt::format(" It states {}.", image));
  }
  JsonWriter& json = report.json().key("certificate").begin_object();
  json.members("covers", named(true), "does_not_cover", named(false));
  json.unless_empty("states", image).end_object();
}

}  // namespace armbound
