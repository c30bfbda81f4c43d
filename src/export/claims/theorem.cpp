#include "src/export/claims/theorem.hpp"

namespace armbound::coq {
namespace {

Code step_code(const char* rule, std::vector<Code> arguments) {
  return {Code::kTheorem, rule, std::move(arguments)};
}

Code values_code(const Replacements& values) {
  std::vector<Code> pairs;
  for (const auto& [rank, term] : values) pairs.push_back(pair_of(variable_code(rank), term));
  return list_of(std::move(pairs));
}

}  // namespace

Theorem by_rule(const char* rule, const Facts& facts, std::vector<Code> arguments, Formula claim) {
  std::set<Formula> claims;
  std::set<Formula> given;
  std::vector<Code> proofs;
  for (const Theorem& fact : facts) {
    if (!claims.insert(fact.claim).second) continue;
    proofs.push_back(fact.proof);
    given.insert(fact.given.begin(), fact.given.end());
  }
  arguments.insert(arguments.begin(), list_of(std::move(proofs)));
  return {step_code(rule, std::move(arguments)), std::move(claim), std::move(given)};
}

Theorem assumption(const Formula& f) { return {step_code("assume", {f}), f, {f}}; }

Facts whole_variables(const Code& x) {
  Facts facts;
  for (std::size_t rank = kFirstWhole; rank < kVariables; ++rank) {
    if (has_variable(x, rank)) facts.push_back(assumption(joined("Whole", {variable_term(rank)})));
  }
  return facts;
}

Theorem evident(const Facts& facts, const Formula& f) {
  const auto found = std::ranges::find(facts, f, &Theorem::claim);
  return found != facts.end() ? *found : by_rule("evident", facts, {f}, f);
}

Theorem combined(const Facts& facts, const Term& w, Signs s, const Term& e) {
  if (w == e) return evident(facts, signed_as(s, e));
  return by_rule("combine", facts, {w, signs_code(s), e}, signed_as(s, e));
}

Theorem transferred(const Theorem& equation, const Facts& facts, Signs s, const Term& e) {
  return by_rule("transfer", Facts{equation} + facts, {signs_code(s), e}, signed_as(s, e));
}

Theorem chained(const Theorem& first, const Theorem& second) {
  const Term& a = left_of(first.claim);
  const Term c = right_of(second.claim);
  if (a == left_of(second.claim)) return second;
  if (right_of(first.claim) == c) return first;
  return by_rule("chained", {first, second}, {a, c}, compared(kNil, a, c));
}

Formula negation_of(const Formula& sign) { return signed_as(others(signs_in(sign)), sign[1]); }

Theorem either(const Formula& hypothesis, const Theorem& t, const Theorem& u) {
  std::set<Formula> first = t.given;
  std::set<Formula> second = u.given;
  if (first.erase(hypothesis) == 0) return t;
  if (second.erase(negation_of(hypothesis)) == 0) return u;
  first.merge(second);
  return {step_code("cases", {hypothesis[0], hypothesis[1], t.proof, u.proof}), t.claim, first};
}

Theorem supposing(const Formula& hypothesis, const Theorem& t) {
  Theorem result{step_code("supposing", {hypothesis, t.proof}),
                 joined("Implies", {hypothesis, t.claim}), t.given};
  result.given.erase(hypothesis);
  return result;
}

Theorem granted(const Theorem& t,
                const std::function<std::optional<Theorem>(const Formula&)>& prove) {
  Facts proofs;
  std::set<Formula> kept;
  for (const Formula& hypothesis : t.given) {
    const std::optional<Theorem> proof = prove(hypothesis);
    if (proof && !proof->proof.is("assume"))
      proofs.push_back(*proof);
    else
      kept.insert(hypothesis);
  }
  if (proofs.empty()) return t;
  Theorem result = by_rule("granted", proofs, {t.proof}, t.claim);
  result.given.merge(kept);
  return result;
}

Theorem granted(const Theorem& t, const Theorem& hypothesis) {
  return granted(t, [&](const Formula& f) {
    return f == hypothesis.claim ? std::optional(hypothesis) : std::nullopt;
  });
}

Theorem instance(const Replacements& values, const Theorem& t) {
  // A comparison's right side may become 0, which has a shorter name.
  const auto image = [&](const Formula& f) {
    const Formula g = replaced(f, values);
    return g.is("Compare") ? compared(signs_in(g), g[1], g[2]) : g;
  };
  Theorem result{step_code("instance", {values_code(values), t.proof}), image(t.claim)};
  for (const Formula& hypothesis : t.given) result.given.insert(image(hypothesis));
  return result.claim == t.claim && result.given == t.given ? t : result;
}

Theorem law(const std::string& name, const std::vector<Term>& x, const Facts& facts,
            Formula claim) {
  Replacements values;
  for (const Term& argument : x) values.emplace(values.size(), argument);
  const Code general = step_code("instance", {values_code(values), word(name)});
  return by_rule("granted", facts, {general}, std::move(claim));
}

Theorem concluding(const Formula& conclusion, const std::function<Theorem()>& prove) {
  try {
    return prove();
  } catch (const Contradiction& found) {
    return evident({found.theorem}, conclusion);
  }
}

}  // namespace armbound::coq
