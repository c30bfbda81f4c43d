#pragma once

#include "src/export/claims/theorem.hpp"

namespace armbound::coq {

/// What a statement's terms mean beyond their form.
struct Glossary {
  /// A sum's term, in its index and then its parameters.
  struct Sum {
    Expression origin;
    std::vector<std::size_t> ranks;
    Term body;
  };

  /// For parts of the statement, the expressions that the checker reads in their place.
  std::map<Term, Expression> originals;
  /// By the checker's names.
  std::map<std::string, Sum> sums;
};

/// The ranges of some variables, with a theorem for each end, by its variable and its side.
struct Walls {
  Ranges box;
  std::map<std::pair<std::size_t, Signs>, Theorem> theorems;
};

/// v less the number, as a wall's theorem has it.
Term wall_term(std::size_t v, const Rational& at);

/// One of the checker's regions, with a theorem for all that is evident in it. Its functions throw
/// Unproved where something is not, and Contradiction if they find the region empty.
class Place {
 public:
  /// With no facts.
  Place(std::shared_ptr<Origins> origins, const Glossary& glossary)
      : region_(std::move(origins)), glossary_(&glossary) {}
  [[nodiscard]] Place everywhere() const { return {region_.origins, *glossary_}; }
  [[nodiscard]] const Glossary& glossary() const { return *glossary_; }
  [[nodiscard]] const Region& region() const { return region_; }

  /// Adds a fact, which these make evident.
  void know(const Condition& c, const Facts& why, Region::Role role = Region::kImplied);
  /// The same with `formula_of(c)` as a hypothesis, unless it is evident.
  void assume(const Condition& c);
  /// In Coq every sum has a value, so this needs no theorem.
  void allow(const Atom& sum) { region_.totals.emplace(sum); }
  /// The polynomial that such a hypothesis is about, or null.
  [[nodiscard]] const Polynomial* assumed_in(const Formula& hypothesis) const;

  /// Theorems that make it evident to Coq that `term_of(x)` has one of these signs.
  Facts show(const Fraction& x, Signs wanted);
  Theorem prove(const Condition& c) { return evident(show(c.x.top, signs_of(c)), formula_of(c)); }
  /// The same for the factors below.
  Facts show_below(const Fraction& x);
  /// The same for all, however deep, that must have a sign for x to be defined.
  Facts show_defined(const Fraction& x);
  /// Remembers the signs of the parts into which the checker splits p, which has one of these.
  void note_parts(const Polynomial& p, Signs signs);

  Walls walls_of(const Fraction& x);
  /// Arguments for a rule of boxes: the precision, and the ranges of x. Adds the facts it needs.
  static std::vector<Code> box_code(const Walls& walls, const Fraction& x, long bits, Facts& facts);
  /// The signs of the core of p on a box, if an enclosure at this precision rules out any.
  std::optional<Theorem> enclose(const Polynomial& p, const Walls& walls, long bits);

 private:
  /// Of a core.
  struct Sign {
    Signs set = kAnySign;
    Facts why;
  };
  /// That `q + constant` has these signs.
  struct Bound {
    Rational constant;
    Sign sign;
  };
  /// How far the search for a sign has gone.
  enum Effort { kNone, kPlain, kEnclosed };

  Sign sign_of(const Polynomial& p, Signs wanted, Effort effort, bool may_divide = true);
  Sign note(const Polynomial& p, const Sign& sign);
  void record(const Polynomial& p, Signs signs);
  Sign by_bound(const Polynomial& p);
  Sign by_atom(const Unknown& u, Effort effort);
  Sign by_monomials(const Polynomial& core, Effort effort);
  Sign by_enclosure(const Polynomial& core, long bits);
  Sign by_parts(const Polynomial& core, Signs wanted, Effort effort);

  Region region_;
  const Glossary* glossary_;
  std::map<Polynomial, Sign> signs_;
  std::map<Polynomial, Effort> tried_;
  std::map<Polynomial, Bound> bounds_;
  std::map<Formula, Polynomial> assumed_;
};

}  // namespace armbound::coq
