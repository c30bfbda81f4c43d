#include "proofs-check/theorems/exact/capacity.hpp"

#include <algorithm>
#include <cmath>

#include "proofs-check/error.hpp"
#include "proofs-check/theorems/exact/weight.hpp"

namespace armbound {
namespace {

constexpr double kMostNanoseconds = 3e11;
constexpr double kMostBytes = 4e9;
/// What a row takes, beside its weights and its moves.
constexpr double kRowNanoseconds = 100;
constexpr double kRowBytes = 160;

bool is_in_weights(long precision) { return precision <= counting::Weight::kPrecision; }

/// Of one operation.
double nanoseconds_at(long precision) {
  if (is_in_weights(precision)) return 5;
  return 150 + 15 * std::pow(static_cast<double>(precision) / 128, 1.6);
}

long largest_horizon(const Rule& rule, long horizon, long precision) {
  const double operation = nanoseconds_at(precision);
  const auto arms = static_cast<double>(rule.arms());
  const double weight_bytes =
      is_in_weights(precision) ? 17 : 136 + static_cast<double>(precision) / 4;
  // Thompson sampling also keeps a share of each weight for each arm.
  const double shares = rule.priors().empty() ? 0 : arms;
  double nanoseconds = 0;
  horizon = rule.reach(horizon);
  for (long time = 0; time <= horizon; ++time) {
    const auto [states, rows, layers] = rule.census(time);
    if (states == 0) break;
    const double calls = rule.is_monotone() ? std::min(states, 6 * rows) : states;
    nanoseconds += states * rule.operations(time) * operation + calls * rule.nanoseconds() +
                   rows * kRowNanoseconds;
    // If this time is the last, its weights are turned into the probabilities of two instances.
    const double counts = std::min(2 * arms, static_cast<double>(time));
    const double to_finish = (14 * states + 4 * counts * rows) * operation;
    const double bytes = (layers + shares) * states * weight_bytes + layers * rows * kRowBytes;
    if (nanoseconds + to_finish > kMostNanoseconds || bytes > kMostBytes) return time - 1;
  }
  return horizon;
}

}  // namespace

bool fits(const Rule& rule, long horizon, long precision) {
  return largest_horizon(rule, horizon, precision) == horizon;
}

void require_fits(const Rule& rule, long horizon, long precision) {
  const long largest = largest_horizon(rule, horizon, precision);
  if (largest == horizon) return;
  // A rule that commits has no states from then on: find its last time with some.
  long last = largest + 1;
  for (long step = horizon; step > 0; step /= 2) {
    while (last + step <= horizon && rule.census(last + step).states > 0) last += step;
  }
  throw InputError(
      "the exact law has up to {:.2g} states at time {}, which will not fit; the "
      "largest horizon that would is {}{}",
      rule.census(last).states, last, largest,
      is_in_weights(precision) ? "" : ", or more at 20 digits");
}

void require_closed_form_fits(long explore, int digits) {
  const double terms = std::sqrt(static_cast<double>(explore) * (digits + 40));
  if (40 * terms * nanoseconds_at(4L * digits + 128) <= kMostNanoseconds) return;
  throw InputError(
      "a binomial tail of {} trials takes {:.2g} terms at {} digits, too many: ask for "
      "fewer digits",
      explore, terms, digits);
}

}  // namespace armbound
