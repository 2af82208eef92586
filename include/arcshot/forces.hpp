// The forces that games have, and how to give a weapon one or several:
//
//   const auto rocket = with_force(weapon<>{}, forces{motor{120, 1.5}, thin_air{}});
//
// Lengths are in the environment's unit. weapon.hpp says how to write a force of your own.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <optional>
#include <span>

#include "detail/model/force_parts.hpp"

namespace arcshot {

/// The same acceleration everywhere, such as the wind of an artillery duel. It joins gravity, and costs
/// nothing.
struct steady_acceleration {
  vec3<double> acceleration{};  ///< m/s^2

  static constexpr bool is_steady = true;
  static constexpr bool works_in_lanes = true;
  static constexpr std::array<double, 0> switch_times{};

  template <real Launch, real Real>
  ARCSHOT_INLINE constexpr vec3<Real> operator()(const basic_departure<Launch>& /*start*/,
                                                 const state<Real>& /*now*/, Real /*time*/) const {
    return vec_cast<Real>(acceleration);
  }

  [[nodiscard]] constexpr const char* fault() const {
    ARCSHOT_CHECK_FINITE(acceleration);
    return nullptr;
  }
};

/// Thrust along the barrel's line, from `ignition` seconds after the launch. The weapon's `init_speed` may be
/// 0.
struct motor {
  double thrust = 0;       ///< m/s^2
  double burn_time = 1e9;  ///< s
  double ignition = 0;     ///< s

  static constexpr bool works_in_lanes = true;
  static constexpr bool is_steady_between_switches = true;
  [[nodiscard]] constexpr std::array<double, 2> switch_times() const {
    return {ignition, ignition + burn_time};
  }

  template <real Launch, real Real>
  ARCSHOT_INLINE vec3<Real> operator()(const basic_departure<Launch>& start, const state<Real>& /*now*/,
                                       Real time) const {
    const Real burning = detail::where_positive(Real(ignition + burn_time) - time) -
                         detail::where_positive(Real(ignition) - time);
    return vec_cast<Real>(start.axis * Launch(thrust)) * burning;
  }

  [[nodiscard]] constexpr const char* fault() const {
    ARCSHOT_CHECK_MEMBER(motor, thrust, 0, 1e9);
    ARCSHOT_CHECK_MEMBER(motor, burn_time, 0, 1e9);
    ARCSHOT_CHECK_MEMBER(motor, ignition, 0, 1e9);
    return nullptr;
  }
};

struct drag_point {
  double speed = 0;         ///< m/s through the air
  double air_friction = 0;  ///< 1/m, at that speed
};

/// Air friction that changes with the speed, on top of the weapon's. It is linear between the points of a
/// table, and level beyond its ends. The table is not copied, so it must outlive the weapon.
struct drag_curve {
  std::span<const drag_point> table{};  ///< 1 to 256 points, slowest first.

  static constexpr bool works_in_lanes = true;
  static constexpr bool is_aerodynamic = true;
  static constexpr std::array<double, 0> switch_times{};

  template <real Launch, real Real>
  ARCSHOT_INLINE vec3<Real> operator()(const basic_departure<Launch>& start, const state<Real>& now,
                                       Real /*time*/) const {
    const vec3<Real> airflow = now.velocity - vec_cast<Real>(start.wind);
    const Real speed = length(airflow);
    const std::span<const drag_point> near_by = points_around(speed, speed);
    Real friction(near_by[0].air_friction);
    for (std::size_t i = 1; i < near_by.size(); ++i) {
      const drag_point &from = near_by[i - 1], &to = near_by[i];
      const Real beyond = detail::clamped(speed - Real(from.speed), Real(0), Real(to.speed - from.speed));
      friction = friction + beyond * Real((to.air_friction - from.air_friction) / (to.speed - from.speed));
    }
    return airflow * -(friction * speed);
  }

  /// The nearest points below `low` and above `high`, where a flight's steps should end.
  template <real Real>
  [[nodiscard]] constexpr std::array<Real, 2> corners_around(Real low, Real high) const {
    using detail::select;
    Real below(-1e100), above(1e100);
    for (const drag_point& point : points_around(low, high)) {
      const Real speed(point.speed);
      below = select(speed < low, speed, below);
      above = select(speed > high && speed < above, speed, above);
    }
    return {below, above};
  }

  [[nodiscard]] constexpr const char* fault() const {
    ARCSHOT_CHECK_MEMBER(drag_curve, table.size(), 1, 256);
    for (double slower = -1; const arcshot::drag_point& drag_point : table) {
      ARCSHOT_CHECK_RANGE(drag_point.speed, 0, 1e9);
      ARCSHOT_CHECK_RANGE(drag_point.air_friction, 0, 1e3);
      if (drag_point.speed <= slower) return "drag_curve.table must have each speed once, slowest first.";
      slower = drag_point.speed;
    }
    return nullptr;
  }

  /// The part of the table from just below `low` to just above `high`, at any node of a flight.
  template <real Real>
  [[nodiscard]] ARCSHOT_INLINE constexpr std::span<const drag_point> points_around(const Real& low,
                                                                                   const Real& high) const {
    constexpr std::size_t short_table = 8;  // points: going through them all is as quick as a search
    if (table.size() <= short_table) return table;
    // Lanes of separate aims get it whole: one that is not finite must not narrow it for the others.
    double slowest = 0, fastest = detail::largest_input;
    if constexpr (scalar<Real>) {
      slowest = low, fastest = high;
    } else if constexpr (requires {
                           { high.greatest() } -> std::same_as<double>;
                         }) {
      slowest = -(-low).greatest(), fastest = high.greatest();
    }
    std::size_t first = 0;
    for (std::size_t count = table.size(); count > 1; count -= count / 2)
      first += table[first + count / 2].speed < slowest ? count / 2 : 0;
    std::size_t last = first;
    while (last + 1 < table.size() && table[last].speed <= fastest) ++last;
    return table.subspan(first, last - first + 1);
  }
};

/// Air that thins with height. It scales the weapon's drag, a `drag_curve`, `spin` and `launch_axis_drag`.
struct thin_air {
  /// m over which the density falls to 1/e. Left out, it is the Earth's 8,500 m, in the environment's unit.
  std::optional<double> scale_height{};
  double sea_level = 0;  ///< m along the up axis: where the drag is the one that was given

  static constexpr bool works_in_lanes = true;
  static constexpr bool thins_air = true;
  static constexpr std::array<double, 0> switch_times{};

  /// At a coordinate along the up axis, as a share of that at sea level.
  template <real Real>
  [[nodiscard]] ARCSHOT_INLINE Real density(Real height, double metre = 1) const {
    constexpr double earth = 8500;  // m
    // Any denser air would make a long fall stiff to follow, in depths that no level has.
    constexpr double deepest = -2;  // scale heights
    const Real above = (height - Real(sea_level)) * Real(1 / scale_height.value_or(earth * metre));
    using detail::larger;
    return detail::decay_by(larger(above, Real(deepest)));
  }

  template <real Launch, real Real>
  ARCSHOT_INLINE vec3<Real> operator()(const basic_departure<Launch>& start, const state<Real>& now,
                                       Real time) const {
    return detail::parts_of(*this, start, now, time).total(start, now.velocity);
  }

  [[nodiscard]] constexpr const char* fault() const {
    if (!detail::is_between(scale_height.value_or(1), 1e-3, 1e12))
      return "thin_air.scale_height must be a number from 1e-3 to 1e12.";
    ARCSHOT_CHECK_MEMBER(thin_air, sea_level, -1e12, 1e12);
    return nullptr;
  }
};

/// A spinning ball. Each coefficient times the air speed squared is an acceleration across the flight.
struct spin {
  double lift = 0;       ///< 1/m: backspin lifts, and negative is topspin
  double curve = 0;      ///< 1/m: to the thrower's right, and negative to the left
  double fade_rate = 0;  ///< 1/s: both fall by e^(-fade_rate time)

  static constexpr bool works_in_lanes = true;
  static constexpr bool is_aerodynamic = true;
  static constexpr std::array<double, 0> switch_times{};

  template <real Launch, real Real>
  ARCSHOT_INLINE vec3<Real> operator()(const basic_departure<Launch>& start, const state<Real>& now,
                                       Real time) const {
    // A vertical throw has no right or left, so the spin dwindles within 3 degrees of that.
    constexpr double steepest = 0.05;
    const vec3<Launch> side = cross(start.axis, vec_cast<Launch>(start.up));
    const vec3<Launch> pitch = side / detail::larger(length(side), Launch(steepest));
    const vec3<Launch> turn =
        pitch * Launch(lift) +
        cross(start.axis, pitch) * Launch(start.handedness == handedness::right ? curve : -curve);
    const vec3<Real> airflow = now.velocity - vec_cast<Real>(start.wind);
    const Real speed = length(airflow);
    return cross(vec_cast<Real>(turn), airflow) *
           (fade_rate > 0 ? speed * detail::decay_by(time * Real(fade_rate)) : speed);
  }

  [[nodiscard]] constexpr const char* fault() const {
    ARCSHOT_CHECK_MEMBER(spin, lift, -1, 1);
    ARCSHOT_CHECK_MEMBER(spin, curve, -1, 1);
    ARCSHOT_CHECK_MEMBER(spin, fade_rate, 0, 1e3);
    return nullptr;
  }
};

/// Drag only along the barrel's line, as on a rocket that keeps its attitude and slips sideways freely. Arma
/// 3's unguided rockets fly like this. The deceleration is `coefficient` times the square of the air speed
/// along it.
struct launch_axis_drag {
  double coefficient = 0;  ///< 1/m, up to 1: a round that stops within metres. More would take endless steps.

  static constexpr bool works_in_lanes = true;
  static constexpr bool is_aerodynamic = true;
  static constexpr std::array<double, 0> switch_times{};

  template <real Launch, real Real>
  ARCSHOT_INLINE constexpr vec3<Real> operator()(const basic_departure<Launch>& start, const state<Real>& now,
                                                 Real /*time*/) const {
    using detail::larger;
    const Real along = dot(now.velocity - vec_cast<Real>(start.wind), vec_cast<Real>(start.axis));
    return vec_cast<Real>(start.axis * Launch(-coefficient)) * (along * larger(along, -along));
  }

  [[nodiscard]] constexpr const char* fault() const {
    ARCSHOT_CHECK_MEMBER(launch_axis_drag, coefficient, 0, 1);
    return nullptr;
  }
};

/// Two or more forces as one: `forces{motor{120, 1.5}, thin_air{}, my_own}`.
template <force First, force Second, force... Rest>
struct forces : forces<First, forces<Second, Rest...>> {
  constexpr forces() = default;
  constexpr forces(const First& one, const Second& two, const Rest&... others)
      : forces<First, forces<Second, Rest...>>{one, {two, others...}} {}
};

template <force First, force Second>
struct forces<First, Second> {
  First first{};
  Second second{};

  static constexpr bool is_combined = true;
  static constexpr bool is_steady = detail::is_steady<First> && detail::is_steady<Second>;
  static constexpr bool works_in_lanes = detail::works_in_lanes<First> && detail::works_in_lanes<Second>;
  static constexpr bool thins_air = detail::thins_air<First> || detail::thins_air<Second>;

  template <real Launch, real Real>
  ARCSHOT_INLINE constexpr vec3<Real> operator()(const basic_departure<Launch>& start, const state<Real>& now,
                                                 Real time) const {
    if constexpr (thins_air) {
      return detail::parts_of(*this, start, now, time).total(start, now.velocity);
    } else {
      return vec3<Real>{first(start, now, time)} + vec3<Real>{second(start, now, time)};
    }
  }

  [[nodiscard]] constexpr const char* fault() const {
    ARCSHOT_CHECK(detail::own_fault(first));
    return detail::own_fault(second);
  }
};

template <force... Each>
forces(Each...) -> forces<Each...>;

/// `gun` with `push` in place of any force that it had. `no_force{}` leaves it with none.
template <scalar T, force Former, force Force>
constexpr weapon<T, Force> with_only_force(const weapon<T, Former>& gun, const Force& push) {
  return {gun.init_speed,
          gun.air_friction,
          gun.gravity_coefficient,
          gun.launch_height,
          gun.linear_drag,
          gun.max_flight_time,
          push};
}

/// `gun` with `push` acting too, on top of its gravity, its drag and any force that it had.
template <scalar T, force Former, force Force>
constexpr auto with_force(const weapon<T, Former>& gun, const Force& push) {
  if constexpr (std::same_as<Former, no_force>) {
    return with_only_force(gun, push);
  } else {
    return with_only_force(gun, forces<Former, Force>{gun.force, push});
  }
}

}  // namespace arcshot
