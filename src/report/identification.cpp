#include <array>

#include "proofs-check/problems/kinds.hpp"
#include "proofs-check/theorems/mirrored_alternatives.hpp"
#include "src/report/bounds.hpp"

namespace armbound {
namespace {

std::string why_infinite(const Report& report, const Instance& instance, const Labels& labels) {
  return fmt::format("{} tie for best, so alternatives lie arbitrarily close to the instance",
                     name_arms(best_arms_of(instance, report.orientation().better()), labels));
}

// A Gaussian alternative may be 0, which has no significant digits to reach.
bool may_be_zero(const Interval& mean) { return !mean.is_positive() && mean.contains(0); }

std::string alternative_text(Report& report, const Interval& mean) {
  return may_be_zero(mean) ? certified_digits(mean, report.digits()) : report.value(mean);
}

void write_identification_json(Report& report, const Instance& instance,
                               const BestArmConstant& result) {
  JsonWriter& json = report.json().members("c_star", report.ends(result.c_star));
  if (result.c_star.is_infinity()) {
    json.members("reason", why_infinite(report, instance, {})).key("weights").null();
    json.key("alternatives").null();
    return;
  }
  json.key("weights").list(result.weights, [&](const Interval& x) { json.value(report.ends(x)); });
  json.key("alternatives").list(result.alternatives, [&](const std::optional<Interval>& x) {
    x ? json.value(may_be_zero(*x) ? to_enclosure(*x, report.digits()) : report.ends(*x))
      : json.null();
  });
}

void write_identification_text(Report& report, const Instance& instance,
                               const BestArmConstant& result) {
  report.block("c* = {}", report.value(result.c_star));
  if (result.c_star.is_infinity()) {
    report.paragraph("It is infinite because {}.", why_infinite(report, instance, report.labels()));
    return;
  }
  ArmTable table(report, {"mean", "weight w*", "hardest alternative"});
  bool straddles_zero = false;
  for (const std::size_t arm : listed_arms(instance, report.orientation())) {
    const auto& mean = result.alternatives[arm];
    straddles_zero = straddles_zero || (mean && may_be_zero(*mean));
    table.add(arm, {report.mean(instance, arm), report.value(result.weights[arm]),
                    mean ? alternative_text(report, *mean) : "(best)"});
  }
  add_arm_table(report, instance, table);
  report.paragraph(
      "Every digit is certified. An arm's hardest alternative moves both it and the best arm to "
      "the mean shown.");
  if (straddles_zero)
    report.paragraph("An alternative shown as an interval around 0 may be exactly 0.");
}

struct NamedBound {
  std::string_view key;
  std::string_view name;
  std::string_view formula;
  std::string_view range;
  TimeBound SampleComplexityBounds::*bound;
};

constexpr std::array kBounds{
    NamedBound{"kl", "data processing", "c* kl(delta, 1 - delta)", "delta < 1/2",
               &SampleComplexityBounds::kl},
    NamedBound{"bretagnolle_huber", "Bretagnolle-Huber", "c* log(1 / (4 delta))", "delta < 1/4",
               &SampleComplexityBounds::bretagnolle_huber}};

constexpr std::string_view kSound =
    "every algorithm that errs with probability at most delta on every instance of the family";

void write_time_bound(Report& report, std::string_view key, std::string_view name,
                      std::string_view formula, std::string_view range, const TimeBound& bound,
                      const Measure& measure) {
  report.begin_enclosure(key, bound.value)
      .members("name", name, "quantity", measure.quantity, "formula", formula, "conditions",
               fmt::format("{}; {}", range, kSound), "vacuous", bound.vacuous, "asymptotic", false)
      .end_object();
}

void write_asymptote(Report& report, const Interval& asymptote, const Measure& measure) {
  if (!report.is_json()) {
    return report.paragraph(
        "Asymptotic only, as delta goes to 0, and no bound at this delta: c* log(1 / delta) = {}",
        report.value(asymptote));
  }
  report.begin_enclosure("asymptote", asymptote)
      .members("formula", "c* log(1 / delta)", "quantity", measure.quantity, "asymptotic", true)
      .end_object();
}

}  // namespace

void report_identification(Report& report, const Instance& instance,
                           const BestArmConstant& result) {
  report_arms(report, instance);
  const auto write = report.is_json() ? write_identification_json : write_identification_text;
  const std::optional<Mirror>& mirror = report.orientation().mirror();
  if (!mirror) return write(report, instance, result);
  write(report, instance,
        {result.c_star, result.weights, mirrored_alternatives(*mirror, instance, result)});
}

void report_time_bounds(Report& report, const Interval& c_star, const Rational& delta,
                        const Measure& measure, bool is_asymptotic) {
  const auto bounds = sample_complexity_bounds(c_star, delta, precision_for(report.digits()));
  if (report.is_json()) {
    JsonWriter& json = report.json().members("delta", delta).key("bounds").begin_object();
    for (const NamedBound& named : kBounds) {
      if (is_asymptotic) break;
      write_time_bound(report, named.key, named.name, named.formula, named.range,
                       bounds.*named.bound, measure);
    }
    write_asymptote(report, bounds.asymptote, measure);
    json.end_object();
    return;
  }
  if (is_asymptotic) {
    return report.paragraph(
        "For this problem the bound on the mean {} is asymptotic only, as delta goes to 0. At "
        "delta = {}, c* log(1 / delta) = {}",
        measure.words, delta.to_string(), report.value(bounds.asymptote));
  }
  report.paragraph("At delta = {}, the mean {} here of {}:", delta.to_string(), measure.words,
                   kSound);
  Table table({"bound", "formula", "needs", std::string(measure.symbol)});
  for (const NamedBound& named : kBounds) {
    const TimeBound& bound = bounds.*named.bound;
    table.add({std::string(named.name), std::string(named.formula), std::string(named.range),
               bound.vacuous ? "vacuous" : ">= " + report.at_least(bound.value)});
  }
  report.table(table);
  write_asymptote(report, bounds.asymptote, measure);
}

void report_several_answers(Report& report, const Problem& problem, const Interval& c_star,
                            const Rational& delta, const Measure& measure) {
  constexpr std::string_view kFormula = "c* kl((1 - delta) / M, delta)";
  const long bits = precision_for(report.digits());
  const TimeBound bound = finite_time_bound(problem, c_star, delta, bits);
  const std::string range =
      fmt::format("delta < 1 / (M + 1), where M = {} answers are right", right_answers(problem));
  if (report.is_json()) {
    report.json().members("delta", delta).key("bounds").begin_object();
    write_time_bound(report, "kl", "data processing", kFormula, range, bound, measure);
  } else {
    report.paragraph("At delta = {}, the mean {} here of {}:", delta.to_string(), measure.words,
                     kSound);
    Table table({"formula", "needs", std::string(measure.symbol)});
    table.add({std::string(kFormula), range,
               bound.vacuous ? "vacuous" : ">= " + report.at_least(bound.value)});
    report.table(table);
  }
  write_asymptote(report, sample_complexity_bounds(c_star, delta, bits).asymptote, measure);
  if (report.is_json()) report.json().end_object();
}

}  // namespace armbound
