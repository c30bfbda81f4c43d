#pragma once

#include "proofs-check/certificate/claim.hpp"
#include "src/export/claims/phrase.hpp"
#include "src/export/claims/reader.hpp"

namespace armbound::coq {

/// A claim in Coq's words. It is made from the text that the user wrote, and keeps its form.
struct CoqStatement {
  struct Bound {
    std::string name;
    std::size_t rank;
    /// The comparisons with the two ends of its range, where they are finite.
    std::optional<Phrase> lower;
    std::optional<Phrase> upper;
  };

  /// As the checker has it.
  Statement checked;
  std::shared_ptr<Origins> origins;
  /// Of the language's functions that it uses and Coq lacks.
  std::string definitions;
  std::vector<Bound> variables;
  /// In the order in which the checker reads them. The ranges are among them.
  std::vector<Phrase> hypotheses;
  std::optional<Phrase> conclusion;
  Glossary glossary;
};

/// With a point, the variables stand for its numbers. Divergences are extended reals if
/// `is_extended`. Throws InputError, which names what cannot be exported.
CoqStatement coq_statement(const ClaimText& claim, const std::optional<Point>& point,
                           bool is_extended);

}  // namespace armbound::coq
