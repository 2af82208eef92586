// The calls of world.hpp, preview.hpp and heightmap.hpp for a `runtime_flight`. Those headers describe them.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "../../preview.hpp"
#include "solver.hpp"
#include "world.hpp"

namespace arcshot {

/// A `bouncing`, which converts to this, and a way for each surface to change it, as in a `by_surface`.
struct runtime_bouncing {
  using adjuster = std::function<void(const runtime_impact& contact, bouncing& rule)>;

  runtime_bouncing(const bouncing& base = {}, adjuster for_surface = {})
      : rule{base}, adjust{std::move(for_surface)} {}

  bouncing rule;
  adjuster adjust;  ///< It may be empty.
};

using bounce_listener =
    std::function<void(const runtime_impact& contact, const vec3<double>& velocity_after)>;

result<runtime_impact> first_impact(const runtime_flight& shot, const runtime_world& scene,
                                    const cast_options& options = {});
path_check<double, runtime_hit> check_path(const runtime_flight& shot, const runtime_world& scene,
                                           double time, const cast_options& options = {});
result<bounce_end<>> bounce(const runtime_flight& shot, const runtime_world& scene,
                            const runtime_bouncing& rule = {}, const bounce_listener& on_bounce = {},
                            const cast_options& options = {});
result<approach<>> closest_approach(const runtime_flight& shot, const actor<>& actor, double until = 1e9);
result<lowest_pass<>> clearance(const runtime_flight& shot, const heightmap<float>& map, double time,
                                double ignored = 0);

preview_result<double, flight_point<>> preview(const runtime_flight& shot, double duration,
                                               std::span<vec3<double>> buffer,
                                               const spacing& spread = even_in_time());
preview_result<double, std::optional<runtime_impact>> preview(const runtime_flight& shot,
                                                              const runtime_world& scene,
                                                              std::span<vec3<double>> buffer,
                                                              const spacing& spread = even_in_time(),
                                                              const cast_options& options = {});
preview_result<double, bounce_end<>> preview(const runtime_flight& shot, const runtime_world& scene,
                                             const runtime_bouncing& rule, std::span<vec3<double>> buffer,
                                             const spacing& spread = even_in_time(),
                                             const cast_options& options = {});

}  // namespace arcshot
