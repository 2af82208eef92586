#include <doctest/doctest.h>

#include <cstdint>

#include "hash.hpp"

namespace lockstep {
namespace {

TEST_CASE("draws, beaten zones, hit chances and turning mounts have the same bits everywhere") {
  using arcshot::degrees;
  support::random draw{16};
  hash all;
  double chances = 0;
  for (std::uint64_t i = 0; i < 60; ++i) {
    const arcshot::solver gun{arcshot::weapon<>{draw.uniform(40, 90), draw.uniform(0, 0.003)},
                              {.wind = draw_vector(draw, 5)}};
    const arcshot::request<> wanted{.to = arcshot::vec3<double>{0, 70, -10} + draw_vector(draw, 9),
                                    .target_velocity = draw_vector(draw, 3)};
    const double width = i < 2 ? 12 : draw.uniform(0.1, 1);  // degrees: the widest are sampled
    const arcshot::spread error{degrees(width), degrees(width / 2), draw.uniform(0, 0.02),
                                i % 2 == 0 ? arcshot::spread_shape::cone : arcshot::spread_shape::normal};
    const auto shot = *gun.aim(wanted, {.traverse_rate = degrees(40), .present_traverse = degrees(50)});
    const auto zone = *beaten_zone(gun, wanted, shot, error, {.faces_shot = i % 3 == 0});
    const double round = *hit_chance(gun, wanted, shot, error, arcshot::sphere{wanted.to, width});
    const double square = *hit_chance(gun, wanted, shot, error, arcshot::box<>{wanted.to, {0.5, 0.4, 0.9}});
    all.add(shot.delay, draw_shot(gun, wanted, shot, error, i)->velocity, zone.point_at(degrees(30)), round,
            square, near_miss(gun, wanted, {})->velocity);
    const arcshot::plane<> ground{wanted.to};
    if (i < 4) all.add(*hit_chance(gun, wanted, shot, error, arcshot::sphere{wanted.to, width}, ground));
    chances += round;
  }
  CHECK(chances > 20);
  CHECK(all.value == 12394051924238339752U);
}

}  // namespace
}  // namespace lockstep
