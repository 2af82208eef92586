#include <doctest/doctest.h>

#include <arcshot/arcshot.hpp>

#include "support/random.hpp"
#include "support/reference_ticks.hpp"

namespace {

TEST_CASE("a slow body is braked as it was in Havok") {
  // From Havok 1.3.14. With no brake, each would end at least 7 mm away.
  const auto gap = [](const arcshot::engines::havok<>& engine, double gravity, double gravity_factor,
                      const arcshot::vec3<double>& velocity, int ticks,
                      const arcshot::vec3<double>& recorded) {
    const arcshot::solver gun{arcshot::weapon<>{.gravity_coefficient = gravity_factor},
                              {.gravity = gravity, .axes = arcshot::axes::godot()},
                              engine};
    return length(gun.fly({.velocity = velocity}).at(ticks * engine.step)->position - recorded);
  };
  CHECK(gap({}, 9.81, 1, {0.06, 20, 0}, 240, {0.232190, 1.439641, 0}) < 5e-4);
  CHECK(gap({1.0 / 30, 0.1}, 1.6, 1, {0.03, 5, 0.04}, 180, {0.129270, -1.256105, 0.172361}) < 5e-4);
  CHECK(gap({1.0 / 120}, 9.81, 0.5, {0.05, 10, 0}, 480, {0.184665, 0.741412, 0}) < 5e-4);
  CHECK(gap({.damping = 0.5}, 0, 1, {1, 0, 0}, 600, {1.815921, 0, 0}) < 3e-3);
}

TEST_CASE("the stepper, flights and aims agree on shots that nearly stop") {
  support::random draw{26};
  for (int i = 0; i < 150; ++i) {
    CAPTURE(i);
    const arcshot::engines::havok<> engine{draw.log_uniform(1.0 / 240, 1.0 / 30), draw.uniform(0, 0.2)};
    const arcshot::weapon<> weapon{.init_speed = draw.uniform(10, 30),
                                   .air_friction = i % 2 == 0 ? 0 : draw.uniform(0, 0.005)};
    const arcshot::environment<> air{.gravity = draw.uniform(3, 12), .wind = draw.vector(0.1)};
    const arcshot::solver gun{weapon, air, engine};
    const auto stepper = arcshot::stepper_of(gun);
    const auto stepped = [&](const arcshot::vec3<double>& velocity, double time) {
      arcshot::state<double> now{{}, velocity};
      for (; time > engine.step; time -= engine.step) now = stepper->advance(now);
      return now.position + (stepper->advance(now).position - now.position) * (time / engine.step);
    };
    const auto velocity = normalized(draw.vector(0.15) + air.axes.up * weapon.init_speed) * weapon.init_speed;
    const double time = draw.uniform(1.2, 2) * weapon.init_speed / air.gravity;
    const arcshot::request<double> wanted{.to = stepped(velocity, time), .arc = arcshot::arc::high};
    CHECK(length(gun.fly({.velocity = velocity}).at(time)->position - wanted.to) < 1e-6);

    const auto shot = gun.aim(wanted);
    REQUIRE(shot);
    CHECK(length(stepped(shot->velocity, shot->time) - wanted.to) < 1e-3);
    // The reference's brake is on or off, as Havok's is.
    CHECK(support::reference_ticks{weapon, air, engine.rule_in(air)}.miss(wanted, *shot) < 0.01);
  }
}

}  // namespace
