// All that a pool keeps of one round, but for the caller's data. Its times count from its launch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "../../projectile.hpp"
#include "../cast/caster.hpp"
#include "trail.hpp"

namespace arcshot::detail {

/// The members are in order of how often they are read, which `slots::prefetch` relies on.
struct round_state {
  double born = 0;  ///< On the pool's clock.
  /// It has been flown up to here. Frames that had no work for it may have gone further.
  double reached = 0;
  bool is_behind = true;  ///< Whether `reached` is all that it has flown.
  bool is_at_muzzle = true;
  bool has_passed = false;  ///< Whether its last hit was a pass.
  bool has_target = false;
  bool knows_surface = false;
  bool has_wide_floor = false;
  std::uint64_t frame = 0;  ///< The last that flew it, or spawned it.
  segment path;

  const projectile_law* type = nullptr;
  double lifetime = 0;
  double clear_until = -1;   ///< The static world has been cast up to here. Negative if it has not.
  double inside_until = 0;   ///< When it leaves the body that it passes through.
  double straight_for = 0;   ///< s of `path` that one cast can stand for; 0 until that is asked.
  timed_point last{-1, {}};  ///< The end of the last such cast.
  vec leg_start;             ///< The muzzle, or just past its last hit.
  surface_plane wide_floor;

  double frame_start = 0;  ///< Where the last frame that flew it began.
  surface_plane surface;   ///< One that an engine's next cast might miss.
  vec muzzle;
  vec muzzle_velocity;
  vec axis;
  state<double> target;  ///< At `target_time`.
  double target_time = 0;
  detail::trail trail;

  [[nodiscard]] const motion& law() const { return type->law; }
  [[nodiscard]] cast_setting setting() const { return {type->law.up, type->options.radius}; }

  outcome start_next_segment() {
    constexpr double steering_interval =
        1.0 / 60;                          // s: gravity pulls a missile 1.4 mm off its course in that
    constexpr double longest_segment = 4;  // s: how long a new force or wind may take to act
    const double time = path.end;
    state<double> now = path.last_state();
    if (has_target) steer(now, time, time - path.start);
    const bool steers = type->options.homing.turn_rate > angle{};
    const double wanted = steers ? steering_interval : longest_segment;
    const leg start{law().departure_of(muzzle, muzzle_velocity, axis), now.position, now.velocity, time};
    const outcome fitted = type->fit(*type, start, wanted, path);
    clear_until = -1;
    straight_for = 0;
    if (fitted && is_sane(now.position) && is_bounded({path.terms[1], path.end_velocity})) return fitted;
    path = segment::at_point(time, now);
    return fitted ? too_far : fitted.error();
  }

  /// Starts anew from a hit.
  void start_leg(const segment& first) {
    path = first;
    leg_start = first.terms[0];
    is_at_muzzle = false;
    last.time = -1;
    clear_until = -1;
  }

 private:
  static constexpr failure too_far{status::out_of_range, "The round has flown beyond 1e12, and is lost."};

  /// A motor's line turns too.
  void steer(state<double>& now, double time, double duration) {
    const homing& rule = type->options.homing;
    const state<double> quarry{target.position + target.velocity * (time - target_time), target.velocity};
    const vec course = course_to(now, quarry, rule.guidance);
    now.velocity = turned_toward(now.velocity, course, rule.turn_rate.radians() * duration);
    if (type->has_force) axis = turned_toward(axis, course, rule.turn_rate.radians() * duration);
  }
};

/// How much of a round is read to tell where it is, and to cast its frame's ray.
inline constexpr std::size_t bytes_to_place = offsetof(round_state, path.end_velocity);
inline constexpr std::size_t bytes_to_cast = offsetof(round_state, frame_start);

}  // namespace arcshot::detail
