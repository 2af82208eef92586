// Steering toward a target, with a limit on the turn rate.
#pragma once

#include <cstdint>

#include "axes.hpp"

namespace arcshot {

enum class guidance : std::uint8_t {
  pursuit,  ///< Toward where the target is.
  lead,     ///< Toward where both would meet, if they kept their speeds. If they cannot meet, it pursues.
};

struct homing {
  angle turn_rate{};  ///< In a second. With 0 it does not steer.
  arcshot::guidance guidance = arcshot::guidance::lead;

  [[nodiscard]] constexpr const char* fault() const {
    if (!detail::is_between(turn_rate.radians(), 0, 1e6))
      return "homing.turn_rate must be from 0 to 1e6 radians a second.";
    return guidance > arcshot::guidance::lead ? "homing.guidance must be pursuit or lead." : nullptr;
  }
};

namespace detail {

/// The unit vector that a missile should fly along; zero if it is on its target.
inline vec course_to(const state<double>& missile, const state<double>& target, guidance law) {
  const vec sight = normalized(target.position - missile.position);
  if (law == guidance::pursuit) return sight;
  // On a collision course, the missile matches the target's speed across the line of sight.
  const double fleeing = dot(target.velocity, sight);
  const vec across = target.velocity - sight * fleeing;
  const double spare_squared = length_squared(missile.velocity) - length_squared(across);
  if (spare_squared <= square(larger(fleeing, 0.0))) return sight;
  return normalized(across + sight * sqrt(spare_squared));
}

/// `heading`, of any length, turned toward the unit vector `course` by at most `most` radians.
inline vec turned_toward(const vec& heading, const vec& course, double most) {
  const double size = length(heading);
  if (size == 0 || course == vec{}) return heading;
  const vec ahead = heading / size;
  const auto [sine, cosine] = sin_cos(smaller(most, std::numbers::pi));
  if (dot(ahead, course) >= cosine) return course * size;
  // With the target dead astern any side will do, and one in the plane of x and y suits a 2D game too.
  constexpr double least_sine = 1e-7;
  vec side = course - ahead * dot(course, ahead);
  if (length_squared(side) < square(least_sine)) side = {-ahead.y, ahead.x, 0};
  return (ahead * cosine + normalized(side, {1, 0, 0}) * sine) * size;
}

}  // namespace detail

/// A missile's velocity after `duration` seconds of steering, for a game that moves its own. It keeps its
/// speed.
template <scalar T = double>
result<vec3<T>> steer(const homing& rule, const state<T>& missile, const state<T>& target, double duration) {
  ARCSHOT_CHECK(rule.fault());
  ARCSHOT_CHECK_FINITE(missile.position);
  ARCSHOT_CHECK_FINITE(missile.velocity);
  ARCSHOT_CHECK_FINITE(target.position);
  ARCSHOT_CHECK_FINITE(target.velocity);
  ARCSHOT_CHECK_RANGE(duration, 0, 1e9);
  using detail::widen;
  const detail::vec course =
      detail::course_to({widen(missile.position), widen(missile.velocity)},
                        {widen(target.position), widen(target.velocity)}, rule.guidance);
  return vec_cast<T>(
      detail::turned_toward(widen(missile.velocity), course, rule.turn_rate.radians() * duration));
}

}  // namespace arcshot
