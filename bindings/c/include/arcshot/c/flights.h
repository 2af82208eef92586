// Where a launch goes: in open air, through a world, and as a line to draw.
#ifndef ARCSHOT_C_FLIGHTS_H
#define ARCSHOT_C_FLIGHTS_H

#include "solver.h"
#include "worlds.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The start of a flight.
typedef struct arcshot_launch {
  arcshot_vec3 from;      ///< The muzzle is the weapon's `launch_height` above this.
  arcshot_vec3 velocity;  ///< m/s, the shooter's own included, as in a solution.
  arcshot_vec3 axis;      ///< The barrel's direction, for forces. Zero means along the velocity.
} arcshot_launch;

typedef struct arcshot_flight_point {
  arcshot_vec3 position;
  arcshot_vec3 velocity;
  double time;  ///< s since the launch
} arcshot_flight_point;

/// The state `time` seconds after the launch.
ARCSHOT_API arcshot_status arcshot_flight_at(arcshot_solver solver, const arcshot_launch* launch, double time,
                                             arcshot_flight_point* point);
/// Where the shot first stops rising.
ARCSHOT_API arcshot_status arcshot_apex(arcshot_solver solver, const arcshot_launch* launch,
                                        arcshot_flight_point* point);
/// Where the shot first comes down through `height`, which is a coordinate along the up axis.
ARCSHOT_API arcshot_status arcshot_landing(arcshot_solver solver, const arcshot_launch* launch, double height,
                                           arcshot_flight_point* point);

/// The first hit, or `ARCSHOT_OUT_OF_RANGE` if there is none.
ARCSHOT_API arcshot_status arcshot_first_impact(arcshot_solver solver, const arcshot_launch* launch,
                                                arcshot_world world, const arcshot_cast_options* options,
                                                arcshot_impact* impact);

/// Whether a shot gets to the target that it would reach at `time`. If not, it is `ARCSHOT_BLOCKED`, and sets
/// `obstacle`, which may be null.
ARCSHOT_API arcshot_status arcshot_check_path(arcshot_solver solver, const arcshot_launch* launch,
                                              arcshot_world world, double time,
                                              const arcshot_cast_options* options, arcshot_impact* obstacle);

/// As it is at the launch.
typedef struct arcshot_actor {
  arcshot_vec3 position, velocity, acceleration;
} arcshot_actor;

typedef struct arcshot_approach {
  double distance;
  double time;                      ///< s since the launch
  arcshot_vec3 position, velocity;  ///< Of the shot.
  arcshot_vec3 offset;              ///< From the actor to the shot.
} arcshot_approach;

/// The moment, within `until` seconds, at which a shot is nearest to an actor.
ARCSHOT_API arcshot_status arcshot_closest_approach(arcshot_solver solver, const arcshot_launch* launch,
                                                    const arcshot_actor* actor, double until,
                                                    arcshot_approach* approach);

typedef struct arcshot_lowest_pass {
  double height;  ///< Over the ground straight below; negative under it.
  arcshot_vec3 position;
  double time;  ///< s since the launch
} arcshot_lowest_pass;

/// Where a flight is least high over the map, up to `time`. Ground within `ignored` of either end does not
/// count.
ARCSHOT_API arcshot_status arcshot_clearance(arcshot_solver solver, const arcshot_launch* launch,
                                             arcshot_heightmap map, double time, double ignored,
                                             arcshot_lowest_pass* pass);

/// What a bounce takes of the speed along the surface.
enum {
  ARCSHOT_COULOMB,      ///< Up to `friction` times the change in speed across it, as for a rigid body.
  ARCSHOT_PROPORTIONAL  ///< The share `friction` of it, as in Unreal's projectile movement.
};

/// Start from `arcshot_default_bouncing()`.
typedef struct arcshot_bouncing {
  double restitution;  ///< The share of its speed into a surface that the shot comes back with. Default: 0.5.
  double friction;     ///< Default: 0.3.
  double fuse;         ///< s from the launch to the end. Default: 1e9.
  double inertia;      ///< Over mass x radius^2: 0.4 for a ball, 0.5 for a disc. With 0 it cannot roll.
  double rolling_resistance;  ///< The force against rolling, over the weight.
  double bounce_threshold;    ///< m/s: a slower hit does not rebound.
  int32_t most_bounces;       ///< It ends on the hit after this many. Default: 100.
  int32_t friction_law;
} arcshot_bouncing;

ARCSHOT_API arcshot_bouncing arcshot_default_bouncing(void);

/// The velocity after one bounce off a unit normal.
ARCSHOT_API arcshot_status arcshot_rebound(const arcshot_vec3* velocity, const arcshot_vec3* normal,
                                           const arcshot_bouncing* rule, arcshot_vec3* after);

/// Either function may be null. Each returns 0.
typedef struct arcshot_bounce_callbacks {
  /// Changes a fresh copy of the rule for one contact. It may be asked more than once about one place.
  int32_t (*adjust)(void* context, const arcshot_impact* contact, arcshot_bouncing* rule);
  /// Hears of each bounce of `arcshot_bounce`. A preview does not call it.
  int32_t (*on_bounce)(void* context, const arcshot_impact* contact, const arcshot_vec3* velocity_after);
  void* context;
} arcshot_bounce_callbacks;

enum {
  ARCSHOT_AT_REST,
  ARCSHOT_FUSE,
  ARCSHOT_BOUNCE_LIMIT,
  ARCSHOT_FLIGHT_TIME,  ///< The weapon's `max_flight_time`, or the options' `until`.
  ARCSHOT_ENDLESS       ///< No time limit was set, and it moves on with no end in sight.
};

typedef struct arcshot_bounce_end {
  arcshot_vec3 position;
  arcshot_vec3 velocity;
  double time;      ///< s since the launch
  int32_t ending;   ///< One of the five above.
  int32_t bounces;  ///< Sliding does not count.
} arcshot_bounce_end;

/// Follows a shot through its bounces, slides and rolls to its end. `callbacks` may be null.
ARCSHOT_API arcshot_status arcshot_bounce(arcshot_solver solver, const arcshot_launch* launch,
                                          arcshot_world world, const arcshot_bouncing* rule,
                                          const arcshot_bounce_callbacks* callbacks,
                                          const arcshot_cast_options* options, arcshot_bounce_end* end);

/// How a line's points are spaced, and what `gap` then is.
enum {
  ARCSHOT_EVEN_IN_TIME,     ///< Seconds between points; 0 fills the buffer.
  ARCSHOT_EVEN_ALONG_PATH,  ///< The distance between points; 0 fills the buffer.
  ARCSHOT_WITHIN_SAG        ///< How far the straight lines between points may be from the curve.
};

/// A preview's buffer. The line runs from the muzzle to exactly the end.
typedef struct arcshot_line {
  double gap;
  int32_t spacing;
  int32_t capacity;  ///< Of `points`.
  /// Set by the call: the points of the whole line. If that is over `capacity`, the call is
  /// `ARCSHOT_INVALID_INPUT`, and the buffer holds the start of the line.
  int32_t count;
  int32_t has_impact;  ///< Set by `arcshot_preview_impact`.
  arcshot_vec3* points;
} arcshot_line;

/// The first `duration` seconds of a flight in open air.
ARCSHOT_API arcshot_status arcshot_preview(arcshot_solver solver, const arcshot_launch* launch,
                                           double duration, arcshot_line* line, arcshot_flight_point* end);

/// A flight up to its impact. If it hits nothing, the line runs to `until` or `max_flight_time`; if neither
/// is set, to 3 s after it falls past the muzzle.
ARCSHOT_API arcshot_status arcshot_preview_impact(arcshot_solver solver, const arcshot_launch* launch,
                                                  arcshot_world world, const arcshot_cast_options* options,
                                                  arcshot_line* line, arcshot_impact* end);

/// A flight through its bounces. Filling the buffer casts twice as often as a given gap does.
ARCSHOT_API arcshot_status arcshot_preview_bounces(arcshot_solver solver, const arcshot_launch* launch,
                                                   arcshot_world world, const arcshot_bouncing* rule,
                                                   const arcshot_bounce_callbacks* callbacks,
                                                   const arcshot_cast_options* options, arcshot_line* line,
                                                   arcshot_bounce_end* end);

#ifdef __cplusplus
}
#endif
#endif
