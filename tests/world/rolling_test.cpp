#include <doctest/doctest.h>

#include <arcshot/arcshot.hpp>
#include <array>
#include <cmath>
#include <optional>

#include "support/scenes.hpp"

using namespace arcshot;
using support::any_world;

TEST_CASE("a ball that is slid along the floor rolls on at five sevenths of its speed") {
  int casts = 0;
  const plane floor{};
  const auto end =
      bounce(support::vacuum.fly({.velocity = {7, 0, 0}}), any_world<>{support::by_casts_only(floor, casts)},
             {.friction = 0.3, .fuse = 4, .inertia = 0.4});
  const double slipping = 2 / (0.3 * 9.81);
  CHECK(end->velocity.x == doctest::Approx(5));
  CHECK(std::abs(end->position.x - (6 * slipping + 5 * (4 - slipping))) < 0.005);
  CHECK(casts < 4 * 17 + 2 * 3);  // with three looks for walls
}

TEST_CASE("a ball rolls down a slope, unless its rolling resistance holds it") {
  const auto on_slope = [&](const bouncing& rule) {
    return bounce(support::vacuum.fly({}), plane{.normal = {0.28, 0, 0.96}}, rule);
  };
  CHECK(length(on_slope({.fuse = 2, .inertia = 0.4})->velocity) ==
        doctest::Approx(2 * 9.81 * 0.28 / 1.4).epsilon(0.005));
  CHECK(length(on_slope({.friction = 0.05, .fuse = 2, .inertia = 0.4})->velocity) ==
        doctest::Approx(2 * 9.81 * (0.28 - 0.05 * 0.96)).epsilon(0.005));
  CHECK(length(on_slope({.fuse = 2, .inertia = 0.4, .rolling_resistance = 0.1})->velocity) ==
        doctest::Approx(2 * 9.81 * (0.28 - 0.1 * 0.96) / 1.4).epsilon(0.005));
  CHECK(on_slope({.friction = 0.5, .inertia = 0.4, .rolling_resistance = 0.3})->ending == ending::at_rest);
}

TEST_CASE("rolling resistance stops a ball, and without it the roll is endless") {
  const auto push = support::vacuum.fly({.velocity = {7, 0, 0}});
  const auto end = bounce(push, plane{}, {.friction = 100, .inertia = 0.4, .rolling_resistance = 0.05});
  CHECK(end->ending == ending::at_rest);
  CHECK(end->position.x == doctest::Approx(25 / (2 * 0.05 * 9.81 / 1.4)).epsilon(0.002));
  CHECK(bounce(push, plane{}, {.inertia = 0.4})->ending == ending::endless);
  CHECK(support::refuses(bounce(push, plane{}, {.rolling_resistance = 0.05}), "inertia"));
  CHECK(support::refuses(bounce(push, plane{}, {.inertia = -1}), "inertia"));
}

TEST_CASE(
    "a ball that nothing slows is followed round a room for half a minute, and a damped one until it stops") {
  const std::array walls{plane{{6, 0, 0}, {-1, 0, 0}}, plane{{-6, 0, 0}, {1, 0, 0}}, plane{}};
  const launch<double> start{{0, 0, 1}, {5, 1, 0}};
  const auto free = bounce(solver{weapon<double>{}}.fly(start), each_of{walls}, {.inertia = 0.4});
  CHECK(free->ending == ending::endless);
  CHECK(free->time < 31);
  const auto damped =
      bounce(solver{weapon<double>{.linear_drag = 0.05}}.fly(start), each_of{walls}, {.inertia = 0.4});
  CHECK(damped->ending == ending::at_rest);
  CHECK(damped->time > 100);
}

TEST_CASE("a bounce keeps the angular momentum about the contact") {
  const vec3<double> up{0, 0, 1};
  for (const double friction : {0.1, 1.0}) {
    vec3<double> spin{0, -3, 2};  // backspin, and a twist
    const vec3<double> after = rebound({10, 0, -4}, up, {.friction = friction, .inertia = 0.4}, spin);
    CHECK(after.x + 0.4 * spin.y == doctest::Approx(10 - 0.4 * 3));
    CHECK(after.x == doctest::Approx(friction == 1 ? spin.y : 10 - 0.1 * 6));
    CHECK(spin.z == 2);
  }
}

TEST_CASE("a slide in a groove feels the friction of both sides, in few casts") {
  // The groove falls by 30 degrees, and each side leans by 45.
  const axes frame = axes{}.turned({}, degrees(-30));
  const combined groove{plane{.normal = frame.up + frame.east}, plane{.normal = frame.up - frame.east}};
  int casts = 0;
  const auto end = bounce(support::vacuum.fly({.from = frame.up * 0.001}),
                          any_world<>{support::by_casts_only(groove, casts)}, {.friction = 0.2, .fuse = 4});
  CHECK(length(end->velocity) == doctest::Approx(4 * 9.81 * (0.5 - 0.2 * std::sqrt(1.5))).epsilon(0.01));
  CHECK(casts < 4 * 50);
}

TEST_CASE("a ball with rolling resistance comes to rest in the valleys of rough ground") {
  support::random draw{57};
  const support::rough_ground ground{draw, diagonal::north_west_to_south_east};
  for (int i = 0; i < 25; ++i) {
    CAPTURE(i);
    const auto toss =
        support::vacuum.fly({{draw.uniform(-50, 50), draw.uniform(-50, 50), 16}, draw.vector(15)});
    const auto end =
        bounce(toss, ground.map(), {.most_bounces = 1000, .inertia = 0.4, .rolling_resistance = 0.05});
    CHECK(end->ending == ending::at_rest);
    CHECK(std::abs(*ground.height(end->position) - end->position.z) < 0.001);
  }
}

TEST_CASE("a ball that rolls into a wedge jams there") {
  const combined wedge{plane{}, plane{.normal = {0.5, 0, -1}}};
  int casts = 0;
  for (int speed = 2; speed < 9; ++speed) {
    const auto end =
        bounce(support::vacuum.fly({{3, 0, 0}, {-1.0 * speed, 0, 0}}),
               any_world<>{support::by_casts_only(wedge, casts)}, {.restitution = 0, .inertia = 0.4});
    CHECK(end->ending == ending::at_rest);
    CHECK(length(end->position) < 0.02);
  }
  CHECK(casts < 7 * 200);
}

TEST_CASE("a slide leaves a dome where the textbook says") {
  // From the top, with no friction, it flies off at two thirds of the radius.
  const auto off = bounce(support::vacuum.fly({{0, 0, 3}, {0.05, 0, 0}}),
                          combined{sphere{.radius = 3}, plane{}}, {.friction = 0, .most_bounces = 0});
  CHECK(off->position.x ==
        doctest::Approx(3 * (5 * std::sqrt(5.0) + 4 * std::sqrt(23.0)) / 27).epsilon(0.01));
}

TEST_CASE("a surface decides the bounce, and the slide") {
  const by_surface ice_then_mud{{.restitution = 0.5, .friction = 0.02},
                                [](const impact<>& contact, bouncing& rule) {
                                  if (contact.position.x > 10) rule.friction = 0.8;
                                  if (contact.position.x < -10) rule.most_bounces = 0;
                                  if (contact.position.y > 10) rule.fuse = contact.time + 0.5;
                                  if (contact.position.y < -10) rule.restitution = 2;
                                }};
  const auto end_of = [&](const vec3<double>& velocity) {
    return bounce(support::vacuum.fly({.velocity = velocity}), any_world<>{plane{}}, ice_then_mud);
  };
  const double on_mud = (36 - 2 * 0.02 * 9.81 * 10) / (2 * 0.8 * 9.81);
  CHECK(std::abs(end_of({6, 0, 0})->position.x - (10 + on_mud)) < 0.05);
  CHECK(end_of({-6, 0, 9.81})->position.x == doctest::Approx(-12));
  CHECK(end_of({0, 6, 9.81})->time == doctest::Approx(2.5));
  CHECK(support::refuses(end_of({0, -6, 9.81}), "restitution"));
  std::array<vec3<double>, 8> dots;
  CHECK(preview(support::vacuum.fly({.velocity = {-6, 0, 9.81}}), plane{}, ice_then_mud, dots)->end.bounces ==
        0);
}

TEST_CASE("Unreal's rule keeps fixed shares of the speed, and a slow hit does not rebound") {
  const vec3<double> up{0, 0, 1};
  CHECK(length(rebound({10, 0, -5}, up, bouncing::unreal()) - vec3<double>{8, 0, 3}) < 1e-12);
  bouncing rule = bouncing::unreal();
  rule.most_bounces = 2;
  const auto end = bounce(support::vacuum.fly({.velocity = {10, 0, 9.81}}), plane{}, rule);
  CHECK(end->position.x == doctest::Approx(20 * (1 + 0.48 + 0.48 * 0.48)));
  CHECK(rebound({0, 0, -0.9}, up, {.bounce_threshold = 1}).z == 0);
}

TEST_CASE("a ball touches each shape where a brute-force search says") {
  support::random draw{51};
  const support::rough_ground ground{draw, diagonal::south_west_to_north_east};
  const heightmap map = ground.map().with_summit();
  const box crate{
      .centre = {0, 0, 20}, .half_size = {3, 1, 2}, .axes = axes{}.turned(degrees(30), degrees(20))};
  const sphere dome{.centre = {5, 5, 18}, .radius = 2};
  const auto distance_to_all = [&](const vec3<double>& place, double reach) {
    const vec3<double> local = crate.axes.to_local(place - crate.centre);
    const auto beyond = [](double value, double half) { return std::fmax(std::abs(value) - half, 0); };
    return std::fmin(std::fmin(std::hypot(beyond(local.x, 3), beyond(local.y, 1), beyond(local.z, 2)),
                               length(place - dome.centre) - 2),
                     ground.distance(place, reach));
  };
  for (int i = 0; i < 40; ++i) {
    CAPTURE(i);
    const double radius = draw.log_uniform(0.05, 5);
    const auto shot = support::vacuum.fly({{0, 0, 30}, draw.vector(8)});
    const auto found = first_impact(shot, combined{map, crate, dome}, {.radius = radius});
    REQUIRE(found);
    CHECK(std::abs(distance_to_all(found->position, radius) - radius) < 0.002);
    CHECK(distance_to_all(found->position + found->normal * (radius / 100), radius) > 1.005 * radius - 0.002);
    double nearest = radius;
    support::sample_flight(shot, found->time, 0.02, [&](const vec3<double>& place, double /*time*/) {
      nearest = std::fmin(nearest, distance_to_all(place, radius));
    });
    CHECK(nearest > radius - 0.004);
  }
}

TEST_CASE("a radius reaches a world that sweeps, and is refused by one that cannot") {
  const auto toss = support::vacuum.fly({{0, 0, 0.3}, {10, 0, 9.81}});
  const auto sweep = [](vec3<double> from, vec3<double> to, double radius) {
    return plane{.point = {0, 0, radius}}(from, to);
  };
  CHECK(length(first_impact(toss, sweep, {.radius = 0.3})->position - vec3<double>{20, 0, 0.3}) < 0.001);
  CHECK(bounce(toss, plane{}, {}, {.radius = 0.3})->position.z == doctest::Approx(0.3));
  // A ball that starts in the ground rises out of it, and one aimed at the ground arrives.
  CHECK(bounce(support::vacuum.fly({}), plane{}, {}, {.radius = 0.3})->position.z == doctest::Approx(0.3));
  CHECK(check_path(toss, plane{}, toss.landing()->time, {.radius = 0.3}));
  CHECK(support::refuses(first_impact(toss, any_world<>{plane{}}, {.radius = 0.3}), "radius"));
  const auto masked = [](vec3<double> from, vec3<double> to, int /*mask*/ = 0) { return plane{}(from, to); };
  const auto forwarding = [](auto... points) { return plane{}(points...); };
  CHECK(support::refuses(first_impact(toss, masked, {.radius = 0.3}), "radius"));
  CHECK(support::refuses(first_impact(toss, forwarding, {.radius = 0.3}), "radius"));
  CHECK(support::refuses(first_impact(toss, plane{}, {.radius = -1}), "radius"));
}
