// The rules whose every pull depends on the rewards.

#include <cmath>
#include <utility>

#include "proofs-check/numeric/ieee.hpp"
#include "proofs-check/theorems/exact/decide.hpp"
#include "proofs-check/theorems/exact/indices.hpp"
#include "proofs-check/theorems/lucb_time.hpp"
#include "proofs-check/theorems/optimum/policy.hpp"

namespace armbound {
namespace {

Interval log_time(long time, long bits) { return log(Interval(time, bits)); }

Interval ucb_index(long pulls, long successes, const Interval& level) {
  const Interval count(pulls, level.precision());
  return Interval(successes, level.precision()) / count + sqrt((level + level) / count);
}

std::optional<RoughRange> rough_ucb_index(long pulls, long successes, const RoughRange& level) {
  const auto n = static_cast<double>(pulls);
  const double mean = static_cast<double>(successes) / n;
  // Nothing cancels, and each of the five roundings is under 2^-52 in any rounding mode.
  return RoughRange{(mean + std::sqrt(2 * level.lo / n)) * (1 - 0x1p-49),
                    (mean + std::sqrt(2 * level.hi / n)) * (1 + 0x1p-49)};
}

/// The KL upper limit less 1, which keeps its accuracy near 1.
Interval kl_index(long pulls, long successes, const Interval& level) {
  return -kl_lower_limit(pulls, pulls - successes, level);
}

std::optional<RoughRange> rough_kl_index(long pulls, long successes, const RoughRange& level) {
  const std::optional<RoughRange> limit = rough_kl_lower_limit(pulls, pulls - successes, level);
  if (!limit) return std::nullopt;
  return RoughRange{-limit->hi, -limit->lo};
}

class IndexRule final : public Rule {
 public:
  IndexRule(std::size_t arms, Indices::Index index, double nanoseconds)
      : Rule(arms), indices_(log_time, index), nanoseconds_(nanoseconds) {}

  /// Along a row one index rises: it is below the largest of the rest, then equal, then above.
  [[nodiscard]] bool is_monotone() const override { return true; }
  [[nodiscard]] bool is_symmetric(long time) const override { return arms() == 2 && time >= 2; }
  [[nodiscard]] double nanoseconds() const override { return nanoseconds_; }

  void moves(const Counts& counts, long time, std::vector<Move>& out) override {
    if (std::cmp_less(time, arms()))
      return out.push_back({Move::kPull, static_cast<std::size_t>(time)});
    indices_.set_time(time);
    const std::vector<std::size_t>& tied = indices_.maximisers(counts, arms());
    for (const std::size_t arm : tied) out.push_back({Move::kPull, arm, std::ssize(tied)});
  }

 private:
  Indices indices_;
  double nanoseconds_;
};

/// Its memory is 1 + the second arm of a round that has begun.
class KlLucb final : public Rule {
 public:
  KlLucb(std::size_t arms, const Indices::Level& level)
      : Rule(arms),
        upper_(level, {kl_index, rough_kl_index}),
        lower_(level, {kl_lower_limit, rough_kl_lower_limit}) {}

  [[nodiscard]] bool stops() const override { return true; }
  /// Along a row one arm's mean and limits rise. So it joins the rivals and then the leaders, and
  /// never goes back. Another arm can be the answer only at the start, and it only at the end.
  [[nodiscard]] bool is_monotone() const override { return true; }
  [[nodiscard]] Census census(long time) const override {
    // A round pulls both of two arms, in either order.
    const Census each = arms() == 2 ? round_robin_census(2, time) : Rule::census(time);
    const double memories = arms() == 2 ? 2 : static_cast<double>(arms() - 1);
    return {each.states * memories, each.rows * memories, each.layers};
  }
  [[nodiscard]] double nanoseconds() const override { return 100; }

  void moves(const Counts& counts, long time, std::vector<Move>& out) override {
    if (std::cmp_less(time, arms()))
      return out.push_back({Move::kPull, static_cast<std::size_t>(time)});
    if (counts.memory != 0) return out.push_back({Move::kPull, counts.memory - 1});
    upper_.set_time(time);
    lower_.set_time(time);
    const std::vector<std::size_t> leaders = empirical_leaders(counts, arms());
    for (const std::size_t best : leaders) {
      const std::vector<std::size_t>& rivals = upper_.maximisers(counts, arms(), best);
      if (leaders.size() == 1 && is_apart(counts, best, rivals.front())) {
        return out.push_back({Move::kAnswer, best});
      }
      for (const std::size_t rival : rivals) {
        out.push_back({Move::kPull, best, std::ssize(leaders) * std::ssize(rivals),
                       static_cast<std::uint32_t>(rival + 1)});
      }
    }
  }

 private:
  bool is_apart(const Counts& counts, std::size_t best, std::size_t rival) {
    // Rounding is monotone, and 1 is a double.
    const RoughRange lower = lower_.rough(counts, best);
    const RoughRange upper = upper_.rough(counts, rival);
    if (lower.lo - upper.hi > 1) return true;
    if (lower.hi - upper.lo < 1) return false;
    return decide_positive([&](long bits) {
      return lower_.precise(counts, best, bits) - upper_.precise(counts, rival, bits) -
             Interval(1, bits);
    });
  }

  Indices upper_;
  Indices lower_;
};

class Thompson final : public Rule {
 public:
  explicit Thompson(std::vector<BetaPrior> priors)
      : Rule(priors.size()), priors_(std::move(priors)) {}

  void moves(const Counts& /*counts*/, long /*time*/, std::vector<Move>& out) override {
    for (std::size_t arm = 0; arm < arms(); ++arm) out.push_back({Move::kPull, arm});
  }
  [[nodiscard]] bool is_monotone() const override { return true; }
  [[nodiscard]] bool is_symmetric(long /*time*/) const override {
    return arms() == 2 && priors_[0] == priors_[1];
  }
  [[nodiscard]] std::vector<BetaPrior> priors() const override { return priors_; }
  [[nodiscard]] double operations(long time) const override {
    for (const auto& [a, b] : priors_) time += a + b;
    const auto degree = static_cast<double>(time);
    return 20 + 2 * degree + (arms() > 2 ? static_cast<double>(arms()) * degree * degree / 16 : 0);
  }

 private:
  std::vector<BetaPrior> priors_;
};

class BayesRule final : public Rule {
 public:
  explicit BayesRule(BayesBandit bandit) : Rule(bandit.priors.size()), bandit_(std::move(bandit)) {}

  void moves(const Counts& counts, long time, std::vector<Move>& out) override {
    if (time == bandit_.horizon) return out.push_back({Move::kPull, 0});
    if (!policy_) policy_.emplace(bandit_, true);
    const std::vector<std::size_t> tied = policy_->arms(counts.pulls, counts.successes);
    for (const std::size_t arm : tied) out.push_back({Move::kPull, arm, std::ssize(tied)});
  }
  [[nodiscard]] bool is_monotone() const override { return false; }
  [[nodiscard]] double nanoseconds() const override { return 100; }
  [[nodiscard]] bool is_symmetric(long /*time*/) const override {
    return arms() == 2 && bandit_.twins.last[0] == 1;
  }
  [[nodiscard]] long reach(long /*horizon*/) const override {
    return BayesPolicy::largest(bandit_, true);
  }

 private:
  BayesBandit bandit_;
  std::optional<BayesPolicy> policy_;
};

}  // namespace

std::unique_ptr<Rule> ucb_rule(std::size_t arms) {
  // As log t is transcendental, arms with other counts have other indices.
  return std::make_unique<IndexRule>(arms, Indices::Index{ucb_index, rough_ucb_index}, 40);
}

std::unique_ptr<Rule> kl_ucb_rule(std::size_t arms) {
  // With more arms, many rows share each index that is found.
  return std::make_unique<IndexRule>(arms, Indices::Index{kl_index, rough_kl_index},
                                     arms == 2 ? 300 : 40);
}

std::unique_ptr<Rule> kl_lucb_rule(std::size_t arms, const Confidence& confidence) {
  const auto count = static_cast<long>(arms);
  return std::make_unique<KlLucb>(arms, [=](long time, long bits) {
    if (confidence.is_heuristic) return heuristic_threshold(confidence.delta, time, bits);
    return lucb_threshold(arms, confidence.delta, Interval(1 + (time - count) / 2, bits));
  });
}

std::unique_ptr<Rule> bayes_optimal_rule(const BayesBandit& bandit) {
  return std::make_unique<BayesRule>(bandit);
}

std::unique_ptr<Rule> thompson_rule(std::vector<BetaPrior> priors) {
  return std::make_unique<Thompson>(std::move(priors));
}

}  // namespace armbound
