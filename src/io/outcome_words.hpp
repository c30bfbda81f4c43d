#pragma once

#include <optional>
#include <string_view>

namespace armbound {

/// What yes, no, true, false or the first letter of one says, in any case.
std::optional<bool> truth_of(std::string_view cell);

}  // namespace armbound
