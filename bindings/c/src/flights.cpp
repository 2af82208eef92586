#include "convert.hpp"

using namespace arcshot;
using namespace arcshot::c;

namespace {

/// `use(flight)` gives a status.
template <class Use>
arcshot_status with_flight(arcshot_solver solver, const arcshot_launch* launch, const Use& use) {
  ARCSHOT_NEED(launch);
  ARCSHOT_FIND(gun, runtime_solver, solver);
  return use(gun->fly(from_c(*launch)));
}

/// `fly(flight, world)` gives a result, and `finish(result)` a status.
template <class Fly, class Finish>
arcshot_status through_world(arcshot_solver solver, const arcshot_launch* launch, arcshot_world world,
                             const Fly& fly, const Finish& finish) {
  ARCSHOT_HOLD(stored, stored_world, world);
  return with_flight(solver, launch, [&](const runtime_flight& shot) {
    const callback_scope scope;
    return finish(scope.unless_aborted(fly(shot, stored->scene)));
  });
}

runtime_bouncing rule_of(const arcshot_bouncing& rule, const arcshot_bounce_callbacks* callbacks) {
  if (callbacks == nullptr || callbacks->adjust == nullptr) return from_c(rule);
  return {from_c(rule), [adjust = callbacks->adjust, context = callbacks->context](
                            const runtime_impact& contact, bouncing& here) {
            const arcshot_impact told = to_c(contact);
            arcshot_bouncing changed = to_c(here);
            if (callback_scope::call(adjust, context, &told, &changed) >= 0) here = from_c(changed);
          }};
}

bounce_listener listener_of(const arcshot_bounce_callbacks* callbacks) {
  if (callbacks == nullptr || callbacks->on_bounce == nullptr) return {};
  return [on_bounce = callbacks->on_bounce, context = callbacks->context](const runtime_impact& contact,
                                                                          const vec3<double>& velocity) {
    const arcshot_impact told = to_c(contact);
    const arcshot_vec3 after = to_c(velocity);
    callback_scope::call(on_bounce, context, &told, &after);
  };
}

/// Checks a line, and empties it.
arcshot_status start(arcshot_line* line) {
  ARCSHOT_NEED(line);
  line->count = line->has_impact = 0;
  ARCSHOT_NEED_ARRAY(line->points, line->capacity);
  if (line->spacing < ARCSHOT_EVEN_IN_TIME || line->spacing > ARCSHOT_WITHIN_SAG)
    return refuse("line.spacing must be one of ARCSHOT_EVEN_IN_TIME to ARCSHOT_WITHIN_SAG.");
  return ARCSHOT_OK;
}

std::span<vec3<double>> buffer_of(const arcshot_line& line) {
  static_assert(sizeof(vec3<double>) == sizeof(arcshot_vec3));
  return {reinterpret_cast<vec3<double>*>(line.points), static_cast<std::size_t>(line.capacity)};
}

spacing spacing_of(const arcshot_line& line) {
  if (line.spacing == ARCSHOT_WITHIN_SAG) return within_sag(line.gap);
  const auto gap = line.gap != 0 ? std::optional{line.gap} : std::nullopt;
  return line.spacing == ARCSHOT_EVEN_IN_TIME ? even_in_time(gap) : even_along_path(gap);
}

template <class End, class Struct>
arcshot_status deliver_line(const preview_result<double, End>& answer, arcshot_line* line, Struct* end) {
  line->count = static_cast<int32_t>(std::min<std::size_t>(answer.points_needed(), INT32_MAX));
  if (!answer)
    return line->count > line->capacity
               ? refuse("The buffer is too small; the line's count says by how much.")
               : report(answer);
  if constexpr (std::same_as<End, std::optional<runtime_impact>>) {
    line->has_impact = answer->end ? 1 : 0;
    if (answer->end) *end = to_c(*answer->end);
  } else {
    *end = to_c(answer->end);
  }
  return ARCSHOT_OK;
}

}  // namespace

arcshot_status arcshot_flight_at(arcshot_solver solver, const arcshot_launch* launch, double time,
                                 arcshot_flight_point* point) {
  ARCSHOT_NEED(point);
  return with_flight(solver, launch, [&](const auto& shot) { return deliver(shot.at(time), point); });
}

arcshot_status arcshot_apex(arcshot_solver solver, const arcshot_launch* launch,
                            arcshot_flight_point* point) {
  ARCSHOT_NEED(point);
  return with_flight(solver, launch, [&](const auto& shot) { return deliver(shot.apex(), point); });
}

arcshot_status arcshot_landing(arcshot_solver solver, const arcshot_launch* launch, double height,
                               arcshot_flight_point* point) {
  ARCSHOT_NEED(point);
  return with_flight(solver, launch, [&](const auto& shot) { return deliver(shot.landing(height), point); });
}

arcshot_status arcshot_first_impact(arcshot_solver solver, const arcshot_launch* launch, arcshot_world world,
                                    const arcshot_cast_options* options, arcshot_impact* impact) {
  ARCSHOT_NEED(impact);
  return through_world(
      solver, launch, world,
      [&](const auto& shot, const auto& scene) { return first_impact(shot, scene, or_default(options)); },
      [&](const auto& answer) { return deliver(answer, impact); });
}

arcshot_status arcshot_check_path(arcshot_solver solver, const arcshot_launch* launch, arcshot_world world,
                                  double time, const arcshot_cast_options* options,
                                  arcshot_impact* obstacle) {
  return through_world(
      solver, launch, world,
      [&](const auto& shot, const auto& scene) { return check_path(shot, scene, time, or_default(options)); },
      [&](const auto& way) {
        if (obstacle != nullptr && way.obstacle()) *obstacle = to_c(*way.obstacle());
        return report(way);
      });
}

arcshot_status arcshot_closest_approach(arcshot_solver solver, const arcshot_launch* launch,
                                        const arcshot_actor* actor, double until,
                                        arcshot_approach* approach) {
  ARCSHOT_NEED(approach);
  ARCSHOT_NEED(actor);
  return with_flight(solver, launch, [&](const auto& shot) {
    return deliver(closest_approach(shot, from_c(*actor), until), approach);
  });
}

arcshot_status arcshot_clearance(arcshot_solver solver, const arcshot_launch* launch, arcshot_heightmap map,
                                 double time, double ignored, arcshot_lowest_pass* pass) {
  ARCSHOT_NEED(pass);
  ARCSHOT_FIND(stored, stored_map, map);
  return with_flight(solver, launch, [&](const auto& shot) {
    return deliver(clearance(shot, stored->view, time, ignored), pass);
  });
}

arcshot_bouncing arcshot_default_bouncing() { return to_c(bouncing{}); }

arcshot_status arcshot_rebound(const arcshot_vec3* velocity, const arcshot_vec3* normal,
                               const arcshot_bouncing* rule, arcshot_vec3* after) {
  ARCSHOT_NEED(after);
  ARCSHOT_NEED(velocity);
  ARCSHOT_NEED(normal);
  ARCSHOT_NEED(rule);
  if (const char* fault = detail::fault_in(from_c(*rule))) return refuse(fault);
  if (!detail::is_sane(from_c(*velocity)) || !detail::is_sane(from_c(*normal)))
    return refuse("velocity and normal must be finite, and within 1e12.");
  *after = to_c(rebound(from_c(*velocity), normalized(from_c(*normal)), from_c(*rule)));
  return ARCSHOT_OK;
}

arcshot_status arcshot_bounce(arcshot_solver solver, const arcshot_launch* launch, arcshot_world world,
                              const arcshot_bouncing* rule, const arcshot_bounce_callbacks* callbacks,
                              const arcshot_cast_options* options, arcshot_bounce_end* end) {
  ARCSHOT_NEED(end);
  ARCSHOT_NEED(rule);
  return through_world(
      solver, launch, world,
      [&](const auto& shot, const auto& scene) {
        return bounce(shot, scene, rule_of(*rule, callbacks), listener_of(callbacks), or_default(options));
      },
      [&](const auto& answer) { return deliver(answer, end); });
}

arcshot_status arcshot_preview(arcshot_solver solver, const arcshot_launch* launch, double duration,
                               arcshot_line* line, arcshot_flight_point* end) {
  if (const arcshot_status refusal = start(line)) return refusal;
  ARCSHOT_NEED(end);
  return with_flight(solver, launch, [&](const auto& shot) {
    return deliver_line(preview(shot, duration, buffer_of(*line), spacing_of(*line)), line, end);
  });
}

arcshot_status arcshot_preview_impact(arcshot_solver solver, const arcshot_launch* launch,
                                      arcshot_world world, const arcshot_cast_options* options,
                                      arcshot_line* line, arcshot_impact* end) {
  if (const arcshot_status refusal = start(line)) return refusal;
  ARCSHOT_NEED(end);
  return through_world(
      solver, launch, world,
      [&](const auto& shot, const auto& scene) {
        return preview(shot, scene, buffer_of(*line), spacing_of(*line), or_default(options));
      },
      [&](const auto& answer) { return deliver_line(answer, line, end); });
}

arcshot_status arcshot_preview_bounces(arcshot_solver solver, const arcshot_launch* launch,
                                       arcshot_world world, const arcshot_bouncing* rule,
                                       const arcshot_bounce_callbacks* callbacks,
                                       const arcshot_cast_options* options, arcshot_line* line,
                                       arcshot_bounce_end* end) {
  if (const arcshot_status refusal = start(line)) return refusal;
  ARCSHOT_NEED(end);
  ARCSHOT_NEED(rule);
  return through_world(
      solver, launch, world,
      [&](const auto& shot, const auto& scene) {
        return preview(shot, scene, rule_of(*rule, callbacks), buffer_of(*line), spacing_of(*line),
                       or_default(options));
      },
      [&](const auto& answer) { return deliver_line(answer, line, end); });
}
