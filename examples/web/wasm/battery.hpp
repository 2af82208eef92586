// The map's weapon: a preset, a weapon file, or a speed and a drag. map.d.ts describes each type and
// function.
#pragma once

#include <arcshot/ext/weapon_file.hpp>
#include <optional>
#include <string>
#include <vector>

#include "land.hpp"

namespace web {

struct battery {
  std::string weapon;
  double speed = 0;
  double drag = 0;
  std::string file;
  std::optional<int> charge;
  std::optional<double> spread_angle;
  std::optional<double> spread_speed;
  point wind;
  std::vector<place> guns;
  bool sea = true;
};

struct weapon_facts {
  std::string name;
  std::string title;
  std::vector<std::string> charges;
  bool feels_wind = false;
  bool has_spread = false;
  double circle = 0;
  double sight_offset = 0;
  std::string file;
  std::string error;
};

inline constexpr const char* file_weapon = "file";

inline arcshot::weapon_file chosen_weapon(const battery& setup) {
  if (const arcshot::arma3::preset* preset = arcshot::arma3::find_preset(setup.weapon))
    return arcshot::weapon_file_of(*preset);
  if (setup.weapon == file_weapon) return arcshot::parse_weapon_file(setup.file).weapon;
  return {.gun = {.weapon = {.init_speed = setup.speed, .air_friction = setup.drag}},
          .gravity = arcshot::arma3::gravity};
}

/// A typed spread replaces the weapon's own.
inline arcshot::weapon_file weapon_of(const battery& setup) {
  arcshot::weapon_file weapon = chosen_weapon(setup);
  arcshot::spread& spread = weapon.gun.spread;
  if (setup.spread_angle)
    spread = {arcshot::degrees(*setup.spread_angle), arcshot::degrees(*setup.spread_angle), spread.speed};
  if (setup.spread_speed) spread.speed = *setup.spread_speed / 100;
  return weapon;
}

/// Calls `job(fire_control)`, in the battery's wind and with its held charge.
template <class Job>
void with_battery(const arcshot::weapon_file& weapon, const battery& setup, Job job) {
  arcshot::with_control(weapon, setup.wind, [&](auto control) {
    if (setup.charge) control.only_charge = static_cast<std::size_t>(*setup.charge);
    job(control);
  });
}

/// Charges with no name count from 0, as on the command line.
inline std::string charge_title(const arcshot::weapon_file& weapon, std::size_t charge) {
  const std::string& name = weapon.charge_names[charge];
  return name.empty() && weapon.gun.charge_count() > 1 ? std::to_string(charge) : name;
}

inline weapon_facts facts_of(const char* name, const arcshot::weapon_file& weapon) {
  weapon_facts facts;
  facts.name = name;
  facts.title = weapon.name.empty() ? arcshot::weapon_file{}.name : weapon.name;
  for (std::size_t charge = 0; charge < weapon.gun.charge_count(); ++charge)
    facts.charges.push_back(charge_title(weapon, charge));
  facts.feels_wind = weapon.gun.feels_air();
  facts.has_spread = weapon.gun.has_spread();
  facts.circle = weapon.gun.sight.mils_per_circle;
  facts.sight_offset = weapon.gun.sight.offset.degrees();
  return facts;
}

inline std::vector<weapon_facts> presets() {
  std::vector<weapon_facts> all;
  all.reserve(arcshot::arma3::presets.size());
  for (const arcshot::arma3::preset& preset : arcshot::arma3::presets)
    all.push_back(facts_of(preset.name, arcshot::weapon_file_of(preset)));
  return all;
}

inline weapon_facts read_weapon(const std::string& text) {
  const arcshot::weapon_file_result read = arcshot::parse_weapon_file(text);
  weapon_facts facts = facts_of(file_weapon, read.weapon);
  facts.error = read.error;
  if (read) facts.file = arcshot::weapon_file_text(read.weapon);
  return facts;
}

}  // namespace web
