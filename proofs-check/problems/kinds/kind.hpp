#pragma once

#include <functional>

#include "proofs-check/problems/kinds.hpp"
#include "proofs-check/problems/points.hpp"

// What the kinds of problem share. Each has a file here, and a line in `all_kinds`.

namespace armbound {

using ModelPointer = std::shared_ptr<const Model>;
using Derived = std::vector<Programme>;
using Takes = ProblemKind::Takes;

inline Programme infinite(std::string why) { return {.remark = std::move(why)}; }
inline bool never(const Problem& /*problem*/) { return false; }

/// A field that counts some of the arms. Throws InputError unless it is neither none nor all.
std::size_t count_of(const Problem& problem, std::string_view key);
Rational nth_best(std::vector<Rational> means, std::size_t n);
/// Those of a pull of each arm, in an identification.
std::vector<Rational> costs_of(const Problem& problem, std::size_t arms);

/// Identifying the set of the best `count` arms. With `abridges`, by a Staircase where one serves
/// and has fewer pieces than there are pairs.
Programme top_arms(const ModelPointer& model, std::size_t count, bool abridges = false);
/// The candidates that are within epsilon of the best with room to spare. Throws InputError if
/// epsilon is negative, or they and their rivals are too many.
std::vector<std::size_t> easy_answers(const std::vector<Rational>& means, const Rational& epsilon);

/// Regret against the mean `best`, with the point that `raise` makes for each worse arm.
Programme regret_against(const ModelPointer& model, const Rational& best,
                         const std::function<Points::Point(std::size_t)>& raise);

}  // namespace armbound
