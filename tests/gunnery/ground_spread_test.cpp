#include <doctest/doctest.h>

#include <array>
#include <cmath>

#include "presets.hpp"

namespace {

/// In standard deviations: the ellipse that holds 90% of a normal distribution in a plane.
const double ninety_percent = std::sqrt(-2 * std::log(0.1));

arcshot::fire_control<> scattering_mortar() {
  return {{.weapon = {.init_speed = 150},
           .preferred_arc = arcshot::arc::high,
           .spread = {arcshot::degrees(0.2), arcshot::degrees(0.1), 0.002}}};
}

}  // namespace

TEST_CASE("on level ground in a vacuum, the spread follows the parabola's derivatives") {
  const auto mortar = scattering_mortar();
  const auto option = recommended_fire(mortar, {}, {0, 1500, 0});
  const double elevation = option->solution.elevation().radians();
  const auto& [horizontal, vertical, speed, shape] = mortar.gun.spread;
  const double length =
      2 * ninety_percent * 1500 * 2 * std::hypot(vertical.radians() / std::tan(2 * elevation), speed);
  const double width = 2 * ninety_percent * 1500 * horizontal.radians() / std::cos(elevation);

  const auto zone = beaten_zone(mortar, {}, *option);
  CHECK_WITHIN(extent_along(*zone, {0, 1, 0}), length, 0.01 * length);
  CHECK_WITHIN(extent_along(*zone, {1, 0, 0}), width, 0.01 * width);
  const auto row = range_row_at(mortar, 0, arcshot::arc::high, 1500);
  CHECK_WITHIN(row->zone_length, length, 0.01 * length);
  CHECK_WITHIN(row->zone_width, width, 0.01 * width);
  CHECK(mentions(beaten_zone(mortar, {}, arcshot::fire_option{}).message(), "must have a solution"));
}

TEST_CASE("on a hillside, the ellipse holds its share of the rounds that are flown into the terrain") {
  const auto mortar = scattering_mortar();
  // It falls 1 in 4 away from the gun, and rises 1 in 10 to the east.
  const std::array<float, 4> heights{900, 1300, -100, 300};
  const arcshot::heightmap hill{heights,
                                {.columns = 2, .rows = 2, .cell_size = 4000, .west = -2000, .south = -1000}};
  const arcshot::vec3<double> from{0, 0, *hill.height(0, 0)};
  const arcshot::vec3<double> to{300, 1500, *hill.height(300, 1500)};
  const arcshot::solver gun{mortar.gun.weapon};
  for (const arcshot::fire_option& option : plan_fire(mortar, from, to, hill)) {
    const auto zone = beaten_zone(mortar, from, option, hill);
    REQUIRE(zone);
    const arcshot::vec3<double> tip = zone->point_at(arcshot::degrees(40));
    CHECK_WITHIN(tip.z, *hill.height(tip.x, tip.y), 0.01);
    int inside = 0;
    for (unsigned seed = 0; seed < 2000; ++seed) {
      const auto shot = draw_shot(gun, {.from = from, .to = to}, option.solution, mortar.gun.spread, seed);
      const arcshot::vec3<double> offset = gun.impact(*shot, hill)->position - zone->centre;
      inside += std::hypot(dot(offset, zone->major_axis) / zone->major_radius,
                           dot(offset, zone->minor_axis) / zone->minor_radius) <= 1
                    ? 1
                    : 0;
    }
    CHECK_WITHIN(inside, 1800, 40);  // three standard deviations
  }

  const auto burst = recommended_fire(mortar, from, to + arcshot::vec3<double>{0, 0, 50}, hill);
  CHECK_WITHIN(beaten_zone(mortar, from, *burst, hill)->major_axis.z, 0, 1e-9);
}
