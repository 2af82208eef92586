// The ellipse that a pattern makes on a plane. Each of the spread's three figures is tried to both sides,
// which gives the first and second derivatives of the crossing point, and so its mean and covariance.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <numbers>
#include <optional>

#include "pattern.hpp"

namespace arcshot::detail {

inline constexpr failure misses_plane{status::out_of_range, "The shots do not cross the zone's plane."};

/// Where one shot goes through that plane, by Newton's method from `time`.
template <any_flight Flight>
result<passage> plane_crossing(const pattern<Flight>& all, const deviation& off, const vec& normal,
                               double time) {
  constexpr int most_tries = 16;    // one or two are usual
  constexpr double settled = 0.01;  // of the time: over so short a wait, the acceleration holds
  const departure start = all.departure_with(off);
  for (int tries = 0; tries < most_tries; ++tries) {
    const result<passage> now = all.passage_at(start, time);
    if (!now) return now;
    const std::optional<double> wait = wait_for_plane(*now, normal);
    if (wait && abs(*wait) <= settled * (time + all.physics.corner_time())) return now->after(*wait);
    const bool is_early = (dot(now->position, normal) > 0);
    time = smaller(clamped(time + wait.value_or(is_early ? time : -time), time / 2, 2 * time), 2 * all.end);
  }
  return misses_plane;
}

/// A crossing point is `slope * z + bend * z^2` from the aimed shot's, for an error of z standard deviations.
struct sensitivity {
  vec slope;
  vec bend;
};

/// `unit` is one standard deviation of one figure.
template <any_flight Flight>
result<sensitivity> sensitivity_to(const pattern<Flight>& all, const deviation& unit, const passage& centre,
                                   const vec& normal) {
  constexpr int most_halvings = 12;  // for an arrival so flat that some shots never cross
  double z = std::numbers::sqrt3;    // Gauss and Hermite's nodes
  for (int halvings = 0; halvings < most_halvings; ++halvings, z /= 2) {
    const auto at = [&](double by, double time) {
      return plane_crossing(all, {unit.horizontal * by, unit.vertical * by, unit.speed * by}, normal, time);
    };
    const result<passage> more = at(z, centre.time);
    const result<passage> less = more ? at(-z, square(centre.time) / more->time) : more;
    if (!less && less.status() != status::out_of_range) return less.error();
    if (!less) continue;
    const vec bend = (more->position + less->position - centre.position * 2) / (2 * z * z);
    return sensitivity{(more->position - less->position) / (2 * z), halvings == 0 ? bend : vec{}};
  }
  return misses_plane;
}

/// Two unit axes, and the standard deviations along them.
struct principal_axes {
  vec major;
  vec minor;
  double major_deviation = 0;
  double minor_deviation = 0;

  /// Whether it is a line but for rounding.
  [[nodiscard]] bool is_line() const { return minor_deviation <= 1e-6 * major_deviation; }

  /// The product of two offsets, in standard deviations.
  [[nodiscard]] double product(const vec& a, const vec& b) const {
    const double along = dot(a, major) * dot(b, major) / (square(major_deviation) + tiny_divisor);
    return is_line() ? along : along + dot(a, minor) * dot(b, minor) / square(minor_deviation);
  }
};

/// `onward` is a unit vector in the plane, which the major axis does not point against.
inline principal_axes principal_axes_of(const std::array<sensitivity, 3>& effects, const vec& normal,
                                        const vec& onward) {
  const vec across = cross(onward, normal);
  double xx = 0, xy = 0, yy = 0;
  for (const sensitivity& effect : effects) {
    for (const vec& part : {effect.slope, effect.bend * std::numbers::sqrt2}) {
      xx += square(dot(part, onward));
      xy += dot(part, onward) * dot(part, across);
      yy += square(dot(part, across));
    }
  }
  const double gap = sqrt(square(xx - yy) + 4 * square(xy));
  const double most = (xx + yy + gap) / 2;
  const vec way = xx >= yy ? onward * (most - yy) + across * xy : onward * xy + across * (most - xx);
  const vec major = normalized(way * ((xx < yy && xy < 0 ? -1 : 1) / (most + tiny_divisor)), onward);
  return {major, cross(major, normal), sqrt(most), sqrt(larger(xx + yy - gap, 0.0) / 2)};
}

/// The size, in standard deviations, of the ellipse that holds `share` of the shots.
inline double size_for_share(const scatter& shots, const std::array<sensitivity, 3>& effects,
                             const principal_axes& shape, double share) {
  constexpr double most_bend = 0.01;  // squared standard deviations: less moves a share by under 1%
  double bend = 0;
  for (const sensitivity& effect : effects) bend += shape.product(effect.bend, effect.bend);
  if (!shape.is_line() && !shots.is_fan() && bend < most_bend) {
    if (!shots.is_cone()) return sqrt(-2 * log(1 - share));
    // The squared distance is taken as a beta distribution with the right mean and variance, which is exact
    // for a cone alone and for a normal distribution alone.
    const double sideways = shape.product(effects[0].slope, effects[0].slope);
    const double upward = shape.product(effects[1].slope, effects[1].slope);
    const double both = shape.product(effects[0].slope, effects[1].slope);
    const double variance =
        4 - square(sideways) - square(upward) - (2 * sideways * upward + 4 * square(both)) / 3;
    const double beta = 2 * variance / larger(4 - variance, 1e-6);
    return sqrt(-2 * (1 + beta) * expm1(log(1 - share) / beta));
  }
  std::array<double, 512> distances{};
  sobol_sequence points;
  for (double& distance : distances) {
    const deviation off = shots.deviation_at(points.next());
    const std::array z{off.horizontal / shots.angle_deviation(), off.vertical / shots.angle_deviation(),
                       off.speed};
    vec place;
    for (std::size_t i = 0; i < z.size(); ++i)
      place += effects[i].slope * z[i] + effects[i].bend * (square(z[i]) - 1);
    distance = shape.product(place, place);
  }
  const auto rank = static_cast<std::ptrdiff_t>(share * distances.size());
  std::nth_element(distances.begin(), distances.begin() + rank, distances.end());
  return sqrt(*(distances.begin() + rank));
}

struct zone {
  vec centre;  ///< Relative to the target.
  principal_axes shape;
  double size = 0;  ///< In standard deviations.
};

/// On the plane through the target that has the normal `given`, or else is level, or faces the shot.
template <any_flight Flight>
result<zone> zone_of(const pattern<Flight>& all, const vec& given, bool faces_shot, double share) {
  const result<passage> aimed = all.passage_at(all.departure_with({}), all.time);
  if (!aimed) return aimed.error();
  const vec& up = all.physics.motion.up;
  vec normal = normalized(faces_shot ? aimed->velocity : given, up);
  if (dot(normal, aimed->velocity) > 0) normal = -normal;
  const result<passage> centre = plane_crossing(all, {}, normal, all.time);
  if (!centre) return centre.error();

  const double unit = all.shots.angle_deviation();
  const spread& error = all.shots.error;
  const std::array<deviation, 3> units{{{.horizontal = unit}, {.vertical = unit}, {.speed = 1}}};
  const std::array figures{error.horizontal.radians(), error.vertical.radians(), error.speed};
  std::array<sensitivity, 3> effects{};
  vec mean = centre->position;
  for (std::size_t i = 0; i < effects.size(); ++i) {
    if (figures[i] == 0) continue;
    const result<sensitivity> effect = sensitivity_to(all, units[i], *centre, normal);
    if (!effect) return effect.error();
    effects[i] = *effect;
    mean += effect->bend;
  }
  const vec onward = axes::from_up(normal, faces_shot ? up : centre->velocity).north;
  const principal_axes shape = principal_axes_of(effects, normal, onward);
  return zone{mean, shape, size_for_share(all.shots, effects, shape, share)};
}

}  // namespace arcshot::detail
