#include "src/simulate/engine/tapes.hpp"

#include <algorithm>

namespace armbound {

void Tapes::start(const Board& board, const Sampler& sampler, std::size_t lane) {
  board_ = &board;
  sampler_ = &sampler;
  lane_ = lane;
  // Long tapes are kept for the next run, unless many arms have come to have one.
  std::size_t room = 0;
  for (const Tape& tape : tapes_) room += tape.sums.size();
  if (room > (1 << 20) + 256 * board.arms) tapes_.clear();
  tapes_.resize(board.arms);
  for (std::size_t arm = 0; arm < board.arms; ++arm) {
    Tape& tape = tapes_[arm];
    if (tape.sums.empty()) tape.sums.resize(1);
    tape.first = board.pulls[arm][lane];
    tape.size = 1;
    tape.sums.front() = board.sums[arm][lane];
  }
}

void Tapes::extend(std::size_t arm, double earliest, std::size_t count) {
  Tape& tape = tapes_[arm];
  if (const auto past = static_cast<long>(earliest - tape.first);
      2 * past >= static_cast<long>(tape.size)) {
    tape.size -= past;
    tape.first = earliest;
    std::copy_n(tape.sums.begin() + past, tape.size, tape.sums.begin());
  }
  if (const std::size_t room = tape.size + count + Sampler::kMostExtra + kPadding;
      room > tape.sums.size())
    tape.sums.resize(room);
  const double pulls = tape.first + static_cast<double>(static_cast<long>(tape.size - 1));
  tape.size += sampler_->look_ahead(*board_, lane_, arm, pulls, count, &tape.sums[tape.size - 1]);
}

}  // namespace armbound
