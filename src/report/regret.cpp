#include "src/report/bounds.hpp"

namespace armbound {
namespace {

constexpr std::string_view kConditions =
    "every policy whose regret is o(T^a), for all a > 0 and on all instances of the family, has "
    "liminf regret / log T >= C, and pulls each worse arm at least at its rate";

std::string_view why_zero(const Report& report, const Instance& instance) {
  if (instance.best_arms().size() == instance.size()) return "all arms have the same mean";
  return report.orientation().minimises()
             ? "the best mean is 0, and a single reward above 0 shows that an arm is worse"
             : "the best mean is 1, and a single failure shows that an arm falls short of it";
}

std::vector<Rational> gaps_of(const Report& report, const Instance& instance) {
  const Rational& best =
      instance.means()[best_arms_of(instance, report.orientation().better()).front()];
  std::vector<Rational> gaps;
  for (const Rational& mean : instance.means())
    gaps.push_back(mean < best ? best - mean : mean - best);
  return gaps;
}

void write_regret_json(Report& report, const Instance& instance, const Regret& regret) {
  JsonWriter& json = report.begin_enclosure("constant", regret.constant);
  json.members("name", "Lai-Robbins", "asymptotic", true, "conditions", kConditions).end_object();
  if (regret.constant.is_zero()) json.members("reason", why_zero(report, instance));
  const std::vector<Rational> gaps = gaps_of(report, instance);
  json.key("arms").begin_array();
  for (std::size_t arm = 0; arm < instance.size(); ++arm) {
    const auto& [share, rate] = regret.arms[arm];
    json.object("arm", arm + 1, "gap", gaps[arm], "share", report.ends(share), "pull_rate",
                rate ? std::optional(report.ends(*rate)) : std::nullopt);
  }
  json.end_array();
}

void write_regret_text(Report& report, const Instance& instance, const Regret& regret) {
  report.block("Lai-Robbins constant C = {}", report.value(regret.constant));
  if (regret.constant.is_zero())
    report.paragraph("It is 0 because {}.", why_zero(report, instance));
  ArmTable table(report, {"mean", "gap", "share of C", "pulls per log T"});
  const std::vector<Rational> gaps = gaps_of(report, instance);
  for (const std::size_t arm : listed_arms(instance, report.orientation())) {
    const auto& [share, pull_rate] = regret.arms[arm];
    table.add(arm, {report.mean(instance, arm), gaps[arm].to_string(), report.value(share),
                    pull_rate ? report.value(*pull_rate) : "(best)"});
  }
  add_arm_table(report, instance, table);
  report.paragraph(
      "The digits are certified; the bound is asymptotic only: {}. At a finite horizon, regret "
      "may well be below C log T.",
      kConditions);
}

StatedBound stated(const Report& report, const Rational& envelope, const FiniteHorizon& result) {
  return {
      .key = "finite_horizon",
      .name = "finite horizon",
      .quantity = "regret",
      .is_upper = false,
      .formula = fmt::format(
          "the sum of gap x, where x d(mean, alternative) = kl(x / T, q) and q = 1 - B / (T ({}))",
          report.orientation().minimises() ? "best mean - alternative" : "alternative - best mean"),
      .conditions =
          fmt::format("every policy whose regret at T is at most B = {} on each "
                      "alternative, which {} one arm to the mean shown",
                      envelope.to_string(), report.orientation().minimises() ? "lowers" : "raises"),
      .value = result.regret,
      .vacuous = !result.why_vacuous.empty()};
}

std::string why_vacuous(const Report& report, const Instance& instance,
                        const FiniteHorizon& result) {
  const bool is_tie = instance.best_arms().size() == instance.size();
  if (result.why_vacuous.empty() || is_tie || !report.orientation().minimises())
    return result.why_vacuous;
  return "the envelope is at least T times the best mean, so it allows a worse arm to be ignored "
         "however far its mean is lowered";
}

void write_horizon_json(Report& report, const Instance& instance, const Rational& envelope,
                        const FiniteHorizon& result) {
  JsonWriter& json = begin_bound(report, "finite_horizon", stated(report, envelope, result));
  json.members("envelope", envelope).unless_empty("reason", why_vacuous(report, instance, result));
  json.members("impossible", !result.why_impossible.empty())
      .unless_empty("why_impossible", result.why_impossible);
  json.key("arms").begin_array();
  for (std::size_t arm = 0; arm < result.arms.size(); ++arm) {
    const auto& [pulls, alternative] = result.arms[arm];
    json.object(
        "arm", arm + 1, "pulls", report.ends(pulls), "alternative",
        alternative ? std::optional(report.orientation().turned(*alternative)) : std::nullopt);
  }
  json.end_array().end_object();
}

}  // namespace

void report_regret(Report& report, const Instance& instance, const Regret& regret) {
  report_arms(report, instance);
  (report.is_json() ? write_regret_json : write_regret_text)(report, instance, regret);
}

void report_horizon(Report& report, std::uint64_t horizon, const std::vector<StatedBound>& bounds) {
  if (report.is_json()) report.json().members("horizon", horizon);
  if (!report.is_json()) report.paragraph("At the horizon T = {}:", horizon);
  report_bounds(report, bounds, "bounds");
}

void report_finite_horizon(Report& report, const Instance& instance, const Rational& envelope,
                           const FiniteHorizon& result) {
  if (report.is_json()) return write_horizon_json(report, instance, envelope, result);
  report_bounds(report, {stated(report, envelope, result)});
  if (result.why_vacuous.empty()) {
    ArmTable table(report, {"mean", "mean pulls", "alternative"});
    for (const std::size_t arm : listed_arms(instance)) {
      const auto& [pulls, alternative] = result.arms[arm];
      table.add(
          arm, {report.mean(instance, arm), alternative ? ">= " + report.at_least(pulls) : "(best)",
                alternative ? report.orientation().turned(*alternative).to_string() : "-"});
    }
    add_arm_table(report, instance, table);
  } else {
    report.paragraph("It is vacuous because {}.", why_vacuous(report, instance, result));
  }
  if (result.why_impossible.empty()) return;
  report.paragraph("No policy can meet this envelope on every instance: {}.",
                   result.why_impossible);
}

}  // namespace armbound
