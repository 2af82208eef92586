// First guesses for Newton's method. Each is the vacuum answer under a stronger gravity that stands in for
// drag. A poor guess costs time, never correctness.
#pragma once

#include "../math/exponential.hpp"
#include "problem.hpp"

namespace arcshot::detail {

/// Fitted to solved aims. bench/fits/guesses.cpp fits them again, and prints the errors of both sets.
namespace fitted {
// The low arc meets more drag than flat fire says,
inline constexpr float low_curve = 0.033F;  ///< for the curve of its path,
inline constexpr float low_climb = 0.12F;   ///< and for its climb.
// The high arc, for drag at launch of up to 1000 times gravity:
inline constexpr float high_gravity = 0.72F;  ///< How much of that drag acts as more gravity,
inline constexpr float high_easing = 0.05F;   ///< how that share falls as drag grows,
inline constexpr float high_slowing = 0.15F;  ///< and how drag shortens the flight.
}  // namespace fitted

template <real Real>
struct guess {
  vec3<Real> velocity;  ///< The shot's own.
  Real time;
  Real h;  ///< The same end as `drag_flights` takes it.
  mask<Real> in_range;
};

/// In vacuum the flight time is (wide - narrow) / gravity on the low arc, and (wide + narrow) / gravity on
/// the high.
template <real Real>
struct vacuum_shot {
  Real wide;
  Real narrow;  ///< Kept clear of zero when the target is out of range.
  mask<Real> in_range;

  ARCSHOT_INLINE vacuum_shot(Real speed, Real gravity, Real height, Real distance) {
    const Real spare = square(speed) - gravity * (height + distance);
    wide = sqrt(square(speed) + gravity * abs(distance - height));
    narrow = sqrt(larger(spare, Real(0.01F) * square(speed)));
    in_range = spare >= Real(0);
  }
};

/// About how long a straight shot takes to its target.
template <real Real>
struct lead {
  Real time;
  Real reach;  ///< The same with no drag. It is how far each m/s of the launch carries the shot.

  /// `target` is seen from the shooter, and `friction` stands for all the drag.
  ARCSHOT_INLINE lead(const state<Real>& target, Real friction, Real per_speed) {
    const Real squared = length_squared(target.position), distance = sqrt(squared);
    const Real x = friction * distance, x2 = square(friction) * squared;
    reach = distance * per_speed;
    // The series of (e^x - 1) / x, with its last factor raised from 1/6 for the terms that are left out.
    time = reach * ((Real(1) + x2 * Real(0.2F)) + x * Real(0.5F));
    if (!any(length_squared(target.velocity) > Real(0))) return;

    // The distance grows by a share `receding` t + `crossing` t^2, and each share of it takes this long.
    const Real for_more = reach * ((Real(1) + x2 * Real(0.5F)) + x);
    const Real per_squared = Real(1) / (squared + Real(1e-30F));
    const Real receding = dot(target.velocity, target.position) * per_squared;
    const Real crossing = Real(0.5F) * (length_squared(target.velocity) * per_squared - square(receding));
    constexpr float least_gain = 0.3F;  // of the shot's speed, on a target that flees
    const Real longer =
        (Real(1) + crossing * time * for_more) / larger(Real(1) - receding * for_more, Real(least_gain));
    time = time * longer;
    reach = reach * longer;
  }
};

/// Flat fire: over a distance D the drop is that in vacuum times 2 (e^x - 1 - x) / x^2, where x = 2 k D.
template <real Real, moving_target<Real> Target>
ARCSHOT_INLINE guess<Real> guess_low(const problem<Real, Target>& task) {
  const still_air<Real>& law = task.law;
  const Real per_speed = Real(1) / task.speed;
  const Real friction = law.air_friction + law.linear_drag * per_speed;
  const kinematics<Real> start = start_of(task.target);
  vec3<Real> aim = start.position;
  Real distance_squared = length_squared(aim);
  Real path_squared = distance_squared;
  if (any(length_squared(start.velocity) + length_squared(task.inherited_velocity) > Real(0))) {
    const lead<Real> ahead{{aim, start.velocity - task.inherited_velocity}, friction, per_speed};
    aim = task.target.at(ahead.time).position;
    path_squared = length_squared(aim);
    aim -= task.inherited_velocity * ahead.reach;
    distance_squared = length_squared(aim);
  }
  const Real x2 = smaller(square(Real(2) * friction) * path_squared, Real(64));
  const Real x = sqrt(x2);
  const Real distance = sqrt(distance_squared);
  const Real per_distance = Real(0.5F) / (distance + Real(1e-30F));
  const Real remainder = exp_remainder<Real>(x, x2);
  // A curved or climbing path meets more drag than flat fire says.
  const Real height = dot(aim, law.rise);
  const Real bend = Real(2) * law.gravity * square(per_speed);
  const Real more = larger(
      Real(1) + (x * remainder) * (Real(fitted::low_curve) * square(bend) * distance_squared * remainder +
                                   Real(fitted::low_climb) * bend * height),
      Real(0.7F));
  const vacuum_shot<Real> shot{task.speed, Real(2) * law.gravity * remainder * more, height, distance};
  const Real reach = (distance + distance) / (shot.wide + shot.narrow);
  return {
      (aim * per_distance) * (shot.wide + shot.narrow) + (law.rise * Real(0.5F)) * (shot.wide - shot.narrow),
      reach * (Real(1) + x * (Real(0.25F) + x * (Real(1 / 24.F) + x * Real(1 / 150.F)))),
      reach * ((Real(1) + x * remainder) * more), shot.in_range};
}

/// A steep shot, with b = drag at launch / gravity.
template <real Real, moving_target<Real> Target>
ARCSHOT_INLINE guess<Real> guess_high(const problem<Real, Target>& task) {
  const still_air<Real>& law = task.law;
  const Real per_gravity = Real(1) / (law.gravity + Real(1e-20F));
  const Real b = smaller(law.drag_rate(task.speed) * task.speed * per_gravity, Real(1e5F));
  const Real damping = sqrt(Real(1) + b);
  const Real stronger = Real(1) + b * Real(fitted::high_gravity) /
                                      (Real(1 - fitted::high_easing) + Real(fitted::high_easing) * damping);
  const Real gravity = law.gravity * stronger + Real(1e-20F);
  const Real slowing = Real(1) / sqrt(Real(0.5F) * (Real(1) + damping) + Real(fitted::high_slowing) * b);
  constexpr float usual_sine = 0.92F;  // of 67 degrees, midway through the high arc's elevations
  const Real vertical_time = Real(2) * task.speed * per_gravity;

  const vec3<Real> place =
      task.target.at(smaller(vertical_time * slowing * Real(usual_sine), task.max_time)).position;
  const vec3<Real> aim = place - task.inherited_velocity * (vertical_time / stronger * Real(usual_sine));
  const Real height = dot(aim, law.rise);
  const vec3<Real> level = aim - law.rise * height;
  // Drag takes less from the greatest height than from the range.
  const Real felt_height = height / sqrt(damping);
  const vacuum_shot<Real> shot{task.speed, gravity, felt_height,
                               sqrt(length_squared(level) + square(felt_height))};
  const Real reach = (shot.wide + shot.narrow) / gravity;
  const Real rising = felt_height / reach + Real(0.5F) * gravity * reach;
  // Up to the apex H is as in vacuum. Falling from there, |U + g H| ends at about this.
  const Real at_apex = Real(1) + b * larger(rising, Real(0)) / task.speed;
  const Real falling = sqrt(at_apex * larger(square(rising) - Real(2) * law.gravity * height * at_apex,
                                             Real(0.01F) * square(rising)));
  return {level / reach + law.rise * rising, reach * stronger * slowing, (rising + falling) * per_gravity,
          shot.in_range};
}

/// The guess for either arc.
template <real Real, moving_target<Real> Target>
ARCSHOT_INLINE guess<Real> first_guess(const problem<Real, Target>& task, mask<Real> high) {
  if (!any(high)) return guess_low(task);
  if (all(high)) return guess_high(task);
  const guess<Real> start = guess_low(task);
  const guess<Real> steep = guess_high(task);
  return {select(high, steep.velocity, start.velocity), select(high, steep.time, start.time),
          select(high, steep.h, start.h), (high && steep.in_range) || (!high && start.in_range)};
}

}  // namespace arcshot::detail
