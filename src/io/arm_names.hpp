#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>

#include "src/io/csv_table.hpp"

namespace armbound {

/// Numbers the arms of a table that has several rows for each, in order of first appearance. Names
/// that differ only in case, spacing or a final point are one arm's, with a note, unless the user
/// says that they are exact. Members throw InputError.
class ArmNames {
 public:
  /// The table must outlive this.
  explicit ArmNames(CsvTable& table) : table_(table) {}

  /// The index of the arm that is so named on this line.
  std::size_t arm_of(const std::string& name, std::size_t line);
  /// As it was first spelled.
  [[nodiscard]] const std::string& name_of(std::size_t arm) const { return first_spellings_[arm]; }
  /// Call after the last row.
  void finish();

 private:
  CsvTable& table_;
  Labels first_spellings_;
  std::unordered_map<std::string, std::size_t> by_spelling_;
  std::unordered_map<std::string, std::size_t> by_outline_;
  std::unordered_map<std::string, std::size_t> by_bare_outline_;
  Citation respelled_;
  Citation marked_up_;
  Citation nulls_;
};

}  // namespace armbound
