// The one straight cast that most frames of a round take, and which finds nothing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>

#include "../cast/height_field.hpp"
#include "segment_cast.hpp"

namespace arcshot::detail {

template <scalar T>
struct frame_ray {
  vec3<T> from;
  vec3<T> to;

  /// Aims it along a round's path, from `start` to `end`. It is no shorter than a caster's would be. False if
  /// only a search can tell what is there.
  template <class Geometry>
  ARCSHOT_INLINE bool follow(round_state& shot, double start, double end) {
    shot.rays.start_at(start, shot.path);
    shot.rays.last = {end, shot.path.position_at(end)};
    return aim<Geometry>(shot, shot.rays.first, shot.rays.last);
  }

  /// The same, between two points of the path.
  template <class Geometry>
  ARCSHOT_INLINE bool aim(const round_state& shot, const timed_point& start, const timed_point& end) {
    vec first = start.position;
    vec last = end.position;
    if constexpr (Geometry::has_callback) {
      constexpr double least_run_up = 2.5;  // m: the most that a caster gives a slow shot
      constexpr double behind_start = 0.5;  // m: its blind range
      const double metre = shot.law().metre;
      const double skin = skin_width * resolution_at<T>(last, metre);
      for (std::size_t i = 0; i < shot.surface_count; ++i)
        if (shot.surfaces[i].height_of(last) < skin) return false;
      const vec along = last - first;
      const double per_length = 1 / (length(along) + tiny_divisor);
      const double room = length(first - shot.leg_start) + (shot.has_passed ? 0 : behind_start * metre);
      first -= along * smaller(larger(run_up / (end.time - start.time), least_run_up * metre * per_length),
                               room * per_length);
      // A round that has fallen past the face's edge is done with it.
      const auto is_passed = [&](const kept_faces::slot& face) {
        return face.is_known && face.plane.height_of(last) < skin &&
               face.plane.height_of(first) > -behind_start * metre;
      };
      if (shot.knows_face && std::ranges::any_of(shot.faces.each, is_passed)) return false;
      last += along * (skin * per_length);
    }
    from = vec_cast<T>(first);
    to = vec_cast<T>(last);
    return true;
  }

  /// The same, if one ray can stand for a round's whole frame. `Parts` is a `world_parts`.
  template <class Parts>
  ARCSHOT_INLINE bool follow_frame(round_state& shot, const Parts& scene, double start, double end) {
    const double last = smaller(shot.path.end, shot.lifetime);
    return !shot.is_behind && start > shot.inside_until && end > start && end - start <= shot.straight_for &&
           end < (Parts::has_level ? smaller(last, shot.clear_until) : last) &&
           scene.is_checked_for(shot.setting()) &&
           follow<geometry_type<std::remove_reference_t<decltype(scene.moving)>>>(shot, start, end);
  }

  /// If it finds anything at all, a search has to tell what.
  template <class Geometry>
  [[nodiscard]] ARCSHOT_INLINE bool is_clear(const Geometry& geometry) const {
    if constexpr (requires { geometry.shape.map->is_above_samples(vec{}, vec{}, 0); }) {
      if (geometry.shape.map->is_above_samples(widen(from), widen(to), geometry.shape.shot.radius))
        return true;
    }
    return !geometry.cast(from, to);
  }
};

}  // namespace arcshot::detail
