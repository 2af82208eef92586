// The polynomials of a `cross_section` know of one passage by the target. This tells when a shot may have
// another.
#pragma once

#include "cross_section.hpp"
#include "target_shape.hpp"

namespace arcshot::detail {

/// Whether shots that are `turn` off the aim are above a target of this radius before they can
/// have come near it on the level.
template <any_flight Flight>
bool rises_clear(const pattern<Flight>& all, double radius, double turn) {
  const motion& law = all.physics.motion;
  const departure start = all.departure_with({});
  const waypoint launched = all.target.relative({0, start.muzzle, start.velocity});
  const auto level = [&](const vec& way) { return length(cross(way, law.rise)); };
  const double climb = dot(launched.velocity, law.rise) - turn * level(start.velocity);
  const double height = larger(radius - dot(launched.position, law.rise), 0.0);
  // A shot that keeps half of its climb is past within this time.
  const double time = 2 * height / larger(climb, tiny_divisor);
  const double slowing = law.gravity + length(all.target.acceleration) +
                         law.drag_rate(length(start.velocity - law.wind)) * length(start.velocity - law.wind);
  const double pace = level(launched.velocity) + turn * all.shots.speed + length(law.wind);
  return !Flight::physics_type::has_force && slowing * time < climb &&
         level(launched.position) > radius + (pace + length(all.target.acceleration) * time) * time;
}

/// Whether each shot meets the target at most once, as it passes z = 0, and within its time.
template <any_flight Flight>
bool is_one_passage(const pattern<Flight>& all, const cross_section& section, const target_shape& shape,
                    double depth, double drag_rate) {
  constexpr double tail = 3.5;  // standard deviations that count
  const passage& aimed = section.aimed;
  const double speed = length(aimed.velocity);
  const double wait = depth / speed + tail * section.time_deviation;
  const double behind = depth * larger(abs(section.widening), 1 / (speed * aimed.time));
  constexpr double most_depth = 0.5;  // of the way back to the muzzle
  if (aimed.time + wait > all.end || behind > most_depth) return false;
  if (shape.kind == target_shape::form::blast) return dot(aimed.velocity, shape.normal) < 0;

  // A steep shot passes the target's level twice, on its way up and on its way down.
  const motion& law = all.physics.motion;
  const vec pull = law.rise * -law.gravity - all.target.acceleration;
  const double along = abs(dot(aimed.velocity, pull));
  const double across = length(cross(aimed.velocity, pull));
  const double turn = tail * all.shots.angle_deviation() *
                      larger(all.shots.error.vertical.radians(), all.shots.error.horizontal.radians());
  const double apart = 2 * along * (across - turn * all.shots.speed * length(pull));  // times pull^3
  constexpr double steep = 1.5;
  if (along > steep * across && apart < 2 * shape.radius * length(pull) * length_squared(pull) &&
      !(dot(aimed.velocity, pull) > 0 && rises_clear(all, shape.radius, turn)))
    return false;
  // Drag may slow a shot until the target, or the wind, turns it round before it has fallen away.
  const vec drift = law.wind - all.target.velocity_at(aimed.time);
  return dot(drift, aimed.velocity) >= 0 || length(pull) > 2 * shape.radius * square(drag_rate);
}

}  // namespace arcshot::detail
