// Between a caller's request and `solve`: checks the input, states the problem, and gives the answer as the
// caller sees it. `Solver` is a `solver`.
#pragma once

#include <cmath>
#include <numbers>

#include "../../mount.hpp"
#include "../aim/solve.hpp"
#include "../physics/choice.hpp"

namespace arcshot::detail {

template <scalar T>
constexpr fault fault_in(const request<T>& request) {
  ARCSHOT_CHECK_FINITE(request.from);
  ARCSHOT_CHECK_FINITE(request.to);
  if (request.arc > arc::high) return "request.arc must be arc::low or arc::high.";
  ARCSHOT_CHECK_FINITE(request.target_velocity);
  ARCSHOT_CHECK_FINITE(request.target_acceleration);
  ARCSHOT_CHECK_FINITE(request.shooter_velocity);
  ARCSHOT_CHECK_RANGE(request.delay, 0, 1e9);
  ARCSHOT_CHECK_RANGE(request.target_lifetime, 0, 1e12);
  return nullptr;
}

/// For an aim at the weapon's speed. A weapon with a force may start from rest.
template <class Solver, scalar T>
ARCSHOT_INLINE constexpr fault fault_in_aim(const Solver& gun, const request<T>& wanted) {
  const double speed = gun.weapon().init_speed;
  if (is_steady<decltype(gun.weapon().force)> || !is_within(speed, 0)) ARCSHOT_CHECK(speed_fault(speed));
  return gun.fault() != nullptr ? gun.fault() : fault_in(wanted);
}

template <class Solver, scalar T>
ARCSHOT_INLINE firing_solution<T> solution_of(const Solver& gun, const request<T>& wanted,
                                              const air_solution<double>& hit, double speed) {
  const steady_target<double> target{
      {widen(wanted.to), widen(wanted.target_velocity), widen(wanted.target_acceleration)}};
  return {.direction = vec_cast<T>(hit.direction),
          .velocity = vec_cast<T>(hit.direction * speed + widen(wanted.shooter_velocity)),
          .time = rounded<T>(hit.time),
          .impact_velocity = vec_cast<T>(hit.impact_velocity + widen(gun.environment().wind)),
          .speed = rounded<T>(speed),
          .local_direction = vec_cast<T>(gun.environment().axes.to_local(hit.direction)),
          .aim_point = vec_cast<T>(target.at(wanted.delay + hit.time).position)};
}

template <class Solver, scalar T>
ARCSHOT_INLINE result<firing_solution<T>> aim_plainly(const Solver& gun, const request<T>& wanted) {
  ARCSHOT_CHECK(fault_in_aim(gun, wanted));
  const auto physics = physics_of(gun);
  const aim_problem<> task = problem_of(physics, wanted, gun.weapon().init_speed);
  return solve_at_speed(
      physics, gun.root_finder(), task, wanted.arc,
      [&](const air_solution<double>& hit, double /*speed*/, double /*share*/)
          ARCSHOT_INLINE_LAMBDA { return solution_of(gun, wanted, hit, gun.weapon().init_speed); });
}

template <class Solver, scalar T>
firing_solutions<T> aim_every_way(const Solver& gun, const request<T>& wanted) {
  ARCSHOT_CHECK(fault_in_aim(gun, wanted));
  const auto physics = physics_of(gun);
  const double speed = gun.weapon().init_speed;
  firing_solutions<T> all;
  const auto add = [&](const aim_answer& hit) { return all.add(solution_of(gun, wanted, hit, speed)); };
  if (const failure* why = solve_all(physics, gun.root_finder(), problem_of(physics, wanted, speed), add))
    all.fail(*why);
  return all;
}

/// What rounding may add to an angle that was typed in degrees or mils, or that a hit implies.
inline constexpr double angle_rounding = 1e-9;

template <scalar T>
fault fault_in(const mount<T>& mount) {
  constexpr double quarter = std::numbers::pi / 2 + angle_rounding;
  ARCSHOT_CHECK_FINITE(mount.pivot);
  ARCSHOT_CHECK_RANGE(mount.barrel_length, 0, 1e9);
  if (!is_within(mount.lowest.radians(), quarter)) return "mount.lowest must be from -90 to 90 degrees.";
  if (!is_between(mount.highest.radians(), mount.lowest.radians(), quarter))
    return "mount.highest must be from mount.lowest to 90 degrees.";
  if (!is_within(mount.leftmost.radians(), 4 * quarter))
    return "mount.leftmost must be from -360 to 360 degrees.";
  if (!is_between(mount.rightmost.radians(), mount.leftmost.radians(), 8 * quarter))
    return "mount.rightmost must be from mount.leftmost to 720 degrees.";
  ARCSHOT_CHECK_FINITE(mount.forward);
  ARCSHOT_CHECK_FINITE(mount.up);
  constexpr double slowest = 1e-6, fastest = 1e9;  // radians a second
  const auto is_rate = [](angle rate) {
    return is_within(rate.radians(), 0) || is_between(rate.radians(), slowest, fastest);
  };
  if (!is_rate(mount.traverse_rate)) return "mount.traverse_rate must be 0, or from 1e-6 to 1e9 radians.";
  if (!is_rate(mount.elevation_rate)) return "mount.elevation_rate must be 0, or from 1e-6 to 1e9 radians.";
  if (!is_within(mount.present_traverse.radians(), 1e6))
    return "mount.present_traverse must be an angle within 1e6 radians.";
  if (!is_within(mount.present_elevation.radians(), quarter))
    return "mount.present_elevation must be from -90 to 90 degrees.";
  return nullptr;
}

/// The hull's right, forward and up. A `forward` with no `up` pitches the hull without rolling it.
template <scalar T>
result<axes> hull_of(const mount<T>& turret, const axes& frame) {
  const vec forward = normalized(widen(turret.forward));
  const vec up = normalized(widen(turret.up));
  if (forward == vec{})
    return up == vec{} && !frame.is_2d
               ? frame
               : axes::from_up(up == vec{} ? frame.up : up, frame.forward(), frame.handedness());
  const vec right = cross(forward, up == vec{} ? frame.up : up);
  if (length_squared(right) < 1e-12) return invalid("mount.forward must not lie along mount.up.");
  const vec unit = normalized(right);
  return axes{frame.handedness() == handedness::right ? unit : -unit, forward, cross(unit, forward)};
}

/// Null, or the limit that a direction in the hull's frame breaks.
template <scalar T>
const char* broken_limit(const mount<T>& turret, const vec& local) {
  if (turret.lowest > degrees(-90) || turret.highest < degrees(90)) {
    const angle elevation = elevation_of(local);
    if (elevation < turret.lowest - radians(angle_rounding))
      return "The shot needs an elevation below mount.lowest.";
    if (elevation > turret.highest + radians(angle_rounding))
      return "The shot needs an elevation above mount.highest.";
  }
  if (turret.rightmost - turret.leftmost >= degrees(360) || abs(local.x) + abs(local.y) <= angle_rounding)
    return nullptr;
  const angle traverse = heading_of(local);
  const double off =
      std::remainder((turret.nearest_traverse(traverse) - traverse).radians(), 2 * std::numbers::pi);
  return abs(off) <= angle_rounding ? nullptr
                                    : "The shot needs a traverse outside mount.leftmost to mount.rightmost.";
}

/// For a shot at the request's own `delay`. `aim(physics, problem)` gives the hit for a problem whose target
/// is that of `wanted`.
template <class Solver, scalar T, class Aim>
aim_result<mounted_solution<T>> aim_mounted(const Solver& gun, const request<T>& wanted,
                                            const mount<T>& turret, Aim aim) {
  ARCSHOT_CHECK(fault_in_aim(gun, wanted));
  ARCSHOT_CHECK(fault_in(turret));
  const result<axes> hull = hull_of(turret, gun.environment().axes);
  if (!hull) return hull.error();
  const auto physics = physics_of(gun);
  aim_problem<> task =
      problem_of(physics, wanted, gun.weapon().init_speed, hull->from_local(widen(turret.pivot)));
  task.barrel_time = turret.barrel_length / (task.speed + 1e-100);
  task.target.start.position += task.inherited_velocity * task.barrel_time;

  const result<aim_answer> hit = aim(physics, task);
  if (!hit) return hit.error();
  const vec local = hull->to_local(hit->direction);
  const vec muzzle = task.muzzle + hit->direction * double{turret.barrel_length};
  const mounted_solution<T> shot{solution_of(gun, wanted, *hit, gun.weapon().init_speed), vec_cast<T>(muzzle),
                                 vec_cast<T>(muzzle - physics.motion.up * physics.motion.launch_height),
                                 vec_cast<T>(local), wanted.delay};
  if (const char* const limit = broken_limit(turret, local)) return {{status::outside_limits, limit}, shot};
  return shot;
}

}  // namespace arcshot::detail
