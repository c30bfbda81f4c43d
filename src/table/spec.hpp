#pragma once

#include <set>
#include <string>
#include <vector>

#include "src/io/settings.hpp"
#include "src/options/command.hpp"
#include "src/options/types.hpp"
#include "src/typeset/sheet.hpp"

namespace armbound {

/// The table's own option, beside those of the commands. Its help is in docs/tables.md.
inline const Option kGapOption{"--gap", "G", takes::kNumber, ""};

/// What a switch that is false has among the flags, so that a column can undo its row's. Any other
/// value of a spec is text.
inline Given switched_off() { return {Rational()}; }
inline bool is_switched_off(const Given& given) {
  return std::holds_alternative<Rational>(given.value);
}

/// A [[row]] or a [[column]], at one point of its sweeps.
struct Variant {
  /// It refers to the spec's settings.
  const Setting* entry;
  GivenOptions flags;
  /// The keys that are swept, in order.
  std::vector<std::string> swept;
};

struct ColumnSpec : Variant {
  Column column;
  Precision precision;
};

/// A table's spec with its sweeps written out (docs/tables.md).
struct Spec {
  /// Its keys are the options of those commands that have a quantity. Throws InputError. `file`
  /// must outlive it.
  Spec(const Setting& file, const std::vector<Command>& commands);

  /// Throws InputError if the file that `output` names is one that a row reads.
  void require_unread(const AnyOption& output, const std::string& path) const;

  const Setting& settings;
  /// What its keys can stand for.
  Options options;
  /// With the options of the whole file.
  std::vector<Variant> rows;
  /// The flags that some row has.
  std::set<std::string> row_flags;
  std::vector<ColumnSpec> columns;
};

std::string flag_of(std::string_view key);
/// The members `key` and `latex_key` of a table, either of which may be missing.
Words words_of(const Setting& table, std::string_view key, std::string_view latex_key);
/// What a column of this value or key is headed, unless the spec says.
Words default_heading(const std::string& name);

}  // namespace armbound
