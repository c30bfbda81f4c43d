#pragma once

#include "proofs-check/replay/algebra/point.hpp"

// Here conditions are on polynomials in the variables 0, 1, ...

namespace armbound::inline proving {

/// A limit on work that does not depend on the clock. Its unit is about a product of two terms.
struct Allowance {
  void spend(std::size_t work) {
    left -= std::min(work, left);
    insist(left > 0, "the allowance is used up");
  }

  std::size_t left;
};

inline std::size_t degree_in(const Polynomial& p, std::size_t v) {
  return p.coefficients(v).size() - 1;
}
/// The lesser of two is the easier to work with.
std::pair<int, std::size_t> bulk_of(const Polynomial& p);

/// A fact that is linear in the variable, and where it is 0.
struct Edge {
  Condition fact;
  RealRoot root;
};

/// Values for the variables before v that meet all their facts, and leave no value for v.
struct Conflict {
  RealPoint point;
  std::size_t v;
  /// Facts that cannot all hold there, the bulkiest first. As few as can be are not linear in v.
  std::vector<Condition> core;
  /// The nearest bounds on v.
  std::optional<Edge> lower;
  std::optional<Edge> upper;
};

/// Gives the variables values in turn.
class ConflictFinder {
 public:
  explicit ConflictFinder(Allowance& allowance) : allowance_(allowance) {}
  /// Empty if the facts have a solution. None may be constant.
  std::optional<Conflict> operator()(const std::vector<Condition>& facts);
  /// The distinct roots of p in the point's next variable, rising.
  std::vector<RealRoot> roots(RealPoint& point, const Polynomial& p);

 private:
  Allowance& allowance_;
  std::map<Polynomial, std::vector<RealRoot>> roots_;
};

}  // namespace armbound::proving
