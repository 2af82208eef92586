// A salvo: the launches and delays by which several guns, or one gun's two arcs, hit at one moment.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>

#include "detail/calls/salvo.hpp"
#include "detail/cast/geometry.hpp"
#include "solver.hpp"

namespace arcshot {

template <scalar T = double, std::derived_from<firing_solution<T>> Solution = firing_solution<T>>
struct salvo_shot {
  /// What to hit. Its `delay` goes in as the soonest that this gun may fire, and comes back as when to fire.
  request<T> wanted{};
  result<Solution> shot{};  ///< How to fire, or why this gun cannot.
};

struct salvo {
  std::size_t firing = 0;     ///< How many of the shots hit.
  double time_on_target = 0;  ///< s from now until they do: as soon as the slowest can
};

/// Fills in each `salvo_shot` of an array, a vector or a span. `aim(index, request)` aims that gun in any
/// way: with its own weapon, from a mount or through a world. A gun that cannot hit does not hold the others
/// back, so the call fails only for invalid input.
template <class Aim, class Shots, class Shot = detail::element_of<std::remove_reference_t<Shots>>>
  requires std::invocable<Aim, std::size_t, decltype(Shot::wanted)>
result<salvo> plan_salvo(Aim aim, Shots&& orders) {
  const std::span<Shot> shots{orders};
  const auto fire = [&](std::size_t index) {
    auto& [wanted, shot] = shots[index];
    shot = aim(index, wanted);
    if (shot) wanted.delay = delay_of(wanted, *shot);
  };
  for (std::size_t index = 0; index < shots.size(); ++index) {
    fire(index);
    if (shots[index].shot.status() == status::invalid_input) return shots[index].shot.error();
  }
  return detail::time_salvo<salvo>(
      shots.size(), [&](std::size_t index) { return detail::moment_of(shots[index]); },
      [&](std::size_t index, double moment) {
        detail::hold_fire(shots[index], moment, [&] { fire(index); });
      });
}

/// The same for guns of one kind.
template <scalar T, class... Parts>
result<salvo> plan_salvo(const solver<T, Parts...>& gun,
                         std::type_identity_t<std::span<salvo_shot<T>>> shots) {
  return plan_salvo([&](std::size_t /*index*/, const request<T>& wanted) { return gun.aim(wanted); }, shots);
}

/// One gun's high arc and then its low arc, which hit together. It is `no_such_arc` if the gun cannot fire
/// them `reload` seconds apart.
template <scalar T, class... Parts>
result<std::array<salvo_shot<T>, 2>> plan_both_arcs(const solver<T, Parts...>& gun,
                                                    const std::type_identity_t<request<T>>& wanted,
                                                    std::type_identity_t<T> reload = 0) {
  ARCSHOT_CHECK_RANGE(reload, 0, 1e9);
  std::array<salvo_shot<T>, 2> shots{{{wanted}, {wanted}}};
  auto& [high, low] = shots;
  high.wanted.arc = arc::high;
  low.wanted.arc = arc::low;
  if (const result<salvo> together = plan_salvo(gun, shots); !together) return together.error();
  if (!low.shot || !high.shot) return (low.shot ? high : low).shot.error();
  if (low.wanted.delay - high.wanted.delay < reload)
    return failure{status::no_such_arc, "The two arcs' flight times differ by less than the reload."};
  return shots;
}

}  // namespace arcshot
