// The fast path: a guess, one to three flights by quadrature or closed form, and a check of the arc.
// It is written once for one aim and for SIMD lanes of them.
#pragma once

#include "../flight/drag_flights.hpp"
#include "bounds.hpp"
#include "flat_fire.hpp"
#include "guess.hpp"
#include "newton.hpp"
#include "vacuum.hpp"

namespace arcshot::detail {

/// Whether a problem is one for Newton's method: the target is clear of the gun, the numbers are
/// ordinary enough that rounding stays far below the tolerance, and a `high` arc has gravity to come down by.
template <real Real, moving_target<Real> Target>
ARCSHOT_INLINE mask<Real> is_ordinary(const problem<Real, Target>& task, mask<Real> high) {
  const Real distance_squared = length_squared(start_of(task.target).position);
  return distance_squared > square(Real(2) * task.barrel_time * task.speed + Real(1e-3F) * task.tolerance) &&
         distance_squared < square(task.tolerance * Real(1 / problem<Real, Target>::rounding)) &&
         (!high || task.law.gravity > Real(1e-9F));
}

template <real Real, moving_target<Real> Target>
ARCSHOT_INLINE fast_result<Real> with_arc_checked(const problem<Real, Target>& task,
                                                  const newton_result<Real>& found, mask<Real> leaving) {
  const Real distance = task.speed * found.hit.time;
  const mask<Real> measurable =
      distance * Real(problem<Real, Target>::rounding) < Real(0.5F) * task.allowance(distance);
  fast_result<Real> answer{found.hit,
                           found.found && measurable && is_wanted_arc(task, found.hit.time, leaving),
                           found.falls_short};
  // A path may turn back toward the gun where nothing shows it.
  if (any(answer.out_of_range))
    answer.out_of_range = std::same_as<Target, steady_target<Real>>
                              ? answer.out_of_range && has_two_arcs(task, task.max_time)
                              : Real(0) > Real(1);
  return answer;
}

/// One over about the longest path that the weapon's speed alone gives a shot.
template <real Real, moving_target<Real> Target>
ARCSHOT_INLINE Real per_coast(const problem<Real, Target>& task) {
  const Real per_speed = Real(1) / task.speed;
  return Real(0.5F) * task.law.gravity * square(per_speed) + task.law.air_friction * Real(1 / 6.F) +
         per_speed / task.max_time;
}

template <real Real, moving_target<Real> Target>
ARCSHOT_INLINE fast_result<Real> aim_with_drag(const problem<Real, Target>& task, mask<Real> high,
                                               mask<Real> wanted) {
  const mask<Real> none = Real(0) > Real(1);
  const guess<Real> start = first_guess(task, high);
  mask<Real> beyond = none;
  if (!all(start.in_range)) {
    beyond = wanted && is_beyond_reach(task);
    wanted = wanted && !beyond;
    if (!any(wanted)) return {{}, none, beyond};
  }
  newton_result<Real> found;
  if (any(task.law.air_friction > Real(0))) {
    // Lanes share their panels' size, and it must not depend on a neighbour's target.
    const Real distance = length(start_of(task.target).position);
    Real per_extent = per_coast(task);
    if (const mask<Real> farther = per_extent * distance > Real(1); any(farther)) {
      if constexpr (scalar<Real>) {
        per_extent = 1 / distance;
      } else {
        wanted = wanted && !farther;
      }
    }
    drag_flights<Real> flights{{},
                               task.law,
                               task.barrel_time,
                               limits_for(first_lane(Real(0.05F) * task.tolerance * per_extent)),
                               all(high)};
    found = newton_fixed_speed(flights, task, start.velocity,
                               select(wanted, drag_end<Real>{start.h, start.time}, drag_end<Real>{}), high,
                               wanted);
  } else {
    const linear_flights<Real> flights{{}, task.law, task.barrel_time};
    found = newton_fixed_speed(flights, task, start.velocity, start.time, high, wanted);
  }
  fast_result<Real> answer = with_arc_checked(task, found, high);
  answer.out_of_range = answer.out_of_range || beyond;
  return answer;
}

template <real Real, moving_target<Real> Target>
ARCSHOT_INLINE fast_result<Real> aim_smoothly(const problem<Real, Target>& task, mask<Real> high,
                                              mask<Real> wanted) {
  const mask<Real> none = Real(0) > Real(1);
  wanted = wanted && is_ordinary(task, high);
  if (!any(wanted)) return {{}, none, none};
  if constexpr (std::same_as<Target, steady_target<Real>>) {
    if (all(task.law.air_friction + task.law.linear_drag == Real(0)))
      return aim_in_vacuum(task, high, wanted);
    if (const flat_fire<Real> shot{task}; all(!wanted || (!high && shot.is_accurate())))
      return shot.aim(wanted);
  }
  return aim_with_drag(task, high, wanted);
}

}  // namespace arcshot::detail
