#include "proofs-check/theorems/exact/rule.hpp"

#include <algorithm>
#include <cmath>

namespace armbound {

Census Rule::census(long time) const {
  const auto counts = static_cast<double>(2 * arms_);
  const auto pulls = static_cast<double>(time);
  // The ways to split the time into one count fewer.
  double rows = 1;
  for (std::size_t i = 1; i + 1 < 2 * arms_; ++i) rows *= 1 + pulls / static_cast<double>(i);
  const double states = rows * (1 + pulls / (counts - 1));
  // Blocks give way in order of the first arm's pulls, and those with two values of it overlap.
  const double layers = 1 + counts / std::max(pulls, counts);
  // A symmetric rule keeps only the blocks in which the first arm has at most half the pulls.
  if (is_symmetric(time)) return {(states + rows) / 2, rows / 4 + pulls + 1, layers};
  return {states, rows, layers};
}

Census round_robin_census(std::size_t arms, long time) {
  const auto count = static_cast<double>(arms);
  const double values = std::ceil(static_cast<double>(time) / count) + 1;
  return {std::pow(values, count), std::pow(values, count - 1)};
}

}  // namespace armbound
