#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proofs-check/model/instance.hpp"
#include "src/io/labels.hpp"

// From what a user gives, by flags or in a file, to an instance. Each function throws InputError.

namespace armbound {

/// Arms as their source lists them.
struct ListedArms {
  std::vector<Rational> means{};
  /// As an Instance takes them.
  std::vector<Rational> parameters{};
  Labels labels{};
  /// How many observations each mean is the average of; empty if the means were given as such.
  std::vector<long> sample_sizes{};
  /// The indices that the arms without data would have had, if they were left out.
  std::vector<std::size_t> left_out{};
};

/// What stands for the mean of no observations. Every family allows it.
inline Rational unobserved_mean() { return {1, 2}; }

/// The same, once they are known to make an instance.
struct GivenArms {
  Instance instance;
  Labels labels{};
  std::vector<long> sample_sizes{};
};

/// A refusal has the labels of the arms that it names.
GivenArms checked_arms(Family family, ListedArms arms);
/// The instance in a TOML or JSON file, told apart by the extension.
GivenArms read_instance_file(const std::string& path);

/// Those of all families, or of the families with this kind of spread.
std::vector<std::string_view> family_names(std::optional<SpreadKind> spread = std::nullopt);
/// The family of this name, in any letter case.
Family parse_family(std::string_view name);

/// A flag or key that can give what a family needs beside its means, and its numbers if it is
/// given.
struct ParameterOption {
  enum Kind { kSd, kVariance, kShape };

  Kind kind;
  std::string_view name;
  std::optional<std::vector<Rational>> numbers;
};

/// The parameters of an Instance. Exactly the option that `family` needs must be given.
std::vector<Rational> chosen_parameters(Family family, const std::vector<ParameterOption>& options);
/// The square of `sd`, which must be positive.
Rational variance_of(const Rational& sd);

}  // namespace armbound
