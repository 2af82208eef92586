// `arcshot fit`: a weapon from a file of shots.
#include <algorithm>
#include <arcshot/gunnery/fit_diagnosis.hpp>
#include <cmath>
#include <filesystem>
#include <iostream>
#include <sstream>

#include "report.hpp"
#include "shot_log.hpp"

namespace cli {
namespace {

struct fit_outcome {
  arcshot::result<arcshot::weapon_fit> best;
  arcshot::fit_diagnosis diagnosis;
  std::vector<arcshot::shot_residual> residuals;
};

bool is_fitted(const arguments& given, const char* name) {
  return std::ranges::count(given.also_fit, name) > 0;
}

fit_outcome fit_to(const shot_log& log, const weapon_file& known, const arguments& given) {
  return with_control(known, {}, [&](const auto& control) {
    const arcshot::fit_settings<decltype(control.integrator)> settings{
        .known = with_only_force(known.gun.weapon, arcshot::no_force{}),
        .environment = control.environment,
        .integrator = control.integrator,
        .range_precision = given.range_precision.value_or(log.range_precision),
        .time_precision = given.time_precision.value_or(log.time_precision),
        .sight = {log.per_circle, known.gun.sight.offset},
        .charges = known.gun.charges,
        .fit_drag = !given.air_friction,
        .fit_gravity = is_fitted(given, "gravity"),
        .fit_offset = is_fitted(given, "offset")};
    fit_outcome outcome{{},
                        value_of(arcshot::diagnose_fit(log.shots, settings)),
                        {log.shots.size(), arcshot::shot_residual{}}};
    outcome.best = arcshot::fit_weapon(log.shots, settings, outcome.residuals);
    return outcome;
  });
}

/// What to change so that the shots match.
std::string cure_for(const arcshot::fit_diagnosis& cause, const shot_log& log) {
  const std::string with_gravity = cause.gravity ? "a gravity of " + fixed(*cause.gravity, 1) +
                                                       " m/s^2 would fit these shots; give --fit gravity"
                                                 : "";
  if (cause.mils_per_circle) {
    const std::string circle = circle_of(*cause.mils_per_circle);
    return "a sight of " + (circle == "mrad" ? "milliradians" : circle + " mils") +
           (cause.gravity ? " and " + with_gravity + " --mils " : " would fit these shots; give --mils ") +
           circle + '.';
  }
  if (cause.gravity) return with_gravity + ", or the game's --gravity.";
  if (cause.offset)
    return "a sight that is offset by " + fixed(cause.offset->degrees(), 1) +
           " deg would fit these shots; give --fit offset.";
  if (cause.held_speed_is_wrong)
    return "no drag at that --speed matches these shots, but another speed would; leave it out.";
  if (cause.held_drag_is_wrong)
    return "no speed with that --air-friction matches these shots, but another drag would; leave it out.";
  if (cause.stray_shot)
    return "line " + std::to_string(log.lines[*cause.stray_shot]) +
           " is off, and the other shots match; look for a typing mistake.";
  return std::string{"no flight matches this table. Its sight may not show angles"} +
         (log.charge_names.size() > 1 ? "."
                                      : "; or, if it holds several charges, add a column named charge.");
}

weapon_file fitted_weapon(weapon_file weapon, const arcshot::weapon_fit& found, const shot_log& log,
                          const arguments& given) {
  any_gun& gun = weapon.gun;
  gun.weapon.init_speed = found.weapon.init_speed;
  gun.weapon.air_friction = found.weapon.air_friction;
  weapon.gravity = found.gravity;
  gun.sight.offset = found.sight.offset;
  if (log.per_circle == arcshot::milliradians_per_circle) gun.sight.mils_per_circle = log.per_circle;
  if (given.arc.empty()) gun.preferred_arc = found.arc;
  if (given.name.empty()) weapon.name = std::filesystem::path{given.shots}.stem().string();

  std::vector<std::pair<double, std::string>> charges;
  charges.reserve(log.charge_names.size());
  for (const std::string& name : log.charge_names) charges.emplace_back(found.speeds[charges.size()], name);
  std::ranges::sort(charges);
  gun.charges = {};
  for (std::size_t charge = 0; charge < charges.size(); ++charge) {
    gun.charges[charge] = charges[charge].first / gun.weapon.init_speed;
    weapon.charge_names[charge] = charges[charge].second;
  }
  return weapon;
}

/// The options that give the same weapon as a saved file does.
std::string options_for(const weapon_file& weapon, const arguments& given) {
  const any_gun& gun = weapon.gun;
  std::ostringstream out;
  out << "--speed " << gun.weapon.init_speed << " --air-friction " << gun.weapon.air_friction;
  for (std::size_t charge = 0; gun.charge_count() > 1 && charge < gun.charge_count(); ++charge)
    out << (charge == 0 ? " --charges " : ",") << gun.charges[charge];
  out << " --gravity " << weapon.gravity << " --arc " << name_of(gun.preferred_arc) << " --mils "
      << circle_of(gun.sight.mils_per_circle);
  if (gun.sight.offset != arcshot::angle{}) out << " --sight-offset " << gun.sight.offset.degrees();
  if (!given.spread.empty())
    out << " --spread " << gun.spread.horizontal.degrees() << ',' << gun.spread.vertical.degrees();
  if (!given.spread_shape.empty()) out << " --spread-shape " << given.spread_shape;
  if (!given.elevation_limits.empty())
    out << " --elevation-limits " << gun.lowest_elevation.degrees() << ',' << gun.highest_elevation.degrees();
  for (const auto& [option, value] : {std::pair{" --launch-height ", given.launch_height},
                                      {" --lifetime ", given.lifetime},
                                      {" --speed-spread ", given.speed_spread},
                                      {" --time-step ", given.time_step}})
    if (value) out << option << *value;
  return out.str();
}

report residuals_of(const shot_log& log, const fit_outcome& outcome, format style) {
  report rows{{{log.charge_names.size() > 1 ? "charge" : nullptr, "charge"},
               {"elevation_deg", "elevation deg", 3},
               {"range_m", "range m", 1},
               {"range_residual_m", "minus fit", 1},
               {"time_s", "time s", 2},
               {"time_residual_s", "minus fit", 2}},
              style};
  for (std::size_t i = 0; i < log.shots.size(); ++i) {
    const arcshot::logged_shot& shot = log.shots[i];
    const bool is_timed = shot.time.has_value();
    rows.add({log.charge_names[shot.charge], shot.elevation.degrees(), shot.range, outcome.residuals[i].range,
              only_if(is_timed, shot.time.value_or(0)), only_if(is_timed, outcome.residuals[i].time)});
  }
  return rows;
}

void print_fit_as_json(const weapon_file& weapon, const fit_outcome& outcome, report& residuals) {
  const arcshot::weapon_fit& found = *outcome.best;
  report charges{{{"name", nullptr}, {"speed_mps", nullptr, 1}}, format::json};
  for (std::size_t charge = 0; charge < weapon.gun.charge_count(); ++charge)
    charges.add(
        {unless_empty(weapon.charge_names[charge]), found.weapon.init_speed * weapon.gun.charges[charge]});
  json_object{}
      .member("init_speed", found.weapon.init_speed)
      .member("air_friction", found.weapon.air_friction)
      .member("gravity", found.gravity)
      .member("sight_offset_deg", found.sight.offset.degrees())
      .member("mils", weapon.gun.sight.mils_per_circle)
      .member("arc", name_of(weapon.gun.preferred_arc))
      .member("rms_m", found.rms_range)
      .member("rms_s", found.rms_time)
      .member("init_speed_error", found.speed_error)
      .member("air_friction_error", found.drag_error)
      .member("gravity_error", found.gravity_error)
      .member("sight_offset_error_deg", found.offset_error.degrees())
      .member("determined", found.determined && outcome.diagnosis.matches)
      .member("matches", outcome.diagnosis.matches)
      .list("charges", charges)
      .list("residuals", residuals)
      .close();
}

void print_summary(std::ostream& out, const weapon_file& weapon, const arcshot::weapon_fit& found,
                   const arguments& given) {
  const auto line = [&](const char* name, double value, const char* unit, bool is_held, double error,
                        int decimals) {
    out << name << fixed(value, decimals) << unit
        << (is_held ? ", as given" : " +- " + fixed(error, decimals)) << '\n';
  };
  const bool is_fenced = given.format == format::markdown;
  out << (is_fenced ? "\n```\n" : "\n");
  line("init_speed    ", found.weapon.init_speed, " m/s", given.speed.has_value(), found.speed_error, 2);
  for (std::size_t charge = 0; weapon.gun.charge_count() > 1 && charge < weapon.gun.charge_count(); ++charge)
    out << "  charge " << printable(weapon.charge_names[charge]) << ": "
        << fixed(found.weapon.init_speed * weapon.gun.charges[charge], 2) << " m/s\n";
  line("air_friction  ", found.weapon.air_friction, " 1/m", given.air_friction.has_value(), found.drag_error,
       8);
  if (is_fitted(given, "gravity"))
    line("gravity       ", found.gravity, " m/s^2", false, found.gravity_error, 3);
  if (is_fitted(given, "offset"))
    line("sight offset  ", found.sight.offset.degrees(), " deg", false, found.offset_error.degrees(), 3);
  out << "RMS error     " << fixed(found.rms_range, 2) << " m"
      << (found.rms_time > 0 ? ", " + fixed(found.rms_time, 3) + " s" : "") << "\n\narcshot aim "
      << (given.save.empty() ? options_for(weapon, given) : "--weapon \"" + printable(given.save) + '"')
      << " --from ... --to ...\n"
      << (is_fenced ? "```\n" : "");
}

}  // namespace

exit_code fit(const arguments& given) {
  if (given.speed && !(*given.speed > 0)) throw bad_input{"--speed must be above 0; leave it out to fit it."};
  const weapon_file known = with_options({.gravity = arcshot::arma3::gravity}, given);
  const shot_log log = shots_from(given, known);
  if (given.speed && known.gun.charge_count() != log.charge_names.size())
    throw bad_input{"The file has " + std::to_string(log.charge_names.size()) +
                    " charges. To hold their speeds, give a factor for each with --charges."};
  const fit_outcome outcome = fit_to(log, known, given);
  const bool matches = outcome.diagnosis.matches;
  if (!outcome.best) {
    note(matches ? outcome.best.message() : cure_for(outcome.diagnosis, log));
    return exit_code::no_solution;
  }

  const weapon_file weapon = fitted_weapon(known, *outcome.best, log, given);
  if (matches && !given.save.empty()) save(weapon, given);
  report residuals = residuals_of(log, outcome, given.format);
  if (given.format == format::json) {
    print_fit_as_json(weapon, outcome, residuals);
  } else {
    residuals.finish();
    if (matches)
      print_summary(given.format == format::csv ? std::cerr : std::cout, weapon, *outcome.best, given);
  }
  if (!matches) {
    note(cure_for(outcome.diagnosis, log));
    return exit_code::no_solution;
  }
  if (!outcome.best->determined)
    note(std::string{"these shots cannot determine the values well: quite different ones match them too. Add "
                     "flight times or other elevations"} +
         (given.speed ? "." : ", or give --speed."));
  return exit_code::done;
}

}  // namespace cli
