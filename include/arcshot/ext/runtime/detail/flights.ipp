// Part of runtime.cpp: the functions of world.hpp and flights.hpp.
#include "../flights.hpp"
#include "back_ends.hpp"

namespace arcshot {
namespace {

auto surfaces_of(const runtime_bouncing& given) {
  return by_surface{given.rule, [&given](const runtime_impact& contact, bouncing& rule) {
                      if (given.adjust) given.adjust(contact, rule);
                    }};
}

}  // namespace

result<runtime_hit> cast_through(const runtime_world& scene, const vec3<double>& from, const vec3<double>& to,
                                 double radius, const vec3<double>& up) {
  ARCSHOT_CHECK_FINITE(from);
  ARCSHOT_CHECK_FINITE(to);
  ARCSHOT_CHECK_RANGE(radius, 0, 1e12);
  ARCSHOT_CHECK_FINITE(up);
  const detail::chosen_cast whole{scene};
  const auto geometry = whole.geometry({normalized(up), radius});
  ARCSHOT_CHECK(geometry.fault<double>());
  const std::optional<runtime_hit> found = geometry.cast(from, to);
  if (!found) return failure{status::out_of_range, "The cast hits nothing."};
  return *found;
}

result<runtime_impact> first_impact(const runtime_flight& shot, const runtime_world& scene,
                                    const cast_options& options) {
  return shot.solver().impact(shot.launch(), scene, options);
}

path_check<double, runtime_hit> check_path(const runtime_flight& shot, const runtime_world& scene,
                                           double time, const cast_options& options) {
  return detail::with_flight_in(shot, scene, [&](const auto& typed, const auto& world) {
    return check_path(typed, world, time, options);
  });
}

result<bounce_end<>> bounce(const runtime_flight& shot, const runtime_world& scene,
                            const runtime_bouncing& rule, const bounce_listener& on_bounce,
                            const cast_options& options) {
  const auto tell = [&](const runtime_impact& contact, const vec3<double>& velocity) {
    if (on_bounce) on_bounce(contact, velocity);
  };
  return detail::with_flight_in(shot, scene, [&](const auto& typed, const auto& world) {
    return bounce(typed, world, surfaces_of(rule), tell, options);
  });
}

result<approach<>> closest_approach(const runtime_flight& shot, const actor<>& actor, double until) {
  return detail::with_flight(shot, [&](const auto& typed) { return closest_approach(typed, actor, until); });
}

result<lowest_pass<>> clearance(const runtime_flight& shot, const heightmap<float>& map, double time,
                                double ignored) {
  return detail::with_flight(shot, [&](const auto& typed) { return clearance(typed, map, time, ignored); });
}

preview_result<double, flight_point<>> preview(const runtime_flight& shot, double duration,
                                               std::span<vec3<double>> buffer, const spacing& spread) {
  return detail::with_flight(shot,
                             [&](const auto& typed) { return preview(typed, duration, buffer, spread); });
}

preview_result<double, std::optional<runtime_impact>> preview(const runtime_flight& shot,
                                                              const runtime_world& scene,
                                                              std::span<vec3<double>> buffer,
                                                              const spacing& spread,
                                                              const cast_options& options) {
  return detail::with_flight_in(shot, scene, [&](const auto& typed, const auto& world) {
    return preview(typed, world, buffer, spread, options);
  });
}

preview_result<double, bounce_end<>> preview(const runtime_flight& shot, const runtime_world& scene,
                                             const runtime_bouncing& rule, std::span<vec3<double>> buffer,
                                             const spacing& spread, const cast_options& options) {
  return detail::with_flight_in(shot, scene, [&](const auto& typed, const auto& world) {
    return preview(typed, world, surfaces_of(rule), buffer, spread, options);
  });
}

}  // namespace arcshot
