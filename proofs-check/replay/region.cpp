#include "proofs-check/replay/region.hpp"

#include <bit>

namespace armbound::inline proving {

Signs mirrored(Signs s) { return (s & kNil) | (s & kMinus) << 2 | (s & kPlus) >> 2; }

Signs of_product(Signs a, Signs b) {
  return ((a & kPlus) != 0 ? b : 0) | ((a & kMinus) != 0 ? mirrored(b) : 0) | (a & kNil);
}

std::pair<Polynomial, Rational> as_bound(const Polynomial& p) {
  const Polynomial varying = p - p.constant_term();
  return {varying.primitive_part(), p.constant_term() / varying.content()};
}

bool is_whole(const Fraction& x) {
  return x.bottom.empty() && x.top.content().is_integer() &&
         std::ranges::all_of(x.top.unknowns(), [](const Unknown& u) {
           return u.atom ? u.is(kFloor) : u.rank >= kFirstWhole;
         });
}

Region Region::with(const Condition& condition, Role role) const {
  Region smaller = *this;
  smaller.known_ = std::make_shared<std::map<Polynomial, Signs>>();
  smaller.is_empty = is_empty || shows(condition.negated());
  const Polynomial p = condition.x.top.primitive_part();
  if (p.constant()) return smaller;
  smaller.facts.push_back({Condition{p, condition.is_strict}, shows(condition) ? kImplied : role});
  Factors positive;
  for (const Polynomial& one : {p, without_factors(p, positive).primitive_part()})
    if (!one.constant()) smaller.record(one, condition.is_strict);
  return smaller;
}

void Region::record(const Polynomial& p, bool is_strict) {
  if (is_strict) divisors_.emplace(p.terms().rbegin()->first, p);
  auto [q, c] = as_bound(p);
  if (is_whole(q)) c = std::exchange(is_strict, false) ? -floor(-c) - 1 : floor(c);
  const std::pair bound(c, !is_strict);
  auto& kept = bounds_.try_emplace(q, bound).first->second;
  kept = std::min(kept, bound);
  const std::size_t last = q.span() - 1;
  if (last >= kVariables) return;
  if (q == Polynomial::of(last)) box[last].lo = -kept.first;
  if (-q == Polynomial::of(last)) box[last].hi = kept.first;
}

Signs Region::by_fact(const Polynomial& p) const {
  const auto [q, c] = as_bound(p);
  const auto found = bounds_.find(q);
  if (found == bounds_.end() || found->second.first > c) return kAnySign;
  return found->second == std::pair(c, true) ? kPlus | kNil : kPlus;
}

Signs Region::by_terms(const Polynomial& p) const {
  if (const Unknown& u = p.terms().rbegin()->first[0].first; p == Polynomial::of(u)) {
    if (u.is(kExp) || u.is(kErfc) || u.is(kGamma)) return kPlus;
    if (u.is(kLog)) return signs(u.atom->arguments[0] - Rational(1));
    return u.is(kSqrt) ? signs(u.atom->arguments[0]) & ~kMinus : kAnySign;
  }
  Signs some = 0;
  Signs every = kAnySign;
  for (const auto& [monomial, coefficient] : p.terms()) {
    Signs term = 1U << (coefficient.sign() + 1);
    for (const auto& [u, exponent] : monomial) {
      const Signs own = plain_signs(Polynomial::of(u));
      term = of_product(term, exponent % 2 != 0 ? own : (own | mirrored(own)) & ~kMinus);
    }
    some |= term;
    every &= term;
    if ((some | kNil) == kAnySign) return kAnySign;
  }
  return (some & ~kNil) | (every & kNil);
}

Signs Region::plain_signs(const Polynomial& p) const {
  if (p.constant()) return 1U << (p.lead().sign() + 1);
  if (const auto found = known_->find(p); found != known_->end()) return found->second;
  Signs left = by_fact(p) & mirrored(by_fact(-p));
  if (std::popcount(left) > 1) left &= by_terms(p);
  if (std::popcount(left) > 1) {
    const Interval x = BoxEnclosure(box, 128)(p);
    if (x.is_at_least(0)) left &= x.is_positive() ? kPlus : ~kMinus;
    if (x.is_at_most(0)) left &= (-x).is_positive() ? kMinus : ~kPlus;
  }
  return (*known_)[p] = left;
}

Signs Region::signs(const Fraction& x) const {
  const Signs left = plain_signs(x.top);
  Factors positive;
  return std::popcount(left) > 1 ? left & plain_signs(without_factors(x.top, positive)) : left;
}

std::size_t Region::decide(const Fraction& x, std::vector<Signs> cases) const {
  const Signs left = signs(x);
  const auto found = std::ranges::find_if(cases, [&](Signs set) { return (left & ~set) == 0; });
  if (found == cases.end()) throw Need(x, std::move(cases));
  return found - cases.begin();
}

Polynomial Region::without_factors(Polynomial p, Factors& positive) const {
  for (const Unknown& u : p.unknowns()) {
    const Signs own = plain_signs(Polynomial::of(u));
    if (own == kPlus) divide_out(p, Polynomial::of(u), positive);
    if (own == kMinus) divide_out(p, -Polynomial::of(u), positive);
  }
  for (const auto& [lead, divisor] : divisors_) divide_out(p, divisor, positive);
  return p;
}

}  // namespace armbound::proving
