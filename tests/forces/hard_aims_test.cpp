// Lift and thrust, with which more speed need not reach farther; and forces that jump.
#include <doctest/doctest.h>

#include <functional>
#include <string_view>

#include "by_hand.hpp"

namespace forces_test {

using any_force = std::function<vec(const arcshot::departure&, const state&, double)>;

/// Of a drive at 70 m/s, by the midpoint rule.
static double carry(double elevation, double lift) {
  constexpr double step = 0.002;
  const auto pull = [lift](const vec& v) {
    return (vec{0, -v.z, v.y} * lift - v * 0.0045) * length(v) - vec{0, 0, 9.80665};
  };
  state ball{{}, vec{0, std::cos(elevation), std::sin(elevation)} * 70};
  while (ball.position.z >= 0) {
    const vec midway = ball.velocity + pull(ball.velocity) * (step / 2);
    ball = {ball.position + midway * step, ball.velocity + pull(midway) * step};
  }
  return ball.position.y - ball.position.z * ball.velocity.y / ball.velocity.z;
}

TEST_CASE("a golf drive's greatest range is the best of a fan of drives") {
  for (const double lift : {0.001, 0.002, 0.003, 0.004}) {
    double longest = 0;
    for (int quarter = 40; quarter < 170; ++quarter)
      longest = std::fmax(longest, carry(degrees(quarter / 4.0).radians(), lift));
    const any_force backspin = [lift](const arcshot::departure&, const state& now, double) {
      return cross(vec{lift, 0, 0}, now.velocity) * length(now.velocity);
    };
    for (const double lifetime : {20.0, 3600.0}) {
      CAPTURE(lift);
      CAPTURE(lifetime);
      const arcshot::solver golfer{
          with_force(arcshot::weapon<>{.init_speed = 70, .air_friction = 0.0045, .max_flight_time = lifetime},
                     backspin)};
      CHECK(std::abs(greatest_range(golfer)->distance - longest) < 0.01);
      CHECK(std::abs(closest_shot(golfer, {.to = {0, 400, 0}})->shortfall - (400 - longest)) < 0.01);
      CHECK(golfer.aim({.to = {0, longest - 0.1, 0}}));
      CHECK(golfer.aim({.to = {0, longest + 0.1, 0}}).status() == status::out_of_range);
    }
  }
}

TEST_CASE("a rocket has a least speed wherever it hits") {
  const any_force rocket = [](const arcshot::departure& start, const state& now, double time) {
    const double speed = length(now.velocity);
    const double friction = (2e-4 + 1e-4 * std::tanh((speed - 340) / 30)) * std::exp(-now.position.z / 8500);
    return start.axis * (time < 1.5 ? 120 : 0) - now.velocity * (friction * speed);
  };
  const arcshot::solver gun{with_force(arcshot::weapon<>{.init_speed = 200, .max_flight_time = 60}, rocket)};
  for (const vec& place : {vec{0, 1827, 129}, {300, 500, -20}, {0, 3200, 50}}) {
    CAPTURE(place.y);
    const auto shot = aim_with_least_speed(gun, {.to = place});
    REQUIRE(shot);
    for (const double share : {0.98, 1.02}) {
      const auto other = aim_for_time(gun, {.to = place}, shot->time * share);
      CHECK((!other || other->speed > shot->speed));
    }
    // The motor alone gets to the first two.
    CHECK(shot->speed < (length(place) < 3000 ? 1e-3 : 200));
    CHECK(support::true_miss(gun, request{.to = place}, *shot) <= 1e-3);
  }
}

TEST_CASE("a motor that starts from rest meets the time and the place of its own flight") {
  const arcshot::solver pod{with_force(arcshot::weapon<>{.air_friction = 0.0005}, arcshot::motor{100, 2})};
  for (const double elevation : {10.0, 25.0, 38.0, 60.0}) {
    const vec barrel = arcshot::axes{}.direction(degrees(elevation), degrees(20));
    const vec place =
        support::reference_flight{pod.weapon(), pod.environment(), {}, {}, barrel}.at(7).position;
    const auto shot = aim_for_time(pod, {.to = place}, 7);
    REQUIRE(shot);
    CHECK(shot->speed < 1e-3);
  }
}

TEST_CASE("a spinning ball's least speed is the least at every flight time, or is refused") {
  const arcshot::solver golfer{with_force(arcshot::weapon<>{70, 0.0045}, arcshot::spin{.lift = 0.004})};
  for (const double falling : {0.0, 9.8}) {
    for (const vec& place : {vec{0, 130, 100}, {20, 90, 10}, {-30, 160, 0}, {0, 50, -60}}) {
      const request wanted{.to = place, .target_acceleration = {0, 0, -falling}};
      CAPTURE(place.y);
      const auto shot = aim_with_least_speed(golfer, wanted);
      if (falling > 0 && shot.status() == status::no_convergence) continue;
      REQUIRE(shot);
      for (const double share : {0.5, 0.9, 1.1, 1.5, 2.0}) {
        const auto other = aim_for_time(golfer, wanted, shot->time * share);
        CHECK((!other || other->speed > shot->speed));
      }
    }
  }
}

TEST_CASE(
    "an answer holds where spin turns fast with the barrel, and where a motor burns out at a table's point") {
  struct problem {
    arcshot::weapon<> gun;
    arcshot::motor motor;
    vec wind, from, to, running;
  };
  constexpr std::array<arcshot::drag_point, 4> table{{{200, 1e-4}, {320, 2e-4}, {360, 6e-4}, {800, 3e-4}}};
  const std::array<problem, 2> problems{{
      {{595.1780448, 0.0008554},
       {97.5872168, 3.3000000, 0},
       {-2.5654041, -4.5503851, -5.6537735},
       {553.1578088, 230.4159536, -11.0717797},
       {538.9598966, 36.0200584, 6.0477113},
       {-1.1069302, 0.0196341, -0.1092604}},
      {{122.2775060, 2.3938051e-05},
       {30.0461863, 2.8999999, 0.4385658},
       {-3.4230528, 1.6399045, -4.1778812},
       {-587.6283114, 747.8888215, 123.2636154},
       {-2099.1542193, 257.1525613, -1125.8346995},
       {-5.1848712, 4.4433966, -0.1034965}},
  }};
  for (const problem& each : problems) {
    const arcshot::forces all{each.motor, arcshot::drag_curve{table}, arcshot::thin_air{8500},
                              arcshot::spin{1e-4, 2e-4, 0.3}};
    const arcshot::solver gun{with_force(each.gun, all), {.wind = each.wind, .axes = arcshot::axes::unity()}};
    const request wanted{.from = each.from, .to = each.to, .shooter_velocity = each.running};
    const auto shot = gun.aim(wanted);
    REQUIRE(shot);
    CHECK(support::true_miss(gun, wanted, *shot) <= 1e-3);
  }
}

TEST_CASE("an absurd wind is refused by name, without a long search") {
  long calls = 0;
  const any_force swerve = [&calls](const arcshot::departure& start, const state& now, double) {
    ++calls;
    return cross(vec{0, 0, 0.25}, now.velocity - start.wind);
  };
  const auto ball = with_force(arcshot::weapon<>{.init_speed = 26, .air_friction = 0.012}, swerve);
  const auto shot = arcshot::solver{ball, {.wind = {1e9, 0, 0}}}.aim({.to = {0, 25, 0}});
  CHECK(std::string_view{shot.message()}.starts_with("environment.wind"));
  for (const double wind : {1e3, 1e5, 9e5}) {
    CAPTURE(wind);
    calls = 0;
    CHECK(!arcshot::solver{ball, {.wind = {wind, 0, 0}}}.aim({.to = {0, 25, 0}}));
    CHECK(calls <= 500'000);
  }
}

TEST_CASE("a missile in space starts from rest, and speeds up to the engine's cap") {
  const request wanted{.to = {200, 1500, 100}, .target_velocity = {60, -20, 0}};
  for (const double start : {0.0, 1e-9, 1e-3, 1.0, 20.0}) {
    CAPTURE(start);
    const arcshot::solver pod{
        with_force(arcshot::weapon<>{.init_speed = start, .max_flight_time = 30}, arcshot::motor{100}),
        {.gravity = 0},
        arcshot::step_rule{.max_speed = 300}};
    const auto shot = pod.aim(wanted);
    REQUIRE(shot);
    double flown = 0;
    for (int tick = 0; tick < shot->time * 60; ++tick)
      flown += std::fmin(start + (tick + 1) * 100 / 60.0, 300) * std::fmin(1, shot->time * 60 - tick) / 60;
    CHECK(length(shot->direction * flown - wanted.to - wanted.target_velocity * shot->time) <= 1e-3);
  }
}

/// 2 ms of thrust: an integrator that was not told of it could step over it.
struct kick {
  std::array<double, 2> switch_times{1.7, 1.702};

  vec operator()(const arcshot::departure& start, const state& /*now*/, double time) const {
    return start.axis * (time >= switch_times[0] && time < switch_times[1] ? 10'000 : 0);
  }
};

TEST_CASE("a force is felt between its switch_times, however close they are") {
  const arcshot::solver gun{with_force(arcshot::weapon<>{.init_speed = 50}, kick{}), {.gravity = 10}};
  const auto position = [](const vec& axis, double time) {
    return axis * (50 * time + 20 * (time - 1.701)) - vec{0, 0, 5 * time * time};
  };
  CHECK(length(gun.fly({.velocity = {0, 30, 40}}).at(5)->position - position({0, 0.6, 0.8}, 5)) <= 1e-3);
  const auto all = gun.aim_all({.to = {0, 300, 0}});
  CHECK(all.size() == 2);
  for (const auto& shot : all) CHECK(length(position(shot.direction, shot.time) - vec{0, 300, 0}) <= 1e-3);
}

}  // namespace forces_test
