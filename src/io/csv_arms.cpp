// The readers of tables with a row per arm, or with rows of counts to pool.

#include "src/io/csv_arms.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "src/io/arm_rows.hpp"
#include "src/io/text.hpp"

namespace armbound {
namespace {

std::vector<WantedColumn> wanted_as(const Columns& columns, ColumnKind kind) {
  std::vector<WantedColumn> wanted(columns.size());
  std::ranges::transform(columns, wanted.begin(), [&](const std::string& name) {
    return WantedColumn{name, kind};
  });
  return wanted;
}

/// Those of the column that was asked for; or else of a first column with no name, unless that only
/// numbers the rows.
Labels labels_on(const RowNames& names, const RowList& rows) {
  const CsvTable& table = names.table();
  Labels labels;
  if (table.label_place()) {
    for (const std::size_t row : rows) labels.push_back(table.labels()[row]);
    return labels;
  }
  if (!table.names().front().empty() || table.is_wanted(0) || rows.empty()) return labels;
  table.reread([&](const CsvRecords& row) {
    if (row.line() == names.line(rows[labels.size()])) labels.push_back(row.cells().front());
    return labels.size() < rows.size();
  });
  const auto is_name = [](const std::string& cell) { return !cell.empty() && !is_digits(cell); };
  if (std::ranges::none_of(labels, is_name) || !std::ranges::all_of(labels, is_utf8)) return {};
  std::ranges::transform(labels, labels.begin(), label_from);
  return labels;
}

/// Takes the arms of size 0 out of `rows`, unless they are to stay, and returns their indices.
std::vector<std::size_t> drop_unobserved(const RowNames& names, RowList& rows,
                                         const std::vector<long>& sizes, std::string_view what) {
  CsvTable& table = names.table();
  std::vector<std::size_t> left_out;
  if (table.file().keeps_unobserved) return left_out;
  RowList dropped;
  for (std::size_t arm = 0; arm < rows.size(); ++arm) {
    if (sizes[rows[arm]] > 0) continue;
    left_out.push_back(arm);
    dropped.push_back(rows[arm]);
  }
  names.leave_out(dropped, unobserved_reason(what));
  std::erase_if(rows, [&](std::size_t row) { return sizes[row] == 0; });
  return left_out;
}

/// The row of each arm, which then has the counts of all its rows. `check` sees every row of data.
RowList counted_rows(const RowNames& names, const RowOwners& owners, CountColumns& columns,
                     const std::function<void(std::size_t)>& check) {
  const RowCounts counts = counts_of(columns);
  RowList rows = owners.are_pooled ? rows_to_pool(names, counts) : arms_among(names, {counts});
  for (const std::size_t row : rows) names.table().check_on(names.line(row), [&] { check(row); });
  return owners.are_pooled ? pool_rows(names, rows, columns) : rows;
}

void prepare_for(const RowOwners& owners, CsvTable& table) {
  if (owners.are_pooled) return table.require_labels();
  table.require_rows_within_arm_limit();
}

/// Adds the count in a column to a sum of `what`, and returns it.
long add_count(const CsvTable& table, CsvNumbers& numbers, std::size_t column, long& sum,
               std::string_view what) {
  const long count = numbers.count(column);
  sum += count;
  if (sum > CsvNumbers::kLargestCount)
    table.refuse_cell(column, fmt::format("the {} add up to more than the limit of 1e18", what));
  return count;
}

/// Divides by 100 the means of the `rows` that are `bare` of a %, if they are percentages.
void apply_percent(const RowNames& names, const RowList& rows, const std::vector<bool>& bare,
                   Family family, NumberTable& values) {
  CsvTable& table = names.table();
  std::optional<bool> in_percent = table.file().in_percent;
  const auto first = std::ranges::find_if(rows, [&](std::size_t row) { return bare[row]; });
  if (!in_percent && first != rows.end() && facts_of(family).rewards == RewardKind::kBinary &&
      table.heading(0).find('%') != std::string::npos) {
    if (std::ranges::none_of(rows, [&](auto row) { return bare[row] && values[row][0] > 1; })) {
      table.refuse_cell(0,
                        fmt::format("{} could be a probability or a percentage: give --mean-unit "
                                    "fraction or --mean-unit percent",
                                    excerpt(values[*first][0].to_string())),
                        names.line(*first));
    }
    in_percent = true;
  }
  for (const std::size_t row : rows) {
    if (in_percent == true && bare[row]) values[row][0] = values[row][0] / 100;
  }
}

/// For each row, 1 if the user says that its arm has trials, and otherwise 0.
std::vector<long> sizes_as_listed(const RowNames& names, const RowList& rows) {
  const std::vector<bool>& untried = names.table().file().untried;
  if (untried.size() != rows.size()) {
    throw InputError("the list of means has {} values and --trials has {}: give one for each arm",
                     rows.size(), untried.size());
  }
  std::vector<long> sizes(names.size());
  for (std::size_t arm = 0; arm < rows.size(); ++arm) sizes[rows[arm]] = untried[arm] ? 0 : 1;
  return sizes;
}

struct MeasuredArms {
  Features features;
  std::vector<long> sample_sizes{};
  std::vector<std::size_t> left_out{};
};

MeasuredArms read_measures(const CsvFile& file, Family family, const Columns& columns,
                           const std::optional<std::string>& sd,
                           const std::optional<std::string>& trials,
                           const std::optional<std::string>& label) {
  std::vector<WantedColumn> wanted = wanted_as(columns, ColumnKind::kNumber);
  if (sd) wanted.push_back({*sd});
  if (trials) wanted.push_back({*trials, ColumnKind::kCount});
  CsvTable table(file, wanted, label);
  table.require_rows_within_arm_limit();
  CsvNumbers numbers(table);
  NumberTable values;
  std::vector<Rational> deviations;
  std::vector<long> sizes;
  std::vector<bool> bare;
  std::vector<RoundedColumn> rounded(columns.size());
  const RowNames names(table, [&] {
    // Whatever stands for the mean of no trials is not read.
    const bool is_unobserved = trials && sizes.emplace_back(numbers.count(wanted.size() - 1)) == 0;
    std::vector<Rational>& row = values.emplace_back();
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (is_unobserved) rounded[column].values.push_back(0);
      row.push_back(is_unobserved ? unobserved_mean() : numbers.number(column, rounded[column]));
    }
    bare.push_back(!is_unobserved && !numbers.was_percentage());
    if (sd) deviations.push_back(is_unobserved ? 1 : numbers.number(columns.size()));
  });
  RowList rows = arms_among(
      names,
      trials ? std::vector{RowCounts{{&sizes}, rounded.data()}} : readings_of(names, rounded),
      rounded);
  if (!file.untried.empty()) sizes = sizes_as_listed(names, rows);
  MeasuredArms arms;
  if (!sizes.empty()) arms.left_out = drop_unobserved(names, rows, sizes, "trials");
  apply_percent(names, rows, bare, family, values);
  arms.features.labels = labels_on(names, rows);
  for (const std::size_t row : rows) {
    table.check_on(names.line(row), [&] {
      for (const Rational& mean : values[row]) require_mean(family, mean);
      if (sd) arms.features.variances.push_back(variance_of(deviations[row]));
    });
    arms.features.rows.push_back(std::move(values[row]));
    if (trials) arms.sample_sizes.push_back(sizes[row]);
  }
  table.finish(rows.size());
  return arms;
}

}  // namespace

ListedArms read_counts(const CsvFile& file, Family family, const Columns& successes,
                       std::string_view trials, const RowOwners& owners) {
  const bool is_binary = facts_of(family).rewards == RewardKind::kBinary;
  std::vector<WantedColumn> wanted = wanted_as(successes, ColumnKind::kCount);
  wanted.push_back({trials, is_binary ? ColumnKind::kMostOfRow : ColumnKind::kCount});
  CsvTable table(file, wanted, owners.column);
  prepare_for(owners, table);
  CsvNumbers numbers(table);
  CountColumns counts(2);
  std::vector<long>& sizes = counts[0];
  std::vector<long>& sums = counts[1];
  const RowNames names(table, [&] {
    const long size = sizes.emplace_back(numbers.count(successes.size()));
    long& sum = sums.emplace_back();
    for (std::size_t column = 0; column < successes.size(); ++column) {
      if (size > 0 || !is_missing(table.cell(column)))
        add_count(table, numbers, column, sum, "successes");
    }
  });
  RowList rows = counted_rows(names, owners, counts, [&](std::size_t row) {
    if (sums[row] > sizes[row] && (is_binary || sizes[row] == 0))
      throw InputError("{} successes are more than the {} trials", sums[row], sizes[row]);
  });
  ListedArms arms{.left_out = drop_unobserved(names, rows, sizes, "trials")};
  arms.labels = labels_on(names, rows);
  for (const std::size_t row : rows) {
    arms.means.push_back(sizes[row] == 0 ? unobserved_mean() : Rational(sums[row], sizes[row]));
    table.check_on(names.line(row), [&] { require_mean(family, arms.means.back()); });
    arms.sample_sizes.push_back(sizes[row]);
  }
  table.finish(rows.size());
  return arms;
}

CsvLaws read_ratings(const CsvFile& file, const std::vector<Rational>& support,
                     const Columns& columns, const RowOwners& owners) {
  if (columns.size() != support.size()) {
    throw InputError("--rating-columns names {} columns, but --support has {} rewards",
                     columns.size(), support.size());
  }
  CsvTable table(file, wanted_as(columns, ColumnKind::kCount), owners.column);
  prepare_for(owners, table);
  CsvNumbers numbers(table);
  CountColumns counts(1 + columns.size());
  std::vector<long>& sizes = counts[0];
  const auto require_room = [&](std::size_t arms, std::size_t line) {
    if (arms * support.size() <= BoundedModel::kMostAtoms) return;
    table.refuse_line(
        line, fmt::format("there are more than the limit of {} counts", BoundedModel::kMostAtoms));
  };
  const RowNames names(table, [&] {
    long& size = sizes.emplace_back();
    for (std::size_t column = 0; column < columns.size(); ++column)
      counts[1 + column].push_back(add_count(table, numbers, column, size, "ratings"));
    if (!owners.are_pooled) require_room(sizes.size(), table.line());
  });
  RowList rows = counted_rows(names, owners, counts, [](std::size_t /*row*/) {});
  CsvLaws laws{.left_out = drop_unobserved(names, rows, sizes, "ratings")};
  laws.labels = labels_on(names, rows);
  for (const std::size_t row : rows) {
    laws.supports.push_back(support);
    require_room(laws.supports.size(), names.line(row));
    std::vector<Rational>& probabilities = laws.probabilities.emplace_back();
    for (std::size_t column = 1; column < counts.size(); ++column) {
      probabilities.push_back(sizes[row] == 0 ? Rational(1, std::ssize(support))
                                              : Rational(counts[column][row], sizes[row]));
    }
    laws.sample_sizes.push_back(sizes[row]);
  }
  table.finish(rows.size());
  return laws;
}

ListedArms read_means(const CsvFile& file, Family family, std::string_view mean,
                      const std::optional<std::string>& sd, const std::optional<std::string>& label,
                      const std::optional<std::string>& trials) {
  auto [read, sizes, left_out] =
      read_measures(file, family, {std::string(mean)}, sd, trials, label);
  ListedArms arms{.parameters = std::move(read.variances),
                  .labels = std::move(read.labels),
                  .sample_sizes = std::move(sizes),
                  .left_out = std::move(left_out)};
  for (std::vector<Rational>& row : read.rows) arms.means.push_back(std::move(row.front()));
  return arms;
}

Features read_features(const CsvFile& file, const Columns& columns,
                       const std::optional<std::string>& sd,
                       const std::optional<std::string>& label) {
  // Gaussian means are any numbers.
  return read_measures(file, Family::kGaussian, columns, sd, std::nullopt, label).features;
}

}  // namespace armbound
