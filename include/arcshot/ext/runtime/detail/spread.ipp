// Part of runtime.cpp: the functions of spread.hpp.
#include <variant>

#include "../spread.hpp"
#include "back_ends.hpp"

namespace arcshot {

result<launch<>> draw_shot(const runtime_solver& gun, const launch<>& aimed, const spread& error,
                           const random_draw& draw, const vec3<double>& shooter_velocity) {
  return detail::with_solver(
      gun, [&](const auto& typed) { return draw_shot(typed, aimed, error, draw, shooter_velocity); });
}

result<launch<>> draw_shot(const runtime_solver& gun, const request<>& wanted, const any_solution& shot,
                           const spread& error, const random_draw& draw) {
  return detail::with_solver(
      gun, [&](const auto& typed) { return draw_shot(typed, shot.as_fired(wanted), *shot, error, draw); });
}

result<ellipse<>> beaten_zone(const runtime_solver& gun, const request<>& wanted, const any_solution& shot,
                              const spread& error, const zone_options& options) {
  return detail::with_solver(gun, [&](const auto& typed) {
    return beaten_zone(typed, shot.as_fired(wanted), *shot, error, options);
  });
}

result<double> hit_chance(const runtime_solver& gun, const request<>& wanted, const any_solution& shot,
                          const spread& error, const any_target& target) {
  return detail::with_solver(gun, [&](const auto& typed) {
    return std::visit(
        [&](const auto& shape) { return hit_chance(typed, shot.as_fired(wanted), *shot, error, shape); },
        target);
  });
}

result<double> hit_chance(const runtime_solver& gun, const request<>& wanted, const any_solution& shot,
                          const spread& error, const any_target& target, const runtime_world& scene,
                          const cover_options& options) {
  return detail::with_solver_in(gun, scene, [&](const auto& typed, const auto& world) {
    return std::visit(
        [&](const auto& shape) {
          return hit_chance(typed, shot.as_fired(wanted), *shot, error, shape, world, options);
        },
        target);
  });
}

result<firing_solution<>> near_miss(const runtime_solver& gun, const request<>& wanted, const miss& by) {
  return detail::aim_to_miss(gun.environment(), wanted, by,
                             [&](const request<>& beside) { return gun.aim(beside); });
}

aim_result<mounted_solution<>> near_miss(const runtime_solver& gun, const request<>& wanted, const miss& by,
                                         const mount<>& turret) {
  return detail::aim_to_miss(gun.environment(), wanted, by,
                             [&](const request<>& beside) { return gun.aim(beside, turret); });
}

}  // namespace arcshot
