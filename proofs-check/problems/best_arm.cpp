#include "proofs-check/problems/best_arm.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "proofs-check/error.hpp"
#include "proofs-check/model/divergence.hpp"
#include "proofs-check/model/duel.hpp"

// With x_a = w_a / w_best, the optimum is the root (x, y) of
//   g_a(x_a) = y for every rival a,    sum_a r_a(x_a) = 1,    where r_a = d(b, m_a) / d(a, m_a),
// and then c* = (1 + sum_a x_a) / y.

namespace armbound {
namespace {

template <class T>
class NewtonStep {
 public:
  NewtonStep(const Instance& instance, const BestArmWitness& witness, std::size_t best_arm)
      : instance_(instance),
        bits_(witness.precision),
        best_(best_arm),
        one_(1, bits_),
        radius_(witness.radius, bits_),
        residual_(one_) {
    const Family family = instance.family();
    const Rational& best_mean = instance.means()[best_];
    const Mean<T> best = enclose_mean<T>(family, best_mean, bits_);
    const T best_precision = precision_of(best_);
    const T best_pulls(witness.allocation[best_], bits_);
    rivals_.reserve(instance.size() - 1);
    for (std::size_t arm = 0; arm < instance.size(); ++arm) {
      if (arm == best_) continue;
      const Rational& mean = instance.means()[arm];
      linearise({family, best, enclose_mean<T>(family, mean, bits_),
                 T::difference(best_mean, mean, bits_), best_precision, precision_of(arm)},
                T(witness.allocation[arm], bits_) / best_pulls, arm);
    }
  }

  BestArmConstant conclude() {
    // Any exact number can serve as the centre of y. A close one keeps the enclosures narrow.
    const T rough = rivals_.front().cost.midpoint();
    const T centre = (rough + shift_from(rough)).midpoint();
    const T shift = shift_from(centre);

    BestArmConstant result;
    result.alternatives.resize(instance_.size());
    T total = one_;
    for (Rival& rival : rivals_) {
      const T move = (shift - (rival.cost - centre)) / rival.slope;
      const T room = rival.ratio * radius_;
      // If the step stays inside the box, the box holds a root (Brouwer), and the step encloses it.
      require((room - move).is_positive() && (room + move).is_positive(), rival.arm);
      rival.ratio = rival.ratio + move;
      total = total + rival.ratio;
      result.alternatives[rival.arm] =
          to_interval(rival.mean + rival.gap / (one_ + rival.ratio * rival.relative_precision));
    }
    result.c_star = to_interval(total / (centre + shift));
    if (!result.c_star.is_bounded()) throw Unproved("the witness gives no finite enclosure");
    const T best_weight = one_ / total;
    result.weights.reserve(instance_.size());
    for (const Rival& rival : rivals_)
      result.weights.push_back(to_interval(rival.ratio * best_weight));
    result.weights.insert(result.weights.begin() + best_, to_interval(best_weight));
    return result;
  }

 private:
  struct Rival {
    std::size_t arm;
    T mean, gap, relative_precision;
    T ratio;      // x, the centre of the box
    T cost;       // g(x)
    T slope;      // g' over the box
    T stiffness;  // r' / g' over the box
  };

  [[nodiscard]] T precision_of(std::size_t arm) const {
    return one_ / T(instance_.dispersion(arm), bits_);
  }

  static void require(bool proved, std::size_t arm) {
    if (proved) return;
    throw Unproved(fmt::format(
        "the witness is not shown to be within its radius of the optimum at arm {}", arm + 1));
  }

  void linearise(const Duel<T>& duel, T x, std::size_t arm) {
    const auto meeting = duel.meet(x);
    const T to_best = duel.best_cost(meeting);
    const T to_rival = duel.rival_cost(meeting);
    T cost = to_best + x * to_rival;
    residual_ = residual_ - to_best / to_rival;

    // Over the box, by the mean value theorem for g' and then for g; and r' = -g'' g / g'^2.
    const T offset = x * hull(-radius_, radius_);
    const T curvature = duel.curvature(duel.meet(x + offset));
    T slope = to_rival - curvature * offset;
    T stiffness = (curvature / slope) * ((cost + slope * offset) / slope) / slope;
    require(slope.is_positive() && stiffness.is_positive(), arm);
    rivals_.push_back({arm, duel.rival.value, duel.gap, duel.rival_precision / duel.best_precision,
                       std::move(x), std::move(cost), std::move(slope), std::move(stiffness)});
  }

  /// y - centre, from the linearised system, for every choice of slopes over the box.
  [[nodiscard]] T shift_from(const T& centre) const {
    T pull = residual_;
    T stiffness(0, bits_);
    for (const Rival& rival : rivals_) {
      pull = pull + rival.stiffness * (rival.cost - centre);
      stiffness = stiffness + rival.stiffness;
    }
    return pull / stiffness;
  }

  const Instance& instance_;
  long bits_;
  std::size_t best_;
  T one_;
  T radius_;
  T residual_;  // 1 - sum of r_a at the centre
  std::vector<Rival> rivals_;
};

}  // namespace

BestArmConstant check_best_arm(const Instance& instance, const BestArmWitness& witness) {
  if (instance.best_arms().size() > 1) return {Interval::infinity(), {}, {}};
  return check_outermost_arm(instance, witness, instance.best_arms().front());
}

BestArmConstant check_outermost_arm(const Instance& instance, const BestArmWitness& witness,
                                    std::size_t best) {
  const auto is_positive = [](const Rational& pulls) { return pulls.sign() > 0; };
  if (witness.allocation.size() != instance.size() ||
      !std::ranges::all_of(witness.allocation, is_positive))
    throw Unproved("the witness does not give every arm a positive allocation");
  if (witness.radius.sign() <= 0 || witness.radius >= 1)
    throw Unproved("the witness's radius is not between 0 and 1");
  if (Ball::serves(witness.precision)) return NewtonStep<Ball>(instance, witness, best).conclude();
  return NewtonStep<Interval>(instance, witness, best).conclude();
}

}  // namespace armbound
