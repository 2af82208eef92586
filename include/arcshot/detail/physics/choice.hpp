// Chooses the back end for an integrator and a force. Everything above this folder is blind to the choice.
//
// A back end is built from `(weapon, environment, integrator)`, and has:
//
//   motion, tolerance               the law, and how far an answer may be from this physics' own path
//   has_force, law_is_exact         whether more than the law bends a shot; whether the law is all of it
//   corner_time(), speed_cap()      s between the path's corners, or 0; the greatest speed over the ground
//   acceleration(start, now, time)  at a state in the caller's coordinates
//   state_at(start, time)           one state, relative to the muzzle
//   path(leg, finer)                a cursor along a flight, to `finer` times the tolerance: flight/path.hpp
//   set_smooth_equivalent(problem)  fills in what guides an aim
//   flights(problem, speed_is_free) trial flights with their sensitivities: flight/arrival.hpp
//   aim_fast(problem, high)         a plain aim, wherever that can be sure without the search
//   top_speed(problem, likely)      the fastest free launch to try
//   fault_in_aiming()               why no aim can work, though flights do; or null
#pragma once

#include <concepts>
#include <type_traits>

#include "exact.hpp"
#include "forced.hpp"
#include "stepped.hpp"
#include "ticked.hpp"

namespace arcshot::detail {

template <integrator Integrator, force Force>
using physics_for =
    std::conditional_t<std::same_as<Integrator, automatic>,
                       std::conditional_t<is_steady<Force>, exact_physics, forced_physics<Force>>,
                       std::conditional_t<ruled_integrator<Integrator>, ticked_physics<Force>,
                                          stepped_physics<Integrator, Force>>>;

/// The back end of a solver.
template <class Solver>
ARCSHOT_INLINE constexpr auto physics_of(const Solver& gun) {
  using physics = physics_for<std::remove_cvref_t<decltype(gun.integrator())>, decltype(gun.weapon().force)>;
  return physics{gun.weapon(), gun.environment(), gun.integrator()};
}

}  // namespace arcshot::detail
