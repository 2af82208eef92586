// Flights, worlds, bounces and previews, against closed forms.
#include "check.h"

static void test_open_air(arcshot_solver gun) {
  arcshot_flight_point point;
  CHECK_OK(arcshot_apex(gun, &lob, &point));
  CHECK_NEAR(point.position.z, 5);
  CHECK_OK(arcshot_landing(gun, &lob, -15, &point));
  CHECK_NEAR(point.time, 3);
  arcshot_approach nearest;
  CHECK_OK(arcshot_closest_approach(gun, &lob, &(arcshot_actor){.position = {0, 10, 7}}, 2, &nearest));
  CHECK_NEAR(nearest.distance, 2);

  arcshot_vec3 points[5];
  arcshot_line line = {.points = points, .capacity = 5};
  CHECK_OK(arcshot_preview(gun, &lob, 2, &line, &point));
  CHECK_NEAR(points[2].z, 5);
  line.gap = 0.25;
  CHECK_FAILS(ARCSHOT_INVALID_INPUT, "too small", arcshot_preview(gun, &lob, 2, &line, &point));
  CHECK(line.count == 9);
}

static void test_heightmap(arcshot_solver gun) {
  arcshot_layout layout = arcshot_default_layout();
  layout.columns = layout.rows = 2;
  layout.cell_size = 100;
  layout.west = -50;
  layout.offset = -16;
  arcshot_heightmap map;
  CHECK_OK(arcshot_heightmap_create((float[]){1, 1, 1, 1}, 4, &layout, &map));
  arcshot_ground ground;
  CHECK_OK(arcshot_heightmap_ground(map, &(arcshot_vec3){1, 2, 3}, &ground));
  CHECK(ground.position.z == -15 && ground.normal.z == 1);
  arcshot_lowest_pass pass;
  CHECK_OK(arcshot_clearance(gun, &lob, map, 2, 0, &pass));
  CHECK_NEAR(pass.height, 15);

  const arcshot_world world = world_of((arcshot_world_parts){.heightmaps = &map, .heightmap_count = 1});
  CHECK_OK(arcshot_heightmap_destroy(map));
  arcshot_impact impact;
  CHECK_OK(arcshot_first_impact(gun, &lob, world, NULL, &impact));
  CHECK_NEAR(impact.position.y, 30);

  const arcshot_sphere balls[] = {{{9, 9, 9}, 1}, {{0, 10, 5}, 1}};
  CHECK_OK(arcshot_world_set(world, &(arcshot_world_parts){.spheres = balls, .sphere_count = 2}));
  CHECK(arcshot_check_path(gun, &lob, world, 2, NULL, &impact) == ARCSHOT_BLOCKED && impact.hit.id == 1);
  arcshot_hit hit;
  CHECK_OK(arcshot_world_cast(world, &(arcshot_vec3){0, 0, 5}, &balls[1].centre, 1, NULL, &hit));
  CHECK_NEAR(hit.fraction, 0.8);
}

static int32_t springy(void* context, const arcshot_impact* contact, arcshot_bouncing* rule) {
  (void)context, (void)contact;
  rule->restitution = 1;
  return 0;
}

static int32_t add_rise(void* sum, const arcshot_impact* contact, const arcshot_vec3* velocity_after) {
  (void)contact;
  *(double*)sum += velocity_after->z;
  return 0;
}

static void test_ground(arcshot_solver gun, arcshot_world world, int id) {
  arcshot_vec3 points[64];
  arcshot_line line = {.points = points, .capacity = 64, .spacing = ARCSHOT_EVEN_ALONG_PATH, .gap = 1};
  arcshot_impact impact;
  CHECK_OK(arcshot_preview_impact(gun, &lob, world, NULL, &line, &impact));
  CHECK(line.has_impact && line.count == 24 && impact.hit.id == id);  // The parabola is 22.96 m long.
  CHECK_NEAR(points[23].y, 20);
  arcshot_cast_options options = arcshot_default_cast_options();
  options.radius = 3.75;
  CHECK_OK(arcshot_first_impact(gun, &(arcshot_launch){.from = {0, 0, 5}}, world, &options, &impact));
  CHECK_NEAR(impact.time, 0.5);

  arcshot_bouncing rule = arcshot_default_bouncing();
  rule.friction = 0;
  rule.most_bounces = 1;
  double rise = 0;
  arcshot_bounce_end end;
  CHECK_OK(arcshot_bounce(gun, &lob, world, &rule, &(arcshot_bounce_callbacks){NULL, add_rise, &rise}, NULL,
                          &end));
  CHECK(end.ending == ARCSHOT_BOUNCE_LIMIT);
  CHECK_NEAR(end.position.y, 30);
  CHECK_NEAR(rise, 5);
  CHECK_OK(arcshot_preview_bounces(gun, &lob, world, &rule, &(arcshot_bounce_callbacks){.adjust = springy},
                                   NULL, &line, &end));
  CHECK_NEAR(points[line.count - 1].y, 40);
  CHECK_OK(arcshot_rebound(&impact.velocity, &impact.normal, &rule, points));
  CHECK_NEAR(points[0].z, 2.5);
}

int main(void) {
  const arcshot_solver gun = solver_of(lobber_settings());
  test_open_air(gun);
  test_heightmap(gun);
  test_ground(
      gun, world_of((arcshot_world_parts){.planes = &(arcshot_plane){.point = {0, 0, 0}}, .plane_count = 1}),
      0);
  test_ground(gun, world_of((arcshot_world_parts){.cast = cast_at_ground}), 77);
  return failures > 0;
}
