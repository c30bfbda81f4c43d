// A claim's certificate as a file for Coq.

#include <fmt/format.h>

#include "proofs-check/interruption.hpp"
#include "proofs-check/limits.hpp"
#include "src/export/claims/root.hpp"
#include "src/export/coq.hpp"

namespace armbound::coq {
namespace {

constexpr std::size_t kMostExportedSteps = 20'000;

std::string as_written(const ClaimText& claim) {
  std::string text;
  const auto line = [&](std::string_view key, const SourceText& source) {
    text += coq_comment(fmt::format("{} {}", key, source.text)) + "\n";
  };
  for (const SourceText& source : claim.let) line("let", source);
  for (const SourceText& source : claim.ranges) line("for", source);
  for (const SourceText& source : claim.assume) line("assume", source);
  line("that", claim.that);
  return text;
}

std::string proposition_text(const CoqStatement& statement, const std::optional<Point>& point) {
  std::string text;
  std::string wholes;
  for (std::size_t i = 0; i < statement.variables.size(); ++i) {
    const std::string& name = statement.variables[i].name;
    text += point ? fmt::format("  let {} := {} in\n", name, number_phrase(point->at(i)).text)
                  : name + " ";
    if (statement.variables[i].rank >= kFirstWhole) wholes += fmt::format("  whole {} ->\n", name);
  }
  if (!point && !text.empty()) text = fmt::format("  forall {}: R,\n{}", text, wholes);
  for (const Phrase& hypothesis : statement.hypotheses)
    text += fmt::format("  {} {}\n", hypothesis.within(Phrase::kComparison), point ? "/\\" : "->");
  return text + "  " + (point ? negated(*statement.conclusion) : *statement.conclusion).text;
}

/// Each sum as a function of its ends and its parameters, after those within it.
std::string sums_text(const Glossary& glossary) {
  std::multimap<std::size_t, std::string, std::greater<>> by_depth;
  for (const auto& [name, sum] : glossary.sums) {
    std::vector<Code> ranks;
    std::vector<Code> arguments{word("a"), word("b")};
    std::string parameters = "a b";
    for (const std::size_t rank : sum.ranks) {
      if (!ranks.empty())
        parameters += " " + arguments.emplace_back(word(fmt::format("x{}", rank + 1))).head();
      ranks.push_back(variable_code(rank));
    }
    const Listing listing = listing_of({list_of(ranks), sum.body, list_of(arguments)}, name + "_");
    by_depth.emplace(sum.ranks[0],
                     fmt::format("{}Definition {} {} := Sum {}.\n", listing.definitions, name,
                                 parameters, fmt::join(listing.roots, " ")));
  }
  std::string text;
  for (const auto& [depth, definition] : by_depth) text += definition;
  return text;
}

/// The tactics that take the statement to the formula of the last step.
std::string closing_text(const CoqStatement& statement, bool has_variables,
                         const Listing& listing) {
  std::string names;
  std::string values;
  for (std::size_t i = 0; has_variables && i < statement.variables.size(); ++i) {
    const std::string number = variable_code(statement.variables[i].rank).head();
    names += " x" + number;
    values += fmt::format("{0} => x{0} | ", number);
  }
  return fmt::format(
      "{}  refine (conclude {} {} (fun v => match v with {}_ => 0%R end) _).\n"
      "  vm_cast_no_check (eq_refl true).\n",
      names.empty() ? "" : "  intros" + names + ".\n", listing.roots[0], listing.roots[1], values);
}

CoqTheorem written_out(const ClaimVerdict& verdict, bool is_extended) {
  const CoqStatement statement = coq_statement(verdict.claim, verdict.point, is_extended);
  const Theorem theorem = prove_statement(statement, verdict.point, verdict.steps);
  const Listing listing = listing_of({theorem.proof, theorem.claim});
  const auto uses = [&](std::initializer_list<const char*> heads) {
    return std::ranges::any_of(heads,
                               [&](const char* head) { return listing.heads.contains(head); });
  };
  std::string libraries = "ArmboundTerms ArmboundSigns ArmboundRules";
  if (uses({"granted"})) libraries += " ArmboundLaws";
  if (uses({"derivative", "by_limit"})) libraries += " ArmboundCalculus";
  if (uses({"by_induction", "descent", "written_out", "apart"})) libraries += " ArmboundWhole";
  if (uses({"on_box", "by_mean_value"})) libraries += " ArmboundBoxes";
  const bool has_infinity = uses({"CompareExtended"});

  CoqTheorem result;
  result.states = {
      verdict.point ? "The theorem states that the claim is FALSE, at the point that it names."
                    : "The theorem states the claim.",
      "Coq's functions have a value everywhere: 1/0 and ln 0 are 0. So it does not state that the "
      "claim's terms are defined, as the certificate does."};
  result.text = fmt::format(
      "{}\nSet Warnings \"-ambiguous-paths\".\nFrom Coq Require Import Reals.\n{}Require Import "
      "ArmboundFunctions{}.\nOpen Scope "
      "R_scope.\n\n"
      "{}{}Definition statement : Prop :=\n{}.\n\n"
      "(* The rest is its proof: the certificate's steps, as values that Coq computes. *)\n\n"
      "Require Import {}.\nImport List.ListNotations.\nOpen Scope list_scope.\nOpen Scope "
      "positive_scope.\n\n{}\n"
      "Theorem proved : statement.\nProof.\n{}Qed.\n\nPrint Assumptions proved.\n",
      as_written(verdict.claim), has_infinity ? "From Coquelicot Require Import Rbar.\n" : "",
      has_infinity ? " ArmboundExtended" : "", statement.definitions,
      statement.definitions.empty() ? "" : "\n", proposition_text(statement, verdict.point),
      libraries, sums_text(statement.glossary) + listing.definitions,
      closing_text(statement, !verdict.point, listing));
  return result;
}

}  // namespace
}  // namespace armbound::coq

armbound::CoqTheorem armbound::export_claim(std::string_view certificate) {
  const ClaimVerdict verdict = replay_certificate(certificate);
  if (!verdict.valid) throw InvalidCertificate(verdict.explanation);
  if (verdict.steps.size() > coq::kMostExportedSteps)
    throw InputError("a proof of more than {} steps cannot be exported", coq::kMostExportedSteps);
  CoqTheorem result;
  const auto work = [&] {
    try {
      result = coq::written_out(verdict, false);
    } catch (const coq::MeetsInfinity&) {
      result = coq::written_out(verdict, true);
    }
  };
  try {
    if (!run_until(Deadline(limits::kReplaySeconds), work))
      throw InputError("the export passed the limit of {} s", limits::kReplaySeconds);
  } catch (const Unproved& error) {
    throw InputError("a step of this proof cannot be exported: {}", error.what());
  }
  return result;
}
