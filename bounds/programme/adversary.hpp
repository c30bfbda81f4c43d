#pragma once

#include <vector>

#include "bounds/programme/arrow_matrix.hpp"
#include "bounds/programme/curves.hpp"
#include "proofs-check/problems/points.hpp"

// The search's view of a set of alternatives, in T = double and T = Real. Nothing here is trusted.
// Where doubles will not do, a NaN or Unproved sends the search on to Real.

namespace armbound {

/// Solves the inner problems: G(n) = inf over a piece of sum_a n_a KL_a, for each piece.
template <class T>
class Adversary {
 public:
  virtual ~Adversary() = default;

  /// Sets the gradients. Every n is positive.
  virtual void respond(const std::vector<T>& allocation) = 0;
  /// Adds the sum over pieces of -mass * (the Hessian of G), at the last response.
  virtual void add_curvature(const std::vector<T>& masses, ArrowMatrix<T>& matrix) = 0;
  /// The checker's hint for the last response.
  virtual Hint hint(std::size_t piece) = 0;
  /// Whether the cheapest alternative can jump as the allocation changes, where G has a corner.
  [[nodiscard]] virtual bool has_corners() const { return false; }
  /// Later responses are for a smooth G, which differs from the true one by about this part.
  virtual void round_corners(const T& /*part*/) {}

  /// Of each piece's G: the KL of each arm to the cheapest alternative. Arms left out do not move.
  std::vector<Entries<T>> gradients;
};

/// Specialised for each shape of Alternatives, which must outlive it.
template <class Shape, class T>
class AdversaryOf;

/// A point is the cheapest alternative under every allocation.
template <class T>
class AdversaryOf<Points, T> final : public Adversary<T> {
 public:
  explicit AdversaryOf(const Points& pieces) {
    const auto curves = curves_for<T>(*pieces.model);
    for (const Points::Point& point : pieces.points) {
      Entries<T>& costs = this->gradients.emplace_back();
      for (const auto& [arm, mean] : point)
        costs.emplace_back(arm, curves->cost(arm, rounded<T>(mean)));
    }
  }
  void respond(const std::vector<T>& /*allocation*/) override {}
  void add_curvature(const std::vector<T>& /*masses*/, ArrowMatrix<T>& /*matrix*/) override {}
  Hint hint(std::size_t /*piece*/) override { return {}; }
};

}  // namespace armbound
