#include "proofs-check/theorems/exact/indices.hpp"

#include "proofs-check/theorems/exact/decide.hpp"

namespace armbound {
namespace {

RoughRange rough_range_of(const Interval& x) { return {x.lower_double(), x.upper_double()}; }

}  // namespace

void Indices::set_time(long time) {
  if (time == time_) return;
  time_ = time;
  level_at_time_ = level_(time, 64);
  rough_level_ = rough_range_of(level_at_time_);
  ranges_.assign(time + 1, {});
}

const RoughRange& Indices::find_rough(long pulls, long successes) {
  ranges_[pulls].resize(pulls + 1, kUnknown);
  const std::optional<RoughRange> range = index_.rough(pulls, successes, rough_level_);
  return ranges_[pulls][successes] =
             range ? *range : rough_range_of(index_.precise(pulls, successes, level_at_time_));
}

Interval Indices::precise(const Counts& counts, std::size_t arm, long bits) const {
  return index_.precise(counts.pulls[arm], counts.successes[arm], level_(time_, bits));
}

int Indices::compare(const Counts& counts, std::size_t a, std::size_t b) {
  if (counts.pulls[a] == counts.pulls[b] && counts.successes[a] == counts.successes[b]) return 0;
  const RoughRange first = rough(counts, a);
  const RoughRange second = rough(counts, b);
  if (first.lo > second.hi) return 1;
  if (first.hi < second.lo) return -1;
  if (first.lo == 0 && first.hi == 0 && second.lo == 0 && second.hi == 0) return 0;
  const auto lead = [&](long bits) { return precise(counts, a, bits) - precise(counts, b, bits); };
  return decide_positive(lead) ? 1 : -1;
}

const std::vector<std::size_t>& Indices::maximisers(const Counts& counts, std::size_t arms,
                                                    std::size_t without) {
  maximisers_.clear();
  for (std::size_t arm = 0; arm < arms; ++arm) {
    if (arm == without) continue;
    const int order = maximisers_.empty() ? 0 : compare(counts, arm, maximisers_.front());
    if (order > 0) maximisers_.clear();
    if (order >= 0) maximisers_.push_back(arm);
  }
  return maximisers_;
}

}  // namespace armbound
