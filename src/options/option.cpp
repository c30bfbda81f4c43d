#include "src/options/option.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "src/io/text.hpp"

namespace armbound {

std::string Given::text(char separator) const {
  if (const auto* typed = std::get_if<std::string>(&value)) return *typed;
  if (const auto* exact = std::get_if<Rational>(&value)) return exact->to_string();
  const List& list = std::get<List>(value);
  std::string joined;
  for (const Given& item : list) {
    if (&item != list.data()) joined += std::holds_alternative<List>(item.value) ? ';' : separator;
    joined += item.text();
  }
  return joined;
}

bool Given::is_blank() const {
  if (const auto* list = std::get_if<List>(&value))
    return list->empty() || (list->size() == 1 && list->front().is_blank());
  return std::holds_alternative<std::string>(value) && trim(text()).empty();
}

Given::List Given::items(char separator) const {
  const auto* list = std::get_if<List>(&value);
  if (list != nullptr && list->size() == 1) return list->front().items(separator);
  List all;
  for (const Given& item : list != nullptr ? std::span(*list) : std::span(this, 1)) {
    if (const auto* typed = std::get_if<std::string>(&item.value)) {
      for (const std::string_view part : split_at(*typed, separator))
        all.push_back({std::string(part)});
    } else {
      all.push_back(item);
    }
  }
  return all;
}

bool Given::operator<(const Given& other) const { return value < other.value; }

std::string AnyOption::key() const {
  std::string text = name.substr(2);
  std::ranges::replace(text, '-', '_');
  return text;
}

AnyOption AnyOption::with_help(std::string own_help) const {
  AnyOption option = *this;
  option.help = std::move(own_help);
  return option;
}

OptionGroup::OptionGroup(std::string_view title, Options listed)
    : heading(title), options(std::move(listed)) {
  for (auto place = options.begin(); place != options.end(); ++place) {
    if (place->alias.empty() || option_named(options, place->alias) != nullptr) continue;
    AnyOption other = place->with_help("  the same as " + place->name);
    other.alias_of = std::exchange(other.name, std::exchange(other.alias, {}));
    place = options.insert(place + 1, std::move(other));
  }
}

Options options_in(const std::vector<OptionGroup>& groups) {
  Options all;
  for (const OptionGroup& group : groups)
    all.insert(all.end(), group.options.begin(), group.options.end());
  return all;
}

const AnyOption* option_named(const Options& options, std::string_view name) {
  const auto found = std::ranges::find(options, name, &AnyOption::name);
  return found == options.end() ? nullptr : &*found;
}

}  // namespace armbound
