#include "bounds/prover/elementary/cut.hpp"

#include "bounds/prover/guide/samples.hpp"

namespace armbound::inline proving {
namespace {

RealRoot* root_of_edge(std::optional<Edge>& edge) { return edge ? &edge->root : nullptr; }

std::vector<RealRoot> inner_roots(Conflict& conflict, const Polynomial& p, ConflictFinder& finder) {
  std::vector<RealRoot> inside;
  for (RealRoot& root : finder.roots(conflict.point, p)) {
    if ((!conflict.lower || conflict.point.compare(root, conflict.lower->root) > 0) &&
        (!conflict.upper || conflict.point.compare(root, conflict.upper->root) < 0))
      inside.push_back(root);
  }
  return inside;
}

/// A simple number between the bounds, nearer to the target than to them.
Rational simple_near(Conflict& conflict, RealRoot& target) {
  RealPoint& point = conflict.point;
  const Rational below = point.between(root_of_edge(conflict.lower), &target);
  const Rational above = point.between(&target, root_of_edge(conflict.upper));
  const Rational reach = std::max({Rational(1), above, -below}) * 2;
  std::vector<RealRoot> ends;
  for (Rational far : {conflict.lower ? conflict.lower->root.hi : below - reach,
                       conflict.upper ? conflict.upper->root.lo : above + reach}) {
    for (int turn = 0; turn < 3; ++turn) {
      RealRoot end{far, far};
      ends.empty() ? point.between(&end, &target) : point.between(&target, &end);  // narrows it
      far = (far + (ends.empty() ? target.lo : target.hi)) / 2;
    }
    ends.push_back({far, far});
  }
  return point.between(&ends.front(), &ends.back());
}

Rational place_to_cut(Conflict& conflict, ConflictFinder& finder) {
  RealPoint& point = conflict.point;
  Polynomial curved(1);
  for (const Condition& fact : conflict.core) {
    if (degree_in(fact.x.top, conflict.v) > 1) curved = curved * fact.x.top;
  }
  std::vector<RealRoot> roots = inner_roots(conflict, curved, finder);
  if (roots.size() > 1)
    return point.between(&roots[roots.size() / 2 - 1], &roots[roots.size() / 2]);
  roots = inner_roots(conflict, conflict.core[0].x.top.derivative(conflict.v), finder);
  if (!roots.empty()) return simple_near(conflict, roots[roots.size() / 2]);
  Rational x = point.between(root_of_edge(conflict.lower), root_of_edge(conflict.upper));
  if (!conflict.lower && !conflict.upper) return x;
  const Rational reach = std::max({Rational(1), x, -x});
  x = !conflict.upper   ? x + reach
      : !conflict.lower ? x - reach
                        : (conflict.lower->root.hi + conflict.upper->root.lo) / 2;
  RealRoot middle{x, x};
  return simple_near(conflict, middle);
}

bool is_homogeneous(const Polynomial& p) {
  Polynomial weighted;
  for (const Unknown& u : p.unknowns()) weighted = weighted + Polynomial::of(u) * p.derivative(u);
  return weighted.primitive_part() == p.primitive_part();
}

}  // namespace

bool crosses(Conflict& conflict, const Polynomial& p, ConflictFinder& finder) {
  return !inner_roots(conflict, p, finder).empty();
}

Polynomial cut_for(Conflict& conflict, const CutStyle& style, ConflictFinder& finder) {
  const std::size_t v = conflict.v;
  const Polynomial& p = conflict.core[0].x.top;
  std::set<Unknown> others = p.unknowns();
  others.erase(v);
  if (!others.empty() && !conflict.lower && !conflict.upper) return Polynomial::of(v);
  for (const Unknown& other : style.compares ? others : std::set<Unknown>()) {
    Polynomial difference = Polynomial::of(v) - Polynomial::of(other);
    if (crosses(conflict, difference, finder)) return difference;
  }
  const Rational at = place_to_cut(conflict, finder);
  if (others.empty() || !style.follows_bounds) return Polynomial::of(v) - at;

  // The distance from one bound is a multiple of that from the other, or of a unit.
  const Polynomial& near = (conflict.lower ? conflict.lower : conflict.upper)->fact.x.top;
  Polynomial far = is_homogeneous(p) ? Polynomial::of(*others.rbegin()) : Polynomial(1);
  Polynomial distance = near;
  if (conflict.lower && conflict.upper) {
    far = conflict.upper->fact.x.top;
    distance = near * -far.derivative(v);
  }
  far = far * near.derivative(v);
  const auto value_of = [&](Polynomial q) {
    for (std::size_t i = 0; i < v; ++i) q = q.at(i, conflict.point.coordinates()[i].lo);
    return q.at(v, at).lead();
  };
  if (value_of(far) != 0) {
    const long double ratio = to_long_double(value_of(distance) / value_of(far));
    Polynomial cut = distance - far * rational_near(ratio, 0.2L);
    if (crosses(conflict, cut, finder)) return cut;
  }
  return Polynomial::of(v) - at;
}

}  // namespace armbound::proving
