// The fast path for a step rule with air friction: a low arc that one panel holds, and the cap leaves alone.
#pragma once

#include "../flight/drag_ticks.hpp"
#include "smooth.hpp"

namespace arcshot::detail {

/// It finds a hit, or leaves the aim undecided.
ARCSHOT_NOINLINE inline fast_result<double> aim_low_by_sums(const engine_rule& rule, const motion& law,
                                                            const problem<double>& task) {
  if (!is_ordinary(task, false)) return {};
  const guess<double> start = guess_low(task);
  const tick_law tick{rule, law};
  drag_ticks flights{tick, law, task.barrel_time};
  const vec likely = start.velocity + task.inherited_velocity;
  if (!start.in_range || !flights.is_accurate(likely, start.time, task.tolerance) ||
      !flights.stays_under_cap(likely, {}))
    return {};
  const newton_result<double> found =
      newton_fixed_speed<double>(flights, task, start.velocity, start.time, false, true);
  const air_solution<double>& hit = found.hit;
  const vec launch = hit.direction * task.speed + task.inherited_velocity;
  return {hit,
          found.found && flights.is_accurate(launch, hit.time, task.tolerance) &&
              flights.stays_under_cap(launch, hit.impact_velocity) &&
              with_arc_checked(task, found, false).found,
          false};
}

}  // namespace arcshot::detail
