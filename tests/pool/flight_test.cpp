// The pool flies what a solver aims.
#include <array>

#include "range.hpp"

using namespace pool_tests;

namespace {

/// The furthest that a round is from the solver's own flight at the end of any frame, in metres.
template <class Solver>
double worst_gap(const Solver& gun, const launch<>& shot, double seconds, support::random& draw,
                 const projectile_options& options) {
  range field{1};
  const projectile_type type{gun, options};
  const projectile_id id = *field.pool.spawn(type, shot);
  double worst = 0;
  int count = 0;
  const std::vector<double> frames = uneven_frames(draw, seconds);
  for (const double frame : frames) {
    REQUIRE(field.pool.advance(frame, static_world{open_air}));
    if (++count % (1 + static_cast<int>(frames.size()) / 24) != 0) continue;
    const auto now = field.pool.find(id).value();
    worst = std::fmax(worst, length(now.position - gun.fly(shot).at(now.time)->position));
  }
  return worst / gun.environment().metre;
}

template <class Force, class Integrator>
void check_flies_as_aimed(const Force& push, const Integrator& method, int shots,
                          const projectile_options& options = {}) {
  support::random draw{7};
  for (int each = 0; each < shots; ++each) {
    const weapon<> gun{.init_speed = draw.log_uniform(30, 900), .air_friction = draw.log_uniform(1e-5, 2e-3)};
    const solver aimer{with_force(gun, push), {.wind = draw.vector(10), .axes = axes::unity()}, method};
    const launch<> shot{draw.vector(1000), draw.direction() * gun.init_speed};
    CAPTURE(each);
    CHECK(worst_gap(aimer, shot, draw.log_uniform(1, 40), draw, options) < 0.0005);
  }
}

constexpr std::array<drag_point, 4> sound_barrier{{{200, 1e-4}, {320, 2e-4}, {360, 6e-4}, {800, 3e-4}}};
const forces every_force{motor{90, 1.3, 0.21}, drag_curve{sound_barrier}, thin_air{}, spin{1e-4, 2e-4, 0.3},
                         launch_axis_drag{1e-4}};

/// It weaves, and jumps at a time and at a height that it does not name.
vec gusts(const departure& /*start*/, const state<double>& now, double time) {
  return {8 * std::sin(5 * time), time > 0.77 ? -6.0 : 0.0, now.position.y > 100 ? 3.0 : 0.0};
}

}  // namespace

TEST_CASE("A round keeps to its solver's flight at a varying frame time") {
  check_flies_as_aimed(no_force{}, automatic{}, 40);
  check_flies_as_aimed(motor{120, 1.5, 0.5}, automatic{}, 12);
  check_flies_as_aimed(drag_curve{sound_barrier}, automatic{}, 40);
  check_flies_as_aimed(forces{motor{300, 1.5, 0.5}, drag_curve{sound_barrier}}, automatic{}, 40);
  check_flies_as_aimed(every_force, automatic{}, 12);
  check_flies_as_aimed(motor{120, 1.5, 0.5}, automatic{}, 12, {.homing = {degrees(90)}});  // with no target
  check_flies_as_aimed(every_force, automatic{}, 4, {.homing = {degrees(90)}});
  check_flies_as_aimed(&gusts, automatic{}, 6);
  for (const step_rule& rule :
       {euler{}.rule(), euler_position_first{0.25}.rule(), euler{0.002}.rule(), engines::jolt<>{}.rule(),
        engines::havok<>{.damping = 0.3}.rule(), engines::rapier<>{.damping = 0.3}.rule(),
        engines::box2d_v3<>{.damping = 0.2}.rule(), engines::unreal_projectile<>{.max_speed = 60}.rule()}) {
    check_flies_as_aimed(no_force{}, rule, 4);
    check_flies_as_aimed(motor{120, 1.5, 0.5}, rule, 4);  // it switches right on a tick
    check_flies_as_aimed(every_force, rule, 2);
  }
  check_flies_as_aimed(no_force{}, rk4{0.05}, 4);
}

TEST_CASE("A round that nearly stops is braked as its solver's flight is") {
  support::random draw{9};
  for (int each = 0; each < 20; ++each) {
    const engines::havok<> engine{draw.log_uniform(1.0 / 240, 1.0 / 30), draw.uniform(0, 0.2)};
    const solver gun{weapon<>{.air_friction = each % 2 == 0 ? 0 : 0.002}, {}, engine};
    CHECK(worst_gap(gun, {.velocity = draw.vector(0.1) + vec{0, 0, draw.uniform(5, 30)}}, 8, draw, {}) <
          0.0005);
  }
}

TEST_CASE("An aimed round hits its target, in any axes and units") {
  support::random draw{8};
  for (const environment<>& air : {environment<>{}, environment<>::unity(), environment<>::unreal()}) {
    for (int each = 0; each < 20; ++each) {
      const double metre = air.metre;
      const solver gun{
          weapon<>{.init_speed = 800 * metre, .air_friction = 0.001 / metre, .launch_height = metre}, air};
      const request<> wanted{.to = draw.direction() * 600.0 * metre,
                             .shooter_velocity = draw.vector(9 * metre)};
      const auto shot = gun.aim(wanted);
      range field{1};
      const projectile_type type{gun};
      REQUIRE(field.pool.spawn(type, launch_of(wanted, *shot)));
      double time = 0;
      for (const double frame : uneven_frames(draw, 2))
        field.pool.advance(frame, sphere<>{wanted.to, 0.002 * metre},
                           [&](const pool_hit& hit) { time = hit.time; });
      CHECK(time == doctest::Approx(shot->time).epsilon(1e-5));
    }
  }
}

TEST_CASE("The frame time does not change a flight") {
  const projectile_type shell{solver{weapon<>{.air_friction = 3e-4}}};
  const auto after_a_minute = [&](int frames) {
    range field{1};
    const projectile_id id = *field.pool.spawn(shell, {.velocity = {200, 0, 400}});
    for (int frame = 0; frame < frames; ++frame) field.pool.advance(64.0 / frames, open_air);
    return field.pool.find(id)->position;
  };
  CHECK(after_a_minute(1) == after_a_minute(4096));
}

TEST_CASE("A round that is spawned in the past catches up, and hits what was on its way") {
  range field;
  const projectile_id id = *field.pool.spawn(stone, {.velocity = {100, 0, 0}}, 0, {.age = 0.25});
  CHECK(field.pool.find(id)->time == 0);
  SUBCASE("with the next frame") {
    field.pool.advance(0.25, open_air);
    CHECK(length(field.pool.find(id)->position - vec{50, 0, -gravity / 8}) < 1e-6);
  }
  SUBCASE("step by step, through a rewound world") {
    std::vector<double> times;
    for (const double x : {30.0, 5.0, 22.0})  // only the last is in the way at its time
      field.pool.catch_up(id, 0.1, plane<>{{x, 0, 0}, {1, 0, 0}}, [&](const pool_hit& hit) {
        times.push_back(hit.time);
        CHECK(hit.time_left == doctest::Approx(0.03));
      });
    REQUIRE(times.size() == 1);
    CHECK(times[0] == doctest::Approx(0.22));
  }
  SUBCASE("but never beyond the present") {
    field.pool.catch_up(id, 9, open_air);
    CHECK(field.pool.find(id)->time == 0.25);
  }
}

TEST_CASE("A near pass is reported where it is nearest, and is the closest once") {
  support::random draw{9};
  const solver gun{weapon<>{.air_friction = 0.002}};
  const projectile_type type{gun};
  for (int each = 0; each < 30; ++each) {
    const launch<> shot{.velocity = draw.direction() * 300.0};
    const vec ear = gun.fly(shot).at(draw.uniform(0.1, 1.9))->position + draw.vector(3);
    const auto expected = closest_approach(gun.fly(shot), {ear}, 2.0);
    range field{1};
    REQUIRE(field.pool.spawn(type, shot));
    int closest = 0;
    for (const double frame : each % 3 == 0 ? std::vector(8, 0.25) : uneven_frames(draw, 2)) {
      field.pool.advance(frame, static_world{open_air});
      field.pool.near_passes(ear, 2, [&](const near_pass<int>& pass) {
        CHECK(pass.distance <= 2);
        if (!pass.is_closest) return;
        ++closest;
        CHECK(std::abs(pass.distance - expected->distance) < 0.01);
        CHECK(std::abs(pass.time - expected->time) < 0.001);
      });
    }
    CHECK(closest == (expected->distance < 2 ? 1 : 0));
  }
}

TEST_CASE("Near passes follow a round through its ricochets, and to its end") {
  range field;
  REQUIRE(field.pool.spawn(beam, {{0, 0, 1}, {1000, 0, -1000}}));
  int hits = 0;
  field.pool.advance(1, combined{plane<>{}, plane<>{{0, 0, 2}}}, [&](const auto& hit) {
    return ++hits == 4 ? hit_response::stop() : hit_response::deflect({1000, 0, -hit.velocity.z});
  });
  const auto passes = [&](const vec& point) {
    int count = 0;
    field.pool.near_passes(point, 0.05, [&](const auto& /*pass*/) { ++count; });
    return count;
  };
  for (const double x : {0.0, 2.0, 4.0, 6.0}) CHECK(passes({x, 0, 1}) == 1);
  for (const double x : {1.0, 3.0, 8.0}) CHECK(passes({x, 0, 1}) == 0);
  field.pool.advance(1, open_air);
  CHECK(passes({2, 0, 1}) == 0);
}

TEST_CASE("A round that has been removed still made its pass, and a new one has made none") {
  range field{2};
  const projectile_id id = *field.pool.spawn(beam, {.velocity = {100, 0, 0}});
  for (const double frame : {0.1, 0.1}) field.pool.advance(frame, static_world{open_air});
  const auto passes = [&](const vec& point) {
    int count = 0;
    field.pool.near_passes(point, 1, [&](const auto& /*pass*/) { ++count; });
    return count;
  };
  field.pool.remove(id);
  REQUIRE(field.pool.spawn(beam, {{15, 0, 0}, {100, 0, 0}}));
  CHECK(passes({15, 0, 0}) == 1);
  CHECK(passes({5, 0, 0}) == 0);
}

TEST_CASE("An aim holds in the engine's own ticks when a motor switches right on one") {
  const solver gun{with_force(weapon<>{}, motor{60, 0.8, 0.4}), {}, euler{}.rule()};
  const launch<> shot{.velocity = {20, 0, 0}};
  state<double> now{{}, shot.velocity};
  for (int tick = 0; tick < 420; ++tick) now = stepper_of(gun)->advance(now, shot, tick * euler{}.step);
  CHECK(length(gun.fly(shot).at(7)->position - now.position) < 1e-6);
}
