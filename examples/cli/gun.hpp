// From the arguments to a gun in its environment.
#pragma once

#include <arcshot/ext/weapon_file.hpp>
#include <arcshot/gunnery/arma3.hpp>
#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "commands.hpp"
#include "messages.hpp"

namespace cli {

using arcshot::weapon_file;
using any_gun = arcshot::artillery<arcshot::any_force>;

/// A preset, a file or a new weapon, as the options change it.
weapon_file weapon_from(const arguments& given);

/// `weapon` with the options' values in place of its own.
weapon_file with_options(weapon_file weapon, const arguments& given);

/// Writes the file that --save names.
void save(const weapon_file& weapon, const arguments& given);

arcshot::vec3<double> wind_from(const arguments& given, const arcshot::sight& sight);

/// A gun whose charges are named by numbers keeps those numbers. Other guns count from 0.
double charge_number(const weapon_file& weapon, std::size_t charge);
/// Its name, unless that is its number.
std::string_view mode_of(const weapon_file& weapon, std::size_t charge);
/// The charge that --charge names.
std::optional<std::size_t> charge_from(const arguments& given, const weapon_file& weapon);

/// Returns `job(fire_control)`, once its settings are checked.
template <std::invocable<arcshot::fire_control<arcshot::any_force>> Job>
auto with_checked_control(const weapon_file& weapon, const arcshot::vec3<double>& wind, Job job) {
  return with_control(weapon, wind, [&](const auto& control) {
    if (const char* fault = control.fault()) throw bad_input{fault};
    return job(control);
  });
}

inline std::string_view name_of(arcshot::arc which) { return which == arcshot::arc::low ? "low" : "high"; }

inline constexpr const char* spread_legend =
    "long, wide: the metres along and across the line of fire of the ellipse that holds 90% of the rounds.\n";

/// As --mils takes it.
std::string circle_of(double mils_per_circle);

/// "mil", or "mrad".
inline const char* unit_of(const arcshot::sight& sight) {
  return sight.mils_per_circle == arcshot::milliradians_per_circle ? "mrad" : "mil";
}

}  // namespace cli
