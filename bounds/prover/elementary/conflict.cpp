#include "bounds/prover/elementary/conflict.hpp"

namespace armbound::inline proving {
namespace {

/// With the point's rational coordinates put in.
Polynomial fibre_over(const RealPoint& point, Polynomial p) {
  for (std::size_t i = 0; i < point.size(); ++i) {
    if (point.coordinates()[i].is_rational()) p = p.at(i, point.coordinates()[i].lo);
  }
  return p.primitive_part();
}

/// The line above a point, in cells: 2i is the gap below root i, and 2i + 1 is that root.
class Cells {
 public:
  Cells(RealPoint& point, const std::vector<Condition>& facts, ConflictFinder& finder) {
    std::vector<Polynomial> fibres;
    std::vector<std::set<std::size_t>> vanishing;
    for (const Condition& fact : facts) {
      long place = 0;
      for (RealRoot& root : finder.roots(point, fact.x.top)) {
        int side = 1;
        while (place < std::ssize(roots_) && (side = point.compare(root, roots_[place])) > 0)
          ++place;
        if (side != 0) {
          roots_.insert(roots_.begin() + place, root);
          vanishing.emplace(vanishing.begin() + place);
        }
        vanishing[place].insert(fibres.size());
      }
      fibres.push_back(fibre_over(point, fact.x.top));
    }
    for (std::size_t i = 0; i <= roots_.size(); ++i) {
      // A simple number would too often be a root of a coefficient.
      RealRoot* above = i < roots_.size() ? &roots_[i] : nullptr;
      const Rational x = point.between(i > 0 ? &roots_[i - 1] : nullptr, above);
      RealRoot simple{x, x};
      const auto level = static_cast<long>(point.size());
      const Rational share(3 + 2 * level, 17 + 3 * level);
      samples_.push_back(x + (point.between(&simple, above) - x) * share);
    }
    for (std::size_t j = 0; j < facts.size(); ++j) {
      std::vector<bool>& holds = holds_.emplace_back();
      int sign = 0;
      for (std::size_t i = 0; i <= roots_.size(); ++i) {
        if (i == 0 || vanishing[i - 1].contains(j))
          sign = point.sign(fibres[j].at(point.size(), samples_[i]));
        holds.push_back(sign > 0 || (sign == 0 && !facts[j].is_strict));
        if (i < roots_.size())
          holds.push_back(vanishing[i].contains(j) ? !facts[j].is_strict : bool(holds.back()));
      }
    }
  }

  /// A value at which the facts of these numbers hold, in a gap if it can be.
  [[nodiscard]] std::optional<RealRoot> value_for(const std::set<std::size_t>& facts) const {
    std::optional<RealRoot> root;
    for (std::size_t cell = 2 * roots_.size() + 1; cell-- > 0;) {
      if (!std::ranges::all_of(facts, [&](std::size_t j) { return holds_[j][cell]; })) continue;
      if (cell % 2 == 0) return RealRoot{samples_[cell / 2], samples_[cell / 2]};
      if (!root || !root->is_rational()) root = roots_[cell / 2];
    }
    return root;
  }

 private:
  std::vector<RealRoot> roots_;
  std::vector<Rational> samples_;
  /// By fact and cell.
  std::vector<std::vector<bool>> holds_;
};

void find_edges(Conflict& conflict, const std::vector<Condition>& facts, ConflictFinder& finder) {
  for (const Condition& fact : facts) {
    const std::vector<Polynomial> line = fact.x.top.coefficients(conflict.v);
    const int side = line.size() == 2 ? conflict.point.sign(line[1]) : 0;
    if (side == 0) continue;
    Edge edge{fact, finder.roots(conflict.point, fact.x.top).at(0)};
    std::optional<Edge>& best = side > 0 ? conflict.lower : conflict.upper;
    const int gain = best ? side * conflict.point.compare(edge.root, best->root) : 1;
    if (gain > 0 || (gain == 0 && (fact.is_strict || !best->fact.is_strict)))
      best = std::move(edge);
  }
}

}  // namespace

std::pair<int, std::size_t> bulk_of(const Polynomial& p) {
  return {p.constant() ? 0 : p.terms().rbegin()->first[0].second, p.terms().size()};
}

std::vector<RealRoot> ConflictFinder::roots(RealPoint& point, const Polynomial& p) {
  allowance_.spend(10 + p.terms().size() * point.size());
  const Polynomial fibre = fibre_over(point, p);
  if (const auto found = roots_.find(fibre); found != roots_.end()) return found->second;
  const std::size_t degree = degree_in(fibre, point.size());
  const bool is_plain = fibre.unknowns() == std::set<Unknown>{point.size()};
  allowance_.spend((is_plain ? 4 : 40) * fibre.terms().size() * degree * degree);
  return is_plain ? roots_[fibre] = point.roots(fibre) : point.roots(fibre);
}

std::optional<Conflict> ConflictFinder::operator()(const std::vector<Condition>& facts) {
  std::map<std::size_t, std::vector<Condition>> by_last;
  for (const Condition& fact : facts) by_last[fact.x.top.span() - 1].push_back(fact);
  RealPoint point;
  for (std::size_t v = 0; !by_last.empty() && v <= by_last.rbegin()->first; ++v) {
    std::vector<Condition>& here = by_last[v];
    std::ranges::stable_sort(here, std::greater(),
                             [](const Condition& fact) { return bulk_of(fact.x.top); });
    allowance_.spend(10 * here.size() * here.size());
    const Cells cells(point, here, *this);
    std::set<std::size_t> kept;
    for (std::size_t j = 0; j < here.size(); ++j) kept.insert(j);
    if (const std::optional<RealRoot> value = cells.value_for(kept)) {
      point.push(*value);
      continue;
    }
    Conflict conflict{point, v};
    for (std::size_t j = 0; j < here.size(); ++j) {
      kept.erase(j);
      if (!cells.value_for(kept)) continue;
      kept.insert(j);
      conflict.core.push_back(here[j]);
    }
    find_edges(conflict, here, *this);
    return conflict;
  }
  return std::nullopt;
}

}  // namespace armbound::proving
