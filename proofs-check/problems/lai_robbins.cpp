#include "proofs-check/problems/lai_robbins.hpp"

#include "proofs-check/error.hpp"
#include "proofs-check/model/divergence.hpp"

namespace armbound {
namespace {

template <class T>
LaiRobbinsConstant sum_shares(const Instance& instance, long bits, Better better) {
  const Rational& best_mean = instance.means()[best_arms_of(instance, better).front()];
  const Family family = instance.family();
  const Mean<T> best = enclose_mean<T>(family, best_mean, bits);
  const bool infinitely_far = is_degenerate(family, best_mean);
  const Interval zero(0, bits);
  LaiRobbinsConstant result{zero, {}};
  result.arms.reserve(instance.size());
  for (std::size_t arm = 0; arm < instance.size(); ++arm) {
    const Rational& mean = instance.means()[arm];
    if (mean == best_mean) {
      result.arms.push_back({zero, std::nullopt});
    } else if (infinitely_far) {
      result.arms.push_back({zero, zero});
    } else {
      const T change(best_mean - mean, bits);
      const T gap = better == Better::kHigher ? change : -change;
      const T rate = T(instance.dispersion(arm), bits) /
                     unit_divergence(family, enclose_mean<T>(family, mean, bits), best, change);
      result.arms.push_back({to_interval(gap * rate), to_interval(rate)});
      result.constant = result.constant + result.arms.back().share;
    }
  }
  if (!result.constant.is_bounded()) throw Unproved("the precision gives no finite enclosure");
  return result;
}

}  // namespace

LaiRobbinsConstant check_lai_robbins(const Instance& instance, long precision, Better better) {
  return Ball::serves(precision) ? sum_shares<Ball>(instance, precision, better)
                                 : sum_shares<Interval>(instance, precision, better);
}

}  // namespace armbound
