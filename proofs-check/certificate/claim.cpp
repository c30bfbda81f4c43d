#include "proofs-check/certificate/claim.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "proofs-check/certificate/reader.hpp"
#include "proofs-check/constants/constants.hpp"
#include "proofs-check/error.hpp"
#include "proofs-check/interruption.hpp"

namespace armbound {
namespace {

/// What `read` makes of each element of a list, which may be left out if it is empty.
template <class Read>
auto each_under(const Json& object, std::string_view key, Read read) {
  std::vector<decltype(read(object))> values;
  const std::optional<Json> list = object.find(key);
  for (std::size_t i = 0; list && i < list->size(); ++i) values.push_back(read(list->at(i)));
  return values;
}

std::string string_in(const Json& json) { return std::string(json.text()); }

std::vector<SourceText> read_sources(const Json& problem, std::string_view key) {
  if (const auto list = problem.find(key); list && list->size() > limits::kClaimTexts)
    list->refuse(fmt::format("longer than the limit of {}", limits::kClaimTexts));
  return each_under(problem, key, [&](const Json& json) {
    return SourceText{string_in(json), fmt::format("problem.{}", key)};
  });
}

ClaimText read_claim_text(const Json& problem) {
  allow_only(problem, {"kind", "that", "for", "assume", "let"});
  ClaimText claim;
  claim.let = read_sources(problem, "let");
  claim.ranges = read_sources(problem, "for");
  claim.assume = read_sources(problem, "assume");
  claim.that = SourceText{string_in(problem.at("that")), "problem.that"};
  return claim;
}

std::size_t read_count(const Json& json, long least, long most, CertificateReader& read) {
  const Rational count = read.number(json);
  if (!count.is_integer() || count < least || count > most)
    json.refuse(fmt::format("expected a whole number within the limits of {} and {}", least, most));
  return static_cast<std::size_t>(count.to_double());
}

WrittenStep read_step(const Json& json, CertificateReader& read) {
  allow_only(json, {"rule", "premises", "terms", "conditions", "lists"});
  WrittenStep step{string_in(json.at("rule"))};
  if (const auto premises = json.find("premises"))
    step.premises = read_count(*premises, 0, limits::kClaimCertificateBytes, read);
  step.terms = each_under(json, "terms", string_in);
  step.conditions = each_under(json, "conditions", string_in);
  step.lists = each_under(json, "lists", [](const Json& list) {
    std::vector<std::string> terms(list.size());
    for (std::size_t i = 0; i < terms.size(); ++i) terms[i] = list.at(i).text();
    return terms;
  });
  return step;
}

Point read_point(const Json& json, const std::vector<Variable>& variables,
                 CertificateReader& read) {
  for (const std::string_view key : json.keys()) {
    if (std::ranges::count(variables, key, &Variable::name) == 0)
      json.refuse(fmt::format("unexpected key {}, which is no variable", excerpt(key)));
  }
  Point point;
  for (const Variable& variable : variables) point.push_back(read.number(json.at(variable.name)));
  return point;
}

ConstantWitness read_constant_witness(const Json& json, CertificateReader& read) {
  constexpr std::size_t kMostKeys = 20;
  if (json.keys().size() > kMostKeys) json.refuse("too many keys");
  ConstantWitness witness;
  for (const std::string_view key : json.keys()) {
    const Json value = json.at(key);
    if (!value.is_array())
      witness.with(std::string(key), read.number(value));
    else if (value.size() > 0 && value.at(0).is_array())
      witness.with(std::string(key), read.list(value, &CertificateReader::numbers));
    else
      witness.with(std::string(key), read.numbers(value));
  }
  return witness;
}

class StoredWitnesses final : public Witnesses {
 public:
  void add(const Json& entry, CertificateReader& read) {
    allow_only(entry, {"call", "digits", "witness"});
    const std::optional<Json> written = entry.find("digits");
    const int digits =
        written ? static_cast<int>(read_count(*written, 1, limits::kDigits, read)) : kChosen;
    const std::string call = string_in(entry.at("call"));
    if (!calls_[call].emplace(digits, read_constant_witness(entry.at("witness"), read)).second)
      entry.refuse("this call already has a witness at these digits");
    unused_.insert(call);
  }

  void note_choice(std::string_view name, const Query& query, const std::string& value) override {
    choices.emplace(call_text(name, query), value);
  }

  void require_all_used() const {
    if (!unused_.empty())
      throw Unproved("the proof makes no use of the witness of " + excerpt(*unused_.begin()));
  }

  /// By call, the values that witnesses have chosen.
  std::map<std::string, std::string> choices;
  /// The first call that had none, and the last that had one.
  std::string missing;
  std::string latest;

 private:
  ConstantWitness supply(std::string_view name, const Query& query, int digits) override {
    const std::string call = call_text(name, query);
    const auto found = calls_.find(call);
    // A choice has one witness, or the call could be two numbers.
    const bool is_choice = digits == kChosen;
    if (found == calls_.end() || found->second.contains(kChosen) != is_choice ||
        (is_choice && found->second.size() > 1)) {
      if (missing.empty()) missing = call;
      throw Unproved("a constant has no witness");
    }
    unused_.erase(call);
    latest = call;
    // Any of them is sound, so the digits are only a hint.
    const auto enough = found->second.lower_bound(digits);
    return enough != found->second.end() ? enough->second : found->second.rbegin()->second;
  }

  std::map<std::string, std::map<int, ConstantWitness>> calls_;
  std::set<std::string> unused_;
};

/// On one line, and with nothing that a terminal would obey: the controls of ASCII and Latin-1, and
/// the characters that hide, break or reorder text.
std::string harmless(std::string_view text) {
  std::string shown;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = [&](std::size_t ahead) {
      return i + ahead < text.size() ? static_cast<unsigned char>(text[i + ahead]) : 0;
    };
    const int code = byte(0) == 0xE2 ? 0x2000 | (byte(1) & 0x3F) << 6 | (byte(2) & 0x3F) : 0;
    const bool is_latin = byte(0) == 0xC2 && byte(1) < 0xA0;
    const bool is_format = (code >= 0x200B && code <= 0x200F) ||
                           (code >= 0x2028 && code <= 0x202E) || (code >= 0x2060 && code <= 0x206F);
    if (byte(0) >= '\t' && byte(0) <= '\r')
      shown += ' ';
    else
      shown += byte(0) < ' ' || byte(0) == 0x7F || is_latin || is_format ? '?' : text[i];
    i += is_format ? 2 : is_latin ? 1 : 0;
  }
  return shown;
}

/// The reading and the replay of one certificate.
class ClaimReplay {
 public:
  ClaimVerdict run(const Json& root) {
    ClaimVerdict verdict{};
    try {
      const auto work = [&] {
        read(root);
        verdict.replayed = check();
      };
      verdict.valid = run_until(Deadline(limits::kReplaySeconds), work);
      if (!verdict.valid)
        verdict.reason = fmt::format("the replay passed the limit of {} s", limits::kReplaySeconds);
    } catch (const Unproved& error) {
      verdict.reason = harmless(error.what() + about_constants());
    }
    if (!verdict.valid) {
      verdict.explanation = fmt::format("{}\nNot proved: that this claim is {}{}", verdict.reason,
                                        is_refutation_ ? "false" : "true", statement_text());
      return verdict;
    }
    verdict.point = proof_.point;
    verdict.explanation = headline(verdict.replayed) + statement_text();
    verdict.claim = std::move(claim_);
    verdict.steps = std::move(proof_.steps);
    return verdict;
  }

 private:
  void read(const Json& root) {
    allow_only(root, {"format", "version", "problem", "claim", "witness"});
    claim_ = read_claim_text(root.at("problem"));
    allow_only(root.at("claim"), {"verdict"});
    const Json verdict = root.at("claim").at("verdict");
    is_refutation_ = verdict.text() == "refuted";
    if (!is_refutation_ && verdict.text() != "proved")
      verdict.refuse(fmt::format("{} is neither 'proved' nor 'refuted'", excerpt(verdict.text())));
    const Json witness = root.at("witness");
    allow_only(witness, {"point", "constants", "proof"});
    CertificateReader numbers;
    const std::optional<Json> listed = witness.find("constants");
    for (std::size_t i = 0; listed && i < listed->size(); ++i)
      witnesses_.add(listed->at(i), numbers);
    proof_.steps =
        each_under(witness, "proof", [&](const Json& step) { return read_step(step, numbers); });
    statement_ = statement_from(claim_, [this](const Syntax& call, Scope& inner) -> Expression {
      const auto found = constants().find(call.text);
      return found != constants().end() ? calls_.lower(found->second, call, inner) : nullptr;
    });
    if (const auto point = witness.find("point"))
      proof_.point = read_point(*point, statement_.variables, numbers);
  }

  [[nodiscard]] Replayed check() const {
    if (is_refutation_ != proof_.point.has_value())
      throw Unproved("a refutation needs a point, and a proof has none");
    Replayed replayed = replay(statement_, proof_);
    witnesses_.require_all_used();
    return replayed;
  }

  /// Evaluation takes a constant that fails for one that needs more precision, and says no more.
  [[nodiscard]] std::string about_constants() const {
    if (!witnesses_.missing.empty()) return "; there is no witness of " + witnesses_.missing;
    if (calls_.refusal) return "; a constant has no value: " + calls_.refusal->second;
    return witnesses_.latest.empty() ? "" : "; the last witness used was of " + witnesses_.latest;
  }

  [[nodiscard]] std::string headline(const Replayed& replayed) const {
    if (!proof_.point) {
      return replayed.is_vacuous
                 ? "this claim is proved, vacuously: no point meets the ranges and hypotheses"
                 : "this claim is proved";
    }
    std::string text = "this claim is REFUTED";
    for (std::size_t i = 0; i < proof_.point->size(); ++i) {
      text += fmt::format("{} {} = {}", i == 0 ? " at" : ",", statement_.variables[i].name,
                          (*proof_.point)[i].to_string());
    }
    return harmless(text);
  }

  [[nodiscard]] std::string statement_text() const {
    std::string text;
    const auto line = [&](std::string_view key, std::string_view content) {
      text += fmt::format("\n  {:<7}{}", key, harmless(content));
    };
    for (const SourceText& source : claim_.let) line("let", source.text);
    for (const SourceText& source : claim_.ranges) line("for", source.text);
    for (const SourceText& source : claim_.assume) line("assume", source.text);
    line("that", claim_.that.text);
    if (!witnesses_.choices.empty())
      text += "\n  The certificate chooses these values, and says nothing of better ones:";
    for (const auto& [call, value] : witnesses_.choices)
      text += fmt::format("\n    {} {}", harmless(call), value);
    return text;
  }

  ClaimText claim_;
  bool is_refutation_ = false;
  StoredWitnesses witnesses_;
  ConstantCalls calls_{{}, witnesses_};
  Statement statement_;
  WrittenProof proof_;
};

ClaimVerdict replay_parsed(const Json& root, std::size_t bytes) {
  const Json version = root.at("version");
  if (version.text() != "3" || root.at("problem").at("kind").text() != "claim")
    version.refuse("version 3 is for a claim, and no other kind");
  if (bytes > limits::kClaimCertificateBytes) {
    throw InputError("a claim's certificate is larger than the limit of {} MiB",
                     limits::kClaimCertificateBytes >> 20);
  }
  return ClaimReplay().run(root);
}

}  // namespace

Statement statement_from(const ClaimText& claim, Scope::Library library) {
  Scope scope(std::move(library));
  for (const SourceText& definition : claim.let) scope.define(definition);
  for (const SourceText& range : claim.ranges) scope.declare(range);
  for (const SourceText& hypothesis : claim.assume) scope.assume(hypothesis);
  return scope.state(claim.that);
}

ClaimVerdict replay_certificate(std::string_view certificate) {
  return replay_parsed(certificate_root(certificate), certificate.size());
}

Verdict verify_claim(const Json& root, std::size_t bytes) {
  ClaimVerdict verdict = replay_parsed(root, bytes);
  return {verdict.valid, std::move(verdict.explanation)};
}

}  // namespace armbound
