#pragma once

#include <vector>

#include "src/export/constants/subject.hpp"
#include "src/export/coq.hpp"

namespace armbound {

/// That the constant lies between the certificate's ends; and for c*, what follows at each delta.
/// Throws InputError past the limits.
CoqTheorem constant_theorem(const ExportedConstant& constant, const std::vector<Rational>& deltas);

}  // namespace armbound
