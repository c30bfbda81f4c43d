#include <array>
#include <cfloat>
#include <climits>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "proofs-check/model/divergence.hpp"
#include "proofs-check/numeric/series.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/draws.hpp"

namespace armbound::test {
namespace {

constexpr long kFine = 600;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

Interval point(std::string_view text, long bits = 128) { return {parse_number(text), bits}; }
Interval range(std::string_view lo, std::string_view hi) { return hull(point(lo), point(hi)); }
Ball ball(const Rational& value) { return {value, Ball::kPrecision}; }

/// A ball may say nothing, but what it says must be true.
bool is_true_of(const Ball& claim, const Interval& truth) {
  const Interval ends = to_interval(claim);
  if (ends.is_infinity() || (claim.is_positive() && !truth.is_positive())) return false;
  if (claim.is_zero() && !truth.is_zero()) return false;
  if (claim.exponent() < truth.exponent()) return false;
  return ends.is_nan() || inside(truth, ends);
}

TEST_CASE("Fractions are kept in lowest terms") {
  CHECK(Rational(6, -4) == parse_number("-1.5"));
  CHECK(Rational(0, -7) == 0);
  CHECK(Rational(LONG_MIN, -1) == -Rational(LONG_MIN));
  CHECK(Rational(LONG_MIN, LONG_MIN) == 1);
  CHECK_THROWS_AS(Rational(1, 0), std::overflow_error);
  CHECK_THROWS_AS(Rational(1) / 0, std::overflow_error);
}

TEST_CASE("A rational outside the range of doubles becomes zero or infinite") {
  CHECK(parse_number("0.1").to_double() == 0.1);
  CHECK(parse_number("1e10000").to_double() == kInfinity);
  CHECK(parse_number("-1e309").to_double() == -kInfinity);
  CHECK(parse_number("1e-10000").to_double() == 0);
  CHECK(parse_number("1e-320").to_double() > 0);
  CHECK_THROWS_AS(Rational::from_double(kInfinity), std::domain_error);
}

TEST_CASE("The text of a rational reads back exactly") {
  Draws draws(1);
  for (int i = 0; i < 2000; ++i) {
    const Rational x = draws.any_sign(i % 2 == 0 ? 8 : 400);
    REQUIRE(parse_number(x.to_string()) == x);
  }
}

TEST_CASE("Elementary functions hold their reference values") {
  const Interval third = point("1/3");
  CHECK(encloses(Interval::pi(128), "3.14159265358979323846264338328", 35));
  CHECK(encloses(sqrt(third), "0.577350269189625764509148780502", 35));
  CHECK(encloses(log(third), "-1.09861228866810969139524523692", 35));
  CHECK(encloses(log1p(third), "0.287682072451780927439219005994", 35));
  CHECK(encloses(exp(third), "1.39561242508608952862812531960", 35));
  CHECK(encloses(expm1(third), "0.395612425086089528628125319603", 35));
}

TEST_CASE("Interval arithmetic holds the exact result for every sign of the ends") {
  const std::vector<Rational> ends = numbers("-3,-1/3,0,1/7,2");
  // Zero ends come from `min` and `max` too, which set them without MPFI.
  const Interval whole = range("-9", "9");
  const auto span = [&](const Rational& a, const Rational& b) {
    const Interval left(std::min(a, b), 64);
    const Interval right(std::max(a, b), 64);
    return min(max(whole, left), right);
  };
  for (int choice = 0; choice < 5 * 5 * 5 * 5; ++choice) {
    const Rational& x = ends[choice % 5];
    const Rational& y = ends[choice / 5 % 5];
    const Interval a = span(x, ends[choice / 25 % 5]);
    const Interval b = span(y, ends[choice / 125]);
    CAPTURE(choice);
    REQUIRE((a + b).contains(x + y));
    REQUIRE((a - b).contains(x - y));
    REQUIRE((a * b).contains(x * y));
    REQUIRE(square(a).contains(x * x));
    const Interval quotient = a / b;
    REQUIRE(!quotient.is_infinity());
    if (y != 0) REQUIRE((quotient.is_nan() ? b.contains(0) : quotient.contains(x / y)));
  }
}

TEST_CASE("No predicate is true of an undefined interval") {
  const Interval one(1, 64);
  const Interval undefined = log(range("-1", "2"));
  for (const Interval& x :
       {undefined, sqrt(-one), undefined + one, hull(one, undefined), min(one, undefined),
        max(undefined, one), undefined.midpoint(), Interval::infinity() - Interval::infinity(),
        Interval::from_offsets(kInfinity, 0, 0, 64)}) {
    REQUIRE(x.is_nan());
    CHECK(!(x.is_positive() || x.is_zero() || x.is_infinity() || x.is_bounded()));
    CHECK(!(x.is_at_least(-9) || x.is_at_most(9) || x.contains(0) || has_digits(x, 1)));
    CHECK(!(x < one || x <= one || x > one || x >= one));
    CHECK_THROWS_AS(to_enclosure(x, 5), Unproved);
    CHECK_THROWS_AS(certified_digits(x, 5), Unproved);
  }
}

TEST_CASE("Overlapping intervals are not ordered, and an overflow is not infinity") {
  CHECK(!(range("0", "2") <= range("1", "3")));
  CHECK(!(range("0", "2") >= range("1", "3")));
  CHECK(!(range("0", "1") < range("1", "3")));
  CHECK(range("0", "1") <= range("1", "3"));
  const Interval overflow = exp(point("1e30"));
  CHECK(!(overflow.is_infinity() || overflow.is_bounded() || has_digits(overflow, 1)));
  const Interval underflow = exp(point("-1e30"));
  CHECK(!(underflow.is_zero() || has_digits(underflow, 1)));
}

TEST_CASE("Balls hold the exact result, in and beyond the range of doubles") {
  Draws draws(2);
  for (int i = 0; i < 6000; ++i) {
    const long reach = i % 3 == 0 ? 340 : 3;
    const Rational x = draws.any_sign(reach);
    const Rational y =
        draws.one_in(3) ? x * (1 + ten_to(-draws.between(1, 40))) : draws.any_sign(reach);
    CAPTURE(x.to_string(), y.to_string());
    const Ball a = ball(x);
    const Ball b = ball(y);
    const auto holds = [](const Ball& claim, const Rational& truth) {
      return is_true_of(claim, Interval(truth, kFine));
    };
    REQUIRE((holds(a, x) && holds(a + b, x + y) && holds(a - b, x - y)));
    REQUIRE((holds(a * b, x * y) && holds(a / b, x / y)));
    REQUIRE((holds(hull(a, b), x) && holds(hull(a, b), y)));
    REQUIRE((holds(hull(a, b) * hull(b, a), x * x) && holds(a / hull(a, b), x / y)));
    if (x != y) REQUIRE(holds((a * b) / (a - b), x * y / (x - y)));
    if (x > 0) REQUIRE(is_true_of(log(a), log(Interval(x, kFine))));
    if (reach == 3) REQUIRE(has_digits(to_interval(a / b), 28));
  }
}

TEST_CASE("The rounding error of each operation on exact balls is within its radius") {
  // With no radius in the operands, nothing hides an error bound that is too small.
  Draws draws(3);
  for (int i = 0; i < 6000; ++i) {
    const long reach = i % 3 == 0 ? 160 : 1;
    const Ball a = ball(draws.any_sign(reach)).midpoint();
    const Ball b = ball(draws.any_sign(reach)).midpoint();
    const Interval x = to_interval(a).with_precision(kFine);
    const Interval y = to_interval(b).with_precision(kFine);
    REQUIRE((is_true_of(a + b, x + y) && is_true_of(a * b, x * y) && is_true_of(a / b, x / y)));
  }
}

TEST_CASE("Products and quotients of exact balls hold the truth where doubles underflow") {
  Draws draws(7);
  const auto near = [&](long exponent) {
    const double scale = std::ldexp(draws.one_in(2) ? 1 : -1, static_cast<int>(exponent));
    return (ball(1 + draws.fraction()) * ball(Rational::from_double(scale))).midpoint();
  };
  for (int i = 0; i < 3000; ++i) {
    const long low = draws.between(-1020, -850);
    const Ball a = near(low) * near(draws.between(-60, 0));
    const Ball b = near(i % 2 == 0 ? low : draws.between(-200, 200));
    const Interval x = to_interval(a.midpoint()).with_precision(kFine);
    const Interval y = to_interval(b).with_precision(kFine);
    if (x.is_zero()) continue;
    REQUIRE((is_true_of(a.midpoint() * b, x * y) && is_true_of(a.midpoint() / b, x / y)));
    REQUIRE(is_true_of(b / a.midpoint(), y / x));
  }
}

TEST_CASE("A ball holds the difference of two fractions, however close they are") {
  std::vector<Rational> values = numbers("0,1,-1,1/3,0.5,1e-19,1e19,1e-40,9223372036854775808");
  for (const long n : {LONG_MAX, LONG_MAX - 1, -LONG_MAX, 1L << 32})
    values.insert(values.end(), {n, {1, n}, {n, LONG_MAX - 2}, {n - 1, n}});
  Draws draws(8);
  for (int i = 0; i < 25; ++i) {
    const Rational x = draws.any_sign(9);
    values.insert(values.end(), {x, x + ten_to(-i)});
  }
  for (const Rational& x : values) {
    for (const Rational& y : values) {
      const Interval gap = to_interval(Ball::difference(x, y, Ball::kPrecision));
      REQUIRE((gap.contains(x - y) && has_digits(gap, 28) && gap.is_zero() == (x == y)));
    }
  }
}

TEST_CASE("Offsets from a double are rounded outward, and no further") {
  const std::vector<double> values{-DBL_MAX, -1, -0x1p-1074, -0.0, 0, DBL_MIN, 1e-30, 0.1, 0x1p53};
  for (const long bits : {53, 127, 3000}) {
    for (const double base : values) {
      for (const double offset : values) {
        const Interval sum = Interval::from_offsets(base, offset, offset, bits);
        const Interval truth(Rational::from_double(base) + Rational::from_double(offset), bits);
        REQUIRE((inside(sum, truth) && inside(truth, sum)));
      }
    }
  }
}

TEST_CASE("A ball proves nothing where its value is undefined or too large") {
  const Ball one = ball(1);
  const Ball huge = ball(ten_to(300));
  for (const Ball& x : {one / Ball(), one / hull(-one, one), log(Ball()), log(-one), huge * huge,
                        one / (huge * huge), ball(ten_to(309)), ball(ten_to(-9000))}) {
    CHECK(!(x.is_positive() || (-x).is_positive() || x.is_zero()));
    CHECK(!has_digits(to_interval(x), 1));
  }
  CHECK(to_interval(Ball()).is_zero());
}

TEST_CASE("The series for atanh holds the logarithm's value") {
  Draws draws(4);
  for (int i = 0; i < 500; ++i) {
    const Rational z = draws.fraction() * ten_to(-(i % 20)) * Rational(i % 2 == 0 ? 49 : -49, 100);
    const Interval fine(z, 2 * kFine);
    const Interval atanh = (log1p(fine) - log1p(-fine)) / Interval(2, kFine);
    const Interval truth = (atanh - fine) / (fine * square(fine));
    REQUIRE(is_true_of(atanh_tail(ball(z)), truth));
    const Interval series = atanh_tail(Interval(z, 200));
    REQUIRE((inside(truth, series) && has_digits(series, 55)));
  }
}

TEST_CASE("The series for atanh on a ball holds its roundings and its radius") {
  Draws draws(9);
  for (int i = 0; i < 1500; ++i) {
    // Just below a power of two, the fewest terms have the most to do.
    const Rational size = i % 2 == 0 ? 1 - ten_to(-draws.between(1, 13)) : draws.fraction();
    const Rational z = size / power(2, i % 3 == 0 ? draws.between(1, 600) : draws.between(1, 4));
    const Ball exact = ball(i % 4 < 2 ? z : -z).midpoint();
    const Ball tail = atanh_tail(exact);
    REQUIRE(is_true_of(tail, atanh_tail(to_interval(exact).with_precision(200))));
    REQUIRE(has_digits(to_interval(tail), 29));
    REQUIRE(is_true_of(atanh_tail(hull(ball(z / 2), ball(z))), atanh_tail(Interval(z, 200))));
  }
  CHECK(to_interval(atanh_tail(Ball())).contains({1, 3}));
  for (const Ball& z : {ball({1, 2}), ball(-3), ball(1) / Ball()})
    CHECK(to_interval(atanh_tail(z)).is_nan());
}

TEST_CASE("Divergences hold the textbook formulas") {
  const auto textbook = [](Family family, const Rational& p, const Rational& q) {
    const auto fine = [](const Rational& x) { return Interval(x, 8000); };
    const auto xlog = [&](const Rational& a, const Rational& b) {
      return a == 0 ? fine(0) : fine(a) * log(fine(a / b));
    };
    if (family == Family::kBernoulli) return xlog(p, q) + xlog(1 - p, 1 - q);
    if (family == Family::kPoisson) return xlog(p, q) + fine(q - p);
    if (family == Family::kGaussian) return fine((p - q) * (p - q) / 2);
    if (family == Family::kGeometric) return xlog(p, q) - xlog(1 + p, 1 + q);
    return fine(p / q - 1) - log(fine(p / q));
  };
  Draws draws(5);
  for (int i = 0; i < 1500; ++i) {
    const Instance pair = draws.instance(draws.family(), 2);
    INFO(describe(pair));
    const Family family = pair.family();
    const Rational& p = pair.means()[0];
    const Rational& q = pair.means()[1];
    const Interval d = unit_divergence(family, p, q, 128);
    REQUIRE(has_digits(d, 33));
    REQUIRE(d.is_zero() == (p == q));
    REQUIRE(d.is_infinity() == (p != q && is_degenerate(family, q)));
    if (d.is_zero() || d.is_infinity()) continue;
    REQUIRE(overlap(d, textbook(family, p, q)));
    const Ball fast = unit_divergence(family, enclose_mean<Ball>(family, p, 96),
                                      enclose_mean<Ball>(family, q, 96), ball(q - p));
    REQUIRE(is_true_of(fast, unit_divergence(family, p, q, kFine)));
  }
}

TEST_CASE("An interval said to have digits keeps them when it is printed") {
  Draws draws(6);
  int narrow = 0;
  for (int i = 0; i < 4000; ++i) {
    const int digits = static_cast<int>(draws.between(1, 30));
    const Rational x = draws.any_sign(12);
    const Rational y = x * (1 + draws.fraction() * ten_to(draws.between(-1, 1) - digits));
    const Interval both = hull(Interval(x, 200), Interval(y, 200));
    const Enclosure ends = to_enclosure(both, digits);
    const Rational lo = parse_number(ends.lo);
    const Rational hi = parse_number(ends.hi);
    REQUIRE((lo <= std::min(x, y) && std::max(x, y) <= hi));
    if (!has_digits(both, digits)) continue;
    ++narrow;
    REQUIRE(hi - lo <= ten_to(1 - digits) * (x > 0 ? lo : -hi));
  }
  CHECK((narrow > 2000 && narrow < 4000));
}

TEST_CASE("A short number is rounded to the text that MPFR gives it at a high precision") {
  Draws draws(10);
  for (int i = 0; i < 12'000; ++i) {
    const int digits = static_cast<int>(draws.between(1, 20));
    const Rational nudge = 1 + ten_to(-draws.between(1, 40)) * draws.between(-1, 1);
    const Rational two_to = power(2, draws.between(0, 300));
    // Powers of ten and of two, their neighbours, and ties.
    const std::array values{draws.any_sign(90), ten_to(draws.between(-85, 20)) * nudge,
                            (i % 3 == 0 ? two_to : -1 / two_to) * nudge,
                            draws.between(-9999, 9999) / power(2, draws.between(0, 12))};
    const long bits = std::array{53, 64, 65, 127, 128}[i % 5];
    const Interval x = Interval(values[i % 4], bits).lower_end();
    const Interval same = x.with_precision(kFine);
    CAPTURE(rounded_down(same, 45), digits);
    REQUIRE(rounded_down(x, digits) == rounded_down(same, digits));
    REQUIRE(rounded_up(x, digits) == rounded_up(same, digits));
    REQUIRE(certified_digits(x, digits) == certified_digits(same, digits));
  }
}

TEST_CASE("A decimal is written as it was read, on both sides of a word's size") {
  for (const std::string text :
       {"0.5", "-12.25", "100000", "1e6", "0.000001", "1e-7", "-1.5e-27", "1e-28", "1e19", "1e20",
        "18446744073709551615", "18446744073709551616", "0.18446744073709551615", "1/3", "-7/30",
        "1.8446744073709551617", "7.450580596923828125e-9", "1.34217728e-19"}) {
    CHECK(parse_number(text).to_string() == text);
  }
}

TEST_CASE("Only digits that hold for the whole interval are shown") {
  CHECK(certified_digits(point("2/3"), 5) == "0.66667");
  CHECK(certified_digits(point("-2/3"), 1) == "-0.7");
  CHECK(certified_digits(range("7.9999999", "8.0000001"), 5) == "8.0000");
  CHECK(certified_digits(range("1.2341", "1.2344"), 15) == "1.234");
  CHECK(certified_digits(range("1.2341", "1.2359"), 15) == "1.2");
  CHECK(certified_digits(range("1.24999999", "1.25000001"), 2) == "1.25");
  CHECK(certified_digits(point("123456"), 3) == "1.23e5");
  CHECK(certified_digits(range("-1", "2"), 10'000) == "[-1.0, 2.0]");
  CHECK(certified_digits(Interval(), 5) == "0");
  CHECK(certified_digits(Interval::infinity(), 5) == "inf");
  CHECK(certified_digits(hull(point("1"), Interval::infinity()), 5) == "[1.0, inf]");
  CHECK(certified_digits(point("1/3", 34'000), 10'000) == "0." + std::string(10'000, '3'));
}

}  // namespace
}  // namespace armbound::test
