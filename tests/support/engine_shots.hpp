// Seeded shots for a real engine to fire, and how far they missed there.
#pragma once

#include <algorithm>
#include <arcshot/arcshot.hpp>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <optional>
#include <vector>

#include "random.hpp"

namespace support {

/// Lengths are in metres, whatever the engine's unit.
struct trial_plan {
  std::size_t shots = 0;
  double extent = 100;  ///< No target is farther from the gun.
  double loft = 1;      ///< No flight gets farther than this many extents.
  double most_ticks = 1000;
  double allowed = 0.002;
  bool capped = false;      ///< Whether every shot leaves faster than the engine's cap.
  double damping_time = 1;  ///< s: the time in which the engine's damping takes its share
  bool steep = false;       ///< Whether every shot goes almost straight up, nearly stops, and comes down.
};

/// A shot from the origin, in the engine's units. A script adds the weapon's drag before each tick.
template <class Engine>
struct engine_shot {
  Engine engine;
  arcshot::weapon<double> gun;
  arcshot::environment<double> air;
  arcshot::request<double> wanted;
  arcshot::firing_solution<double> aimed;

  /// The hit falls within the last of these.
  [[nodiscard]] int ticks() const { return static_cast<int>(aimed.time / double{engine.step}) + 1; }

  /// m, from where the body was before its last tick and after it.
  [[nodiscard]] double miss(const arcshot::vec3<double>& before, const arcshot::vec3<double>& after) const {
    const double share = aimed.time / double{engine.step} - (ticks() - 1);
    return length(before + (after - before) * share - (wanted.to + wanted.target_velocity * aimed.time)) /
           air.metre;
  }

  /// m: the miss, by the engine's rule, of a shot aimed along the true curve with the damping as linear drag.
  [[nodiscard]] std::optional<double> miss_without_rule() const {
    if (gun.air_friction + gun.linear_drag > 0) return std::nullopt;
    const arcshot::step_rule rule = engine.rule();
    arcshot::weapon<double> damped = gun;
    damped.linear_drag =
        -std::log(std::pow(rule.keep_before * rule.keep_after, rule.substeps) * rule.keep_at_end) / rule.step;
    const auto smooth = arcshot::solver{damped, {air.gravity, {}, air.axes, air.metre}}.aim(wanted);
    if (!smooth) return std::nullopt;
    const auto end = arcshot::solver{gun, air, rule}.fly({.velocity = smooth->velocity}).at(smooth->time);
    return length(end->position - smooth->aim_point) / air.metre;
  }

  /// m from the gun, over the whole flight.
  [[nodiscard]] double farthest() const {
    const auto stepper = arcshot::stepper_of(arcshot::solver{gun, air, engine.rule()});
    arcshot::state<double> now{{}, aimed.velocity};
    double found = 0;
    for (int left = ticks(); left > 0; --left) {
      now = stepper->advance(now);
      found = std::fmax(found, length(now.position) / air.metre);
    }
    return found;
  }
};

/// Shots on both arcs, at several rates and dampings, at still and moving targets, with and without drag and
/// wind. `engine` gives every setting but the step and the damping. An aim that does not converge ends the
/// list.
template <class Engine>
std::vector<engine_shot<Engine>> aim_shots(Engine engine, const trial_plan& plan) {
  using number = decltype(engine.step);
  constexpr auto own = Engine::default_environment;
  const double metre = own.metre;
  random draw{2024};
  const auto in_game = [&](double longest) {
    const arcshot::vec3<double> drawn = draw.vector(longest * metre);
    return arcshot::vec3<double>{drawn.x, drawn.y, own.axes.is_2d ? 0 : drawn.z};
  };
  const auto pick = [&](const std::array<double, 5>& choices) {
    return choices[static_cast<std::size_t>(draw.uniform(0, 5))];
  };
  std::vector<engine_shot<Engine>> shots;
  for (std::size_t tries = 0; shots.size() < plan.shots && tries < 200 * plan.shots; ++tries) {
    engine.step = static_cast<number>(1 / pick({30, 50, 60, 120, 240}));
    engine.damping = static_cast<number>(pick({0, 0.05, 0.1, 0.3, 0.5}) * plan.damping_time);
    const double speed = plan.capped ? engine.rule().max_speed * draw.uniform(1, 2)
                                     : draw.uniform(1, 6) * std::sqrt(plan.extent * plan.loft) * metre;
    const arcshot::weapon<double> gun{
        .init_speed = speed,
        .air_friction = draw.chance(0.3) ? draw.uniform(0, 1 / (plan.extent * metre)) : 0,
        .linear_drag = draw.chance(0.2) ? draw.uniform(0, 0.2) : 0};
    arcshot::environment<double> air{own.gravity, in_game(5), own.axes, metre};
    arcshot::request<double> wanted{.to = in_game(plan.extent),
                                    .arc = draw.chance(0.7) ? arcshot::arc::high : arcshot::arc::low,
                                    .target_velocity = in_game(draw.chance(0.6) ? 8 : 0)};
    if (plan.steep) {
      constexpr double sideways = 0.01;  // what is kept of the distance, and of the wind
      const arcshot::vec3<double> height = own.axes.up * dot(wanted.to, own.axes.up);
      wanted = {.to = height + (wanted.to - height) * sideways, .arc = arcshot::arc::high};
      air.wind = air.wind * sideways;
    }
    const auto aimed = arcshot::solver{gun, air, engine.rule()}.aim(wanted);
    if (aimed.status() == arcshot::status::no_convergence) break;
    if (!aimed || aimed->time > plan.most_ticks * double{engine.step}) continue;
    const engine_shot<Engine> shot{engine, gun, air, wanted, *aimed};
    if (shot.farthest() <= plan.extent * plan.loft) shots.push_back(shot);
  }
  return shots;
}

/// Fires a plan's shots by `miss_of(shot)`, prints the figures of the table in docs/engines.md, and says
/// whether all were aimed and hit. So that a pass means something, aiming without the rule has to miss.
template <class Engine, class MissOf>
bool all_hit(const char* name, const Engine& engine, const trial_plan& plan, MissOf miss_of) {
  const std::vector<engine_shot<Engine>> shots = aim_shots(engine, plan);
  std::size_t high_arcs = 0;
  double worst = 0;
  std::vector<double> without_rule;
  for (const engine_shot<Engine>& shot : shots) {
    const double miss = miss_of(shot);
    worst = std::fmax(worst, std::isnan(miss) ? 1e300 : miss);
    high_arcs += shot.wanted.arc == arcshot::arc::high ? 1U : 0U;
    if (const auto other = shot.miss_without_rule()) without_rule.push_back(*other);
  }
  std::ranges::sort(without_rule);
  const double usual = without_rule.empty() ? 0 : without_rule[without_rule.size() / 2];
  std::printf("%s: %zu shots, %zu on the high arc; worst miss %.2f mm with the rule; median %.2f m without\n",
              name, shots.size(), high_arcs, 1000 * worst, usual);
  return shots.size() == plan.shots && (plan.capped || high_arcs > plan.shots / 10) && worst < plan.allowed &&
         usual > 0.05;
}

}  // namespace support
