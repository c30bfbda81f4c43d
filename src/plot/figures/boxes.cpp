#include <cmath>

#include "proofs-check/error.hpp"
#include "src/plot/figures/bounds.hpp"
#include "src/plot/figures/sweep.hpp"
#include "src/typeset/escape.hpp"

namespace armbound::plot {
namespace {

constexpr std::size_t kMostBoxes = 40;
constexpr std::size_t kLongestBoxName = 60;

/// The colour, two thirds of the way to white.
std::uint32_t tint(std::uint32_t rgb) {
  std::uint32_t pale = 0;
  for (const int shift : {16, 8, 0}) pale |= ((((rgb >> shift) & 0xFFU) + 2 * 0xFFU) / 3) << shift;
  return pale;
}

Series polyline(std::uint32_t rgb, double width,
                const std::vector<std::pair<double, double>>& path) {
  Series series{Words{}, Form::kLine, Pen{rgb, {}, width}};
  for (const auto& [x, y] : path) series.points.push_back({x, y});
  return series;
}

void add_box(Figure& figure, double x, const Json& estimate, std::uint32_t rgb) {
  const auto at = [&](std::string_view key) { return quantile_in(estimate, key); };
  const double left = x - kColumnWidth / 2;
  const double right = x + kColumnWidth / 2;
  const double low = at("0.25");
  const double high = at("0.75");
  Series& area = figure.series.emplace_back(Series{Words{}, Form::kRegion, Pen{tint(rgb)}});
  area.points = {{left, low, low, high}, {right, low, low, high}};
  figure.series.push_back(
      polyline(rgb, 1, {{left, low}, {right, low}, {right, high}, {left, high}, {left, low}}));
  figure.series.push_back(polyline(rgb, 2, {{left, at("0.5")}, {right, at("0.5")}}));
  const double cap = kColumnWidth / 5;
  for (const auto& [from, to] : {std::pair{low, at("0.05")}, {high, at("0.95")}})
    figure.series.push_back(polyline(rgb, 1, {{x, from}, {x, to}, {x - cap, to}, {x + cap, to}}));
}

/// What tells a run's box from others of its name.
std::string setting_of_box(const Run& run, bool by_goal, bool by_arms) {
  std::string text;
  if (by_goal) {
    text += run.experiment.delta ? ", δ=" + delta_text(run).text
                                 : fmt::format(", T={}", run.experiment.horizon.value());
  }
  if (by_arms && run.find("arms")) text += fmt::format(", K={}", run.at("arms").text());
  return text;
}

/// A bound runs across the boxes that it concerns.
class BoundSteps {
 public:
  void add(const Words& name, double x, double value, bool is_asymptote) {
    if (!std::isfinite(value)) return;
    const auto same = std::ranges::find_if(steps_, [&](const auto& step) {
      const Datum& end = step.second.points.back();
      return step.first == name.text && end.x == x - 0.5 && end.y == value;
    });
    if (same != steps_.end()) {
      same->second.points.back().x = x + 0.5;
      return;
    }
    const bool is_first = std::ranges::count(steps_, name.text, &Step::first) == 0;
    Series line = bound_line(is_first ? name : Words{});
    if (is_asymptote) line.pen.dashes = {8, 3};
    line.points = {{x - 0.5, value}, {x + 0.5, value}};
    steps_.emplace_back(name.text, std::move(line));
  }

  void draw(Figure& figure) const {
    for (const Step& step : steps_) figure.series.push_back(step.second);
  }

 private:
  using Step = std::pair<std::string, Series>;
  std::vector<Step> steps_;
};

void add_bounds_of(const Run& run, double x, RunBounds& bounds, BoundSteps& steps,
                   std::set<std::string>& notes) {
  if (const std::optional<std::uint64_t> horizon = run.experiment.horizon) {
    const std::optional<double> constant = bounds.regret_constant(run);
    if (constant) steps.add(regret_asymptote_of(run), x, *constant * std::log(*horizon), true);
    if (constant) notes.insert(kAsymptoteNote);
    return;
  }
  const ProvedTimes proved = bounds.times(run);
  if (proved.asymptote) steps.add(kTimeAsymptote, x, proved.asymptote->value.lower_double(), true);
  if (const std::optional<double> value = height_of(proved.lower, notes))
    steps.add({"lower bound on the mean (proved)"}, x, *value, false);
}

}  // namespace

Figure boxes(std::vector<Run> runs, const std::optional<Rational>& delta) {
  if (delta) keep_one_delta(runs, delta);
  if (runs.size() > kMostBoxes)
    throw InputError("{} boxes are more than the limit of {}: see --delta", runs.size(),
                     kMostBoxes);
  const bool is_regret = runs[0].experiment.horizon.has_value();
  const auto goal_in = [&](const Run& run) {
    return real(run.at(is_regret ? "horizon" : "delta"));
  };
  const auto differ = [&](auto in) {
    return std::ranges::any_of(runs, [&](const Run& run) { return in(run) != in(runs[0]); });
  };
  const bool by_goal = differ(
      [](const Run& run) { return std::pair(run.experiment.delta, run.experiment.horizon); });
  const bool by_arms = differ([](const Run& run) { return run.arms(); });

  Figure figure{.y = Axis{Words{is_regret ? "regret" : "stopping time"}}};
  Series means{Words{"mean"}, Form::kMarks, Pen{0, {}, 1, Mark::kDiamond}};
  RunBounds bounds;
  BoundSteps steps;
  std::set<std::string> notes;
  std::vector<std::string> names;
  std::vector<std::string> ticks;
  for (const Run& run : runs) {
    const auto x = static_cast<double>(ticks.size() + 1);
    if (std::ranges::count(names, run.name) == 0) names.push_back(run.name);
    ticks.push_back(shortened(run.name, kLongestBoxName) + setting_of_box(run, by_goal, by_arms));
    add_bounds_of(run, x, bounds, steps, notes);
    run.reading([&] {
      const Json estimate = run.at(is_regret ? "regret" : "stopping_time");
      add_box(figure, x, estimate,
              algorithm_pen(std::ranges::find(names, run.name) - names.begin()).rgb);
      means.points.push_back({x, real(estimate.at("mean"))});
      if (is_set(estimate, "censored"))
        notes.insert(fmt::format("Censored: runs of {} were capped, so it is too low.", run.name));
      if (const std::string legend = qualified_name(run, run.name); legend != run.name)
        notes.insert(legend + ".");
    });
    if (!share_a_problem(run, runs[0])) notes.insert("The boxes are not all of one problem.");
  }
  figure.series.push_back(means);
  steps.draw(figure);
  if (!by_goal)
    figure.x.label = {is_regret ? fmt::format("horizon {}", goal_in(runs[0]))
                                : "δ = " + delta_text(runs[0]).text};
  const std::set<double> heights = values_of(means.points, &Datum::y);
  figure.y.is_log = !is_regret && *heights.rbegin() > 20 * *heights.begin();
  figure.notes = {
      fmt::format("Boxes: the quartiles and the median of single runs. Whiskers: 5% and 95% ({}).",
                  sample_text(runs))};
  figure.notes.insert(figure.notes.end(), notes.begin(), notes.end());
  figure.notes.insert(figure.notes.end(), bounds.warnings().begin(), bounds.warnings().end());
  if (std::ranges::all_of(runs, [&](const Run& run) { return share_a_problem(run, runs[0]); }))
    note_question(figure, runs[0], runs[0].orientation.minimises());
  list_along(figure.x, ticks);
  fit_axes(figure);
  return figure;
}

}  // namespace armbound::plot
