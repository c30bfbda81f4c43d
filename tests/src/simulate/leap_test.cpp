#include "proofs-check/problems/bounded.hpp"
#include "src/simulate/engine/tournament.hpp"
#include "tests/src/simulate/plain_play.hpp"

namespace armbound::test {
namespace {

/// Checkpoints that are close together leave no room for a leap.
void check_leaps(const Bandit& bandit, Experiment experiment) {
  INFO(describe(bandit.instance) << " " << experiment.algorithm << " seed " << experiment.seed);
  const std::uint64_t horizon = experiment.horizon.value();
  const auto figures = [&] {
    const Simulation result = simulate(bandit, experiment);
    std::vector<double> all{result.curve.back().regret.mean};
    for (const Estimate& pulls : result.pulls) all.push_back(pulls.mean);
    return all;
  };
  const std::vector<double> whole = figures();
  experiment.checkpoints = {horizon / 3, horizon - 300};
  const std::vector<double> in_parts = figures();
  for (std::uint64_t time = 250; time < horizon; time += 250)
    experiment.checkpoints.push_back(time);
  const std::vector<double> stepped = figures();
  CHECK(whole == stepped);
  CHECK(in_parts == stepped);
}

}  // namespace

TEST_CASE("a leap ends where steps do, in every family and through ties") {
  std::vector<Instance> all = instances_with_ties();
  all.push_back(instance(Family::kBernoulli, "0.1,0.05,0.05,0.05,0.02,0.02,0.01,0.01"));
  all.push_back(instance(Family::kBernoulli, "0.5,0.5,0.5"));
  all.push_back(instance(Family::kGaussian, "999999999,999999998.9,999999998", "1"));
  all.push_back(many_arms(Family::kBernoulli, 150, {1, 2}, {1, 250}));
  Draws draws(5);
  for (const Instance& truth : all) {
    for (const std::string name : {"ucb", "moss", "kl-ucb", "kl-ucb-plus"}) {
      if (!name.starts_with("kl") && !truth.facts().is_sub_gaussian) continue;
      const auto horizon = static_cast<std::uint64_t>(draws.between(3000, 6000));
      check_leaps(
          truth, {.algorithm = name, .horizon = horizon, .runs = 5, .seed = horizon, .threads = 1});
    }
  }
}

TEST_CASE("so it does over a long horizon, on drawn means, on bounded rewards and on any target") {
  const Instance close = instance(Family::kBernoulli, "0.3,0.29,0.2,0.2");
  for (const char* name : {"ucb", "kl-ucb"}) {
    check_leaps(close, {.algorithm = name, .horizon = 300'000, .runs = 4, .threads = 1});
    check_leaps(
        instance(Family::kBernoulli, "0.5,0.5,0.5"),
        {.algorithm = name, .horizon = 6000, .random_means = numbers("0.1,0.6"), .runs = 70});
    for_each_target([&] { check_leaps(close, {.algorithm = name, .horizon = 6000, .runs = 9}); });
  }
  const Problem rated = bounded_problem(RewardRange({1, 3}), NumberTable(2, numbers("1,2,3")),
                                        {numbers("0.2,0.3,0.5"), numbers("0.3,0.3,0.4")});
  check_leaps(rated, {.algorithm = "ucb", .horizon = 6000, .runs = 9});
}

TEST_CASE("a tournament knows its highest scores") {
  Draws draws(2);
  for (const long count : {1, 2, 7, 64, 65}) {
    std::vector<double> scores(count);
    Tournament tournament(count);
    tournament.set_all(count, [](std::size_t /*place*/) { return 0.0; });
    for (int change = 0; change < 300; ++change) {
      const long place = draws.between(0, count - 1);
      tournament.set(place, scores[place] = static_cast<double>(draws.between(0, count / 4 + 1)));
      const double top = std::ranges::max(scores);
      double next = -HUGE_VAL;
      std::vector<std::size_t> winners;
      std::vector<std::size_t> near;
      for (std::size_t i = 0; i < scores.size(); ++i) {
        if (scores[i] == top) winners.push_back(i);
        if (scores[i] < top) next = std::max(next, scores[i]);
        if (scores[i] >= top - 1) near.push_back(i);
      }
      std::vector<std::size_t> found(tournament.ties());
      for (std::size_t i = 0; i < found.size(); ++i) found[i] = tournament.winner(i);
      CHECK((tournament.top() == top && tournament.next() == next && found == winners));
      found.clear();
      tournament.list_from(top - 1, found);
      CHECK(found == near);
    }
  }
}

}  // namespace armbound::test
