// Fires the shots of engine_shots.hpp in a real engine that is linked into the test.
#pragma once

#include <doctest/doctest.h>

#include "engine_shots.hpp"

namespace support {

/// A real engine with one body in it, which has unit mass.
template <class Game>
concept game = requires(Game& running, arcshot::vec3<float> force) {
  running.tick(force);
  { running.body() } -> std::same_as<arcshot::state<float>>;
};

template <game Game, class Engine>
double miss_in(const engine_shot<Engine>& shot) {
  using arcshot::vec_cast;
  Game running{shot.engine, static_cast<float>(shot.air.gravity), vec_cast<float>(shot.aimed.velocity)};
  arcshot::vec3<float> before;
  for (int left = shot.ticks(); left > 0; --left) {
    before = running.body().position;
    const auto through_air = vec_cast<double>(running.body().velocity) - shot.air.wind;
    running.tick(
        vec_cast<float>(through_air * -(shot.gun.air_friction * length(through_air) + shot.gun.linear_drag)));
  }
  return shot.miss(vec_cast<double>(before), vec_cast<double>(running.body().position));
}

template <game Game, class Engine>
void check_hits_in(const char* name, const Engine& engine, const trial_plan& plan) {
  CHECK(all_hit(name, engine, plan, miss_in<Game, Engine>));
}

}  // namespace support
