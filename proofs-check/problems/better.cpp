#include "proofs-check/problems/better.hpp"

#include <algorithm>

namespace armbound {

std::vector<std::size_t> best_arms_of(const Instance& instance, Better better) {
  if (better == Better::kHigher) return instance.best_arms();
  const Rational& least = *std::ranges::min_element(instance.means());
  std::vector<std::size_t> arms;
  for (std::size_t arm = 0; arm < instance.size(); ++arm) {
    if (instance.means()[arm] == least) arms.push_back(arm);
  }
  return arms;
}

BestArmConstant check_best_arm(const Instance& instance, const BestArmWitness& witness,
                               Better better) {
  const std::vector<std::size_t> best = best_arms_of(instance, better);
  if (best.size() > 1) return {Interval::infinity(), {}, {}};
  return check_outermost_arm(instance, witness, best.front());
}

}  // namespace armbound
