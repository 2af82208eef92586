// Flights on which an estimate of the error can mislead.
#include <doctest/doctest.h>

#include <functional>

#include "by_hand.hpp"
#include "planted.hpp"

namespace forces_test {

using any_force = std::function<vec(const arcshot::departure&, const state&, double)>;

static void check_hit(const arcshot::weapon<>& bare, const any_force& push, const vec& wind,
                      const request& wanted) {
  const arcshot::solver gun{with_force(bare, push), {.wind = wind}};
  const auto shot = gun.aim(wanted);
  REQUIRE(shot);
  CHECK(support::true_miss(gun, wanted, *shot) <= 1e-3);
}

TEST_CASE("a force that acts only near the apex is felt") {
  for (int slice = 1; slice <= 30; ++slice) {
    CAPTURE(slice);
    const arcshot::weapon<> bow{.init_speed = 200, .air_friction = 0.002};
    const auto flight = arcshot::solver{bow}.fly({.velocity = arcshot::axes{}.direction(degrees(5)) * 200});
    const double ceiling = flight.apex()->position.z - 0.15;  // It is above that for a third of a second.
    const any_force gust = [ceiling](const arcshot::departure&, const state& now, double) {
      return vec{now.position.z > ceiling ? 3.0 : 0.0, 0, 0};
    };
    check_hit(bow, gust, {}, {.to = flight.at(4 + slice / 6.0)->position});
  }
}

TEST_CASE("a panel that is too long is found out even if both of its integrals end alike") {
  const any_force transonic = [](const arcshot::departure& start, const state& now, double) {
    const vec flow = now.velocity - start.wind;
    return flow * (-1e-3 * length(flow) * (1 + 0.521045 * std::tanh((length(flow) - 215.77598) / 10.53731)));
  };
  const any_force fins = [](const arcshot::departure& start, const state& now, double) {
    const vec flow = now.velocity - start.wind;
    return (flow - start.axis * dot(flow, start.axis)) * -0.00853658;
  };
  check_hit({206.93828, 0.00111231}, transonic, {-1.94775, -2.90471, 3.24689},
            {.to = {148.7475, 252.8664, 90.4862},
             .target_velocity = {-0.004, -0.3631, -0.0266},
             .shooter_velocity = {0.6021, -0.3404, 0.4186}});
  check_hit({63.49936}, fins, {-3.41067, 1.23463, 0.55144},
            {.to = {-658.8926, 443.6585, -1192.6706},
             .arc = arcshot::arc::high,
             .target_velocity = {-1.6258, 1.4554, -0.3373},
             .shooter_velocity = {1.4245, -1.2531, -1.5481}});
}

TEST_CASE("a motor that gets there from rest needs no speed") {
  support::random draw{14};
  for (int i = 0; i < 150; ++i) {
    CAPTURE(i);
    const double speed = draw.log_uniform(100, 900);
    const std::array<arcshot::drag_point, 2> table{
        {{speed / 3, 0}, {speed / 2, draw.uniform(0, 0.2) / speed}}};
    const every_force push{{}, {speed * draw.uniform(0.5, 1), draw.uniform(1, 2)}, {table}, {1e10}, {}, {}};
    const arcshot::solver gun{
        with_force(arcshot::weapon<>{.air_friction = 0.2 / speed, .max_flight_time = 60}, push)};
    const vec barrel = arcshot::axes{}.direction(degrees(draw.uniform(-15, 15)));
    const support::reference_flight flight{gun.weapon(), gun.environment(), {}, {}, barrel};
    const auto shot = aim_with_least_speed(gun, {.to = flight.at(draw.uniform(3, 8)).position});
    REQUIRE(shot);
    CHECK(shot->speed < 0.01);
  }
}

TEST_CASE("a coarse flight keeps to its tolerance as a rule, and is never far off") {
  support::random draw{15};
  int beyond = 0;
  for (int i = 0; i < 100; ++i) {
    CAPTURE(i);
    const random_weapon arms{draw};
    const auto gun = arms.solver();
    const vec velocity = draw.direction() * gun.weapon().init_speed;
    const double time = draw.log_uniform(0.5, 30);
    const vec end =
        support::reference_flight{gun.weapon(), gun.environment(), {}, velocity}.at(time).position;
    const double tolerance = draw.log_uniform(1e-5, 1e-3) * length(end);
    const auto physics = arcshot::detail::physics_of(gun);
    const auto start = physics.motion.departure_of(vec{}, velocity, normalized(velocity));
    const vec coarse =
        physics.shooter(0).fly({start}, time, {.tolerance = tolerance, .is_coarse = true}).now.position;
    CHECK(length(coarse - end) < 4 * tolerance);
    beyond += length(coarse - end) > tolerance ? 1 : 0;
  }
  CHECK(beyond <= 2);
}

}  // namespace forces_test
