// Many rounds in flight. One thread at a time may use a pool.
#ifndef ARCSHOT_C_POOL_H
#define ARCSHOT_C_POOL_H

#include "flights.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
  ARCSHOT_LEAD,    ///< Steer toward where both would meet.
  ARCSHOT_PURSUIT  ///< Steer toward where the target is.
};

/// Zero is the default of every field.
typedef struct arcshot_projectile_options {
  double radius;     ///< The round is a ball of this radius, and positions are those of its centre.
  double turn_rate;  ///< How far it turns in a second, once it has a target.
  int32_t guidance;
} arcshot_projectile_options;

/// A handle to how one kind of round flies.
typedef struct arcshot_projectile_type {
  uint32_t id;
} arcshot_projectile_type;

/// Its rounds fly as the solver aims now. `options` may be null.
ARCSHOT_API arcshot_status arcshot_projectile_type_create(arcshot_solver solver,
                                                          const arcshot_projectile_options* options,
                                                          arcshot_projectile_type* type);
/// Rounds that are in flight fly on.
ARCSHOT_API arcshot_status arcshot_projectile_type_destroy(arcshot_projectile_type type);

/// A handle.
typedef struct arcshot_pool {
  uint32_t id;
} arcshot_pool;

/// It holds up to `capacity` rounds, at most 16 million, and allocates no more.
ARCSHOT_API arcshot_status arcshot_pool_create(int32_t capacity, arcshot_pool* pool);
ARCSHOT_API arcshot_status arcshot_pool_destroy(arcshot_pool pool);

/// Names one round. Once that has ended it names none, and calls with it are `ARCSHOT_OUT_OF_RANGE`.
typedef struct arcshot_projectile_id {
  uint32_t slot;  ///< Below the pool's capacity, so it can index an array of yours.
  uint32_t generation;
} arcshot_projectile_id;

typedef struct arcshot_spawn {
  arcshot_launch launch;
  uint64_t data;    ///< Your own.
  double lifetime;  ///< s from the launch, with `has_lifetime`. The weapon's `max_flight_time` ends it too.
  double age;       ///< s: it was fired this long ago, and has that to catch up.
  int32_t has_lifetime;
} arcshot_spawn;

/// Adds a round. It is `ARCSHOT_OUT_OF_RANGE` if the pool is full. `id` may be null.
ARCSHOT_API arcshot_status arcshot_pool_spawn(arcshot_pool pool, arcshot_projectile_type type,
                                              const arcshot_spawn* spawn, arcshot_projectile_id* id);

typedef struct arcshot_projectile {
  arcshot_projectile_id id;
  uint64_t data;
  arcshot_vec3 position, velocity;
  double time;  ///< s since the launch
} arcshot_projectile;

typedef struct arcshot_projectile_hit {
  arcshot_projectile_id id;
  uint64_t data;
  arcshot_impact impact;
  double time_left;   ///< s from the hit to the end of the frame
  int32_t is_moving;  ///< Whether it hit the `moving` world, and not the `level`.
} arcshot_projectile_hit;

enum {
  ARCSHOT_STOP,
  ARCSHOT_DEFLECT,       ///< It goes on with `velocity`, which must not point into the surface.
  ARCSHOT_PASS_THROUGH,  ///< It comes out `thickness` further on, with `velocity`.
  ARCSHOT_IGNORE         ///< It flies on as if the body were not there.
};

typedef struct arcshot_hit_response {
  arcshot_vec3 velocity;
  double thickness;
  int32_t action;
} arcshot_hit_response;

typedef struct arcshot_expiry {
  arcshot_projectile round;
  double time_left;       ///< s from then to the end of the frame
  const char* message;    ///< Why it could not be flown on; null if its lifetime is over.
  arcshot_status status;  ///< `ARCSHOT_OK` if its lifetime is over.
} arcshot_expiry;

/// One frame of a pool. A world's handle may be zero, and a function null. The functions may use the pool,
/// but not advance it. If one of them or a cast aborts, only that round ends, and the frame goes on.
typedef struct arcshot_frame {
  double seconds;
  arcshot_world
      level;  ///< Does not move: each round is cast well ahead, and then left alone for many frames.
  arcshot_world moving;  ///< Cast in every frame.
  /// Sets `response`, which comes as `ARCSHOT_STOP`, and returns 0.
  int32_t (*on_hit)(void* context, const arcshot_projectile_hit* hit, arcshot_hit_response* response);
  /// Hears of a round that has ended with no hit, and returns 0.
  int32_t (*on_expiry)(void* context, const arcshot_expiry* expiry);
  void* context;
} arcshot_frame;

/// Flies every round on. It fails if the frame is refused, when nothing has moved; or if a round has failed.
ARCSHOT_API arcshot_status arcshot_pool_advance(arcshot_pool pool, const arcshot_frame* frame);

/// Flies one round that has an `age` by up to the frame's `seconds`: through worlds that are rewound, say.
ARCSHOT_API arcshot_status arcshot_pool_catch_up(arcshot_pool pool, const arcshot_projectile_id* id,
                                                 const arcshot_frame* frame);

/// Call it when something has appeared or moved in what the level's cast sees. The pool itself notices
/// another level, and `arcshot_world_set`.
ARCSHOT_API arcshot_status arcshot_pool_level_changed(arcshot_pool pool);

/// Gives a round something to steer for. With a null `position` it stops steering; a null `velocity` is zero.
ARCSHOT_API arcshot_status arcshot_pool_set_target(arcshot_pool pool, const arcshot_projectile_id* id,
                                                   const arcshot_vec3* position,
                                                   const arcshot_vec3* velocity);

/// Ends a round, with no event.
ARCSHOT_API arcshot_status arcshot_pool_remove(arcshot_pool pool, const arcshot_projectile_id* id);
/// Ends every round, with no events.
ARCSHOT_API arcshot_status arcshot_pool_clear(arcshot_pool pool);

ARCSHOT_API arcshot_status arcshot_pool_find(arcshot_pool pool, const arcshot_projectile_id* id,
                                             arcshot_projectile* round);

/// Sets `count` to the number of rounds, and lists as many as fit.
ARCSHOT_API arcshot_status arcshot_pool_list(arcshot_pool pool, arcshot_projectile* rounds, int32_t capacity,
                                             int32_t* count);

typedef struct arcshot_near_pass {
  arcshot_projectile round;  ///< Where it was nearest, within the frame.
  double distance;
  int32_t
      is_closest;  ///< False if it was already leaving, or is still closing. So it is true once for a pass.
} arcshot_near_pass;

/// The same for the rounds that came within `radius` of `point` in the last frame.
ARCSHOT_API arcshot_status arcshot_pool_near_passes(arcshot_pool pool, const arcshot_vec3* point,
                                                    double radius, arcshot_near_pass* passes,
                                                    int32_t capacity, int32_t* count);

/// Start from `arcshot_material_named`.
typedef struct arcshot_material {
  double ricochet_angle;   ///< A round that meets the surface at less than this glances off.
  double kept_across;      ///< The share of its speed into the surface that a ricochet comes back with.
  double kept_along;       ///< The share of its speed along the surface that it keeps.
  double resistance;       ///< 1/s, with `is_penetrable`: the speed lost for each length gone through.
  double sheet_thickness;  ///< With `is_sheet`: for a surface that has no back. Else it is measured.
  int32_t is_penetrable;
  int32_t is_sheet;
} arcshot_material;

/// "default", which stops every round; or invented figures for "glass", "wood", "brick", "concrete", "steel"
/// or "soil".
ARCSHOT_API arcshot_status arcshot_material_named(const char* name, arcshot_material* material);

/// For `on_hit` only: how the round glances off, goes through or stops. Twice the `power` goes twice as deep.
ARCSHOT_API arcshot_status arcshot_pool_ricochet_or_penetrate(arcshot_pool pool,
                                                              const arcshot_material* material, double power,
                                                              arcshot_hit_response* response);

/// For `on_hit` only: how far the round would go straight on before it leaves the body. It is
/// `ARCSHOT_OUT_OF_RANGE` if that is over `most`.
ARCSHOT_API arcshot_status arcshot_pool_thickness(arcshot_pool pool, double most, double* thickness);

#ifdef __cplusplus
}
#endif
#endif
