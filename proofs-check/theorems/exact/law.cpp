// A history's probability is that of the rule's own coins, times the likelihood of its rewards. The
// likelihood depends on the counts alone. So a state's probability is its likelihood times a
// weight, the sum of its histories' coins, and one recursion on weights serves both instances.
//
// For a symmetric rule, a state and its mirror image are followed as one, with their weights
// added. At the end each takes half.

#include "proofs-check/theorems/exact/law.hpp"

#include <stdexcept>
#include <tuple>
#include <utility>

#include "proofs-check/theorems/exact/block.hpp"
#include "proofs-check/theorems/exact/stretches.hpp"
#include "proofs-check/theorems/exact/tally.hpp"
#include "proofs-check/theorems/exact/thompson_choice.hpp"

namespace armbound {
namespace counting {
namespace {

/// What the states of a block share.
struct BlockKey {
  std::array<long, Counts::kMostArms> pulls;
  std::uint32_t memory;
  /// A bit for each instance that the weights serve. Once an arm's counts are forgotten, its
  /// likelihood is part of the weights, and they serve one.
  unsigned sides;

  bool operator<(const BlockKey& other) const {
    return std::tie(pulls, memory, sides) < std::tie(other.pulls, other.memory, other.sides);
  }
};

Counts mirrored(Counts counts) {
  std::swap(counts.pulls[0], counts.pulls[1]);
  std::swap(counts.successes[0], counts.successes[1]);
  return counts;
}

template <class T>
class Recursion {
 public:
  Recursion(Rule& rule, const Instance& instance, const std::vector<Rational>& against,
            long horizon, long bits)
      : rule_(rule),
        arms_(rule.arms()),
        row_arm_(rule.row_arm()),
        best_(instance.best_arms().front()),
        horizon_(horizon),
        bits_(bits),
        stretches_(rule) {
    tallies_.emplace_back(instance.means(), bits);
    if (!against.empty()) tallies_.emplace_back(against, bits);
    if (!rule.priors().empty()) thompson_.emplace(rule.priors(), bits);
    for (std::size_t arm = 0; arm < arms_; ++arm) {
      // Leaving out a reward that cannot come saves more than symmetry does, and breaks it.
      may_fold_ &= is_possible(~0U, arm, 0) && is_possible(~0U, arm, 1);
    }
  }

  /// The tally of the instance, and then that of the other means.
  std::vector<Tally<T>> run(const std::function<void()>& tick) && {
    block_ = std::make_shared<Block<T>>();
    next_[{{}, 0, (1U << tallies_.size()) - 1}] = {{{block_->keep({T(1, bits_)}), 0, 0}}, {block_}};
    for (time_ = 0; !next_.empty(); ++time_) {
      // A weight is at most 2^time.
      if (time_ > PackedWeight::kRange) throw std::length_error("exact_laws: too many pulls");
      if (tick) tick();
      is_folded_ = may_fold_ && rule_.is_symmetric(time_);
      for (Tally<T>& tally : tallies_) tally.extend(time_);
      // A block is freed with the last inflow that needs it, so little more than a layer is held.
      for (Layer layer = std::exchange(next_, {}); !layer.empty(); layer.erase(layer.begin())) {
        expand(layer.begin()->first, std::move(layer.begin()->second));
      }
    }
    return std::move(tallies_);
  }

 private:
  using Weights = typename Block<T>::Weights;
  using Inflow = typename Block<T>::Inflow;
  using Layer = std::map<BlockKey, Inflow>;

  /// Where a pull leads from the current block.
  struct Exit {
    std::size_t arm;
    BlockKey key;
    Inflow* inflow;
  };

  void expand(const BlockKey& key, Inflow inflow) {
    key_ = key;
    exits_.clear();
    block_.reset();
    std::size_t rows = 1;
    for (std::size_t arm = 0; arm < arms_; ++arm) rows *= arm == row_arm_ ? 1 : key.pulls[arm] + 1;
    rows_.assign(rows, {});
    block_ = std::make_shared<Block<T>>(std::move(inflow), rows_, spare_);

    Counts counts{key.pulls, {}, key.memory};
    for (const auto& row : rows_) {
      interruption_point();
      for (long first = row.first; first <= row.last;) {
        counts.successes[row_arm_] = first;
        const long last = stretches_.find(counts, time_, row.last);
        follow(counts, block_->weights(row, first, last));
        first = last + 1;
      }
      // Rows are in order of the other arms' successes, and the last arm's move fastest.
      for (std::size_t arm = arms_; arm-- > 0;) {
        if (arm == row_arm_) continue;
        if (++counts.successes[arm] <= counts.pulls[arm]) break;
        counts.successes[arm] = 0;
      }
    }
  }

  /// Makes the moves of the stretch that begins at `counts`. They are all of one kind.
  void follow(const Counts& counts, Weights weights) {
    const std::vector<Move>& moves = stretches_.moves();
    if (time_ == horizon_ && moves.front().kind == Move::kPull) {
      const Move end{Move::kPull, 0, is_folded_ ? 2 : 1};
      share(end, weights);
      finish(counts, row_arm_, end);
      if (is_folded_) finish(mirrored(counts), 1 - row_arm_, end);
      return;
    }
    for (const Move& move : moves) {
      const std::uint32_t forgotten = rule_.forgotten(move.memory) & ~rule_.forgotten(key_.memory);
      if (move.kind == Move::kPull && move.parts == 1 && !thompson_ && forgotten == 0) {
        pull(counts, move, key_.sides, weights);
        continue;
      }
      share(move, weights);
      if (thompson_) share_by_draws(counts, move.arm);
      if (move.kind != Move::kPull) {
        finish(counts, row_arm_, move);
      } else if (forgotten != 0) {
        forget_and_pull(counts, move, forgotten);
      } else {
        pull(counts, move, key_.sides, block_->keep(shares_));
      }
    }
  }

  /// Sets `shares_` to the weights times the move's probability.
  void share(const Move& move, Weights weights) {
    block_->read(weights, shares_);
    if (move.parts == 1) return;
    while (std::ssize(reciprocals_) < move.parts) {
      reciprocals_.emplace_back(Rational(1, std::ssize(reciprocals_) + 1), bits_);
    }
    for (T& weight : shares_) weight = weight * reciprocals_[move.parts - 1];
  }

  void share_by_draws(Counts counts, std::size_t arm) {
    for (T& weight : shares_) {
      weight = weight * thompson_->probability(counts, arm);
      ++counts.successes[row_arm_];
    }
  }

  [[nodiscard]] bool is_possible(unsigned sides, std::size_t arm, int reward) const {
    for (std::size_t side = 0; side < tallies_.size(); ++side) {
      if (has_bit(sides, side) && tallies_[side].is_possible(arm, reward)) return true;
    }
    return false;
  }

  const Exit& exit_of(const Move& move, unsigned sides) {
    for (const Exit& exit : exits_) {
      if (exit.arm == move.arm && exit.key.memory == move.memory && exit.key.sides == sides)
        return exit;
    }
    BlockKey key{key_.pulls, move.memory, sides};
    ++key.pulls[move.arm];
    for (std::size_t arm = 0; arm < arms_; ++arm) {
      if (has_bit(rule_.forgotten(move.memory), arm)) key.pulls[arm] = 0;
    }
    Inflow& inflow = next_[key];
    inflow.sources.push_back(block_);
    return exits_.emplace_back(Exit{move.arm, key, &inflow});
  }

  void pull(const Counts& counts, const Move& move, unsigned sides, Weights weights) {
    if (!is_folded_ || move.arm == row_arm_ || counts.pulls[0] != counts.pulls[1])
      return send(counts, exit_of(move, sides), weights);
    // The row arm keeps the lead in pulls: it is pulled in the mirror images, which lie across
    // rows.
    const Exit& exit = exit_of({Move::kPull, row_arm_}, sides);
    Counts image = mirrored(counts);
    for (std::size_t i = 0; i < weights.size(); ++i, ++image.successes[move.arm])
      send(image, exit, weights.subspan(i, 1));
  }

  void send(const Counts& counts, const Exit& exit, Weights weights) {
    for (const int reward : {0, 1}) {
      if (!is_possible(exit.key.sides, exit.arm, reward)) continue;
      const auto after = [&](std::size_t arm) {
        return counts.successes[arm] + (arm == exit.arm ? reward : 0);
      };
      long row = 0;
      for (std::size_t arm = 0; arm < arms_; ++arm) {
        if (arm != row_arm_) row = row * (exit.key.pulls[arm] + 1) + after(arm);
      }
      exit.inflow->pieces.push_back(
          {weights, static_cast<std::uint32_t>(row), static_cast<int>(after(row_arm_))});
    }
  }

  /// The arms with a bit in `forgotten` have their rewards counted, and their likelihood taken
  /// into the weights.
  void forget_and_pull(const Counts& counts, const Move& move, std::uint32_t forgotten) {
    for (std::size_t side = 0; side < tallies_.size(); ++side) {
      if (!has_bit(key_.sides, side)) continue;
      if (tallies_[side].close(counts, row_arm_, shares_, forgotten).is_zero()) continue;
      Counts rest = counts;
      T likelihood(1, bits_);
      for (std::size_t arm = 0; arm < arms_; ++arm) {
        if (!has_bit(forgotten, arm)) continue;
        likelihood =
            likelihood * tallies_[side].likelihood(arm, counts.pulls[arm], counts.successes[arm]);
        rest.successes[arm] = 0;
      }
      std::vector<T> weights = shares_;
      for (T& weight : weights) weight = weight * likelihood;
      pull(rest, move, 1U << side, block_->keep(weights));
    }
  }

  /// Ends the histories in `shares_`: by the move or, if that is a pull, by the horizon.
  void finish(const Counts& counts, std::size_t row_arm, const Move& move) {
    const long left = move.kind == Move::kCommit ? horizon_ - time_ : 0;
    const long of_best = counts.pulls[best_] + (move.arm == best_ ? left : 0);
    const bool wins =
        move.kind == Move::kAnswer ? move.arm == best_ : !rule_.stops() && 2 * of_best > horizon_;
    for (std::size_t side = 0; side < tallies_.size(); ++side) {
      if (!has_bit(key_.sides, side)) continue;
      Tally<T>& tally = tallies_[side];
      const T mass = tally.close(counts, row_arm, shares_, ~rule_.forgotten(key_.memory));
      if (mass.is_zero()) continue;
      (wins ? tally.wins : tally.loses) += mass;
      (move.kind == Move::kPull ? tally.undecided : tally.choices[move.arm]) += mass;
      if (move.kind == Move::kAnswer) tally.stopping_times[time_] += mass;
      if (left > 0) tally.add_run(move.arm, left, mass);
    }
  }

  Rule& rule_;
  std::size_t arms_;
  std::size_t row_arm_;
  std::size_t best_;
  long horizon_;
  long bits_;
  Stretches stretches_;
  std::vector<Tally<T>> tallies_;
  std::optional<ThompsonChoice<T>> thompson_;
  /// Of 1, 2 and so on.
  std::vector<T> reciprocals_;

  bool may_fold_ = true;

  long time_ = 0;
  bool is_folded_ = false;
  Layer next_;

  BlockKey key_{};
  std::shared_ptr<Block<T>> block_;
  std::vector<typename Block<T>::Row> rows_;
  std::vector<Packed<T>> spare_;
  std::vector<Exit> exits_;
  std::vector<T> shares_;
};

/// The rule's coins cancel in P(h) / Q(h), so its log is a sum over the rewards in h.
template <class T>
Interval history_kl_of(const Tally<T>& own, const std::vector<Rational>& means,
                       const std::vector<Rational>& against, long bits) {
  Interval sum(0, bits);
  for (std::size_t arm = 0; arm < against.size(); ++arm) {
    for (const int reward : {0, 1}) {
      const Interval seen = own.seen(arm, reward);
      const Rational p = reward == 1 ? means[arm] : 1 - means[arm];
      const Rational q = reward == 1 ? against[arm] : 1 - against[arm];
      if (seen.is_zero()) continue;
      if (q.sign() == 0) return Interval::infinity();
      sum = sum + seen * log(Interval(p / q, seen.precision()));
    }
  }
  return sum;
}

template <class T>
Laws laws_in(Rule& rule, const Instance& instance, const std::vector<Rational>& against,
             long horizon, long bits, const std::function<void()>& tick) {
  const std::vector<Tally<T>> tallies =
      Recursion<T>(rule, instance, against, horizon, bits).run(tick);
  Laws laws{tallies.front().law()};
  if (!against.empty()) laws.against = tallies.back().law();
  laws.history_kl = history_kl_of(tallies.front(), instance.means(), against, bits);
  return laws;
}

}  // namespace
}  // namespace counting

Law::Law(std::size_t arms, long precision)
    : pulls(arms, Interval(0, precision)),
      choices(pulls),
      undecided(pulls.front()),
      wins(undecided),
      loses(undecided) {}

Laws exact_laws(Rule& rule, const Instance& instance, const std::vector<Rational>& against,
                long horizon, long precision, const std::function<void()>& tick) {
  using counting::Weight;
  if (precision <= Weight::kPrecision)
    return counting::laws_in<Weight>(rule, instance, against, horizon, precision, tick);
  return counting::laws_in<Interval>(rule, instance, against, horizon, precision, tick);
}

}  // namespace armbound
