// What the tests share. A test program returns `failures > 0`.
#ifndef ARCSHOT_TESTS_CHECK_H
#define ARCSHOT_TESTS_CHECK_H

#include <arcshot/arcshot.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static int failures = 0;

static inline void check(int holds, const char* what, int line) {
  if (holds) return;
  ++failures;
  printf("line %d: %s\n  latest message: %s\n", line, what, arcshot_message());
}

#define CHECK(...) check(__VA_ARGS__, #__VA_ARGS__, __LINE__)
#define CHECK_OK(...) CHECK((__VA_ARGS__) == ARCSHOT_OK)
#define CHECK_NEAR(value, expected) CHECK(fabs((value) - (expected)) < 0.005)
/// The call has that status, and its message has those words.
#define CHECK_FAILS(status, words, ...) \
  CHECK((__VA_ARGS__) == (status) && strstr(arcshot_message(), words) != NULL)

static const double degree = 3.14159265358979323846 / 180;

/// 20 m/s in a vacuum, with a gravity of 10: it reaches 40 m.
static inline arcshot_settings lobber_settings(void) {
  arcshot_settings settings = arcshot_default_settings();
  settings.weapon.init_speed = 20;
  settings.environment.gravity = 10;
  return settings;
}

static inline arcshot_solver solver_of(arcshot_settings settings) {
  arcshot_solver solver;
  CHECK_OK(arcshot_solver_create(&settings, &solver));
  return solver;
}

static inline arcshot_world world_of(arcshot_world_parts parts) {
  arcshot_world world;
  CHECK_OK(arcshot_world_create(&parts, &world));
  return world;
}

/// It tops out at 5 m, and lands 20 m north after 2 s.
static const arcshot_launch lob = {.velocity = {0, 10, 10}};
static const arcshot_request at_20_m = {.to = {0, 20, 0}};

/// Level ground at height 0, with the id 77.
static inline int32_t cast_at_ground(void* context, const arcshot_vec3* from, const arcshot_vec3* to,
                                     double radius, arcshot_hit* hit) {
  (void)context;
  if (from->z < radius || to->z >= radius) return 0;
  *hit = (arcshot_hit){.fraction = (from->z - radius) / (from->z - to->z), .normal = {0, 0, 1}, .id = 77};
  return 1;
}

#endif
