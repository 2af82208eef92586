// All the shots of one aim, as the target sees them.
#pragma once

#include <cmath>
#include <optional>

#include "../cast/track.hpp"
#include "scatter.hpp"

namespace arcshot::detail {

/// A point with a steady acceleration, from the moment of the shot.
struct moving_point {
  vec position;
  vec velocity;
  vec acceleration;

  [[nodiscard]] vec position_at(double time) const {
    return position + (velocity + acceleration * (time / 2)) * time;
  }
  [[nodiscard]] vec velocity_at(double time) const { return velocity + acceleration * time; }

  /// A point of a flight, relative to this one.
  [[nodiscard]] waypoint relative(const waypoint& now) const {
    return {now.time, now.position - position_at(now.time), now.velocity - velocity_at(now.time)};
  }
};

/// A shot at one moment, relative to the target.
struct passage : waypoint {
  vec acceleration;

  /// A little later, if the acceleration holds.
  [[nodiscard]] ARCSHOT_INLINE passage after(double wait) const {
    return {{time + wait, position + (velocity + acceleration * (wait / 2)) * wait,
             velocity + acceleration * wait},
            acceleration};
  }
};

/// The wait until a passage goes through the plane at the origin against `normal`, if it ever does.
inline std::optional<double> wait_for_plane(const passage& now, const vec& normal) {
  const double height = dot(now.position, normal);
  const double closing = -dot(now.velocity, normal);
  const double pull = -dot(now.acceleration, normal);
  const double squared = square(closing) + 2 * pull * height;
  if (squared <= 0 || (closing <= 0 && pull <= 0)) return std::nullopt;
  return closing > 0 ? 2 * height / (closing + sqrt(squared)) : (sqrt(squared) - closing) / pull;
}

template <any_flight Flight>
struct pattern {
  typename Flight::physics_type physics;
  scatter shots;
  moving_point target;
  double time = 0;  ///< s: about when the shots arrive
  double end = 0;   ///< s: no later hit counts
  double width =
      0;  ///< About the standard deviation of the shots at the target, in height if they vary in that.

  [[nodiscard]] Flight fly(const deviation& off) const {
    return {physics, shots.launch_with<scalar_of<Flight>>(off), nullptr};
  }

  [[nodiscard]] departure departure_with(const deviation& off) const {
    return physics.motion.departure_of(shots.launch_with<double>(off), Flight::physics_type::has_force);
  }

  /// To the tolerance, where a back end would be far more exact.
  result<state<double>> state_at(const departure& start, double when) const {
    if constexpr (requires { physics.state_at(start, when, 1.0); }) {
      return physics.state_at(start, when, 0.25);
    } else {
      return physics.state_at(start, when);
    }
  }

  /// A path of ticks has corners, but the pattern as a whole does not. So the velocity is that of the smooth
  /// curve through the corners.
  result<passage> passage_at(const departure& start, double when) const {
    // On a corner, the velocity might be that of either tick.
    const double tick = physics.corner_time();
    const double ticks = tick > 0 ? std::floor(when / tick) : 0;
    if (tick > 0) when = clamped(when, (ticks + 0.01) * tick, (ticks + 0.99) * tick);
    const result<state<double>> now = state_at(start, when);
    if (!now) return now.error();
    const vec position = start.muzzle + now->position;
    const vec acceleration = physics.acceleration(start, {position, now->velocity}, when);
    const double past_middle = tick > 0 ? when - (ticks + 0.5) * tick : 0;
    return passage{target.relative({when, position, now->velocity + acceleration * past_middle}),
                   acceleration - target.acceleration};
  }
};

}  // namespace arcshot::detail
