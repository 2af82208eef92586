// The first moment at which a mount with turn rates can point along the shot that is needed then.
//
// Each axis has a turn still to make, which changes as shooter and target move. Between two aims both turns
// are taken as linear in the delay, which gives the first delay at which both axes could be there: the next
// to try.
#pragma once

#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <limits>
#include <numbers>

#include "../../mount.hpp"
#include "../cast/chord.hpp"

namespace arcshot::detail {

/// The seconds of turning that a shot needs of the traverse and of the elevation, with the way as their sign.
using turn_times = std::array<double, 2>;

/// Any angle as one from -180 to 180 degrees, in radians.
inline double shorter_way(angle turn) { return std::remainder(turn.radians(), 2 * std::numbers::pi); }

/// A mount with stops does not turn through them, and turns no farther than to them.
template <scalar T>
turn_times turn_times_to(const mount<T>& turret, const mounted_solution<T>& shot) {
  const auto seconds = [](double turn, angle rate) { return rate > angle{} ? turn / rate.radians() : 0; };
  const bool is_upright = abs(shot.hull_direction.x) + abs(shot.hull_direction.y) <= T(1e-9);
  const angle needed = is_upright ? turret.present_traverse : shot.traverse();
  const angle stopped = turret.nearest_traverse(turret.present_traverse);
  const double traverse = turret.rightmost - turret.leftmost >= degrees(360)
                              ? shorter_way(needed - turret.present_traverse)
                              : shorter_way(stopped - turret.present_traverse) +
                                    (turret.nearest_traverse(needed) - stopped).radians();
  const angle elevation = turret.nearest_elevation(shot.hull_elevation()) - turret.present_elevation;
  return {seconds(traverse, turret.traverse_rate), seconds(elevation.radians(), turret.elevation_rate)};
}

struct turn_sample {
  double delay = 0;
  turn_times needed{};

  /// s by which the slower axis is late.
  [[nodiscard]] double lateness() const { return larger(abs(needed[0]), abs(needed[1])) - delay; }
};

/// The first delay from `first` to `last` at which both axes are in time, on the line through two samples.
inline double first_in_time(const turn_sample& a, const turn_sample& b, double first, double last) {
  interval in_time{first, last};
  for (std::size_t axis = 0; axis < a.needed.size(); ++axis) {
    const double slope = (b.needed[axis] - a.needed[axis]) / (b.delay - a.delay);
    const double start = a.needed[axis] - slope * a.delay;
    in_time.keep(start, slope - 1, -unbounded, 0);
    in_time.keep(start, slope + 1, 0, unbounded);
  }
  return in_time.empty() ? last : in_time.start;
}

/// For how many times the span between two samples a line through them may be trusted.
template <scalar T>
double trusted_spans(const mount<T>& turret, const turn_sample& a, const turn_sample& b) {
  constexpr double widest = 0.3;  // radians: over this much, a passing target's bearing is close to linear
  const double swing = larger(abs(b.needed[0] - a.needed[0]) * turret.traverse_rate.radians(),
                              abs(b.needed[1] - a.needed[1]) * turret.elevation_rate.radians());
  return widest / larger(swing, widest / 4);
}

template <scalar T, std::invocable<request<T>> Aim>
ARCSHOT_NOINLINE aim_result<mounted_solution<T>> search_turn(request<T> wanted, const mount<T>& turret,
                                                             Aim& aim) {
  constexpr int most_aims = 200;  // two for a still target, and about five for a moving one
  constexpr double rounding = larger(1e-7, 8.0 * std::numeric_limits<T>::epsilon());  // of the delay
  constexpr double soon_enough = 1e-5;                                                // s
  aim_result<mounted_solution<T>> shot = aim(wanted);
  const auto has_shot = [&] { return shot || shot.status() == status::outside_limits; };
  if (!has_shot()) return shot;
  turn_sample early{wanted.delay, turn_times_to(turret, shot.needed_shot())};
  if (early.lateness() <= 0) return shot;

  // All is too soon up to `early`. `later` is the first try that was not, or that had no shot.
  double later = unbounded;
  aim_result<mounted_solution<T>> at_later;
  double next = early.delay + early.lateness();
  for (int aims = 0; aims < most_aims; ++aims) {
    const double precision = soon_enough + rounding * next;
    if (later - early.delay <= 4 * precision) return at_later;
    wanted.delay = static_cast<T>(clamped(next + precision, early.delay + precision, later - precision));
    shot = aim(wanted);
    if (!has_shot()) {
      if (shot.status() == status::invalid_input) return shot;
      later = wanted.delay;
      at_later = shot;
      next = (early.delay + later) / 2;
      continue;
    }
    const turn_sample now{wanted.delay, turn_times_to(turret, shot.needed_shot())};
    // Behind the mount the shorter way changes sides, but not its length.
    if (abs(now.needed[0] - early.needed[0]) * turret.traverse_rate.radians() > 1.5 * std::numbers::pi)
      early.needed[0] = -early.needed[0];
    const double span = now.delay - early.delay;
    const double trusted = trusted_spans(turret, early, now);
    const double stride = span * larger(0.75 * trusted, 0.25);
    const double first = first_in_time(early, now, early.delay, now.delay + stride);
    const bool is_passed = now.delay - first > 2 * precision;
    if (now.lateness() <= 0) {
      if (trusted >= 1 && !is_passed) return shot;
      later = now.delay;
      at_later = shot;
    }
    if (trusted < 1 && span > 4 * precision) {
      next = early.delay + stride;
    } else if (trusted >= 1 && (now.lateness() <= 0 || is_passed)) {
      next = first;
    } else if (now.lateness() > 0) {
      next = larger(first, now.delay);
      early = now;
    }
    if (next >= later) next = (early.delay + later) / 2;
  }
  return failure{status::no_convergence, "No moment to fire was found; the needed direction jumps about."};
}

/// `aim(request)` gives the shot at that request's `delay`.
template <scalar T, std::invocable<request<T>> Aim>
ARCSHOT_INLINE aim_result<mounted_solution<T>> aim_after_turning(const request<T>& wanted,
                                                                 const mount<T>& turret, Aim aim) {
  if (is_within(turret.traverse_rate.radians(), 0) && is_within(turret.elevation_rate.radians(), 0))
    return aim(wanted);
  return search_turn(wanted, turret, aim);
}

}  // namespace arcshot::detail
