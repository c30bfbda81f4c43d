#pragma once

#include "tests/src/cli/runner.hpp"

// To see what the commands make of a small table.

namespace armbound::test {

inline const std::string kClicks = " --family bernoulli --successes s --trials n";
inline const std::string kPooled = kClicks + " --arm-column v";
inline const std::string kLogged = " --arm-column v --reward-column r";
inline const std::string kOutcomes = " --family bernoulli" + kLogged;
inline const std::string kAmounts = " --family gaussian --sd 1" + kLogged;

inline std::string items_of(const std::optional<Json>& list, const std::string& lead = " ") {
  std::string all;
  for (std::size_t i = 0; list && i < list->size(); ++i)
    all.append(lead).append(list->at(i).text());
  return all;
}

/// Saves rows that end at " / ", and returns the flag that reads them.
inline std::string saved_rows(std::string rows) {
  for (std::size_t at = 0; (at = rows.find(" / ")) != std::string::npos;) rows.replace(at, 3, "\n");
  save("a.csv", rows);
  return " --csv a.csv";
}

/// The means that `identify` reads, then any labels after "|" and any notes after ";".
inline std::string means_in(const std::string& rows, const std::string& flags) {
  INFO(rows);
  const Json result = CommandLine::json("identify" + saved_rows(rows) + flags);
  return items_of(result.at("instance").at("means")).substr(1) +
         items_of(result.find("labels"), "|") + items_of(result.find("input_notes"), "; ");
}

inline std::string refusal_of(const std::string& rows, const std::string& flags) {
  INFO(rows);
  return CommandLine::refused("identify" + saved_rows(rows) + flags);
}

inline std::string posteriors_in(const std::string& rows, const std::string& flags) {
  return items_of(CommandLine::json("posterior" + saved_rows(rows) + flags).at("posteriors"));
}

}  // namespace armbound::test
