#include "proofs-check/theorems/decision/arm_bets.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "proofs-check/model/divergence.hpp"

namespace armbound {
namespace {

Interval at_bet_bits(const Rational& x) { return {x, kBetBits}; }

/// The likelihood ratio, against the level, of a mean that is one step beyond it.
ArmBets bets_in(const FamilyModel& model, const Rational& trials, std::size_t arm, int side,
                std::size_t other) {
  const Instance& arms = model.instance;
  const Family family = arms.family();
  const Interval weight = at_bet_bits(trials / arms.dispersion(arm));
  Interval unit = at_bet_bits(side);
  if (arms.facts().lowest() && !arms.facts().highest()) {
    // The step multiplies the level.
    return [=, &mean = arms.means()[arm]](const Interval& size, const Rational& level) {
      const Interval move = at_bet_bits(level) * expm1(unit * size);
      const Mean<Interval> to{at_bet_bits(level) * exp(unit * size)};
      return weight * (unit_divergence(family, mean, level, kBetBits) -
                       unit_divergence<Interval>(family, {at_bet_bits(mean)}, to,
                                                 at_bet_bits(level - mean) + move));
    };
  }
  // The step is in the natural parameter.
  if (arms.facts().spread == SpreadKind::kVariance) {
    const Rational& own = arms.dispersion(arm);
    const Rational shared = (own + arms.dispersion(other)) / 2;
    unit = unit * at_bet_bits(own) / sqrt(at_bet_bits(std::min(shared, 16 * own)));
  }
  return [=, &mean = arms.means()[arm]](const Interval& size, const Rational& level) {
    const Mean<Interval> from = enclose_mean<Interval>(family, level, kBetBits);
    const Interval step = unit * size;
    const Tilted to = visit_family(family, [&](auto law) { return law.tilt(from, step); });
    return weight * (step * at_bet_bits(mean - level) -
                     unit_divergence<Interval>(family, from, to.mean, to.change));
  };
}

/// A law with the same mean, at which any concave function has a mean no greater: where rewards are
/// many, each cluster narrower than a tenth of their deviation is moved to its two ends.
std::vector<FiniteLaw::Atom> spread_to_few(const FiniteLaw& law) {
  constexpr std::size_t kFew = 100;
  const std::vector<FiniteLaw::Atom>& atoms = law.atoms();
  if (atoms.size() <= kFew) return atoms;
  const double width = std::sqrt(rough_variance(law)) / 10;
  std::vector<FiniteLaw::Atom> few;
  for (std::size_t first = 0, end = 0; first < atoms.size(); first = end) {
    const Rational& left = atoms[first].reward;
    Rational mass = atoms[first].probability;
    Rational moment;
    for (++end; end < atoms.size() && (atoms[end].reward - left).to_double() < width; ++end) {
      mass = mass + atoms[end].probability;
      moment = moment + atoms[end].probability * (atoms[end].reward - left);
    }
    const Rational& right = atoms[end - 1].reward;
    const Rational far = right == left ? 0 : moment / (right - left);
    few.push_back({left, mass - far});
    few.push_back({right, far});
  }
  return few;
}

/// Each reward x multiplies the wealth by (1 + k x) / (1 + k level), where both are measured from
/// the losing end of a range of length 1. For rewards of 0 and 1, that is the step log(1 + k).
ArmBets bets_in(const BoundedModel& model, const Rational& trials, std::size_t arm, int side,
                std::size_t /*other*/) {
  const Rational end = (side > 0 ? model.lowest : model.highest).value();
  const Rational range = side * (model.highest.value() - model.lowest.value());
  // The sizes are exact doubles.
  const auto gains = std::make_shared<std::map<double, Interval>>();
  return [=, atoms = spread_to_few(model.laws[arm])](const Interval& size, const Rational& level) {
    const Interval k = expm1(size);
    const auto term = [&](const Rational& x) { return log1p(k * at_bet_bits((x - end) / range)); };
    const auto [gain, is_new] = gains->try_emplace(size.lower_double());
    if (is_new) {
      for (const auto& [reward, probability] : atoms)
        gain->second = gain->second + at_bet_bits(probability) * term(reward);
    }
    return at_bet_bits(trials) * (gain->second - term(level));
  };
}

/// The mixture t-test (Wang and Ramdas 2023), whose prior on (mean - level) / sd has the
/// size as its standard deviation. A sample mean on the wrong side counts as the level itself.
ArmBets bets_in(const UnknownVarianceModel& model, const Rational& trials, std::size_t arm,
                int side, std::size_t /*other*/) {
  const Rational variance = model.instance.dispersion(arm) * (trials - 1) / trials;
  return [=, &model](const Interval& size, const Rational& level) {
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

double rough_variance(const FiniteLaw& law) {
  double variance = 0;
  for (const auto& [reward, probability] : law.atoms())
    variance += probability.to_double() * std::pow((reward - law.mean()).to_double(), 2);
  return variance;
}

ArmBets bets_on(const Observations& data, std::size_t arm, int side, std::size_t other) {
  const Model::Form form = data.sample->form();
  const auto in = [&](auto* model) { return bets_in(*model, data.trials[arm], arm, side, other); };
  if (const auto* bounded = std::get_if<const BoundedModel*>(&form)) return in(*bounded);
  if (const auto* unknown = std::get_if<const UnknownVarianceModel*>(&form)) return in(*unknown);
  return in(std::get<const FamilyModel*>(form));
}

}  // namespace armbound
