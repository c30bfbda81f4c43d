#include "proofs-check/theorems/exact/weight.hpp"

#include <bit>
#include <cmath>

#include "proofs-check/numeric/whole.hpp"

namespace armbound::counting {

Weight::Weight(long whole, long /*precision*/) {
  if (whole == 0) return;
  const auto word = static_cast<std::uint64_t>(whole);
  const int shift = Binary::kBits - 64 + std::countl_zero(word);
  value_ = Binary::of(Mantissa{word} << shift, -shift);
}

Weight::Weight(const Rational& value, long /*precision*/) {
  if (value.sign() == 0) return;
  const auto size = [](mpz_srcptr x) { return static_cast<long>(mpz_sizeinbase(x, 2)); };
  const long shift = Binary::kBits + size(mpq_denref(value.raw()));
  BigWhole whole;
  mpz_mul_2exp(whole.raw(), mpq_numref(value.raw()), shift);
  mpz_fdiv_q(whole.raw(), whole.raw(), mpq_denref(value.raw()));
  const long spare = size(whole.raw()) - Binary::kBits;
  mpz_fdiv_q_2exp(whole.raw(), whole.raw(), spare);
  Mantissa mantissa = 0;
  mpz_export(&mantissa, nullptr, -1, sizeof(Mantissa), 0, 0, whole.raw());
  value_ = Binary::of(mantissa, spare - shift);
  roundings_ = 1;
}

Interval to_interval(const Weight& x) {
  constexpr long kEnclosingBits = 128;
  if (x.is_zero()) return {0, kEnclosingBits};
  if (x.roundings() > 0x1p50) return hull(Interval(0, kEnclosingBits), Interval::infinity());
  BigWhole whole;
  const Mantissa mantissa = x.value().mantissa();
  mpz_import(whole.raw(), 1, -1, sizeof(Mantissa), 0, 0, &mantissa);
  const auto end = [&](mpfr_rnd_t direction) {
    MPFR_DECL_INIT(point, kEnclosingBits);
    mpfr_set_z_2exp(point, whole.raw(), x.value().exponent, direction);
    return Interval::from_point(point, kEnclosingBits);
  };
  // (1 - u)^r >= 1 - r u.
  const Interval one(1, kEnclosingBits);
  const Interval loss = Interval::from_double(std::ldexp(x.roundings(), 1 - Binary::kBits), 64);
  return hull(end(MPFR_RNDD), end(MPFR_RNDU) / (one - loss));
}

PackedWeight pack(const Weight& x, double& roundings) {
  if (x.is_zero()) return {};
  const bool is_held = x.value().exponent >= -PackedWeight::kRange;
  roundings = is_held ? std::max(roundings, x.roundings()) : HUGE_VAL;
  return PackedWeight(
      {x.value().high, x.value().low, is_held ? x.value().exponent : -PackedWeight::kRange});
}

}  // namespace armbound::counting
