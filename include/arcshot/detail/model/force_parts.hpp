// How forces add up, where one of them may thin the air that the others act through.
#pragma once

#include <concepts>

#include "../../weapon.hpp"
#include "../math/exponential.hpp"

namespace arcshot::detail {

template <class Force>
concept combined_force = requires { requires Force::is_combined; };

template <class Force>
inline constexpr bool works_in_lanes = requires { requires Force::works_in_lanes; };

template <real Real>
struct force_parts {
  vec3<Real> aerodynamic;  ///< In proportion to the air's density.
  vec3<Real> other;
  Real density = Real(1);

  /// It also takes back the share of the weapon's own drag that thin air does not exert.
  template <real Launch>
  [[nodiscard]] ARCSHOT_INLINE vec3<Real> total(const basic_departure<Launch>& start,
                                                const vec3<Real>& velocity) const {
    const vec3<Real> airflow = velocity - vec_cast<Real>(start.wind);
    const Real rate = length(airflow) * Real(start.air_friction) + Real(start.linear_drag);
    return aerodynamic * density + other + airflow * (rate * (Real(1) - density));
  }
};

template <class Force>
inline constexpr bool thins_air = requires { requires Force::thins_air; };

template <class Force, real Launch, real Real>
ARCSHOT_INLINE force_parts<Real> parts_of(const Force& push, const basic_departure<Launch>& start,
                                          const state<Real>& now, Real time) {
  if constexpr (combined_force<Force>) {
    const force_parts<Real> a = parts_of(push.first, start, now, time),
                            b = parts_of(push.second, start, now, time);
    return {a.aerodynamic + b.aerodynamic, a.other + b.other, a.density * b.density};
  } else if constexpr (thins_air<Force>) {
    return {{}, {}, push.density(dot(now.position, vec_cast<Real>(start.up)), start.metre)};
  } else if constexpr (requires { requires Force::is_aerodynamic; }) {
    return {push(start, now, time), {}};
  } else {
    return {{}, push(start, now, time)};
  }
}

/// 1 where x is positive, and 0 elsewhere.
template <real Real>
ARCSHOT_INLINE Real where_positive(Real x) {
  return smaller(larger(x * Real(1e30), Real(0)), Real(1));
}

}  // namespace arcshot::detail
