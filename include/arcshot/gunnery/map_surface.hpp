// What guns and targets stand on: the terrain and the sea. It turns a typed position into a point.
#pragma once

#include <optional>

#include "../world.hpp"

namespace arcshot {

/// A position as a player gives it.
struct map_position {
  double east = 0;                              ///< m
  double north = 0;                             ///< m
  std::optional<double> height = std::nullopt;  ///< m; without one, the position is on the surface.
  double square_size = 0;  ///< m: the side of the grid square whose centre this is, or 0 for an exact point.
};

/// m that a typed height may be under the surface: half of a contour interval of 10 m.
inline constexpr double height_allowance = 5;

/// A heightmap with the sea over its low parts. Like the heightmap, it copies no samples.
template <height_sample Sample = float>
class map_surface {
 public:
  /// Arma's sea is at height 0. A map with dry land below that passes `std::nullopt`.
  explicit map_surface(const heightmap<Sample>& ground, std::optional<double> sea_level = 0.0)
      : ground_{ground}, sea_level_{sea_level.value_or(no_sea)} {}

  /// Of the ground, or of the water over it. It is `out_of_range` off the map and where there is no data.
  result<double> height(double east, double north) const {
    if (!detail::is_sane(sea_level_)) return detail::invalid("sea_level must be a number within 1e12.");
    const result<double> level = ground_.height(east, north);
    return level ? detail::larger(*level, sea_level_) : level;
  }

  /// Whether the surface there is water.
  [[nodiscard]] bool is_sea(double east, double north) const {
    const result<double> level = ground_.height(east, north);
    return level && *level < sea_level_;
  }

  /// The point that a position means. With no height, or one a little under the surface, it is on the
  /// surface. A height far under is `blocked`, and `height` tells where the surface is. Off the map a
  /// position needs a height of its own.
  result<vec3<double>> locate(const map_position& where) const {
    if (!detail::is_sane(where.height.value_or(0)))
      return detail::invalid("map_position.height must be a number within 1e12.");
    ARCSHOT_CHECK_RANGE(where.square_size, 0, 1e9);
    const result<double> level = height(where.east, where.north);
    if (!level && (!where.height || level.status() != status::out_of_range)) return level.error();
    const double surface = level ? *level : sea_level_;
    const double wanted = where.height.value_or(surface);
    if (wanted < lowest_in_square(where, surface) - height_allowance)
      return failure{status::blocked, !level || is_sea(where.east, where.north)
                                          ? "The height is under the sea."
                                          : "The height is under the ground."};
    return ground_.layout().axes.from_local({where.east, where.north, detail::larger(wanted, surface)});
  }

  /// `moved`, raised by as much as the surface rises from `start` to there: a corrected target follows the
  /// ground. Off the map it stays as it is.
  [[nodiscard]] vec3<double> following_ground(const vec3<double>& start, const vec3<double>& moved) const {
    const axes& frame = ground_.layout().axes;
    const auto under = [&](const vec3<double>& point) {
      return height(dot(point, frame.east), dot(point, frame.north));
    };
    const result<double> before = under(start);
    const result<double> after = under(moved);
    return before && after ? moved + frame.up * (*after - *before) : moved;
  }

  /// The ground and the sea as one world, for `plan_fire`.
  [[nodiscard]] combined<heightmap<Sample>, plane<double>> world() const {
    const vec3<double>& up = ground_.layout().axes.up;
    return combined<heightmap<Sample>, plane<double>>{ground_, {.point = up * sea_level_, .normal = up}};
  }

 private:
  static constexpr double no_sea = -1e9;  // m: below any map

  /// On a slope, a height that was read anywhere in a grid square may be well under the square's centre.
  [[nodiscard]] double lowest_in_square(const map_position& where, double at_centre) const {
    double lowest = at_centre;
    const double half = where.square_size / 2;
    if (half == 0) return lowest;
    for (const double east : {where.east - half, where.east + half})
      for (const double north : {where.north - half, where.north + half})
        if (const result<double> corner = height(east, north)) lowest = detail::smaller(lowest, *corner);
    return lowest;
  }

  heightmap<Sample> ground_;
  double sea_level_;
};

}  // namespace arcshot
