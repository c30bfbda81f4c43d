#include "src/simulate/engine/sampler.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "src/simulate/engine/sampler.cpp"
#include <hwy/foreach_target.h>
#endif

#include "src/simulate/simd/formulas.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {
namespace {

class LaneSampler final : public Sampler {
 public:
  LaneSampler(const Arms& arms, std::uint64_t seed) : arms_(arms), generator_(seed) {
    // The board's spare rows.
    arms_.means.resize(arms.size() + 2, arms.means.front());
    arms_.dispersions.resize(arms.size() + 2, arms.dispersions.front());
    dispersion_.fill(arms.dispersions.front());
  }

  void pull(Board& board, const Lanes& moves) override {
    // Local copies, since a compiler must assume that a vector store changes anything.
    Lanes* const pulls = board.pulls.data();
    Lanes* const sums = board.sums.data();
    Lanes* const means = board.means.data();
    const double* const true_means = arms_.means.data();
    alignas(64) std::array<std::uint64_t, kLanes> rows;
    for_each_group(board, [&](const Group& group) HWY_ATTR {
      hn::Store(bits_of(group(moves) + 0x1p52) & all_words(0xFFFF'FFFF), kWords,
                &rows[group.first]);
    });
    for_each_lane(board, [&](std::size_t lane) {
      board.last_pulls[lane] = pulls[rows[lane]][lane];
      sum_[lane] = sums[rows[lane]][lane];
      mean_[lane] = true_means[rows[lane]];
    });
    if (!board.truths.empty()) {
      for_each_lane(board, [&](std::size_t lane) { mean_[lane] = board.truths[rows[lane]][lane]; });
    }
    if (arms_.has_own_dispersions) {
      for_each_lane(board,
                    [&](std::size_t lane) { dispersion_[lane] = arms_.dispersions[rows[lane]]; });
    }
    if (arms_.atoms.empty()) {
      with_family(arms_.family, [&](auto law) ARMBOUND_INLINED { draw(law, board, moves); });
    } else {
      draw_atoms(board, moves);
    }
    for_each_group(board, [&](const Group& group) HWY_ATTR {
      const Pack arm = group(moves);
      const Pack before = group(board.last_pulls);
      const Pack sum = group(sum_) + group(board.last_reward);
      group.set(sum_, sum);
      group.set(board.last_arm, arm);
      group.set(board.last_pulls, before + 1.0);
      group.set(board.last_mean, sum / (before + 1.0));
      group.set(board.time, group.time() + one_where(arm < board.stop()));
    });
    if (!board.squares.empty()) {
      for_each_lane(board, [&](std::size_t lane) {
        const double reward = board.last_reward[lane];
        board.squares[rows[lane]][lane] +=
            (reward - means[rows[lane]][lane]) * (reward - board.last_mean[lane]);
      });
    }
    for_each_lane(board, [&](std::size_t lane) {
      pulls[rows[lane]][lane] = board.last_pulls[lane];
      sums[rows[lane]][lane] = sum_[lane];
      means[rows[lane]][lane] = board.last_mean[lane];
    });
  }

  std::size_t look_ahead(const Board& board, std::size_t lane, std::size_t arm, double pulls,
                         std::size_t count, double* sums) const override {
    if (!arms_.atoms.empty()) {
      for (std::size_t i = 0; i < count; ++i)
        sums[i + 1] = sums[i] + atom_at(board, lane, arm, pulls + static_cast<double>(i)).reward;
      return count;
    }
    // Only the low word of the counter may vary.
    const auto first = static_cast<std::uint64_t>(pulls) & philox::kWord;
    count = std::min<std::uint64_t>(count + (-count % kMostExtra), philox::kWord + 1 - first);
    const Source source{generator_, Stream::kReward, all(board.run[lane]), all(arm), all(pulls)};
    const Pack mean = all(board.truths.empty() ? arms_.means[arm] : board.truths[arm][lane]);
    const Pack dispersion = all(arms_.dispersions[arm]);
    const auto for_each_pack = [&](auto use) ARMBOUND_INLINED {
      Generator::Block counter =
          Generator::counter(source.stream, 0, source.run, source.arm, source.index);
      counter.a = hn::Iota(kWords, first);
      const auto opening = generator_.two_rounds(0);
      const auto closing = generator_.two_rounds(philox::kRounds - 2);
      Generator::Block room[64];
      for (double* next = sums + 1; next <= sums + count;) {
        const std::span blocks(
            room, std::min<std::size_t>(std::size(room), (sums + count - next) / kPackSize + 1));
        for (Generator::Block& block : blocks) {
          block = opening(counter);
          counter.a += all_words(kPackSize);
        }
        generator_.middle_rounds(blocks);
        for (const Generator::Block& block : blocks) {
          hn::StoreU(use(closing(block).uniforms()), kDoubles, next);
          next += kPackSize;
        }
      }
    };
    with_family(arms_.family, [&]<class Law>(Law) ARMBOUND_INLINED {
      if constexpr (kRejects<Law>) {
        for (std::size_t i = 0; i < count; i += kPackSize) {
          Source later = source;
          later.index += hn::Iota(kDoubles, 0) + all(i);
          hn::StoreU(Law::reward(later, mean, dispersion_.front()), kDoubles, sums + 1 + i);
        }
      } else if constexpr (requires { &Law::succeeds; }) {
        Pack sum = all(*sums);
        return for_each_pack([&](PackPair uniforms) ARMBOUND_INLINED {
          const auto& counts = kRunningCounts[lanes_in(Law::succeeds(uniforms, mean))];
          const Pack running = sum + hn::LoadU(kDoubles, counts.data());
          sum = sum + counts.back();
          return running;
        });
      } else {
        for_each_pack([&](PackPair uniforms)
                          ARMBOUND_INLINED { return Law::reward(uniforms, mean, dispersion); });
      }
      std::partial_sum(sums, sums + 1 + count, sums);
    });
    return count;
  }

 private:
  static_assert(kMostExtra % kPackSize == 0);

  /// For each set of lanes, how many of them lie up to each lane.
  static constexpr auto kRunningCounts = [] {
    std::array<std::array<double, kPackSize>, 1 << kPackSize> table{};
    for (unsigned lanes = 0; lanes < table.size(); ++lanes) {
      for (unsigned i = 0; i < kPackSize; ++i) table[lanes][i] = std::popcount(lanes % (2U << i));
    }
    return table;
  }();

  /// Whether a reward takes any number of uniforms.
  template <class Law>
  static constexpr bool kRejects =
      std::is_invocable_v<decltype(Law::reward), const Source&, Pack, double>;

  template <class Law>
  HWY_INLINE void draw(Law law, Board& board, const Lanes& moves) {
    if constexpr (kRejects<Law>) {
      for_each_group(board, [&](const Group& group) HWY_ATTR {
        const Source source{generator_, Stream::kReward, group(board.run), group(moves),
                            group(board.last_pulls)};
        group.set(board.last_reward, law.reward(source, group(mean_), dispersion_.front()));
      });
    } else {
      const auto counter = [&](std::size_t i) HWY_ATTR {
        const Group group{board, i * kPackSize};
        return Generator::counter(Stream::kReward, 0, group(board.run), group(moves),
                                  group(board.last_pulls));
      };
      const auto use = [&](std::size_t i, const Generator::Block& block) HWY_ATTR {
        const Group group{board, i * kPackSize};
        group.set(board.last_reward,
                  law.reward(block.uniforms(), group(mean_), group(dispersion_)));
      };
      generator_.for_each_block((board.width + kPackSize - 1) / kPackSize, counter, use);
    }
  }

  void draw_atoms(Board& board, const Lanes& moves) const {
    for (std::size_t lane = 0; lane < board.width; ++lane) {
      if (moves[lane] >= board.stop()) continue;
      const Arms::Atom& atom =
          atom_at(board, lane, static_cast<std::size_t>(moves[lane]), board.last_pulls[lane]);
      board.last_reward[lane] = atom.reward;
      ++board.atom_counts[&atom - arms_.atoms.data()][lane];
    }
  }

  /// A small uniform gives a large reward, as it does for a Bernoulli arm.
  [[nodiscard]] const Arms::Atom& atom_at(const Board& board, std::size_t lane, std::size_t arm,
                                          double pulls) const {
    const double u =
        uniform_at(board.seed, {Stream::kReward, 0, static_cast<std::uint64_t>(board.run[lane]),
                                arm, static_cast<std::uint64_t>(pulls)});
    const Arms::Atom* const all = arms_.atoms.data();
    return *(std::partition_point(all + arms_.first_atoms[arm], all + arms_.first_atoms[arm + 1],
                                  [u](const Arms::Atom& one) { return u < one.tail; }) -
             1);
  }

  Arms arms_;
  Generator generator_;
  /// Of the arm that each lane pulls.
  Lanes sum_{};
  Lanes mean_{};
  Lanes dispersion_{};
};

}  // namespace

Sampler* new_sampler(const Arms& arms, std::uint64_t seed) { return new LaneSampler(arms, seed); }
const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace armbound {

HWY_EXPORT(new_sampler);
HWY_EXPORT(target_name);

std::unique_ptr<Sampler> make_sampler(const Arms& arms, std::uint64_t seed) {
  return std::unique_ptr<Sampler>(HWY_DYNAMIC_DISPATCH(new_sampler)(arms, seed));
}

std::string simd_target() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace armbound
#endif
