// The member `forces` of a weapon file. A key's range is that of the force's own `fault()`.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "any_force.hpp"
#include "json_fields.hpp"

namespace arcshot::detail {

inline std::vector<drag_point> read_drag_curve(json_fields& forces) {
  constexpr std::size_t most_points = 256;
  std::vector<drag_point> table;
  if (!forces.has("drag_curve")) return table;
  for (json_fields& point : forces.objects("drag_curve", most_points)) {
    const std::optional<double> speed = point.number("speed", 0, 1e9);
    const std::optional<double> friction = point.number("air_friction", 0, 1000);
    point.refuse_the_rest();
    if (!speed || !friction) point.refuse(speed ? "air_friction" : "speed", "is missing");
    if (!table.empty() && *speed <= table.back().speed)
      point.refuse("speed", "is out of order; list each speed once, the slowest first");
    table.push_back({*speed, *friction});
  }
  return table;
}

inline motor read_motor(json_fields fields) {
  const std::optional<double> thrust = fields.number("thrust", 0, 1e9);
  const motor rocket{thrust.value_or(0), fields.number("burn_time", 0, 1e9).value_or(motor{}.burn_time),
                     fields.number("ignition", 0, 1e9).value_or(0)};
  fields.refuse_the_rest();
  if (!thrust) fields.refuse("thrust", "is missing");
  return rocket;
}

inline thin_air read_thin_air(json_fields fields) {
  const thin_air air{fields.number("scale_height", 1e-3, 1e12),
                     fields.number("sea_level", -1e12, 1e12).value_or(0)};
  fields.refuse_the_rest();
  return air;
}

inline spin read_spin(json_fields fields) {
  const spin turn{fields.number("lift", -1, 1).value_or(0), fields.number("curve", -1, 1).value_or(0),
                  fields.number("fade_rate", 0, 1000).value_or(0)};
  fields.refuse_the_rest();
  return turn;
}

inline vec3<double> read_acceleration(json_fields fields) {
  const auto part = [&](const char* key) { return fields.number(key, -1e6, 1e6).value_or(0); };
  const vec3<double> acceleration{part("east"), part("north"), part("up")};
  fields.refuse_the_rest();
  return acceleration;
}

inline void read_forces(json_fields fields, weapon<double, any_force>& round) {
  round.air_friction = fields.number("air_friction", 0, 1000).value_or(0);
  round.linear_drag = fields.number("linear_drag", 0, 1000).value_or(0);
  any_force& push = round.force;
  push.launch_axis_drag = fields.number("launch_axis_drag", 0, 1).value_or(0);
  push.drag_curve = read_drag_curve(fields);
  if (fields.has("thin_air")) push.thin_air = read_thin_air(fields.object("thin_air"));
  if (fields.has("motor")) push.motor = read_motor(fields.object("motor"));
  push.spin = read_spin(fields.object("spin"));
  push.steady_acceleration = read_acceleration(fields.object("steady_acceleration"));
  fields.refuse_the_rest();
}

/// It leaves out the forces that do not act.
inline nlohmann::ordered_json forces_as_json(const weapon<double, any_force>& round) {
  using json = nlohmann::ordered_json;
  const any_force& push = round.force;
  json forces{{"air_friction", shortened(round.air_friction)}};
  if (round.linear_drag > 0) forces["linear_drag"] = shortened(round.linear_drag);
  if (push.launch_axis_drag > 0) forces["launch_axis_drag"] = shortened(push.launch_axis_drag);
  for (const auto& [speed, friction] : push.drag_curve)
    forces["drag_curve"].push_back({{"speed", speed}, {"air_friction", shortened(friction)}});
  if (push.thin_air) {
    json& air = forces["thin_air"] = {{"sea_level", push.thin_air->sea_level}};
    if (push.thin_air->scale_height) air["scale_height"] = *push.thin_air->scale_height;
  }
  if (const auto& [thrust, burn_time, ignition] = push.motor; thrust > 0)
    forces["motor"] = {{"thrust", thrust}, {"burn_time", burn_time}, {"ignition", ignition}};
  if (const auto& [lift, curve, fade_rate] = push.spin; lift != 0 || curve != 0)
    forces["spin"] = {{"lift", shortened(lift)}, {"curve", shortened(curve)}, {"fade_rate", fade_rate}};
  if (const vec3<double>& pull = push.steady_acceleration; pull != vec3<double>{})
    forces["steady_acceleration"] = {{"east", pull.x}, {"north", pull.y}, {"up", pull.z}};
  return forces;
}

}  // namespace arcshot::detail
