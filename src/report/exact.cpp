#include "src/report/laws.hpp"

// A link can hold with equality, so its sides and slack may be 0 with no digits to reach.

namespace armbound {
namespace {

std::vector<Link> links_of(const Instance& instance, const ExactQuery& query,
                           const ExactResult& result) {
  return chain_of(result, instance, query.against, static_cast<long>(query.horizon), query.delta);
}

void write_law(Report& report, const ExactQuery& query, const Law& law,
               const std::vector<Rational>& means) {
  JsonWriter& json = report.json();
  json.members("pulls", report.ends(law.pulls), "regret", report.ends(regret_of(law, means)));
  if (query.delta || query.algorithm == "explore-then-commit")
    json.members("error_probability", report.ends(error_of(law, means)));
  if (!query.delta) return;
  report.enclosure("not_stopped", law.undecided);
  report.enclosure("truncated_stopping_time", length_of(law));
  json.key("stopping_law").list(law.stopping_times, [&](const auto& entry) {
    json.object("time", entry.first, "probability", report.ends(entry.second));
  });
}

void write_exact_json(Report& report, const Instance& instance, const ExactQuery& query,
                      const ExactResult& result) {
  JsonWriter& json = report.json();
  report.instance(instance);
  json.members("algorithm", query.algorithm, "horizon", query.horizon);
  if (query.delta)
    json.members("delta", query.delta, "stopping",
                 query.heuristic_stopping ? "heuristic" : "proven");
  if (result.explore)
    json.members("explore", result.explore, "known_first_arm", query.known_first_arm);
  json.unless_empty("prior", report.orientation().turned_prior(query.prior));
  json.unless_empty("block", std::vector<Rational>(result.block.begin(), result.block.end()));
  write_law(report, query, result.own, instance.means());
  if (!result.against) return;

  json.key("against").begin_object().members(
      "means", report.orientation().turned(query.against, "--against"));
  write_law(report, query, *result.against, query.against);
  json.end_object();
  report.enclosure("history_kl", result.history_kl);
  report.enclosure("decomposition", decomposition_of(result.own, instance.means(), query.against));
  const auto ends = [&](const Interval& x) { return to_enclosure(x, report.digits()); };
  json.key("chain").list(links_of(instance, query, result), [&](const Link& link) {
    json.object("name", link.name, "statement", link.statement, "larger", ends(link.larger),
                "smaller", ends(link.smaller), "slack", ends(link.slack()));
  });
  if (const auto& best = result.best_exploration) {
    json.key("best_exploration")
        .object("explore", best->explore, "worst_regret", report.ends(best->worst_regret), "unique",
                best->is_unique);
  }
}

void write_figures(Report& report, const Instance& instance, const ExactQuery& query,
                   const ExactResult& result) {
  Table table({"", "P: the instance", result.against ? "Q: the other means" : ""});
  const auto add = [&](std::string name, auto figure) {
    table.add({std::move(name), report.value(figure(result.own, instance.means())),
               result.against ? report.value(figure(*result.against, query.against)) : ""});
  };
  for (std::size_t arm = 0; arm < instance.size(); ++arm) {
    add(fmt::format("pulls of arm {}", number_and_label(arm, report.labels())),
        [&](const Law& law, const auto&) { return law.pulls[arm]; });
  }
  add("regret", regret_of);
  if (result.explore) add("commits wrongly", error_of);
  if (query.delta) {
    add("answers wrongly", error_of);
    add("has not stopped", [](const Law& law, const auto&) { return law.undecided; });
    add("E min(tau, T)", [](const Law& law, const auto&) { return length_of(law); });
  }
  report.table(table);
}

void write_stopping_law(Report& report, const Law& law) {
  constexpr std::size_t kRows = 10;
  if (law.stopping_times.empty()) return;
  Table table({">t", "P(tau <= t)"});
  Interval sum;
  std::size_t left = law.stopping_times.size();
  const std::size_t stride = (left + kRows - 1) / kRows;
  for (const auto& [time, probability] : law.stopping_times) {
    sum = sum + probability;
    if (--left % stride == 0) table.add({std::to_string(time), report.value(sum)});
  }
  report.table(table);
}

void write_chain(Report& report, const Instance& instance, const ExactQuery& query,
                 const ExactResult& result) {
  report.block(
      "At the {}:\n  KL between the laws of the history   {}\n  sum of E[N_a] kl(mu_a, lambda_a)   "
      "  {}",
      query.delta ? "stopping time min(tau, T)" : "fixed time T", report.value(result.history_kl),
      report.value(decomposition_of(result.own, instance.means(), query.against)));
  const auto glance = [&](const Interval& x) {
    return certified_digits(x, report.glance_digits());
  };
  Table table({"link", ">larger", ">smaller", ">slack", ""});
  for (const Link& link : links_of(instance, query, result)) {
    table.add({link.name, glance(link.larger), glance(link.smaller), glance(link.slack()),
               with_labels(link.statement, report.labels())});
  }
  report.table(table);
  if (const auto& best = result.best_exploration) {
    report.paragraph(
        "The larger of the two regrets is least, at {}, for an exploration length of {}{}.",
        report.value(best->worst_regret), best->explore,
        best->is_unique ? "" : ", or another that the digits do not tell from it");
  }
}

}  // namespace

void report_exact(Report& report, const Instance& instance, const ExactQuery& query,
                  const ExactResult& result) {
  if (report.is_json()) return write_exact_json(report, instance, query, result);
  report.block("{}\n{} to horizon {}{}{}; every digit is certified", describe(instance, report),
               query.algorithm, query.horizon,
               result.explore ? fmt::format(", exploring {} times", *result.explore) : "",
               query.delta
                   ? fmt::format(", at delta = {}{}", query.delta->to_string(),
                                 query.heuristic_stopping ? " with the unproven threshold" : "")
                   : "");
  write_figures(report, instance, query, result);
  write_stopping_law(report, result.own);
  if (result.against) write_chain(report, instance, query, result);
}

}  // namespace armbound
