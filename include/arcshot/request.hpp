// What to hit, and how to fire at it.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "axes.hpp"
#include "result.hpp"

namespace arcshot {

enum class arc : std::uint8_t {
  low,   ///< The earliest hit.
  high,  ///< The next one.
};

template <scalar T = double>
struct request {
  vec3<T> from{};  ///< The muzzle is the weapon's `launch_height` above this.
  vec3<T> to{};    ///< Where the target is now.
  arcshot::arc arc = arcshot::arc::low;
  vec3<T> target_velocity{};
  vec3<T> target_acceleration{};
  vec3<T> shooter_velocity{};  ///< Added to the shot.
  /// s until the shot leaves. Shooter and target move on meanwhile, and a solution's `time` counts from the
  /// shot.
  T delay = 0;
  /// s from now until the target's path ends, as when a shell or a jumper lands. No later hit counts.
  T target_lifetime = T(1e12);
};

template <scalar T = double>
struct firing_solution {
  vec3<T> direction;        ///< Of the barrel; a unit vector.
  vec3<T> velocity;         ///< m/s at the muzzle: `direction * speed`, plus the shooter's velocity.
  T time = 0;               ///< s from the shot to the hit
  vec3<T> impact_velocity;  ///< m/s
  T speed = 0;              ///< m/s: the weapon's `init_speed`, unless the aim left the speed free.
  vec3<T> local_direction;  ///< `direction` as east, north and up.
  vec3<T> aim_point;        ///< Where the shot meets the target: the place for a lead marker.

  /// Above level, from -90 to 90 degrees.
  [[nodiscard]] angle elevation() const { return detail::elevation_of(detail::widen(local_direction)); }

  /// Clockwise from north, from 0 up to 360 degrees.
  [[nodiscard]] angle heading() const { return detail::heading_of(detail::widen(local_direction)); }

  /// In a 2D game, the rotation of a sprite that points along +x: toward +y, from -180 to 180 degrees.
  [[nodiscard]] angle sprite_angle() const {
    return radians(detail::atan2(double{direction.y}, double{direction.x}));
  }
};

/// Every solution, earliest first. It is `ok` if there is one and the search finished; a search that broke
/// off keeps what it had found.
template <scalar T = double>
class [[nodiscard]] firing_solutions : public outcome {
 public:
  static constexpr std::size_t capacity = 6;

  constexpr firing_solutions() : outcome{solved} {}
  constexpr firing_solutions(failure why) : outcome{why} {}

  [[nodiscard]] constexpr std::size_t size() const { return size_; }
  [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
  /// Whether there were more than `capacity`.
  [[nodiscard]] constexpr bool has_more() const { return has_more_; }

  constexpr const firing_solution<T>& operator[](std::size_t index) const { return solutions_[index]; }
  [[nodiscard]] constexpr const firing_solution<T>* begin() const { return solutions_.data(); }
  [[nodiscard]] constexpr const firing_solution<T>* end() const { return begin() + size_; }

  /// Appends a solution, and says whether it fitted.
  constexpr bool add(const firing_solution<T>& solution) {
    has_more_ = size_ == capacity;
    if (!has_more_) solutions_[size_++] = solution;
    return !has_more_;
  }

  constexpr void fail(failure why) { static_cast<outcome&>(*this) = why; }

 private:
  std::array<firing_solution<T>, capacity> solutions_{};
  std::size_t size_ = 0;
  bool has_more_ = false;
};

/// The `result` of an aim that may have found a shot and still refuse it, as `outside_limits` or `blocked`.
template <class Solution>
class [[nodiscard]] aim_result : public result<Solution> {
 public:
  using result<Solution>::result;
  constexpr aim_result(failure why, const Solution& needed) : result<Solution>{why}, refused_{needed} {}

  /// The shot that would hit but for the mount's limits or an obstacle: the one to turn toward, or to draw.
  [[nodiscard]] constexpr const Solution& needed_shot() const { return *this ? **this : refused_; }

 private:
  Solution refused_;
};

/// The start of a flight.
template <scalar T = double>
struct launch {
  vec3<T> from{};      ///< The muzzle is the weapon's `launch_height` above this.
  vec3<T> velocity{};  ///< m/s, the shooter's own included, as in a `firing_solution`.
  vec3<T> axis{};      ///< The barrel's direction, for a weapon's own force. Zero means along the velocity.
};

template <scalar T = double>
struct flight_point {
  vec3<T> position;
  vec3<T> velocity;
  T time = 0;  ///< s since the launch
};

/// The launch that fires a solution, for `solver.fly` and `solver.impact`.
template <scalar T>
constexpr launch<T> launch_of(const request<T>& wanted, const firing_solution<T>& shot) {
  return {wanted.from + wanted.shooter_velocity * wanted.delay, shot.velocity, shot.direction};
}

}  // namespace arcshot
