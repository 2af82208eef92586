// The ground that one gun can hit. map.d.ts describes each function.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "battery.hpp"

namespace web {

enum class cover : std::uint8_t { out_of_reach, can_hit, behind_terrain };

inline cover cover_of(arcshot::status outcome) {
  if (outcome == arcshot::status::ok) return cover::can_hit;
  return outcome == arcshot::status::blocked ? cover::behind_terrain : cover::out_of_reach;
}

/// The longest shot is with the strongest charge that may be fired, downwind, to the lowest ground. With a
/// steady push it could be in any direction, so the whole map is taken.
inline std::optional<box> reach(const land& ground, const battery& setup) {
  const auto from = ground.locate(setup.guns.front(), setup.sea).point;
  if (!from) return std::nullopt;
  const double floor = std::min(ground.extent().lowest - from->z, 0.0);
  double range = ground.extent().cell;
  const arcshot::weapon_file weapon = weapon_of(setup);
  bool is_bounded = length(weapon.gun.weapon.force.steady_acceleration) == 0;
  with_battery(weapon, setup, [&](const auto& unplaced) {
    const auto placed = arcshot::placed_at(unplaced, *from);
    if (!placed) return;
    auto control = *placed;
    control.environment.wind = {0, length(setup.wind), 0};
    control.gun.weapon.max_flight_time = 1e6;  // so that every shot of the sweep lands
    const std::size_t charge = control.only_charge.value_or(control.gun.charge_count() - 1);
    for (int degrees = 0; degrees < 90 && is_bounded; ++degrees) {
      const auto end = control.landing(charge, arcshot::degrees(degrees), floor);
      is_bounded = end || degrees == 0;  // With no gravity, none does.
      if (end) range = std::max(range, 1.01 * length(point{end->position.x, end->position.y, 0}));
    }
  });
  const box& all = ground.extent().box;
  const box area{std::max(all.west, from->x - range), std::max(all.south, from->y - range),
                 std::min(all.east, from->x + range), std::min(all.north, from->y + range)};
  return is_bounded && area.west < area.east && area.south < area.north ? area : all;
}

inline std::vector<cover> coverage(const land& ground, const battery& setup, const box& area, int side,
                                   int row) {
  const auto surface = ground.surface_with(setup.sea);
  const auto world = surface.world();
  const auto from = ground.locate(setup.guns.front(), setup.sea).point;
  std::vector<cover> cells;
  with_battery(weapon_of(setup), setup, [&](const auto& control) {
    for (int column = 0; column < side; ++column) {
      const place centre = area.cell(column, row, side);
      const auto to = surface.locate({centre.x, centre.y});
      cells.push_back(from && to ? cover_of(arcshot::recommended_fire(control, *from, *to, world).status())
                                 : cover::out_of_reach);
    }
  });
  return cells;
}

}  // namespace web
