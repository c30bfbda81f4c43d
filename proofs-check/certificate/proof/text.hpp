#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "proofs-check/replay/replay.hpp"

// A proof as text. Reading it proves nothing: the rules take any terms, and check them.

namespace armbound::inline proving {

/// One use of a rule, as a certificate has it. Nothing in it is trusted.
struct WrittenStep {
  std::string rule;
  /// How many subtrees follow it.
  std::size_t premises = 0;
  std::vector<std::string> terms;
  std::vector<std::string> conditions;
  std::vector<std::vector<std::string>> lists;
};

/// A tree of steps in preorder. With a point it is a refutation, whose steps are often none.
struct WrittenProof {
  std::optional<Point> point;
  std::vector<WrittenStep> steps;
};

constexpr std::size_t kMostProofSteps = 200'000;
constexpr std::size_t kDeepestProof = 1000;
constexpr std::size_t kLongestTerm = 100'000;
constexpr long kMostOperators = 5000;

/// What terms call a variable: x1, x2, ... and, if it is whole, n1, n2, ...
std::string variable_name(std::size_t index);

/// Its terms as they are spelt. Throws InputError.
Step step_of(const WrittenStep& written, const std::vector<Expression>& origins);

/// Throws Unproved if a step is wrong, and InputError if the proof is malformed or past a limit.
Replayed replay(const Statement& statement, const WrittenProof& proof);

}  // namespace armbound::proving
