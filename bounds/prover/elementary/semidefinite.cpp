// A primal-dual interior point method with no objective, in the HKM direction.

#include "bounds/prover/elementary/semidefinite.hpp"

#include <algorithm>
#include <cmath>

#include "proofs-check/interruption.hpp"

namespace armbound::inline proving {
namespace {

using Floats = std::vector<long double>;
using FloatMatrices = std::vector<FloatMatrix>;

FloatMatrix scalar_matrix(std::size_t size, long double diagonal) {
  FloatMatrix a(size, Floats(size));
  for (std::size_t i = 0; i < size; ++i) a[i][i] = diagonal;
  return a;
}

FloatMatrix matrix_product(const FloatMatrix& a, const FloatMatrix& b) {
  FloatMatrix c = scalar_matrix(a.size(), 0);
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t k = 0; k < a.size(); ++k) {
      for (std::size_t j = 0; a[i][k] != 0 && j < a.size(); ++j) c[i][j] += a[i][k] * b[k][j];
    }
  }
  return c;
}

/// a, plus a multiple of the symmetric part of b.
FloatMatrix shifted_by(FloatMatrix a, long double times, const FloatMatrix& b) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < a.size(); ++j) a[i][j] += times * (b[i][j] + b[j][i]) / 2;
  }
  return a;
}

/// Cholesky's factor, in the lower triangle. A row that depends on the earlier ones is left out.
struct TriangularFactor {
  explicit TriangularFactor(FloatMatrix a) : lower(std::move(a)) {
    for (std::size_t i = 0; i < lower.size(); ++i) {
      for (std::size_t j = 0; j <= i; ++j) {
        long double rest = lower[i][j];
        for (std::size_t k = 0; k < j; ++k) rest -= lower[i][k] * lower[j][k];
        const bool is_lost = i == j && !(rest > 1e-18L * std::abs(lower[i][i]));
        is_definite = is_definite && !is_lost;
        lower[i][j] = is_lost ? 1e100L : i == j ? std::sqrt(rest) : rest / lower[j][j];
      }
    }
  }

  [[nodiscard]] Floats solved(Floats x) const {
    for (std::size_t i = 0; i < x.size(); ++i) {
      for (std::size_t k = 0; k < i; ++k) x[i] -= lower[i][k] * x[k];
      x[i] /= lower[i][i];
    }
    for (std::size_t i = x.size(); i-- > 0;) {
      x[i] /= lower[i][i];
      for (std::size_t k = 0; k < i; ++k) x[k] -= lower[i][k] * x[i];
    }
    return x;
  }

  FloatMatrix lower;
  bool is_definite = true;
};

/// Goes along the steps, as far as leaves the matrices well inside the cone. Returns how far.
long double advance_inside(FloatMatrices& all, const FloatMatrices& steps) {
  long double length = 1;
  for (std::size_t b = 0; b < all.size(); ++b) {
    while (length > 1e-6L &&
           !TriangularFactor(shifted_by(all[b], 1.15L * length, steps[b])).is_definite)
      length *= 0.8L;
  }
  for (std::size_t b = 0; b < all.size(); ++b) all[b] = shifted_by(all[b], length, steps[b]);
  return length;
}

class CentralPath {
 public:
  /// The last equation is on the trace.
  CentralPath(std::vector<MatrixUnknown> unknowns, std::size_t equations)
      : unknowns_(std::move(unknowns)), wanted_(equations + 1) {
    for (MatrixUnknown& one : unknowns_) {
      for (std::size_t i = 0; i < one.size; ++i) one.parts.push_back({equations, i, i, 1});
      std::ranges::stable_sort(one.parts, {}, &MatrixUnknown::Part::equation);
      wanted_.back() += static_cast<long double>(one.size);
      primal.push_back(scalar_matrix(one.size, 1));
    }
    dual_ = primal;
  }

  /// How far the equations are from holding.
  [[nodiscard]] long double residual() const {
    Floats left = wanted_;
    for (std::size_t b = 0; b < primal.size(); ++b) add_sides(b, primal[b], -1, left);
    return std::max(std::ranges::max(left), -std::ranges::min(left));
  }

  /// Returns the share of the residual that it removes.
  long double step() {
    long double aim = 0;
    for (std::size_t b = 0; b < primal.size(); ++b) {
      const FloatMatrix both = matrix_product(primal[b], dual_[b]);
      for (std::size_t i = 0; i < both.size(); ++i) aim += 0.3L * both[i][i] / wanted_.back();
    }
    FloatMatrices inverses;
    FloatMatrix normal = scalar_matrix(wanted_.size(), 0);
    Floats right = wanted_;
    for (std::size_t b = 0; b < primal.size(); ++b) {
      interruption_point();
      const TriangularFactor factor(dual_[b]);
      FloatMatrix& inverse = inverses.emplace_back(scalar_matrix(dual_[b].size(), 1));
      for (Floats& row : inverse) row = factor.solved(row);
      add_sides(b, inverse, -aim, right);
      const std::vector<MatrixUnknown::Part>& parts = unknowns_[b].parts;
      for (auto part = parts.begin(); part != parts.end();) {
        const std::size_t equation = part->equation;
        FloatMatrix own = scalar_matrix(inverse.size(), 0);
        for (; part != parts.end() && part->equation == equation; ++part)
          own[part->row][part->column] += part->times;
        add_sides(b, matrix_product(primal[b], matrix_product(own, inverse)), 1, normal[equation]);
      }
    }
    const Floats y = TriangularFactor(std::move(normal)).solved(right);
    FloatMatrices primal_steps;
    FloatMatrices dual_steps;
    for (std::size_t b = 0; b < primal.size(); ++b) {
      FloatMatrix& change = dual_steps.emplace_back(scalar_matrix(primal[b].size(), 0));
      for (const auto& [equation, i, j, times] : unknowns_[b].parts)
        change[i][j] -= times * y[equation];
      const FloatMatrix pull = matrix_product(primal[b], matrix_product(change, inverses[b]));
      const FloatMatrix away = shifted_by(shifted_by(primal[b], -aim, inverses[b]), 1, pull);
      primal_steps.push_back(shifted_by(scalar_matrix(away.size(), 0), -1, away));
    }
    advance_inside(dual_, dual_steps);
    return advance_inside(primal, primal_steps);
  }

  FloatMatrices primal;

 private:
  /// Adds a multiple of what this value of one unknown gives to each equation.
  void add_sides(std::size_t b, const FloatMatrix& value, long double scale, Floats& sums) const {
    for (const auto& [equation, i, j, times] : unknowns_[b].parts)
      sums[equation] += scale * times * value[i][j];
  }

  std::vector<MatrixUnknown> unknowns_;
  Floats wanted_;
  FloatMatrices dual_;
};

}  // namespace

std::optional<FloatMatrices> central_matrices(std::vector<MatrixUnknown> unknowns,
                                              std::size_t equations) {
  CentralPath path(std::move(unknowns), equations);
  std::optional<FloatMatrices> best;
  long double least = 1e-7L;
  for (int turn = 0, slow = 0; turn < 50 && slow < 3 && least > 1e-14L; ++turn) {
    slow += path.step() < 0.05L ? 1 : 0;
    if (const long double residual = path.residual(); residual < least) {
      least = residual;
      best = path.primal;
    }
  }
  return best;
}

}  // namespace armbound::proving
