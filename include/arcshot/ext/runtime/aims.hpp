// The calls of aims.hpp, clear_aims.hpp, salvo.hpp and xsimd.hpp for a `runtime_solver`. Those headers
// describe them.
#pragma once

#include <functional>
#include <span>

#include "../../aims.hpp"
#include "../../clear_aims.hpp"
#include "../../salvo.hpp"
#include "solver.hpp"
#include "world.hpp"

namespace arcshot {

result<firing_solution<>> aim_for_time(const runtime_solver& gun, const request<>& wanted, double time,
                                       const free_speed_options& options = {});
result<firing_solution<>> aim_for_apex(const runtime_solver& gun, const request<>& wanted, double height,
                                       const free_speed_options& options = {});
result<firing_solution<>> aim_at_elevation(const runtime_solver& gun, const request<>& wanted,
                                           angle elevation, const free_speed_options& options = {});
result<firing_solution<>> aim_for_descent(const runtime_solver& gun, const request<>& wanted, angle descent,
                                          const free_speed_options& options = {});
result<firing_solution<>> aim_with_least_speed(const runtime_solver& gun, const request<>& wanted,
                                               const free_speed_options& options = {});

result<reach<>> greatest_range(const runtime_solver& gun, const reach_request<>& wanted = {});
result<reach<>> greatest_height(const runtime_solver& gun, const reach_request<>& wanted = {});
result<attempt<>> closest_shot(const runtime_solver& gun, const request<>& wanted);

aim_result<mounted_solution<>> aim_at_path(const runtime_solver& gun, const request<>& wanted,
                                           const std::function<vec3<double>(double time)>& path,
                                           const mount<>& turret = {});

checked_aim<double, runtime_hit> aim_clear(const runtime_solver& gun, const request<>& wanted,
                                           const runtime_world& scene, const cast_options& options = {});
checked_aim<double, runtime_hit> throw_over(const runtime_solver& gun, const request<>& wanted,
                                            const runtime_world& scene, const throw_options& options = {});

result<salvo> plan_salvo(const runtime_solver& gun, std::span<salvo_shot<>> shots);
result<std::array<salvo_shot<>, 2>> plan_both_arcs(const runtime_solver& gun, const request<>& wanted,
                                                   double reload = 0);

/// It aims in SIMD lanes if runtime.cpp is compiled with ARCSHOT_RUNTIME_XSIMD, and else one by one.
void aim_batch(const runtime_solver& gun, std::span<const request<>> requests,
               std::span<result<firing_solution<>>> results);

}  // namespace arcshot
