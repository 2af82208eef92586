// Flights with air friction, from the integrals of quadrature.hpp, whose symbols are used here.
#pragma once

#include "../math/exponential.hpp"
#include "arrival.hpp"
#include "quadrature.hpp"

namespace arcshot::detail {

/// Where a flight ends: at `h` exactly, which is at about `time`.
template <real Real>
struct drag_end {
  Real h;
  Real time;
};

template <real Real>
ARCSHOT_INLINE drag_end<Real> select(const mask<Real>& condition, const drag_end<Real>& yes,
                                     const drag_end<Real>& no) {
  return {select(condition, yes.h, no.h), select(condition, yes.time, no.time)};
}

/// A vector in the plane of a flight, as multiples of the launch's level part and of the unit vector `rise`.
template <real Real>
struct planar {
  Real level;
  Real rise;
};

/// Apart from scaling the position by `position_sensitivity`, a change of the launch acts only through the
/// drag, and so only through two numbers: `level` . change and `rise` . change.
template <real Real>
struct drag_arrival : arrival<Real> {
  /// What one unit of either number does at the same time of flight.
  struct effect {
    planar<Real> position;
    planar<Real> velocity;
    Real h;
  };

  vec3<Real> level;  ///< The level part of the launch velocity.
  vec3<Real> rise;
  Real level_squared;
  effect by_level;
  effect by_rise;
  Real h;
  Real e;
  Real drag_rate;
  Real speed;        ///< Of the launch.
  Real curvature;    ///< From 0 in vacuum to 1: how far from linear the flight is in its launch.
  Real rough_error;  ///< How far a rough flight may be off.

  [[nodiscard]] ARCSHOT_INLINE vec3<Real> correction(const vec3<Real>& miss) const {
    // A 2 x 2 system gives the two numbers of the change. What they do not explain is the launch's own.
    const Real ll = this->position_sensitivity + level_squared * by_level.position.level;
    const Real lr = level_squared * by_rise.position.level;
    const Real rl = by_level.position.rise;
    const Real rr = this->position_sensitivity + by_rise.position.rise;
    const Real scale = Real(1) / (this->position_sensitivity * (ll * rr - lr * rl));
    const Real level_miss = dot(level, miss);
    const Real rise_miss = dot(rise, miss);
    const Real first = rr * level_miss - lr * rise_miss;
    const Real second = ll * rise_miss - rl * level_miss;
    return miss / this->position_sensitivity -
           combined(by_level.position, first, by_rise.position, second) * scale;
  }

  [[nodiscard]] ARCSHOT_INLINE vec3<Real> combined(const planar<Real>& a, Real of_a, const planar<Real>& b,
                                                   Real of_b) const {
    return level * (a.level * of_a + b.level * of_b) + rise * (a.rise * of_a + b.rise * of_b);
  }

  [[nodiscard]] ARCSHOT_INLINE drag_end<Real> end_after(const vec3<Real>& change, Real wait) const {
    // H grows about exponentially.
    const Real lapse = clamped(drag_rate * wait, Real(-1), Real(3));
    const Real later = e * wait * (Real(1) + lapse * (Real(0.5F) + lapse * Real(0.16F)));
    return {
        larger(h + later + by_level.h * dot(level, change) + by_rise.h * dot(rise, change), h * Real(0.1F)),
        this->time + wait};
  }

  [[nodiscard]] ARCSHOT_INLINE vec3<Real> velocity_after(const vec3<Real>& change, Real wait) const {
    return this->now.velocity + change * this->velocity_sensitivity +
           combined(by_level.velocity, dot(level, change), by_rise.velocity, dot(rise, change)) +
           this->acceleration * wait;
  }

  /// The second-order terms: the launch's own, and those that it shares with the wait.
  [[nodiscard]] ARCSHOT_INLINE Real error_bound(const vec3<Real>& change, Real wait) const {
    const Real turn = length(change) * (Real(1) / speed);
    const Real pace = abs(wait) * (Real(1) / this->time + drag_rate);
    return curvature * this->position_sensitivity * speed * (turn * (turn + pace) + pace * square(pace)) +
           rough_error;
  }
};

/// `fly` ends at a given H. That takes one panel for most low arcs, where ending at a given time takes three.
template <real Real>
struct drag_flights : formula_flights {
  still_air<Real> law;
  Real barrel_time;  ///< As in `linear_flights`.
  const panel_limits& limits;
  /// Whether the next flight starts from a guess too poor to be the answer, so that a rough one will do.
  bool is_rough = false;

  /// Enough for a vertical shot at a million times its terminal speed.
  static constexpr int most_panels = 400;

  [[nodiscard]] ARCSHOT_INLINE drag_arrival<Real> fly(const vec3<Real>& velocity, drag_end<Real> end) {
    quadrature<Real> sums{law, velocity};
    Real error(0);
    if (!all(sums.fits(end.h, limits))) [[unlikely]] {
      sums = in_panels(sums, is_rough ? rough_limits : limits, end.h);
      if (is_rough)
        error = constant<Real>(8 * rough_limits.relative_error) * sums.launch_speed * sums.t.value;
    } else {
      sums.add_panel(end.h, end.time, limits);
    }
    is_rough = false;
    return arrive(velocity, sums, error);
  }

  ARCSHOT_NOINLINE static quadrature<Real> in_panels(quadrature<Real> sums, const panel_limits& limits,
                                                     Real left) {
    for (int panel = 0; panel < most_panels && any(left > Real(0)); ++panel) {
      const Real span = smaller(left, sums.longest_panel(limits));
      sums.add_panel(span, limits);
      left -= span;
    }
    return sums;
  }

  [[nodiscard]] ARCSHOT_INLINE drag_arrival<Real> arrive(const vec3<Real>& velocity,
                                                         const quadrature<Real>& sums,
                                                         Real error = Real(0)) const {
    const Real velocity_sensitivity = sums.per_e;
    const Real position_sensitivity = barrel_time + sums.a.value;
    const Real rate = sums.e_rate() * velocity_sensitivity;
    const Real rising = (sums.launch_rise - law.gravity * sums.h) * velocity_sensitivity;
    const state<Real> now{velocity * position_sensitivity - law.rise * (law.gravity * sums.b.value),
                          sums.level * velocity_sensitivity + law.rise * rising};
    // The slopes are at the same H, where the changed flight is `t` seconds on; take those seconds back.
    const auto effect = [&](Real q, Real t, Real a, Real b) {
      const Real faster = rate * t - Real(0.5F) * q * square(velocity_sensitivity);
      return typename drag_arrival<Real>::effect{
          {a - velocity_sensitivity * t, sums.launch_rise * a - law.gravity * b - rising * t},
          {velocity_sensitivity * faster, rising * faster + law.gravity * t},
          -sums.e * t};
    };
    return {
        {sums.t.value, now, law.acceleration(now.velocity, rate), position_sensitivity, velocity_sensitivity},
        sums.level,
        law.rise,
        sums.level_squared,
        effect(sums.q.by_level, sums.t.by_level, sums.a.by_level, sums.b.by_level),
        effect(sums.q.by_rise, sums.t.by_rise, sums.a.by_rise, sums.b.by_rise),
        sums.h,
        sums.e,
        rate,
        sums.launch_speed + Real(1e-30F),
        Real(1) - velocity_sensitivity,
        error};
  }
};

}  // namespace arcshot::detail
