#pragma once

#include "proofs-check/replay/enclosure.hpp"

namespace armbound::inline proving {

/// A set of signs.
using Signs = unsigned;
constexpr Signs kMinus = 1, kNil = 2, kPlus = 4, kAnySign = 7;
inline Signs signs_of(const Condition& c) { return c.is_strict ? kPlus : kPlus | kNil; }
Signs mirrored(Signs s);
Signs of_product(Signs a, Signs b);
/// q and c, with p a positive multiple of q + c, where q is primitive and has no constant term.
std::pair<Polynomial, Rational> as_bound(const Polynomial& p);

/// A step waits for the sign of x to be evident, within one of the sets. With no set, x is a sum or
/// an integral that is not yet shown to be defined.
struct Need : Unproved {
  Need(Fraction term, std::vector<Signs> sets)
      : Unproved("a sign, or that a term is defined, is not evident"),
        x(std::move(term)),
        cases(std::move(sets)) {}
  Fraction x;
  std::vector<Signs> cases;
};

/// Whole coefficients, on whole variables and floors.
bool is_whole(const Fraction& x);

/// The statement's constants, sums and integrals, and what their calls on numbers have come to.
struct Origins : std::vector<Expression> {
  std::map<Unknown, Value> values;
};

/// The points at which some facts hold. Every term that is used with it is defined at all of them,
/// and has only positive factors below. So a fact need only keep its top.
class Region {
 public:
  /// Those that are assumed make the region, and imply the others.
  enum Role { kAssumed, kImplied };
  struct Fact : Condition {
    Role role;
  };

  explicit Region(std::shared_ptr<Origins> all) : origins(std::move(all)) {}
  [[nodiscard]] Region with(const Condition& condition, Role role = kAssumed) const;
  void know(const Condition& implied) { *this = with(implied, kImplied); }

  /// Those that are not evidently impossible.
  [[nodiscard]] Signs signs(const Fraction& x) const;
  [[nodiscard]] bool shows(const Condition& c) const { return (signs(c.x) & ~signs_of(c)) == 0; }
  /// The first of the sets in which the sign evidently lies. Throws Need.
  std::size_t decide(const Fraction& x, std::vector<Signs> cases) const;
  void require(const Condition& c) const { decide(c.x, {signs_of(c)}); }
  /// Moves the unknowns and strict facts that divide p into `positive`, and returns the rest.
  Polynomial without_factors(Polynomial p, Factors& positive) const;

  std::vector<Fact> facts;
  Ranges box;
  /// Two of the facts evidently conflict.
  bool is_empty = false;
  /// The sums and integrals that are shown to be defined.
  std::set<Unknown> totals;
  std::shared_ptr<Origins> origins;

 private:
  void record(const Polynomial& p, bool is_strict);
  [[nodiscard]] Signs by_fact(const Polynomial& p) const;
  [[nodiscard]] Signs by_terms(const Polynomial& p) const;
  [[nodiscard]] Signs plain_signs(const Polynomial& p) const;

  /// For each p, the least c for which p + c >= 0 is a fact, and whether p + c may be 0.
  std::map<Polynomial, std::pair<Rational, bool>> bounds_;
  /// The strict facts, by their greatest monomials, so that each comes after its divisors.
  std::set<std::pair<Polynomial::Monomial, Polynomial>> divisors_;
  std::shared_ptr<std::map<Polynomial, Signs>> known_ =
      std::make_shared<std::map<Polynomial, Signs>>();
};

}  // namespace armbound::proving
