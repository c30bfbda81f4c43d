#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "proofs-check/numeric/rational.hpp"

// Certificates as theorems for Coq (docs/export.md). Nothing here is trusted: a fault makes Coq
// reject the file, or shows in its statement.
//
// Every exporter verifies its certificate first. It throws InvalidCertificate if the verifier
// rejects it, and InputError if it is malformed or holds something that cannot be exported, which
// the message names.

namespace armbound {

struct CoqTheorem {
  /// The whole file, but for the comment at its head that says how to check it. It names the files
  /// of `coq/` that it needs in lines of the form `Require Import ArmboundX ArmboundY.`
  std::string text;
  /// Sentences for the user: what it states, and what it does not.
  std::vector<std::string> states;
};

/// A well-formed certificate that does not prove its claim. The message is the verifier's
/// explanation.
class InvalidCertificate : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// `(* text *)` on one line, whatever bytes the text holds. Double quotes become single ones, and a
/// space parts any `(*` or `*)`.
std::string coq_comment(std::string_view text);

/// The exact value, as a term for Coq's real numbers that needs no further parentheses: `0.45`,
/// `1e-30`, `(-2.5)` or `(1/3)`.
std::string coq_number(const Rational& value);

/// The digits of the numerator, with its sign, and of the denominator.
std::pair<std::string, std::string> ratio_digits(const Rational& value);

/// Of a certificate of version 3.
CoqTheorem export_claim(std::string_view certificate);

}  // namespace armbound
