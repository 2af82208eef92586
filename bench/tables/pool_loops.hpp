// The same rounds, flown by the projectile pool and by a plain loop over structs.
#pragma once

#include <algorithm>
#include <arcshot/arcshot.hpp>
#include <array>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <vector>

#include "stopwatch.hpp"

namespace pool_loops {

using namespace arcshot;
using vec = vec3<float>;

inline constexpr environment<float> air{.gravity = 9.81F, .wind = {3, 0, 1}, .axes = axes::godot()};

struct kind {
  weapon<float> gun;
  float thrust;     ///< m/s^2, for `burn_time`
  double share;     ///< Of the shots that are fired.
  double steepest;  ///< degrees; the flattest is a fifth of it
};

inline constexpr float burn_time = 1.5F;
inline constexpr std::array<kind, 4> kinds{{
    {{.init_speed = 800, .air_friction = 0.001F, .max_flight_time = 4}, 0, 0.7, 6},      // a rifle
    {{.init_speed = 60, .air_friction = 0.002F, .max_flight_time = 20}, 0, 0.15, 40},    // a bow
    {{.init_speed = 140, .air_friction = 0.0001F, .max_flight_time = 40}, 0, 0.05, 80},  // a mortar
    {{.init_speed = 40, .air_friction = 0.0005F, .max_flight_time = 10}, 120, 0.1, 20},  // a rocket
}};

struct order {
  std::size_t kind = 0;
  launch<float> shot;
};

/// An endless stream of shots, from 2 m above the ground.
class orders {
 public:
  orders(const std::function<vec(const vec&)>& ground, double half_width) {
    support::random draw = tables::seeded();
    for (order& each : all_) {
      for (double left = draw.uniform(0, 1); each.kind + 1 < kinds.size() && left > kinds[each.kind].share;)
        left -= kinds[each.kind++].share;
      const kind& weapon = kinds[each.kind];
      const vec3<double> place{draw.uniform(-half_width, half_width), 0,
                               draw.uniform(-half_width, half_width)};
      const angle elevation = degrees(weapon.steepest * draw.uniform(0.2, 1));
      const vec axis = air.axes.direction<float>(elevation, degrees(draw.uniform(0, 360)));
      each.shot = {ground(vec_cast<float>(place)) + vec{0, 2, 0}, axis * weapon.gun.init_speed, axis};
    }
  }

  const order& next() { return all_[next_++ % count]; }

 private:
  static constexpr std::size_t count = 1U << 15U;
  std::vector<order> all_ = std::vector<order>(count);
  std::size_t next_ = 0;
};

/// What all rounds do, besides flying.
enum class extra : std::uint8_t { none, read, near_passes, homing, spin, drag_curve };

template <extra Extra>
struct with {};

inline constexpr std::array<vec, 8> ears{{{0, 20, 0},
                                          {300, 20, 0},
                                          {0, 20, 300},
                                          {-300, 20, 0},
                                          {0, 20, -300},
                                          {600, 20, 600},
                                          {-600, 20, 600},
                                          {600, 20, -600}}};
inline constexpr float earshot = 5;
inline constexpr state<float> quarry{{0, 0, 1500}, {0, 0, 0}};
inline constexpr float turn_rate = 0.05F;  // radians a second, so that rounds live about as long as without
inline constexpr spin hook{.curve = 2e-5};
inline constexpr std::array<drag_point, 4> sound_barrier{
    {{200, 1e-4}, {320, 2e-4}, {360, 6e-4}, {800, 3e-4}}};

inline float friction_at(float speed) {
  double friction = sound_barrier[0].air_friction;
  for (std::size_t i = 1; i < sound_barrier.size(); ++i) {
    const drag_point &from = sound_barrier[i - 1], &to = sound_barrier[i];
    friction += (std::clamp<double>(speed, from.speed, to.speed) - from.speed) *
                ((to.air_friction - from.air_friction) / (to.speed - from.speed));
  }
  return static_cast<float>(friction);
}

/// Euler's step in `float`, and then `is_hit(from, to)`.
template <class Test, extra Extra = extra::none>
class plain_loop {
 public:
  plain_loop(std::size_t count, orders source, Test is_hit, with<Extra> /*extra*/ = {})
      : orders_{std::move(source)}, is_hit_{is_hit} {
    while (rounds_.size() < count) rounds_.push_back(fired());
  }

  void frame(float seconds) {
    for (bullet& each : rounds_) {
      const vec airflow = each.velocity - air.wind;
      vec pull = vec{0, -air.gravity, 0} - airflow * (each.air_friction * length(airflow));
      if (each.age < burn_time) pull += each.thrust;
      if constexpr (Extra == extra::spin)
        pull += cross(vec{0, static_cast<float>(-hook.curve), 0}, airflow) * length(airflow);
      if constexpr (Extra == extra::drag_curve)
        pull -= airflow * (friction_at(length(airflow)) * length(airflow));
      each.velocity += pull * seconds;
      if constexpr (Extra == extra::homing) {
        const float speed = length(each.velocity);
        const vec change = normalized(quarry.position - each.position) * speed - each.velocity;
        const float share = std::min(1.0F, turn_rate * seconds * speed / length(change));
        each.velocity = normalized(each.velocity + change * share) * speed;
      }
      const vec next = each.position + each.velocity * seconds;
      if constexpr (Extra == extra::near_passes) {
        const vec along = next - each.position;
        for (const vec& ear : ears) {
          const float share = std::clamp(dot(ear - each.position, along) / length_squared(along), 0.0F, 1.0F);
          if (length_squared(each.position + along * share - ear) < earshot * earshot) tables::keep(each);
        }
      }
      const bool has_ended = is_hit_(each.position, next) || (each.age += seconds) > each.lifetime;
      each.position = next;
      if (has_ended) each = fired();
    }
    tables::keep(rounds_[0]);
  }

 private:
  struct bullet {
    vec position, velocity, thrust;
    float air_friction, lifetime, age;
  };

  bullet fired() {
    const auto& [index, shot] = orders_.next();
    const kind& weapon = kinds[index];
    return {shot.from,
            shot.velocity,
            shot.axis * weapon.thrust,
            weapon.gun.air_friction,
            weapon.gun.max_flight_time,
            0};
  }

  orders orders_;
  Test is_hit_;
  std::vector<bullet> rounds_;
};

auto both(no_force /*none*/, const auto& second) { return second; }
auto both(const motor& first, const auto& second) { return forces{first, second}; }

template <class World, extra Extra = extra::none, class Integrator = automatic>
class pool_loop {
  using pool_type = projectile_pool<int, float>;

  static auto type_of(const kind& fired, const auto& push) {
    const projectile_options options{
        .homing = {radians(Extra == extra::homing ? turn_rate : 0), guidance::pursuit}};
    const auto with_all = [&](const auto& all) {
      return projectile_type{solver{with_force(fired.gun, all), air, Integrator{}}, options};
    };
    if constexpr (Extra == extra::spin) {
      return with_all(both(push, hook));
    } else if constexpr (Extra == extra::drag_curve) {
      return with_all(both(push, drag_curve{sound_barrier}));
    } else {
      return with_all(push);
    }
  }

 public:
  pool_loop(std::size_t count, orders source, World scene, with<Extra> /*extra*/ = {},
            Integrator /*method*/ = {})
      : orders_{std::move(source)},
        scene_{scene},
        memory_(pool_type::bytes_for(count)),
        drawn_(Extra == extra::read ? count : 0) {}

  void frame(float seconds) {
    while (pool_.size() < pool_.capacity()) {
      const auto& [index, shot] = orders_.next();
      const auto id = index == 3 ? pool_.spawn(rocket_, shot) : pool_.spawn(shells_[index], shot);
      if constexpr (Extra == extra::homing) pool_.set_target(*id, quarry);
      tables::keep(id);
    }
    if (const outcome flown = pool_.advance(seconds, scene_); !flown) std::puts(flown.message());
    if constexpr (Extra == extra::near_passes)
      for (const vec& ear : ears)
        pool_.near_passes(ear, earshot, [](const auto& pass) { tables::keep(pass); });
    if constexpr (Extra == extra::read)
      pool_.for_each([&](const auto& each) { drawn_[each.id.slot] = each.position; });
  }

 private:
  orders orders_;
  World scene_;
  std::vector<std::byte> memory_;
  pool_type pool_{memory_};
  std::vector<vec> drawn_;
  std::array<decltype(type_of(kinds[0], no_force{})), 3> shells_{
      type_of(kinds[0], no_force{}), type_of(kinds[1], no_force{}), type_of(kinds[2], no_force{})};
  decltype(type_of(kinds[3], motor{})) rocket_ = type_of(kinds[3], motor{kinds[3].thrust, burn_time});
};

}  // namespace pool_loops
