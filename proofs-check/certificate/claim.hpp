#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proofs-check/certificate/data.hpp"
#include "proofs-check/certificate/proof/text.hpp"
#include "proofs-check/language/syntax.hpp"
#include "proofs-check/language/witness.hpp"

// The certificate of a claim (docs/certificates.md#claims).

namespace armbound {

/// A claim as the user wrote it. Each member is the key, or the flag, of that name.
struct ClaimText {
  std::vector<SourceText> let;
  std::vector<SourceText> ranges;  // "for"
  std::vector<SourceText> assume;
  SourceText that;
};

/// Throws InputError.
Statement statement_from(const ClaimText& claim, Scope::Library library);

/// The verdict is `refuted` if the proof has a point, which has a value for each of `variables`.
std::string claim_certificate(const ClaimText& claim, const std::vector<Variable>& variables,
                              const WrittenProof& proof, const WitnessTable& constants);

struct ClaimVerdict : Verdict {
  /// Why it is not valid, without the statement.
  std::string reason;
  /// If it is valid: the counterexample, unless the claim is proved; and what the replay found.
  std::optional<Point> point;
  Replayed replayed;
  /// If it is valid: what the certificate says.
  ClaimText claim;
  std::vector<WrittenStep> steps;
};

/// All that `verify` does with a claim's certificate. Throws InputError if it is malformed or past
/// a limit.
ClaimVerdict replay_certificate(std::string_view certificate);

}  // namespace armbound
