#include "proofs-check/numeric/ball.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <numbers>

#include "proofs-check/interruption.hpp"

namespace armbound {
namespace {

/// An e with |x| < 2^e, which is the least if x is normal.
long exponent_above(double x) {
  return static_cast<long>(std::bit_cast<std::uint64_t>(x) >> 52 & 0x7ff) - 1022;
}

struct Coefficient {
  double head;
  double tail;
};

/// 1/3, 1/5, 1/7, ..., each to a relative error of u^2.
constexpr auto kOddReciprocals = [] {
  std::array<Coefficient, 52> all{};
  double odd = 3;
  for (Coefficient& one : all) {
    // Either part of the head has at most 29 bits, so 1 - head * odd is found exactly.
    one.head = 1 / odd;
    const double high = static_cast<float>(one.head);
    one.tail = ((1 - high * odd) - (one.head - high) * odd) / odd;
    odd += 2;
  }
  return all;
}();

}  // namespace

bool Ball::serves(long precision) {
  return precision <= kPrecision && doubles_round_to_nearest() && doubles_underflow_gradually();
}

Ball Ball::from_limbs(const mp_limb_t* limbs, std::size_t size) {
  static_assert(GMP_NUMB_BITS == 64);
  if (size > DBL_MAX_EXP / 64) return unknown();
  Ball value;
  for (std::size_t i = size; i-- > 0;) {
    const Ball digit = ordered_sum(static_cast<std::uint32_t>(limbs[i] >> 32) * 0x1p32,
                                   static_cast<std::uint32_t>(limbs[i]));
    value = value.is_zero() ? digit : value * Ball(0x1p64, 0, 0) + digit;
  }
  return value;
}

Ball Ball::from_integer(mpz_srcptr integer) {
  const Ball size = from_limbs(mpz_limbs_read(integer), mpz_size(integer));
  return mpz_sgn(integer) < 0 ? -size : size;
}

Ball::Ball(const Rational& value, long /*precision*/)
    : Ball(from_integer(mpq_numref(value.raw()))) {
  if (!value.is_integer()) *this = *this / from_integer(mpq_denref(value.raw()));
}

Ball Ball::difference(const Rational& a, const Rational& b, long precision) {
  __extension__ using Wide = __int128;
  mpq_srcptr x = a.raw();
  mpq_srcptr y = b.raw();
  std::array<Wide, 4> parts{};
  auto* next = parts.begin();
  for (mpz_srcptr part : {mpq_numref(x), mpq_denref(x), mpq_numref(y), mpq_denref(y)}) {
    const mp_limb_t size = mpz_getlimbn(part, 0);
    if (mpz_size(part) > 1 || size > INT64_MAX) return {a - b, precision};
    *next++ = mpz_sgn(part) * static_cast<std::int64_t>(size);
  }
  // Products of such parts are below 2^126, so this fraction is exact. It need not be reduced.
  const auto from_wide = [](Wide size) {
    const std::array limbs{static_cast<mp_limb_t>(size), static_cast<mp_limb_t>(size >> 64)};
    return from_limbs(limbs.data(), limbs[1] == 0 ? 1 : 2);
  };
  const Wide above = parts[0] * parts[3] - parts[2] * parts[1];
  const Wide below = parts[1] * parts[3];
  const Ball numerator = above < 0 ? -from_wide(-above) : from_wide(above);
  return above == 0 || below == 1 ? numerator : numerator / from_wide(below);
}

Ball Ball::reciprocal(long integer, long precision) {
  static const auto table = [] {
    std::array<Ball, 64> values;
    for (int n = 0; n < static_cast<int>(values.size()); ++n) {
      values[n] = Ball(1, kPrecision) / Ball(n, kPrecision);
    }
    return values;
  }();
  if (integer > 0 && integer < static_cast<long>(table.size())) return table[integer];
  return {Rational(1, integer), precision};
}

long Ball::exponent() const {
  const double size = magnitude();
  return std::isfinite(size) ? exponent_above(size) : Interval::kNoExponent;
}

Ball hull(const Ball& a, const Ball& b) {
  Ball middle = ((a + b) * Ball(0.5, 0, 0)).midpoint();
  const double to_a = (a - middle).magnitude();
  const double to_b = (b - middle).magnitude();
  middle.radius_ = std::isnan(to_a + to_b) ? to_a + to_b : std::fmax(to_a, to_b);
  return middle;
}

Ball atanh_tail(const Ball& z) {
  if (!(z.magnitude() < 0.5)) return Ball::unknown();
  // The series is in w = z^2 < 1/4, and all its partial sums are below 0.4. Here w^half <= 2 u.
  const Ball w = square(z);
  const int half = 51 / static_cast<int>(-exponent_above(w.head_)) + 1;
  // Horner's rule. The terms from 2 half on are dropped, and come to less than 2 u^2. Those from
  // half on are summed in doubles: a step errs by less than u, so they all cost less than 3 u^2.
  double sum = 0;
  for (int k = 2 * half; k-- > half;) sum = sum * w.head_ + kOddReciprocals[k].head;
  // For the rest, what a step loses is less than u, and is summed in `lost`, to within 5 u^2.
  // With the powers of w that multiply them, these errors come to less than 7 u^2.
  double lost = 0;
  for (int k = half; k-- > 0;) {
    const double product = sum * w.head_;
    const Ball next = Ball::ordered_sum(kOddReciprocals[k].head, product);
    lost = lost * w.head_ + ((std::fma(sum, w.head_, -product) + next.tail_) +
                             (sum * w.tail_ + kOddReciprocals[k].tail));
    sum = next.head_;
  }
  // The slope of the series in w is less than 1.
  Ball tail = Ball::ordered_sum(sum, lost);
  tail.radius_ = Ball::up(w.radius_ + Ball::kError);
  return tail;
}

Ball log(const Ball& a) {
  interruption_point();
  // The constants below are kept for good, so they must not come from a thread that rounds wrongly.
  if (!a.is_positive() || !Ball::serves(Ball::kPrecision)) return Ball::unknown();
  // log a = k log 2 + 2 atanh z, where z = (r - 1) / (r + 1) and r = a / 2^k is near 1.
  int k = 0;
  std::frexp(a.head_ / std::numbers::sqrt2, &k);
  const Ball one(1, 0, 0);
  const Ball r = a * Ball(std::ldexp(1.0, -k), 0, 0);
  const Ball z = (r - one) / (r + one);
  if (z.exponent() > -1) return Ball::unknown();
  const auto twice_atanh = [](const Ball& x) {
    const Ball half = x + x * square(x) * atanh_tail(x);
    return half + half;
  };
  static const Ball log2 = twice_atanh(Ball::reciprocal(3, Ball::kPrecision));
  return Ball(k, Ball::kPrecision) * log2 + twice_atanh(z);
}

Interval to_interval(const Ball& a) {
  // The reach exceeds the radius by more than the rounding of tail - reach and tail + reach.
  const double reach = a.radius_ == 0 ? 0 : Ball::up(a.radius_ + 0x1p-52 * std::abs(a.tail_));
  return Interval::from_offsets(a.head_, a.tail_ - reach, a.tail_ + reach, 127);
}

}  // namespace armbound
