// All that a pool keeps of one round, but for the caller's data. Its times count from its launch.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "../../projectile.hpp"
#include "../cast/caster.hpp"
#include "steering.hpp"
#include "trail.hpp"

namespace arcshot::detail {

/// Where a round's last two straight casts begin and end.
struct ray_ends {
  timed_point earlier{-1, {}};  ///< The same as `first`, if no cast led up to that.
  timed_point first{-1, {}};
  timed_point last{-1, {}};

  /// The next cast starts at `time`.
  ARCSHOT_INLINE void start_at(double time, const segment& path) {
    if (last.time == time) {
      earlier = first;
      first = last;
      last.time = -1;
    } else if (first.time != time) {
      earlier = first = {time, path.position_at(time)};
    }
  }
};

/// The members are in order of how often they are read, which `slots::prefetch` relies on.
struct round_state {
  double born = 0;  ///< On the pool's clock.
  /// It has been flown up to here. Frames that had no work for it may have gone further.
  double reached = 0;
  bool is_behind = true;  ///< Whether `reached` is all that it has flown.
  bool is_at_muzzle = true;
  bool has_passed = false;  ///< Whether its last hit was a pass.
  bool has_target = false;
  bool is_cut = false;  ///< Whether `path` has been made to end before its polynomial does.
  std::uint8_t surface_count = 0;
  bool knows_face = false;  ///< Whether `faces` may hold any.
  std::uint64_t frame = 0;  ///< The last that flew it, or spawned it.
  segment path;

  const projectile_law* type = nullptr;
  double lifetime = 0;
  double clear_until = -1;  ///< The static world has been cast up to here. Negative if it has not.
  double inside_until = 0;  ///< When it leaves the body that it passes through.
  double straight_for = 0;  ///< s of `path` that one cast can stand for; 0 until that is asked.
  ray_ends rays;
  vec leg_start;  ///< The muzzle, or just past its last hit.

  double frame_start = 0;        ///< Where the last frame that flew it began.
  double looked_down_until = 0;  ///< Its way has been searched for wide faces up to here.
  /// That an engine's next cast might miss, newest first: the two sides of a corner.
  std::array<surface_plane, 2> surfaces;
  kept_faces faces;
  vec muzzle;
  vec muzzle_velocity;
  vec axis;
  detail::steering steering;
  detail::trail trail;

  [[nodiscard]] const motion& law() const { return type->law; }
  [[nodiscard]] cast_setting setting() const { return {type->law.up, type->options.radius}; }

  outcome start_next_segment() {
    constexpr double longest_segment = 4;  // s: how long a new force or wind may take to act
    const double time = path.end;
    const state<double> now = std::exchange(is_cut, false) ? state_at_cut() : path.last_state();
    const homing& rule = type->options.homing;
    const double wanted = has_target ? steering.plan(rule, now, axis, time) : longest_segment;
    const leg start{law().departure_of(muzzle, muzzle_velocity, axis), now.position, now.velocity, time};
    outcome fitted = type->fit(*type, start, wanted, path);
    if (has_target) {
      if (wanted > steering::shortest && steering.overruns(path))
        fitted = type->fit(*type, start, steering::shortest, path);
      steering.bend(rule, path, axis);
    }
    clear_until = -1;
    straight_for = 0;
    if (fitted && is_sane(now.position) && is_bounded({path.terms[1], path.end_velocity})) return fitted;
    path = segment::at_point(time, now);
    return fitted ? too_far : fitted.error();
  }

  /// Gives it a target or none, when it has flown up to `time`. It says whether its path now ends sooner.
  bool set_target(const std::optional<quarry>& target, double time) {
    if (target) steering.target = *target;
    const bool had_target = std::exchange(has_target, target.has_value());
    if (had_target == has_target && (!has_target || steering.holds())) return false;
    time = larger(time, inside_until);
    constexpr double rounding = 1e-6;  // of a tick: an engine's path is cut at its next corner
    if (path.tick > 0)
      time = larger(time, path.end - std::floor((path.end - time) / path.tick + rounding) * path.tick);
    if (time >= path.end) return false;
    path.end = time;
    clear_until = smaller(clear_until, time);
    return is_cut = true;
  }

  /// Starts anew from a hit.
  void start_leg(const segment& first) {
    path = first;
    leg_start = first.terms[0];
    is_at_muzzle = is_cut = false;
    rays = {};
    looked_down_until = 0;
    clear_until = -1;
  }

 private:
  static constexpr failure too_far{status::out_of_range, "The round has flown beyond 1e12, and is lost."};

  /// An engine's velocity differs from the slope of its path, by about as much as at the polynomial's end.
  [[nodiscard]] state<double> state_at_cut() const {
    const double share = (path.end - path.start) * path.per_duration;
    return {path.curve(share), path.end_velocity + (path.slope(share) - path.slope(1)) * path.per_duration};
  }
};

/// How much of a round is read to tell where it is, and to cast its frame's ray.
inline constexpr std::size_t bytes_to_place = offsetof(round_state, path.end_velocity);
inline constexpr std::size_t bytes_to_cast = offsetof(round_state, frame_start);

}  // namespace arcshot::detail
