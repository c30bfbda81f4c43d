#include <fmt/core.h>

#include <array>
#include <map>

#include "proofs-check/certificate/reader.hpp"
#include "proofs-check/certificate/write.hpp"
#include "proofs-check/error.hpp"
#include "proofs-check/problems/kinds.hpp"
#include "proofs-check/problems/mirror.hpp"

namespace armbound {
namespace {

/// Appends a multiple of `symbol`, or a constant if that is empty, to a sum.
void add_summand(std::string& sum, const Rational& coefficient, const std::string& symbol) {
  if (coefficient.sign() == 0) return;
  const Rational size = sum.empty() ? coefficient : coefficient * coefficient.sign();
  if (!sum.empty()) sum += coefficient.sign() > 0 ? " + " : " - ";
  if (symbol.empty() || size != 1) sum += size.to_string() + (symbol.empty() ? "" : " ");
  sum += symbol;
}

/// A row of `constraints`, as a file of alternatives would have it.
std::string inequality_of(const std::vector<Rational>& row) {
  constexpr std::array kRelations{"=", ">=", ">"};
  constexpr std::array kReversed{"=", "<=", "<"};
  const auto relation = static_cast<std::size_t>(row[1].to_double());
  std::string left;
  std::string right;
  for (std::size_t i = 3; i < row.size(); i += 2) {
    const int sign = row[i + 1].sign();
    add_summand(sign > 0 ? left : right, row[i + 1] * sign, "mu" + row[i].to_string());
  }
  if (left.empty() && !right.empty())
    return fmt::format("{} {} {}", right, kReversed.at(relation), (-row[2]).to_string());
  add_summand(right, row[2], "");
  return fmt::format("{} {} {}", left.empty() ? "0" : left, kRelations.at(relation),
                     right.empty() ? "0" : right);
}

void add_polyhedra(std::vector<std::string>& lines, const NumberTable& constraints) {
  std::map<Rational, std::string> pieces;
  for (const std::vector<Rational>& row : constraints) {
    std::string& piece = pieces[row[0]];
    piece += (piece.empty() ? "" : " and ") + inequality_of(row);
  }
  lines.emplace_back("alternatives, the means that meet any one of these lines:");
  for (const auto& [number, piece] : pieces)
    lines.push_back(fmt::format("  line {}: {}", number.to_string(), piece));
}

/// What the problem's constant is of, and then every field whole, a line at a time. `programmes`
/// are the problem's own, so it is well formed.
std::vector<std::string> problem_in_words(const Problem& problem, const Programmes& programmes) {
  std::vector<std::string> lines;
  if (programmes.is_regret) {
    lines.push_back(
        fmt::format("It is the constant of log T in regret, which is asymptotic only, {}.",
                    programmes.meaning));
  } else {
    lines.push_back(
        fmt::format("c* is the constant of {}. It counts {}.", programmes.meaning,
                    problem.has("costs") ? "the cost of the pulls, not their number" : "pulls"));
  }
  if (minimises(problem)) {
    lines.emplace_back(
        "A lower mean is better: the best arms are the lowest, and any 'above', 'rise' or 'fall' "
        "stands for its opposite.");
  }
  if (problem.has("items"))
    lines.emplace_back(
        "The answer names 'items', not arms. Their means are those rows times theta.");
  if (problem.has("beta"))
    lines.emplace_back(
        "It is only for algorithms that give the best arm the share beta of the pulls.");
  for (const auto& [key, field] : problem.fields) {
    if (key == kMinimises) continue;
    if (key == "constraints") {
      add_polyhedra(lines, field.rows);
    } else if (field.rank < 2) {
      lines.push_back(fmt::format("{}: {}", key, in_words(field.rows.front())));
    } else {
      lines.push_back(key + ":");
      for (std::size_t arm = 0; arm < field.rows.size(); ++arm)
        lines.push_back(fmt::format("  {} {}: {}", key == "items" ? "item" : "arm", arm + 1,
                                    in_words(field.rows[arm])));
    }
  }
  return lines;
}

}  // namespace

Problem read_problem(const Json& json, CertificateReader& read) {
  constexpr std::size_t kMostKeys = 20;
  Problem problem;
  problem.kind = json.at("kind").text();
  problem.family = json.at("family").text();
  if (json.keys().size() > kMostKeys) json.refuse("too many keys");
  for (const std::string_view key : json.keys()) {
    const Json value = json.at(key);
    if (key == "kind" || key == "family") continue;
    if (key == kMinimises) {
      if (!value.boolean()) value.refuse("it is true, or else left out");
      problem.set_number(kMinimises, 1);
    } else if (!value.is_array()) {
      problem.set_number(std::string(key), read.number(value));
    } else if (value.size() > 0 && value.at(0).is_array()) {
      problem.set_table(std::string(key), read.list(value, &CertificateReader::numbers));
    } else {
      problem.set_list(std::string(key), read.numbers(value));
    }
  }
  return problem;
}

Certificate read_general(const Json& root, CertificateReader& read) {
  allow_only(root, {"format", "version", "problem", "claim", "witness"});
  allow_only(root.at("witness"), {"precision", "programmes"});
  Problem problem = read_problem(root.at("problem"), read);
  Certificate::General witnesses;
  const Json listed = root.at("witness").at("programmes");
  for (std::size_t i = 0; i < listed.size(); ++i) {
    const Json json = listed.at(i);
    allow_only(json, {"allocation", "masses", "hints"});
    witnesses.push_back({read.numbers(json.at("allocation")), read.numbers(json.at("masses")),
                         read.list(json.at("hints"), &CertificateReader::numbers)});
  }
  return {.problem = std::move(problem), .body = std::move(witnesses)};
}

Verdict check_body(const Certificate& certificate, const Certificate::General& body) {
  const Problem& problem = certificate.problem;
  std::size_t masses = 0;
  for (const ProgrammeWitness& witness : body) masses += witness.masses.size();
  const Programmes programmes = programmes_for_witness(problem, body.size(), masses);
  const CertifiedStatement statement{
      fmt::format("the problem '{}' on {} {} arms, {}", problem.kind, problem.means().size(),
                  problem.family, programmes.is_regret ? "the regret constant" : "c*"),
      problem_in_words(problem, programmes)};
  return verdict_on(certificate, statement, programmes.most_precision(), [&](long bits) {
    if (body.size() != programmes.all.size())
      throw Unproved("the problem needs a witness for each programme");
    Interval least = Interval::infinity();
    for (std::size_t i = 0; i < body.size(); ++i)
      least = min(least, check_programme(programmes.all[i], body[i], bits).value);
    require_inside(certificate.claim, least, "the constant");
  });
}

}  // namespace armbound
