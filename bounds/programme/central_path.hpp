#pragma once

#include <algorithm>
#include <vector>

#include "bounds/programme/adversary.hpp"

namespace armbound {

/// A point near the central path of a programme:
///
///   cost = sum of mass * gradient + spare,   G(n) - 1 = slack,
///   mass * slack = mu * its weight,          n * spare = mu * its weight.
///
/// As mu falls it tends to the centre of the optimal face, also where that is on the boundary or
/// degenerate. The weights follow the scale of the start, so that light arms get their digits too.
template <class T>
struct PathPoint {
  /// A variable, its multiplier, and the weight of their product.
  struct Pair {
    T primal, dual, weight;
  };
  std::vector<Pair> arms;    // n and spare
  std::vector<Pair> pieces;  // slack and mass
  T price = 0;               // of the constraint on one arm's share
  T mu = 1;
};

/// Follows that path by a primal-dual interior-point method.
template <class T>
class CentralPath {
 public:
  using Point = PathPoint<T>;
  using Pair = typename Point::Pair;

  /// With `rounds`, the adversary's corners are rounded by mu, which then falls in short steps.
  /// No piece may move two of the arms that are marked as spokes.
  CentralPath(const Programme& programme, Adversary<T>& adversary, bool rounds,
              std::vector<bool> is_spoke = {})
      : adversary_(adversary), rounds_(rounds), is_spoke_(std::move(is_spoke)) {
    is_spoke_.resize(programme.costs.size());
    for (const Rational& cost : programme.costs)
      costs_.push_back(rounded<T>(cost.sign() > 0 ? cost : 1));
    if (!programme.share) return;
    const auto& [fixed, share] = *programme.share;
    balance_.assign(costs_.size(), rounded<T>(-share));
    balance_[fixed] = rounded<T>(1 - share);
    // Adding a multiple of the balance to the costs changes nothing where it holds. This one puts
    // the fixed arm and the others on one scale, however near 0 or 1 the share is.
    std::vector<Rational> others = programme.costs;
    others.erase(others.begin() + static_cast<long>(fixed));
    const Rational cheapest = *std::ranges::min_element(others);
    const Rational price = (cheapest / share - programme.costs[fixed] / (1 - share)) / 2;
    for (std::size_t arm = 0; arm < costs_.size(); ++arm) {
      costs_[arm] = rounded<T>(programme.costs[arm] + price * (arm == fixed ? 1 - share : -share));
    }
  }

  /// A feasible point at which each arm has about what its hardest piece would ask.
  Point start() {
    if (rounds_) adversary_.round_corners(1);
    std::vector<T> n;
    for (const T& cost : costs_) n.push_back(1 / cost);
    std::vector<T> need(n.size(), T(0));
    std::vector<T> pieces_of(n.size(), T(0));
    adversary_.respond(n);
    for (const Entries<T>& gradient : adversary_.gradients) {
      const T scale = 2 / dot(gradient, n);
      for (const auto& [arm, kl] : gradient) {
        need[arm] = std::max(need[arm], scale);
        pieces_of[arm] += 1;
      }
    }
    const T most = *std::ranges::max_element(need);
    Point point;
    for (std::size_t arm = 0; arm < n.size(); ++arm) {
      if (need[arm] == 0 || !balance_.empty()) need[arm] = most;
      n[arm] *= need[arm];
      point.arms.push_back({n[arm], costs_[arm], need[arm]});
    }
    adversary_.respond(n);
    for (const Entries<T>& gradient : adversary_.gradients) {
      T weight = most;
      for (const auto& [arm, kl] : gradient) weight = std::min(weight, need[arm] / pieces_of[arm]);
      const T slack = dot(gradient, n) - 1;
      point.pieces.push_back({slack, weight / slack, weight});
    }
    return point;
  }

  /// Moves the point down to this mu, and says whether it got there. If not, the point is the last
  /// good one. The adversary's last response is to it.
  bool follow(Point& point, const T& target, long most_steps) {
    respond(point);
    Point good = point;
    // A jump that Newton's method cannot follow is taken back, and later ones are shorter.
    T boldest = 0;
    bool has_good = false;
    for (long step = 0, stalls = 0, tries = 0; step < most_steps; ++step, ++tries) {
      if (has_good && (stalls >= 2 || tries > 12) && point.mu < good.mu / (rounds_ ? 1.1 : 10)) {
        boldest = sqrt(point.mu / good.mu);
        point = good;
        respond(point);
        stalls = 0;
      }
      // At a corner Newton's method goes to and fro without stalling.
      if (stalls >= 4 || (tries > 30 && has_good && adversary_.has_corners())) break;
      while (std::ranges::all_of(residuals(point, point), [](const T& x) { return x <= 1; })) {
        good = point;
        has_good = true;
        tries = 0;
        if (point.mu <= target) return true;
        const T fall = rounds_ ? std::max(T(0.2), boldest)
                               : std::min(T(0.2), std::max(boldest, sqrt(point.mu)));
        point.mu = std::max(target, point.mu * fall);
        if (!rounds_) continue;
        boldest *= sqrt(boldest);
        respond(point);
      }
      stalls = advance(point) ? 0 : stalls + 1;
    }
    if (good.mu < 1) point = good;
    respond(point);
    return false;
  }

  /// Takes a point far down a path with rounded corners, if it can, in steps that each add over
  /// half to its digits. A corner is as narrow as mu, so Newton's method cannot follow a jump by
  /// itself. But the line through two points that are closely centred leads into it.
  void leap(Point& point, const T& target) {
    const auto centres = [&](Point& trial) {
      const T accuracy = std::max(trial.mu, target / trial.mu) / 10;
      respond(trial);
      for (int step = 0; step < 14; ++step) {
        const T distance = squared_distance(trial, trial);
        if (distance <= accuracy * accuracy) return true;
        if (!isfinite(distance)) break;
        const Point change = direction(trial);
        const T length = longest_step(trial, change);
        if (length < 0.5) break;
        trial = moved(trial, change, length);
        respond(trial);
      }
      return false;
    };
    Point before = point;
    if (!centres(before)) return;
    Point last = before;
    last.mu /= 2;
    if (!centres(last)) return;
    constexpr double kCaution = 1e3;
    for (T fall = kCaution * before.mu; last.mu > target && fall < 0.01;) {
      const T mu = std::max(target, last.mu * fall);
      const Point change = moved(last, before, -1);
      const T length = (last.mu - mu) / (before.mu - last.mu);
      Point trial = moved(last, change, length);
      trial.mu = mu;
      if (is_positive(trial) && centres(trial)) {
        before = std::exchange(last, trial);
        point = std::move(trial);
        fall = kCaution * before.mu;
      } else {
        fall = sqrt(mu / last.mu);
      }
    }
  }

  /// Whether some mix of the arms that are pulled can change at next to no cost, as the last
  /// Newton system shows.
  [[nodiscard]] bool has_flat_direction(const Point& point) const {
    const T small = sqrt(sqrt(point.mu));
    for (std::size_t arm = 0; arm < pivots_.size(); ++arm) {
      const Pair& pair = point.arms[arm];
      const bool is_pulled = pair.primal * costs_[arm] > small * pair.weight;
      if (is_pulled && pivots_[arm] * pair.primal < small * small * small * costs_[arm])
        return true;
    }
    return false;
  }

 private:
  void respond(const Point& point) {
    if (rounds_) adversary_.round_corners(point.mu);
    n_.clear();
    for (const Pair& arm : point.arms) n_.push_back(arm.primal);
    adversary_.respond(n_);
    unpaid_ = costs_;
    surplus_.clear();
    for (std::size_t piece = 0; piece < point.pieces.size(); ++piece) {
      const T minus_mass = -point.pieces[piece].dual;
      for (const auto& [arm, kl] : adversary_.gradients[piece])
        add_product(unpaid_[arm], minus_mass, kl);
      surplus_.push_back(dot(adversary_.gradients[piece], n_) - 1);
    }
    imbalance_ = 0;
    for (std::size_t arm = 0; arm < balance_.size(); ++arm) {
      unpaid_[arm] -= point.price * balance_[arm];
      imbalance_ += balance_[arm] * n_[arm];
    }
  }

  /// How far the point last responded to is from the path, in units of what is near enough, with
  /// the scales of `base`.
  [[nodiscard]] std::vector<T> residuals(const Point& point, const Point& base) const {
    std::vector<T> all;
    const auto add = [&](const T& error, const T& scale, const Pair& pair) {
      all.push_back(abs(error) / scale);
      all.push_back(abs(pair.primal * pair.dual / (point.mu * pair.weight) - 1) / 2);
    };
    for (std::size_t arm = 0; arm < costs_.size(); ++arm) {
      add(unpaid_[arm] - point.arms[arm].dual, base.arms[arm].dual / 2 + point.mu * costs_[arm],
          point.arms[arm]);
    }
    for (std::size_t piece = 0; piece < surplus_.size(); ++piece) {
      add(surplus_[piece] - point.pieces[piece].primal, (base.pieces[piece].primal + point.mu) / 2,
          point.pieces[piece]);
    }
    T scale = 0;
    for (std::size_t arm = 0; arm < balance_.size(); ++arm)
      scale += abs(balance_[arm]) * base.arms[arm].primal;
    if (!balance_.empty()) all.push_back(abs(imbalance_) / (point.mu * scale));
    return all;
  }

  [[nodiscard]] T squared_distance(const Point& point, const Point& base) const {
    const std::vector<T> all = residuals(point, base);
    return dot(all, all);
  }

  /// Newton's direction, in the shape of a point.
  Point direction(const Point& point) {
    const std::size_t arms = costs_.size();
    ArrowMatrix<T> matrix(is_spoke_);
    std::vector<T> right(arms);
    for (std::size_t arm = 0; arm < arms; ++arm) {
      const auto& [n, spare, weight] = point.arms[arm];
      matrix.diagonal(arm) = spare / n;
      right[arm] = point.mu * weight / n - unpaid_[arm];
    }
    std::vector<T> masses;
    for (std::size_t piece = 0; piece < surplus_.size(); ++piece) {
      const auto& [slack, mass, weight] = point.pieces[piece];
      masses.push_back(mass);
      matrix.add_square(mass / slack, adversary_.gradients[piece]);
      const T pull = (point.mu * weight - mass * surplus_[piece]) / slack;
      for (const auto& [arm, kl] : adversary_.gradients[piece]) add_product(right[arm], pull, kl);
    }
    adversary_.add_curvature(masses, matrix);
    matrix.factor();
    pivots_.clear();
    for (std::size_t arm = 0; arm < arms; ++arm) pivots_.push_back(matrix.diagonal(arm));
    std::vector<T> move = matrix.solve(right);

    Point change;
    if (!balance_.empty()) {
      const std::vector<T> response = matrix.solve(balance_);
      T missing = -imbalance_;
      T effect = 0;
      for (std::size_t arm = 0; arm < arms; ++arm) {
        missing -= balance_[arm] * move[arm];
        effect += balance_[arm] * response[arm];
      }
      change.price = missing / effect;
      for (std::size_t arm = 0; arm < arms; ++arm) move[arm] += change.price * response[arm];
    }
    const auto complete = [&](const Pair& pair, const T& step) {
      return Pair{step, (point.mu * pair.weight - pair.dual * step) / pair.primal - pair.dual, 0};
    };
    for (std::size_t arm = 0; arm < arms; ++arm)
      change.arms.push_back(complete(point.arms[arm], move[arm]));
    for (std::size_t piece = 0; piece < surplus_.size(); ++piece) {
      const Pair& pair = point.pieces[piece];
      change.pieces.push_back(
          complete(pair, dot(adversary_.gradients[piece], move) + surplus_[piece] - pair.primal));
    }
    return change;
  }

  static Point moved(Point point, const Point& change, const T& length) {
    for (const auto pairs : {&Point::arms, &Point::pieces}) {
      for (std::size_t i = 0; i < (point.*pairs).size(); ++i) {
        add_product((point.*pairs)[i].primal, length, (change.*pairs)[i].primal);
        add_product((point.*pairs)[i].dual, length, (change.*pairs)[i].dual);
      }
    }
    add_product(point.price, length, change.price);
    return point;
  }

  static bool is_positive(const Point& point) {
    const auto holds = [](const Pair& pair) { return pair.primal > 0 && pair.dual > 0; };
    return std::ranges::all_of(point.arms, holds) && std::ranges::all_of(point.pieces, holds);
  }

  /// Up to 1, and short of making anything 0.
  static T longest_step(const Point& point, const Point& change) {
    const T keep = std::min(T(0.01), point.mu);
    T length = 1;
    for (const auto pairs : {&Point::arms, &Point::pieces}) {
      for (std::size_t i = 0; i < (point.*pairs).size(); ++i) {
        const Pair& pair = (point.*pairs)[i];
        const Pair& step = (change.*pairs)[i];
        if (step.primal < 0) length = std::min(length, (keep - 1) * pair.primal / step.primal);
        if (step.dual < 0) length = std::min(length, (keep - 1) * pair.dual / step.dual);
      }
    }
    return length;
  }

  /// One damped Newton step. False if it did little good.
  bool advance(Point& point) {
    const Point change = direction(point);
    T length = longest_step(point, change);
    const T before = squared_distance(point, point);
    for (int halvings = 0;; ++halvings, length /= 2) {
      Point trial = moved(point, change, length);
      respond(trial);
      const bool improves = squared_distance(trial, point) < before * (1 - length / 100);
      if (!improves && halvings < 12) continue;
      point = std::move(trial);
      return improves;
    }
  }

  Adversary<T>& adversary_;
  bool rounds_;
  std::vector<bool> is_spoke_;
  std::vector<T> costs_;
  /// With a fixed share, the coefficients of its linear equation.
  std::vector<T> balance_;

  // At the point last responded to.
  std::vector<T> n_;
  std::vector<T> unpaid_;
  std::vector<T> surplus_;
  T imbalance_ = 0;
  std::vector<T> pivots_;
};

}  // namespace armbound
