#include "proofs-check/theorems/exact/stretches.hpp"

#include <algorithm>
#include <limits>

namespace armbound::counting {

long Stretches::find(Counts& counts, long time, long last) {
  constexpr long kRowEnd = std::numeric_limits<int>::max();
  const long first = counts.successes[arm_];
  moves_.clear();
  rule_.moves(counts, time, moves_);
  if (in_row_ == ends_.size()) ends_.push_back(kRowEnd);

  // The stretch holds `inside` and not `outside`. Steps from the guess double, then halve.
  long inside = first;
  long outside = last + 1;
  long probe = std::min(std::max(ends_[in_row_] + 1, first + 1), last);
  for (long step = 1; outside - inside > 1; step = std::min(2 * step, last)) {
    if (probe <= inside || probe >= outside) probe = (inside + outside) / 2;
    if (!is_monotone_) probe = inside + 1;
    counts.successes[arm_] = probe;
    probed_.clear();
    rule_.moves(counts, time, probed_);
    const bool is_same = probed_ == moves_;
    (is_same ? inside : outside) = probe;
    probe += is_same ? step : -step;
  }
  counts.successes[arm_] = first;
  ends_[in_row_] = inside == last ? kRowEnd : inside;
  in_row_ = inside == last ? 0 : in_row_ + 1;
  return inside;
}

}  // namespace armbound::counting
