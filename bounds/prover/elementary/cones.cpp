#include "bounds/prover/elementary/cones.hpp"

#include "bounds/prover/elementary/tight_point.hpp"
#include "bounds/prover/guide/samples.hpp"
#include "bounds/prover/guide/shapes.hpp"

namespace armbound::inline proving {
namespace {

/// Where some affine terms, its sides, are not negative. In a form, variable i stands for side i.
struct Cone {
  std::vector<Condition> sides;
  /// Those of the fact, of each affine fact, and last of the number 1.
  std::vector<Polynomial> forms;
};

Polynomial homogenised(const Polynomial& p, std::size_t unit) {
  const int degree = degree_of(p);
  Polynomial form;
  for (const auto& [monomial, coefficient] : p.terms()) {
    Polynomial term;
    term.add(monomial, coefficient);
    form = std::move(form) + term * Polynomial::of(unit, degree - degree_of(term));
  }
  return form;
}

bool has_positive_term(const Polynomial& p) {
  return std::ranges::any_of(p.terms(), [](const auto& term) { return term.second.sign() > 0; });
}

class Subdivider {
 public:
  struct MayHold {};
  Subdivider(std::vector<Condition> facts, Allowance& allowance)
      : facts_(std::move(facts)), unit_(facts_[0].x.top.span()), allowance_(allowance) {}

  Subdivision run() {
    Cone whole{std::vector<Condition>(unit_ + 1, Condition{Rational(1), true})};
    for (const Condition& fact : facts_) whole.forms.push_back(homogenised(fact.x.top, unit_));
    whole.forms.push_back(Polynomial::of(unit_));
    return bounded(whole, unit_);
  }

 private:
  /// Puts a term for variable i in every form.
  Cone rewritten(Cone cone, std::size_t i, const Polynomial& value) {
    for (Polynomial& form : cone.forms) {
      std::vector<Polynomial> rest = form.coefficients(i);
      for (form = Polynomial(); !rest.empty(); rest.pop_back()) {
        allowance_.spend(form.terms().size() * value.terms().size() / 2);
        form = form * value + rest.back();
      }
    }
    return cone;
  }

  /// Gives each of the first so many variables a side: its latest bound, or else its sign.
  Subdivision bounded(const Cone& cone, std::size_t count) {
    if (count == 0) return divided(cone);
    const std::size_t v = count - 1;
    if (!facts_[0].x.top.uses(v)) return bounded(cone, v);
    const auto beyond = [&](const Condition& side) {
      const Polynomial rest = homogenised(side.x.top, unit_).at(v, 0);
      Cone next =
          rewritten(cone, v, (Polynomial::of(v) - rest) * (1 / side.x.top.derivative(v).lead()));
      next.sides[v] = side;
      return bounded(next, v);
    };
    for (std::size_t j = facts_.size(); --j > 0;) {
      if (facts_[j].x.top.span() == count) return beyond(facts_[j]);
    }
    Subdivision both{Clash(), Polynomial::of(v)};
    both.parts.push_back(beyond({both.cut}));
    both.parts.push_back(beyond({-both.cut, true}));
    return both;
  }

  Subdivision divided(const Cone& cone) {
    for (std::size_t j = facts_.size(); j-- > 0;) {
      if (!has_positive_term(cone.forms[j])) return {clash_on(cone, j)};
    }
    allowance_.spend(40 * cone.forms[0].terms().size());
    const TightPoint tight = tight_point_of(cone.forms[0], unit_ + 1);
    for (std::size_t j = 1; j < facts_.size(); ++j) {
      // An affine fact that fails there cuts the edge between its greatest and its least term.
      std::map<long double, std::pair<std::size_t, Rational>> terms;
      long double sum = 0;
      for (const auto& [monomial, coefficient] : cone.forms[j].terms()) {
        const std::size_t i = monomial[0].first.rank;
        const long double term = to_long_double(coefficient) * tight.point[i];
        terms.try_emplace(term, i, coefficient);
        sum += term;
      }
      const auto& [low, fall] = terms.begin()->second;
      const auto& [high, rise] = terms.rbegin()->second;
      if (sum < 0 && rise > 0) return cut(cone, high, low, -fall / rise);
    }
    if (tight.gap < -1e-9) throw MayHold();
    auto [i, j] = tight.edge;
    insist(i != j, "there is no edge to cut");
    if (tight.point[i] < tight.point[j]) std::swap(i, j);
    // Whole ratios reach a rational zero, as its continued fraction does.
    return cut(cone, i, j, rational_near(std::round(tight.point[i] / tight.point[j]), 0.05L));
  }

  /// Where side i is this multiple of side j.
  Subdivision cut(const Cone& cone, std::size_t i, std::size_t j, const Rational& ratio) {
    constexpr int kMostCuts = 200;
    insist(++cuts_ <= kMostCuts && ratio > 0, "there are too many cuts");
    Subdivision both{Clash(), cone.sides[i].x.top - cone.sides[j].x.top * ratio};
    for (const auto& [moved, kept, times] :
         {std::tuple(i, j, ratio), std::tuple(j, i, 1 / ratio)}) {
      const Polynomial side = cone.sides[moved].x.top - cone.sides[kept].x.top * times;
      const Rational scale = side.content();
      Cone part =
          rewritten(cone, moved, Polynomial::of(moved) * scale + Polynomial::of(kept) * times);
      part.sides[moved] = {side.primitive_part(), moved == j};
      both.parts.push_back(divided(part));
    }
    return both;
  }

  /// For a fact whose form has no positive term.
  Clash clash_on(const Cone& cone, std::size_t j) {
    Clash clash{std::vector{facts_[j]}};
    clash.products.push_back({facts_[j].x});
    Polynomial rest = -cone.forms[j];
    if (!facts_[j].is_strict) {
      // The identity needs a positive product: a number, or else a term whose sides are strict.
      const Polynomial one = raised(cone.forms.back(), degree_of(rest)).top;
      std::optional<Rational> room;
      for (const auto& [monomial, coefficient] : one.terms()) {
        const auto own = rest.terms().find(monomial);
        const Rational most = own == rest.terms().end() ? 0 : own->second / coefficient;
        if (coefficient > 0 && (!room || most < *room)) room = most;
      }
      if (room > Rational(0)) {
        rest = rest - one * *room;
        clash.products.push_back({*room});
      } else {
        const auto weak_sides = [&](const auto& term) {
          return std::ranges::count_if(term.first, [&](const auto& power) {
            return !cone.sides[power.first.rank].is_strict;
          });
        };
        const auto best = std::ranges::min_element(rest.terms(), {}, weak_sides);
        for (const auto& [side, count] : best->first)
          clash.needs.push_back({cone.sides[side.rank].x, true});
      }
    }
    for (const Unknown& side : rest.unknowns()) clash.needs.push_back({cone.sides[side.rank].x});
    for (const auto& [monomial, coefficient] : rest.terms()) {
      std::vector<Fraction>& product = clash.products.emplace_back(1, coefficient);
      for (const auto& [side, count] : monomial)
        product.insert(product.end(), count, cone.sides[side.rank].x);
    }
    return clash;
  }

  std::vector<Condition> facts_;
  /// The variable that stands for the number 1.
  std::size_t unit_;
  Allowance& allowance_;
  int cuts_ = 0;
};

}  // namespace

bool is_affine(const Polynomial& p) { return degree_of(p) == 1; }

std::optional<Subdivision> subdivision_against(const Condition& fact, std::vector<Condition> affine,
                                               Allowance& allowance) try {
  std::erase_if(affine,
                [&](const Condition& c) { return (c.x.variables() & ~fact.x.variables()).any(); });
  affine.insert(affine.begin(), fact);
  return Subdivider(std::move(affine), allowance).run();
} catch (const Subdivider::MayHold&) {
  return std::nullopt;
}

}  // namespace armbound::proving
