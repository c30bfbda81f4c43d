#pragma once

#include "src/io/csv_file.hpp"
#include "src/options/request.hpp"
#include "src/options/types.hpp"

// The options that say what a CSV file holds and how to read it. Functions throw InputError.

namespace armbound {

struct RewardColumns;
struct RowOwners;

namespace takes {
/// Such as "5,9-12,20-".
extern const ValueType<std::vector<LineRange>> kLines;
}  // namespace takes

namespace flag {

inline const Option kCsv{"--csv", "FILE", filled(takes::kInputFile),
                         "The arms from a table; name its columns with:"};
inline const Option kSuccesses{"--successes", "COL[+COL]", takes::kSumOfColumns,
                               "  a row per arm: its successes"};
inline const Option kTrials{"--trials", "COL", takes::kColumn, "  and its trials"};
inline const Option kMeanColumn{"--mean-column", "COL", takes::kColumn,
                                "  a row per arm: its mean"};
inline const Option kSdColumn{"--sd-column", "COL", takes::kColumn,
                              "  and, if Gaussian, its standard deviation"};
inline const Option kArmColumn{"--arm-column", "COL", takes::kText,
                               "  several rows per arm: its name. Counts are pooled"};
inline const Option kRewardColumn{"--reward-column", "COL", takes::kColumn,
                                  "  and, with a row per observation, the reward"};
inline const Option kRewardColumns{"--reward-columns", "COL,COL...", takes::kColumns,
                                   "  a column of observations per arm"};
inline const Option kLabelColumn{"--label-column", "COL", takes::kText,
                                 "  a row per arm: what to call it"};

inline const Option kSuccessValue{"--success-value", "WORD", filled(takes::kText),
                                  "  the outcome that counts as 1, if it is not yes or true"};
inline const Option kMeanUnit{"--mean-unit",
                              "UNIT",
                              takes::kChoice,
                              "  fraction or percent: that of means with no %",
                              {"fraction", "percent"}};
inline const Option kMissing{"--missing",
                             "HOW",
                             takes::kChoice,
                             "  skip a row with an empty cell, or count the cell as zero",
                             {"skip", "zero"}};
inline const Option kSkipLines{"--skip-lines", "N,N-N...", takes::kLines,
                               "  leave out the rows on these lines"};
inline const Option kEveryRow{"--every-row", "", takes::kSwitch,
                              "  no row is a total, and repeated labels are meant"};
inline const Option kRows{"--rows",
                          "HOW",
                          takes::kChoice,
                          "  cumulative or separate: whether an arm's counts are running totals",
                          {"cumulative", "separate"}};
inline const Option kSkipUntried{"--skip-untried", "", takes::kSwitch,
                                 "With --csv: arms without trials are no candidates"};
/// No front end has it: the sample sizes that were typed beside a column of means.
inline const Option kListedTrials{"LISTED_TRIALS", "N,N...", takes::kNumbers, ""};
inline const Option kExactNames{"--exact-names", "", takes::kSwitch,
                                "  names that differ in case or spacing are different arms"};

inline const Option kEncoding{"--encoding", "NAME", filled(takes::kText),
                              "Of every CSV file, such as UTF-16 or windows-1252 (default UTF-8)"};
inline const Option kDecimalMark{"--decimal-mark",
                                 "MARK",
                                 takes::kChoice,
                                 "point or comma, for CSV cells like 1,234 that could be thousands",
                                 {"point", "comma"}};

}  // namespace flag

inline const Options kCsvColumns{flag::kSuccesses,     flag::kTrials,     flag::kMeanColumn,
                                 flag::kSdColumn,      flag::kArmColumn,  flag::kRewardColumn,
                                 flag::kRewardColumns, flag::kLabelColumn};
/// How to read the rows of --csv.
inline const Options kCsvRowOptions{flag::kSuccessValue, flag::kMeanUnit, flag::kMissing,
                                    flag::kSkipLines,    flag::kEveryRow, flag::kExactNames,
                                    flag::kRows};
/// How to read the text of any CSV file.
inline const Options kCsvTextOptions{flag::kEncoding, flag::kDecimalMark};

/// What arms are read as. In data an arm without trials stays.
enum class Purpose { kInstance, kData };

/// Refuses any of these options that has no file to act on.
void require_csv_for_its_options(const Request& request);
/// The columns must be those of counts, of means or of observations.
void require_one_layout(const Request& request);
RowOwners row_owners(const Request& request);
RewardColumns reward_columns(const Request& request);

/// The file of --csv, which must be given, with the flags on how to read it.
CsvFile csv_file(const Request& request, const ShowNotes& show_notes,
                 Purpose purpose = Purpose::kInstance);
/// The same for the file of another option, such as a joint prior.
CsvFile side_file(const Request& request, const Option<std::string>& path,
                  const ShowNotes& show_notes);

}  // namespace armbound
