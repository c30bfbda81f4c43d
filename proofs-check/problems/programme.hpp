#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "proofs-check/problems/model.hpp"

// One programme lies behind every instance-dependent bound:
//
//   minimise sum_a cost_a n_a over n >= 0, such that sum_a n_a KL_a(alternative) >= 1 for all of
//   them.
//
// The alternatives are a finite union of pieces, which come from the problem and never from a
// witness.

namespace armbound {

/// Untrusted numbers about one piece. Each kind of piece says what they mean.
using Hint = std::vector<Rational>;

class Points;
class Pairs;
class Cones;
class HalfSpaces;
class Polyhedra;

/// The pieces of one programme. None holds the instance in its closure, and each has an alternative
/// at a finite KL. A hint of the wrong length or value may cost digits or throw Unproved, no more.
class Alternatives {
 public:
  /// Arms, each with the KL from it to an alternative. Arms left out do not move.
  using Divergences = std::vector<std::pair<std::size_t, Interval>>;

  using Shape =
      std::variant<const Points*, const Pairs*, const Cones*, const HalfSpaces*, const Polyhedra*>;

  virtual ~Alternatives() = default;
  /// Itself, for a search to visit.
  [[nodiscard]] virtual Shape shape() const = 0;
  [[nodiscard]] virtual std::size_t size() const = 0;

  /// For each piece, an interval whose lower end is at most the infimum over it of
  /// sum_a allocation_a KL_a. The allocation is not negative.
  [[nodiscard]] virtual std::vector<Interval> floors(const std::vector<Rational>& allocation,
                                                     const std::vector<Hint>& hints,
                                                     long bits) const = 0;

  /// The divergences to a point that the hint names, if that is proved to be in the piece's
  /// closure.
  [[nodiscard]] virtual std::optional<Divergences> divergences(std::size_t piece, const Hint& hint,
                                                               long bits) const = 0;

  /// Throws Unproved if a check with these hints would take too long.
  virtual void limit_work(const std::vector<Hint>& /*hints*/, long /*bits*/) const {}
};

struct Programme {
  [[nodiscard]] std::size_t pieces() const { return alternatives ? alternatives->size() : 0; }

  /// Positive for every arm that an alternative moves.
  std::vector<Rational> costs;
  /// Null if the value is infinite.
  std::shared_ptr<const Alternatives> alternatives;
  /// Why it is infinite; or else which of a problem's programmes it is, or what was left out.
  std::string remark;
  /// An arm, and the part of all pulls that it must have.
  std::optional<std::pair<std::size_t, Rational>> share;
  /// The arms that the answer names, of which these are the alternatives.
  std::vector<std::size_t> answer;
  /// Whether some may have been left out for being at an infinite KL. They cost no pulls in the
  /// limit, but a test would have to rule them out.
  bool omits_some = false;
};

struct ProgrammeWitness {
  /// By arm. If it is empty, only the lower end is proved, and the upper is infinite.
  std::vector<Rational> allocation;
  /// By piece.
  std::vector<Rational> masses;
  std::vector<Hint> hints;
};

struct ProgrammeValue {
  Interval value;
  /// By arm, a feasible n whose cost is at most the upper end of `value`. Empty if that is
  /// infinite.
  std::vector<Interval> allocation;
};

/// The lower end by weak duality from the masses, and the upper from the allocation. Throws
/// Unproved.
ProgrammeValue check_programme(const Programme& programme, const ProgrammeWitness& witness,
                               long precision);

}  // namespace armbound
