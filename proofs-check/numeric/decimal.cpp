#include "proofs-check/numeric/decimal.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <boost/multiprecision/gmp.hpp>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <optional>

#include "proofs-check/error.hpp"

namespace armbound {
namespace {

using WholeNumber =
    boost::multiprecision::number<boost::multiprecision::gmp_int, boost::multiprecision::et_off>;

/// Divides out every `factor`, and returns how many there were.
long remove_factor(WholeNumber& n, const WholeNumber& factor) {
  return static_cast<long>(
      mpz_remove(n.backend().data(), n.backend().data(), factor.backend().data()));
}

static_assert(GMP_NUMB_BITS == 64);

/// The powers of five that fit in a word.
constexpr auto kPowersOfFive = [] {
  std::array<std::uint64_t, 28> powers{1};
  for (std::size_t n = 1; n < powers.size(); ++n) powers[n] = 5 * powers[n - 1];
  return powers;
}();
constexpr long kMostFives = kPowersOfFive.size() - 1;

/// digits * 10^exponent
struct ShortDecimal {
  std::uint64_t digits;
  long exponent;
};

/// |x| to so many digits, as mpfr_get_str rounds it, by exact arithmetic on a few words. Nothing
/// if they cannot hold it, or on a tie. Requires a finite x other than 0.
std::optional<ShortDecimal> rounded_in_words(mpfr_srcptr x, int digits, mpfr_rnd_t rounding) {
  constexpr long kMostDigits = 18;
  constexpr long kMostPlaces = 3 * kMostFives;
  const long bits = mpfr_get_prec(x);
  const long exponent = mpfr_get_exp(x);
  if (digits < 1 || digits > kMostDigits || bits > 128 || std::abs(exponent) > 400) return {};
  // As 2^(exponent - 1) <= |x| < 2^exponent, 10^(digits - 1) <= |x| 10^places < 2 10^digits.
  // The fraction has the floor of a multiple of log10(2) for every such exponent.
  long places = digits - 1 - ((exponent - 1) * 78'913 >> 18);
  if (places < 0 || places > kMostPlaces) return {};

  // 2 |x| 10^places = words / 2^point, where point >= 64.
  const auto* significand = static_cast<const mp_limb_t*>(mpfr_custom_get_significand(x));
  std::array<mp_limb_t, 6> words{bits > 64 ? significand[0] : 0, significand[bits > 64 ? 1 : 0]};
  for (long left = places, size = 2; left > 0; left -= kMostFives, ++size) {
    words[size] =
        mpn_mul_1(words.data(), words.data(), size, kPowersOfFive[std::min(left, kMostFives)]);
  }
  const auto point = static_cast<mp_bitcnt_t>(127 - exponent - places);
  std::uint64_t halves =
      (words[point / 64] >> point % 64) | (words[point / 64 + 1] << 1 << (63 - point % 64));
  bool has_rest = mpn_scan1(words.data(), 0) < point;

  const std::uint64_t limit = kPowersOfFive[digits] << digits;
  if (halves >= 2 * limit) {
    has_rest = has_rest || halves % 10 != 0;
    halves /= 10;
    --places;
  }
  const bool has_half = halves % 2 == 1;
  if (rounding == MPFR_RNDN && has_half && !has_rest) return {};
  const bool is_outward = rounding == (mpfr_sgn(x) > 0 ? MPFR_RNDU : MPFR_RNDD);
  const bool goes_up = rounding == MPFR_RNDN ? has_half : is_outward && (has_half || has_rest);
  const std::uint64_t whole = halves / 2 + (goes_up ? 1 : 0);
  return whole == limit ? ShortDecimal{whole / 10, 1 - places} : ShortDecimal{whole, -places};
}

/// |x| with no trailing zeros, if it is a decimal whose digits fit in a word. Requires x != 0.
std::optional<ShortDecimal> exactly_in_words(mpq_srcptr x) {
  if (mpz_size(mpq_numref(x)) > 1 || mpz_size(mpq_denref(x)) > 1) return {};
  const std::uint64_t denominator = mpz_get_ui(mpq_denref(x));
  const long twos = std::countr_zero(denominator);
  const auto* power = std::ranges::find(kPowersOfFive, denominator >> twos);
  if (power == kPowersOfFive.end() || twos > kMostFives) return {};
  const long fives = power - kPowersOfFive.begin();
  const long places = std::max(twos, fives);
  ShortDecimal size{0, -places};
  if (__builtin_mul_overflow(mpz_get_ui(mpq_numref(x)),
                             kPowersOfFive[places - fives] << (places - twos), &size.digits)) {
    return {};
  }
  for (; size.digits % 10 == 0; size.digits /= 10) ++size.exponent;
  return size;
}

using WordText = std::array<char, 20>;

std::string_view written_into(WordText& room, std::uint64_t digits) {
  return {room.data(), std::to_chars(room.data(), room.data() + room.size(), digits).ptr};
}

std::string with_sign(int sign, std::string size) {
  if (sign < 0) size.insert(size.begin(), '-');
  return size;
}

std::string rounded_text(int sign, std::string_view digits, long exponent) {
  // Padding with zeros would show digits that are not known.
  return with_sign(sign, exponent > 0 ? scientific_text(std::string(digits), exponent)
                                      : decimal_text(digits, exponent));
}

std::string to_decimal(mpfr_srcptr x, int digits, mpfr_rnd_t rounding) {
  if (mpfr_zero_p(x)) return "0";
  const int sign = mpfr_sgn(x);
  if (mpfr_inf_p(x)) return with_sign(sign, "inf");
  if (const std::optional<ShortDecimal> size = rounded_in_words(x, digits, rounding)) {
    WordText room;
    return rounded_text(sign, written_into(room, size->digits), size->exponent);
  }
  std::string text(std::max(digits + 2, 7), '\0');
  mpfr_exp_t before_point = 0;
  mpfr_get_str(text.data(), &before_point, 10, digits, x, rounding);
  return rounded_text(sign, std::string_view(text).substr(sign < 0 ? 1 : 0, digits),
                      before_point - digits);
}

const Interval& defined(const Interval& x) {
  if (x.is_nan()) throw Unproved("the arithmetic gave no enclosure");
  return x;
}

}  // namespace

std::string scientific_text(std::string digits, long exponent) {
  exponent += static_cast<long>(digits.size()) - 1;
  if (digits.size() > 1) digits.insert(1, ".");
  return digits + "e" + std::to_string(exponent);
}

std::string decimal_text(std::string_view digits, long exponent) {
  constexpr long kMostZeros = 5;
  const long before_point = static_cast<long>(digits.size()) + exponent;
  if (exponent > kMostZeros || before_point < -kMostZeros) {
    return scientific_text(std::string(digits), exponent);
  }
  if (exponent >= 0) return std::string(digits).append(exponent, '0');
  const long whole = std::max(before_point, 0L);
  const long point = std::max(before_point, 1L);
  std::string text(point + 1 - exponent, '0');
  text[point] = '.';
  std::copy_n(digits.begin(), whole, text.begin());
  std::copy_backward(digits.begin() + whole, digits.end(), text.end());
  return text;
}

std::string Rational::to_string() const {
  if (sign() == 0) return "0";
  if (const std::optional<ShortDecimal> size = exactly_in_words(raw())) {
    WordText room;
    return with_sign(sign(), decimal_text(written_into(room, size->digits), size->exponent));
  }
  WholeNumber rest(mpq_denref(raw()));
  const long twos = remove_factor(rest, 2);
  const long fives = remove_factor(rest, 5);
  if (rest != 1)
    return WholeNumber(mpq_numref(raw())).str() + "/" + WholeNumber(mpq_denref(raw())).str();
  const long places = std::max(twos, fives);
  WholeNumber digits = abs(WholeNumber(mpq_numref(raw()))) << (places - twos);
  digits *= pow(WholeNumber(5), static_cast<unsigned>(places - fives));
  const long zeros = remove_factor(digits, 10);
  return with_sign(sign(), decimal_text(digits.str(), zeros - places));
}

bool has_digits(const Interval& x, int digits) {
  if (x.is_zero() || x.is_infinity()) return true;
  if (!x.is_bounded() || mpfr_sgn(x.lo()) * mpfr_sgn(x.hi()) <= 0) return false;
  // MPFR is quickest where all three precisions are the same, and balls give this one.
  MPFR_DECL_INIT(width, 127);
  mpfr_sub(width, x.hi(), x.lo(), MPFR_RNDU);
  if (mpfr_zero_p(width)) return true;
  // width / |x| < 2^-spare. As 3.3220 > log2(10), the test leaves half of the allowed width for
  // outward rounding, which takes at most 2/100 of it.
  const long spare = std::min(mpfr_get_exp(x.lo()), mpfr_get_exp(x.hi())) - 1 - mpfr_get_exp(width);
  return (spare - 1) * 10'000 >= (digits - 1) * 33'220L;
}

std::string rounded_down(const Interval& x, int digits) {
  return to_decimal(defined(x).lo(), digits, MPFR_RNDD);
}

std::string rounded_up(const Interval& x, int digits) {
  return to_decimal(defined(x).hi(), digits, MPFR_RNDU);
}

Enclosure to_enclosure(const Interval& x, int digits) {
  return {rounded_down(x, digits + 2), rounded_up(x, digits + 2)};
}

std::string certified_digits(const Interval& x, int digits) {
  // Rounding to nearest is monotone, so where the ends round alike every point between them does.
  const auto agreed = [&](int count) {
    std::string lo = to_decimal(defined(x).lo(), count, MPFR_RNDN);
    return lo == to_decimal(x.hi(), count, MPFR_RNDN) ? lo : std::string();
  };
  for (const int count : {digits, digits + 1}) {
    if (std::string text = agreed(count); !text.empty()) return text;
  }
  for (int count = digits - 1; count > 0; --count) {
    if (!has_digits(x, count - 1)) continue;
    if (std::string text = agreed(count); !text.empty()) return text;
  }
  return "[" + rounded_down(x, 2) + ", " + rounded_up(x, 2) + "]";
}

}  // namespace armbound
