#include <doctest/doctest.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "hash.hpp"

namespace lockstep {
namespace {

template <class T>
auto every_rule(T step, T damping, T cap) {
  namespace engines = arcshot::engines;
  return std::array{arcshot::euler{step}.rule(),
                    arcshot::euler_position_first{step}.rule(),
                    engines::bullet<T>{step, damping}.rule(),
                    engines::box2d_v2<T>{step, damping}.rule(),
                    engines::box2d_v3<T>{step, damping, 3, cap}.rule(),
                    engines::jolt<T>{step, damping, 1, cap}.rule(),
                    engines::physx<T>{step, damping, cap}.rule(),
                    engines::unity<T>{step, damping}.rule(),
                    engines::unity_2d<T>{step, damping}.rule(),
                    engines::godot<T>{step, damping}.rule(),
                    engines::rapier<T>{step, damping, 4, cap}.rule(),
                    engines::havok<T>{step, damping, cap}.rule(),
                    engines::matter_js<T>{step, damping / 60}.rule(),
                    engines::unreal_projectile<T>{step, cap}.rule(),
                    engines::minecraft_arrow<T>{}.rule(),
                    engines::minecraft_thrown<T>{}.rule()};
}

/// Of the ends of 10,000 flights of 50 ticks.
template <class T>
std::uint64_t hash_of_flights() {
  support::random draw{5};
  hash ends;
  for (std::size_t flight = 0; flight < 10000; ++flight) {
    const T step = draw_as<T>(draw, 0.004, 0.05);
    const T damping = draw_as<T>(draw, 0, 0.9);
    const T cap = draw_as<T>(draw, 50, 300);
    const auto rules = every_rule(step, damping, cap);
    const arcshot::weapon<T> gun{.air_friction = draw.chance(0.6) ? draw_as<T>(draw, 0, 0.01) : 0,
                                 .gravity_coefficient = draw_as<T>(draw, -1, 2),
                                 .linear_drag = draw.chance(0.5) ? draw_as<T>(draw, 0, 0.5) : 0};
    const arcshot::environment<T> air{.wind = draw_vector<T>(draw, 20)};
    const auto stepper = arcshot::stepper_of(arcshot::solver{gun, air, rules[flight % rules.size()]});
    REQUIRE(stepper);
    arcshot::state<T> now{draw_vector<T>(draw, 1000), draw_vector<T>(draw, 150)};
    for (int tick = 0; tick < 50; ++tick) now = stepper->advance(now);
    ends.add(now.position, now.velocity);
  }
  return ends.value;
}

TEST_CASE("10,000 flights have the same bits everywhere") {
  CHECK(hash_of_flights<float>() == 6653507094998938342U);
  CHECK(hash_of_flights<double>() == 11982219650030109497U);
}

}  // namespace
}  // namespace lockstep
