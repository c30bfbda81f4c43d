#pragma once

#include "proofs-check/problems/kinds.hpp"
#include "src/options/models.hpp"
#include "src/simulate/engine/settings.hpp"

// The options that pose a problem, which are made from the kinds' parameters.

namespace armbound {

/// The options of `identify`, or of `regret`, that choose a kind of problem.
OptionGroup kind_options(Aim aim);

/// Those of either that say what is known of simulated arms.
OptionGroup structure_options();

/// The same arms, of which the lowest is best if the request says so.
Problem directed(Problem arms, const Request& request);

/// In the user's own numbers and direction. Throws InputError.
GivenProblem problem_of(const Request& request, Aim aim, const ShowNotes& show_notes);
/// The same for a simulation with this goal, without its question.
GivenProblem bandit_of(const Request& request, Goal goal, const ShowNotes& show_notes);

/// Whether a number that ignored this flag would be about another problem.
bool poses_problem(std::string_view flag);

}  // namespace armbound
