// Settings and aims, against closed forms.
#include "check.h"

static double elevation_of(arcshot_vec3 local) {
  arcshot_angles angles = {0};
  CHECK_OK(arcshot_angles_of(&local, &angles));
  return angles.elevation / degree;
}

static double height_after_1_s(arcshot_settings settings) {
  arcshot_flight_point point = {0};
  CHECK_OK(arcshot_flight_at(solver_of(settings), &(arcshot_launch){.velocity = {0, 0, 10}}, 1, &point));
  return point.position.z;
}

static void test_settings(void) {
  arcshot_settings settings = lobber_settings();
  settings.forces.steady_acceleration.z = 4;
  settings.forces.motor.thrust = 2;
  CHECK_NEAR(height_after_1_s(settings), 8);
  settings.integrator = ARCSHOT_RK4;
  CHECK_NEAR(height_after_1_s(settings), 8);
  settings.integrator = ARCSHOT_STEP_RULE;
  settings.rule.step = 0.5;
  CHECK_NEAR(height_after_1_s(settings), 7);

  settings = arcshot_default_settings();
  settings.environment.gravity = 0;
  settings.forces.drag_curve = &(arcshot_drag_point){0, 0.1};
  settings.forces.drag_point_count = 1;
  CHECK_NEAR(height_after_1_s(settings), 10 * log(2));
  settings.forces.has_thin_air = 1;
  settings.forces.sea_level = -1e6;
  CHECK_NEAR(height_after_1_s(settings), 10);

  for (int i = 0; arcshot_engine_name(i) != NULL; ++i) {
    settings = lobber_settings();
    CHECK_OK(arcshot_use_engine(arcshot_engine_name(i), &settings));
    solver_of(settings);
  }
  CHECK_OK(arcshot_use_engine("unity", &settings));
  CHECK(settings.engine.step == 0.02 && settings.environment.axes.up.y == 1);
  settings.engine.step = 0.5;
  settings.engine.damping = 1;
  CHECK_NEAR(height_after_1_s(settings), (5 + 2.5) * 0.5);

  CHECK_OK(arcshot_environment_named("unreal", &settings.environment));
  CHECK(settings.environment.metre == 100);
  arcshot_axes axes;
  arcshot_vec3 way;
  CHECK_OK(arcshot_axes_from_up(&(arcshot_vec3){0, 0, 5}, NULL, 0, &axes));
  CHECK_OK(arcshot_axes_turned(&axes, 90 * degree, 0, 0, &axes));
  CHECK_OK(arcshot_direction(&axes, 60 * degree, 0, &way));
  CHECK_NEAR(way.x, 0.5);
}

static int32_t standing(void* place, double time, arcshot_vec3* position) {
  (void)time;
  *position = *(arcshot_vec3*)place;
  return 0;
}

static void test_aims(arcshot_solver gun) {
  const double values[] = {2, 5, 45 * degree, 45 * degree, 0};
  arcshot_solution shot;
  for (int goal = ARCSHOT_FOR_TIME; goal <= ARCSHOT_WITH_LEAST_SPEED; ++goal) {
    CHECK_OK(arcshot_aim_with_free_speed(gun, &at_20_m, goal, values[goal], ARCSHOT_ANY_SPEED, &shot));
    CHECK_NEAR(shot.speed, sqrt(200));
  }
  arcshot_request brief = {.to = {0, 20, 0}, .has_target_lifetime = 1, .target_lifetime = 1};
  CHECK(arcshot_aim(gun, &brief, &shot) == ARCSHOT_OUT_OF_RANGE);

  arcshot_request requests[70];
  arcshot_answer answers[70];
  for (int i = 0; i < 70; ++i) requests[i] = (arcshot_request){.to = {0, i + 0.5, 0}};
  CHECK_OK(arcshot_aim_batch(gun, requests, 70, answers));
  for (int i = 0; i < 70; ++i) CHECK(answers[i].status == (i < 40 ? ARCSHOT_OK : ARCSHOT_OUT_OF_RANGE));
  CHECK_NEAR(answers[35].shot.aim_point.y, 35.5);

  arcshot_reach reach;
  CHECK_OK(arcshot_greatest_range(gun, &(arcshot_reach_request){.heading = 90 * degree, .has_heading = 1},
                                  &reach));
  CHECK_NEAR(reach.position.x, 40);
  CHECK_OK(arcshot_greatest_height(gun, &(arcshot_reach_request){0}, &reach));
  CHECK_NEAR(reach.distance, 20);
  arcshot_attempt attempt;
  CHECK_OK(arcshot_closest_shot(gun, &(arcshot_request){.to = {0, 50, 0}}, &attempt));
  CHECK_NEAR(attempt.shortfall, 10);

  arcshot_mount mount = arcshot_default_mount();
  arcshot_mounted_solution mounted;
  mount.highest = 10 * degree;
  CHECK_FAILS(ARCSHOT_OUTSIDE_LIMITS, "mount.highest", arcshot_aim_mounted(gun, &at_20_m, &mount, &mounted));
  CHECK_NEAR(elevation_of(mounted.hull_direction), 15);
  mount = arcshot_default_mount();
  mount.elevation_rate = 5 * degree;
  CHECK_OK(arcshot_aim_mounted(gun, &at_20_m, &mount, &mounted));
  CHECK_NEAR(mounted.delay, 3);
  CHECK_OK(arcshot_aim_at_path(gun, &at_20_m, standing, &(arcshot_vec3){20, 0, 0}, NULL, &mounted));
  CHECK_NEAR(mounted.shot.direction.x, cos(15 * degree));
}

static void test_obstacles(arcshot_solver gun) {
  const arcshot_box wall = {.centre = {0, 10, 0}, .half_size = {5, 0.1, 3}};
  const arcshot_world world = world_of((arcshot_world_parts){.boxes = &wall, .box_count = 1});
  arcshot_solution shot;
  arcshot_impact obstacle;
  CHECK(arcshot_aim_in_world(gun, &at_20_m, world, NULL, &shot, &obstacle) == ARCSHOT_BLOCKED);
  CHECK(obstacle.hit.part == ARCSHOT_PART_BOX);
  CHECK_NEAR(obstacle.position.y, 9.9);
  CHECK_NEAR(elevation_of(shot.local_direction), 15);
  const arcshot_mount mount = arcshot_default_mount();
  arcshot_mounted_solution mounted;
  CHECK(arcshot_aim_mounted_in_world(gun, &at_20_m, &mount, world, NULL, &mounted, NULL) == ARCSHOT_BLOCKED);
  CHECK_OK(arcshot_aim_clear(gun, &at_20_m, world, NULL, &shot, NULL));
  CHECK_NEAR(elevation_of(shot.local_direction), 75);
  const arcshot_throw_options options = arcshot_default_throw_options();
  CHECK_OK(arcshot_throw_over(gun, &at_20_m, world, &options, &shot, NULL));
  CHECK_NEAR(shot.speed, sqrt(200));
}

int main(void) {
  CHECK(arcshot_abi_version() == ARCSHOT_ABI_VERSION && strchr(arcshot_version(), '.') != NULL);
  test_settings();
  test_aims(solver_of(lobber_settings()));
  test_obstacles(solver_of(lobber_settings()));
  return failures > 0;
}
