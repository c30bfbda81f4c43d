#pragma once

#include <memory>
#include <string>

#include "src/simulate/engine/arms.hpp"
#include "src/simulate/engine/board.hpp"

namespace armbound {

/// The arms themselves. A reward is a function of the seed, the run, the arm and its pulls so far.
class Sampler {
 public:
  static constexpr std::size_t kMostExtra = 16;

  virtual ~Sampler() = default;
  /// Makes each lane's move and records the reward. A move that is no arm changes nothing.
  virtual void pull(Board& board, const Lanes& moves) = 0;
  /// `sums[0]` is an arm's sum after `pulls` pulls in a lane's run. Writes those after about
  /// `count` more, and returns how many: at least one. It writes at most `kMostExtra` too many.
  virtual std::size_t look_ahead(const Board& board, std::size_t lane, std::size_t arm,
                                 double pulls, std::size_t count, double* sums) const = 0;
};

std::unique_ptr<Sampler> make_sampler(const Arms& arms, std::uint64_t seed);

/// The name of the instruction set that samplers and policies use on this machine.
std::string simd_target();

}  // namespace armbound
