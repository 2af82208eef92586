// A straight segment between two points of a flight, and how far the flight strays from it.
#pragma once

#include <cstdint>
#include <limits>

#include "../../vec3.hpp"

namespace arcshot::detail {

/// Added to a divisor that may be zero. It is far below any length or time, and its inverse is finite.
inline constexpr double tiny_divisor = 1e-100;
/// Beyond any length or time.
inline constexpr double unbounded = 1e100;

inline double largest_part(const vec& a) { return larger(larger(abs(a.x), abs(a.y)), abs(a.z)); }

/// The least distance that matters at a point: a millimetre, and the rounding of a `T` there.
template <scalar T>
double resolution_at(const vec& point, double metre) {
  constexpr double millimetre = 0.001;
  return millimetre * metre + double{std::numeric_limits<T>::epsilon()} * largest_part(point);
}

/// About how far an engine that works in `float` may misplace a surface there.
inline double engine_rounding_at(const vec& point) { return resolution_at<float>(point, 0); }

/// In resolutions: something this near to a surface touches it. Twice the rounding leaves a point outside.
inline constexpr double skin_width = 2;

/// A state in the caller's coordinates, and its time.
struct waypoint {
  double time = 0;
  vec position;
  vec velocity;
};

/// A range of fractions of a segment.
struct interval {
  double start = 0;
  double end = 1;

  [[nodiscard]] bool empty() const { return start > end; }
  /// Keeps the part in which `value + change * fraction` is from `lowest` to `highest`.
  void keep(double value, double change, double lowest, double highest) {
    if (abs(change) < tiny_divisor) {
      if (value < lowest || value > highest) end = -1;
      return;
    }
    const double first = (lowest - value) / change;
    const double second = (highest - value) / change;
    start = larger(start, smaller(first, second));
    end = smaller(end, larger(first, second));
  }
};

/// The cubic that has both ends' position and velocity is, at a share s of the way, off the chord by
///   4 s (1 - s) (bow + (1 - 2 s) twist).
struct chord {
  waypoint from;
  waypoint to;
  vec bow;
  vec twist;
  double sag_factor = 1;  ///< The flight strays up to this many times further than the cubic.
  double resolution = 0;

  /// The greatest of 4 s (1 - s) (1 - 2 s).
  static constexpr double twist_share = 0.385;

  [[nodiscard]] double duration() const { return to.time - from.time; }
  /// However long the chord, a flight that turns one way keeps within its ends' tangents, which is twice the
  /// cubic's sag.
  [[nodiscard]] chord at_worst() const { return {from, to, bow, twist, 2 * sag_factor, resolution}; }
  /// The furthest that the flight strays.
  [[nodiscard]] double sag() const { return sag_factor * (length(bow) + twist_share * length(twist)); }
  /// The furthest that it strays along a unit vector.
  [[nodiscard]] double sag_along(const vec& direction) const {
    return sag_factor * larger(0.0, dot(bow, direction) + abs(dot(twist, direction)));
  }
  /// The furthest that it strays at right angles to a unit vector.
  [[nodiscard]] double sag_across(const vec& axis) const {
    return sag_factor * (length(cross(bow, axis)) + twist_share * length(cross(twist, axis)));
  }
};

/// Running ahead of the chord or behind it is not straying, so that part is taken out. It is taken out on the
/// level, which leaves the sag upright, as the heights of walls and ceilings are measured.
ARCSHOT_INLINE chord chord_between(const waypoint& from, const waypoint& to, const vec& up) {
  // The squared cosine of 87 degrees, where upright sags grow twentyfold.
  constexpr double too_steep = 0.0025;
  const vec line = to.position - from.position;
  const vec level = line - up * dot(line, up);
  const vec ruler = length_squared(level) > too_steep * length_squared(line) ? level : line;
  const double per_line = 1 / (length_squared(ruler) + tiny_divisor);
  // A lead of over one whole chord would carry the flight past an end.
  const auto aside = [&](const vec& lead) ARCSHOT_INLINE_LAMBDA {
    return lead - line * clamped(dot(lead, ruler) * per_line, -1.0, 1.0);
  };
  const double duration = to.time - from.time;
  const vec early = aside(from.velocity * duration - line);
  const vec late = aside(line - to.velocity * duration);
  return {from, to, (early + late) / 8, (early - late) / 8};
}

/// Whether a chord that starts at `time` is too short to split, in `double`.
inline bool is_instant(double duration, double time) {
  constexpr double rounding = 1e-13;  // a few hundred steps of a double
  return duration <= rounding * (1 + time);
}

/// What a world's geometry can tell of the flight along a chord, from the best case to the worst.
enum class chord_class : std::uint8_t {
  clear,
  needs_cast,  ///< If a cast along the chord finds nothing, the flight enters nothing by over a resolution.
  needs_split,
};

}  // namespace arcshot::detail
