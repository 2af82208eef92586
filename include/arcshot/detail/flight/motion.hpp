// The law of motion: dv/dt = gravity - (air_friction |v - wind| + linear_drag) (v - wind).
#pragma once

#include "../../environment.hpp"
#include "../../request.hpp"
#include "../model/force_parts.hpp"

namespace arcshot::detail {

/// The law in the frame of the air, where there is no wind.
template <real Real>
struct still_air {
  Real air_friction = Real(0);
  Real linear_drag = Real(0);
  Real gravity = Real(0);  ///< Not negative.
  vec3<Real> rise;         ///< The unit vector against gravity: up, unless the weapon falls another way.

  /// 1/s: the share of its air velocity that a shot loses each second.
  [[nodiscard]] Real drag_rate(Real air_speed) const { return air_friction * air_speed + linear_drag; }

  /// 1/s: about how fast a fall nears its terminal speed.
  [[nodiscard]] Real settling_rate() const { return sqrt(air_friction * gravity) + linear_drag; }

  [[nodiscard]] vec3<Real> acceleration(const vec3<Real>& air_velocity, Real rate) const {
    return rise * -gravity - air_velocity * rate;
  }
};

/// s: the farthest that a shot could coast, for each m/s of its speed. That is about the
/// `position_sensitivity`.
inline double coasting_time(double drag_rate, double time) {
  return drag_rate * time < 1e-9 ? time : log1p(drag_rate * time) / drag_rate;
}

/// All that a weapon and an environment say about a flight, apart from a force that is not steady.
struct motion : still_air<double> {
  vec up;
  vec wind;
  double launch_height = 0;
  double max_flight_time = 0;
  double metre = 1;
  arcshot::handedness handedness{};

  /// Whether gravity, drag and wind never lift a shot that has stopped rising.
  [[nodiscard]] constexpr bool keeps_falling() const { return dot(wind, up) <= 0 && dot(rise, up) >= 0; }

  template <real Real>
  [[nodiscard]] constexpr basic_departure<Real> departure_of(const vec3<Real>& muzzle,
                                                             const vec3<Real>& velocity,
                                                             const vec3<Real>& axis) const {
    return {muzzle, velocity, axis, wind, up, air_friction, linear_drag, handedness, metre};
  }

  template <scalar T>
  [[nodiscard]] departure departure_of(const launch<T>& shot, bool needs_axis) const {
    const vec velocity = widen(shot.velocity);
    return departure_of(widen(shot.from) + up * launch_height, velocity,
                        needs_axis ? normalized(widen(shot.axis), normalized(velocity, up)) : vec{});
  }

  [[nodiscard]] vec acceleration(const vec& velocity) const {
    const vec through_air = velocity - wind;
    return still_air::acceleration(through_air,
                                   air_friction > 0 ? drag_rate(length(through_air)) : linear_drag);
  }
};

template <scalar T, force Force>
constexpr motion motion_of(const weapon<T, Force>& gun, const environment<T>& air) {
  // Smaller values move no flight by a nanometre, and their squares would underflow.
  const auto unless_tiny = [](double value) { return value < 1e-60 ? 0 : value; };
  const double gravity = double{air.gravity} * double{gun.gravity_coefficient};
  motion law{{.air_friction = unless_tiny(gun.air_friction),
              .linear_drag = unless_tiny(gun.linear_drag),
              .gravity = unless_tiny(larger(gravity, -gravity)),
              .rise = gravity < 0 ? -air.axes.up : air.axes.up},
             air.axes.up,
             widen(air.wind),
             gun.launch_height,
             gun.max_flight_time,
             air.metre};
  if constexpr (!is_steady<Force>) {
    law.handedness = air.axes.handedness();
  } else if constexpr (!std::same_as<Force, no_force>) {
    const vec push = gun.force(departure{}, state<double>{}, 0.0);
    if (push == vec{}) return law;
    const vec lifting = air.axes.up * gravity - push;
    law.gravity = unless_tiny(length(lifting));
    law.rise = normalized(lifting, air.axes.up);
  }
  return law;
}

template <scalar T>
constexpr fault fault_in(const launch<T>& launch) {
  ARCSHOT_CHECK_FINITE(launch.from);
  ARCSHOT_CHECK_FINITE(launch.velocity);
  ARCSHOT_CHECK_FINITE(launch.axis);
  return nullptr;
}

}  // namespace arcshot::detail
