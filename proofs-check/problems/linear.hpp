#pragma once

#include <mutex>

#include "proofs-check/problems/programme.hpp"

namespace armbound {

/// The alternatives of a linear Gaussian bandit (docs/linear.md). A change u of theta moves the
/// mean of arm a by features[a] . u, and a piece holds the u with normal . u >= 1. The coordinates
/// of u are the moves of a basis of arms, so the features have full column rank. The hint is a u,
/// which is scaled onto the piece's boundary.
class HalfSpaces final : public Alternatives {
 public:
  HalfSpaces(NumberTable arm_features, std::vector<Rational> arm_variances,
             NumberTable piece_normals);

  [[nodiscard]] Shape shape() const override { return this; }
  [[nodiscard]] std::size_t size() const override { return normals.size(); }
  [[nodiscard]] std::size_t dimension() const { return features.front().size(); }
  [[nodiscard]] std::vector<Interval> floors(const std::vector<Rational>& allocation,
                                             const std::vector<Hint>& hints,
                                             long bits) const override;
  [[nodiscard]] std::optional<Divergences> divergences(std::size_t piece, const Hint& hint,
                                                       long bits) const override;
  void limit_work(const std::vector<Hint>& hints, long bits) const override;

  const NumberTable features;
  const std::vector<Rational> variances;
  const NumberTable normals;
  /// The arms whose features are not zero.
  const std::vector<std::size_t> movable;

 private:
  /// By movable arm, features / sqrt(2 variance): the KL is the square of their product with u.
  using Scaled = std::vector<std::vector<Interval>>;
  [[nodiscard]] std::shared_ptr<const Scaled> scaled_features(long bits) const;

  // Every piece needs them, and rounding them again would double the time of a check.
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const Scaled> scaled_;
  mutable long scaled_bits_ = 0;
};

/// Features times theta. Throws InputError if their lengths differ, or are past the limits.
std::vector<Rational> linear_means(const NumberTable& features, const std::vector<Rational>& theta,
                                   std::string_view noun = "arm");

}  // namespace armbound
