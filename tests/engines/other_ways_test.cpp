#include <doctest/doctest.h>

#include <arcshot/aims.hpp>
#include <arcshot/arcshot.hpp>
#include <array>
#include <cmath>

#include "support/random.hpp"
#include "support/reference_ticks.hpp"

namespace {

/// Damped in wind: in closed form, with air friction, under a cap, and once after the substeps.
std::array<support::reference_ticks, 5> damped_games() {
  const arcshot::environment<double> windy{.wind = {3, -2, 0}};
  return {
      {{{.init_speed = 40, .linear_drag = 0.05}, windy, arcshot::engines::godot<>{}.rule()},
       {{.init_speed = 40, .air_friction = 0.002},
        windy,
        arcshot::engines::box2d_v3<>{.damping = 0.1}.rule()},
       {{.init_speed = 40}, windy, arcshot::engines::jolt<>{.max_speed = 36}.rule()},
       {{.init_speed = 40}, windy, arcshot::engines::rapier<>{.damping = 0.1}.rule()},
       {{.init_speed = 40, .air_friction = 0.002}, windy, arcshot::engines::havok<>{.damping = 0.1}.rule()}}};
}

TEST_CASE("the aims with a free speed hit by an engine's steps") {
  const arcshot::request<double> wanted{.to = {10, 60, 2}, .target_velocity = {2, 0, 0}};
  for (const support::reference_ticks& plain : damped_games()) {
    const arcshot::solver gun{plain.gun, plain.air, plain.rule};
    for (const auto& shot :
         {aim_for_time(gun, wanted, 3), aim_for_apex(gun, wanted, 15),
          aim_at_elevation(gun, wanted, arcshot::degrees(40)),
          aim_for_descent(gun, wanted, arcshot::degrees(50)), aim_with_least_speed(gun, wanted)}) {
      REQUIRE(shot);
      CHECK(plain.miss(wanted, *shot) < 1e-3);
    }
  }
}

TEST_CASE("a weapon's force acts as the engine takes a script's, up to the cap and at it") {
  support::random draw{25};
  for (int i = 0; i < 150; ++i) {
    CAPTURE(i);
    support::reference_ticks plain{
        {.init_speed = 40, .air_friction = draw.chance(0.5) ? 0.002 : 0, .max_flight_time = 20},
        {.wind = draw.vector(5)},
        support::any_rule(draw),
        draw.vector(25)};
    plain.rule.step = draw.log_uniform(0.002, 0.05);
    if (draw.chance(0.6)) plain.rule.max_speed = draw.uniform(38, 60);
    const arcshot::vec3<double> velocity = draw.direction() * 40;
    const double time = draw.uniform(0.2, 4);
    const arcshot::request<double> wanted{.to = plain.position(velocity, time)};
    const auto check = [&](const auto& force) {
      const arcshot::solver gun{with_force(plain.gun, force), plain.air, plain.rule};
      CHECK(length(gun.fly({.velocity = velocity}).at(time)->position - wanted.to) < 1e-6);
      const auto shot = gun.aim(wanted);
      REQUIRE(shot);
      CHECK(plain.miss(wanted, *shot) < 1e-3);
    };
    check(arcshot::steady_acceleration{plain.push});
    check([&](const arcshot::departure& /*start*/, const arcshot::state<double>& /*now*/, double /*time*/) {
      return plain.push;
    });
  }
}

TEST_CASE("no free speed gets past the cap") {
  const arcshot::solver gun{arcshot::weapon<double>{}, {}, arcshot::engines::jolt<>{.max_speed = 36}.rule()};
  CHECK(aim_for_time(gun, {.to = {0, 60, 0}}, 1).status() == arcshot::status::out_of_range);
  CHECK(aim_with_least_speed(gun, {.to = {0, 500, 0}}).status() == arcshot::status::out_of_range);
}

TEST_CASE("a barrel and a target's own path work with an engine's steps") {
  const auto circling = [](double time) {
    return arcshot::vec3<double>{10 * std::sin(time / 2), 50 + 10 * std::cos(time / 2), 3};
  };
  for (const support::reference_ticks& plain : damped_games()) {
    const arcshot::solver gun{plain.gun, plain.air, plain.rule};
    const arcshot::mount<double> turret{.barrel_length = 3};
    const arcshot::request<double> wanted{.to = {10, 60, 2}, .shooter_velocity = {0, 4, 0}};
    const auto shot = gun.aim(wanted, turret);
    REQUIRE(shot);
    CHECK(length(shot->muzzle + plain.position(shot->velocity, shot->time) - wanted.to) < 1e-3);

    const auto led = aim_at_path(gun, {}, circling, turret);
    REQUIRE(led);
    CHECK(length(led->muzzle + plain.position(led->velocity, led->time) - circling(led->time)) < 1e-3);
  }
}

TEST_CASE("a preview and an impact are on the engine's path") {
  for (const support::reference_ticks& plain : damped_games()) {
    const arcshot::solver gun{plain.gun, plain.air, plain.rule};
    const arcshot::launch<double> shot{.velocity = {0, 30, 25}};
    std::array<arcshot::vec3<double>, 9> points;
    REQUIRE(preview(gun.fly(shot), 4, points));
    for (std::size_t i = 0; i < points.size(); ++i)
      CHECK(length(points[i] - plain.position(shot.velocity, 0.5 * static_cast<double>(i))) < 1e-6);

    const auto landed = gun.impact(shot, arcshot::plane<double>{{0, 0, -5}, {0, 0, 1}});
    REQUIRE(landed);
    CHECK(std::abs(landed->position.z + 5) < 1e-6);
    CHECK(length(landed->position - plain.position(shot.velocity, landed->time)) < 1e-6);
  }
}

}  // namespace
