// A solver: a weapon, its forces, an environment and an engine's step.
#ifndef ARCSHOT_C_SOLVER_H
#define ARCSHOT_C_SOLVER_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct arcshot_weapon {
  double init_speed;           ///< m/s, relative to the shooter
  double air_friction;         ///< 1/m: deceleration = air_friction * air speed^2
  double gravity_coefficient;  ///< Multiplies the environment's gravity. Default: 1.
  double launch_height;        ///< m: the muzzle is this far above `from`
  double linear_drag;          ///< 1/s: deceleration = linear_drag * air speed
  double max_flight_time;      ///< s: later hits do not count. Default: 3600.
} arcshot_weapon;

/// Thrust along the barrel's line. The weapon's `init_speed` may then be 0.
typedef struct arcshot_motor {
  double thrust;     ///< m/s^2
  double burn_time;  ///< s. Default: 1e9.
  double ignition;   ///< s after the launch
} arcshot_motor;

/// A spinning ball. Each coefficient times the air speed squared is an acceleration across the flight.
typedef struct arcshot_spin {
  double lift;       ///< 1/m: backspin lifts, and negative is topspin
  double curve;      ///< 1/m: to the thrower's right
  double fade_rate;  ///< 1/s: both fall by e^(-fade_rate time)
} arcshot_spin;

typedef struct arcshot_drag_point {
  double speed;         ///< m/s through the air
  double air_friction;  ///< 1/m, on top of the weapon's
} arcshot_drag_point;

/// A force that is zero does not act, and costs nothing.
typedef struct arcshot_forces {
  arcshot_vec3 steady_acceleration;  ///< m/s^2
  arcshot_motor motor;
  arcshot_spin spin;
  double launch_axis_drag;  ///< 1/m: drag only along the barrel's line
  double scale_height;      ///< m over which thin air's density falls to 1/e; 0 for the Earth's
  double sea_level;         ///< m along the up axis: where thin air's drag is the one that was given
  int32_t has_thin_air;
  int32_t drag_point_count;              ///< Up to 256.
  const arcshot_drag_point* drag_curve;  ///< Slowest first. The solver copies it.
} arcshot_forces;

typedef struct arcshot_environment {
  double gravity;     ///< m/s^2, against `axes.up`. Default: 9.80665.
  arcshot_vec3 wind;  ///< m/s: the way the air moves
  arcshot_axes axes;  ///< Default: x east, y north, z up.
  double metre;       ///< One metre in your unit of length: 100 for centimetres.
} arcshot_environment;

/// "default", "arma", "unity", "godot", "unreal", "side_view" (2D, y up) or "screen" (2D, y down).
ARCSHOT_API arcshot_status arcshot_environment_named(const char* name, arcshot_environment* environment);

/// An engine's settings as they are typed into that engine. Those that it lacks are 0, and must stay so.
typedef struct arcshot_engine {
  double step;  ///< s
  double damping;
  double default_damping;  ///< Godot's `default_linear_damp`.
  double max_speed;
  double max_translation;  ///< Box2D 2's cap on the move in one step.
  int32_t substeps;
  int32_t is_float;  ///< Whether to round the step and the damping as an engine in `float` does.
  const char* name;
} arcshot_engine;

/// The step of an engine that has no preset. With a the acceleration and h = step / substeps, a substep is
///
///   v' = brake(cap((v keep_before + a h) keep_after))
///   x' = x + (v' new_velocity_share + v (1 - new_velocity_share)) h
typedef struct arcshot_step_rule {
  double step;  ///< s
  double keep_before;
  double keep_after;
  double new_velocity_share;
  double max_speed;  ///< m/s; 0 for no cap
  int32_t substeps;
  int32_t caps_launch;          ///< Whether the cap also acts when a velocity is set, before any step.
  double keep_at_end;           ///< What damping leaves of the velocity, once, after the last substep.
  int32_t forces_are_impulses;  ///< Whether all but gravity is an impulse before the first substep.
  double brake_speed;           ///< m/s: a substep that is slower than this is braked.
  double braking;               ///< m/s^2: what the brake takes off the speed, down to rest.
} arcshot_step_rule;

enum {
  ARCSHOT_AUTOMATIC,  ///< The exact flight, to `tolerance`.
  ARCSHOT_ENGINE,     ///< The steps of `engine`. Set it by `arcshot_use_engine`.
  ARCSHOT_STEP_RULE,  ///< The steps of `rule`.
  ARCSHOT_RK4         ///< Runge-Kutta steps of `rk4_step`.
};

/// Start from `arcshot_default_settings()`.
typedef struct arcshot_settings {
  arcshot_weapon weapon;
  arcshot_environment environment;
  double tolerance;  ///< m: the most that an answer may miss by. Default: 0.001.
  double rk4_step;   ///< s. Default: 0.1.
  arcshot_step_rule rule;
  arcshot_forces forces;
  arcshot_engine engine;
  int32_t integrator;  ///< One of the four above.
} arcshot_settings;

ARCSHOT_API arcshot_settings arcshot_default_settings(void);

/// The names that `arcshot_use_engine` takes, from index 0; null after the last.
ARCSHOT_API const char* arcshot_engine_name(int32_t index);

/// Sets `integrator`, and puts that engine's defaults in `engine` and `environment`. Change them afterwards.
ARCSHOT_API arcshot_status arcshot_use_engine(const char* name, arcshot_settings* settings);

/// A handle. Its `id` is 0 after a failure to create it, and is not used again once it is destroyed.
typedef struct arcshot_solver {
  uint32_t id;
} arcshot_solver;

/// It refuses senseless settings. Only the aims that use `init_speed` check that.
ARCSHOT_API arcshot_status arcshot_solver_create(const arcshot_settings* settings, arcshot_solver* solver);
/// Replaces the settings, as when the wind changes. A failure keeps the old ones.
ARCSHOT_API arcshot_status arcshot_solver_set(arcshot_solver solver, const arcshot_settings* settings);
ARCSHOT_API arcshot_status arcshot_solver_destroy(arcshot_solver solver);

#ifdef __cplusplus
}
#endif
#endif
