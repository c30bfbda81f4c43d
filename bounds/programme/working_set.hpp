#pragma once

#include <vector>

#include "bounds/search/real.hpp"
#include "proofs-check/problems/programme.hpp"

// An optimum of a linear bandit needs no more than d (d + 1) / 2 arms, and as few pieces, while
// every piece moves all the arms that there are. So it is sought among some, and checked on all.

namespace armbound {

/// Some arms and pieces of a linear bandit's programme, each in order.
struct WorkingSet {
  [[nodiscard]] Programme restricted(const Programme& whole) const;
  /// With no pulls of the other arms, and no mass on the other pieces.
  [[nodiscard]] ProgrammeWitness extended(const ProgrammeWitness& part,
                                          const Programme& whole) const;

  std::vector<std::size_t> arms;
  std::vector<std::size_t> pieces;
  /// By place in `arms`, those of the optimum in doubles.
  std::vector<double> pulls;
};

/// Finds what a set lacks, at the thread's precision, and so sees further than doubles do.
class Pricing {
 public:
  /// The programme must outlive it. With `prunes`, a set also loses arms that it does not need.
  Pricing(const Programme& whole, bool prunes);

  /// From a witness that is optimal on the set, takes in arms and pieces that are more pressed than
  /// its own by over the part `tolerance`. Returns whether there were any.
  bool widen(WorkingSet& set, const ProgrammeWitness& part, double tolerance) const;

 private:
  [[nodiscard]] std::vector<Real> arm_pressures(const WorkingSet& set,
                                                const ProgrammeWitness& part) const;
  [[nodiscard]] std::vector<Real> piece_pressures(const WorkingSet& set,
                                                  const ProgrammeWitness& part) const;

  const Programme& whole_;
  const HalfSpaces& spaces_;
  bool prunes_;
  std::vector<std::vector<Real>> features_;
  std::vector<Real> costs_;
  std::vector<std::vector<double>> normals_;
};

/// For each coordinate, the first arm that it alone moves.
std::vector<std::size_t> basis_of(const HalfSpaces& spaces);

/// The set on which no other arm is worth its cost and no other piece is short of evidence, to
/// about this accuracy; by column generation, in doubles. Empty if doubles will not do.
std::optional<WorkingSet> sufficient_set(const Programme& programme, double accuracy);

/// Those worth solving to many digits, the smallest first. None is nearly the whole. With `prunes`,
/// the first has a size that the dimension bounds.
std::vector<WorkingSet> working_sets(const Programme& programme, bool prunes);

}  // namespace armbound
