#include <fmt/format.h>

#include <algorithm>

#include "proofs-check/error.hpp"
#include "proofs-check/numeric/parse.hpp"
#include "src/claims/claim_file.hpp"
#include "src/claims/constants.hpp"
#include "src/claims/value.hpp"
#include "src/options/models.hpp"
#include "src/report/report.hpp"
#include "src/table/row_reader.hpp"

// The columns that are expressions.

namespace armbound {
namespace {

/// An expression of `nu` and of the arm is computed afresh for each arm.
constexpr std::size_t kMostArmsForInstance = 200;

using UnreadDefinitions = std::map<std::string, Syntax>;

bool computes_a_result(const std::string& function) {
  if (function == "mean" || function == "gap" || function == "arms") return false;
  return function == "kl" || function.starts_with("kl_") || constants().contains(function);
}

/// Such as those of 8 / gap^2, log(1 / (2.4 delta)) and 100 weight.
bool is_coefficient(const Rational& x) {
  return (x <= 100 && x.is_integer()) || (x < 10 && (10 * x).is_integer()) ||
         (x < 1 && (100 * x).is_integer());
}

/// Each definition is read once, which is enough for the last of all the sources.
Source source_below(const Syntax& syntax, UnreadDefinitions& unread) {
  if (syntax.kind == Syntax::Kind::kNumber)
    return is_coefficient(parse_number(syntax.text)) ? Source::kGiven : Source::kTyped;
  Source source = Source::kGiven;
  if (syntax.is_name_or_call()) {
    if (const auto definition = unread.extract(syntax.text)) {
      source = source_below(definition.mapped(), unread);
    } else if (syntax.kind == Syntax::Kind::kCall && computes_a_result(syntax.text)) {
      return Source::kComputed;
    }
  }
  for (const Syntax& part : syntax.parts) source = std::max(source, source_below(part, unread));
  return source;
}

/// The source of an expression's own numbers and calls, through its definitions too. Arguments of
/// the product's functions pose a problem, and short numbers are a formula's coefficients; any
/// other number is typed.
Source source_in(const SourceText& expression, const std::vector<SourceText>& let) {
  UnreadDefinitions unread;
  for (const SourceText& text : let) {
    DefinitionSyntax definition = parse_definition(text);
    unread.emplace(definition.head.text, std::move(definition.body));
  }
  return source_below(parse_expression(expression), unread);
}

}  // namespace

RowReader::Readings RowReader::expression(const Setting& text, const ColumnSpec& column) {
  std::vector<SourceText> let;
  for (const Setting& definition : spec_.settings.list("let")) let.push_back(source_of(definition));
  const std::set<std::string> names = free_names(source_of(text), let);
  const Source own_source = source_in(source_of(text), let);
  const GivenOptions options = overlaid(row_.flags, column.flags);
  if (names.contains("nu") && options.contains(flag::kMinimise.name)) {
    throw InputError(
        "functions of nu take a higher mean to be better: with minimise, write it with the names "
        "of columns, such as c_star or mean");
  }
  std::optional<Instance> nu;
  std::vector<std::string> notes;
  if (names.contains("nu") || names.contains("arm")) {
    const ShowNotes show_notes = answers_.show_notes();
    GivenArms arms =
        arms_of(Request(instance_options().options, reshaped(options, show_notes)), show_notes);
    nu = arms.instance;
    labels_ = std::move(arms.labels);
    if (names.contains("nu") && has_estimated_means(options)) notes.emplace_back(kEstimatedMeans);
  }

  Readings readings{.is_by_arm = names.contains("arm")};
  std::size_t count = nu && readings.is_by_arm ? nu->size() : 1;
  std::map<std::string, const Readings*> columns;
  for (const std::string& name : names) {
    if (const Readings* named = earlier(name)) {
      columns[name] = named;
      readings.is_by_arm = readings.is_by_arm || named->is_by_arm;
      count = std::max(count, named->all.size());
    } else if (options.contains(flag_of(name)) && name != "arm") {
      let.push_back({name + " = " + options.at(flag_of(name)).text(), name});
    } else if (spec_.row_flags.contains(flag_of(name))) {
      return {};
    }
  }
  if (!names.contains("nu")) nu.reset();
  if (nu && count > kMostArmsForInstance) {
    throw InputError("for over {} arms, write it with the names of columns, not with nu",
                     kMostArmsForInstance);
  }
  let.emplace_back();
  for (std::size_t arm = 0; arm < count; ++arm) {
    let.back() = {fmt::format("arm = {}", arm + 1), "arm"};
    Reading& reading = readings.all.emplace_back();
    reading.notes = notes;
    reading.source = own_source;
    KnownValues known;
    for (const auto& [name, named] : columns) {
      const Reading part = named->at(arm);
      if (part.estimate) throw InputError("{} is simulated: use ratio", excerpt(name));
      if (part.kind != ReadingKind::kConstant && column.entry->find("bound") == nullptr) {
        throw InputError(
            "{} is a bound, so say how to round this: give it bound = \"lower\", "
            "\"upper\" or \"neither\"",
            excerpt(name));
      }
      reading.source = std::max(reading.source, part.source);
      if (part.enclosure) known[name] = interval_of(*part.enclosure);
      reading.notes.insert(reading.notes.end(), part.notes.begin(), part.notes.end());
    }
    if (known.size() < columns.size()) continue;
    // With no result and no arm in it, it only restates what was typed.
    if (reading.source == Source::kGiven && !nu && columns.empty()) reading.source = Source::kTyped;
    const auto [enclosure, exact] =
        value_of(source_of(text), let, nu ? &*nu : nullptr, digits_, known);
    reading.enclosure = exact ? Enclosure{exact->to_string(), exact->to_string()}
                              : to_enclosure(enclosure, digits_);
  }
  return readings;
}

}  // namespace armbound
