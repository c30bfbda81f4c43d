#include "bounds/programme/support.hpp"

#include <cmath>
#include <optional>

#include "bounds/programme/matrix.hpp"

namespace armbound {
namespace {

/// A column for each arm, of its x x' in terms of those of the basic arms.
class DesignTableau {
 public:
  explicit DesignTableau(std::vector<DesignArm> arms) : arms_(std::move(arms)) {
    for (DesignArm& arm : arms_) {
      const std::vector<double>& x = arm.features;
      const double size = std::max(dot(x, x), std::numeric_limits<double>::min());
      std::vector<double>& column = columns_.emplace_back();
      for (std::size_t i = 0; i < x.size(); ++i) {
        for (std::size_t j = 0; j <= i; ++j) column.push_back(x[i] * x[j] / size);
      }
      arm.pulls *= size;
      arm.loss /= size;
    }
    basics_.resize(columns_.front().size());
  }

  std::vector<bool> support() && {
    for (std::size_t arm = 0; arm < arms_.size(); ++arm) {
      interruption_point();
      std::optional<std::size_t> row = free_row(arm);
      if (!row) row = trade(arm);
      if (row) pivot(*row, arm);
    }
    std::vector<bool> is_basic(arms_.size());
    for (const std::optional<std::size_t>& arm : basics_) {
      if (arm) is_basic[*arm] = true;
    }
    return is_basic;
  }

 private:
  static constexpr double kNoise = 1e-10;

  /// One that shows the arm to be no combination of the basic ones.
  [[nodiscard]] std::optional<std::size_t> free_row(std::size_t arm) const {
    std::optional<std::size_t> best;
    double largest = kNoise;
    for (std::size_t row = 0; row < basics_.size(); ++row) {
      if (basics_[row] || !(std::abs(columns_[arm][row]) > largest)) continue;
      largest = std::abs(columns_[arm][row]);
      best = row;
    }
    return best;
  }

  /// Moves pulls between the arm and the basic ones, the way that lowers the loss, until one has
  /// none. Returns its row, if it is basic.
  std::optional<std::size_t> trade(std::size_t arm) {
    const std::vector<double>& column = columns_[arm];
    double loss = arms_[arm].loss;
    for (std::size_t row = 0; row < basics_.size(); ++row) {
      if (basics_[row]) loss -= column[row] * arms_[*basics_[row]].loss;
    }
    const double way = loss < 0 ? 1 : -1;
    double length = loss < 0 ? HUGE_VAL : arms_[arm].pulls;
    std::optional<std::size_t> emptied;
    for (std::size_t row = 0; row < basics_.size(); ++row) {
      if (!basics_[row] || !(way * column[row] > kNoise)) continue;
      const double room = arms_[*basics_[row]].pulls / (way * column[row]);
      if (!(room < length)) continue;
      length = room;
      emptied = row;
    }
    if (length == HUGE_VAL) return std::nullopt;
    arms_[arm].pulls += way * length;
    for (std::size_t row = 0; row < basics_.size(); ++row) {
      if (basics_[row]) arms_[*basics_[row]].pulls -= way * length * column[row];
    }
    return emptied;
  }

  /// The columns before the arm's are done with.
  void pivot(std::size_t row, std::size_t arm) {
    const std::vector<double>& lead = columns_[arm];
    for (std::size_t later = arm + 1; later < columns_.size(); ++later) {
      std::vector<double>& column = columns_[later];
      const double part = column[row] / lead[row];
      for (std::size_t i = 0; i < column.size(); ++i) column[i] -= part * lead[i];
      column[row] = part;
    }
    basics_[row] = arm;
  }

  std::vector<DesignArm> arms_;
  std::vector<std::vector<double>> columns_;
  /// By row.
  std::vector<std::optional<std::size_t>> basics_;
};

}  // namespace

std::vector<bool> basic_support(std::vector<DesignArm> arms) {
  return DesignTableau(std::move(arms)).support();
}

}  // namespace armbound
