#include "proofs-check/problems/model.hpp"

#include <algorithm>
#include <numeric>

#include "proofs-check/model/divergence.hpp"
#include "proofs-check/problems/bounded.hpp"

namespace armbound {

std::vector<std::size_t> Model::by_falling_mean() const {
  std::vector<std::size_t> order(size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return means[a] > means[b]; });
  return order;
}

FamilyModel::FamilyModel(Instance arms)
    : Model(arms.means(), arms.facts().lowest(), arms.facts().highest()),
      instance(std::move(arms)) {}

Interval FamilyModel::cost(std::size_t arm, const Rational& mean, long bits) const {
  return unit_divergence(instance.family(), means[arm], mean, bits) /
         Interval(instance.dispersion(arm), bits);
}

Interval FamilyModel::slope(std::size_t arm, const Rational& mean, long bits) const {
  const Family family = instance.family();
  return Interval((mean - means[arm]) / instance.dispersion(arm), bits) /
         unit_variance(family, enclose_mean<Interval>(family, mean, bits));
}

std::vector<std::string_view> FamilyModel::keys() const {
  if (instance.parameters().empty()) return {};
  return {spread_key(instance.family())};
}

UnknownVarianceModel::UnknownVarianceModel(const Problem& problem)
    : Model(problem.means(), std::nullopt, std::nullopt),
      instance(Family::kGaussian, problem.means(), problem.list("variances")) {}

Interval UnknownVarianceModel::cost(std::size_t arm, const Rational& mean, long bits) const {
  const Rational move = mean - means[arm];
  return log1p(Interval(move * move / instance.dispersion(arm), bits)) / Interval(2, bits);
}

Interval UnknownVarianceModel::slope(std::size_t arm, const Rational& mean, long bits) const {
  return slope(arm, Interval(mean, bits));
}

Interval UnknownVarianceModel::slope(std::size_t arm, const Interval& mean) const {
  const Interval move = mean - Interval(means[arm], mean.precision());
  return move / (square(move) + Interval(instance.dispersion(arm), mean.precision()));
}

std::shared_ptr<const Model> model_of(const Problem& problem) {
  if (problem.family == BoundedModel::kName) return bounded_model(problem);
  if (problem.family == UnknownVarianceModel::kName)
    return std::make_shared<UnknownVarianceModel>(problem);
  return std::make_shared<FamilyModel>(problem.instance());
}

}  // namespace armbound
