#include "proofs-check/theorems/decision/decision.hpp"

#include <algorithm>

#include "proofs-check/error.hpp"
#include "proofs-check/interruption.hpp"
#include "proofs-check/theorems/sample_complexity.hpp"

namespace armbound {
namespace {

constexpr long kDecisionBits = 128;

std::size_t leader_of(const Observations& data, bool is_lower_better) {
  const std::vector<Rational>& means = data.sample->means;
  std::optional<std::size_t> leader;
  for (std::size_t arm = 0; arm < means.size(); ++arm) {
    const Rational& trials = data.trials[arm];
    if (!trials.is_integer() || trials.sign() < 0 || trials > ten_to(18)) {
      throw InputError("arm {} has {} trials, which is no count from 0 to 1e18", arm + 1,
                       excerpt(trials.to_string()));
    }
    if (trials.sign() == 0) continue;
    if (!leader || (is_lower_better ? means[arm] < means[*leader] : means[arm] > means[*leader]))
      leader = arm;
  }
  return leader.value_or(0);
}

}  // namespace

bool Decision::stops() const {
  return static_cast<std::size_t>(std::ranges::count(is_beaten, true)) + 1 == is_beaten.size();
}

Looks test_for(const Model& sample, Looks looks) {
  return std::holds_alternative<const BoundedModel*>(sample.form()) ? Looks::kAny : looks;
}

Interval evidence_needed(std::size_t arms, const Rational& delta) {
  return log(Interval(static_cast<long>(arms) / delta, kDecisionBits));
}

// An arm that is not strictly the best has some rival, fixed by the truth, that is no worse. To be
// named it must beat that rival. So the K arms make at most K events, each of chance delta / K.
Decision check_decision(const Observations& data, const Rational& delta, Looks looks,
                        bool is_lower_better) {
  constexpr int kMostSteps = 1000;
  constexpr long kTermsInAll = 4'000'000;
  require_delta(delta);
  const std::vector<Rational>& means = data.sample->means;
  const std::size_t arms = means.size();
  if (arms > Observations::kMostArms) {
    throw InputError("{} arms are more than the limit of {} for a decision", arms,
                     Observations::kMostArms);
  }
  if (data.trials.size() != arms)
    throw InputError("{} arms have {} counts of trials", arms, data.trials.size());
  const Interval needed = evidence_needed(arms, delta);
  const Interval one(1, kDecisionBits);
  const Interval count(static_cast<long>(arms), kDecisionBits);
  const bool is_exact = test_for(*data.sample, looks) == Looks::kOne;
  Decision decision{leader_of(data, is_lower_better), std::vector<bool>(arms),
                    std::vector(is_exact ? arms : 0, one)};
  for (std::size_t arm = 0; arm < arms; ++arm) {
    interruption_point();
    if (data.trials[arm].sign() == 0 || means[arm] == means[decision.leader]) continue;
    const std::size_t high = is_lower_better ? arm : decision.leader;
    const std::size_t low = is_lower_better ? decision.leader : arm;
    const Interval evidence =
        is_exact ? one_look_evidence(data, high, low,
                                     kTermsInAll / std::max(static_cast<long>(arms), 10L))
                 : any_look_evidence(data, high, low, needed, kMostSteps);
    decision.is_beaten[arm] = evidence >= needed;
    if (is_exact) decision.p_values[arm] = min(count * exp(-evidence), one);
  }
  return decision;
}

}  // namespace armbound
