// The first goal of a proof, and the rule `evaluate`, which serves it alone.

#include "src/export/claims/root.hpp"

#include "src/export/claims/target.hpp"

namespace armbound::coq {
namespace {

constexpr long kMostCases = 500;
constexpr long kMostBits = 2048;

Proof steps_as_tree(const std::vector<WrittenStep>& steps, std::size_t& next,
                    const Origins& origins) {
  const WrittenStep& written = steps.at(next++);
  std::vector<Proof> premises(written.premises);
  for (Proof& premise : premises) premise = steps_as_tree(steps, next, origins);
  return tree_of(step_of(written, origins), std::move(premises));
}

/// Adds the sign of a number that needs more bits than are evident. False if it finds none.
bool sharpen(Place& place, const Fraction& x) {
  for (long bits = 256; bits <= kMostBits && x.variables().none(); bits *= 2) {
    const std::optional<Theorem> sign = place.enclose(x.top, {}, bits);
    if (!sign || (signs_in(sign->claim) & kNil) != 0) continue;
    const Condition c{Cored(x.top).core * Rational(signs_in(sign->claim) == kPlus ? 1 : -1), true};
    if (place.region().shows(c)) return false;
    place.know(c, {*sign});
    return true;
  }
  return false;
}

class Root {
 public:
  Root(const CoqStatement& statement, bool is_refutation)
      : statement_(statement), is_refutation_(is_refutation), formula_(statement.conclusion->code) {
    if (is_refutation) formula_ = negated(*statement.conclusion).code;
    formula_ = nested(is_refutation ? "And" : "Implies", codes_of(statement.hypotheses), formula_);
  }

  Target target(const std::optional<Point>& point) {
    Target first(Place(statement_.origins, statement_.glossary), formula_,
                 [this](Target& now) { return test(now); });
    first.evaluate = [this](Target& now) { return at_each_point(now, 0); };
    for (std::size_t i = 0; i < statement_.variables.size(); ++i) {
      const std::size_t rank = statement_.variables[i].rank;
      first.values.emplace(rank, Equation(point ? Fraction(point->at(i)) : Fraction::of(rank)));
    }
    return first;
  }

  /// Assumes, from the `next`-th on, the rational ends that the checker starts with.
  Theorem within_ranges(Target& now, std::size_t next, const Proof& proof) {
    if (is_refutation_ || next == 2 * statement_.variables.size()) return prove(now, proof);
    const Variable& variable = statement_.checked.variables[next / 2];
    const CoqStatement::Bound& bound = statement_.variables[next / 2];
    const bool is_lower = next % 2 == 0;
    const std::optional<Rational>& end = is_lower ? variable.range.lo : variable.range.hi;
    const auto inside = [&](Target& inner) { return within_ranges(inner, next + 1, proof); };
    if (!end) return inside(now);
    const Equation v(Fraction::of(bound.rank));
    const Equation at{Fraction(*end)};
    const Equation margin = is_lower ? v - at : at - v;
    const Condition c{margin.value, !(is_lower ? variable.includes_lo : variable.includes_hi)};
    // The stated end is this one, or lies within it.
    return split(now, c, inside, [&](Target& outside) {
      const Formula& stated = (is_lower ? bound.lower : bound.upper).value().code;
      Reader reader(outside.place, outside.values);
      const Equation own = reader.real(is_lower ? left_of(stated) : right_of(stated));
      const Equation slack = is_lower ? own - at : at - own;
      const Facts signs{left_sign(outside.place, margin, others(signs_of(c))),
                        left_sign(outside.place, slack, outside.place.region().signs(slack.value))};
      const Theorem fails = combined(signs, slack.left - margin.left, others(signs_in(stated)),
                                     is_lower ? own.left - v.left : v.left - own.left);
      return evident(Facts{fails} + reader.facts, formula_);
    });
  }

 private:
  Theorem test(Target& now) const {
    Reader reader(now.place, now.values);
    // One hypothesis that fails is enough, and then those before it are not needed.
    for (const Phrase& hypothesis : statement_.hypotheses) {
      if (!is_refutation_) reader.facts.clear();
      if (!reader.truth(hypothesis.code, std::nullopt)) return evident(reader.facts, formula_);
    }
    if (!is_refutation_) reader.facts.clear();
    reader.truth(statement_.conclusion->code, !is_refutation_);
    return evident(reader.facts, formula_);
  }

  Theorem at_point(Target& now) {
    if (++cases_ > kMostCases)
      throw InputError("a proof by trying more than {} points cannot be exported", kMostCases);
    for (;;) {
      try {
        return test(now);
      } catch (const Need& need) {
        if (sharpen(now.place, need.x)) continue;
        throw InputError(
            "a proof by evaluation cannot be exported where simplification and intervals do not "
            "settle it, as with a large power of a negative number, or the equality of two powers");
      }
    }
  }

  /// Takes the cases of the variables from the i-th on that have no value.
  Theorem at_each_point(Target& now, std::size_t i) {
    if (i == statement_.variables.size()) return at_point(now);
    if (now.values.at(statement_.variables[i].rank).value.constant())
      return at_each_point(now, i + 1);
    Point earlier;
    for (std::size_t j = 0; j < i; ++j)
      earlier.push_back(*now.values.at(statement_.variables[j].rank).value.constant());
    const auto [first, last] = statement_.checked.variables[i].limits_at(earlier);
    return among(now, i, first.value(), last.value(), {false, false});
  }

  /// By halves. `known` says on which sides the place already bounds the variable.
  Theorem among(Target& now, std::size_t i, long first, long last, std::pair<bool, bool> known) {
    Equation& value = now.values.at(statement_.variables[i].rank);
    const auto outside = [&](Target& inner) { return test(inner); };
    const auto part = [&](long from, long to, bool has_upper) {
      return [=, this](Target& inner) { return among(inner, i, from, to, {true, has_upper}); };
    };
    if (!known.first)
      return split(now, {value.value - Rational(first)}, part(first, last, false), outside);
    if (!known.second)
      return split(now, {Rational(last) - value.value}, part(first, last, true), outside);
    if (first == last) {
      value = as(now.place, value, Rational(first));
      return at_each_point(now, i + 1);
    }
    const long middle = first + (last - first) / 2;
    return split(now, {Rational(middle) - value.value}, part(first, middle, true),
                 part(middle + 1, last, true));
  }

  const CoqStatement& statement_;
  bool is_refutation_;
  Formula formula_;
  long cases_ = 0;
};

}  // namespace

Theorem prove_statement(const CoqStatement& statement, const std::optional<Point>& point,
                        const std::vector<WrittenStep>& steps) {
  std::size_t next = 0;
  const Proof proof =
      steps.empty() ? tree_of(Step{"evaluate"}) : steps_as_tree(steps, next, *statement.origins);
  Root root(statement, point.has_value());
  Target first = root.target(point);
  Theorem theorem = root.within_ranges(first, 0, proof);
  for (auto one = statement.variables.rbegin(); !point && one != statement.variables.rend(); ++one)
    if (one->rank >= kFirstWhole)
      theorem = supposing(joined("Whole", {variable_term(one->rank)}), theorem);
  insist(theorem.given.empty(), "a hypothesis is left over");
  return theorem;
}

}  // namespace armbound::coq
