// Any of the targets that have a hit chance, with its centre at the origin, and when one flight hits it.
#pragma once

#include <cstdint>
#include <optional>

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

  /// The part of a segment that is within the shape grown by `margin`, which may be negative.
  [[nodiscard]] interval part_within(const vec& from, const vec& along, double margin) const {
    interval part;
    if (kind == form::box) {
      const vec start = frame.to_local(from), way = frame.to_local(along);
      for (const auto axis : {&vec::x, &vec::y, &vec::z}) {
        const double half = half_size.*axis + margin;
        if (half < 0) return {1, 0};
        part.keep(start.*axis, way.*axis, -half, half);
      }
      return part;
    }
    const double per_along = 1 / (length_squared(along) + tiny_divisor);
    const double nearest = -dot(from, along) * per_along;
    const double depth = square(radius + margin) - length_squared(from + along * nearest);
    if (depth <= 0 || radius + margin < 0 || (is_flat() && margin < 0)) return {1, 0};
    const double half = sqrt(depth * per_along);
    part = {larger(nearest - half, 0.0), smaller(nearest + half, 1.0)};
    if (is_flat()) part.keep(dot(from, normal), dot(along, normal), -margin, margin);
    return part;
  }

  /// The share of a segment at which it hits.
  [[nodiscard]] std::optional<double> first_hit(const vec& from, const vec& along) const {
    const interval part = part_within(from, along, 0);
    if (part.empty() || (kind == form::blast && dot(along, normal) >= 0)) return std::nullopt;
    return part.start;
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

/// How far a flight may be from a point that moves steadily along its chord: twice as far as the cubic with
/// the ends' velocities, which allows for an engine's corners.
inline double stray_between(const waypoint& from, const waypoint& to) {
  const vec along = to.position - from.position;
  const double duration = to.time - from.time;
  return sqrt(larger(length_squared(from.velocity * duration - along),
                     length_squared(to.velocity * duration - along))) /
         2;
}

/// When a flight hits the target, or `never`. For a solid it is a time at which the shot is inside.
///
/// Unlike the search of a world, this runs in the target's moving frame. Each chord is cut down to the part
/// that is near the target, whose own chord strays far less.
template <any_flight Flight>
result<double> time_of_hit(const pattern<Flight>& all, const Flight& shot, const target_shape& shape) {
  constexpr int most_tries = 2000;  // about five are usual, and an hour's flight takes a hundred
  // A force can make a flight weave, which the ends of a long chord do not show; and to step back
  // along ticks is to fly them again.
  constexpr double longest = track<Flight>::has_long_steps ? 1.2 : 0.15;  // of the time
  track course{shot};
  waypoint from = all.target.relative(course.start());
  double duration = longest * all.time;
  for (int tries = 0; tries < most_tries; ++tries) {
    const waypoint to = all.target.relative(course.at(smaller(from.time + duration, larger(all.end, 0.0))));
    if (course.broken() != nullptr) return *course.broken();
    const vec along = to.position - from.position;
    const double span = to.time - from.time;
    const double stray = stray_between(from, to);
    const interval close = shape.part_within(from.position, along, stray);
    if (!close.empty()) {
      if (const interval inside = shape.part_within(from.position, along, -stray); !inside.empty())
        return from.time + span * inside.start;
      if (stray > 2 * all.physics.tolerance && !is_instant(span, from.time)) {
        constexpr double spare = 1e-3;  // of the chord, so that the next ones do not end on the target
        const double skipped = close.start - spare;
        duration = span * smaller(close.end + spare - larger(skipped, 0.0), 0.5);
        if (skipped > 0) from = all.target.relative(course.at(from.time + span * skipped));
        course.settle(from.time);
        continue;
      }
      if (const auto share = shape.first_hit(from.position, along)) return from.time + span * *share;
    }
    from = to;
    if (from.time >= all.end || has_passed(from, course.law(), all.target, shape.radius)) return never;
    course.settle(from.time);
    duration = smaller(4 * duration, longest * larger(all.time, from.time));
  }
  return failure{status::no_convergence, "A shot stays too long too near to the target's surface."};
}

}  // namespace arcshot::detail
