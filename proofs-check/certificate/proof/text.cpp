#include "proofs-check/certificate/proof/text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "proofs-check/numeric/parse.hpp"
#include "proofs-check/replay/rules.hpp"

namespace armbound::inline proving {
namespace {

/// Turns a term's text into what it spells, with nothing proved or simplified: rules do that.
Fraction spelt(const Syntax& text, const std::vector<Expression>& origins) {
  if (text.kind == Syntax::Kind::kNumber) return parse_number(text.text);
  std::vector<Fraction> x;
  const auto is = [](const Syntax& part, const char* sign) {
    return part.text == sign && !part.parts.empty();
  };
  const bool divides = is(text, "/") && is(text.parts[1], "^");
  for (const Syntax& part : text.parts)
    x.push_back(spelt(divides && !x.empty() ? part.parts[0] : part, origins));
  if (text.kind == Syntax::Kind::kOperator && text.text != "!") {
    if (text.text == "+" || text.text == "-")
      return (x.size() == 2 ? std::move(x[0]) : Fraction()) +
             (text.text == "+" ? x.back() : -x.back());
    if (text.text == "*") return x[0] * x[1];
    const Syntax* power = divides ? &text.parts[1] : text.text == "^" ? &text : nullptr;
    const Rational count = power != nullptr ? parse_number(power->parts[1].text) : 1;
    if (!count.is_integer() || count < 1 || count > 4000)
      text.refuse("expected a small whole exponent");
    const auto times = static_cast<int>(count.to_double());
    if (text.text == "^") return raised(x[0], times);
    if (x[1].top.is_zero() || !x[1].bottom.empty()) text.refuse("expected a polynomial as divisor");
    return x[0] * (x[1].constant() ? raised(1 / x[1].top.lead(), times)
                                   : Fraction::one_over({{x[1].top, times}}));
  }
  for (std::size_t i = 0; text.kind == Syntax::Kind::kName && i < kVariables; ++i) {
    if (text.text == variable_name(i)) return Fraction::of(i);
  }
  for (const Function* f : {&kLog, &kExp, &kSqrt, &kErfc, &kGamma, &kDigamma, &kLambertUpper,
                            &kLambertLower, &kLarger, &kFloor}) {
    if (text.text == f->name && x.size() == f->arguments)
      return Fraction::of(Unknown(Atom{f->name, std::move(x), f}));
  }
  for (std::size_t i = 0; i < origins.size(); ++i) {
    Atom atom = origin_at(origins, i);
    if (atom.name != text.text) continue;
    atom.arguments = std::move(x);
    return Fraction::of(Unknown(std::move(atom)));
  }
  if (text.text != "inf" || !x.empty()) text.refuse("this is no part of a term");
  return infinity();
}

/// Throws Unproved unless it has as many terms, conditions and lists as its rule takes.
void require_arguments(const WrittenStep& step) {
  constexpr std::size_t kAny = -1;
  using Counts = std::array<std::size_t, 3>;
  static const std::map<std::string, Counts> taken{
      {"evident", {0, 0, 0}},      {"evaluate", {0, 0, 0}},    {"cases", {0, 1, 0}},
      {"have", {0, 1, 0}},         {"lemma", {kAny, kAny, 0}}, {"replace", {kAny, 0, 0}},
      {"law", {1, 0, 0}},          {"identity", {0, 0, kAny}}, {"covering", {kAny, kAny, 2}},
      {"bisection", {kAny, 0, 0}}, {"monotone", {1, 0, 1}},    {"minimum", {1, 0, 2}},
      {"induction", {1, 0, 1}},    {"descent", {1, 0, 1}},     {"defined", {3, 0, 0}},
      {"split", {2, 0, 0}},        {"tail", {5, 0, 4}},        {"euler", {2, 0, 0}}};
  insist(taken.contains(step.rule), "there is no such rule");
  const Counts given{step.terms.size(), step.conditions.size(), step.lists.size()};
  const auto fits = [](std::size_t count, std::size_t wanted) {
    return wanted == kAny || count == wanted;
  };
  insist(std::ranges::equal(given, taken.at(step.rule), fits), "the rule takes other arguments");
  if (step.rule == "identity" || step.rule == "covering") return;
  for (const std::vector<std::string>& end : step.lists)
    insist(end.size() == 1 || (end.size() == 5 && step.rule != "induction"),
           "an end has other parts");
}

void require_short(const std::vector<std::string>& texts) {
  // A sum or a product is a tree as deep as it is long.
  const auto is_operator = [](char c) {
    return std::string_view("+-*/!").find(c) != std::string_view::npos;
  };
  for (const std::string& text : texts) {
    if (text.size() > kLongestTerm)
      throw InputError("a term has more than the limit of {} characters", kLongestTerm);
    if (std::ranges::count_if(text, is_operator) > kMostOperators)
      throw InputError("a term has more than the limit of {} operators", kMostOperators);
  }
}

void require_tree(const std::vector<WrittenStep>& steps) {
  if (steps.size() > kMostProofSteps)
    throw InputError("the proof has more than the limit of {} steps", kMostProofSteps);
  // For each step on the way from the root, how many of its premises are yet to begin.
  std::vector<std::size_t> left{1};
  for (const WrittenStep& step : steps) {
    if (left.empty()) throw InputError("steps follow the end of the proof");
    if (left.size() > kDeepestProof)
      throw InputError("the proof is deeper than the limit of {}", kDeepestProof);
    require_short(step.terms);
    require_short(step.conditions);
    std::ranges::for_each(step.lists, require_short);
    --left.back();
    left.push_back(step.premises);
    while (!left.empty() && left.back() == 0) left.pop_back();
  }
  if (!left.empty()) throw InputError("the proof ends before its last step");
}

}  // namespace

std::string variable_name(std::size_t index) {
  return fmt::format("{}{}", index < kFirstWhole ? 'x' : 'n', index % kFirstWhole + 1);
}

Step step_of(const WrittenStep& written, const std::vector<Expression>& origins) {
  const auto term = [&](const std::string& text) {
    return spelt(parse_expression({text, "term"}, kLongestTerm), origins);
  };
  const auto terms = [&](const std::vector<std::string>& texts) {
    std::vector<Fraction> all(texts.size());
    std::ranges::transform(texts, all.begin(), term);
    return all;
  };
  Step step{written.rule, terms(written.terms)};
  for (const std::vector<std::string>& list : written.lists) step.lists.push_back(terms(list));
  for (const std::string& text : written.conditions) {
    const bool is_strict = text.ends_with(" > 0");
    if (!is_strict && !text.ends_with(" >= 0"))
      throw InputError("a condition ends in ' > 0' or ' >= 0'");
    step.conditions.push_back({term(text.substr(0, text.rfind(" >"))), is_strict});
  }
  return step;
}

Replayed replay(const Statement& statement, const WrittenProof& proof) {
  if (proof.point && proof.steps.empty()) return replay(statement, proof.point, nullptr);
  require_tree(proof.steps);
  std::size_t taken = 0;
  std::size_t expected = 1;
  const auto next_step = [&](const Origins& origins, std::size_t open) {
    if (open != expected) throw Unproved("it has another number of premises");
    const WrittenStep& written = proof.steps.at(taken++);
    expected += written.premises - 1;
    require_arguments(written);
    return step_of(written, origins);
  };
  const auto placed = [&](const std::exception& error) {
    if (taken == 0) return std::string(error.what());
    return fmt::format("step {} ({}): {}", taken, excerpt(proof.steps[taken - 1].rule),
                       error.what());
  };
  try {
    Replayed replayed = replay(statement, proof.point, next_step);
    if (expected != 0) throw Unproved("it has another number of premises");
    return replayed;
  } catch (const Unproved& error) {
    throw Unproved(placed(error));
  } catch (const InputError& error) {
    throw InputError("{}", placed(error));
  }
}

}  // namespace armbound::proving
