#include "bounds/decision/plan.hpp"

#include <algorithm>
#include <cmath>

#include "bounds/search/crossing.hpp"
#include "proofs-check/theorems/decision/arm_bets.hpp"

namespace armbound {
namespace {

/// With m trials of the leader and n of a rival, the log-likelihood ratio for the lead is about
/// 1 / (leader_cost / m + own_cost / n), as it is for Gaussian arms.
struct PlannedRival {
  [[nodiscard]] double nats(double leader_trials, double own_trials) const {
    return 1 / (leader_cost / leader_trials + own_cost / own_trials);
  }
  /// Those that reach the goal.
  [[nodiscard]] double trials(double leader_trials) const {
    const double room = 1 / goal - leader_cost / leader_trials;
    return room > 0 ? own_cost / room : HUGE_VAL;
  }

  std::size_t arm;
  double leader_cost;
  double own_cost;
  double goal;
  /// The leader's trials when the test last bore the goal out.
  double passed_beside = HUGE_VAL;
};

/// Roughly the divergence that moves an arm's mean to this one. K_inf itself would be slow.
std::function<double(const Rational&)> moving_cost(const Model& sample, std::size_t arm) {
  const Model::Form form = sample.form();
  const auto* const bounded = std::get_if<const BoundedModel*>(&form);
  if (bounded == nullptr) {
    return [&sample, arm](const Rational& to) { return sample.cost(arm, to, 128).upper_double(); };
  }
  return [&sample, arm, variance = rough_variance((*bounded)->laws[arm])](const Rational& mean) {
    const Rational move = mean - sample.means[arm];
    const Rational room =
        (move.sign() > 0 ? sample.highest : sample.lowest).value() - sample.means[arm];
    return (move * move).to_double() / (2 * variance + (move * room).to_double());
  };
}

std::vector<PlannedRival> rivals_of(const Model& sample, std::size_t leader, double goal) {
  // However wide a gap is, no one trial is counted as more than a few nats.
  const auto per_nat = [](double cost) { return std::max(0.25 / cost, 0.05); };
  const auto move_leader = moving_cost(sample, leader);
  std::vector<PlannedRival> rivals;
  for (std::size_t arm = 0; arm < sample.size(); ++arm) {
    if (arm == leader) continue;
    const Rational middle = (sample.means[leader] + sample.means[arm]) / 2;
    rivals.push_back(
        {arm, per_nat(move_leader(middle)), per_nat(moving_cost(sample, arm)(middle)), goal});
  }
  return rivals;
}

/// The fewest trials in all that reach every goal, with at least `least` for each arm.
std::vector<double> cheapest_trials(const std::vector<PlannedRival>& rivals, std::size_t leader,
                                    std::vector<double> least) {
  double too_few = least[leader];
  double enough = 0;
  for (const PlannedRival& rival : rivals) {
    too_few = std::max(too_few, rival.goal * rival.leader_cost);
    enough += 2 * rival.goal * rival.own_cost;
  }
  enough += 2 * too_few;
  // The total is convex in the leader's trials, and least where one more of them saves one other.
  for (int step = 0; step < 50; ++step) {
    const double middle = std::sqrt(too_few * enough);
    double saved = 0;
    for (const PlannedRival& rival : rivals) {
      if (const double own = rival.trials(middle); own > least[rival.arm])
        saved += std::pow(own / middle, 2) * rival.leader_cost / rival.own_cost;
    }
    (saved > 1 ? too_few : enough) = middle;
  }
  least[leader] = enough;
  for (const PlannedRival& rival : rivals)
    least[rival.arm] = std::max(least[rival.arm], rival.trials(enough));
  return least;
}

/// The evidence of the test itself, after so many trials with the same means. With a `bar`, it is
/// below that unless the test is passed.
double evidence_after(Observations data, std::size_t leader, std::size_t rival,
                      const std::vector<double>& trials, Looks looks,
                      const std::optional<Interval>& bar = std::nullopt) {
  constexpr long kTerms = 2000;
  for (const std::size_t arm : {leader, rival})
    data.trials[arm] = Rational::from_double(std::ceil(trials[arm]));
  const auto [low, high] = std::minmax({leader, rival}, [&](std::size_t a, std::size_t b) {
    return data.sample->means[a] < data.sample->means[b];
  });
  if (test_for(*data.sample, looks) == Looks::kOne)
    return one_look_evidence(data, high, low, kTerms).lower_double();
  return bar ? any_look_evidence(data, high, low, bar, 200).lower_double()
             : any_look_evidence(data, high, low, bar, 5).upper_double();
}

double up_to_two_digits(double count) {
  if (count <= 100) return std::ceil(count);
  const double unit = std::pow(10.0, std::floor(std::log10(count)) - 1);
  return std::ceil(count / unit) * unit;
}

}  // namespace

std::optional<std::vector<double>> plan_trials(const Observations& data, std::size_t leader,
                                               const Rational& delta, Looks looks) {
  constexpr std::size_t kMostTried = 24;
  constexpr int kMostRounds = 16;
  const auto is_in_reach = [](const std::vector<double>& trials) { return sum_of(trials) <= 1e18; };
  const bool is_exact = test_for(*data.sample, looks) == Looks::kOne;
  const Interval exact_bar = evidence_needed(data.trials.size(), delta);
  const double bar = exact_bar.upper_double();
  // A short search overrates the evidence at any look, by up to a few percent.
  const double slack = is_exact ? 0.04 : 0.1 + 0.025 * bar;
  const double needed = bar + slack;
  std::vector<double> least;
  for (const Rational& trials : data.trials)
    least.push_back(looks == Looks::kAny ? trials.to_double() : 1);
  // To be free to look costs about three nats.
  std::vector<PlannedRival> rivals = rivals_of(*data.sample, leader, needed + (is_exact ? 0 : 3));
  std::ranges::stable_sort(rivals, {}, [&](const PlannedRival& rival) {
    return rival.nats(least[leader], least[rival.arm]);
  });

  // The test itself is tried on the closest rivals, and their goals are moved by what it misses.
  // The others get a nat more than any of those.
  const std::size_t tried = std::min(rivals.size(), kMostTried);
  std::vector<double> trials;
  bool is_settled = false;
  for (int round = 0; round < kMostRounds && !is_settled; ++round) {
    trials = cheapest_trials(rivals, leader, least);
    if (!is_in_reach(trials)) return std::nullopt;
    is_settled = true;
    double greatest = 0;
    for (std::size_t place = 0; place < rivals.size(); ++place) {
      PlannedRival& rival = rivals[place];
      if (place >= tried) {
        rival.goal = greatest + 1;
        continue;
      }
      if (std::abs(trials[leader] / rival.passed_beside - 1) > 0.05) {
        const double nats = rival.nats(trials[leader], trials[rival.arm]);
        const double evidence = evidence_after(data, leader, rival.arm, trials, looks);
        const bool is_too_much = evidence > needed + slack && nats < 1.001 * rival.goal;
        if (evidence < needed || (is_too_much && round < kMostRounds / 2)) {
          rival.goal = nats * std::max((needed + slack / 2 + 2) / (evidence + 2), 0.3);
          rival.passed_beside = HUGE_VAL;
          is_settled = false;
        } else {
          rival.passed_beside = trials[leader];
        }
      }
      greatest = std::max(greatest, rival.goal);
    }
  }
  // Then the hardest rivals must pass it in full.
  constexpr std::size_t kMostProved = 4;
  std::ranges::stable_sort(rivals, {}, [&](const PlannedRival& rival) {
    return rival.nats(trials[leader], trials[rival.arm]) / rival.goal;
  });
  for (std::size_t place = 0, misses = 0; place < std::min(rivals.size(), kMostProved);) {
    trials = cheapest_trials(rivals, leader, least);
    if (!is_in_reach(trials) || misses == kMostRounds) return std::nullopt;
    PlannedRival& rival = rivals[place];
    if (evidence_after(data, leader, rival.arm, trials, looks, exact_bar) >= bar) {
      ++place;
    } else {
      rival.goal = rival.nats(trials[leader], trials[rival.arm]) *
                   (1 + 0.05 * static_cast<double>(++misses));
    }
  }
  if (looks == Looks::kOne) {
    // The square root of twice the ratio errs by about a standard normal, which is below 0.8416
    // four times in five.
    for (PlannedRival& rival : rivals)
      rival.goal = std::pow(std::sqrt(2 * rival.goal) + 0.8416, 2) / 2;
  }
  trials = cheapest_trials(rivals, leader, least);
  if (!is_in_reach(trials)) return std::nullopt;
  for (std::size_t arm = 0; arm < trials.size(); ++arm) {
    // The bisection leaves a trace above the trials that the leader has.
    const double more = looks == Looks::kAny ? trials[arm] * (1 - 1e-9) - least[arm] : trials[arm];
    trials[arm] = up_to_two_digits(std::max(more, 0.0));
  }
  if (sum_of(trials) == 0) return std::nullopt;
  return trials;
}

}  // namespace armbound
