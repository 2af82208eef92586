// Angles, and which way is up, north and east in the caller's coordinates.
#pragma once

#include <cmath>
#include <compare>
#include <cstdint>
#include <numbers>
#include <optional>

#include "detail/math/elementary.hpp"
#include "vec3.hpp"

namespace arcshot {

class angle {
 public:
  constexpr angle() = default;
  constexpr explicit angle(double in_radians) : radians_{in_radians} {}

  [[nodiscard]] constexpr double radians() const { return radians_; }
  [[nodiscard]] constexpr double degrees() const { return mils(360); }
  /// Most sights divide the circle into 6400 mils, and some into 6000.
  [[nodiscard]] constexpr double mils(double per_circle = 6400) const {
    return radians_ / (2 * std::numbers::pi) * per_circle;
  }

  friend constexpr angle operator+(angle a, angle b) { return angle{a.radians_ + b.radians_}; }
  friend constexpr angle operator-(angle a, angle b) { return angle{a.radians_ - b.radians_}; }
  friend constexpr angle operator-(angle a) { return angle{-a.radians_}; }
  friend constexpr auto operator<=>(const angle&, const angle&) = default;

 private:
  double radians_ = 0;
};

constexpr angle radians(double value) { return angle{value}; }
constexpr angle mils(double value, double per_circle = 6400) {
  return angle{value / per_circle * (2 * std::numbers::pi)};
}
constexpr angle degrees(double value) { return mils(value, 360); }

// Which way is up, north and east in the caller's coordinates.
enum class handedness : std::uint8_t { right, left };

/// Three unit vectors at right angles, of either handedness.
struct axes {
  vec3<double> east{1, 0, 0};
  vec3<double> north{0, 1, 0};
  vec3<double> up{0, 0, 1};
  bool is_2d = false;  ///< Whether the game is seen from the side, and has only east and up.

  // North is each engine's forward, so that a heading turns the way that its own compass would.
  static constexpr axes arma() { return {}; }
  static constexpr axes unity() { return {.east = {1, 0, 0}, .north = {0, 0, 1}, .up = {0, 1, 0}}; }
  static constexpr axes unreal() { return {.east = {0, 1, 0}, .north = {1, 0, 0}, .up = {0, 0, 1}}; }
  static constexpr axes godot() { return {.east = {1, 0, 0}, .north = {0, 0, -1}, .up = {0, 1, 0}}; }
  /// A 2D game seen from the side, with y up. Right is east: a heading of 90 degrees.
  static constexpr axes side_view() {
    return {.east = {1, 0, 0}, .north = {0, 0, -1}, .up = {0, 1, 0}, .is_2d = true};
  }
  /// The same with y down, as on a screen.
  static constexpr axes screen() {
    return {.east = {1, 0, 0}, .north = {0, 0, 1}, .up = {0, -1, 0}, .is_2d = true};
  }

  /// Any up vector, of any length. North is the level part of `northward`; if that has none, of y or else z.
  /// A solver refuses the result of an `upward` that is zero or not finite.
  static axes from_up(const vec3<double>& upward, const vec3<double>& northward = {},
                      arcshot::handedness hand = handedness::right) {
    if (!detail::is_sane(upward) || !detail::is_sane(northward)) return {{}, {}, {}};
    const vec3<double> top = normalized(upward);
    vec3<double> right = cross(normalized(northward), top);
    if (length(right) < 1e-9)
      right = cross(detail::abs(top.y) < 0.999 ? vec3<double>{0, 1, 0} : vec3<double>{0, 0, 1}, top);
    const vec3<double> ahead = normalized(cross(top, right));
    return {hand == handedness::right ? cross(ahead, top) : cross(top, ahead), ahead, top};
  }

  /// The way that a heading which is left out points: north, or east in a 2D game.
  [[nodiscard]] constexpr vec3<double> forward() const { return is_2d ? east : north; }

  [[nodiscard]] constexpr arcshot::handedness handedness() const {
    return dot(cross(east, north), up) > 0 ? handedness::right : handedness::left;
  }

  /// A vehicle's right, forward and up: turned to `heading`, nose up by `pitch`, right side down by `roll`.
  [[nodiscard]] axes turned(angle heading, angle pitch = {}, angle roll = {}) const {
    const vec3<double> level_right = direction({}, heading + degrees(90));
    const vec3<double> unrolled_up = direction(pitch + degrees(90), heading);
    const auto [sine, cosine] = detail::sin_cos(roll.radians());
    return {level_right * cosine - unrolled_up * sine, direction(pitch, heading),
            unrolled_up * cosine + level_right * sine};
  }

  /// The vector with these east, north and up parts.
  [[nodiscard]] constexpr vec3<double> from_local(const vec3<double>& local) const {
    return east * local.x + north * local.y + up * local.z;
  }

  /// The east, north and up parts of a vector.
  [[nodiscard]] constexpr vec3<double> to_local(const vec3<double>& v) const {
    return {dot(v, east), dot(v, north), dot(v, up)};
  }

  /// The unit vector at `elevation` above level, and `heading` clockwise from north or else along
  /// `forward()`.
  template <scalar T = double>
  [[nodiscard]] vec3<T> direction(angle elevation, std::optional<angle> heading = {}) const {
    const auto rotated = [](const vec3<double>& from, const vec3<double>& to, angle turn) {
      const auto [sine, cosine] = detail::sin_cos(turn.radians());
      return from * cosine + to * sine;
    };
    return vec_cast<T>(rotated(heading ? rotated(north, east, *heading) : forward(), up, elevation));
  }
};

namespace detail {

/// The angle above level of a vector given as east, north and up.
inline angle elevation_of(const vec& local) {
  return radians(atan2(local.z, std::sqrt(square(local.x) + square(local.y))));
}

/// Its angle clockwise from north, from 0 up to 360 degrees. Straight up or down is 0.
inline angle heading_of(const vec& local) {
  constexpr double circle = 2 * std::numbers::pi;
  constexpr double rounding = 1e-14;  // what is left of zero after turning a unit vector
  if (abs(local.x) + abs(local.y) <= rounding * abs(local.z)) return {};
  const double turn = atan2(local.x, local.y);
  constexpr double due_north = 1e-8;  // radians: what an aim's own rounding may leave
  return radians(turn < -due_north ? turn + circle : larger(turn, 0.0));
}

constexpr bool is_sane(const axes& frame) {
  const vec lengths{length_squared(frame.east), length_squared(frame.north), length_squared(frame.up)};
  const vec skews{dot(frame.east, frame.north), dot(frame.north, frame.up), dot(frame.up, frame.east)};
  return is_within(length_squared(lengths - vec{1, 1, 1}) + length_squared(skews), 1e-24);
}

}  // namespace detail
}  // namespace arcshot
