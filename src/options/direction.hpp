#pragma once

#include "src/options/request.hpp"
#include "src/options/types.hpp"

// Which way is better: a higher mean, or a lower one.

namespace armbound::flag {

inline const Option kMinimise =
    Option("--minimise", "", takes::kSwitch, "A lower mean is better").also_spelt("--minimize");

}  // namespace armbound::flag
