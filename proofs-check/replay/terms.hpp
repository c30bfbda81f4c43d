#pragma once

#include "proofs-check/replay/region.hpp"

// Terms in normal form. Each function takes terms that are defined throughout the region, and
// returns one, or throws Need or Unproved.

namespace armbound::inline proving {

/// Of a power that is written out, and of the steps by which an argument is shifted.
constexpr long kMostPower = 400;
constexpr long kMostShift = 64;

/// If x is one call of the function and nothing more.
std::optional<Fraction> argument_in(const Fraction& x, const Function& function);

/// x is not negative, and is their product. Its number is split over the primes below 200.
Factors factors_of(const Region& region, const Fraction& x);
/// Adds c x to exponents that are kept by their primitive parts. x is split into its terms, unless
/// it has a sum below, or the parts would be too large to enclose apart.
void add_exponent(std::map<Fraction, Rational>& exponents, const Fraction& x, const Rational& c);
Fraction reciprocal(const Region& region, const Fraction& x);
Fraction raised(const Region& region, const Fraction& base, const Fraction& exponent);
Fraction call(const Region& region, const Function& function, std::vector<Fraction> x);
/// Of the origin of `like`. The ends of a sum or an integral may be infinite.
Fraction call(const Region& region, const Atom& like, std::vector<Fraction> x);
/// With no square of a root, and no product of two powers of one exponential.
Fraction reduced(const Region& region, const Fraction& x);
/// Valid wherever x is defined and smooth.
Fraction slope(const Region& region, const Fraction& x, std::size_t variable);
/// Throws Unproved if x holds a floor, a sum or an integral that depends on one of these variables.
void require_continuous(const Fraction& x, const Variables& along);

/// Here x may be any term. It is read afresh, with these values for some unknowns.
Fraction admit(const Region& region, const Fraction& x, std::map<Unknown, Fraction> values = {});

/// It is no number, and stands only for itself, as an end or as the value of an expression.
Fraction infinity();
/// 1 or -1 for an infinity, else 0.
inline int infinite_sign(const Fraction& x) {
  static const Fraction above = infinity();
  static const Fraction below = -above;
  return x == above ? 1 : x == below ? -1 : 0;
}

using Values = std::map<std::size_t, Fraction>;
/// The value of an expression of the language, which may be infinite.
Fraction read(const Region& region, const Expression& expression, const Values& values);
/// The term of a sum or an integral, at this value of its index.
Fraction term_of(const Region& region, const Atom& total, const Fraction& index);

inline bool is_total(const Node& x) {
  return x.operation == Node::kSum || x.operation == Node::kIntegral;
}
inline bool is_sum(const Atom& total) { return total.origin->operation == Node::kSum; }
/// Whether two nodes call the same constant, or are sums or integrals of the same term.
bool is_same_origin(const Expression& a, const Expression& b);
/// The name and the origin of a call of the statement's origin of this number.
Atom origin_at(const std::vector<Expression>& origins, std::size_t number);
inline Fraction pi_in(const Region& r) { return call(r, origin_at(*r.origins, 0), {}); }
/// A sum's or an integral's arguments are its ends, and then the values of these variables.
std::set<std::size_t> parameters_of(const Node& total);

}  // namespace armbound::proving
