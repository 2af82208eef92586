// Archers of three skill levels shoot at a running guard. Each knows the odds first, in the open and when the
// guard is behind a low wall, and then looses 1,000 arrows.
// Prints: novice: 9 in 10 within 3\.0 m, chance 8%, or 4% past the wall, and 91 of 1000 hit
// Prints: veteran: 9 in 10 within 1\.2 m, chance 40%, or 23% past the wall, and 409 of 1000 hit
// Prints: master: 9 in 10 within 0\.4 m, chance 99%, or 6[01]% past the wall, and 993 of 1000 hit
#include <arcshot/arcshot.hpp>
#include <array>
#include <cstdint>
#include <cstdio>

using arcshot::degrees;

struct archer {
  const char* name;
  arcshot::spread skill;  // standard deviations: sideways, up and down, and of the speed
};

int main() {
  constexpr std::array archers{archer{"novice", {degrees(1.5), degrees(2), 0.05}},
                               archer{"veteran", {degrees(0.6), degrees(0.8), 0.02}},
                               archer{"master", {degrees(0.2), degrees(0.25), 0.007}}};
  const arcshot::solver bow{arcshot::weapon<>{.init_speed = 55, .air_friction = 0.002, .launch_height = 1.6},
                            {.wind = {3, 0, 0}}};
  const arcshot::request<> guard{.to = {0, 40, 1}, .target_velocity = {3, 0, 0}};
  const arcshot::sphere body{guard.to, 0.5};
  const arcshot::box<> wall{.centre = {0, 38, 0.5}, .half_size = {10, 0.2, 0.6}};

  const auto shot = bow.aim(guard);
  if (!shot) {
    std::puts(shot.message());
    return 1;
  }
  for (const auto& [name, skill] : archers) {
    const double in_open = *hit_chance(bow, guard, *shot, skill, body);
    const double past_wall = *hit_chance(bow, guard, *shot, skill, body, wall);
    const auto group = beaten_zone(bow, guard, *shot, skill, {.share = 0.9, .faces_shot = true});

    int hits = 0;
    for (std::uint64_t seed = 0; seed < 1000; ++seed) {
      const auto arrow = bow.fly(*draw_shot(bow, guard, *shot, skill, seed));
      if (closest_approach(arrow, {guard.to, guard.target_velocity}, 3)->distance <= body.radius) ++hits;
    }
    std::printf("%s: 9 in 10 within %.1f m, chance %.0f%%, or %.0f%% past the wall, and %d of 1000 hit\n",
                name, group->major_radius, 100 * in_open, 100 * past_wall, hits);
  }
}
