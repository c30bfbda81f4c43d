#include "src/claims/sampling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "proofs-check/error.hpp"

namespace armbound {
namespace {

using Kind = Syntax::Kind;
constexpr long kGrid = 10'000;
constexpr long kMostArms = 1000;
constexpr std::size_t kMostSampledPoints = 10'000;

long draw_whole(Random& random, long first, long last) {
  return first + static_cast<long>(random() % static_cast<std::uint64_t>(last - first + 1));
}

/// With no end on one side or both, the distance from the other end or from 0 is drawn below a
/// power of 2, up to 2^13, so that each scale is about as likely as the next.
long draw_within(Random& random, std::optional<long> first, std::optional<long> last) {
  if (first && last) return draw_whole(random, *first, *last);
  const long scale = 1L << draw_whole(random, 1, 13);
  const long step = draw_whole(random, 0, scale - 1);
  return first ? *first + step : last ? *last - step : random() % 2 == 0 ? step : -step;
}

/// A point of a grid strictly between the ends, if they differ.
Rational draw_between(Random& random, const Rational& lo, const Rational& hi) {
  return lo + (hi - lo) * Rational(draw_whole(random, 1, kGrid - 1), kGrid);
}

Rational draw_real(const Variable& variable, Random& random) {
  const auto& [lo, hi] = variable.range;
  const long kind = draw_whole(random, 0, 19);
  if (kind == 0 && lo && variable.includes_lo) return *lo;
  if (kind == 1 && hi && variable.includes_hi) return *hi;
  if (lo && hi) return draw_between(random, *lo, *hi);
  const Rational scale = ten_to(draw_whole(random, -1, 3));
  const Rational step = draw_between(random, 0, scale);
  return lo ? *lo + step : hi ? *hi - step : kind % 2 == 0 ? step : -step;
}

std::string joined(const std::vector<Rational>& values) {
  std::string text;
  for (const Rational& value : values) text += (text.empty() ? "" : ", ") + value.to_string();
  return text;
}

/// A part of the text, with its place in the file.
SourceText part_of(const SourceText& source, std::size_t from, std::size_t to) {
  SourceText part = source;
  part.text = source.text.substr(from, to - from);
  for (const char c : source.text.substr(0, from)) {
    part.line += c == '\n' ? 1 : 0;
    part.column = c == '\n' ? 1 : part.column + 1;
  }
  return part;
}

}  // namespace

std::optional<RandomInstances> RandomInstances::read(const SourceText& range,
                                                     const std::vector<SourceText>& let) {
  constexpr const char* kSpace = " \t\r\n";
  const std::string& text = range.text;
  const std::size_t end = text.find_first_of(kSpace, text.find_first_not_of(kSpace));
  const std::size_t in = text.find_first_not_of(kSpace, end);
  if (in == std::string::npos || text.compare(in, 2, "in") != 0) return std::nullopt;
  const std::size_t start = text.find_first_not_of(kSpace, in + 2);
  const std::size_t after = text.find_first_of("( \t\r\n", start);
  if (after == std::string::npos || text.substr(start, after - start) != "random")
    return std::nullopt;

  const Syntax name = parse_expression(part_of(range, 0, end));
  if (name.kind != Kind::kName) name.refuse("expected a name");
  const Syntax call = parse_expression(part_of(range, start, text.size()));
  if (call.kind != Kind::kCall || call.parts.empty() || call.parts[0].kind != Kind::kName)
    call.refuse("expected a family, as in random(gaussian, arms=2..8, sd=1)");
  RandomInstances result;
  result.name_ = name.text;
  result.family_ = blaming(call.parts[0], [&] { return family_named(call.parts[0].text); });

  Scope scope;
  for (const SourceText& definition : let) scope.define(definition);
  const auto number = [&](const Syntax& syntax) {
    const Expression x = scope.lower_folded(syntax);
    if (x->operation != Node::kNumber) syntax.refuse("expected a rational number");
    return x->number;
  };
  const FamilyFacts& facts = facts_of(result.family_);
  const std::vector<std::string> spreads = spread_names(result.family_);
  for (auto part = call.parts.begin() + 1; part != call.parts.end(); ++part) {
    const std::string& key = part->text;
    const bool is_parameter = std::ranges::count(spreads, key) > 0;
    if (part->kind != Kind::kNamed || (key != "arms" && key != "means" && !is_parameter))
      part->refuse("expected arms=, means= or the family's sd=, variance= or shape=");
    if ((is_parameter && !result.parameter_.empty()) ||
        std::any_of(call.parts.begin() + 1, part, [&](const Syntax& x) { return x.text == key; })) {
      part->refuse("this is given twice");
    }
    const Syntax value = scope.resolve(part->parts[0]);
    const bool is_span = key == "arms" ? value.kind == Kind::kCall && value.text == ".."
                                       : value.kind == Kind::kList && value.parts.size() == 2;
    if (!is_span && (key == "means" || value.text == ".." || value.kind == Kind::kList))
      value.refuse(key == "arms" ? "expected whole numbers such as 2..8" : "expected [low, high]");
    const Span span{number(is_span ? value.parts[0] : value),
                    number(is_span ? value.parts[1] : value)};
    if (span.lo > span.hi || (key == "means" && span.lo == span.hi))
      value.refuse("the range is empty");
    if (key == "arms") {
      if (!span.lo.is_integer() || !span.hi.is_integer() || span.lo < 2 || span.hi > kMostArms)
        value.refuse(fmt::format("the number of arms is a whole number from 2 to {}", kMostArms));
      result.arms_ = span;
    } else if (key == "means") {
      if (!Range{facts.lowest(), facts.highest()}.contains({span.lo, span.hi}))
        value.refuse("these means are outside the family's range");
      result.means_ = span;
    } else {
      if (span.lo < 0 || span.hi == 0) value.refuse(fmt::format("the {} must be positive", key));
      result.parameter_ = key;
      result.parameters_ = span;
    }
  }
  if (result.parameter_.empty() && !spreads.empty()) {
    if (facts.spread == SpreadKind::kShape)
      call.refuse(fmt::format("{} arms need shape=", facts.name));
    result.parameter_ = spreads[0];
    result.parameters_ = {1, 1};
  }
  return result;
}

std::pair<SharedInstance, std::string> RandomInstances::draw(Random& random) const {
  const long arms = draw_whole(random, static_cast<long>(arms_.lo.to_double()),
                               static_cast<long>(arms_.hi.to_double()));
  std::vector<Rational> means;
  while (std::ssize(means) < arms) {
    const Rational mean = draw_between(random, means_.lo, means_.hi);
    if (std::ranges::find(means, mean) == means.end()) means.push_back(mean);
  }
  std::string text = fmt::format("{}({}", name_of(family_), joined(means));
  std::vector<Rational> parameters;
  if (!parameter_.empty()) {
    const bool is_shared =
        facts_of(family_).spread == SpreadKind::kShape || parameters_.lo == parameters_.hi;
    parameters.resize(is_shared ? 1 : arms);
    for (Rational& x : parameters) x = draw_between(random, parameters_.lo, parameters_.hi);
    text +=
        ", " + parameter_ + "=" + (is_shared ? joined(parameters) : "[" + joined(parameters) + "]");
  }
  return {instance_of(family_, std::move(means), std::move(parameters), parameter_ == "sd"),
          text + ")"};
}

bool is_endless(const Variable& variable) {
  return variable.first && any_node({variable.first, variable.last}, [](const Node& node) {
           return node.operation == Node::kInfinity;
         });
}

std::optional<Point> draw_point(const std::vector<Variable>& variables, Random& random) {
  Point point;
  for (const Variable& variable : variables) {
    if (!variable.first) {
      point.push_back(draw_real(variable, random));
      continue;
    }
    const auto [first, last] = variable.limits_at(point);
    if (first && last && *first > *last) return std::nullopt;
    point.emplace_back(draw_within(random, first, last));
  }
  return point;
}

std::vector<Point> all_points(const std::vector<Variable>& variables) {
  std::vector<Point> points(1);
  for (const Variable& variable : variables) {
    for (const Point& earlier : std::exchange(points, {})) {
      const auto [first, last] = variable.limits_at(earlier);
      if (!first || !last) throw InputError("{} has endless cases to simulate", variable.name);
      for (long value = *first; value <= *last; ++value) {
        if (points.size() == kMostSampledPoints)
          throw InputError("more than the limit of {} cases to simulate", kMostSampledPoints);
        points.emplace_back(earlier).emplace_back(value);
      }
    }
  }
  return points;
}

}  // namespace armbound
