#pragma once

#include "bounds/prover/elementary/conflict.hpp"

namespace armbound::inline proving {

/// Where cuts are made, and how they move with the other variables.
struct CutStyle {
  /// At another variable, before any other place.
  bool compares;
  /// In a fixed ratio to the bounds, and not at a fixed number.
  bool follows_bounds;
  /// From this degree on, a fact is first tried on simplices.
  int subdivided_degree;
};

/// A polynomial, linear in v, whose root at the conflict's point is between the bounds. It parts
/// the roots of the core, or else is near a turning point of its first fact.
Polynomial cut_for(Conflict& conflict, const CutStyle& style, ConflictFinder& finder);
/// Whether p has a root strictly between the bounds.
bool crosses(Conflict& conflict, const Polynomial& p, ConflictFinder& finder);

}  // namespace armbound::proving
