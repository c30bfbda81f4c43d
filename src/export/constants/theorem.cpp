#include "src/export/constants/theorem.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "proofs-check/certificate/reader.hpp"
#include "proofs-check/problems/mirror.hpp"
#include "src/export/constants/corollaries.hpp"
#include "src/export/constants/witness.hpp"
#include "src/io/text.hpp"

namespace armbound {
namespace {

// The definitions come last, so that no other file can hide a name of theirs.
constexpr std::string_view kConstantImports = R"(Set Warnings "-ambiguous-paths".
From Coq Require Import Reals List.
From Bignums Require Import BigQ.
From Coquelicot Require Import Rbar.
Require Import ArmboundConstants ArmboundBandits.
Import ListNotations.
Open Scope R_scope.
)";

/// The words, in lines that fit a page. Those after the first begin with `indent`.
std::string filled_lines(const std::vector<std::string>& words, std::string_view indent) {
  constexpr std::size_t kWidth = 90;
  std::string text;
  std::size_t used = 0;
  for (const std::string& word : words) {
    const bool breaks = used > 0 && used + word.size() > kWidth;
    if (used > 0) text += breaks ? fmt::format("\n{}", indent) : " ";
    used = (breaks ? 0 : used) + word.size() + 1;
    text += word;
  }
  return text;
}

std::string coq_paragraph(std::string_view text) {
  const std::string comment = coq_comment(text);
  const std::vector<std::string_view> words = split_at(comment, ' ');
  return filled_lines({words.begin(), words.end()}, "   ") + "\n";
}

template <class Item, class Write>
std::string coq_list_of(const std::vector<Item>& items, Write write) {
  std::vector<std::string> words;
  words.reserve(items.size());
  for (const Item& item : items) words.push_back(write(item) + (&item == &items.back() ? "" : ";"));
  return "[" + filled_lines(words, "     ") + "]";
}

/// As Bignums writes a fraction.
std::string big_fraction(const Rational& x) {
  const auto [numerator, denominator] = ratio_digits(x);
  if (x.is_integer()) return x.sign() < 0 ? "(" + numerator + ")" : numerator;
  return fmt::format("({} # {})", numerator, denominator);
}

/// Digits with perhaps a point and an exponent, which Coq reads as we do.
bool is_coq_decimal(std::string_view text) {
  const auto take_after = [&](char mark) {
    const std::size_t place = text.find(mark);
    if (place == std::string_view::npos) return std::string_view("0");
    const std::string_view rest = text.substr(place + 1);
    text = text.substr(0, place);
    return rest;
  };
  if (text.size() > coq_limits::kDigits) return false;
  std::string_view exponent = take_after('e');
  if (exponent.starts_with('-')) exponent.remove_prefix(1);
  return is_digits(exponent) && is_digits(take_after('.')) && is_digits(text);
}

/// As it is written, if Coq can read that.
std::string coq_end(const std::string& text) {
  if (text == "inf") return "p_infty";
  const Rational value = NumberReader(limits::kCertificateNumbers).read(text);
  return value.sign() > 0 && is_coq_decimal(text) ? text : coq_number(value);
}

std::string coq_instance(const ExportedConstant& constant) {
  const Instance& instance = constant.instance;
  std::string arms =
      fmt::format("{}\n    {}", instance.facts().name, coq_list_of(instance.means(), coq_number));
  if (instance.facts().spread == SpreadKind::kVariance) {
    std::vector<Rational> variances(instance.size());
    for (std::size_t arm = 0; arm < instance.size(); ++arm)
      variances[arm] = instance.dispersion(arm);
    arms += "\n    (* variances *) " + coq_list_of(variances, coq_number);
  }
  if (!constant.costs.empty())
    arms = fmt::format("with_costs {}\n  ({})", coq_list_of(constant.costs, coq_number), arms);
  return fmt::format("Definition instance : bandit :=\n  {}.\n", arms);
}

std::string coq_enclosure(std::string_view heading, std::string_view term, const Enclosure& ends,
                          std::string_view proof) {
  return fmt::format("\n{} :\n  lies_in ({})\n    {} {}.\nProof. {}. Qed.\n", heading, term,
                     coq_end(ends.lo), coq_end(ends.hi), proof);
}

std::string arms_in_words(const Instance& instance) {
  return fmt::format("these {} {} arms", instance.size(), instance.facts().name);
}

/// A file's parts.
struct ConstantFile {
  /// The first sentence of the output. Only this and `corollaries` have the ends, so that the file
  /// states each once.
  std::string summary;
  std::vector<std::string> corollaries;
  /// For the file and the output alike.
  std::vector<std::string> remarks;
  std::string proofs;
  std::vector<std::string> theorems;
};

ConstantFile regret_file(const ExportedConstant& constant) {
  const Certificate& certificate = constant.certificate;
  ConstantFile file{fmt::format("The Lai-Robbins constant of {} lies in {}.",
                                arms_in_words(constant.instance), in_words(certificate.claim))};
  file.remarks = {
      "ArmboundBandits.v defines the constant from the divergence's formula, as the sum over the "
      "worse arms of the gap over the divergence to the best mean.",
      "One step stays on paper: the theorem of Lai and Robbins, that every consistent policy has "
      "a regret of at least this constant times log T as T grows."};
  if (std::get<Certificate::LaiRobbins>(certificate.body).finite)
    file.remarks.emplace_back("The certificate's claim 'finite_horizon' is not stated.");
  file.proofs =
      coq_enclosure("Theorem lai_robbins_enclosed", "lai_robbins instance", certificate.claim.text,
                    fmt::format("from_sum {}%positive", coq_regret_bits(constant)));
  file.theorems = {"lai_robbins_enclosed"};
  return file;
}

/// The lemma `computed`, which has the claim's ends as fractions.
std::string duality_lemma(const ExportedConstant& constant, std::string_view term) {
  const CoqWitness witness = coq_witness(constant);
  const auto move = [](const PairMove& one) {
    return fmt::format("meet {} {} {} {}", one.high, one.low, big_fraction(one.point),
                       big_fraction(one.mass));
  };
  const auto end = [&](const std::optional<Rational>& x) {
    return x && !constant.is_tied() ? fmt::format("(Some {}%bigQ)", big_fraction(*x)) : "None";
  };
  const ClaimedEnds& claim = constant.certificate.claim;
  return fmt::format(R"(
(* The witness and the lemma need not be read: the theorems after them mention neither. *)
Definition found : witness := {{|
  precision := {};
  level := {}%bigQ;
  pulls :=
    {}%bigQ;
  mixture :=
    {} |}}.

Lemma computed :
  lies_in ({})
    (end_at {})
    (end_at {}).
Proof. from_witness found. Qed.
)",
                     witness.bits, big_fraction(constant.level()),
                     coq_list_of(witness.duality.pulls, big_fraction),
                     coq_list_of(witness.duality.mixture, move), term, end(claim.lo),
                     end(claim.hi));
}

void add_corollaries(ConstantFile& file, const ClaimedEnds& claim, std::string_view term,
                     const std::vector<Rational>& deltas) {
  for (std::size_t i = 0; i < deltas.size(); ++i) {
    for (const CoqCorollary& one : corollaries_at(claim, deltas[i])) {
      file.theorems.push_back(fmt::format("{}_{}", one.name, i + 1));
      file.proofs +=
          coq_enclosure("Corollary " + file.theorems.back(),
                        fmt::format("{} ({}) {}", one.name, term, coq_number(one.delta)), one.ends,
                        fmt::format("from_enclosure computed {}%positive", one.bits));
      file.corollaries.push_back(fmt::format("At delta = {}, {} lies in [{}, {}].",
                                             one.delta.to_string(), one.formula, one.ends.lo,
                                             one.ends.hi));
    }
  }
}

ConstantFile identification_file(const ExportedConstant& constant,
                                 const std::vector<Rational>& deltas) {
  const Certificate& certificate = constant.certificate;
  const bool is_lowest = minimises(certificate.problem);
  const std::size_t count =
      is_lowest ? constant.instance.size() - constant.high_arms : constant.high_arms;
  const std::string term = is_lowest    ? fmt::format("c_star_bottom {} instance", count)
                           : count == 1 ? "c_star instance"
                                        : fmt::format("c_star_top {} instance", count);
  const std::string sought = fmt::format("{}{}", count == 1 ? "" : fmt::format("{} ", count),
                                         is_lowest ? "lowest" : "best");
  ConstantFile file{fmt::format("For finding the {} of {}, c* lies in {}.", sought,
                                arms_in_words(constant.instance), in_words(certificate.claim))};
  file.remarks = {
      "ArmboundBandits.v defines 1/c* from the divergence's formula, as the sup over the simplex "
      "of the inf over all alternatives.",
      fmt::format(
          "One step stays on paper: the theorem that links c* to {0}. It says that an algorithm "
          "which errs with probability at most delta on every instance has {0} >= c* kl(delta, 1 "
          "- delta) if delta < 1/2, and {0} >= c* log(1 / (4 delta)). The asymptote c* log(1 / "
          "delta) is no bound at any one delta.",
          constant.costs.empty() ? "E[tau]" : "E[total cost]")};
  const auto* best_arm = std::get_if<Certificate::BestArm>(&certificate.body);
  if (best_arm != nullptr && best_arm->weights)
    file.remarks.emplace_back("The certificate's claim 'weights' is not stated.");
  file.proofs = duality_lemma(constant, term) +
                coq_enclosure("Theorem c_star_enclosed", term, certificate.claim.text,
                              "from_enclosure computed 30%positive");
  file.theorems = {"c_star_enclosed"};
  add_corollaries(file, certificate.claim, term, deltas);
  return file;
}

}  // namespace

CoqTheorem constant_theorem(const ExportedConstant& constant, const std::vector<Rational>& deltas) {
  ConstantFile file =
      constant.is_regret() ? regret_file(constant) : identification_file(constant, deltas);
  CoqTheorem theorem{"", {file.summary}};
  theorem.states.insert(theorem.states.end(), file.corollaries.begin(), file.corollaries.end());
  for (const std::string& remark : file.remarks) {
    theorem.text += coq_paragraph(remark);
    theorem.states.push_back(remark);
  }
  // Listing assumptions is slow, so it is done once for all.
  for (std::string& name : file.theorems) name += &name == &file.theorems.back() ? "" : ",";
  theorem.text += fmt::format(
      "\n{}\n{}{}\nDefinition theorems :=\n  ({}).\nPrint Assumptions theorems.\n",
      kConstantImports, coq_instance(constant), file.proofs, filled_lines(file.theorems, "   "));
  return theorem;
}

}  // namespace armbound
