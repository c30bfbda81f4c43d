#pragma once

#include <optional>

#include "proofs-check/certificate/reader.hpp"
#include "src/plot/layout.hpp"
#include "src/simulate/engine/bandit.hpp"
#include "src/simulate/engine/experiment.hpp"
#include "src/simulate/engine/orientation.hpp"

// A result's fields, as the numbers and words of a figure.

namespace armbound::plot {

/// Bits, for the few numbers that a figure works out itself.
constexpr long kPrecision = 128;

/// Infinite for "inf", and 0 or infinite beyond the range of doubles.
double real(const Json& value);
/// A member that is there and is not null.
std::optional<Json> given(const Json& object, std::string_view key);
bool is_set(const Json& object, std::string_view key);
/// Refuses an empty list.
std::vector<Json> elements(const Json& list);
std::uint64_t whole_number(const Json& value);
Datum estimate_at(double x, const Json& estimate);
Rational delta_of(const Json& row);

Words delta_text(const Json& row);
/// The name of a run, and what a reader has to know before comparing it with a bound.
std::string qualified_name(const Json& run, const std::string& name);
std::string estimates_note(std::string_view sample, std::string_view what, bool is_one_run);
void note_question(Figure& figure, const Json& run, bool minimises);

// Anyone can edit a result. So a figure works out each certified number again from the problem that
// the result states, and draws its own value.

/// For certified numbers whose problem the result does not state in a form that is read here.
constexpr const char* kNotRecomputed = "These values are as the result states them, unchecked.";

Instance instance_in(const Json& result);
/// With their direction. Where the means are drawn, these have any means.
Problem stated_arms(const Json& result);
/// The algorithm of a run, its goal, and its other settings but a joint prior.
Experiment experiment_in(const Json& run);

/// Returns `truth`. Throws InputError, naming the place and `what` it is, unless the stored
/// enclosure meets it.
Interval confirmed(const Json& stored, const Interval& truth, std::string_view what);

}  // namespace armbound::plot
