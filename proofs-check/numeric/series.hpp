#pragma once

namespace armbound {

/// How many terms `atanh_tail` takes. Requires z.exponent() <= -1.
template <class Enclosing>
long atanh_terms(const Enclosing& z) {
  return z.precision() / (-2 * z.exponent()) + 1;
}

/// (atanh z - z) / z^3 = 1/3 + z^2/5 + z^4/7 + ..., for an Interval; a Ball has its own.
/// Requires z.exponent() <= -1, that is |z| < 1/2.
template <class Enclosing>
Enclosing atanh_tail(const Enclosing& z) {
  const long bits = z.precision();
  const Enclosing z2 = square(z);
  // What follows any term, divided by its power of z, lies between 0 and 1 / (3 (1 - z^2)) < 1.
  Enclosing sum = hull(Enclosing(0, bits), Enclosing(1, bits));
  for (long k = atanh_terms(z); k-- > 0;) sum = sum * z2 + Enclosing::reciprocal(2 * k + 3, bits);
  return sum;
}

}  // namespace armbound
