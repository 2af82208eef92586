// Any of the targets that have a hit chance, with its centre at the origin, and when one flight hits it.
#pragma once

#include <cstdint>
#include <optional>

#include "../cast/primitives.hpp"
#include "pattern.hpp"

namespace arcshot::detail {

struct target_shape {
  enum class form : std::uint8_t { sphere, box, disc, blast };

  form kind = form::sphere;
  double radius = 0;  ///< Of a box: that of its corners.
  vec normal{};       ///< Of a disc or a blast's ground: a unit vector.
  vec half_size{};
  axes frame{};

  [[nodiscard]] bool is_flat() const { return kind >= form::disc; }

  /// The share of a segment at which it hits.
  [[nodiscard]] std::optional<double> first_hit(const vec& from, const vec& to) const {
    const std::optional<hit<double>> found = is_flat() ? plane_shape{{}, normal}.first_hit(from, to)
                                             : kind == form::box
                                                 ? box_shape{{}, half_size, &frame}.first_hit(from, to)
                                                 : sphere_shape{{}, radius}.first_hit(from, to);
    if (!found || (kind == form::blast && dot(to - from, normal) >= 0)) return std::nullopt;
    if (is_flat() && length_squared(from + (to - from) * found->fraction) > square(radius))
      return std::nullopt;
    return found->fraction;
  }

  [[nodiscard]] bool is_clear_of(const chord& line) const {
    if (kind == form::box) return box_shape{{}, half_size, &frame}.classify(line) == chord_class::clear;
    return (is_flat() && plane_shape{{}, normal}.classify(line) == chord_class::clear) ||
           sphere_shape{{}, radius}.classify(line) == chord_class::clear;
  }
};

/// Whether a shot, given relative to the target, will stay over `reach` from it: it is falling away below the
/// target, or flying away on the level. Like the search for an aim, this takes it that no force turns it
/// back.
inline bool has_passed(const waypoint& now, const motion& law, const moving_point& target, double reach) {
  const vec drift = law.wind - target.velocity_at(now.time);  // the velocity that drag pulls toward
  const vec pull = law.rise * -law.gravity - target.acceleration;
  const double drag_rate = law.drag_rate(length(drift));
  const auto leaves_along = [&](const vec& way) {
    return dot(now.position, way) > reach && dot(now.velocity, way) >= 0 && dot(pull, way) >= 0 &&
           dot(pull + drift * drag_rate, way) >= 0;
  };
  const vec level = now.velocity - law.rise * dot(now.velocity, law.rise);
  return leaves_along(-law.rise) || leaves_along(normalized(level));
}

/// When a flight first hits the target, or `never`. A flight that passes within `precision` may count as
/// either.
template <any_flight Flight>
result<double> time_of_hit(const pattern<Flight>& all, const Flight& shot, const target_shape& shape,
                           double precision) {
  track course{shot};
  waypoint from = all.target.relative(course.start());
  double duration = all.time / (track<Flight>::has_force ? 4 : 2);
  for (int tries = 0; tries < most_chords; ++tries) {
    if (from.time >= all.end || has_passed(from, course.law(), all.target, shape.radius)) return never;
    const waypoint to = all.target.relative(course.at(smaller(from.time + duration, all.end)));
    if (course.broken() != nullptr) return *course.broken();
    chord line = course.between(from, to, {}).at_worst();
    line.resolution = 0;
    if (!shape.is_clear_of(line)) {
      if (line.sag() > precision && !is_instant(duration, from.time)) {
        duration /= 2;
        continue;
      }
      if (const auto share = shape.first_hit(from.position, to.position))
        return from.time + line.duration() * *share;
    }
    from = to;
    course.settle(from.time);
    duration = smaller(2 * duration, larger(all.time, from.time) / 2);
  }
  return too_many_chords;
}

}  // namespace arcshot::detail
