#pragma once

#include <vector>

#include "src/options/models.hpp"

// What has been observed of the arms, for the commands that start from data.

namespace armbound {

struct GivenData {
  /// Of no kind. It has the family, the sample means and the spreads; for bounded arms the
  /// empirical laws; and for unknown variances the sample variances, of divisor n - 1. For an arm
  /// without trials, all of these are valid placeholders.
  Problem arms;
  Labels labels;
  /// Whole and not negative, one for each arm.
  std::vector<Rational> trials;
};

/// The other models are bounded rewards and unknown variances. --successes and --trials take
/// numbers, or with --csv columns: read them only through `data_of`.
std::vector<OptionGroup> data_options(bool with_other_models);

/// The data as they were given, whatever --minimise says. Means that are given as such need not be
/// whole sums over their trials. Notes on a CSV file go to `show_notes`. Throws InputError.
GivenData data_of(const Request& request, const ShowNotes& show_notes);

}  // namespace armbound
