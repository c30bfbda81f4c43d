#include "src/export/claims/statement.hpp"

#include <fmt/format.h>

#include "proofs-check/numeric/parse.hpp"
#include "proofs-check/replay/rules.hpp"

namespace armbound::coq {
namespace {

using Kind = Syntax::Kind;
using Names = std::map<std::string, Phrase>;

/// The functions of the language that a file defines for itself, so that its reader sees them.
/// `relative(p, q)` is p log(p/q). Each reading of a call is held against the checker's.
const std::vector<DefinitionSyntax>& defined_functions() {
  static const std::vector<DefinitionSyntax> all = [] {
    std::vector<DefinitionSyntax> parsed;
    for (const char* text :
         {"kl(p, q) = relative(p, q) + relative(1 - p, 1 - q)",
          "kl_gaussian(p, q, s) = (p - q)^2/(2*s^2)", "kl_poisson(p, q) = relative(p, q) + q - p",
          "kl_exponential(p, q) = p/q - 1 - log(p) + log(q)",
          "kl_gamma(p, q, k) = k*(p/q - 1 - log(p) + log(q))",
          "kl_geometric(p, q) = relative(p, q) - (1 + p)*log((1 + p)/(1 + q))",
          "entropy(p) = -(p*log(p)) - (1 - p)*log(1 - p)", "xlogx(x) = x*log(x)",
          "log2(x) = log(x)/log(2)", "ceil(x) = -floor(-x)", "abs(x) = max(x, -x)",
          "min(x, y) = -max(-x, -y)", "erf(x) = 1 - erfc(x)", "cosh(x) = (exp(x) + exp(-x))/2",
          "sinh(x) = (exp(x) - exp(-x))/2", "tanh(x) = 1 - 2/(exp(2*x) + 1)"})
      parsed.push_back(parse_definition({text}));
    return parsed;
  }();
  return all;
}

const DefinitionSyntax* definition_of(const std::string& name) {
  for (const DefinitionSyntax& definition : defined_functions())
    if (definition.head.text == name) return &definition;
  return nullptr;
}

/// A variable keeps its name, with primes if Coq, a statement or another variable has a use for it.
std::string coq_name(const std::string& name, const Names& in_scope) {
  static const std::string taken =
      " Axiom CoFixpoint Definition Fixpoint Hypothesis IF Parameter Prop SProp Set Theorem Type "
      "Variable as at by cofix else end exists exists2 fix for forall fun if in let match mod "
      "return then using where with PI R Rmax erfc exp floor ln p_infty power relative sqrt sum "
      "whole ";
  const bool is_taken = taken.find(" " + name + " ") != std::string::npos ||
                        name.starts_with("Rbar") || name.starts_with("lambert_w") ||
                        definition_of(name) != nullptr;
  std::string chosen = name.starts_with('_') ? "v" + name + "'" : is_taken ? name + "'" : name;
  const auto is_chosen = [&](const auto& entry) { return entry.second.text == chosen; };
  while (std::ranges::any_of(in_scope, is_chosen)) chosen += '\'';
  return chosen;
}

class Translator {
 public:
  Translator(const ClaimText& claim, bool is_extended) : is_extended_(is_extended) {
    for (const SourceText& definition : claim.let) scope_.define(definition);
    result_.checked = statement_from(claim, [](const Syntax& call, Scope& /*scope*/) -> Expression {
      throw InputError("the constant '{}' in a claim cannot be exported", call.text);
    });
    Subject subject{Replayed(), result_.checked};
    result_.origins = goal_of(subject, std::nullopt).region.origins;
  }

  void declare(const SourceText& text, const std::optional<Point>& point) {
    const RangeSyntax range = parse_range(text);
    const auto end = [&](const Syntax& syntax) -> std::optional<Phrase> {
      Phrase x = argument(syntax, nullptr);
      if ((x.code.is("Opp") ? x.code[0] : x.code).is("Infinity")) return std::nullopt;
      return x;
    };
    const std::optional<Phrase> from = end(range.from);
    const std::optional<Phrase> to = end(range.to);
    scope_.declare(text);
    for (const Syntax& name : range.names) {
      const std::size_t index = result_.variables.size();
      CoqStatement::Bound bound{coq_name(name.text, names_),
                                range.is_integer ? kFirstWhole + index : index};
      const Phrase v{point ? number_phrase(point->at(index)).code : variable_term(bound.rank),
                     bound.name};
      names_.insert_or_assign(name.text, v);
      by_place_.emplace(index, std::pair(bound.rank, v.code));
      if (from) bound.lower = comparison_phrase(range.includes_from ? kAtMost : kMinus, *from, v);
      if (to) bound.upper = comparison_phrase(range.includes_to ? kAtMost : kMinus, v, *to);
      result_.variables.push_back(std::move(bound));
    }
  }

  CoqStatement finish(const ClaimText& claim) {
    for (const bool is_whole : {true, false}) {
      for (const auto& [name, rank, lower, upper] : result_.variables) {
        if (is_whole != (rank >= kFirstWhole) || (!lower && !upper)) continue;
        Phrase range = lower && upper ? connected("And", *lower, *upper) : lower ? *lower : *upper;
        if (lower && upper && !is_extended(range.code))
          range = Phrase{range.code, lower->text + upper->text.substr(name.size()),
                         Phrase::kComparison};
        result_.hypotheses.push_back(std::move(range));
      }
    }
    for (const SourceText& text : claim.assume)
      result_.hypotheses.push_back(proposition(parse_statement(text)));
    result_.conclusion = proposition(parse_statement(claim.that));

    return std::move(result_);
  }

 private:
  /// The checker's own expression for a part of the user's text.
  [[nodiscard]] Expression lowered(const Syntax& x) const { return Scope(scope_).lower(x); }

  /// A part whose value must be the checker's to the letter, as atoms are made of it.
  Phrase argument(const Syntax& x, const Names* parameters) {
    Phrase result = phrase(x, parameters);
    if (parameters == nullptr && !x.parts.empty())
      result_.glossary.originals.emplace(result.code, lowered(x));
    return result;
  }

  /// `parameters` is null but within the definition of one of the language's functions.
  Phrase phrase(const Syntax& written, const Names* parameters) {
    const Syntax x = parameters != nullptr ? written : Scope(scope_).resolve(written);
    if (x.kind == Kind::kNumber) return number_phrase(parse_number(x.text));
    if (x.kind == Kind::kOperator) return operation(x, parameters);
    if (x.kind == Kind::kCall) {
      Phrase result = call(x, parameters);
      if (parameters == nullptr) result_.glossary.originals.emplace(result.code, lowered(x));
      return result;
    }
    const Names& names = parameters != nullptr ? *parameters : names_;
    if (const auto found = names.find(x.text); found != names.end()) return found->second;
    if (x.text == "e") return applied("Exp", {number_phrase(1)});
    return applied(x.text == "pi" ? "Pi" : "Infinity", {});
  }

  Phrase operation(const Syntax& x, const Names* parameters) {
    if (x.text == "!") throw InputError("a factorial cannot be exported");
    if (x.text == "^") return power(argument(x.parts[0], parameters), x.parts[1], parameters);
    Phrase a = phrase(x.parts[0], parameters);
    if (x.parts.size() == 2)
      return operated(
          x.text[0], a,
          x.text == "/" ? argument(x.parts[1], parameters) : phrase(x.parts[1], parameters));
    if (x.text == "+") return a;
    return x.parts[0].kind == Kind::kNumber ? number_phrase(-parse_number(x.parts[0].text))
                                            : applied("Opp", {a});
  }

  Phrase power(const Phrase& base, const Syntax& written, const Names* parameters) {
    const Phrase exponent = argument(written, parameters);
    const bool is_fixed = !exponent.code.has([](const Code& x) { return x.is("Var"); });
    const Expression folded = is_fixed ? Scope(scope_).lower_folded(written) : nullptr;
    if (!folded || folded->operation != Node::kNumber) return applied("Power", {base, exponent});
    const Rational& n = folded->number;
    if (!(2 * n).is_integer() || n * n.sign() > kMostPower)
      return applied("Power", {base, exponent});
    Phrase root = n.is_integer() ? base : applied("Sqrt", {base});
    if (n < 0) root = applied("Inv", {root});
    const long count = std::lround(std::abs(n.to_double()) * (n.is_integer() ? 1 : 2));
    return count == 1 ? root : power_phrase(root, count);
  }

  Phrase call(const Syntax& x, const Names* parameters) {
    static const std::map<std::string, std::string> heads{
        {"log", "Ln"},    {"ln", "Ln"},       {"exp", "Exp"},       {"sqrt", "Sqrt"},
        {"erfc", "Erfc"}, {"floor", "Floor"}, {"lambert_w0", "W0"}, {"lambert_wm1", "Wm1"}};
    if (x.text == "sum") return sum(x);
    const bool is_fold = x.text == "max" || x.text == "min";
    const bool is_relative = parameters != nullptr && x.text == "relative";
    if (!heads.contains(x.text) && !is_fold && !is_relative && x.text != "lambert_w" &&
        definition_of(x.text) == nullptr)
      throw InputError("'{}' cannot be exported", x.text);
    if (x.text == "lambert_w") {
      const Phrase a = argument(x.parts[0], parameters);
      return applied(call_term(*lowered(x)->function, {}).head(), {a});
    }
    std::vector<Phrase> in;
    for (const Syntax& part : x.parts) in.push_back(argument(part, parameters));
    if (is_fold) return folded(x.text, in);
    if (is_relative && is_extended_) return applied("Relative", in);
    if (is_relative) return operated('*', in[0], applied("Ln", {operated('/', in[0], in[1])}));
    return heads.contains(x.text) ? applied(heads.at(x.text), in) : by_definition(x.text, in);
  }

  Phrase sum(const Syntax& x) {
    const std::string& index = x.parts[0].text;

    const Expression origin = lowered(x);
    const Phrase first = argument(x.parts[1], nullptr);
    const Phrase last = argument(x.parts[2], nullptr);
    if (is_extended(first.code) || is_extended(last.code))
      throw InputError("a series cannot be exported");
    const Phrase bound{variable_term(origin->variable), coq_name(index, names_)};
    names_.emplace(index, bound);
    by_place_.insert_or_assign(origin->variable, std::pair(origin->variable, bound.code));
    const Scope outer = scope_;
    scope_.open_index(index);
    const Phrase body = argument(x.parts[3], nullptr);
    scope_ = outer;
    names_.erase(index);
    if (is_extended(body.code))
      throw InputError("a sum of terms that may be infinite cannot be exported");

    Glossary::Sum entry{origin, {origin->variable}, body.code};
    std::vector<Term> arguments{first.code, last.code};
    for (const std::size_t place : parameters_of(*origin)) {
      entry.ranks.push_back(by_place_.at(place).first);
      arguments.push_back(by_place_.at(place).second);
    }
    const Origins& all = *result_.origins;
    const auto found = std::ranges::find_if(
        all, [&](const Expression& one) { return is_same_origin(one, origin); });
    insist(found != all.end(), "a sum is not one of the checker's");
    const std::string name = origin_at(all, found - all.begin()).name;
    result_.glossary.sums.emplace(name, std::move(entry));
    return {called(name, arguments),
            fmt::format("sum {} {} (fun {} => {})", first.within(Phrase::kAtom),
                        last.within(Phrase::kAtom), bound.text, body.text),
            Phrase::kCall};
  }

  /// By halves, as the checker does.
  Phrase folded(const std::string& name, const std::vector<Phrase>& x) {
    if (x.size() == 1) return x[0];
    const auto middle = x.begin() + std::ssize(x) / 2;
    const std::vector<Phrase> halves{folded(name, {x.begin(), middle}),
                                     folded(name, {middle, x.end()})};
    return name == "max" ? applied("Max", halves) : by_definition(name, halves);
  }

  Phrase by_definition(const std::string& name, const std::vector<Phrase>& x) {
    const auto& [head, body] = *definition_of(name);
    Names arguments;
    Names symbols;
    std::string call_text = name;
    std::string parameters;
    for (std::size_t i = 0; i < x.size(); ++i) {
      const std::string& parameter = head.parts.at(i).text;
      arguments.emplace(parameter, x[i]);
      symbols.emplace(parameter, Phrase{variable_term(i), parameter});
      call_text += " " + x[i].within(Phrase::kAtom);
      parameters += parameter + " ";
    }
    Phrase whole = phrase(body, &arguments);
    // The definition takes real numbers.
    if (std::ranges::any_of(x, is_extended, &Phrase::code)) return whole;
    if (defined_.insert(name).second) {
      const Phrase general = phrase(body, &symbols);
      result_.definitions += fmt::format("Definition {} ({}: R) : {} :=\n  {}.\n", name, parameters,
                                         is_extended(general.code) ? "Rbar" : "R", general.text);
    }
    return {whole.code, call_text, Phrase::kCall};
  }

  Phrase proposition(const Syntax& x) {
    if (x.kind == Kind::kConnective) {
      std::vector<Phrase> parts;
      for (const Syntax& part : x.parts) parts.push_back(proposition(part));
      const char* head = x.text == "and" ? "And" : x.text == "or" ? "Or" : "Implies";
      for (; parts.size() > 1; parts.pop_back())
        parts[parts.size() - 2] = connected(head, parts[parts.size() - 2], parts.back());
      return parts[0];
    }
    const Phrase left = argument(x.parts[0], nullptr);
    if (x.text == "rounds to") {
      const auto [figure, half] = figure_of(x.parts[1]);
      return connected("And", comparison_phrase(kAtMost, number_phrase(figure - half), left),
                       comparison_phrase(kAtMost, left, number_phrase(figure + half)));
    }
    static const std::map<std::string, Signs> relations{{"<", kMinus},    {"<=", kAtMost},
                                                        {"==", kNil},     {"!=", kApart},
                                                        {">=", kAtLeast}, {">", kPlus}};
    return comparison_phrase(relations.at(x.text), left, argument(x.parts[1], nullptr));
  }

  bool is_extended_;
  Scope scope_;
  Names names_;
  /// For the checker's number of a variable, its rank and its term.
  std::map<std::size_t, std::pair<std::size_t, Term>> by_place_;

  std::set<std::string> defined_;
  CoqStatement result_;
};

}  // namespace

CoqStatement coq_statement(const ClaimText& claim, const std::optional<Point>& point,
                           bool is_extended) {
  Translator translator(claim, is_extended);
  for (const SourceText& range : claim.ranges) translator.declare(range, point);
  return translator.finish(claim);
}

}  // namespace armbound::coq
