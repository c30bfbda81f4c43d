// The rules `monotone`, `minimum`, `induction` and `descent`. Their premises are about the variable
// v anywhere on its way, so the point from which it starts takes another name while the rule is
// applied.

#include "src/export/claims/target.hpp"

namespace armbound::coq {
namespace {

constexpr std::size_t kStart = kVariables;

using Signed = std::vector<std::pair<Fraction, Signs>>;

Term ahead(bool is_up, const Term& a, const Term& b) { return is_up ? b - a : a - b; }

/// One end of the way, as a step lists it.
struct End {
  std::vector<Fraction> given;
  bool is_up;
  /// Empty if it is infinite.
  std::optional<Fraction> at;
  /// That the claim's term does not end below 0; and if it is by value, that it is not there.
  std::optional<Theorem> reaches;
  std::optional<Theorem> there;

  [[nodiscard]] Code place_code() const { return at ? some(term_of(*at)) : word("None"); }
  [[nodiscard]] Code limit_code() const {
    return {Code::kInline, "Limit", {boolean(is_up), place_code()}};
  }
  /// That x is short of it, if it is finite.
  [[nodiscard]] Formula before(const Term& x) const {
    return signed_as(kPlus, ahead(is_up, x, term_of(*at)));
  }
};

class Way {
 public:
  Way(Target& target, const Proof& proof)
      : place_(target.place),
        claim_(target.claim.value()),
        v_(variable_in(proof->step.terms.at(0))),
        moving_(variable_term(v_)),
        start_(variable_term(kStart)),
        f_(term_of(claim_.x)) {
    for (const std::vector<Fraction>& given : proof->step.lists) {
      End end{given, infinite_sign(given.at(0)) > 0};
      if (infinite_sign(given[0]) == 0) {
        end.at = admit(place_, given[0]).value;
        const Signs meets = claim_.is_strict || given.size() > 1 ? 0 : kNil;
        end.is_up =
            region().decide(*end.at - Fraction::of(v_), {kPlus | meets, kMinus | meets}) == 0;
      }
      const Proof& premise = proof->premises.at(ends_.size());
      if (proof->step.rule == "induction")
        end.there = prove_left(place_, at(*end.at), signs_of(claim_), premise);
      else
        given.size() > 1 ? by_limit(end, premise) : by_value(end, premise);
      ends_.push_back(std::move(end));
    }
  }

  Theorem monotone(const Proof& premise) {
    const End& end = ends_.at(0);
    const Fraction rate = slope(region(), claim_.x, v_);
    const Theorem sign =
        prove_left(place_, Equation(rate), scaled(signs_of(claim_), end.is_up ? -1 : 1), premise);
    const Theorem all = both(derives(place_, claim_.x, v_, rate), sign);
    return concluded("monotone", moved(all, [&](const Formula& h) { return on_way(h, end); }),
                     {end.limit_code(), f_, term_of(rate)});
  }

  Theorem minimum(const Proof& premise) {
    const Fraction rate = slope(region(), claim_.x, v_);
    const Fraction bend = slope(region(), rate, v_);
    const Theorem first = derives(place_, claim_.x, v_, rate);
    const Theorem smooth = both(first, derives(place_, rate, v_, bend));
    const Theorem level = concave(
        {{rate, kAtLeast}, {rate, kAtMost}, {claim_.x, others(signs_of(claim_))}}, bend, premise);
    const Theorem all = moved(both(smooth, level), [&](const Formula& h) {
      const Formula is_above = onward(ends_[1]);
      const Theorem below = combined({assumption(negation_of(is_above))}, -is_above[1], kAtLeast,
                                     onward(ends_[0])[1]);
      return either(is_above, on_way(h, ends_[1]), granted(on_way(h, ends_[0]), below));
    });
    return concluded(
        "minimum", all,
        {ends_[0].place_code(), ends_[1].place_code(), f_, term_of(rate), term_of(bend)});
  }

  Theorem induction(const Proof& premise) {
    const End& end = ends_.at(0);
    const Signs s = signs_of(claim_);
    const Equation next = one_step_on(end);
    const Theorem step = given_left(
        Target(place_, signed_as(s, f_), nullptr), next, s,
        [&](Target& inner) { return prove_left(inner.place, Equation(claim_.x), s, premise); });
    const Theorem all = moved(supposing(signed_as(s, next.left), step),
                              [&](const Formula& h) { return on_way(h, end); });
    const Term last = term_of(*end.at);
    return concluded("by_induction", all, {boolean(end.is_up), last, f_},
                     Facts{*end.there} + whole_variables(last));
  }

  Theorem descent(const Proof& premise) {
    const End& end = ends_.at(0);
    const Equation fall = admit(place_, claim_.x) - one_step_on(end);
    const Theorem falls = prove_left(place_, fall, signs_of(claim_), premise);
    return concluded("descent", moved(falls, [&](const Formula& h) { return on_way(h, end); }),
                     {boolean(end.is_up), is_whole(), f_});
  }

 private:
  /// The claim's term at another value of v.
  Equation at(const Fraction& value) { return admit(place_, claim_.x, {{v_, Equation(value)}}); }
  [[nodiscard]] const Region& region() const { return place_.region(); }
  [[nodiscard]] Theorem at_start(const Theorem& t) const { return instance({{v_, start_}}, t); }
  [[nodiscard]] Facts at_start(Facts facts) const {
    for (Theorem& fact : facts) fact = at_start(fact);
    return facts;
  }
  /// That v is at the start, or beyond it towards the end.
  [[nodiscard]] Formula onward(const End& end) const {
    return signed_as(kAtLeast, ahead(end.is_up, start_, moving_));
  }
  [[nodiscard]] Code is_whole() const { return boolean(v_ >= kFirstWhole); }
  [[nodiscard]] Formula reaching(const End& end) const {
    return joined("Reaches", {variable_code(v_), end.limit_code(), is_whole(), f_});
  }
  [[nodiscard]] Equation one_step_on(const End& end) {
    return at(Fraction::of(v_) + Rational(end.is_up ? 1 : -1));
  }
  static Theorem both(const Theorem& a, const Theorem& b) {
    return evident({a, b}, joined("And", {a.claim, b.claim}));
  }
  /// How far v is from the end; or, if that is infinite, how far it has come.
  [[nodiscard]] Equation gap_to(const End& end) const {
    const Equation v(Fraction::of(v_));
    if (!end.at) return end.is_up ? v : -v;
    return end.is_up ? Equation(*end.at) - v : v - Equation(*end.at);
  }

  /// The signs at an end that make x continuous there.
  [[nodiscard]] Signed continuity(const Fraction& x) const {
    Signed needs;
    const auto require = [&](const Fraction& part, Signs s) {
      if (part.varies(v_)) needs.emplace_back(part, s);
    };
    const auto require_below = [&](const Fraction& part) {
      for (const auto& [factor, count] : part.bottom) require(factor, kApart);
    };
    require_below(x);
    for (const Unknown& u : x.unknowns(true)) {
      if (u.atom) std::ranges::for_each(u.atom->arguments, require_below);
      if (u.is(kLog) || u.is(kLambertLower))
        require(u.atom->arguments[0], u.is(kLog) ? kPlus : kMinus);
    }
    return needs;
  }

  Facts shown_at(Place& place, const Fraction& end, const Signed& needs) const {
    Facts facts;
    for (const auto& [x, s] : needs)
      facts.push_back(left_sign(place, admit(place, x, {{v_, Equation(end)}}), s));
    return facts;
  }

  void by_value(End& end, const Proof& premise) {
    end.there = prove_left(place_, at(*end.at), kAtLeast, premise);
    end.reaches = by_rule(
        "by_value", at_start(Facts{*end.there} + shown_at(place_, *end.at, continuity(claim_.x))),
        {variable_code(v_), boolean(end.is_up), term_of(*end.at), f_}, reaching(end));
  }

  void by_limit(End& end, const Proof& premise) {
    const Equation radius(admit(place_, end.given.at(1)).value);
    const Fraction& g = end.given.at(2);
    const Equation scale(admit(place_, end.given.at(3)).value);
    const Equation rate(admit(place_, end.given.at(4)).value);
    const bool is_slow = region().decide(rate.value, {kPlus, kMinus}) == 1;
    const Equation gap = gap_to(end);
    const Equation inside = end.at ? radius - gap : gap * radius - Equation(Fraction(Rational(1)));

    const Term distance = end.at ? gap.left : inverse_term(gap.left);
    const Term gauge =
        called("Power", {is_slow ? -call_term(kLog, {distance}) : distance, rate.left});
    const Term below = replaced(term_of(g), {{v_, end.at ? moving_ : distance}});
    const Fraction last = end.at.value_or(Fraction());
    Signed needs = continuity(g);
    needs.emplace_back(g, kAtLeast);
    std::vector<Formula> of_g;
    for (const auto& [x, s] : needs)
      of_g.push_back(signed_as(s, replaced(term_of(x), {{v_, term_of(last)}})));
    const Formula near = nested("And", of_g, signed_as(kAtLeast, f_ - below + scale.left * gauge));
    const Target::Test test = [&](Target& now) {
      Place& place = now.place;
      const Equation d = end.at ? gap : reciprocal(place, gap);
      const Equation base = is_slow ? -call(place, kLog, {d}) : d;
      const Equation lower = admit(place, g, end.at ? Images() : Images{{v_, d}});
      const Equation excess = admit(place, claim_.x) - lower + scale * raised(place, base, rate);
      const Theorem bounded = left_sign(place, reduced(place, excess), kAtLeast);
      return evident(Facts{bounded} + shown_at(place, last, needs), near);
    };
    const Theorem bound = given_left(Target(place_, near, test), gap, kPlus, [&](Target& inner) {
      return given_left(inner, inside, kPlus,
                        [&](Target& innermost) { return prove(innermost, premise); });
    });
    const std::set<Formula> way{signed_as(kPlus, gap.left), signed_as(kPlus, inside.left),
                                onward(end)};
    const Theorem all = moved(
        bound, [&](const Formula& h) { return way.contains(h) ? assumption(h) : on_way(h, end); });

    Facts facts =
        place_.show(radius.value, kPlus) + place_.show(rate.value, is_slow ? kMinus : kPlus);

    if (end.at) facts.push_back(left_sign(place_, gap, kPlus));
    end.reaches = along("by_limit", at_start(facts), all,
                        {end.limit_code(), f_, radius.left, term_of(g), scale.left, rate.left,
                         boolean(is_slow), is_whole(), list_of(of_g)},
                        reaching(end));
  }

  /// That these signs imply a negative `bend`.
  Theorem concave(const Signed& level, const Fraction& bend, const Proof& premise) {
    const std::function<Theorem(Target&, std::size_t)> from = [&](Target& now, std::size_t i) {
      if (i == level.size()) return prove_left(now.place, Equation(bend), kMinus, premise);
      return given_left(now, Equation(level[i].first), level[i].second,
                        [&](Target& inner) { return from(inner, i + 1); });
    };
    Target target(place_, signed_as(kMinus, term_of(bend)), nullptr);
    Theorem result = from(target, 0);
    for (std::size_t i = level.size(); i-- > 0;)
      result = supposing(signed_as(level[i].second, term_of(level[i].first)), result);
    return result;
  }

  /// A hypothesis is linear in v, so it holds between the start and the end.
  Theorem on_way(const Formula& hypothesis, const End& end) {
    if (hypothesis.is("Whole")) return assumption(hypothesis);
    const Polynomial* p = place_.assumed_in(hypothesis);
    insist(p != nullptr, "a hypothesis is not one of the region's");
    const Signs weak = signs_in(hypothesis) | kNil;
    const Theorem first = assumption(replaced(hypothesis, {{v_, start_}}));
    const Term come = onward(end)[1];
    Facts facts{first, assumption(onward(end))};
    if (!end.at) {
      const Fraction gain = p->coefficients(v_).at(1) * Rational(end.is_up ? 1 : -1);
      facts.push_back(at_start(left_sign(place_, admit(place_, gain), weak)));
      return combined(facts, first.claim[1] + term_of(gain) * come, signs_in(hypothesis),
                      hypothesis[1]);
    }
    const Theorem last = left_sign(place_, admit(place_, *p, {{v_, Equation(*end.at)}}), weak);
    const Term left = end.before(moving_)[1];
    append(facts, {at_start(last), assumption(end.before(moving_))});
    const Term mean = (first.claim[1] * left + last.claim[1] * come) * inverse_term(come + left);
    return combined(facts, mean, signs_in(hypothesis), hypothesis[1]);
  }

  [[nodiscard]] Theorem moved(const Theorem& t,
                              const std::function<Theorem(const Formula&)>& carry) const {
    return granted(t, [&](const Formula& h) {
      return has_variable(h, v_) ? std::optional(carry(h)) : std::nullopt;
    });
  }

  /// A rule of the way, which does away with the hypotheses about v.
  Theorem along(const char* rule, const Facts& facts, const Theorem& premise,
                std::vector<Code> arguments, const Formula& claim) const {
    arguments.insert(arguments.begin(), {premise.proof, variable_code(v_), start_});
    Theorem result = by_rule(rule, facts, arguments, claim);
    for (const Formula& h : premise.given)
      if (!has_variable(h, v_)) result.given.insert(h);
    return result;
  }

  Theorem concluded(const char* rule, const Theorem& premise, std::vector<Code> arguments,
                    const Facts& more = {}) {
    Facts facts = at_start(more + whole_variables(moving_));
    for (const End& end : ends_) {
      if (end.reaches) facts.push_back(*end.reaches);
      if (end.at) facts.push_back(assumption(end.before(start_)));
    }
    arguments.push_back(boolean(claim_.is_strict));
    const Formula claim = signed_as(signs_of(claim_), f_);
    Theorem result = instance({{kStart, moving_}}, along(rule, facts, premise, arguments,
                                                         replaced(claim, {{v_, start_}})));
    for (const End& end : ends_) {
      if (!end.at) continue;
      const Equation gap = gap_to(end);
      if (region().shows({gap.value, true})) {
        result = granted(result, left_sign(place_, gap, kPlus));
        continue;
      }
      const Formula is_short = end.before(moving_);
      const Term at = term_of(*end.at);
      const Facts closed{assumption(negation_of(is_short)), left_sign(place_, gap, kAtLeast)};
      const Theorem no_gap = combined(closed, end.is_up ? -gap.left : gap.left, kNil, moving_ - at);
      const Theorem same = congruence(f_, v_, evident({no_gap}, compared(kNil, moving_, at)));
      result = either(is_short, result, transferred(same, {*end.there}, kAtLeast, f_));
    }
    return core_sign(place_, Equation(claim_.x), result);
  }

  Place& place_;
  const Condition claim_;
  const std::size_t v_;
  const Term moving_;
  const Term start_;
  const Term f_;
  std::vector<End> ends_;
};

}  // namespace

Theorem follow_monotone(Target& target, const Proof& proof) {
  return Way(target, proof).monotone(proof->premises.at(1));
}

Theorem follow_minimum(Target& target, const Proof& proof) {
  return Way(target, proof).minimum(proof->premises.at(2));
}

Theorem follow_induction(Target& target, const Proof& proof) {
  return Way(target, proof).induction(proof->premises.at(1));
}

Theorem follow_descent(Target& target, const Proof& proof) {
  return Way(target, proof).descent(proof->premises.at(1));
}

}  // namespace armbound::coq
