#include "proofs-check/problems/mirror.hpp"

#include "proofs-check/problems/bounded.hpp"

namespace armbound {
namespace {

std::optional<Rational> negated_end(const std::optional<Rational>& end) {
  return end ? std::optional(-*end) : std::nullopt;
}

}  // namespace

std::vector<Rational> Mirror::operator()(std::vector<Rational> list) const {
  for (Rational& x : list) x = sum - x;
  return list;
}

Problem Mirror::operator()(Problem problem) const {
  for (auto& [key, field] : problem.fields) {
    if (key != "means" && key != "level" && key != "theta" && key != "supports") continue;
    for (std::vector<Rational>& row : field.rows) row = (*this)(std::move(row));
  }
  if (problem.fields.erase(kMinimises) == 0) problem.set_number(kMinimises, 1);
  return problem;
}

std::optional<Mirror> mirror_of(const Problem& arms) {
  if (arms.family == UnknownVarianceModel::kName) return Mirror();
  if (arms.family == BoundedModel::kName) {
    const RewardRange range(arms.list("range"));
    return Mirror{range.lowest + range.highest};
  }
  const FamilyFacts& facts = facts_of(family_named(arms.family));
  if (facts.rewards == RewardKind::kBinary) return Mirror{1};
  // A constant variance function makes d(p, q) a function of |p - q|.
  if (facts.invariance == Invariance::kShift) return Mirror();
  return std::nullopt;
}

NegatedModel::NegatedModel(std::shared_ptr<const Model> arms)
    : Model(Mirror()(arms->means), negated_end(arms->highest), negated_end(arms->lowest)),
      original(std::move(arms)) {}

const Instance* family_arms(const Model& model) {
  if (const auto* negated = dynamic_cast<const NegatedModel*>(&model))
    return family_arms(*negated->original);
  const auto* family = dynamic_cast<const FamilyModel*>(&model);
  return family != nullptr ? &family->instance : nullptr;
}

std::shared_ptr<const Model> negated_model(const Problem& problem) {
  // Pairs must see this one for what it is, as their cost can have two valleys.
  if (problem.family == UnknownVarianceModel::kName) return model_of(Mirror()(problem));
  return std::make_shared<NegatedModel>(model_of(problem));
}

}  // namespace armbound
