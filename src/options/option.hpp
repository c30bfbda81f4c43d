#pragma once

#include <any>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "proofs-check/numeric/rational.hpp"

// The descriptor of an option. The command line, its help, the manual page, the completions, the
// keys of a table's spec and Python's keywords are all made from these.

namespace armbound {

/// What a front end has for an option: text as it was typed, an exact number, or a list. The
/// command line has only text, a table's spec has lists too, and Python has all three.
struct Given {
  using List = std::vector<Given>;

  /// As it would be typed, for a message or a heading.
  [[nodiscard]] std::string text(char separator = ',') const;
  [[nodiscard]] bool is_blank() const;
  /// The items of a list. Text may hold several, between separators.
  [[nodiscard]] List items(char separator) const;
  bool operator<(const Given& other) const;

  std::variant<std::string, Rational, List> value;
};

/// By the option's name.
using GivenOptions = std::map<std::string, Given, std::less<>>;

template <class Item>
Given given_list(const std::vector<Item>& items) {
  Given::List list;
  list.reserve(items.size());
  for (const Item& item : items) list.push_back({item});
  return {std::move(list)};
}

/// What a front end needs to know of an option's value.
struct Form {
  enum Item { kSwitch, kNumber, kText, kLabel, kInputFile, kOutputFile, kFolder };

  Item item;
  /// What stands between items in text: a character for each level of lists, outermost first.
  std::string_view separators{};
  /// Whether the option may be given several times. A front end gives it as a list.
  bool repeats = false;
  /// Whether a blank value is refused before it is read.
  bool must_be_filled = false;
};

struct AnyOption {
  [[nodiscard]] bool is_flag() const { return name.starts_with("--"); }
  /// What a table's spec and Python call a flag: "max_pulls" for --max-pulls.
  [[nodiscard]] std::string key() const;
  /// Its name or, if it is another's alias, that one's.
  [[nodiscard]] const std::string& main_name() const { return alias_of.empty() ? name : alias_of; }
  /// The same option, as one command explains it.
  [[nodiscard]] AnyOption with_help(std::string own_help) const;

  /// "--name" for a flag, or a word in capitals for a positional argument.
  std::string name;
  /// What the help calls its value; empty for a switch.
  std::string_view value;
  Form form;
  /// Throws InputError, which names the option.
  std::function<std::any(const AnyOption&, const Given&)> read;
  std::string help;
  /// The names that it takes, if any.
  std::vector<std::string_view> choices;
  /// Another spelling, if any. A group lists it as an option of its own, which has `alias_of`.
  std::string alias{};
  std::string alias_of{};
};

/// A type of value; src/options/types.hpp has the common ones.
template <class Value>
struct ValueType {
  Form form;
  Value (*read)(const AnyOption&, const Given&);
};

/// The same type, of which a blank value is refused as empty.
template <class Value>
constexpr ValueType<Value> filled(ValueType<Value> type) {
  type.form.must_be_filled = true;
  return type;
}

/// An option by which a Request gives a `Value`.
template <class Value>
struct Option : AnyOption {
  Option(std::string_view flag, std::string_view called, ValueType<Value> type,
         std::string_view explanation, const std::vector<std::string_view>& names = {})
      : AnyOption{std::string(flag),        called, type.form, type.read,
                  std::string(explanation), names} {}

  [[nodiscard]] Option also_spelt(std::string_view other) const {
    Option option = *this;
    option.alias = other;
    return option;
  }
};

using Options = std::vector<AnyOption>;

/// Options that the help shows under one heading.
struct OptionGroup {
  /// Each option is followed by its alias.
  OptionGroup(std::string_view title, Options listed);

  std::string_view heading;
  Options options;
};

Options options_in(const std::vector<OptionGroup>& groups);
/// Null if none has this name.
const AnyOption* option_named(const Options& options, std::string_view name);

}  // namespace armbound
