#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "proofs-check/certificate/data.hpp"

namespace armbound {

/// An enclosure of c* times a function of delta.
struct CoqCorollary {
  /// Its definition in coq/ArmboundBandits.v.
  std::string_view name;
  /// The same in words.
  std::string_view formula;
  Rational delta;
  Enclosure ends;
  long bits;
};

/// What `identify --delta` derives from c*, but for the bounds that are vacuous at this delta.
/// Throws InputError.
std::vector<CoqCorollary> corollaries_at(const ClaimedEnds& c_star, const Rational& delta);

}  // namespace armbound
