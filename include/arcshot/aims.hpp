// The other ways to aim: with the speed free, for reach, and at a target on any path.
#pragma once

#include <concepts>
#include <optional>
#include <type_traits>

#include "detail/calls/other_aims.hpp"
#include "solver.hpp"

namespace arcshot {

// These five choose the launch speed, and give it in `firing_solution::speed`. They ignore
// `weapon.init_speed` and `request.arc`. Where several launches would do, the answer is the one that hits
// first.

struct free_speed_options {
  double max_speed = 1e12;  ///< m/s. If only a faster launch would do, the aim is `out_of_range`.
};

/// The launch that hits `time` seconds after the shot. The time is given, so no root finder runs.
template <scalar T, class... Parts>
result<firing_solution<T>> aim_for_time(const solver<T, Parts...>& gun,
                                        const std::type_identity_t<request<T>>& wanted,
                                        std::type_identity_t<T> time,
                                        const free_speed_options& options = {}) {
  ARCSHOT_CHECK_RANGE(time, 1e-9, 1e9);
  return detail::aim_freely(gun, wanted, options, [&](const auto& physics, const auto& task) {
    return detail::time_goal{{physics.motion, task}, time};
  });
}

/// The launch that tops out at `height`, a coordinate along the up axis, and then comes down on the target.
template <scalar T, class... Parts>
result<firing_solution<T>> aim_for_apex(const solver<T, Parts...>& gun,
                                        const std::type_identity_t<request<T>>& wanted,
                                        std::type_identity_t<T> height,
                                        const free_speed_options& options = {}) {
  ARCSHOT_CHECK_FINITE(height);
  return detail::aim_freely(gun, wanted, options, [&](const auto& physics, const auto& task) {
    return detail::apex_goal{physics, task, height - dot(task.muzzle, physics.motion.up)};
  });
}

/// The launch that hits with the barrel at `elevation`.
template <scalar T, class... Parts>
result<firing_solution<T>> aim_at_elevation(const solver<T, Parts...>& gun,
                                            const std::type_identity_t<request<T>>& wanted, angle elevation,
                                            const free_speed_options& options = {}) {
  if (!detail::is_slanted(elevation))
    return detail::invalid("elevation must be between -90 and 90 degrees, and not vertical.");
  return detail::aim_freely(gun, wanted, options, [&](const auto& physics, const auto& task) {
    return detail::elevation_goal{physics.motion, task, elevation.radians()};
  });
}

/// The launch that arrives `descent` below level, over the ground. A negative one arrives still rising.
template <scalar T, class... Parts>
result<firing_solution<T>> aim_for_descent(const solver<T, Parts...>& gun,
                                           const std::type_identity_t<request<T>>& wanted, angle descent,
                                           const free_speed_options& options = {}) {
  if (!detail::is_slanted(descent))
    return detail::invalid("descent must be between -90 and 90 degrees, and not vertical.");
  return detail::aim_freely(gun, wanted, options, [&](const auto& physics, const auto& task) {
    return detail::arrival_goal{physics.motion, task, -descent.radians()};
  });
}

/// The slowest launch that hits.
template <scalar T, class... Parts>
result<firing_solution<T>> aim_with_least_speed(const solver<T, Parts...>& gun,
                                                const std::type_identity_t<request<T>>& wanted,
                                                const free_speed_options& options = {}) {
  return detail::aim_freely(gun, wanted, options, [](const auto& physics, const auto& task) {
    return detail::least_speed_goal{physics.motion, task};
  });
}

template <scalar T = double>
struct reach_request {
  vec3<T> from{};  ///< The muzzle is the weapon's `launch_height` above this.
  /// Of the line that the shot is to end on; in a crosswind the barrel points off it. By default it is the
  /// axes' `forward()`.
  std::optional<angle> heading{};
  T height = 0;  ///< Of that line: a coordinate along the up axis.
  vec3<T> shooter_velocity{};
};

template <scalar T = double>
struct reach {
  firing_solution<T> shot;  ///< It gets to `position`.
  vec3<T> position;
  T distance = 0;  ///< m from the muzzle: level for a range, upward for a height
};

/// The farthest point along a heading, at a height, that the weapon can hit.
template <scalar T, class... Parts>
result<reach<T>> greatest_range(const solver<T, Parts...>& gun,
                                const std::type_identity_t<reach_request<T>>& wanted = {}) {
  return detail::find_greatest_range<reach<T>>(gun, wanted);
}

/// The highest point that the weapon can hit within `max_flight_time`. The request's heading and height play
/// no part.
template <scalar T, class... Parts>
result<reach<T>> greatest_height(const solver<T, Parts...>& gun,
                                 const std::type_identity_t<reach_request<T>>& wanted = {}) {
  return detail::find_greatest_height<reach<T>>(gun, wanted);
}

/// It is no `firing_solution`, so that it cannot be passed on as a hit.
template <scalar T = double>
struct attempt {
  bool hits = false;
  firing_solution<T> shot;  ///< It gets to `position`.
  vec3<T> position;
  T shortfall = 0;  ///< m from `position` to where the target is by then
};

/// As `gun.aim(wanted)` if the target is in range. If not, the shot that gets the greatest share of the way
/// along the straight line from the muzzle to the target.
template <scalar T, class... Parts>
result<attempt<T>> closest_shot(const solver<T, Parts...>& gun,
                                const std::type_identity_t<request<T>>& wanted) {
  return detail::find_closest_shot<attempt<T>>(gun, wanted);
}

/// `path(seconds from now)` is where the target will be, in the caller's coordinates and vector type.
template <class Path, class T = double>
concept target_path = requires(const Path& path, T time) {
  { path(time) } -> std::convertible_to<vec3<double>>;
};

/// As `gun.aim(wanted, turret)`, but `path` takes the place of `to`, `target_velocity` and
/// `target_acceleration`. It is asked about times from `delay` to `max_flight_time` after the shot, in any
/// order, and none after `target_lifetime`.
template <scalar T, class... Parts, target_path<T> Path>
aim_result<mounted_solution<T>> aim_at_path(const solver<T, Parts...>& gun,
                                            const std::type_identity_t<request<T>>& wanted, const Path& path,
                                            const std::type_identity_t<mount<T>>& turret = {}) {
  return detail::aim_after_turning(
      wanted, turret, [&](const request<T>& later) { return detail::aim_along(gun, later, path, turret); });
}

}  // namespace arcshot
