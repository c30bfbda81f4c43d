#pragma once

#include "src/export/claims/equation.hpp"

// The operations of proofs-check/replay/terms.hpp, each with a proof that it keeps the value. The
// results are the checker's own, so that the steps of a certificate apply to them.

namespace armbound::coq {

/// The same left side, with a value that differs by algebra or by what is evidently 0.
Equation as(Place& place, Equation e, const Fraction& value);
Equation reduced(Place& place, Equation e);
Equation reciprocal(Place& place, const Equation& e);
Equation raised(Place& place, const Equation& base, const Equation& exponent);
Equation call(Place& place, const Function& function, const std::vector<Equation>& x);

Equation call_sum(Place& place, const std::string& name, const std::vector<Equation>& x);

using Images = std::map<Unknown, Equation>;
/// Its left side is `term_of(x)`, with the left side of each image in place of its unknown.
Equation admit(Place& place, const Fraction& x, Images images = {});

/// Adds what the rule `law` knows of the function, at these arguments.
void know_laws(Place& place, const Function& function, const std::vector<Fraction>& x);

}  // namespace armbound::coq
