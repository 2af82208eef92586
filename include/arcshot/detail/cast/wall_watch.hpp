// Looks for the walls around a shot from further off than the shot's own rays can start.
//
// Bullet may miss a box that is 200 m long and 4 m high from half a metre, and a longer one from several.
// Three level rays go through the shot's place, 120 degrees apart, so one of them meets any wall at 30
// degrees or more. The one that points back is cast only once the shot has turned.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <optional>

#include "prober.hpp"

namespace arcshot::detail {

class wall_watch {
 public:
  /// Calls `visit` with each wall around the start of a move, whose plane the move comes near or passes.
  template <scalar T, class Geometry, std::invocable<known_plane> Visit>
  void for_each_met(const prober<T, Geometry>& world, const cast_line& move, const Visit& visit) {
    look_around(world, move);
    for (std::size_t i = 0; i < rays_; ++i) {
      std::optional<surface_plane>& wall = walls_[i];
      if (!wall || wall->height_of(move.to) > world.blind_range()) continue;
      visit(known_plane{*wall, wall->height_of(centre_) > world.skin_at(centre_)});
      if (wall->height_of(move.from) < -world.error()) wall.reset();
    }
  }

  /// A low wall may have been under the last look.
  template <scalar T, class Geometry>
  void come_down_to(const prober<T, Geometry>& world, const vec& place) {
    if (dot(centre_ - place, world.up()) > 2 * height * world.metre()) rays_ = 0;
  }

 private:
  // All in metres.
  static constexpr double height = 0.25;     ///< Of the rays over the shot, which may be on the ground.
  static constexpr double run_up = 8;        ///< At 30 degrees, that is 4 m further from the wall.
  static constexpr double reach = 20;        ///< And this finds a wall that is 10 m away.
  static constexpr double most_early = 1;    ///< A wall 1 km long may seem to be this far behind the shot.
  static constexpr double most_radius = 8;   ///< The shot moves this far before the next look,
  static constexpr double least_radius = 3;  ///< or less if something nearer may hide a wall.

  template <scalar T, class Geometry>
  void look_around(const prober<T, Geometry>& world, const cast_line& move) {
    constexpr double cosine_30 = 0.866;
    const vec& up = world.up();
    const vec along = move.to - move.from;
    const vec heading = normalized(along - up * dot(along, up));
    if (length_squared(heading) == 0) return;
    if (rays_ == 0 || length(move.from - centre_) > radius_) {
      centre_ = move.from;
      heading_ = heading;
      radius_ = most_radius * world.metre();
      rays_ = 0;
    }
    for (; rays_ < (dot(heading, heading_) > cosine_30 ? 2 : 3); ++rays_) {
      const vec side = cross(up, heading_) * (rays_ == 0 ? cosine_30 : -cosine_30);
      const std::optional<surface_plane> seen =
          first_ahead(world, rays_ == 2 ? -heading_ : heading_ / 2 + side);
      if (seen) radius_ = clamped(length(seen->point - centre_), least_radius * world.metre(), radius_);
      walls_[rays_] = seen && is_wall(seen->normal, up) ? seen : std::nullopt;
    }
  }

  /// The ray starts again past whatever is behind the shot.
  template <scalar T, class Geometry>
  [[nodiscard]] std::optional<surface_plane> first_ahead(const prober<T, Geometry>& world,
                                                         const vec& way) const {
    constexpr int most_casts = 3;
    const vec middle = centre_ + world.up() * (height * world.metre());
    double back = run_up * world.metre();
    for (int casts = 0; casts < most_casts; ++casts) {
      const auto seen = world.plain_glance(middle - way * back, middle + way * (reach * world.metre()));
      if (!seen) break;
      back = dot(middle - seen->point, way) - world.error();
      if (back < (is_wall(seen->normal, world.up()) ? most_early * world.metre() : 0)) return *seen;
    }
    return std::nullopt;
  }

  vec centre_;
  vec heading_;
  double radius_ = 0;
  std::size_t rays_ = 0;
  std::array<std::optional<surface_plane>, 3> walls_;
};

}  // namespace arcshot::detail
