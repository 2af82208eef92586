// Turning mounts, salvos and near misses. Each shot is flown again by the reference.
#include <doctest/doctest.h>

#include <arcshot/arcshot.hpp>
#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

#include "support/random.hpp"
#include "support/reference_flight.hpp"

namespace {

using arcshot::degrees;
using vec = arcshot::vec3<double>;

const arcshot::solver cannon{arcshot::weapon<>{.init_speed = 200, .air_friction = 0.0005},
                             {.wind = {4, -2, 0}}};

/// s by which a mount with no stops is too late for the shot that is needed after `delay`.
double lateness_at(arcshot::request<> wanted, const arcshot::mount<>& turret, double delay) {
  wanted.delay = delay;
  const auto shot = cannon.aim(wanted, arcshot::mount<>{});
  if (!shot) return 1;
  const double traverse = std::remainder((shot->traverse() - turret.present_traverse).degrees(), 360);
  return std::max(std::abs(traverse) / turret.traverse_rate.degrees(),
                  std::abs((shot->hull_elevation() - turret.present_elevation).degrees()) /
                      turret.elevation_rate.degrees()) -
         delay;
}

TEST_CASE("a turning mount fires at the first moment that it can") {
  support::random dice{8};
  int waited = 0;
  for (int count = 0; count < 150; ++count) {
    arcshot::request<> wanted{
        .to = dice.vector(300), .target_velocity = dice.vector(60), .shooter_velocity = dice.vector(10)};
    wanted.delay = dice.chance(0.3) ? dice.uniform(0, 2) : 0;
    const arcshot::mount<> turret{.traverse_rate = degrees(dice.log_uniform(15, 200)),
                                  .elevation_rate = degrees(dice.log_uniform(10, 100)),
                                  .present_traverse = degrees(dice.uniform(-400, 400)),
                                  .present_elevation = degrees(dice.uniform(-20, 60))};
    const auto shot = cannon.aim(wanted, turret);
    CAPTURE(count);
    const double first = shot ? shot->delay : 12;
    bool could_sooner = false;
    for (double delay = wanted.delay; delay < first - 1e-3; delay += 0.02)
      could_sooner = could_sooner || lateness_at(wanted, turret, delay) < -1e-3;
    CHECK(!could_sooner);
    if (!shot) continue;
    CHECK(lateness_at(wanted, turret, shot->delay) <= 0);
    CHECK((shot->delay == wanted.delay || lateness_at(wanted, turret, shot->delay - 1e-3) > 0));
    waited += shot->delay > wanted.delay ? 1 : 0;
    wanted.delay = shot->delay;
    CHECK(support::true_miss(cannon, wanted, *shot) < 1e-3);
  }
  CHECK(waited > 100);
}

TEST_CASE("a mount turns the shorter way, unless a stop is in it") {
  const arcshot::solver gun{arcshot::weapon<>{.init_speed = 200}};
  const arcshot::request<> wanted{.to = arcshot::axes{}.direction({}, degrees(-150)) * 100.0};
  arcshot::mount<> turret{.traverse_rate = degrees(20), .present_traverse = degrees(150)};
  CHECK(gun.aim(wanted, turret)->delay == doctest::Approx(3).epsilon(1e-4));
  const auto path = [&](double /*time*/) { return wanted.to; };
  CHECK(aim_at_path(gun, {}, path, turret)->delay == doctest::Approx(3).epsilon(1e-4));
  turret.leftmost = degrees(-160);
  turret.rightmost = degrees(160);
  CHECK(gun.aim(wanted, turret)->delay == doctest::Approx(15).epsilon(1e-4));
  turret.leftmost = degrees(-90);
  CHECK(gun.aim(wanted, turret).status() == arcshot::status::outside_limits);
}

TEST_CASE("a target that is gone before the mount has turned is out of range") {
  const arcshot::mount<> slow{.traverse_rate = degrees(1), .present_traverse = degrees(90)};
  CHECK(cannon.aim({.to = {0, 500, 0}, .target_velocity = {0, 50, 0}}, slow).status() ==
        arcshot::status::out_of_range);
  CHECK(cannon.aim({.to = {0, 500, 0}, .target_lifetime = 30}, slow).status() ==
        arcshot::status::out_of_range);
}

TEST_CASE("the guns of a salvo hit a moving target at one moment") {
  support::random dice{9};
  for (int count = 0; count < 40; ++count) {
    const vec velocity = dice.vector(12);
    std::vector<arcshot::salvo_shot<>> shots(4);
    double slowest = 0;
    for (auto& [wanted, shot] : shots) {
      wanted = {.from = dice.vector(400),
                .to = {0, 0, -100},
                .arc = dice.chance(0.3) ? arcshot::arc::high : arcshot::arc::low,
                .target_velocity = velocity,
                .shooter_velocity = dice.vector(8),
                .delay = dice.uniform(0, 3)};
      slowest = std::max(slowest, wanted.delay + cannon.aim(wanted)->time);
    }
    shots.push_back({{.from = {0, 90'000, 0}}});
    const auto together = plan_salvo(cannon, shots);
    CAPTURE(count);
    REQUIRE(together->firing == 4);
    CHECK(together->time_on_target == slowest);
    CHECK(shots.back().shot.status() == arcshot::status::out_of_range);
    shots.pop_back();
    for (const auto& [wanted, shot] : shots) {
      CHECK(std::abs(wanted.delay + shot->time - slowest) < 1.1e-4);
      CHECK(support::true_miss(cannon, wanted, *shot) < 1e-3);
    }
  }
}

TEST_CASE("a salvo waits for a mount to turn, and drops a gun whose target has left by then") {
  const std::array<arcshot::mount<>, 3> mounts{
      {{}, {.traverse_rate = degrees(3), .present_traverse = degrees(90)}, {}}};
  std::array<arcshot::salvo_shot<double, arcshot::mounted_solution<>>, 3> shots{
      {{{.to = {0, 300, 0}}}, {{.to = {0, 100, 0}}}, {{.to = {0, 300, 0}, .target_lifetime = 9}}}};
  const auto together = plan_salvo(
      [&](std::size_t gun, const arcshot::request<>& wanted) { return cannon.aim(wanted, mounts[gun]); },
      shots);
  CHECK(together->firing == 2);
  CHECK(together->time_on_target == doctest::Approx(30.5).epsilon(0.01));
  CHECK(shots[0].shot->delay + shots[0].shot->time == doctest::Approx(together->time_on_target));
  CHECK(shots[2].shot.status() == arcshot::status::out_of_range);
}

TEST_CASE("one gun's two arcs, in a vacuum") {
  const arcshot::solver mortar{arcshot::weapon<>{.init_speed = 100}, {.gravity = 10}};
  const double apart = 20 * (std::sin(degrees(75).radians()) - std::sin(degrees(15).radians()));
  const auto shots = plan_both_arcs(mortar, {.to = {0, 500, 0}, .delay = 2}, 14);
  REQUIRE(shots);
  CHECK((*shots)[0].wanted.delay == 2);
  CHECK((*shots)[1].wanted.delay == doctest::Approx(2 + apart));
  CHECK(plan_both_arcs(mortar, {.to = {0, 500, 0}}, 15).status() == arcshot::status::no_such_arc);
  CHECK(plan_both_arcs(mortar, {.to = {0, 5000, 0}}).status() == arcshot::status::out_of_range);
}

TEST_CASE("a near miss passes at its distance, on its side") {
  support::random dice{10};
  for (int count = 0; count < 60; ++count) {
    const arcshot::request<> wanted{.to = vec{0, 300, 0} + dice.vector(200),
                                    .arc = dice.chance(0.3) ? arcshot::arc::high : arcshot::arc::low,
                                    .target_velocity = dice.vector(15),
                                    .target_acceleration = dice.vector(0.3)};
    const arcshot::miss by{dice.log_uniform(0.1, 20), degrees(dice.uniform(-180, 180))};
    const auto shot = near_miss(cannon, wanted, by);
    CAPTURE(count);
    REQUIRE_MESSAGE(shot, shot.message());
    const auto nearest = closest_approach(cannon.fly(launch_of(wanted, *shot)),
                                          {wanted.to, wanted.target_velocity, wanted.target_acceleration});
    CHECK(std::abs(nearest->distance - by.distance) < 2e-3);
    const vec ahead =
        normalized(nearest->velocity - wanted.target_velocity - wanted.target_acceleration * nearest->time);
    const vec right = normalized(cross(ahead, {0, 0, 1}));
    const vec side = right * std::sin(by.side.radians()) + cross(right, ahead) * std::cos(by.side.radians());
    CHECK(dot(nearest->offset, side) > 0.99 * by.distance);
  }
  CHECK(!near_miss(cannon, {.to = {0, 5, 0}}, {.distance = 50}));
}

TEST_CASE("a near miss in a 2D game stays in the plane") {
  const arcshot::solver gun{arcshot::weapon<>{.init_speed = 40}, {.axes = arcshot::axes::side_view()}};
  const auto shot = near_miss(gun, {.to = {30, 0, 0}}, {.distance = 1}, {.barrel_length = 1});
  CHECK(shot->aim_point.z == 0);
  CHECK(shot->aim_point.y > 0.99);
}

}  // namespace
