#pragma once

#include "proofs-check/model/instance.hpp"
#include "proofs-check/numeric/ball.hpp"

namespace armbound {

template <>
Ball poisson_divergence(const Ball& p, const Ball& q, const Ball& change);
template <>
Interval poisson_divergence(const Interval& p, const Interval& q, const Interval& change);

template <class Enclosing>
Mean<Enclosing> enclose_mean(Family family, const Rational& mean, long precision) {
  static const Rational one(1);
  return {Enclosing(mean, precision), facts_of(family).rewards == RewardKind::kBinary
                                          ? Enclosing::difference(one, mean, precision)
                                          : Enclosing(0, precision)};
}

/// Whether an arm of this mean always gives the same reward. The divergence to it from any other
/// arm is infinite.
bool is_degenerate(Family family, const Rational& mean);

/// d(p, q) at dispersion 1, for any means of the family. Exactly zero or infinite where it is so.
Interval unit_divergence(Family family, const Rational& p, const Rational& q, long precision);

/// KL(arm `from`, arm `to`), which for Gaussian arms allows for their two variances.
Interval divergence(const Instance& instance, std::size_t from, std::size_t to, long precision);

}  // namespace armbound
