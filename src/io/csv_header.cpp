#include "src/io/csv_header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "src/io/csv_records.hpp"
#include "src/io/spelling.hpp"
#include "src/io/text.hpp"

namespace armbound {
namespace {

/// How many rows, blank ones aside, are searched for the header.
constexpr int kHeaderRows = 100;

/// Whether it looks like a name rather than a number.
bool is_word(const std::string& cell) {
  return !cell.empty() && cell.find_first_of("0123456789+-.") != 0;
}

/// Without what parts its words. The minus of "-1" stays.
std::string run_together(std::string_view name) {
  const std::string folded = formless(name);
  std::string joined;
  for (std::size_t i = 0; i < folded.size(); ++i) {
    const bool is_hyphen = folded[i] == '-' && i + 1 < folded.size() && folded[i + 1] >= 'a';
    if (static_cast<unsigned char>(folded[i]) > ' ' && folded[i] != '_' && !is_hyphen)
      joined += folded[i];
  }
  return joined;
}

std::string list_of(const Cells& names) {
  constexpr std::size_t kShown = 40;
  std::string list;
  for (std::size_t i = 0; i < std::min(names.size(), kShown); ++i) {
    list += (i == 0 ? "" : ", ") + excerpt(names[i]);
  }
  if (names.size() > kShown) list += fmt::format(" and {} more", names.size() - kShown);
  if (!std::ranges::all_of(names, is_utf8)) list += kEncodingHint;
  return list;
}

/// A file of one column fits every delimiter. The tab wins that tie, so 0,5 stays one cell.
std::string delimiters_for(std::string_view text) {
  std::string delimiters = "\t,;";
  // Excel's first line, which may name another.
  const std::string first = lower_case(trim(take_line(text)).substr(0, 8));
  const std::size_t at = first.starts_with('"') ? 1 : 0;
  if (first.size() == 5 + 2 * at && first.substr(at).starts_with("sep=") &&
      delimiters.find(first[at + 4]) == std::string::npos) {
    delimiters += first[at + 4];
  }
  return delimiters;
}

}  // namespace

CsvHeader find_header(std::string_view text, const std::vector<std::string_view>& wanted) {
  CsvHeader best;
  std::pair<std::size_t, std::size_t> best_merit;
  std::string failure = "there are no rows";
  const std::string usual = delimiters_for(text);
  for (const char delimiter : usual + '|') {
    // Names have bars in them too, so those are the last resort.
    const bool is_settled = best_merit.first == wanted.size() && best.names.size() > 1;
    if (is_settled && usual.find(delimiter) == std::string::npos) break;
    CsvRecords records(text, delimiter);
    try {
      bool complete = false;
      for (int row = 0; row < kHeaderRows && records.next(); ++row) {
        const Headings headings(records.cells());
        const std::size_t found = std::ranges::count_if(
            wanted, [&](std::string_view name) { return name.empty() || headings.has(name); });
        if (complete && found < wanted.size()) break;
        const std::size_t words = std::ranges::count_if(records.cells(), is_word);
        if (best.line == 0 || std::pair(found, words) > best_merit) {
          best = {delimiter, records.line(), records.cells()};
          best_merit = {found, words};
        }
        complete = found == wanted.size();
        // A lone word may be a title that happens to be the column's name: see one more row.
        if (complete && words > 1) break;
      }
    } catch (const InputError& error) {
      failure = error.what();  // expected under the wrong delimiter
    }
  }
  if (best.line == 0) throw InputError(failure);
  return best;
}

Headings::Headings(Cells names) : names_(std::move(names)) {
  for (std::size_t place = 0; place < names_.size(); ++place) {
    exact_[caseless(names_[place])].push_back(place);
    loose_[run_together(names_[place])].push_back(place);
  }
}

Headings::Places Headings::places_of(std::string_view name) const {
  name = trim(name);
  if (const auto found = exact_.find(caseless(name)); found != exact_.end()) return found->second;
  if (const auto found = loose_.find(run_together(name));
      found != loose_.end() && !found->first.empty()) {
    return found->second;
  }
  if (!name.starts_with('#') || !is_digits(name.substr(1))) return {};
  std::size_t number = 0;
  std::from_chars(name.begin() + 1, name.end(), number);
  // A row of numbers is no header, and a title has no name in that place.
  if (number == 0 || number > names_.size()) return {};
  const std::string& heading = names_[number - 1];
  const bool is_named = heading.find_first_not_of("0123456789-.,%eE$ ") != std::string::npos;
  return is_named || (number == 1 && heading.empty()) ? Places{number - 1} : Places();
}

std::size_t Headings::place_of(std::string_view name) const {
  name = trim(name);
  const Places places = places_of(name);
  if (places.size() == 1) return places.front();
  if (places.size() > 1) {
    throw InputError("columns {0} and {1} are both named {2}: ask for '#{0}' or '#{1}'",
                     places[0] + 1, places[1] + 1, excerpt(name));
  }
  const auto sum = std::ranges::find_if(names_, [&](const std::string& heading) {
    return caseless(trim(heading.substr(0, heading.find('+')))) == caseless(name);
  });
  throw InputError("there is no column {}; the columns are {}{}", excerpt(name), list_of(names_),
                   sum != names_.end()
                       ? fmt::format("; + joins columns, so ask for {} as '#{}'", excerpt(*sum),
                                     sum - names_.begin() + 1)
                       : on_one_line(did_you_mean(name, {names_.begin(), names_.end()})));
}

std::string unit_in_heading(std::string_view heading) {
  if (heading.ends_with(')') || heading.ends_with(']')) heading.remove_suffix(1);
  const std::size_t at = heading.find_last_of(" _([");
  return at == std::string_view::npos ? "" : std::string(heading.substr(at + 1));
}

}  // namespace armbound
