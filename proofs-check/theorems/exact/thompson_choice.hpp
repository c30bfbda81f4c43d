#pragma once

#include <map>
#include <utility>
#include <vector>

#include "proofs-check/theorems/exact/rule.hpp"

namespace armbound {

/// The probability that an arm's draw from its Beta posterior is the largest, as a Weight or an
/// Interval. It is a sum of positive terms, so nothing cancels.
template <class T>
class ThompsonChoice {
 public:
  ThompsonChoice(std::vector<BetaPrior> priors, long bits)
      : priors_(std::move(priors)), bits_(bits) {}

  T probability(const Counts& counts, std::size_t arm) {
    // With whole parameters, P(Beta(a, b) <= x) = sum over j >= a of C(n, j) x^j (1 - x)^(n - j),
    // where n = a + b - 1. `product_` has the coefficients of the other arms' product from `least`.
    long least = 0;
    long degree = 0;
    product_.clear();
    for (std::size_t other = 0; other < priors_.size(); ++other) {
      if (other == arm) continue;
      const auto [a, n] = posterior(counts, other);
      multiply(row(n).values, a);
      least += a;
      degree += n;
    }
    // The arm's density is n C(n - 1, a - 1) x^(a - 1) (1 - x)^(n - a), and x^j (1 - x)^(m - j)
    // integrates to 1 / ((m + 1) C(m, j)).
    const auto [a, n] = posterior(counts, arm);
    const Row& whole = row(n - 1 + degree);
    T sum(0, bits_);
    for (std::size_t j = 0; j < product_.size(); ++j) {
      sum = sum + product_[j] * whole.inverses[a - 1 + least + j];
    }
    return sum * row(n - 1).values[a - 1] * T(n, bits_) * whole.share;
  }

 private:
  /// C(n, j) for each j, their reciprocals, and 1 / (n + 1).
  struct Row {
    std::vector<T> values;
    std::vector<T> inverses;
    T share;
  };

  [[nodiscard]] std::pair<long, long> posterior(const Counts& counts, std::size_t arm) const {
    const auto [a, b] = priors_[arm];
    return {a + counts.successes[arm], a + b + counts.pulls[arm] - 1};
  }

  const Row& row(long n) {
    Row& row = rows_[n];
    if (!row.values.empty()) return row;
    Rational ways = 1;
    for (long j = 0; j <= n; ways = ways * (n - j) / (j + 1), ++j) {
      row.values.emplace_back(ways, bits_);
      row.inverses.emplace_back(1 / ways, bits_);
    }
    row.share = T(Rational(1, n + 1), bits_);
    return row;
  }

  void multiply(const std::vector<T>& factor, long from) {
    if (product_.empty()) return product_.assign(factor.begin() + from, factor.end());
    std::vector<T> result(product_.size() + factor.size() - from - 1, T(0, bits_));
    for (std::size_t i = 0; i < product_.size(); ++i) {
      for (std::size_t j = from; j < factor.size(); ++j) {
        result[i + j - from] = result[i + j - from] + product_[i] * factor[j];
      }
    }
    product_ = std::move(result);
  }

  std::vector<BetaPrior> priors_;
  long bits_;
  std::map<long, Row> rows_;
  std::vector<T> product_;
};

}  // namespace armbound
