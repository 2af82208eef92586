// A position, velocity or direction, and the state of something that moves.
#pragma once

#include "detail/math/checks.hpp"
#include "detail/math/foreign_vector.hpp"

namespace arcshot {

template <real T>
struct vec3 {
  T x{}, y{}, z{};

  constexpr vec3() = default;
  constexpr vec3(T first, T second, T third) : x{first}, y{second}, z{third} {}

  /// From a game's own vector: glm, Eigen, Bullet, or any with `x, y, z` or `X, Y, Z`. A 2D one gets z = 0.
  template <detail::vector_like Vector>
    requires scalar<T> && detail::fits_in<Vector, T>
  constexpr vec3(const Vector& other) {
    const auto [first, second, third] = detail::components_of(other);
    *this = {static_cast<T>(first), static_cast<T>(second), static_cast<T>(third)};
  }

  // The compiler quotes the line that it refuses, so each says why.
  template <detail::vector_like Vector>
    requires(scalar<T> && !detail::game_vector<Vector>)
  vec3(const Vector&) = delete;  // Only a vector of 2 or 3 components converts.
  template <detail::vector_like Vector>
    requires(scalar<T> && detail::game_vector<Vector> && !detail::fits_in<Vector, T>)
  vec3(const Vector&) = delete;  // This would lose precision: use double, or narrow the vector yourself.

  /// As a game's own vector, rounded to its precision. A 2D one gets x and y.
  template <detail::game_vector Vector>
    requires std::floating_point<detail::component_of<Vector>>
  [[nodiscard]] constexpr Vector as() const {
    using number = detail::component_of<Vector>;
    return detail::from_components<Vector>(detail::rounded<number>(x), detail::rounded<number>(y),
                                           detail::rounded<number>(z));
  }

  // In a large file g++ stops inlining the sums of lanes unless told to, which slows a batch by a third.
  ARCSHOT_INLINE friend constexpr vec3 operator+(const vec3& a, const vec3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  ARCSHOT_INLINE friend constexpr vec3 operator-(const vec3& a, const vec3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  friend constexpr vec3 operator-(const vec3& a) { return {-a.x, -a.y, -a.z}; }
  friend constexpr vec3 operator*(const vec3& a, T factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
  }
  friend constexpr vec3 operator*(T factor, const vec3& a) { return a * factor; }
  friend constexpr vec3 operator/(const vec3& a, T divisor) { return a * (T(1) / divisor); }
  constexpr vec3& operator+=(const vec3& other) { return *this = *this + other; }
  constexpr vec3& operator-=(const vec3& other) { return *this = *this - other; }
  friend constexpr bool operator==(const vec3& a, const vec3& b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
  }
};

template <real T>
ARCSHOT_INLINE constexpr T dot(const vec3<T>& a, const vec3<T>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <real T>
constexpr vec3<T> cross(const vec3<T>& a, const vec3<T>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <real T>
ARCSHOT_INLINE constexpr T length_squared(const vec3<T>& a) {
  return dot(a, a);
}

template <real T>
ARCSHOT_INLINE T length(const vec3<T>& a) {
  using detail::sqrt;
  return sqrt(dot(a, a));
}

/// `a` at length 1, or `otherwise` if it has no length.
template <scalar T>
vec3<T> normalized(const vec3<T>& a, const vec3<T>& otherwise = {}) {
  const T size = length(a);
  return size > T(1e-18) ? a / size : otherwise;
}

/// The same vector in another number type.
template <real To, scalar From>
constexpr vec3<To> vec_cast(const vec3<From>& a) {
  if constexpr (scalar<To>) {
    return {detail::rounded<To>(a.x), detail::rounded<To>(a.y), detail::rounded<To>(a.z)};
  } else {
    return {detail::constant<To>(a.x), detail::constant<To>(a.y), detail::constant<To>(a.z)};
  }
}

/// Lanes stay as they are, or go into a type that holds several sets of them.
template <real To, real From>
  requires(!scalar<From>)
constexpr vec3<To> vec_cast(const vec3<From>& a) {
  return {To(a.x), To(a.y), To(a.z)};
}

namespace detail {

using vec = vec3<double>;

template <scalar T>
constexpr vec widen(const vec3<T>& a) {
  return vec_cast<double>(a);
}

template <scalar T>
constexpr bool is_sane(const vec3<T>& a) {
  return is_sane(double{a.x}) && is_sane(double{a.y}) && is_sane(double{a.z});
}

template <real Real>
constexpr vec3<Real> select(const mask<Real>& condition, const vec3<Real>& yes, const vec3<Real>& no) {
  return {select(condition, yes.x, no.x), select(condition, yes.y, no.y), select(condition, yes.z, no.z)};
}

}  // namespace detail
// Where something is, and how it moves.
template <real T>
struct state {
  vec3<T> position;
  vec3<T> velocity;
};

}  // namespace arcshot
