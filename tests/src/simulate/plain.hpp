#pragma once

#include <Random123/philox.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <vector>

#include "src/simulate/engine/philox.hpp"
#include "src/simulate/engine/sampler.hpp"
#include "src/simulate/simulation.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/draws.hpp"

// Algorithms written as in their papers, one run at a time, share only their rewards with the
// simulator.

namespace armbound::test {

/// Calls `action` once under each instruction set that this machine has.
inline void for_each_target(const std::function<void()>& action) {
  for (const std::int64_t target : {HWY_AVX3, HWY_AVX2, HWY_NEON, HWY_SCALAR | HWY_EMU128}) {
    if ((hwy::SupportedTargets() & target) == 0) continue;
    hwy::SetSupportedTargetsForTest(target);
    action();
    hwy::SetSupportedTargetsForTest(0);
  }
}

/// Easy instances, with ties among rivals, degenerate arms and spreads other than 1.
inline std::vector<Instance> easy_instances() {
  return {instance(Family::kBernoulli, "0.3,0.7,0.45,0.45"),
          instance(Family::kBernoulli, "0,0.8,1"),
          instance(Family::kBernoulli, "0.15,0.01"),
          instance(Family::kGaussian, "-1,0.5,0,-2", "0.25,1,0.5,9"),
          instance(Family::kGaussian, "3,0", "9"),
          instance(Family::kPoisson, "0,2,3,1"),
          instance(Family::kPoisson, "30,33,9"),
          instance(Family::kExponential, "1,4,2"),
          instance(Family::kGamma, "1,9,0.5", "0.3"),
          instance(Family::kGeometric, "0,3,0.8"),
          instance(Family::kGeometric, "20,90,20")};
}

/// So many arms, in steps of `step` down from `first`. Every third is like the one before it.
inline Instance many_arms(Family family, long count, const Rational& first, const Rational& step) {
  std::vector<Rational> means;
  for (long arm = 0; arm < count; ++arm) means.push_back(first - step * (arm - arm / 3));
  return {family, means,
          std::vector<Rational>(facts_of(family).spread == SpreadKind::kFixed ? 0 : 1, 1)};
}

/// The block of a counter, from the authors' own Philox.
inline auto reference_words(std::uint64_t seed, const Counter& at) {
  const auto word = [](std::uint64_t x) { return static_cast<std::uint32_t>(x); };
  const std::uint32_t tag = static_cast<std::uint32_t>(at.stream) << 28 | at.attempt << 16;
  return r123::Philox4x32()(
      {{word(at.index), word(at.index >> 32) | tag, word(at.arm), word(at.run)}},
      {{word(seed), word(seed >> 32)}});
}

inline double reference_uniform(std::uint64_t seed, const Counter& at) {
  const auto bits = reference_words(seed, at);

  return (static_cast<double>((std::uint64_t{bits[0]} << 32 | bits[1]) >> 12) + 0.5) * 0x1p-52;
}

/// Rewards number `first` and up of one arm in one run: `count` of them, rounded up to whole
/// boards.
inline std::vector<double> rewards(const Arms& arms, std::uint64_t seed, std::uint64_t run,
                                   std::size_t arm, std::uint64_t first, std::size_t count) {
  const auto sampler = make_sampler(arms, seed);
  const Experiment seeded{.seed = seed};
  Board board(arms.size(), seeded);
  board.width = kLanes;
  board.run.fill(static_cast<double>(run));
  Lanes moves{};
  moves.fill(static_cast<double>(arm));
  std::vector<double> drawn;
  while (drawn.size() < count) {
    board.sums[arm].fill(0);
    std::iota(board.pulls[arm].begin(), board.pulls[arm].end(),
              static_cast<double>(first + drawn.size()));
    sampler->pull(board, moves);
    drawn.insert(drawn.end(), board.sums[arm].begin(), board.sums[arm].end());
  }
  return drawn;
}

class PlainRun {
 public:
  PlainRun(const Arms& model, std::uint64_t seed, std::uint64_t run)
      : arms(model), pulls(size()), sums(size()), seed_(seed), run_(run), rewards_(size()) {}

  [[nodiscard]] std::size_t size() const { return arms.size(); }
  [[nodiscard]] double mean(std::size_t arm) const { return sums[arm] / pulls[arm]; }

  void pull(std::size_t arm) {
    const auto index = static_cast<std::size_t>(pulls[arm]++);
    if (index == rewards_[arm].size()) {
      rewards_[arm] = rewards(arms, seed_, run_, arm, 0, 2 * index + 1);
    }
    sums[arm] += rewards_[arm][index];
    ++time;
  }

  void pull_each() {
    for (std::size_t arm = 0; arm < size(); ++arm) pull(arm);
  }

  [[nodiscard]] double uniform(Stream stream, std::size_t draw) const {
    return reference_uniform(seed_, {stream, 0, run_, draw, static_cast<std::uint64_t>(time)});
  }

  /// Four uniforms of 32 bits.
  [[nodiscard]] std::array<double, 4> short_uniforms(std::uint32_t attempt, std::size_t arm) const {
    const auto words = reference_words(
        seed_, {Stream::kPolicy, attempt, run_, arm, static_cast<std::uint64_t>(time)});
    std::array<double, 4> uniforms{};
    for (std::size_t i = 0; i < 4; ++i) uniforms.at(i) = (words[i] + 0.5) * 0x1p-32;
    return uniforms;
  }

  /// The arms whose score is within `slack` of the largest.
  [[nodiscard]] std::vector<std::size_t> maximisers(const std::function<double(std::size_t)>& score,
                                                    double slack = 0) const {
    std::vector<double> scores(size());
    for (std::size_t arm = 0; arm < size(); ++arm) scores[arm] = score(arm);
    const double top = *std::max_element(scores.begin(), scores.end());
    std::vector<std::size_t> tied;
    for (std::size_t arm = 0; arm < size(); ++arm) {
      if (scores[arm] >= top - slack) tied.push_back(arm);
    }
    return tied;
  }

  [[nodiscard]] std::size_t one_of(const std::vector<std::size_t>& tied, std::uint32_t draw) const {
    return tied[static_cast<std::size_t>(uniform(Stream::kTie, draw) *
                                         static_cast<double>(tied.size()))];
  }

  /// KL(the arm at mean p, the arm at mean q), by the textbook's formula.
  [[nodiscard]] double divergence(std::size_t arm, long double p, long double q) const {
    const auto term = [](long double x, long double y) { return x == 0 ? 0 : x * std::log(x / y); };
    long double value = p / q - 1 - std::log(p / q);
    if (arms.family == Family::kBernoulli) value = term(p, q) + term(1 - p, 1 - q);
    if (arms.family == Family::kGaussian) value = (p - q) * (p - q) / 2;
    if (arms.family == Family::kPoisson) value = term(p, q) + q - p;
    if (arms.family == Family::kGeometric) value = term(p, q) - term(1 + p, 1 + q);
    return static_cast<double>(value / arms.dispersions[arm]);
  }

  /// The log-likelihood ratio of "a is better than b".
  [[nodiscard]] double evidence(std::size_t a, std::size_t b) const {
    if (mean(a) <= mean(b)) return 0;
    const long double weight_a = pulls[a] / arms.dispersions[a];
    const long double weight_b = pulls[b] / arms.dispersions[b];
    const long double m = (weight_a * mean(a) + weight_b * mean(b)) / (weight_a + weight_b);
    return pulls[a] * divergence(a, mean(a), m) + pulls[b] * divergence(b, mean(b), m);
  }

  /// The arm's KL confidence limit at this many nats, above its mean (side 1) or below (side -1).
  [[nodiscard]] double limit(std::size_t arm, double nats, double side) const {
    const double centre = mean(arm);
    const auto is_within = [&](double q) {
      return pulls[arm] * divergence(arm, centre, q) <= nats;
    };
    double near = centre;
    double far = side > 0 ? 1 : 0;
    if (arms.family == Family::kGaussian || (side > 0 && arms.family != Family::kBernoulli)) {
      for (far = centre + side; is_within(far);) far += 3 * (far - centre);
    }
    for (int step = 0; step < 55 && near != far; ++step) {
      const double middle = (near + far) / 2;
      (is_within(middle) ? near : far) = middle;
    }
    return far;
  }

  /// The length of the interval of rewards, or what stands for it in Hoeffding's inequality.
  [[nodiscard]] double range(std::size_t arm) const {
    return arms.family == Family::kGaussian ? 2 * std::sqrt(arms.dispersions[arm]) : 1;
  }

  /// The `count` arms of largest score, in the order of the arms. Ties fall by lot.
  [[nodiscard]] std::vector<std::size_t> keep(std::size_t count, std::vector<std::size_t> among,
                                              const std::vector<double>& scores) const {
    const auto rank = [&](auto a) { return std::pair(scores[a], uniform(Stream::kRanking, a)); };
    std::sort(among.begin(), among.end(), [&](auto a, auto b) { return rank(a) > rank(b); });
    among.resize(count);
    std::sort(among.begin(), among.end());
    return among;
  }

  [[nodiscard]] std::vector<std::size_t> all_arms() const {
    std::vector<std::size_t> all(size());
    std::iota(all.begin(), all.end(), 0);
    return all;
  }

  const Arms& arms;
  double time = 0;
  std::vector<double> pulls;
  std::vector<double> sums;

 private:
  std::uint64_t seed_;
  std::uint64_t run_;
  std::vector<std::vector<double>> rewards_;
};

/// AdaHedge as de Rooij, van Erven, Grunwald and Koolen write it, with losses.
class PlainHedge {
 public:
  explicit PlainHedge(std::size_t arms) : losses_(arms) {}

  [[nodiscard]] std::vector<double> weights() const { return mix().first; }

  void gain(const std::vector<double>& gains) {
    const auto [weights, before] = mix();
    double hedge = 0;
    for (std::size_t arm = 0; arm < gains.size(); ++arm) {
      hedge -= weights[arm] * gains[arm];
      losses_[arm] -= gains[arm];
    }
    gap_ += std::max(0.0, hedge - (mix().second - before));
  }

 private:
  [[nodiscard]] std::pair<std::vector<double>, double> mix() const {
    const auto arms = static_cast<double>(losses_.size());
    const double least = std::ranges::min(losses_);
    const double rate = std::log(arms) / gap_;
    std::vector<double> weights = losses_;
    for (double& x : weights) x = x == least ? 1 : std::exp(std::max(-rate * (x - least), -200.0));
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights) weight /= sum;
    return {weights, least - std::log(sum / arms) / rate};
  }

  std::vector<double> losses_;
  double gap_ = 0;
};

/// Plays one run to its end, and says whether its answer is right.
using PlainAlgorithm = std::function<bool(PlainRun&)>;

/// The simulator must make the same pulls and errors as the plain algorithm, run for run.
inline Simulation check_same_runs(const Bandit& bandit, const Experiment& experiment,
                                  const PlainAlgorithm& play) {
  const Arms arms(bandit.instance);
  Histogram lengths;
  std::vector<double> pulls(arms.size());
  std::uint64_t errors = 0;
  for (std::uint64_t number = 0; number < experiment.runs; ++number) {
    PlainRun run(arms, experiment.seed, number);
    errors += play(run) ? 0 : 1;
    ++lengths[static_cast<std::uint64_t>(run.time)];
    for (std::size_t arm = 0; arm < arms.size(); ++arm) pulls[arm] += run.pulls[arm];
  }
  Simulation tuned = simulate(bandit, experiment);
  CHECK(tuned.stopping_times == lengths);
  CHECK(tuned.error_rate.count == errors);
  for (std::size_t arm = 0; arm < arms.size(); ++arm) {
    CHECK(std::round(tuned.pulls[arm].mean * static_cast<double>(experiment.runs)) == pulls[arm]);
  }
  return tuned;
}

}  // namespace armbound::test
