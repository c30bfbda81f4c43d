#include "proofs-check/problems/linear.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "proofs-check/error.hpp"
#include "proofs-check/problems/kinds.hpp"

namespace armbound {
namespace {

constexpr std::size_t kMostLinearArms = 10'000;
constexpr std::size_t kMostFeatures = 100;

using Row = std::vector<Rational>;
using Intervals = std::vector<Interval>;

bool is_zero(const Row& row) {
  return std::ranges::all_of(row, [](const Rational& x) { return x.sign() == 0; });
}

std::vector<std::size_t> nonzero_rows(const NumberTable& table) {
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < table.size(); ++row) {
    if (!is_zero(table[row])) rows.push_back(row);
  }
  return rows;
}

Intervals enclose(const Row& row, long bits) {
  Intervals result;
  for (const Rational& x : row) result.emplace_back(x, bits);
  return result;
}

Interval dot(const Intervals& a, const Intervals& b) {
  Interval sum = a[0] * b[0];
  for (std::size_t i = 1; i < a.size(); ++i) {
    if (!a[i].is_zero()) sum = sum + a[i] * b[i];
  }
  return sum;
}

/// The lower triangle of L with L L' = sum_a allocation_a x_a x_a'. Empty unless that sum is proved
/// to be positive definite.
std::vector<Intervals> cholesky(const std::vector<Intervals>& x, const Intervals& allocation,
                                long bits) {
  std::vector<Intervals> factor;
  for (std::size_t i = 0; i < x.front().size(); ++i) {
    Intervals row(i + 1, Interval(0, bits));
    for (std::size_t arm = 0; arm < x.size(); ++arm) {
      if (allocation[arm].is_zero() || x[arm][i].is_zero()) continue;
      const Interval weight = allocation[arm] * x[arm][i];
      for (std::size_t j = 0; j <= i; ++j) row[j] = row[j] + weight * x[arm][j];
    }
    for (std::size_t j = 0; j < i; ++j) {
      for (std::size_t k = 0; k < j; ++k) row[j] = row[j] - row[k] * factor[j][k];
      row[j] = row[j] / factor[j][j];
      row[i] = row[i] - square(row[j]);
    }
    if (!row[i].is_positive()) return {};
    row[i] = sqrt(row[i]);
    factor.push_back(std::move(row));
  }
  return factor;
}

/// y' (L L')^-1 y
Interval inverse_form(const std::vector<Intervals>& factor, Intervals y) {
  Interval sum;
  for (std::size_t i = 0; i < y.size(); ++i) {
    for (std::size_t k = 0; k < i; ++k) y[i] = y[i] - factor[i][k] * y[k];
    y[i] = y[i] / factor[i][i];
    sum = sum + square(y[i]);
  }
  return sum;
}

}  // namespace

HalfSpaces::HalfSpaces(NumberTable arm_features, std::vector<Rational> arm_variances,
                       NumberTable piece_normals)
    : features(std::move(arm_features)),
      variances(std::move(arm_variances)),
      normals(std::move(piece_normals)),
      movable(nonzero_rows(features)) {}

std::shared_ptr<const HalfSpaces::Scaled> HalfSpaces::scaled_features(long bits) const {
  const std::scoped_lock lock(mutex_);
  if (scaled_bits_ == bits) return scaled_;
  Scaled scaled;
  for (const std::size_t arm : movable) {
    const Interval spread = sqrt(Interval(2 * variances[arm], bits));
    for (Interval& x : scaled.emplace_back(enclose(features[arm], bits))) x = x / spread;
  }
  scaled_ = std::make_shared<const Scaled>(std::move(scaled));
  scaled_bits_ = bits;
  return scaled_;
}

void HalfSpaces::limit_work(const std::vector<Hint>& hints, long bits) const {
  constexpr double kMostWork = 2e8;
  // `divergences` takes a product for each arm and feature, of each piece that has a hint.
  const std::size_t hinted = hints.size() - std::ranges::count_if(hints, &Hint::empty);
  const auto products = static_cast<double>(
      std::max(movable.size() * hinted, size() * dimension() / 2) * dimension());
  if (products > kMostWork) throw Unproved("the witness has too many hints for a linear bandit");
  if (products * (1 + std::pow(static_cast<double>(bits) / 1000, 2)) > kMostWork) {
    throw Unproved(fmt::format(
        "{} bits of working precision are past the limit of {:.0f} for a linear bandit of this "
        "size: ask for fewer digits, or give shorter numbers",
        bits, std::floor(1000 * std::sqrt(kMostWork / products - 1))));
  }
}

std::vector<Interval> HalfSpaces::floors(const std::vector<Rational>& allocation,
                                         const std::vector<Hint>& /*hints*/, long bits) const {
  // Elimination widens intervals at each step, and by the condition number.
  const long working = 2 * bits + 4 * static_cast<long>(dimension());
  Intervals pulls;
  for (const std::size_t arm : movable) pulls.emplace_back(allocation[arm], working);
  const std::vector<Intervals> factor = cholesky(*scaled_features(working), pulls, working);
  // A singular design leaves some piece at no cost, so nothing is lost by giving up on all.
  Intervals result(size(), Interval(0, bits));
  for (std::size_t piece = 0; piece < size() && !factor.empty(); ++piece) {
    const Interval form = inverse_form(factor, enclose(normals[piece], working));
    if (form.is_bounded() && form.upper_end().is_positive())
      result[piece] = (Interval(1, working) / form.upper_end()).with_precision(bits);
  }
  return result;
}

std::optional<Alternatives::Divergences> HalfSpaces::divergences(std::size_t piece,
                                                                 const Hint& hint,
                                                                 long bits) const {
  if (hint.size() != dimension())
    throw Unproved("the hint for a linear bandit is a move for each arm of the basis");
  // Dividing by the exact reach puts the point on the boundary.
  Rational reach;
  for (std::size_t i = 0; i < hint.size(); ++i) reach = reach + normals[piece][i] * hint[i];
  if (reach.sign() == 0) return std::nullopt;
  const Interval divisor(reach, bits);
  Intervals move = enclose(hint, bits);
  for (Interval& x : move) x = x / divisor;
  const std::shared_ptr<const Scaled> scaled = scaled_features(bits);
  Divergences result;
  for (std::size_t i = 0; i < movable.size(); ++i)
    result.emplace_back(movable[i], square(dot((*scaled)[i], move)));
  return result;
}

std::vector<Rational> linear_means(const NumberTable& features, const std::vector<Rational>& theta,
                                   std::string_view noun) {
  require_within(features.size(), kMostLinearArms, fmt::format("{}s in a linear bandit", noun));
  require_within(theta.size(), kMostFeatures, "features in a linear bandit");
  Row means;
  for (const Row& row : features) {
    if (row.size() != theta.size()) {
      throw InputError("the features of {} {} have length {}, but theta has length {}", noun,
                       means.size() + 1, row.size(), theta.size());
    }
    Rational& mean = means.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) mean = mean + row[i] * theta[i];
  }
  return means;
}

}  // namespace armbound
