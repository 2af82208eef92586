#include <array>

#include "convert.hpp"

using namespace arcshot;
using namespace arcshot::c;

namespace {

arcshot_answer answer_of(const result<firing_solution<>>& found) {
  return {to_c(*found), found.message(), static_cast<arcshot_status>(found.status())};
}

/// `aim(solver, request, world)` gives a `checked_aim`.
template <class Struct, class Aim>
arcshot_status aim_in(arcshot_solver solver, const arcshot_request* request, arcshot_world world,
                      Struct* solution, arcshot_impact* obstacle, const Aim& aim) {
  ARCSHOT_NEED(solution);
  ARCSHOT_NEED(request);
  ARCSHOT_HOLD(gun, runtime_solver, solver);
  ARCSHOT_HOLD(stored, stored_world, world);
  const callback_scope scope;
  const auto answer = scope.unless_aborted(aim(*gun, from_c(*request), stored->scene));
  if (obstacle != nullptr && answer.obstacle()) *obstacle = to_c(*answer.obstacle());
  return deliver_needed(answer, solution);
}

}  // namespace

arcshot_status arcshot_aim(arcshot_solver solver, const arcshot_request* request,
                           arcshot_solution* solution) {
  ARCSHOT_NEED(solution);
  ARCSHOT_NEED(request);
  ARCSHOT_FIND(gun, runtime_solver, solver);
  return deliver(gun->aim(from_c(*request)), solution);
}

arcshot_status arcshot_aim_all(arcshot_solver solver, const arcshot_request* request,
                               arcshot_solutions* solutions) {
  static_assert(ARCSHOT_MOST_SOLUTIONS == firing_solutions<>::capacity);
  ARCSHOT_NEED(solutions);
  solutions->count = solutions->has_more = 0;
  ARCSHOT_NEED(request);
  ARCSHOT_FIND(gun, runtime_solver, solver);
  const firing_solutions<> all = gun->aim_all(from_c(*request));
  for (const firing_solution<>& each : all) solutions->shots[solutions->count++] = to_c(each);
  solutions->has_more = all.has_more() ? 1 : 0;
  return report(all);
}

arcshot_status arcshot_aim_batch(arcshot_solver solver, const arcshot_request* requests, int32_t count,
                                 arcshot_answer* answers) {
  ARCSHOT_NEED_ARRAY(requests, count);
  ARCSHOT_NEED_ARRAY(answers, count);
  ARCSHOT_FIND(gun, runtime_solver, solver);
  constexpr std::size_t at_once = 64;  // as many as aim_batch sorts at a time; 20 kB, which stay in the cache
  std::array<request<>, at_once> wanted;
  std::array<result<firing_solution<>>, at_once> found;
  const auto total = static_cast<std::size_t>(count);
  for (std::size_t first = 0; first < total; first += at_once) {
    const std::size_t size = std::min(at_once, total - first);
    for (std::size_t i = 0; i < size; ++i) wanted[i] = from_c(requests[first + i]);
    aim_batch(*gun, {wanted.data(), size}, {found.data(), size});
    for (std::size_t i = 0; i < size; ++i) answers[first + i] = answer_of(found[i]);
  }
  return ARCSHOT_OK;
}

arcshot_status arcshot_aim_with_free_speed(arcshot_solver solver, const arcshot_request* request,
                                           int32_t goal, double value, double max_speed,
                                           arcshot_solution* solution) {
  ARCSHOT_NEED(solution);
  ARCSHOT_NEED(request);
  ARCSHOT_FIND(gun, runtime_solver, solver);
  const auto wanted = from_c(*request);
  switch (goal) {
    case ARCSHOT_FOR_TIME:
      return deliver(aim_for_time(*gun, wanted, value, {max_speed}), solution);
    case ARCSHOT_FOR_APEX:
      return deliver(aim_for_apex(*gun, wanted, value, {max_speed}), solution);
    case ARCSHOT_AT_ELEVATION:
      return deliver(aim_at_elevation(*gun, wanted, radians(value), {max_speed}), solution);
    case ARCSHOT_FOR_DESCENT:
      return deliver(aim_for_descent(*gun, wanted, radians(value), {max_speed}), solution);
    case ARCSHOT_WITH_LEAST_SPEED:
      return deliver(aim_with_least_speed(*gun, wanted, {max_speed}), solution);
    default:
      return refuse("goal must be one of ARCSHOT_FOR_TIME to ARCSHOT_WITH_LEAST_SPEED.");
  }
}

arcshot_status arcshot_greatest_range(arcshot_solver solver, const arcshot_reach_request* request,
                                      arcshot_reach* reach) {
  ARCSHOT_NEED(reach);
  ARCSHOT_NEED(request);
  ARCSHOT_FIND(gun, runtime_solver, solver);
  return deliver(greatest_range(*gun, from_c(*request)), reach);
}

arcshot_status arcshot_greatest_height(arcshot_solver solver, const arcshot_reach_request* request,
                                       arcshot_reach* reach) {
  ARCSHOT_NEED(reach);
  ARCSHOT_NEED(request);
  ARCSHOT_FIND(gun, runtime_solver, solver);
  return deliver(greatest_height(*gun, from_c(*request)), reach);
}

arcshot_status arcshot_closest_shot(arcshot_solver solver, const arcshot_request* request,
                                    arcshot_attempt* attempt) {
  ARCSHOT_NEED(attempt);
  ARCSHOT_NEED(request);
  ARCSHOT_FIND(gun, runtime_solver, solver);
  return deliver(closest_shot(*gun, from_c(*request)), attempt);
}

arcshot_mount arcshot_default_mount() { return to_c(mount<>{}); }

arcshot_status arcshot_aim_mounted(arcshot_solver solver, const arcshot_request* request,
                                   const arcshot_mount* mount, arcshot_mounted_solution* solution) {
  ARCSHOT_NEED(solution);
  ARCSHOT_NEED(request);
  ARCSHOT_NEED(mount);
  ARCSHOT_FIND(gun, runtime_solver, solver);
  return deliver_needed(gun->aim(from_c(*request), from_c(*mount)), solution);
}

arcshot_status arcshot_aim_at_path(arcshot_solver solver, const arcshot_request* request, arcshot_path path,
                                   void* context, const arcshot_mount* mount,
                                   arcshot_mounted_solution* solution) {
  ARCSHOT_NEED(solution);
  ARCSHOT_NEED(request);
  ARCSHOT_NEED(path);
  ARCSHOT_HOLD(gun, runtime_solver, solver);
  const auto place_at = [=](double time) {
    constexpr arcshot_vec3 nowhere{1e300, 0, 0};  // The library ends an aim at a place that it cannot use.
    arcshot_vec3 position{};
    return from_c(callback_scope::call(path, context, time, &position) < 0 ? nowhere : position);
  };
  const callback_scope scope;
  return deliver_needed(
      scope.unless_aborted(aim_at_path(*gun, from_c(*request), place_at, or_default(mount))), solution);
}

arcshot_status arcshot_plan_salvo(arcshot_salvo_shot* shots, int32_t count, double* time_on_target) {
  ARCSHOT_NEED(time_on_target);
  ARCSHOT_NEED_ARRAY(shots, count);
  return allocating([&] {
    std::vector<salvo_shot<>> orders;
    for (const arcshot_salvo_shot& shot : span_of(shots, count)) {
      ARCSHOT_FIND(gun, runtime_solver, shot.solver);
      orders.push_back({from_c(shot.request)});
    }
    const auto aim = [&](std::size_t index, const request<>& wanted) {
      return find<runtime_solver>(shots[index].solver.id)->aim(wanted);
    };
    const result<salvo> planned = plan_salvo(aim, orders);
    if (!planned) return report(planned);
    for (std::size_t index = 0; index < orders.size(); ++index) {
      shots[index].request.delay = orders[index].wanted.delay;
      shots[index].answer = answer_of(orders[index].shot);
    }
    *time_on_target = planned->time_on_target;
    return report(planned);
  });
}

arcshot_status arcshot_aim_in_world(arcshot_solver solver, const arcshot_request* request,
                                    arcshot_world world, const arcshot_cast_options* options,
                                    arcshot_solution* solution, arcshot_impact* obstacle) {
  return aim_in(solver, request, world, solution, obstacle, [&](auto& gun, const auto& wanted, auto& scene) {
    return gun.aim(wanted, scene, or_default(options));
  });
}

arcshot_status arcshot_aim_mounted_in_world(arcshot_solver solver, const arcshot_request* request,
                                            const arcshot_mount* mount, arcshot_world world,
                                            const arcshot_cast_options* options,
                                            arcshot_mounted_solution* solution, arcshot_impact* obstacle) {
  ARCSHOT_NEED(mount);
  return aim_in(solver, request, world, solution, obstacle, [&](auto& gun, const auto& wanted, auto& scene) {
    return gun.aim(wanted, from_c(*mount), scene, or_default(options));
  });
}

arcshot_status arcshot_aim_clear(arcshot_solver solver, const arcshot_request* request, arcshot_world world,
                                 const arcshot_cast_options* options, arcshot_solution* solution,
                                 arcshot_impact* obstacle) {
  return aim_in(solver, request, world, solution, obstacle, [&](auto& gun, const auto& wanted, auto& scene) {
    return aim_clear(gun, wanted, scene, or_default(options));
  });
}

arcshot_throw_options arcshot_default_throw_options() { return to_c(throw_options{}); }

arcshot_status arcshot_throw_over(arcshot_solver solver, const arcshot_request* request, arcshot_world world,
                                  const arcshot_throw_options* options, arcshot_solution* solution,
                                  arcshot_impact* obstacle) {
  return aim_in(solver, request, world, solution, obstacle, [&](auto& gun, const auto& wanted, auto& scene) {
    return throw_over(gun, wanted, scene, or_default(options));
  });
}
