#include "proofs-check/language/statement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "proofs-check/error.hpp"
#include "proofs-check/language/advice.hpp"
#include "proofs-check/language/functions/function.hpp"
#include "proofs-check/language/zero_log.hpp"
#include "proofs-check/numeric/parse.hpp"

namespace armbound {
namespace {

using Kind = Syntax::Kind;
constexpr long kMostNodes = 20'000;
constexpr int kDeepest = 500;
constexpr std::size_t kMostVariables = 12;

[[noreturn]] void refuse_arguments(const Syntax& call, const std::string& wanted,
                                   const std::string& advice = "") {
  call.refuse(fmt::format("{} takes {} argument(s), not {}{}", call.text, wanted, call.parts.size(),
                          advice));
}

Rational number_of(const Syntax& syntax, const std::string& text) {
  return blaming(syntax, [&] { return parse_number(text); });
}

/// Whether its variables and constants all pass the test. Throws InputError if it is vast.
bool uses_only(const Expression& x, const std::function<bool(const Node&)>& is_allowed) {
  std::vector<const Node*> open{x.get()};
  for (long steps = 0; !open.empty(); ++steps) {
    if (steps == 10 * kMostNodes)
      throw InputError("the expression is too large once its functions are written out");
    const Node& node = *open.back();
    open.pop_back();
    if ((node.operation == Node::kVariable || node.operation == Node::kExternal) &&
        !is_allowed(node))
      return false;
    for (std::size_t i = node.parts.size(); i-- > 0;) {
      // Only one case is evaluated.
      const bool is_repeated =
          node.operation == Node::kBySign && i == 3 && node.parts[1] == node.parts[3];
      if (!is_repeated) open.push_back(node.parts[i].get());
    }
  }
  return true;
}

/// Its value if it is plain arithmetic on numbers, and defined. No time limit runs yet, so work of
/// more steps than are left waits until the claim is tried.
std::optional<Value> constant_value(const Expression& x, const Syntax& place, long* steps_left) {
  try {
    if (uses_only(x, [](const Node&) { return false; })) return evaluate(x, {}, 128, steps_left);
  } catch (const InputError& error) {
    place.refuse(error.what());
  } catch (const Undefined&) {  // reported when the claim is tried
  } catch (const Unproved&) {
  }
  return std::nullopt;
}

Proposition compared(const Expression& left, Comparison::Relation relation, const Expression& right,
                     bool is_mirrored = false) {
  uses_only(left + right, [](const Node&) { return true; });  // refuses a vast one
  Proposition one;
  one.comparison = {left, relation, right, is_mirrored};
  return one;
}

void rename_in(Syntax& syntax, const std::string& from, const std::string& to) {
  if (syntax.kind == Kind::kName && syntax.text == from) syntax.text = to;
  for (Syntax& part : syntax.parts) rename_in(part, from, to);
}

bool is_binding(const Syntax& call) {
  return call.kind == Kind::kCall && (call.text == "sum" || call.text == "integral");
}

}  // namespace

std::pair<Rational, Rational> figure_of(const Syntax& syntax) {
  const bool is_negative =
      syntax.kind == Kind::kOperator && syntax.text == "-" && syntax.parts.size() == 1;
  const Syntax& figure = is_negative ? syntax.parts[0] : syntax;
  if (figure.kind != Kind::kNumber)
    syntax.refuse("'rounds to' takes a figure as it is printed, such as 989.8");
  std::string unit = figure.text;
  const std::size_t end = std::min(unit.find_first_of("eE%"), unit.size());
  std::replace_if(
      unit.begin(), unit.begin() + static_cast<long>(end), [](char c) { return c != '.'; }, '0');
  unit[unit.find_last_of('0', end - 1)] = '1';
  return {(is_negative ? -1 : 1) * number_of(figure, figure.text), number_of(figure, unit) / 2};
}

std::vector<Expression> sides_in(const Proposition& proposition) {
  if (proposition.kind == Proposition::kComparison)
    return {proposition.comparison.left, proposition.comparison.right};
  std::vector<Expression> sides;
  for (const Proposition& part : proposition.parts) {
    for (Expression& side : sides_in(part)) sides.push_back(std::move(side));
  }
  return sides;
}

Range Variable::exact_limits_at(const Point& earlier) const {
  const auto whole = [&](const Expression& limit, int side) -> std::optional<Rational> {
    try {
      const Value value = evaluate(limit, earlier, 128);
      if (value.infinite_sign() == side) return std::nullopt;
      if (value.exact && value.exact->is_integer()) return value.exact;
    } catch (const Undefined&) {
    } catch (const Unproved&) {
    }
    throw InputError("a limit of {} is not a whole number", name);
  };
  const std::optional<Rational> lo = whole(first, -1);
  const std::optional<Rational> hi = whole(last, 1);
  return {lo, hi};
}

std::pair<std::optional<long>, std::optional<long>> Variable::limits_at(
    const Point& earlier) const {
  const auto shortened = [&](const std::optional<Rational>& limit) -> std::optional<long> {
    if (!limit) return std::nullopt;
    if (*limit < -(1L << 50) || *limit > 1L << 50)
      throw InputError("a limit of {} is not a whole number of at most 15 digits", name);
    return static_cast<long>(limit->to_double());
  };
  const Range limits = exact_limits_at(earlier);
  return {shortened(limits.lo), shortened(limits.hi)};
}

std::vector<Expression> sides_in(const Statement& statement) {
  std::vector<Expression> all = sides_in(statement.conclusion);
  for (const Proposition& hypothesis : statement.hypotheses) {
    for (Expression& side : sides_in(hypothesis)) all.push_back(std::move(side));
  }
  return all;
}

Box ranges_of(const std::vector<Variable>& variables) {
  Box box;
  for (const Variable& variable : variables) box.push_back(variable.range);
  return box;
}

void Scope::count(const Syntax& syntax) {
  if (++steps_ > kMostNodes || depth_ > kDeepest)
    syntax.refuse("too large or too deep once definitions are written out; is one circular?");
}

bool Scope::is_variable(const std::string& name) const {
  return std::ranges::count(names_, name) > 0;
}

void Scope::require_new(const Syntax& name) const {
  if (!name.is_name_or_call()) name.refuse("expected a name");
  if (name.text == "inf" || definitions_.contains(name.text) || is_variable(name.text))
    name.refuse_as_taken();
}

void Scope::define(const SourceText& definition) {
  DefinitionSyntax parsed = parse_definition(definition);
  require_new(parsed.head);
  std::set<std::string> parameters;
  for (const Syntax& parameter : parsed.head.parts) {
    if (!parameters.insert(parameter.text).second) parameter.refuse_as_taken();
  }
  const std::string name = parsed.head.text;
  definitions_.emplace(name, std::move(parsed));
}

/// Where a definition binds a name that is in use, it gets primes, which no user can type. Then
/// the plain name, in a definition used within, could mean either.
void Scope::keep_apart(Syntax& body, const Syntax& head) const {
  const auto is_own_name = [&](const Syntax& x) {
    return x.kind == Kind::kName && std::ranges::count(head.parts, x.text, &Syntax::text) == 0;
  };
  if (is_binding(body) && !definitions_.contains(body.text) && body.parts.size() == 4 &&
      is_own_name(body.parts[0])) {
    const std::string name = body.parts[0].text;
    while (is_variable(body.parts[0].text)) body.parts[0].text += '\'';
    rename_in(body.parts[3], name, body.parts[0].text);
  }
  if (is_own_name(body) && is_variable(body.text + '\''))
    body.refuse(
        fmt::format("'{}' has two meanings here: rename it in the sum or integral", body.text));
  for (Syntax& part : body.parts) keep_apart(part, head);
}

Syntax Scope::substituted(Syntax body, const Syntax& head, const Syntax& use) {
  count(use);
  for (std::size_t i = 0; i < head.parts.size() && body.kind == Kind::kName; ++i) {
    // Passing the argument through with no parameters counts its size.
    if (head.parts[i].text == body.text) return substituted(use.parts[i], Syntax{}, use);
  }
  for (Syntax& part : body.parts) part = substituted(std::move(part), head, use);
  return body;
}

Syntax Scope::resolve(Syntax syntax) {
  while (syntax.is_name_or_call() && definitions_.contains(syntax.text)) {
    const auto& [head, body] = definitions_.at(syntax.text);
    if (head.parts.size() != syntax.parts.size())
      refuse_arguments(syntax, std::to_string(head.parts.size()));
    Syntax apart = body;
    keep_apart(apart, head);
    syntax = substituted(std::move(apart), head, syntax);
  }
  return syntax;
}

Expression Scope::lower(const Syntax& syntax) { return with_zero_log(factor(syntax)); }

/// As part of a product that may go on, so without 0 log 0 = 0.
Expression Scope::factor(const Syntax& syntax) {
  ++depth_;
  count(syntax);
  Expression result;
  if (syntax.is_name_or_call() && definitions_.contains(syntax.text)) {
    result = factor(resolve(syntax));
  } else if (syntax.kind == Kind::kName) {
    const auto found = std::ranges::find(names_, syntax.text);
    result =
        found != names_.end() ? make_variable(found - names_.begin()) : number_named(syntax.text);
    if (found == names_.end()) constants_used_.insert(syntax.text);
    if (!result) syntax.refuse(advice_on_name(syntax.text));
  } else if (syntax.kind == Kind::kNumber) {
    result = make_number(number_of(syntax, syntax.text));
  } else if (syntax.kind == Kind::kCall || syntax.kind == Kind::kOperator) {
    result = syntax.kind == Kind::kCall ? call(syntax) : operation(syntax);
  } else if (syntax.kind == Kind::kComparison || syntax.kind == Kind::kConnective) {
    syntax.refuse("a comparison is not a number: join it to others by 'and', 'or' or 'implies'");
  } else {
    syntax.refuse("expected a number here");
  }
  --depth_;
  return result;
}

Expression Scope::lower_folded(const Syntax& syntax) {
  Expression x = lower(syntax);
  const std::optional<Value> value = constant_value(x, syntax, nullptr);
  return value && value->exact ? make_number(*value->exact) : x;
}

Expression Scope::operation(const Syntax& syntax) {
  if (syntax.text == "!") return kGamma({lower(syntax.parts[0]) + make_number(1)});
  const bool is_sign = syntax.parts.size() == 1;
  const Expression a = is_sign                                    ? make_number(0)
                       : syntax.text == "*" || syntax.text == "/" ? factor(syntax.parts[0])
                                                                  : lower(syntax.parts[0]);
  const Expression b =
      is_sign || syntax.text == "*" ? factor(syntax.parts.back()) : lower(syntax.parts[1]);
  if (syntax.text == "+" || syntax.text == "-") return syntax.text == "+" ? a + b : a - b;
  if (syntax.text == "*" || syntax.text == "/") return syntax.text == "*" ? a * b : a / b;
  Expression power = make({Node::kPower, {a, b}});
  // Refuses a tower here, where the caret can show it.
  constant_value(power, syntax, &power_steps_left_);
  return power;
}

std::size_t Scope::open_index(const std::string& name) {
  // An index lies beyond every variable, also those that are yet to be declared.
  names_.resize(std::max(names_.size(), kMostVariables));
  names_.push_back(name);
  return names_.size() - 1;
}

Expression Scope::binding(const Syntax& syntax) {
  // The last test is for sum(k, k, 1, n), which has the term first.
  if (syntax.parts.size() != 4 || syntax.parts[0].kind != Kind::kName ||
      (syntax.parts[1].kind == Kind::kName && syntax.parts[1].text == syntax.parts[0].text))
    syntax.refuse(advice_on_form(syntax.text));
  require_new(syntax.parts[0]);
  // It would capture that constant in the arguments of a definition.
  if (number_named(syntax.parts[0].text)) syntax.parts[0].refuse_as_taken();
  const std::vector<std::string> outer = names_;
  Node node{syntax.text == "sum" ? Node::kSum : Node::kIntegral};
  node.parts.push_back(lower(syntax.parts[1]));
  node.parts.push_back(lower(syntax.parts[2]));
  node.variable = open_index(syntax.parts[0].text);
  node.parts.push_back(lower(syntax.parts[3]));
  names_ = outer;
  const Expression above = make({Node::kInfinity});
  const bool starts_above = same(node.parts[0], above) && !same(node.parts[1], above);
  const Expression below = make_number(0) - above;
  const bool ends_below = same(node.parts[1], below) && !same(node.parts[0], below);
  if (node.operation == Node::kSum || (!starts_above && !ends_below)) return make(std::move(node));
  std::swap(node.parts[0], node.parts[1]);
  return make_number(-1) * make(std::move(node));
}

Expression Scope::lambert(const Syntax& syntax) {
  if (syntax.parts.empty() || syntax.parts.size() > 2) refuse_arguments(syntax, "1 or 2");
  const Expression x = lower(syntax.parts[0]);
  if (syntax.parts.size() == 1) return kLambertUpper({x});
  const Syntax& given = syntax.parts[1];
  const Expression branch =
      lower_folded(given.kind == Kind::kNamed && given.text == "branch" ? given.parts[0] : given);
  if (branch->operation != Node::kNumber || (branch->number != 0 && branch->number != -1))
    given.refuse("the branch comes second and is the number 0 or -1, as in lambert_w(x, -1)");
  return (branch->number == 0 ? kLambertUpper : kLambertLower)({x});
}

Expression Scope::call(const Syntax& syntax) {
  if (is_binding(syntax)) return binding(syntax);
  if (syntax.text == "lambert_w") return lambert(syntax);
  const Function* function = function_named(syntax.text);
  if (function == nullptr) {
    Expression result = library_ ? library_(syntax, *this) : nullptr;
    if (!result) syntax.refuse(advice_on_function(syntax.text, is_variable(syntax.text)));
    return result;
  }
  const std::size_t wanted = function->arguments;
  if (syntax.parts.empty() || (wanted != 0 && syntax.parts.size() != wanted))
    refuse_arguments(syntax, wanted == 0 ? "some" : std::to_string(wanted),
                     advice_on_arguments(syntax.text));
  std::vector<Expression> arguments;
  for (const Syntax& part : syntax.parts) arguments.push_back(lower(part));
  return (*function)(std::move(arguments));
}

std::optional<Rational> Scope::end_of(const Syntax& end, bool is_lower, bool& is_included) {
  const Expression limit = lower(end);
  long steps_left = 100;
  const std::optional<Value> value = constant_value(limit, end, &steps_left);
  if (value && value->exact) return value->exact;
  if (value && value->infinite_sign() != 0) {
    if (is_included || (value->infinite_sign() < 0) != is_lower)
      end.refuse("an infinite end must be open, and on its own side, as in [0, inf) or (-inf, 0]");
    return std::nullopt;
  }
  const Expression variable = make_variable(statement_.variables.size());
  statement_.hypotheses.push_back(
      compared(is_lower ? variable : limit,
               std::exchange(is_included, false) ? Comparison::kAtLeast : Comparison::kAbove,
               is_lower ? limit : variable));
  // Some strictly wider range, since its own ends are left out.
  if (value && value->enclosure.exponent() < 50) {
    return Rational::from_double(is_lower ? std::ceil(value->enclosure.lower_double()) - 1
                                          : std::floor(value->enclosure.upper_double()) + 1);
  }
  if (limit->operation != Node::kVariable || statement_.variables[limit->variable].first)
    return std::nullopt;
  const Variable& other = statement_.variables[limit->variable];
  is_included = is_lower ? other.includes_lo : other.includes_hi;
  return is_lower ? other.range.lo : other.range.hi;
}

void Scope::declare_whole(Variable& variable, const RangeSyntax& range, const Syntax& name) {
  const auto limit = [&](const Syntax& end, int side) {
    Expression x = lower(end);
    long steps_left = 100;
    const std::optional<Value> value = constant_value(x, end, &steps_left);
    if (value && value->infinite_sign() == -side)
      end.refuse("an infinite end must be on its own side, as in 1..inf or -inf..0");
    return x;
  };
  variable.first = limit(range.from, -1);
  variable.last = limit(range.to, 1);
  const auto is_whole = [&](const Node& node) {
    return node.operation == Node::kExternal || node.variable >= names_.size() ||
           statement_.variables[node.variable].first;
  };
  if (!uses_only(variable.first + variable.last, is_whole))
    name.refuse("its limits may depend on whole numbers only");
  // Limits that are computed may well cross, as in 3..arms(nu).
  if (variable.first->operation == Node::kNumber && variable.last->operation == Node::kNumber &&
      variable.first->number > variable.last->number)
    name.refuse("its range is empty");
}

void Scope::declare(const SourceText& range) {
  const RangeSyntax parsed = parse_range(range);
  for (const Syntax& name : parsed.names) {
    require_new(name);
    if (names_.size() == kMostVariables)
      name.refuse(fmt::format("more than the limit of {} variables", kMostVariables));
    Variable variable{name.text};
    if (parsed.is_integer) {
      declare_whole(variable, parsed, name);
    } else {
      variable.includes_lo = parsed.includes_from;
      variable.includes_hi = parsed.includes_to;
      variable.range = {end_of(parsed.from, true, variable.includes_lo),
                        end_of(parsed.to, false, variable.includes_hi)};
      const auto& [lo, hi] = variable.range;
      if (lo && hi &&
          (*lo > *hi || (*lo == *hi && !(variable.includes_lo && variable.includes_hi))))
        name.refuse("its range is empty");
    }
    if (constants_used_.contains(name.text))
      name.refuse(fmt::format("'{}' has already stood for the constant, in a range", name.text));
    names_.push_back(name.text);
    statement_.variables.push_back(std::move(variable));
  }
}

Proposition Scope::comparison(const Syntax& syntax) {
  const Expression left = lower(syntax.parts[0]);
  if (syntax.text == "rounds to") {
    const auto [figure, half] = figure_of(syntax.parts[1]);
    Proposition both{Proposition::kAnd};
    both.parts.push_back(compared(left, Comparison::kAtLeast, make_number(figure - half)));
    both.parts.push_back(compared(make_number(figure + half), Comparison::kAtLeast, left, true));
    return both;
  }
  const Expression right = lower(syntax.parts[1]);
  const bool mirrors = syntax.text[0] == '<';
  const Comparison::Relation relation = syntax.text == "=="       ? Comparison::kEqual
                                        : syntax.text == "!="     ? Comparison::kUnequal
                                        : syntax.text.size() == 1 ? Comparison::kAbove
                                                                  : Comparison::kAtLeast;
  return compared(mirrors ? right : left, relation, mirrors ? left : right, mirrors);
}

Proposition Scope::proposition(const Syntax& syntax) {
  if (syntax.kind == Kind::kComparison) return comparison(syntax);
  Proposition all{syntax.text == "and"  ? Proposition::kAnd
                  : syntax.text == "or" ? Proposition::kOr
                                        : Proposition::kImplies};
  for (const Syntax& written : syntax.parts) {
    Proposition part = proposition(written);
    if (part.kind == all.kind && all.kind != Proposition::kImplies) {
      all.parts.insert(all.parts.end(), part.parts.begin(), part.parts.end());
    } else {
      all.parts.push_back(std::move(part));
    }
  }
  return all;
}

void Scope::assume(const SourceText& hypothesis) {
  const Proposition all = proposition(parse_statement(hypothesis));
  for (const Proposition& one : all.kind == Proposition::kAnd ? all.parts : std::vector{all})
    statement_.hypotheses.push_back(one);
}

Statement Scope::state(const SourceText& conclusion) {
  Statement statement = statement_;
  statement.conclusion = proposition(parse_statement(conclusion));
  return statement;
}

}  // namespace armbound
