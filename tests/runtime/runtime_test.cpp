// The run-time solver against closed forms, an independent flight, and the templates that it stands on.
#include <doctest/doctest.h>

#include <arcshot/arcshot.hpp>
#include <arcshot/ext/runtime.hpp>
#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "ext/aiming_cases.hpp"

namespace runtime_test {

using namespace arcshot;
using doctest::Approx;
using doctest::Contains;

const runtime_solver lobber{{.weapon = {.init_speed = 20}, .environment = {.gravity = 10}}};
const launch<> lob{.velocity = {0, 10, 10}};  // It lands 20 m away after 2 s.

TEST_CASE("a run-time solver finds every hit of the 2,000 problems, singly and in a batch") {
  const auto cases = aiming_cases<double>();
  REQUIRE(cases.size() == 2000);
  for (const auto& known : cases) {
    const runtime_solver gun{{.weapon = known.weapon, .environment = known.environment}};
    const auto all = gun.aim_all(known.request);
    REQUIRE(all.size() == known.times.size());
    for (std::size_t i = 0; i < all.size(); ++i) CHECK(all[i].time == Approx(known.times[i]).epsilon(1e-3));
    std::array<result<firing_solution<>>, 1> batch;
    aim_batch(gun, {&known.request, 1}, batch);
    CHECK(batch[0].status() == gun.aim(known.request).status());
    CHECK(batch[0]->time == Approx(all[0].time).epsilon(1e-3));
  }
}

TEST_CASE("each force of a set flies as that force does") {
  const weapon<> ball{.init_speed = 60, .air_friction = 0.002};
  const environment<> air{.wind = {3, -2, 0}};
  const std::vector<drag_point> table{{20, 0.001}, {50, 0.004}};
  const auto check = [&](const force_set& set, const auto& push) {
    for (const auto& method : {decltype(runtime_settings::integrator){}, {rk4{0.01}}}) {
      const runtime_solver gun{{ball, set, air, method}};
      const request<> wanted{.to = {30, 100, 5}};
      const auto shot = gun.aim(wanted);
      REQUIRE(shot);
      const solver slow{with_force(ball, push), air, rk4{0.001}};
      CHECK(length(slow.fly(launch_of(wanted, *shot)).at(shot->time)->position - wanted.to) < 0.002);
    }
  };
  check({.steady_acceleration = {1, 2, 3}}, steady_acceleration{{1, 2, 3}});
  check({{1, 0, 0}, {20, 10}, table, thin_air{50}, {0.001, 0.002}, 0.003},
        forces{steady_acceleration{{1, 0, 0}}, motor{20, 10}, drag_curve{table}, thin_air{50},
               spin{0.001, 0.002}, launch_axis_drag{0.003}});
}

TEST_CASE("a solver owns its drag table, and a flight its solver") {
  const runtime_flight shot = [] {
    const runtime_solver gun{{.forces = {.drag_curve = {{0, 0.01}}}, .environment = {.gravity = 0}}};
    return gun.fly({.velocity = {100, 0, 0}});
  }();
  CHECK(shot.at(1)->position.x == Approx(100 * std::log(2)).epsilon(1e-5));
}

TEST_CASE("an engine by name is that preset") {
  const weapon<> round{.init_speed = 40};
  const request<> wanted{.to = {10, 2, 60}};
  const runtime_solver named{{.weapon = round, .integrator = named_engine{.name = "unity", .damping = 0.2}}};
  const auto typed = solver{round, {}, engines::unity<>{.damping = 0.2}};
  REQUIRE(named.aim(wanted));
  CHECK(named.environment().axes.up == vec3<double>{0, 1, 0});
  CHECK(length(named.aim(wanted)->velocity - typed.aim(wanted)->velocity) < 1e-9);

  for (const char* name : engine_names()) {
    CAPTURE(name);
    const auto preset = preset_of({name});
    REQUIRE(preset);
    CHECK(preset->settings.step == preset->rule.step);
    CHECK(runtime_solver{{round, {}, preset->environment, preset->settings}}.aim({.to = {1, 0, 0}}));
  }
  CHECK(preset_of({.name = "unity", .is_float = true})->rule.step == double{0.02F});
}

TEST_CASE("bad settings are named by every call") {
  const auto message = [](const runtime_settings& settings) {
    const runtime_solver gun{settings};
    CHECK(gun.fly(lob).landing().status() == status::invalid_input);
    CHECK(std::string{aim_for_time(gun, {.to = {1, 1, 1}}, 1).message()} == gun.fault());
    return doctest::String{gun.fault()};
  };
  CHECK(message({.integrator = named_engine{"Unity"}}) == Contains("No engine has that name"));
  CHECK(message({.integrator = named_engine{.name = "unity", .substeps = 2}}) == Contains("no substeps"));
  CHECK(message({.integrator = named_engine{.name = "jolt", .damping = -1}}) == Contains("damping"));
  CHECK(message({.integrator = step_rule{.step = 0}}) == Contains("step"));
  CHECK(message({.forces = {.motor = {NAN}}}) == Contains("motor.thrust"));
  CHECK(message({.forces = {.spin = {.fade_rate = -1}}}) == Contains("spin.fade_rate"));
  CHECK(message({.forces = {.drag_curve = {{2, 0}, {1, 0}}}}) == Contains("slowest first"));
  CHECK_FALSE(aim_at_path(lobber, {}, {}));
  CHECK_FALSE(environment_named("mars"));
}

TEST_CASE("the other aims meet their closed forms") {
  const request<> wanted{.to = {0, 20, 0}};
  for (const auto& shot :
       {aim_for_time(lobber, wanted, 2), aim_for_apex(lobber, wanted, 5),
        aim_at_elevation(lobber, wanted, degrees(45)), aim_for_descent(lobber, wanted, degrees(45)),
        aim_with_least_speed(lobber, wanted)})
    CHECK(length(shot->velocity - lob.velocity) < 0.01);
  CHECK(greatest_range(lobber)->distance == Approx(40).epsilon(1e-4));
  CHECK(greatest_height(lobber)->distance == Approx(20).epsilon(1e-4));
  CHECK(closest_shot(lobber, {.to = {0, 50, 0}})->shortfall == Approx(10).epsilon(1e-3));
  CHECK(aim_at_path(lobber, {}, [&](double) { return wanted.to; })->elevation().degrees() ==
        Approx(15).epsilon(1e-3));
  CHECK(lobber.aim(wanted, mount<>{.highest = degrees(10)}).status() == status::outside_limits);
}

TEST_CASE("a world says which part was hit, with or without a cast") {
  const std::vector<float> heights(4, -1);
  runtime_world scene{.boxes = {{{50, 0, 0}, {1, 1, 1}}, {{0, 10, 0}, {5, 0.1, 3}}},
                      .heightmaps = {{heights, {.columns = 2, .rows = 2, .cell_size = 99, .west = -9}}}};
  const request<> wanted{.to = {0, 20, 0}};
  for (const bool has_cast : {false, true}) {
    if (has_cast)
      scene.cast = [](const auto& from, const auto& to, double) -> std::optional<runtime_hit> {
        const auto found = plane<>{{30, 0, 0}, {1, 0, 0}}(from, to);
        return found ? std::optional{runtime_hit{found->fraction, found->normal, 77}} : std::nullopt;
      };
    const auto low = lobber.aim(wanted, scene);
    REQUIRE(low.obstacle());
    CHECK(low.obstacle()->hit.part == world_part::box);
    CHECK(low.obstacle()->hit.id == 1);
    CHECK(lobber.aim(wanted, mount<>{}, scene).status() == status::blocked);
    CHECK(aim_clear(lobber, wanted, scene)->elevation().degrees() == Approx(75).epsilon(1e-3));
    CHECK(throw_over(lobber, wanted, scene)->speed == Approx(std::sqrt(200)).epsilon(1e-3));
    CHECK(first_impact(lobber.fly(lob), scene)->hit.part == world_part::heightmap);
    CHECK(check_path(lobber.fly(lob), scene, 2));
    CHECK(cast_through(scene, {0, 0, 0}, {100, 0, 0})->id == (has_cast ? 77 : 0));
  }
  CHECK(clearance(lobber.fly(lob), scene.heightmaps[0], 2)->height == Approx(1).epsilon(1e-3));
}

TEST_CASE("flights bounce, and are previewed") {
  const runtime_world ground{.planes = {{}}};
  const runtime_flight shot = lobber.fly(lob);
  CHECK(shot.apex()->position.z == Approx(5));
  CHECK(closest_approach(shot, {.position = {0, 10, 7}})->distance == Approx(2).epsilon(1e-3));

  const bouncing rule{.restitution = 0.5, .friction = 0, .most_bounces = 1};
  int heard = 0;
  CHECK(bounce(shot, ground, rule, [&](const auto&, const auto&) { ++heard; })->position.y ==
        Approx(30).epsilon(1e-3));
  CHECK(heard == 1);
  const runtime_bouncing springy{rule, [](const auto&, bouncing& here) { here.restitution = 1; }};
  std::array<vec3<double>, 5> points;
  CHECK(preview(shot, ground, springy, points)->end.position.y == Approx(40).epsilon(1e-3));
  CHECK(preview(shot, ground, points)->points[2].z == Approx(5).epsilon(1e-3));
  CHECK(preview(shot, 2, points, even_in_time(0.25)).points_needed() == 9);
}

TEST_CASE("spread counts from a mount's muzzle") {
  const runtime_solver gun{{.weapon = {.init_speed = 20}, .environment = {.gravity = 0}}};
  const request<> wanted{.to = {0, 20, 0}};
  const auto shot = gun.aim(wanted, mount<>{.barrel_length = 10});
  const spread error{radians(0.01), radians(0.01)};  // 0.1 m at the target
  const double within_one_deviation = 1 - std::exp(-0.5);
  CHECK(*hit_chance(gun, wanted, *shot, error, disc<>{wanted.to, 0.1}) ==
        Approx(within_one_deviation).epsilon(0.005));
  CHECK(beaten_zone(gun, wanted, *shot, error, {.share = within_one_deviation, .faces_shot = true})
            ->major_radius == Approx(0.1).epsilon(0.002));
  CHECK(draw_shot(gun, wanted, *shot, error, 1)->from.y == Approx(10));
  CHECK(near_miss(gun, wanted, {.distance = 0.5})->aim_point.x == Approx(0.5).epsilon(1e-3));
  CHECK(plan_both_arcs(lobber, wanted)->back().wanted.delay == Approx(std::sqrt(8)).epsilon(1e-3));
}

TEST_CASE("a pool flies a run-time solver's rounds") {
  std::vector<std::byte> memory(projectile_pool<>::bytes_for(1));
  projectile_pool<> pool{memory};
  const runtime_projectile_type type{
      runtime_solver{{.forces = {.drag_curve = {{0, 0.01}}}, .environment = {.gravity = 0}}}};
  const auto id = pool.spawn(type, {.velocity = {100, 0, 0}});
  CHECK(pool.advance(1, plane<>{{0, 0, -1}}));
  CHECK(pool.find(*id)->position.x == Approx(100 * std::log(2)).epsilon(1e-4));
}

TEST_CASE("a pool flies a run-time motor, smoothly and in ticks") {
  std::vector<std::byte> memory(projectile_pool<>::bytes_for(1));
  for (const double tick : {0.0, 0.125}) {
    runtime_settings settings{.forces = {.steady_acceleration = {0, 2, 0}, .motor = {8, 0.5}}};
    if (tick > 0) settings.integrator = step_rule{tick};
    const runtime_projectile_type type{runtime_solver{settings}};
    projectile_pool<> pool{memory};
    const auto id = pool.spawn(type, {.velocity = {10, 0, 0}});
    CHECK(pool.advance(1, plane<>{{0, 0, -99}}));
    // Ticks move by the new velocity, which adds half a tick of all the speed that was gained.
    CHECK(pool.find(*id)->position.x == Approx(13 + 4 * tick / 2).epsilon(1e-4));
    CHECK(pool.find(*id)->position.y == Approx(1 + 2 * tick / 2).epsilon(1e-4));
  }
}

}  // namespace runtime_test
