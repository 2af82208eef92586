// `arcshot weapons`: the presets, or one weapon, with each charge's range band.
#include <arcshot/gunnery/range_band.hpp>
#include <cmath>

#include "gun.hpp"
#include "report.hpp"

namespace cli {

exit_code weapons(const arguments& given) {
  report rows{{{"weapon", "weapon"},
               {"title", "title"},
               {"charge", "charge"},
               {"mode", "mode"},
               {"speed_mps", "m/s", 1},
               {"air_friction", "air friction", 5},
               {"lowest_deg", "lowest deg", 1},
               {"highest_deg", "highest deg", 1},
               {"arc", "arc"},
               {"shortest_m", "from m"},
               {"longest_m", "to m"}},
              given.format};
  const auto add = [&](std::string_view name, const weapon_file& weapon) {
    const any_gun& gun = weapon.gun;
    const arcshot::any_force& push = gun.weapon.force;
    for (std::size_t charge = 0; charge < gun.charge_count(); ++charge) {
      const auto band = with_checked_control(
          weapon, {}, [&](const auto& control) { return range_band_of(control, charge, gun.preferred_arc); });
      const auto reach = [&](double range) {
        return only_if(static_cast<bool>(band), std::floor(range));  // The game rounds its bands down.
      };
      rows.add({name, weapon.name, charge_number(weapon, charge), unless_empty(mode_of(weapon, charge)),
                gun.weapon.init_speed * gun.charges[charge],
                only_if(push.launch_axis_drag == 0 && push.drag_curve.empty(), gun.weapon.air_friction),
                gun.lowest_elevation.degrees(), gun.highest_elevation.degrees(), name_of(gun.preferred_arc),
                reach(band->shortest), reach(band->longest)});
    }
  };
  if (given.weapon.empty() && !given.speed && given.save.empty()) {
    for (const arcshot::arma3::preset& preset : arcshot::arma3::presets)
      add(preset.name, with_options(arcshot::weapon_file_of(preset), given));
  } else {
    const weapon_file weapon = weapon_from(given);
    add(given.weapon, weapon);
    if (!given.save.empty()) save(weapon, given);
  }
  given.format == format::json ? json_object{}.list("weapons", rows).close() : rows.finish();
  return exit_code::done;
}

}  // namespace cli
