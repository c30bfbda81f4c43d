#pragma once

#include "proofs-check/problems/problem.hpp"
#include "src/options/arms.hpp"

// Arms that are more than a family and its means: linear, bounded, or of unknown variance. Readers
// throw InputError.

namespace armbound {

namespace flag {

inline const Option kFeatures{"--features", "'X,Y;X,Y...'", takes::kArmRows,
                              "Each Gaussian arm's features, with ; between arms"};
inline const Option kFeatureColumns{"--feature-columns", "COL,COL...", takes::kColumns,
                                    "  or their columns in --csv, a row per arm"};
inline const Option kTheta{"--theta", "T,T...", takes::kNumbers,
                           "The parameter: an arm's mean is its features times theta"};
inline const Option kItems{"--items", "'X,Y;X,Y...'", takes::kArmRows,
                           "The features of what an answer names, if that is not the arms"};
inline const Option kRange{"--range", "LO,HI", takes::kNumbers,
                           "The interval in which bounded rewards are known to lie"};
inline const Option kSupport{"--support", "X,X[;X,X]", takes::kRows,
                             "Their values: one list, or one per arm"};
inline const Option kProbabilities{"--probabilities", "P,P;P,P", takes::kRows,
                                   "  and their probabilities, a list per arm"};
inline const Option kRatingColumns{"--rating-columns", "COL,COL", takes::kColumns,
                                   "  or, with --csv, the column that counts each value"};

}  // namespace flag

inline const OptionGroup kLinearOptions{
    "Linear bandits", {flag::kFeatures, flag::kFeatureColumns, flag::kTheta, flag::kItems}};
inline const OptionGroup kBoundedOptions{
    "Bounded rewards: --family bounded",
    {flag::kRange, flag::kSupport, flag::kProbabilities, flag::kRatingColumns}};

/// Whether a Request, or GivenOptions, gives the arms by counts or observations.
bool has_estimated_means(const auto& options) {
  const auto has = [&](const AnyOption& option) { return options.contains(option.name); };
  return has(flag::kCsv) && (has(flag::kTrials) || has(flag::kArmColumn) ||
                             has(flag::kRewardColumns) || has(flag::kRatingColumns));
}

/// A problem, with what its source says of the arms, as in GivenArms.
struct GivenProblem {
  Problem problem;
  Labels labels;
  std::vector<long> sample_sizes{};
};

/// The arms of any model or family, as a problem with no kind yet.
GivenProblem any_arms_of(const Request& request, const ShowNotes& show_notes,
                         Purpose purpose = Purpose::kInstance);

}  // namespace armbound
