#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "proofs-check/limits.hpp"
#include "src/io/csv_arms.hpp"
#include "src/io/csv_numbers.hpp"
#include "src/io/row_names.hpp"
#include "src/io/text.hpp"

namespace armbound {
namespace {

/// Counts every heading like arm7, so that a gap in the numbers is an error and drops no arm.
std::size_t count_arms(const CsvTable& table) {
  return std::ranges::count_if(table.names(), [](const std::string& cell) {
    return cell.size() > 3 && lower_case(cell).starts_with("arm") &&
           cell.find_first_not_of("0123456789 _", 3) == std::string::npos;
  });
}

/// Whether the row has the weight of all others together, and for each arm their sum or average.
bool sums_up_prior(const std::vector<RoundedColumn>& columns, std::size_t row) {
  const std::vector<double>& weights = columns.front().values;
  const double weight = std::accumulate(weights.begin(), weights.end(), -weights[row]);
  if (!agree_within(weight, weights[row], columns.front().finest)) return false;
  return std::all_of(columns.begin() + 1, columns.end(), [&](const RoundedColumn& arm) {
    const double own = arm.values[row];
    const double sum = std::accumulate(arm.values.begin(), arm.values.end(), -own);
    const double weighted =
        std::inner_product(weights.begin(), weights.end(), arm.values.begin(), -weights[row] * own);
    return agree_within(sum, own, arm.finest) || agree_within(weighted / weight, own, arm.finest) ||
           agree_within(sum / static_cast<double>(weights.size() - 1), own, arm.finest);
  });
}

/// A prior may well put half its weight on its own mean, so unless the row's name gives it away
/// too, that only adds a note.
void question_prior(const RowNames& names, const std::vector<RoundedColumn>& columns) {
  const std::vector<double>& weights = columns.front().values;
  const std::size_t heaviest = std::ranges::max_element(weights) - weights.begin();
  for (std::size_t row = 0; row < names.size(); ++row) {
    const bool adds_up = row == heaviest && names.size() > 2 && sums_up_prior(columns, row);
    if (is_outright(names.mark(row)) || (adds_up && names.is_marked(row))) {
      names.table().refuse_line(names.line(row),
                                "the row looks like a summary of other rows: delete it, "
                                "or rename it if it is a hypothesis");
    }
    if (adds_up) names.note({row}, "may sum up the other rows, but is read as a hypothesis");
  }
}

}  // namespace

std::vector<Hypothesis> read_joint_prior(const CsvFile& file, Family family) {
  CsvTable table(file, {{"weight"}, {"arm1"}, {"arm2"}});
  const std::size_t arms = count_arms(table);
  for (std::size_t arm = 3; arm <= arms; ++arm) table.want({fmt::format("arm{}", arm)});
  CsvNumbers numbers(table);
  std::vector<Hypothesis> prior;
  std::vector<RoundedColumn> rounded(arms + 1);
  const RowNames names(table, [&] {
    if ((prior.size() + 1) * arms > limits::kArms)
      table.refuse_line(table.line(), "rows times arms pass the limit of 1000000");
    Hypothesis row{numbers.number(0, rounded[0]), {}};
    if (row.weight.sign() < 0) table.refuse_cell(0, "the weight is negative");
    for (std::size_t column = 1; column <= arms; ++column) {
      row.means.push_back(numbers.number(column, rounded[column]));
      try {
        require_mean(family, row.means.back());
      } catch (const InputError& error) {
        table.refuse_cell(column, error.what());
      }
    }
    prior.push_back(std::move(row));
  });
  question_prior(names, rounded);
  if (std::ranges::none_of(prior, [](const Hypothesis& row) { return row.weight.sign() > 0; }))
    throw InputError("{}: no row has a positive weight", display_name(file.path));
  table.finish(arms);
  return prior;
}

}  // namespace armbound
