#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "proofs-check/theorems/decision/arm_bets.hpp"

// If the true mean of the high arm is not above that of the low one, some level m lies between
// them. A bet that the high arm is above m, times a bet that the low one is below it, is then a
// supermartingale whatever the sampling, and so is a fixed average of such products. The evidence
// is the logarithm of the least such average over all levels, and Ville's inequality does the rest.

namespace armbound {
namespace {

constexpr int kSizes = 145;

/// The sizes of bets fall from 2^8 to 2^-64 in steps of about the square root of 2. Their weights
/// sum to 1, and are greatest at 1/16.
struct SizePrior {
  SizePrior() {
    Interval total;
    for (int i = 0; i < kSizes; ++i) {
      sizes.push_back(Interval::from_double(std::ldexp(i % 2 == 0 ? 256 : 181, -i / 2), kBetBits));
      weights.push_back(square(Interval::reciprocal(49 + (i - 24) * (i - 24), kBetBits)));
      total = total + weights.back();
    }
    for (Interval& weight : weights) weight = weight / total;
  }

  std::vector<Interval> sizes;
  std::vector<Interval> weights;
};

/// In hundredths, the weight of the low arm's size being 0, 2, 4... places either way from the high
/// arm's; that of the two being independent; and that of each arm alone. They sum to 100.
constexpr std::array<long, 5> kShiftWeights{36, 12, 7, 3, 2};
constexpr long kIndependentWeight = 8;
constexpr long kAloneWeight = 4;

/// The wealths of one arm's bets at a level, for a stretch of sizes. Leaving the others out, and
/// capping these, only lowers the average.
using Wealths = std::vector<Interval>;

class LookDuel {
 public:
  /// It keeps the sizes that matter near the `middle` level.
  LookDuel(const Observations& data, std::size_t high, std::size_t low, const Rational& middle)
      : rises_(bets_on(data, high, 1, low)),
        falls_(bets_on(data, low, -1, high)),
        are_apart_(are_bets_apart(*data.sample)) {
    for (const ArmBets* bets : {&rises_, &falls_}) {
      const int weighed = best_size(*bets, middle, true);
      first_ = std::clamp(std::min(weighed - 6, best_size(*bets, middle, false) - 3), 0, first_);
      end_ = std::clamp(weighed + 10, end_, kSizes);
    }
  }

  /// At most the evidence at each level from `left` to `right`; at one level, that itself. An end
  /// that is not given is that of the range of means.
  Interval evidence(const std::optional<Rational>& left, const std::optional<Rational>& right) {
    const Wealths none(end_ - first_);
    const Wealths& high = right ? wealths(rises_, risen_, *right) : none;
    const Wealths& low = left ? wealths(falls_, fallen_, *left) : none;
    const Interval one(1, kBetBits);
    const Interval rise = average(high);
    const Interval fall = average(low);
    if (are_apart_) {
      // The greatest wealths of the two arms are independent, and each reaches x with a chance of
      // at most 1 / x. So their product does with a chance of at most (1 + log x) / x.
      const Interval sum = log(max(rise, one)) + log(max(fall, one));
      return sum - log1p(sum);
    }
    Interval sum = Interval(kAloneWeight, kBetBits) * (rise + fall) +
                   Interval(kIndependentWeight, kBetBits) * rise * fall;
    const int count = end_ - first_;
    for (int i = 0; i < count; ++i) {
      Interval partners;
      for (int j = std::max(i - 8, i % 2); j <= i + 8 && j < count; j += 2)
        partners = partners + Interval(kShiftWeights.at(std::abs(j - i) / 2), kBetBits) * low[j];
      sum = sum + prior().weights[first_ + i] * high[i] * partners;
    }
    // Less than 1 is no evidence.
    return log(max(sum / Interval(100, kBetBits), one));
  }

 private:
  static const SizePrior& prior() {
    static const SizePrior sizes;
    return sizes;
  }

  /// Where the wealth, or that times its weight, is greatest or seems to be: it is only a hint.
  static int best_size(const ArmBets& bets, const Rational& level, bool is_weighed) {
    int first = 0;
    for (int last = kSizes - 1; first < last;) {
      const int middle = (first + last) / 2;
      const Interval loss =
          bets(prior().sizes[middle], level) - bets(prior().sizes[middle + 1], level);
      if (loss <
          (is_weighed ? log(prior().weights[middle + 1] / prior().weights[middle]) : Interval())) {
        first = middle + 1;
      } else {
        last = middle;
      }
    }
    return first;
  }

  const Wealths& wealths(const ArmBets& bets, std::map<Rational, Wealths>& known,
                         const Rational& level) const {
    const Interval cap(1'000'000, kBetBits);
    Wealths& found = known[level];
    for (int i = first_ + static_cast<int>(found.size()); i < end_; ++i) {
      const Interval logarithm = bets(prior().sizes[i], level);
      found.push_back(logarithm.is_nan() ? Interval() : exp(min(logarithm, cap)));
    }
    return found;
  }

  [[nodiscard]] Interval average(const Wealths& wealths) const {
    Interval sum;
    for (int i = first_; i < end_; ++i) sum = sum + prior().weights[i] * wealths[i - first_];
    return sum;
  }

  ArmBets rises_;
  ArmBets falls_;
  bool are_apart_;
  int first_ = kSizes;
  int end_ = 0;
  std::map<Rational, Wealths> risen_;
  std::map<Rational, Wealths> fallen_;
};

/// Some levels, as `LookDuel::evidence` takes them.
struct Levels {
  std::optional<Rational> left;
  std::optional<Rational> right;
  Interval least;
};

/// About where the evidence is least.
Rational pooled_mean(const Observations& data, std::size_t high, std::size_t low) {
  const Instance* const arms = instance_in(*data.sample);
  const auto weight = [&](std::size_t arm) {
    return arms != nullptr ? data.trials[arm] / arms->dispersion(arm) : data.trials[arm];
  };
  const std::vector<Rational>& means = data.sample->means;
  return (weight(high) * means[high] + weight(low) * means[low]) / (weight(high) + weight(low));
}

/// A level inside, and near the sample means if the levels reach far from them.
Rational cut_of(const Levels& levels, const Model& sample, const Rational& high,
                const Rational& low) {
  const std::optional<Rational> left = levels.left ? levels.left : sample.lowest;
  const std::optional<Rational> right = levels.right ? levels.right : sample.highest;
  const auto within = [&](const Rational& step) {
    return left && right ? std::min(step, (*right - *left) / 2) : step;
  };
  if (!levels.right)
    return left.value() + within(std::max(left.value() - low, high - left.value()));
  if (!levels.left) return *right - within(std::max(*right - low, high - *right));
  return (*left + *right) / 2;
}

}  // namespace

Interval any_look_evidence(const Observations& data, std::size_t high, std::size_t low,
                           const std::optional<Interval>& bar, int most_steps) {
  const std::vector<Rational>& means = data.sample->means;
  const Rational pooled = pooled_mean(data, high, low);
  LookDuel duel(data, high, low, pooled);
  Interval seen = Interval::infinity();
  // They cover all levels.
  std::vector<Levels> cover(1);
  const auto is_weaker = [](const Levels& a, const Levels& b) {
    return mpfr_less_p(a.least.lo(), b.least.lo()) != 0;
  };
  for (int step = 0;; ++step) {
    Levels& weakest = *std::ranges::min_element(cover, is_weaker);
    if (step == most_steps || (bar && (weakest.least >= *bar || seen < *bar))) break;
    const Rational cut =
        step == 0 ? pooled : cut_of(weakest, *data.sample, means[high], means[low]);
    seen = min(seen, duel.evidence(cut, cut));
    Levels upper{cut, weakest.right, duel.evidence(cut, weakest.right)};
    weakest = {weakest.left, cut, duel.evidence(weakest.left, cut)};
    cover.push_back(std::move(upper));
  }
  Interval least = seen;
  for (const Levels& levels : cover) least = min(least, levels.least);
  return hull(least, seen);
}

}  // namespace armbound
