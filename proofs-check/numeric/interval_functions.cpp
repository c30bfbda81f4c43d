// What the theorems need of intervals beyond arithmetic and the logarithm.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "proofs-check/numeric/ieee.hpp"
#include "proofs-check/numeric/interval.hpp"

namespace armbound {
namespace {

double end_as_double(mpfr_srcptr end, mpfr_rnd_t direction) {
  require_representable(mpfr_regular_p(end) && mpfr_get_exp(end) < DBL_MIN_EXP);
  return mpfr_get_d(end, direction);
}

/// Exact for a finite value and at least 53 bits, and several times as quick as mpfr_set_d.
void set_from_bits(mpfr_ptr x, double value) {
  const auto bits = std::bit_cast<std::uint64_t>(value);
  const auto field = static_cast<long>(bits >> 52 & 0x7ff);
  const auto size = static_cast<long>(bits % (1UL << 52)) + (field > 0 ? 1L << 52 : 0);
  mpfr_set_si_2exp(x, std::signbit(value) ? -size : size, std::max(field, 1L) - 1075, MPFR_RNDN);
}

}  // namespace

Interval Interval::from_double(double value, long precision) {
  require_representable(is_subnormal(value));
  Interval result(Unset{precision});
  mpfi_set_d(&result.value_, value);
  return result;
}

Interval Interval::from_offsets(double base, double low, double high, long precision) {
  Interval result(Unset{precision});
  if (!std::isfinite(base) || !std::isfinite(low) || !std::isfinite(high)) return result;
  // MPFR is quickest where all three precisions are the same, and balls ask for this one.
  MPFR_DECL_INIT(start, 127);
  MPFR_DECL_INIT(offset, 127);
  set_from_bits(start, base);
  set_from_bits(offset, low);
  mpfr_add(&result.value_.left, start, offset, MPFR_RNDD);
  set_from_bits(offset, high);
  mpfr_add(&result.value_.right, start, offset, MPFR_RNDU);
  result.sign_zeros();
  return result;
}

void Interval::sign_zeros() {
  if (mpfr_zero_p(lo())) mpfr_set_zero(&value_.left, 1);
  if (mpfr_zero_p(hi())) mpfr_set_zero(&value_.right, -1);
}

Interval Interval::pi(long precision) {
  Interval result(Unset{precision});
  mpfi_const_pi(&result.value_);
  return result;
}

double Interval::lower_double() const { return end_as_double(lo(), MPFR_RNDD); }
double Interval::upper_double() const { return end_as_double(hi(), MPFR_RNDU); }

Interval Interval::with_precision(long precision) const {
  Interval result(Unset{precision});
  mpfi_set(&result.value_, &value_);
  return result;
}

Interval Interval::apply_to_ends(PointOperation increasing, const Interval& a, const Interval& b) {
  Interval result(Unset{std::max(a.precision(), b.precision())});
  if (a.is_nan() || b.is_nan()) return result;
  increasing(&result.value_.left, a.lo(), b.lo(), MPFR_RNDD);
  increasing(&result.value_.right, a.hi(), b.hi(), MPFR_RNDU);
  result.sign_zeros();
  return result;
}

Interval min(const Interval& a, const Interval& b) {
  return Interval::apply_to_ends(mpfr_min, a, b);
}
Interval max(const Interval& a, const Interval& b) {
  return Interval::apply_to_ends(mpfr_max, a, b);
}
Interval log1p(const Interval& a) { return Interval::apply(mpfi_log1p, a); }
Interval exp(const Interval& a) { return Interval::apply(mpfi_exp, a); }
Interval expm1(const Interval& a) { return Interval::apply(mpfi_expm1, a); }

}  // namespace armbound
