#include "src/table/spec.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "src/io/text.hpp"
#include "src/options/optimum.hpp"
#include "src/options/output.hpp"
#include "src/table/quantities.hpp"

namespace armbound {
namespace {

using Keys = std::vector<std::string_view>;
/// The setting of each option, in the order of first mention.
using Mentions = std::vector<const Setting*>;

constexpr std::size_t kMostTableRows = 10'000;
constexpr std::size_t kMostColumns = 200;
constexpr int kMostDigits = 100;

/// The commands' options in the order of their keys, without those that the table sets itself.
Options options_of_tables(const std::vector<Command>& commands) {
  const Options own{flag::kJson,    flag::kDigits,  flag::kShard,
                    flag::kThreads, flag::kRunsCsv, option_for(&Experiment::checkpoints),
                    flag::kMinimax};
  Options options{kGapOption};
  for (const Quantity& quantity : all_quantities()) {
    for (const AnyOption& option : command_named(commands, quantity.command).options) {
      if (option.form.item == Form::kOutputFile || option_named(own, option.name)) continue;
      if (!option_named(options, option.name)) options.push_back(option);
    }
  }
  std::ranges::sort(options, {}, &AnyOption::key);
  return options;
}

/// Adds the entry's options to those that it inherits, and refuses any other key but `own`.
Mentions mentions_in(const Setting& entry, const Options& options, Keys own, Mentions mentions) {
  std::vector<std::string> keys(options.size());
  std::ranges::transform(options, keys.begin(), &AnyOption::key);
  own.insert(own.end(), keys.begin(), keys.end());
  entry.allow(own);
  for (const Setting& item : entry.items) {
    const AnyOption* option = option_named(options, flag_of(item.key));
    if (option == nullptr) continue;
    const auto inherited =
        std::ranges::find(mentions, option->main_name(), [&](const Setting* other) {
          return option_named(options, flag_of(other->key))->main_name();
        });
    (inherited == mentions.end() ? mentions.emplace_back() : *inherited) = &item;
  }
  return mentions;
}

/// A list of one of these makes a row, or a column, of each item.
bool is_swept(const Setting& option) {
  static const std::set<std::string_view> keys{
      "delta",   "horizon", "budget", "gap",      "arms",      "algorithm", "stopping", "top",
      "epsilon", "above",   "beta",   "plays",    "lipschitz", "envelope",  "explore",  "forcing",
      "margin",  "seed",    "family", "instance", "csv",       "known",     "discount"};
  return option.kind == Setting::Kind::kList && keys.contains(option.key);
}

Given given_in(const Setting& value, const Form& form) {
  if (value.kind == Setting::Kind::kList) {
    Given::List items;
    for (const Setting& item : value.items)
      items.push_back(form.item == Form::kLabel ? Given{item.scalar()} : given_in(item, form));
    return {std::move(items)};
  }
  if (form.item != Form::kInputFile) return {value.scalar()};
  if (value.scalar() == "-") value.refuse("a table reads its files more than once: name a file");
  return {(std::filesystem::path(*value.file).parent_path() / value.text).string()};
}

std::vector<Variant> variants_of(const Setting& entry, const Options& options,
                                 const Mentions& mentions, std::size_t room) {
  std::vector<Variant> variants{{&entry}};
  for (const Setting* mention : mentions) {
    const AnyOption& option = *option_named(options, flag_of(mention->key));
    const std::span<const Setting> values =
        is_swept(*mention) ? mention->list() : std::span(mention, 1);
    if (values.empty()) mention->refuse("the list is empty");
    if (variants.size() * values.size() > room) break;
    std::vector<Variant> product;
    for (const Variant& variant : variants) {
      for (const Setting& value : values) {
        Variant& added = product.emplace_back(variant);
        const bool is_off = option.form.item == Form::kSwitch && !value.boolean();
        added.flags[option.main_name()] = is_off ? switched_off() : given_in(value, option.form);
        if (is_swept(*mention)) added.swept.push_back(mention->key);
      }
    }
    variants = std::move(product);
    if (mention == mentions.back()) return variants;
  }
  if (mentions.empty() && room > 0) return variants;
  entry.refuse(fmt::format("with its sweeps a table has at most {} rows and {} columns",
                           kMostTableRows, kMostColumns));
}

Precision precision_of(const Setting& table, Precision precision) {
  if (const Setting* digits = table.find("digits"))
    precision = {static_cast<int>(digits->count(1, kMostDigits))};
  if (const Setting* decimals = table.find("decimals"))
    precision.decimals = static_cast<int>(decimals->count(0, kMostDigits));
  return precision;
}

/// Its name and heading, which tell it from the other columns of its sweep.
Column column_of(const Variant& variant) {
  const Setting& entry = *variant.entry;
  std::vector<std::string> sources;
  for (const Setting& item : entry.items) {
    if (item.key == "value") sources.push_back(lower_case(trim(item.scalar())));
    if (item.key == "expression" || item.key == "ratio") sources.push_back(item.key);
  }
  if (sources.size() != 1) entry.refuse("it needs exactly one of value, expression and ratio");
  const Setting* name = entry.find("name");
  Column column{name != nullptr ? name->scalar() : sources.front(),
                words_of(entry, "heading", "latex")};
  std::string point;
  for (const std::string& key : variant.swept) {
    const std::string value = variant.flags.at(flag_of(key)).text();
    column.name += " " + value;
    if (!point.empty()) point += ", ";
    point += key == "algorithm" ? value : default_heading(key).text + " = " + value;
  }
  Words& heading = column.heading;
  if (heading.text.empty()) {
    if (const Setting* expression = entry.find("expression"); expression && name == nullptr) {
      heading = {expression->scalar()};
    } else if (name == nullptr && variant.swept.empty() &&
               variant.flags.contains(flag::kAlgorithm.name)) {
      heading = {variant.flags.at(flag::kAlgorithm.name).text()};
    } else if (variant.swept.empty()) {
      heading = default_heading(column.name);
    }
  }
  if (point.empty()) return column;
  if (!heading.latex.empty()) heading.latex += ", " + latex_text(point);
  heading.text += (heading.text.empty() ? "" : ", ") + point;
  return column;
}

}  // namespace

Spec::Spec(const Setting& file, const std::vector<Command>& commands)
    : settings(file), options(options_of_tables(commands)) {
  const Mentions shared =
      mentions_in(file, options,
                  {"row", "column", "caption", "caption_latex", "label", "macro", "row_heading",
                   "each_arm", "digits", "decimals", "let"},
                  {});
  for (const Setting& row : file.list("row")) {
    const Mentions mentions =
        mentions_in(row, options, {"name", "latex", "each_arm", "omit"}, shared);
    for (Variant& variant : variants_of(row, options, mentions, kMostTableRows - rows.size()))
      rows.push_back(std::move(variant));
  }
  if (rows.empty()) rows = variants_of(file, options, shared, kMostTableRows);
  for (const Variant& row : rows) {
    for (const auto& [flag, value] : row.flags) row_flags.insert(flag);
  }
  for (const Setting& column : file.list("column")) {
    const Mentions mentions = mentions_in(column, options,
                                          {"value", "expression", "ratio", "name", "heading",
                                           "latex", "arm", "digits", "decimals", "bound"},
                                          {});
    for (const Variant& variant :
         variants_of(column, options, mentions, kMostColumns - columns.size()))
      columns.push_back(
          {variant, column_of(variant), precision_of(column, precision_of(file, {}))});
  }
  if (columns.empty()) file.refuse("it holds no [[column]]");
}

void Spec::require_unread(const AnyOption& output, const std::string& path) const {
  Options files = options;
  std::erase_if(files, [](const AnyOption& one) { return one.form.item != Form::kInputFile; });
  for (const Variant& row : rows) Request(files, row.flags).require_unread(output, path);
}

std::string flag_of(std::string_view key) {
  std::string flag = fmt::format("--{}", key);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

Words words_of(const Setting& table, std::string_view key, std::string_view latex_key) {
  const Setting* text = table.find(key);
  const Setting* latex = table.find(latex_key);
  if (text == nullptr) text = latex;
  return {text != nullptr ? text->scalar() : "", latex != nullptr ? latex->scalar() : ""};
}

Words default_heading(const std::string& name) {
  static const std::map<std::string, Words> headings{
      {"delta", {"δ", "$\\delta$"}},
      {"epsilon", {"ε", "$\\varepsilon$"}},
      {"beta", {"β", "$\\beta$"}},
      {"horizon", {"T", "$T$"}},
      {"arms", {"K", "$K$"}},
      {"c_star", {"c*", "$c^*$"}},
      {"weight", {"w*", "$w^*$"}},
      {"h1", {"H₁", "$H_1$"}},
      {"least_c_star", {"least c*", "least $c^*$"}},
      {"greatest_c_star", {"greatest c*", "greatest $c^*$"}},
      {"h2", {"H₂", "$H_2$"}},
      {"lai_robbins", {"Lai–Robbins"}}};
  if (const auto found = headings.find(name); found != headings.end()) return found->second;
  Words heading{name};
  std::ranges::replace(heading.text, '_', ' ');
  return heading;
}

}  // namespace armbound
