#include "range.hpp"

using namespace pool_tests;

namespace {

double angle_between(const vec& a, const vec& b) { return std::atan2(length(cross(a, b)), dot(a, b)); }

/// When a missile that starts along x first comes within a metre of a target, or 0.
template <class Type>
double time_to_catch(const Type& missile, state<double> target, double speed = 100) {
  range field;
  const projectile_id id = *field.pool.spawn(missile, {.velocity = {speed, 0, 0}, .axis = {1, 0, 0}});
  support::random draw{31};
  double caught = 0;
  for (const double frame : uneven_frames(draw, 30)) {
    field.pool.set_target(id, target);
    target.position += target.velocity * frame;
    field.pool.advance(frame, sphere<>{target.position, 2}, [&](const pool_hit& hit) { caught = hit.time; });
  }
  return caught;
}

const solver weightless{weapon<>{.gravity_coefficient = 0}};

}  // namespace

TEST_CASE("Steering keeps the speed, and turns by no more than the rate") {
  support::random draw{30};
  for (int each = 0; each < 200; ++each) {
    const state<double> missile{draw.vector(100), draw.vector(100)};
    const state<double> target{each % 4 == 0 ? missile.position - missile.velocity : draw.vector(100),
                               draw.vector(150)};
    const vec turned = *steer({degrees(90), guidance::pursuit}, missile, target, 0.5);
    const double off = angle_between(missile.velocity, target.position - missile.position);
    CHECK(length(turned) == doctest::Approx(length(missile.velocity)));
    CHECK(angle_between(turned, missile.velocity) == doctest::Approx(std::fmin(off, degrees(45).radians())));
    CHECK(angle_between(turned, target.position - missile.position) ==
          doctest::Approx(std::fmax(off - degrees(45).radians(), 0)));
  }
  CHECK(steer<double>({degrees(-1)}, {}, {}, 1).status() == status::invalid_input);
}

TEST_CASE("Pursuit and lead catch a crossing target when the closed forms say") {
  const state<double> crossing{{800, 0, 0}, {0, 60, 0}};
  // Bouguer's pursuit curve takes d v / (v^2 - u^2), and a collision course d / sqrt(v^2 - u^2).
  CHECK(time_to_catch(projectile_type{weightless, {.homing = {degrees(3600), guidance::pursuit}}},
                      crossing) == doctest::Approx(12.5).epsilon(0.005));
  CHECK(time_to_catch(projectile_type{weightless, {.homing = {degrees(3600), guidance::lead}}}, crossing) ==
        doctest::Approx(10).epsilon(0.005));
}

TEST_CASE("A missile with its target astern flies the circle of its turn rate") {
  range field;
  const projectile_type missile{weightless, {.homing = {radians(1)}}};
  const projectile_id id = *field.pool.spawn(missile, {.velocity = {100, 0, 0}});
  field.pool.set_target(id, state<double>{{-1e6, 1, 0}, {}});
  field.pool.advance(3, open_air);
  CHECK(length(field.pool.find(id)->position - vec{100 * std::sin(3), 100 - 100 * std::cos(3), 0}) < 2);
  field.pool.set_target(id, std::nullopt);
  field.pool.advance(0.1, open_air);
  const vec coasting = field.pool.find(id)->velocity;
  field.pool.advance(1, open_air);
  CHECK(length(field.pool.find(id)->velocity - coasting) < 1e-6);
}

TEST_CASE("A rocket homes from rest under gravity, with any integrator") {
  const auto rocket = with_force(weapon<>{.air_friction = 0.001}, motor{60, 20});
  const state<double> jet{{300, 500, 200}, {-70, 20, 0}};
  const projectile_options seeker{.homing = {degrees(90)}};
  CHECK(time_to_catch(projectile_type{solver{rocket}, seeker}, jet, 0) > 0);
  CHECK(time_to_catch(projectile_type{solver{rocket, {}, euler{}.rule()}, seeker}, jet, 0) > 0);
}

TEST_CASE("A strong motor from rest does not carry a missile past a near target") {
  const projectile_type missile{solver{with_force(weapon<>{}, motor{200, 5})}, {.homing = {degrees(180)}}};
  range field;
  field.pool.set_target(*field.pool.spawn(missile, {.axis = {1, 0, 0}}), state<double>{{10, 0, 0}, {}});
  double caught = 0;
  field.pool.advance(1, sphere<>{{10, 0, 0}, 0.02}, [&](const pool_hit& hit) { caught = hit.time; });
  CHECK(caught == doctest::Approx(std::sqrt(2 * 10.0 / 200)).epsilon(0.01));
}

TEST_CASE("A missile turns as soon as it has a target, or another, in a static world too") {
  const auto check = [](const auto& gun, bool had_target) {
    const projectile_type missile{gun, {.homing = {radians(1)}}};
    range field;
    const projectile_id id = *field.pool.spawn(missile, {.velocity = {100, 0, 0}});
    if (had_target) field.pool.set_target(id, state<double>{{1e6, 0, 0}, {}});
    field.pool.advance(0.1, static_world{open_air});
    field.pool.set_target(id, state<double>{{0, 1e6, 0}, {}});
    CHECK(length(field.pool.find(id)->position - vec{10, 0, 0}) < 1e-6);
    for (int frame = 0; frame < 10; ++frame) field.pool.advance(0.02, static_world{open_air});
    const vec on_circle{10 + 100 * std::sin(0.2), 100 - 100 * std::cos(0.2), 0};
    CHECK(length(field.pool.find(id)->position - on_circle) < 0.01);
  };
  for (const bool had_target : {false, true}) {
    check(weightless, had_target);
    check(solver{weightless.weapon(), {}, euler{0.02}.rule()}, had_target);
  }
}
