#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "proofs-check/numeric/interval.hpp"

// Sums and products of numbers that are not negative, to 104 bits, in whole-number arithmetic.
//
// Every result is rounded down, by a factor of at least 1 - u, where u = 2^-103. Nothing cancels,
// so a number that has been through r roundings lies between x (1 - u)^r and its true value x. For
// a sum, r is 1 more than its terms' larger r, and for a product, 1 more than their total. It is 0
// only if x is.

namespace armbound::counting {

__extension__ using Mantissa = unsigned __int128;

/// mantissa * 2^exponent. The mantissa is 0, or has exactly `kBits` bits.
struct Binary {
  static constexpr int kBits = 104;
  static constexpr int kHighBits = kBits - 64;
  /// The mantissa's two words, which compilers shift more quickly apart.
  std::uint64_t high = 0;
  std::uint64_t low = 0;
  long exponent = 0;

  static Binary of(Mantissa mantissa, long exponent) {
    return {static_cast<std::uint64_t>(mantissa >> 64), static_cast<std::uint64_t>(mantissa),
            exponent};
  }
  [[nodiscard]] Mantissa mantissa() const { return Mantissa{high} << 64 | low; }

  /// Drops the last bit of a mantissa that has one too many. Two quotients rounded down, one after
  /// the other, are one quotient rounded down, so this is no second rounding.
  [[nodiscard]] Binary carried() const {
    const std::uint64_t carry = high >> kHighBits;
    return {high >> carry, low >> carry | (high & carry) << 63,
            exponent + static_cast<long>(carry)};
  }

  /// Where neither is 0, and a's exponent is at least b's.
  static Binary ordered_sum(const Binary& a, Binary b) {
    long shift = a.exponent - b.exponent;
    if (shift >= 64) [[unlikely]] {
      if (shift >= kBits) return a;
      b.low = std::exchange(b.high, 0);
      shift -= 64;
    }
    const std::uint64_t low = a.low + (b.low >> shift | b.high << 1 << (63 - shift));
    const std::uint64_t high = a.high + (b.high >> shift) + (low < a.low ? 1 : 0);
    return Binary{high, low, a.exponent}.carried();
  }

  friend Binary operator+(const Binary& a, const Binary& b) {
    if (a.high == 0) return b;
    if (b.high == 0) return a;
    return a.exponent < b.exponent ? ordered_sum(b, a) : ordered_sum(a, b);
  }

  friend Binary operator*(const Binary& a, const Binary& b) {
    if (a.high == 0 || b.high == 0) return {};
    const Mantissa middle =
        Mantissa{a.high} * b.low + Mantissa{a.low} * b.high + (Mantissa{a.low} * b.low >> 64);
    // The whole part of the mantissas' product over 2^103, which has 104 or 105 bits.
    return of((Mantissa{a.high} * b.high << 25) + (middle >> 39), a.exponent + b.exponent + 103)
        .carried();
  }
};

/// A number with the count of its roundings. It keeps the contract of Interval.
class Weight {
 public:
  /// The highest precision that it is used for.
  static constexpr long kPrecision = 96;

  Weight() = default;
  Weight(long whole, long /*precision*/);
  Weight(const Rational& value, long /*precision*/);
  /// The count is a whole number, or infinite if the value means nothing.
  Weight(const Binary& value, double roundings) : value_(value), roundings_(roundings) {}

  [[nodiscard]] const Binary& value() const { return value_; }
  [[nodiscard]] double roundings() const { return roundings_; }
  [[nodiscard]] bool is_zero() const { return value_.high == 0; }

  friend Weight operator+(const Weight& a, const Weight& b) {
    return {a.value_ + b.value_, std::max(a.roundings_, b.roundings_) + 1};
  }
  friend Weight operator*(const Weight& a, const Weight& b) {
    return {a.value_ * b.value_, a.roundings_ + b.roundings_ + 1};
  }

 private:
  Binary value_;
  double roundings_ = 0;
};

Interval to_interval(const Weight& x);

/// A Binary in 16 bytes. Whoever holds many keeps one count of roundings for them all.
class PackedWeight {
 public:
  /// Exponents are smaller than twice this.
  static constexpr long kRange = 1L << 22;

  PackedWeight() = default;
  explicit PackedWeight(const Binary& x)
      : low_(x.low), high_(static_cast<std::uint64_t>(x.exponent) << Binary::kHighBits | x.high) {}

  [[nodiscard]] Binary value() const {
    return {high_ & ((1ULL << Binary::kHighBits) - 1), low_,
            static_cast<std::int64_t>(high_) >> Binary::kHighBits};
  }
  [[nodiscard]] bool is_zero() const { return high_ == 0; }

  friend PackedWeight operator+(const PackedWeight& a, const PackedWeight& b) {
    return PackedWeight(a.value() + b.value());
  }

 private:
  std::uint64_t low_ = 0;
  std::uint64_t high_ = 0;
};

/// Raises `roundings` to cover x, and to infinity if x is too small. Requires x < 2^kRange.
PackedWeight pack(const Weight& x, double& roundings);
inline Weight unpack(const PackedWeight& x, double roundings) { return {x.value(), roundings}; }

/// An interval holds its own error.
inline Interval pack(Interval x, double& /*roundings*/) { return x; }
inline Interval unpack(Interval x, double /*roundings*/) { return x; }

template <class T>
using Packed = decltype(pack(T(), std::declval<double&>()));

}  // namespace armbound::counting
