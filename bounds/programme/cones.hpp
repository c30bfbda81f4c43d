#pragma once

#include "bounds/programme/adversary.hpp"
#include "proofs-check/problems/cones.hpp"

namespace armbound {

template <class T>
class AdversaryOf<Cones, T> final : public Adversary<T> {
 public:
  explicit AdversaryOf(const Cones& cones)
      : cones_(cones),
        curves_(curves_for<T>(*cones.model)),
        means_(rounded<T>(cones.model->means)),
        left_(rounded<T>(cones.left)),
        right_(rounded<T>(cones.right)) {
    for (const Rational& place : cones.line.places)
      places_.push_back(rounded<T>(place - cones.line.places[cones.leader]));
    for (const std::size_t rival : cones.rivals)
      least_.push_back(Root<T>{(means_[rival] + right_) / 2});
    this->gradients.resize(cones.size());
  }

  void respond(const std::vector<T>& allocation) override {
    pulls_ = allocation;
    const T enough = power_of_two<T>(-bits_of<T>() * 3 / 4) * (right_ - left_);
    for (std::size_t piece = 0; piece < least_.size(); ++piece) {
      least_[piece] =
          root_between([&](const T& x) { return slope(piece, x); }, left_, right_, least_[piece].x,
                       [&](const T& /*x*/) -> const T& { return enough; });
      Entries<T>& costs = this->gradients[piece] = {};
      for_each_move(piece, least_[piece].x, [&](std::size_t arm, const T& mean) {
        costs.emplace_back(arm, curves_->cost(arm, mean));
      });
    }
  }

  void add_curvature(const std::vector<T>& masses, ArrowMatrix<T>& matrix) override {
    for (std::size_t piece = 0; piece < least_.size(); ++piece) {
      if (!least_[piece].has_converged) continue;
      Entries<T> slopes;
      const T bend = slope(piece, least_[piece].x, &slopes).slope;
      if (bend > 0) matrix.add_square(masses[piece] / bend, slopes);
    }
  }

  Hint hint(std::size_t piece) override { return {to_rational(least_[piece].x)}; }

 private:
  /// Calls `action` with each arm that moves, and its new mean.
  template <class Action>
  void for_each_move(std::size_t piece, const T& x, Action action) const {
    for (std::size_t arm = 0; arm < means_.size(); ++arm) {
      const T least = x - abs(places_[arm] - places_[cones_.rivals[piece]]);
      const T most = x + abs(places_[arm]);
      if (least > means_[arm] || most < means_[arm]) action(arm, most < means_[arm] ? most : least);
    }
  }

  /// The first two derivatives of the total cost, and the first of each arm's.
  Tangent<T> slope(std::size_t piece, const T& x, Entries<T>* slopes = nullptr) {
    Tangent<T> total{0, 0};
    for_each_move(piece, x, [&](std::size_t arm, const T& mean) {
      const Tangent<T> own = curves_->slope(arm, mean);
      add_product(total.value, pulls_[arm], own.value);
      add_product(total.slope, pulls_[arm], own.slope);
      if (slopes != nullptr) slopes->emplace_back(arm, own.value);
    });
    return total;
  }

  const Cones& cones_;
  std::unique_ptr<Curves<T>> curves_;
  std::vector<T> means_;
  /// From the leader's.
  std::vector<T> places_;
  T left_;
  T right_;
  // At the last response.
  std::vector<T> pulls_;
  std::vector<Root<T>> least_;
};

}  // namespace armbound
