#include <doctest/doctest.h>

#include <array>
#include <cstddef>
#include <vector>

#include "hash.hpp"

namespace lockstep {
namespace {

TEST_CASE("a pool's rounds and events have the same bits everywhere") {
  using namespace arcshot;
  support::random draw{15};
  std::vector<float> samples(std::size_t{33} * 33);
  for (float& height : samples) height = draw_as<float>(draw, -8, 0);
  const heightmap hills{samples, {.columns = 33, .rows = 33, .cell_size = 20, .west = -320, .south = -320}};
  const box<> fence{{0, 30, 0}, {200, 0.01, 15}};

  const environment<> air{.wind = {4, -2, 0}};
  const weapon<> gun{.air_friction = 0.002, .max_flight_time = 5};
  const projectile_type bullet{solver{gun, air}};
  const projectile_type body{solver{gun, air, engines::bullet<>{1.0 / 60, 0.05}}};
  const projectile_type missile{solver{with_force(gun, forces{motor{60, 1}, thin_air{}}), air},
                                {.homing = {radians(1)}}};
  const std::array<const detail::projectile_law*, 3> types{&bullet, &body, &missile};

  std::vector<std::byte> memory(projectile_pool<>::bytes_for(30));
  projectile_pool<> pool{memory};
  hash all;
  int hits = 0;
  const auto on_hit = [&](const auto& hit) {
    ++hits;
    all.add(hit.position, hit.velocity, hit.time);
    return ricochet_or_penetrate(hit, materials::wood);
  };
  for (std::size_t frame = 0; frame < 300; ++frame) {
    const auto id = pool.spawn(*types[frame % 3], {{0, 0, 5}, draw_vector(draw, 150)});
    if (id && frame % 3 == 2)
      pool.set_target(*id, state<double>{draw_vector(draw, 200), draw_vector(draw, 20)});
    CHECK(pool.advance(draw.uniform(0.005, 0.04), static_world{hills}.with(fence), on_hit));
    pool.for_each([&](const auto& each) { all.add(each.position, each.velocity); });
    pool.near_passes({0, 20, 5}, 10, [&](const auto& pass) { all.add(pass.distance); });
  }
  CHECK(hits > 50);
  CHECK(all.value == 3636140986602947197U);
}

}  // namespace
}  // namespace lockstep
