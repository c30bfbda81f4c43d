#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "proofs-check/numeric/interval.hpp"
#include "proofs-check/problems/problem.hpp"

namespace armbound {

class FamilyModel;
class UnknownVarianceModel;
class BoundedModel;
class NegatedModel;

/// What it costs to move an arm's mean: the least KL from the arm to one of that mean. The cost is
/// 0 at the arm's own mean, and grows away from it.
class Model {
 public:
  Model(std::vector<Rational> arm_means, std::optional<Rational> least,
        std::optional<Rational> most)
      : means(std::move(arm_means)), lowest(std::move(least)), highest(std::move(most)) {}
  virtual ~Model() = default;

  using Form = std::variant<const FamilyModel*, const UnknownVarianceModel*, const BoundedModel*,
                            const NegatedModel*>;
  /// Itself, for a search to visit.
  [[nodiscard]] virtual Form form() const = 0;

  [[nodiscard]] std::size_t size() const { return means.size(); }
  /// Whether the cost of this mean is finite.
  [[nodiscard]] bool reaches(std::size_t arm, const Rational& mean) const {
    return mean == means[arm] || ((!lowest || mean > *lowest) && (!highest || mean < *highest));
  }

  /// The arms by falling mean, and then by their numbers.
  [[nodiscard]] std::vector<std::size_t> by_falling_mean() const;

  /// The cost and its derivative, at a mean that the arm reaches.
  [[nodiscard]] virtual Interval cost(std::size_t arm, const Rational& mean, long bits) const = 0;
  [[nodiscard]] virtual Interval slope(std::size_t arm, const Rational& mean, long bits) const = 0;

  /// Whether every cost is convex in the mean.
  [[nodiscard]] virtual bool is_convex() const = 0;
  /// The fields of the problem that define it, besides the means.
  [[nodiscard]] virtual std::vector<std::string_view> keys() const = 0;

  const std::vector<Rational> means;
  /// The ends of the range of means, where it has them.
  const std::optional<Rational> lowest;
  const std::optional<Rational> highest;
};

/// Arms of a family.
class FamilyModel final : public Model {
 public:
  explicit FamilyModel(Instance arms);
  [[nodiscard]] Interval cost(std::size_t arm, const Rational& mean, long bits) const override;
  [[nodiscard]] Interval slope(std::size_t arm, const Rational& mean, long bits) const override;
  [[nodiscard]] Form form() const override { return this; }
  [[nodiscard]] bool is_convex() const override {
    return instance.facts().convex_in == ConvexIn::kMean;
  }
  [[nodiscard]] std::vector<std::string_view> keys() const override;

  const Instance instance;
};

/// Gaussian arms whose variance may change too, for a cost of log(1 + move^2 / variance) / 2. It is
/// the one model in which two arms' summed cost can have two local minima.
class UnknownVarianceModel final : public Model {
 public:
  static constexpr std::string_view kName = "gaussian-unknown-variance";
  explicit UnknownVarianceModel(const Problem& problem);
  [[nodiscard]] Interval cost(std::size_t arm, const Rational& mean, long bits) const override;
  [[nodiscard]] Interval slope(std::size_t arm, const Rational& mean, long bits) const override;
  [[nodiscard]] Interval slope(std::size_t arm, const Interval& mean) const;
  [[nodiscard]] Form form() const override { return this; }
  [[nodiscard]] bool is_convex() const override { return false; }
  [[nodiscard]] std::vector<std::string_view> keys() const override { return {"variances"}; }

  /// Its dispersions are the variances.
  const Instance instance;
};

/// The model that a problem's `family` names. Throws InputError.
std::shared_ptr<const Model> model_of(const Problem& problem);

}  // namespace armbound
