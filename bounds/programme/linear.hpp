#pragma once

#include <algorithm>

#include "bounds/programme/adversary.hpp"
#include "proofs-check/problems/linear.hpp"

namespace armbound {

/// With x_a = features / sqrt(2 variance) and A = sum_a n_a x_a x_a', the piece with normal y has
/// G = 1 / (y' A^-1 y), at the move u = G A^-1 y, where arm a has the KL (x_a . u)^2.
template <class T>
class AdversaryOf<HalfSpaces, T> final : public Adversary<T> {
  using Vector = std::vector<T>;

 public:
  explicit AdversaryOf(const HalfSpaces& spaces)
      : arms_(spaces.movable),
        dimension_(spaces.dimension()),
        design_(dimension_),
        moves_(spaces.size()),
        values_(spaces.size()) {
    Entries<T> zeros;
    for (const std::size_t arm : arms_) {
      const T spread = sqrt(rounded<T>(2 * spaces.variances[arm]));
      for (T& x : features_.emplace_back(rounded<T>(spaces.features[arm]))) x /= spread;
      zeros.emplace_back(arm, T(0));
    }
    for (const std::vector<Rational>& normal : spaces.normals)
      normals_.push_back(rounded<T>(normal));
    this->gradients.assign(spaces.size(), zeros);
  }

  void respond(const std::vector<T>& allocation) override {
    design_ = SymmetricMatrix<T>(dimension_);
    for (std::size_t a = 0; a < arms_.size(); ++a)
      design_.add_square(allocation[arms_[a]], features_[a]);
    design_.factor();
    for (std::size_t piece = 0; piece < normals_.size(); ++piece) {
      Vector& move = moves_[piece] = design_.solve(normals_[piece]);
      values_[piece] = 1 / dot(normals_[piece], move);
      for (T& x : move) x *= values_[piece];
      for (std::size_t a = 0; a < arms_.size(); ++a) {
        T& kl = this->gradients[piece][a].second = dot(features_[a], move);
        kl *= kl;
      }
    }
  }

  /// Minus the Hessian of G is 2 (x_a . u) (x_b . u) x_a' A^-1 x_b - 2 KL_a KL_b / G. The first
  /// terms of all pieces add up through the one matrix sum of mass * u u'.
  void add_curvature(const std::vector<T>& masses, ArrowMatrix<T>& whole) override {
    SymmetricMatrix<T>& matrix = whole.hub();
    SymmetricMatrix<T> spread(dimension_);
    for (std::size_t piece = 0; piece < moves_.size(); ++piece)
      spread.add_square(2 * masses[piece], moves_[piece]);
    for (std::size_t a = 0; a < arms_.size(); ++a) {
      const Vector solved = design_.solve(features_[a]);
      Vector mixed(dimension_, T(0));
      for (std::size_t i = 0; i < dimension_; ++i) {
        for (std::size_t j = 0; j < dimension_; ++j)
          add_product(mixed[i], spread(i, j), features_[a][j]);
      }
      for (std::size_t b = 0; b <= a; ++b) {
        add_product(matrix(arms_[a], arms_[b]), dot(solved, features_[b]),
                    dot(mixed, features_[b]));
      }
    }
    // The second term takes K^2 a piece. Where that is dear, it is left out for slack pieces with
    // next to no mass: the matrix only grows, and by little.
    const bool is_dear = !std::same_as<T, double> && arms_.size() > 30;
    const T light = *std::ranges::max_element(masses) * 1e-6;
    Vector gradient(arms_.back() + 1, T(0));
    for (std::size_t piece = 0; piece < moves_.size(); ++piece) {
      if (is_dear && masses[piece] < light && values_[piece] > 1.001) continue;
      for (const auto& [arm, kl] : this->gradients[piece]) gradient[arm] = kl;
      matrix.add_square(-2 * masses[piece] / values_[piece], gradient);
    }
  }

  Hint hint(std::size_t piece) override {
    Hint move;
    for (const T& x : moves_[piece]) move.push_back(to_rational(x));
    return move;
  }

 private:
  const std::vector<std::size_t>& arms_;
  std::size_t dimension_;
  std::vector<Vector> features_;
  std::vector<Vector> normals_;

  // At the last response.
  SymmetricMatrix<T> design_;
  std::vector<Vector> moves_;
  Vector values_;
};

}  // namespace armbound
