#include <doctest/doctest.h>

#include <arcshot/arcshot.hpp>
#include <arcshot/engines.hpp>
#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "support/reference_flight.hpp"
#include "support/rough_ground.hpp"
#include "support/scenes.hpp"

using namespace arcshot;
using support::any_world;

namespace {

/// Flies random shots over random ground, and walks each in short steps to see how deep it went unnoticed.
template <scalar T, integrator Integrator>
void check_impacts_on_rough_ground(const Integrator& rule, int shots) {
  support::random draw{32};
  const support::rough_ground ground{draw, diagonal::south_west_to_north_east};
  const heightmap map = ground.map();
  const any_world<T> mesh = [&](vec3<T> from, vec3<T> to) -> std::optional<hit<T>> {
    const auto found = ground.cast(from, to);
    if (!found) return std::nullopt;
    return hit<T>{static_cast<T>(found->fraction), vec_cast<T>(found->normal)};
  };
  int hits = 0;
  for (int i = 0; i < shots; ++i) {
    const auto shot = support::random_flight<T>(draw, ground, rule);
    for (const bool exact : {true, false}) {
      CAPTURE(i);
      CAPTURE(exact);
      const auto found = exact ? first_impact(shot, map) : first_impact(shot, mesh);
      REQUIRE((found || found.status() == status::out_of_range));
      double deepest = 0;
      support::sample_flight(shot, found ? double{found->time} : 12, 0.004,
                             [&](const vec3<double>& point, double) {
                               deepest = std::fmax(deepest, ground.height(point).value_or(-1e9) - point.z);
                             });
      CHECK(deepest < (exact ? 0.01 : 0.1));
      if (!found) continue;
      ++hits;
      const vec3<double> position = vec_cast<double>(found->position);
      CHECK(length(shot.at(found->time)->position - found->position) < 0.004);
      if (const auto level = ground.height(position);
          level && std::abs(position.x) < 199 && std::abs(position.y) < 159)
        CHECK(std::abs(*level - position.z) < 0.001);
    }
  }
  CHECK(hits > shots);
}

/// RK4 that controls its own error.
struct step_halving {
  double step = 0.5;

  template <acceleration_field Field>
  step_attempt try_advance(const state<double>& now, double time, double duration, const Field& field) const {
    const double half = duration / 2;
    const state<double> halves =
        rk4{}.advance(rk4{}.advance(now, time, half, field), time + half, half, field);
    const bool accepted = length(halves.position - rk4{}.advance(now, time, duration, field).position) < 1e-5;
    return {accepted, halves, duration * (accepted ? 1.2 : 0.5)};
  }
};

/// A rocket that weaves up and down by half a metre.
struct weaving {
  double rate = 0;
  vec3<double> operator()(const departure& start, const state<double>& /*now*/, double time) const {
    return start.up * (0.25 * rate * rate * std::cos(rate * time));
  }
};

}  // namespace

TEST_CASE("an impact on level ground is the textbook's") {
  const auto shot = support::vacuum.fly({.from = {3, 4, 5}, .velocity = {6, 8, 10}});
  const double time = (10 + std::sqrt(100 + 2 * 9.81 * 5)) / 9.81;
  for (const auto& found : {first_impact(shot, plane{}), first_impact(shot, any_world<>{plane{}})}) {
    REQUIRE(found);
    CHECK(std::abs(found->time - time) < 1e-6);
    CHECK(length(found->position - vec3<double>{3 + 6 * time, 4 + 8 * time, 0}) < 0.001);
    CHECK(length(found->velocity - vec3<double>{6, 8, 10 - 9.81 * time}) < 1e-5);
    CHECK(found->normal == vec3<double>{0, 0, 1});
  }
}

TEST_CASE("impacts are on the true curve, for any weapon and wind") {
  support::random draw{33};
  for (int i = 0; i < 150; ++i) {
    const weapon<double> gun = draw.weapon();
    const environment<double> air{.wind = draw.vector(i % 2 == 0 ? 0 : 10)};
    const launch<double> start{.from = draw.vector(1e4), .velocity = draw.direction() * gun.init_speed};
    const double time = draw.uniform(0.05, 1) * std::fmin(gun.init_speed / 40, 2.0);
    const state<double> truth = support::reference_flight{gun, air, start.from, start.velocity}.at(time);
    // A ball that the flight meets within 45 degrees of squarely.
    const vec3<double> inward = normalized(normalized(truth.velocity) + draw.vector(0.7));
    const double radius = std::fmin(draw.log_uniform(0.5, 50), length(truth.velocity) * time);
    const sphere ball{.centre = truth.position + inward * radius, .radius = radius};
    const auto shot = solver{gun, air}.fly(start);
    CAPTURE(i);
    CHECK(length(first_impact(shot, ball)->position - truth.position) < 0.004);
    if (radius > 0.5) CHECK(length(first_impact(shot, any_world<>{ball})->position - truth.position) < 0.004);
  }
}

TEST_CASE("impacts on rough ground agree with brute force") {
  check_impacts_on_rough_ground<double>(automatic{}, 120);
  check_impacts_on_rough_ground<float>(automatic{}, 40);
  check_impacts_on_rough_ground<double>(euler{1.0 / 60}, 40);
  check_impacts_on_rough_ground<double>(euler{0.4}, 40);
  check_impacts_on_rough_ground<double>(step_halving{}, 10);
  check_impacts_on_rough_ground<float>(engines::box2d_v2<float>{.damping = 0.2F}.rule(),
                                       30);  // it caps the speed
  check_impacts_on_rough_ground<double>(rk4{0.05}, 10);
}

TEST_CASE("a thin wall stops a fast shot") {
  const solver game{weapon<double>{}, {.gravity = 9.81}, euler{1.0 / 60}};
  for (const double half : {0.005, 0.0}) {
    const box wall{.centre = {0, 22 + half, 0}, .half_size = {5, half, 5}};
    const launch<double> start{.velocity = {0, 900, 0}};
    CHECK(game.impact(start, wall)->time == doctest::Approx(22.0 / 900));
    CHECK(game.impact(start, any_world<>{wall})->time == doctest::Approx(22.0 / 900));
    CHECK(support::vacuum.impact(start, wall)->normal == vec3<double>{0, -1, 0});
  }
}

TEST_CASE("a ridge one cell wide stops a fast shot") {
  std::vector<float> samples(6000);
  const heightmap map{samples, {.columns = 3000, .rows = 2, .cell_size = 0.5}};
  const auto shot = support::vacuum.fly({.from = {0, 0.2, 2}, .velocity = {900, 0, 9}});
  for (std::size_t column = 10; column < 3000; column += 271) {
    const double time = 0.5 * static_cast<double>(column) / 900;
    samples[column] = samples[3000 + column] = static_cast<float>(shot.at(time)->position.z + 0.003);
    CHECK(std::abs(first_impact(shot, map)->position.x - 900 * time) < 0.01);
    samples[column] = samples[3000 + column] = static_cast<float>(shot.at(time)->position.z - 0.003);
    CHECK(first_impact(shot, map, {.until = 1.66}).status() == status::out_of_range);
    samples[column] = samples[3000 + column] = 0;
  }
}

TEST_CASE("whatever reaches 10 cm into the arc is found, and what keeps off it is not") {
  support::random draw{34};
  const auto check = [&](const auto& shot, double time) {
    const flight_point<double> point = *shot.at(time);
    if (point.velocity.y < 0.1 * std::abs(point.velocity.z)) return;
    for (const double side : {-1, 1}) {  // a wall, and one that hangs from above
      const auto wall = [&](double reach) {
        return box{.centre = point.position + vec3<double>{0, 0, side * (1e4 - reach)},
                   .half_size = {1e4, 0, 1e4}};
      };
      const double slightly = 0.003 * length(point.velocity) / point.velocity.y;  // 3 mm from the curve
      // Straight up or down; or from the curve, if the wind makes the shot meet the wall aslant.
      const double deep = 0.1 * (point.velocity.x == 0 ? 1 : length(point.velocity) / point.velocity.y);
      const cast_options soon{.until = time + 1};
      CHECK(std::abs(first_impact(shot, any_world<>{wall(deep)}, soon)->time - time) < 0.002);
      CHECK(!first_impact(shot, any_world<>{wall(-slightly)}, soon));
      CHECK(first_impact(shot, wall(slightly), soon));
      CHECK(!first_impact(shot, wall(-slightly), soon));
    }
    if (const auto top = shot.apex(); top && top->position.z > shot.start().muzzle.z + 0.2) {
      const auto ceiling = [&](double reach) {
        return plane{.point = top->position - vec3<double>{0, 0, reach}};
      };
      CHECK(first_impact(shot, any_world<>{ceiling(0.1)})->time < top->time);
      CHECK(first_impact(shot, ceiling(0.003), {.until = top->time + 1}));
    }
  };
  for (int i = 0; i < 300; ++i) {
    CAPTURE(i);
    const weapon<double> gun = draw.weapon();
    const environment<double> air{.wind = {i % 2 == 0 ? 0 : draw.uniform(-5, 5), 0, 0}};
    const launch<double> start{.velocity = axes{}.direction(degrees(draw.uniform(-10, 80))) * gun.init_speed};
    const double time = draw.log_uniform(0.02, 5);
    const double step = draw.log_uniform(0.005, 0.5);
    check(solver{gun, air}.fly(start), time);
    if (step * (gun.air_friction * gun.init_speed + gun.linear_drag) < 0.3)
      check(solver{gun, air, euler{step}}.fly(start), time);
  }
}

TEST_CASE("a flight that weaves under its own force does not slip through a ceiling") {
  for (int rate = 2; rate < 60; ++rate) {
    const solver rocket{weapon<double, weaving>{.gravity_coefficient = 0, .force = {1.0 * rate}}};
    const box beam{.centre = {0, 300, 1.39}, .half_size = {1, 100 * 3.2 / rate, 1}};
    CHECK(rocket.impact({.velocity = {0, 100, 0}}, any_world<>{beam}));
  }
}

TEST_CASE("a muzzle may stand on the ground") {
  for (const double height : {-1e-4, 0.0, 1e-4}) {
    const box slab{.centre = {0, 0, -1}, .half_size = {1e4, 1e4, 1}};
    for (const any_world<>& floor : {any_world<>{plane{}}, any_world<>{slab}}) {
      const auto from_there = [&](vec3<double> velocity) {
        return support::vacuum.impact({{0, 0, height}, velocity}, floor);
      };
      CHECK(from_there({0, 10, 9.81})->time == doctest::Approx(2).epsilon(1e-4));
      CHECK(from_there({0, 900, 0.981})->time == doctest::Approx(0.2).epsilon(2e-3));
      CHECK(from_there({0, 10, -5}));
      CHECK(from_there({0, 10, -5})->time < 0.001);
    }
  }
  // Dropped from a ceiling; and buried.
  const box roof{.centre = {0, 0, 6}, .half_size = {9, 9, 1}};
  CHECK(support::vacuum.impact({{0, 0, 5}, {0, 0, -1}}, roof).status() == status::out_of_range);
  CHECK(support::vacuum.impact({{0, 0, 5}, {0, 0, 0}}, roof).status() == status::out_of_range);
  const auto buried = support::vacuum.impact({{0, 0, 6.9}, {0, 0, 50}}, roof);
  REQUIRE(buried);
  CHECK(buried->time == 0);
}

TEST_CASE("the caller learns which object was hit") {
  struct named_hit {
    float fraction = 0;
    vec3<double> normal;
    std::string name;
  };
  auto engine = [name = std::string{}](vec3<double> from,
                                       vec3<double> to) mutable -> std::optional<named_hit> {
    name = "silo";
    const auto found = sphere{.centre = {0, 30, 0}, .radius = 3}(from, to);
    if (!found) return std::nullopt;
    return named_hit{static_cast<float>(found->fraction), found->normal * -7, name};
  };
  const std::vector<box<>> crates{{{-20, 0, 0}, {1, 1, 2}}, {{20, 0, 0}, {1, 1, 2}}, {{10, 0, 0}, {1, 1, 2}}};
  const combined level{plane{}, each_of{crates}, engine};
  const auto toward = [&](vec3<double> velocity) {
    return support::vacuum.impact({{0, 0, 1}, velocity}, level);
  };
  CHECK(toward({0, -200, 0})->hit.index == 0);
  CHECK(toward({200, 0, 0})->hit.index == 1);
  CHECK(std::get<1>(toward({200, 0, 0})->hit.parts)->index == 2);
  CHECK(std::get<2>(toward({0, 200, 0})->hit.parts)->name == "silo");
  CHECK(!std::get<0>(toward({0, 200, 0})->hit.parts));
  CHECK(toward({0, 200, 0})->normal.y == doctest::Approx(-0.95).epsilon(0.01));
}

TEST_CASE("a swept sphere stops with its centre a radius from the surface") {
  const any_world<> sweep = [](vec3<double> from, vec3<double> to) {
    const vec3<double> underside{0, 0, -0.3};
    return plane{}(from + underside, to + underside);
  };
  const auto found = support::vacuum.impact({{0, 0, 0.3}, {10, 0, 9.81}}, sweep);
  CHECK(length(found->position - vec3<double>{20, 0, 0.3}) < 0.001);
}

TEST_CASE("a turned box is hit on its turned face") {
  const axes turned{.east = {0.6, 0.8, 0}, .north = {-0.8, 0.6, 0}};
  const auto found =
      box{.centre = {10, 0, 0}, .half_size = {0.6, 9, 1}, .axes = turned}({0, 0, 0}, {20, 0, 0});
  CHECK(found->fraction == doctest::Approx(9.0 / 20));
  CHECK(found->normal == -turned.east);
}

constexpr int wall_rays = 2;  // see wall_watch.hpp

TEST_CASE("casts follow the sag, and a flight that hits nothing says so") {
  int casts = 0;
  const plane floor{};
  const auto counted = any_world<>{support::by_casts_only(floor, casts)};
  // Chords that sag by 1 cm would last 0.09 s each.
  CHECK(support::vacuum.impact({{0, 0, 1}, {0, 30, 30}}, counted));
  CHECK(casts < 6.15 / 0.09 / 3 + wall_rays);
  casts = 0;
  const auto lost = solver{weapon<double>{}, {.gravity = 0}}.impact({{0, 0, 1}, {0, 900, 1}}, counted);
  CHECK(lost.status() == status::out_of_range);
  CHECK(casts < 12 + wall_rays);
}

TEST_CASE("lengths may be in centimetres, and float may be far from the origin") {
  const solver small_units{weapon<double>{}, {.gravity = 981, .metre = 100}};
  int casts = 0;
  const plane floor{};
  const any_world<> counted = support::by_casts_only(floor, casts);
  CHECK(small_units.impact({{}, {0, 1000, 981}}, counted)->position.y == doctest::Approx(2000));
  CHECK(casts < 12 + wall_rays);
  const solver single{weapon<float>{}, {.gravity = 9.81F}};
  const any_world<float> high = plane{.point = {0, 0, 3000}};
  CHECK(single.impact({{3e4F, 3e4F, 3000}, {0, 10, 9.81F}}, high)->position.y ==
        doctest::Approx(30020).epsilon(3e-7));
}

TEST_CASE("bad input to an impact is named") {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  const auto shot = support::vacuum.fly({{0, 0, 1}, {0, 10, 10}});
  using support::refuses;
  CHECK(refuses(support::vacuum.impact({{}, {nan, 0, 0}}, plane{}), "launch.velocity"));
  CHECK(refuses(first_impact(shot, plane{.normal = {}}), "plane.normal"));
  CHECK(refuses(first_impact(shot, sphere{.radius = -1.0}), "sphere.radius"));
  CHECK(refuses(first_impact(shot, box{.half_size = {1, nan, 1}}), "box.half_size"));
  CHECK(refuses(first_impact(shot, plane{}, {.margin = 0}), "margin"));
  CHECK(refuses(first_impact(shot, plane{}, {.until = nan}), "until"));
  CHECK(refuses(check_path(shot, plane{}, -1), "time"));
  const auto always = [](hit<double> found) { return any_world<>{[=](auto, auto) { return found; }}; };
  CHECK(refuses(first_impact(shot, always({nan, {0, 0, 1}})), "hit.fraction"));
  CHECK(refuses(first_impact(shot, always({3.5, {0, 0, 1}})), "hit.fraction"));
  CHECK(refuses(first_impact(shot, always({0.5, {nan, 0, 1}})), "hit.normal"));
}

TEST_CASE("a world that gives no normals, or wrong ones, still has the right impact point") {
  const auto shot = support::vacuum.fly({{0, 0, 1}, {0, 10, 10}});
  for (const vec3<double>& normal : {vec3<double>{}, vec3<double>{0, 0, 1}, vec3<double>{1, 0, 0}}) {
    const any_world<> wall = [&](vec3<double> from, vec3<double> to) {
      auto found = plane{.point = {0, 15, 0}, .normal = {0, 1, 0}}(from, to);
      if (found) found->normal = normal;
      return found;
    };
    CHECK(length(first_impact(shot, wall)->position - shot.at(1.5)->position) < 0.002);
  }
}
