#pragma once

#include "proofs-check/model/family.hpp"

namespace armbound {

/// The best arm b against one rival a, when the rival is pulled x times as often.
///
/// The cheapest alternative in which the rival is not worse moves both means to a meeting point m,
/// their average weighted by pulls over dispersion. It costs g(x) = d(b, m) + x d(a, m).
template <class T>
struct Duel {
  Family family;
  Mean<T> best;
  Mean<T> rival;
  T gap;             // negative, as are the distances below, if the best arm is the lowest
  T best_precision;  // 1 / dispersion
  T rival_precision;

  struct Meeting {
    Mean<T> point;
    T below_best;
    T above_rival;
    T rival_share;  // the rival's weight in the average, divided by x
  };

  [[nodiscard]] Meeting meet(const T& x) const {
    const T total = best_precision + x * rival_precision;
    const T share = rival_precision / total;
    const T below_best = gap * x * share;
    const T above_rival = gap * (best_precision / total);
    return {
        {rival.value + above_rival, best.complement + below_best}, below_best, above_rival, share};
  }

  /// d(b, m)
  [[nodiscard]] T best_cost(const Meeting& m) const {
    return best_precision * unit_divergence<T>(family, best, m.point, -m.below_best);
  }

  /// d(a, m), which is also g'(x).
  [[nodiscard]] T rival_cost(const Meeting& m) const {
    return rival_precision * unit_divergence<T>(family, rival, m.point, m.above_rival);
  }

  /// -g''(x), which is positive.
  [[nodiscard]] T curvature(const Meeting& m) const {
    return rival_precision * m.rival_share * m.above_rival *
           (m.above_rival / unit_variance<T>(family, m.point));
  }
};

}  // namespace armbound
