// Where the rounds of a fire option fall: the beaten zone of the gun's `spread`, on the slope at the target.
#pragma once

#include <concepts>
#include <optional>

#include "../beaten_zone.hpp"
#include "fire_plan.hpp"
#include "map_surface.hpp"

namespace arcshot {

/// The whole width of an ellipse, from edge to edge, along a unit vector.
inline double extent_along(const ellipse<double>& zone, const vec3<double>& direction) {
  return 2 * detail::sqrt(detail::square(zone.major_radius * dot(zone.major_axis, direction)) +
                          detail::square(zone.minor_radius * dot(zone.minor_axis, direction)));
}

namespace detail {

/// Of the ground across a zone, from its heights at the ends of the two axes. It is nothing if the
/// target is in the air, or the ground does not reach that far.
template <class World>
std::optional<vec> ground_normal(const ellipse<double>& zone, const vec& target,
                                 const environment<double>& air, World& scene) {
  constexpr double steepest = 2;  // rise over run: any steeper is a cliff or a wall, and no slope
  const auto ground = geometry_of(scene, {air.axes.up});
  const double allowance = height_allowance * air.metre;
  const auto surface_at = [&](const vec& aside) -> std::optional<vec> {
    const vec reach = air.axes.up * (steepest * length(aside) + allowance);
    const auto found = ground.cast(target + aside + reach, target + aside - reach);
    if (!found || !(found->fraction > 0)) return std::nullopt;
    return aside + reach * (1 - 2 * found->fraction);
  };
  const auto across = [&](const vec& axis, double radius) -> std::optional<vec> {
    const vec aside = axis * larger(radius, air.metre);
    const std::optional<vec> ahead = surface_at(aside);
    const std::optional<vec> behind = surface_at(-aside);
    return ahead && behind ? std::optional{*ahead - *behind} : std::nullopt;
  };
  const std::optional<vec> first = across(zone.major_axis, zone.major_radius);
  const std::optional<vec> second = across(zone.minor_axis, zone.minor_radius);
  if (!first || !second || !surface_at({})) return std::nullopt;
  return cross(*first, *second);
}

}  // namespace detail

/// The ellipse that holds `share` of the rounds, for an option that was planned from `from`. With a world it
/// lies on the slope around the target; without one, or for a target in the air, it is level.
template <force Force, integrator Integrator, class World = detail::open_air>
result<ellipse<double>> beaten_zone(const fire_control<Force, Integrator>& control, const vec3<double>& from,
                                    const fire_option& option, World&& scene = {},
                                    double share = zone_options{}.share) {
  if (!option.has_solution()) return detail::invalid("option must have a solution.");
  ARCSHOT_CHECK(control.fault(option.charge));
  const auto placed = placed_at(control, from);
  if (!placed) return placed.error();
  return placed->with_solver(option.charge, [&](const auto& charged) {
    const vec3<double>& target = option.solution.aim_point;
    const auto on_plane = [&](const vec3<double>& normal) {
      return beaten_zone(charged, {.from = from, .to = target}, option.solution, control.gun.spread,
                         {share, normal});
    };
    result<ellipse<double>> zone = on_plane({});
    if constexpr (!std::same_as<std::remove_cvref_t<World>, detail::open_air>) {
      // The slope changes the zone's size, and with it the ground that counts.
      constexpr int most_passes = 2;
      for (int pass = 0; zone && pass < most_passes; ++pass) {
        const auto normal = detail::ground_normal(*zone, target, control.environment, scene);
        if (!normal) break;
        zone = on_plane(*normal);
      }
    }
    return zone;
  });
}

}  // namespace arcshot
