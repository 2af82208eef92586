// As aim.hpp, for the calls that take a solution and a spread.
#pragma once

#include <concepts>
#include <utility>

#include "../spread/pattern.hpp"
#include "aim.hpp"

namespace arcshot::detail {

template <scalar T>
constexpr fault fault_in_shot(const request<T>& wanted, const firing_solution<T>& shot) {
  ARCSHOT_CHECK(fault_in(wanted));
  ARCSHOT_CHECK_FINITE(shot.direction);
  ARCSHOT_CHECK_FINITE(shot.velocity);
  ARCSHOT_CHECK_RANGE(shot.time, 0, 1e9);
  return shot.direction == vec3<T>{} ? "shot.direction is zero: pass the solution of an aim that succeeded."
                                     : nullptr;
}

template <class Solver>
using flight_of = decltype(std::declval<const Solver&>().fly({}));

template <class Solver, scalar T, std::derived_from<firing_solution<T>> Solution>
constexpr fault fault_in_pattern(const Solver& gun, const request<T>& wanted, const Solution& shot,
                                 const spread& error) {
  ARCSHOT_CHECK(gun.fault());
  ARCSHOT_CHECK(fault_in_shot(wanted, shot));
  ARCSHOT_CHECK(fault_in(launch_of(wanted, shot)));
  if (!is_between(delay_of(wanted, shot), 0, 2e9)) return "shot.delay must be a number from 0 to 2e9.";
  return error.fault();
}

/// The shots of a solution, around a `centre` that is given as it is now and moves as the request's target
/// does.
template <class Solver, scalar T, std::derived_from<firing_solution<T>> Solution>
ARCSHOT_INLINE pattern<flight_of<Solver>> pattern_of(const Solver& gun, const request<T>& wanted,
                                                     const Solution& shot, const spread& error,
                                                     const vec& centre) {
  const double delay = delay_of(wanted, shot);
  const moving_point now{centre, widen(wanted.target_velocity), widen(wanted.target_acceleration)};
  constexpr double least_time = 1e-9;  // s: for a target at the muzzle
  pattern<flight_of<Solver>> all{
      physics_of(gun),
      {gun.environment().axes, launch_of(wanted, shot), wanted.shooter_velocity, error},
      {now.position_at(delay), now.velocity_at(delay), now.acceleration},
      larger(double{shot.time}, least_time),
      smaller(double{gun.weapon().max_flight_time}, wanted.target_lifetime - delay)};
  // A flight's own error must be lost in the pattern, however tight that is.
  constexpr double share_of_pattern = 0.002;
  constexpr double finest = 1e-6, coarsest = 1e-3;  // m
  const double metre = all.physics.motion.metre;
  const double distance = length(all.target.position_at(all.time) - all.shots.from);
  const double turn = (error.vertical > angle{} ? error.vertical : error.horizontal).radians();
  all.width = distance * turn * all.shots.angle_deviation() +
              all.physics.motion.gravity * square(all.time) * error.speed / 4;
  all.physics.tolerance = clamped(share_of_pattern * all.width, finest * metre, coarsest * metre);
  return all;
}

}  // namespace arcshot::detail
