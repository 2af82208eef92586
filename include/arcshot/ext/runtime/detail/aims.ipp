// Part of runtime.cpp: the functions of aims.hpp.
#include <algorithm>

#include "../aims.hpp"
#include "back_ends.hpp"

#ifdef ARCSHOT_RUNTIME_XSIMD
#include "../../xsimd/aim_batch.hpp"
#endif

namespace arcshot {

result<firing_solution<>> aim_for_time(const runtime_solver& gun, const request<>& wanted, double time,
                                       const free_speed_options& options) {
  return detail::with_solver(gun,
                             [&](const auto& typed) { return aim_for_time(typed, wanted, time, options); });
}

result<firing_solution<>> aim_for_apex(const runtime_solver& gun, const request<>& wanted, double height,
                                       const free_speed_options& options) {
  return detail::with_solver(gun,
                             [&](const auto& typed) { return aim_for_apex(typed, wanted, height, options); });
}

result<firing_solution<>> aim_at_elevation(const runtime_solver& gun, const request<>& wanted,
                                           angle elevation, const free_speed_options& options) {
  return detail::with_solver(
      gun, [&](const auto& typed) { return aim_at_elevation(typed, wanted, elevation, options); });
}

result<firing_solution<>> aim_for_descent(const runtime_solver& gun, const request<>& wanted, angle descent,
                                          const free_speed_options& options) {
  return detail::with_solver(
      gun, [&](const auto& typed) { return aim_for_descent(typed, wanted, descent, options); });
}

result<firing_solution<>> aim_with_least_speed(const runtime_solver& gun, const request<>& wanted,
                                               const free_speed_options& options) {
  return detail::with_solver(gun,
                             [&](const auto& typed) { return aim_with_least_speed(typed, wanted, options); });
}

result<reach<>> greatest_range(const runtime_solver& gun, const reach_request<>& wanted) {
  return detail::with_solver(gun, [&](const auto& typed) { return greatest_range(typed, wanted); });
}

result<reach<>> greatest_height(const runtime_solver& gun, const reach_request<>& wanted) {
  return detail::with_solver(gun, [&](const auto& typed) { return greatest_height(typed, wanted); });
}

result<attempt<>> closest_shot(const runtime_solver& gun, const request<>& wanted) {
  return detail::with_solver(gun, [&](const auto& typed) { return closest_shot(typed, wanted); });
}

aim_result<mounted_solution<>> aim_at_path(const runtime_solver& gun, const request<>& wanted,
                                           const std::function<vec3<double>(double time)>& path,
                                           const mount<>& turret) {
  if (!path) return detail::invalid("The target's path is empty; give a function of time.");
  return detail::with_solver(gun,
                             [&](const auto& typed) { return aim_at_path(typed, wanted, path, turret); });
}

checked_aim<double, runtime_hit> aim_clear(const runtime_solver& gun, const request<>& wanted,
                                           const runtime_world& scene, const cast_options& options) {
  return detail::with_solver_in(gun, scene, [&](const auto& typed, const auto& world) {
    return aim_clear(typed, wanted, world, options);
  });
}

checked_aim<double, runtime_hit> throw_over(const runtime_solver& gun, const request<>& wanted,
                                            const runtime_world& scene, const throw_options& options) {
  return detail::with_solver_in(gun, scene, [&](const auto& typed, const auto& world) {
    return throw_over(typed, wanted, world, options);
  });
}

result<salvo> plan_salvo(const runtime_solver& gun, std::span<salvo_shot<>> shots) {
  return plan_salvo([&](std::size_t /*index*/, const request<>& wanted) { return gun.aim(wanted); }, shots);
}

result<std::array<salvo_shot<>, 2>> plan_both_arcs(const runtime_solver& gun, const request<>& wanted,
                                                   double reload) {
  return detail::with_solver(gun, [&](const auto& typed) { return plan_both_arcs(typed, wanted, reload); });
}

void aim_batch(const runtime_solver& gun, std::span<const request<>> requests,
               std::span<result<firing_solution<>>> results) {
#ifdef ARCSHOT_RUNTIME_XSIMD
  detail::with_solver(gun, [&](const auto& typed) { aim_batch(typed, requests, results); });
#else
  if (requests.size() != results.size()) {
    std::ranges::fill(results, detail::invalid("aim_batch needs as many results as requests."));
    return;
  }
  std::ranges::transform(requests, results.begin(), [&](const request<>& wanted) { return gun.aim(wanted); });
#endif
}

}  // namespace arcshot
