#include "src/export/constants/subject.hpp"

#include <algorithm>
#include <cmath>

#include "proofs-check/certificate/reader.hpp"
#include "proofs-check/error.hpp"
#include "proofs-check/problems/kinds/kind.hpp"
#include "proofs-check/problems/mirror.hpp"
#include "src/export/coq.hpp"

namespace armbound {
namespace {

constexpr std::string_view kTopKind = "top";
/// coq/ArmboundBandits.v defines a bandit of each, under the family's own name.
constexpr Family kCoqFamilies[]{Family::kBernoulli, Family::kGaussian, Family::kPoisson};

void require_defined_in_coq(const Json& problem) {
  const std::string_view kind = problem.at("kind").text();
  if (kind != kBestArm && kind != kLaiRobbins && kind != kTopKind) {
    throw InputError(
        "the kind {} cannot be exported; 'best-arm', 'top', 'lai-robbins' and claims can",
        excerpt(kind));
  }
  const std::string_view family = problem.at("family").text();
  if (std::ranges::count(kCoqFamilies, family, name_of) == 0) {
    throw InputError("the family {} cannot be exported; 'bernoulli', 'gaussian' and 'poisson' can",
                     excerpt(family));
  }
  if (problem.find("beta"))
    throw InputError("'beta', a fixed share of the pulls for the best arm, cannot be exported");
  if (const std::size_t arms = problem.at("means").size(); arms > coq_limits::kArms)
    throw InputError("{} arms are past the limit of {} for an export", arms, coq_limits::kArms);
}

void require_short_numbers(const Certificate& certificate) {
  for (const auto& [key, field] : certificate.problem.fields) {
    for (const std::vector<Rational>& row : field.rows) {
      for (const Rational& number : row) require_short(number, "a number of " + excerpt(key));
    }
  }
  for (const auto& end : {certificate.claim.lo, certificate.claim.hi}) {
    if (end) require_short(*end, "an end of the claim");
  }
}

std::size_t high_arms_of(const Problem& problem) {
  if (problem.kind != kTopKind) return 1;
  const std::size_t arms = problem.means().size();
  const std::size_t top = count_of(problem, "top");
  if (const std::size_t pairs = top * (arms - top); pairs > coq_limits::kPairs) {
    throw InputError("{} pairs of a top arm and another are past the limit of {} for an export",
                     pairs, coq_limits::kPairs);
  }
  return minimises(problem) ? arms - top : top;
}

}  // namespace

long coq_limits::most_bits(std::size_t divergences) {
  // The time of a logarithm in Coq grows about as the square of its bits.
  constexpr double kDivergencesTimesBitsSquared = 4e8;
  constexpr long kBits = 8000;
  const double by_time = std::sqrt(kDivergencesTimesBitsSquared / static_cast<double>(divergences));
  return std::min(kBits, static_cast<long>(by_time));
}

Rational ExportedConstant::scale(std::size_t arm) const {
  return 1 / (costs.empty() ? instance.dispersion(arm) : instance.dispersion(arm) * costs[arm]);
}

Rational ExportedConstant::level() const { return nth_best(instance.means(), high_arms); }

bool ExportedConstant::is_tied() const {
  return level() == nth_best(instance.means(), high_arms + 1);
}

ExportedConstant read_constant(const Json& root, std::string_view text) {
  require_defined_in_coq(root.at("problem"));
  const std::string_view kind = root.at("problem").at("kind").text();
  CertificateReader read;
  Certificate certificate = kind == kBestArm      ? read_best_arm(root, read)
                            : kind == kLaiRobbins ? read_lai_robbins(root, read)
                                                  : read_general(root, read);
  certificate.claim = read.claim(root.at("claim"));
  require_short_numbers(certificate);
  const Problem& problem = certificate.problem;
  const std::size_t high_arms = high_arms_of(problem);
  if (const Verdict verdict = verify(text); !verdict.valid)
    throw InvalidCertificate(verdict.explanation);

  Instance instance = problem.instance();
  std::vector<Rational> costs;
  if (problem.has("costs")) costs = problem.per_arm("costs");
  return {std::move(certificate), std::move(instance), std::move(costs), high_arms};
}

void require_short(const Rational& number, std::string_view what) {
  if (std::max(mpz_sizeinbase(mpq_numref(number.raw()), 10),
               mpz_sizeinbase(mpq_denref(number.raw()), 10)) <= coq_limits::kDigits)
    return;
  throw InputError("{} is past the limit of {} digits for an export, counting an exponent as zeros",
                   what, coq_limits::kDigits);
}

}  // namespace armbound
