// A gun from any game or mod as JSON text. docs/weapon-files.md describes the format.
//
//   const arcshot::weapon_file_result read = arcshot::parse_weapon_file(text);
//   if (!read) std::puts(read.error.c_str());
//   const auto plan = with_control(read.weapon, wind, [&](const auto& control) { return plan_fire(control,
//   from, to); });
//
// Needs nlohmann/json, and exceptions.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../gunnery/arma3.hpp"
#include "../gunnery/artillery.hpp"
#include "weapon/json_forces.hpp"

namespace arcshot {

/// The newest version of the format, which is the one that is written.
inline constexpr int weapon_file_version = 1;

struct weapon_file {
  std::string name = "Custom weapon";
  artillery<any_force> gun{};
  /// In place of `gun.mode_names`, which owns no text. Empty for a charge that has no name.
  std::array<std::string, most_charges> charge_names{};
  double gravity = environment<double>{}.gravity;  ///< m/s^2
  std::optional<double> time_step = std::nullopt;  ///< s: the game steps as `euler` does.
};

inline weapon_file weapon_file_of(const arma3::preset& preset) {
  const auto& [round, charges, mode_names, lowest, highest, preferred_arc, air, sight, spread] = preset.gun;
  const any_force push{{.launch_axis_drag = round.force.coefficient}};
  weapon_file file{
      .name = preset.title,
      .gun = {with_only_force(round, push), charges, {}, lowest, highest, preferred_arc, air, sight, spread},
      .gravity = arma3::gravity};
  for (std::size_t charge = 0; charge < most_charges; ++charge)
    if (mode_names[charge] != nullptr) file.charge_names[charge] = mode_names[charge];
  return file;
}

/// Returns `job(fire_control)`, for the file's gun with its gravity and its integrator, in z-up axes.
template <std::invocable<fire_control<any_force>> Job>
auto with_control(const weapon_file& file, const vec3<double>& wind, Job job) {
  const environment<double> air{file.gravity, wind};
  return file.time_step ? job(fire_control{file.gun, air, euler{*file.time_step}})
                        : job(fire_control{file.gun, air});
}

struct [[nodiscard]] weapon_file_result {
  weapon_file weapon;  ///< The default after a failure.
  std::string error;   ///< A sentence that names the cause, or empty.

  explicit operator bool() const { return error.empty(); }
};

namespace detail {

// In the order of the enumerations.
inline constexpr std::array<std::string_view, 2> arc_names{"low", "high"};
inline constexpr std::array<std::string_view, 3> air_model_names{"still", "wind", "wind_and_altitude"};
inline constexpr std::array<std::string_view, 2> spread_shape_names{"normal", "cone"};

inline void read_charges(json_fields& fields, weapon_file& file) {
  std::vector<json_fields> charges = fields.objects("charges", most_charges);
  std::array<double, most_charges>& speeds = file.gun.charges;
  for (std::size_t i = 0; i < charges.size(); ++i) {
    const std::string name = charges[i].text("name").value_or("");
    if (!name.empty() && std::ranges::count(file.charge_names, name) > 0)
      charges[i].refuse("name", "is that of an earlier charge");
    file.charge_names[i] = name;
    const std::optional<double> speed = charges[i].number("speed", 0.1, 1e5);
    charges[i].refuse_the_rest();
    if (!speed) charges[i].refuse("speed", "is missing");
    if (i > 0 && *speed < speeds[i - 1])
      charges[i].refuse("speed", "is out of order; list the weakest first");
    file.gun.weapon.init_speed = speeds[i] = *speed;
  }
  for (double& speed : speeds) speed /= file.gun.weapon.init_speed;
}

inline sight read_sight(json_fields fields) {
  sight scale;
  scale.mils_per_circle = fields.take_if("mils", "mrad")
                              ? milliradians_per_circle
                              : fields.number("mils", 1, 1e6).value_or(scale.mils_per_circle);
  scale.offset = degrees(fields.number("offset_deg", -90, 90).value_or(0));
  fields.refuse_the_rest();
  return scale;
}

inline spread read_spread(json_fields fields) {
  const spread error{degrees(fields.number("horizontal_deg", 0, 90).value_or(0)),
                     degrees(fields.number("vertical_deg", 0, 90).value_or(0)),
                     fields.number("speed_percent", 0, 50).value_or(0) / 100,
                     fields.choice<spread_shape>("shape", spread_shape_names).value_or(spread_shape::normal)};
  fields.refuse_the_rest();
  return error;
}

inline weapon_file read_weapon(json_fields fields) {
  const std::optional<double> version = fields.number("arcshot_weapon", 1, 1e6);
  if (!version) fields.refuse("arcshot_weapon", "is missing, so this is no weapon file");
  if (*version != weapon_file_version)
    fields.refuse("arcshot_weapon", "is a version that this arcshot cannot read; it reads version 1");

  weapon_file file;
  artillery<any_force>& gun = file.gun;
  file.name = fields.text("name").value_or(file.name);
  read_charges(fields, file);
  file.gravity = fields.number("gravity", 0, 1e6).value_or(file.gravity);
  file.time_step = fields.number("time_step", 1e-4, 1);
  gun.weapon.launch_height = fields.number("launch_height", -1e6, 1e6).value_or(0);
  gun.weapon.max_flight_time = fields.number("lifetime", 0.001, 1e6).value_or(gun.weapon.max_flight_time);

  read_forces(fields.object("forces"), gun.weapon);
  gun.air_model = fields.choice<air_model>("air", air_model_names).value_or(gun.air_model);
  if (gun.air_model == air_model::wind_and_altitude && gun.weapon.force.thin_air)
    fields.refuse("air", "would thin the air a second time; beside forces.thin_air, write \"wind\"");

  const double lowest = fields.number("lowest_elevation_deg", -90, 90).value_or(-90);
  gun.lowest_elevation = degrees(lowest);
  gun.highest_elevation = degrees(fields.number("highest_elevation_deg", lowest, 90).value_or(90));
  gun.preferred_arc = fields.choice<arc>("arc", arc_names).value_or(gun.preferred_arc);
  gun.sight = read_sight(fields.object("sight"));
  gun.spread = read_spread(fields.object("spread"));
  fields.refuse_the_rest();
  return file;
}

}  // namespace detail

/// Reads a file's text, which is UTF-8.
inline weapon_file_result parse_weapon_file(std::string_view text) {
  try {
    const nlohmann::json document = detail::parse_json(text);
    return {detail::read_weapon({document, ""}), {}};
  } catch (const detail::json_error& error) {
    return {{}, error.what()};
  }
}

/// The text of a file, for a gun that has no `fault()`.
inline std::string weapon_file_text(const weapon_file& file) {
  using json = nlohmann::ordered_json;
  using detail::shortened;
  const artillery<any_force>& gun = file.gun;
  json document{{"arcshot_weapon", weapon_file_version}, {"name", file.name}};
  for (std::size_t charge = 0; charge < gun.charge_count(); ++charge) {
    json& entry = document["charges"].emplace_back();
    if (!file.charge_names[charge].empty()) entry["name"] = file.charge_names[charge];
    entry["speed"] = shortened(gun.weapon.init_speed * gun.charges[charge]);
  }
  document["gravity"] = shortened(file.gravity * gun.weapon.gravity_coefficient);
  if (file.time_step) document["time_step"] = *file.time_step;
  document["launch_height"] = gun.weapon.launch_height;
  document["lifetime"] = gun.weapon.max_flight_time;
  document["forces"] = detail::forces_as_json(gun.weapon);
  document["air"] = detail::air_model_names.at(static_cast<std::size_t>(gun.air_model));
  document["lowest_elevation_deg"] = shortened(gun.lowest_elevation.degrees());
  document["highest_elevation_deg"] = shortened(gun.highest_elevation.degrees());
  document["arc"] = detail::arc_names.at(static_cast<std::size_t>(gun.preferred_arc));
  const double circle = gun.sight.mils_per_circle;
  document["sight"] = {{"mils", circle == milliradians_per_circle ? json("mrad") : json(circle)},
                       {"offset_deg", shortened(gun.sight.offset.degrees())}};
  if (gun.has_spread()) {
    document["spread"] = {
        {"horizontal_deg", shortened(gun.spread.horizontal.degrees())},
        {"vertical_deg", shortened(gun.spread.vertical.degrees())},
        {"speed_percent", shortened(100 * gun.spread.speed)},
        {"shape", detail::spread_shape_names.at(static_cast<std::size_t>(gun.spread.shape))}};
  }
  return document.dump(2, ' ', false, json::error_handler_t::replace) + '\n';
}

}  // namespace arcshot
