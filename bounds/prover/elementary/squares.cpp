// The sums of squares are found as Gram matrices in floating point. Where those are singular, their
// bases shrink to fit; once they are not, they can be rounded.

#include "bounds/prover/elementary/squares.hpp"

#include "bounds/prover/elementary/semidefinite.hpp"
#include "bounds/prover/tactics/tactics.hpp"

namespace armbound::inline proving {
namespace {

/// A product that is not negative, times an unknown sum of squares of combinations of a basis.
struct SquareSum {
  /// It rests on these, and is positive if they are strict and the basis is a number.
  std::vector<Condition> needs;
  std::vector<Fraction> factors;
  Polynomial product;
  std::vector<Polynomial> basis;
};
using SquareSums = std::vector<SquareSum>;

bool is_positive_sum(const SquareSum& sum) {
  return sum.basis.size() == 1 && sum.basis[0].constant() &&
         std::ranges::all_of(sum.needs, &Condition::is_strict);
}

std::vector<Polynomial> monomials_to(int degree, const std::set<Unknown>& unknowns) {
  std::vector<Polynomial> all(degree < 0 ? 0 : 1, Polynomial(1));
  for (const Unknown& u : unknowns) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (degree_of(all[i]) < degree) all.push_back(all[i] * Polynomial::of(u));
      insist(all.size() <= 130, "there are too many monomials");
    }
  }
  return all;
}

SquareSums sums_for(const std::vector<Condition>& system, int excess) {
  std::set<Unknown> unknowns;
  int degree = 0;
  for (const Condition& one : system) {
    unknowns.merge(one.x.top.unknowns());
    degree = std::max(degree, degree_of(one.x.top) + excess);
  }
  SquareSums sums;
  const auto add = [&](const std::vector<Condition>& needs) {
    SquareSum sum{needs, {}, Polynomial(1)};
    for (const Condition& one : needs)
      sum.product = sum.product * sum.factors.emplace_back(one.x).top;
    if (degree_of(sum.product) > degree) return;
    sum.basis = monomials_to((degree - degree_of(sum.product)) / 2, unknowns);
    sums.push_back(sum);
    sum.basis.resize(1);
    if (sums.back().basis.size() > 1 && is_positive_sum(sum)) sums.push_back(sum);
  };
  add({});
  std::vector<Condition> signs = system;
  std::erase_if(signs, [](const Condition& c) { return c.x.constant(); });
  for (const Polynomial& zero : equations_in(signs)) {
    const std::vector both{Condition{zero}, Condition{-zero}};
    for (const Condition& half : both) std::erase(signs, half);
    for (const Polynomial& monomial : monomials_to(degree - degree_of(zero), unknowns)) {
      for (const Polynomial& times : {monomial, -monomial}) {
        sums.push_back(SquareSum{both, std::vector<Fraction>{zero, times}, zero * times,
                                 std::vector{Polynomial(1)}});
      }
    }
  }
  for (std::size_t i = 0; i < signs.size(); ++i) {
    add({signs[i]});
    for (std::size_t j = 0; j < i; ++j) add({signs[i], signs[j]});
  }
  return sums;
}

/// What one entry of a Gram matrix and its mirror image add to the identity.
struct GramEntry {
  std::size_t sum;
  std::size_t row;
  std::size_t column;
  Polynomial value;
};

std::vector<GramEntry> entries_of(const SquareSums& sums, Allowance& allowance) {
  std::vector<GramEntry> entries;
  for (std::size_t b = 0; b < sums.size(); ++b) {
    const std::vector<Polynomial>& basis = sums[b].basis;
    for (std::size_t i = 0; i < basis.size(); ++i) {
      const Polynomial part = sums[b].product * basis[i];
      for (std::size_t j = 0; j <= i; ++j) {
        allowance.spend(1 + part.terms().size() * basis[j].terms().size() / 2);
        entries.push_back(GramEntry{b, i, j, part * (i == j ? basis[j] : basis[j] + basis[j])});
      }
    }
  }
  return entries;
}

/// A monomial that comes only from diagonals, and with one sign, rules those out.
void drop_idle_squares(SquareSums& sums, Allowance& allowance) {
  const std::vector<GramEntry> entries = entries_of(sums, allowance);
  std::map<Polynomial::Monomial, std::vector<std::pair<const GramEntry*, int>>> sources;
  for (const GramEntry& entry : entries) {
    for (const auto& [monomial, c] : entry.value.terms())
      sources[monomial].emplace_back(&entry, entry.row == entry.column ? c.sign() : 0);
  }
  const auto is_dropped = [&](const std::pair<const GramEntry*, int>& source) {
    const std::vector<Polynomial>& basis = sums[source.first->sum].basis;
    return basis[source.first->row].is_zero() || basis[source.first->column].is_zero();
  };
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (auto& [monomial, all] : sources) {
      std::erase_if(all, is_dropped);
      long balance = 0;
      for (const auto& [entry, sign] : all) balance += sign;
      if (all.empty() || std::abs(balance) < std::ssize(all)) continue;
      for (const auto& [entry, sign] : all) sums[entry->sum].basis[entry->row] = Polynomial();
      has_changed = true;
    }
  }
  for (SquareSum& sum : sums) std::erase(sum.basis, Polynomial());
  std::erase_if(sums, [](const SquareSum& sum) { return sum.basis.empty(); });
}

std::vector<FloatMatrix> gram_matrices(const SquareSums& sums,
                                       const std::vector<GramEntry>& entries,
                                       Allowance& allowance) {
  std::vector<MatrixUnknown> unknowns;
  for (const SquareSum& sum : sums) unknowns.push_back({sum.basis.size()});
  std::map<Polynomial::Monomial, std::size_t> equations;
  for (const auto& [b, i, j, value] : entries) {
    for (const auto& [monomial, coefficient] : value.terms()) {
      const std::size_t k = equations.try_emplace(monomial, equations.size()).first->second;
      const long double times = to_long_double(coefficient) / (i == j ? 1 : 2);
      unknowns[b].parts.push_back({k, i, j, times});
      if (i != j) unknowns[b].parts.push_back({k, j, i, times});
    }
  }
  const std::size_t count = equations.size();
  std::size_t work = count * count * count / 6;
  for (const auto& [size, parts] : unknowns)
    work += std::min(count, parts.size()) * (size * size * size + parts.size()) + 1000 * size;
  allowance.spend(work / 40);
  auto found = central_matrices(std::move(unknowns), count);
  if (!found) throw Unproved("there are no such squares");
  return std::move(*found);
}

/// The first convergent of its continued fraction that is this near.
Rational convergent_near(long double x, long double error) {
  insist(std::abs(x) < 1e15L, "a Gram matrix has lost its precision");
  const long double whole = std::round(x);
  Rational head = Rational::from_double(static_cast<double>(whole));
  const long double rest = x - whole;
  if (!(std::abs(rest) > error)) return head;
  return head + 1 / convergent_near(1 / rest, error / (rest * rest));
}

/// Gauss-Jordan elimination on the greatest diagonal entries, while they pass the threshold.
/// Returns them by their rows.
std::map<std::size_t, long double> pivots_above(long double threshold, FloatMatrix& a) {
  std::map<std::size_t, long double> pivots;
  while (true) {
    std::optional<std::size_t> k;
    for (std::size_t i = 0; i < a.size(); ++i) {
      if (!pivots.contains(i) && a[i][i] > (k ? a[*k][*k] : threshold)) k = i;
    }
    if (!k) return pivots;
    const long double pivot = pivots[*k] = a[*k][*k];
    for (long double& entry : a[*k]) entry /= pivot;
    for (std::size_t i = 0; i < a.size(); ++i) {
      const long double times = i == *k ? 0 : a[i][*k];
      for (std::size_t j = 0; j < a.size(); ++j) a[i][j] -= times * a[*k][j];
    }
  }
}

/// Confines the bases to the matrices' ranges, which end at the widest gap between small pivots.
void shrink_to_ranges(SquareSums& sums, std::vector<FloatMatrix> grams) {
  constexpr long double kNoise = 1e-15L;
  std::set<long double> sizes{kNoise};
  for (FloatMatrix gram : grams) {
    for (const auto& [row, pivot] : pivots_above(kNoise, gram)) sizes.insert(pivot);
  }
  long double threshold = 0;
  long double ratio = 0.05L;
  for (auto next = sizes.begin(); std::next(next) != sizes.end() && *next < 1e-3L; ++next) {
    // The gap above the noise serves only if there is no other.
    const long double own = *next == kNoise ? 0.04L : *next / *std::next(next);
    if (own < ratio) std::tie(ratio, threshold) = std::pair(own, *next);
  }
  bool has_shrunk = false;
  for (std::size_t b = 0; b < sums.size(); ++b) {
    std::vector<Polynomial> basis;
    for (const auto& [row, pivot] : pivots_above(std::max(2 * threshold, kNoise), grams[b])) {
      Polynomial& sum = basis.emplace_back();
      const long double error = std::clamp(3 * std::sqrt(threshold), 1e-6L, 3e-3L);
      for (std::size_t j = 0; j < grams[b].size(); ++j)
        sum = std::move(sum) + sums[b].basis[j] * convergent_near(grams[b][row][j], error);
    }
    has_shrunk = has_shrunk || basis.size() < sums[b].basis.size();
    sums[b].basis = std::move(basis);
  }
  insist(has_shrunk, "the squares cannot be rounded");
}

/// Combinations of entries, by the greatest monomials of their values, which differ.
class EntrySpan {
 public:
  using Weights = std::map<std::size_t, Rational>;

  /// Takes from the value all that it can, and the same from its weights.
  void reduce(Polynomial& value, Weights& weights, Allowance& allowance) const {
    while (!value.is_zero() && rows_.contains(value.terms().rbegin()->first)) {
      const auto& [other, parts] = rows_.at(value.terms().rbegin()->first);
      allowance.spend(other.terms().size() + parts.size());
      const Rational times = -value.lead() / other.lead();
      value = std::move(value) + other * times;
      for (const auto& [k, weight] : parts) weights[k] = weights[k] + weight * times;
    }
  }

  void add(std::size_t k, Polynomial value, Allowance& allowance) {
    Weights weights{std::pair(k, Rational(1))};
    reduce(value, weights, allowance);
    if (!value.is_zero()) rows_.try_emplace(value.terms().rbegin()->first, value, weights);
  }

 private:
  std::map<Polynomial::Monomial, std::pair<Polynomial, Weights>> rows_;
};

/// Completes the squares of a Gram matrix, given by its lower triangle. False unless it is
/// definite.
bool add_squares(const SquareSum& sum, std::vector<std::vector<Rational>> gram, Clash& clash) {
  for (std::size_t k = 0; k < gram.size(); ++k) {
    if (gram[k][k] <= 0) return false;
    Polynomial root = sum.basis[k];
    for (std::size_t i = k + 1; i < gram.size(); ++i) {
      const Rational times = gram[i][k] / gram[k][k];
      root = std::move(root) + sum.basis[i] * times;
      for (std::size_t j = k + 1; j <= i; ++j) gram[i][j] = gram[i][j] - times * gram[j][k];
    }
    std::vector<Fraction>& product = clash.products.emplace_back(sum.factors);
    product.insert(product.end(), root.constant() ? 0 : 2, root.primitive_part());
    product.emplace_back(gram[k][k] * root.content() * root.content());
  }
  clash.needs.insert(clash.needs.end(), sum.needs.begin(), sum.needs.end());
  return true;
}

/// Rounds the matrices, as coarsely as it can, and mends the identity.
std::optional<Clash> rounded_squares(const SquareSums& sums, const std::vector<GramEntry>& entries,
                                     const std::vector<FloatMatrix>& grams, Allowance& allowance) {
  EntrySpan span;
  for (std::size_t k = 0; k < entries.size(); ++k) span.add(k, entries[k].value, allowance);
  for (const long scale : {1L << 3, 1L << 7, 1L << 12, 1L << 20, 1L << 32}) {
    EntrySpan::Weights weights;
    Polynomial total;
    for (std::size_t k = 0; k < entries.size(); ++k) {
      const auto& [b, i, j, value] = entries[k];
      weights[k] = Rational(std::lround(grams[b][i][j] * static_cast<long double>(scale)));
      total = std::move(total) + value * weights[k];
    }
    span.reduce(total, weights, allowance);
    Clash clash;
    auto weight = weights.begin();
    const auto is_definite = [&](const SquareSum& sum) {
      std::vector<std::vector<Rational>> gram(sum.basis.size());
      for (std::size_t i = 0; i < gram.size(); ++i) {
        while (gram[i].size() <= i) gram[i].push_back(weight++->second);
      }
      return add_squares(sum, std::move(gram), clash);
    };
    if (std::ranges::all_of(sums, is_definite)) return clash;
  }
  return std::nullopt;
}

}  // namespace

Clash clash_by_squares(const std::vector<Condition>& system, int excess, Allowance& allowance) {
  for (SquareSums sums = sums_for(system, excess);;) {
    drop_idle_squares(sums, allowance);
    insist(std::ranges::any_of(sums, is_positive_sum), "no product is positive");
    const std::vector<GramEntry> entries = entries_of(sums, allowance);
    const std::vector<FloatMatrix> grams = gram_matrices(sums, entries, allowance);
    const auto is_regular = [](FloatMatrix a) { return pivots_above(1e-9L, a).size() == a.size(); };
    if (std::ranges::all_of(grams, is_regular)) {
      if (std::optional<Clash> clash = rounded_squares(sums, entries, grams, allowance))
        return std::move(*clash);
    }
    shrink_to_ranges(sums, grams);
  }
}

}  // namespace armbound::proving
