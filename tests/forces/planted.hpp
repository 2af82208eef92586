// Random weapons with forces, and requests that they can meet.
#pragma once

#include <utility>
#include <vector>

#include "by_hand.hpp"
#include "support/random.hpp"

namespace forces_test {

/// From a ball to a rifle. Each force acts in about half of them.
class random_weapon {
 public:
  explicit random_weapon(support::random& draw) {
    const double speed = draw.log_uniform(25, 900);
    const double friction = draw.uniform(0.02, 0.5) / speed;
    const auto maybe = [&](double lowest, double highest) {
      return draw.chance(0.5) ? draw.uniform(lowest, highest) : 0;
    };
    const bool has_curve = draw.chance(0.5);
    for (double share = 0.2; share < 1.5; share += draw.uniform(0.03, 0.4))
      table_.push_back({share * speed, has_curve ? draw.uniform(0, friction) : 0});
    if (!has_curve) table_ = {{0, 0}};
    const every_force push{{{maybe(-2, 2), 0, 0}},
                           {maybe(0, speed), draw.uniform(0.1, 2), maybe(0, 1)},
                           {table_},
                           {draw.chance(0.5) ? 8500 : 1e10},
                           {maybe(-5, 5) / (speed * speed), maybe(-3, 3) / (speed * speed), maybe(0, 0.3)},
                           {maybe(0, friction / 4)}};
    weapon_ = with_force(arcshot::weapon<>{.init_speed = speed,
                                           .air_friction = friction,
                                           .linear_drag = maybe(0, 0.05),
                                           .max_flight_time = 60},
                         push);
    wind_ = draw.vector(6);
  }
  random_weapon(const random_weapon&) = delete;  // The weapon looks at the table.

  [[nodiscard]] auto solver() const { return arcshot::solver{weapon_, {.wind = wind_}}; }

 private:
  std::vector<arcshot::drag_point> table_;
  arcshot::weapon<double, every_force> weapon_;
  vec wind_;
};

/// A moving target that a random shot meets, and when.
template <class Solver>
std::pair<request, double> planted_request(const Solver& gun, support::random& draw) {
  const arcshot::angle elevation = degrees(draw.uniform(-20, 50));
  const vec barrel = arcshot::axes{}.direction(elevation, degrees(draw.uniform(0, 360)));
  const double time = draw.log_uniform(0.2, 8);
  request wanted{
      .from = draw.vector(3), .target_velocity = draw.vector(5), .shooter_velocity = draw.vector(4)};
  const support::reference_flight flight{gun.weapon(), gun.environment(), wanted.from,
                                         barrel * gun.weapon().init_speed + wanted.shooter_velocity, barrel};
  wanted.to = flight.at(time).position - wanted.target_velocity * time;
  return {wanted, time};
}

}  // namespace forces_test
