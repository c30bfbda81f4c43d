#pragma once

#include "proofs-check/problems/pairs.hpp"

namespace armbound {

/// The alternatives to the top arms of a family, in K - 1 pieces (docs/problems.md). A top arm and
/// another meet at some mean x. As x rises, the cheapest arm to move there changes in order of
/// falling mean, on either side. So the pairs that matter form a path, on which each step replaces
/// one arm by the next, and a piece is the range of x in which one of those pairs is the cheapest.
///
/// The hint for a piece is the hint x for its pair, the place of its top arm in `order`, and the
/// cut at which its range begins. The first piece's cut is not read.
class Staircase final : public Alternatives {
 public:
  /// Requires arms of a family, of which the top `count` are strictly above the rest.
  Staircase(std::shared_ptr<const Model> arms, std::size_t count);

  /// Throws std::logic_error: the pieces depend on the witness, so there are none to visit.
  [[nodiscard]] Shape shape() const override;
  [[nodiscard]] std::size_t size() const override { return order.size() - 1; }
  [[nodiscard]] std::vector<Interval> floors(const std::vector<Rational>& allocation,
                                             const std::vector<Hint>& hints,
                                             long bits) const override;
  [[nodiscard]] std::optional<Divergences> divergences(std::size_t piece, const Hint& hint,
                                                       long bits) const override;

  /// The pair of each piece. Throws Unproved if a hint names none.
  [[nodiscard]] Pairs path(const std::vector<Hint>& hints) const;

  const std::shared_ptr<const Model> model;
  const std::size_t top;
  /// The arms by falling mean, and then by their numbers.
  const std::vector<std::size_t> order;

 private:
  /// The top arm and the other one.
  [[nodiscard]] std::pair<std::size_t, std::size_t> pair_of(std::size_t piece,
                                                            const Hint& hint) const;
};

}  // namespace armbound
