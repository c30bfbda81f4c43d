#pragma once

#include <span>

#include "src/simulate/engine/sampler.hpp"

namespace armbound {

/// The sums of each arm's rewards in one run, drawn ahead of its pulls.
class Tapes {
 public:
  /// A span of sums may be read this far past its end.
  static constexpr std::size_t kPadding = 8;

  /// Turns to the run in this lane, from the pulls that it has made.
  void start(const Board& board, const Sampler& sampler, std::size_t lane);

  /// The arm's sum after so many pulls, and those after at least one more. It may forget the sums
  /// before `earliest` pulls. If it must draw, it draws about `count` rewards.
  std::span<const double> from(std::size_t arm, double pulls, double earliest, std::size_t count) {
    const Tape& tape = tapes_[arm];
    if (pulls + 1 >= tape.first + static_cast<double>(static_cast<long>(tape.size)))
      extend(arm, earliest, count);
    return std::span(tape.sums).first(tape.size).subspan(static_cast<long>(pulls - tape.first));
  }

 private:
  /// The sums after `first` pulls and the next `size` - 1.
  struct Tape {
    double first = 0;
    std::size_t size = 0;
    std::vector<double> sums;
  };

  void extend(std::size_t arm, double earliest, std::size_t count);

  const Board* board_ = nullptr;
  const Sampler* sampler_ = nullptr;
  std::size_t lane_ = 0;
  std::vector<Tape> tapes_;
};

}  // namespace armbound
