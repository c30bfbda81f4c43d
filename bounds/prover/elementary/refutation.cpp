// It looks for a solution, one variable at a time. Where a variable has no value, an identity says
// why, given some signs of the earlier ones. Each case in which one of those fails begins afresh.

#include "bounds/prover/elementary/refutation.hpp"

#include "bounds/prover/elementary/cones.hpp"
#include "bounds/prover/guide/shapes.hpp"

namespace armbound::inline proving {
namespace {

Condition primitive_form(const Condition& c) { return {c.x.top.primitive_part(), c.is_strict}; }

/// A case of the proof.
struct Branch {
  /// With these evident conditions among the live ones.
  [[nodiscard]] Branch enlivened(const std::vector<Condition>& evident) const {
    Branch more = *this;
    for (const Condition& one : evident) {
      const Condition c = primitive_form(one);
      if (c.x.constant() || std::ranges::count(more.live, Condition{c.x, true}) > 0) continue;
      std::erase(more.live, Condition{c.x, false});
      more.live.push_back(c);
    }
    return more;
  }

  Region region{nullptr};
  /// The region's facts, but for those that simpler ones have replaced.
  std::vector<Condition> live;
  int depth = 0;
};

class Refuter {
 public:
  struct HasSolution {};
  Refuter(const CutStyle& style, Allowance& allowance)
      : style_(style), allowance_(allowance), finder_(allowance) {}

  Refutation start(const std::vector<Condition>& system) {
    Branch all;
    for (const Condition& one : system) {
      if (all.region.shows(one.negated())) {
        return {tree_of({"evident"}), std::set(system.begin(), system.end())};
      }
      if (one.x.constant()) continue;
      all.region = all.region.with(one);
      all.live.push_back(primitive_form(one));
    }
    return refute(all);
  }

 private:
  using Next = std::function<Refutation(const Branch&)>;
  using Progress = std::optional<Refutation>;

  Refutation refute(const Branch& branch) {
    std::optional<Conflict> conflict = finder_(branch.live);
    if (!conflict) throw HasSolution();
    const std::optional<Clash> clash = clash_by_expansion(*conflict, branch.region, allowance_);
    const auto is_shown = [&](const Condition& c) { return branch.region.shows(c); };
    if (clash && std::ranges::all_of(clash->needs, is_shown)) return closed(branch, *clash);
    for (const auto simplify : {&Refuter::by_factor, &Refuter::by_degree, &Refuter::by_zero}) {
      for (const Condition& fact : conflict->core) {
        if (Progress done = (this->*simplify)(branch, *conflict, fact)) return *done;
      }
    }
    if (Progress done = by_subdividing(branch, *conflict)) return *done;
    if (!clash) return by_cutting(branch, *conflict);
    return given(branch, clash->needs, [&](const Branch& ready) { return closed(ready, *clash); });
  }

  /// The identity, where all that it needs is evident.
  Refutation closed(const Branch& branch, const Clash& clash) {
    Step step{"identity"};
    step.lists = clash.products;
    Refutation found{tree_of(step)};
    for (const Condition& need : clash.needs) found.used.merge(support(branch, need));
    return found;
  }

  /// Some facts that make a condition evident.
  std::set<Condition> support(const Branch& branch, const Condition& need) {
    if (need.x.constant()) return {};
    const Condition plain = primitive_form(need);
    for (const Condition& fact : branch.region.facts) {
      if (fact.x == plain.x && (fact.is_strict || !plain.is_strict)) return {fact};
    }
    Region few(nullptr);
    std::set<Condition> used;
    for (const bool is_thorough : {false, true}) {
      for (const Condition& fact : branch.region.facts) {
        const bool is_within = (fact.x.variables() & ~need.x.variables()).none();
        if (few.shows(plain)) return used;
        allowance_.spend(plain.x.top.terms().size());
        if ((is_thorough || is_within) && used.insert(fact).second) few = few.with(fact);
      }
    }
    return used;
  }

  Branch within(const Branch& branch, const Condition& c, bool is_new) {
    constexpr int kDeepest = 150;
    Branch part = branch.enlivened({c});
    insist(++part.depth < kDeepest, "the cases go too deep");
    for (const Condition& fact : part.live) allowance_.spend(10 + fact.x.top.terms().size());
    if (is_new) part.region = part.region.with(c);
    return part;
  }

  /// A case whose proof does not use its condition serves for both.
  Refutation either(const Branch& branch, const Condition& asked, const Next& if_so,
                    const Next& if_not) {
    const Condition c = primitive_form(asked);
    if (branch.region.shows(c)) return if_so(within(branch, c, false));
    if (branch.region.shows(c.negated())) return if_not(within(branch, c.negated(), false));
    Refutation first = if_so(within(branch, c, true));
    if (first.used.erase(c) == 0) return first;
    Refutation second = if_not(within(branch, c.negated(), true));
    if (second.used.erase(c.negated()) == 0) return second;
    Step step{"cases"};
    step.conditions = {c};
    first.proof = tree_of(step, {first.proof, second.proof});
    first.used.merge(second.used);
    return first;
  }

  /// Goes on where they all hold.
  Refutation given(const Branch& branch, const std::vector<Condition>& needs, const Next& then) {
    const auto next =
        std::ranges::find_if(needs, [&](const Condition& c) { return !branch.region.shows(c); });
    if (next == needs.end()) return then(branch);
    const Next rest = [&](const Branch& part) {
      return given(part, std::vector<Condition>(next + 1, needs.end()), then);
    };
    return either(branch, *next, rest, afresh_);
  }

  /// Takes cases on the sign of p, unless it is known.
  Progress by_sign_of(const Branch& branch, const Polynomial& p) {
    const Signs signs = branch.region.signs(p);
    if (signs == kPlus || signs == kMinus || signs == kNil) return std::nullopt;
    return either(branch, {(signs & kPlus) != 0 ? p : -p, true}, afresh_, afresh_);
  }

  /// Goes on with a consequence of a fact. The clash is that of its negation.
  Refutation inferring(const Branch& branch, const Condition& fact, const Condition& consequence,
                       Clash clash, bool replaces) {
    return given(branch, std::vector(clash.needs), [&](const Branch& ready) {
      clash.needs.insert(clash.needs.end(), {fact, consequence.negated()});
      const Next onward = [&](Branch part) {
        if (replaces) std::erase(part.live, fact);
        return refute(part);
      };
      return either(ready, consequence, onward,
                    [&](const Branch& absurd) { return closed(absurd, clash); });
    });
  }

  /// With those that it shares with the rest of the core, if it has one variable.
  Factors factors_in(const Conflict& conflict, const Polynomial& p) {
    const auto split = [&](const Polynomial& q) -> const Factors& {
      if (const auto found = factors_.find(q); found != factors_.end()) return found->second;
      allowance_.spend(q.terms().size() * (q.terms().size() + 40));
      return factors_[q] = factorised(q);
    };
    const Factors& own = split(p);
    if (own.size() > 1 || own.begin()->second > 1 || p.unknowns().size() > 1) return own;
    for (const Condition& other : conflict.core) {
      const Polynomial& q = other.x.top;
      if (q == p || q.unknowns() != p.unknowns() || degree_in(q, conflict.v) < 2) continue;
      for (const auto& [factor, count] : split(p * q)) {
        const std::optional<Polynomial> rest = p.over(factor);
        if (rest && !rest->constant())
          return {std::pair(factor, 1), std::pair(*rest * Rational(p.lead().sign()), 1)};
      }
    }
    return own;
  }

  /// Divides a fact by its factors of known sign, or else takes cases on the sign of one.
  Progress by_factor(const Branch& branch, Conflict& conflict, const Condition& fact) {
    const Polynomial& p = fact.x.top;
    const Factors factors = factors_in(conflict, p);
    if (factors.size() == 1 && factors.begin()->second == 1) return std::nullopt;
    Clash clash;
    std::vector<Fraction> known;
    std::vector<Polynomial> open;
    Polynomial rest = p;
    bool is_equivalent = true;
    for (const auto& [factor, count] : factors) {
      const Signs signs = branch.region.signs(factor);
      if (signs == kNil) {
        clash.needs = {Condition{factor}, Condition{-factor}};
        clash.products = {{fact.x}, {factor, -p.over(factor).value()}};
        return inferring(branch.enlivened(clash.needs), fact, {Rational(0), fact.is_strict}, clash,
                         true);
      }
      const bool is_apart = (signs & kNil) == 0;
      const bool has_side = (signs & kPlus) == 0 || (signs & kMinus) == 0;
      if (!is_apart) open.push_back(factor);
      if (!is_apart && !fact.is_strict) continue;
      const Polynomial upright = (signs & kPlus) == 0 ? -factor : factor;
      if (has_side) clash.needs.push_back({upright, is_apart});
      for (int left = has_side ? count : count - count % 2; left > 0; --left) {
        known.emplace_back(upright);
        rest = rest.over(upright).value();
        is_equivalent = is_equivalent && is_apart;
      }
    }
    const Condition quotient = primitive_form({rest, fact.is_strict});
    const bool is_old =
        rest.constant() ? rest.lead() > 0 : std::ranges::count(branch.live, quotient) > 0;
    if (!known.empty() && (is_equivalent || !is_old)) {
      known.emplace_back(-rest);
      clash.products = {{fact.x}, known};
      return inferring(branch.enlivened(clash.needs), fact, quotient, clash, is_equivalent);
    }
    std::ranges::stable_sort(open, {}, [](const Polynomial& f) { return f.terms().size(); });
    return by_sign_of(branch, open.at(0));
  }

  /// Drops a leading term that is 0 at the point.
  Progress by_degree(const Branch& branch, Conflict& conflict, const Condition& fact) {
    const std::vector<Polynomial> c = fact.x.top.coefficients(conflict.v);
    if (conflict.point.sign(c.back()) != 0) return std::nullopt;
    const Polynomial top = Polynomial::of(conflict.v, static_cast<int>(c.size()) - 1);
    const Polynomial rest = fact.x.top - c.back() * top;
    Clash clash{std::vector{Condition{c.back()}, Condition{-c.back()}}};
    clash.products = {{fact.x}, {-rest}, {c.back(), -top}};
    return inferring(branch, fact, {rest, fact.is_strict}, clash, true);
  }

  /// lead^count p = quotient q + rest, where the lead is that of q or -q, and positive at the
  /// point.
  struct Division {
    Polynomial lead;
    std::vector<Fraction> scaled;  // the factors on the left
    Polynomial quotient;
    Polynomial rest;
  };
  Division divided(Conflict& conflict, const Polynomial& p, const Polynomial& q) {
    const std::size_t v = conflict.v;
    const Rational side = conflict.point.sign(q.coefficients(v).back());
    const Univariate divisor = in_unknown(q * side, v);
    const std::size_t count = degree_in(p, v) + 2 - divisor.size();
    allowance_.spend(p.terms().size() * q.terms().size() * count * count);
    const auto [quotient, rest] = pseudo_divide(in_unknown(p, v), divisor);
    Division result{divisor.back(), std::vector<Fraction>(count, divisor.back()),
                    from_unknown(quotient, v) * side, from_unknown(rest, v)};
    result.scaled.emplace_back(p);
    return result;
  }

  /// Replaces a fact by its remainder on division by an equation.
  Progress by_zero(const Branch& branch, Conflict& conflict, const Condition& fact) {
    const Polynomial& p = fact.x.top;
    const Polynomial* zero = nullptr;
    for (const Condition& other : branch.live) {
      const Polynomial& q = other.x.top;
      if (other.is_strict || q.span() != p.span() || q == p || q == -p ||
          bulk_of(q).first > bulk_of(p).first || (zero != nullptr && bulk_of(q) >= bulk_of(*zero)))
        continue;
      if (std::ranges::count(branch.live, Condition{-q}) > 0 &&
          conflict.point.sign(q.coefficients(conflict.v).back()) != 0)
        zero = &q;
    }
    if (zero == nullptr || bulk_of(conflict.core[0].x.top).first == 1) return std::nullopt;
    const Division d = divided(conflict, p, *zero);
    Clash clash{std::vector{Condition{d.lead, true}, Condition{*zero}, Condition{-*zero}}};
    clash.products = {d.scaled, {-d.rest}, {*zero, -d.quotient}};
    return inferring(branch, fact, {d.rest, fact.is_strict}, clash, true);
  }

  /// A step of Euclid's algorithm on two facts. Their remainder follows from them, or parts their
  /// roots.
  Progress by_remainder(const Branch& branch, Conflict& conflict, const Condition& p,
                        const Condition& q) {
    const Division d = divided(conflict, p.x.top, q.x.top);
    const bool is_fixed = !d.quotient.uses(conflict.v);
    const Signs signs =
        is_fixed ? 1U << (conflict.point.sign(d.quotient) + 1) : branch.region.signs(d.quotient);
    const Condition rest{d.rest, p.is_strict || (q.is_strict && signs == kMinus)};
    if ((signs & kPlus) == 0 && !branch.region.shows(rest)) {
      Clash clash{std::vector{Condition{d.lead, true}, Condition{-d.quotient, signs == kMinus}, q}};
      clash.products = {d.scaled, {-d.rest}, {q.x, -d.quotient}};
      return inferring(branch, p, rest, clash, false);
    }
    if (Progress done = is_fixed ? std::nullopt : by_sign_of(branch, d.quotient)) return done;
    return by_sign_of(branch, d.rest);
  }

  Refutation following(const Branch& branch, const Subdivision& plan) {
    if (plan.parts.empty()) {
      return given(branch, plan.clash.needs,
                   [&](const Branch& ready) { return closed(ready, plan.clash); });
    }
    return either(
        branch, {plan.cut}, [&](const Branch& part) { return following(part, plan.parts[0]); },
        [&](const Branch& part) { return following(part, plan.parts[1]); });
  }

  /// Refutes a fact in all its variables at once, from the affine facts.
  Progress by_subdividing(const Branch& branch, Conflict& conflict) {
    const Condition& fact = conflict.core[0];
    if (bulk_of(fact.x.top).first < style_.subdivided_degree || stubborn_.contains(fact) ||
        (conflict.core.size() > 1 && bulk_of(conflict.core[1].x.top).first > 1))
      return std::nullopt;
    std::vector<Condition> affine;
    for (const Condition& other : branch.live) {
      if (is_affine(other.x.top)) {
        affine.push_back(other);
      } else if (other.x.variables().count() == 1 && bulk_of(other.x.top).first == 2) {
        if (Progress done = by_factor(branch, conflict, other)) return done;
      }
    }
    std::optional<Subdivision> plan;
    if (!attempt([&] { plan = subdivision_against(fact, affine, allowance_); }))
      stubborn_.insert(fact);
    return plan ? Progress(following(branch, *plan)) : std::nullopt;
  }

  Refutation by_cutting(const Branch& branch, Conflict& conflict) {
    const std::size_t v = conflict.v;
    if (conflict.lower && conflict.upper &&
        conflict.point.compare(conflict.lower->root, conflict.upper->root) >= 0)
      return by_sign_of(branch, conflict.lower->fact.x.top).value();
    std::vector<Condition> curved = conflict.core;
    std::erase_if(curved, [&](const Condition& c) { return degree_in(c.x.top, v) < 2; });
    const auto is_plain = [](const Condition& c) { return c.x.variables().count() == 1; };
    if (!std::ranges::all_of(curved, is_plain)) {
      for (const Condition& fact : curved) {
        const Polynomial rate = fact.x.top.derivative(v);
        if (degree_in(rate, v) == 1 && crosses(conflict, rate, finder_))
          return either(branch, {rate}, afresh_, afresh_);
      }
      for (std::size_t i = 0; i < curved.size(); ++i) {
        for (std::size_t j = i + 1; j < curved.size(); ++j) {
          if (Progress done = by_remainder(branch, conflict, curved[i], curved[j])) return *done;
        }
      }
    }
    return either(branch, {cut_for(conflict, style_, finder_)}, afresh_, afresh_);
  }

  CutStyle style_;
  Allowance& allowance_;
  ConflictFinder finder_;
  std::map<Polynomial, Factors> factors_;
  /// Facts that took too long to subdivide.
  std::set<Condition> stubborn_;
  const Next afresh_ = [this](const Branch& branch) { return refute(branch); };
};

}  // namespace

std::optional<Refutation> refutation_of(const std::vector<Condition>& system, const CutStyle& style,
                                        Allowance& allowance) try {
  return Refuter(style, allowance).start(system);
} catch (const Refuter::HasSolution&) {
  return std::nullopt;
} catch (const std::bad_optional_access&) {
  throw Unproved("the conflict has no explanation");
}

}  // namespace armbound::proving
