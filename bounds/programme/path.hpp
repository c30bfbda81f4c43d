#pragma once

#include <memory>
#include <optional>

#include "bounds/programme/central_path.hpp"

// Guesses at the optimum of one programme, which must have a piece. Nothing here is trusted.

namespace armbound {

struct Guess {
  ProgrammeWitness witness;
  bool is_flat = false;
  /// Set once it is checked.
  ProgrammeValue proved;
};

/// How the central path is followed.
struct Route {
  /// Whether the adversary's corners are rounded.
  bool rounds = false;
  /// Whether to take the quicker ways that the pieces' structure allows, which round differently.
  bool uses_structure = false;
};

/// The programme's alternatives must outlive it.
std::unique_ptr<Adversary<double>> adversary_in_doubles(const Programme& programme);

bool is_linear(const Programme& programme);

/// Whether each piece moves two arms towards each other.
bool is_of_pairs(const Programme& programme);

/// Whether each piece is a mean for one arm of its own.
bool is_separable(const Programme& programme);

Guess guess_separable(const Programme& programme);

/// Down the path as far as `target`, or as doubles go; empty if that is not far.
std::optional<PathPoint<double>> head_start(const Programme& programme, const Route& route = {},
                                            double target = 1e-9);

/// From the head start, if there is one.
Guess guess_by_path(const Programme& programme, int digits,
                    const std::optional<PathPoint<double>>& start, const Route& route = {});

}  // namespace armbound
