#include "src/export/claims/place.hpp"

namespace armbound::coq {
namespace {

/// Coq's enclosures get this many bits more than the checker's, which they must lie within.
constexpr long kSpareBits = 20;
constexpr long kQuickBits = 40;
constexpr long kEvidentBits = 128;

bool is_among(Signs s, Signs wanted) { return (s & ~wanted) == 0; }

Term product_term(const Factors& factors) {
  Term product = number_term(1);
  for (const auto& [factor, count] : factors) product = product * to_the(term_of(factor), count);
  return product;
}

}  // namespace

Term wall_term(std::size_t v, const Rational& at) {
  const std::vector<Code> ratio = ratio_of(at);
  return variable_term(v) - whole_term(ratio[0].head()) * inverse_term(whole_term(ratio[1].head()));
}

/// Meets what is known of p with this, and returns it.
Place::Sign Place::note(const Polynomial& p, const Sign& sign) {
  const auto [scale, core] = Cored(p);
  Sign& known = signs_[core];
  if (core.constant()) known.set &= 1U << (core.lead().sign() + 1);
  const Signs set = scaled(sign.set, scale);
  if (!is_among(known.set, set))
    known = Sign{known.set & set, is_among(set, known.set) ? sign.why : known.why + sign.why};
  if (known.set == 0) throw Contradiction{evident(known.why, signed_as(0, term_of(core)))};
  return {scaled(known.set, scale), known.why};
}

Place::Sign Place::by_bound(const Polynomial& p) {
  const auto [q, c] = as_bound(p);
  const auto found = bounds_.find(q);
  if (found == bounds_.end()) return {};
  const auto& [constant, sign] = found->second;
  const Rational slack = c - constant;
  if (slack <= 0) return slack == 0 ? sign : Sign();
  const auto [scale, core] = Cored(p);
  const Term w = number_term(core.lead() / q.lead()) * (term_of(q + constant) + number_term(slack));
  return {kPlus, {combined(sign.why, w, scaled(kPlus, scale), term_of(core))}};
}

Place::Sign Place::by_atom(const Unknown& u, Effort effort) {
  if (u.is(kExp) || u.is(kErfc) || (u.atom && u.atom->name == "pi")) return {kPlus};
  if (!u.is(kLog) && !u.is(kSqrt)) return {};
  const Polynomial& a = u.atom->arguments[0].top;
  if (u.is(kSqrt)) {
    const Sign inner = sign_of(a, kPlus, effort);
    return {(inner.set & kPlus) | ((inner.set & kAtMost) != 0 ? kNil : 0), inner.why};
  }
  const Sign less = sign_of(a - Rational(1), kPlus, effort);
  if (less.set == kAnySign) return {};
  const Theorem from_one =
      combined(less.why, term_of(a - Rational(1)), less.set, term_of(a) - number_term(1));
  return {less.set, Facts{from_one} + show(a, kPlus)};
}

Place::Sign Place::by_monomials(const Polynomial& core, Effort effort) {
  const std::set<Unknown> unknowns = core.unknowns();
  if (core == Polynomial::of(*unknowns.begin())) return by_atom(*unknowns.begin(), effort);
  std::map<Unknown, Signs> own;
  Facts why;
  for (const Unknown& u : unknowns) {
    const Sign sign = sign_of(Polynomial::of(u), kPlus, effort);
    own[u] = sign.set;
    append(why, sign.why);
  }
  Signs some = 0;
  Signs every = kAnySign;
  for (const auto& [monomial, coefficient] : core.terms()) {
    Signs term = 1U << (coefficient.sign() + 1);
    for (const auto& [u, exponent] : monomial)
      term = of_product(term, exponent % 2 != 0 ? own[u] : (own[u] | mirrored(own[u])) & kAtLeast);
    some |= term;
    every &= term;
  }
  return (some & kApart) == kApart ? Sign() : Sign{(some & kApart) | (every & kNil), why};
}

Place::Sign Place::by_enclosure(const Polynomial& core, long bits) {
  const std::optional<Theorem> found = enclose(core, walls_of(core), bits);
  return found ? Sign{signs_in(found->claim), {*found}} : Sign();
}

Place::Sign Place::by_parts(const Polynomial& core, Signs wanted, Effort effort) {
  Factors positive;
  const Polynomial rest = region_.without_factors(core, positive);
  if (positive.empty() || Cored(rest).core == core || positive.contains(core) ||
      positive.contains(-core))
    return {};
  Sign sign = sign_of(rest, wanted, effort, false);
  if (sign.set == kAnySign) return {};
  for (const auto& [factor, count] : positive) append(sign.why, show(factor, kPlus));
  const Term w = term_of(rest) * product_term(positive);
  return {sign.set, {combined(sign.why, w, sign.set, term_of(core))}};
}

/// It stops once the sign is as wanted, or is a single one.
Place::Sign Place::sign_of(const Polynomial& p, Signs wanted, Effort effort, bool may_divide) {
  const Cored cored(p);
  const Polynomial& core = cored.core;
  const Signs own = scaled(wanted, cored.scale);
  Signs set = note(core, {}).set;
  const auto is_open = [&] { return !is_among(set, own) && (set & (set - 1)) != 0; };
  const auto meet = [&](const Sign& sign) { set = note(core, sign).set; };
  for (const Effort level : {kPlain, kEnclosed}) {
    if (level > effort || !is_open()) break;
    if (tried_[core] < level) {
      if (level == kPlain) {
        meet(by_bound(core));
        if (is_open()) set = mirrored(note(-core, by_bound(-core)).set);
      } else {
        meet(by_enclosure(core, kQuickBits));
        if (is_open()) meet(by_enclosure(core, kEvidentBits));
      }
      if (is_open()) meet(by_monomials(core, level));
      if (is_open()) tried_[core] = level;
    }
    if (may_divide && is_open()) meet(by_parts(core, own, level));
  }
  return note(p, {});
}

Facts Place::show(const Fraction& x, Signs wanted) {
  if (wanted == kAnySign) return {};
  const Sign sign = sign_of(x.top, wanted, kEnclosed);
  if (!is_among(sign.set, wanted)) throw Need(x, {wanted});
  return sign.why + show_below(x);
}

Facts Place::show_below(const Fraction& x) {
  Facts facts;
  for (const auto& [factor, count] : x.bottom) append(facts, show(factor, kPlus));
  return facts;
}

Facts Place::show_defined(const Fraction& x) {
  Facts facts = show_below(x);
  for (const Unknown& u : x.unknowns(true)) {
    for (std::size_t i = 0; u.atom && i < u.atom->arguments.size(); ++i) {
      const Fraction& a = u.atom->arguments[i];
      append(facts, u.is(kLog)            ? show(a, kPlus)
                    : u.is(kLambertLower) ? show(a, kMinus)
                                          : show_below(a));
    }
  }
  return facts;
}

void Place::note_parts(const Polynomial& p, Signs signs) {
  Facts why = show(p, signs);
  Factors positive;
  const Polynomial rest = region_.without_factors(p, positive);
  for (const auto& [factor, count] : positive) append(why, show(factor, kPlus));
  if (!positive.empty() && !rest.constant()) {
    const auto [scale, core] = Cored(rest);
    const Term w = term_of(p) * inverse_term(number_term(scale) * product_term(positive));
    note(rest, {signs, {combined(why, w, scaled(signs, scale), term_of(core))}});
  }
  // A root that is not 0 is that of a positive number.
  if (!rest.constant() && (signs & kNil) == 0) ++positive[Cored(rest).core];
  for (const auto& [factor, count] : positive) {
    const std::optional<Fraction> a = argument_in(factor, kSqrt);
    if (!a || is_among(sign_of(a->top, kPlus, kNone).set, kPlus)) continue;
    const Term square = term_of(*a);
    const Theorem inner =
        law("root_is_positive", {square}, show(factor, kPlus), signed_as(kPlus, square));
    const auto [scale, core] = Cored(a->top);
    note(a->top, {kPlus,
                  {combined({inner}, square * number_term(1 / scale), scaled(kPlus, scale),
                            term_of(core))}});
    note_parts(a->top, kPlus);
  }
}

/// Keeps the strongest bound in each direction, rounded if the direction is whole.
void Place::record(const Polynomial& p, Signs signs) {
  const auto [q, c] = as_bound(p);
  Bound bound{c, Sign{signs, show(p, signs)}};
  const Rational whole = signs == kPlus ? -floor(-bound.constant) - 1 : floor(bound.constant);
  if (is_whole(q) && whole != bound.constant) {
    const Term x = term_of(q + whole);
    const Term w = term_of(q + bound.constant) + number_term(whole + 1 - bound.constant);
    const Theorem above = combined(bound.sign.why, w, kPlus, x + number_term(1));
    const Theorem rounded =
        law("rounding_law", {x}, whole_variables(x) + Facts{above}, signed_as(kAtLeast, x));
    const auto [scale, core] = Cored(q + whole);
    const Theorem of_core =
        combined({rounded}, x * number_term(scale), scaled(kAtLeast, scale), term_of(core));
    bound = Bound{whole, Sign{kAtLeast, {of_core}}};
  }
  const auto strength = [](const Bound& b) { return std::pair(b.constant, b.sign.set != kPlus); };
  const auto [kept, is_new] = bounds_.try_emplace(q, bound);
  if (strength(bound) < strength(kept->second)) kept->second = bound;
}

void Place::know(const Condition& c, const Facts& why, Region::Role role) {
  const Polynomial& p = c.x.top;
  note(p, {signs_of(c), why});
  if (region_.shows(c.negated())) show(p, 0);
  if (!p.constant()) {
    note_parts(p, signs_of(c));
    Factors positive;
    for (const Polynomial& one : {p, region_.without_factors(p, positive)})
      if (!one.constant()) record(one, signs_of(c));
  }
  region_ = region_.with(c, role);
  tried_.clear();
}

void Place::assume(const Condition& c) {
  if (region_.shows(c)) return know(c, show(c.x.top, signs_of(c)));
  const Formula hypothesis = formula_of(c);
  assumed_.emplace(hypothesis, Cored(c.x.top).core);
  know(c, {assumption(hypothesis)}, Region::kAssumed);
}

const Polynomial* Place::assumed_in(const Formula& hypothesis) const {
  const auto found = assumed_.find(hypothesis);
  return found != assumed_.end() ? &found->second : nullptr;
}

Walls Place::walls_of(const Fraction& x) {
  Walls walls;
  const Variables variables = x.variables();
  for (const auto& [v, range] : region_.box) {
    if (!variables.test(v)) continue;
    walls.box[v] = range;
    for (const auto& [end, side] : {std::pair(range.lo, kAtLeast), std::pair(range.hi, kAtMost)}) {
      if (!end) continue;
      const Polynomial offset = Polynomial::of(v) - *end;
      const Facts why = by_bound(side == kAtLeast ? offset : -offset).why;
      walls.theorems.emplace(std::pair(v, side),
                             combined(why, term_of(offset), side, wall_term(v, *end)));
    }
  }
  return walls;
}

std::vector<Code> Place::box_code(const Walls& walls, const Fraction& x, long bits, Facts& facts) {
  const Variables variables = x.variables();
  std::vector<Code> ranges;
  for (const auto& entry : walls.box) {
    const std::size_t v = entry.first;
    const auto end = [&](const std::optional<Rational>& at, Signs side) {
      if (!at) return word("None");
      facts.push_back(walls.theorems.at({v, side}));
      return some(Code(Code::kInline, "Ratio", ratio_of(*at)));
    };
    if (!variables.test(v)) continue;
    const Code lo = end(entry.second.lo, kAtLeast);
    ranges.push_back(pair_of(variable_code(v), pair_of(lo, end(entry.second.hi, kAtMost))));
  }
  return {word(std::to_string(bits + kSpareBits)), list_of(std::move(ranges))};
}

std::optional<Theorem> Place::enclose(const Polynomial& p, const Walls& walls, long bits) {
  const Interval x = BoxEnclosure(walls.box, bits)(p);
  Signs set = kAnySign;
  if (x.is_at_least(0)) set &= x.is_positive() ? kPlus : kAtLeast;
  if (x.is_at_most(0)) set &= (-x).is_positive() ? kMinus : kAtMost;
  if (set == kAnySign) return std::nullopt;
  const auto [scale, core] = Cored(p);
  const Formula claim = signed_as(scaled(set, scale), term_of(core));
  Facts facts = show_defined(core);
  std::vector<Code> arguments = box_code(walls, core, bits, facts);
  arguments.insert(arguments.end(), claim.parts().begin(), claim.parts().end());
  return by_rule("on_box", facts, std::move(arguments), claim);
}

}  // namespace armbound::coq
