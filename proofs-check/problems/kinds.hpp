#pragma once

#include <string_view>
#include <vector>

#include "proofs-check/problems/programme.hpp"

namespace armbound {

enum class Aim { kIdentification, kRegret };

/// A kind of problem. Flags, Python's keywords and the claims language derive from these.
struct ProblemKind {
  /// The ranks of a problem's fields, and a switch, which has no field.
  enum class Takes { kNothing = -1, kNumber, kList, kTable };
  struct Parameter {
    /// What users call it, and what the problem does. Giving it chooses this kind.
    std::string_view word;
    std::string_view key;
    Takes takes;
    /// What the help calls its value.
    std::string_view value;
    std::string_view help;
    /// The word that requires it, if it only goes with another.
    std::string_view companion_of;
  };

  std::string_view name;
  Aim aim;
  /// In words, what is sought.
  std::string_view subject;
  /// The same at length, with the names of the problem's fields, for a certificate's statement.
  std::string_view meaning;
  std::vector<Parameter> parameters;
  /// Whether c* bounds no stopping time at any one delta, but only as delta goes to 0.
  bool (&is_asymptotic)(const Problem&);
  /// An identification leaves the programmes' costs empty.
  std::vector<Programme> (&derive)(const Problem&, const std::shared_ptr<const Model>&);
  /// Whether its arms are given by `features` and `theta`, which then choose it.
  bool is_linear = false;
  /// For such a kind, the word of another kind that asks the same of arms without features.
  std::string_view asked_by;
  /// Throws InputError if the means break the structure that they are known to have. Sample means
  /// may, so `derive` does not ask it of them.
  void (*require_structure)(const Problem&) = nullptr;
  /// Fewer programmes or pieces than `derive` gives, with the same least value, or else the same
  /// ones. They are for the constant alone: a test must still rule out every piece.
  std::vector<Programme> (*abridge)(const Problem&, const std::shared_ptr<const Model>&) = nullptr;
};

const std::vector<ProblemKind>& all_kinds();
/// Null if there is none.
const ProblemKind* find_kind(std::string_view name);
/// Throws InputError if there is none.
const ProblemKind& kind_of(const Problem& problem);

/// Whether more than one answer can be right.
bool has_several_answers(const Problem& problem);

/// How many are, if so.
std::size_t right_answers(const Problem& problem);

/// The means of what an answer names: a linear bandit's items if it has any, and else the arms.
std::vector<Rational> candidate_means(const Problem& problem);

/// A problem's constant is the least of the values of its programmes.
struct Programmes {
  /// The most bits that the checker will work with.
  [[nodiscard]] long most_precision() const;
  [[nodiscard]] std::size_t pieces() const;

  std::vector<Programme> all;
  // As in the problem's kind.
  bool is_regret;
  std::string_view subject;
  std::string_view meaning;
  std::size_t arms = 0;
};

/// Throws InputError if the problem is malformed or past the limits, or if its means break its own
/// structure.
Programmes programmes_of(const Problem& problem);
/// The same, abridged if the problem's kind allows it.
Programmes abridged_programmes_of(const Problem& problem);
/// The abridged ones if a witness of so many programmes and masses fits them, and else all.
Programmes programmes_for_witness(const Problem& problem, std::size_t programmes,
                                  std::size_t masses);

/// The limits on pieces, and on the moves of arms in all pieces together.
constexpr std::size_t kMostPieces = 100'000;
constexpr std::size_t kMostMoves = 300'000;

/// Throws InputError if there are more than `limit` of `what`, a plural.
void require_within(std::size_t count, std::size_t limit, std::string_view what);

}  // namespace armbound
