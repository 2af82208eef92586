// Each of the library's forces with each call and each kind of integrator, against the force written by hand.
#include <doctest/doctest.h>

#include <utility>

#include "by_hand.hpp"

namespace forces_test {

/// Calls `check(setup, velocity)` with a launch that is on its way down after `flight_time`.
static void for_each_setup(const auto& check) {
  for (const auto& air : environments) {
    for (const by_hand& model : mixtures) {
      CAPTURE(doctest::String{model.name});
      CAPTURE(air.gravity);
      check(armed{model, air}, air.axes.direction(degrees(20), degrees(40)) * (70 * air.metre));
    }
  }
}

constexpr double flight_time = 4.5;

TEST_CASE("with each force, the aims at the weapon's speed find a fired shot again") {
  for_each_setup([](const armed& setup, const vec& velocity) {
    const arcshot::solver gun{setup.weapon(), setup.air()};
    const vec end = setup.exactly(velocity, flight_time).position;
    const vec run = setup.place({3, 1, 0});
    const request wanted{.to = end - run * flight_time, .target_velocity = run};
    const auto check_hit = [&](const auto& shot, const vec& from) {
      REQUIRE(shot);
      CHECK(setup.miss(*shot, wanted.to + run * shot->time, from) <= 1e-3);
      CHECK(shot->time == doctest::Approx(flight_time).epsilon(0.02));
    };
    check_hit(gun.aim(wanted), {});
    check_hit(aim_at_path(gun, {}, [&](double time) { return wanted.to + run * time; }), {});
    const auto mounted = gun.aim(wanted, {.barrel_length = setup.air().metre});
    check_hit(mounted, mounted->direction * setup.air().metre);

    const auto all = gun.aim_all(wanted);
    CHECK(all.size() >= 2);
    for (const auto& shot : all) CHECK(setup.miss(shot, wanted.to + run * shot.time) <= 1e-3);
    CHECK(gun.aim({.to = end * 20}).status() == status::out_of_range);
  });
}

TEST_CASE("with each force, the aims with a free speed find a fired shot again") {
  for_each_setup([](const armed& setup, const vec& velocity) {
    const arcshot::solver gun{setup.weapon(), setup.air()};
    const vec up = setup.air().axes.up;
    const state end = setup.exactly(velocity, flight_time);
    const request wanted{.to = end.position};
    double rising = 0;
    for (double stride = flight_time / 2; stride > 1e-3; stride /= 2)
      if (dot(setup.exactly(velocity, rising + stride).velocity, up) > 0) rising += stride;
    const double apex = dot(setup.exactly(velocity, rising).position, up);
    const auto descent = arcshot::radians(std::asin(-dot(normalized(end.velocity), up)));
    for (const auto& shot :
         {aim_for_time(gun, wanted, flight_time), aim_for_apex(gun, wanted, apex),
          aim_at_elevation(gun, wanted, degrees(20)), aim_for_descent(gun, wanted, descent)}) {
      REQUIRE(shot);
      CHECK(setup.miss(*shot, wanted.to) <= 1e-3);
      CHECK(shot->speed == doctest::Approx(length(velocity)).epsilon(1e-3));
    }
    const auto gentlest = aim_with_least_speed(gun, wanted);
    REQUIRE(gentlest);
    CHECK(setup.miss(*gentlest, wanted.to) <= 1e-3);
    for (const double share : {0.98, 1.02})
      CHECK(aim_for_time(gun, wanted, gentlest->time * share)->speed > gentlest->speed);
  });
}

TEST_CASE("with each force, the reach is reached and a little more is not") {
  for_each_setup([](const armed& setup, const vec& /*velocity*/) {
    const arcshot::solver gun{setup.weapon(), setup.air()};
    for (const auto& reach : {greatest_range(gun, {.heading = degrees(40)}), greatest_height(gun)}) {
      REQUIRE(reach);
      CHECK(setup.miss(reach->shot, reach->position) <= 1e-3);
      CHECK(gun.aim({.to = reach->position * 0.999}));
      CHECK(gun.aim({.to = reach->position * 1.001}).status() == status::out_of_range);
    }
    const auto best = closest_shot(gun, {.to = setup.place({0, 3000, 0})});
    REQUIRE(best);
    CHECK(!best->hits);
    CHECK(setup.miss(best->shot, best->position) <= 1e-3);
    CHECK(length(best->position) == doctest::Approx(greatest_range(gun)->distance).epsilon(1e-4));
  });
}

TEST_CASE("with each force, a shot meets a world on its true path") {
  for_each_setup([](const armed& setup, const vec& velocity) {
    const arcshot::solver gun{setup.weapon(), setup.air()};
    const vec end = setup.exactly(velocity, flight_time).position;
    const auto hit = gun.impact({.velocity = velocity}, arcshot::plane<>{end, -normalized(end)});
    REQUIRE(hit);
    CHECK(length(hit->position - end) <= 1e-3 * setup.air().metre);

    const arcshot::sphere<> balloon{setup.exactly(velocity, 2).position, setup.air().metre / 4};
    CHECK(gun.aim({.to = end}, balloon).status() == status::blocked);
    const auto over = aim_clear(gun, {.to = end}, balloon);
    REQUIRE(over);
    CHECK(setup.miss(*over, end) <= 1e-3);
  });
}

/// The whole acceleration of the shot that left at `velocity`.
static vec pull_on(const armed& setup, const vec& velocity, const state& now, double time) {
  const auto& air = setup.air();
  const double friction = setup.bare().air_friction;
  const vec flow = now.velocity - air.wind;
  return setup.model()({{}, velocity, normalized(velocity), air.wind, air.axes.up, friction}, now, time) -
         flow * (friction * length(flow)) - air.axes.up * air.gravity;
}

/// Velocity first and straight between ticks, with `keep` of the velocity left by damping.
static vec by_ticks(const armed& setup, const vec& velocity, double time, double tick, double keep) {
  state now{{}, velocity};
  for (int count = 0; count * tick < time; ++count) {
    now.velocity = (now.velocity + pull_on(setup, velocity, now, count * tick) * tick) * keep;
    now.position += now.velocity * std::fmin(tick, time - count * tick);
  }
  return now.position;
}

/// A step is cut where the motor starts or stops, and each part sees its own side of that.
static vec by_runge_kutta(const armed& setup, const vec& velocity, double time, double step) {
  state now{{}, velocity};
  for (double begin = 0, end = 0; begin < time; begin = end) {
    end = std::fmin((std::floor(begin / step) + 1) * step, time);
    for (const double cut : {setup.model().ignition, setup.model().burnout})
      if (cut > begin) end = std::fmin(end, cut);
    const double span = end - begin;
    state rate{};
    state next = now;
    for (const auto& [share, weight] : {std::pair{0.0, 1}, {0.5, 2}, {0.5, 2}, {1.0, 1}}) {
      const state probe{now.position + rate.position * (share * span),
                        now.velocity + rate.velocity * (share * span)};
      rate = {probe.velocity, pull_on(setup, velocity, probe, std::lerp(begin + 1e-12, end - 1e-12, share))};
      next = {next.position + rate.position * (weight * span / 6),
              next.velocity + rate.velocity * (weight * span / 6)};
    }
    now = next;
  }
  return now.position;
}

TEST_CASE("each force works with Runge-Kutta, with Euler's method and in an engine") {
  for_each_setup([](const armed& setup, const vec& /*velocity*/) {
    const request wanted{.to = setup.place({90, 120, 5})};
    const double millimetre = 1e-3 * setup.air().metre;
    const auto smooth = arcshot::solver{setup.weapon(), setup.air(), arcshot::rk4{0.0625}}.aim(wanted);
    REQUIRE(smooth);
    CHECK(length(by_runge_kutta(setup, smooth->velocity, smooth->time, 0.0625) - wanted.to) <= millimetre);

    const auto coarse = arcshot::solver{setup.weapon(), setup.air(), arcshot::euler{0.05}}.aim(wanted);
    REQUIRE(coarse);
    CHECK(length(by_ticks(setup, coarse->velocity, coarse->time, 0.05, 1) - wanted.to) <= millimetre);

    const arcshot::engines::physx<> engine{.step = 0.02, .damping = 0.1};
    const auto damped = arcshot::solver{setup.weapon(), setup.air(), engine}.aim(wanted);
    REQUIRE(damped);
    CHECK(length(by_ticks(setup, damped->velocity, damped->time, 0.02, 0.998) - wanted.to) <= millimetre);
  });
}

TEST_CASE("the stepper flies the force that was aimed with") {
  for_each_setup([](const armed& setup, const vec& velocity) {
    const auto stepper = stepper_of(arcshot::solver{setup.weapon(), setup.air(), arcshot::euler{0.05}});
    REQUIRE(stepper);
    state now{{}, velocity};
    for (int tick = 0; tick < 60; ++tick) now = stepper->advance(now, {.velocity = velocity}, tick * 0.05);
    CHECK(length(now.position - by_ticks(setup, velocity, 3, 0.05, 1)) <= 1e-9 * setup.air().metre);
  });
}

template <class Stepper>
concept steps_without_launch = requires(Stepper stepper, state now) { stepper.advance(now); };
static_assert(steps_without_launch<arcshot::stepper<double>>);
static_assert(!steps_without_launch<arcshot::force_stepper<double, arcshot::motor>>);

TEST_CASE("a steady acceleration alone is a tilted gravity, in the stepper too") {
  const auto weapon =
      with_force(arcshot::weapon<>{.init_speed = 30}, arcshot::steady_acceleration{{4, 0, 0}});
  const arcshot::solver gun{weapon, {.gravity = 10}};
  static_assert(!decltype(gun)::has_force);
  const vec pull{4, 0, -10};
  const auto all = gun.aim_all({.to = {-30, 20, 2}});
  CHECK(all.size() == 2);
  for (const auto& shot : all)
    CHECK(length(shot.velocity * shot.time + pull * (shot.time * shot.time / 2) - vec{-30, 20, 2}) <= 1e-3);
  // Downwind, the range is v^2 (|a| + a_x) / g^2.
  CHECK(greatest_range(gun, {.heading = degrees(90)})->distance ==
        doctest::Approx(9 * (length(pull) + 4)).epsilon(1e-5));
  CHECK(greatest_height(gun)->distance == doctest::Approx(45).epsilon(1e-5));
  CHECK(gun.fly({.velocity = {0, 0, 20}}).landing()->position.x == doctest::Approx(32).epsilon(1e-5));
  const auto stepper = stepper_of(arcshot::solver{weapon, {.gravity = 10}, arcshot::euler{0.5}});
  CHECK(length(stepper->advance(state{}).velocity - pull / 2) < 1e-12);
}

}  // namespace forces_test
