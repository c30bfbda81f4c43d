#include <algorithm>

#include "proofs-check/error.hpp"
#include "proofs-check/problems/kinds/kind.hpp"
#include "proofs-check/problems/mirror.hpp"

namespace armbound {
namespace {

void require_unimodal(const Problem& problem) {
  const bool is_valley = minimises(problem);
  const std::vector<Rational> means = is_valley ? Mirror()(problem.means()) : problem.means();
  const auto peak = static_cast<std::size_t>(std::ranges::max_element(means) - means.begin());
  for (std::size_t arm = 1; arm < means.size(); ++arm) {
    if (arm <= peak ? means[arm - 1] <= means[arm] : means[arm - 1] >= means[arm]) continue;
    throw InputError("the means are not unimodal: they {} at arm {}, but {} from arm {} to arm {}",
                     is_valley ? "are least" : "peak", peak + 1,
                     (arm <= peak) != is_valley ? "fall" : "rise", arm, arm + 1);
  }
}

Derived unimodal(const Problem& /*problem*/, const ModelPointer& model) {
  const std::vector<Rational>& means = model->means;
  const auto peak = static_cast<std::size_t>(std::ranges::max_element(means) - means.begin());
  // A farther arm can pass the peak only if the neighbour between them does.
  return {regret_against(model, means[peak], [&](std::size_t arm) {
    const bool is_neighbour = arm + 1 == peak || (arm > peak && means[arm - 1] == means[peak]);
    return is_neighbour ? Points::Point{{arm, means[peak]}} : Points::Point();
  })};
}

}  // namespace

ProblemKind unimodal_kind() {
  return {"unimodal",
          Aim::kRegret,
          "regret on unimodal means",
          "when the means are known to rise and then fall in the order given",
          {{"unimodal", "", Takes::kNothing, "",
            "The means are known to rise and then fall, in the order given"}},
          never,
          unimodal,
          false,
          "",
          require_unimodal};
}

}  // namespace armbound
