#include "bounds/identification/best_arm.hpp"

#include <algorithm>
#include <utility>

#include "bounds/search/guesses.hpp"
#include "proofs-check/error.hpp"
#include "proofs-check/limits.hpp"
#include "proofs-check/numeric/ball.hpp"
#include "proofs-check/numeric/decimal.hpp"

namespace armbound {
namespace {

/// The bits in the longest mean or spread, as a fraction.
long longest_input(const Instance& instance) {
  std::size_t bits = 0;
  for (const auto* numbers : {&instance.means(), &instance.parameters()}) {
    for (const Rational& x : *numbers) {
      bits = std::max(
          bits, mpz_sizeinbase(mpq_numref(x.raw()), 2) + mpz_sizeinbase(mpq_denref(x.raw()), 2));
    }
  }
  return static_cast<long>(bits);
}

/// Whether every enclosure has the digits sought.
bool is_finished(const Identification& found, const Instance& instance, int digits) {
  const auto is_narrow = [&](const Interval& x) { return has_digits(x, digits + kGuardDigits); };
  // Where means may be negative, a meeting point may be 0, which no precision encloses with a small
  // relative width. It may also be tiny, by cancellation, so give up only once the inputs' last
  // bits have shown.
  const bool zero_will_do =
      !instance.facts().lowest() &&
      found.witness.precision >= precision_for(digits) + longest_input(instance);
  const auto is_settled = [&](const std::optional<Interval>& x) {
    return !x || is_narrow(*x) || (zero_will_do && x->contains(0));
  };
  return is_narrow(found.c_star) && std::ranges::all_of(found.weights, is_narrow) &&
         std::ranges::all_of(found.alternatives, is_settled);
}

}  // namespace

Identification identify(const Instance& instance, int digits, Better better) {
  require_digits(digits, instance.size());
  const std::vector<std::size_t> best = best_arms_of(instance, better);
  if (best.size() > 1) {
    const BestArmWitness none{{}, 0, Ball::kPrecision};
    return {check_best_arm(instance, none, better), none};
  }
  std::optional<Identification> last;
  // Offers the checker ratios that are said to be good to `radius_digits`.
  const auto suffice = [&](Ratios ratios, long radius_digits, long precision) {
    ratios.insert(ratios.begin() + static_cast<long>(best.front()), 1);
    BestArmWitness witness{std::move(ratios), ten_to(-radius_digits), precision};
    try {
      BestArmConstant proved = check_best_arm(instance, witness, better);
      last = {std::move(proved), std::move(witness)};
    } catch (const Unproved&) {
      return false;
    }
    return is_finished(*last, instance, digits);
  };

  const bool are_many = instance.size() > 1000;
  std::optional<Ratios> start = are_many ? modelled_ratios(instance, better) : std::nullopt;
  if (!start) start = fast_ratios(instance, better);
  // The checker's Newton step nearly doubles the digits of a witness, so doubles can give 20.
  if (start && digits <= 20 && suffice(*start, are_many ? 11 : 12, Ball::kPrecision))
    return *std::move(last);

  const long most = limits::most_precision(instance.size());
  for (long spare = 0; precision_for(digits) + spare <= most; spare = 2 * spare + 64) {
    const long precision = precision_for(digits) + spare;
    const long accuracy = precision / 2 + 16;
    auto ratios =
        precise_ratios(instance, std::exchange(start, std::nullopt), accuracy, spare, better);
    if (ratios && suffice(*std::move(ratios), (accuracy - 24) * 3 / 10, precision)) break;
  }
  if (!last) throw Unproved("no witness for c* was found within the limit on precision");
  return *std::move(last);
}

}  // namespace armbound
