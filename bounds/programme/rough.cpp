#include "bounds/programme/rough.hpp"

#include "bounds/programme/path.hpp"
#include "bounds/programme/working_set.hpp"

namespace armbound {

std::vector<double> rough_allocation(const Programme& programme) {
  constexpr double kAccuracy = 1e-3;
  if (!programme.alternatives) return {};
  std::vector<double> pulls(programme.costs.size());
  if (programme.pieces() == 0) return pulls;
  if (is_separable(programme)) {
    const auto adversary = adversary_in_doubles(programme);
    for (const Entries<double>& gradient : adversary->gradients)
      pulls[gradient.front().first] = 1 / gradient.front().second;
  } else if (is_linear(programme)) {
    const std::optional<WorkingSet> set = sufficient_set(programme, kAccuracy);
    if (!set) return {};
    for (std::size_t i = 0; i < set->arms.size(); ++i) pulls[set->arms[i]] = set->pulls[i];
  } else {
    const auto point = head_start(programme, {}, kAccuracy);
    if (!point) return {};
    for (std::size_t arm = 0; arm < pulls.size(); ++arm) pulls[arm] = point->arms[arm].primal;
  }
  for (std::size_t arm = 0; arm < pulls.size(); ++arm) {
    if (programme.costs[arm].sign() == 0) pulls[arm] = 0;
    if (!std::isfinite(pulls[arm])) return {};
  }
  return pulls;
}

std::vector<double> rough_evidence(const Programme& programme, const std::vector<double>& pulls,
                                   std::vector<Hint>* hints) {
  std::vector<double> evidence(programme.pieces());
  if (evidence.empty()) return evidence;
  try {
    const auto adversary = adversary_in_doubles(programme);
    adversary->respond(pulls);
    for (std::size_t piece = 0; piece < evidence.size(); ++piece) {
      if (hints != nullptr) hints->push_back(adversary->hint(piece));
      evidence[piece] = std::max(0.0, dot(adversary->gradients[piece], pulls));
    }
  } catch (const Unproved&) {
    std::ranges::fill(evidence, 0);
  }
  return evidence;
}

}  // namespace armbound
