// Flying a shot through a world: your engine's ray cast, or the shapes of shapes.hpp and heightmap.hpp.
// `shot` is what `solver.fly` gives. A bad argument, world or hit is `invalid_input`, and a flight that blows
// up is `no_convergence`.
#pragma once

#include <concepts>
#include <optional>

#include "bouncing.hpp"
#include "detail/cast/approach.hpp"
#include "detail/cast/bouncer.hpp"
#include "heightmap.hpp"
#include "hit.hpp"
#include "shapes.hpp"

namespace arcshot {

/// The first hit, or `out_of_range` if there is none. A muzzle may stand on the surface that it fires from.
template <detail::any_flight Flight, detail::callable_object World, scalar T = detail::scalar_of<Flight>>
result<impact_on<World, T>> first_impact(const Flight& shot, World&& scene,
                                         const cast_options& options = {}) {
  ARCSHOT_CHECK(detail::fault_in(shot, options));
  detail::track course{shot};
  const auto end = detail::first_contact(course, scene, options, detail::limit_of(course.law(), options));
  if (!end) return end.error();
  if (!end->surface) return failure{status::out_of_range, "The shot hits nothing within the flight time."};
  return detail::impact_of<T>(*end->surface, end->velocity, end->time);
}

/// True only if the way is clear. Otherwise it is `blocked`, or the check itself has failed.
template <scalar T = double, hit_record<T> Hit = hit<T>>
class [[nodiscard]] path_check : public outcome {
 public:
  using outcome::outcome;
  constexpr explicit path_check(const impact<T, Hit>& obstacle)
      : outcome{{arcshot::status::blocked, "The shot hits something else first; obstacle() says where."}},
        obstacle_{obstacle} {}

  /// What is in the way. It is empty unless the status is `blocked`.
  [[nodiscard]] constexpr const std::optional<impact<T, Hit>>& obstacle() const { return obstacle_; }

 private:
  std::optional<impact<T, Hit>> obstacle_;
};

/// Whether a shot gets to the target that it would reach at `time`. The surface that the target stands on is
/// no obstacle.
template <detail::any_flight Flight, detail::callable_object World, scalar T = detail::scalar_of<Flight>>
path_check<T, hit_of<World, T>> check_path(const Flight& shot, World&& scene, detail::scalar_of<Flight> time,
                                           const cast_options& options = {}) {
  ARCSHOT_CHECK(detail::fault_in(shot, options));
  ARCSHOT_CHECK_RANGE(time, 0, 1e9);
  detail::track course{shot};
  const auto end =
      detail::first_contact(course, scene, options, {detail::limit_of(course.law(), options, time).end});
  if (!end) return end.error();
  if (!end->surface || detail::has_arrived(course, *end, time, options))
    return failure{status::ok, "Nothing is in the way."};
  return path_check{detail::impact_of<T>(*end->surface, end->velocity, end->time)};
}

/// Follows a shot through its bounces, slides and rolls to its end. `rule` is a `bouncing` or a `by_surface`.
/// `on_bounce(impact, velocity after)` hears of each bounce.
template <detail::any_flight Flight, detail::callable_object World, scalar T = detail::scalar_of<Flight>,
          detail::bounce_rule<impact_on<World, T>> Rule = bouncing,
          std::invocable<impact_on<World, T>, vec3<T>> OnBounce = detail::ignore>
result<bounce_end<T>> bounce(const Flight& shot, World&& scene, const Rule& rule = {},
                             OnBounce on_bounce = {}, const cast_options& options = {}) {
  return detail::follow_bounces(shot, scene, rule, options, detail::ignore{}, std::move(on_bounce));
}

template <detail::any_flight Flight, detail::callable_object World, scalar T = detail::scalar_of<Flight>,
          detail::bounce_rule<impact_on<World, T>> Rule = bouncing>
result<bounce_end<T>> bounce(const Flight& shot, World&& scene, const Rule& rule,
                             const cast_options& options) {
  return detail::follow_bounces(shot, scene, rule, options, detail::ignore{}, detail::ignore{});
}

/// As it is at the launch.
template <scalar T = double>
struct actor {
  vec3<T> position{};
  vec3<T> velocity{};
  vec3<T> acceleration{};
};

template <scalar T = double>
struct approach {
  T distance = 0;
  T time = 0;        ///< s since the launch
  vec3<T> position;  ///< Of the shot.
  vec3<T> velocity;  ///< Of the shot.
  vec3<T> offset;    ///< From the actor to the shot.
};

/// The moment, up to `until` or the weapon's `max_flight_time`, at which a shot is nearest to an actor.
/// Pass the time of its impact, so that it does not fly on through the ground.
template <detail::any_flight Flight, scalar T = detail::scalar_of<Flight>>
result<approach<T>> closest_approach(const Flight& shot,
                                     const arcshot::actor<detail::scalar_of<Flight>>& actor,
                                     detail::scalar_of<Flight> until = T(1e9)) {
  ARCSHOT_CHECK(shot.fault());
  ARCSHOT_CHECK_FINITE(actor.position);
  ARCSHOT_CHECK_FINITE(actor.velocity);
  ARCSHOT_CHECK_FINITE(actor.acceleration);
  ARCSHOT_CHECK_RANGE(until, 0, 1e9);
  detail::approach_search search{shot, {actor.position, actor.velocity}, actor.acceleration};
  const result<detail::waypoint> nearest = search.until(until);
  if (!nearest) return nearest.error();
  const detail::vec offset = search.relative(*nearest).position;
  return approach<T>{detail::rounded<T>(length(offset)), detail::rounded<T>(nearest->time),
                     vec_cast<T>(nearest->position), vec_cast<T>(nearest->velocity), vec_cast<T>(offset)};
}

}  // namespace arcshot
