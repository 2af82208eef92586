#include <doctest/doctest.h>

#include <arcshot/arcshot.hpp>
#include <arcshot/weapon.hpp>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <vector>

#include "support/random.hpp"
#include "support/reference_ticks.hpp"

namespace {

/// Checks that every solution hits, and that `aim` gives the first two. Returns them all.
auto checked_solutions(const support::reference_ticks& plain, arcshot::request<double> wanted) {
  const arcshot::solver gun{plain.gun, plain.air, plain.rule};
  const auto shots = gun.aim_all(wanted);
  CHECK(shots.status() == (shots.empty() ? arcshot::status::out_of_range : arcshot::status::ok));
  for (const auto& shot : shots) CHECK(plain.miss(wanted, shot) < 1e-3);
  for (std::size_t index = 0; index < 2; ++index) {
    wanted.arc = index == 0 ? arcshot::arc::low : arcshot::arc::high;
    const auto shot = gun.aim(wanted);
    REQUIRE(static_cast<bool>(shot) == (index < shots.size()));
    if (!shot) continue;
    CHECK(plain.miss(wanted, *shot) < 1e-3);
    CHECK(shot->time == doctest::Approx(shots[index].time).epsilon(0.01));
  }
  return shots;
}

/// A target that the launch at `velocity` meets at `time`, moving at up to `pace`.
arcshot::request<double> planted_target(const support::reference_ticks& plain, support::random& draw,
                                        const arcshot::vec3<double>& velocity, double time, double pace) {
  arcshot::request<double> wanted{.target_velocity = draw.vector(draw.chance(0.6) ? pace : 0),
                                  .target_acceleration = draw.vector(draw.chance(0.2) ? 8 : 0),
                                  .shooter_velocity = draw.vector(draw.chance(0.3) ? pace / 2 : 0)};
  wanted.to = plain.position(velocity + wanted.shooter_velocity, time) -
              support::reference_ticks::target(wanted, time);
  return wanted;
}

TEST_CASE("the closed form finds every hit, in wind and on fast targets") {
  support::random draw{21};
  for (int i = 0; i < 400; ++i) {
    CAPTURE(i);
    const double speed = draw.log_uniform(8, 100);
    const support::reference_ticks plain{{.init_speed = speed,
                                          .gravity_coefficient = draw.chance(0.1) ? -1.0 : 1.0,
                                          .linear_drag = draw.chance(0.3) ? draw.log_uniform(0.01, 1) : 0,
                                          .max_flight_time = 30},
                                         {.wind = draw.vector(draw.chance(0.5) ? speed / 3 : 0)},
                                         support::any_rule(draw)};
    const double share = draw.uniform(0.5, 1.3);
    const auto velocity = draw.direction() * (share * speed);
    const double time = draw.log_uniform(0.002, 0.25) * speed;
    const auto wanted = planted_target(plain, draw, velocity, time, speed * (i % 2 == 0 ? 0.2 : 1.2));
    const std::vector<double> times = plain.sphere_crossings(wanted);
    const auto shots = checked_solutions(plain, wanted);
    REQUIRE(shots.size() == times.size());
    for (std::size_t hit = 0; hit < times.size(); ++hit)
      CHECK(std::abs(shots[hit].time - times[hit]) < plain.rule.step / 7 + 1e-3 * times[hit]);
  }
}

TEST_CASE("the edge of range is where a fan of shots finds it, with coarse steps, drag and caps") {
  support::random draw{22};
  for (int i = 0; i < 150; ++i) {
    CAPTURE(i);
    const double speed = draw.log_uniform(15, 80);
    support::reference_ticks plain{{.init_speed = speed}, {}, support::any_rule(draw)};
    plain.rule.step = draw.log_uniform(0.02, 0.2);
    if (i % 3 != 0) plain.gun.air_friction = draw.log_uniform(1e-4, 0.45) / (speed * plain.rule.step);
    if (i % 2 != 0) plain.rule.max_speed = speed * (draw.chance(0.2) ? 1 : draw.log_uniform(0.5, 2));
    const double height = draw.chance(0.3) ? 0 : -draw.log_uniform(0.1, 100);
    const double range = plain.greatest_range(height);
    const double margin = 0.003 + range * draw.log_uniform(1e-5, 0.3);
    CHECK(checked_solutions(plain, {.to = {range - margin, 0, height}}).size() == 2);
    CHECK(checked_solutions(plain, {.to = {range + margin, 0, height}}).empty());
  }
}

TEST_CASE("both hits are found where only one corner of a coarse path reaches the target") {
  support::random draw{24};
  for (int i = 0; i < 1500; ++i) {
    CAPTURE(i);
    const double speed = draw.uniform(10, 30);
    support::reference_ticks plain{
        {.init_speed = speed, .air_friction = 5e-4}, {}, {.step = draw.uniform(0.15, 0.3)}};
    if (i % 2 != 0) plain.rule.max_speed = speed * draw.uniform(0.6, 1);
    const double height = -draw.uniform(0, 3);
    CHECK(checked_solutions(plain, {.to = {plain.greatest_range(height) - 0.002, 0, height}}).size() == 2);
  }
}

TEST_CASE("a hit that is known to exist is found under a cap, with drag and wind") {
  support::random draw{23};
  for (int i = 0; i < 100; ++i) {
    CAPTURE(i);
    const double speed = draw.log_uniform(15, 80);
    support::reference_ticks plain{
        {.init_speed = speed, .max_flight_time = 20}, {.wind = draw.vector(8)}, support::any_rule(draw)};
    plain.rule.step = draw.log_uniform(0.02, 0.1);
    plain.rule.max_speed = speed * draw.log_uniform(0.5, 2);
    if (draw.chance(0.5)) plain.gun.air_friction = draw.log_uniform(1e-4, 0.01);
    const double time = draw.uniform(0.1, 3);
    const auto velocity = draw.direction() * speed;
    bool found = false;
    for (const auto& shot : checked_solutions(plain, planted_target(plain, draw, velocity, time, speed / 2)))
      found = found || std::abs(shot.time - time) < 0.02;
    CHECK(found);
  }
}

TEST_CASE("low arcs with air friction hit, from one tick to thousands, and from a barrel") {
  support::random draw{26};
  for (int i = 0; i < 3000; ++i) {
    CAPTURE(i);
    const double speed = draw.log_uniform(15, 1500);
    const double time = draw.log_uniform(0.002, 0.05) * std::fmin(speed, 200);
    support::reference_ticks plain{
        {.init_speed = speed,
         .air_friction = draw.log_uniform(0.01, 2.5) / (speed * std::fmax(time, 2)),
         .linear_drag = draw.chance(0.3) ? draw.log_uniform(0.01, 0.3) : 0},
        {.wind = draw.vector(speed / 20)},
        support::any_rule(draw)};
    if (draw.chance(0.2)) plain.rule.max_speed = speed * draw.uniform(1, 1.3);
    const auto wanted = planted_target(plain, draw, draw.direction() * speed, time, speed / 10);
    const arcshot::solver gun{plain.gun, plain.air, plain.rule};
    const auto shot = gun.aim(wanted);
    REQUIRE(shot);
    CHECK(plain.miss(wanted, *shot) < 1e-3);
    const auto flown = gun.fly({.velocity = shot->velocity}).at(shot->time);
    CHECK(length(shot->impact_velocity - flown->velocity) < 1e-3 * speed);
    if (const auto mounted = gun.aim(wanted, {.barrel_length = 0.1}))
      CHECK(length(mounted->muzzle + plain.position(mounted->velocity, mounted->time) -
                   plain.target(wanted, mounted->time)) < 1e-3);
  }
}

TEST_CASE("a named root finder gives the same hits") {
  const support::reference_ticks plain{{.init_speed = 40}, {}, arcshot::engines::godot<>{}.rule()};
  const arcshot::request<double> wanted{.to = {0, 90, 5}, .target_velocity = {3, 0, 0}};
  const auto shots = arcshot::solver{plain.gun, plain.air, plain.rule, arcshot::secant{}}.aim_all(wanted);
  REQUIRE(shots.size() == 2);
  for (const auto& shot : shots) CHECK(plain.miss(wanted, shot) < 1e-3);
}

/// A motor that pushes along the barrel for two seconds, and counts the flights that it is part of.
struct counted_motor {
  double thrust;
  int* flights;

  arcshot::vec3<double> operator()(const arcshot::departure& start, const arcshot::state<double>& /*now*/,
                                   double time) const {
    if (time == 0) ++*flights;
    return start.axis * (time < 1.999 ? thrust : 0);
  }
};

TEST_CASE("a long damped fall in wind is not out of range because a smooth one would be") {
  const arcshot::solver gun{arcshot::weapon<double>{.init_speed = 364, .air_friction = 0.004},
                            {.gravity = 15.5, .wind = {1.86, 0, -1.55}},
                            arcshot::engines::jolt<>{.damping = 0.98, .max_speed = 0}};
  const arcshot::vec3<double> pace{3.63, 0.09, 0};
  const auto end = gun.fly({.velocity = normalized(arcshot::vec3<double>{-0.9, -0.023, 0.432}) * 364}).at(40);
  CHECK(gun.aim({.to = end->position - pace * 40, .target_velocity = pace}));
}

TEST_CASE("a rocket is aimed in few flights, and has both its arcs") {
  int flights = 0;
  for (const double thrust : {0.5, 20.0, 100.0}) {
    const arcshot::solver gun{
        arcshot::with_force(arcshot::weapon<double>{.init_speed = 30}, counted_motor{thrust, &flights}),
        {},
        arcshot::euler{0.02}};
    const double range =
        gun.fly({.velocity = arcshot::vec3<double>{0, 30, 30} / std::numbers::sqrt2}).landing()->position.y;
    flights = 0;
    for (const double share : {0.1, 0.3, 0.5, 0.7, 0.9}) CHECK(gun.aim({.to = {0, share * range, 0}}));
    CHECK(flights <= 5 * 12);

    const auto shots = gun.aim_all({.to = {0, range / 2, 0}, .target_velocity = {12, 0, 0}});
    CHECK(shots.size() == 2);
    for (const auto& shot : shots) {
      const auto end = gun.fly({.velocity = shot.velocity}).at(shot.time);
      CHECK(length(end->position - arcshot::vec3<double>{12 * shot.time, range / 2, 0}) < 1e-3);
    }
    CHECK(gun.aim({.to = {0, 1.2 * range, 0}}).status() == arcshot::status::out_of_range);
  }
}

}  // namespace
