// A body that slides or rolls on one surface, or in the groove between two.
//
// Its motion is stepped without casts, as a series of small bounces with no restitution. Every so often one
// cast checks the way for obstacles, and one checks that the ground is still there. Where either fails, the
// slide ends, and a short free flight finds out what comes next.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "../../bouncing.hpp"
#include "caster.hpp"
#include "open_air.hpp"

namespace arcshot::detail {

/// What a body lies on.
struct support {
  std::array<surface_plane, 2> faces;
  std::size_t count = 1;

  /// A unit vector into the open.
  [[nodiscard]] vec outward() const {
    return count == 1 ? faces[0].normal : normalized(faces[0].normal + faces[1].normal);
  }

  /// How hard each face pushes, to cancel an acceleration. A negative load would pull.
  [[nodiscard]] std::array<double, 2> loads(const vec& acceleration) const {
    const vec& a = faces[0].normal;
    const vec& b = faces[1].normal;
    if (count == 1) return {-dot(acceleration, a), 0};
    const double cosine = dot(a, b);
    const double per_sine_squared = 1 / (1 - square(cosine));
    return {dot(acceleration, b * cosine - a) * per_sine_squared,
            dot(acceleration, a * cosine - b) * per_sine_squared};
  }

  /// The unit vector along a groove.
  [[nodiscard]] vec crease() const { return normalized(cross(faces[0].normal, faces[1].normal)); }

  /// The unit vector in one face of a groove that leads straight away from the other face.
  [[nodiscard]] vec away_in(std::size_t face) const {
    const vec& own = faces[face].normal;
    const vec& other = faces[1 - face].normal;
    return normalized(other - own * dot(own, other));
  }
};

struct sliding_body : waypoint {
  vec open;  ///< A point beside it that casts have reached, and where the next one starts.
  vec spin;
  vec acceleration;  ///< Over the last step.
};

enum class slide_end : std::uint8_t { goes_on, leaves, at_rest, out_of_time, endless };

/// `rule_at(cast_hit, waypoint)` gives the `bouncing` of a surface.
template <class Track, class Caster, class RuleAt>
class slide {
 public:
  /// `margin` is in metres. A stepped body is ahead of a smooth one by `lag` times its gain in velocity.
  slide(const Track& course, Caster& cast, const RuleAt& rule_at, const bouncing& rule, const support& ground,
        const sliding_body& body, double margin, double lag)
      : course_{&course},
        cast_{&cast},
        rule_at_{&rule_at},
        rule_{.restitution = 0,
              .friction = rule.friction,
              .inertia = rule.inertia,
              .rolling_resistance = rule.rolling_resistance},
        ground_{ground},
        body_{body},
        margin_{(Caster::has_callback ? margin : shape_margin) * course.law().metre},
        lag_{lag} {}

  [[nodiscard]] const sliding_body& body() const { return body_; }
  [[nodiscard]] const support& ground() const { return ground_; }

  /// Calls `on_move(from, to)` for each stretch between two checks. A slide that would last to the end of an
  /// open `limit` is cut short.
  template <std::invocable<waypoint, waypoint> OnMove>
  slide_end run(const time_limit& limit, const OnMove& on_move) {
    constexpr double shown = 10;           // s of a slide that never ends
    constexpr double edge_timing = 0.005;  // s: a third of an engine's usual step
    // A gap that the body crosses in this time would drop it by less than the margin.
    const double pull = length(course_->acceleration({body_.position, {}}, body_.time));
    const double interval = sqrt(2 * margin_ / (pull + tiny_divisor));
    double look_ahead_at = limit.is_open ? body_.time + shown : unbounded;
    double changes_by = unbounded;
    double duration = interval;
    double longest_step = fine_step;
    for (int checks = 0; checks < most_chords; ++checks) {
      if (body_.time >= limit.end) return limit.is_open ? slide_end::endless : slide_end::out_of_time;
      if (changes_by - body_.time <= edge_timing) break;
      if (body_.time >= look_ahead_at) {
        if (slide{*this}.lasts_until(limit.end)) return slide_end::endless;
        look_ahead_at = unbounded;
        longest_step = coarse_step;
      }
      const waypoint from = body_;
      const double until = smaller(smaller(from.time + duration, (from.time + changes_by) / 2), limit.end);
      const slide_end moved = move_until(until, longest_step);
      if (moved == slide_end::leaves) {
        if (is_blocked_) break;
        changes_by = until;
        continue;
      }
      on_move(from, body_);
      if (moved == slide_end::at_rest) return moved;
      // Nor does a gap matter that is narrower than the margin.
      const bool is_slow = 2 * length(body_.position - from.position) < margin_;
      duration = is_slow ? smaller(2 * duration, coarse_interval) : larger(duration / 2, interval);
    }
    return slide_end::leaves;
  }

 private:
  /// m: casts into the library's shapes are cheap, so a slide on them is checked more often.
  static constexpr double shape_margin = 0.01;
  static constexpr double fine_step = 1.0 / 60;  ///< s: as in a game
  // s: for the far future of a slide with no time limit, where only the outcome counts.
  static constexpr double coarse_step = 0.125;
  static constexpr double coarse_interval = 4;

  bool lasts_until(double end) {
    while (body_.time < end)
      if (move_until(body_.time + coarse_interval, coarse_step) != slide_end::goes_on) return false;
    return true;
  }

  /// Leaves the body where it was, if the ground changes on the way.
  slide_end move_until(double end, double longest_step) {
    constexpr double stable_step = 0.25;    // of the time in which drag would stop the body
    constexpr double most_substeps = 4096;  // beyond this, drag is so strong that free flight does better
    const motion& law = course_->law();
    const double rate = law.drag_rate(length(body_.velocity - law.wind));
    const double steps = std::ceil((end - body_.time) * larger(1 / longest_step, rate / stable_step));
    if (!is_between(steps, 1, most_substeps)) return slide_end::leaves;
    sliding_body next = body_;
    slide_end state = slide_end::goes_on;
    for (auto left = static_cast<int>(steps); left > 0 && state == slide_end::goes_on; --left)
      state = step(next, (end - body_.time) / steps);
    if (state == slide_end::goes_on) next.time = end;
    // An engine's ground is checked from 2 cm up, which a body that lies under a low ceiling would fail.
    const bool stays = length(next.position - body_.position) < course_->resolution(body_.position);
    if (Caster::has_callback && state == slide_end::at_rest && ground_.count == 1 && stays) return state;
    const bool is_sound = is_sane(next.position) && is_sane(next.velocity);
    if (state == slide_end::leaves || !is_sound || !is_supported(next, longest_step == fine_step))
      return slide_end::leaves;
    if (state == slide_end::at_rest && ground_.count > 1) {  // a third face may be in the way of its bottom
      if (const auto found = (*cast_)(next.open, next.position)) next.position = found->point;
    }
    body_ = next;
    return state;
  }

  /// The velocity that the ground leaves of `velocity`, or nothing if `acceleration` lifts the body off.
  [[nodiscard]] std::optional<vec> constrained(const vec& velocity, const vec& acceleration,
                                               vec& spin) const {
    const auto [first, second] = ground_.loads(acceleration);
    if (first <= 0 || second < 0) return std::nullopt;
    if (ground_.count == 1) return rebound(velocity, ground_.faces[0].normal, rule_, spin);
    // A groove acts as one surface that faces the way it pushes, with the friction of both.
    const vec push = ground_.faces[0].normal * first + ground_.faces[1].normal * second;
    const double wedging = (first + second) / (length(push) + tiny_divisor);
    bouncing wedged = rule_;
    wedged.friction *= wedging;
    wedged.rolling_resistance *= wedging;
    const vec along = ground_.crease();
    const vec axle = cross(normalized(push), along);
    spin = axle * dot(axle, spin);
    return along * dot(along, rebound(velocity, normalized(push), wedged, spin));
  }

  slide_end step(sliding_body& body, double duration) const {
    constexpr double level = 1e-3;  // the slope that an engine's rounding gives to a level floor
    // A smooth flight feels its forces in the middle of a step, and a stepped one at the start of its own.
    const double ahead = (duration - course_->corner_time()) / 2;
    const vec pull = course_->acceleration(
        {body.position + body.velocity * ahead, body.velocity + body.acceleration * ahead},
        body.time + larger(ahead, 0.0));
    const std::optional<vec> velocity = constrained(body.velocity + pull * duration, pull, body.spin);
    if (!velocity) return slide_end::leaves;
    const vec gain = *velocity - body.velocity;
    body.time += duration;
    body.position += body.velocity * duration + gain * (duration / 2 + lag_);
    body.velocity = *velocity;
    body.acceleration = gain / duration;
    if (!is_still(*course_, body.position, body.velocity) ||
        !is_still(*course_, body.position,
                  cross(body.spin, ground_.outward()) * smaller(rule_.friction, 1.0)))
      return slide_end::goes_on;
    vec spin;
    const std::optional<vec> creep = constrained(pull, pull, spin);
    return length(*creep) <= level * length(pull) ? slide_end::at_rest : slide_end::goes_on;
  }

  /// Whether the way to `next` is clear, and the same ground is there. It then sets the body on that ground.
  bool is_supported(sliding_body& next, bool watches_walls) {
    constexpr double roughness = 0.02;  // m: twice the error of Bullet's hits on a hull
    const double skin = course_->skin(next.position);
    const double tolerance =
        skin + (Caster::has_callback ? smaller(margin_, roughness * course_->law().metre) : 0);
    const vec outward = ground_.outward();
    const double stretch = 1 / dot(outward, ground_.faces[0].normal);
    // On one face, the probe finds whatever is lower than this cast. In a groove it looks only at the sides.
    double height = (ground_.count == 1 ? tolerance : skin) * stretch;
    next.open = next.position + outward * height;
    auto obstacle = (*cast_)(body_.open, next.open);
    if (!obstacle && watches_walls && finds_wall({body_.open, next.open}))
      obstacle = (*cast_)(body_.open, next.open);
    vec overhang;
    if (obstacle && height > skin * stretch && dot(obstacle->normal, outward) < 0) {
      overhang = obstacle->normal;
      height = skin;  // there may be room under an overhang
      next.open = next.position + outward * height;
      obstacle = (*cast_)(body_.open, next.open);
    }
    if (obstacle) {
      constexpr double touching = 3;  // skins
      is_blocked_ = length(obstacle->point - body_.open) < touching * skin;
      return false;
    }
    const double clearance = ground_.count == 1 ? height : tolerance * stretch;
    for (std::size_t face = 0; face < ground_.count; ++face) {
      const vec place =
          ground_.count == 1 ? next.position : next.position + ground_.away_in(face) * (2 * tolerance);
      auto found = cast_->probe(place, outward, 2 * clearance, tolerance * stretch);
      if (!found && ground_.count == 1) found = ground_beside(place, overhang, tolerance);
      if (!found || !is_one_surface(found->normal, ground_.faces[face].normal)) return false;
      if (dot(found->point - place, outward) > clearance) return false;
      if (ground_.count == 1) return follow(*found, next);
    }
    return true;
  }

  bool finds_wall([[maybe_unused]] const cast_line& way) {
    if constexpr (Caster::has_callback) return cast_->world().finds_wall_along(way);
    return false;
  }

  /// Deep under a slanting overhang, a probe has to start too near the ground for an engine to report it.
  /// This looks where there is room. `overhang` is its normal, or zero.
  [[nodiscard]] typename Caster::found_type ground_beside(const vec& place, const vec& overhang,
                                                          double tolerance) const {
    constexpr double least_slant = 0.2;  // the sine of 12 degrees, where the room is 30 cm away
    const vec& normal = ground_.faces[0].normal;
    const vec out = overhang - normal * dot(overhang, normal);
    if (!Caster::has_callback || length(out) < least_slant) return std::nullopt;
    auto found =
        cast_->probe(place + out * (3 * tolerance / length_squared(out)), normal, 2 * tolerance, tolerance);
    if (found) found->point = place - found->normal * found->height_of(place);
    return found;
  }

  /// Moves the body onto ground that has turned a little, unless it would fly off, or the surface is another.
  bool follow(const cast_hit<typename Caster::hit_type>& found, sliding_body& next) {
    const bouncing rule = (*rule_at_)(found, next);
    if (rule.friction != rule_.friction || rule.rolling_resistance != rule_.rolling_resistance) return false;
    const vec normal = ground_.faces[0].normal;
    const double pressed = -dot(course_->acceleration({next.position, next.velocity}, next.time), normal) *
                           (next.time - body_.time);
    if (abs(dot(next.velocity, found.normal)) > pressed) return false;
    // On average, the body was on the new slope for half of the time.
    next.velocity += (found.normal - normal) * (length_squared(next.velocity) > 0 ? pressed / 2 : 0);
    next.velocity -= found.normal * dot(next.velocity, found.normal);
    next.position -= found.normal * found.height_of(next.position);
    ground_.faces[0] = found;
    return true;
  }

  const Track* course_;
  Caster* cast_;
  const RuleAt* rule_at_;
  bouncing rule_;
  support ground_;
  sliding_body body_;
  double margin_;
  double lag_;
  bool is_blocked_ = false;  ///< Whether an obstacle is so near that no shorter move is worth trying.
};

}  // namespace arcshot::detail
