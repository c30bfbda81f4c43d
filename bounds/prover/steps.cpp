// How the search applies rules, and proves what they need on the way.

#include <algorithm>

#include "bounds/prover/tactics/tactics.hpp"

namespace armbound::inline proving {
namespace {

Step step_on(const char* rule, const Condition& condition) {
  Step step{rule};
  step.conditions.push_back(condition);
  return step;
}

/// The claim is a fact, times a number, plus what is evident.
Proof by_one_fact(Search& search, const Goal& goal) {
  const Polynomial& p = goal.claim->x.top;
  for (const Condition& fact : goal.region.facts) {
    std::set<Rational> scales;
    for (const auto& [monomial, coefficient] : fact.x.top.terms()) {
      const auto same = p.terms().find(monomial);
      if (!monomial.empty() && same != p.terms().end() && same->second / coefficient > 0)
        scales.insert(same->second / coefficient);
    }
    for (const Rational& scale : scales) {
      const Fraction rest = p - fact.x.top * scale;
      if (!goal.region.shows({rest, goal.claim->is_strict && !fact.is_strict})) continue;
      Step step{"identity"};
      step.lists = {{scale, fact.x}, {rest}, {Fraction(-p)}};
      return search.apply(goal, step);
    }
  }
  return nullptr;
}

}  // namespace

Proof evidently(const Goal& goal) {
  return attempt([&] {
    premises(goal, {"evident"});
    return tree_of({"evident"});
  });
}

Proof Search::plainly(const Goal& goal) {
  if (Proof proof = evidently(goal)) return proof;
  if (!goal.claim) return unfold(goal, 0, closing(), closing());
  if (Proof proof = by_one_fact(*this, goal)) return proof;
  const Tactic afresh = [&](const Goal& read) {
    const Proof proof = evidently(read);
    return proof ? proof : by_products(*this, read, 2);
  };
  const Proof proof = apply(goal, {"replace"}, {afresh});
  return proof ? proof : by_factors(*this, goal, closing());
}

Proof Search::apply(const Goal& goal, const Step& step, const std::vector<Tactic>& tactics) {
  return step_with_needs(goal, step, tactics, 0);
}

Proof Search::step_with_needs(const Goal& goal, const Step& step,
                              const std::vector<Tactic>& tactics, int needs) {
  const Adjustment nested = deeper();
  std::vector<Goal> goals;
  try {
    goals = premises(goal, step);
  } catch (const Need& need) {
    if (needs == kMostNeeds) return nullptr;
    return supply(goal, need, [&](const Goal& richer) {
      return step_with_needs(richer, step, tactics, needs + 1);
    });
  } catch (const Unproved&) {
    return nullptr;
  }
  std::vector<Proof> proofs;
  for (const Goal& premise : goals) {
    const Tactic& tactic = tactics.at(std::min(proofs.size(), tactics.size() - 1));
    if (!proofs.emplace_back(attempt([&] { return tactic(premise); }))) return nullptr;
  }
  return tree_of(step, std::move(proofs));
}

Proof Search::supply(const Goal& goal, const Need& need, const Tactic& then) {
  if (need.cases.empty()) return by_defining(*this, goal, unknown_in(need.x), then);
  if (need.x.constant()) return nullptr;
  Scene scene = scene_of(goal, need.x.variables());
  const auto conditions = conditions_for(need, scene.samples);
  if (!conditions ||
      std::ranges::all_of(*conditions, [&](const Condition& c) { return goal.region.shows(c); }))
    return nullptr;
  // A closed end, at which it is 0, is a case of its own.
  if (const auto edge = conditions->front().is_strict ? closed_end_at(scene, need.x) : std::nullopt)
    return cases(goal, {*edge, true}, then, solving(side_depth_));
  std::vector<Task> tasks;
  for (const Condition& one : *conditions) tasks.emplace_back(one, solving(side_depth_));
  return have(goal, tasks, then);
}

Proof Search::cases(const Goal& goal, const Condition& one, const Tactic& if_so,
                    const Tactic& if_not) {
  const Adjustment nested = deeper();
  if (goal.region.shows(one)) return if_so(goal);
  if (goal.region.shows(one.negated())) return if_not(goal);
  const auto unless_empty = [](const Tactic& tactic) {
    return [&tactic](const Goal& part) {
      return part.region.is_empty ? evidently(part) : tactic(part);
    };
  };
  return apply(goal, step_on("cases", one), {unless_empty(if_so), unless_empty(if_not)});
}

Proof Search::by_sign(const Goal& goal, const Fraction& x, const Tactic& each) {
  return cases(goal, {x, true}, each, [&](const Goal& rest) {
    return cases(rest, {-x, true}, each, each);
  });
}

Proof Search::have(const Goal& goal, const std::vector<Task>& tasks, const Tactic& then) {
  auto next = std::ranges::find_if(tasks, [&](const Task& task) {
    // A term that is not yet admitted may hold what has no value.
    return !attempt([&] {
      return goal.region.shows({admit(goal.region, task.first.x), task.first.is_strict});
    });
  });
  if (next == tasks.end()) return then(goal);
  const Tactic rest = [&](const Goal& richer) {
    return have(richer, {next + 1, tasks.end()}, then);
  };
  return apply(goal, step_on("have", next->first), {next->second, rest});
}

Proof Search::have_factors(const Goal& goal, std::vector<Polynomial> positive, const Tactic& then) {
  std::erase_if(positive, [&](const Polynomial& p) {
    Factors found;
    return goal.region.without_factors(p, found).constant() && goal.region.shows({p, true});
  });
  if (positive.empty()) return then(goal);
  const Condition last{positive.back(), true};
  positive.pop_back();
  return apply(goal, step_on("have", last), {solving(side_depth_), [&](const Goal& richer) {
                                               return have_factors(richer, positive, then);
                                             }});
}

Proof Search::combine(const Goal& goal, std::vector<std::vector<Fraction>> products) {
  Step step{"identity"};
  step.lists = std::move(products);
  step.lists.push_back({-goal.claim->x});
  const Proof proof = apply(goal, step);
  return proof ? proof : plainly(goal);
}

Proof Search::open(const Goal& goal, const Lemma& lemma, std::size_t assumed, const Tactic& inner) {
  if (goal.region.is_empty) return evidently(goal);
  if (goal.claim) return inner(goal);
  if (assumed == lemma.given.size())
    return apply(goal, step_on("have", lemma.claim), {inner, closing()});
  const Tactic next = [&](const Goal& part) { return open(part, lemma, assumed + 1, inner); };
  const Condition& one = lemma.given[assumed];
  if (attempt([&] { return goal.region.shows({admit(goal.region, one.x), one.is_strict}); }))
    return next(goal);
  return apply(goal, step_on("cases", one), {next, closing()});
}

Proof Search::use(const Goal& goal, const Lemma& lemma, const Tactic& inner, const Tactic& then) {
  Step step{"lemma"};
  for (const auto& [variable, value] : lemma.values)
    step.terms.insert(step.terms.end(), {Fraction::of(variable), value});
  step.conditions = lemma.given;
  step.conditions.push_back(lemma.claim);
  return apply(goal, step,
               {[&](const Goal& general) { return open(general, lemma, 0, inner); }, then});
}

Proof Search::as_case_of(const Goal& goal, const Lemma& lemma, int depth) {
  return use(goal, lemma, solving(depth), closing());
}

Proof Search::unfold(const Goal& goal, int depth, const Tactic& next, const Tactic& prove) {
  const Adjustment side(side_depth_, std::max(side_depth_, depth));
  const Adjustment nested = deeper();
  std::optional<Need> need;
  try {
    premises(goal, {"evident"});
    return tree_of({"evident"});
  } catch (const Need& found) {
    need = found;
  }
  if (need->cases.empty()) return supply(goal, *need, next);
  const Fraction& x = need->x;
  const Signs set = need->cases[0];
  if (need->cases.size() == 1 && set != (kPlus | kMinus)) {
    std::vector<Task> tasks;
    if ((set & kMinus) == 0) tasks.emplace_back(Condition{x, (set & kNil) == 0}, prove);
    if ((set & kPlus) == 0) tasks.emplace_back(Condition{-x, (set & kNil) == 0}, prove);
    const auto is_done = [&](const Task& task) { return goal.region.shows(task.first); };
    const auto first = std::ranges::find_if_not(tasks, is_done);
    if (first == tasks.end()) return nullptr;
    // Unless that changes the facts, the same need would come back.
    return apply(goal, step_on("have", first->first),
                 {prove, [&](const Goal& richer) {
                    return richer.region.is_empty || richer.region.shows(first->first)
                               ? next(richer)
                               : nullptr;
                  }});
  }
  const Tactic part = [&](const Goal& one) {
    const Proof proof = scene_of(one).samples.size() == 0 ? vacuously(one, depth) : nullptr;
    return proof ? proof : next(one);
  };
  const Signs possible = goal.region.signs(x);
  const auto parts_zero_from = [&](Signs side_sign) {
    return (possible & side_sign) != 0 && std::ranges::none_of(need->cases, [&](Signs one) {
             return (one & side_sign) != 0 && (one & kNil) != 0;
           });
  };
  const Factors& factors = factors_of(x.top);
  Scene scene = scene_of(goal, x.variables());
  for (const auto& [factor, count] : factors) {
    const Signs own = goal.region.signs(factor);
    if (own == kPlus || own == kMinus) {
      const Polynomial positive = own == kPlus ? factor : -factor;
      Factors found;
      if (!goal.region.without_factors(positive, found).constant())
        return have_factors(goal, {positive}, next);
      continue;
    }
    if (own == kNil) break;
    if (const std::optional<Fraction> edge = closed_end_at(scene, factor))
      return cases(goal, {*edge, true}, part, part);
    // What may well be proved is no case: a fact that is assumed is in the way of other rules.
    const int seen = scene.samples.sign(factor);
    const Fraction whole = factor;
    const bool is_curved = whole.unknowns(true).size() > 1 || factor.span() > kVariables ||
                           factor.coefficients(*factor.unknowns().begin()).size() > 2;
    for (const long sign : {1, -1}) {
      // A number has a sign, even if floating point cannot see it.
      if (!is_curved || (sign != seen && (seen != 0 || whole.variables().any()))) continue;
      const Step step = step_on("have", {whole * Rational(sign), true});
      if (Proof proof = attempt([&] { return solve(premises(goal, step)[0], depth); }))
        return apply(goal, step, {[&](const Goal&) { return proof; }, next});
    }
    if (factors.size() > 1 || count > 1) return by_sign(goal, factor, part);
  }
  const Condition one{x.top, !parts_zero_from(kMinus) && (possible & kPlus) != 0};
  return goal.region.shows(one) || goal.region.shows(one.negated()) ? nullptr
                                                                    : cases(goal, one, part, part);
}

}  // namespace armbound::proving
