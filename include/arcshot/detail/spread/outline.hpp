// A target as the shots of a `cross_section` meet it. Each outline has:
//
//   marks()             points such that a shot can hit only if it passes over some and under others
//   sides_near(terms)   for shots that pass each mark as this one does, a function from a `crossing` to the
//                       `interval` of horizontal errors that hit
//   narrow_panel        as in `smoothness`
//   half_size()         along x, y and z
//   inner_radius()      of a circle around its centre that it covers, as the shots see it
//   x_error()           about how far it is off to the side,
//   y_error(typical)    and in y, where a typical shot meets its edge
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "cross_section.hpp"
#include "target_shape.hpp"

namespace arcshot::detail {

/// A point at `z`, that a shot passes over if `y_at(z)` is more than `height`.
struct mark {
  double z = 0;
  double height = 0;
};

/// The size of a few things, for the shots that hit or nearly do.
struct typical_hit {
  double a = 0;      ///< The horizontal error.
  double slope = 0;  ///< Of y.
  /// From 0 to 1: how much of an error is left that is opposite on the target's two sides.
  double lopsidedness = 1;
};

/// A disc, or the disc that a sphere shows. Its rim is `top * t + side * sqrt(1 - t^2)` for t from -1 to 1,
/// where `side` has no y.
class round_outline {
 public:
  static constexpr double narrow_panel = 0.25;  ///< Three nodes are 2% off for a circle's chords.

  round_outline(const cross_section& section, const target_shape& shape, double typical_a)
      : section_{&section}, is_sphere_{!shape.is_flat()} {
    const vec normal = is_sphere_ ? vec{0, 0, -1} : section.frame.to_local(shape.normal);
    side_ = normalized(vec{-normal.z, 0, normal.x}, {1, 0, 0}) * shape.radius;
    top_ = cross(side_, normal);
    if (top_.y < 0) top_ = -top_;
    const double per_lever = 1 / section.fit.centre.lever;
    off_centre_ = abs(section.fit.centre.x) * per_lever;
    // The droop is taken as alike at both sides. A pattern that meets only one side is better off with none.
    keeps_droop_ = 2 * off_centre_ < typical_a || 2 * abs(side_.x) * per_lever < typical_a;
    const double droop = keeps_droop_ ? section.droop : 0;
    centre_droop_ = droop * square(off_centre_);
    side_droop_ = droop * square(side_.x * per_lever) + section.fit.centre.y_bend * square(side_.z);
    rise_ = top_.y - section.y_twist * top_.z * square(top_.z);
  }

  [[nodiscard]] std::array<mark, 2> marks() const {
    return {{{top_.z, rise_ - centre_droop_}, {-top_.z, -rise_ - centre_droop_}}};
  }

  [[nodiscard]] auto sides_near(const crossing& /*terms*/) const {
    return [this](const crossing& terms) ARCSHOT_INLINE_LAMBDA {
      // The shot meets the rim where a t^2 - b t + c = 0.
      const double a = terms.y_bend * square(top_.z) - side_droop_;
      const double b = abs(rise_ - terms.y_slope * top_.z);
      const double c = terms.y + centre_droop_ + side_droop_;
      const double t = 2 * c / (b + sqrt(larger(b * b - 4 * a * c, 0.0)) + tiny_divisor);
      const double across = sqrt(larger(1 - t * t, 0.0));
      const auto error_for = [&](double share) {
        const double z = top_.z * t + side_.z * share;
        return (top_.x * t + side_.x * share - terms.x - z * (terms.x_slope + z * section_->x_bend)) /
               (terms.lever * (1 + section_->widening * z));
      };
      const double one = error_for(across), other = error_for(-across);
      return interval{smaller(one, other), larger(one, other)};
    };
  }

  [[nodiscard]] vec half_size() const {
    return {sqrt(square(top_.x) + square(side_.x)), top_.y, sqrt(square(top_.z) + square(side_.z))};
  }

  [[nodiscard]] static constexpr double x_error() { return 0; }

  [[nodiscard]] double inner_radius() const {
    return abs(side_.x) * top_.y / (larger(abs(side_.x), top_.y) + abs(top_.x) + tiny_divisor);
  }

  [[nodiscard]] double y_error(const typical_hit& typical) const {
    const crossing& centre = section_->fit.centre;
    const double bend = abs(centre.y_bend);
    const double side = smaller(abs(side_.x) / centre.lever, 2 * typical.a);
    const double droop =
        abs(section_->droop) *
        (keeps_droop_ ? side * off_centre_ + 2 * typical.a * abs(top_.x) / centre.lever : square(typical.a));
    if (is_sphere_) {
      // A shot at a slant, or on a tight curve, does not pass it at z = 0.
      const double slant = square(typical.slope) + square(typical.a * centre.lever * section_->widening);
      return droop + top_.y * (slant / 2 + square(square(2 * bend * top_.y)));
    }
    // A flight that curves within the disc's thickness may pass between its top and its bottom.
    constexpr double most_curve = 0.4;
    const double curve = abs(centre.y_bend * square(top_.z) - side_droop_) + abs(side_droop_) / 4;
    if (curve > most_curve * (rise_ - typical.slope * abs(top_.z))) return unbounded;
    // Or between its two sides, if it is seen edge on.
    const double swerve = (bend * abs(top_.x) + abs(section_->x_bend) * top_.y) * square(side_.z);
    if (swerve > most_curve * abs(side_.x) * top_.y) return unbounded;
    // The droop goes with the angle between the shot and the disc.
    const double steeper = typical.slope * abs(top_.z) / (rise_ + tiny_divisor);
    return droop + abs(section_->droop) * square(typical.a) * steeper +
           abs(side_.z) * (typical.slope / 2 + bend * abs(top_.z)) *
               smaller(typical.lopsidedness + 2 * abs(top_.x) / (abs(side_.x) + tiny_divisor), 1.0) +
           abs(top_.y - rise_) / 4 + abs(section_->y_twist * side_.z * square(side_.z));
  }

 private:
  const cross_section* section_;
  bool is_sphere_;
  bool keeps_droop_;
  vec top_;
  vec side_;
  double off_centre_;    ///< The size of the horizontal error that hits the centre,
  double centre_droop_;  ///< and what it adds to y.
  double side_droop_;    ///< What droop and bend add to y at the rim's two sides.
  double rise_;          ///< The y of the top, less the twist.
};

/// Between two corners, a shot is taken to pass an edge as if it flew straight.
class box_outline {
 public:
  static constexpr double narrow_panel = 1.5;  ///< Its sides are straight between two marks.

  box_outline(const cross_section& section, const target_shape& shape, double typical_a)
      : halves_{section.frame.to_local(shape.frame.east) * shape.half_size.x,
                section.frame.to_local(shape.frame.north) * shape.half_size.y,
                section.frame.to_local(shape.frame.up) * shape.half_size.z},
        section_{&section} {
    const crossing& centre = section.fit.centre;
    const double droop = section.droop * square(typical_a) / 2;
    for (std::size_t i = 0; i < corners; ++i) {
      const vec at = halves_[0] * ((i & 1U) != 0 ? 1 : -1) + halves_[1] * ((i & 2U) != 0 ? 1 : -1) +
                     halves_[2] * ((i & 4U) != 0 ? 1 : -1);
      marks_[i] = {at.z, at.y - section.y_twist * at.z * square(at.z) - droop};
      xs_[i] = at.x - section.x_bend * square(at.z);
    }
    off_centre_ = abs(centre.x) / centre.lever;
  }

  [[nodiscard]] const std::array<mark, 8>& marks() const { return marks_; }

  [[nodiscard]] auto sides_near(const crossing& terms) const {
    std::array<bool, corners> is_over{};
    for (std::size_t i = 0; i < corners; ++i) is_over[i] = clearance(terms, i) > 0;
    edge left{}, right{};
    interval widest{unbounded, -unbounded};
    for (const edge& line : edges) {
      if (is_over[line.from] == is_over[line.to]) continue;
      const double error = error_for(terms, line);
      if (error < widest.start) left = line;
      if (error > widest.end) right = line;
      widest = {smaller(widest.start, error), larger(widest.end, error)};
    }
    return [this, left, right](const crossing& other)
               ARCSHOT_INLINE_LAMBDA { return interval{error_for(other, left), error_for(other, right)}; };
  }

  [[nodiscard]] vec half_size() const {
    vec sum;
    for (const vec& half : halves_) sum += {abs(half.x), abs(half.y), abs(half.z)};
    return sum;
  }

  /// A shot that curves sideways may touch a face between two corners.
  [[nodiscard]] double x_error() const { return abs(section_->x_bend) * square(half_size().z) / 2; }

  /// Each side of the outline runs along one of the box's axes.
  [[nodiscard]] double inner_radius() const {
    double least = square(half_size().y);
    for (const vec& along : halves_) {
      double width = 0;
      for (const vec& half : halves_) width += abs(along.x * half.y - along.y * half.x);
      const double squared = square(along.x) + square(along.y);
      if (square(width) < least * squared) least = square(width) / squared;
    }
    return sqrt(least);
  }

  [[nodiscard]] double y_error(const typical_hit& typical) const {
    const double bend = abs(section_->fit.centre.y_bend);
    double error = abs(section_->droop) * typical.a * (typical.a / 2 + off_centre_);
    for (const vec& half : halves_) {
      // The sag along an edge counts if the edge runs across the view, or if the shot may run along it.
      const double sag = bend * square(half.z);
      const bool is_grazed = abs(half.y) < 2 * sag + typical.slope * abs(half.z);
      error += sag * (is_grazed ? 1 : abs(half.x) / (2 * half_size().x + tiny_divisor));
    }
    return error;
  }

 private:
  static constexpr std::size_t corners = 8;

  struct edge {
    std::size_t from;
    std::size_t to;
  };

  /// Each bit of a corner's number is its side along one of the box's axes.
  static constexpr std::array<edge, 12> edges{
      {{0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 2}, {1, 3}, {4, 6}, {5, 7}, {0, 4}, {1, 5}, {2, 6}, {3, 7}}};

  [[nodiscard]] ARCSHOT_INLINE double clearance(const crossing& terms, std::size_t corner) const {
    return terms.y_at(marks_[corner].z) - marks_[corner].height;
  }

  /// The horizontal error with which a shot meets an edge.
  [[nodiscard]] ARCSHOT_INLINE double error_for(const crossing& terms, const edge& line) const {
    const double to_weight = abs(clearance(terms, line.from));
    const double from_weight = abs(clearance(terms, line.to)) + tiny_divisor;
    const double weight = from_weight + to_weight;
    const double x = xs_[line.from] * from_weight + xs_[line.to] * to_weight;
    const double z = marks_[line.from].z * from_weight + marks_[line.to].z * to_weight;
    return (x - terms.x * weight - terms.x_slope * z) / (terms.lever * (weight + section_->widening * z));
  }

  std::array<vec, 3> halves_;  ///< From the centre to three faces.
  const cross_section* section_;
  std::array<mark, corners> marks_;
  std::array<double, corners> xs_;
  double off_centre_;
};

}  // namespace arcshot::detail
