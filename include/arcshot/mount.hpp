// A gun on a pivot, on a hull that may tilt: `solver.aim(request, mount)`.
#pragma once

#include <cmath>
#include <numbers>

#include "request.hpp"

namespace arcshot {

template <scalar T = double>
struct mounted_solution : firing_solution<T> {
  vec3<T> muzzle;          ///< When the shot leaves.
  vec3<T> from;            ///< The muzzle less `launch_height`: the `from` of a `launch`.
  vec3<T> hull_direction;  ///< `direction` as the hull's right, forward and up.
  T delay = 0;  ///< s from now until the shot leaves: the request's `delay`, or longer if the mount must turn

  /// Above the hull's deck, from -90 to 90 degrees.
  [[nodiscard]] angle hull_elevation() const { return detail::elevation_of(detail::widen(hull_direction)); }

  /// To the right of the hull's forward, from -180 to 180 degrees.
  [[nodiscard]] angle traverse() const {
    const angle turn = detail::heading_of(detail::widen(hull_direction));
    return turn > degrees(180) ? turn - degrees(360) : turn;
  }
};

template <scalar T = double>
struct mount {
  /// m to the hull's right, forward and up, from the request's `from` raised by the weapon's `launch_height`.
  vec3<T> pivot{};
  T barrel_length = 0;  ///< m from the pivot to the muzzle

  // The limits are those of the sight, which tilts with the hull.
  angle lowest = degrees(-90);
  angle highest = degrees(90);
  /// The traverse runs clockwise from here to `rightmost`; 0 is the hull's forward. A rear gun has 135 to
  /// 225.
  angle leftmost = degrees(-180);
  angle rightmost = degrees(180);

  // The hull, in the caller's coordinates and of any length. Zero means the environment's forward, or its up.
  vec3<T> forward{};
  vec3<T> up{};

  // How far the mount turns in a second, on both axes at once. Zero means that it takes no time.
  angle traverse_rate{};
  angle elevation_rate{};
  // Where it points now, as a solution's `traverse()` and `hull_elevation()`.
  angle present_traverse{};
  angle present_elevation{};

  /// The elevation within the limits that is nearest to `wanted`.
  [[nodiscard]] constexpr angle nearest_elevation(angle wanted) const {
    return radians(detail::clamped(wanted.radians(), lowest.radians(), highest.radians()));
  }

  /// The traverse from `leftmost` to `rightmost` that is nearest to `wanted`, either way round.
  [[nodiscard]] angle nearest_traverse(angle wanted) const {
    const double middle = (leftmost + rightmost).radians() / 2;
    const double turn = middle + std::remainder(wanted.radians() - middle, 2 * std::numbers::pi);
    return radians(detail::clamped(turn, leftmost.radians(), rightmost.radians()));
  }
};

/// The launch that fires a solution, from the muzzle.
template <scalar T>
constexpr launch<T> launch_of(const request<T>& /*wanted*/, const mounted_solution<T>& shot) {
  return {shot.from, shot.velocity, shot.direction};
}

/// s from now until a solution is fired.
template <scalar T>
constexpr T delay_of(const request<T>& wanted, const firing_solution<T>& /*shot*/) {
  return wanted.delay;
}

template <scalar T>
constexpr T delay_of(const request<T>& /*wanted*/, const mounted_solution<T>& shot) {
  return shot.delay;
}

}  // namespace arcshot
