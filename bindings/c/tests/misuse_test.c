// Bad numbers, nulls, stale handles and callbacks that misbehave.
#include "check.h"

#define CHECK_REFUSED(words, ...) CHECK_FAILS(ARCSHOT_INVALID_INPUT, words, __VA_ARGS__)
#define CHECK_STALE(...) CHECK_FAILS(ARCSHOT_INVALID_HANDLE, "handle", __VA_ARGS__)

static arcshot_solution shot;
static arcshot_impact impact;

static void test_settings(void) {
  const arcshot_solver gun = solver_of(lobber_settings());
  arcshot_solver other = gun;
  CHECK_REFUSED("max_flight_time", arcshot_solver_create(&(arcshot_settings){0}, &other));
  CHECK(other.id == 0);
  arcshot_settings settings = lobber_settings();
  settings.forces.drag_point_count = 2;
  CHECK_REFUSED("drag_curve", arcshot_solver_set(gun, &settings));
  settings = lobber_settings();
  CHECK_REFUSED("No engine", arcshot_use_engine("Unity", &settings));
  settings.integrator = ARCSHOT_ENGINE;
  CHECK_REFUSED("name", arcshot_solver_set(gun, &settings));
  CHECK_OK(arcshot_use_engine("unity", &settings));
  settings.engine.substeps = 2;
  CHECK_REFUSED("no substeps", arcshot_solver_set(gun, &settings));
  CHECK_OK(arcshot_aim(gun, &at_20_m, &shot));

  CHECK_REFUSED("request.to", arcshot_aim(gun, &(arcshot_request){.to = {NAN, 0, 0}}, &shot));
  CHECK_REFUSED("request.arc", arcshot_aim(gun, &(arcshot_request){.arc = 256}, &shot));
  CHECK_REFUSED("goal", arcshot_aim_with_free_speed(gun, &at_20_m, 9, 0, 1, &shot));
  CHECK_REFUSED("friction_law", arcshot_rebound(&lob.from, &lob.from, &(arcshot_bouncing){.friction_law = 2},
                                                &shot.velocity));
  CHECK_REFUSED("count", arcshot_aim_batch(gun, NULL, -1, NULL));
  arcshot_layout layout = arcshot_default_layout();
  layout.columns = layout.rows = 3;
  CHECK_REFUSED("samples", arcshot_heightmap_create((float[]){0, 0}, 2, &layout, &(arcshot_heightmap){0}));
}

static void test_nulls(arcshot_solver gun, arcshot_world world) {
  CHECK_REFUSED("null", arcshot_solver_create(NULL, &(arcshot_solver){0}));
  CHECK_REFUSED("null", arcshot_world_create(&(arcshot_world_parts){.box_count = 1}, &(arcshot_world){0}));
  CHECK_REFUSED("request", arcshot_aim(gun, NULL, &shot));
  CHECK_REFUSED("solution", arcshot_aim(gun, &at_20_m, NULL));
  CHECK_REFUSED("answers", arcshot_aim_batch(gun, &at_20_m, 1, NULL));
  CHECK_REFUSED("path", arcshot_aim_at_path(gun, &at_20_m, NULL, NULL, NULL, &(arcshot_mounted_solution){0}));
  CHECK_REFUSED("launch", arcshot_first_impact(gun, NULL, world, NULL, &impact));
  CHECK_REFUSED("rule", arcshot_bounce(gun, &lob, world, NULL, NULL, NULL, &(arcshot_bounce_end){0}));
  CHECK_REFUSED("points",
                arcshot_preview_impact(gun, &lob, world, NULL, &(arcshot_line){.capacity = 9}, &impact));
  CHECK_OK(arcshot_aim_batch(gun, NULL, 0, NULL));
}

static void test_stale_handles(arcshot_world world) {
  const arcshot_solver first = solver_of(lobber_settings());
  CHECK_OK(arcshot_solver_destroy(first));
  CHECK_STALE(arcshot_solver_destroy(first));
  for (int uses = 0; uses < 3000; ++uses) {  // more than a slot can count
    const arcshot_solver next = solver_of(lobber_settings());
    CHECK_STALE(arcshot_aim(first, &at_20_m, &shot));
    CHECK_OK(arcshot_solver_destroy(next));
  }
  CHECK_STALE(arcshot_aim((arcshot_solver){0}, &at_20_m, &shot));
  CHECK_STALE(arcshot_aim((arcshot_solver){UINT32_MAX}, &at_20_m, &shot));
  CHECK_STALE(arcshot_aim((arcshot_solver){world.id}, &at_20_m, &shot));
}

typedef struct meddler {
  arcshot_solver gun;
  arcshot_world world;
  int calls;
} meddler;

static int32_t abort_cast(void* context, const arcshot_vec3* from, const arcshot_vec3* to, double radius,
                          arcshot_hit* hit) {
  (void)from, (void)to, (void)radius, (void)hit;
  ++((meddler*)context)->calls;
  return ARCSHOT_ABORT;
}

static int32_t abort_path(void* context, double time, arcshot_vec3* position) {
  (void)position;
  return abort_cast(context, NULL, NULL, time, NULL);
}

static int32_t destroy_both(void* context, const arcshot_vec3* from, const arcshot_vec3* to, double radius,
                            arcshot_hit* hit) {
  meddler* state = context;
  if (state->calls++ == 0) {
    CHECK_OK(arcshot_solver_destroy(state->gun));
    CHECK_OK(arcshot_world_destroy(state->world));
  }
  return cast_at_ground(NULL, from, to, radius, hit);
}

static void test_callbacks(void) {
  meddler state = {.gun = solver_of(lobber_settings())};
  state.world = world_of((arcshot_world_parts){.cast = abort_cast, .context = &state});
  CHECK(arcshot_throw_over(state.gun, &at_20_m, state.world, NULL, &shot, NULL) == ARCSHOT_CALLBACK_FAILED);
  CHECK(arcshot_aim_at_path(state.gun, &at_20_m, abort_path, &state, NULL, &(arcshot_mounted_solution){0}) ==
        ARCSHOT_CALLBACK_FAILED);
  CHECK(state.calls == 2);

  state.calls = 0;
  CHECK_OK(arcshot_world_set(state.world, &(arcshot_world_parts){.cast = destroy_both, .context = &state}));
  CHECK_OK(arcshot_first_impact(state.gun, &lob, state.world, NULL, &impact));
  CHECK_NEAR(impact.position.y, 20);
  CHECK_STALE(arcshot_first_impact(state.gun, &lob, state.world, NULL, &impact));
}

int main(void) {
  const arcshot_world world = world_of((arcshot_world_parts){0});
  test_settings();
  test_nulls(solver_of(lobber_settings()), world);
  test_stale_handles(world);
  test_callbacks();
  return failures > 0;
}
