#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "src/io/csv_file.hpp"
#include "src/table/quantities.hpp"
#include "src/table/spec.hpp"

namespace armbound {

/// Runs the commands that a table's numbers come from, so that a cell is what its command prints.
class Answers {
 public:
  /// A command's JSON, and the name of its certificate if one was written.
  struct Result {
    Json json;
    std::string certificate;
  };

  /// `shared` are flags for every command that has them. Certificates go into the folder, if given.
  Answers(const std::vector<Command>& commands, Host host, GivenOptions shared,
          std::optional<std::string> certificates)
      : commands_(commands),
        host_(std::move(host)),
        shared_(std::move(shared)),
        folder_(std::move(certificates)) {}

  /// Empty if the quantity does not apply to a row or a column with these options.
  std::optional<Result> of(const Quantity& quantity, const GivenOptions& row,
                           const GivenOptions& column);
  /// Drops what it remembers, once it will not be asked again.
  void forget() { results_.clear(); }

  /// Passes each note on a file to the host, once.
  ShowNotes show_notes();

  /// Why the last quantity that did not apply did not.
  [[nodiscard]] const std::string& obstacle() const { return obstacle_; }
  [[nodiscard]] const std::set<std::string>& seeds() const { return seeds_; }
  [[nodiscard]] bool has_contradiction() const { return has_contradiction_; }

 private:
  std::optional<GivenOptions> flags_for(const Quantity& quantity, const GivenOptions& row,
                                        const GivenOptions& column);
  Result run(const Command& command, GivenOptions flags, bool certifies);

  const std::vector<Command>& commands_;
  Host host_;
  GivenOptions shared_;
  std::optional<std::string> folder_;
  std::map<std::pair<std::string_view, GivenOptions>, Result> results_;
  std::string obstacle_;
  std::set<std::string> seeds_;
  std::set<std::string> notes_;
  std::size_t certificates_ = 0;
  bool has_contradiction_ = false;
};

/// The column's options over the row's, without the switches that are off.
GivenOptions overlaid(const GivenOptions& row, GivenOptions column);
/// The options with `gap` and `arms` carried out on the means, which then no longer show whether
/// they came from counts or observations.
GivenOptions reshaped(GivenOptions flags, const ShowNotes& show_notes);
/// In lower case; empty if none is given.
std::string algorithm_in(const GivenOptions& flags);
inline std::string flag_of(Goal goal) { return flag_of(setting_of(goal).name); }

}  // namespace armbound
