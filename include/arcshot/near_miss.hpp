// A deliberate near miss: a shot that passes a target, still or moving, at a chosen distance.
#pragma once

#include <type_traits>

#include "detail/calls/near_miss.hpp"
#include "solver.hpp"

namespace arcshot {

struct miss {
  double distance = 1;  ///< In the caller's unit: the least that there is between the shot and the target.
  /// Clockwise from above, as the arriving shot sees the target: 0 is over it, and 90 degrees is to its
  /// right. In a 2D game seen from the side, the shot passes under it if this is over 90 degrees either way,
  /// and else over.
  angle side = degrees(90);
};

/// The solution's `time` and `aim_point` are those of the closest approach.
template <scalar T, class... Parts>
result<firing_solution<T>> near_miss(const solver<T, Parts...>& gun,
                                     const std::type_identity_t<request<T>>& wanted, const miss& by) {
  return detail::aim_to_miss(gun.environment(), wanted, by,
                             [&](const request<T>& beside) { return gun.aim(beside); });
}

/// The same from a mount.
template <scalar T, class... Parts>
aim_result<mounted_solution<T>> near_miss(const solver<T, Parts...>& gun,
                                          const std::type_identity_t<request<T>>& wanted, const miss& by,
                                          const std::type_identity_t<mount<T>>& turret) {
  return detail::aim_to_miss(gun.environment(), wanted, by,
                             [&](const request<T>& beside) { return gun.aim(beside, turret); });
}

}  // namespace arcshot
