// How long a round surely stays above a heightmap. Since it need not say where the round hits, it is several
// times as quick as the search: long chords skim the samples, and only near the ground are short ones cast.
#pragma once

#include "../cast/height_field.hpp"
#include "segment_cast.hpp"

namespace arcshot::detail {

/// The earliest time at which a flight can be abreast of a share of its chord.
inline double earliest_at(const chord& line, double share, const projectile_law& type) {
  const double safety = type.has_force ? 0.9 : 0.99;  // a force may make the speed peak between the ends
  const vec& up = type.law.up;
  const auto pace = [&](const vec& ruler) {
    return larger(dot(line.from.velocity, ruler), dot(line.to.velocity, ruler)) /
           (length_squared(ruler) + tiny_divisor);
  };
  const vec along = line.to.position - line.from.position;
  const double fastest = larger(pace(along), pace(along - up * dot(along, up)));
  return line.from.time + safety * smaller(share * line.duration(), share / larger(fastest, tiny_divisor));
}

/// A time, up to `end`, before which the round hits nothing.
template <scalar T, class Sample>
double time_over_ground(const height_field_shape<Sample>& ground, const round_state& shot, double end) {
  constexpr double long_chord = 1.5;   // s: it sags by 3 m; from 1.5 to 2 s timed best over hills
  constexpr double short_chord = 0.1;  // s: a breeze bends a bullet aside by the 4 mm that a cast allows
  constexpr double shortest = 0.004;   // s: a frame's own cast is no longer
  if (const segment& path = shot.path;
      path.end - path.start < short_chord &&
      ground.map->is_above_samples(path.terms[0], path.curve(1), path.most_astray() + ground.shot.radius))
    return end;
  const segment_flight<T> stretch{shot.law(), shot.path};
  track course{stretch, {}, 0};
  waypoint from = course.at(shot.reached);
  const auto chord_for = [&](double duration) ARCSHOT_INLINE_LAMBDA {
    return course.between(from, course.at(smaller(from.time + duration, end))).at_worst();
  };
  const bool may_stay_above =
      end - from.time > long_chord && dot(from.position, shot.law().up) > ground.map->summit();
  if (may_stay_above && ground.is_above_summit(chord_for(unbounded))) return end;
  while (from.time < end) {
    const chord ahead = chord_for(long_chord);
    const double share = ground.is_above_summit(ahead) ? 1 : ground.clear_share(ahead);
    if (share >= 1) {
      from = ahead.to;
      continue;
    }
    if (share > 0) from = course.at(earliest_at(ahead, share, *shot.type));
    chord close = chord_for(short_chord);
    for (; !ground.is_as_its_chord(close); close = chord_for(close.duration() / 2))
      if (close.duration() < shortest) return from.time;
    if (const std::optional<hit<double>> touch = ground.first_hit(from.position, close.to.position))
      return earliest_at(close, touch->fraction, *shot.type);
    from = close.to;
  }
  return end;
}

}  // namespace arcshot::detail
