#include "bounds/programme/shooting.hpp"

#include <algorithm>
#include <optional>

#include "bounds/programme/curves.hpp"
#include "proofs-check/digits.hpp"
#include "proofs-check/interruption.hpp"

namespace armbound {
namespace {

/// A top arm and another, by their places in the staircase's order.
struct Stair {
  std::size_t high, low;
  bool operator==(const Stair&) const = default;
};

/// The path from one pair to another, for one ratio of the first pair's weights.
template <class T>
struct Flight {
  Stair first, last;
  T ratio;
  /// By how much the top arms outlast the others, as a part of what the last pair can carry.
  T excess = 0;
  /// They stop short if no weight of the next arm is enough.
  std::vector<Stair> stairs;
  std::vector<T> masses;
};

/// An arm's weight is its pulls over its dispersion.
template <class T>
class Shooting {
 public:
  /// An excess within `tolerance` is none.
  Shooting(const Staircase& stairs, const std::vector<Rational>& costs, const T& tolerance)
      : weights(stairs.order.size(), T(0)),
        family_(family_arms(*stairs.model)->family()),
        tolerance_(tolerance),
        last_change_(sqrt(tolerance / static_cast<double>(weights.size()))) {
    const Instance& instance = *family_arms(*stairs.model);
    const std::vector<Rational>& means = instance.means();
    const Rational middle =
        (means[stairs.order[stairs.top - 1]] + means[stairs.order[stairs.top]]) / 2;
    for (const std::size_t arm : stairs.order) {
      arms_.push_back({rounded_mean<T>(means[arm]), rounded<T>(means[arm] - middle),
                       rounded<T>(costs[arm] * instance.dispersion(arm))});
    }
  }

  /// As if each arm had to reach the middle of the gap.
  [[nodiscard]] T likely_ratio(const Stair& pair) const {
    const T root = arms_[pair.low].offset / arms_[pair.high].offset;
    return root * root;
  }

  /// Adds flights with no excess, which together take in every arm from `first` to `last`. The
  /// search begins at `ratio`, with a step of that part of it.
  void solve(Stair first, const Stair& last, T ratio, T step, std::vector<Flight<T>>& flights) {
    for (;;) {
      const auto [under, over] = balance(first, last, ratio, step);
      const auto parting = std::ranges::mismatch(under.stairs, over.stairs);
      const bool has_jump = parting.in1 != under.stairs.end() && parting.in2 != over.stairs.end() &&
                            std::min(-under.excess, over.excess) > 64 * tolerance_;
      if (!has_jump) {
        flights.push_back(-under.excess < over.excess ? under : over);
        if (flights.back().stairs.back() != last) throw Unproved("the staircase has no end");
        return;
      }
      const Stair landing = *(parting.in1 - 1);
      flights.push_back(climb(first, landing, under.ratio));
      first = {landing.high + 1, landing.low + 1};
      ratio = weights[first.high] / weights[first.low];
      if (!(ratio > 0 && isfinite(ratio))) ratio = likely_ratio(first);
      step = 1e-6;
    }
  }

  /// By place, those of the last climb, from which the next one starts.
  std::vector<T> weights;

 private:
  struct Arm {
    Mean<T> mean;
    /// From the middle of the gap, so that differences keep their digits.
    T offset;
    /// Of a unit of weight.
    T cost;
  };

  /// Flights whose excesses are either side of 0 and whose ratios are as close as need be, or twice
  /// one with no excess. By the secant method, with bisection where that stalls.
  std::pair<Flight<T>, Flight<T>> balance(const Stair& first, const Stair& last, T ratio, T step) {
    const T closest = std::max(power_of_two<T>(2 - bits_of<T>()), last_change_ * last_change_ / 16);
    std::optional<Flight<T>> under;
    std::optional<Flight<T>> over;
    std::optional<std::pair<T, T>> before;
    for (long climbs = 0; climbs < 4 * bits_of<T>(); ++climbs) {
      Flight<T> flight = climb(first, last, ratio);
      const T excess = flight.excess;
      if (abs(excess) <= tolerance_) return {flight, flight};
      if (!isfinite(excess)) break;
      (excess < 0 ? under : over) = std::move(flight);
      std::optional<T> next;
      if (before && (climbs == 1 || abs(excess) < abs(before->second) / 2))
        next = ratio - excess * (ratio - before->first) / (excess - before->second);
      before = {ratio, excess};
      if (under && over) {
        if (over->ratio - under->ratio <= closest * over->ratio) return {*under, *over};
        const bool is_inside = next && *next > under->ratio && *next < over->ratio;
        ratio = is_inside ? *next : under->ratio * sqrt(over->ratio / under->ratio);
      } else if (next && (*next - ratio) * excess < 0 && *next > ratio / 2 && *next < 2 * ratio) {
        ratio = *next;
      } else {
        ratio = excess < 0 ? ratio * (1 + step) : ratio / (1 + step);
        step *= 8;
      }
    }
    throw Unproved("no ratio of pulls balances the staircase");
  }

  Flight<T> climb(const Stair& first, const Stair& last, const T& ratio) {
    Flight<T> flight{first, last, ratio};
    Stair at = first;
    weights[at.high] = ratio;
    weights[at.low] = 1;
    Meeting high;
    Meeting low;
    meet(at.high, at.low, high, low);
    weights[at.low] = 1 / (ratio * high.kl + low.kl);
    weights[at.high] = ratio * weights[at.low];
    // What each arm can still carry.
    T high_room = arms_[at.high].cost;
    T low_room = arms_[at.low].cost;
    for (;;) {
      interruption_point();
      const T high_mass = high_room / high.kl;
      const T low_mass = low_room / low.kl;
      flight.stairs.push_back(at);
      if (at == last) {
        // The error goes to the arm for which it is the smaller part.
        const T high_most = arms_[at.high].cost / high.kl;
        const T low_most = arms_[at.low].cost / low.kl;
        flight.masses.push_back(high_most < low_most ? high_mass : low_mass);
        flight.excess = (high_mass - low_mass) / std::max(high_most, low_most);
        return flight;
      }
      const bool is_high = at.low == last.low || (at.high != last.high && high_mass < low_mass);
      flight.masses.push_back(is_high ? high_mass : low_mass);
      if (is_high) {
        low_room -= high_mass * low.kl;
        high_room = arms_[++at.high].cost;
      } else {
        high_room -= low_mass * high.kl;
        low_room = arms_[++at.low].cost;
      }
      if (is_high ? join(at.high, at.low, high, low) : join(at.low, at.high, low, high)) continue;
      flight.excess = (is_high ? 1 : -1) * power_of_two<T>(200);
      return flight;
    }
  }

  /// An arm's unit divergence to where it meets another, and its slope there.
  struct Meeting {
    T kl, slope;
  };

  /// Two arms meet at the mean of their means, by weight.
  void meet(std::size_t a, std::size_t b, Meeting& of_a, Meeting& of_b) const {
    const T sum = weights[a] + weights[b];
    const T part_a = weights[a] / sum;
    const T part_b = weights[b] / sum;
    const Mean<T>& mean_a = arms_[a].mean;
    const Mean<T>& mean_b = arms_[b].mean;
    const Mean<T> x{part_a * mean_a.value + part_b * mean_b.value,
                    part_a * mean_a.complement + part_b * mean_b.complement};
    const T gap = arms_[b].offset - arms_[a].offset;
    const T variance = unit_variance<T>(family_, x);
    const T move_a = gap * part_b;
    const T move_b = -gap * part_a;
    of_a = {unit_divergence<T>(family_, mean_a, x, move_a), move_a / variance};
    of_b = {unit_divergence<T>(family_, mean_b, x, move_b), move_b / variance};
  }

  /// Gives the fresh arm the weight at which it and the known one have one nat, if there is one.
  /// The evidence is concave in it, so Newton's method rises to it after at most one step.
  bool join(std::size_t fresh, std::size_t known, Meeting& of_fresh, Meeting& of_known) {
    const T gap = arms_[fresh].offset - arms_[known].offset;
    const T& other = weights[known];
    T& weight = weights[fresh];
    if (!(weight > 0)) weight = weights[fresh - 1];
    for (long step = 0; step < 2 * bits_of<T>(); ++step) {
      if (step == 3 &&
          !(other * unit_divergence<T>(family_, arms_[known].mean, arms_[fresh].mean, gap) > 1))
        break;
      meet(fresh, known, of_fresh, of_known);
      T next = (1 - other * of_known.kl) / of_fresh.kl;
      if (!(next > 0)) next = weight / 16;
      const T change = next - weight;
      if (abs(change) <= last_change_ * weight) {
        // The square of so small a change is lost, so tangents give the divergences after it.
        const T shift = gap * other / (weight + other) * change / (next + other);
        add_product(of_fresh.kl, of_fresh.slope, shift);
        add_product(of_known.kl, of_known.slope, shift);
        weight = std::move(next);
        return true;
      }
      weight = std::move(next);
    }
    weight = 0;
    return false;
  }

  Family family_;
  T tolerance_;
  T last_change_;
  std::vector<Arm> arms_;
};

/// Writes the flights down, joined by steps with no mass, and finds the cuts.
class StairWitness {
 public:
  StairWitness(const Staircase& stairs, const std::vector<Real>& weights, const Real& tolerance)
      : stairs_(stairs),
        weights_(weights),
        curves_(curves_for<Real>(*stairs.model)),
        last_change_(sqrt(tolerance / static_cast<double>(weights.size()))) {
    witness_.allocation.resize(weights.size());
    for (const std::size_t arm : stairs.order) {
      means_.emplace_back(stairs.model->means[arm]);
      pulls_.push_back(weights[pulls_.size()] * Real(family_arms(*stairs.model)->dispersion(arm)));
      witness_.allocation[arm] = to_rational(pulls_.back());
    }
  }

  ProgrammeWitness of(const std::vector<Flight<Real>>& flights) && {
    for (const Flight<Real>& flight : flights) {
      for (std::size_t i = 0; i < flight.stairs.size(); ++i) {
        const Stair& next = flight.stairs[i];
        const Real x = point_of(next);
        if (witness_.hints.empty()) {
          add(next, flight.masses[i], x, means_[stairs_.top]);
        } else if (i > 0) {
          add(next, flight.masses[i], x, cut(next.high != at_.high ? at_.high : at_.low, x));
        } else {
          const Real high_cut = cut(at_.high, x);
          const Real low_cut = cut(at_.low, x);
          const Stair link =
              high_cut < low_cut ? Stair{next.high, at_.low} : Stair{at_.high, next.low};
          add(link, 0, point_of(link), std::min(high_cut, low_cut));
          add(next, flight.masses[i], x, std::max(high_cut, low_cut));
        }
      }
    }
    return std::move(witness_);
  }

 private:
  [[nodiscard]] Real point_of(const Stair& pair) const {
    const auto& [high, low] = pair;
    return means_[low] +
           (means_[high] - means_[low]) * weights_[high] / (weights_[high] + weights_[low]);
  }

  /// Where this arm and the next cost the same, which is between the last pair's x and `right`.
  Real cut(std::size_t place, const Real& right) {
    if (means_[place] == means_[place + 1]) return x_;
    const std::size_t before = stairs_.order[place];
    const std::size_t after = stairs_.order[place + 1];
    const auto lead = [&](const Real& x) {
      return Tangent<Real>{
          pulls_[place] * curves_->cost(before, x) - pulls_[place + 1] * curves_->cost(after, x),
          pulls_[place] * curves_->slope(before, x).value -
              pulls_[place + 1] * curves_->slope(after, x).value};
    };
    const Real enough =
        last_change_ * std::min(x_ - means_[stairs_.top], means_[stairs_.top - 1] - right);
    return root_between(lead, x_, right, x_,
                        [&](const Real& /*x*/) -> const Real& { return enough; })
        .x;
  }

  void add(const Stair& pair, const Real& mass, const Real& x, const Real& from) {
    Rational start = to_rational(from);
    if (!witness_.hints.empty()) start = std::max(start, witness_.hints.back().back());
    witness_.hints.push_back({to_rational(x), static_cast<long>(pair.high), start});
    witness_.masses.push_back(mass > 0 ? to_rational(mass) : 0);
    at_ = pair;
    x_ = x;
  }

  const Staircase& stairs_;
  const std::vector<Real>& weights_;
  std::unique_ptr<Curves<Real>> curves_;
  Real last_change_;
  /// By place.
  std::vector<Real> means_;
  std::vector<Real> pulls_;
  ProgrammeWitness witness_;
  /// The last pair that was added, and where it meets.
  Stair at_{};
  Real x_;
};

}  // namespace

ProgrammeWitness guess_by_shooting(const Staircase& stairs, const std::vector<Rational>& costs,
                                   int digits, bool uses_doubles) {
  const Stair first{0, stairs.top};
  const Stair last{stairs.top - 1, stairs.size()};
  const Real tolerance(ten_to(-digits - kGuardDigits - 1));
  Shooting<Real> fine(stairs, costs, tolerance);
  std::vector<Flight<Real>> flights;
  if (uses_doubles) {
    // Each step of a climb adds its rounding to the excess.
    Shooting<double> rough(stairs, costs, 0x1p-51 * static_cast<double>(stairs.size()));
    std::vector<Flight<double>> found;
    rough.solve(first, last, rough.likely_ratio(first), 1, found);
    std::ranges::copy(rough.weights, fine.weights.begin());
    for (const Flight<double>& flight : found)
      fine.solve(flight.first, flight.last, flight.ratio, 1e-14, flights);
  } else {
    fine.solve(first, last, fine.likely_ratio(first), 1, flights);
  }
  return StairWitness(stairs, fine.weights, tolerance).of(flights);
}

}  // namespace armbound
