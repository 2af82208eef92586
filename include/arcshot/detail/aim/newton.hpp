// Newton's method on the launch direction and the flight time together.
#pragma once

#include <concepts>

#include "../flight/arrival.hpp"
#include "problem.hpp"

namespace arcshot::detail {

template <real Real>
struct unit_vector {
  vec3<Real> direction;
  Real excess;  ///< Its length over the expected one, less 1.
};

/// Near the expected length, as it is once an aim has nearly converged, a series saves the square root, and
/// the division need not wait for the vector.
template <real Real>
ARCSHOT_INLINE unit_vector<Real> unit_and_excess(const vec3<Real>& vector, Real expected) {
  const Real scale = Real(1) / expected;
  const Real squared = length_squared(vector) * square(scale);
  const Real over = squared - Real(1);
  if (scalar<Real> && all(abs(over) < Real(1e-5F)))
    return {vector * (scale + (scale * over) * (Real(0.375F) * over - Real(0.5F))), Real(0.5F) * over};
  const Real size = sqrt(squared);
  return {vector * (scale / (size + Real(1e-30F))), size - Real(1)};
}

/// What one trial flight says about the launches that meet the target a little sooner or later. To hit after
/// a further wait w, the shot needs the velocity (v0 + v1 w + v2 w^2 / 2) / (1 + growth w). In vacuum that is
/// exact.
template <real Real>
struct local_model {
  Real growth;
  vec3<Real> v0, v1, v2;

  /// `velocity` is the trial's own launch, and `target` is at the trial's time.
  template <std::derived_from<arrival<Real>> Arrival>
  ARCSHOT_INLINE local_model(const Arrival& trial, const vec3<Real>& velocity, const kinematics<Real>& target)
      : growth{trial.velocity_sensitivity * (Real(1) / trial.position_sensitivity)},
        v0{velocity + trial.correction(target.position - trial.now.position)},
        v1{velocity * growth + trial.correction(target.velocity - trial.now.velocity)},
        v2{trial.correction(target.acceleration - trial.acceleration)} {}

  /// The velocity needed, times 1 + growth w.
  [[nodiscard]] ARCSHOT_INLINE vec3<Real> scaled_launch(Real wait) const {
    return v0 + (v1 + v2 * (wait * Real(0.5F))) * wait;
  }
};

template <real Real>
struct newton_result {
  air_solution<Real> hit;
  mask<Real> found;
  /// It settled on the best time there is nearby, and even that needs a faster shot.
  mask<Real> falls_short;
};

/// About the share by which a Jacobian is off if it leaves out how the force responds to the launch.
inline constexpr float estimate_error = 0.35F;

/// Whether a target crosses the front so squarely that a Jacobian with this error still tells which way.
template <real Real>
ARCSHOT_INLINE mask<Real> crosses_clearly(const vec3<Real>& normal, const vec3<Real>& closing,
                                          Real jacobian_error) {
  return square(dot(normal, closing)) >=
         square(jacobian_error) * length_squared(normal) * length_squared(closing);
}

/// This looks for a time at which the target enters the front of the shots,
/// or leaves it if `leaving`; a low arc enters and a high arc leaves. It may fail, but what it finds
/// is a hit.
template <real Real, moving_target<Real> Target, std::semiregular End, flight_family<Real, End> Flights>
ARCSHOT_INLINE newton_result<Real> newton_fixed_speed(Flights& flights, const problem<Real, Target>& task,
                                                      vec3<Real> velocity, End end, mask<Real> leaving,
                                                      mask<Real> wanted) {
  constexpr int most_flights = 12;
  constexpr float near_root = 0.004F;  // the series then leaves two millionths of the wait
  const Real speed_squared = square(task.speed);
  const Real side = select(leaving, Real(-1), Real(1));
  const mask<Real> none = Real(0) > Real(1);
  newton_result<Real> best{{}, none, none};
  for (int flight = 0; flight < most_flights; ++flight) {
    auto trial = flights.fly(velocity + task.inherited_velocity, end);
    kinematics<Real> target = task.target.at(trial.time);

    // The launch of the local model must have the weapon's speed: to second order, a w^2 + 2 b w + c = 0.
    local_model<Real> model{trial, velocity, target};
    const auto& [growth, v0, v1, v2] = model;
    const Real a = length_squared(v1) - speed_squared * square(growth) + dot(v0, v2);
    const Real b = dot(v0, v1) - speed_squared * growth;
    const Real c = length_squared(v0) - speed_squared;
    const Real discriminant = b * b - a * c;
    const mask<Real> crosses = discriminant > Real(0);
    Real whole_wait;
    if (scalar<Real> && all(abs(a * c) < Real(near_root) * square(b) && side * b < Real(0))) {
      // Two terms of the root's series need no square root.
      const Real per_b = Real(1) / b;
      const Real first = Real(-0.5F) * c * per_b;
      whole_wait = first - (Real(0.5F) * a * per_b) * square(first);
    } else {
      // With no root, go to where the least speed is needed.
      whole_wait =
          select(crosses, c, -b) / (select(crosses, side * sqrt(abs(discriminant)) - b, a) + Real(1e-30F));
    }
    const Real wait = clamped(whole_wait, Real(-0.5F) * trial.time, trial.time);

    vec3<Real> needed = model.scaled_launch(wait);
    const Real expected = task.speed * (Real(1) + growth * wait);
    auto [direction, stretch] = unit_and_excess(needed, expected);
    vec3<Real> change = direction * task.speed - velocity;
    const Real excess = trial.position_sensitivity * expected * stretch;
    const Real error_bound = trial.error_bound(change, wait);
    constexpr float direction_error = 1e-5F;  // radians
    // A tiny flight gets a tolerance to match, so that its direction means something.
    const Real allowed = smaller(Real(0.5F) * task.allowance(trial.position_sensitivity * task.speed),
                                 Real(direction_error) * trial.position_sensitivity * task.speed);

    // A prediction may stand as the answer only if both the flight and the target follow it.
    constexpr bool predicts = decltype(trial)::predicts && std::same_as<Target, steady_target<Real>>;
    // A target that only grazes the front is hit too, on both arcs.
    mask<Real> hits = wanted && (crosses || a > Real(0));
    if constexpr (predicts) {
      hits = hits && abs(excess) + error_bound <= allowed;
    } else {
      constexpr float same_time = 1e-4F;  // of the time: two hits this close are a graze
      hits = hits && flight > 0 &&
             (!crosses || side * b < Real(0) || abs(wait) < Real(same_time) * trial.time) &&
             length(target.position - trial.now.position) + trial.error <= allowed;
    }
    if (any(hits)) {
      air_solution<Real> hit =
          predicts ? air_solution<Real>{direction, trial.time + wait, trial.velocity_after(change, wait)}
                   : air_solution<Real>{velocity / task.speed, trial.time, trial.now.velocity};
      best.hit = {select(hits, hit.direction, best.hit.direction), select(hits, hit.time, best.hit.time),
                  select(hits, hit.impact_velocity, best.hit.impact_velocity)};
      best.found = best.found || hits;
      if (all(hits)) break;
    }
    constexpr double rough = 0.1;  // more than differences of flights ever err by
    // A rough Jacobian cannot tell whether the target gets into range at all.
    if constexpr (!decltype(trial)::predicts)
      if (!crosses && trial.jacobian_error > rough && flight > 0) break;
    constexpr float upward = 0.1F;      // the sine of 6 degrees
    constexpr float short_wait = 0.1F;  // of the time: the local model holds within it
    // A target below the front may seem to stand off while the front is still on its way down to it.
    const mask<Real> falls_short =
        wanted && !crosses && dot(direction, task.law.rise) > Real(upward) && a > Real(0) &&
        abs(wait) < Real(short_wait) * trial.time &&
        excess > Real(4) * (error_bound + task.allowance(trial.position_sensitivity * task.speed) +
                            trial.position_sensitivity * length(v2) * square(wait));
    best.falls_short = best.falls_short || falls_short;
    // A NaN fails this test too.
    wanted = wanted && !hits && !falls_short && trial.time + wait < Real(2) * task.max_time;
    if (!any(wanted)) break;
    velocity = direction * task.speed;
    end = select(wanted, trial.end_after(change, wait), End{});
  }
  return best;
}

}  // namespace arcshot::detail
