// Follows a shot from contact to contact: each free flight ends in a bounce, a slide or rest.
#pragma once

#include <concepts>
#include <optional>
#include <utility>

#include "bounce_rule.hpp"
#include "corners.hpp"
#include "leg_search.hpp"
#include "slide.hpp"

namespace arcshot::detail {

/// Takes any call, and does nothing.
struct ignore {
  constexpr void operator()(const auto&... /*anything*/) const {}
};

template <any_flight Flight, class Caster, class Rule>
class bouncer {
  using T = scalar_of<Flight>;
  using surface_type = cast_hit<typename Caster::hit_type>;

 public:
  bouncer(const Flight& shot, Caster cast, const Rule& rule, const cast_options& options)
      : shot_{&shot}, cast_{std::move(cast)}, given_{&rule}, options_{options}, fuse_{base_of(rule).fuse} {
    body_.position = shot.start().muzzle;
    body_.velocity = shot.start().velocity;
  }

  /// Calls `trace(track, duration)` for each free flight, `trace(from, to)` for each stretch of a slide, and
  /// `on_bounce(impact, velocity after)`.
  template <class Trace, class OnBounce>
  result<bounce_end<T>> run(const Trace& trace, OnBounce& on_bounce) {
    constexpr int most_contacts = 1'000'000;  // about a second's work
    for (; contacts_ < most_contacts; ++contacts_) {
      elapsed_ += std::exchange(body_.time, 0);
      track course{*shot_, {body_.position, body_.velocity}, elapsed_};
      leg_search search{course, cast_, options_};
      if (contacts_ > 0) search.start_from(body_.open);
      const time_limit limit = time_left(course);
      const auto end = search.until(limit);
      if (!end) return end.error();
      const double duration = shown_duration(course, *end, limit);
      trace(course, duration);
      if (!end->surface) {
        static_cast<waypoint&>(body_) = course.at(duration);
        if (end->is_at_rest) return stop(ending::at_rest);
        return stop(is_endless(*end, limit) ? ending::endless : out_of_time(course));
      }
      static_cast<waypoint&>(body_) = {end->time, end->surface->point, end->velocity};
      const bouncing rule = rule_at(*end->surface, body_);
      ARCSHOT_CHECK(std::same_as<Rule, bouncing> ? nullptr : fault_in(rule));
      fuse_ = smaller(fuse_, rule.fuse);
      if (const std::optional<ending> why = respond(course, *end->surface, rule, trace, on_bounce))
        return stop(*why);
    }
    return failure{status::no_convergence, "The shot makes over a million contacts; give it a shorter fuse."};
  }

 private:
  /// In skins: a contact this near to a groove or a corner is in it.
  static constexpr double one_place = 10;

  /// From the start of the leg.
  [[nodiscard]] time_limit time_left(const track<Flight>& course) const {
    const time_limit whole = limit_of(course.law(), options_, fuse_);
    return {larger(whole.end - elapsed_, 0.0), whole.is_open};
  }

  /// The same; but if the caller has set no limit, it ends when the shot has been on the ground for so long
  /// that it is not going to stop.
  [[nodiscard]] time_limit run_left(const track<Flight>& course, const bouncing& rule) const {
    constexpr double longest_run = 300;  // s: a ball with Jolt's default damping stops within it
    constexpr double longest_roll = 30;  // s: for a ball that nothing slows, which only a corner can stop
    constexpr double slow = 0.01;        // m/s: too slow for air friction to count as damping
    const time_limit left = time_left(course);
    if (!left.is_open) return left;
    const vec creep = normalized(body_.velocity) * (slow * course.law().metre);
    const vec damping = course.acceleration({body_.position, creep}, body_.time) -
                        course.acceleration({body_.position, {}}, body_.time);
    const bool rolls_freely =
        rule.inertia > 0 && rule.rolling_resistance == 0 && length(damping) * longest_run < length(creep);
    return {smaller(left.end, first_contact_ + (rolls_freely ? longest_roll : longest_run) - elapsed_), true};
  }

  [[nodiscard]] ending out_of_time(const track<Flight>& course) const {
    return limit_of(course.law(), options_, fuse_).end == fuse_ ? ending::fuse : ending::flight_time;
  }

  [[nodiscard]] bounce_end<T> stop(ending why) const {
    return {vec_cast<T>(body_.position), vec_cast<T>(why == ending::at_rest ? vec{} : body_.velocity),
            static_cast<T>(elapsed_ + body_.time), why, bounces_};
  }

  [[nodiscard]] bouncing rule_at(const surface_type& surface, const waypoint& now) const {
    bouncing rule = base_of(*given_);
    if constexpr (!std::same_as<Rule, bouncing>) {
      const auto contact = impact_of<T>(surface, now.velocity, elapsed_ + now.time);
      given_->adjust(contact, rule);
    }
    return rule;
  }

  /// Sets up the next leg, or ends the flight.
  template <class Trace, class OnBounce>
  std::optional<ending> respond(track<Flight>& course, const surface_type& surface, bouncing rule,
                                const Trace& trace, OnBounce& on_bounce) {
    constexpr int most_open_contacts = 1000;  // with no time limit: a few milliseconds' work
    const double skin = course.skin(surface.point);
    const vec pull = course.acceleration({surface.point, {}}, body_.time);
    const double pressing = larger(-dot(pull, surface.normal), 0.0);
    // A rebound that is slower than this rises less than two skins, or is over within one step.
    const double least_rebound = sqrt(4 * pressing * skin) + pressing * course.corner_time();
    const vec arriving = body_.velocity;
    const vec gliding = without_lift(course.rounded_velocity(body_.time), surface, pull);
    const bool bounces = -dot(gliding, surface.normal) > least_rebound;
    if (bounces && bounces_ >= rule.most_bounces) return ending::bounce_limit;
    if (contacts_ == 0) first_contact_ = body_.time;
    const time_limit limit = run_left(course, rule);
    if (limit.is_open && (body_.time > limit.end || contacts_ - bounces_ > most_open_contacts))
      return ending::endless;

    const double closing = -dot(arriving, surface.normal);
    const bool stays =
        !bounces || closing < rule.bounce_threshold || closing * rule.restitution <= least_rebound;
    if (stays) rule.restitution = 0;
    if (!bounces) rule.friction_law = friction_law::coulomb;
    body_.velocity = rebound(bounces ? arriving : gliding, surface.normal, rule, body_.spin);
    if (bounces) {
      ++bounces_;
      on_bounce(impact_of<T>(surface, arriving, elapsed_ + body_.time), vec_cast<T>(body_.velocity));
    }
    if (length_squared(pull) == 0 && is_still(course, body_.position, body_.velocity)) return ending::at_rest;
    if (corner_.is_held(surface, body_.velocity, pull, 2 * one_place * skin)) return ending::at_rest;

    const std::optional<surface_plane> before =
        std::exchange(last_face_, stays ? std::optional{surface_plane{surface}} : std::nullopt);
    const open_point open = find_open_point(cast_, surface, skin);
    body_.open = open.point;
    if (stays && corner_.is_pinned(open, pull, skin)) return ending::at_rest;
    if (stays && open.other_wall) jam({{surface, *open.other_wall}, 2}, rule);
    if (stays && pressing > 0) {
      const double start = body_.time;
      if (const std::optional<ending> why =
              slide_on(course, ground_under(surface, before, pull, skin), rule, limit, trace))
        return why;
      if (body_.time > start) return std::nullopt;
    }
    lift_ = stays ? body_.open - body_.position : vec{};
    body_.position += lift_;
    return std::nullopt;
  }

  /// A body that did not bounce started its leg a skin off the ground. On other ground, the fall from there
  /// would turn into speed, and keep it moving in a hollow for ever.
  [[nodiscard]] vec without_lift(const vec& velocity, const surface_plane& surface, const vec& pull) const {
    if (!last_face_ || is_one_surface(last_face_->normal, surface.normal)) return velocity;
    const vec along = velocity - surface.normal * dot(velocity, surface.normal);
    const double allowed = larger(length_squared(velocity) + 2 * dot(pull, lift_), 0.0);
    return velocity - along * larger(1 - sqrt(allowed / (length_squared(along) + tiny_divisor)), 0.0);
  }

  /// The surface alone, or its groove with the one `before`, if the body is in that and too slow to leave it.
  [[nodiscard]] support ground_under(const surface_plane& surface, const std::optional<surface_plane>& before,
                                     const vec& pull, double skin) const {
    const support alone{{surface}};
    if (!before || is_one_surface(surface.normal, before->normal) ||
        is_one_surface(surface.normal, -before->normal))
      return alone;
    support groove{{surface, *before}, 2};
    const auto [own_load, other_load] = groove.loads(pull);
    const vec away = groove.away_in(0);
    const double sine = dot(away, before->normal);
    const double distance = before->height_of(surface.point) / sine;
    if (own_load <= 0 || other_load <= 0) return alone;
    const double climb = square(dot(body_.velocity, away)) / (2 * other_load * sine);
    if (abs(distance) + climb > one_place * skin) return alone;
    groove.faces[0].point -= away * distance;
    return groove;
  }

  /// Slides for as long as the ground holds. If the body moves at all, it is left a skin off the ground.
  template <class Trace>
  std::optional<ending> slide_on(track<Flight>& course, const support& ground, const bouncing& rule,
                                 const time_limit& limit, const Trace& trace) {
    if constexpr (Caster::has_callback) {
      if (options_.radius == 0) cast_.world().look_ahead_of_slide(ground.faces[0]);
    }
    sliding_body start = body_;
    start.position = ground.faces[0].point;
    start.acceleration = {};
    for (std::size_t face = 0; face < ground.count; ++face) {
      const vec across = face == 0 ? ground.faces[0].normal : ground.away_in(0);
      start.velocity -= across * dot(start.velocity, across);
    }
    const auto rule_of = [this](const surface_type& surface, const waypoint& now) {
      return rule_at(surface, now);
    };
    const double lag = step_lag(course);
    slide glide{course, cast_, rule_of, rule, ground, start, options_.margin, lag};
    const slide_end end = glide.run(limit, trace);
    const bool has_moved = glide.body().time > body_.time;
    if (has_moved) body_ = glide.body();
    if (end == slide_end::at_rest) return ending::at_rest;
    if (end == slide_end::out_of_time) return out_of_time(course);
    if (end == slide_end::endless) return ending::endless;
    if (!has_moved) return std::nullopt;
    const support& left = glide.ground();
    for (std::size_t face = 0; face < left.count; ++face) cast_.remember(left.faces[face]);
    last_face_ = left.faces[0];
    lift_ = left.outward() * (course.skin(body_.position) / dot(left.outward(), left.faces[0].normal));
    body_.position += lift_;
    body_.open = body_.position;
    return std::nullopt;
  }

  /// s: a body that is stepped velocity first runs half a step ahead, and one stepped position first behind.
  static double step_lag(track<Flight>& course) {
    const double step = course.corner_time();
    if (step == 0) return 0;
    const waypoint start = course.start();
    const vec gain = course.rounded_velocity(step) - start.velocity;
    const vec lead = course.position_at(step) - start.position - start.velocity * step;
    return clamped(dot(lead, gain) / (length_squared(gain) + tiny_divisor), 0.0, step) - step / 2;
  }

  /// Stops a body that is driven into a wedge, where it would otherwise be lifted clear at each contact.
  void jam(const support& wedge, const bouncing& rule) {
    if (is_one_surface(wedge.faces[0].normal, -wedge.faces[1].normal)) return;
    const auto [first, second] = wedge.loads(body_.velocity);
    if (first <= 0 || second <= 0) return;
    const vec along = wedge.crease() * dot(wedge.crease(), body_.velocity);
    body_.velocity = normalized(along) * larger(length(along) - rule.friction * (first + second), 0.0);
    body_.spin = {};
  }

  const Flight* shot_;
  Caster cast_;
  const Rule* given_;
  cast_options options_;
  double fuse_;
  sliding_body body_;   ///< Its time counts from the start of the leg.
  double elapsed_ = 0;  ///< From the launch to the start of the leg.
  vec lift_;            ///< From the ground to the start of the leg.
  double first_contact_ = 0;
  int contacts_ = 0;
  int bounces_ = 0;
  std::optional<surface_plane> last_face_;  ///< Of the last contact, unless the shot bounced off it.
  corner_watch corner_;
};

template <any_flight Flight, class World, class Rule, class Trace, class OnBounce>
result<bounce_end<scalar_of<Flight>>> follow_bounces(const Flight& shot, World& scene, const Rule& rule,
                                                     const cast_options& options, const Trace& trace,
                                                     OnBounce on_bounce) {
  ARCSHOT_CHECK(fault_in(shot, options));
  ARCSHOT_CHECK(fault_in(base_of(rule)));
  auto cast = caster_for<scalar_of<Flight>>(scene, law_of(shot), options);
  return bouncer{shot, std::move(cast), rule, options}.run(trace, on_bounce);
}

}  // namespace arcshot::detail
