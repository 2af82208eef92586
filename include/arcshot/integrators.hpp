// Integrators. Each is a rule for one step, and the library owns the loop around it.
#pragma once

#include <concepts>

#include "detail/math/rule_stepper.hpp"
#include "result.hpp"
#include "root_finders.hpp"
#include "vec3.hpp"

namespace arcshot {

/// The right-hand side that an integrator is given: the acceleration in a state, at a time.
template <class Field, class T = double>
concept acceleration_field = requires(const Field& field, const state<T>& now, T time) {
  { field(now, time) } -> std::convertible_to<vec3<T>>;
};

namespace detail {
using any_field = vec (*)(const state<double>&, double);
}

/// Describes its step as a `step_rule`, as Euler's method and the engines do. The library then takes the
/// step.
template <class Integrator>
concept ruled_integrator = requires(const Integrator& engine) { engine.rule().keep_after; };

/// Has a `step` in seconds, and gives the state `duration` later. The library passes a shorter duration to
/// find a state between two steps, unless the integrator declares `straight_between_steps`.
template <class Integrator>
concept fixed_step_integrator =
    ruled_integrator<Integrator> || requires(const Integrator& rule, state<double> now, double time,
                                             double duration, detail::any_field field) {
      { rule.step } -> std::convertible_to<double>;
      { rule.advance(now, time, duration, field) } -> std::convertible_to<state<double>>;
    };

/// One try at a step, by an integrator that controls its own error.
struct step_attempt {
  bool accepted = false;
  state<double> reached;  ///< Read only if accepted.
  double next_step = 0;   ///< s: the duration to try next.
};

/// Like a fixed-step integrator, but `step` is only the first duration to try.
template <class Integrator>
concept controlled_integrator = requires(const Integrator& rule, state<double> now, double time,
                                         double duration, detail::any_field field) {
  { rule.step } -> std::convertible_to<double>;
  { rule.try_advance(now, time, duration, field) } -> std::convertible_to<step_attempt>;
};

/// Its path is the straight lines from step to step, as a game flies it.
template <class Integrator>
concept straight_integrator =
    ruled_integrator<Integrator> || (fixed_step_integrator<Integrator> && Integrator::straight_between_steps);

/// The default: no integrator is named, and the library takes the fastest route that is accurate enough.
struct automatic {
  double tolerance = 0.001;  ///< m: the most that an answer, flown exactly, may miss by.
};

/// A root finder, or `automatic` for none.
template <class Finder>
concept root_finder_choice = root_finder<Finder> || std::same_as<Finder, automatic>;

template <class Integrator>
concept integrator = std::same_as<Integrator, automatic> || fixed_step_integrator<Integrator> ||
                     controlled_integrator<Integrator>;

// The one rule behind Euler's method and every game engine's step. With a the acceleration at the start of a
// step, and h = step / substeps, each substep is
//
//   v' = brake(cap((v keep_before + a h) keep_after))
//   x' = x + (v' new_velocity_share + v (1 - new_velocity_share)) h
//
// and after the last one, v' = v keep_at_end.
/// An integrator as it stands. So is any type with a `step` whose `rule()` returns one of these.
struct step_rule {
  double step = 1.0 / 60;  ///< s
  double keep_before = 1;  ///< What damping leaves of the velocity, before forces are added.
  double keep_after = 1;   ///< The same, after them.
  /// 1 is velocity first, 0 position first, 0.5 moves by their mean, and 1.5 by v' h + a h^2 / 2.
  double new_velocity_share = 1;
  double max_speed = 0;  ///< m/s; 0 for no cap
  int substeps = 1;
  bool caps_launch = false;  ///< Whether the cap also acts when a velocity is set, before any step.
  double keep_at_end = 1;    ///< What damping leaves of the velocity, once, after the last substep's move.
  /// Whether drag and the weapon's force are an impulse before the first substep. Then a is gravity alone.
  bool forces_are_impulses = false;
  double brake_speed =
      0;               ///< m/s: a substep that is slower than this is braked, as Havok settles its bodies.
  double braking = 0;  ///< m/s^2: what the brake takes off the speed, down to rest.

  [[nodiscard]] constexpr step_rule rule() const { return *this; }

  /// Engines write "no cap" as a huge number.
  [[nodiscard]] constexpr bool has_cap() const { return max_speed > 0 && max_speed < 1e15; }
  [[nodiscard]] constexpr bool has_brake() const { return brake_speed > 0 && braking > 0; }

  [[nodiscard]] constexpr detail::fault fault() const {
    ARCSHOT_CHECK_RANGE(substeps, 1, 256);
    ARCSHOT_CHECK_MEMBER(step_rule, keep_before, 0, 1);
    ARCSHOT_CHECK_MEMBER(step_rule, keep_after, 0, 1);
    ARCSHOT_CHECK_MEMBER(step_rule, keep_at_end, 0, 1);
    ARCSHOT_CHECK_MEMBER(step_rule, new_velocity_share, 0, 2);
    ARCSHOT_CHECK_MEMBER(step_rule, brake_speed, 0, 1e9);
    ARCSHOT_CHECK_MEMBER(step_rule, braking, 0, 1e9);
    if (!detail::is_between(max_speed, 0, 1e305) || (max_speed > 0 && max_speed < 1e-9))
      return "The engine's max_speed must be a number from 1e-9 up, or 0 for no cap.";
    return nullptr;
  }
};

// Euler's method in its two forms. Both are first order: half the step, half the error.
/// Velocity first, as most games step. It lands short of the exact flight.
struct euler {
  double step = 1.0 / 60;  ///< s

  [[nodiscard]] constexpr step_rule rule() const { return {.step = step}; }

  /// The same step, for a caller's own integrator to build on.
  template <scalar T, acceleration_field<T> Field>
  [[nodiscard]] state<T> advance(const state<T>& now, T time, T duration, const Field& field) const {
    return detail::step_by(euler{duration}.rule(), now, field(now, time));
  }
};

/// Position first, as textbooks step. It lands beyond the exact flight.
struct euler_position_first {
  double step = 1.0 / 60;  ///< s

  [[nodiscard]] constexpr step_rule rule() const { return {.step = step, .new_velocity_share = 0}; }

  template <scalar T, acceleration_field<T> Field>
  [[nodiscard]] state<T> advance(const state<T>& now, T time, T duration, const Field& field) const {
    return detail::step_by(euler_position_first{duration}.rule(), now, field(now, time));
  }
};

// The classic Runge-Kutta method. It is fourth order: half the step, a sixteenth of the error.
struct rk4 {
  double step = 0.1;  ///< s

  template <real T, acceleration_field<T> Field>
  [[nodiscard]] constexpr state<T> advance(const state<T>& now, T time, T duration,
                                           const Field& field) const {
    const T half = duration / T(2);
    const auto& [x, v1] = now;
    const vec3<T> a1 = field(now, time);
    const vec3<T> v2 = v1 + a1 * half;
    const vec3<T> a2 = field(state<T>{x + v1 * half, v2}, time + half);
    const vec3<T> v3 = v1 + a2 * half;
    const vec3<T> a3 = field(state<T>{x + v2 * half, v3}, time + half);
    const vec3<T> v4 = v1 + a3 * duration;
    const vec3<T> a4 = field(state<T>{x + v3 * duration, v4}, time + duration);
    const T sixth = duration / T(6);
    return {x + (v1 + T(2) * (v2 + v3) + v4) * sixth, v1 + (a1 + T(2) * (a2 + a3) + a4) * sixth};
  }
};

}  // namespace arcshot
