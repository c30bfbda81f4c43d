#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

namespace armbound {

/// Keeps the highest of many scores, at a cost for each change that grows as their logarithm.
class Tournament {
 public:
  explicit Tournament(std::size_t count) : leaves_(std::bit_ceil(count)), nodes_(2 * leaves_) {}

  template <class Score>
  void set_all(std::size_t count, Score score) {
    for (std::size_t i = 0; i < count; ++i) nodes_[leaves_ + i].top = score(i);
    for (std::size_t node = leaves_ - 1; node > 0; --node) play(node);
  }

  void set(std::size_t place, double score) {
    nodes_[leaves_ + place].top = score;
    for (std::size_t node = (leaves_ + place) / 2; node > 0; node /= 2) play(node);
  }

  [[nodiscard]] double top() const { return nodes_[1].top; }
  /// The highest score below that.
  [[nodiscard]] double next() const { return nodes_[1].next; }
  /// How many have the top score.
  [[nodiscard]] std::size_t ties() const { return nodes_[1].ties; }

  /// The place of one of those, by its number among them from 0.
  [[nodiscard]] std::size_t winner(std::size_t number) const {
    std::size_t node = 1;
    while (node < leaves_) {
      const std::size_t before = nodes_[2 * node].top == top() ? nodes_[2 * node].ties : 0;
      node = 2 * node + (number < before ? 0 : 1);
      if (number >= before) number -= before;
    }
    return node - leaves_;
  }

  /// Adds the places of the scores from `bar` up, in order.
  void list_from(double bar, std::vector<std::size_t>& places, std::size_t node = 1) const {
    if (nodes_[node].top < bar) return;
    if (node >= leaves_) return places.push_back(node - leaves_);
    list_from(bar, places, 2 * node);
    list_from(bar, places, 2 * node + 1);
  }

 private:
  struct Node {
    double top = -HUGE_VAL;
    double next = -HUGE_VAL;
    std::size_t ties = 1;
  };

  void play(std::size_t node) {
    const Node& left = nodes_[2 * node];
    const Node& right = nodes_[2 * node + 1];
    const double top = std::max(left.top, right.top);
    const double lesser = left.top == right.top ? -HUGE_VAL : std::min(left.top, right.top);
    nodes_[node] = {top, std::max({left.next, right.next, lesser}),
                    (left.top == top ? left.ties : 0) + (right.top == top ? right.ties : 0)};
  }

  std::size_t leaves_;
  std::vector<Node> nodes_;
};

}  // namespace armbound
