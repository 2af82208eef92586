// Range tables with the columns and conventions of the ACE3 mod for Arma 3.
#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>

#include "ground_spread.hpp"
#include "range_band.hpp"
#include "weather.hpp"

namespace arcshot {

/// One range, on level ground in still air. A correction in metres is added to the range before looking it
/// up. A round with no drag has no corrections, as in ACE3.
struct range_row {
  double range = 0;  ///< m
  angle elevation;
  double time = 0;           ///< s of flight
  angle elevation_if_lower;  ///< The change for a target 100 m lower.
  double time_if_lower = 0;  ///< s: the same for the time
  angle crosswind;           ///< For each m/s; turn into the wind.
  double headwind = 0;       ///< m for each m/s
  double tailwind = 0;       ///< m for each m/s
  double colder = 0;         ///< m for each degree below 15 Celsius
  double warmer = 0;         ///< m for each degree above
  double thinner_air = 0;    ///< m for each percent less density
  double denser_air = 0;     ///< m for each percent more
  angle drift;               ///< The turn to the right that makes up for spin, or a force from the side.
  // m along and across the line of fire: the ellipse that holds 90% of the rounds. 0 if the gun has no
  // spread, or they fly too flat to fall in one.
  double zone_length = 0;
  double zone_width = 0;
};

namespace detail {

template <force Force, integrator Integrator>
result<firing_solution<double>> aim_north(const fire_control<Force, Integrator>& control, std::size_t charge,
                                          arc which, double range, double height) {
  const axes& frame = control.environment.axes;
  return control.with_solver(charge, [&](const auto& charged) {
    return charged.aim({.to = frame.north * range + frame.up * height, .arc = which});
  });
}

/// Each correction is a tenth of what ten units of its cause do to a shot at the row's elevation.
template <force Force, integrator Integrator>
result<range_row> with_corrections(range_row row, const fire_control<Force, Integrator>& control,
                                   std::size_t charge) {
  const axes& frame = control.environment.axes;
  result<flight_point<double>> outcome = flight_point<double>{};
  const auto landing = [&](const vec& wind, double warmer, double denser) {
    fire_control<Force, Integrator> changed = control;
    changed.environment.wind = wind * (10 * control.environment.metre);
    const weather standard;
    changed.gun = *in_weather(
        control.gun, {standard.temperature + 10 * warmer, standard.air_density * (1 + 0.1 * denser)});
    if (outcome) outcome = changed.landing(charge, row.elevation);
    return frame.to_local(outcome->position);
  };
  const vec plain = landing({}, 0, 0);
  const auto shortfall = [&](const vec& wind, double warmer, double denser) {
    return (plain.y - landing(wind, warmer, denser).y) / 10;
  };
  const vec drifted = landing(frame.east, 0, 0);
  row.crosswind = radians((detail::atan2(drifted.x, drifted.y) - detail::atan2(plain.x, plain.y)) / 10);
  row.headwind = shortfall(-frame.north, 0, 0);
  row.tailwind = shortfall(frame.north, 0, 0);
  row.colder = shortfall({}, -1, 0);
  row.warmer = shortfall({}, 1, 0);
  row.thinner_air = shortfall({}, 0, -1);
  row.denser_air = shortfall({}, 0, 1);
  if (!outcome) return outcome.error();
  return row;
}

}  // namespace detail

/// The row for one range. The environment's wind plays no part.
template <force Force, integrator Integrator>
result<range_row> range_row_at(fire_control<Force, Integrator> control, std::size_t charge, arc which,
                               double range) {
  ARCSHOT_CHECK(control.fault(charge));
  ARCSHOT_CHECK_RANGE(range, 1e-6, 1e12);
  control.environment.wind = {};
  const auto level = detail::aim_north(control, charge, which, range, 0);
  if (!level) return level.error();
  if (const auto refusal = detail::outside_limits(control.gun, level->elevation())) return *refusal;

  // The other columns are rates of change, which the round's lifetime must not cut off.
  double& lifetime = control.gun.weapon.max_flight_time;
  lifetime = detail::larger(lifetime, detail::smaller(2 * level->time + 60, 1e9));
  const auto lower = detail::aim_north(control, charge, which, range, -100 * control.environment.metre);
  if (!lower) return lower.error();
  range_row row;
  row.range = range;
  row.elevation = level->elevation();
  row.time = level->time;
  row.elevation_if_lower = radians(lower->elevation().radians() - row.elevation.radians());
  row.time_if_lower = lower->time - level->time;
  const axes& frame = control.environment.axes;
  const vec3<double> launch = frame.to_local(level->velocity);
  row.drift = radians(detail::atan2(launch.x, launch.y));
  if (control.gun.has_spread()) {
    const auto zone = beaten_zone(control, {}, {charge, which, status::ok, "", *level});
    row.zone_length = extent_along(*zone, frame.north);
    row.zone_width = extent_along(*zone, frame.east);
  }
  return control.gun.feels_air() ? detail::with_corrections(row, control, charge) : row;
}

inline constexpr double most_table_rows = 10'000;

/// The shortest round step, such as 25, 50 or 100 m, at which a band's table has at most `rows` rows.
inline double round_step(const range_band& band, std::size_t rows) {
  const auto allowed = static_cast<double>(rows);
  for (int power = 0; power < 12; ++power) {
    for (const double digits : {1.0, 2.0, 2.5, 5.0}) {
      const double step = digits * std::pow(10, power);
      const bool is_whole = step == std::floor(step);
      if (is_whole && std::floor(band.longest / step) - std::floor(band.shortest / step) <= allowed)
        return step;
    }
  }
  return band.longest;
}

/// Calls `take(row)` for each multiple of `step` metres in the charge's band, nearest first, and returns the
/// band. A failure may follow some rows.
template <force Force, integrator Integrator, std::invocable<const range_row&> Take>
result<range_band> range_table(const fire_control<Force, Integrator>& control, std::size_t charge, arc which,
                               double step, Take take) {
  const result<range_band> band = range_band_of(control, charge, which);
  if (!band) return band;
  if (!detail::is_between(step, detail::larger(band->longest / most_table_rows, 1e-6), 1e12))
    return detail::invalid("step must be a positive number, and at least 1/10,000 of the longest range.");
  const auto last = static_cast<int>(band->longest / step);
  for (int steps = static_cast<int>(band->shortest / step) + 1; steps <= last; ++steps) {
    const result<range_row> row = range_row_at(control, charge, which, steps * step);
    // Within the aim's tolerance of an end of the band, there may be no row.
    const double inside = detail::smaller(steps * step - band->shortest, band->longest - steps * step);
    if (!row && inside > 0.01 * control.environment.metre) return row.error();
    if (row) take(*row);
  }
  return band;
}

}  // namespace arcshot
