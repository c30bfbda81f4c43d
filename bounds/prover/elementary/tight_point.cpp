#include "bounds/prover/elementary/tight_point.hpp"

#include <numeric>

#include "bounds/prover/guide/columns.hpp"

namespace armbound::inline proving {
namespace {

using Logs = std::vector<double>;

/// A sum of positive terms, as a function of the logarithms of the variables.
struct Posynomial {
  /// Its logarithm. `shares` gets each term's part of it, and `mean` its gradient.
  double at(const Logs& y) {
    shares = sizes;
    for (std::size_t k = 0; k < sizes.size(); ++k)
      shares[k] += std::inner_product(y.begin(), y.end(), exponents[k].begin(), 0.0);
    const double most = std::ranges::max(shares);
    double total = 0;
    for (double& share : shares) total += share = std::exp(share - most);
    mean.assign(y.size(), 0);
    for (std::size_t k = 0; k < sizes.size(); ++k) {
      shares[k] /= total;
      for (std::size_t i = 0; i < y.size(); ++i) mean[i] += shares[k] * exponents[k][i];
    }
    return most + std::log(total);
  }

  /// Of two exponents, where it was last evaluated.
  [[nodiscard]] double covariance(std::size_t i, std::size_t j) const {
    double sum = 0;
    for (std::size_t k = 0; k < sizes.size(); ++k)
      sum += shares[k] * (exponents[k][i] - mean[i]) * (exponents[k][j] - mean[j]);
    return sum;
  }

  /// The logarithms of the coefficients.
  Logs sizes;
  std::vector<Logs> exponents;
  Logs shares;
  Logs mean;
};

/// Lowers the gap by steps against its gradient, of Barzilai and Borwein's length, and returns it.
double descend(Posynomial& above, Posynomial& below, Logs& y) {
  Logs slope(y.size());
  const auto gap_at = [&](const Logs& where, Logs& gradient) {
    const double gap = below.at(where) - above.at(where);
    std::ranges::transform(below.mean, above.mean, gradient.begin(), std::minus());
    return gap;
  };
  double gap = gap_at(y, slope);
  double length = 0.5;
  for (int turn = 0; turn < 80 && gap > -1; ++turn) {
    const double steepness = std::inner_product(slope.begin(), slope.end(), slope.begin(), 0.0);
    if (steepness < 1e-12) break;
    length = std::min(length, 2 / std::sqrt(steepness));
    Logs next = y;
    Logs next_slope = slope;
    for (std::size_t i = 0; i < y.size(); ++i) next[i] -= length * slope[i];
    const double next_gap = gap_at(next, next_slope);
    if (next_gap >= gap) {
      length /= 4;
      continue;
    }
    const double change =
        steepness - std::inner_product(slope.begin(), slope.end(), next_slope.begin(), 0.0);
    length *= change > 0 ? steepness / change : 4;
    y = next;
    slope = next_slope;
    gap = next_gap;
  }
  return gap;
}

}  // namespace

TightPoint tight_point_of(const Polynomial& p, std::size_t variables) {
  Posynomial above;
  Posynomial below;
  for (const auto& [monomial, coefficient] : p.terms()) {
    Posynomial& part = coefficient.sign() > 0 ? above : below;
    part.sizes.push_back(static_cast<double>(std::log(std::abs(to_long_double(coefficient)))));
    Logs& exponents = part.exponents.emplace_back(variables);
    for (const auto& [u, exponent] : monomial) exponents[u.rank] = exponent;
  }
  TightPoint best{Logs(variables, 1), -1};
  if (below.sizes.empty()) return best;
  // It starts in the middle, and near each corner.
  for (std::size_t start = 0; start <= variables; ++start) {
    Logs y(variables);
    if (start > 0) y[start - 1] = 3;
    const double gap = descend(above, below, y);
    if (start > 0 && gap > best.gap - 1e-6) continue;
    best.gap = gap;
    best.point = y;
  }
  above.at(best.point);
  below.at(best.point);
  double least = 0;
  for (std::size_t i = 0; i < variables; ++i) {
    best.point[i] = std::exp(best.point[i]);
    for (std::size_t j = 0; j < i; ++j) {
      const double covariance = below.covariance(i, j) + above.covariance(i, j);
      if (covariance >= least) continue;
      least = covariance;
      best.edge = {i, j};
    }
  }
  return best;
}

}  // namespace armbound::proving
