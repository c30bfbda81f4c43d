#pragma once

#include "src/report/report.hpp"

// How reports speak of arms. Arms are numbered from 1 in text and in JSON.

namespace armbound {

/// "4 bernoulli arms; arm 1 is best", or "...; arms 1 and 3 tie for best".
std::string describe(const Instance& instance, const Report& report);

/// "arm 2" or "arms 1, 2 and 5", each with its label; a long list is cut short.
std::string name_arms(const std::vector<std::size_t>& arms, const Labels& labels);

void write_arm_numbers(JsonWriter& json, const std::vector<std::size_t>& arms);

/// That description, or in JSON `instance` and `best_arms`.
void report_arms(Report& report, const Instance& instance);

/// The arms that a table for people lists, in order: all, or the best few of a large instance.
std::vector<std::size_t> listed_arms(const Instance& instance, const Orientation& orientation = {});

/// A table with a row per arm, which shows its number and its label.
class ArmTable {
 public:
  /// The headings are those of the other columns. The report must outlive the table.
  ArmTable(const Report& report, Table::Row headings)
      : labels_(report.labels()), headings_(std::move(headings)) {}

  void add(std::size_t arm, Table::Row cells) { rows_.emplace_back(arm, std::move(cells)); }
  /// Labels stand beside the numbers or, if one is long, at the ends of the lines.
  [[nodiscard]] Table table() const;

 private:
  const Labels& labels_;
  Table::Row headings_;
  std::vector<std::pair<std::size_t, Table::Row>> rows_;
};

/// Adds a table that has a row for each of `listed_arms`, and says if that leaves any out.
void add_arm_table(Report& report, const Instance& instance, const ArmTable& table);

}  // namespace armbound
