#pragma once

#include "proofs-check/replay/terms.hpp"
#include "src/export/claims/code.hpp"

// The terms and formulas of coq/ArmboundTerms.v and coq/ArmboundSigns.v.

namespace armbound::coq {

using Term = Code;
using Formula = Code;

constexpr Signs kAtLeast = kPlus | kNil, kAtMost = kMinus | kNil, kApart = kMinus | kPlus;
inline Signs others(Signs s) { return kAnySign & ~s; }
/// Those of c x, if x has these and c is not 0.
inline Signs scaled(Signs s, const Rational& c) { return c > 0 ? s : mirrored(s); }

inline Term called(std::string head, std::vector<Term> x) {
  return {Code::kTerm, std::move(head), std::move(x)};
}
Term whole_term(const std::string& digits);
/// The numerator and the denominator.
std::vector<Code> ratio_of(const Rational& x);
Term number_term(const Rational& x);
/// What a term in `Num` stands for.
Rational number_in(const Term& whole);
/// The number by which Coq knows the prover's variable of this rank.
inline Code variable_code(std::size_t rank) { return word(std::to_string(rank + 1)); }
inline Term variable_term(std::size_t rank) { return called("Var", {variable_code(rank)}); }
inline Term operator+(const Term& a, const Term& b) { return called("Add", {a, b}); }
inline Term operator*(const Term& a, const Term& b) { return called("Mul", {a, b}); }
inline Term operator-(const Term& a) { return called("Opp", {a}); }
inline Term operator-(const Term& a, const Term& b) { return a + -b; }
inline Term inverse_term(const Term& a) { return called("Inv", {a}); }
inline Term to_the(const Term& a, long n) { return called("Pow", {word(std::to_string(n)), a}); }

/// Null if Coq's terms have no such function.
const Function* function_of(const std::string& head);
/// Throws InputError if they have none.
Term call_term(const Function& function, std::vector<Term> x);

/// A polynomial is `scale` times `core`, which is primitive with a positive lead, or is 0.
/// Theorems of signs are about cores, as the signs of all else follow from theirs at sight.
struct Cored {
  explicit Cored(const Polynomial& p);
  Rational scale;
  Polynomial core;
};

/// Puts a fraction together by Horner's rule, as the checker encloses it. The three functions give
/// the images of a number, of an unknown, and of the inverse of a factor below.
template <class Number, class Leaf, class Below>
auto assembled(const Fraction& x, const Number& number, const Leaf& leaf, const Below& below) {
  using T = decltype(number(Rational()));
  const auto times = [](const std::optional<T>& a, const T& b, long n) {
    const T power = n == 1 ? b : to_the(b, n);
    return a ? *a * power : power;
  };
  // Empty for 1.
  const std::function<std::optional<T>(const Polynomial&)> horner = [&](const Polynomial& p) {
    if (const auto c = p.constant()) return *c == 1 ? std::nullopt : std::optional<T>(number(*c));
    const Unknown& u = p.terms().rbegin()->first[0].first;
    const std::vector<Polynomial> by_power = p.coefficients(u);
    std::optional<T> sum = horner(by_power.back());
    long last = std::ssize(by_power) - 1;
    for (long k = last - 1; k >= 0; --k) {
      if (by_power[k].is_zero()) continue;
      sum =
          times(sum, leaf(u), std::exchange(last, k) - k) + horner(by_power[k]).value_or(number(1));
    }
    return last == 0 ? sum : std::optional<T>(times(sum, leaf(u), last));
  };
  const auto [scale, core] = Cored(x.top);
  std::optional<T> result = horner(core);
  if (scale != 1)
    result = !result ? number(scale) : scale == -1 ? -*result : number(scale) * *result;
  for (const auto& [factor, count] : x.bottom) result = times(result, below(factor), count);
  return result.value_or(number(1));
}

/// A sum is a call of its name, which the file defines. Throws InputError if it holds an atom that
/// Coq's terms lack.
Term term_of(const Fraction& x);

using Replacements = std::map<std::size_t, Term>;
Code replaced(const Code& x, const Replacements& values);
bool has_variable(const Code& x, std::size_t rank);

Code signs_code(Signs s);
/// That a - b has one of these signs.
Formula compared(Signs s, const Term& a, const Term& b);
Formula signed_as(Signs s, const Term& a);
inline Formula joined(std::string connective, std::vector<Code> parts) {
  return {Code::kFormula, std::move(connective), std::move(parts)};
}
/// first ? (second ? (... ? last)), for the connective ?.
Formula nested(const std::string& connective, const std::vector<Formula>& before, Formula last);
/// Of a comparison.
Signs signs_in(const Formula& f);
inline const Term& left_of(const Formula& f) { return f[1]; }
Term right_of(const Formula& f);
/// About the core of its top.
Formula formula_of(const Condition& c);

}  // namespace armbound::coq
