// Terrain as a world, and how high a shot passes over it. Lengths are in the caller's unit.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "axes.hpp"
#include "detail/cast/clearance.hpp"
#include "hit.hpp"
#include "result.hpp"

namespace arcshot {

/// How each cell is split into two triangles.
enum class diagonal : std::uint8_t {
  north_west_to_south_east,  ///< From (x + 1, y) to (x, y + 1), as in Arma.
  south_west_to_north_east,  ///< From (x, y) to (x + 1, y + 1).
};

template <class Sample>
concept height_sample =
    scalar<Sample> || std::same_as<Sample, std::uint16_t> || std::same_as<Sample, std::int16_t>;

/// Where a heightmap's samples are, in memory and in the world. Each row runs from west to east.
struct heightmap_layout {
  std::size_t columns = 0;  ///< Samples in a row; at least 2.
  std::size_t rows = 0;     ///< At least 2.
  double cell_size = 1;     ///< Between neighbouring samples
  double west = 0;          ///< The east coordinate of the first column's samples
  double south = 0;         ///< The north coordinate of the southernmost samples
  arcshot::diagonal diagonal = arcshot::diagonal::north_west_to_south_east;
  bool north_row_first = false;  ///< As in images and Esri grids.
  double scale = 1;              ///< height = sample * scale + offset
  double offset = 0;
  std::optional<double> no_data =
      std::nullopt;            ///< The sample that marks a hole. NaN and infinity always do.
  double row_spacing = 0;      ///< Between rows, if that is not `cell_size`
  std::size_t row_stride = 0;  ///< Samples from one row's start to the next, if that is not `columns`.
  arcshot::axes axes{};        ///< The environment's. A solver with another up refuses the map.
};

/// A world that is solid below its triangles, and empty off the map and where it has no data. It copies
/// nothing, so the samples must outlive it.
template <height_sample Sample = float>
class heightmap {
 public:
  heightmap(std::span<const Sample> samples, const heightmap_layout& layout)
      : layout_{layout}, field_{samples, layout} {}

  /// The ground's coordinate along the up axis. It is `out_of_range` off the map and where there is no data.
  result<double> height(double east, double north) const {
    const result<detail::facet> ground = field_.facet_at(east, north);
    if (!ground) return ground.error();
    return ground->height;
  }

  /// The upward unit normal of the triangle there, in the caller's coordinates.
  result<vec3<double>> normal(double east, double north) const {
    const result<detail::facet> ground = field_.facet_at(east, north);
    if (!ground) return ground.error();
    return field_.normal_of(*ground);
  }

  /// The point of the ground that is straight below or above `point`.
  template <scalar T = double>
  result<vec3<T>> ground(const vec3<T>& point) const {
    const detail::vec local = layout_.axes.to_local(detail::widen(point));
    const result<double> level = height(local.x, local.y);
    if (!level) return level.error();
    return vec_cast<T>(layout_.axes.from_local({local.x, local.y, *level}));
  }

  /// Where a segment is first under the ground. That is its start, if it starts there.
  template <scalar T = double>
  std::optional<hit<T>> operator()(const vec3<T>& from, const vec3<T>& to) const {
    return geometry({}).cast(from, to);
  }

  /// A view that has read every sample once to find the summit, and so skips whatever flies above it.
  /// Make it again after raising the ground.
  [[nodiscard]] heightmap with_summit() const {
    heightmap measured = *this;
    measured.field_.find_summit();
    return measured;
  }

  [[nodiscard]] const heightmap_layout& layout() const { return layout_; }
  /// A sentence on what is wrong with the layout, or null.
  [[nodiscard]] const char* fault() const { return field_.fault(field_.up()); }

  /// Serves the calls that fly through worlds.
  [[nodiscard]] detail::shape_geometry<detail::height_field_shape<Sample>> geometry(
      const detail::cast_setting& shot) const {
    return {{&field_, shot}};
  }

 private:
  heightmap_layout layout_;
  detail::height_field<Sample> field_;
};

template <class Samples>
heightmap(const Samples&, const heightmap_layout&) -> heightmap<detail::element_of<const Samples>>;

/// The point of a flight that is least high over the ground.
template <scalar T = double>
struct lowest_pass {
  T height = 0;  ///< Over the ground straight below; negative under it.
  vec3<T> position;
  T time = 0;  ///< s since the launch
};

/// Where a flight is least high over the map, up to `time`. Shooter and target usually stand on the ground,
/// so the ground within `ignored` of either end, measured on the level, does not count. If no ground counts,
/// it is `out_of_range`.
template <detail::any_flight Flight, height_sample Sample, scalar T = detail::scalar_of<Flight>>
result<lowest_pass<T>> clearance(const Flight& shot, const heightmap<Sample>& map,
                                 detail::scalar_of<Flight> time, detail::scalar_of<Flight> ignored = 0) {
  ARCSHOT_CHECK(shot.fault());
  ARCSHOT_CHECK_RANGE(time, 0, 1e9);
  ARCSHOT_CHECK_RANGE(ignored, 0, 1e12);
  const auto lowest = detail::clearance_search{shot, *map.geometry({}).shape.map}.over(time, ignored);
  if (!lowest) return lowest.error();
  return lowest_pass<T>{detail::rounded<T>(lowest->height), vec_cast<T>(lowest->position),
                        detail::rounded<T>(lowest->time)};
}

}  // namespace arcshot
