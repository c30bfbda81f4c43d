#include <algorithm>
#include <utility>

#include "bounds/search/floating.hpp"
#include "bounds/search/guesses.hpp"
#include "proofs-check/interruption.hpp"
#include "proofs-check/numeric/ball.hpp"

namespace armbound {
namespace {

/// Searches for the ratios x_a = w*_a / w*_best, in floating point of type T. The equations are
/// those of proofs-check/problems/best_arm.cpp. Requires a unique best arm.
template <class T>
class AllocationSearch {
 public:
  explicit AllocationSearch(std::vector<Duel<T>> duels)
      : duels_(std::move(duels)), ratios_(duels_.size(), T(1)) {}

  /// One ratio per rival, in the order of the arms.
  std::vector<T>& ratios() { return ratios_; }

  /// Finds the root from anywhere, to about `tolerance` in the logarithms.
  ///
  /// The closest rival's ratio sets the common cost y, each other ratio follows from y, and the
  /// sum of the r_a increases with it (Garivier and Kaufmann 2016, Theorem 5).
  bool locate(const T& tolerance) {
    const std::size_t closest =
        std::ranges::min_element(duels_, {}, [](const Duel<T>& one) -> T { return abs(one.gap); }) -
        duels_.begin();
    const auto excess = [&](const T& log_ratio) -> Tangent<T> {
      const Point anchor = evaluate(closest, ratios_[closest] = exp(log_ratio));
      T sum = 0;
      T stiffness = 0;
      for (std::size_t a = 0; a < duels_.size(); ++a) {
        const std::optional<Point> point = a == closest ? anchor : match(a, anchor.cost, tolerance);
        if (!point) return {NAN, NAN};
        sum += point->balance;
        stiffness += point->stiffness;
      }
      return {log(sum), stiffness / sum * anchor.elasticity};
    };
    const T start = log(square_if_alike(closest)) / 2;
    const std::optional<T> root = increasing_root<T>(excess, start, tolerance);
    return root && excess(*root).slope > 0;
  }

  /// Moves to the root of a model that is exact for Gaussian arms, and is fitted to one point of
  /// each duel: 1/g is linear in 1/x, and r is proportional to x^2. It is mostly near the true
  /// root.
  bool estimate() {
    struct Fit {
      T level, slope;  // 1/g = level + slope / x
      T weight;        // r / x^2
    };
    std::vector<Fit> fits;
    fits.reserve(duels_.size());
    std::size_t closest = 0;
    for (std::size_t a = 0; a < duels_.size(); ++a) {
      const T x = ratios_[a] = sqrt(square_if_alike(a));
      const Point at = evaluate(a, x);
      fits.push_back(
          {(1 - at.elasticity) / at.cost, at.elasticity * x / at.cost, at.balance / (x * x)});
      if (fits[a].level > fits[closest].level) closest = a;
    }
    const auto excess = [&](const T& log_ratio) -> Tangent<T> {
      const T margin = fits[closest].slope / exp(log_ratio);  // of 1/y over the highest level
      T sum = 0;
      T growth = 0;
      for (std::size_t a = 0; a < duels_.size(); ++a) {
        const T nearness = 1 / (margin + (fits[closest].level - fits[a].level));
        ratios_[a] = fits[a].slope * nearness;
        const T balance = fits[a].weight * ratios_[a] * ratios_[a];
        sum += balance;
        growth += balance * nearness;
      }
      return {log(sum), 2 * margin * growth / sum};
    };
    return increasing_root<T>(excess, log(ratios_[closest]), T(1e-4)).has_value();
  }

  /// Newton's method on the whole system, which doubles the digits near the root, until no ratio
  /// changes by more than the part `enough`. False if a step is of no use.
  bool converge(const T& enough, int most_steps) {
    std::vector<Point> points(duels_.size());
    for (int steps = 0; steps < most_steps; ++steps) {
      for (std::size_t a = 0; a < duels_.size(); ++a) points[a] = evaluate(a, ratios_[a]);
      const T centre = std::ranges::max_element(points, {}, &Point::stiffness)->cost;
      T pull = 1;
      T stiffness = 0;
      for (const Point& point : points) {
        pull += point.stiffness * ((point.cost - centre) / point.cost) - point.balance;
        stiffness += point.stiffness * (centre / point.cost);
      }
      const T shift = centre * (pull / stiffness);
      T largest = 0;
      for (std::size_t a = 0; a < duels_.size(); ++a) {
        const T step = (shift - (points[a].cost - centre)) / points[a].cost / points[a].elasticity;
        if (!(abs(step) < 1)) return false;
        ratios_[a] += ratios_[a] * step;
        largest = std::max<T>(largest, abs(step));
      }
      if (largest <= enough) return true;
    }
    return false;
  }

 private:
  struct Point {
    T cost;        // g
    T balance;     // r
    T elasticity;  // d log g / d log x
    T stiffness;   // d r / d log g
  };

  /// The square of the optimal ratio, if all rivals were Gaussian and like this one.
  [[nodiscard]] T square_if_alike(std::size_t a) const {
    return duels_[a].best_precision / duels_[a].rival_precision / T(duels_.size());
  }

  [[nodiscard]] Point evaluate(std::size_t a, const T& x) const {
    interruption_point();
    const Duel<T>& duel = duels_[a];
    const auto meeting = duel.meet(x);
    const T to_best = duel.best_cost(meeting);
    const T to_rival = duel.rival_cost(meeting);
    const T cost = to_best + x * to_rival;
    const T reach = cost / to_rival;
    return {cost, to_best / to_rival, x / reach,
            duel.curvature(meeting) / to_rival * reach * reach};
  }

  /// Sets rival a's ratio so that its cost is y.
  std::optional<Point> match(std::size_t a, const T& y, const T& tolerance) {
    std::optional<Point> point;
    const auto excess = [&](const T& log_ratio) -> Tangent<T> {
      point = evaluate(a, exp(log_ratio));
      return {log(point->cost / y), point->elasticity};
    };
    const std::optional<T> root = increasing_root<T>(excess, log(ratios_[a]), tolerance);
    if (!root) return std::nullopt;
    ratios_[a] = exp(*root);
    return point;
  }

  std::vector<Duel<T>> duels_;
  std::vector<T> ratios_;
};

std::optional<Ratios> converged_ratios(AllocationSearch<double>& search) {
  // After a step of 1e-8, what is left is rounding error.
  if (!search.converge(1e-8, 8)) return std::nullopt;
  Ratios ratios;
  ratios.reserve(search.ratios().size() + 1);
  for (const double ratio : search.ratios()) ratios.push_back(Rational::from_double(ratio));
  return ratios;
}

}  // namespace

std::optional<Ratios> fast_ratios(const Instance& instance, Better better) {
  AllocationSearch<double> search(duels_of<double>(instance, better));
  return search.locate(1e-3) ? converged_ratios(search) : std::nullopt;
}

std::optional<Ratios> modelled_ratios(const Instance& instance, Better better) {
  const auto difference = [](const Rational& a, const Rational& b) {
    return Ball::difference(a, b, Ball::kPrecision).to_double();
  };
  AllocationSearch<double> search(duels_of<double>(instance, better, difference));
  return search.estimate() ? converged_ratios(search) : std::nullopt;
}

std::optional<Ratios> precise_ratios(const Instance& instance, std::optional<Ratios> start,
                                     long accuracy, long spare, Better better) {
  // The first half of the digits comes from a cheaper stage.
  if (accuracy > 128 + spare) {
    start = precise_ratios(instance, std::move(start), (accuracy + spare) / 2 + 16, spare, better);
    if (!start) return std::nullopt;
  }
  const Real::Precision scope(accuracy + accuracy / 8 + spare + 32);
  AllocationSearch<Real> search(duels_of<Real>(instance, better));
  if (start) search.ratios() = rounded<Real>(*start);
  if (!start && !search.locate(power_of_two<Real>(-Real::precision() / 4))) return std::nullopt;
  if (!search.converge(power_of_two<Real>(-accuracy / 2 - 4), 20)) return std::nullopt;
  Ratios ratios;
  ratios.reserve(instance.size());
  for (const Real& ratio : search.ratios()) {
    if (!isfinite(ratio) || !(ratio > 0)) return std::nullopt;
    ratios.push_back(to_decimal(ratio.raw(), accuracy * 30'103 / 100'000 + 7));
  }
  return ratios;
}

}  // namespace armbound
