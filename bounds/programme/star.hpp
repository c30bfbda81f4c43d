#pragma once

#include <optional>

#include "proofs-check/problems/programme.hpp"

// The optimum of a programme in which one arm, the hub, must stay ahead of each other. Nothing here
// is trusted.
//
// The hub's pulls fix each rival's, by a root of its own, and so its mass. They are right when the
// masses load the hub to its cost. With a margin, the hub may have to fall even for a rival at the
// top of the range. Its pulls alone can then be enough, and the best.

namespace armbound {

/// Whether its pieces are pairs with one high arm, whose costs have one valley. If its share is
/// fixed, the rivals' pulls must cost the same, or else the best may leave one slack.
bool is_star(const Programme& programme);

/// In doubles; infinite if they will not do.
double rough_star_value(const Programme& programme);

/// No allocation, and just enough masses to put the value above `bar`. Empty if doubles do not
/// show it to be.
std::optional<ProgrammeWitness> guess_star_above(const Programme& programme, double bar);

/// At the thread's precision. Throws Unproved.
ProgrammeWitness guess_star(const Programme& programme, int digits, bool uses_doubles);

}  // namespace armbound
