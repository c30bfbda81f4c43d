#include "src/io/arm_names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "proofs-check/limits.hpp"
#include "src/io/summary_words.hpp"
#include "src/io/text.hpp"

namespace armbound {

/// Without HTML's tags, a terminal's colour codes, and Markdown's emphasis around it.
static std::string without_markup(std::string_view name) {
  std::string bare;
  for (std::size_t at = 0; at < name.size(); ++at) {
    // A sign that nothing closes, as in "<18", is part of the name.
    const bool opens = (name[at] == '<' && name.ends_with('>')) || name[at] == '\x1b';
    if (!opens) bare += name[at];
    if (opens) at = std::min(name.find(name[at] == '<' ? '>' : 'm', at), name.size());
  }
  bare.erase(0, bare.find_first_not_of("*_`"));
  return bare.erase(bare.find_last_not_of("*_`") + 1);
}

std::size_t ArmNames::arm_of(const std::string& name, std::size_t line) {
  const auto [spelling, is_new_spelling] = by_spelling_.try_emplace(composed(name));
  if (!is_new_spelling) return spelling->second;
  const auto [entry, is_new] = by_outline_.try_emplace(
      table_.file().exact_names ? spelling->first : outline_of(name), first_spellings_.size());
  if (is_new) {
    if (first_spellings_.size() == limits::kArms)
      table_.refuse_line(line,
                         fmt::format("there are more than the limit of {} arms", limits::kArms));
    const std::string bare = outline_of(without_markup(name));
    const auto [twin, is_alone] = by_bare_outline_.try_emplace(bare, first_spellings_.size());
    if (!is_alone && !bare.empty() && table_.file().is_of_arms && !table_.file().exact_names) {
      marked_up_.add(fmt::format("{} on line {} and {}", quoted_name(name), line,
                                 quoted_name(first_spellings_[twin->second])));
    }
    first_spellings_.push_back(name);
    if (table_.file().is_of_arms && may_be_null(name)) nulls_.add_line(line, name);
  } else {
    const std::string& first = first_spellings_[entry->second];
    if (!table_.shows_notes()) {
      table_.refuse_line(line, fmt::format("{} is almost {}: spell one arm one way, or give "
                                           "--exact-names if they are two",
                                           excerpt(name), excerpt(first)));
    }
    respelled_.add(fmt::format("{} on line {} as {}", quoted_name(name), line, quoted_name(first)));
  }
  return spelling->second = entry->second;
}

void ArmNames::finish() {
  if (nulls_.size() > 0) {
    table_.note(
        fmt::format("a word for no value, as on {}, is read as the name of an arm: give "
                    "--missing skip to leave such rows out",
                    nulls_.lines()));
  }
  if (marked_up_.size() > 0)
    table_.note("names that differ only by markup are read as separate arms: " + marked_up_.text());
  if (respelled_.size() == 0) return;
  table_.note(
      fmt::format("names that are almost the same are read as one: {}{}", respelled_.text(),
                  table_.file().is_of_arms ? ". Give --exact-names to keep them apart" : ""));
}

}  // namespace armbound
