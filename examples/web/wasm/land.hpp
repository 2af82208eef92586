// The map's terrain, and places on it. map.d.ts describes each type and function.
#pragma once

#include <algorithm>
#include <arcshot/ext/terrain_file.hpp>
#include <arcshot/gunnery.hpp>
#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace web {

using point = arcshot::vec3<double>;

struct place {
  double x = 0;
  double y = 0;
  std::optional<double> z;
};

struct box {
  double west = 0;
  double south = 0;
  double east = 0;
  double north = 0;

  /// The centre of one of `side` by `side` cells, counting rows from the north.
  [[nodiscard]] place cell(int column, int row, int side) const {
    return {west + (east - west) * (column + 0.5) / side, north - (north - south) * (row + 0.5) / side, {}};
  }
};

struct extent {
  web::box box;
  std::size_t columns = 0;
  std::size_t rows = 0;
  double cell = 0;
  double lowest = 0;
  double highest = 0;
};

struct location {
  std::optional<web::point> point;
  std::string message;
};

class land {
 public:
  explicit land(arcshot::terrain map) : map_{std::move(map)}, ground_{map_.view()} {
    const arcshot::heightmap_layout& layout = map_.layout;
    const double row_spacing = layout.row_spacing > 0 ? layout.row_spacing : layout.cell_size;
    extent_ = {.box = {layout.west, layout.south,
                       layout.west + static_cast<double>(layout.columns - 1) * layout.cell_size,
                       layout.south + static_cast<double>(layout.rows - 1) * row_spacing},
               .columns = layout.columns,
               .rows = layout.rows,
               .cell = layout.cell_size,
               .lowest = std::numeric_limits<double>::max(),
               .highest = std::numeric_limits<double>::lowest()};
    for (const float height : map_.heights) {
      if (height == arcshot::terrain::no_data) continue;
      extent_.lowest = std::min<double>(extent_.lowest, height);
      extent_.highest = std::max<double>(extent_.highest, height);
    }
  }
  land(const land&) = delete;
  land& operator=(const land&) = delete;

  [[nodiscard]] const web::extent& extent() const { return extent_; }

  [[nodiscard]] double height(double x, double y) const {
    const auto level = ground_.height(x, y);
    return level ? *level : std::numeric_limits<double>::quiet_NaN();
  }

  [[nodiscard]] std::vector<float> heights(const box& area, int side) const {
    std::vector<float> levels;
    for (int row = 0; row < side; ++row)
      for (int column = 0; column < side; ++column) {
        const place centre = area.cell(column, row, side);
        levels.push_back(static_cast<float>(height(centre.x, centre.y)));
      }
    return levels;
  }

  [[nodiscard]] location locate(const place& where, bool sea) const {
    const auto surface = surface_with(sea);
    const auto found = surface.locate({where.x, where.y, where.z});
    if (found) return {*found, ""};
    const auto level = surface.height(where.x, where.y);
    if (!level) return {{}, found.message()};
    return {{},
            std::string{found.message()} + " The surface there is at " + std::to_string(std::lround(*level)) +
                " m."};
  }

  [[nodiscard]] arcshot::map_surface<float> surface_with(bool sea) const {
    return arcshot::map_surface<float>{ground_, sea ? std::optional{0.0} : std::nullopt};
  }

 private:
  arcshot::terrain map_;
  arcshot::heightmap<float> ground_;  ///< A view of `map_`.
  web::extent extent_;
};

}  // namespace web
