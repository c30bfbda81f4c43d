#include "src/report/bounds.hpp"

namespace armbound {

void report_budget(Report& report, const Instance& instance, const BudgetBounds& result) {
  std::vector<StatedBound> bounds{result.chernoff};
  for (const auto& guarantee : result.guarantees) bounds.push_back(guarantee.bound);
  const auto& [h1, h2] = result.complexities;
  // A Gaussian alternative may be 0, so its digits are not counted.
  const std::optional<TwoInstances>& alternative = result.alternative;
  const Orientation& orientation = report.orientation();
  const std::size_t leader = instance.best_arms().front();
  report_arms(report, instance);
  if (report.is_json()) {
    JsonWriter& json = report.json();
    json.members("budget", result.budget, "h1", report.ends(h1), "h2", report.ends(h2));
    json.key("bounds").begin_object();
    begin_bound(report, result.two_instance.key, result.two_instance);
    if (alternative) {
      json.members("rival", (orientation.prefers_lowest() ? leader : alternative->rival) + 1,
                   "alternative",
                   to_enclosure(orientation.turned(alternative->meeting.mean), report.digits()),
                   "exponent", report.ends(alternative->meeting.divergence));
    }
    json.end_object();
    report_bounds(report, bounds);
    json.end_object();
    return;
  }
  report.block("H1 = {}\nH2 = {}", report.value(h1), report.value(h2));
  report.paragraph("The probability of naming a wrong arm, with a budget of T = {}:",
                   result.budget);
  bounds.insert(bounds.begin(), result.two_instance);
  report_bounds(report, bounds);
  if (!alternative) return;
  const auto [high, low] = orientation.mirror() ? std::pair(alternative->rival, leader)
                                                : std::pair(leader, alternative->rival);
  report.paragraph(
      "The hardest alternative moves arm {} just below {}, and arm {} just above it: D = {}.",
      number_and_label(high, report.labels()),
      certified_digits(orientation.turned(alternative->meeting.mean), report.digits()),
      number_and_label(low, report.labels()), report.value(alternative->meeting.divergence));
}

}  // namespace armbound
