// Forward flight with a named integrator.
#include <doctest/doctest.h>

#include <arcshot/arcshot.hpp>
#include <cmath>

#include "support/bad_numbers.hpp"
#include "support/reference_flight.hpp"

namespace {

constexpr arcshot::weapon<> stepped_launcher{
    .init_speed = 350, .air_friction = 0.000132, .launch_height = 1.53};

template <arcshot::integrator Rule>
auto stepped_flight(const Rule& rule, double elevation, const arcshot::weapon<>& gun = stepped_launcher) {
  const auto velocity = arcshot::axes{}.direction(arcshot::degrees(elevation)) * gun.init_speed;
  return arcshot::solver{gun, {}, rule}.fly({.velocity = velocity});
}

/// The power of the step that the error goes with, at a time between steps.
template <arcshot::integrator Rule>
double order_in_flight(double step) {
  constexpr double time = 7.77;
  const auto start = stepped_flight(Rule{}, 30).at(0);
  const support::reference_flight exact{stepped_launcher, arcshot::environment<>{}, {}, start->velocity};
  const auto error = [&](double h) {
    return length(stepped_flight(Rule{h}, 30).at(time)->position - exact.at(time).position);
  };
  return std::log2(error(step) / error(step / 4)) / 2;
}

}  // namespace

TEST_CASE("both forms of Euler land where a plain loop of them does") {
  struct row {
    double elevation, velocity_first, position_first;
  };
  for (const row& known :
       {row{5, 1829.719, 1861.723}, {5.65, 2024.255, 2056.022}, {10, 3150.747, 3180.960}}) {
    const auto range = [&](const auto& rule) {
      return stepped_flight(rule, known.elevation).landing()->position.y;
    };
    CHECK(std::abs(range(arcshot::euler{0.05}) - known.velocity_first) < 6e-4);
    CHECK(std::abs(range(arcshot::euler_position_first{0.05}) - known.position_first) < 6e-4);
  }
  // As ACE3's range tables step.
  const auto shell = stepped_flight(arcshot::euler{1.0 / 60}, 45, {400, 0.00005});
  CHECK(std::abs(shell.landing()->position.y - 10330.172) < 6e-4);
}

TEST_CASE("a jump's height depends on the frame rate, as it does in a game") {
  const auto height = [](const auto& rule) {
    return arcshot::solver{arcshot::weapon<>{}, {.gravity = 9.81}, rule}
        .fly({{}, {0, 0, 10}})
        .apex()
        ->position.z;
  };
  CHECK(std::abs(height(arcshot::euler{1.0 / 20}) - 4.850) < 6e-4);
  CHECK(std::abs(height(arcshot::euler{1.0 / 60}) - 5.014) < 6e-4);
  CHECK(std::abs(height(arcshot::euler{1.0 / 240}) - 5.076) < 6e-4);
  CHECK(height(arcshot::euler_position_first{0.5}) == doctest::Approx((10 + 5.095 + 0.19) / 2));
  CHECK(height(arcshot::rk4{0.7}) == doctest::Approx(100 / (2 * 9.81)));
}

TEST_CASE("Euler's path is straight between steps") {
  const auto flight = stepped_flight(arcshot::euler{0.5}, 30);
  const auto chord = flight.at(1.5)->position - flight.at(1)->position;
  CHECK(length(flight.at(1.1)->position - (flight.at(1)->position + chord * 0.2)) < 1e-9);
  CHECK(length(flight.at(1.1)->velocity - chord / 0.5) < 1e-9);
}

TEST_CASE("in flight, and between steps, the observed order is 1 for Euler and 4 for RK4") {
  CHECK(std::abs(order_in_flight<arcshot::euler>(0.05) - 1) < 0.02);
  CHECK(std::abs(order_in_flight<arcshot::euler_position_first>(0.05) - 1) < 0.02);
  CHECK(std::abs(order_in_flight<arcshot::rk4>(0.5) - 4) < 0.1);
}

TEST_CASE("RK4 finds a landing inside a step that also holds the apex") {
  const auto landed = stepped_flight(arcshot::rk4{10}, 30, {20}).landing(5);
  CHECK(landed->time == doctest::Approx((10 + std::sqrt(100 - 10 * 9.80665)) / 9.80665));
}

TEST_CASE("a step that is senseless, or too long for the drag, gets a message") {
  for (const double bad : support::bad_numbers)
    CHECK(support::refuses(stepped_flight(arcshot::rk4{bad}, 5).landing(), "step"));
  for (const double bad : {0.0, -0.1, 5e-324})
    CHECK(support::refuses(stepped_flight(arcshot::euler{bad}, 5).landing(), "step"));
  CHECK(support::refuses(stepped_flight(arcshot::rk4{1e-6}, 5).at(3000), "step"));
  CHECK(stepped_flight(arcshot::rk4{1}, 5, {900, 0.2}).at(10).status() == arcshot::status::no_convergence);
}

TEST_CASE("a smooth integrator's steps end where a force switches, on a step's end or between two") {
  // In vacuum the path is parabolas, which RK4 follows exactly.
  for (const arcshot::motor& push : {arcshot::motor{150, 1.5}, {150, 1.13, 0.31}, {900, 0.02, 0.51}}) {
    const arcshot::solver gun{with_force(arcshot::weapon<>{.init_speed = 60}, push), {}, arcshot::rk4{0.1}};
    const auto position = [&](const arcshot::vec3<double>& direction, double time) {
      const auto ahead = [&](double since) { return std::pow(std::fmax(time - since, 0), 2) / 2; };
      return direction *
                 (60 * time + push.thrust * (ahead(push.ignition) - ahead(push.ignition + push.burn_time))) -
             arcshot::vec3<double>{0, 0, 9.80665 * ahead(0)};
    };
    for (const double time : {0.35, 0.52, 1.45, 1.5, 7.77})
      CHECK(length(gun.fly({.velocity = {0, 48, 36}}).at(time)->position - position({0, 0.8, 0.6}, time)) <
            1e-9);
    const auto shot = gun.aim({.to = {0, 400, 0}});
    REQUIRE(shot);
    CHECK(length(position(shot->direction, shot->time) - arcshot::vec3<double>{0, 400, 0}) < 1e-3);
  }
}
