#include "proofs-check/theorems/decision/arm_bets.hpp"

#include <map>

#include "proofs-check/model/divergence.hpp"
#include "proofs-check/problems/bounded.hpp"

namespace armbound {
namespace {

Interval at_bet_bits(const Rational& x) { return {x, kBetBits}; }

/// The likelihood ratio of a mean that is one step from the level, in the natural parameter.
ArmBets bets_in(const FamilyModel& model, const Rational& trials, std::size_t arm, int side,
                std::size_t other) {
  const Instance& arms = model.instance;
  const Invariance invariance = arms.facts().invariance;
  Interval unit = at_bet_bits(side);
  if (invariance == Invariance::kShift) {
    unit = unit * at_bet_bits(arms.dispersion(arm)) /
           sqrt(at_bet_bits((arms.dispersion(arm) + arms.dispersion(other)) / 2));
  }
  return [=, &arms, weight = at_bet_bits(trials / arms.dispersion(arm))](
             const Interval& size, const Rational& level) -> std::optional<Interval> {
    const Mean<Interval> from = enclose_mean<Interval>(arms.family(), level, kBetBits);
    Interval step = unit * size;
    // These steps multiply or divide the level by 1 + size.
    if (invariance == Invariance::kScale)
      step = step / (side > 0 ? from.value + from.value * size : from.value);
    const Tilted to = visit_family(arms.family(), [&](auto law) { return law.tilt(from, step); });
    if (arms.facts().lowest() && !(to.mean.value.is_positive() && to.mean.value.is_bounded()))
      return std::nullopt;
    return weight * (step * at_bet_bits(arms.means()[arm] - level) -
                     unit_divergence<Interval>(arms.family(), from, to.mean, to.change));
  };
}

/// Each reward x multiplies the wealth by (1 + k x) / (1 + k level), where both are measured from
/// the losing end of a range of length 1. For rewards of 0 and 1, that is the step log(1 + k).
ArmBets bets_in(const BoundedModel& model, const Rational& trials, std::size_t arm, int side,
                std::size_t /*other*/) {
  const Rational end = (side > 0 ? model.lowest : model.highest).value();
  const Rational range = side * (model.highest.value() - model.lowest.value());
  // The sizes are exact doubles.
  const auto gains = std::make_shared<std::map<double, Interval>>();
  return [=, &model](const Interval& size, const Rational& level) -> std::optional<Interval> {
    const Interval k = expm1(size);
    const auto term = [&](const Rational& x) { return log1p(k * at_bet_bits((x - end) / range)); };
    const auto [gain, is_new] = gains->try_emplace(size.lower_double());
    if (is_new) {
      for (const auto& [reward, probability] : model.laws[arm].atoms())
        gain->second = gain->second + at_bet_bits(probability) * term(reward);
    }
    return at_bet_bits(trials) * (gain->second - term(level));
  };
}

/// The mixture t-test (Lai 1976; Wang and Ramdas 2023), whose prior on (mean - level) / sd has the
/// size as its standard deviation. A sample mean on the wrong side counts as the level itself.
ArmBets bets_in(const UnknownVarianceModel& model, const Rational& trials, std::size_t arm,
                int side, std::size_t /*other*/) {
  const Rational variance = model.instance.dispersion(arm) * (trials - 1) / trials;
  return [=, &model](const Interval& size, const Rational& level) -> std::optional<Interval> {
    const Rational lead = side * (model.means[arm] - level);
    const Interval prior = at_bet_bits(trials) * square(size);
    const Interval half = at_bet_bits(Rational(1, 2));
    if (lead.sign() <= 0) return -half * log1p(prior);
    const Interval spread = at_bet_bits(variance) * (at_bet_bits(1) + prior);
    const Interval squared = at_bet_bits(lead * lead);
    return half *
           (at_bet_bits(trials) * log1p(prior * squared / (spread + squared)) - log1p(prior));
  };
}

}  // namespace

ArmBets bets_on(const Observations& data, std::size_t arm, int side, std::size_t other) {
  const Model::Form form = data.sample->form();
  const auto in = [&](auto* model) { return bets_in(*model, data.trials[arm], arm, side, other); };
  if (const auto* bounded = std::get_if<const BoundedModel*>(&form)) return in(*bounded);
  if (const auto* unknown = std::get_if<const UnknownVarianceModel*>(&form)) return in(*unknown);
  return in(std::get<const FamilyModel*>(form));
}

}  // namespace armbound
