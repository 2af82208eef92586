// One shot drawn from a weapon's spread. The same draw gives the same shot on every platform.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <type_traits>

#include "detail/calls/spread.hpp"
#include "solver.hpp"
#include "spread.hpp"

namespace arcshot {

/// What picks one shot: a seed, or three of your own random numbers from 0 to 1.
struct random_draw {
  constexpr random_draw(std::uint64_t seed) : numbers{detail::uniform_numbers(seed)} {}
  constexpr random_draw(double how_far, double which_way, double how_fast)
      : numbers{how_far, which_way, how_fast} {}

  std::array<double, 3> numbers;
};

/// `aimed` with a random error of direction and speed. The shooter's own velocity, which is part of the
/// launch's, has none.
template <scalar T, class... Parts>
result<launch<T>> draw_shot(const solver<T, Parts...>& gun, const std::type_identity_t<launch<T>>& aimed,
                            const spread& error, const random_draw& draw,
                            const std::type_identity_t<vec3<T>>& shooter_velocity = {}) {
  ARCSHOT_CHECK(gun.fault());
  ARCSHOT_CHECK(detail::fault_in(aimed));
  ARCSHOT_CHECK_FINITE(shooter_velocity);
  ARCSHOT_CHECK(error.fault());
  for (const double number : draw.numbers)
    if (!detail::is_between(number, 0, 1)) return detail::invalid("A draw's numbers must be from 0 to 1.");
  const detail::scatter shots{gun.environment().axes, aimed, shooter_velocity, error};
  return shots.launch_with<T>(shots.deviation_at(draw.numbers));
}

/// The same for the launch that fires a solution.
template <scalar T, class... Parts, std::derived_from<firing_solution<T>> Solution>
result<launch<T>> draw_shot(const solver<T, Parts...>& gun, const std::type_identity_t<request<T>>& wanted,
                            const Solution& shot, const spread& error, const random_draw& draw) {
  ARCSHOT_CHECK(detail::fault_in_shot(wanted, shot));
  return draw_shot(gun, launch_of(wanted, shot), error, draw, wanted.shooter_velocity);
}

}  // namespace arcshot
