// The hit chance in open air: by the quickest of three methods that is sure of its answer.
#pragma once

#include <concepts>
#include <optional>

#include "sampling.hpp"
#include "section_chance.hpp"

namespace arcshot::detail {

/// A chance, and about how far off the polynomials behind it may make it.
struct estimate {
  double chance = 0;
  double error = 1;
};

/// Whether shots that are `turn` off the aim are above a target of this radius before they can
/// have come near it on the level.
template <any_flight Flight>
bool rises_clear(const pattern<Flight>& all, double radius, double turn) {
  const motion& law = all.physics.motion;
  const departure start = all.departure_with({});
  const waypoint launched = all.target.relative({0, start.muzzle, start.velocity});
  const auto level = [&](const vec& way) { return length(cross(way, law.rise)); };
  const double climb = dot(launched.velocity, law.rise) - turn * level(start.velocity);
  const double height = larger(radius - dot(launched.position, law.rise), 0.0);
  // A shot that keeps half of its climb is past within this time.
  const double time = 2 * height / larger(climb, tiny_divisor);
  const double slowing = law.gravity + length(all.target.acceleration) +
                         law.drag_rate(length(start.velocity - law.wind)) * length(start.velocity - law.wind);
  const double pace = level(launched.velocity) + turn * all.shots.speed + length(law.wind);
  return !Flight::physics_type::has_force && slowing * time < climb &&
         level(launched.position) > radius + (pace + length(all.target.acceleration) * time) * time;
}

/// Whether each shot meets the target at most once, as it passes z = 0, and within its time.
template <any_flight Flight>
bool is_one_passage(const pattern<Flight>& all, const cross_section& section, const target_shape& shape,
                    double depth, double drag_rate) {
  constexpr double tail = 3.5;  // standard deviations that count
  const passage& aimed = section.aimed;
  const double speed = length(aimed.velocity);
  const double wait = depth / speed + tail * section.time_deviation;
  const double behind = depth * larger(abs(section.widening), 1 / (speed * aimed.time));
  constexpr double most_depth = 0.5;  // of the way back to the muzzle
  if (aimed.time + wait > all.end || behind > most_depth) return false;
  if (shape.kind == target_shape::form::blast) return dot(aimed.velocity, shape.normal) < 0;

  // A steep shot passes the target's level twice, on its way up and on its way down.
  const motion& law = all.physics.motion;
  const vec pull = law.rise * -law.gravity - all.target.acceleration;
  const double along = abs(dot(aimed.velocity, pull));
  const double across = length(cross(aimed.velocity, pull));
  const double turn = tail * all.shots.angle_deviation() *
                      larger(all.shots.error.vertical.radians(), all.shots.error.horizontal.radians());
  const double apart = 2 * along * (across - turn * all.shots.speed * length(pull));  // times pull^3
  constexpr double steep = 1.5;
  if (along > steep * across && apart < 2 * shape.radius * length(pull) * length_squared(pull) &&
      !(dot(aimed.velocity, pull) > 0 && rises_clear(all, shape.radius, turn)))
    return false;
  // Drag may slow a shot until the target, or the wind, turns it round before it has fallen away.
  const vec drift = law.wind - all.target.velocity_at(aimed.time);
  return dot(drift, aimed.velocity) >= 0 || length(pull) > 2 * shape.radius * square(drag_rate);
}

/// `trial_error(way, a)` is what the trial shots themselves may be off by, along a unit vector.
template <class Outline, std::invocable<vec, double> TrialError>
estimate estimate_from(const cross_section& section, const scatter& shots, const Outline& outline,
                       const typical_hit& typical, TrialError trial_error) {
  const double chance = section_integral{section, shots, outline}.chance();
  const crossing_fit& fit = section.fit;
  const vec half = outline.half_size();
  const double horizontal = fit.centre.lever * shots.error.horizontal.radians() * shots.angle_deviation();
  const double x_scale = scale_of(horizontal + fit.deviation_of(&crossing::x), fit.centre.x, half.x);
  const double y_scale = scale_of(fit.deviation_of(&crossing::y), fit.centre.y, half.y);

  // An error either shifts the shots, or makes the target larger or smaller.
  const double x_shift =
      section.error.x + trial_error(section.frame.east, typical.a) + abs(section.x_droop) * square(typical.a);
  const double y_shift = section.error.y + trial_error(section.frame.north, typical.a);
  const double bend = abs(fit.centre.y_bend) + abs(section.x_bend);
  const double slope_error = section.error.y_slope +
                             abs(section.roll) * typical.a * smaller(typical.lopsidedness, 1.0) +
                             4 * bend * abs(section.y_twist) * square(half.z) * half.z;
  const double y_growth = outline.y_error(typical) + half.z * slope_error;
  const double x_growth = half.x * (square(typical.a) / 3 + square(shots.error.speed) / 2);

  // What each does to the chance goes with the density of the shots at the target's edge.
  constexpr double steepest = 0.4;  // of a normal distribution, for each standard deviation
  constexpr double in_tail = 2;     // there, the density is about this many times the share beyond
  const double misses = 1 - chance;
  const auto effect = [&](double deviations, double beyond) {
    constexpr double least_tail = 0.01;  // and a move that is not small brings in shots from farther out
    return deviations * smaller(steepest, in_tail * (beyond + least_tail + deviations));
  };
  const auto by_growth = [&](double growth, double scale, double size) {
    return smaller(effect(growth / scale, misses),
                   effect(growth / scale + growth / (size + tiny_divisor), chance));
  };
  const double least = smaller(chance, misses);
  const double angles = square(shots.angle_deviation()) *
                        (square(shots.error.horizontal.radians()) + square(shots.error.vertical.radians()));
  const std::array parts{effect(x_shift / x_scale, least), effect(y_shift / y_scale, least),
                         by_growth(x_growth, x_scale, half.x), by_growth(y_growth, y_scale, half.y),
                         2 * steepest * least * angles};
  double squares = 0;
  for (const double part : parts) squares += square(part);
  return {chance, sqrt(squares)};
}

template <any_flight Flight, class Trials>
estimate estimate_by(const Trials& trials, const pattern<Flight>& all, const target_shape& shape) {
  const std::optional<cross_section> section = section_fitter{trials, all.shots}.fit();
  if (!section) return {};
  const crossing_fit& fit = section->fit;
  const double y_deviation = fit.deviation_of(&crossing::y);
  if (!is_sane(y_deviation + fit.deviation_of(&crossing::x) + abs(fit.centre.y) + abs(fit.centre.x)))
    return {};

  // Part of the slope goes with y, which the target's size limits.
  constexpr double usual = 1.5;  // standard deviations
  const double with_y =
      (fit.p.y * fit.p.y_slope + fit.q.y * fit.q.y_slope) / (square(y_deviation) + tiny_divisor);
  const double free_slope =
      sqrt(square(fit.p.y_slope - with_y * fit.p.y) + square(fit.q.y_slope - with_y * fit.q.y));
  const double a = usual * all.shots.error.horizontal.radians() * all.shots.angle_deviation();
  constexpr double second_order = 0.2;  // what is left with the pattern in the middle
  const double lopsidedness = second_order + (abs(fit.centre.x) + fit.deviation_of(&crossing::x)) /
                                                 (a * fit.centre.lever + tiny_divisor);
  const auto typical_for = [&](const vec& half) {
    const double y =
        smaller(half.y + abs(fit.centre.y) + abs(fit.centre.y_bend) * square(half.z), usual * y_deviation);
    return typical_hit{smaller(a, (half.x + abs(fit.centre.x)) / fit.centre.lever),
                       abs(fit.centre.y_slope) + free_slope + abs(with_y) * y, lopsidedness};
  };
  const auto finish = [&](const auto& outline) -> estimate {
    const vec half = outline.half_size();
    if (!is_one_passage(all, *section, shape, half.z, trials.drag_rate())) return {};
    return estimate_from(*section, all.shots, outline, typical_for(half),
                         [&](const vec& way, double sideways) { return trials.error_along(way, sideways); });
  };
  if (shape.kind != target_shape::form::box) return finish(round_outline{*section, shape});
  return finish(box_outline{*section, shape, typical_for({shape.radius / 2, 0, 0}).a});
}

/// An estimate with a larger error is dropped. tests/spread checks what this leaves, on random problems.
inline constexpr double most_chance_error = 0.005;

template <any_flight Flight>
result<double> open_chance(const pattern<Flight>& all, const target_shape& shape) {
  if constexpr (Flight::physics_type::law_is_exact) {
    const estimate quick = estimate_by(linear_trials{all}, all, shape);
    if (is_within(quick.error, most_chance_error)) return quick.chance;
  }
  const estimate flown = estimate_by(flown_trials{all}, all, shape);
  if (is_within(flown.error, most_chance_error)) return flown.chance;
  return sampled_chance(all, shape);
}

}  // namespace arcshot::detail
