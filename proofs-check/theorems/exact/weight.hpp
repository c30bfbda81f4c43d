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
  Mantissa mantissa = 0;
  long exponent = 0;

  friend Binary operator+(Binary a, Binary b) {
    if (a.mantissa == 0) return b;
    if (b.mantissa == 0) return a;
    if (a.exponent < b.exponent) std::swap(a, b);
    if (a.exponent - b.exponent >= kBits) return a;
    const Mantissa sum = a.mantissa + (b.mantissa >> (a.exponent - b.exponent));
    const auto carry = static_cast<int>(sum >> kBits) & 1;
    return {sum >> carry, a.exponent + carry};
  }

  friend Binary operator*(const Binary& a, const Binary& b) {
    if (a.mantissa == 0 || b.mantissa == 0) return {};
    const auto low = [](Mantissa x) -> Mantissa { return static_cast<std::uint64_t>(x); };
    const Mantissa x = a.mantissa;
    const Mantissa y = b.mantissa;
    const Mantissa middle = (x >> 64) * low(y) + low(x) * (y >> 64) + (low(x) * low(y) >> 64);
    // The whole part of x y / 2^96, which has 111 or 112 bits.
    const Mantissa top = ((x >> 64) * (y >> 64) << 32) + (middle >> 32);
    const int spare = 7 + (static_cast<int>(top >> 111) & 1);
    return {top >> spare, a.exponent + b.exponent + 96 + spare};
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
  [[nodiscard]] bool is_zero() const { return value_.mantissa == 0; }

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
      : low_(static_cast<std::uint64_t>(x.mantissa)),
        high_(static_cast<std::uint64_t>(x.exponent) << kHighBits |
              static_cast<std::uint64_t>(x.mantissa >> 64)) {}

  [[nodiscard]] Binary value() const {
    return {Mantissa{high_ & ((1ULL << kHighBits) - 1)} << 64 | low_,
            static_cast<std::int64_t>(high_) >> kHighBits};
  }
  [[nodiscard]] bool is_zero() const { return high_ == 0; }

  friend PackedWeight operator+(const PackedWeight& a, const PackedWeight& b) {
    return PackedWeight(a.value() + b.value());
  }

 private:
  static constexpr int kHighBits = Binary::kBits - 64;
  std::uint64_t low_ = 0;
  std::uint64_t high_ = 0;
};

/// Raises `roundings` to cover x. Its exponent is at most `kRange`.
PackedWeight pack(const Weight& x, double& roundings);
inline Weight unpack(const PackedWeight& x, double roundings) { return {x.value(), roundings}; }

/// An interval holds its own error.
inline Interval pack(Interval x, double& /*roundings*/) { return x; }
inline Interval unpack(Interval x, double /*roundings*/) { return x; }

template <class T>
using Packed = decltype(pack(T(), std::declval<double&>()));

}  // namespace armbound::counting
