#pragma once

#include <optional>
#include <vector>

#include "proofs-check/problems/better.hpp"
#include "proofs-check/theorems/confidence.hpp"

// Guesses for the checker. A fault here can cost digits or time, never truth.

namespace armbound {

/// w*_a / w*_best for each rival, where the best arm is unique.
using Ratios = std::vector<Rational>;

/// In hardware floats; nothing where those fail. The runs of a seed depend on every bit of these.
std::optional<Ratios> fast_ratios(const Instance& instance, Better better = Better::kHigher);
/// The same but for rounding, with a third of the work; nothing if a Gaussian model is a poor
/// start.
std::optional<Ratios> modelled_ratios(const Instance& instance, Better better = Better::kHigher);

/// To a relative error of about 2^-accuracy, with `spare` more bits to lose to bad conditioning.
std::optional<Ratios> precise_ratios(const Instance& instance, std::optional<Ratios> start,
                                     long accuracy, long spare, Better better);

/// Pulls of each arm in a block of the tuned test. Any positive numbers would be sound; these make
/// a Gaussian model of the stopping time small. Small blocks overshoot the level less, large ones
/// follow w* better, and a cheap rival is worth dropping early.
std::vector<long> choose_block(const Instance& instance, const BestArmConstant& optimum,
                               const Rational& delta);

/// A KL confidence limit at dispersion 1, to nearly `precision` bits, where 0 is the least mean.
Interval guess_confidence_limit(Family family, const Rational& p, const Rational& level, Side side,
                                long precision);

}  // namespace armbound
