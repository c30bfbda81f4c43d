#pragma once

#include <algorithm>
#include <memory>
#include <variant>
#include <vector>

#include "bounds/search/floating.hpp"
#include "bounds/search/law_curve.hpp"
#include "proofs-check/problems/bounded.hpp"
#include "proofs-check/problems/mirror.hpp"

namespace armbound {

/// A Model's costs in floating point, at means strictly inside its range.
template <class T>
class Curves {
 public:
  virtual ~Curves() = default;
  virtual T cost(std::size_t arm, const T& mean) = 0;
  /// The cost's first two derivatives.
  virtual Tangent<T> slope(std::size_t arm, const T& mean) = 0;
};

/// Specialised for each form of Model.
template <class Form, class T>
class CurvesOf;

template <class T>
class CurvesOf<FamilyModel, T> final : public Curves<T> {
 public:
  explicit CurvesOf(const FamilyModel& model) : family_(model.instance.family()) {
    for (std::size_t arm = 0; arm < model.size(); ++arm)
      arms_.emplace_back(rounded_mean<T>(model.means[arm]),
                         rounded<T>(model.instance.dispersion(arm)));
  }

  T cost(std::size_t arm, const T& mean) override {
    const auto& [own, dispersion] = arms_[arm];
    if (mean == own.value) return 0;
    return unit_divergence<T>(family_, own, {mean, 1 - mean}, mean - own.value) / dispersion;
  }

  Tangent<T> slope(std::size_t arm, const T& mean) override {
    const auto& [own, dispersion] = arms_[arm];
    const T variance = dispersion * unit_variance<T>(family_, {mean, 1 - mean});
    const T first = (mean - own.value) / variance;
    return {first, (1 - first * (dispersion * unit_variance_slope(family_, mean))) / variance};
  }

 private:
  Family family_;
  std::vector<std::pair<Mean<T>, T>> arms_;
};

template <class T>
class CurvesOf<UnknownVarianceModel, T> final : public Curves<T> {
 public:
  explicit CurvesOf(const UnknownVarianceModel& model) {
    for (std::size_t arm = 0; arm < model.size(); ++arm)
      arms_.emplace_back(rounded<T>(model.means[arm]), rounded<T>(model.instance.dispersion(arm)));
  }

  T cost(std::size_t arm, const T& mean) override {
    const auto& [own, variance] = arms_[arm];
    const T move = mean - own;
    return move == 0 ? T(0) : log1p(move * move / variance) / 2;
  }

  Tangent<T> slope(std::size_t arm, const T& mean) override {
    const auto& [own, variance] = arms_[arm];
    const T move = mean - own;
    const T widened = variance + move * move;
    const T first = move / widened;
    return {first, (1 - first * (move + move)) / widened};
  }

 private:
  std::vector<std::pair<T, T>> arms_;
};

template <class T>
class CurvesOf<BoundedModel, T> final : public Curves<T> {
 public:
  explicit CurvesOf(const BoundedModel& model) {
    for (const FiniteLaw& law : model.laws) {
      LawCurve<T>& arm = arms_.emplace_back(rounded<T>(*model.lowest), rounded<T>(*model.highest));
      arm.reset(rounded<T>(law.mean()));
      for (const auto& [reward, probability] : law.atoms())
        arm.add(rounded<T>(reward), rounded<T>(probability));
    }
  }

  T cost(std::size_t arm, const T& mean) override { return arms_[arm].cost(mean); }
  Tangent<T> slope(std::size_t arm, const T& mean) override { return arms_[arm].slope(mean); }

 private:
  std::vector<LawCurve<T>> arms_;
};

template <class T>
std::unique_ptr<Curves<T>> curves_for(const Model& model);

/// A mean is taken from 0, not negated: a variance of -0 would give a slope of the wrong sign.
template <class T>
class CurvesOf<NegatedModel, T> final : public Curves<T> {
 public:
  explicit CurvesOf(const NegatedModel& model) : original_(curves_for<T>(*model.original)) {}

  T cost(std::size_t arm, const T& mean) override { return original_->cost(arm, T(0) - mean); }

  Tangent<T> slope(std::size_t arm, const T& mean) override {
    const Tangent<T> tangent = original_->slope(arm, T(0) - mean);
    return {-tangent.value, tangent.slope};
  }

 private:
  std::unique_ptr<Curves<T>> original_;
};

template <class T>
std::unique_ptr<Curves<T>> curves_for(const Model& model) {
  const auto make = []<class Form>(const Form* known) -> std::unique_ptr<Curves<T>> {
    return std::make_unique<CurvesOf<Form, T>>(*known);
  };
  return std::visit(make, model.form());
}

}  // namespace armbound
