#pragma once

#include "src/export/claims/normal.hpp"

// Reading the terms and formulas of a statement in a place, as proofs-check/replay/reading.cpp
// does.

namespace armbound::coq {

/// What the variables stand for, by rank.
using Bindings = std::map<std::size_t, Equation>;

/// A statement in real numbers has come to an infinite value.
struct MeetsInfinity {};

/// Whether the term has a part that may be infinite.
bool is_extended(const Code& x);

class Reader {
 public:
  /// Parts of the statement are held against the checker's reading of them.
  Reader(Place& place, const Bindings& values, bool is_statement = true)
      : place_(place), values_(values), is_statement_(is_statement) {}

  /// Of a finite term.
  Equation real(const Term& x);
  /// Its evident truth value. Throws Need if that is not as wanted.
  bool truth(const Formula& f, std::optional<bool> wanted);

  /// What Coq needs to see all that has been read.
  Facts facts;

 private:
  struct Reading {
    Equation real;
    /// 1 or -1 for an infinity, and then `real` has no meaning.
    int infinite = 0;
  };

  Reading read(const Term& x);
  Reading by_head(const Term& x);
  Reading product(const Term& x);
  Reading relative(const Term& x);
  Reading at_infinity(const Term& x, const std::vector<Reading>& parts);
  std::optional<Theorem> zero_factor(const Term& x);
  bool is_negative(const Reading& x);

  Place& place_;
  const Bindings& values_;
  bool is_statement_;
};

/// Of a finite term that is no part of a statement.
Equation read(Place& place, const Term& x, const Bindings& values);

}  // namespace armbound::coq
