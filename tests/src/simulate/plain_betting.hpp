#pragma once

#include "tests/src/simulate/plain.hpp"

// The betting test as docs/betting.md gives it, on Bernoulli and Gaussian arms.

namespace armbound::test {

struct PlainArm {
  double pulls = 0;
  double sum = 0;
  /// 0 for a Bernoulli arm.
  double variance = 0;

  [[nodiscard]] double mean() const { return sum / std::max(pulls, 1.0); }
};

/// A bet of `high` against `low`, from their past.
struct PlainBet {
  PlainBet(const PlainArm& high, const PlainArm& low, double epsilon, double doubt = 0)
      : margin(epsilon),
        centre((1 - margin) * (high.sum + low.sum + 0.5) / (high.pulls + low.pulls + 1)),
        high_variance(high.variance > 0 ? high.variance : centre * (1 - centre)),
        low_variance(low.variance > 0 ? low.variance : (centre + margin) * (1 - centre - margin)) {
    const double noise = high_variance / (high.pulls + 0.5) + low_variance / (low.pulls + 0.5);
    score = (high.mean() - low.mean() + margin) / std::sqrt(noise);
    worth = (high_variance + low_variance) / 2 / noise;
    const double trust = worth / (worth + 90 / (1 + 0.1 * std::pow(score, 4)));
    const double shrunk = trust * (score - 0.8 - doubt);
    gap = std::sqrt(noise) * (shrunk + std::sqrt(shrunk * shrunk + 8 * trust)) / 2;
  }

  /// The logarithm of its factor over a block.
  [[nodiscard]] double gain(const PlainArm& high, const PlainArm& low) const {
    const double noise = high_variance / high.pulls + low_variance / low.pulls;
    double stake = gap / noise;
    if (high.variance > 0)
      return stake * (high.mean() - low.mean() + margin) - stake * stake * noise / 2;
    const double low_centre = centre + margin;
    stake = std::min({stake, 0.95 * high.pulls / centre, 0.95 * low.pulls / (1 - low_centre)});
    const auto sum = [](const PlainArm& arm, double slope, double level) {
      return arm.sum * std::log1p(slope * (1 - level)) +
             (arm.pulls - arm.sum) * std::log1p(-slope * level);
    };
    return sum(high, stake / high.pulls, centre) + sum(low, -stake / low.pulls, low_centre);
  }

  double margin, centre, high_variance, low_variance;
  double score, worth, gap;
};

/// Plays a run, and returns its answer.
inline std::vector<std::size_t> play_betting(PlainRun& run, double delta, std::size_t top,
                                             double epsilon) {
  const std::size_t arms = run.size();
  const bool by_pairs = top > 1 || epsilon > 0;
  const double level = std::log(static_cast<double>(by_pairs ? top * (arms - top) : 1) / delta);
  const double tick = 3 * static_cast<double>(arms);
  std::vector<double> wealths(arms * arms);
  const auto wealth = [&](std::size_t high, std::size_t low) -> double& {
    return wealths[by_pairs ? high * arms + low : low];
  };
  const auto totals = [&] {
    std::vector<PlainArm> all;
    for (const std::size_t arm : run.all_arms()) {
      all.push_back({run.pulls[arm], run.sums[arm],
                     run.arms.family == Family::kGaussian ? run.arms.dispersions[arm] : 0});
    }
    return all;
  };
  for (;;) {
    const std::vector<PlainArm> past = totals();
    std::vector<std::size_t> order;
    for (std::uint32_t place = 0; place < (by_pairs ? top : 2); ++place) {
      const auto score = [&](std::size_t arm) {
        return std::ranges::count(order, arm) > 0 ? -HUGE_VAL : past[arm].mean();
      };
      order.push_back(run.one_of(run.maximisers(score), by_pairs ? 8 * place : place));
    }
    std::vector<std::size_t> answer(order.begin(), order.begin() + static_cast<long>(top));
    std::vector<double> weights(arms);
    double growth = 0.04;
    bool is_open = false;
    for (const std::size_t high : answer) {
      for (const std::size_t low : run.all_arms()) {
        if (std::ranges::count(answer, low) > 0) continue;
        const PlainBet bet(past[high], past[low], epsilon);
        const double lacking = std::max(level - wealth(high, low), 0.0);
        const double square = bet.score * bet.score;
        const double neglect = std::log((std::ranges::max(run.pulls) + 0.5) /
                                        (std::min(run.pulls[high], run.pulls[low]) + 0.5));
        if (lacking == 0 && square >= 3 * neglect) continue;
        if (lacking > 0) growth = std::min(growth, 0.15 * lacking * lacking / (square + 0.5));
        is_open = is_open || lacking > 0;
        const double need =
            (lacking + 0.3) * bet.worth / (square + 0.5) / (bet.high_variance + bet.low_variance);
        const double ratio = std::pow(std::max(0.002 * run.time, 5.0), -2);
        weights[high] += need * std::max(bet.high_variance, ratio * bet.low_variance);
        weights[low] += need * std::max(bet.low_variance, ratio * bet.high_variance);
      }
    }
    if (!is_open) return answer;

    const bool is_first = run.time == 0;
    for (double& weight : weights) weight = is_first ? 1 : std::sqrt(weight);
    const double length =
        tick * std::max(std::floor(std::max(growth, 0.002) * run.time / tick), 1.0);
    const double start = run.time;
    double end = run.uniform(Stream::kTie, 2);
    for (const std::size_t arm : run.all_arms()) {
      end += length * weights[arm] / sum_of(weights);
      while (run.time - start < std::min(std::floor(end), length)) run.pull(arm);
    }
    std::vector<PlainArm> block = totals();
    for (const std::size_t arm : run.all_arms()) {
      block[arm].pulls -= past[arm].pulls;
      block[arm].sum -= past[arm].sum;
    }
    const double closest = by_pairs ? 0 : PlainBet(past[order[0]], past[order[1]], 0).score;
    const double doubt =
        by_pairs ? 0 : 3 * std::log(static_cast<double>(arms) - 1) / (1 + 7 * closest * closest);
    for (const std::size_t low : run.all_arms()) {
      for (const std::size_t high :
           by_pairs ? run.all_arms() : std::vector{order[low == order[0]]}) {
        if (is_first || high == low || block[high].pulls * block[low].pulls == 0) continue;
        if (wealth(high, low) >= level) continue;
        wealth(high, low) +=
            PlainBet(past[high], past[low], epsilon, doubt).gain(block[high], block[low]);
      }
    }
  }
}

}  // namespace armbound::test
