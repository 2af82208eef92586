#include <doctest/doctest.h>

#include <arcshot/arcshot.hpp>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <string>
#include <vector>

#include "support/spread_problems.hpp"

namespace {

using arcshot::degrees;
using vec = arcshot::vec3<double>;

/// The promise, for a simulation that is itself off by up to three standard errors.
/// `bench/fits/hit_chances.cpp` does the same with 100,000 shots.
template <class Problem>
void check_against_simulation(const Problem& problem, const arcshot::result<double>& chance,
                              int shots = 6000) {
  REQUIRE_MESSAGE(chance, chance.message());
  const double simulated = problem.fire.chance(problem.target, shots);
  CHECK(std::abs(*chance - simulated) < 0.005 + 3 * std::sqrt((*chance * (1 - *chance) + 1e-3) / shots));
}

double share_within(double deviations) { return std::erf(deviations / std::numbers::sqrt2); }

TEST_CASE("hit chance: closed forms for a shot that flies straight") {
  const arcshot::solver laser{arcshot::weapon<>{.init_speed = 300, .gravity_coefficient = 0}};
  const arcshot::request<> wanted{.to = {0, 100, 0}};
  const auto shot = *laser.aim(wanted);
  const arcshot::angle turn = arcshot::radians(0.01);  // 1 m at the target
  const arcshot::spread normal{turn, turn, 0.02};
  const arcshot::spread cone{turn, turn, 0.02, arcshot::spread_shape::cone};
  const auto is_near = [](const arcshot::result<double>& chance, double expected) {
    return chance && std::abs(*chance - expected) < 0.003;
  };
  for (const double radius : {0.0, 0.1, 0.5, 0.9, 1.5, 3.0, 20.0}) {
    CAPTURE(radius);
    const double rayleigh = 1 - std::exp(-radius * radius / 2);
    CHECK(is_near(hit_chance(laser, wanted, shot, normal, arcshot::disc{wanted.to, radius}), rayleigh));
    CHECK(is_near(hit_chance(laser, wanted, shot, normal, arcshot::sphere{wanted.to, radius}), rayleigh));
    CHECK(is_near(hit_chance(laser, wanted, shot, cone, arcshot::disc{wanted.to, radius}),
                  std::min(radius * radius, 1.0)));
    const arcshot::box<> wall{wanted.to, {radius, 0, 2 * radius}};
    CHECK(is_near(hit_chance(laser, wanted, shot, normal, wall),
                  share_within(radius) * share_within(2 * radius)));
    CHECK(is_near(hit_chance(laser, wanted, shot, {turn, {}, 0, arcshot::spread_shape::cone}, wall),
                  std::min(radius, 1.0)));
  }
  SUBCASE("with no spread it is 1 or 0") {
    CHECK(is_near(hit_chance(laser, wanted, shot, {}, arcshot::sphere{wanted.to, 0.01}), 1));
    CHECK(is_near(hit_chance(laser, wanted, shot, {}, arcshot::sphere<>{{0.02, 100, 0}, 0.01}), 0));
  }
  SUBCASE("a target on the way, behind the shooter, or around the muzzle") {
    CHECK(is_near(hit_chance(laser, wanted, shot, normal, arcshot::disc<>{{0, 10, 0}, 0.1}),
                  1 - std::exp(-0.5)));
    CHECK(is_near(hit_chance(laser, wanted, shot, normal, arcshot::sphere<>{{0, -10, 0}, 3}), 0));
    CHECK(is_near(hit_chance(laser, wanted, shot, normal, arcshot::sphere<>{{0, -1, 0}, 3}), 1));
  }
  SUBCASE("the slower half of the shots is too late") {
    arcshot::request<> brief = wanted;
    brief.target_lifetime = shot.time;
    CHECK(is_near(hit_chance(laser, brief, shot, {.speed = 0.02}, arcshot::disc{wanted.to, 1}), 0.5));
  }
}

TEST_CASE("hit chance: a 2D game's flat rectangle, in pixels and in float") {
  const arcshot::solver gun{arcshot::weapon<float>{.init_speed = 900, .gravity_coefficient = 0},
                            {.gravity = 980, .axes = arcshot::axes::screen(), .metre = 64}};
  const arcshot::request<float> wanted{.from = {900, 300, 0}, .to = {400, 300, 0}};
  const arcshot::spread error{degrees(9), degrees(2)};
  const auto chance =
      hit_chance(gun, wanted, *gun.aim(wanted), error, arcshot::box<float>{wanted.to, {10, 20, 0}});
  CHECK(std::abs(*chance - share_within(std::atan(20. / 490) / error.vertical.radians())) < 0.003);
}

TEST_CASE("hit chance: random problems of every hardship agree with a simulation") {
  support::random dice{16};
  for (const support::hardship kind : support::hardships) {
    for (int count = 0; count < 5; ++count) {
      const auto fire = support::random_gun(dice);
      const arcshot::solver gun{fire.gun, fire.air};
      CAPTURE(static_cast<int>(kind));
      CAPTURE(count);
      if (const auto problem = random_problem(dice, gun, fire, kind))
        check_against_simulation(*problem, problem->chance(gun));
    }
  }
}

TEST_CASE("hit chance: a falling shot passes in and out of a tilted disc that it sees edge on") {
  const arcshot::weapon<> sling{.init_speed = 30};
  const arcshot::solver gun{sling};
  const arcshot::request<> wanted{.to = {0, 80, 0}};
  const auto shot = *gun.aim(wanted);
  const vec ahead = normalized(shot.impact_velocity);
  const vec normal = normalized(cross({1, 0, 0}, ahead) + vec{1, 0, 0} + ahead * 0.01);
  const support::spread_problem<arcshot::no_force> problem{
      {sling, {}, wanted, shot, {degrees(0.02), degrees(0.02), 0.02}},
      {support::body::form::disc, wanted.to, 4, normal}};
  check_against_simulation(problem, problem.chance(gun));
}

TEST_CASE("hit chance: a rocket from rest, flown by an engine's ticks") {
  const auto rocket =
      with_force(arcshot::weapon<>{.air_friction = 0.001}, arcshot::motor{.thrust = 90, .burn_time = 1});
  const arcshot::solver gun{rocket, {.wind = {6, 0, 0}}, arcshot::euler{0.05}};
  const arcshot::request<> wanted{.to = {0, 120, 0}, .target_velocity = {5, 0, 0}};
  for (const double size : {1.0, 12.0}) {
    const support::spread_problem<arcshot::motor> problem{
        {rocket, gun.environment(), wanted, *gun.aim(wanted), {degrees(size), degrees(size / 2), 0.1}, 0.05},
        {support::body::form::sphere, wanted.to, 2 * size}};
    check_against_simulation(problem, problem.chance(gun));
  }
}

TEST_CASE("hit chance: an engine's speed cap takes away the faster half of the speed's error") {
  arcshot::step_rule capped{.step = 0.05};
  capped.max_speed = 40;
  const arcshot::solver gun{arcshot::weapon<>{.init_speed = 40}, {}, capped};
  const arcshot::request<> wanted{.to = {0, 100, 10}};
  const auto shot = *gun.aim(wanted);
  const arcshot::spread error{degrees(0.1), degrees(0.2), 0.04};
  int hits = 0;
  for (std::uint64_t seed = 0; seed < 3000; ++seed)
    hits +=
        closest_approach(gun.fly(*draw_shot(gun, wanted, shot, error, seed)), {wanted.to}, 4)->distance <= 0.8
            ? 1
            : 0;
  CHECK(std::abs(*hit_chance(gun, wanted, shot, error, arcshot::sphere{wanted.to, 0.8}) - hits / 3000.) <
        0.03);
}

TEST_CASE("hit chance: a turning mount fires later, at where the target is then") {
  const arcshot::solver gun{arcshot::weapon<>{.init_speed = 300, .gravity_coefficient = 0}};
  const arcshot::request<> wanted{.to = {-30, 100, 0}, .target_velocity = {10, 0, 0}};
  const auto shot =
      gun.aim(wanted, {.barrel_length = 4, .traverse_rate = degrees(30), .present_traverse = degrees(80)});
  REQUIRE(shot->delay > 2);
  const double deviation = 0.01 * length(shot->aim_point - shot->muzzle);
  const arcshot::spread error{arcshot::radians(0.01), arcshot::radians(0.01)};
  CHECK(std::abs(*hit_chance(gun, wanted, *shot, error, arcshot::disc{wanted.to, deviation}) -
                 (1 - std::exp(-0.5))) < 0.003);
}

TEST_CASE("hit chance: cover") {
  using support::body;
  const arcshot::weapon<> bow{.init_speed = 45, .air_friction = 0.003, .launch_height = 1.5};
  const arcshot::solver gun{bow};
  const arcshot::request<> wanted{.to = {0, 40, 1}, .target_velocity = {1, 0, 0}};
  support::spread_problem<arcshot::no_force> problem{
      {bow, {}, wanted, *gun.aim(wanted), {degrees(1), degrees(1), 0.03}},
      {body::form::box, wanted.to, 0, {}, {0.5, 0.3, 0.9}}};
  std::vector<arcshot::box<>> boxes{{{0, 0, -1}, {500, 500, 1}}};
  const auto chance = [&] {
    problem.fire.cover.clear();
    for (const auto& each : boxes)
      problem.fire.cover.push_back({body::form::box, each.centre, 0, {}, each.half_size});
    return problem.chance(gun, arcshot::each_of{boxes});
  };
  const double open = *problem.chance(gun);
  SUBCASE("that is out of the way changes nothing") {
    boxes = {{{9, 20, 0}, {1, 1, 9}}};
    CHECK(*chance() == open);
  }
  SUBCASE("that hides the target leaves no chance") {
    boxes.push_back({{0, 35, 0}, {9, 0.1, 9}});
    CHECK(*chance() == 0);
  }
  SUBCASE("a low wall and a post") {
    boxes.push_back({{0, 38, 0}, {9, 0.2, 1.2}});
    boxes.push_back({{0.6, 20, 0}, {0.05, 0.05, 9}});
    CHECK(*chance() < 0.7 * open);
    check_against_simulation(problem, chance(), 3000);
  }
  SUBCASE("the ground stops a flat shot that would skim on to the buried half of the target") {
    const arcshot::solver rifle{arcshot::weapon<>{.init_speed = 900, .launch_height = 0.2}};
    const arcshot::request<> low{.to = {0, 50, 0}};
    CHECK(std::abs(*hit_chance(rifle, low, *rifle.aim(low), {.vertical = arcshot::mils(0.6)},
                               arcshot::box<>{{0, 51, 0}, {1, 1, 1}}, arcshot::plane<>{}) -
                   0.5) < 0.01);
  }
  SUBCASE("a blast also bursts on the wall behind the target") {
    problem.target = {body::form::blast, {0, 40, 0}, 3, {0, 0, 1}};
    boxes.push_back({{0, 41, 0}, {9, 0.2, 5}});
    CHECK(*chance() > *problem.chance(gun) + 0.3);
    check_against_simulation(problem, chance(), 3000);
  }
}

TEST_CASE("hit chance: a widely spread rocket past a wall, and over the edge of a small floor") {
  using support::body;
  const auto rocket = with_force(arcshot::weapon<>{20, 0.003}, arcshot::motor{60, 0.5});
  const arcshot::solver gun{rocket};
  const arcshot::request<> wanted{.from = {0, 0, 1}, .to = {0, 90, 0}};
  support::spread_problem<arcshot::motor> problem{
      {rocket, {}, wanted, *gun.aim(wanted), {degrees(14), degrees(12), 0.1}},
      {body::form::sphere, wanted.to, 20}};
  const std::vector<arcshot::box<>> boxes{{{0, 60, -1}, {40, 62, 1}}, {{5, 40, 0}, {6, 0.5, 9}}};
  for (const auto& each : boxes)
    problem.fire.cover.push_back({body::form::box, each.centre, 0, {}, each.half_size});
  check_against_simulation(problem, problem.chance(gun, arcshot::each_of{boxes}), 3000);

  double latest = 0;
  const auto watch = [&](const arcshot::departure& /*start*/, const arcshot::state<double>& /*now*/,
                         double time) {
    latest = std::max(latest, time);
    return vec{};
  };
  CHECK(hit_chance(arcshot::solver{with_force(rocket, watch)}, wanted, problem.fire.shot, problem.fire.error,
                   arcshot::blast{wanted.to, 40.0}, arcshot::each_of{boxes}, {.shots = 256}));
  CHECK(latest < 100);  // of a lifetime of an hour
}

TEST_CASE("hit chance: a tight pattern on a long lob meets a small roof, through shapes and through rays") {
  using support::body;
  const arcshot::weapon<> mortar{.init_speed = 100};
  const arcshot::solver gun{mortar};
  const arcshot::request<> wanted{.to = {0, 800, 0}, .arc = arcshot::arc::high};
  support::spread_problem<arcshot::no_force> problem{
      {mortar, {}, wanted, *gun.aim(wanted), {degrees(0.005), degrees(0.005)}},
      {body::form::sphere, wanted.to, 0.15}};
  const vec passed =
      gun.fly(launch_of(wanted, problem.fire.shot)).at(0.83 * problem.fire.shot.time)->position;
  const arcshot::box<> roof{passed + vec{0, 0.1, 0}, {0.1, 0.1, 0.01}};
  problem.fire.cover.push_back({body::form::box, roof.centre, 0, {}, roof.half_size});
  const auto rays = [&](const vec& from, const vec& to) { return roof.geometry({}).cast(from, to); };
  CHECK(*problem.chance(gun, roof) < 0.7 * *problem.chance(gun));
  check_against_simulation(problem, problem.chance(gun, roof), 3000);
  CHECK(std::abs(*problem.chance(gun, rays) - *problem.chance(gun, roof)) < 0.002);
}

TEST_CASE("hit chance: an engine's corners are larger than the pattern") {
  using support::body;
  const arcshot::weapon<> sling{.init_speed = 40};
  const arcshot::solver gun{sling, {}, arcshot::euler{0.25}};
  const arcshot::request<> wanted{.to = {0, 120, 0}};
  support::spread_problem<arcshot::no_force> problem{
      {sling, gun.environment(), wanted, *gun.aim(wanted), {degrees(0.01), degrees(0.01)}, 0.25},
      {body::form::sphere, wanted.to, 1}};
  for (const double time : {1.5, 2.1}) {
    const vec passed = gun.fly(launch_of(wanted, problem.fire.shot)).at(time)->position;
    const arcshot::box<> wall{passed - vec{0, 0, 1}, {1, 0.001, 1}};
    problem.fire.cover = {{body::form::box, wall.centre, 0, {}, wall.half_size}};
    check_against_simulation(problem, problem.chance(gun, wall), 2000);
  }
}

TEST_CASE("hit chance: the ground hides half of a disc that is nearly level") {
  const arcshot::solver gun{arcshot::weapon<>{.init_speed = 63}};
  const arcshot::request<> wanted{.to = {0, 400, 0}};
  const arcshot::spread error{degrees(0.25), degrees(0.15), 0.002};
  const arcshot::disc<> tilted{wanted.to, 20, {0.1, 0, 1}};
  const double chance = *hit_chance(gun, wanted, *gun.aim(wanted), error, tilted, arcshot::plane<>{});
  CHECK(std::abs(chance - 0.5) < 0.01);
}

TEST_CASE("hit chance: a wall behind the muzzle, and a blast's own ground, change nothing") {
  const arcshot::solver gun{arcshot::weapon<>{.init_speed = 30, .air_friction = 0.004}};
  const arcshot::request<> wanted{.to = {0, 50, 0}};
  const auto chance = [&](const auto&... rest) {
    return *hit_chance(gun, wanted, *gun.aim(wanted), {degrees(1), degrees(1), 0.02}, rest...);
  };
  const arcshot::sphere target{wanted.to, 1};
  CHECK(chance(target, arcshot::box<>{{0, -1, 0}, {5, 1, 5}}) == chance(target));
  CHECK(chance(arcshot::blast{wanted.to, 2}, arcshot::plane<>{}) == chance(arcshot::blast{wanted.to, 2}));
}

TEST_CASE("hit chance: bad input is refused by name") {
  const arcshot::solver gun{arcshot::weapon<>{.init_speed = 45}};
  const arcshot::request<> wanted{.to = {0, 40, 0}};
  const auto names = [](const arcshot::result<double>& chance, const char* field) {
    return chance.status() == arcshot::status::invalid_input &&
           std::string{chance.message()}.starts_with(field);
  };
  const auto shot = *gun.aim(wanted);
  const arcshot::sphere target{wanted.to, 1};
  CHECK(names(hit_chance(gun, wanted, *gun.aim({.to = {0, 9000, 0}}), {}, target), "shot.direction"));
  CHECK(names(hit_chance(gun, wanted, shot, {.vertical = degrees(-1)}, target), "spread.vertical"));
  CHECK(names(hit_chance(gun, wanted, shot, {.speed = 2}, target), "spread.speed"));
  CHECK(names(hit_chance(gun, wanted, shot, {}, arcshot::blast{wanted.to, -1}), "blast.radius"));
}

}  // namespace
