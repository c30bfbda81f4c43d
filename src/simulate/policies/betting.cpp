// The betting test: docs/betting.md. Its guarantee rests on simd/bets.hpp, on the level that a
// wealth must reach, and on every bet being chosen from the past. The rest only makes it quick.

#include <fmt/core.h>

#include "proofs-check/error.hpp"
#include "src/simulate/engine/prediction.hpp"
#include "src/simulate/policies/list.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "src/simulate/policies/betting.cpp"
#include <hwy/foreach_target.h>
#endif

#include "src/simulate/simd/blocks.hpp"
#include "src/simulate/simd/choice.hpp"
#include "src/simulate/simd/leads.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {
namespace {

/// Plays blocks until the wealths that the answer needs have all reached the level. A wealth is
/// kept as its logarithm, and stays once it is there.
class Betting : public LanePolicy {
 public:
  void start(std::size_t lane) override {
    blocks.start(lane);
    for (Lanes& wealth : wealths) wealth[lane] = 0;
  }

  void decide(const Board& board, Lanes& moves) override {
    // Blocks are whole ticks long, and begin on the same steps in all lanes. A new run waits.
    const bool is_tick = steps_to_tick_ == 0;
    steps_to_tick_ = (is_tick ? tick_ : steps_to_tick_) - 1;
    for_each_group(board, [&](const Group& group) HWY_ATTR {
      blocks.follow(group);
      Mask stops = no_lanes();
      if (is_tick) {
        const Mask due = group.live() & (blocks.move(group) == board.wait());
        if (any(due)) stops = renew(group, due);
      }
      group.set(moves, select(stops, all(board.stop()), blocks.move(group)));
    });
  }

  std::vector<std::size_t> answer(const Board& /*board*/, std::size_t lane) override {
    return marked_arms(members, lane);
  }

 protected:
  enum Draw : std::uint32_t { kLeaderDraw, kSecondDraw, kRoundingDraw };

  /// What the wealths that the answer needs ask of the next block.
  struct Needs {
    Mask is_open;
    /// The block's length over the time so far.
    Pack growth;
    Pack most_pulls;
    /// The square of the least ratio of two arms' counts at which both are pulled in any block.
    Pack least_ratio;
  };

  Betting(const Job& job, const Board& board, double level, std::size_t wealth_count)
      : chooser(board),
        blocks(job.arms),
        members(board.arms),
        wealths(wealth_count),
        weights(board.arms),
        arms_(job.arms),
        // To ask for less than epsilon is safe.
        margin_(std::min(job.epsilon().to_double() * blocks.scale, blocks.has_range ? 0.99 : 1e40)),
        level_(level),
        tick_(3 * board.arms),
        means_(board.arms),
        spreads_(board.arms) {}

  /// Settles each bet on the block that is over, before that joins the past.
  virtual void settle(const Group& group, Mask due) = 0;
  /// Marks the answer so far in `members`, and calls `weigh` on each wealth that it needs.
  virtual void review(const Group& group, Mask due, Needs& needs) = 0;

  [[nodiscard]] std::size_t arms() const { return arms_.size(); }
  [[nodiscard]] HWY_INLINE Pack mean(const Group& group, std::size_t arm) const {
    return group(means_[arm]);
  }
  [[nodiscard]] HWY_INLINE Record record(const Group& group, std::size_t arm) const {
    const Haul past = blocks.past(group, arm);
    return {past.pulls, past.sum, mean(group, arm), group(spreads_[arm])};
  }
  [[nodiscard]] HWY_INLINE Lead lead_of(const Record& high, const Record& low) const {
    return {high, low, margin_, blocks.has_range};
  }

  template <class Terms>
  HWY_INLINE void settle_one(const Group& group, Mask wanted, Lanes& wealth, const Haul& high,
                             const Haul& low, Terms terms) const {
    wanted = wanted & (group(wealth) < level_) & (high.pulls * low.pulls > 0.0);
    if (!any(wanted)) return;
    const Pack gain = log_factor(terms(), high, low, margin_, blocks.has_range);
    group.set(wealth, group(wealth) + where(wanted, gain));
  }

  /// What a wealth adds to the squared weights of its high arm and of its low one.
  HWY_INLINE PackPair weigh(Mask wanted, Pack wealth, const Lead& lead, Pack fewer_pulls,
                            Needs& needs) const {
    const Pack lacking = max(level_ - wealth, all(0.0));
    const Pack square = lead.score * lead.score;
    const Pack per_square = 1.0 / (square + 0.5);
    Mask is_open = wanted & ~(wealth >= level_);
    needs.is_open = needs.is_open | is_open;
    // Near the level blocks are short, so that little is won beyond it.
    needs.growth =
        select(is_open, min(needs.growth, 0.15 * lacking * lacking * per_square), needs.growth);
    // An arm that is out by bad luck must come back, or its rivals could tie for ever.
    if (const Mask is_out = wanted & ~is_open; any(is_out)) {
      const Pack neglect = log((needs.most_pulls + 0.5) / (fewer_pulls + 0.5));
      is_open = is_open | (is_out & (square < 3.0 * neglect));
    }
    // It is about the pulls that the wealth still takes.
    const Pack need = where(is_open, (lacking + 0.3) * lead.worth * per_square /
                                         (lead.seen.high_variance + lead.seen.low_variance));
    // A far steadier arm needs few pulls, but a block without one has no bet.
    const auto share = [&](Pack own, Pack other)
                           HWY_ATTR { return need * max(own, needs.least_ratio * other); };
    return {share(lead.seen.high_variance, lead.seen.low_variance),
            share(lead.seen.low_variance, lead.seen.high_variance)};
  }

  Chooser chooser;
  Blocks blocks;
  ArmLanes members;
  std::vector<Lanes> wealths;
  std::vector<Slot> weights;

 private:
  /// Ends a block and begins the next. Returns the lanes that stop instead.
  HWY_NOINLINE Mask renew(const Group& group, Mask due) {
    constexpr double kMostGrowth = 0.04;
    constexpr double kLeastGrowth = 0.002;
    // Nothing is bet on the first block, which has no past.
    settle(group, due & (group.time() > all(tick_)));
    blocks.close(group, due);
    const Pack shortest = max(kLeastGrowth * group.time(), all(5.0));
    Needs needs{no_lanes(), all(kMostGrowth), all(0.0), 1.0 / (shortest * shortest)};
    for (std::size_t arm = 0; arm < arms(); ++arm) {
      const Haul past = blocks.past(group, arm);
      group.set(means_[arm], past.sum / max(past.pulls, all(1.0)));
      group.set(spreads_[arm],
                blocks.has_range ? relative_spread(past) : all(arms_.dispersions[arm]));
      needs.most_pulls = max(needs.most_pulls, past.pulls);
      weights[arm].set(all(0.0));
    }
    review(group, due, needs);
    for (Slot& weight : weights) weight.set(select(group.time() > 0.0, sqrt(*weight), all(1.0)));
    const Pack ticks = floor(max(needs.growth, all(kLeastGrowth)) * group.time() / all(tick_));
    blocks.open(group, needs.is_open, all(tick_) * max(ticks, all(1.0)), weights,
                chooser.coin(group, kRoundingDraw));
    return due & ~needs.is_open;
  }

  const Arms& arms_;
  double margin_;
  double level_;
  std::size_t tick_;
  std::size_t steps_to_tick_ = 0;
  ArmLanes means_;
  ArmLanes spreads_;
};

/// For the best arm: one wealth against each arm, which bets on the best of the others so far.
class BettingOnLeaders final : public Betting {
 public:
  BettingOnLeaders(const Job& job, const Board& board, double level)
      : Betting(job, board, level, board.arms),
        log_rivals_(std::log(job.arm_count() - 1)),
        bets_(board.arms) {}

 private:
  struct PlacedBet {
    Lanes gap, high_variance, low_variance, centre;
  };

  void settle(const Group& group, Mask due) override {
    Haul first = blocks.block(group, 0);
    Haul second = first;
    for (std::size_t arm = 1; arm < arms(); ++arm) {
      first = either(group(leader_) == all(arm), blocks.block(group, arm), first);
      second = either(group(second_) == all(arm), blocks.block(group, arm), second);
    }
    for (std::size_t arm = 0; arm < arms(); ++arm) {
      const PlacedBet& bet = bets_[arm];
      settle_one(group, due, wealths[arm], either(group(leader_) == all(arm), second, first),
                 blocks.block(group, arm), [&]() HWY_ATTR {
                   return Bet{group(bet.gap), group(bet.high_variance), group(bet.low_variance),
                              group(bet.centre)};
                 });
    }
  }

  // In a lane that is not due the past is as it was, so its bets come out the same.
  void review(const Group& group, Mask due, Needs& needs) override {
    const auto pick = [&](Draw draw, Lanes& place, Pack barred) HWY_ATTR {
      const Pack found = chooser.argmax(group, due, draw, [&](std::size_t arm) HWY_ATTR {
        return select(barred == all(arm), all(-kInfinity), mean(group, arm));
      });
      group.set(place, select(due, found, group(place)));
      Record picked = record(group, 0);
      for (std::size_t arm = 1; arm < arms(); ++arm)
        picked = either(group(place) == all(arm), record(group, arm), picked);
      return picked;
    };
    const Record first = pick(kLeaderDraw, leader_, all(-1.0));
    const Record second = pick(kSecondDraw, second_, group(leader_));
    const Pack doubt = doubt_of_leader(log_rivals_, lead_of(first, second));
    Pack own = all(0.0);
    for (std::size_t arm = 0; arm < arms(); ++arm) {
      const Mask leads = group(leader_) == all(arm);
      const Record low = record(group, arm);
      const Lead lead = lead_of(either(leads, second, first), low);
      const Bet bet = lead.bet(doubt);
      group.set(bets_[arm].gap, bet.gap);
      group.set(bets_[arm].high_variance, bet.high_variance);
      group.set(bets_[arm].low_variance, bet.low_variance);
      group.set(bets_[arm].centre, bet.centre);
      const auto [for_leader, for_arm] =
          weigh(due & ~leads, group(wealths[arm]), lead, min(first.pulls, low.pulls), needs);
      own += for_leader;
      weights[arm].set(for_arm);
      group.set(members[arm], one_where(leads));
    }
    for (std::size_t arm = 0; arm < arms(); ++arm)
      weights[arm].set(select(group(leader_) == all(arm), own, *weights[arm]));
  }

  static HWY_INLINE Haul either(Mask mask, const Haul& yes, const Haul& no) {
    return {select(mask, yes.pulls, no.pulls), select(mask, yes.sum, no.sum),
            select(mask, yes.inside, no.inside)};
  }
  static HWY_INLINE Record either(Mask mask, const Record& yes, const Record& no) {
    return {select(mask, yes.pulls, no.pulls), select(mask, yes.sum, no.sum),
            select(mask, yes.mean, no.mean), select(mask, yes.spread, no.spread)};
  }

  double log_rivals_;
  std::vector<PlacedBet> bets_;
  Lanes leader_{};
  Lanes second_{};
};

/// For the top arms, or with an epsilon: one wealth for each ordered pair of arms.
class BettingOnPairs final : public Betting {
 public:
  BettingOnPairs(const Job& job, const Board& board, double level)
      : Betting(job, board, level, board.arms * board.arms), top_(job.top()) {}

 private:
  void settle(const Group& group, Mask due) override {
    for (std::size_t high = 0; high < arms(); ++high) {
      for (std::size_t low = 0; low < arms(); ++low) {
        if (low == high) continue;
        settle_one(group, due, wealths[high * arms() + low], blocks.block(group, high),
                   blocks.block(group, low), [&]() HWY_ATTR {
                     return lead_of(record(group, high), record(group, low)).bet(all(0.0));
                   });
      }
    }
  }

  void review(const Group& group, Mask due, Needs& needs) override {
    chooser.mark_top(group, due, kLeaderDraw, top_, members,
                     [&](std::size_t arm) HWY_ATTR { return mean(group, arm); });
    for (std::size_t high = 0; high < arms(); ++high) {
      const Mask is_member = due & (group(members[high]) > 0.0);
      for (std::size_t low = 0; low < arms() && any(is_member); ++low) {
        const Mask wanted = is_member & (group(members[low]) == 0.0);
        if (!any(wanted)) continue;
        const Record above = record(group, high);
        const Record below = record(group, low);
        const auto [for_high, for_low] =
            weigh(wanted, group(wealths[high * arms() + low]), lead_of(above, below),
                  min(above.pulls, below.pulls), needs);
        weights[high].set(*weights[high] + for_high);
        weights[low].set(*weights[low] + for_low);
      }
    }
  }

  std::size_t top_;
};

std::unique_ptr<LanePolicy> make_betting(const Job& job, const Board& board, double level) {
  return job.seeks_best_arm() ? make_lanes<BettingOnLeaders>(job, board, level)
                              : make_lanes<BettingOnPairs>(job, board, level);
}

}  // namespace
}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace armbound {

HWY_EXPORT(make_betting);

static Plan plan_betting(const Job& job) {
  constexpr std::size_t kMostInPairs = 500;
  const std::size_t arms = job.arms.size();
  const bool by_pairs = !job.seeks_best_arm();
  if (by_pairs && arms > kMostInPairs) {
    throw InputError("betting takes at most {} arms with --top or --epsilon; {} given",
                     kMostInPairs, arms);
  }
  const auto pairs = static_cast<double>(by_pairs ? job.top() * (arms - job.top()) : 1);
  const double level = log_inverse(job.experiment.delta.value()) + std::log(pairs);
  const std::string_view rule =
      by_pairs
          ? "two arms are put in order once the bets on that order have multiplied a wealth by "
            "M(K-M)/delta"
          : "an arm is out once the bets against it have multiplied a wealth by 1/delta";
  // To learn a gap's size costs about three nats.
  return {[level](auto&... given) { return HWY_DYNAMIC_DISPATCH(make_betting)(given..., level); },
          Guarantee{true, fmt::format("the probability of error is at most delta, as {} (Ville's "
                                      "inequality)",
                                      rule)},
          by_pairs ? 10.0 : 3.0, (level + 3) * sum_of(separation_rates(job))};
}

constexpr Algorithm policies::kBetting{"betting",       Goal::kDelta,
                                       plan_betting,    {&Experiment::top, &Experiment::epsilon},
                                       is_sub_gaussian, kBoundedRewards};

}  // namespace armbound
#endif
