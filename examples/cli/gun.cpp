#include "gun.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

#include "files.hpp"
#include "typed.hpp"

namespace cli {
namespace {

weapon_file weapon_named(const arguments& given) {
  const std::string& name = given.weapon;
  if (const arcshot::arma3::preset* preset = arcshot::arma3::find_preset(name))
    return arcshot::weapon_file_of(*preset);
  if (name.ends_with(".json") || std::filesystem::exists(name)) {
    arcshot::weapon_file_result read = arcshot::parse_weapon_file(read_text(name, given.encoding));
    if (!read) throw bad_input{name + ": " + read.error};
    return std::move(read.weapon);
  }
  std::string message = name.empty() ? "Give --speed, or --weapon"
                                     : "There is no weapon " + in_quotes(name) + ". Give --weapon";
  const char* separator = " with a weapon file, or one of: ";
  for (const arcshot::arma3::preset& preset : arcshot::arma3::presets)
    message.append(std::exchange(separator, ", ")).append(preset.name);
  throw bad_input{message};
}

void set_charges(weapon_file& weapon, const arguments& given) {
  if (!given.weapon.empty() && given.charges.find_first_not_of("0123456789, ") == std::string::npos)
    throw bad_input{
        "--charges gives the weapon other speeds. To fire one of its own charges, give --charge " +
        std::string{parts_of(given.charges, ',')[0]} + ". Write a factor with a decimal point."};
  const std::vector<double> factors = numbers_in(given.charges, 1, arcshot::most_charges,
                                                 "--charges is up to 12 factors, such as 0.35,0.7,1");
  if (std::ranges::min(factors) <= 0)
    throw bad_input{"--charges must be above 0, with decimal points, such as 0.35,0.7,1."};
  weapon.gun.charges = {};
  weapon.charge_names = {};
  std::ranges::copy(factors, weapon.gun.charges.begin());
}

void set_spread(any_gun& gun, const arguments& given) {
  if (!given.spread.empty()) {
    const std::vector<std::string_view> parts = parts_of(given.spread, ',');
    // 0,5 is more likely half a degree than none to the side and five up and down.
    const bool may_be_decimal =
        parts.size() == 2 && given.spread.find_first_not_of("0123456789,") == std::string::npos;
    const std::string usage =
        "--spread is one angle, such as 0.2 or 3mil, or horizontal,vertical, such as 0.2,0.1";
    if (parts.size() > 2 || may_be_decimal) throw bad_input{usage + "; write decimal points."};
    gun.spread.horizontal = angle_in(parts.front(), "--spread", gun.sight);
    gun.spread.vertical = angle_in(parts.back(), "--spread", gun.sight);
    if (arcshot::spread{gun.spread.horizontal, gun.spread.vertical}.fault() != nullptr)
      throw bad_input{"--spread must be from 0 to 90 degrees."};
  }
  if (given.speed_spread) {
    gun.spread.speed = *given.speed_spread / 100;
    if (gun.spread.fault() != nullptr) throw bad_input{"--speed-spread must be from 0 to 50 percent."};
  }
  if (!given.spread_shape.empty() && !gun.has_spread()) throw bad_input{"--spread-shape needs --spread."};
  if (!given.spread_shape.empty())
    gun.spread.shape =
        given.spread_shape == "cone" ? arcshot::spread_shape::cone : arcshot::spread_shape::normal;
}

bool has_numbered_charges(const weapon_file& weapon) {
  constexpr std::size_t most_digits = 6;
  return std::all_of(weapon.charge_names.data(), weapon.charge_names.data() + weapon.gun.charge_count(),
                     [](const std::string& name) {
                       return !name.empty() && name.size() <= most_digits &&
                              name.find_first_not_of("0123456789") == std::string::npos;
                     });
}

}  // namespace

weapon_file weapon_from(const arguments& given) {
  if (given.weapon.empty() && given.speed) return with_options({.gravity = arcshot::arma3::gravity}, given);
  weapon_file weapon = weapon_named(given);
  if (given.speed || given.air_friction || !given.charges.empty()) weapon.name += " (changed)";
  return with_options(std::move(weapon), given);
}

weapon_file with_options(weapon_file weapon, const arguments& given) {
  any_gun& gun = weapon.gun;
  if (!given.name.empty()) weapon.name = given.name;
  weapon.gravity = given.gravity.value_or(weapon.gravity);
  if (given.time_step) weapon.time_step = given.time_step;
  gun.weapon.init_speed = given.speed.value_or(gun.weapon.init_speed);
  gun.weapon.launch_height = given.launch_height.value_or(gun.weapon.launch_height);
  gun.weapon.max_flight_time = given.lifetime.value_or(gun.weapon.max_flight_time);
  if (given.air_friction) {
    gun.weapon.air_friction = std::abs(*given.air_friction);
    gun.weapon.force.launch_axis_drag = 0;
    gun.weapon.force.drag_curve.clear();
  }
  if (!given.charges.empty()) set_charges(weapon, given);
  if (const auto limits =
          pair_in(given.elevation_limits, "--elevation-limits is lowest,highest in degrees")) {
    gun.lowest_elevation = arcshot::degrees((*limits)[0]);
    gun.highest_elevation = arcshot::degrees((*limits)[1]);
  }
  if (!given.arc.empty()) gun.preferred_arc = given.arc == "low" ? arcshot::arc::low : arcshot::arc::high;
  if (given.mils == "mrad" || given.mils == "6283") {
    gun.sight.mils_per_circle = arcshot::milliradians_per_circle;
  } else if (!given.mils.empty()) {
    gun.sight.mils_per_circle = std::stod(given.mils);
  }
  if (!given.sight_offset.empty())
    gun.sight.offset = angle_in(given.sight_offset, "--sight-offset", gun.sight);
  set_spread(gun, given);
  return weapon;
}

void save(const weapon_file& weapon, const arguments& given) {
  const std::string text =
      with_checked_control(weapon, {}, [&](const auto& /*checked*/) { return weapon_file_text(weapon); });
  if (const auto read = arcshot::parse_weapon_file(text); !read)
    throw bad_input{"A weapon file cannot hold this weapon: " + read.error};
  write_text(given.save, text, given.overwrite);
}

arcshot::vec3<double> wind_from(const arguments& given, const arcshot::sight& sight) {
  if (given.wind.empty()) return {};
  const std::string usage = "--wind is east,north in m/s, such as -3,2; or speed@bearing, such as 4@270";
  const std::vector<std::string_view> polar = parts_of(given.wind, '@');
  const std::vector<double> parts =
      polar.size() == 2 ? numbers_in(polar[0], 1, 1, usage) : numbers_in(given.wind, 2, 3, usage);
  if (parts.size() == 3) return {parts[0], parts[1], parts[2]};

  constexpr double hurricane = 33;  // m/s: force 12 on the Beaufort scale
  if (std::hypot(parts[0], parts.size() == 2 ? parts[1] : 0) > hurricane) {
    const std::vector<std::string_view> typed = polar.size() == 2 ? polar : parts_of(given.wind, ',');
    const std::size_t speed = std::abs(parts[0]) > hurricane ? 1 : 0;
    throw bad_input{"--wind " + given.wind +
                    " is stronger than a hurricane. A speed and a bearing are written " +
                    std::string{typed[speed]} + '@' + std::string{typed[1 - speed]} +
                    "; a wind that really is so strong is written east,north,up."};
  }
  if (parts.size() == 2) return {parts[0], parts[1], 0};
  if (parts[0] < 0) throw bad_input{"--wind needs a speed of 0 or more."};
  return arcshot::axes{}.direction({}, angle_in(polar[1], "--wind", sight)) * -parts[0];
}

double charge_number(const weapon_file& weapon, std::size_t charge) {
  return has_numbered_charges(weapon) ? std::stod(weapon.charge_names[charge]) : static_cast<double>(charge);
}

std::string_view mode_of(const weapon_file& weapon, std::size_t charge) {
  return has_numbered_charges(weapon) ? std::string_view{} : weapon.charge_names[charge];
}

std::optional<std::size_t> charge_from(const arguments& given, const weapon_file& weapon) {
  if (given.charge.empty()) return std::nullopt;
  const auto lower_case = arcshot::detail::lower_case;
  for (std::size_t charge = 0; charge < weapon.gun.charge_count(); ++charge)
    if (std::ranges::equal(given.charge, weapon.charge_names[charge], {}, lower_case, lower_case))
      return charge;
  std::string choices;
  for (std::size_t charge = 0; charge < weapon.gun.charge_count(); ++charge) {
    const std::string number = fixed(charge_number(weapon, charge), 0);
    if (given.charge == number) return charge;
    const std::string mode{mode_of(weapon, charge)};
    choices += (charge == 0 ? "" : ", ") + number + (mode.empty() ? "" : " or " + mode);
  }
  throw bad_input{"--charge is one of these for this weapon: " + choices + '.'};
}

std::string circle_of(double mils_per_circle) {
  return mils_per_circle == arcshot::milliradians_per_circle ? "mrad" : fixed(mils_per_circle, 0);
}

}  // namespace cli
