#pragma once

#include <array>
#include <map>
#include <vector>

#include "proofs-check/theorems/exact/law.hpp"
#include "proofs-check/theorems/exact/weight.hpp"

namespace armbound::counting {

inline bool has_bit(std::uint32_t set, std::size_t place) { return (set >> place & 1) != 0; }

/// A sum of any number of terms. It moves into an interval now and then, so roundings stay few.
template <class T>
class Total {
 public:
  void operator+=(const T& term) {
    recent_ = recent_ + term;
    if (++terms_ % 256 == 0) earlier_ = earlier_ + to_interval(std::exchange(recent_, T()));
  }
  [[nodiscard]] Interval value(long bits) const {
    return Interval(0, bits) + earlier_ + to_interval(recent_);
  }

 private:
  T recent_;
  Interval earlier_;
  long terms_ = 0;
};

/// Turns weights into probabilities on one instance, and sums them into its law.
template <class T>
class Tally {
 public:
  Tally(const std::vector<Rational>& means, long bits) : choices(means.size()), bits_(bits) {
    for (const Rational& mean : means) arms_.push_back({reward(1 - mean), reward(mean)});
  }

  /// Readies it for counts up to this.
  void extend(long time) {
    for (auto& rewards : arms_) {
      for (Reward& one : rewards) {
        while (std::ssize(one.powers) <= time) one.powers.push_back(one.powers.back() * one.chance);
      }
    }
  }

  [[nodiscard]] bool is_possible(std::size_t arm, int reward) const {
    return !arms_[arm][reward].chance.is_zero();
  }

  /// The probability of one sequence of an arm's rewards with these counts.
  [[nodiscard]] T likelihood(std::size_t arm, long pulls, long successes) const {
    return arms_[arm][0].powers[pulls - successes] * arms_[arm][1].powers[successes];
  }

  /// Returns the probability of a row's states from `counts` on, which have these weights. Their
  /// rewards are counted for the arms that have a bit in `closed`: once in each history.
  T close(const Counts& counts, std::size_t row_arm, const std::vector<T>& weights,
          std::uint32_t closed) {
    const long pulls = counts.pulls[row_arm];
    T mass;
    std::array<T, 2> in_row;
    long count = counts.successes[row_arm];
    for (const T& weight : weights) {
      const T term = weight * likelihood(row_arm, pulls, count);
      mass = mass + term;
      in_row[0] = in_row[0] + term * T(pulls - count, bits_);
      in_row[1] = in_row[1] + term * T(count, bits_);
      ++count;
    }
    const auto count_of = [&](std::size_t arm, int reward) {
      return reward == 1 ? counts.successes[arm] : counts.pulls[arm] - counts.successes[arm];
    };
    T rest(1, bits_);
    for (std::size_t arm = 0; arm < arms_.size(); ++arm) {
      for (const int one : {0, 1}) {
        if (arm != row_arm && count_of(arm, one) > 0)
          rest = rest * arms_[arm][one].powers[count_of(arm, one)];
      }
    }
    mass = mass * rest;
    for (std::size_t arm = 0; arm < arms_.size(); ++arm) {
      if (!has_bit(closed, arm)) continue;
      for (const int one : {0, 1}) {
        if (arm == row_arm) {
          arms_[arm][one].seen += in_row[one] * rest;
        } else if (count_of(arm, one) > 0) {
          arms_[arm][one].seen += mass * T(count_of(arm, one), bits_);
        }
      }
    }
    return mass;
  }

  /// Counts the rewards of more pulls, which are made with this probability whatever they bring.
  void add_run(std::size_t arm, long pulls, const T& mass) {
    for (Reward& one : arms_[arm]) one.seen += mass * T(pulls, bits_) * one.chance;
  }

  /// The mean number of an arm's failures, or of its successes.
  [[nodiscard]] Interval seen(std::size_t arm, int reward) const {
    return arms_[arm][reward].seen.value(bits_);
  }

  [[nodiscard]] Law law() const {
    Law law(arms_.size(), bits_);
    for (std::size_t arm = 0; arm < arms_.size(); ++arm) {
      law.pulls[arm] = seen(arm, 0) + seen(arm, 1);
      law.choices[arm] = choices[arm].value(bits_);
    }
    for (const auto& [time, mass] : stopping_times)
      law.stopping_times.emplace(time, mass.value(bits_));
    law.undecided = undecided.value(bits_);
    law.wins = wins.value(bits_);
    law.loses = loses.value(bits_);
    return law;
  }

  /// As in a Law.
  std::vector<Total<T>> choices;
  std::map<long, Total<T>> stopping_times;
  Total<T> undecided;
  Total<T> wins;
  Total<T> loses;

 private:
  struct Reward {
    T chance;
    std::vector<T> powers;
    Total<T> seen;
  };

  [[nodiscard]] Reward reward(const Rational& chance) const {
    return {T(chance, bits_), {T(1, bits_)}};
  }

  long bits_;
  /// A failure and a success of each.
  std::vector<std::array<Reward, 2>> arms_;
};

}  // namespace armbound::counting
