#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <vector>

// The test of `decide --looks any` as docs/decide.md gives it, in doubles and with every bet.

namespace armbound::test {

/// The logarithm of one arm's wealth at a level, by the size of its bet.
using PlainBets = std::function<double(double size, double level)>;

inline PlainBets bernoulli_bets(double successes, double trials, double side) {
  return [=](double size, double level) {
    const double step = side * size;
    return step * successes - trials * std::log1p(level * std::expm1(step));
  };
}

/// The logarithm of the average of the two arms' products.
inline double plain_evidence(const PlainBets& high, const PlainBets& low, double level) {
  constexpr int kSizes = 145;
  std::array<double, kSizes> weights{};
  std::array<double, kSizes> risen{};
  std::array<double, kSizes> fallen{};
  double total = 0;
  for (int i = 0; i < kSizes; ++i) {
    const double size = std::ldexp(i % 2 == 0 ? 256 : 181, -i / 2);
    total += weights.at(i) = std::pow(49.0 + (i - 24) * (i - 24), -2);
    risen.at(i) = std::exp(high(size, level));
    fallen.at(i) = std::exp(low(size, level));
  }
  constexpr std::array kShares{0.02, 0.04, 0.07, 0.12, 0.4, 0.12, 0.07, 0.04, 0.02};
  double sum = 0;
  for (int i = 0; i < kSizes; ++i) {
    double mixed = 0.05 * (risen.at(i) + fallen.at(i));
    for (int shift = 0; shift < 9; ++shift) {
      const int j = i + 2 * (shift - 4);
      if (j >= 0 && j < kSizes) mixed += kShares.at(shift) * risen.at(i) * fallen.at(j);
    }
    sum += weights.at(i) / total * mixed;
  }
  return std::log(sum);
}

/// Its least over a fine grid of levels.
inline double least_plain_evidence(const PlainBets& high, const PlainBets& low, double from,
                                   double to) {
  double least = HUGE_VAL;
  for (int i = 1; i < 300; ++i)
    least = std::min(least, plain_evidence(high, low, from + (to - from) * i / 300));
  return least;
}

/// The log-likelihood ratio of two Bernoulli arms against one mean, which no evidence exceeds.
inline double bernoulli_ratio(double first, double first_trials, double second,
                              double second_trials) {
  const auto fit = [](double successes, double trials) {
    const auto term = [&](double x) { return x > 0 ? x * std::log(x / trials) : 0; };
    return term(successes) + term(trials - successes);
  };
  return fit(first, first_trials) + fit(second, second_trials) -
         fit(first + second, first_trials + second_trials);
}

}  // namespace armbound::test
