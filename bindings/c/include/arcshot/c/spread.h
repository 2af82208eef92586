// Spread: shots drawn at random, the beaten zone, the chance to hit, and a near miss.
#ifndef ARCSHOT_C_SPREAD_H
#define ARCSHOT_C_SPREAD_H

#include "aims.h"
#include "flights.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
  ARCSHOT_NORMAL,  ///< The two angles are standard deviations.
  ARCSHOT_CONE     ///< They are half widths, and shots fill the cone evenly.
};

typedef struct arcshot_spread {
  double horizontal;  ///< To either side of the barrel.
  double vertical;    ///< Above and below the barrel.
  double speed;       ///< A standard deviation, as a share of the speed: 0.01 is 1%.
  int32_t shape;
} arcshot_spread;

/// The request for which a mounted solution's `shot` is a plain solution, as the calls below need.
ARCSHOT_API arcshot_status arcshot_request_as_fired(const arcshot_request* request,
                                                    const arcshot_mounted_solution* solution,
                                                    arcshot_request* fired);

/// The launch that fires a solution.
ARCSHOT_API arcshot_status arcshot_launch_of(const arcshot_request* request, const arcshot_solution* solution,
                                             arcshot_launch* launch);

/// `aimed` with a random error of direction and speed. A seed gives the same shot on every platform.
/// `shooter_velocity`, which is part of the launch's and has no error, may be null.
ARCSHOT_API arcshot_status arcshot_draw_shot(arcshot_solver solver, const arcshot_launch* aimed,
                                             const arcshot_spread* spread, uint64_t seed,
                                             const arcshot_vec3* shooter_velocity, arcshot_launch* drawn);

/// The same from three of your own random numbers, from 0 to 1.
ARCSHOT_API arcshot_status arcshot_draw_shot_from(arcshot_solver solver, const arcshot_launch* aimed,
                                                  const arcshot_spread* spread, const double numbers[3],
                                                  const arcshot_vec3* shooter_velocity,
                                                  arcshot_launch* drawn);

typedef struct arcshot_zone_options {
  double share;         ///< Of the shots that cross the plane inside the ellipse.
  arcshot_vec3 normal;  ///< Of the plane through the solution's `aim_point`. Zero means level ground.
  int32_t
      faces_shot;  ///< In place of `normal`: the plane faces the arriving shot, and moves with the target.
} arcshot_zone_options;

typedef struct arcshot_ellipse {
  arcshot_vec3 centre;
  arcshot_vec3 major_axis, minor_axis;  ///< Unit vectors.
  double major_radius, minor_radius;
} arcshot_ellipse;

/// The ellipse that a solution's shots make. With null `options`, it holds 90% of them on level ground.
ARCSHOT_API arcshot_status arcshot_beaten_zone(arcshot_solver solver, const arcshot_request* request,
                                               const arcshot_solution* solution, const arcshot_spread* spread,
                                               const arcshot_zone_options* options, arcshot_ellipse* zone);

enum {
  ARCSHOT_TARGET_SPHERE,
  ARCSHOT_TARGET_BOX,
  ARCSHOT_TARGET_DISC,  ///< Flat. A zero `normal` faces the muzzle.
  ARCSHOT_TARGET_BLAST  ///< A shot counts if it lands within `radius`. A zero `normal` means level ground.
};

/// As it is now. It moves without turning, as the request says.
typedef struct arcshot_target {
  arcshot_vec3 centre;
  double radius;           ///< Of all but a box.
  arcshot_vec3 normal;     ///< Of a disc, or of the ground at a blast.
  arcshot_vec3 half_size;  ///< Of a box.
  arcshot_axes axes;       ///< Of a turned box.
  int32_t shape;
} arcshot_target;

/// From 0 to 1, and right to a percentage point.
ARCSHOT_API arcshot_status arcshot_hit_chance(arcshot_solver solver, const arcshot_request* request,
                                              const arcshot_solution* solution, const arcshot_spread* spread,
                                              const arcshot_target* target, double* chance);

/// Start from `arcshot_default_cover_options()`.
typedef struct arcshot_cover_options {
  arcshot_cast_options casts;  ///< Their default `margin` is 0.01.
  int32_t shots;  ///< The most to fly. An eighth of the default is right to about three percentage points.
} arcshot_cover_options;

ARCSHOT_API arcshot_cover_options arcshot_default_cover_options(void);

/// The same, but a shot that hits the world first is a miss. A blast bursts where the shot hits the world.
/// It takes about a millisecond. `options` may be null.
ARCSHOT_API arcshot_status arcshot_hit_chance_in_world(arcshot_solver solver, const arcshot_request* request,
                                                       const arcshot_solution* solution,
                                                       const arcshot_spread* spread,
                                                       const arcshot_target* target, arcshot_world world,
                                                       const arcshot_cover_options* options, double* chance);

/// A shot that passes the target at `distance`. `side` is clockwise from above, as the arriving shot sees it.
/// `mount` may be null.
ARCSHOT_API arcshot_status arcshot_near_miss(arcshot_solver solver, const arcshot_request* request,
                                             double distance, double side, const arcshot_mount* mount,
                                             arcshot_mounted_solution* solution);

#ifdef __cplusplus
}
#endif
#endif
