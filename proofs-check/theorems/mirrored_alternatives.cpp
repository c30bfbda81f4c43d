#include "proofs-check/theorems/mirrored_alternatives.hpp"

namespace armbound {

std::vector<std::optional<Interval>> mirrored_alternatives(const Mirror& mirror,
                                                           const Instance& image,
                                                           const BestArmConstant& constant) {
  std::vector<std::optional<Interval>> means = constant.alternatives;
  const std::size_t best = image.best_arms().front();
  for (std::size_t arm = 0; arm < means.size(); ++arm) {
    std::optional<Interval>& mean = means[arm];
    if (!mean) continue;
    if (mirror.sum.sign() == 0) {
      mean = -*mean;
      continue;
    }
    // Two arms meet at the average of their means, weighted by pulls over dispersion.
    const auto exactly = [bits = mean->precision()](const Rational& x) {
      return Interval(x, bits);
    };
    const Interval odds = constant.weights[best] / constant.weights[arm] *
                          exactly(image.dispersion(arm) / image.dispersion(best));
    mean = exactly(mirror(image.best_mean())) +
           exactly(image.best_mean() - image.means()[arm]) / (exactly(1) + odds);
  }
  return means;
}

}  // namespace armbound
