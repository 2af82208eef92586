// What a game gets when it sets nothing: its own axes, and an end to a shot that has none.
#include <doctest/doctest.h>

#include <arcshot/arcshot.hpp>
#include <array>
#include <cmath>
#include <optional>

#include "support/scenes.hpp"

using namespace arcshot;
using support::any_world;

TEST_CASE("a plane with no normal is level ground in any axes") {
  for (const axes& frame : {axes::unity(), axes::unreal(), axes::screen(), axes::from_up({1, 2, 3})}) {
    const solver gun{weapon<double>{}, {.gravity = 10, .axes = frame}};
    const launch<double> start{frame.from_local({0, 5, 15}), frame.from_local({0, -10, 10})};
    const std::array ground{plane<float>{}};
    for (const vec3<double>& end : {gun.impact(start, plane{})->position,
                                    gun.impact(start, combined{each_of{ground}, sphere{}})->position})
      CHECK(length(frame.to_local(end) - vec3<double>{0, -25, 0}) < 0.001);
  }
  // A normal that is given stays as it is, along z too.
  const solver unity{weapon<double>{}, environment<double>::unity()};
  CHECK(unity.impact({{0, 2, 5}, {0, 10, -10}}, plane{.normal = {0, 0, 1}})->time == doctest::Approx(0.5));
}

TEST_CASE("a 2D game's box needs no depth") {
  const solver side{weapon<double>{}, {.gravity = 10, .axes = axes::side_view()}};
  const box crate{.centre = {10, 0, 0}, .half_size = {1, 5, 0}};
  CHECK(side.impact({.velocity = {20, 0, 0}}, crate)->normal == vec3<double>{-1, 0, 0});
  const auto end = bounce(side.fly({.from = {10, 6, 0}}), crate);
  CHECK(end->ending == ending::at_rest);
  CHECK(length(end->position - vec3<double>{10, 5, 0}) < 0.001);
}

TEST_CASE("a heightmap in other axes than the solver's is refused") {
  const std::array<float, 4> samples{};
  const solver unity{weapon<double>{}, environment<double>::unity()};
  CHECK(support::refuses(unity.impact({}, heightmap{samples, {.columns = 2, .rows = 2}}), "heightmap.axes"));
}

TEST_CASE("a throw into a void draws a short line, and a floor far below is still found") {
  int casts = 0;
  double depth = 1e9;
  const any_world<> pit = [&](vec3<double> from, vec3<double> to) {
    ++casts;
    return plane{.point = {0, -depth, 0}, .normal = {0, 1, 0}}(from, to);
  };
  const auto check = [&](const auto& gun) {
    const auto toss = gun.fly({.from = {0, 2, 0}, .velocity = {10, 10, 0}});
    std::array<vec3<double>, 64> dots;
    depth = 1e9;
    casts = 0;
    const auto line = preview(toss, pit, dots, even_along_path());
    REQUIRE(line);
    CHECK(!line->end);
    CHECK(casts < 300);
    CHECK(length(dots.back() - toss.at(toss.landing(2)->time + 3)->position) < 1);
    CHECK(bounce(toss, pit)->ending == ending::endless);
    CHECK(preview(toss, pit, dots, even_in_time(), {.until = 100})->points.back().y < -3000);
    for (const double floor : {100.0, 5e3, 1e5}) {
      depth = floor;
      CHECK(length(preview(toss, pit, dots)->points.back() - toss.landing(-floor)->position) < 0.01);
    }
  };
  check(solver{weapon<double>{}, environment<double>::unity()});
  check(solver{weapon<double>{.air_friction = 0.004}, environment<double>::unity(), engines::unity<>{}});
}

TEST_CASE("a throw into a void takes each of an engine's ticks only a few times") {
  int ticks = 0;
  double latest = 0;
  const auto counter = [&](const departure& /*start*/, const state<double>& /*now*/, double time) {
    ++ticks;
    latest = std::max(latest, time);
    return vec3<double>{};
  };
  const engines::unity<> engine{};
  const solver gun{with_force(weapon<double>{}, counter), environment<double>::unity(), engine};
  const any_world<> nothing = [](vec3<double>, vec3<double>) { return std::optional<hit<double>>{}; };
  REQUIRE(!first_impact(gun.fly({.velocity = {60, 40, 0}}), nothing));
  CHECK(ticks < 2 * latest / engine.step);
}

TEST_CASE("a bomb from 9 km hits a ship that is the only thing in the world") {
  const auto bomb = solver{weapon<double>{.air_friction = 1e-4}}.fly({{0, 0, 9000}, {250, 0, 0}});
  const box ship{.centre = bomb.landing()->position, .half_size = {3, 3, 0}};
  CHECK(first_impact(bomb, any_world<>{ship})->time == doctest::Approx(bomb.landing()->time));
}

TEST_CASE("a slide down an endless slope ends soon, and one that reaches a floor does not") {
  int casts = 0;
  const plane slope{.normal = axes{}.direction(degrees(70), degrees(90))};
  const auto toss = support::vacuum.fly({.from = {0, 0, 2}, .velocity = {8, 0, 3}});
  const auto end = bounce(toss, any_world<>{support::by_casts_only(slope, casts)});
  CHECK(end->ending == ending::endless);
  CHECK(length(end->position) < 200);
  CHECK(casts < 500);
  const combined valley{slope, plane{.point = {0, 0, -500}}};
  const auto stopped = bounce(toss, any_world<>{support::by_casts_only(valley, casts)});
  CHECK(stopped->ending == ending::at_rest);
  CHECK(stopped->position.z == doctest::Approx(-500));
  CHECK(bounce(toss, slope, {.fuse = 100})->time == 100);
}

TEST_CASE("a damped ball on a table comes to rest") {
  const solver cue{weapon<>{}, {.gravity = 0}, engines::box2d_v2<>{.damping = 1.5}};
  const combined walls{plane{{1, 0, 0}, {-1, 0, 0}}, plane{{-1, 0, 0}, {1, 0, 0}}};
  const auto shot = cue.fly({.velocity = {6, 1.5, 0}});
  const bouncing elastic{.restitution = 1, .friction = 0};
  // It travels velocity / damping in all, (4, 1), which the walls fold back to x = 0.
  const auto end = bounce(shot, walls, elastic);
  CHECK(end->ending == ending::at_rest);
  CHECK(length(end->position - vec3<double>{0, 1, 0}) < 0.06);
  CHECK(end->time < 7);
  std::array<vec3<double>, 32> dots;
  CHECK(preview(shot, walls, elastic, dots)->points[1].y < 0.3);
  CHECK(preview(shot, plane{.point = {0, 0, -1}}, dots)->points.back().x ==
        doctest::Approx(4).epsilon(0.001));
}

TEST_CASE("only a clear path is true") {
  const auto shot = support::vacuum.fly({.velocity = {10, 0, 9.81}});
  CHECK(check_path(shot, plane{}, 2));
  const auto blocked = check_path(shot, plane{{10, 0, 0}, {1, 0, 0}}, 2);
  CHECK(!blocked);
  CHECK(blocked.status() == status::blocked);
  CHECK(blocked.obstacle()->time == doctest::Approx(1));
  const auto failed = check_path(shot, plane{}, std::nan(""));
  CHECK(!failed);
  CHECK(!failed.obstacle());
  CHECK(support::refuses(failed, "time"));
}
