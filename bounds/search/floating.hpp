#pragma once

#include <vector>

#include "bounds/search/roots.hpp"
#include "proofs-check/model/duel.hpp"
#include "proofs-check/problems/better.hpp"

// The families in floating point, for T = double and T = Real. Nothing here is trusted.

namespace armbound {

template <class T>
T poisson_divergence(const T& p, const T& q, const T& change) {
  if (p == 0) return q;
  const T z = change / (p + q);
  const T z2 = z * z;
  // The series is the faster where it is short, and the only accurate one where it is very short.
  const T epsilon = power_of_two<T>(1 - bits_of<T>());
  if (T z32 = z2 * z2 * z2 * z2; z32 *= z32, z32 * z32 > epsilon || !(z2 < 1)) {
    return change - p * log(q / p);
  }
  T tail = 0;
  int odd = 3;
  for (T power = z2; power > epsilon * abs(z); power *= z2, odd += 2) tail += power / odd;
  return z * (change - 2 * p * tail);
}

template <class T>
T unit_variance_slope(Family family, const T& mean) {
  return visit_family(family, [&](auto law) -> T { return law.variance_slope(mean); });
}

template <class T>
Mean<T> rounded_mean(const Rational& mean) {
  static const Rational one(1);
  return {rounded<T>(mean), rounded<T>(one - mean)};
}

template <class T>
T rounded_difference(const Rational& a, const Rational& b) {
  return rounded<T>(a - b);
}

/// The first best arm against each other arm, in order. Gaps are taken before rounding, so that
/// arms whose doubles tie are still apart.
template <class T>
std::vector<Duel<T>> duels_of(const Instance& instance, Better better = Better::kHigher,
                              T (*difference)(const Rational&,
                                              const Rational&) = rounded_difference<T>) {
  const Rational one(1);
  const std::size_t best = best_arms_of(instance, better).front();
  const Mean<T> best_mean = rounded_mean<T>(instance.means()[best]);
  const T best_precision = 1 / rounded<T>(instance.dispersion(best));
  std::vector<Duel<T>> duels;
  duels.reserve(instance.size() - 1);
  for (std::size_t arm = 0; arm < instance.size(); ++arm) {
    if (arm == best) continue;
    const Rational& mean = instance.means()[arm];
    duels.push_back({instance.family(), best_mean, Mean<T>{rounded<T>(mean), difference(one, mean)},
                     difference(instance.means()[best], mean), best_precision,
                     1 / rounded<T>(instance.dispersion(arm))});
  }
  return duels;
}

}  // namespace armbound
