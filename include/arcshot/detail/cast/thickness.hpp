// How thick a body is along a line, found with nothing but a world's casts.
//
// A cast that starts inside a solid finds nothing in most engines, and a hit at once in the rest. So casts
// come back toward the entry from ever deeper, until one starts outside and finds the far face.
#pragma once

#include <optional>

#include "caster.hpp"

namespace arcshot::detail {

/// From `entry` along the unit vector `ahead`. Empty if it is over `most`.
template <scalar T, class Geometry>
std::optional<double> thickness_at(const Geometry& geometry, const surface_plane& entry, const vec& ahead,
                                   double most, double metre) {
  constexpr double growth = 1.25;    // a gap of less than a quarter of the depth may go unseen
  constexpr double thickest = 1000;  // m: about 50 casts
  if (!is_between(most, 0, 1e308)) return std::nullopt;
  most = smaller(most, thickest * metre);
  const double skin = skin_width * resolution_at<T>(entry.point, metre);
  // An engine's cast has to start some way off the face that it is to find.
  const double deepest = growth * most + (Geometry::has_callback ? 2 * engine_error * metre : skin);
  const vec3<T> end = vec_cast<T>(entry.point - ahead * skin);
  for (double depth = skin; depth < growth * deepest; depth = growth * depth + skin) {
    const vec3<T> start = vec_cast<T>(entry.point + ahead * depth);
    const auto back = geometry.cast(start, end);
    if (!back || !is_between(static_cast<double>(back->fraction), tiny_divisor, 1)) continue;
    const vec exit = widen(start) + (widen(end) - widen(start)) * static_cast<double>(back->fraction);
    // A mesh shows its entry face from behind too. Of the library's shapes, only those of no thickness do.
    const bool is_entry = entry.height_of(exit) > -skin / 4;
    if (Geometry::has_callback && is_entry) continue;
    const double thickness = larger(dot(exit - entry.point, ahead), 0.0);
    return thickness <= most ? std::optional{thickness} : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace arcshot::detail
