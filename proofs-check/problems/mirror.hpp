#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "proofs-check/problems/model.hpp"

// Problems in which a lower mean is better. Replacing each reward x by c - x changes no KL and no
// gap, and makes the lowest mean the highest.

namespace armbound {

/// The field of such a problem. Its value is not read.
constexpr const char* kMinimises = "minimise";
inline bool minimises(const Problem& problem) { return problem.has(kMinimises); }

/// The map from x to sum - x, which is its own inverse.
struct Mirror {
  Rational operator()(const Rational& x) const { return sum - x; }
  std::vector<Rational> operator()(std::vector<Rational> list) const;
  /// The means, the level, theta and the supports are mirrored, and the other direction is better.
  /// Requires no polyhedra, and a sum of 0 for a linear bandit.
  Problem operator()(Problem problem) const;

  Rational sum;
};

/// The one that takes the model of these arms to itself, if there is one.
std::optional<Mirror> mirror_of(const Problem& arms);

/// The arms of another model, with their rewards negated. Costs that fell and then rose still do.
class NegatedModel final : public Model {
 public:
  explicit NegatedModel(std::shared_ptr<const Model> arms);
  [[nodiscard]] Interval cost(std::size_t arm, const Rational& mean, long bits) const override {
    return original->cost(arm, -mean, bits);
  }
  [[nodiscard]] Interval slope(std::size_t arm, const Rational& mean, long bits) const override {
    return -original->slope(arm, -mean, bits);
  }
  [[nodiscard]] Form form() const override { return this; }
  [[nodiscard]] bool is_convex() const override { return original->is_convex(); }
  [[nodiscard]] std::vector<std::string_view> keys() const override { return original->keys(); }

  const std::shared_ptr<const Model> original;
};

/// If the model is of a family, negated or not, its arms before any negation. Otherwise null.
const Instance* family_arms(const Model& model);

/// The model of the problem's arms with their rewards negated. Throws InputError.
std::shared_ptr<const Model> negated_model(const Problem& problem);

}  // namespace armbound
