#pragma once

#include "bounds/prover/guide/scene.hpp"

// What the search sees in a term.

namespace armbound::inline proving {

/// In all unknowns together.
int degree_of(const Polynomial::Monomial& monomial);
int degree_of(const Polynomial& p);
std::vector<std::size_t> listed(const Variables& variables);
/// The first variable of this kind that is not among them.
std::size_t new_variable(const Variables& used, bool is_whole);
/// The atoms that depend on a variable, with or without those inside others, the greatest first.
std::vector<Unknown> varying_atoms(const Fraction& x, bool is_deep);
/// All that varies in it is variables and square roots.
bool is_algebraic(const Fraction& x);
/// How hard it looks to find the sign of its top.
int weight_of(const Fraction& x);

/// level + rate * v, where neither depends on v.
struct Line {
  Polynomial level;
  Polynomial rate;
};
std::optional<Line> as_line(const Polynomial& p, std::size_t variable);
/// The c with a = c b, if there is one.
std::optional<Rational> ratio_of(const Fraction& a, const Fraction& b);
/// A quotient as it is written, whatever the sign of the divisor. It is for `admit`.
Fraction formal_quotient(const Fraction& a, const Fraction& b);
/// With values for some unknowns where they stand outside atoms, and no rule applied.
Fraction with_outer(const Fraction& x, const std::map<Unknown, Fraction>& values);
/// Its derivative in one unknown, as if the others did not depend on it.
Fraction partial(const Fraction& x, const Unknown& u);

/// Its terms, by the product of those of their unknowns that pass the test.
std::map<Polynomial, Polynomial> grouped(const Polynomial& p,
                                         const std::function<bool(const Unknown&)>& is_key);

/// Factors with positive leads, whose product is p times a number of its lead's sign. It finds
/// repeated factors, those that lack an unknown, and those that are linear in one.
Factors factorised(const Polynomial& p);

/// Terms free of the variable, which it may equal where p is 0.
std::vector<Fraction> roots_in(Scene& scene, const Polynomial& p, std::size_t variable);

}  // namespace armbound::proving
