// A table's notes and refusals.

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "src/io/csv_table.hpp"
#include "src/io/summary_words.hpp"
#include "src/io/text.hpp"
#include "src/io/written_number.hpp"

namespace armbound {

void CsvTable::note(std::string_view remark) {
  std::string sentence = fmt::format(
      "In {}, {}.",
      file_.path == "-" ? name_ : quoted_name(std::filesystem::path(name_).filename().string()),
      remark);
  if (std::ranges::count(notes_, sentence) == 0) notes_.push_back(std::move(sentence));
}

void CsvTable::leave_out(std::size_t line, std::string_view name, std::string_view why) {
  if (!shows_notes()) {
    refuse_line(line, fmt::format("the row would be left out {}, but no note can say so here{}",
                                  why, skip_hint(line)));
  }
  left_out_[std::string(why)].add_line(line, name);
}

void CsvTable::finish(std::size_t arms) {
  std::string besides;
  for (const auto& [why, rows] : left_out_) {
    const std::string remark =
        fmt::format("{} {} left out {}", rows.lines(), rows.size() == 1 ? "is" : "are", why);
    note(remark);
    besides += "; " + remark;
  }
  if (short_rows_.size() > 0) {
    note(fmt::format("{} {} shorter than the header, and the last cells are taken to be empty",
                     short_rows_.lines(), short_rows_.size() == 1 ? "is" : "are"));
  }
  if (arms < 2)
    throw InputError("{}: a bandit needs at least two arms; {} given{}", name_, arms, besides);
  if (shows_notes() && !notes_.empty()) file_.show_notes(notes_);
}

std::string CsvTable::summary_hint() const {
  const auto found = std::ranges::find_if(
      cells(), [](const std::string& cell) { return is_outright(mark_of(cell)); });
  if (found == cells().end() || takes_every_row()) return "";
  return fmt::format(
      "; the row {} looks like a summary of other rows: if so, {}", excerpt(*found),
      file_.is_of_arms ? fmt::format("give --skip-lines {}", line()) : std::string("delete it"));
}

std::string CsvTable::skip_hint(std::size_t line) const {
  if (!file_.is_of_arms) return "";
  const auto is_number = [](const std::string& cell) { return written_number(cell).has_value(); };
  const bool is_apart = records_.follows_blank() ||
                        (cells().size() > 1 && std::ranges::none_of(cells(), &std::string::empty));
  if (line == records_.line() && is_apart && std::ranges::none_of(cells(), is_number)) {
    return fmt::format(
        "; if a second table begins here, --skip-lines {0}- leaves it out; "
        "--skip-lines {0} leaves out only this row",
        line);
  }
  return fmt::format("; --skip-lines {} leaves the row out", line);
}

std::string CsvTable::place_at(std::size_t line, std::size_t place) const {
  return fmt::format("{}: line {}, column {}", name_, line, excerpt(names()[place]));
}

void CsvTable::refuse_cell(std::size_t column, std::string_view why,
                           std::optional<std::size_t> on_line) const {
  throw InputError("{}: {}", place_at(on_line.value_or(line()), places_[column]), why);
}

void CsvTable::refuse_missing(std::size_t column) const {
  refuse_cell(
      column,
      fmt::format(
          "{}{}",
          cell(column).empty() ? "the cell is empty" : excerpt(cell(column)) + " is not a number",
          file_.is_of_arms
              ? ": give --missing skip to leave such rows out, or --missing zero to count 0"
              : ""));
}

void CsvTable::refuse_nameless(std::size_t line, std::size_t place) const {
  throw InputError(
      "{}: the cell is empty, so the row is no arm's: give --missing skip to leave "
      "such rows out",
      place_at(line, place));
}

void CsvTable::refuse_as_summary(std::size_t line, std::string_view name,
                                 std::string_view why) const {
  refuse_line(line,
              fmt::format("{} {}: give --skip-lines {} if it is a summary, or --every-row if "
                          "it is not",
                          name.empty() ? "this row" : "the row " + quoted_name(name), why, line));
}

void CsvTable::check_on(std::size_t line, const std::function<void()>& check) const {
  try {
    check();
  } catch (const InputError& error) {
    refuse_line(line, error.what());
  }
}

void CsvTable::refuse_line(std::size_t line, std::string_view why) const {
  throw InputError("{}: line {}: {}", name_, line, why);
}

}  // namespace armbound
