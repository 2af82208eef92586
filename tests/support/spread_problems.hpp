// Random problems for a hit chance, of every kind that is hard in its own way.
#pragma once

#include <arcshot/aims.hpp>
#include <arcshot/hit_chance.hpp>
#include <array>
#include <cstdint>
#include <optional>

#include "simulated_fire.hpp"

namespace support {

enum class hardship : std::uint8_t { none, greatest_range, grazing, wide_spread, large_target, anything };

inline constexpr std::array hardships{hardship::none,        hardship::greatest_range, hardship::grazing,
                                      hardship::wide_spread, hardship::large_target,   hardship::anything};

template <arcshot::force Force>
struct spread_problem {
  simulated_fire<Force> fire;
  body target;

  /// The library's answer, in open air or with the arguments of a world.
  template <class Solver>
  [[nodiscard]] arcshot::result<double> chance(const Solver& gun, const auto&... world) const {
    const auto of = [&](const auto& shape) {
      return hit_chance(gun, fire.wanted, fire.shot, fire.error, shape, world...);
    };
    switch (target.kind) {
      case body::form::sphere:
        return of(arcshot::sphere{target.centre, target.radius});
      case body::form::box:
        return of(arcshot::box{target.centre, target.half_size, target.axes});
      case body::form::disc:
        return of(arcshot::disc{target.centre, target.radius, target.normal});
      default:
        return of(arcshot::blast{target.centre, target.radius, target.normal});
    }
  }
};

/// From a thrown stone to a cannon, in any engine's axes and units.
inline simulated_fire<> random_gun(random& dice) {
  using air = arcshot::environment<double>;
  simulated_fire<> fire;
  fire.air = std::array{air{}, air::unity(), air::godot(),
                        air::unreal()}[static_cast<std::size_t>(dice.uniform(0, 4))];
  const double metre = fire.air.metre;
  const double speed = dice.log_uniform(10, 900);
  // Drag takes from 1% to 95% of the speed over a lob.
  const double drag = dice.log_uniform(0.02, 20) * 9.8 / (speed * speed);
  fire.gun = {.init_speed = speed * metre,
              .air_friction = dice.chance(0.8) ? drag / metre : 0,
              .linear_drag = dice.chance(0.2) ? dice.uniform(0, 3) / speed : 0};
  if (dice.chance(0.5)) fire.air.wind = dice.vector(std::min(0.2 * speed, 15.0)) * metre;
  return fire;
}

inline arcshot::spread random_spread(random& dice, hardship kind) {
  const bool is_wide = kind == hardship::wide_spread || (kind == hardship::anything && dice.chance(0.3));
  const double size = is_wide ? dice.log_uniform(3, 20) : dice.log_uniform(0.02, 2);
  arcshot::spread error{arcshot::degrees(size * dice.log_uniform(0.5, 2)), arcshot::degrees(size),
                        dice.chance(0.3) ? 0 : dice.log_uniform(0.002, is_wide ? 0.2 : 0.04),
                        dice.chance(0.4) ? arcshot::spread_shape::cone : arcshot::spread_shape::normal};
  if (kind == hardship::anything && dice.chance(0.4))
    (dice.chance(0.6) ? error.horizontal : error.vertical) = {};
  return error;
}

inline double random_share_of_reach(random& dice, hardship kind) {
  if (kind == hardship::greatest_range) return 1 - dice.log_uniform(1e-4, 0.05);
  return kind == hardship::grazing ? dice.log_uniform(0.01, 0.15) : dice.uniform(0.03, 0.9);
}

/// A shape of about `size` at the request's target, or beside it.
inline body random_body(random& dice, const arcshot::axes& frame, const body::vec& to, double size,
                        hardship kind) {
  body target{static_cast<body::form>(dice.uniform(kind == hardship::grazing ? 1 : 0, 4)), to, size,
              frame.up};
  const bool is_odd = kind == hardship::anything;
  if (dice.chance(is_odd ? 0.7 : 0.2)) target.centre += dice.vector(1.5 * size);
  if (target.kind == body::form::box) {
    target.radius = 0;
    target.half_size =
        body::vec{dice.log_uniform(0.4, 2), dice.log_uniform(0.4, 2), dice.log_uniform(0.4, 2)} * size;
    const arcshot::angle heading = arcshot::degrees(dice.uniform(0, 360));
    target.axes = is_odd ? arcshot::axes::from_up(dice.direction()) : frame.turned(heading);
  } else if (target.kind == body::form::disc && kind != hardship::grazing) {
    target.normal = dice.direction();
  } else if (is_odd) {
    target.normal = normalized(frame.up + dice.vector(0.4));
  }
  return target;
}

/// A problem for `gun`, which flies as `fire` does; or none, if the aim fails.
template <class Solver, arcshot::force Force>
std::optional<spread_problem<Force>> random_problem(random& dice, const Solver& gun,
                                                    simulated_fire<Force> fire, hardship kind) {
  const arcshot::axes& frame = fire.air.axes;
  const arcshot::angle heading = arcshot::degrees(dice.uniform(0, 360));
  const auto reach = greatest_range(gun, {.heading = heading});
  if (!reach) return std::nullopt;
  const double share = random_share_of_reach(dice, kind);
  const double range = share * reach->distance;
  arcshot::request<double>& wanted = fire.wanted;
  wanted.to = reach->position * share;
  if (kind != hardship::grazing && dice.chance(0.3)) wanted.arc = arcshot::arc::high;
  if (kind != hardship::greatest_range) {
    const double pace = std::min(fire.gun.init_speed / 8, 20 * fire.air.metre);
    const auto level = [&](const body::vec& way) { return way - frame.up * dot(way, frame.up); };
    wanted.to += frame.up * (range * dice.uniform(-0.2, 0.2) * (kind == hardship::grazing ? 0.03 : 1));
    if (dice.chance(0.5)) wanted.target_velocity = level(dice.vector(pace));
    if (kind == hardship::anything) {
      wanted.target_velocity += dice.vector(pace);
      wanted.target_acceleration = dice.vector(2 * fire.air.metre);
      wanted.shooter_velocity = dice.vector(pace);
      wanted.delay = dice.uniform(0, 0.5);
    }
  }
  const auto shot = gun.aim(wanted);
  if (!shot) return std::nullopt;
  fire.shot = *shot;
  fire.error = random_spread(dice, kind);
  const double width =
      range * (std::max(fire.error.horizontal, fire.error.vertical).radians() + fire.error.speed * share);
  double size = std::min(width * dice.log_uniform(0.3, 3), range * (kind == hardship::none ? 0.1 : 0.4));
  if (kind == hardship::large_target) {
    size = range * dice.uniform(0.1, 0.5);
    fire.error.horizontal = fire.error.vertical = arcshot::radians(size / range * dice.uniform(0.2, 0.6));
  }
  body target = random_body(dice, frame, wanted.to, size, kind);
  if (kind == hardship::grazing && target.kind != body::form::box)
    target.radius = std::min(size / share, 0.5 * range);
  return spread_problem<Force>{fire, target};
}

}  // namespace support
