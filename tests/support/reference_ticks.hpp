// Plain stepping to check step rules against, and slow ways to find every hit. It shares only the plain data
// types with the library.
#pragma once

#include <arcshot/environment.hpp>
#include <arcshot/integrators.hpp>
#include <arcshot/request.hpp>
#include <arcshot/weapon.hpp>
#include <cmath>
#include <initializer_list>
#include <vector>

#include "random.hpp"

namespace support {

/// Any order of damping, force and move, at 5 to 250 ticks a second, with no cap.
inline arcshot::step_rule any_rule(random& draw) {
  arcshot::step_rule rule{.step = draw.log_uniform(0.004, 0.2),
                          .new_velocity_share = draw.chance(0.6) ? 1 : std::floor(draw.uniform(0, 2)) / 2,
                          .substeps = draw.chance(0.3) ? 4 : 1,
                          .caps_launch = draw.chance(0.5),
                          .forces_are_impulses = draw.chance(0.25)};
  const double damping = draw.chance(0.3) ? 0 : draw.log_uniform(0.01, 1);
  if (draw.chance(0.3)) {
    rule.keep_at_end = std::exp(-damping * rule.step);
    return rule;
  }
  double& keep = draw.chance(0.5) ? rule.keep_before : rule.keep_after;
  keep = std::exp(-damping * rule.step / rule.substeps);
  return rule;
}

/// The muzzle is at the origin.
struct reference_ticks {
  using vec = arcshot::vec3<double>;
  using state = arcshot::state<double>;

  arcshot::weapon<double> gun;
  arcshot::environment<double> air;
  arcshot::step_rule rule;
  vec push{};  ///< A steady acceleration that a script adds.

  [[nodiscard]] state next(state now) const {
    const auto cap = [this](const vec& v) {
      return rule.max_speed > 0 && length(v) > rule.max_speed ? v * (rule.max_speed / length(v)) : v;
    };
    if (rule.caps_launch) now.velocity = cap(now.velocity);
    const vec through_air = now.velocity - air.wind;
    const vec gravity = air.axes.up * (-air.gravity * gun.gravity_coefficient);
    const vec script = push - through_air * (gun.air_friction * length(through_air) + gun.linear_drag);
    if (rule.forces_are_impulses) now.velocity = cap(now.velocity + script * rule.step);
    const vec acceleration = rule.forces_are_impulses ? gravity : gravity + script;
    const double h = rule.step / rule.substeps;
    const auto brake = [&](const vec& v) {
      return length(v) < rule.brake_speed ? normalized(v) * std::fmax(length(v) - rule.braking * h, 0) : v;
    };
    for (int i = 0; i < rule.substeps; ++i) {
      const vec velocity = brake(cap((now.velocity * rule.keep_before + acceleration * h) * rule.keep_after));
      now.position += (now.velocity + (velocity - now.velocity) * rule.new_velocity_share) * h;
      now.velocity = velocity;
    }
    return {now.position, now.velocity * rule.keep_at_end};
  }

  [[nodiscard]] state after(const vec& velocity, long ticks) const {
    state now{{}, velocity};
    for (; ticks > 0; --ticks) now = next(now);
    return now;
  }

  [[nodiscard]] vec position(const vec& velocity, double time) const {
    const double ticks = std::floor(time / rule.step);
    const state now = after(velocity, static_cast<long>(ticks));
    return now.position + (next(now).position - now.position) * (time / rule.step - ticks);
  }

  static vec target(const arcshot::request<double>& wanted, double time) {
    return wanted.to + wanted.target_velocity * time + wanted.target_acceleration * (time * time / 2);
  }

  template <class Solution>
  [[nodiscard]] double miss(const arcshot::request<double>& wanted, const Solution& shot) const {
    return length(position(shot.velocity, shot.time) - target(wanted, shot.time));
  }

  /// With no air friction and no cap, the shots of one time lie on a sphere. This gives the times at which
  /// the target crosses it, to an eighth of a tick.
  [[nodiscard]] std::vector<double> sphere_crossings(const arcshot::request<double>& wanted) const {
    std::vector<double> times;
    state centre{{}, wanted.shooter_velocity};
    state rim{{}, wanted.shooter_velocity + vec{gun.init_speed, 0, 0}};
    bool inside = false;
    for (int tick = 0; tick * rule.step < gun.max_flight_time; ++tick) {
      const state next_centre = next(centre);
      const state next_rim = next(rim);
      for (int eighth = 1; eighth <= 8; ++eighth) {
        const double part = eighth / 8.0;
        const double time = (tick + part) * rule.step;
        const vec middle = centre.position * (1 - part) + next_centre.position * part;
        const double radius = length(rim.position * (1 - part) + next_rim.position * part - middle);
        if (time > gun.max_flight_time || (length(target(wanted, time) - middle) < radius) == inside)
          continue;
        inside = !inside;
        times.push_back(time);
      }
      centre = next_centre;
      rim = next_rim;
    }
    return times;
  }

  /// With z up and no wind, how far out the shot at `elevation` comes down through `height`; 0 if it does
  /// not.
  [[nodiscard]] double range(double elevation, double height) const {
    state now{{}, vec{std::cos(elevation), 0, std::sin(elevation)} * gun.init_speed};
    for (;;) {
      const state then = next(now);
      const vec move = then.position - now.position;
      if (then.position.z < height && move.z < 0)
        return now.position.z < height ? 0 : now.position.x + move.x * (height - now.position.z) / move.z;
      now = then;
    }
  }

  /// The greatest such range, from a fan of shots that is narrowed four times.
  [[nodiscard]] double greatest_range(double height) const {
    double best = 0;
    double elevation = 0.5;
    for (const double spacing : {0.1, 0.01, 1e-3, 1e-4}) {
      const double middle = elevation;
      for (int i = -10; i <= 10; ++i) {
        if (const double reach = range(middle + i * spacing, height); reach > best) {
          best = reach;
          elevation = middle + i * spacing;
        }
      }
    }
    return best;
  }
};

}  // namespace support
