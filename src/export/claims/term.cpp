#include "src/export/claims/term.hpp"

#include <array>

#include "proofs-check/numeric/parse.hpp"
#include "src/export/coq.hpp"

namespace armbound::coq {
namespace {

/// Coq multiplies its whole numbers bit by bit.
constexpr std::size_t kMostDigits = 1100;
constexpr std::array kSignNames{"Never", "Below",   "Equal",   "AtMost",
                                "Above", "Unequal", "AtLeast", "Any"};

const std::map<std::string, const Function*>& functions_by_head() {
  static const std::map<std::string, const Function*> all{
      {"Ln", &kLog},     {"Exp", &kExp},     {"Sqrt", &kSqrt},       {"Erfc", &kErfc},
      {"Max", &kLarger}, {"Floor", &kFloor}, {"W0", &kLambertUpper}, {"Wm1", &kLambertLower}};
  return all;
}

Term unknown_term(const Unknown& u) {
  if (!u.atom) return variable_term(u.rank);
  if (u.atom->name == "pi") return called("Pi", {});
  if (u.atom->value) throw InputError("a sum that is too long to write out cannot be exported");
  std::vector<Term> x;
  for (const Fraction& argument : u.atom->arguments) x.push_back(term_of(argument));
  if (u.atom->function == nullptr) return called(u.atom->name, std::move(x));
  return call_term(*u.atom->function, std::move(x));
}

}  // namespace

Term whole_term(const std::string& digits) { return called("Num", {word(digits)}); }

std::vector<Code> ratio_of(const Rational& x) {
  const auto [numerator, denominator] = ratio_digits(x);
  if (std::max(numerator.size(), denominator.size()) > kMostDigits)
    throw InputError("a proof with a number of more than {} digits cannot be exported",
                     kMostDigits);
  return {word(numerator), word(denominator)};
}

Term number_term(const Rational& x) {
  const std::vector<Code> ratio = ratio_of(x);
  const Term top = whole_term(ratio[0].head());
  return x.is_integer() ? top : top * inverse_term(whole_term(ratio[1].head()));
}

Rational number_in(const Term& whole) { return parse_number(whole[0].head()); }

const Function* function_of(const std::string& head) {
  const auto found = functions_by_head().find(head);
  return found != functions_by_head().end() ? found->second : nullptr;
}

Term call_term(const Function& function, std::vector<Term> x) {
  for (const auto& [head, known] : functions_by_head()) {
    if (known == &function) return called(head, std::move(x));
  }
  throw InputError("the function '{}' cannot be exported", function.name);
}

Cored::Cored(const Polynomial& p)
    : scale(p.is_zero() ? 1 : p.content() * p.lead().sign()),
      core(scale == 1 ? p : p * (1 / scale)) {}

Term term_of(const Fraction& x) {
  std::map<Unknown, Term> leaves;
  const auto leaf = [&](const Unknown& u) {
    const auto found = leaves.find(u);
    return found != leaves.end() ? found->second : leaves.emplace(u, unknown_term(u)).first->second;
  };
  return assembled(x, number_term, leaf,
                   [](const Polynomial& factor) { return inverse_term(term_of(factor)); });
}

Code replaced(const Code& x, const Replacements& values) {
  return x.changed([&](const Code& part) -> const Code* {
    if (!part.is("Var")) return nullptr;
    const auto found = values.find(std::stoul(part[0].head()) - 1);
    return found != values.end() ? &found->second : &part;
  });
}

bool has_variable(const Code& x, std::size_t rank) {
  const Term variable = variable_term(rank);
  return x.has([&](const Code& part) { return part == variable; });
}

Code signs_code(Signs s) { return word(kSignNames.at(s)); }

Formula compared(Signs s, const Term& a, const Term& b) {
  return b == whole_term("0") ? signed_as(s, a) : joined("Compare", {signs_code(s), a, b});
}

Formula signed_as(Signs s, const Term& a) { return joined("Is", {signs_code(s), a}); }

Formula nested(const std::string& connective, const std::vector<Formula>& before, Formula last) {
  for (std::size_t i = before.size(); i-- > 0;) last = joined(connective, {before[i], last});
  return last;
}

Signs signs_in(const Formula& f) {
  return static_cast<Signs>(std::ranges::find(kSignNames, f[0].head()) - kSignNames.begin());
}

Term right_of(const Formula& f) { return f.is("Is") ? whole_term("0") : f[2]; }

Formula formula_of(const Condition& c) {
  const Cored top(c.x.top);
  return signed_as(scaled(signs_of(c), top.scale), term_of(top.core));
}

}  // namespace armbound::coq
