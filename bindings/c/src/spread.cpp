#include "convert.hpp"

using namespace arcshot;
using namespace arcshot::c;

namespace {

result<any_target> target_of(const arcshot_target& t) {
  switch (t.shape) {
    case ARCSHOT_TARGET_SPHERE:
      return any_target{sphere<>{from_c(t.centre), t.radius}};
    case ARCSHOT_TARGET_BOX:
      return any_target{from_c(arcshot_box{t.centre, t.half_size, t.axes})};
    case ARCSHOT_TARGET_DISC:
      return any_target{disc<>{from_c(t.centre), t.radius, from_c(t.normal)}};
    case ARCSHOT_TARGET_BLAST:
      return any_target{blast<>{from_c(t.centre), t.radius, from_c(t.normal)}};
    default:
      return detail::invalid("target.shape must be one of ARCSHOT_TARGET_SPHERE to ARCSHOT_TARGET_BLAST.");
  }
}

arcshot_status draw(arcshot_solver solver, const arcshot_launch* aimed, const arcshot_spread* spread,
                    const random_draw& numbers, const arcshot_vec3* shooter_velocity, arcshot_launch* drawn) {
  ARCSHOT_NEED(drawn);
  ARCSHOT_NEED(aimed);
  ARCSHOT_NEED(spread);
  ARCSHOT_FIND(gun, runtime_solver, solver);
  return deliver(draw_shot(*gun, from_c(*aimed), from_c(*spread), numbers, or_default(shooter_velocity)),
                 drawn);
}

/// `ask(solver, request, solution, spread)` gives a result.
template <class Struct, class Ask>
arcshot_status about_shots(arcshot_solver solver, const arcshot_request* request,
                           const arcshot_solution* solution, const arcshot_spread* spread, Struct* answer,
                           const Ask& ask) {
  ARCSHOT_NEED(answer);
  ARCSHOT_NEED(request);
  ARCSHOT_NEED(solution);
  ARCSHOT_NEED(spread);
  ARCSHOT_HOLD(gun, runtime_solver, solver);
  return deliver(ask(*gun, from_c(*request), from_c(*solution), from_c(*spread)), answer);
}

}  // namespace

arcshot_status arcshot_request_as_fired(const arcshot_request* request,
                                        const arcshot_mounted_solution* solution, arcshot_request* fired) {
  ARCSHOT_NEED(fired);
  ARCSHOT_NEED(request);
  ARCSHOT_NEED(solution);
  mounted_solution<> shot;
  shot.from = from_c(solution->from);
  shot.delay = solution->delay;
  const auto plain = any_solution{shot}.as_fired(from_c(*request));
  *fired = *request;
  fired->from = to_c(plain.from);
  fired->delay = plain.delay;
  return ARCSHOT_OK;
}

arcshot_status arcshot_launch_of(const arcshot_request* request, const arcshot_solution* solution,
                                 arcshot_launch* launch) {
  ARCSHOT_NEED(launch);
  ARCSHOT_NEED(request);
  ARCSHOT_NEED(solution);
  *launch = to_c(launch_of(from_c(*request), from_c(*solution)));
  return ARCSHOT_OK;
}

arcshot_status arcshot_draw_shot(arcshot_solver solver, const arcshot_launch* aimed,
                                 const arcshot_spread* spread, uint64_t seed,
                                 const arcshot_vec3* shooter_velocity, arcshot_launch* drawn) {
  return draw(solver, aimed, spread, seed, shooter_velocity, drawn);
}

arcshot_status arcshot_draw_shot_from(arcshot_solver solver, const arcshot_launch* aimed,
                                      const arcshot_spread* spread, const double* numbers,
                                      const arcshot_vec3* shooter_velocity, arcshot_launch* drawn) {
  ARCSHOT_NEED(numbers);
  return draw(solver, aimed, spread, {numbers[0], numbers[1], numbers[2]}, shooter_velocity, drawn);
}

arcshot_status arcshot_beaten_zone(arcshot_solver solver, const arcshot_request* request,
                                   const arcshot_solution* solution, const arcshot_spread* spread,
                                   const arcshot_zone_options* options, arcshot_ellipse* zone) {
  return about_shots(solver, request, solution, spread, zone,
                     [&](const auto&... shots) { return beaten_zone(shots..., or_default(options)); });
}

arcshot_status arcshot_hit_chance(arcshot_solver solver, const arcshot_request* request,
                                  const arcshot_solution* solution, const arcshot_spread* spread,
                                  const arcshot_target* target, double* chance) {
  ARCSHOT_NEED(target);
  const result<any_target> shape = target_of(*target);
  if (!shape) return report(shape);
  return about_shots(solver, request, solution, spread, chance,
                     [&](const auto&... shots) { return hit_chance(shots..., *shape); });
}

arcshot_cover_options arcshot_default_cover_options() {
  const cover_options usual;
  return {to_c(usual.casts), static_cast<int32_t>(usual.shots)};
}

arcshot_status arcshot_hit_chance_in_world(arcshot_solver solver, const arcshot_request* request,
                                           const arcshot_solution* solution, const arcshot_spread* spread,
                                           const arcshot_target* target, arcshot_world world,
                                           const arcshot_cover_options* options, double* chance) {
  ARCSHOT_NEED(target);
  const result<any_target> shape = target_of(*target);
  if (!shape) return report(shape);
  ARCSHOT_HOLD(stored, stored_world, world);
  const callback_scope scope;
  return about_shots(solver, request, solution, spread, chance, [&](const auto&... shots) {
    return scope.unless_aborted(hit_chance(shots..., *shape, stored->scene, or_default(options)));
  });
}

arcshot_status arcshot_near_miss(arcshot_solver solver, const arcshot_request* request, double distance,
                                 double side, const arcshot_mount* mount,
                                 arcshot_mounted_solution* solution) {
  ARCSHOT_NEED(solution);
  ARCSHOT_NEED(request);
  ARCSHOT_FIND(gun, runtime_solver, solver);
  return deliver_needed(near_miss(*gun, from_c(*request), {distance, radians(side)}, or_default(mount)),
                        solution);
}
