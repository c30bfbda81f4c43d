#include <algorithm>

#include "proofs-check/error.hpp"
#include "proofs-check/model/divergence.hpp"
#include "proofs-check/numeric/tails.hpp"
#include "proofs-check/theorems/decision/decision.hpp"

// Exact one-sided tests of two samples. Each p-value is greatest where the true means are equal.

namespace armbound {
namespace {

/// Enough for the logarithms of factorials of `kMostCountDigits` digits to cancel.
constexpr long kTailBits = 224;
constexpr long kMostCountDigits = 36;

Interval enclosed(const Rational& x) { return {x, kTailBits}; }

/// Where the variance is m + bend m^2, a sum of n whole rewards is x with a chance in proportion to
/// its number of ways: C(n, x) for a bend of -1, n^x / x! for 0, and C(n + x - 1, x) for 1.
struct WholeSums {
  explicit WholeSums(Family family) {
    const Interval half = enclosed(Rational(1, 2));
    for (bend = -1; bend <= 1; ++bend) {
      if (unit_variance<Interval>(family, {half, half}).contains(Rational(2 + bend, 4))) return;
    }
    throw InputError("no exact test is known for {} arms", name_of(family));
  }

  /// The chance that the first sum is x, given that the second is y and the true means are equal.
  [[nodiscard]] Interval log_chance(const Rational& x, const Rational& m, const Rational& y,
                                    const Rational& n) const {
    if (bend == 0) {
      return log_choose(x + y, x) + enclosed(x) * log(enclosed(m / (m + n))) +
             enclosed(y) * log(enclosed(n / (m + n)));
    }
    const auto log_ways = [&](const Rational& sum, const Rational& trials) {
      return log_choose(bend < 0 ? trials : trials + sum - 1, sum);
    };
    return log_ways(x, m) + log_ways(y, n) - log_ways(x + y, m + n);
  }

  static Interval log_choose(const Rational& n, const Rational& k) {
    return -log(enclosed(n + 1)) - log_beta(k + 1, n - k + 1, kTailBits);
  }

  long bend;
};

/// The conditional test, given the two sums' total: Fisher's for Bernoulli arms.
Interval whole_evidence(Family family, const Rational& high_sum, const Rational& m,
                        const Rational& low_sum, const Rational& n, long most_terms) {
  // A mean that was given as such may make no whole sum. Then each is rounded against the lead.
  const Rational x = floor(high_sum);
  const Rational y = -floor(-low_sum);
  if (x + y > ten_to(kMostCountDigits))
    throw InputError("an exact test takes sums of rewards up to 1e{}", kMostCountDigits);
  const WholeSums sums(family);
  const Interval zero = enclosed(0);
  const Interval one = enclosed(1);
  const Interval bend = enclosed(sums.bend);
  const Interval first = enclosed(m);
  const Interval second = enclosed(n);
  Interval term = one;
  Interval sum = one;
  Interval up = enclosed(x);
  Interval down = enclosed(y);
  for (long terms = 1; down.is_positive(); ++terms, up = up + one, down = down - one) {
    // The ratio of each term to the last never rises, so a geometric series bounds the rest.
    const Interval ratio =
        (first + bend * up) * down / ((up + one) * (second + bend * (down - one)));
    if (ratio.is_zero()) break;
    term = term * ratio;
    if (terms >= most_terms || term.exponent() < sum.exponent() - 80) {
      if (!(ratio < one)) return hull(zero, Interval::infinity());
      sum = sum + hull(term, term / (one - ratio));
      break;
    }
    sum = sum + term;
  }
  return -sums.log_chance(x, m, y, n) - log(sum);
}

/// From a tail that may have underflowed.
Interval evidence_of(const Interval& tail) {
  const Interval least = -log(tail.upper_end());
  return hull(least, tail.is_positive() ? -log(tail) : Interval::infinity());
}

/// The first sum's share of both is Beta(a, b), where those are the shapes of the sums.
Interval gamma_evidence(const Rational& a, const Rational& b, const Rational& share) {
  if (a + b <= 1'000'000'000)
    return evidence_of(beta_tails(a, b, enclosed(share), enclosed(1 - share)).outside);
  // The series would be slow. This is Chernoff's bound.
  return hull(enclosed(a + b) * unit_divergence(Family::kBernoulli, a / (a + b), share, kTailBits),
              Interval::infinity());
}

/// Welch's statistic, whatever the two variances, has tails no heavier than Student's with the
/// degrees of freedom of the smaller sample (Hsu 1938), or with fewer.
Interval student_evidence(const Rational& square, const Rational& smaller) {
  const Rational freedom = std::min(smaller - 1, Rational(100'000'000));
  if (freedom.sign() == 0) return enclosed(0);
  const Rational x = freedom / (freedom + square);
  return evidence_of(beta_tails(freedom / 2, Rational(1, 2), enclosed(x), enclosed(1 - x)).inside /
                     enclosed(2));
}

}  // namespace

Interval one_look_evidence(const Observations& data, std::size_t high, std::size_t low,
                           long most_terms) {
  const Instance& arms = *instance_in(*data.sample);
  const Rational& m = data.trials[high];
  const Rational& n = data.trials[low];
  const Rational high_sum = m * arms.means()[high];
  const Rational low_sum = n * arms.means()[low];
  switch (arms.facts().rewards) {
    case RewardKind::kBinary:
    case RewardKind::kCounts:
      return whole_evidence(arms.family(), high_sum, m, low_sum, n, most_terms);
    case RewardKind::kPositive:
      return gamma_evidence(m / arms.dispersion(high), n / arms.dispersion(low),
                            high_sum / (high_sum + low_sum));
    case RewardKind::kReal:
      break;
  }
  const Rational gap = arms.means()[high] - arms.means()[low];
  const Rational square = gap * gap / (arms.dispersion(high) / m + arms.dispersion(low) / n);
  if (std::holds_alternative<const UnknownVarianceModel*>(data.sample->form()))
    return student_evidence(square, std::min(m, n));
  return evidence_of(normal_tails(sqrt(enclosed(square))).outside);
}

}  // namespace armbound
