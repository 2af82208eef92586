// The beaten zone: the ellipse that a solution's shots make on the ground, or on a plane at the target.
#pragma once

#include <concepts>
#include <type_traits>

#include "detail/calls/spread.hpp"
#include "detail/spread/zone.hpp"
#include "solver.hpp"

namespace arcshot {

template <scalar T = double>
struct ellipse {
  vec3<T> centre;
  vec3<T> major_axis;  ///< A unit vector.
  vec3<T> minor_axis;  ///< A unit vector.
  T major_radius = 0;
  T minor_radius = 0;

  /// The point of the outline that is `turn` around from the major axis.
  [[nodiscard]] vec3<T> point_at(angle turn) const {
    const auto [sine, cosine] = detail::sin_cos(turn.radians());
    return centre + major_axis * (major_radius * static_cast<T>(cosine)) +
           minor_axis * (minor_radius * static_cast<T>(sine));
  }
};

struct zone_options {
  double share = 0.9;  ///< Of the shots that cross the plane inside the ellipse.
  /// Of the plane through the solution's `aim_point`, at any length. Zero means level ground.
  vec3<double> normal{};
  /// In place of `normal`: the plane is at right angles to the arriving shot, and moves with the target.
  bool faces_shot = false;
};

/// It is `out_of_range` if the shots do not cross the plane, as when they fly level over level ground.
template <scalar T, class... Parts, std::derived_from<firing_solution<T>> Solution>
result<ellipse<T>> beaten_zone(const solver<T, Parts...>& gun, const std::type_identity_t<request<T>>& wanted,
                               const Solution& shot, const spread& error, const zone_options& options = {}) {
  ARCSHOT_CHECK(detail::fault_in_pattern(gun, wanted, shot, error));
  ARCSHOT_CHECK_FINITE(shot.aim_point);
  ARCSHOT_CHECK_RANGE(options.share, 0, 0.999);
  ARCSHOT_CHECK_FINITE(options.normal);
  auto all = detail::pattern_of(gun, wanted, shot, error, {});
  if (!options.faces_shot) all.target = {};
  all.target.position += detail::widen(shot.aim_point) - all.target.position_at(all.time);
  const result<detail::zone> found = detail::zone_of(all, options.normal, options.faces_shot, options.share);
  if (!found) return found.error();
  const auto& [major, minor, major_deviation, minor_deviation] = found->shape;
  return ellipse<T>{vec_cast<T>(detail::widen(shot.aim_point) + found->centre), vec_cast<T>(major),
                    vec_cast<T>(minor), detail::rounded<T>(major_deviation * found->size),
                    detail::rounded<T>(minor_deviation * found->size)};
}

}  // namespace arcshot
