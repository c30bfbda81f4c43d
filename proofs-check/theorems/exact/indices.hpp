#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "proofs-check/theorems/exact/kl_limit.hpp"
#include "proofs-check/theorems/exact/rule.hpp"

namespace armbound {

/// An index of (pulls, successes) at each time, with rough enclosures kept for the current time.
class Indices {
 public:
  using Level = std::function<Interval(long time, long bits)>;
  /// It rises strictly with the successes. Two arms' indices must differ unless their counts agree
  /// or both indices are exactly 0.
  struct Index {
    Interval (*precise)(long pulls, long successes, const Interval& level);
    /// It may decline.
    std::optional<RoughRange> (*rough)(long pulls, long successes, const RoughRange& level);
  };

  Indices(Level level, Index index) : level_(std::move(level)), index_(index) {}

  void set_time(long time);
  const RoughRange& rough(const Counts& counts, std::size_t arm) {
    const std::vector<RoughRange>& row = ranges_[counts.pulls[arm]];
    const long successes = counts.successes[arm];
    const bool is_known = !row.empty() && row[successes].lo <= row[successes].hi;
    return is_known ? row[successes] : find_rough(counts.pulls[arm], successes);
  }
  [[nodiscard]] Interval precise(const Counts& counts, std::size_t arm, long bits) const;

  /// The arms of largest index, leaving one out if `without` is an arm.
  const std::vector<std::size_t>& maximisers(const Counts& counts, std::size_t arms,
                                             std::size_t without = Counts::kMostArms);

 private:
  static constexpr RoughRange kUnknown{1, 0};

  const RoughRange& find_rough(long pulls, long successes);
  /// The sign of a's index less b's.
  int compare(const Counts& counts, std::size_t a, std::size_t b);

  Level level_;
  Index index_;
  long time_ = -1;
  Interval level_at_time_;
  RoughRange rough_level_{};
  /// By pulls, then by successes.
  std::vector<std::vector<RoughRange>> ranges_;
  std::vector<std::size_t> maximisers_;
};

}  // namespace armbound
