// The pool, against closed forms.
#include "check.h"

typedef struct game {
  arcshot_pool pool;
  arcshot_projectile_hit hit;  ///< The latest.
  arcshot_material material;
  int hits, expiries;
} game;

static int32_t on_hit(void* context, const arcshot_projectile_hit* hit, arcshot_hit_response* response) {
  game* state = context;
  state->hit = *hit;
  ++state->hits;
  if (hit->data == 13) return ARCSHOT_ABORT;
  CHECK_FAILS(ARCSHOT_INVALID_INPUT, "callback",
              arcshot_pool_advance(state->pool, &(arcshot_frame){.seconds = 1}));
  CHECK_OK(arcshot_pool_ricochet_or_penetrate(state->pool, &state->material, 1, response));
  return 0;
}

static int32_t on_expiry(void* context, const arcshot_expiry* expiry) {
  CHECK(expiry->status == ARCSHOT_OK);
  CHECK_NEAR(expiry->round.position.z, 5);
  ++((game*)context)->expiries;
  return 0;
}

static game new_game(void) {
  game state = {.hits = 0};
  CHECK_OK(arcshot_pool_create(3, &state.pool));
  CHECK_OK(arcshot_material_named("default", &state.material));
  return state;
}

static void test_frames(arcshot_projectile_type type, arcshot_world level, arcshot_world moving) {
  game state = new_game();
  const arcshot_frame frame = {0.75, level, moving, on_hit, on_expiry, &state};
  arcshot_projectile_id id;
  CHECK_OK(arcshot_pool_spawn(state.pool, type, &(arcshot_spawn){.launch = lob, .data = 13}, NULL));
  CHECK_OK(arcshot_pool_spawn(state.pool, type, &(arcshot_spawn){.launch = lob, .data = 5}, &id));
  CHECK_OK(arcshot_pool_spawn(state.pool, type,
                              &(arcshot_spawn){.launch = lob, .lifetime = 1, .has_lifetime = 1}, NULL));
  CHECK_FAILS(ARCSHOT_OUT_OF_RANGE, "full",
              arcshot_pool_spawn(state.pool, type, &(arcshot_spawn){.launch = lob}, NULL));
  CHECK_OK(arcshot_pool_advance(state.pool, &frame));
  CHECK_OK(arcshot_pool_advance(state.pool, &frame));
  arcshot_projectile round;
  arcshot_near_pass pass;
  int32_t count = 0;
  CHECK_OK(arcshot_pool_list(state.pool, &round, 1, &count));
  CHECK(count == 2 && state.expiries == 1);
  CHECK_NEAR(round.position.y, 15);
  CHECK_OK(arcshot_pool_near_passes(state.pool, &(arcshot_vec3){0, 10, 6}, 2, &pass, 1, &count));
  CHECK(count == 3);
  CHECK_NEAR(pass.distance, 1);

  CHECK(arcshot_pool_advance(state.pool, &frame) == ARCSHOT_CALLBACK_FAILED);
  CHECK(state.hits == 2 && state.hit.data == 5 && state.hit.is_moving == (moving.id != 0));
  CHECK_NEAR(state.hit.impact.position.y, 20);
  CHECK(arcshot_pool_find(state.pool, &id, &round) == ARCSHOT_OUT_OF_RANGE);
  CHECK_OK(arcshot_pool_destroy(state.pool));
  CHECK(arcshot_pool_advance(state.pool, &frame) == ARCSHOT_INVALID_HANDLE);
}

static void test_straight_rounds(void) {
  arcshot_settings settings = arcshot_default_settings();
  settings.environment.gravity = 0;
  arcshot_projectile_type type;
  CHECK_OK(arcshot_projectile_type_create(solver_of(settings), &(arcshot_projectile_options){.turn_rate = 1},
                                          &type));
  game state = new_game();
  CHECK_OK(arcshot_material_named("glass", &state.material));
  arcshot_frame frame = {
      .seconds = 0.01, .level = world_of((arcshot_world_parts){0}), .on_hit = on_hit, .context = &state};
  arcshot_projectile_id id;
  arcshot_projectile round;
  CHECK_OK(arcshot_pool_spawn(state.pool, type, &(arcshot_spawn){.launch.velocity = {0, 100, 0}, .age = 0.01},
                              &id));
  CHECK_OK(arcshot_projectile_type_destroy(type));
  CHECK_OK(arcshot_pool_catch_up(state.pool, &id, &frame));
  CHECK_OK(arcshot_pool_advance(state.pool, &frame));

  const arcshot_box pane = {.centre = {0, 10, 0}, .half_size = {1, 0.05, 1}};
  CHECK_OK(arcshot_world_set(frame.level, &(arcshot_world_parts){.boxes = &pane, .box_count = 1}));
  frame.seconds = 0.5;
  CHECK_OK(arcshot_pool_advance(state.pool, &frame));
  CHECK_OK(arcshot_pool_find(state.pool, &id, &round));
  CHECK(fabs(round.velocity.y - (100 - 0.1 * state.material.resistance)) < 0.5);
  double thickness = 0;
  CHECK_FAILS(ARCSHOT_INVALID_INPUT, "on_hit", arcshot_pool_thickness(state.pool, 1, &thickness));

  CHECK_OK(arcshot_pool_set_target(state.pool, &id, &(arcshot_vec3){1e6, 0, 0}, NULL));
  CHECK_OK(arcshot_pool_advance(state.pool, &frame));
  CHECK_OK(arcshot_pool_find(state.pool, &id, &round));
  CHECK(fabs(atan2(round.velocity.x, round.velocity.y) - 0.5) < 0.03);
  CHECK_OK(arcshot_pool_remove(state.pool, &id));
  CHECK(arcshot_pool_remove(state.pool, &id) == ARCSHOT_OUT_OF_RANGE);
}

int main(void) {
  arcshot_projectile_type type;
  CHECK_OK(arcshot_projectile_type_create(solver_of(lobber_settings()), NULL, &type));
  const arcshot_world plane =
      world_of((arcshot_world_parts){.planes = &(arcshot_plane){.point = {0, 0, 0}}, .plane_count = 1});
  const arcshot_world cast = world_of((arcshot_world_parts){.cast = cast_at_ground});
  const arcshot_world none = {0};
  test_frames(type, plane, none);
  test_frames(type, cast, none);
  test_frames(type, none, cast);
  test_straight_rounds();
  return failures > 0;
}
