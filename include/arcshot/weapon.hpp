// A weapon: as data or from compile-time traits, and with or without a force of its own.
#pragma once

#include <concepts>

#include "axes.hpp"
#include "detail/model/traits.hpp"

namespace arcshot {

/// What stays the same through one flight. A force of your own sees a `departure`; the library's also take
/// SIMD lanes.
template <real Real>
struct basic_departure {
  vec3<Real> muzzle;
  vec3<Real> velocity;  ///< At the muzzle, the shooter's own included.
  vec3<Real> axis;      ///< The barrel's unit direction.
  vec3<double> wind;
  vec3<double> up;
  double air_friction = 0;  ///< The weapon's, for a force that changes its drag.
  double linear_drag = 0;
  arcshot::handedness handedness{};  ///< Of the environment's axes, for a force that pushes to one side.
  double metre = 1;                  ///< The environment's.
};

using departure = basic_departure<double>;

/// `force(departure, state, seconds since launch)` gives an acceleration, in the caller's coordinates. It may
/// have:
///
///   switch_times    a range of the seconds at which it jumps, such as a motor's burnout; empty if it never
///   does fault()         a sentence on what is wrong with its settings, or null
template <class Force>
concept force = requires(const Force& push, const departure& start, const state<double>& now, double time) {
  { push(start, now, time) } -> std::convertible_to<vec3<double>>;
};

struct no_force {
  static constexpr bool is_steady = true;

  constexpr vec3<double> operator()(const departure& /*start*/, const state<double>& /*now*/,
                                    double /*time*/) const {
    return {};
  }
};

template <scalar T = double, arcshot::force Force = no_force>
struct weapon {
  T init_speed = 0;           ///< m/s, relative to the shooter
  T air_friction = 0;         ///< 1/m: deceleration = air_friction * air speed^2
  T gravity_coefficient = 1;  ///< Multiplies the environment's gravity; negative falls upward.
  T launch_height = 0;        ///< m: the muzzle is this far above `from`
  T linear_drag = 0;          ///< 1/s: deceleration = linear_drag * air speed
  T max_flight_time = 3600;   ///< s: later hits do not count
  Force force{};              ///< On top of gravity and that drag. forces.hpp has some.
};

template <class Traits>
concept weapon_traits = requires {
  { Traits::init_speed } -> std::convertible_to<double>;
  { Traits::air_friction } -> std::convertible_to<double>;
};

/// The weapon whose members are the static members of `Traits`. All but the first two may be left out.
template <weapon_traits Traits, scalar T = double>
inline constexpr auto weapon_of =
    detail::checked_traits<Traits, weapon<T, decltype(detail::force_of<Traits, no_force>())>>({});

}  // namespace arcshot
