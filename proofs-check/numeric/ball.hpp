#pragma once

#include <cfloat>
#include <cmath>
#include <limits>
#include <type_traits>

#include "proofs-check/numeric/ieee.hpp"
#include "proofs-check/numeric/interval.hpp"
#include "proofs-check/numeric/rational.hpp"

namespace armbound {

/// The reals within a radius of head + tail, all three doubles. It keeps the contract of Interval,
/// at about 96 bits and some twenty times the speed, for magnitudes from 1e-250 to 1e250. Outside
/// them the radius swamps the value, or becomes infinite or NaN, and no predicate holds.
///
/// Below, u = 2^-53 is the relative error of a rounding to nearest, and |tail| <= u |head|.
class Ball {
 public:
  static constexpr long kPrecision = 96;
  /// Whether this many bits suffice, and this thread's doubles behave as the error bounds assume.
  static bool serves(long precision);

  Ball() = default;
  Ball(int integer, long /*precision*/) : head_(integer) {}
  /// Deleted, since a double or a long would silently be cut to an int.
  template <class Number>
  Ball(Number, long) requires std::is_arithmetic_v<Number>
  = delete;
  Ball(const Rational& value, long /*precision*/);
  /// a - b, with a small relative error however close they are.
  static Ball difference(const Rational& a, const Rational& b, long precision);
  static Ball reciprocal(long integer, long precision);

  [[nodiscard]] static long precision() { return kPrecision; }
  [[nodiscard]] Ball midpoint() const { return {head_, tail_, 0}; }
  /// The double nearest to the midpoint, for searches.
  [[nodiscard]] double to_double() const { return head_; }
  [[nodiscard]] long exponent() const;
  [[nodiscard]] bool is_zero() const { return head_ == 0 && radius_ == 0; }
  [[nodiscard]] bool is_positive() const { return head_ > 0 && mignitude() > 0; }

  friend Ball operator-(const Ball& a) { return {-a.head_, -a.tail_, a.radius_}; }
  friend Ball operator-(const Ball& a, const Ball& b) { return a + -b; }

  friend Ball operator+(const Ball& a, const Ball& b) {
    // The two inexact additions err by less than 4 u^2 (|a| + |b|).
    const Ball heads = exact_sum(a.head_, b.head_);
    Ball sum = exact_sum(heads.head_, heads.tail_ + (a.tail_ + b.tail_));
    sum.radius_ = up(a.radius_ + b.radius_ + kError * (std::abs(a.head_) + std::abs(b.head_)));
    return sum;
  }

  friend Ball operator*(const Ball& a, const Ball& b) {
    // The dropped product of the tails and the four roundings err by less than 9 u^2 |a b|.
    const double heads = a.head_ * b.head_;
    const double rest =
        std::fma(a.head_, b.head_, -heads) + (a.head_ * b.tail_ + a.tail_ * b.head_);
    Ball product = ordered_sum(heads, rest);
    product.radius_ = up(a.radius_ * (std::abs(b.head_) + b.radius_) +
                         b.radius_ * std::abs(a.head_) + kError * std::abs(heads));
    return product;
  }

  friend Ball operator/(const Ball& a, const Ball& b) {
    // For any guess q, |a/b - q| = |a - q b| / |b|. At the midpoints, the five roundings and the
    // dropped product of the second quotient and b's tail leave less than 13 u^2 |a| of a - q b.
    // Quotients that underflow leave up to 2^-1070 |b| more.
    const double first = a.head_ / b.head_;
    const double rest = (std::fma(-first, b.head_, a.head_) + a.tail_) - first * b.tail_;
    Ball guess = ordered_sum(first, rest / b.head_);
    const double error = kError * std::abs(first) + 0x1p-1000;
    const double residual = up(a.radius_ + std::abs(first) * b.radius_ + error * std::abs(b.head_));
    const double least = b.mignitude();
    guess.radius_ = least > 0 ? up(residual / least) : std::numeric_limits<double>::infinity();
    return guess;
  }

  friend Ball square(const Ball& a) { return a * a; }
  friend Ball hull(const Ball& a, const Ball& b);
  friend Ball log(const Ball& a);
  /// As in series.hpp, with one bound for all the roundings. Unknown unless |z| < 1/2.
  friend Ball atanh_tail(const Ball& z);
  /// NaN if the ball is not finite.
  friend Interval to_interval(const Ball& a);

 private:
  static constexpr double kError = 0x1p-102;  // 16 u^2

  Ball(double head, double tail, double radius) : head_(head), tail_(tail), radius_(radius) {}
  static Ball unknown() { return {0, 0, std::numeric_limits<double>::infinity()}; }
  static Ball from_limbs(const mp_limb_t* limbs, std::size_t size);
  static Ball from_integer(mpz_srcptr integer);

  /// a + b with no error (Knuth's two-sum).
  static Ball exact_sum(double a, double b) {
    const double sum = a + b;
    const double from_b = sum - a;
    return {sum, (a - (sum - from_b)) + (b - from_b), 0};
  }

  /// The same in half the steps, if |a| >= |b|, a is 0 or both are subnormal (Dekker's two-sum).
  static Ball ordered_sum(double a, double b) {
    const double sum = a + b;
    return {sum, b - (sum - a), 0};
  }

  /// An upper bound on a non-negative quantity that was computed with up to 100 relative errors of
  /// size u, neglected tails among them, and with underflows.
  static double up(double computed) { return computed * (1 + 0x1p-46) + 0x1p-1000; }

  /// Bounds on |x| from above and from below. A positive mignitude also shows x to be finite.
  [[nodiscard]] double magnitude() const { return up(std::abs(head_) + radius_); }
  [[nodiscard]] double mignitude() const {
    return std::isfinite(head_ + tail_) ? std::abs(head_) * (1 - 0x1p-50) - up(radius_) : 0;
  }

  double head_ = 0;
  double tail_ = 0;
  double radius_ = 0;
};

}  // namespace armbound
