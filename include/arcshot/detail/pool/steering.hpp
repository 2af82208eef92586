// Steers a pool's round. Each segment is fitted as if the round flew free, and then bent by a steady
// acceleration that puts it on course. So a round that is far from its target needs few segments.
#pragma once

#include "../../homing.hpp"
#include "../cast/chord.hpp"
#include "../flight/segment.hpp"

namespace arcshot::detail {

/// A target that keeps its velocity. Its times count from the round's launch.
struct quarry {
  state<double> seen;
  double time = 0;  ///< When it was seen.

  [[nodiscard]] state<double> at(double when) const {
    return {seen.position + seen.velocity * (when - time), seen.velocity};
  }
};

struct steering {
  static constexpr double shortest = 1.0 / 60;  ///< s: gravity pulls a missile 1.4 mm off its course in that
  // With these, missiles of 20 to 360 degrees a second hit swerving targets as often as with the shortest
  // segments alone.
  static constexpr double longest = 0.5;       ///< s
  static constexpr double share_of_way = 0.1;  ///< The most that a segment covers of the way to the target.
  static constexpr double most_turn = 0.05;    ///< Radians in a segment, for a round that is off its course.
  static constexpr double most_shift = 0.01;   ///< Of the range: a target that strays more ends a segment.

  quarry target;
  // As the last segment was planned.
  double range = 0;
  double meeting_time = 0;  ///< The soonest, at the speeds of then.
  vec meeting;              ///< Where the target was to be by that time.

  /// How long the segment may be that starts at `time`. `axis` is a motor's line, or zero.
  double plan(const homing& rule, const state<double>& now, const vec& axis, double time) {
    const state<double> chased = target.at(time);
    const double speed = length(now.velocity), rate = rule.turn_rate.radians();
    range = length(chased.position - now.position);
    meeting_time = time + range / (speed + length(chased.velocity) + tiny_divisor);
    meeting = target.at(meeting_time).position;
    double duration = smaller(share_of_way * (meeting_time - time), longest);
    if (duration > shortest && rate * duration > most_turn) {
      constexpr double least_cosine = 1 - square(most_turn) / 2;
      const vec course = course_to(now, chased, rule.guidance);
      if (dot(now.velocity, course) <= least_cosine * speed ||
          dot(axis, course) < least_cosine * length_squared(axis))
        duration = most_turn / rate;
    }
    return larger(duration, shortest);
  }

  /// Whether the segment gets much further than was planned, as a motor may take it from rest.
  [[nodiscard]] bool overruns(const segment& path) const {
    return length_squared(path.end_velocity * (path.end - path.start)) > square(2 * share_of_way * range);
  }

  /// Bends the segment, and turns a motor's line for the next.
  void bend(const homing& rule, segment& path, vec& axis) const {
    // A course that was taken from beyond the target would point back.
    const double ahead = smaller(path.end, (path.start + meeting_time) / 2);
    const vec course = course_to(path.at(ahead), target.at(ahead), rule.guidance);
    const double duration = path.end - path.start, most = rule.turn_rate.radians() * duration;
    const vec turned = turned_toward(path.end_velocity, course, most);
    path.terms[2] += (turned - path.end_velocity) * (duration / 2);
    path.end_velocity = turned;
    axis = turned_toward(axis, course, most);
  }

  /// Whether the segment still serves for the target as it is now.
  [[nodiscard]] bool holds() const {
    return length_squared(target.at(meeting_time).position - meeting) <= square(most_shift * range);
  }
};

}  // namespace arcshot::detail
