#include "src/report/arms.hpp"

#include <numeric>

#include "src/io/text.hpp"

namespace armbound {
namespace {

constexpr std::size_t kMostListed = 200;
constexpr std::size_t kListedOfMany = 20;

}  // namespace

std::string name_arms(const std::vector<std::size_t>& arms, const Labels& labels) {
  constexpr std::size_t kMostNamed = 8;
  if (arms.size() == 1) return fmt::format("arm {}", number_and_label(arms.front(), labels));
  std::vector<std::string> leading(std::min(arms.size() - 1, kMostNamed));
  for (std::size_t i = 0; i < leading.size(); ++i) leading[i] = number_and_label(arms[i], labels);
  const std::size_t rest = arms.size() - leading.size();
  return fmt::format(
      "arms {} and {}", fmt::join(leading, ", "),
      rest == 1 ? number_and_label(arms.back(), labels) : fmt::format("{} more", rest));
}

std::string describe(const Instance& instance, const Report& report) {
  const std::vector<std::size_t> best = best_arms_of(instance, report.orientation().better());
  return fmt::format("{} {} arms; {} {}{}", instance.size(), name_of(instance.family()),
                     name_arms(best, report.labels()),
                     best.size() == 1 ? "is best" : "tie for best",
                     report.orientation().minimises() ? ", as a lower mean is better" : "");
}

void write_arm_numbers(JsonWriter& json, const std::vector<std::size_t>& arms) {
  json.list(arms, [&](std::size_t arm) { json.value(arm + 1); });
}

void report_arms(Report& report, const Instance& instance) {
  if (!report.is_json()) return report.block(describe(instance, report));
  report.instance(instance);
  write_arm_numbers(report.json().key("best_arms"),
                    best_arms_of(instance, report.orientation().better()));
}

std::vector<std::size_t> listed_arms(const Instance& instance, const Orientation& orientation) {
  std::vector<std::size_t> arms(instance.size());
  std::iota(arms.begin(), arms.end(), 0);
  if (arms.size() <= kMostListed) return arms;
  const auto& means = instance.means();
  std::partial_sort(arms.begin(), arms.begin() + kListedOfMany, arms.end(), [&](auto a, auto b) {
    return means[a] == means[b] ? a < b : (means[a] < means[b]) == orientation.prefers_lowest();
  });
  arms.resize(kListedOfMany);
  std::ranges::sort(arms);
  return arms;
}

Table ArmTable::table() const {
  constexpr std::size_t kWidestBeside = 30;
  const bool is_beside = labels_.empty() || std::ranges::all_of(rows_, [&](const auto& row) {
                           return width_of(labels_[row.first]) <= kWidestBeside;
                         });
  const auto whole = [&](std::string number, std::string label, Table::Row cells) {
    if (!labels_.empty()) cells.insert(is_beside ? cells.begin() : cells.end(), std::move(label));
    cells.insert(cells.begin(), std::move(number));
    return cells;
  };
  Table table(whole(">arm", "label", headings_));
  for (const auto& [arm, cells] : rows_) {
    table.add(
        whole(std::to_string(arm + 1), labels_.empty() ? "" : on_one_line(labels_[arm]), cells));
  }
  return table;
}

void add_arm_table(Report& report, const Instance& instance, const ArmTable& table) {
  report.table(table.table());
  if (instance.size() <= kMostListed) return;
  report.paragraph("These are the best {} of {} arms; --json lists them all.", kListedOfMany,
                   instance.size());
}

}  // namespace armbound
