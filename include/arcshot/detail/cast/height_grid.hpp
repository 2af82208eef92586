// A grid of heights, each cell split into two triangles. Its x and y are in cells, and its z is a height.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <limits>
#include <optional>
#include <type_traits>

#include "chord.hpp"

namespace arcshot::detail {

/// The ground at one point.
struct facet {
  double height = 0;
  double east_rise = 0;  ///< Over one cell.
  double north_rise = 0;
};

/// The part of a segment that lies over one triangle, as fractions of it, and its height over the ground.
struct triangle_span {
  double start = 0;
  double end = 0;
  double start_gap = 0;
  double end_gap = 0;
  facet ground;
};

template <class Sample>
struct height_grid {
  /// In cells: a point this near to an edge is on it.
  static constexpr double rounding = 1e-9;

  const Sample* south_west = nullptr;
  std::ptrdiff_t north_stride = 0;
  std::ptrdiff_t east_cells = 0;
  std::ptrdiff_t north_cells = 0;
  double scale = 1;
  double offset = 0;
  std::optional<Sample> no_data;
  bool splits_from_north_west = true;  ///< Or else from the south-west.

  [[nodiscard]] std::optional<double> sample(std::ptrdiff_t column, std::ptrdiff_t row) const {
    const Sample raw = south_west[row * north_stride + column];
    if (!is_sane(static_cast<double>(raw)) || raw == no_data) return std::nullopt;
    return static_cast<double>(raw) * scale + offset;
  }

  /// The part of a segment that is over the map, or within `border` of it.
  [[nodiscard]] interval over_map(const vec& from, const vec& along, double border = rounding) const {
    const auto holds = [&](const vec& point) {
      return point.x >= 0 && point.y >= 0 && point.x <= static_cast<double>(east_cells) &&
             point.y <= static_cast<double>(north_cells);
    };
    interval part;
    if (holds(from) && holds(from + along)) return part;
    part.keep(from.x, along.x, -border, static_cast<double>(east_cells) + border);
    part.keep(from.y, along.y, -border, static_cast<double>(north_cells) + border);
    return part;
  }

  /// Nothing, if the height depends on a sample that has no data. The point must be over the map.
  [[nodiscard]] std::optional<facet> facet_at(double x, double y) const {
    const std::ptrdiff_t column = cell_of(x, east_cells);
    const std::ptrdiff_t row = cell_of(y, north_cells);
    const double u = x - static_cast<double>(column);
    const double v = y - static_cast<double>(row);
    // Which corner of the cell is the triangle's right angle.
    const bool east = past_diagonal(u, v) > 0;
    const bool north = east == splits_from_north_west;
    const std::array<std::optional<double>, 3> corners{
        sample(column + (east ? 1 : 0), row + (north ? 1 : 0)),
        sample(column + (east ? 0 : 1), row + (north ? 1 : 0)),
        sample(column + (east ? 1 : 0), row + (north ? 0 : 1))};
    const double across = east ? 1 - u : u;
    const double along = north ? 1 - v : v;
    const std::array<double, 3> weights{1 - across - along, across, along};
    double known = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      if (!corners[i] && weights[i] > 4 * rounding) return std::nullopt;
      known = corners[i].value_or(known);
    }
    const double base = corners[0].value_or(known);
    const double rise_across = corners[1].value_or(known) - base;
    const double rise_along = corners[2].value_or(known) - base;
    return facet{base + rise_across * across + rise_along * along, east ? -rise_across : rise_across,
                 north ? -rise_along : rise_along};
  }

  /// Calls `visit(triangle_span)`, in order, until it returns false. It may leave out ground that is further
  /// than `within` below the segment; `visit` may lower that as it goes. `part` must be over the map.
  template <std::predicate<triangle_span> Visit>
  void walk(const vec& from, const vec& along, interval part, const double& within, Visit visit) const {
    // The segment is cut into strips one cell wide, across the axis that it follows most.
    const std::array<progress, 2> both = progress_of(from, along);
    const progress& major = both[0];
    const progress& minor = both[1];
    const std::ptrdiff_t last = major.cell(part.end);
    const std::ptrdiff_t step = major.change < 0 ? -1 : 1;
    const double per_cell = abs(major.change) < tiny_divisor ? 0 : 1 / major.change;
    const double first_edge = (major.change < 0 ? 0 : 1) - major.start;
    const double per_scale = 1 / scale;

    double start = part.start;
    std::ptrdiff_t entered = minor.cell(start);
    for (std::ptrdiff_t strip = major.cell(start); (last - strip) * step >= 0; strip += step) {
      const double end = strip == last ? part.end : (static_cast<double>(strip) + first_edge) * per_cell;
      const std::ptrdiff_t left = minor.cell(end);
      const double lowest = from.z + along.z * (along.z < 0 ? end : start);
      const double level = (lowest - within - offset) * per_scale;
      const auto reaches = [&](std::ptrdiff_t line) {
        const Sample* pair = south_west + strip * major.stride + line * minor.stride;
        return static_cast<double>(pair[0]) >= level || static_cast<double>(pair[major.stride]) >= level;
      };
      const std::ptrdiff_t low = entered < left ? entered : left;
      const std::ptrdiff_t high = entered < left ? left : entered;
      if (reaches(low) || reaches(low + 1) || reaches(high + 1)) {
        const double turn =
            low == high ? end : clamped((static_cast<double>(high) - minor.start) / minor.change, start, end);
        if (!visit_cell(from, along, {start, turn}, visit)) return;
        if (turn < end && !visit_cell(from, along, {turn, end}, visit)) return;
      }
      start = end;
      entered = left;
    }
  }

  /// The share of a segment, from its start, that is above every sample that shapes the ground within `aside`
  /// of it. It may err towards less.
  [[nodiscard]] double clear_share(const vec& from, const vec& along, double aside) const {
    constexpr double widest = 2;  // cells: beyond this, a shorter chord reads fewer samples
    if (aside > widest) return 0;
    const std::array<progress, 2> both = progress_of(from, along);
    const progress& major = both[0];
    const progress& minor = both[1];
    // A sample shapes the ground for a cell around it.
    const double reach = 1 + aside;
    const double per_cell = 1 / (abs(major.change) < rounding ? rounding : major.change);
    const double half_width = reach * (1 + abs(minor.change * per_cell));
    const auto width = static_cast<std::ptrdiff_t>(smaller(2 * half_width, static_cast<double>(minor.cells)));
    const double per_scale = 1 / scale;
    const double lowest = (from.z + smaller(along.z, 0.0) - offset) * per_scale;
    const double first_level = (from.z - reach * abs(along.z * per_cell) - offset) * per_scale;
    const std::ptrdiff_t low = cell_of(major.start + smaller(major.change, 0.0) - aside, major.cells + 1);
    const std::ptrdiff_t high = cell_of(major.start + larger(major.change, 0.0) + reach, major.cells + 1);
    const std::ptrdiff_t step = per_cell < 0 ? -1 : 1;
    const auto scan = [&](auto samples_across) ARCSHOT_INLINE_LAMBDA {
      const std::ptrdiff_t start = step < 0 ? high : low;
      double fraction = (static_cast<double>(start) - major.start) * per_cell;
      const Sample* line = south_west + start * major.stride;
      for (std::ptrdiff_t left = high - low;;
           --left, line += step * major.stride, fraction += abs(per_cell)) {
        const double level = larger(first_level + along.z * per_scale * fraction, lowest);
        const double edge = minor.start - half_width + 1 + minor.change * fraction;
        if (reaches(line + cell_of(edge, minor.cells + 1 - width) * minor.stride, minor.stride,
                    samples_across, level))
          return clamped(fraction - reach * abs(per_cell), 0.0, 1 - rounding);
        if (left == 0) return 1.0;
      }
    };
    // Nearly every segment needs three or four, and a count that is known unrolls.
    if (width == 2) return scan(std::integral_constant<int, 3>{});
    return width == 3 ? scan(std::integral_constant<int, 4>{}) : scan(width + 1);
  }

  /// Calls `visit(corners)` for each triangle that may be within `aside` cells and `below` in height of a
  /// segment. It stops beyond the fraction `end`, which `visit` may lower.
  template <std::invocable<std::array<vec, 3>> Visit>
  void visit_near(const vec& from, const vec& along, double aside, double below, const double& end,
                  Visit visit) const {
    const auto [major, minor] = progress_of(from, along);
    const std::ptrdiff_t step = major.change < 0 ? -1 : 1;
    const double lead = static_cast<double>(step) * aside;
    const std::ptrdiff_t last = cell_of(major.start + major.change + lead, major.cells);
    for (std::ptrdiff_t strip = cell_of(major.start - lead, major.cells); (last - strip) * step >= 0;
         strip += step) {
      interval part;
      part.keep(major.start - static_cast<double>(strip), major.change, -aside, 1 + aside);
      if (part.start > end) return;
      if (part.empty()) continue;
      const double lowest = from.z + along.z * (along.z < 0 ? part.end : part.start) - below;
      const double entry = minor.start + minor.change * part.start;
      const double exit = minor.start + minor.change * part.end;
      const std::ptrdiff_t far_side = cell_of(larger(entry, exit) + aside, minor.cells);
      for (std::ptrdiff_t cell = cell_of(smaller(entry, exit) - aside, minor.cells); cell <= far_side; ++cell)
        visit_triangles(major.is_east ? strip : cell, major.is_east ? cell : strip, lowest, visit);
    }
  }

 private:
  /// Whether any of `count` samples, `stride` apart, is ground at `level` or above.
  template <std::convertible_to<std::ptrdiff_t> Count>
  ARCSHOT_INLINE bool reaches(const Sample* first, std::ptrdiff_t stride, Count count, double level) const {
    Sample top = std::numeric_limits<Sample>::lowest();
    const std::ptrdiff_t end = count;
    ARCSHOT_UNROLL
    for (std::ptrdiff_t i = 0; i < end; ++i) top = first[i * stride] > top ? first[i * stride] : top;
    if (static_cast<double>(top) < level) [[likely]]
      return false;
    for (std::ptrdiff_t i = 0; i < count; ++i)
      if (static_cast<double>(first[i * stride]) >= level && first[i * stride] != no_data) return true;
    return false;
  }

  /// Those of a cell that have data and reach up to `lowest`.
  template <class Visit>
  void visit_triangles(std::ptrdiff_t column, std::ptrdiff_t row, double lowest, Visit& visit) const {
    const auto corner = [&](std::ptrdiff_t x, std::ptrdiff_t y) {
      return vec{static_cast<double>(x), static_cast<double>(y), sample(x, y).value_or(-unbounded)};
    };
    const std::ptrdiff_t west_end = splits_from_north_west ? row + 1 : row;  // of the diagonal
    const std::ptrdiff_t east_end = splits_from_north_west ? row : row + 1;
    const vec first = corner(column, west_end);
    const vec second = corner(column + 1, east_end);
    for (const vec& third : {corner(column, east_end), corner(column + 1, west_end)})
      if (smaller(smaller(first.z, second.z), third.z) > -unbounded &&
          larger(larger(first.z, second.z), third.z) >= lowest)
        visit(std::array{first, second, third});
  }

  /// How a segment moves along one axis of the grid.
  struct progress {
    double start;
    double change;
    std::ptrdiff_t cells;
    std::ptrdiff_t stride;
    bool is_east;

    [[nodiscard]] std::ptrdiff_t cell(double fraction) const {
      return cell_of(start + change * fraction, cells);
    }
  };

  /// Along the axis that the segment follows most, and then along the other.
  [[nodiscard]] std::array<progress, 2> progress_of(const vec& from, const vec& along) const {
    const progress east{from.x, along.x, east_cells, 1, true};
    const progress north{from.y, along.y, north_cells, north_stride, false};
    if (abs(along.x) >= abs(along.y)) return {east, north};
    return {north, east};
  }

  static std::ptrdiff_t cell_of(double coordinate, std::ptrdiff_t cells) {
    return static_cast<std::ptrdiff_t>(clamped(coordinate, 0.0, static_cast<double>(cells - 1)));
  }

  /// Positive on the diagonal's east side, for a point (u, v) of a cell.
  [[nodiscard]] double past_diagonal(double u, double v) const {
    return splits_from_north_west ? u + v - 1 : u - v;
  }

  template <std::predicate<triangle_span> Visit>
  bool visit_cell(const vec& from, const vec& along, interval part, Visit& visit) const {
    const vec middle = from + along * ((part.start + part.end) / 2);
    const auto side = [&](double fraction) {
      return past_diagonal(from.x + along.x * fraction - static_cast<double>(cell_of(middle.x, east_cells)),
                           from.y + along.y * fraction - static_cast<double>(cell_of(middle.y, north_cells)));
    };
    const auto visit_triangle = [&](double start, double end) {
      const vec centre = from + along * ((start + end) / 2);
      const std::optional<facet> ground = facet_at(centre.x, centre.y);
      if (!ground) return true;
      const double gap = centre.z - ground->height;
      const double change =
          (along.z - ground->east_rise * along.x - ground->north_rise * along.y) * ((end - start) / 2);
      return visit(triangle_span{start, end, gap - change, gap + change, *ground});
    };
    const double before = side(part.start);
    const double after = side(part.end);
    if (before * after >= 0) return visit_triangle(part.start, part.end);
    const double crossing = part.start + (part.end - part.start) * before / (before - after);
    return visit_triangle(part.start, crossing) && visit_triangle(crossing, part.end);
  }
};

}  // namespace arcshot::detail
