// The hit chance in open air: by the quickest of three methods that is sure of its answer.
#pragma once

#include <array>
#include <concepts>
#include <optional>

#include "one_passage.hpp"
#include "sampling.hpp"
#include "section_chance.hpp"

namespace arcshot::detail {

/// A chance, and about how far off the polynomials behind it may make it.
struct estimate {
  double chance = 0;
  double error = 1;
};

/// `trial_error(way, a)` is what the trial shots themselves may be off by, along a unit vector.
template <class Outline, std::invocable<vec, double> TrialError>
estimate estimate_from(const cross_section& section, const scatter& shots, const Outline& outline,
                       const typical_hit& typical, TrialError trial_error) {
  const smooth_scale scale_of{section.fit.centre, outline};
  const double chance = section_integral{section, shots, outline, scale_of}.chance();
  const crossing_fit& fit = section.fit;
  const vec half = outline.half_size();
  const double horizontal = fit.centre.lever * shots.error.horizontal.radians() * shots.angle_deviation();
  const double x_scale = scale_of(horizontal + fit.deviation_of(&crossing::x));
  const double y_scale = scale_of(fit.deviation_of(&crossing::y));

  // An error either shifts the shots, or makes the target larger or smaller.
  const double x_shift =
      section.error.x + trial_error(section.frame.east, typical.a) + abs(section.x_droop) * square(typical.a);
  const double y_shift = section.error.y + trial_error(section.frame.north, typical.a);
  const double bend = abs(fit.centre.y_bend) + abs(section.x_bend);
  const double slope_error = section.error.y_slope +
                             abs(section.roll) * typical.a * smaller(typical.lopsidedness, 1.0) +
                             4 * bend * abs(section.y_twist) * square(half.z) * half.z;
  const double y_growth = outline.y_error(typical) + half.z * slope_error;
  const double x_growth =
      outline.x_error() + half.x * (square(typical.a) / 3 + square(shots.error.speed) / 2);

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
                         by_growth(x_growth, x_scale, half.x),
                         by_growth(y_growth, y_scale, smaller(half.y, 2 * outline.inner_radius())),
                         least * angles};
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
  if (shape.kind != target_shape::form::box) return finish(round_outline{*section, shape, a});
  return finish(box_outline{*section, shape, typical_for({shape.radius / 2, 0, 0}).a});
}

/// An estimate with a larger error is dropped. bench/fits/hit_chances.cpp checks what this leaves.
inline constexpr double most_chance_error = 0.005;

template <any_flight Flight>
result<double> open_chance(const pattern<Flight>& all, const target_shape& shape) {
  if constexpr (!Flight::physics_type::has_force) {
    const estimate quick = estimate_by(linear_trials{all}, all, shape);
    if (is_within(quick.error, most_chance_error)) return quick.chance;
  }
  const estimate flown = estimate_by(flown_trials{all}, all, shape);
  if (is_within(flown.error, most_chance_error)) return flown.chance;
  return sampled_chance(all, shape);
}

}  // namespace arcshot::detail
