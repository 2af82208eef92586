// First guesses for the goals of free_goals.hpp. A poor guess costs time, never correctness.
#pragma once

#include <cmath>

#include "guess.hpp"

namespace arcshot::detail {

/// As those of guess.hpp, by bench/fits/guesses.cpp.
namespace fitted {
// Drag flattens the launch with the least speed,
inline constexpr double least_level = 0.12;  ///< at a level target,
inline constexpr double least_slope = 0.2;   ///< and more so up a slope.
// The farthest shot, for drag at launch of up to 500 times gravity:
inline constexpr double far_drag = 1.72;       ///< How drag shortens it,
inline constexpr double far_linear = 1.3;      ///< linear drag more than air friction,
inline constexpr double far_slope = 0.04;      ///< and more so up a slope.
inline constexpr double far_flatter = 0.13;    ///< How drag lowers the barrel,
inline constexpr double far_flattest = 0.018;  ///< to second order.
inline constexpr double far_turn = 0.21;       ///< How drag adds to the H of `quadrature`,
inline constexpr double far_turn_below = 0.3;  ///< and more so down a slope.
}  // namespace fitted

/// Flat fire through drag is a flight in vacuum, of some duration A, under a stronger gravity. With x the
/// logarithm of how much drag slows the shot, the three factors are each 1 at x = 0.
struct flat_fire_estimate {
  double level;    ///< The target's level distance,
  double height;   ///< and its height.
  double gravity;  ///< Downward; never quite zero.
  double x;
  double drop;   ///< The fall, over that in vacuum: 2 (e^2x - 1 - 2x) / (2x)^2
  double lapse;  ///< The flight time over A: (e^x - 1) / x
  double turn;   ///< The H of `quadrature` over A: (e^2x - 1) / 2x

  /// The A^2 of the launch with the least speed. Drag favours a flatter one, by a fitted factor.
  [[nodiscard]] double least_speed_guess() const {
    const double distance = sqrt(square(level) + square(height)) + 1e-100;
    return 2 * distance /
           (abs(gravity * drop) *
            square(1 + x * (fitted::least_level + fitted::least_slope * larger(height / distance, -0.6))));
  }
};

/// `goal.guess(estimate)` gives A^2, or a number that is not positive if it cannot.
template <class Goal>
ARCSHOT_INLINE guess<double> guess_freely(const problem<double>& task, const vec& up, const Goal& goal) {
  const double gravity = task.law.gravity * dot(task.law.rise, up) + 1e-30;
  vec place = task.target.start.position;
  double x = task.law.air_friction * length(place);
  for (int pass = 0;; ++pass) {
    x = smaller(x, 4.0);
    const auto remainder = exp_remainder<double>(2 * x);
    const double turn = 1 + 2 * x * remainder;
    const double height = dot(place, up);
    const flat_fire_estimate shot{length(place - up * height),
                                  height,
                                  gravity,
                                  x,
                                  2 * remainder,
                                  2 * turn / (1 + sqrt(1 + 2 * x * turn)),
                                  turn};
    const double wanted = goal.guess(shot);
    const double reach =
        smaller(sqrt(wanted > 0 ? wanted : shot.least_speed_guess()) + 1e-9, task.max_time / shot.lapse);
    const double time = reach * shot.lapse;
    const double fall = task.law.gravity * remainder * square(reach);
    place = task.target.at(time).position - task.inherited_velocity * reach;
    if (pass == 1 || task.law.drag_rate(1) == 0)
      return {(place + task.law.rise * fall) / reach, time, reach * turn, true};
    // A parabola that rises s above its chord is about sqrt(chord^2 + 4.6 s^2) long, and s is a quarter of
    // the fall.
    x = task.law.air_friction * sqrt(length_squared(place) + 0.29 * square(fall) / shot.drop);
    if (task.law.linear_drag > 0) x += 0.8 * log1p(task.law.linear_drag * time);
  }
}

/// In vacuum, all shots stay within the parabola |place| + height = speed^2 / gravity, and the one that
/// touches it halves the angle between up and that place.
///
/// The line runs from `base` through the problem's target, and `share` becomes how far along it the guess
/// gets.
inline guess<double> guess_farthest(const problem<double>& task, const vec& base, double speed_cap,
                                    double& share) {
  const still_air<double>& law = task.law;
  const vec way = task.target.start.position - base;
  const double speed = smaller(task.speed, speed_cap);
  const double gravity = law.gravity + 1e-9;
  const double vacuum_range = square(speed) / gravity;
  const double drag =
      fitted::far_drag * (law.air_friction + fitted::far_linear * law.linear_drag / speed) * vacuum_range +
      1e-9;
  const double along = dot(way, law.rise);
  double sine = along / (length(way) + 1e-100);  // of the slope up to the place
  double strain = 0;
  vec place;
  for (int pass = base == vec{} ? 1 : 0; pass < 2; ++pass) {
    const double drag_on_slope = drag / larger(1 + sine, 0.01);
    strain = log1p(drag_on_slope);
    const double left =
        vacuum_range * strain / drag_on_slope / (1 + fitted::far_slope * smaller(strain, 8.0) * sine) -
        dot(base, law.rise);
    const double spare = larger(square(left) - length_squared(base), 0.0);
    share = spare /
            (left * along +
             sqrt(square(left * along) + larger(length_squared(way) - square(along), 0.0) * spare) + 1e-100);
    place = base + way * smaller(share, 1e20);
    sine = clamped(dot(place, law.rise) / (length(place) + 1e-100), -0.99, 1.0);
  }
  const double lift =
      1 / (1 + (fitted::far_flatter + fitted::far_flattest * strain) * strain * (1 + sine) * sqrt(1 + sine));
  const double turn = 1 + fitted::far_turn * strain * (1 - sine) * sqrt(1 - sine) *
                              (1 - fitted::far_turn_below * strain * smaller(sine, 0.0));
  const double time = sqrt(2 * length(place) / gravity) + 1e-9;
  const double cut = smaller(1.0, task.max_time / time);
  return {normalized(normalized(place, law.rise) + law.rise * lift, law.rise) * task.speed, cut * time,
          cut * turn * speed / gravity * sqrt(2 / (1 + sine)), true};
}

}  // namespace arcshot::detail
