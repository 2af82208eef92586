// Operations on one number, named as they are on SIMD lanes, so that a kernel is written once for both.
#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <type_traits>

#if defined(__GNUC__)
#define ARCSHOT_INLINE [[gnu::always_inline]] inline
#define ARCSHOT_INLINE_LAMBDA __attribute__((always_inline))
#define ARCSHOT_NOINLINE [[gnu::noinline]]
#define ARCSHOT_UNROLL _Pragma("GCC unroll 8")
#else
#define ARCSHOT_INLINE inline
#define ARCSHOT_INLINE_LAMBDA
#define ARCSHOT_NOINLINE
#define ARCSHOT_UNROLL
#endif

namespace arcshot {

/// The number types of the interface. Whichever is chosen, one aim or flight is computed in `double`.
template <class T>
concept scalar = std::same_as<T, float> || std::same_as<T, double>;

/// A scalar, or SIMD lanes of scalars.
template <class Real>
concept real = std::constructible_from<Real, float> && requires(Real a) {
  { a* a + a / a - a } -> std::convertible_to<Real>;
};

namespace detail {

using std::abs;

#if defined(__GNUC__) && defined(__SSE2__)
/// std::sqrt keeps a call to set errno, around which a kernel has to save its registers.
template <scalar T>
ARCSHOT_INLINE T sqrt(T value) {
  using pair = double __attribute__((vector_size(16)));
  if constexpr (std::same_as<T, double>) {
    return __builtin_ia32_sqrtsd(pair{value, value})[0];
  } else {
    return std::sqrt(value);
  }
}
#else
using std::sqrt;
#endif

/// Hides where a number came from, at the cost of no instruction. When g++ 12 vectorises two conversions from
/// `double` to `float` and back, it leaves both out, and the rounding with them.
template <std::floating_point T>
ARCSHOT_INLINE T opaque(T value) {
#if defined(__GNUC__) && !defined(__clang__) && defined(__SSE2__)
  __asm__("" : "+x"(value));
#elif defined(__GNUC__) && !defined(__clang__)
  __asm__("" : "+g"(value));
#endif
  return value;
}

/// `value` as a `To`, which stays rounded if it is widened again.
template <std::floating_point To, class From>
ARCSHOT_INLINE constexpr To rounded(From value) {
  const auto result = static_cast<To>(value);
  if constexpr (sizeof(To) < sizeof(From)) {
    if (!std::is_constant_evaluated()) return opaque(result);
  }
  return result;
}

/// `value` in every lane.
template <real Real>
constexpr Real constant(double value) {
  if constexpr (scalar<Real>) {
    return static_cast<Real>(value);
  } else {
    return Real(static_cast<typename Real::value_type>(value));
  }
}

/// Whether each lane is a `float`.
template <real Real>
inline constexpr bool is_single =
    std::same_as<Real, float> || requires { requires std::same_as<typename Real::value_type, float>; };

template <real Real>
constexpr double first_lane(Real values) {
  if constexpr (scalar<Real>) {
    return values;
  } else {
    return values.get(0);
  }
}

/// What comparing two `Real`s gives: `bool`, or one for each lane.
template <real Real>
using mask = decltype(Real{} < Real{});

template <scalar T>
constexpr T select(bool condition, T yes, T no) {
  return condition ? yes : no;
}
constexpr bool any(bool condition) { return condition; }
constexpr bool all(bool condition) { return condition; }

// Windows defines `min` and `max` as macros.
template <real Real>
constexpr Real smaller(Real a, Real b) {
  return select(a < b, a, b);
}
template <real Real>
constexpr Real larger(Real a, Real b) {
  return select(a > b, a, b);
}
template <real Real>
constexpr Real clamped(Real value, Real lowest, Real highest) {
  return smaller(larger(value, lowest), highest);
}
template <real Real>
constexpr Real square(Real value) {
  return value * value;
}

}  // namespace detail
}  // namespace arcshot
