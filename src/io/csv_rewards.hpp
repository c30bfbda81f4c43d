#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <unordered_set>

#include "proofs-check/model/instance.hpp"
#include "src/io/csv_numbers.hpp"

namespace armbound {

/// Reads the cells of a table's current row as rewards that a family can give. Those of Bernoulli
/// arms may be words. Members throw InputError.
class CsvRewards {
 public:
  /// The table and its numbers must outlive this.
  CsvRewards(CsvTable& table, CsvNumbers& numbers, Family family);

  /// What the columns of such rewards hold.
  static ColumnKind kind_for(Family family);

  /// Whether the cell says anything of a reward.
  [[nodiscard]] bool is_given(std::size_t column) const;
  Rational reward(std::size_t column);
  /// The unit in the last place of the reward that was read last.
  [[nodiscard]] double last_place() const { return was_number_ ? numbers_.last_place() : 1; }
  /// Call after the last row. Questions a word for success that is not one of two.
  void finish();

 private:
  bool is_success(std::size_t column, const std::string& word);

  CsvTable& table_;
  CsvNumbers& numbers_;
  Family family_;
  bool was_number_ = false;
  /// What the word for success means, if there is one.
  std::string success_;
  bool has_success_ = false;
  std::unordered_set<std::string> failures_;
  Citation failure_words_;
};

}  // namespace armbound
