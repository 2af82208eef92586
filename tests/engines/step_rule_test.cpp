#include <doctest/doctest.h>

#include <arcshot/arcshot.hpp>
#include <cmath>
#include <limits>
#include <string>

#include "support/random.hpp"
#include "support/reference_ticks.hpp"

namespace {

namespace engines = arcshot::engines;
using vec = arcshot::vec3<double>;

/// With y up and a gravity of 9.81, unless told otherwise.
auto solver_in(const arcshot::step_rule& rule, const arcshot::weapon<double>& gun = {},
               double gravity = 9.81) {
  return arcshot::solver{gun, {.gravity = gravity, .axes = arcshot::axes::side_view()}, rule};
}

vec after_180_ticks(const arcshot::step_rule& rule, const vec& velocity = {20, 20, 0},
                    double air_friction = 0) {
  return solver_in(rule, {.air_friction = air_friction})
      .fly({.velocity = velocity})
      .at(180 * rule.step)
      ->position;
}

TEST_CASE("the rules end where the real engines did") {
  const auto gap = [](const auto& engine, const vec& recorded) {
    return length(after_180_ticks(engine.rule()) - recorded);
  };
  CHECK(gap(engines::jolt<float>{.damping = 0.5F}, {30.871298, 2.534179, 0}) < 5e-5);
  CHECK(gap(engines::bullet<float>{.damping = 0.5F}, {25.101587, 0.263142, 0}) < 5e-5);
  CHECK(gap(engines::box2d_v2<float>{.damping = 0.5F}, {31.019114, 2.588930, 0}) < 5e-5);
  CHECK(gap(engines::box2d_v3<float>{.damping = 0.5F}, {31.061295, 2.612533, 0}) < 5e-5);

  // From Box2D 3 (npm's box2d3-wasm 5.2.0), with drag applied as a force each step; the second is over its
  // cap.
  CHECK(length(after_180_ticks(engines::box2d_v3<float>{.damping = 0.5F, .substeps = 3}.rule(), {20, 20, 0},
                               0.01) -
               vec{26.180445, -0.152668, 0}) < 5e-5);
  CHECK(length(after_180_ticks(engines::box2d_v3<float>{.damping = 0.1F}.rule(), {600, 300, 0}, 0.001) -
               vec{633.45941, 283.94397, 0}) < 2e-3);
}

TEST_CASE("the rules that damp after their substeps end where Rapier and Havok did") {
  // Three steps of 0.1 s under a gravity of 1000, in Rapier 0.21.0 and Havok 1.3.14.
  const auto gap = [](const auto& engine, const vec& velocity, const vec& recorded) {
    return length(solver_in(engine.rule(), {}, 1000).fly({.velocity = velocity}).at(0.3)->position -
                  recorded);
  };
  const engines::rapier<> rapier{.step = 0.1, .damping = 0.5};
  CHECK(gap(rapier, {800, 0, 0}, {109.413155, -41.319870, 0}) < 5e-5);
  CHECK(gap(rapier, {0, -360, 0}, {0, -119.625, 0}) < 5e-5);
  const engines::havok<> havok{.step = 0.1, .damping = 0.5};
  CHECK(gap(havok, {800, 0, 0}, {44.178391, -36.135784, 0}) < 5e-5);
  CHECK(gap(havok, {0, -160, 0}, {0, -59.625008, 0}) < 5e-5);
}

TEST_CASE("Godot caps the speed in 3D, as its Jolt back end does, and never in 2D") {
  const auto speed_in = [](const arcshot::environment<double>& air, const auto& engine) {
    const arcshot::solver gun{arcshot::weapon<>{}, air, engine};
    const double stepped = arcshot::stepper_of(gun)->advance({{}, {1000, 0, 0}}).velocity.x;
    CHECK(gun.fly({.velocity = {1000, 0, 0}}).at(engine.step)->velocity.x == doctest::Approx(stepped));
    return stepped / (1 - 0.1 / 60);
  };
  CHECK(speed_in({}, engines::godot<>{}) == doctest::Approx(500));
  CHECK(speed_in({}, engines::godot<>{.max_speed = 0}) == doctest::Approx(1000));
  CHECK(speed_in({}, engines::godot_2d<>{}) == doctest::Approx(1000));
  CHECK(speed_in(engines::godot_2d<>::default_environment, engines::godot<>{}) == doctest::Approx(1000));
}

TEST_CASE("the engines that were only read follow their published steps") {
  // Each lambda is one tick in y, from a height and a speed, at that engine's default step and gravity.
  const auto check = [](auto engine, double speed, auto tick) {
    const auto air = decltype(engine)::default_environment;
    const arcshot::solver gun{arcshot::weapon<double>{}, air, engine.rule()};
    const auto end = gun.fly({.velocity = air.axes.up * speed}).at(100 * engine.step);
    double height = 0;
    for (int i = 0; i < 100; ++i) tick(height, speed);
    CHECK(dot(end->position, air.axes.up) == doctest::Approx(height).epsilon(1e-9));
    CHECK(dot(end->velocity, air.axes.up) == doctest::Approx(speed).epsilon(1e-9));
  };
  check(engines::unity<>{.damping = 0.3}, 30, [](double& y, double& v) {
    v = (v - 9.81 * 0.02) * (1 - 0.3 * 0.02);
    y += v * 0.02;
  });
  check(engines::physx<>{.damping = 0.3, .max_speed = 10}, 30, [](double& y, double& v) {
    v = std::fmin((v - 9.81 / 60) * (1 - 0.3 / 60), 10);
    y += v / 60;
  });
  check(engines::unity_2d<>{.damping = 0.3}, 6000, [](double& y, double& v) {
    v = std::fmin((v - 9.81 * 0.02) / (1 + 0.3 * 0.02), 100 / 0.02);
    y += v * 0.02;
  });
  check(engines::godot<>{.damping = 0.3}, 30, [](double& y, double& v) {
    v = v * (1 - 0.4 / 60) - 9.8 / 60;
    y += v / 60;
  });
  check(engines::unreal_projectile<>{.max_speed = 600}, 700, [](double& y, double& v) {
    const double limited = std::fmax(std::fmin(v - 980.0 / 60, 600), -600);
    y += (v + limited) / 120;
    v = limited;
  });
  check(engines::minecraft_arrow<>{}, 60, [](double& y, double& v) {
    y += v / 20;
    v = (v / 20 * double{0.99F} - 0.05) * 20;
  });
  check(engines::minecraft_thrown<>{}, 30, [](double& y, double& v) {
    v = (v / 20 - 0.03) * double{0.99F} * 20;
    y += v / 20;
  });
}

TEST_CASE("a jump's height depends on the engine's tick rate") {
  const auto apex = [](double rate) {
    return solver_in(engines::unity<>{1 / rate}.rule()).fly({.velocity = {0, 10, 0}}).apex()->position.y;
  };
  CHECK(std::abs(apex(20) - 4.850) < 6e-4);
  CHECK(std::abs(apex(60) - 5.014) < 6e-4);
  CHECK(std::abs(apex(240) - 5.076) < 6e-4);
}

TEST_CASE("Box2D 2.4 slows 200 m/s to 120, and the aim allows for it") {
  const arcshot::step_rule rule = engines::box2d_v2<>{}.rule();
  const auto level = solver_in(rule, {.init_speed = 200}, 0);
  CHECK(level.fly({.velocity = {200, 0, 0}}).at(1)->position.x == doctest::Approx(120));
  CHECK(level.aim({.to = {60, 0, 0}})->time == doctest::Approx(0.5).epsilon(1e-5));
  // 120 m/s reaches about 1,468 m, and 200 m/s would reach 4,077.
  const auto gun = solver_in(rule, {.init_speed = 200});
  CHECK(gun.aim_all({.to = {1450, 0, 0}}).size() == 2);
  CHECK(gun.aim({.to = {1490, 0, 0}}).status() == arcshot::status::out_of_range);
}

TEST_CASE("a flight, and the stepper, agree with plain stepping") {
  support::random draw{11};
  for (int i = 0; i < 400; ++i) {
    support::reference_ticks plain{draw.weapon(), {.wind = draw.vector(15)}, support::any_rule(draw)};
    plain.gun.launch_height = 0;
    plain.gun.air_friction =
        std::fmin(plain.gun.air_friction, 0.3 / (plain.rule.step * (plain.gun.init_speed + 50)));
    if (draw.chance(0.4)) plain.rule.max_speed = plain.gun.init_speed * draw.log_uniform(0.5, 4);
    const vec velocity = draw.direction() * plain.gun.init_speed;
    const auto ticks = static_cast<long>(draw.log_uniform(1, 2000));
    const arcshot::solver gun{plain.gun, plain.air, plain.rule};
    const arcshot::state<double> expected = plain.after(velocity, ticks);
    const double allowed = 1e-10 * (1 + length(expected.position) + plain.gun.init_speed);

    const double time = static_cast<double>(ticks) * plain.rule.step;
    const auto flight = gun.fly({.velocity = velocity});
    CHECK(length(flight.at(time)->position - expected.position) < allowed);
    CHECK(length(flight.at(time)->velocity - expected.velocity) < allowed);
    const double between = time + 0.3 * plain.rule.step;
    CHECK(length(flight.at(between)->position - plain.position(velocity, between)) < allowed);

    const arcshot::stepper<double> stepper = *arcshot::stepper_of(gun);
    arcshot::state<double> now{{}, velocity};
    for (long tick = 0; tick < ticks; ++tick) now = stepper.advance(now);
    CHECK(length(now.position - expected.position) < allowed);
  }
}

TEST_CASE("the stepper adds a caller's acceleration") {
  const auto stepper = arcshot::stepper_of(solver_in(arcshot::euler{0.5}.rule(), {}, 10));
  CHECK(stepper->advance({}, {4, 2, 0}).position == vec{1, -2, 0});
}

TEST_CASE("a billion ticks need no stepping") {
  const auto end = solver_in(arcshot::euler{1e-6}.rule()).fly({.velocity = {3, 0, 0}}).at(1000);
  REQUIRE(end);
  CHECK(end->position.y == doctest::Approx(-9.81 * 1000 * (1000 + 1e-6) / 2).epsilon(1e-13));
}

TEST_CASE("Bullet's damping is clamped, and a damping that stops every shot is named") {
  CHECK(engines::bullet<>{.damping = -3}.rule().keep_before == 1);
  const auto gun = solver_in(engines::bullet<>{.step = 0.1, .damping = 7}.rule(), {.init_speed = 20}, 10);
  CHECK(length(gun.fly({.velocity = {20, 0, 0}}).at(1)->position - vec{0, -1, 0}) < 1e-12);
  const auto shot = gun.aim({.to = {5, 0, 0}});
  CHECK(shot.status() == arcshot::status::invalid_input);
  CHECK(std::string{shot.message()}.find("damping") != std::string::npos);
}

TEST_CASE("a bad setting is refused by name") {
  const auto names = [](const auto& engine, const char* field) {
    const auto stepper = arcshot::stepper_of(arcshot::solver{arcshot::weapon<double>{}, {}, engine});
    return !stepper && std::string{stepper.message()}.find(field) != std::string::npos;
  };
  for (const double bad :
       {std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::infinity(), -1e300}) {
    CHECK(names(engines::bullet<>{.step = bad}, "step"));
    CHECK(names(engines::bullet<>{.damping = bad}, "damping"));
    CHECK(names(engines::box2d_v2<>{.max_translation = bad}, "max_translation"));
    CHECK(names(engines::jolt<>{.damping = bad}, "damping"));
    CHECK(names(engines::jolt<>{.max_speed = bad}, "max_speed"));
    CHECK(names(engines::godot<>{.default_damping = bad}, "default_damping"));
    CHECK(names(engines::minecraft_arrow<>{.damping = bad}, "damping"));
    CHECK(names(arcshot::step_rule{.keep_before = bad}, "keep_before"));
    CHECK(names(arcshot::step_rule{.keep_after = bad}, "keep_after"));
    CHECK(names(arcshot::step_rule{.keep_at_end = bad}, "keep_at_end"));
    CHECK(names(arcshot::step_rule{.brake_speed = bad}, "brake_speed"));
    CHECK(names(arcshot::step_rule{.braking = bad}, "braking"));
    CHECK(names(engines::rapier<>{.damping = bad}, "damping"));
    CHECK(names(engines::havok<>{.max_speed = bad}, "max_speed"));
    CHECK(names(engines::cannon_es<>{.damping = bad}, "damping"));
    CHECK(names(engines::matter_js<>{.damping = bad}, "damping"));
    CHECK(names(arcshot::step_rule{.new_velocity_share = bad}, "new_velocity_share"));
  }
  CHECK(names(engines::matter_js<>{.step = 0.1, .damping = 0.5}, "damping"));
  CHECK(names(engines::box2d_v2<>{.step = 0}, "step"));
  CHECK(names(engines::box2d_v3<>{.substeps = 0}, "substeps"));
  CHECK(names(engines::box2d_v3<>{.substeps = 1 << 30}, "substeps"));
}

}  // namespace
