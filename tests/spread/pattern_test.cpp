#include <doctest/doctest.h>

#include <arcshot/arcshot.hpp>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numbers>

#include "support/spread_problems.hpp"

namespace {

using arcshot::degrees;
using vec = arcshot::vec3<double>;

TEST_CASE("the normal distribution's share and quantile agree with erfc") {
  for (int step = -60; step <= 60; ++step) {
    const double share = std::erfc(-step / 10. / std::numbers::sqrt2) / 2;
    CHECK(std::abs(arcshot::detail::normal_share_below(step / 10.) - share) < 2.5e-4);
    CHECK(std::abs(arcshot::detail::normal_quantile(share) - step / 10.) < 4.5e-4);
  }
}

TEST_CASE("draws from neighbouring seeds have the spread's figures, and leave the shooter's velocity alone") {
  const arcshot::solver gun{arcshot::weapon<>{.init_speed = 5000}, arcshot::environment<>::unreal()};
  const arcshot::request<> wanted{.to = {4000, 0, 0}, .shooter_velocity = {0, 0, 300}};
  const auto shot = *gun.aim(wanted);
  for (const auto shape : {arcshot::spread_shape::normal, arcshot::spread_shape::cone}) {
    constexpr int count = 20'000;
    vec sums, squares;
    double widest = 0;
    for (std::uint64_t seed = 0; seed < count; ++seed) {
      const auto fired = *draw_shot(gun, wanted, shot, {degrees(2), degrees(1), 0.03, shape}, seed);
      const vec own = fired.velocity - wanted.shooter_velocity;
      const vec off{std::asin(fired.axis.y) / degrees(2).radians(),
                    (std::atan2(own.z, own.x) - shot.elevation().radians()) / degrees(1).radians(),
                    (length(own) / 5000 - 1) / 0.03};
      sums += off;
      squares += {off.x * off.x, off.y * off.y, off.z * off.z};
      widest = std::max(widest, std::hypot(off.x, off.y));
    }
    const bool is_cone = shape == arcshot::spread_shape::cone;
    CHECK(length(sums) / count < 0.025);
    CHECK(squares.x / count == doctest::Approx(is_cone ? 0.25 : 1).epsilon(0.03).scale(0));
    CHECK(squares.y / count == doctest::Approx(is_cone ? 0.25 : 1).epsilon(0.03).scale(0));
    CHECK(squares.z / count == doctest::Approx(1).epsilon(0.03).scale(0));
    CHECK((is_cone ? std::abs(widest - 1) < 0.001 : widest > 4));
  }
}

TEST_CASE("a draw from the caller's own numbers") {
  const arcshot::solver gun{arcshot::weapon<>{}};
  const arcshot::launch<> north{.velocity = {0, 10, 0}};
  const arcshot::spread cone{degrees(30), degrees(10), 0.1, arcshot::spread_shape::cone};
  CHECK(length(draw_shot(gun, north, cone, {1, 0.25, 0.5})->velocity - vec{5, std::sqrt(75), 0}) < 1e-6);
  CHECK(length(draw_shot(gun, north, cone, {0, 0, 0.841345})->velocity - vec{0, 11, 0}) < 1e-3);
  CHECK(draw_shot(gun, north, {degrees(1), degrees(1), 0.5}, {1, 1, 0})->velocity == vec{});
  CHECK(draw_shot(gun, north, cone, {0, 1.5, 0}).status() == arcshot::status::invalid_input);
}

TEST_CASE("the beaten zone in a vacuum is that of the range formula") {
  const arcshot::solver gun{arcshot::weapon<>{.init_speed = 100}, {.gravity = 10}};
  const arcshot::request<> wanted{.to = {500, 0, 0}, .arc = arcshot::arc::high};  // 75 degrees
  const auto zone =
      beaten_zone(gun, wanted, *gun.aim(wanted), {arcshot::radians(0.001), arcshot::radians(0.002), 0.003},
                  {.share = 1 - std::exp(-0.5)});
  REQUIRE(zone);
  CHECK(length(zone->centre - wanted.to) < 0.01);
  CHECK(length(zone->major_axis - vec{1, 0, 0}) < 1e-6);
  CHECK(zone->major_radius ==
        doctest::Approx(std::hypot(1000 * std::sqrt(3) * 0.002, 1000 * 0.003)).epsilon(1e-3));
  CHECK(zone->minor_radius == doctest::Approx(500 / std::cos(degrees(75).radians()) * 0.001).epsilon(1e-3));
  CHECK(length(zone->point_at(degrees(180)) - vec{500 - zone->major_radius, 0, 0}) < 0.01);
}

/// The share of simulated shots that cross an ellipse's plane inside it.
double share_inside(const support::simulated_fire<>& fire, const arcshot::ellipse<>& zone, bool moves) {
  constexpr int shots = 2500;
  support::random dice{3};
  const vec facing = cross(zone.major_axis, zone.minor_axis);
  const vec normal = dot(facing, fire.shot.impact_velocity) < 0 ? facing : -facing;
  const auto offset = [&](const vec& place, double time) {
    return place - zone.centre - (moves ? fire.moved(time) - fire.moved(fire.shot.time) : vec{});
  };
  const auto crosses = [&](double time, double duration, const vec& from, const vec& to) {
    return dot(offset(from, time), normal) >= 0 && dot(offset(to, time + duration), normal) < 0;
  };
  int inside = 0;
  for (int i = 0; i < shots; ++i) {
    fire.fly(fire.draw(dice), 1e300, std::not_fn(crosses),
             [&](double time, double duration, const vec& from, const vec& to) {
               if (!crosses(time, duration, from, to)) return false;
               const vec start = offset(from, time), way = offset(to, time + duration) - start;
               const vec place = start - way * (dot(start, normal) / dot(way, normal));
               inside += std::hypot(dot(place, zone.major_axis) / zone.major_radius,
                                    dot(place, zone.minor_axis) / zone.minor_radius) <= 1;
               return true;
             });
  }
  return static_cast<double>(inside) / shots;
}

TEST_CASE("the beaten zone holds its share of simulated shots") {
  support::random dice{5};
  for (int count = 0; count < 16; ++count) {
    const auto fire = support::random_gun(dice);
    const arcshot::solver gun{fire.gun, fire.air};
    const auto problem = random_problem(
        dice, gun, fire, count % 3 == 0 ? support::hardship::greatest_range : support::hardship::none);
    if (!problem) continue;
    const arcshot::zone_options options{.share = count % 4 < 2 ? 0.5 : 0.9, .faces_shot = count % 2 == 0};
    const auto zone =
        beaten_zone(gun, problem->fire.wanted, problem->fire.shot, problem->fire.error, options);
    CAPTURE(count);
    REQUIRE_MESSAGE(zone, zone.message());
    CHECK(std::abs(share_inside(problem->fire, *zone, options.faces_shot) - options.share) < 0.04);
  }
}

TEST_CASE("shots that fly level have no zone on level ground") {
  const arcshot::solver laser{arcshot::weapon<>{.init_speed = 300, .gravity_coefficient = 0}};
  const arcshot::request<> wanted{.to = {0, 100, 0}};
  CHECK(beaten_zone(laser, wanted, *laser.aim(wanted), {degrees(1), degrees(1)}).status() ==
        arcshot::status::out_of_range);
}

}  // namespace
