#include "proofs-check/problems/staircase.hpp"

#include <stdexcept>

#include "proofs-check/error.hpp"

namespace armbound {

Staircase::Staircase(std::shared_ptr<const Model> arms, std::size_t count)
    : model(std::move(arms)), top(count), order(model->by_falling_mean()) {}

Alternatives::Shape Staircase::shape() const {
  throw std::logic_error("a staircase has no pieces to visit");
}

std::pair<std::size_t, std::size_t> Staircase::pair_of(std::size_t piece, const Hint& hint) const {
  if (hint.size() == 3 && hint[1].is_integer() && hint[1].sign() >= 0 &&
      hint[1] <= static_cast<long>(piece)) {
    const auto high = static_cast<std::size_t>(mpz_get_ui(mpq_numref(hint[1].raw())));
    const std::size_t low = top + piece - high;
    if (high < top && low < order.size()) return {order[high], order[low]};
  }
  throw Unproved("the hint for a step of a staircase is a mean, a top arm's place and a cut");
}

Pairs Staircase::path(const std::vector<Hint>& hints) const {
  Pairs pairs(model, 0);
  for (std::size_t piece = 0; piece < size(); ++piece) {
    const auto [high, low] = pair_of(piece, hints[piece]);
    pairs.add(high, low);
  }
  return pairs;
}

// Let f_a(x) = n_a KL_a(x), for x from the highest mean outside the top to the lowest inside. A
// pair that meets beyond an end costs at least what some pair does at that end.
//
// KL_a(x) is the integral of |mean_a - t| / (dispersion_a V(t)) over t between mean_a and x. So if
// b follows a on one side, f_b / f_a is a constant times an average of |mean_b - t| / |mean_a - t|,
// which falls as t rises, and f_b / f_a falls as x rises. If it is r at the cut, then f_b >= r f_a
// below the cut, and f_a >= f_b / r above it. The cuts are in order, so within a piece's range
// every arm costs at least the product of all min(r, 1 / r) times the piece's arm on its side.
std::vector<Interval> Staircase::floors(const std::vector<Rational>& allocation,
                                        const std::vector<Hint>& hints, long bits) const {
  const Pairs pairs = path(hints);
  std::vector<Hint> points;
  Interval factor(1, bits);
  for (std::size_t piece = 0; piece < size(); ++piece) {
    points.push_back({hints[piece][0]});
    if (piece == 0) continue;
    // With one arm in common, the other is the next on its side.
    const Pairs::Piece& last = pairs.pieces[piece - 1];
    const auto& [high, low, left, right] = pairs.pieces[piece];
    const Rational& cut = hints[piece][2];
    if ((high != last.high && low != last.low) || (piece > 1 && cut < hints[piece - 1][2]) ||
        cut <= model->means[order[top]] || cut >= model->means[order[top - 1]]) {
      throw Unproved("a staircase changes one arm at a step, at cuts that rise within the gap");
    }
    const auto cost = [&](std::size_t arm) {
      Interval own = Interval(allocation[arm], bits) * model->cost(arm, cut, bits);
      if (own.is_positive() && own.is_bounded()) return own;
      throw Unproved("the allocation is not shown to rule out every alternative");
    };
    const Interval before = cost(high != last.high ? last.high : last.low);
    const Interval after = cost(high != last.high ? high : low);
    factor = factor * min(before / after, after / before);
  }
  std::vector<Interval> result = pairs.floors(allocation, points, bits);
  for (Interval& floor : result) floor = floor * factor;
  return result;
}

std::optional<Alternatives::Divergences> Staircase::divergences(std::size_t piece, const Hint& hint,
                                                                long bits) const {
  const auto [high, low] = pair_of(piece, hint);
  Pairs one(model, 0);
  one.add(high, low);
  return one.divergences(0, {hint[0]}, bits);
}

}  // namespace armbound
