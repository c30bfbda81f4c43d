#pragma once

#include <vector>

#include "bounds/programme/matrix.hpp"

namespace armbound {

/// A symmetric positive semidefinite matrix in which no two of some indices, the spokes, have an
/// entry in common. They are eliminated first, which leaves a dense matrix of the rest, the hub.
/// With no spokes it is a SymmetricMatrix, rounding for rounding.
template <class T>
class ArrowMatrix {
 public:
  explicit ArrowMatrix(const std::vector<bool>& is_spoke)
      : is_spoke_(is_spoke), hub_size_(std::ranges::count(is_spoke, false)), hub_(hub_size_) {
    std::size_t hubs = 0;
    for (const bool spoke : is_spoke) {
      places_.push_back(spoke ? spokes_.size() : hubs++);
      if (spoke) spokes_.push_back({T(0), std::vector<T>(hub_size_, T(0))});
    }
  }

  /// The whole matrix, if there are no spokes.
  SymmetricMatrix<T>& hub() { return hub_; }

  /// After `factor`, the pivot.
  T& diagonal(std::size_t i) {
    return is_spoke_[i] ? spokes_[places_[i]].diagonal : hub_(places_[i], places_[i]);
  }

  /// Adds weight * v v'. No index may come twice, and at most one may be a spoke.
  void add_square(const T& weight, const Entries<T>& v) {
    if (spokes_.empty()) return hub_.add_square(weight, v);
    for (std::size_t i = 0; i < v.size(); ++i) {
      const T scaled = weight * v[i].second;
      for (std::size_t j = 0; j <= i; ++j)
        add_product(entry(v[i].first, v[j].first), scaled, v[j].second);
    }
  }

  /// Requires a positive diagonal at the spokes.
  void factor() {
    for (const Spoke& spoke : spokes_) {
      interruption_point();
      hub_.add_square(-1 / spoke.diagonal, spoke.links);
    }
    hub_.factor();
  }

  /// After `factor`: the x with A x = b.
  std::vector<T> solve(std::vector<T> b) {
    std::vector<T> inner;
    for (std::size_t i = 0; i < b.size(); ++i) {
      if (!is_spoke_[i]) inner.push_back(b[i]);
    }
    for (std::size_t i = 0; i < b.size(); ++i) {
      if (!is_spoke_[i]) continue;
      const Spoke& spoke = spokes_[places_[i]];
      const T part = -b[i] / spoke.diagonal;
      for (std::size_t j = 0; j < hub_size_; ++j) add_product(inner[j], part, spoke.links[j]);
    }
    inner = hub_.solve(std::move(inner));
    for (std::size_t i = 0; i < b.size(); ++i) {
      const std::size_t place = places_[i];
      b[i] = is_spoke_[i] ? (b[i] - dot(spokes_[place].links, inner)) / spokes_[place].diagonal
                          : inner[place];
    }
    return b;
  }

 private:
  struct Spoke {
    T diagonal;
    /// Its entries in the hub's columns.
    std::vector<T> links;
  };

  T& entry(std::size_t i, std::size_t j) {
    if (i == j) return diagonal(i);
    if (is_spoke_[j]) std::swap(i, j);
    return is_spoke_[i] ? spokes_[places_[i]].links[places_[j]] : hub_(places_[i], places_[j]);
  }

  std::vector<bool> is_spoke_;
  /// Of each index, among the spokes or in the hub.
  std::vector<std::size_t> places_;
  std::size_t hub_size_;
  SymmetricMatrix<T> hub_;
  std::vector<Spoke> spokes_;
};

}  // namespace armbound
