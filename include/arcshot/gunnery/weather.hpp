// How temperature and the air's density change a gun, by the rules of the ACE3 mod for Arma 3.
#pragma once

#include <cmath>
#include <concepts>
#include <optional>

#include "artillery.hpp"

namespace arcshot {

/// The air at the gun. Presets and tables are for the default.
struct weather {
  double temperature = 15;     ///< Celsius; it changes the muzzle speed.
  double air_density = 1.225;  ///< kg/m^3; drag is in proportion.
};

/// The air of the International Standard Atmosphere at a height above sea level, in m. With a `temperature`,
/// in Celsius, it is air of that height's pressure at that temperature.
inline result<weather> weather_at(double altitude, std::optional<double> temperature = std::nullopt) {
  constexpr double freezing = 273.15;          // K
  constexpr double lapse_rate = 0.0065;        // K/m, up to 11 km
  constexpr double pressure_power = 5.255877;  // g M / (R lapse_rate)
  if (!detail::is_within(altitude, 11'000))
    return detail::invalid("The gun's altitude must be within 11,000 m of sea level.");
  if (temperature && !detail::is_within(*temperature, 200))
    return detail::invalid("weather.temperature must be a number from -200 to 200 Celsius.");
  const weather sea;
  const double standard = sea.temperature - lapse_rate * altitude;
  const double actual = temperature.value_or(standard);
  const double pressure = detail::pow((standard + freezing) / (sea.temperature + freezing), pressure_power);
  return weather{actual, sea.air_density * pressure * (sea.temperature + freezing) / (actual + freezing)};
}

/// The gun as it fires in that weather, wherever it stands. Nothing changes unless it `feels_air()`. Of
/// forces, only `launch_axis_drag` and those of a weapon file follow the density.
template <force Force>
constexpr result<artillery<Force>> in_weather(artillery<Force> gun, const weather& air) {
  if (!detail::is_between(air.temperature, -200, 200))
    return detail::invalid("weather.temperature must be a number from -200 to 200 Celsius.");
  if (!detail::is_between(air.air_density, 1e-3, 100))
    return detail::invalid("weather.air_density must be a number from 0.001 to 100 kg/m^3.");
  if (!gun.feels_air()) return gun;
  gun.air_model = air_model::wind;
  gun.weapon.init_speed *= 1 + ((air.temperature + 273.13) / 288.13 - 1) / 40;  // As ACE3's Mk6 has it.
  const double density = air.air_density / weather{}.air_density;
  gun.weapon.air_friction *= density;
  gun.weapon.linear_drag *= density;
  if constexpr (std::same_as<Force, launch_axis_drag>) gun.weapon.force.coefficient *= density;
  if constexpr (detail::run_time_force<Force>) gun.weapon.force.scale_with_density(density);
  return gun;
}

/// The fire control as it fires from `position`: in the air of that altitude, if its `air_model` says so.
/// `plan_fire` does this itself; call it before flying a plan's shot with `with_solver`.
template <force Force, integrator Integrator>
result<fire_control<Force, Integrator>> placed_at(fire_control<Force, Integrator> control,
                                                  const vec3<double>& position) {
  ARCSHOT_CHECK(control.fault());
  if (control.gun.air_model != air_model::wind_and_altitude) return control;
  const result<weather> air =
      weather_at(dot(position, control.environment.axes.up) / control.environment.metre);
  if (!air) return air.error();
  control.gun = *in_weather(control.gun, *air);
  return control;
}

}  // namespace arcshot
