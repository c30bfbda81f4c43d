#pragma once

#include "src/io/given_arms.hpp"
#include "src/options/csv.hpp"
#include "src/options/direction.hpp"
#include "src/options/request.hpp"
#include "src/options/types.hpp"

// The options that give the arms, and the arms that they give. Readers throw InputError.

namespace armbound {

/// --family, which takes these `models` besides the families.
Option<std::string> family_option(const std::vector<std::string_view>& models = {});

namespace flag {

inline const Option kFamily = family_option();
inline const Option kMeans{"--means", "M,M...", filled(takes::kNumbers),
                           "The arms' means, exactly: 0.1, 1/3, 1e-30 or 4.5%"};
inline const Option kSd{"--sd", "S[,S...]", filled(takes::kNumbers),
                        "Gaussian standard deviation: one, or one per arm"};
inline const Option kVariance{"--variance", "V[,V...]", filled(takes::kNumbers),
                              "Gaussian variance: one, or one per arm"};
inline const Option kShape{"--shape", "A", filled(takes::kNumbers), "Shape of gamma arms"};
inline const Option kInstance{"--instance", "FILE", filled(takes::kInputFile),
                              "The family and means from TOML or JSON"};
inline const Option kLabels{"--labels", "A,B...", takes::kLabels,
                            "What to call the arms in the output"};
inline const Option kConfidence{
    "--confidence", "P", takes::kNumber,
    "With counts or observations: level of the means' region (default 0.95)"};
// One arm, or two, by their means.
inline const Option kFirstMean{"P", "MEAN", takes::kNumber, "Mean of the first arm"};
inline const Option kSecondMean{"Q", "MEAN", takes::kNumber, "Mean of the second arm"};

}  // namespace flag

/// --family, and the spreads or shape that it may need.
inline const OptionGroup kFamilyOptions{"Arms",
                                        {flag::kFamily, flag::kSd, flag::kVariance, flag::kShape}};
/// Those, and every way to give the arms.
OptionGroup instance_options(const AnyOption& family = flag::kFamily);

/// The arms, from the file that is named if any. Notes on a CSV file go to `show_notes`.
GivenArms arms_of(const Request& request, const ShowNotes& show_notes = {},
                  Purpose purpose = Purpose::kInstance);
/// The same for Gaussian arms, whatever the family is called. Raw observations that come with no
/// spread have their sample variances.
GivenArms gaussian_arms_of(const Request& request, const ShowNotes& show_notes, Purpose purpose);
/// Arms with these means, and the family and the spreads of `kFamilyOptions`.
Instance instance_with(const Request& request, std::vector<Rational> means);

/// The spreads or the shape, as an Instance takes them; none if `sd_column` may give them and does.
std::vector<Rational> parameters_of(const Request& request, Family family, bool sd_column = false);
/// Those of --labels, of which there must be one per arm; without that flag, those of the file. The
/// list may also count the arms that were `left_out`.
Labels labels_of(const Request& request, Labels in_file, std::size_t arms,
                 const std::vector<std::size_t>& left_out = {});

}  // namespace armbound
