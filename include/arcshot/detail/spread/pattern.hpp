// All the shots of one aim, as the target sees them.
#pragma once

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
  [[nodiscard]] passage after(double wait) const {
    return {{time + wait, position + (velocity + acceleration * (wait / 2)) * wait,
             velocity + acceleration * wait},
            acceleration};
  }
};

template <any_flight Flight>
struct pattern {
  typename Flight::physics_type physics;
  scatter shots;
  moving_point target;
  double time = 0;  ///< s: about when the shots arrive
  double end = 0;   ///< s: no later hit counts

  [[nodiscard]] Flight fly(const deviation& off) const {
    return {physics, shots.launch_with<scalar_of<Flight>>(off), nullptr};
  }

  [[nodiscard]] departure departure_with(const deviation& off) const {
    return physics.motion.departure_of(shots.launch_with<double>(off), Flight::physics_type::has_force);
  }

  [[nodiscard]] passage passage_of(const departure& start, const state<double>& now, double when) const {
    const vec position = start.muzzle + now.position;
    return {target.relative({when, position, now.velocity}),
            physics.acceleration(start, {position, now.velocity}, when) - target.acceleration};
  }

  result<passage> passage_at(const departure& start, double when) const {
    const result<state<double>> now = physics.state_at(start, when);
    if (!now) return now.error();
    return passage_of(start, *now, when);
  }
};

}  // namespace arcshot::detail
