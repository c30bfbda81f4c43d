#include "bounds/identification/best_arm.hpp"
#include "bounds/identification/tuned_test.hpp"
#include "tests/src/simulate/plain_play.hpp"

namespace armbound::test {
namespace {

/// w* of the sample means, from the certified solver.
std::vector<double> optimal_weights(const PlainRun& run, const Instance& truth) {
  std::vector<Rational> means;
  for (std::size_t arm = 0; arm < run.size(); ++arm) {
    means.push_back(Rational::from_double(run.mean(arm)));
  }
  std::vector<double> weights;
  for (const Interval& weight : identify({truth.family(), means, truth.parameters()}).weights) {
    weights.push_back(weight.upper_double());
  }
  return weights;
}

std::optional<std::size_t> starved_arm(const PlainRun& run) {
  const std::size_t least = run.one_of(run.maximisers([&](auto a) { return -run.pulls[a]; }), 1);
  const double quota = std::sqrt(run.time) - static_cast<double>(run.size()) / 2;
  return run.pulls[least] < quota ? std::optional(least) : std::nullopt;
}

std::size_t track_directly(PlainRun& run, const Instance& truth, std::size_t best, bool tied) {
  if (const auto arm = starved_arm(run)) return *arm;
  if (tied) return best;
  const std::vector<double> weights = optimal_weights(run, truth);
  const auto lag = [&](std::size_t arm) { return run.time * weights[arm] - run.pulls[arm]; };
  return run.one_of(run.maximisers(lag, 1e-12 * run.time), 2);
}

/// C-tracking, where `targets` are the sums of the past weights.
std::size_t track_sums(PlainRun& run, const Instance& truth, std::vector<double>& targets) {
  const auto arms = static_cast<double>(run.size());
  if (run.time == arms) targets.assign(run.size(), 1);
  const auto leaders = run.maximisers([&](std::size_t arm) { return run.mean(arm); });
  std::vector<double> weights(run.size());
  for (const std::size_t arm : leaders) weights[arm] = 1 / static_cast<double>(leaders.size());
  if (leaders.size() == 1) weights = optimal_weights(run, truth);
  // The nearest weights of at least `least` each take the same cut from all the others.
  const double least = 0.5 / std::sqrt(arms * arms + run.time);
  double cut = 0;
  for (double step = 0.5; step > 1e-17; step /= 2) {
    double sum = 0;
    for (const double weight : weights) sum += std::max(weight - cut - step, least);
    if (sum >= 1) cut += step;
  }
  for (const std::size_t arm : run.all_arms()) targets[arm] += std::max(weights[arm] - cut, least);
  const auto lag = [&](std::size_t arm) { return targets[arm] - run.pulls[arm]; };
  return run.one_of(run.maximisers(lag, 1e-12 * run.time), 2);
}

std::size_t challenge(PlainRun& run, const Instance& truth, std::size_t best, bool tied) {
  if (const auto arm = starved_arm(run)) return *arm;
  const std::size_t rival = challenger(run, best, false);
  const auto weights = tied ? std::vector<double>(run.size(), 1) : optimal_weights(run, truth);
  const double lead = run.pulls[best] / (run.pulls[best] + run.pulls[rival]) -
                      weights[best] / (weights[best] + weights[rival]);
  if (std::abs(lead) < 1e-13) return run.uniform(Stream::kTie, 2) > 0.5 ? rival : best;
  return lead < 0 ? best : rival;
}

using Score = std::function<double(std::size_t)>;
using Set = std::vector<bool>;

/// The arm of largest score among those that are in the set, or among those that are not.
std::size_t pick(const PlainRun& run, const Set& set, bool inside, const Score& score,
                 std::uint32_t draw) {
  return run.one_of(run.maximisers([&](auto a) { return set[a] == inside ? score(a) : -HUGE_VAL; }),
                    draw);
}

/// To toss the simulator's coins, it picks out the other arms if they are fewer.
Set top_set(const PlainRun& run, std::size_t count, const Score& score) {
  const bool others = 2 * count > run.size();
  Set set(run.size(), others);
  for (std::uint32_t i = 0; i < (others ? run.size() - count : count); ++i) {
    set[pick(
            run, set, others, [&](auto a) { return others ? -score(a) : score(a); }, 8 * i)]
        .flip();
  }
  return set;
}

bool is_right(const Instance& truth, const Experiment& experiment, const Set& answer) {
  std::vector<Rational> sorted = truth.means();
  std::sort(sorted.rbegin(), sorted.rend());
  const Rational bar = sorted[experiment.top.value_or(1) - 1] - experiment.epsilon.value_or(0);
  for (std::size_t arm = 0; arm < truth.size(); ++arm) {
    if (answer[arm] && truth.means()[arm] < bar) return false;
  }
  return true;
}

/// log(count / delta), or the heuristic threshold if the experiment asks for that.
double nats_for(double count, const PlainRun& run, const Experiment& experiment) {
  if (experiment.stopping == Stopping::kHeuristic) count = std::log(run.time) + 1;
  return std::log(count / experiment.delta->to_double());
}

Set play_lucb(PlainRun& run, const Experiment& experiment) {
  run.pull_each();
  for (double round = 1;; ++round) {
    double nats =
        nats_for(405.5 * static_cast<double>(run.size()) * std::pow(round, 1.1), run, experiment);
    if (experiment.stopping != Stopping::kHeuristic) nats += std::log(nats);
    Set top = top_set(run, experiment.top.value_or(1), [&](auto a) { return run.mean(a); });
    std::vector<double> limits;
    for (const auto arm : run.all_arms()) limits.push_back(run.limit(arm, nats, top[arm] ? -1 : 1));
    const std::size_t weakest = pick(
        run, top, true, [&](auto a) { return -limits[a]; }, 1);
    const std::size_t strongest = pick(
        run, top, false, [&](auto a) { return limits[a]; }, 2);
    if (limits[strongest] - limits[weakest] < experiment.epsilon.value_or(0).to_double())
      return top;
    run.pull(weakest);
    run.pull(strongest);
  }
}

Set play_ugape(PlainRun& run, const Experiment& experiment) {
  const std::size_t top = experiment.top.value_or(1);
  Set answer;
  double least = HUGE_VAL;
  for (run.pull_each();;) {
    const double count = 4 * static_cast<double>(run.size()) * std::pow(run.time, 3);
    const double a = experiment.budget ? experiment.exploration->to_double()
                                       : nats_for(count, run, experiment) / 2;
    const auto radius = [&](std::size_t k) { return run.range(k) * std::sqrt(a / run.pulls[k]); };
    const auto upper = [&](std::size_t k) { return run.mean(k) + radius(k); };
    const auto lower = [&](std::size_t k) { return run.mean(k) - radius(k); };
    std::vector<double> regrets;
    for (std::size_t k = 0; k < run.size(); ++k) {
      std::vector<double> others;
      for (std::size_t i = 0; i < run.size(); ++i) others.push_back(i == k ? -HUGE_VAL : upper(i));
      std::sort(others.rbegin(), others.rend());
      regrets.push_back(others[top - 1] - lower(k));
    }
    const Set chosen = top_set(run, top, [&](auto k) { return -regrets[k]; });
    const double worst = regrets[pick(
        run, chosen, true, [&](auto k) { return regrets[k]; }, 0)];
    if (worst < least) answer = chosen;
    least = std::min(least, worst);
    if (experiment.budget ? run.time == static_cast<double>(*experiment.budget)
                          : worst < experiment.epsilon.value_or(0).to_double()) {
      return answer;
    }
    const std::size_t outside = pick(run, chosen, false, upper, 1);
    const std::size_t inside = pick(
        run, chosen, true, [&](auto k) { return -lower(k); }, 2);
    const bool is_wider = radius(outside) == radius(inside) ? run.uniform(Stream::kTie, 3) > 0.5
                                                            : radius(outside) > radius(inside);
    run.pull(is_wider ? outside : inside);
  }
}

Set play_race(PlainRun& run, const Experiment& experiment) {
  Set racing(run.size(), true);
  for (double round = 1; std::count(racing.begin(), racing.end(), true) > 1; ++round) {
    for (const std::size_t arm : run.all_arms()) {
      if (racing[arm]) run.pull(arm);
    }
    const double nats =
        nats_for(11.1 * static_cast<double>(run.size()) * std::pow(round, 1.1), run, experiment);
    const std::size_t best = pick(
        run, racing, true, [&](auto a) { return run.mean(a); }, 0);
    const std::size_t worst = pick(
        run, racing, true, [&](auto a) { return -run.mean(a); }, 1);
    if (run.limit(worst, nats, 1) < run.limit(best, nats, -1)) racing[worst] = false;
  }
  return racing;
}

/// The log-likelihood ratio of the tuned means of two arms against equal ones.
double tuned_ratio(const PlainRun& run, const Arms& tuned, std::size_t a, std::size_t b) {
  const double weight_a = run.pulls[a] / tuned.dispersions[a];
  const double weight_b = run.pulls[b] / tuned.dispersions[b];
  if (tuned.family == Family::kExponential || tuned.family == Family::kGamma) {
    // With the unknown scale integrated out.
    const auto density = [&](double mean_a, double mean_b) {
      return -weight_a * std::log(mean_a) - weight_b * std::log(mean_b) -
             (weight_a + weight_b) * std::log(run.sums[a] / mean_a + run.sums[b] / mean_b);
    };
    return density(tuned.means[a], tuned.means[b]) - density(1, 1);
  }
  const double m = (weight_a * tuned.means[a] + weight_b * tuned.means[b]) / (weight_a + weight_b);
  const auto side = [&](std::size_t arm) {
    return run.pulls[arm] * (run.divergence(arm, run.mean(arm), m) -
                             run.divergence(arm, run.mean(arm), tuned.means[arm]));
  };
  return side(a) + side(b);
}

/// Both thresholds, and then several arms and a tolerance, under which ties do no harm.
std::vector<Experiment> variants_of(const char* algorithm, const Instance& truth) {
  const Experiment proven{.algorithm = algorithm, .delta = Rational(1, 2), .runs = 2};
  Experiment heuristic = proven;
  heuristic.stopping = Stopping::kHeuristic;
  heuristic.runs = 12;
  if (proven.algorithm == "racing") return {proven, heuristic};
  Experiment several = heuristic;
  several.top = std::min<std::size_t>(2, truth.size() - 1);
  several.epsilon = truth.best_mean() / 3;
  return {proven, heuristic, several};
}

}  // namespace

TEST_CASE("the other samplers under the likelihood-ratio rule make the pulls of plain ones") {
  for (const Instance& truth : easy_instances()) {
    INFO(describe(truth));
    const auto check = [&](Experiment experiment, const Sampling& sample) {
      INFO(experiment.algorithm);
      experiment.delta = Rational(1, 5);
      experiment.stopping = experiment.stopping.value_or(Stopping::kHeuristic);
      check_same_runs(truth, experiment, [&](PlainRun& run) {
        return play_to_threshold(run, truth, experiment, sample);
      });
    };
    std::vector<double> targets;
    check({.tracking = Tracking::kCumulative, .runs = 20},
          [&](PlainRun& run, auto, bool) { return track_sums(run, truth, targets); });
    check({.algorithm = "best-challenger", .runs = 20},
          [&](PlainRun& run, auto best, bool tied) { return challenge(run, truth, best, tied); });
    const auto top_two = [](double beta) {
      return [beta](PlainRun& run, std::size_t best, bool) {
        return run.uniform(Stream::kTie, 2) < beta ? best : challenger(run, best, true);
      };
    };
    check({.algorithm = "top-two", .stopping = Stopping::kProven, .runs = 5}, top_two(0.5));
    check({.algorithm = "top-two", .beta = Rational(1, 4), .runs = 40}, top_two(0.25));
    const auto in_turn = [](PlainRun& run, auto, bool) {
      return static_cast<std::size_t>(run.time) % run.size();
    };
    check({.algorithm = "uniform", .stopping = Stopping::kProven, .runs = 3}, in_turn);
    check({.algorithm = "uniform", .runs = 40}, in_turn);
  }
}

TEST_CASE("KL-LUCB, UGapE and racing make the pulls of plain implementations") {
  for (const Instance& truth : easy_instances()) {
    const auto check = [&](const Experiment& experiment, auto play) {
      INFO(describe(truth) << " " << experiment.algorithm << " " << experiment.runs << " runs, top "
                           << experiment.top.value_or(0));
      check_same_runs(truth, experiment, [&](PlainRun& run) {
        return is_right(truth, experiment, play(run, experiment));
      });
    };
    for (const Experiment& one : variants_of("kl-lucb", truth)) check(one, play_lucb);
    for (const Experiment& one : variants_of("racing", truth)) check(one, play_race);
    if (!truth.facts().is_sub_gaussian) continue;
    for (const Experiment& one : variants_of("ugape", truth)) check(one, play_ugape);
    for (std::uint64_t top = 1; top < truth.size(); ++top) {
      check({.algorithm = "ugape",
             .budget = 30,
             .top = top,
             .exploration = Rational(7, 10),
             .runs = 40},
            play_ugape);
    }
  }
}

TEST_CASE("KL-LUCB makes the pulls of a plain implementation on many arms, and on close ones") {
  for (const Instance& truth :
       {many_arms(Family::kBernoulli, 41, {7, 10}, {1, 40}), many_arms(Family::kPoisson, 45, 30, 1),
        many_arms(Family::kGaussian, 160, 0, 3),
        instance(Family::kBernoulli, "0.5,0.3,0.3,0.29")}) {
    INFO(describe(truth));
    const Experiment experiment{.algorithm = "kl-lucb",
                                .delta = Rational(1, 3),
                                .stopping = Stopping::kHeuristic,
                                .epsilon = Rational(truth.size() > 4 ? 35 : 1, 100),
                                .runs = 3};
    check_same_runs(truth, experiment, [&](PlainRun& run) {
      return is_right(truth, experiment, play_lucb(run, experiment));
    });
  }
}

TEST_CASE("Track-and-Stop makes the same pulls at scales that single precision cannot hold") {
  const Experiment experiment{
      .delta = Rational(1, 5), .stopping = Stopping::kHeuristic, .runs = 50};
  for (const Family family : {Family::kGaussian, Family::kExponential}) {
    const auto lengths = [&](int exponent) {
      const Rational unit = Rational::from_double(std::ldexp(1, exponent));
      std::vector<Rational> variances;
      if (family == Family::kGaussian) variances = {unit * unit, 4 * unit * unit, unit * unit};
      return simulate(Instance(family, {unit, 2 * unit, 3 * unit}, variances), experiment)
          .stopping_times;
    };
    for (const int exponent : {-95, -64, -36, -30, 38, 62, 95})
      CHECK(lengths(exponent) == lengths(0));
  }
}

TEST_CASE("the tuned test makes the pulls of a plain implementation") {
  for (const Instance& truth : easy_instances()) {
    if (!has_tuned_test(truth.family())) continue;
    INFO(describe(truth));
    const Experiment experiment{.algorithm = "witness", .delta = Rational(1, 997), .runs = 70};
    const std::vector<long> block = TunedTest(truth, *experiment.delta).block();
    const std::size_t best = truth.best_arms().front();
    check_same_runs(truth, experiment, [&](PlainRun& run) {
      for (auto playing = run.all_arms(); playing.size() > 1;) {
        for (const std::size_t arm : playing) {
          for (long i = 0; i < block[arm]; ++i) run.pull(arm);
        }
        std::erase_if(playing, [&](std::size_t arm) {
          return arm != best && tuned_ratio(run, run.arms, best, arm) >= std::log(997.0);
        });
      }
      return true;
    });
  }
}

TEST_CASE("Track-and-Stop makes the pulls of a plain implementation") {
  for (const Instance& truth : easy_instances()) {
    for (const Stopping stopping : {Stopping::kHeuristic, Stopping::kProven}) {
      INFO(describe(truth));
      const Experiment experiment{.delta = Rational(1, 5),
                                  .stopping = stopping,
                                  .runs = stopping == Stopping::kProven ? 5U : 70U,
                                  .seed = 0x1234'5678'9abc'def0};
      check_same_runs(truth, experiment, [&](PlainRun& run) {
        return play_to_threshold(run, truth, experiment, [&](PlainRun& r, auto best, bool tied) {
          return track_directly(r, truth, best, tied);
        });
      });
    }
  }
}

TEST_CASE("Track-and-Stop follows a plain implementation through long runs on close arms") {
  const Instance truth = instance(Family::kBernoulli, "0.5,0.45,0.43,0.4");
  const Experiment experiment{
      .delta = Rational(1, 10), .stopping = Stopping::kHeuristic, .runs = 8};
  check_same_runs(truth, experiment, [&](PlainRun& run) {
    return play_to_threshold(run, truth, experiment, [&](PlainRun& r, auto best, bool tied) {
      return track_directly(r, truth, best, tied);
    });
  });
}

TEST_CASE("the published stopping times are reproduced") {
  struct Row {
    const char* algorithm;
    double on_a;
    double on_b;
  };
  // Garivier and Kaufmann 2016: delta = 0.1, the heuristic threshold.
  for (const Row& row : {Row{"best-challenger", 3968, 1370}, Row{"track-and-stop", 4052, 1406},
                         Row{"kl-lucb", 8437, 2716}, Row{"racing", 9590, 3334}}) {
    const Experiment experiment{.algorithm = row.algorithm,
                                .delta = Rational(1, 10),
                                .stopping = Stopping::kHeuristic,
                                .runs = 3000};
    const auto mean_time = [&](const char* means) {
      return estimate_from(simulate(instance(Family::kBernoulli, means), experiment).stopping_times)
          .mean;
    };
    INFO(row.algorithm);
    CHECK(std::abs(mean_time("0.5,0.45,0.43,0.4") / row.on_a - 1) < 0.05);
    CHECK(std::abs(mean_time("0.3,0.21,0.2,0.19,0.18") / row.on_b - 1) < 0.05);
  }
}

TEST_CASE("thresholds have their published values, and only the heuristic one is unproven") {
  CHECK(std::abs(kaufmann_koolen_c(std::log(10.0)) - 11.3502863403) < 1e-9);
  const Instance coins = instance(Family::kBernoulli, "0.5,0.45,0.43,0.4");
  const Instance counts = instance(Family::kPoisson, "0.5,0.45,0.43,0.4");
  const auto level = [](const Instance& arms, Stopping stopping) {
    const Threshold threshold = threshold_of(arms, {1, 10}, stopping);
    CHECK(threshold.guarantee.proven == (stopping == Stopping::kProven));
    return threshold(4000, 2000, 2000);
  };
  CHECK(std::abs(level(coins, Stopping::kProven) - 12.39) < 0.005);
  CHECK(std::abs(level(counts, Stopping::kProven) - 33.66) < 0.005);
  CHECK(std::abs(level(counts, Stopping::kHeuristic) - 4.53) < 0.005);
  CHECK(std::abs(log_inverse(ten_to(-1000)) - 2302.585092994046) < 1e-9);
}

}  // namespace armbound::test
