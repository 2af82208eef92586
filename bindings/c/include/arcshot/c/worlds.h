// What a shot can hit: shapes, heightmaps and your engine's cast.
#ifndef ARCSHOT_C_WORLDS_H
#define ARCSHOT_C_WORLDS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Endless and of no thickness; it stops shots from either side.
typedef struct arcshot_plane {
  arcshot_vec3 point;
  arcshot_vec3 normal;  ///< Of any length. Zero means the solver's up.
} arcshot_plane;

typedef struct arcshot_sphere {
  arcshot_vec3 centre;
  double radius;
} arcshot_sphere;

typedef struct arcshot_box {
  arcshot_vec3 centre;
  arcshot_vec3 half_size;  ///< Along the east, north and up of `axes`.
  arcshot_axes axes;       ///< For a turned box. All zero means x, y and z.
} arcshot_box;

/// Where a heightmap's samples are. Each row runs from west to east. Start from `arcshot_default_layout()`.
typedef struct arcshot_layout {
  int32_t columns, rows;  ///< At least 2 of each.
  double cell_size;       ///< Between neighbouring samples. Default: 1.
  double row_spacing;     ///< Between rows, if that is not `cell_size`.
  double west, south;     ///< The east and north coordinates of the south-west sample.
  double scale, offset;   ///< height = sample * scale + offset
  double no_data;         ///< With `has_no_data`, the sample that marks a hole. NaN always does.
  int32_t has_no_data;
  int32_t north_row_first;         ///< As in images.
  int32_t splits_from_south_west;  ///< Whether a cell's diagonal starts there, and not in the north-west.
  int32_t row_stride;              ///< Samples from one row's start to the next, if that is not `columns`.
  arcshot_axes axes;               ///< The environment's.
} arcshot_layout;

ARCSHOT_API arcshot_layout arcshot_default_layout(void);

/// A handle to terrain that is solid below its triangles.
typedef struct arcshot_heightmap {
  uint32_t id;
} arcshot_heightmap;

/// It copies the samples.
ARCSHOT_API arcshot_status arcshot_heightmap_create(const float* samples, int32_t count,
                                                    const arcshot_layout* layout, arcshot_heightmap* map);
/// A world that has the map keeps it.
ARCSHOT_API arcshot_status arcshot_heightmap_destroy(arcshot_heightmap map);

typedef struct arcshot_ground {
  arcshot_vec3 position;
  arcshot_vec3 normal;
  double height;  ///< A coordinate along the up axis.
} arcshot_ground;

/// The ground straight below or above a point. It is `ARCSHOT_OUT_OF_RANGE` off the map and in a hole.
ARCSHOT_API arcshot_status arcshot_heightmap_ground(arcshot_heightmap map, const arcshot_vec3* point,
                                                    arcshot_ground* ground);

enum { ARCSHOT_PART_CAST, ARCSHOT_PART_PLANE, ARCSHOT_PART_SPHERE, ARCSHOT_PART_BOX, ARCSHOT_PART_HEIGHTMAP };

typedef struct arcshot_hit {
  double fraction;      ///< Of the way along the segment, from 0 to 1.
  arcshot_vec3 normal;  ///< Of the surface. It may have any length, and face either way.
  int64_t id;           ///< An index into the list that `part` names, or any number that your cast gave.
  int32_t part;         ///< A cast need not set it.
} arcshot_hit;

/// Your engine's ray cast; for a `radius` above 0, its sphere cast. It returns 0 for no hit, or 1 after
/// setting `hit`.
typedef int32_t (*arcshot_cast)(void* context, const arcshot_vec3* from, const arcshot_vec3* to,
                                double radius, arcshot_hit* hit);

/// Any part may be zero. With a `cast`, all are searched to the options' `margin`; else to a millimetre.
typedef struct arcshot_world_parts {
  int32_t plane_count, sphere_count, box_count, heightmap_count;
  const arcshot_plane* planes;
  const arcshot_sphere* spheres;
  const arcshot_box* boxes;
  const arcshot_heightmap* heightmaps;
  arcshot_cast cast;
  void* context;  ///< Passed to `cast`.
} arcshot_world_parts;

/// A handle.
typedef struct arcshot_world {
  uint32_t id;
} arcshot_world;

/// It copies the lists. The calls that fly through a world check its shapes.
ARCSHOT_API arcshot_status arcshot_world_create(const arcshot_world_parts* parts, arcshot_world* world);
/// Replaces every part. A failure keeps the old ones.
ARCSHOT_API arcshot_status arcshot_world_set(arcshot_world world, const arcshot_world_parts* parts);
ARCSHOT_API arcshot_status arcshot_world_destroy(arcshot_world world);

/// The first hit of one ray, or of a sphere of `radius`; `ARCSHOT_OUT_OF_RANGE` if there is none. `up` is the
/// environment's; null means z.
ARCSHOT_API arcshot_status arcshot_world_cast(arcshot_world world, const arcshot_vec3* from,
                                              const arcshot_vec3* to, double radius, const arcshot_vec3* up,
                                              arcshot_hit* hit);

/// Start from `arcshot_default_cast_options()`. Wherever a call takes these, null means the defaults.
typedef struct arcshot_cast_options {
  double margin;  ///< Always in metres: how far something may reach into a flight unseen. Default: 0.1.
  double until;   ///< s: the flight ends here, or at the weapon's `max_flight_time`. Default: 1e9.
  double target_radius;  ///< A hit this near to the target is a hit on the target, and no obstacle.
  double radius;         ///< The shot is a ball of this radius, and positions are those of its centre.
} arcshot_cast_options;

ARCSHOT_API arcshot_cast_options arcshot_default_cast_options(void);

typedef struct arcshot_impact {
  arcshot_vec3 position;  ///< On the surface; for a ball, its centre.
  arcshot_vec3 normal;    ///< A unit vector that faces the shot.
  arcshot_vec3 velocity;  ///< On arrival.
  double time;            ///< s since the launch
  arcshot_hit hit;        ///< As the world reported it.
} arcshot_impact;

#ifdef __cplusplus
}
#endif
#endif
