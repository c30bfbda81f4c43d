#include "src/export/claims/phrase.hpp"

#include <fmt/format.h>

#include <array>

#include "proofs-check/numeric/parse.hpp"
#include "src/export/claims/reader.hpp"

namespace armbound::coq {
namespace {

constexpr long kLargestExponent = 4000;

Phrase call_phrase(Code code, const std::string& name, const std::vector<Phrase>& x) {
  std::string text = name;
  for (const Phrase& argument : x) text += " " + argument.within(Phrase::kAtom);
  return {std::move(code), std::move(text), x.empty() ? Phrase::kAtom : Phrase::kCall};
}

bool any_extended(const std::vector<Phrase>& x) {
  return std::ranges::any_of(x, [](const Phrase& one) { return is_extended(one.code); });
}

[[noreturn]] void refuse_infinite(std::string_view name) {
  throw InputError("'{}' of a value that may be infinite cannot be exported", name);
}

}  // namespace

std::vector<Code> codes_of(const std::vector<Phrase>& phrases) {
  std::vector<Code> codes;
  std::ranges::transform(phrases, std::back_inserter(codes), &Phrase::code);
  return codes;
}

Phrase number_phrase(const Rational& x) {
  std::string text = x.to_string();
  const Phrase::Level level = x < 0 ? Phrase::kSum : Phrase::kAtom;
  if (const std::size_t e = text.find('e'); e != std::string::npos) {
    const long exponent = std::stol(text.substr(e + 1));
    return operated(exponent < 0 ? '/' : '*', number_phrase(parse_number(text.substr(0, e))),
                    power_phrase(number_phrase(10), std::abs(exponent)));
  }
  if (const std::size_t point = text.find('.'); point != std::string::npos) {
    // Coq reads 2.40 as 240/100.
    const Rational unit = ten_to(static_cast<long>(text.size() - point - 1));
    return {number_term(x * unit) * inverse_term(number_term(unit)), text, level};
  }
  return {number_term(x), text, x.is_integer() ? level : std::max(level, Phrase::kProduct)};
}

Phrase applied(const std::string& head, const std::vector<Phrase>& x) {
  // For each head, its name for real numbers, and for extended ones if it has one.
  static const std::map<std::string, std::pair<const char*, const char*>> names{
      {"Ln", {"ln", "Rbar_ln"}},       {"Exp", {"exp", "Rbar_exp"}},
      {"Sqrt", {"sqrt", "Rbar_sqrt"}}, {"Max", {"Rmax", "Rbar_larger"}},
      {"Opp", {"-", "Rbar_opp"}},      {"Inv", {"/", "Rbar_inv"}},
      {"Floor", {"floor", nullptr}},   {"Erfc", {"erfc", nullptr}},
      {"W0", {"lambert_w0", nullptr}}, {"Wm1", {"lambert_wm1", nullptr}},
      {"Power", {"power", nullptr}},   {"Relative", {"relative", nullptr}},
      {"Pi", {"PI", nullptr}},         {"Infinity", {"p_infty", nullptr}}};
  const auto& [real, extended] = names.at(head);
  const Term term = called(head, codes_of(x));
  if (any_extended(x) && extended == nullptr) refuse_infinite(real);
  if (any_extended(x)) return call_phrase(term, extended, x);
  if (head != "Opp" && head != "Inv") return call_phrase(term, real, x);
  // Coq reads a sign before a numeral as part of it.
  const bool is_numeral = std::isdigit(static_cast<unsigned char>(x[0].text[0])) != 0;
  return {
      term,
      fmt::format("{} {}", real, is_numeral ? "(" + x[0].text + ")" : x[0].within(Phrase::kCall)),
      Phrase::kSum};
}

Phrase operated(char sign, const Phrase& a, const Phrase& b) {
  const std::size_t which = std::string_view("+-*/").find(sign);
  const Term term = sign == '+'   ? a.code + b.code
                    : sign == '-' ? a.code - b.code
                                  : a.code * (sign == '*' ? b.code : inverse_term(b.code));
  constexpr std::array kExtended{"Rbar_plus", "Rbar_minus", "Rbar_mult", "Rbar_div"};
  if (any_extended({a, b})) return call_phrase(term, kExtended.at(which), {a, b});
  const Phrase::Level level = which < 2 ? Phrase::kSum : Phrase::kProduct;
  const Phrase::Level tighter = which < 2 ? Phrase::kProduct : Phrase::kPower;
  return {term, fmt::format("{} {} {}", a.within(level), sign, b.within(tighter)), level};
}

Phrase power_phrase(const Phrase& base, long exponent) {
  if (any_extended({base})) refuse_infinite("^");
  if (exponent > kLargestExponent)
    throw InputError("an exponent above the limit of {} cannot be exported", kLargestExponent);
  return {to_the(base.code, exponent), fmt::format("{} ^ {}", base.within(Phrase::kAtom), exponent),
          Phrase::kPower};
}

Phrase comparison_phrase(Signs s, const Phrase& a, const Phrase& b) {
  constexpr std::array kRelations{"", "<", "=", "<=", ">", "<>", ">="};
  const std::string text = fmt::format("{} {} {}", a.text, kRelations.at(s), b.text);
  if (!any_extended({a, b})) return {compared(s, a.code, b.code), text, Phrase::kComparison};
  const Formula formula = joined("CompareExtended", {signs_code(s), a.code, b.code});
  if (s == kNil || s == kApart) return {formula, text + " :> Rbar", Phrase::kComparison};
  return call_phrase(formula, (s & kNil) != 0 ? "Rbar_le" : "Rbar_lt",
                     (s & kMinus) != 0 ? std::vector{a, b} : std::vector{b, a});
}

Phrase connected(const std::string& head, const Phrase& a, const Phrase& b) {
  const Phrase::Level level = head == "And"  ? Phrase::kAnd
                              : head == "Or" ? Phrase::kOr
                                             : Phrase::kImplies;
  const char* sign = head == "And" ? "/\\" : head == "Or" ? "\\/" : "->";
  return {joined(head, {a.code, b.code}),
          fmt::format("{} {} {}", a.within(Phrase::kComparison), sign, b.within(level)), level};
}

Phrase negated(const Phrase& a) {
  return {joined("Implies", {a.code, signed_as(0, number_term(0))}), "~ (" + a.text + ")",
          Phrase::kComparison};
}

}  // namespace armbound::coq
