#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "proofs-check/language/expression.hpp"
#include "proofs-check/language/syntax.hpp"

namespace armbound {

struct Comparison {
  enum Relation { kAtLeast, kAbove, kEqual, kUnequal };
  Expression left;
  Relation relation = kAtLeast;
  Expression right;
  /// The user wrote the sides the other way round.
  bool is_mirrored = false;
};

/// Its parts are read from left to right, and one need be defined only where those before it leave
/// the answer open.
struct Proposition {
  enum Kind { kComparison, kAnd, kOr, kImplies };
  Kind kind = kComparison;
  Comparison comparison;
  /// `kImplies` has two, and the other connectives two or more.
  std::vector<Proposition> parts;
};

/// The two sides of each of its comparisons.
std::vector<Expression> sides_in(const Proposition& proposition);

/// An interval of reals. A missing end is infinite.
struct Range {
  [[nodiscard]] bool is_point() const { return lo && lo == hi; }
  /// Whether x is strictly between the ends, or is the one point.
  [[nodiscard]] bool has_inside(const Rational& x) const {
    return is_point() ? x == *lo : (!lo || x > *lo) && (!hi || x < *hi);
  }
  /// With the ends of both.
  [[nodiscard]] bool contains(const Range& part) const {
    return (!lo || (part.lo && *part.lo >= *lo)) && (!hi || (part.hi && *part.hi <= *hi));
  }
  friend bool operator==(const Range& a, const Range& b) = default;

  std::optional<Rational> lo;
  std::optional<Rational> hi;
};

/// A range for each variable.
using Box = std::vector<Range>;

struct Variable {
  /// Of a whole number, given the values of the earlier variables; empty for an infinite end.
  /// Throws InputError, also for a limit of more than 15 digits.
  [[nodiscard]] std::pair<std::optional<long>, std::optional<long>> limits_at(
      const Point& earlier) const;
  /// The same, of any size.
  [[nodiscard]] Range exact_limits_at(const Point& earlier) const;

  std::string name;
  /// For a whole number: its limits, which may depend on earlier whole numbers. Else null.
  Expression first;
  Expression last;
  /// For a real number. An end that is not a plain rational is among the hypotheses.
  Range range;
  bool includes_lo = false;
  bool includes_hi = false;
};

Box ranges_of(const std::vector<Variable>& variables);

/// For all values of the variables at which the hypotheses hold, the conclusion does.
struct Statement {
  std::vector<Variable> variables;
  std::vector<Proposition> hypotheses;
  Proposition conclusion;
};

/// Those of its conclusion and its hypotheses.
std::vector<Expression> sides_in(const Statement& statement);

/// Of the right side of "rounds to": the printed figure, and half a unit of its last digit.
std::pair<Rational, Rational> figure_of(const Syntax& syntax);

/// Gives meaning to syntax. Throws InputError, with the place and a caret.
class Scope {
 public:
  /// Further functions: the meaning of a call, or null if its name is not theirs.
  using Library = std::function<Expression(const Syntax& call, Scope& scope)>;
  explicit Scope(Library library = {}) : library_(std::move(library)) {}

  /// A definition stands for its body, so it may name anything, and use any variable.
  void define(const SourceText& definition);
  void declare(const SourceText& range);
  void assume(const SourceText& hypothesis);
  Statement state(const SourceText& conclusion);

  Expression lower(const Syntax& syntax);
  /// The same, as a plain number if it is exact arithmetic on numbers.
  Expression lower_folded(const Syntax& syntax);
  /// The syntax with a defined name, or a call of one, replaced by what it stands for.
  Syntax resolve(Syntax syntax);
  /// Makes the name that of a sum's or an integral's index, and returns its number as a variable.
  std::size_t open_index(const std::string& name);
  /// Whether it is a declared variable, or that of a sum or an integral which is open.
  [[nodiscard]] bool is_variable(const std::string& name) const;

 private:
  Expression factor(const Syntax& syntax);
  Expression call(const Syntax& syntax);
  Expression operation(const Syntax& syntax);
  Expression binding(const Syntax& syntax);
  Expression lambert(const Syntax& syntax);
  Proposition comparison(const Syntax& syntax);
  Proposition proposition(const Syntax& syntax);
  void declare_whole(Variable& variable, const RangeSyntax& range, const Syntax& name);
  std::optional<Rational> end_of(const Syntax& end, bool is_lower, bool& is_included);
  void require_new(const Syntax& name) const;
  void count(const Syntax& syntax);
  void keep_apart(Syntax& body, const Syntax& head) const;
  Syntax substituted(Syntax body, const Syntax& head, const Syntax& use);

  Library library_;
  Statement statement_;
  std::map<std::string, DefinitionSyntax> definitions_;
  /// The declared variables, and then those of the sums and integrals that are open.
  std::vector<std::string> names_;
  /// A variable may be called e or pi, unless the name would then have two meanings.
  std::set<std::string> constants_used_;
  long steps_ = 0;
  /// For the evaluation of constant powers while they are read.
  long power_steps_left_ = 300;
  int depth_ = 0;
};

}  // namespace armbound
