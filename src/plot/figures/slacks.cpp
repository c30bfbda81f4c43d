#include <cmath>
#include <cstdlib>

#include "bounds/exact/exact.hpp"
#include "bounds/information/comparison.hpp"
#include "proofs-check/error.hpp"
#include "src/plot/figures/figures.hpp"

namespace armbound::plot {
namespace {

struct Slack {
  std::string name;
  std::string statement;
  Enclosure ends;
};

std::string slack_text(const Enclosure& slack) {
  if (slack.lo == "inf") return "infinite";
  if (slack.lo == "0" && slack.hi == "0") return "exactly 0";
  const double low = std::strtod(slack.lo.c_str(), nullptr);
  const double high = std::strtod(slack.hi.c_str(), nullptr);
  std::string text = fmt::format("{:.3g}", low);
  if (std::isnormal(low) && text == fmt::format("{:.3g}", high)) return text;
  return fmt::format("{} to {}", slack.lo, slack.hi);
}

/// A name or a statement, with the signs that ASCII lacks.
std::string in_print(std::string text) {
  for (const auto& [typed, printed] : {std::pair<std::string_view, std::string_view>{"<=", "≤"},
                                       {">=", "≥"},
                                       {" - ", " − "},
                                       {"(-", "(−"},
                                       {"^2", "²"},
                                       {"delta", "δ"},
                                       {"tau", "τ"},
                                       {"_event", ", on an event"},
                                       {"pinsker", "Pinsker"},
                                       {"bretagnolle_huber", "Bretagnolle–Huber"},
                                       {"Bretagnolle-Huber", "Bretagnolle–Huber"},
                                       {"_", " "}}) {
    for (std::size_t at = 0; (at = text.find(typed, at)) != std::string::npos; at += printed.size())
      text.replace(at, typed.size(), printed);
  }
  return text;
}

/// A bar for each inequality, under its name and statement.
Figure slacks(const std::vector<Slack>& inequalities) {
  constexpr double kRoomForValues = 1.2;
  Figure figure;
  figure.x.label.text = "slack: the larger side minus the smaller";
  figure.y = {.min = 0.6, .max = static_cast<double>(inequalities.size()) + 0.75, .is_list = true};
  figure.series = {{Words{}, Form::kRows, {algorithm_pen(0).rgb}}};
  figure.notes = {"Each slack is in the units of its own inequality."};
  Series endless{{}, Form::kRows, {kPale}};
  auto y = static_cast<double>(inequalities.size());
  for (const auto& [name, statement, slack] : inequalities) {
    const double lower = std::strtod(slack.lo.c_str(), nullptr);
    const double length = lower > 0 && lower < kLargest ? lower : 0;
    (lower < kLargest ? figure.series[0] : endless).points.push_back({length, y});
    figure.remarks.push_back({0, y + 0.4, in_print(fmt::format("{}: {}", name, statement))});
    figure.remarks.push_back({length, y--, slack_text(slack)});
  }
  fit_axes(figure);
  figure.x.max *= kRoomForValues;
  for (Datum& point : endless.points) point.x = figure.x.max;
  if (!endless.points.empty()) figure.series.push_back(endless);
  return figure;
}

Slack confirmed_slack(const Json& stored, std::string_view name, std::string_view statement,
                      const Interval& slack) {
  confirmed(stored.at("slack"), slack, "the slack");
  return {std::string(name), std::string(statement), to_enclosure(slack, kDefaultDigits)};
}

/// Nothing for a result that lacks its laws or its event, as those of release 0.1.0 may.
std::optional<LawComparison> compared_again(const Json& result) {
  const auto event = result.find("given_event");
  if (!event && !is_set(result.at("event"), "worst")) return std::nullopt;
  CertificateReader read;
  if (result.find("instance")) {
    SampleLaws laws{instance_in(result), whole_number(result.at("samples"))};
    if (event) {
      laws.event = MeanEvent{read.number(event->at("level")), event->at("above").boolean(),
                             event->at("strict").boolean()};
    }
    return compare(laws, kDefaultDigits);
  }
  if (!result.find("p")) return std::nullopt;
  FiniteLaws laws{read.numbers(result.at("p")), read.numbers(result.at("q"))};
  if (event) {
    auto& outcomes = laws.event.emplace();
    for (const Json& outcome : elements(*event)) outcomes.push_back(whole_number(outcome) - 1);
  }
  return compare(laws, kDefaultDigits);
}

Figure stated_slacks(const Json& inequalities) {
  std::vector<Slack> all;
  for (const std::string_view name : inequalities.keys()) {
    const Json one = inequalities.at(name);
    const auto end = [&](std::string_view key) {
      real(one.at("slack").at(key));  // refuses what is no number
      return std::string(one.at("slack").at(key).text());
    };
    all.push_back({std::string(name), std::string(one.at("statement").text()),
                   Enclosure{end("lo"), end("hi")}});
  }
  Figure figure = slacks(all);
  figure.notes.emplace_back(kNotRecomputed);
  return figure;
}

ExactQuery query_in(const Json& result, const Orientation& orientation) {
  CertificateReader read;
  ExactQuery query;
  query.algorithm = result.at("algorithm").text();
  query.horizon = whole_number(result.at("horizon"));
  query.against = orientation.turned(read.numbers(result.at("against").at("means")), "against");
  if (query.against.empty()) result.at("against").refuse("it has no means");
  if (result.find("delta")) {
    query.delta = delta_of(result);
    query.heuristic_stopping = result.at("stopping").text() == "heuristic";
  }
  if (const auto explore = result.find("explore")) query.explore = whole_number(*explore);
  query.known_first_arm = is_set(result, "known_first_arm");
  if (const auto prior = result.find("prior"))
    query.prior = orientation.turned_prior(read.numbers(*prior));
  return query;
}

}  // namespace

Figure comparison(const Json& result) {
  const Json stored = result.at("inequalities");
  const std::optional<LawComparison> again = compared_again(result);
  if (!again) return stated_slacks(stored);
  std::vector<Slack> all;
  for (const Inequality& one : again->inequalities)
    all.push_back(confirmed_slack(stored.at(one.name), one.name, one.statement, one.slack));
  return slacks(all);
}

Figure chain(const Json& result) {
  if (!result.find("chain")) throw InputError("it has no inequalities: give exact --against");
  const Orientation orientation(stated_arms(result));
  const Instance instance = orientation.turned(instance_in(result));
  const ExactQuery query = query_in(result, orientation);
  const std::vector<Link> links = chain_of(exact(instance, query), instance, query.against,
                                           static_cast<long>(query.horizon), query.delta);
  std::vector<Slack> all;
  for (const Json& stored : elements(result.at("chain"))) {
    const auto link = std::ranges::find(links, stored.at("name").text(), &Link::name);
    if (link == links.end()) stored.refuse("the result's own problem has no such link");
    all.push_back(confirmed_slack(stored, link->name, link->statement, link->slack()));
  }
  return slacks(all);
}

}  // namespace armbound::plot
