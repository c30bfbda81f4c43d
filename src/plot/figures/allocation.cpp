#include <numeric>

#include "bounds/identification/best_arm.hpp"
#include "proofs-check/error.hpp"
#include "src/io/text.hpp"
#include "src/plot/figures/figures.hpp"

namespace armbound::plot {
namespace {

std::vector<std::string> arm_names(const Json& result, std::size_t arms) {
  const auto labels = given(result, "labels");
  if (labels && labels->size() != arms) labels->refuse("expected one for each arm");
  std::vector<std::string> names(arms);
  for (std::size_t arm = 0; arm < arms; ++arm)
    names[arm] = labels ? std::string(labels->at(arm).text()) : std::to_string(arm + 1);
  return names;
}

/// Puts the arms in order of the first series, on logarithmic axes, and keeps those that can be
/// told apart there.
void rank_arms(Figure& figure) {
  constexpr std::size_t kSteps = 16;
  const std::vector<Datum> first = figure.series[0].points;
  std::vector<std::size_t> order(first.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t arm) { return first[arm].y; });
  for (Series& series : figure.series) {
    std::vector<Datum> kept;
    for (std::size_t rank = 1;; rank = std::min(order.size(), rank + 1 + rank / kSteps)) {
      kept.push_back(series.points[order[rank - 1]]);
      kept.back().x = static_cast<double>(rank);
      if (rank == order.size()) break;
    }
    series.points = std::move(kept);
    if (series.form == Form::kColumns)
      series = {series.name, Form::kLine, {.width = 1.6}, series.points};
  }
  figure.x = {{"arms in order of " + figure.series[0].name.text}, true};
  figure.y.is_log = true;
  figure.notes.push_back(fmt::format("{} of the {} arms are drawn, spread evenly along the axis.",
                                     figure.series[0].points.size(), order.size()));
}

Series optimal_shares(const Json& result, const Json& weights) {
  Series series{{"optimal allocation w*", "optimal allocation $w^*$"}, Form::kColumns, {kGrey}};
  const Orientation orientation(stated_arms(result));
  const Identification optimum =
      identify(orientation.turned(instance_in(result)), kDefaultDigits, orientation.better());
  if (const auto c_star = result.find("c_star")) confirmed(*c_star, optimum.c_star, "c*");
  if (elements(weights).size() != optimum.weights.size())
    weights.refuse("expected one for each arm of an instance without a tie");
  for (std::size_t arm = 0; arm < weights.size(); ++arm) {
    const Interval weight = confirmed(weights.at(arm), optimum.weights[arm], "the weight");
    series.points.push_back({static_cast<double>(arm + 1), weight.lower_double()});
  }
  return series;
}

/// A general problem may have many allocations that are as good, so a new one would confirm none.
Series stated_shares(const Json& weights) {
  Series series{Words{"near-optimal allocation"}, Form::kColumns, {kGrey}};
  for (const Json& weight : elements(weights))
    series.points.push_back({static_cast<double>(series.points.size() + 1), real(weight.at("lo"))});
  return series;
}

Series realised_shares(const Json& result) {
  Series series{Words{qualified_name(result, std::string(result.at("algorithm").text()))},
                Form::kMarks, algorithm_pen(0)};
  const double length = real(result.at("total_pulls")) / real(result.at("runs"));
  for (const Json& pulls : elements(result.at("pulls"))) {
    const Datum point = estimate_at(static_cast<double>(series.points.size() + 1), pulls);
    series.points.push_back({point.x, point.y / length, point.low / length, point.high / length});
  }
  return series;
}

}  // namespace

Figure allocation(const Json& result) {
  constexpr std::size_t kMostColumns = 24;
  Figure figure{.x = {{"arm"}}, .y = {{"share of the pulls"}}};
  if (const auto weights = given(result, "weights")) {
    const bool is_general = result.find("problem").has_value();
    figure.series.push_back(is_general ? stated_shares(*weights)
                                       : optimal_shares(result, *weights));
    if (is_general) figure.notes.emplace_back(kNotRecomputed);
  }
  if (result.find("pulls")) {
    figure.series.push_back(realised_shares(result));
    const std::string_view runs = result.at("runs").text();
    figure.notes.push_back(
        estimates_note(fmt::format("{} runs, seed {}", runs, result.at("seed").text()),
                       "mean pulls", runs == "1"));
    figure.notes.emplace_back("Pulls are divided by the mean length of a run.");
    if (const auto capped = given(result, "capped_runs"); capped && real(*capped) > 0)
      figure.notes.push_back(fmt::format("Censored: {} of the runs were capped.", capped->text()));
    if (result.find("delta")) figure.x.label = {"arm, at δ = " + delta_text(result).text};
  }
  if (figure.series.empty()) {
    const auto reason = given(result, "reason");
    throw InputError("there is no allocation to draw: {}",
                     reason ? on_one_line(reason->text()) : "it has no weights");
  }
  const std::size_t arms = figure.series.front().points.size();
  if (figure.series.back().points.size() != arms)
    result.at("pulls").refuse("expected one for each weight");
  note_question(figure, given(result, "problem").value_or(result), is_set(result, kMinimises));
  arms > kMostColumns ? rank_arms(figure) : list_along(figure.x, arm_names(result, arms));
  fit_axes(figure);
  return figure;
}

}  // namespace armbound::plot
