// The end of a trial flight, and how it would move if the launch changed: what aiming needs to know.
//
// All of it is in the frame of the air. A family of flights has `fly(launch air velocity, end)`, where the
// end is a time or something that grows with time. It returns an arrival that also has:
//
//   correction(miss)              the change of launch velocity that moves the position by `miss`
//   end_after(change, wait)       the end that is `wait` seconds later, for the changed launch
//   velocity_after(change, wait)
//   error_bound(change, wait)     how far the first-order prediction of the position may be off
#pragma once

#include <concepts>

#include "../math/exponential.hpp"
#include "motion.hpp"

namespace arcshot::detail {

template <real Real>
struct arrival {
  Real time = Real(0);
  state<Real> now;
  vec3<Real> acceleration;
  /// s: how far the position moves for each m/s of a sideways change in the launch
  Real position_sensitivity = Real(0);
  /// The rate at which that grows: the share of such a change that drag has left.
  Real velocity_sensitivity = Real(0);

  /// Whether an answer may rest on `error_bound`. If not, only a flight confirms an answer.
  static constexpr bool predicts = true;
  // What a flight that is only as accurate as was asked of it has in place of these.
  static constexpr double error = 0;
  static constexpr double jacobian_error = 0;
};

template <class Flights, class Real = double, class End = Real>
concept flight_family = requires(Flights& flights, vec3<Real> velocity, End end) {
  { flights.fly(velocity, end) } -> std::derived_from<arrival<Real>>;
  { flights.fly(velocity, end).correction(velocity) } -> std::same_as<vec3<Real>>;
};

/// What flights from a formula have in common. `shooting_flights` says what each member is for.
struct formula_flights {
  static constexpr bool is_one_to_one = true;
  static constexpr void set_accuracy(double /*tolerance*/, double /*jacobian_error*/) {}
  static constexpr void follow_newton(bool /*uses_secants*/) {}
  [[nodiscard]] static constexpr const failure* broken() { return nullptr; }
};

/// An arrival that any change of the launch moves in that change's own direction.
template <real Real>
struct isotropic_arrival : arrival<Real> {
  [[nodiscard]] vec3<Real> correction(const vec3<Real>& miss) const {
    return miss / this->position_sensitivity;
  }
  [[nodiscard]] Real end_after(const vec3<Real>& /*change*/, Real wait) const { return this->time + wait; }
  [[nodiscard]] vec3<Real> velocity_after(const vec3<Real>& change, Real wait) const {
    return this->now.velocity + change * this->velocity_sensitivity + this->acceleration * wait;
  }
};

template <real Real>
struct linear_arrival : isotropic_arrival<Real> {
  Real drag;

  /// The third-order terms, doubled. In vacuum there are none.
  [[nodiscard]] Real error_bound(const vec3<Real>& change, Real wait) const {
    if (all(drag == Real(0))) return Real(0);
    const Real lapse = drag * abs(wait);
    return lapse * abs(wait) * (Real(1) + lapse) *
               length(change * this->velocity_sensitivity + this->acceleration * wait / Real(3)) +
           select(lapse > Real(1), Real(1e30F), Real(0));
  }
};

/// Flights in vacuum or with linear drag, in closed form.
template <real Real>
struct linear_flights : formula_flights {
  still_air<Real> law;
  Real barrel_time;  ///< s: the shot starts this much of its launch velocity ahead, as at the end of a barrel

  [[nodiscard]] ARCSHOT_INLINE linear_arrival<Real> fly(const vec3<Real>& velocity, Real time) const {
    const auto [decay, once, twice] = relax(law.linear_drag, time);
    const vec3<Real> gravity = law.rise * -law.gravity;
    const Real position_sensitivity = barrel_time + once;
    const state<Real> now{velocity * position_sensitivity + gravity * twice,
                          velocity * decay + gravity * once};
    return {{{time, now, law.acceleration(now.velocity, law.linear_drag), position_sensitivity, decay}},
            law.linear_drag};
  }
};

}  // namespace arcshot::detail
