#pragma once

#include <gmp.h>

#include <compare>
#include <concepts>
#include <memory>
#include <string>

namespace armbound {

/// An exact rational number. Immutable, and cheap to copy.
///
/// It wraps Boost.Multiprecision, whose headers take too long to compile to appear here.
class Rational {
 public:
  Rational();
  Rational(long integer);  // NOLINT(google-explicit-constructor): integers are rationals
  /// Throws std::overflow_error if the denominator is zero.
  Rational(long numerator, long denominator);
  /// Deleted so that `Rational(0.1)` cannot silently become 0: use `parse_number` or `from_double`.
  template <std::floating_point Float>
  Rational(Float) = delete;

  /// The exact binary value of a finite double.
  static Rational from_double(double value);
  /// digits * 10^exponent, where `digits` is a non-empty string of decimal digits.
  static Rational from_decimal(const std::string& digits, long exponent);

  [[nodiscard]] int sign() const;
  [[nodiscard]] bool is_integer() const;
  /// A neighbouring double, for searches and simulations; 0 or infinite outside their range.
  [[nodiscard]] double to_double() const;
  /// The exact value: a decimal where one exists, else "p/q".
  [[nodiscard]] std::string to_string() const;
  [[nodiscard]] mpq_srcptr raw() const;

  friend Rational operator+(const Rational& a, const Rational& b);
  friend Rational operator-(const Rational& a, const Rational& b);
  friend Rational operator*(const Rational& a, const Rational& b);
  /// Throws std::overflow_error on division by zero.
  friend Rational operator/(const Rational& a, const Rational& b);
  friend Rational operator-(const Rational& a);
  friend Rational floor(const Rational& a);
  /// The greatest number of which both are whole multiples, or 0 if both are 0.
  friend Rational gcd(const Rational& a, const Rational& b);
  friend bool operator==(const Rational& a, const Rational& b);
  friend std::strong_ordering operator<=>(const Rational& a, const Rational& b);

 private:
  struct Value;
  explicit Rational(Value&& value);
  std::shared_ptr<const Value> value_;
};

/// For an exponent that is not negative.
Rational power(const Rational& base, long exponent);
inline Rational ten_to(long exponent) { return Rational::from_decimal("1", exponent); }

/// digits * 10^exponent as text, with an exponent only where it saves many zeros.
std::string decimal_text(std::string_view digits, long exponent);
/// The same, always as d.ddde±n.
std::string scientific_text(std::string digits, long exponent);

}  // namespace armbound
