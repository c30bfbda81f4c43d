#include "bounds/identification/witness.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "bounds/identification/general_test.hpp"
#include "bounds/identification/tuned_test.hpp"
#include "bounds/search/line.hpp"
#include "proofs-check/error.hpp"
#include "proofs-check/problems/mirror.hpp"

namespace armbound {
namespace {

/// The whole number from `least` to `most` that about minimises a cost with one valley. The search
/// is on the logarithm, and takes 14 steps.
double whole_minimiser(double least, double most, const std::function<double(double)>& cost) {
  constexpr double kSection = 0.381966;
  const auto whole = [](double x) { return std::ceil(std::exp(x)); };
  const double low = std::log(least);
  const double high = std::log(most);
  const double start = low + kSection * (high - low);
  double lowest = cost(whole(start));
  const auto improves = [&](double x) {
    const double before = std::exchange(lowest, std::min(lowest, cost(whole(x))));
    return lowest < before;
  };
  return whole(golden_section(improves, low, start, high, (high - low) / 700, kSection));
}

/// The blocks in which a piece drifts this far; at least 1.
double blocks_for(const Interval& nats, const Interval& drift) {
  return std::max(1.0, (nats / drift).upper_double());
}

double blocks_for(long nats, const Interval& drift) {
  return blocks_for(Interval(nats, 64), drift);
}

}  // namespace

Witness::Witness(std::vector<long> block, const Rational& delta)
    : block_(std::move(block)), level_(log1p(Interval(1 / delta - 1, 128))) {}

void Witness::add_piece(const Interval& drift) { slowest_ = min(slowest_, drift); }

double Witness::typical_time() const {
  // The overshoot, about the spread of one step, is what counts when the level is next to 0.
  const double blocks = blocks_for(level_, slowest_) + std::sqrt(blocks_for(1, slowest_));
  return blocks * std::accumulate(block_.begin(), block_.end(), 0.0);
}

double Witness::best_pivot(const std::function<Interval(double)>& bound,
                           const Interval& drift) const {
  const double typical = blocks_for(level_, drift);
  return whole_minimiser(typical / 2, 2 * typical + blocks_for(40, drift),
                         [&](double x) { return bound(x).upper_double(); });
}

Witness::Cap Witness::cap(double price) const {
  const double size = std::accumulate(block_.begin(), block_.end(), 0.0);
  const double typical = blocks_for(level_, slowest_);
  const double blocks =
      whole_minimiser(typical, 4 * typical + blocks_for(200, slowest_),
                      [&](double x) { return price * size * x + beyond(x).upper_double(); });
  return {size * blocks, beyond(blocks).upper_double()};
}

std::unique_ptr<Witness> witness_for(const Problem& problem, const Rational& delta) {
  if (minimises(problem)) throw InputError("the witness needs a higher mean to be better");
  if (problem.is_plain()) return std::make_unique<TunedTest>(problem.instance(), delta);
  return std::make_unique<GeneralTest>(problem, delta);
}

}  // namespace armbound
