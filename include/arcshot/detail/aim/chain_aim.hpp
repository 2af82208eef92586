// The fast path under a force, at a fixed speed: Newton's method on a `panel_chain`.
#pragma once

#include "../flight/panel_chain.hpp"
#include "smooth.hpp"

namespace arcshot::detail {

/// On the low arc, lift acts as less gravity. Drag wears it down along the flight.
template <real Real>
ARCSHOT_INLINE guess<Real> guess_with_lift(const problem<Real>& task, const vec3<Real>& lift,
                                           mask<Real> high) {
  constexpr float least_lift = 0.01F;  // of gravity: any less is within the guess's own error
  if (all(high || length_squared(lift) <= square(Real(least_lift) * task.law.gravity)))
    return first_guess(task, high);
  constexpr float wear_share = 0.46F;  // a third for flat fire, and this is the best for the golf benchmark
  const Real wear = task.law.air_friction * length(task.target.start.position);
  vec3<Real> lifting = task.law.rise * task.law.gravity -
                       lift * select(high, Real(0), Real(1) / (Real(1) + Real(wear_share) * wear));
  problem<Real> lifted = task;
  lifted.law.gravity = length(lifting);
  lifted.law.rise = lifting / (lifted.law.gravity + Real(1e-30F));
  return first_guess(lifted, high);
}

template <real Real>
ARCSHOT_INLINE chain_launch<Real> launch_for_chain(const problem<Real>& task, const vec3<Real>& muzzle,
                                                   const vec3<Real>& lift, Real boost, Real final_boost) {
  return {muzzle,           task.inherited_velocity, lift, task.speed, boost, final_boost,
          task.barrel_time, task.law.air_friction};
}

/// It may fail, but what it finds is the hit on the arc that was asked for.
template <real Real, force Force>
ARCSHOT_NOINLINE fast_result<Real> aim_by_chain(const motion& law, const Force& push,
                                                const problem<Real>& task, const chain_launch<Real>& launch,
                                                mask<Real> high, mask<Real> wanted) {
  constexpr int most_passes = 6;  // of halving panels: a corner that the force does not name takes about four
  constexpr float check_share = 0.5F;    // of the tolerance: the rest is for the error of the check itself
  constexpr float most_settling = 2.5F;  // A fall that has settled for longer takes too many rounds.
  const mask<Real> none = Real(0) > Real(1);
  guess<Real> start = guess_with_lift(task, launch.lift, high);
  wanted = wanted && start.in_range && is_ordinary(task, high) && start.time < Real(2) * task.max_time &&
           start.time * task.law.settling_rate() < Real(most_settling);
  if (!any(wanted)) return {{}, none, none};
  panel_chain<Real, Force> chain{law, push, launch};
  // The low arc's guess has the weapon's speed already.
  vec3<Real> velocity = any(high) ? start.velocity * (task.speed / length(start.velocity)) : start.velocity;
  newton_result<Real> found{{{}, start.time, {}}, wanted, none};
  for (int pass = 1;; ++pass) {
    // A lane that is not wanted flies for no time, so that it asks for no panels.
    found = newton_fixed_speed(chain, task, velocity, select(wanted, found.hit.time, Real(0)), high, wanted);
    wanted =
        found.found && crosses_clearly(found.hit.direction,
                                       task.target.at(found.hit.time).velocity - found.hit.impact_velocity,
                                       Real(estimate_error));
    if (!any(wanted)) return {{}, none, none};
    velocity = found.hit.direction * task.speed;
    found.found =
        chain.confirm(velocity + task.inherited_velocity, found.hit.time,
                      task.target.at(found.hit.time).position, task.tolerance * Real(check_share), wanted);
    if (chain.is_full()) return {{}, none, none};
    if (all(found.found || !wanted) || pass == most_passes) break;
  }
  if constexpr (may_jump<Force>) found.found = found.found && !chain.has_jump();
  found.falls_short = none;
  return with_arc_checked(task, found, high);
}

}  // namespace arcshot::detail
