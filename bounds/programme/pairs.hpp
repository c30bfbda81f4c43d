#pragma once

#include "bounds/programme/adversary.hpp"
#include "proofs-check/problems/pairs.hpp"

namespace armbound {

template <class T>
class AdversaryOf<Pairs, T> final : public Adversary<T> {
 public:
  explicit AdversaryOf(const Pairs& pairs)
      : pairs_(pairs),
        curves_(curves_for<T>(*pairs.model)),
        has_two_valleys_(std::holds_alternative<const UnknownVarianceModel*>(pairs.model->form())),
        margin_(rounded<T>(pairs.margin)) {
    this->gradients.resize(pairs.size());
    for (const Pairs::Piece& piece : pairs.pieces) {
      const T left = rounded<T>(piece.left);
      const T right = rounded<T>(piece.right);
      states_.push_back({piece.high, piece.low, left, right, Root<T>{(left + right) / 2}});
    }
  }

  void respond(const std::vector<T>& allocation) override {
    for (std::size_t piece = 0; piece < states_.size(); ++piece) {
      State& state = states_[piece];
      state.high_pulls = allocation[state.high];
      state.low_pulls = allocation[state.low];
      if (has_two_valleys_) {
        take_lowest_valley(state);
      } else {
        state.least = valley(state, state.left, state.right);
      }
      this->gradients[piece] = costs(state, state.least.x);
    }
  }

  void add_curvature(const std::vector<T>& masses, ArrowMatrix<T>& matrix) override {
    for (std::size_t piece = 0; piece < states_.size(); ++piece) {
      const State& state = states_[piece];
      if (!state.least.has_converged) continue;
      const Tangent<T> high = curves_->slope(state.high, state.least.x);
      const Tangent<T> low = curves_->slope(state.low, state.least.x + margin_);
      matrix.add_square(masses[piece] / state.total(high.slope, low.slope),
                        Entries<T>{{state.high, high.value}, {state.low, low.value}});
    }
  }

  Hint hint(std::size_t piece) override {
    const Pairs::Piece& exact = pairs_.pieces[piece];
    return {exact.left == exact.right ? exact.left : to_rational(states_[piece].least.x)};
  }

 private:
  struct State {
    std::size_t high, low;
    T left, right;
    /// The cheapest x, which has not converged if it is an end of the range.
    Root<T> least;
    T high_pulls = 0;
    T low_pulls = 0;

    [[nodiscard]] T total(const T& of_high, const T& of_low) const {
      return high_pulls * of_high + low_pulls * of_low;
    }
  };

  Entries<T> costs(const State& state, const T& x) {
    return {{state.high, curves_->cost(state.high, x)},
            {state.low, curves_->cost(state.low, x + margin_)}};
  }

  /// The first two derivatives of the total cost.
  Tangent<T> slope(const State& state, const T& x) {
    const Tangent<T> high = curves_->slope(state.high, x);
    const Tangent<T> low = curves_->slope(state.low, x + margin_);
    return {state.total(high.value, low.value), state.total(high.slope, low.slope)};
  }

  /// The search starts from the last x.
  Root<T> valley(const State& state, const T& left, const T& right) {
    const T enough = tolerance_ * (state.right - state.left);
    return root_between([&](const T& x) { return slope(state, x); }, left, right, state.least.x,
                        [&](const T& /*x*/) -> const T& { return enough; });
  }

  /// Of those that a grid shows.
  void take_lowest_valley(State& state) {
    constexpr int kCells = 8;
    const auto point = [&](int i) { return state.left + (state.right - state.left) * i / kCells; };
    std::optional<T> least;
    bool was_falling = true;
    for (int i = 0; i <= kCells + 1; ++i) {
      const bool is_falling = i <= kCells && slope(state, point(i)).value < 0;
      if (!std::exchange(was_falling, is_falling) || is_falling) continue;
      Root<T> found = i == 0       ? Root<T>{state.left}
                      : i > kCells ? Root<T>{state.right}
                                   : valley(state, point(i - 1), point(i));
      const Entries<T> both = costs(state, found.x);
      const T cost = state.total(both[0].second, both[1].second);
      if (least && !(cost < *least)) continue;
      least = cost;
      state.least = std::move(found);
    }
  }

  const Pairs& pairs_;
  std::unique_ptr<Curves<T>> curves_;
  bool has_two_valleys_;
  T margin_;
  T tolerance_ = power_of_two<T>(-bits_of<T>() * 3 / 4);
  std::vector<State> states_;
};

}  // namespace armbound
