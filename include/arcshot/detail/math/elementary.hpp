// Exponentials, logarithms and trigonometry from arithmetic alone, to a few units in the last place. Those of
// <cmath> round differently from one library or processor to the next, which would break lockstep.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numbers>
#include <type_traits>

#include "checks.hpp"

namespace arcshot::detail {

/// (e^x - 1 - x) / x^2 by its Taylor series: good to 1e-14 for |x| <= 0.5, and too small for any x > 0.
/// `Pack` is `Real`, or a pack of it.
/// Only the last step waits for x, which may be the root of `squared`.
template <real Real, class Pack = Real>
ARCSHOT_INLINE constexpr Pack exp_remainder(std::type_identity_t<Pack> x,
                                            std::type_identity_t<Pack> squared) {
  const auto two_terms = [squared](double first, double second) {
    return constant<Real>(1 / first) + squared * constant<Real>(1 / second);
  };
  const Pack x4 = squared * squared;
  const Pack even = two_terms(2, 24) + x4 * (two_terms(720, 40320) + x4 * two_terms(3628800, 479001600));
  const Pack odd = two_terms(6, 120) + x4 * (two_terms(5040, 362880) + x4 * two_terms(39916800, 6227020800));
  return even + x * odd;
}

template <real Real, class Pack = Real>
ARCSHOT_INLINE constexpr Pack exp_remainder(std::type_identity_t<Pack> x) {
  return exp_remainder<Real, Pack>(x, x * x);
}

/// The sum of `terms[n] x^n`. The even and the odd terms are two chains of Horner's rule, which run side by
/// side.
template <std::size_t Count>
  requires(Count % 2 == 0)
ARCSHOT_INLINE constexpr double polynomial(const std::array<double, Count>& terms, double x) {
  const double squared = x * x;
  double even = terms[Count - 2], odd = terms[Count - 1];
  ARCSHOT_UNROLL
  for (std::size_t n = Count - 2; n > 0; n -= 2) {
    even = even * squared + terms[n - 2];
    odd = odd * squared + terms[n - 1];
  }
  return even + odd * x;
}

/// (atanh(s) - s) / s^3 as a series in s^2, for |s| <= 0.172. With -s^2 it is (s - atan(s)) / s^3.
inline constexpr std::array<double, 10> odd_reciprocals{1. / 3,  1. / 5,  1. / 7,  1. / 9,  1. / 11,
                                                        1. / 13, 1. / 15, 1. / 17, 1. / 19, 1. / 21};

// A constant in two parts, the first so short that its whole multiples are exact (Cody and Waite).
// NOLINTNEXTLINE(modernize-use-std-numbers)
inline constexpr double ln2_high = 0x1.62e42feep-1, ln2_low = 0x1.a39ef35793c76p-33;
inline constexpr double half_pi_high = 0x1.921fb544p+0, half_pi_low = 0x1.0b4611a626331p-34;

inline constexpr int exponent_bias = 1023;
inline constexpr unsigned fraction_bits = 52;

/// For |x| < 2^31.
constexpr int nearest_whole(double x) { return static_cast<int>(x + (x < 0 ? -0.5 : 0.5)); }

/// Below 1e-307 it gives 0, and above 1e307 the greatest `double`.
constexpr double exp(double x) {
  constexpr double largest_exponent = 708;
  if (!is_within(x, largest_exponent)) return x > 0 ? (std::numeric_limits<double>::max)() : larger(0.0, x);
  const int doublings = nearest_whole(x * std::numbers::log2e);
  const double rest = (x - doublings * ln2_high) - doublings * ln2_low;
  const auto power =
      std::bit_cast<double>(static_cast<std::uint64_t>(doublings + exponent_bias) << fraction_bits);
  return power * (1 + (rest + square(rest) * exp_remainder<double>(rest)));
}

/// e^x - 1
constexpr double expm1(double x) {
  return is_within(x, std::numbers::ln2 / 2) ? x + square(x) * exp_remainder<double>(x) : exp(x) - 1;
}

/// ln(1 + x) = 2 atanh(x / (2 + x)), for 1 + x from 1 / sqrt(2) to sqrt(2).
constexpr double log_near_one(double x) {
  const double s = x / (2 + x);
  return x - s * (x - 2 * square(s) * polynomial(odd_reciprocals, square(s)));
}

/// Up to 1e-307, zero and negative numbers included, it gives the logarithm of about that.
constexpr double log(double x) {
  const auto bits = std::bit_cast<std::int64_t>(larger((std::numeric_limits<double>::min)(), x));
  const std::int64_t doublings =
      (bits - std::bit_cast<std::int64_t>(std::numbers::sqrt2 / 2)) >> fraction_bits;
  const auto rest = std::bit_cast<double>(static_cast<std::uint64_t>(bits) -
                                          (static_cast<std::uint64_t>(doublings) << fraction_bits));
  const auto count = static_cast<double>(doublings);
  return count * ln2_high + (log_near_one(rest - 1) + (count * ln2_low + x * 0));  // x * 0 keeps a NaN
}

/// ln(1 + x)
constexpr double log1p(double x) {
  return x > std::numbers::sqrt2 / 2 - 1 && x < std::numbers::sqrt2 - 1 ? log_near_one(x) : log(1 + x);
}

/// For a base that is not negative. The error grows with the result's logarithm.
constexpr double pow(double base, double exponent) {
  return base == 0 && exponent > 0 ? 0 : exp(exponent * log(base));
}

struct sine_and_cosine {
  double sine;
  double cosine;
};

inline sine_and_cosine sin_cos(double in_radians) {
  // Taylor's series in x^2, for |x| <= pi / 4: that of (sin x - x) / x^3, and that of (cos x - 1) / x^2.
  constexpr auto series_from = [](double order, double term) {
    std::array<double, 8> terms{};
    for (double& each : terms) {
      each = term;
      term /= -(order + 1) * (order + 2);
      order += 2;
    }
    return terms;
  };
  static constexpr auto sine_terms = series_from(3, -1. / 6), cosine_terms = series_from(2, -1. / 2);
  constexpr double most_exact = 1e6;  // radians: the multiples of `half_pi_high` are exact up to here
  if (!is_within(in_radians, most_exact)) in_radians = std::remainder(in_radians, 2 * std::numbers::pi);
  if (!is_within(in_radians, most_exact)) return {in_radians, in_radians};
  const int quarters = nearest_whole(in_radians * (2 * std::numbers::inv_pi));
  const double x = (in_radians - quarters * half_pi_high) - quarters * half_pi_low;
  const double sine = x + x * square(x) * polynomial(sine_terms, square(x));
  const double cosine = 1 + square(x) * polynomial(cosine_terms, square(x));
  const auto quadrant = static_cast<unsigned>(quarters) % 4;
  const double sign = quadrant < 2 ? 1 : -1;
  if (quadrant % 2 == 0) return {sign * sine, sign * cosine};
  return {sign * cosine, -sign * sine};
}

inline double sin(double in_radians) { return sin_cos(in_radians).sine; }
inline double cos(double in_radians) { return sin_cos(in_radians).cosine; }
inline double tan(double in_radians) {
  const auto [sine, cosine] = sin_cos(in_radians);
  return sine / cosine;
}

/// The angle of the point (x, y), from -pi to pi. That of (0, 0) is 0.
inline double atan2(double y, double x) {
  static constexpr std::array<double, 5> atan_of_quarters{0, 0.24497866312686414, 0.4636476090008061,
                                                          0.6435011087932844, std::numbers::pi / 4};
  const bool is_steep = abs(y) > abs(x);
  if (!is_steep && x == 0) return y;
  const double slope = is_steep ? abs(x / y) : abs(y / x);
  if (!is_within(slope, 1)) return slope;
  const int quarters = nearest_whole(4 * slope);
  const double s = (4 * slope - quarters) / (4 + slope * quarters);
  double turn = atan_of_quarters[static_cast<std::size_t>(quarters)] +
                (s - s * square(s) * polynomial(odd_reciprocals, -square(s)));
  if (is_steep) turn = std::numbers::pi / 2 - turn;
  return std::copysign(x < 0 ? std::numbers::pi - turn : turn, y);
}

}  // namespace arcshot::detail
