// The project's 2,000 problems, whose file is the argument.
#include <stdlib.h>

#include "check.h"

static double next_number(void) { return strtod(strtok(NULL, ","), NULL); }

static arcshot_vec3 next_vector(void) {
  const double x = next_number(), y = next_number(), z = next_number();
  return (arcshot_vec3){x, y, z};
}

static double gap(arcshot_vec3 a, arcshot_vec3 b) { return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z); }

static void check_problem(char* line) {
  arcshot_settings settings = arcshot_default_settings();
  arcshot_request request = {0};
  CHECK(strtok(line, ",") != NULL);
  settings.weapon.init_speed = next_number();
  settings.weapon.air_friction = next_number();
  settings.weapon.linear_drag = next_number();
  settings.environment.gravity = next_number();
  settings.weapon.max_flight_time = next_number();
  settings.environment.wind = next_vector();
  request.shooter_velocity = next_vector();
  request.to = next_vector();
  request.target_velocity = next_vector();
  request.target_acceleration = next_vector();
  const int count = (int)next_number();

  const arcshot_solver solver = solver_of(settings);
  arcshot_solutions all;
  CHECK(arcshot_aim_all(solver, &request, &all) == (count > 0 ? ARCSHOT_OK : ARCSHOT_OUT_OF_RANGE));
  CHECK(all.count == count);
  for (int i = 0; i < count && i < all.count; ++i) {
    const double time = next_number();
    const arcshot_vec3 direction = next_vector();
    CHECK(fabs(all.shots[i].time - time) < 1e-3 * (1 + time));
    CHECK(gap(all.shots[i].direction, direction) < 1e-3);
    if (i > ARCSHOT_HIGH_ARC) continue;
    request.arc = i;
    arcshot_solution shot;
    arcshot_answer answer;
    CHECK_OK(arcshot_aim(solver, &request, &shot));
    CHECK_OK(arcshot_aim_batch(solver, &request, 1, &answer));
    CHECK(gap(shot.direction, direction) < 1e-3 && gap(answer.shot.direction, direction) < 1e-3);
  }
  CHECK_OK(arcshot_solver_destroy(solver));
}

int main(int count, char** arguments) {
  FILE* file = count > 1 ? fopen(arguments[1], "r") : NULL;
  if (file == NULL) return 2;
  char line[1024];
  int problems = 0;
  CHECK(fgets(line, sizeof line, file) != NULL);
  for (; fgets(line, sizeof line, file) != NULL; ++problems) check_problem(line);
  CHECK(problems == 2000);
  return fclose(file) != 0 || failures > 0;
}
