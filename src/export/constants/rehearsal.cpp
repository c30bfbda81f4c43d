#include "src/export/constants/rehearsal.hpp"

#include <algorithm>
#include <numeric>
#include <variant>

#include "proofs-check/model/divergence.hpp"

namespace armbound {
namespace {

/// A fraction until a logarithm is taken, as in coq/ArmboundNumbers.v.
using CoqValue = std::variant<Rational, Interval>;

struct CoqArithmetic {
  [[nodiscard]] Interval around(const CoqValue& x) const {
    const auto* exact = std::get_if<Rational>(&x);
    return exact != nullptr ? Interval(*exact, bits) : std::get<Interval>(x);
  }
  template <class Result = CoqValue, class Operation>
  [[nodiscard]] Result apply(Operation operation, const CoqValue& a, const CoqValue& b) const {
    const auto* first = std::get_if<Rational>(&a);
    const auto* second = std::get_if<Rational>(&b);
    if (first != nullptr && second != nullptr) return operation(*first, *second);
    return operation(around(a), around(b));
  }
  [[nodiscard]] CoqValue plus(const CoqValue& a, const CoqValue& b) const {
    return apply(std::plus(), a, b);
  }
  [[nodiscard]] CoqValue times(const CoqValue& a, const CoqValue& b) const {
    return apply(std::multiplies(), a, b);
  }
  [[nodiscard]] bool at_most(const CoqValue& a, const CoqValue& b) const {
    return apply<bool>(std::less_equal(), a, b);
  }

  [[nodiscard]] CoqValue p_ln(const Rational& p, const Rational& q) const {
    return p.sign() > 0 ? times(p, log(Interval(p / q, bits))) : Rational();
  }
  [[nodiscard]] CoqValue formula(const FamilyFacts& facts, const Rational& p,
                                 const Rational& q) const {
    if (facts.invariance == Invariance::kShift) return (p - q) * (p - q) / 2;
    return plus(p_ln(p, q), facts.rewards == RewardKind::kBinary ? p_ln(1 - p, 1 - q) : q - p);
  }
  /// Of moving an arm to a mean, so many times over.
  [[nodiscard]] CoqValue cost(const ExportedConstant& constant, std::size_t arm,
                              const Rational& mean, const Rational& count) const {
    return times(count * constant.scale(arm),
                 formula(constant.instance.facts(), constant.instance.means()[arm], mean));
  }

  long bits;
};

}  // namespace

bool upper_end_passes(const ExportedConstant& constant, const std::vector<Rational>& pulls,
                      const Rational& hi, long bits) {
  const CoqArithmetic coq{bits};
  const std::vector<Rational>& means = constant.instance.means();
  const Rational level = constant.level();
  const Rational total = std::accumulate(pulls.begin(), pulls.end(), Rational());
  for (std::size_t high = 0; high < means.size(); ++high) {
    for (std::size_t low = 0; means[high] >= level && low < means.size(); ++low) {
      if (means[low] >= level) continue;
      const Rational a = pulls[high] * constant.scale(high);
      const Rational b = pulls[low] * constant.scale(low);
      const Rational point = (a * means[high] + b * means[low]) / (a + b);
      const CoqValue duel = coq.plus(coq.cost(constant, high, point, pulls[high]),
                                     coq.cost(constant, low, point, pulls[low]));
      if (!coq.at_most(total, coq.times(hi, duel))) return false;
    }
  }
  return true;
}

bool lower_end_passes(const ExportedConstant& constant, const std::vector<PairMove>& mixture,
                      const Rational& lo, long bits) {
  const CoqArithmetic coq{bits};
  std::vector<CoqValue> loads(constant.instance.size());
  Rational total;
  for (const PairMove& move : mixture) {
    total = total + move.mass;
    for (const std::size_t arm : {move.high, move.low})
      loads[arm] = coq.plus(loads[arm], coq.cost(constant, arm, move.point, move.mass));
  }
  return total.sign() > 0 && std::ranges::all_of(loads, [&](const CoqValue& load) {
           return coq.at_most(coq.times(lo, load), total);
         });
}

bool regret_passes(const ExportedConstant& constant, long bits) {
  const CoqArithmetic coq{bits};
  const Instance& instance = constant.instance;
  const Rational& best = instance.best_mean();
  CoqValue sum;
  for (std::size_t arm = 0; arm < instance.size(); ++arm) {
    const Rational gap = best - instance.means()[arm];
    if (gap.sign() == 0 || is_degenerate(instance.family(), best)) continue;
    const CoqValue kl = coq.cost(constant, arm, best, 1);
    if (!coq.around(kl).is_positive()) return false;
    sum = coq.plus(sum, coq.apply(std::divides(), gap, kl));
  }
  const ClaimedEnds& claim = constant.certificate.claim;
  return claim.lo && coq.at_most(*claim.lo, sum) && (!claim.hi || coq.at_most(sum, *claim.hi));
}

Interval rehearsed_kl(const Rational& delta, long bits) {
  const CoqArithmetic coq{bits};
  return coq.around(coq.formula(facts_of(Family::kBernoulli), delta, 1 - delta));
}

std::optional<long> bits_to_pass(long most, const std::function<bool(long bits)>& passes) {
  // Coq rounds more often, and its logarithms are not the nearest.
  constexpr long kSpareBits = 16;
  constexpr long kLeastBits = 56;
  if (!passes(most)) return std::nullopt;
  long bits = kLeastBits;
  while (bits < most && !passes(bits)) bits += bits / 5;
  return std::min(bits, most) + kSpareBits;
}

}  // namespace armbound
