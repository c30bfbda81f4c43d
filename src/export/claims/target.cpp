// The rules of logic and algebra.

#include "src/export/claims/target.hpp"

#include "bounds/prover/elementary.hpp"

namespace armbound::coq {
namespace {

constexpr double kCoveringSeconds = 60;

Condition condition_of(const Fraction& x, Signs s) {
  return {(s & kMinus) != 0 ? -x : x, (s & kNil) == 0};
}

Condition admitted(Place& place, const Condition& c) {
  return {admit(place, c.x).value, c.is_strict};
}

/// The claim, from the same sign of another value of its term.
Theorem by_other_value(Target& target, const Equation& other, const Theorem& of_core) {
  if (other.value == target.claim->x) return of_core;
  const Theorem of_term = left_sign(target.place, other, signs_of(*target.claim), of_core);
  return core_sign(target.place, Equation(target.claim->x), of_term);
}

Theorem follow_evident(Target& target, const Proof& /*proof*/) {
  if (!target.claim) return target.test(target);
  if (target.place.region().shows(*target.claim)) return target.place.prove(*target.claim);
  const Equation afresh = admit(target.place, target.claim->x);
  return by_other_value(target, afresh,
                        target.place.prove({afresh.value, target.claim->is_strict}));
}

Theorem follow_evaluate(Target& target, const Proof& /*proof*/) { return target.evaluate(target); }

Target::Test by(const Proof& proof) {
  return [proof](Target& target) { return prove(target, proof); };
}

Theorem follow_cases(Target& target, const Proof& proof) {
  const Condition c = admitted(target.place, proof->step.conditions.at(0));
  return split(target, c, by(proof->premises.at(0)), by(proof->premises.at(1)));
}

Theorem follow_have(Target& target, const Proof& proof) {
  const Condition c = admitted(target.place, proof->step.conditions.at(0));
  target.place.know(c, {prove(Target(target.place, c), proof->premises.at(0))});
  return prove(std::move(target), proof->premises.at(1));
}

/// A lemma's last condition from those from `next` on, all as they are written.
Theorem lemma_from(Place place, const Proof& proof, std::size_t next) {
  const std::vector<Condition>& all = proof->step.conditions;
  const Target::Test test = [&all, next](Target& now) {
    for (std::size_t i = next; i + 1 < all.size(); ++i) {
      const Equation e = admit(now.place, all[i].x);
      const Condition c{e.value, all[i].is_strict};
      if (now.place.region().shows(c)) continue;
      now.place.know(c, {core_sign(now.place, e, assumption(signed_as(signs_of(c), e.left)))});
    }
    return left_sign(now.place, admit(now.place, all.back().x), signs_of(all.back()));
  };
  Target target(std::move(place), signed_as(signs_of(all.back()), term_of(all.back().x)), test);
  try {
    proving::admit(target.place.region(), all[next].x);
  } catch (const Need&) {
    return prove(std::move(target), proof->premises.at(0));
  }
  const Equation e = admit(target.place, all[next].x);
  if (next + 1 == all.size())
    return prove_left(target.place, e, signs_of(all[next]), proof->premises.at(0));
  return given_left(target, e, signs_of(all[next]),
                    [&](Target& inner) { return lemma_from(inner.place, proof, next + 1); });
}

Theorem follow_lemma(Target& target, const Proof& proof) {
  Place& place = target.place;
  const Step& step = proof->step;
  Images images;
  Replacements values;
  for (std::size_t i = 0; i < step.terms.size(); i += 2) {
    const Equation value(admit(place, step.terms.at(i + 1)).value);
    images.insert_or_assign(variable_in(step.terms[i]), value);
    values.insert_or_assign(variable_in(step.terms[i]), value.left);
  }
  const Condition& last = step.conditions.back();
  const Theorem general = concluding(signed_as(signs_of(last), term_of(last.x)),
                                     [&] { return lemma_from(place.everywhere(), proof, 0); });
  std::map<Formula, const Condition*> written;
  for (const Condition& one : step.conditions)
    written.emplace(replaced(signed_as(signs_of(one), term_of(one.x)), values), &one);
  const Theorem used = granted(instance(values, general), [&](const Formula& f) {
    if (f.is("Whole")) return evident(whole_variables(f), f);
    const Condition& one = *written.at(f);
    return left_sign(place, admit(place, one.x, images), signs_of(one));
  });
  const Equation conclusion = admit(place, last.x, images);
  place.know({conclusion.value, last.is_strict}, {core_sign(place, conclusion, used)});
  return prove(std::move(target), proof->premises.at(1));
}

Theorem follow_replace(Target& target, const Proof& proof) {
  Place& place = target.place;
  const std::vector<Fraction>& terms = proof->step.terms;
  Images images;
  for (std::size_t i = 0; i < terms.size(); i += 2) {
    const Equation old(admit(place, terms[i]).value);
    images.insert_or_assign(unknown_in(old.value),
                            as(place, old, admit(place, terms.at(i + 1)).value));
  }
  for (auto& [rank, value] : target.values)
    value = through(place, settled(place, value), admit(place, value.value, images));
  std::function<void(const Condition&)> learn;
  const auto restated = [&](const Fraction& x) {
    for (const auto& [factor, count] : x.bottom) learn({factor, true});
    for (const Unknown& u : x.unknowns(false))
      if (u.is(kLog) || u.is(kSqrt)) learn({u.atom->arguments[0], u.is(kLog)});
    return admit(place, x, images);
  };
  learn = [&](const Condition& fact) {
    const Equation now = restated(fact.x);
    if (now.value == fact.x) return;
    const Theorem before = left_sign(place, Equation(fact.x), signs_of(fact));
    place.know({now.value, fact.is_strict}, {core_sign(place, now, before)});
  };
  std::ranges::for_each(std::vector(place.region().facts), learn);
  if (!target.claim) return prove(std::move(target), proof->premises.at(0));
  const Equation claim = restated(target.claim->x);
  const Target next(place, {claim.value, target.claim->is_strict});
  return by_other_value(target, claim, prove(next, proof->premises.at(0)));
}

Theorem follow_law(Target& target, const Proof& proof) {
  const Unknown u = unknown_in(proof->step.terms.at(0));
  std::vector<Fraction> arguments;
  for (const Fraction& x : u.atom->arguments) arguments.push_back(admit(target.place, x).value);
  know_laws(target.place, *u.atom->function, arguments);
  return prove(std::move(target), proof->premises.at(0));
}

/// Throws the contradiction: the sum of the products is positive, and is 0.
[[noreturn]] void refute(Place& place,
                         const std::vector<std::vector<std::pair<Fraction, long>>>& products) {
  const Region& region = place.region();
  Equation sum{Fraction()};
  Facts facts;
  bool is_positive = false;
  for (const auto& factors : products) {
    const auto is_zero = [&](const auto& factor) { return region.signs(factor.first) == kNil; };
    const auto may_be_zero = [&](const auto& factor) {
      return (region.signs(factor.first) & kNil) != 0;
    };
    const bool vanishes = std::ranges::any_of(factors, is_zero);
    const bool is_first = !is_positive && std::ranges::none_of(factors, may_be_zero);
    is_positive = is_positive || is_first;
    Equation product{Fraction(Rational(1))};
    for (const auto& [x, count] : factors) {
      const Signs weak = vanishes         ? (region.signs(x) == kNil ? kNil : kAnySign)
                         : count % 2 == 0 ? kAnySign
                                          : kAtLeast;
      append(facts, place.show(x, is_first ? weak & kApart : weak));
      product = product * to_the(Equation(x), count);
    }
    sum = sum + product;
  }
  const Theorem above = evident(facts, signed_as(kPlus, sum.left));
  place.know({Fraction(), true}, {core_sign(place, as(place, sum, Fraction()), above)});
  throw Unproved("the products do not add up to a contradiction");
}

Theorem follow_identity(Target& target, const Proof& proof) {
  const Equation afresh = admit(target.place, target.claim.value().x);
  std::vector<std::vector<std::pair<Fraction, long>>> products;
  for (const std::vector<Fraction>& list : proof->step.lists) {
    auto& factors = products.emplace_back();
    for (const Fraction& x : std::set(list.begin(), list.end()))
      factors.emplace_back(admit(target.place, x).value, std::ranges::count(list, x));
  }
  const Condition c{afresh.value, target.claim->is_strict};
  const Theorem holds = split(
      Target(target.place, c), c, [&](Target& now) { return now.place.prove(c); },
      [&](Target& now) -> Theorem { refute(now.place, products); });
  return by_other_value(target, afresh, holds);
}

/// Coq gets another proof of the same goal, by the other rules.
Theorem follow_covering(Target& target, const Proof& proof) {
  const Goal goal{target.place.region(), target.claim};
  const Proof other = without_covering(goal, proof->step, Deadline(kCoveringSeconds));
  if (!other) {
    throw InputError(
        "a step by the rule 'covering' cannot be exported: no proof of it by the other "
        "rules was found within {} s",
        kCoveringSeconds);
  }
  return prove(std::move(target), other);
}

}  // namespace

Target::Target(Place where, const Condition& c)
    : place(std::move(where)), conclusion(formula_of(c)), claim(c) {}

Target::Target(Place where, Formula formula, Test closing)
    : place(std::move(where)), conclusion(std::move(formula)), test(std::move(closing)) {}

Theorem split(const Target& target, const Condition& c, const Target::Test& if_so,
              const Target::Test& if_not) {
  const auto branch = [&](const Condition& one, const Target::Test& then) {
    return concluding(target.conclusion, [&] {
      Target inner = target;
      inner.place.assume(one);
      return then(inner);
    });
  };
  const Region& region = target.place.region();
  if (region.shows(c)) return branch(c, if_so);
  if (region.shows(c.negated())) return branch(c.negated(), if_not);
  const Theorem first = branch(c, if_so);
  return either(formula_of(c), first, branch(c.negated(), if_not));
}

Theorem given_left(Target target, const Equation& e, Signs s, const Target::Test& then) {
  const Theorem of_value = core_sign(target.place, e, assumption(signed_as(s, e.left)));
  const Condition c = condition_of(e.value, s);
  // An evident condition adds no hypothesis, and one that the place has already must stay.
  const bool is_new = !target.place.region().shows(c);
  const Theorem inner = concluding(target.conclusion, [&] {
    if (c.x.top.constant())
      target.place.know(c, {of_value});
    else
      target.place.assume(c);
    return then(target);
  });
  return is_new ? granted(inner, of_value) : inner;
}

Theorem prove_left(Place& place, const Equation& e, Signs s, const Proof& proof) {
  return left_sign(place, e, s, prove(Target(place, condition_of(e.value, s)), proof));
}

Theorem prove(Target target, const Proof& proof) {
  static const std::map<std::string, Theorem (*)(Target&, const Proof&)> rules{
      {"evident", follow_evident},
      {"evaluate", follow_evaluate},
      {"cases", follow_cases},
      {"have", follow_have},
      {"lemma", follow_lemma},
      {"replace", follow_replace},
      {"law", follow_law},
      {"identity", follow_identity},
      {"covering", follow_covering},
      {"bisection", follow_bisection},
      {"monotone", follow_monotone},
      {"minimum", follow_minimum},
      {"induction", follow_induction},
      {"descent", follow_descent},
      {"defined", follow_defined},
      {"split", follow_split}};
  const std::string& name = proof->step.rule;
  const auto rule = rules.find(name);
  if (rule == rules.end()) throw InputError("a proof by the rule '{}' cannot be exported", name);
  const Formula conclusion = target.conclusion;
  Theorem theorem = concluding(conclusion, [&] { return rule->second(target, proof); });
  if (name != "evident") theorem.proof = remarked(theorem.proof, "(* by " + name + " *)");
  return theorem;
}

}  // namespace armbound::coq
