// How to hit a target.
#ifndef ARCSHOT_C_AIMS_H
#define ARCSHOT_C_AIMS_H

#include "solver.h"
#include "worlds.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { ARCSHOT_LOW_ARC, ARCSHOT_HIGH_ARC };

/// Zero is the default of every field.
typedef struct arcshot_request {
  arcshot_vec3 from;  ///< The muzzle is the weapon's `launch_height` above this.
  arcshot_vec3 to;    ///< Where the target is now.
  int32_t arc;        ///< Low is the earliest hit, and high the next one.
  int32_t has_target_lifetime;
  arcshot_vec3 target_velocity;
  arcshot_vec3 target_acceleration;
  arcshot_vec3 shooter_velocity;  ///< Added to the shot.
  double delay;                   ///< s until the shot leaves. Shooter and target move on meanwhile.
  double target_lifetime;         ///< With `has_target_lifetime`: s from now, after which no hit counts.
} arcshot_request;

typedef struct arcshot_solution {
  arcshot_vec3 direction;  ///< Of the barrel; a unit vector.
  arcshot_vec3 velocity;   ///< m/s at the muzzle: `direction * speed`, plus the shooter's velocity.
  double time;             ///< s from the shot to the hit
  arcshot_vec3 impact_velocity;
  double speed;                  ///< m/s: the weapon's `init_speed`, unless the aim left the speed free.
  arcshot_vec3 local_direction;  ///< `direction` as east, north and up: see `arcshot_angles_of`.
  arcshot_vec3 aim_point;        ///< Where the shot meets the target: the place for a lead marker.
} arcshot_solution;

/// How to hit the target on the arc that the request names.
ARCSHOT_API arcshot_status arcshot_aim(arcshot_solver solver, const arcshot_request* request,
                                       arcshot_solution* solution);

enum { ARCSHOT_MOST_SOLUTIONS = 6 };

typedef struct arcshot_solutions {
  arcshot_solution shots[ARCSHOT_MOST_SOLUTIONS];  ///< Earliest first.
  int32_t count;
  int32_t has_more;  ///< Whether there were more than fit.
} arcshot_solutions;

/// Every way to hit the target. A search that fails keeps what it had found.
ARCSHOT_API arcshot_status arcshot_aim_all(arcshot_solver solver, const arcshot_request* request,
                                           arcshot_solutions* solutions);

typedef struct arcshot_answer {
  arcshot_solution shot;
  const char* message;
  arcshot_status status;
} arcshot_answer;

/// Aims `count` requests, several at once where it can. Each answer has its own status.
ARCSHOT_API arcshot_status arcshot_aim_batch(arcshot_solver solver, const arcshot_request* requests,
                                             int32_t count, arcshot_answer* answers);

/// What settles the launch speed, and what `value` then is.
enum {
  ARCSHOT_FOR_TIME,         ///< The flight takes `value` seconds.
  ARCSHOT_FOR_APEX,         ///< It tops out at `value`, a coordinate along the up axis.
  ARCSHOT_AT_ELEVATION,     ///< The barrel is `value` above level.
  ARCSHOT_FOR_DESCENT,      ///< It arrives `value` below level.
  ARCSHOT_WITH_LEAST_SPEED  ///< The slowest launch that hits. `value` plays no part.
};

#define ARCSHOT_ANY_SPEED 1e12

/// Chooses the launch speed too, up to `max_speed`. It ignores `init_speed` and the request's `arc`.
ARCSHOT_API arcshot_status arcshot_aim_with_free_speed(arcshot_solver solver, const arcshot_request* request,
                                                       int32_t goal, double value, double max_speed,
                                                       arcshot_solution* solution);

/// Zero is the default of every field.
typedef struct arcshot_reach_request {
  arcshot_vec3 from;
  arcshot_vec3 shooter_velocity;
  double height;   ///< Of the line that the shot is to end on: a coordinate along the up axis.
  double heading;  ///< Of that line, with `has_heading`. Else it is north, or east in a 2D game.
  int32_t has_heading;
} arcshot_reach_request;

typedef struct arcshot_reach {
  arcshot_solution shot;  ///< It gets to `position`.
  arcshot_vec3 position;
  double distance;  ///< m from the muzzle: level for a range, upward for a height
} arcshot_reach;

/// The farthest point along a heading, at a height, that the weapon can hit.
ARCSHOT_API arcshot_status arcshot_greatest_range(arcshot_solver solver, const arcshot_reach_request* request,
                                                  arcshot_reach* reach);
/// The highest point that the weapon can hit. The request's heading and height play no part.
ARCSHOT_API arcshot_status arcshot_greatest_height(arcshot_solver solver,
                                                   const arcshot_reach_request* request,
                                                   arcshot_reach* reach);

typedef struct arcshot_attempt {
  arcshot_solution shot;  ///< It gets to `position`.
  arcshot_vec3 position;
  double shortfall;  ///< m from `position` to where the target is by then
  int32_t hits;
} arcshot_attempt;

/// As `arcshot_aim` if the target is in range. If not, the shot that gets farthest toward it.
ARCSHOT_API arcshot_status arcshot_closest_shot(arcshot_solver solver, const arcshot_request* request,
                                                arcshot_attempt* attempt);

/// A gun on a pivot, on a hull that may tilt. Start from `arcshot_default_mount()`, which has no limits.
typedef struct arcshot_mount {
  arcshot_vec3 pivot;          ///< m to the hull's right, forward and up, from where the muzzle would be.
  double barrel_length;        ///< m from the pivot to the muzzle
  double lowest, highest;      ///< The elevations above the hull's deck that it can take.
  double leftmost, rightmost;  ///< The traverse runs clockwise between them; 0 is the hull's forward.
  arcshot_vec3 forward, up;    ///< Of the hull. Zero means the environment's.
  double traverse_rate, elevation_rate;  ///< How far it turns in a second. Zero means that it takes no time.
  double present_traverse, present_elevation;  ///< Where it points now.
} arcshot_mount;

ARCSHOT_API arcshot_mount arcshot_default_mount(void);

/// After `ARCSHOT_OUTSIDE_LIMITS` or `ARCSHOT_BLOCKED`, it holds the shot that would otherwise hit.
typedef struct arcshot_mounted_solution {
  arcshot_solution shot;
  arcshot_vec3 muzzle;          ///< When the shot leaves.
  arcshot_vec3 from;            ///< The muzzle less `launch_height`: the `from` of a launch.
  arcshot_vec3 hull_direction;  ///< As the hull's right, forward and up: see `arcshot_angles_of`.
  double delay;  ///< s until the shot leaves: the request's `delay`, or longer if the mount must turn
} arcshot_mounted_solution;

ARCSHOT_API arcshot_status arcshot_aim_mounted(arcshot_solver solver, const arcshot_request* request,
                                               const arcshot_mount* mount,
                                               arcshot_mounted_solution* solution);

/// Sets where the target will be `time` seconds from now, and returns 0. It is asked in any order.
typedef int32_t (*arcshot_path)(void* context, double time, arcshot_vec3* position);

/// `path` takes the place of the request's `to`, `target_velocity` and `target_acceleration`. `mount` may be
/// null.
ARCSHOT_API arcshot_status arcshot_aim_at_path(arcshot_solver solver, const arcshot_request* request,
                                               arcshot_path path, void* context, const arcshot_mount* mount,
                                               arcshot_mounted_solution* solution);

typedef struct arcshot_salvo_shot {
  arcshot_request
      request;            ///< Its `delay` goes in as the soonest that it may fire, and comes back as when to.
  arcshot_answer answer;  ///< How to fire, or why this gun cannot.
  arcshot_solver solver;
} arcshot_salvo_shot;

/// Times `count` shots to hit at one moment, `time_on_target` seconds from now. A gun that cannot hit does
/// not hold the others back.
ARCSHOT_API arcshot_status arcshot_plan_salvo(arcshot_salvo_shot* shots, int32_t count,
                                              double* time_on_target);

// In a world. After `ARCSHOT_BLOCKED`, `solution` is the shot that was blocked, and `obstacle` says where.
// `options` and `obstacle` may be null.

ARCSHOT_API arcshot_status arcshot_aim_in_world(arcshot_solver solver, const arcshot_request* request,
                                                arcshot_world world, const arcshot_cast_options* options,
                                                arcshot_solution* solution, arcshot_impact* obstacle);

ARCSHOT_API arcshot_status arcshot_aim_mounted_in_world(arcshot_solver solver, const arcshot_request* request,
                                                        const arcshot_mount* mount, arcshot_world world,
                                                        const arcshot_cast_options* options,
                                                        arcshot_mounted_solution* solution,
                                                        arcshot_impact* obstacle);

/// The earliest arc that nothing blocks, whatever the request's `arc` is.
ARCSHOT_API arcshot_status arcshot_aim_clear(arcshot_solver solver, const arcshot_request* request,
                                             arcshot_world world, const arcshot_cast_options* options,
                                             arcshot_solution* solution, arcshot_impact* obstacle);

/// Start from `arcshot_default_throw_options()`. The two lengths are always in metres.
typedef struct arcshot_throw_options {
  double headroom;  ///< The throw's top is this far from that of any throw that is blocked. Default: 0.25.
  arcshot_cast_options casts;  ///< Their default `margin` is 0.01.
  double smallest_opening;     ///< An opening this wide in a flat wall is found. Default: 0.2.
} arcshot_throw_options;

ARCSHOT_API arcshot_throw_options arcshot_default_throw_options(void);

/// The gentlest throw that is clear, at no more than the weapon's `init_speed`.
ARCSHOT_API arcshot_status arcshot_throw_over(arcshot_solver solver, const arcshot_request* request,
                                              arcshot_world world, const arcshot_throw_options* options,
                                              arcshot_solution* solution, arcshot_impact* obstacle);

#ifdef __cplusplus
}
#endif
#endif
