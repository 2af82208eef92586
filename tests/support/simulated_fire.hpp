// A hit chance by plain simulation. It shares only the plain data types with the library: the random numbers,
// the turning of the barrel, the flight and the shapes are its own.
#pragma once

#include <algorithm>
#include <arcshot/environment.hpp>
#include <arcshot/request.hpp>
#include <arcshot/spread.hpp>
#include <arcshot/weapon.hpp>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>
#include <utility>
#include <vector>

#include "random.hpp"

namespace support {

struct body {
  using vec = arcshot::vec3<double>;
  enum class form : std::uint8_t { sphere, box, disc, blast };

  form kind = form::sphere;
  vec centre{};
  double radius = 0;
  vec normal{};  ///< A unit vector.
  vec half_size{};
  arcshot::axes axes{};

  /// The share of a segment, given relative to the centre, at which it first touches.
  [[nodiscard]] std::optional<double> touch(const vec& from, const vec& to) const {
    const vec way = to - from;
    double first = 0, last = 1;
    if (kind == form::sphere) {
      const double middle = -dot(from, way) / dot(way, way);
      const double squared = (radius * radius - length_squared(from + way * middle)) / dot(way, way);
      if (!(squared >= 0)) return std::nullopt;
      first = std::max(first, middle - std::sqrt(squared));
      last = std::min(last, middle + std::sqrt(squared));
    } else if (kind == form::box) {
      const vec start = axes.to_local(from), step = axes.to_local(way);
      for (const auto part : {&vec::x, &vec::y, &vec::z}) {
        const double one = (-(half_size.*part) - start.*part) / step.*part;
        const double other = (half_size.*part - start.*part) / step.*part;
        first = std::max(first, std::min(one, other));
        last = std::min(last, std::max(one, other));
      }
    } else {
      const double before = dot(from, normal), after = dot(to, normal);
      if ((before < 0) == (after < 0) || (kind == form::blast && before < 0)) return std::nullopt;
      first = before / (before - after);
      if (length(from + way * first) > radius) return std::nullopt;
    }
    return first <= last ? std::optional{first} : std::nullopt;
  }
};

template <arcshot::force Force = arcshot::no_force>
struct simulated_fire {
  using vec = arcshot::vec3<double>;
  using state = arcshot::state<double>;

  arcshot::weapon<double, Force> gun{};
  arcshot::environment<double> air{};
  arcshot::request<double> wanted{};
  arcshot::firing_solution<double> shot{};
  arcshot::spread error{};
  double tick = 0;            ///< s: with one, it flies by semi-implicit Euler, and else by Runge-Kutta.
  std::vector<body> cover{};  ///< A blast bursts on these, if there are any.

  /// The start of one random shot.
  [[nodiscard]] arcshot::departure draw(random& dice) const {
    const auto [across, upward] = draw_angles(dice);
    const double speed = shot.speed * std::max(1 + error.speed * normal(dice), 0.0);
    const double hand = air.axes.handedness() == arcshot::handedness::right ? 1 : -1;
    const vec right = normalized(cross(shot.direction, air.axes.up)) * hand;
    const vec toward = right * across + cross(right, shot.direction) * (hand * upward);
    const vec barrel =
        shot.direction * std::cos(length(toward)) + normalized(toward) * std::sin(length(toward));
    return {wanted.from + wanted.shooter_velocity * wanted.delay + air.axes.up * gun.launch_height,
            barrel * speed + wanted.shooter_velocity,
            barrel,
            air.wind,
            air.axes.up,
            gun.air_friction,
            gun.linear_drag,
            air.axes.handedness(),
            air.metre};
  }

  /// Calls `found(time, duration, from, to)` for each short chord of a flight, until it returns true. Steps
  /// that `is_distant(time, duration, from, to)` are not cut into chords. It is over once it has fallen
  /// `depth` below the request's target.
  void fly(const arcshot::departure& start, double depth, auto is_distant, auto found) const {
    const double step = tick > 0 ? tick : shot.time / 24;
    const double end =
        std::min({3 * shot.time + 1, gun.max_flight_time, wanted.target_lifetime - wanted.delay});
    state now{start.muzzle, start.velocity};
    for (double time = 0; time < end;) {
      double duration = tick > 0 ? step : std::min({step, time + step / 8, end - time});
      if constexpr (requires { gun.force.burn_time; })
        if (tick == 0 && time < gun.force.burn_time)
          duration = std::min(duration, gun.force.burn_time - time);
      const state next = advance(start, now, time, duration);
      const int chords = tick > 0 || is_distant(time, duration, now.position, next.position) ? 1 : 12;
      vec from = now.position;
      for (int i = 1; i <= chords; ++i) {  // along Hermite's cubic
        const double s = static_cast<double>(i) / chords;
        const vec to = now.position + (next.position - now.position) * (s * s * (3 - 2 * s)) +
                       (now.velocity * (1 - s) - next.velocity * s) * (duration * s * (1 - s));
        if (found(time + duration * (i - 1) / chords, duration / chords, from, to)) return;
        from = to;
      }
      now = next;
      time += duration;
      if (time > shot.time && is_gone(now, time, depth)) return;
    }
  }

  [[nodiscard]] double chance(const body& target, int shots, std::uint64_t seed = 1) const {
    random dice{seed};
    const double size = target.radius + length(target.half_size);
    const double depth = size + length(target.centre - wanted.to);
    const bool bursts_on_cover = target.kind == body::form::blast && !cover.empty();
    const auto offset = [&](const vec& place, double time) { return place - target.centre - moved(time); };
    const auto is_distant = [&](double time, double duration, const vec& from, const vec& to) {
      const vec start = offset(from, time);
      return cover.empty() && length(start) > size + 1.5 * length(offset(to, time + duration) - start);
    };
    int hits = 0;
    for (int i = 0; i < shots; ++i) {
      fly(draw(dice), depth, is_distant, [&](double time, double duration, const vec& from, const vec& to) {
        double blocked = 2;
        for (const body& each : cover)
          blocked = std::min(blocked, each.touch(from - each.centre, to - each.centre).value_or(2));
        const bool is_hit =
            bursts_on_cover
                ? blocked <= 1 &&
                      length(offset(from + (to - from) * blocked, time + duration * blocked)) <= size
                : target.touch(offset(from, time), offset(to, time + duration)).value_or(3) < blocked;
        hits += is_hit ? 1 : 0;
        return is_hit || blocked <= 1;
      });
    }
    return static_cast<double>(hits) / shots;
  }

  /// How far the target has moved, `time` after the shot.
  [[nodiscard]] vec moved(double time) const {
    const double elapsed = wanted.delay + time;
    return (wanted.target_velocity + wanted.target_acceleration * (elapsed / 2)) * elapsed;
  }

 private:
  /// By Marsaglia's polar method.
  static double normal(random& dice) {
    const auto [x, y] = in_unit_disc(dice);
    return x * std::sqrt(-2 * std::log(x * x + y * y) / (x * x + y * y));
  }

  static std::pair<double, double> in_unit_disc(random& dice) {
    for (;;) {
      const std::pair point{dice.uniform(-1, 1), dice.uniform(-1, 1)};
      if (point.first * point.first + point.second * point.second < 1) return point;
    }
  }

  [[nodiscard]] std::pair<double, double> draw_angles(random& dice) const {
    const double across = air.axes.is_2d ? 0 : error.horizontal.radians();
    const double upward = error.vertical.radians();
    if (error.shape == arcshot::spread_shape::normal) return {across * normal(dice), upward * normal(dice)};
    if (across == 0 || upward == 0) return {across * dice.uniform(-1, 1), upward * dice.uniform(-1, 1)};
    const auto [x, y] = in_unit_disc(dice);
    return {across * x, upward * y};
  }

  [[nodiscard]] bool is_gone(const state& now, double time, double depth) const {
    const vec target_velocity = wanted.target_velocity + wanted.target_acceleration * (wanted.delay + time);
    return dot(now.position - wanted.to - moved(time), air.axes.up) < -depth &&
           dot(now.velocity - target_velocity, air.axes.up) < 0;
  }

  [[nodiscard]] state advance(const arcshot::departure& start, const state& now, double time,
                              double h) const {
    // Just inside the step, so that a force which switches at its end is on one side of that.
    const auto pull = [&](const state& at, double share) {
      const vec through_air = at.velocity - air.wind;
      return air.axes.up * (-air.gravity * gun.gravity_coefficient) -
             through_air * (gun.air_friction * length(through_air) + gun.linear_drag) +
             vec{gun.force(start, at, time + h * std::clamp(share, 1e-9, 1 - 1e-9))};
    };
    const vec a = pull(now, 0);
    if (tick > 0) return {now.position + (now.velocity + a * h) * h, now.velocity + a * h};
    const vec coasted = now.position + now.velocity * (h / 2);
    const vec b = pull({coasted, now.velocity + a * (h / 2)}, 0.5);
    const vec c = pull({coasted + a * (h * h / 4), now.velocity + b * (h / 2)}, 0.5);
    const vec d = pull({now.position + (now.velocity + b * (h / 2)) * h, now.velocity + c * h}, 1);
    return {now.position + (now.velocity + (a + b + c) * (h / 6)) * h,
            now.velocity + (a + (b + c) * 2 + d) * (h / 6)};
  }
};

}  // namespace support
