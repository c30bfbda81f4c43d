#include "src/plot/figures/bounds.hpp"

#include "bounds/identification/witness.hpp"
#include "proofs-check/theorems/horizon_bounds.hpp"
#include "src/simulate/engine/question.hpp"
#include "src/simulate/tightness.hpp"
#include "src/simulate/tightness/shortfall.hpp"

namespace armbound::plot {
namespace {

Interval tuned_test_bound(const Run& row, const Json& stored, const Problem& problem) {
  const auto test = witness_for(problem, row.experiment.delta.value());
  // A search chooses the blocks. Other blocks, as from another release, have another bound.
  const bool is_same_test = std::ranges::equal(
      elements(row.at("block")), test->block(), {}, [](const Json& pulls) { return real(pulls); },
      [](long pulls) { return static_cast<double>(pulls); });
  const Interval time = test->proved_time();
  return is_same_test ? confirmed(stored, time, "the witness's upper bound") : time;
}

}  // namespace

const Interval& RunBounds::constant(const Run& run, const Bandit& arms) {
  const Experiment first =
      run.is_row() ? run.orientation.turned(experiment_in(run.source->result.at("rows").at(0)))
                   : run.experiment;
  if (!ask_the_same(run.experiment, first) || !draw_the_same(run.experiment, first))
    run.refuse("it asks another question than the first");
  const std::pair key(run.source, arms.instance.size());
  if (!constants_.contains(key))
    constants_.emplace(key, c_star_for(arms, run.experiment, kDefaultDigits));
  return constants_.at(key);
}

ProvedTimes RunBounds::confirmed_times(const Run& run) {
  const Experiment& experiment = run.experiment;
  const Rational& delta = experiment.delta.value();
  // Only a sweep over the number of arms has no c* of its own.
  const std::optional<Json> whole = run.source->result.find("c_star");
  std::optional<Bandit> resized;
  if (run.is_row() && !whole)
    resized.emplace(with_arms(run.bandit->instance, whole_number(run.at("arms"))));
  const Bandit& arms = resized ? *resized : *run.bandit;
  const Problem problem = problem_of(arms, experiment);
  const Interval& c_star = constant(run, arms);
  const long bits = precision_for(kDefaultDigits);
  const TimeBound stated = time_bound(problem, c_star, delta, bits);
  const TimeBound finite = finite_time_bound(problem, c_star, delta, bits);

  ProvedTimes proved;
  const bool is_asymptotic = has_several_answers(experiment);
  if (is_asymptotic) proved.asymptote = stated;
  if (!is_asymptotic || !run.is_row() || run.find("proved_lower_bound")) proved.lower = finite;
  if (!run.is_row()) return proved;
  if (whole_number(run.at("arms")) != arms.instance.size())
    run.at("arms").refuse("the instance has another number of arms");
  const Json lower = run.at("lower_bound");
  confirmed(lower, stated.value, "the lower bound");
  if (is_set(lower, "asymptotic") != is_asymptotic)
    lower.refuse("it is asymptotic just if several answers can be right. Was the file edited?");
  if (const auto own = run.find("proved_lower_bound"))
    confirmed(*own, finite.value, "the lower bound");
  confirmed(run.at("c_star"), c_star, "c*");
  if (const auto upper = given(run, "proved_upper_bound"))
    proved.upper = tuned_test_bound(run, *upper, problem);
  if (whole) confirmed(*whole, c_star, "c*");
  return proved;
}

ProvedTimes RunBounds::confirm(const Run& run) {
  const Experiment& experiment = run.experiment;
  if (experiment.bayesian || (experiment.top > 1U && has_several_answers(experiment))) return {};
  return run.reading([&] { return confirmed_times(run); });
}

ProvedTimes RunBounds::times(const Run& run) {
  ProvedTimes proved = confirm(run);
  run.reading([&] {
    for (const auto& [bound, binds] : {std::pair{&proved.lower, Binds::kDeltaCorrect},
                                       {&proved.asymptote, Binds::kInTheLimit}}) {
      if (!*bound) continue;
      const auto warning = warning_for(measurement_in(run), (*bound)->value.lower_double(), binds);
      if (warning && warning->blames_algorithm())
        warnings_.insert(fmt::format("Warning on {}. {}", run.name, warning->message()));
    }
  });
  return proved;
}

std::optional<double> RunBounds::regret_constant(const Run& run) {
  // The theorem speaks of one instance, of which the algorithm knows no mean.
  if (draws_means(run.experiment) || (run.experiment.known_first_arm && !run.is_row()))
    return std::nullopt;
  return run.reading([&] {
    const Interval& value = constant(run, *run.bandit);
    if (!run.is_row()) return value.lower_double();
    confirmed(run.source->result.at("constant"), value, "the Lai-Robbins constant");
    const auto horizon = static_cast<long>(run.experiment.horizon.value());
    confirmed(run.at("lower_bound"), regret_asymptote(value, horizon, kPrecision), "C log T");
    return value.lower_double();
  });
}

std::optional<double> height_of(const std::optional<TimeBound>& bound,
                                std::set<std::string>& notes) {
  if (!bound) return std::nullopt;
  if (!bound->vacuous && !bound->value.is_infinity()) return bound->value.lower_double();
  notes.insert(bound->vacuous ? "The lower bound is left out where it is vacuous."
                              : "The lower bound is infinite.");
  return std::nullopt;
}

}  // namespace armbound::plot
