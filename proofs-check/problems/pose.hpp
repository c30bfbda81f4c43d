#pragma once

#include <string_view>

#include "proofs-check/problems/kinds.hpp"

// The one place where what a user asks becomes a Problem.

namespace armbound {

struct Question {
  void ask(const std::string& word, const Rational& value) { given[word] = {0, {{value}}}; }
  void ask(const std::string& word, std::vector<Rational> list) {
    given[word] = {1, {std::move(list)}};
  }

  Aim aim = Aim::kIdentification;
  /// By the words of the kinds' parameters, and "costs". A switch has any value.
  Problem::Fields given;
  /// Whether even the plain problem goes to the general solver.
  bool is_general = false;
  /// What messages put before a word.
  std::string_view prefix = "--";
};

/// `arms` has no kind yet: it is from an Instance, `linear_arms`, `unknown_variance_arms` or
/// `bounded_problem`. Throws InputError if the words do not go together; `programmes_of` judges
/// their values.
Problem pose(Problem arms, const Question& question);
inline Problem pose(const Instance& arms, const Question& question) {
  return pose(Problem("", arms), question);
}

/// Gaussian arms whose means are features times theta. Throws InputError.
Problem linear_arms(NumberTable features, std::vector<Rational> theta,
                    std::vector<Rational> variances);
/// Gaussian arms whose variances may change too.
Problem unknown_variance_arms(const Instance& arms);

}  // namespace armbound
