#pragma once

#include "src/export/claims/term.hpp"

namespace armbound::coq {

/// A part of a statement in two forms that Coq finds equal by computing: the text that a reader
/// sees, and the term or formula that the rules work on.
struct Phrase {
  /// How loosely it binds.
  enum Level { kAtom, kCall, kPower, kProduct, kSum, kComparison, kAnd, kOr, kImplies };

  /// Its text, in parentheses if it binds more loosely than this.
  [[nodiscard]] std::string within(Level most) const {
    return level > most ? "(" + text + ")" : text;
  }

  Code code;
  std::string text;
  Level level = kAtom;
};

std::vector<Code> codes_of(const std::vector<Phrase>& phrases);

Phrase number_phrase(const Rational& x);
/// `head` is that of a term. Throws InputError for an argument that may be infinite, if the
/// function takes none.
Phrase applied(const std::string& head, const std::vector<Phrase>& x);
/// By one of + - * /.
Phrase operated(char sign, const Phrase& a, const Phrase& b);
Phrase power_phrase(const Phrase& base, long exponent);
Phrase comparison_phrase(Signs s, const Phrase& a, const Phrase& b);
/// `head` is And, Or or Implies.
Phrase connected(const std::string& head, const Phrase& a, const Phrase& b);
Phrase negated(const Phrase& a);

}  // namespace armbound::coq
