// Spread, against closed forms. With no gravity, shots fly straight.
#include "check.h"

int main(void) {
  arcshot_settings settings = lobber_settings();
  const arcshot_solver lobber = solver_of(settings);
  settings.environment.gravity = 0;
  const arcshot_solver gun = solver_of(settings);
  const arcshot_spread spread = {.horizontal = 0.01, .vertical = 0.01};  // 0.2 m at the target
  arcshot_solution shot;
  CHECK_OK(arcshot_aim(gun, &at_20_m, &shot));

  const double within_one_deviation = 1 - exp(-0.5);
  double chance = 0;
  arcshot_target target = {.centre = {0, 20, 0}, .radius = 0.2, .shape = ARCSHOT_TARGET_DISC};
  CHECK_OK(arcshot_hit_chance(gun, &at_20_m, &shot, &spread, &target, &chance));
  CHECK(fabs(chance - within_one_deviation) < 0.01);
  const arcshot_box wall = {.centre = {5, 10, 0}, .half_size = {5, 0.1, 5}};
  const arcshot_world half_cover = world_of((arcshot_world_parts){.boxes = &wall, .box_count = 1});
  CHECK_OK(arcshot_hit_chance_in_world(gun, &at_20_m, &shot, &spread, &target, half_cover, NULL, &chance));
  CHECK(fabs(chance - within_one_deviation / 2) < 0.01);
  target.shape = 9;
  CHECK_FAILS(ARCSHOT_INVALID_INPUT, "shape",
              arcshot_hit_chance(gun, &at_20_m, &shot, &spread, &target, &chance));

  arcshot_ellipse zone;
  const arcshot_zone_options facing = {.share = within_one_deviation, .faces_shot = 1};
  CHECK_OK(arcshot_beaten_zone(gun, &at_20_m, &shot, &spread, &facing, &zone));
  CHECK_NEAR(zone.major_radius, 0.2);

  arcshot_launch aimed, drawn, again;
  CHECK_OK(arcshot_launch_of(&at_20_m, &shot, &aimed));
  CHECK_OK(arcshot_draw_shot(gun, &aimed, &spread, 7, NULL, &drawn));
  CHECK_OK(arcshot_draw_shot(gun, &aimed, &spread, 7, NULL, &again));
  CHECK(drawn.velocity.x == again.velocity.x && drawn.velocity.x != 0 && fabs(drawn.velocity.x) < 1);
  CHECK_FAILS(ARCSHOT_INVALID_INPUT, "0 to 1",
              arcshot_draw_shot_from(gun, &aimed, &spread, (double[]){0, 2, 0}, NULL, &drawn));

  arcshot_mounted_solution beside;
  arcshot_mount mount = arcshot_default_mount();
  mount.pivot.z = 1;
  arcshot_request fired;
  CHECK_OK(arcshot_near_miss(gun, &at_20_m, 0.5, 90 * degree, &mount, &beside));
  CHECK_NEAR(beside.shot.aim_point.x, 0.5);
  CHECK_OK(arcshot_request_as_fired(&at_20_m, &beside, &fired));
  CHECK_NEAR(fired.from.z, 1);

  arcshot_salvo_shot salvo[2] = {{.request = at_20_m, .solver = gun}, {.request = at_20_m, .solver = lobber}};
  salvo[1].request.arc = ARCSHOT_HIGH_ARC;
  double moment = 0;
  CHECK_OK(arcshot_plan_salvo(salvo, 2, &moment));
  CHECK_NEAR(moment, 4 * sin(75 * degree));
  CHECK_NEAR(salvo[0].request.delay, moment - 1);
  return failures > 0;
}
