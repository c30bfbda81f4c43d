#pragma once

#include <string_view>
#include <vector>

#include "src/export/coq.hpp"

namespace armbound {

/// Of a certificate of any kind. Only c* takes `deltas`, and has 0.01 if there are none.
CoqTheorem export_certificate(std::string_view certificate, std::vector<Rational> deltas = {});

}  // namespace armbound
