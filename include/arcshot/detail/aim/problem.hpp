// An aim as the solver sees it: in the frame of the air, from the gun, at the moment of the shot.
#pragma once

#include <cmath>
#include <concepts>

#include "../../request.hpp"
#include "../flight/motion.hpp"

namespace arcshot::detail {

template <real Real>
struct kinematics {
  vec3<Real> position;
  vec3<Real> velocity;
  vec3<Real> acceleration;
};

/// Upper bounds on a target's motion from the shot until some time.
template <real Real>
struct motion_bounds {
  Real speed_squared;
  Real acceleration_squared;
};

template <class Target, class Real = double>
concept moving_target = requires(const Target& target, Real time) {
  { target.at(time) } -> std::same_as<kinematics<Real>>;
  { target.bounds_until(time) } -> std::same_as<motion_bounds<Real>>;
};

/// A target with constant acceleration: its present tells its whole future.
template <real Real>
struct steady_target {
  kinematics<Real> start;

  [[nodiscard]] ARCSHOT_INLINE kinematics<Real> at(Real time) const {
    vec3<Real> velocity = start.velocity + start.acceleration * time;
    return {start.position + (start.velocity + velocity) * (time * Real(0.5F)), velocity, start.acceleration};
  }
  [[nodiscard]] ARCSHOT_INLINE motion_bounds<Real> bounds_until(Real time) const {
    return {larger(length_squared(start.velocity), length_squared(at(time).velocity)),
            length_squared(start.acceleration)};
  }
  /// Whether its velocity along `way` never falls below `pace` from `time` on.
  [[nodiscard]] bool keeps_pace(double time, const vec& way, double pace) const {
    return dot(at(time).velocity, way) >= pace && dot(start.acceleration, way) >= 0;
  }

  /// How long a search may look away from it, for all that `at` does not tell.
  [[nodiscard]] static double longest_stride(double /*time*/) { return largest_input; }
};

/// `at(0)`, without the arithmetic where that can be spared.
template <real Real>
constexpr const kinematics<Real>& start_of(const steady_target<Real>& target) {
  return target.start;
}
template <moving_target Target>
  requires(!std::same_as<Target, steady_target<double>>)
kinematics<double> start_of(const Target& target) {
  return target.at(0);
}

template <real Real, moving_target<Real> Target = steady_target<Real>>
struct problem {
  /// The smooth equivalent: the constant drag and gravity that are most like the real physics. It guides
  /// guesses.
  still_air<Real> law;
  Target target;
  Real speed;  ///< The shot's own. If it is free, this is the `boost`.
  /// The air velocity that the shot has on top of its own: the shooter's, less the wind.
  vec3<Real> inherited_velocity;
  /// s: a barrel's length over `speed`. A flight then starts ahead by this much of its whole air velocity, so
  /// the target is moved by `inherited_velocity * barrel_time` to match.
  Real barrel_time;
  Real max_time;
  Real tolerance;

  /// The share of a length that rounding may have taken by the end of a flight.
  static constexpr float rounding = is_single<Real> ? 3e-7F : 1e-13F;

  /// How far a shot that has come `distance` by its own speed may be off. Only `float` lanes get more than
  /// the tolerance.
  [[nodiscard]] ARCSHOT_INLINE Real allowance(Real distance) const {
    if constexpr (is_single<Real>) {
      return tolerance + Real(1e-6F) * distance;
    } else {
      return tolerance;
    }
  }
};

/// A hit, in the frame of the air.
template <real Real>
struct air_solution {
  vec3<Real> direction;
  Real time = Real(0);
  vec3<Real> impact_velocity;
};

/// What the fast path says. If neither mask is set, the search has to decide.
template <real Real>
struct fast_result {
  air_solution<Real> hit{};
  mask<Real> found{};
  mask<Real> out_of_range{};
};

/// The target of `wanted` when the shot leaves, relative to the gun and to the air.
template <real Real>
ARCSHOT_INLINE steady_target<Real> target_of(const motion& law, const vec3<Real>& from,
                                             kinematics<Real> target, const vec3<Real>& shooter_velocity,
                                             Real delay) {
  target.position = (target.position - from) - vec_cast<Real>(law.up * law.launch_height);
  if (any(delay > Real(0))) {
    target = steady_target<Real>{target}.at(delay);
    target.position -= shooter_velocity * delay;
  }
  target.velocity -= vec_cast<Real>(law.wind);
  return {target};
}

/// What a problem knows of its physics beyond the law. SIMD lanes have no need of it.
struct physics_notes {
  vec muzzle;  ///< Where the gun is, in the caller's coordinates.
  /// m/s: what a motor is worth. Inside the solver, every launch speed has this added, so that even a launch
  /// from rest is a vector that has a direction.
  double boost = 0;
  /// m/s: `boost` is a mean over the flight, and this is what the motor has added by its end.
  double final_boost = 0;
  vec lift{};              ///< What a force adds across the flight, as the shot leaves.
  double corner_time = 0;  ///< s between the corners of a path that is straight between its steps, or else 0
  double last_switch = 0;  ///< s: a force does nothing new after this
  bool bends_by_law = true;  ///< Whether only gravity and drag bend a shot, so that bounds on its path hold.

  /// A path of straight lines turns only at its corners. This many seconds of acceleration turn the line at
  /// `time` into the curve that the lines follow.
  [[nodiscard]] double lag(double time) const {
    return corner_time > 0 ? time - corner_time * (std::ceil(time / corner_time * (1 - 1e-15)) - 0.5) : 0;
  }

  /// The corner nearest to `time`, but not the launch.
  [[nodiscard]] double nearest_corner(double time) const {
    return corner_time > 0 ? corner_time * larger(std::floor(time / corner_time + 0.5), 1.0) : time;
  }
};

/// One aim, with a fixed or a free speed.
template <moving_target Target = steady_target<double>>
struct aim_problem : problem<double, Target>, physics_notes {
  /// The tolerance, or less for a tiny flight, so that its direction means something.
  [[nodiscard]] double tolerance_over(double extent) const {
    constexpr double angle = 1e-4;  // radians
    return clamped(angle * extent, 1e-5 * this->tolerance, this->tolerance);
  }

  /// About the time in which a vertical shot comes back to the muzzle.
  [[nodiscard]] double lob_time() const {
    const double rise_time = coasting_time(this->law.settling_rate() / 2, this->speed / this->law.gravity);
    return smaller(2 * rise_time, this->max_time);
  }

  /// What `double` loses in a flight this long.
  [[nodiscard]] double rounding_after(double time, double air_speed) const {
    return 1e-14 * time * (air_speed + this->law.gravity * time / (1 + this->law.settling_rate() * time));
  }
};

/// `speed` is the weapon's, or 0 if it is free. `arm` leads from the request's muzzle to a mount's pivot.
template <class Physics, scalar T>
ARCSHOT_INLINE aim_problem<> problem_of(const Physics& physics, const request<T>& wanted, double speed,
                                        const vec& arm = {}) {
  const motion& law = physics.motion;
  const vec from = widen(wanted.from) + arm;
  const vec shooter_velocity = widen(wanted.shooter_velocity);
  const kinematics<double> target{widen(wanted.to), widen(wanted.target_velocity),
                                  widen(wanted.target_acceleration)};
  aim_problem<> task{
      {.law = {law.air_friction, law.linear_drag, law.gravity, {law.rise.x, law.rise.y, law.rise.z}},
       .target = target_of<double>(law, from, target, shooter_velocity, wanted.delay),
       .speed = speed,
       .inherited_velocity = shooter_velocity - law.wind,
       .barrel_time = 0,
       .max_time = smaller(law.max_flight_time, double{wanted.target_lifetime} - wanted.delay),
       .tolerance = physics.tolerance},
      {.muzzle = from + law.up * law.launch_height + shooter_velocity * double{wanted.delay}}};
  physics.set_smooth_equivalent(task);
  return task;
}

/// `task` with a launch no faster than the speed cap, for guesses and for the rules on arcs.
template <class Physics, moving_target Target>
problem<double, Target> under_cap(const Physics& physics, const aim_problem<Target>& whole) {
  problem<double, Target> task = whole;
  task.speed = smaller(task.speed, physics.speed_cap());
  return task;
}

/// The time in which something that starts at `speed` and gains `acceleration` goes `distance`.
inline double time_to_cover(double distance, double speed, double acceleration) {
  return 2 * distance / (speed + sqrt(square(speed) + 2 * acceleration * distance) + 1e-100);
}

}  // namespace arcshot::detail
