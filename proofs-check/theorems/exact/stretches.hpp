#pragma once

#include <vector>

#include "proofs-check/theorems/exact/rule.hpp"

namespace armbound::counting {

/// Cuts rows into stretches of states that have the same moves.
class Stretches {
 public:
  explicit Stretches(Rule& rule)
      : rule_(rule), arm_(rule.row_arm()), is_monotone_(rule.is_monotone()) {}

  /// The row arm's successes at the end of the stretch that begins at `counts`, up to `last`.
  /// `counts` is left as it was.
  long find(Counts& counts, long time, long last);
  /// Those of the stretch that was found last.
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }

 private:
  Rule& rule_;
  std::size_t arm_;
  bool is_monotone_;
  std::vector<Move> moves_;
  std::vector<Move> probed_;
  /// Where each stretch of the row before ended, which is where to look first.
  std::vector<long> ends_;
  std::size_t in_row_ = 0;
};

}  // namespace armbound::counting
