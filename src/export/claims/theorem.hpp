#pragma once

#include "src/export/claims/term.hpp"

// Theorems as Coq will compute them, by the rules of coq/ArmboundRules.v. Nothing is checked here.

namespace armbound::coq {

struct Theorem {
  Code proof;
  Formula claim;
  /// Coq may find that it needs fewer.
  std::set<Formula> given;
};

using Facts = std::vector<Theorem>;
inline void append(Facts& facts, const Facts& more) {
  facts.insert(facts.end(), more.begin(), more.end());
}
inline Facts operator+(Facts facts, const Facts& more) {
  append(facts, more);
  return facts;
}

/// By a rule that takes some theorems, and then these arguments.
Theorem by_rule(const char* rule, const Facts& facts, std::vector<Code> arguments, Formula claim);

Theorem assumption(const Formula& f);
/// That each whole variable in it is whole.
Facts whole_variables(const Code& x);
Theorem evident(const Facts& facts, const Formula& f);
/// e has the evident sign of w, which is the same rational function.
Theorem combined(const Facts& facts, const Term& w, Signs s, const Term& e);
/// e has the evident sign of the other side of an equation.
Theorem transferred(const Theorem& equation, const Facts& facts, Signs s, const Term& e);
Theorem chained(const Theorem& first, const Theorem& second);

/// `t` assumes the hypothesis, which is a sign, and `u` its negation.
Theorem either(const Formula& hypothesis, const Theorem& t, const Theorem& u);
Formula negation_of(const Formula& sign);
Theorem supposing(const Formula& hypothesis, const Theorem& t);
/// With each hypothesis replaced by those of its proof, where `prove` has one.
Theorem granted(const Theorem& t,
                const std::function<std::optional<Theorem>(const Formula&)>& prove);
Theorem granted(const Theorem& t, const Theorem& hypothesis);
Theorem instance(const Replacements& values, const Theorem& t);
/// A theorem of coq/ArmboundLaws.v at these arguments. The facts show its hypotheses.
Theorem law(const std::string& name, const std::vector<Term>& x, const Facts& facts, Formula claim);

/// A place's facts contradict each other, so anything holds there.
struct Contradiction {
  Theorem theorem;
};

/// What `prove` returns, or the conclusion from the contradiction that it throws.
Theorem concluding(const Formula& conclusion, const std::function<Theorem()>& prove);

}  // namespace armbound::coq
