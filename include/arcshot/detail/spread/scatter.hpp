// The launches that a spread makes around an aimed one.
#pragma once

#include <array>
#include <numbers>

#include "../../request.hpp"
#include "../../spread.hpp"
#include "../math/random.hpp"

namespace arcshot::detail {

/// One shot's error, in units of the spread's three figures.
struct deviation {
  double horizontal = 0;
  double vertical = 0;
  double speed = 0;
};

struct scatter {
  vec from;
  vec ahead;  ///< Along the barrel,
  vec right;  ///< level and to its right,
  vec above;  ///< and at right angles to both.
  double speed = 0;
  vec carried;  ///< The rest of the launch's velocity: the shooter's.
  spread error;

  template <scalar T>
  scatter(const axes& frame, const launch<T>& aimed, const vec3<T>& shooter_velocity, const spread& figures)
      : from{widen(aimed.from)}, error{figures} {
    const vec own = widen(aimed.velocity) - widen(shooter_velocity);
    ahead = aimed.axis == vec3<T>{} ? normalized(own, frame.up) : normalized(widen(aimed.axis), frame.up);
    speed = dot(own, ahead);
    carried = widen(aimed.velocity) - ahead * speed;
    constexpr double upright = 1e-12;  // nearer than this to vertical, a barrel's heading is only rounding
    const vec local = frame.to_local(ahead);
    const double level = sqrt(square(local.x) + square(local.y));
    const vec heading = level > upright ? vec{local.x, local.y, 0} / level : frame.to_local(frame.forward());
    right = frame.east * heading.y - frame.north * heading.x;
    above = frame.from_local({-local.z * heading.x, -local.z * heading.y, level});
    constexpr angle finest = radians(1e-12);  // less is lost in rounding
    if (frame.is_2d || error.horizontal < finest) error.horizontal = {};
    if (error.vertical < finest) error.vertical = {};
  }

  [[nodiscard]] bool is_cone() const { return error.shape == spread_shape::cone; }
  [[nodiscard]] bool is_fan() const {
    return is_cone() && (error.horizontal == angle{} || error.vertical == angle{});
  }
  /// The standard deviation of either angle, in units of its figure.
  [[nodiscard]] double angle_deviation() const {
    if (!is_cone()) return 1;
    return is_fan() ? std::numbers::inv_sqrt3 : 0.5;
  }

  /// From three numbers that are uniform from 0 to 1. A normal direction is by Box and Muller's method.
  [[nodiscard]] deviation deviation_at(const std::array<double, 3>& numbers) const {
    const double faster = error.speed > 0 ? normal_quantile(numbers[2]) : 0;
    if (is_fan()) {
      const double off = numbers[1] < 0.5 ? numbers[0] : -numbers[0];
      return {off, off, faster};
    }
    const double off = sqrt(is_cone() ? numbers[0] : -2 * log(larger(1 - numbers[0], thinnest_tail)));
    const auto [sine, cosine] = sin_cos(2 * std::numbers::pi * numbers[1]);
    return {off * sine, off * cosine, faster};
  }

  /// The barrel's direction as parts along `right`, `ahead` and `above`. It turns by the length of its two
  /// angles, toward their sum.
  [[nodiscard]] ARCSHOT_INLINE vec turned_by(const deviation& off) const {
    const double sideways = off.horizontal * error.horizontal.radians();
    const double upward = off.vertical * error.vertical.radians();
    const double squared = square(sideways) + square(upward);
    constexpr double slight = 0.01;  // up to here, four terms of each series give twelve digits
    double cosine = 1 - squared * (1. / 2 - squared * (1. / 24 - squared * (1. / 720)));
    double shortening = 1 - squared * (1. / 6 - squared * (1. / 120 - squared * (1. / 5040)));
    if (squared > slight) [[unlikely]] {
      const sine_and_cosine turn = sin_cos(sqrt(squared));
      cosine = turn.cosine;
      shortening = turn.sine / sqrt(squared);
    }
    return {sideways * shortening, cosine, upward * shortening};
  }

  [[nodiscard]] double speed_with(const deviation& off) const {
    return speed * larger(1 + off.speed * error.speed, 0.0);
  }

  template <scalar T>
  [[nodiscard]] launch<T> launch_with(const deviation& off) const {
    return launch_along<T>(turned_by(off), speed_with(off));
  }

  /// `barrel` is as `turned_by` gives it.
  template <scalar T>
  [[nodiscard]] launch<T> launch_along(const vec& barrel, double own_speed) const {
    const vec direction = axes{right, ahead, above}.from_local(barrel);
    return {vec_cast<T>(from), vec_cast<T>(carried + direction * own_speed), vec_cast<T>(direction)};
  }
};

}  // namespace arcshot::detail
