// Game engines as integrators. Each takes its settings as they are typed into that engine, in its units.
//
// T is the engine's own number type: the damping factor is rounded as the engine rounds it. Any of them
// serves a solver of either type. `default_environment` has the engine's gravity, axes and unit of length.
// One that `has_own_axes` cannot have z up and y north, so a solver takes that environment in place of `{}`.
#pragma once

#include "detail/model/engine_parts.hpp"

namespace arcshot::engines {

/// Bullet 3's `btRigidBody`.
template <scalar T = double>
struct bullet {
  T step = T(1) / 60;  ///< s: the `fixedTimeStep` of `stepSimulation`
  T damping = 0;       ///< `setDamping`: the share lost in a second. As there, it is clamped to 0..1.

  static constexpr environment<T> default_environment = detail::y_up<T>(10);

  [[nodiscard]] constexpr step_rule rule() const {
    const T kept = 1 - detail::clamped(damping, T(0), T(1));
    return {.step = step, .keep_before = kept < 1 ? static_cast<T>(detail::pow(kept, step)) : 1};
  }
  [[nodiscard]] constexpr detail::fault fault() const {
    ARCSHOT_CHECK_FINITE(damping);
    return nullptr;
  }
};

/// Box2D 2.4's `b2Body`.
template <scalar T = double>
struct box2d_v2 {
  T step = T(1) / 60;     ///< s
  T damping = 0;          ///< 1/s: `linearDamping`
  T max_translation = 2;  ///< m a step: `b2_maxTranslation`

  static constexpr environment<T> default_environment = detail::y_up<T>(10, axes::side_view());
  static constexpr bool has_own_axes = true;

  [[nodiscard]] constexpr step_rule rule() const {
    return detail::box2d_v2_rule(step, damping, max_translation);
  }
  [[nodiscard]] constexpr detail::fault fault() const {
    return detail::translation_fault(damping, max_translation);
  }
};

/// A body of planck 1, which is Box2D 2.4 in JavaScript.
template <scalar T = double>
using planck = box2d_v2<T>;

/// A body of Box2D 3.
template <scalar T = double>
struct box2d_v3 {
  T step = T(1) / 60;  ///< s
  T damping = 0;       ///< 1/s: `linearDamping`
  int substeps = 4;    ///< The `subStepCount` of `b2World_Step`.
  T max_speed = 400;   ///< m/s: the world's `maximumLinearSpeed`

  static constexpr environment<T> default_environment = detail::y_up<T>(10, axes::side_view());
  static constexpr bool has_own_axes = true;

  [[nodiscard]] constexpr step_rule rule() const {
    return {.step = step,
            .keep_before = detail::keep_by_division(damping, detail::substep_of(step, substeps)),
            .max_speed = max_speed,
            .substeps = substeps};
  }
  [[nodiscard]] constexpr detail::fault fault() const { return detail::damping_fault(damping); }
};

/// A body of Jolt Physics 5.
template <scalar T = double>
struct jolt {
  T step = T(1) / 60;                ///< s
  T damping = static_cast<T>(0.05);  ///< 1/s: `mLinearDamping`
  int substeps = 1;                  ///< The `inCollisionSteps` of `PhysicsSystem::Update`.
  T max_speed = 500;                 ///< m/s: `mMaxLinearVelocity`

  static constexpr environment<T> default_environment = detail::y_up<T>(9.81);

  [[nodiscard]] constexpr step_rule rule() const {
    return {.step = step,
            .keep_after = detail::keep_by_subtraction(damping, detail::substep_of(step, substeps)),
            .max_speed = max_speed,
            .substeps = substeps,
            .caps_launch = true};
  }
  [[nodiscard]] constexpr detail::fault fault() const { return detail::damping_fault(damping); }
};

/// PhysX 5's `PxRigidDynamic`, with the default solver (PGS).
template <scalar T = double>
struct physx {
  T step = T(1) / 60;  ///< s
  T damping = 0;       ///< 1/s: `setLinearDamping`
  T max_speed = 0;     ///< m/s: `setMaxLinearVelocity`; 0 for no cap

  static constexpr environment<T> default_environment = detail::y_up<T>(9.81);

  [[nodiscard]] constexpr step_rule rule() const { return detail::physx_rule(step, damping, max_speed); }
  [[nodiscard]] constexpr detail::fault fault() const { return detail::damping_fault(damping); }
};

/// Unity's `Rigidbody`, which is PhysX.
template <scalar T = double>
struct unity {
  T step = static_cast<T>(0.02);  ///< s: Fixed Timestep
  T damping = 0;                  ///< 1/s: Linear Damping, once called Drag
  T max_speed = 0;                ///< m/s: `maxLinearVelocity`; 0 for no cap

  static constexpr environment<T> default_environment = environment<T>::unity();
  static constexpr bool has_own_axes = true;

  [[nodiscard]] constexpr step_rule rule() const { return detail::physx_rule(step, damping, max_speed); }
  [[nodiscard]] constexpr detail::fault fault() const { return detail::damping_fault(damping); }
};

/// Unity's `Rigidbody2D`, which is Box2D 2.
template <scalar T = double>
struct unity_2d {
  T step = static_cast<T>(0.02);  ///< s: Fixed Timestep
  T damping = 0;                  ///< 1/s: Linear Damping, once called Linear Drag
  T max_translation = 100;        ///< m a step: Max Translation Speed

  static constexpr environment<T> default_environment =
      detail::y_up<T>(9.81, {.east = {1, 0, 0}, .north = {0, 0, 1}, .up = {0, 1, 0}, .is_2d = true});
  static constexpr bool has_own_axes = true;

  [[nodiscard]] constexpr step_rule rule() const {
    return detail::box2d_v2_rule(step, damping, max_translation);
  }
  [[nodiscard]] constexpr detail::fault fault() const {
    return detail::translation_fault(damping, max_translation);
  }
};

/// Godot 4's `RigidBody2D`, in pixels. Godot 3 steps differently.
template <scalar T = double>
struct godot_2d {
  T step = T(1) / 60;                       ///< s: 1 / `physics_ticks_per_second`
  T damping = 0;                            ///< 1/s: the body's `linear_damp`
  T default_damping = static_cast<T>(0.1);  ///< 1/s: the project's `default_linear_damp`; 0 if it is replaced

  static constexpr environment<T> default_environment = detail::in_pixels<T>(980);
  static constexpr bool has_own_axes = true;

  [[nodiscard]] constexpr step_rule rule() const {
    return {.step = step, .keep_before = detail::keep_by_subtraction(damping + default_damping, step)};
  }
  [[nodiscard]] constexpr detail::fault fault() const {
    ARCSHOT_CHECK_RANGE(default_damping, 0, 1e9);
    return detail::damping_fault(damping);
  }
};

/// Godot 4's `RigidBody3D`. In an environment with 2D axes it is a `RigidBody2D`, which has no cap.
template <scalar T = double>
struct godot {
  T step = T(1) / 60;                       ///< s: 1 / `physics_ticks_per_second`
  T damping = 0;                            ///< 1/s: the body's `linear_damp`
  T default_damping = static_cast<T>(0.1);  ///< 1/s: the project's `default_linear_damp`; 0 if it is replaced
  T max_speed = 500;  ///< m/s: `max_linear_velocity` of Jolt, which new projects use; 0 for Godot Physics

  static constexpr environment<T> default_environment = environment<T>::godot();
  static constexpr bool has_own_axes = true;

  [[nodiscard]] constexpr step_rule rule() const { return rule_in(default_environment); }
  template <scalar U>
  [[nodiscard]] constexpr step_rule rule_in(const environment<U>& air) const {
    step_rule steps = godot_2d<T>{step, damping, default_damping}.rule();
    steps.caps_launch = !air.axes.is_2d;
    if (steps.caps_launch) steps.max_speed = max_speed;
    return steps;
  }
  [[nodiscard]] constexpr detail::fault fault() const {
    return godot_2d<T>{step, damping, default_damping}.fault();
  }
};

/// A body of Rapier, as in its JavaScript packages 0.21. Version 0.14 damps differently.
template <scalar T = double>
struct rapier {
  T step = T(1) / 60;  ///< s: `timestep`
  T damping = 0;       ///< 1/s: `setLinearDamping`
  int substeps = 4;    ///< `numSolverIterations`
  T max_speed = 400;   ///< m/s: 400 times `lengthUnit`

  static constexpr environment<T> default_environment = detail::y_up<T>(9.81);

  [[nodiscard]] constexpr step_rule rule() const {
    return {.step = step,
            .max_speed = max_speed,
            .substeps = substeps,
            .keep_at_end = detail::keep_by_division(damping, step)};
  }
  [[nodiscard]] constexpr detail::fault fault() const { return detail::damping_fault(damping); }
};

/// A body of Havok for Babylon.js, version 1.3, where `applyForce` gives an impulse.
template <scalar T = double>
struct havok {
  T step = T(1) / 60;  ///< s: `setTimeStep`
  T damping = 0;       ///< 1/s: `setLinearDamping`
  T max_speed = 200;   ///< m/s: `setVelocityLimits`

  static constexpr environment<T> default_environment = detail::y_up<T>(9.81);

  [[nodiscard]] constexpr step_rule rule() const { return rule_in(default_environment); }
  template <scalar U>
  [[nodiscard]] constexpr step_rule rule_in(const environment<U>& air) const {
    // Measured in 1.3.14. The share of gravity varies with the speed, from 0.029 to 0.031.
    constexpr double brake_speed = 0.1, share_of_gravity = 0.0305, in_place_of_no_gravity = 10;
    return {.step = step,
            .max_speed = max_speed,
            .substeps = 4,
            .caps_launch = true,
            .keep_at_end = detail::keep_by_subtraction(damping, step),
            .forces_are_impulses = true,
            .brake_speed = brake_speed,
            .braking = share_of_gravity * (air.gravity > 0 ? double{air.gravity} : in_place_of_no_gravity)};
  }
  [[nodiscard]] constexpr detail::fault fault() const { return detail::damping_fault(damping); }
};

/// A body of cannon-es 0.20, which steps as Bullet does.
template <scalar T = double>
struct cannon_es {
  T step = T(1) / 60;                ///< s
  T damping = static_cast<T>(0.01);  ///< `linearDamping`: the share lost in a second

  static constexpr environment<T> default_environment = detail::y_up<T>(9.82);

  [[nodiscard]] constexpr step_rule rule() const { return bullet<T>{step, damping}.rule(); }
  [[nodiscard]] constexpr detail::fault fault() const { return detail::share_fault(damping); }
};

/// A body of matter-js 0.20, in pixels and seconds. Its `setVelocity` takes a sixtieth of such a velocity.
template <scalar T = double>
struct matter_js {
  T step = T(1) / 60;                ///< s: a thousandth of the `delta` of `Engine.update`
  T damping = static_cast<T>(0.01);  ///< `frictionAir`: the share lost in 1/60 s

  /// A `gravity.y` of 1, at the default `gravity.scale`.
  static constexpr environment<T> default_environment = detail::in_pixels<T>(1000);
  static constexpr bool has_own_axes = true;

  [[nodiscard]] constexpr step_rule rule() const {
    return {.step = step, .keep_before = detail::keep_by_subtraction(60 * damping, step)};
  }
  [[nodiscard]] constexpr detail::fault fault() const {
    if (damping * step * 60 > 1) return "The engine's damping reverses a shot in one step; lower it.";
    return detail::damping_fault(damping);
  }
};

/// Unreal 5's `UProjectileMovementComponent`, which has no damping.
template <scalar T = double>
struct unreal_projectile {
  T step = T(1) / 60;  ///< s: the frame time
  T max_speed = 0;     ///< cm/s: Max Speed; 0 for no cap

  static constexpr environment<T> default_environment = environment<T>::unreal();
  static constexpr bool has_own_axes = true;

  [[nodiscard]] constexpr step_rule rule() const {
    return {.step = step, .new_velocity_share = 0.5, .max_speed = max_speed};
  }
};

/// An arrow in Minecraft: Java Edition. Speeds are in blocks a second, so a full bow is 60.
template <scalar T = double>
struct minecraft_arrow {
  T step = static_cast<T>(0.05);     ///< s
  T damping = static_cast<T>(0.01);  ///< The share lost in a tick.

  /// 0.05 blocks a tick, each tick.
  static constexpr environment<T> default_environment = detail::y_up<T>(20);
  static constexpr bool has_own_axes = true;

  /// The game's factor is a `float`, though its motion is in `double`.
  [[nodiscard]] constexpr step_rule rule() const {
    return {.step = step, .keep_before = static_cast<float>(1 - damping), .new_velocity_share = 0};
  }
  [[nodiscard]] constexpr detail::fault fault() const { return detail::share_fault(damping); }
};

/// A snowball, egg or pearl in Minecraft: Java Edition 1.21.4, thrown at 30 blocks a second.
/// Older versions move first: that is `minecraft_arrow`, with a `gravity_coefficient` of 0.6.
template <scalar T = double>
struct minecraft_thrown {
  T step = static_cast<T>(0.05);     ///< s
  T damping = static_cast<T>(0.01);  ///< The share lost in a tick.

  /// 0.03 blocks a tick, each tick. A potion's `gravity_coefficient` is 5 / 3.
  static constexpr environment<T> default_environment = detail::y_up<T>(12);
  static constexpr bool has_own_axes = true;

  [[nodiscard]] constexpr step_rule rule() const {
    return {.step = step, .keep_after = static_cast<float>(1 - damping)};
  }
  [[nodiscard]] constexpr detail::fault fault() const { return detail::share_fault(damping); }
};

}  // namespace arcshot::engines
