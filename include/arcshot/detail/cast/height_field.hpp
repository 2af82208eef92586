// A grid of heights, placed in the caller's coordinates.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

#include "height_survey.hpp"
#include "primitives.hpp"

namespace arcshot::detail {

/// How far a flight may stray sideways from a chord that stands for it. Ground is rarely steeper than one in
/// four, where this changes the height by one resolution.
inline constexpr double sideways_resolutions = 4;

template <class Sample>
class height_field {
 public:
  /// `Layout` is a `heightmap_layout`.
  template <class Layout>
  height_field(std::span<const Sample> samples, const Layout& layout)
      : axes_{layout.axes}, origin_{layout.west, layout.south, 0}, fault_{fault_in(layout, samples.size())} {
    if (fault_ != nullptr) return;
    per_cell_ = {1 / layout.cell_size, 1 / (layout.row_spacing > 0 ? layout.row_spacing : layout.cell_size),
                 1};
    const auto stride = static_cast<std::ptrdiff_t>(stride_of(layout));
    const auto north_cells = static_cast<std::ptrdiff_t>(layout.rows - 1);
    grid_ = {
        .south_west = samples.data() + (layout.north_row_first ? north_cells * stride : 0),
        .north_stride = layout.north_row_first ? -stride : stride,
        .east_cells = static_cast<std::ptrdiff_t>(layout.columns - 1),
        .north_cells = north_cells,
        .scale = layout.scale,
        .offset = layout.offset,
        .no_data = as_sample(layout.no_data),
        .splits_from_north_west = layout.diagonal == decltype(layout.diagonal)::north_west_to_south_east};
  }

  [[nodiscard]] const vec& up() const { return axes_.up; }
  [[nodiscard]] double summit() const { return summit_; }
  /// A hash of the ground as `find_summit` saw it; 0 before that.
  [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }

  /// What is wrong with it, for a solver that has this up.
  [[nodiscard]] detail::fault fault(const vec& solver_up) const {
    constexpr double least_cosine = 0.999999;  // a tenth of a degree
    if (fault_ != nullptr || dot(up(), solver_up) > least_cosine) return fault_;
    return "heightmap.axes must have the environment's up; set it to environment.axes.";
  }

  [[nodiscard]] std::size_t sample_bytes() const {
    return static_cast<std::size_t>((grid_.east_cells + 1) * (grid_.north_cells + 1)) * sizeof(Sample);
  }

  /// Of the layout, and of the samples as they are now. It is 0 only for a map with a fault.
  [[nodiscard]] std::uint64_t hash() const {
    if (fault_ != nullptr) return 0;
    const vec shape{static_cast<double>(grid_.east_cells), grid_.splits_from_north_west ? 1.0 : 0.0, 0};
    const vec values{grid_.scale, grid_.offset,
                     grid_.no_data ? static_cast<double>(*grid_.no_data) : unbounded};
    const std::array layout{shape, values, origin_, per_cell_, axes_.east, axes_.north, axes_.up};
    memory_hash all;
    all.add(layout.data(), sizeof layout);
    add_samples(grid_, all);
    return all.value();
  }

  [[nodiscard]] double highest_ground() const { return fault_ != nullptr ? unbounded : summit_of(grid_); }
  void find_summit() { set_survey(highest_ground(), hash()); }

  void set_survey(double summit, std::uint64_t fingerprint) {
    summit_ = summit;
    fingerprint_ = fingerprint;
  }

  /// A quick test of whether a short segment is more than `room` from the ground. False tells nothing.
  [[nodiscard]] ARCSHOT_INLINE bool is_above_samples(const vec& from, const vec& to, double room) const {
    const vec start = to_grid(from) - vec{0, 0, room}, end = to_grid(to) - vec{0, 0, room};
    const double aside = room * larger(per_cell_.x, per_cell_.y);
    if (smaller(start.z, end.z) > summit_ || detail::is_above_samples(grid_, start, end, aside)) return true;
    const vec middle = (start + end) * 0.5;
    return detail::is_above_samples(grid_, start, middle, aside) &&
           detail::is_above_samples(grid_, middle, end, aside);
  }

  result<facet> facet_at(double east, double north) const {
    ARCSHOT_CHECK(fault_);
    ARCSHOT_CHECK_FINITE(east);
    ARCSHOT_CHECK_FINITE(north);
    const vec point = in_cells({east, north, 0});
    if (grid_.over_map(point, {}).empty()) return failure{status::out_of_range, "The point is off the map."};
    if (const std::optional<facet> ground = grid_.facet_at(point.x, point.y)) return *ground;
    return failure{status::out_of_range, "The map has no data at that point."};
  }

  [[nodiscard]] vec normal_of(const facet& ground) const {
    return normalized(
        axes_.from_local({-ground.east_rise * per_cell_.x, -ground.north_rise * per_cell_.y, 1}));
  }

  /// The share of a segment, from its start, with all the ground within `aside` of it surely below. It may
  /// err towards less.
  [[nodiscard]] double clear_share(const vec& from, const vec& to, double aside) const {
    const double cells = aside * larger(per_cell_.x, per_cell_.y);
    const vec start = to_grid(from);
    const vec along = to_grid(to) - start;
    const interval part = below_summit(start, along, grid_.over_map(start, along, cells), 0);
    if (part.empty()) return 1;
    const double share =
        grid_.clear_share(start + along * part.start, along * (part.end - part.start), cells);
    constexpr double nearly_all = 1 - height_grid<Sample>::rounding;
    return share >= 1 ? 1 : smaller(part.start + (part.end - part.start) * share, nearly_all);
  }

  /// Visits the ground that is at most `within` below a segment, as `height_grid::walk` does.
  template <std::predicate<triangle_span> Visit>
  void walk(const vec& from, const vec& to, const double& within, Visit visit) const {
    const vec start = to_grid(from);
    const vec along = to_grid(to) - start;
    const interval part = below_summit(start, along, grid_.over_map(start, along), within);
    if (!part.empty()) grid_.walk(start, along, part, within, visit);
  }

  [[nodiscard]] std::optional<hit<double>> cast_ray(const vec& from, const vec& to) const {
    constexpr double on_surface = 1e-10;  // of the height: rounding may leave a point this far under it
    constexpr double well_under = 1000;   // times that
    std::optional<hit<double>> found;
    if (fault_ != nullptr) return found;
    walk(from, to, 0.0, [&](const triangle_span& part) {
      const double rounding = on_surface * (1 + abs(part.ground.height));
      if (part.start_gap >= -rounding && part.end_gap >= -rounding) return true;
      const double share = part.start_gap > 0 ? part.start_gap / (part.start_gap - part.end_gap) : 0;
      found = {part.start + (part.end - part.start) * share, normal_of(part.ground)};
      if (part.start > 0 &&
          part.start_gap < -well_under * rounding)  // in through the side of the map or a hole
        found->normal = normalized(from - to - up() * dot(from - to, up()), found->normal);
      return false;
    });
    return found;
  }

  [[nodiscard]] std::optional<hit<double>> sweep_sphere(const vec& from, const vec& to, double radius) const {
    std::optional<hit<double>> found = cast_ray(from, to);  // the ground is solid under its triangles
    double end = found ? found->fraction : 1;
    const vec start = to_grid(from);
    const double cells = radius * larger(per_cell_.x, per_cell_.y);
    grid_.visit_near(start, to_grid(to) - start, cells, radius, end, [&](std::array<vec, 3> corners) {
      for (vec& corner : corners)
        corner = axes_.from_local(origin_ + vec{corner.x / per_cell_.x, corner.y / per_cell_.y, corner.z});
      const std::optional<hit<double>> touch = sweep_convex(
          from, to - from, radius, [&](const vec& place) { return nearest_on_triangle(corners, place); });
      if (!touch || touch->fraction >= end) return;
      found = touch;
      end = touch->fraction;
    });
    return found;
  }

 private:
  template <class Layout>
  static std::size_t stride_of(const Layout& layout) {
    return layout.row_stride != 0 ? layout.row_stride : layout.columns;
  }

  template <class Layout>
  static detail::fault fault_in(const Layout& heightmap, std::size_t samples) {
    if (heightmap.columns < 2 || heightmap.rows < 2)
      return "heightmap.columns and rows must each be at least 2.";
    if (stride_of(heightmap) < heightmap.columns)
      return "heightmap.row_stride must be 0, or at least columns.";
    if (samples < heightmap.columns ||
        (samples - heightmap.columns) / stride_of(heightmap) < heightmap.rows - 1)
      return "The heightmap has fewer samples than its columns and rows need.";
    ARCSHOT_CHECK_RANGE(heightmap.cell_size, 1e-9, 1e9);
    if (!is_within(heightmap.row_spacing, 0)) ARCSHOT_CHECK_RANGE(heightmap.row_spacing, 1e-9, 1e9);
    ARCSHOT_CHECK_FINITE(heightmap.west);
    ARCSHOT_CHECK_FINITE(heightmap.south);
    ARCSHOT_CHECK_RANGE(heightmap.scale, 1e-12, 1e12);
    ARCSHOT_CHECK_FINITE(heightmap.offset);
    if (heightmap.diagonal > decltype(heightmap.diagonal)::south_west_to_north_east)
      return "heightmap.diagonal must be one of the two diagonals.";
    if (!is_sane(heightmap.axes)) return "heightmap.axes must be three unit vectors at right angles.";
    if (std::integral<Sample> && heightmap.no_data && !as_sample(heightmap.no_data))
      return "heightmap.no_data must be a value that a sample can hold.";
    return nullptr;
  }

  static std::optional<Sample> as_sample(const std::optional<double>& value) {
    using limits = std::numeric_limits<Sample>;
    if (!value || !is_sane(*value) || *value < limits::lowest() || *value > (limits::max)())
      return std::nullopt;
    return static_cast<Sample>(*value);
  }

  /// From east, north and up.
  [[nodiscard]] vec in_cells(const vec& local) const {
    return {(local.x - origin_.x) * per_cell_.x, (local.y - origin_.y) * per_cell_.y, local.z};
  }

  [[nodiscard]] ARCSHOT_INLINE vec to_grid(const vec& point) const { return in_cells(axes_.to_local(point)); }

  [[nodiscard]] interval below_summit(const vec& start, const vec& along, interval part,
                                      double within) const {
    if (summit_ < unbounded) part.keep(start.z, along.z, -unbounded, summit_ + within);
    return part;
  }

  axes axes_;
  vec origin_;  ///< The south-west sample's east and north.
  detail::fault fault_;
  height_grid<Sample> grid_;
  vec per_cell_;
  double summit_ = unbounded;
  std::uint64_t fingerprint_ = 0;
};

template <class Sample>
struct height_field_shape {
  const height_field<Sample>* map;
  cast_setting shot;

  [[nodiscard]] std::optional<hit<double>> first_hit(const vec& from, const vec& to) const {
    return shot.radius > 0 ? map->sweep_sphere(from, to, shot.radius) : map->cast_ray(from, to);
  }

  [[nodiscard]] chord_class classify(const chord& line) const {
    if (is_above_summit(line)) return chord_class::clear;
    if (is_as_its_chord(line)) return chord_class::needs_cast;
    return clear_share(line) >= 1 ? chord_class::clear : chord_class::needs_split;
  }

  [[nodiscard]] ARCSHOT_INLINE bool is_above_summit(const chord& line) const {
    const vec& up = map->up();
    return smaller(dot(line.from.position, up), dot(line.to.position, up)) - line.sag_along(-up) -
               shot.radius >
           map->summit();
  }

  /// A flight that only bows upward is above its chord, so however long the chord is, a cast tells.
  [[nodiscard]] ARCSHOT_INLINE bool is_as_its_chord(const chord& line) const {
    return line.sag_along(-map->up()) <= line.resolution &&
           line.sag_across(map->up()) <= sideways_resolutions * line.resolution;
  }

  /// The share of a chord along which the flight surely passes over the ground.
  [[nodiscard]] ARCSHOT_INLINE double clear_share(const chord& line) const {
    const vec& up = map->up();
    const vec drop = up * (line.sag_along(-up) + shot.radius);
    return map->clear_share(line.from.position - drop, line.to.position - drop,
                            line.sag_across(up) + shot.radius);
  }

  [[nodiscard]] detail::fault fault() const { return map->fault(shot.up); }
};

}  // namespace arcshot::detail
