#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "proofs-check/certificate/data.hpp"
#include "proofs-check/certificate/json.hpp"

namespace armbound {

/// The limits of an export, which keep Coq's check to minutes.
namespace coq_limits {
constexpr std::size_t kArms = 1000;
/// Of a top arm and another.
constexpr std::size_t kPairs = 10'000;
/// Of the numerator or the denominator of a number in a statement.
constexpr std::size_t kDigits = 2500;
constexpr std::size_t kDeltas = 20;
/// The most bits for a check that takes this many divergences.
long most_bits(std::size_t divergences);
}  // namespace coq_limits

/// A valid certificate of a constant that the Coq library defines.
struct ExportedConstant {
  [[nodiscard]] bool is_regret() const { return certificate.problem.kind == kLaiRobbins; }
  /// The factor of an arm's divergence at dispersion 1.
  [[nodiscard]] Rational scale(std::size_t arm) const;
  /// The least mean of a high arm.
  [[nodiscard]] Rational level() const;
  [[nodiscard]] bool is_tied() const;

  Certificate certificate;
  Instance instance;
  /// Empty if pulls are counted.
  std::vector<Rational> costs;
  /// How many arms are to be told from the lower ones.
  std::size_t high_arms = 1;
};

/// Throws as the exporters do. What cannot be exported is refused before it is verified.
ExportedConstant read_constant(const Json& root, std::string_view text);

/// Throws InputError, naming `what`, if the number is past the limit on digits.
void require_short(const Rational& number, std::string_view what);

}  // namespace armbound
