#pragma once

#include <functional>
#include <optional>

#include "bounds/identification/duality.hpp"
#include "src/export/constants/subject.hpp"

// The checks of coq/ArmboundConstants.v, with the same formulas, to learn which witness Coq will
// accept and at how many bits.

namespace armbound {

bool upper_end_passes(const ExportedConstant& constant, const std::vector<Rational>& pulls,
                      const Rational& hi, long bits);
bool lower_end_passes(const ExportedConstant& constant, const std::vector<PairMove>& mixture,
                      const Rational& lo, long bits);
bool regret_passes(const ExportedConstant& constant, long bits);

/// kl(delta, 1 - delta), as Coq evaluates it.
Interval rehearsed_kl(const Rational& delta, long bits);

/// Bits with which Coq passes a check that passes here with `most`; nothing if it does not.
std::optional<long> bits_to_pass(long most, const std::function<bool(long bits)>& passes);

}  // namespace armbound
