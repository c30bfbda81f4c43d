#pragma once

#include "proofs-check/problems/staircase.hpp"

// The optimum for the top arms of a family, in time that is about linear in the arms. Nothing here
// is trusted.
//
// The masses are a transport from the top arms to the others, in order of falling mean, and each
// arm can carry its cost. So the ratio of the first pair's pulls fixes all else: the arm that is
// first used up gives way to the next, whose pulls make the new pair's evidence one nat. The ratio
// is right if the last two arms are used up together. What is left over rises with it, but may jump
// past 0. Then two arms are used up together on the way, and the rest is a problem of its own.

namespace armbound {

/// At the thread's precision. With `uses_doubles`, they find the path. Throws Unproved.
ProgrammeWitness guess_by_shooting(const Staircase& stairs, const std::vector<Rational>& costs,
                                   int digits, bool uses_doubles);

}  // namespace armbound
