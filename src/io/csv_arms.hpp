#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proofs-check/problems/bounded.hpp"
#include "proofs-check/theorems/laws/best_probability.hpp"
#include "src/io/csv_file.hpp"
#include "src/io/given_arms.hpp"

namespace armbound {

using Columns = std::vector<std::string>;

/// The column that says whose each row of counts is, if there is one.
struct RowOwners {
  std::optional<std::string> column{};
  /// Whether the rows with one name are added up. Otherwise each row is an arm.
  bool are_pooled = false;
};

/// Where observations stand: in one column beside that of their `arm`, or in a column for each arm.
struct RewardColumns {
  std::optional<std::string> arm;
  Columns rewards;
};

// Each reader takes a file and the names of columns. It gives two arms or more, in the order in
// which they first appear, with means that the family allows; or throws InputError. `label` is the
// column of the arms' labels; without it, a first column that has no name serves.

/// The mean is successes / trials. The successes are the sum of their columns.
ListedArms read_counts(const CsvFile& file, Family family, const Columns& successes,
                       std::string_view trials, const RowOwners& owners);

/// A row per arm, with its mean and perhaps its standard deviation and its sample size.
ListedArms read_means(const CsvFile& file, Family family, std::string_view mean,
                      const std::optional<std::string>& sd, const std::optional<std::string>& label,
                      const std::optional<std::string>& trials = std::nullopt);

/// Exact sample means; and if asked, sample variances, of divisor n - 1.
ListedArms read_observations(const CsvFile& file, Family family, const RewardColumns& columns,
                             bool with_variances = false);

/// Laws with finite support: a row of each table for each arm. The rest is as in ListedArms.
struct CsvLaws {
  NumberTable supports{};
  NumberTable probabilities{};
  Labels labels{};
  std::vector<long> sample_sizes{};
  std::vector<std::size_t> left_out{};
};

/// Each arm has its empirical law.
CsvLaws read_observed_laws(const CsvFile& file, const RewardRange& range,
                           const RewardColumns& columns);

/// The `columns` count how often an arm gave each reward of `support`.
CsvLaws read_ratings(const CsvFile& file, const std::vector<Rational>& support,
                     const Columns& columns, const RowOwners& owners = {});

/// The arms of a linear bandit.
struct Features {
  NumberTable rows{};
  std::vector<Rational> variances{};  ///< Empty unless a file has a column for them.
  Labels labels{};
};

/// A row per arm, with its features and perhaps its standard deviation.
Features read_features(const CsvFile& file, const Columns& columns,
                       const std::optional<std::string>& sd,
                       const std::optional<std::string>& label);

/// A row for each hypothesis, in the columns weight, arm1, arm2, ... Some weight must be positive.
std::vector<Hypothesis> read_joint_prior(const CsvFile& file, Family family);

}  // namespace armbound
