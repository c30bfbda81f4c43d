#pragma once

#include <mpfi.h>

#include "proofs-check/numeric/rational.hpp"

namespace armbound {

/// A closed interval with MPFR ends: a thin value type over MPFI.
///
/// The contract: a result contains the true value for every choice of points in the operands, and
/// a predicate is true only if it holds for every point. An undefined result is NaN, of which no
/// predicate is true. Precision is explicit, in bits; a result has the larger of its operands'.
class Interval {
 public:
  Interval() : Interval(0, kLeastPrecision) {}
  Interval(long integer, long precision);
  Interval(const Rational& value, long precision);
  template <std::floating_point Float>
  Interval(Float, long) = delete;

  /// The exact binary value of a double.
  static Interval from_double(double value, long precision);
  /// From base + low to base + high, where low <= high. NaN unless all three are finite.
  static Interval from_offsets(double base, double low, double high, long precision);
  static Interval from_point(mpfr_srcptr value, long precision);
  /// The value +inf itself, as of a divergence; not a large unknown number.
  static Interval infinity();
  static Interval difference(const Rational& a, const Rational& b, long n) { return {a - b, n}; }
  static Interval reciprocal(long integer, long precision);
  static Interval pi(long precision);

  Interval(const Interval& other);
  Interval(Interval&& other) noexcept;
  Interval& operator=(Interval other) noexcept;
  ~Interval();

  [[nodiscard]] long precision() const { return mpfr_get_prec(lo()); }
  [[nodiscard]] mpfr_srcptr lo() const { return &value_.left; }
  [[nodiscard]] mpfr_srcptr hi() const { return &value_.right; }
  [[nodiscard]] Interval lower_end() const;
  [[nodiscard]] Interval upper_end() const;
  /// Some point of the interval, near its middle.
  [[nodiscard]] Interval midpoint() const;
  [[nodiscard]] Interval with_precision(long precision) const;
  /// The ends as doubles, rounded outward.
  [[nodiscard]] double lower_double() const;
  [[nodiscard]] double upper_double() const;
  /// An e with |x| < 2^e throughout; `kNoExponent` if the interval is unbounded.
  [[nodiscard]] long exponent() const;
  static constexpr long kNoExponent = 1L << 40;

  [[nodiscard]] bool is_nan() const { return mpfi_nan_p(&value_) != 0; }
  [[nodiscard]] bool is_bounded() const { return mpfi_bounded_p(&value_) != 0; }
  [[nodiscard]] bool is_infinity() const;
  [[nodiscard]] bool is_zero() const;
  [[nodiscard]] bool is_positive() const;
  [[nodiscard]] bool is_at_least(const Rational& bound) const;
  [[nodiscard]] bool is_at_most(const Rational& bound) const;
  [[nodiscard]] bool contains(const Rational& value) const;

  friend Interval operator+(const Interval& a, const Interval& b);
  friend Interval operator-(const Interval& a, const Interval& b);
  friend Interval operator*(const Interval& a, const Interval& b);
  friend Interval operator/(const Interval& a, const Interval& b);
  friend Interval operator-(const Interval& a);
  friend Interval hull(const Interval& a, const Interval& b);
  friend Interval min(const Interval& a, const Interval& b);
  friend Interval max(const Interval& a, const Interval& b);
  friend Interval square(const Interval& a);
  friend Interval sqrt(const Interval& a);
  friend Interval log(const Interval& a);
  friend Interval log1p(const Interval& a);
  friend Interval exp(const Interval& a);
  friend Interval expm1(const Interval& a);

  friend bool operator<(const Interval& a, const Interval& b);
  friend bool operator<=(const Interval& a, const Interval& b);
  friend bool operator>(const Interval& a, const Interval& b) { return b < a; }
  friend bool operator>=(const Interval& a, const Interval& b) { return b <= a; }

 private:
  static constexpr long kLeastPrecision = 53;
  struct Unset {
    long precision;
  };
  explicit Interval(Unset unset);
  /// MPFI needs a zero end to be +0 on the left and -0 on the right.
  void sign_zeros();
  static Interval apply(int (*operation)(mpfi_ptr, mpfi_srcptr), const Interval& a);
  static Interval apply(int (*operation)(mpfi_ptr, mpfi_srcptr, mpfi_srcptr), const Interval& a,
                        const Interval& b);
  using PointOperation = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
  static Interval apply_to_ends(PointOperation increasing, const Interval& a, const Interval& b);

  __mpfi_struct value_{};
  bool owns_limbs_ = true;
};

inline Interval to_interval(Interval x) { return x; }

/// Whether two threads may compute at once. An MPFR built without thread-local storage shares its
/// caches, flags and exponent range among them.
inline bool threads_may_compute_at_once() { return mpfr_buildopt_tls_p() != 0; }

/// MPFR caches constants in each thread, and would leak them when it ends. Every thread but the
/// main one holds one of these while it computes.
struct ThreadCaches {
  ~ThreadCaches() { mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); }
};

}  // namespace armbound
