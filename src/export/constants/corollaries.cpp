#include "src/export/constants/corollaries.hpp"

#include <algorithm>

#include "proofs-check/digits.hpp"
#include "proofs-check/error.hpp"
#include "proofs-check/numeric/parse.hpp"
#include "proofs-check/theorems/sample_complexity.hpp"
#include "src/export/constants/rehearsal.hpp"
#include "src/export/constants/witness.hpp"

namespace armbound {
namespace {

using DeltaFactor = std::function<Interval(long bits)>;

CoqCorollary corollary_of(CoqCorollary corollary, const ClaimedEnds& c_star,
                          const DeltaFactor& factor) {
  const int digits = std::max(kDefaultDigits, shared_digits(c_star));
  const long most = coq_limits::most_bits(1);
  const auto times = [&](const std::optional<Rational>& end, long bits) {
    return end ? factor(bits) * Interval(*end, bits) : Interval::infinity();
  };
  const auto read = [](const std::string& end) {
    return NumberReader(limits::kCertificateNumbers).read(end);
  };
  const Enclosure ends = to_enclosure(hull(times(c_star.lo, most), times(c_star.hi, most)), digits);
  const std::optional<long> bits = bits_to_pass(most, [&](long tried) {
    return has_digits(factor(tried), digits) &&
           (!c_star.lo || times(c_star.lo, tried).is_at_least(read(ends.lo))) &&
           (!c_star.hi || times(c_star.hi, tried).is_at_most(read(ends.hi)));
  });
  if (!bits) {
    throw InputError("{} at delta = {} needs more than {} bits, the limit for an export",
                     corollary.formula, excerpt(corollary.delta.to_string()), most);
  }
  corollary.ends = ends;
  corollary.bits = *bits;
  return corollary;
}

}  // namespace

std::vector<CoqCorollary> corollaries_at(const ClaimedEnds& c_star, const Rational& delta) {
  require_delta(delta);
  require_short(delta, "delta");
  std::vector<CoqCorollary> all;
  const auto add = [&](std::string_view name, std::string_view formula, const DeltaFactor& factor) {
    all.push_back(corollary_of({name, formula, delta}, c_star, factor));
  };
  if (delta < Rational(1, 2)) {
    add("data_processing", "c* kl(delta, 1 - delta)",
        [&](long bits) { return rehearsed_kl(delta, bits); });
  }
  if (delta < Rational(1, 4)) {
    add("bretagnolle_huber", "c* log(1 / (4 delta))",
        [&](long bits) { return log(Interval(1 / (4 * delta), bits)); });
  }
  add("asymptote", "c* log(1 / delta)", [&](long bits) { return log(Interval(1 / delta, bits)); });
  return all;
}

}  // namespace armbound
