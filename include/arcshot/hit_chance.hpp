// The chance that a shot with a spread hits a target: in open air, or past the cover of a world.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include "detail/calls/hit_chance.hpp"
#include "solver.hpp"
#include "targets.hpp"

namespace arcshot {

/// From 0 to 1, and right to a percentage point. `target` is given where it is now, and moves without turning
/// as `wanted` says. Its centre need not be the point that `shot` aims at.
template <scalar T, class... Parts, std::derived_from<firing_solution<T>> Solution, hit_target Target>
result<double> hit_chance(const solver<T, Parts...>& gun, const std::type_identity_t<request<T>>& wanted,
                          const Solution& shot, const spread& error, const Target& target) {
  return detail::with_pattern(gun, wanted, shot, error, target, [](const auto& all, const auto& shape) {
    return detail::open_chance(all, shape);
  });
}

struct cover_options {
  cast_options casts{};  ///< A tight pattern gets a finer margin than this one.
  /// The most shots to try. An eighth of them are right to about three percentage points.
  std::uint32_t shots = detail::sampled_shots;
};

/// The same, but a shot that hits the world first is a miss. A `blast` bursts where the shot hits the world,
/// so that must hold the ground.
template <scalar T, class... Parts, std::derived_from<firing_solution<T>> Solution, hit_target Target,
          world<T> World>
result<double> hit_chance(const solver<T, Parts...>& gun, const std::type_identity_t<request<T>>& wanted,
                          const Solution& shot, const spread& error, const Target& target, World&& scene,
                          const cover_options& options = {}) {
  ARCSHOT_CHECK_RANGE(options.shots, 1, 1e6);
  return detail::with_pattern(gun, wanted, shot, error, target, [&](const auto& all, const auto& shape) {
    return detail::covered_chance(all, shape, scene, options.casts, options.shots);
  });
}

}  // namespace arcshot
