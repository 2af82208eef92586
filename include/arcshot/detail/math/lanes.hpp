// As many doubles as one register holds, so that a single aim works on several quadrature nodes at once.
// Compilers do not vectorise std::sqrt under default flags, which is why this is spelled out.
#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <type_traits>

#include "real.hpp"

namespace arcshot::detail {

/// Any other number type is its own pack, of one element.
template <real Real>
struct packing {
  using pack = Real;
  static constexpr std::size_t width = 1;

  static pack load(const double* values) { return constant<Real>(*values); }
  static pack join(const Real* values) { return *values; }
  static pack spread(Real value) { return value; }
  static Real element(pack values, std::size_t /*index*/) { return values; }
  static Real sum(pack values) { return values; }
  static pack root(pack values) { return sqrt(values); }
  static pack choose(const mask<Real>& condition, pack yes, pack no) { return select(condition, yes, no); }
};

#if defined(__GNUC__) && (defined(__SSE2__) || defined(__aarch64__) || defined(__wasm_simd128__))

using two_doubles = double __attribute__((vector_size(16)));
using four_doubles = double __attribute__((vector_size(32)));

/// The width is in the type, so that files built with different -m flags do not share these functions.
template <class Vector>
struct vector_packing {
  using pack = Vector;
  static constexpr std::size_t width = sizeof(pack) / sizeof(double);

  ARCSHOT_INLINE static pack load(const double* values) {
    pack loaded;
    std::memcpy(&loaded, values, sizeof loaded);
    return loaded;
  }
  /// For values that were just computed one by one, which a load would have to wait for.
  ARCSHOT_INLINE static pack join(const double* v) {
    if constexpr (width == 8) {
      return pack{v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]};
    } else if constexpr (width == 4) {
      return pack{v[0], v[1], v[2], v[3]};
    } else {
      return pack{v[0], v[1]};
    }
  }
  ARCSHOT_INLINE static pack spread(double value) { return value - pack{}; }
  ARCSHOT_INLINE static double element(pack values, std::size_t index) { return values[index]; }
  ARCSHOT_INLINE static pack choose(decltype(pack{} < pack{}) condition, pack yes, pack no) {
    return condition ? yes : no;
  }
  ARCSHOT_INLINE static double sum(pack values) {
    if constexpr (width == 2) {
      return values[0] + values[1];
    } else {
      using half = std::conditional_t<width == 8, four_doubles, two_doubles>;
      struct halves {
        half first, second;
      };
      const auto [first, second] = std::bit_cast<halves>(values);
      return vector_packing<half>::sum(first + second);
    }
  }
  ARCSHOT_INLINE static pack root(pack values) {
#if __has_builtin(__builtin_elementwise_sqrt)
    return __builtin_elementwise_sqrt(values);
#elif defined(__AVX__)
    if constexpr (width == 8) {
      constexpr int all_lanes = -1, usual_rounding = 4;
      return __builtin_ia32_sqrtpd512_mask(values, values, all_lanes, usual_rounding);
    } else {
      return __builtin_ia32_sqrtpd256(values);
    }
#elif defined(__SSE2__)
    return __builtin_ia32_sqrtpd(values);
#else
    return pack{sqrt(values[0]), sqrt(values[1])};
#endif
  }
};

#if defined(__AVX512F__)
using double_vector = double __attribute__((vector_size(64)));
#elif defined(__AVX__)
using double_vector = four_doubles;
#else
using double_vector = two_doubles;
#endif
using double_packing = vector_packing<double_vector>;

#else
using double_packing = packing<double>;
#endif

/// The sum of eight values. Like `sum`, it adds the second half to the first until one is left, so that every
/// width of register rounds alike.
template <class Packing>
ARCSHOT_INLINE auto sum_of_eight(const typename Packing::pack* parts) {
  if constexpr (Packing::width == 8) {
    return Packing::sum(parts[0]);
  } else if constexpr (Packing::width == 4) {
    return Packing::sum(parts[0] + parts[1]);
  } else if constexpr (Packing::width == 2) {
    return Packing::sum((parts[0] + parts[2]) + (parts[1] + parts[3]));
  } else {
    return ((parts[0] + parts[4]) + (parts[2] + parts[6])) + ((parts[1] + parts[5]) + (parts[3] + parts[7]));
  }
}

template <real Real>
using packing_of = std::conditional_t<std::same_as<Real, double>, double_packing, packing<Real>>;

// A square root and a quotient that are rounded as IEEE 754 says, in lanes too. On ARM, xsimd only estimates
// them for `float`.
template <real Real>
ARCSHOT_INLINE Real rounded_root(Real value) {
  return sqrt(value);
}

template <real Real>
ARCSHOT_INLINE Real rounded_quotient(Real dividend, Real divisor) {
  return dividend / divisor;
}

#if defined(__GNUC__) && defined(__aarch64__)
using four_floats = float __attribute__((vector_size(16)));

template <class Lanes>
concept neon_floats = real<Lanes> && is_single<Lanes> && sizeof(Lanes) == sizeof(four_floats);

template <neon_floats Lanes>
ARCSHOT_INLINE Lanes rounded_root(Lanes value) {
  auto lanes = std::bit_cast<four_floats>(value);
  asm("fsqrt %0.4s, %0.4s" : "+w"(lanes));
  return std::bit_cast<Lanes>(lanes);
}

template <neon_floats Lanes>
ARCSHOT_INLINE Lanes rounded_quotient(Lanes dividend, Lanes divisor) {
  return std::bit_cast<Lanes>(std::bit_cast<four_floats>(dividend) / std::bit_cast<four_floats>(divisor));
}
#endif

}  // namespace arcshot::detail
