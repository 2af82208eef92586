// Flies one round through one frame: from segment to segment, and from hit to hit.
#pragma once

#include <optional>
#include <utility>

#include "../../static_world.hpp"
#include "../cast/thickness.hpp"
#include "frame_ray.hpp"
#include "over_ground.hpp"

namespace arcshot::detail {

/// How a frame ends for a round.
struct round_fate {
  bool is_stopped = false;
  std::optional<failure> error;
};

constexpr fault fault_in(const arcshot::hit_response& hit_response) {
  ARCSHOT_CHECK(hit_response.fault);
  if (hit_response.action > hit_action::pass_through)
    return "hit_response.action must be one of the three actions.";
  if (hit_response.velocity && !is_sane(*hit_response.velocity))
    return "hit_response.velocity must be finite, and within 1e12.";
  ARCSHOT_CHECK_RANGE(hit_response.thickness, 0, 1e12);
  return nullptr;
}

/// `Parts` is a `world_parts`. `ask(impact, gauge)` gives the `hit_response`.
template <scalar T, class Parts, class Ask>
class round_flight {
  using whole_world = std::remove_reference_t<typename Parts::whole_type>;
  using whole_cast = segment_cast<T, whole_world>;
  using surface_type = cast_hit<typename whole_cast::hit_type>;
  using moving_world = std::remove_reference_t<decltype(Parts::moving)>;
  /// Whether a game's casts are asked about each frame by one `frame_ray`.
  static constexpr bool moves_by_callback = [] {
    if constexpr (world<moving_world, T> && world<whole_world, T>)
      return geometry_type<moving_world>::has_callback;
    return false;
  }();

 public:
  round_flight(round_state& shot, Parts& scene, const Ask& ask) : shot_{&shot}, scene_{&scene}, ask_{&ask} {}

  /// From `reached` to `end`, unless the round ends first.
  ARCSHOT_INLINE round_fate until(double end) {
    // Far beyond any game's needs, yet a bad round is given up within about a millisecond in a usual frame.
    constexpr double least_work = 2000, work_rate = 20'000, most_work = 1e6;
    round_state& shot = *shot_;
    trail_from_ = shot.trail.empty() ? shot.reached : shot.trail.back().time;
    double work = smaller(least_work + work_rate * (end - shot.reached), most_work);
    for (; shot.reached < end && !fate_.is_stopped && !fate_.error; --work) {
      if (work < 0) {
        fate_.error = {status::no_convergence,
                       "The round needs too many steps or hits in one frame; lower its drag, lengthen its "
                       "integrator's step, or let the hit rule stop it."};
      } else if (shot.reached >= shot.path.end) {
        leave_segment();
        if (const outcome next = shot.start_next_segment(); !next) fate_.error = next.error();
      } else if (shot.reached < shot.inside_until) {
        shot.reached = smaller(smaller(end, shot.path.end), shot.inside_until);
      } else {
        fly_segment(smaller(end, shot.path.end));
      }
    }
    return fate_;
  }

 private:
  template <class World>
  [[nodiscard]] ARCSHOT_INLINE auto cast_in(World& scene) const {
    if constexpr (whole_cast::has_callback) shot_->faces.take(scene_->faces, shot_->law().up);
    return segment_cast<T, World>{scene, *shot_, shot_->path.at(shot_->reached), shot_->reached};
  }

  /// Hands on what the casts have learnt. Measuring a face takes dozens of them, so the rounds share them.
  template <class Cast>
  ARCSHOT_INLINE void learn_from(const Cast& cast) {
    cast.inform(*shot_);
    if constexpr (Cast::has_callback) scene_->faces = shot_->faces;
  }

  void leave_segment() {
    shot_->trail.add(shot_->path, trail_from_, shot_->reached);
    trail_from_ = shot_->reached;
  }

  ARCSHOT_INLINE void fly_segment(double end) {
    round_state& shot = *shot_;
    if constexpr (moves_by_callback) {
      if (shot.path.end > shot.looked_down_until) [[unlikely]]
        look_for_wide_faces();
    }
    if constexpr (Parts::has_level) {
      if (shot.clear_until < shot.reached) look_ahead();
      if (end > shot.clear_until) return search(end);
    }
    if constexpr (Parts::has_moving) {
      if (!flies_clear(scene_->moving, end)) return search(end);
    } else {
      shot.reached = end;
    }
  }

  /// A frame's ray is never checked for a wide face, so the round looks along its way before it gets there.
  ARCSHOT_NOINLINE void look_for_wide_faces() {
    constexpr double least_ahead = 1;  // s: 60 frames' casts, to which this adds about five
    round_state& shot = *shot_;
    shot.looked_down_until = larger(shot.path.end, shot.reached + least_ahead);
    const state<double> last = shot.path.last_state();
    const double beyond = shot.looked_down_until - shot.path.end;
    const vec fall = shot.law().up * (shot.law().gravity * beyond / 2);
    auto cast = cast_in(scene_->moving);
    cast.look_toward(last.position + (last.velocity - fall) * beyond);
    learn_from(cast);
  }

  /// Most frames take one straight cast, which finds nothing. It may move the round only part of the way.
  template <class World>
  ARCSHOT_INLINE bool flies_clear(World& scene, double end) {
    if constexpr (world<World, T>) {
      constexpr double most_rays = 4;  // beyond which the search needs fewer casts
      round_state& shot = *shot_;
      const auto geometry = geometry_of(scene, shot.setting());
      if (shot.straight_for == 0) {
        const double metre = shot.law().metre;
        shot.straight_for = shot.path.straight_for(
            geometry.has_shape ? resolution_at<double>({}, metre) : round_margin * metre, shot.law().gravity);
      }
      if (shot.reached == 0 || end - shot.reached > most_rays * shot.straight_for ||
          (!scene_->is_checked_for(shot.setting()) && geometry.template fault<T>() != nullptr))
        return false;
      const double time = smaller(end, shot.reached + shot.straight_for);
      frame_ray<T> ray;
      if (!ray.template follow<decltype(geometry)>(shot, shot.reached, time) || !ray.is_clear(geometry))
        return false;
      shot.reached = time;
      return true;
    } else {
      return false;
    }
  }

  /// Casts the rest of the segment through the static world. A hit there is only expected: it is looked for
  /// again in its own frame, when the body may have gone.
  ARCSHOT_NOINLINE void look_ahead() {
    constexpr double early = 1e-9;  // s: so that a frame which ends on the hit has it
    const double end = smaller(shot_->path.end, shot_->lifetime);
    if constexpr (requires { time_over_ground<T>(scene_->level.geometry({}).shape, *shot_, end); }) {
      const auto ground = scene_->level.geometry(shot_->setting()).shape;
      shot_->clear_until = ground.fault() != nullptr ? -1 : time_over_ground<T>(ground, *shot_, end);
    } else {
      auto cast = cast_in(scene_->level);
      const auto found = cast.first_hit(end);
      learn_from(cast);
      shot_->clear_until = -1;
      if (found) shot_->clear_until = found->surface ? found->time - early : end;
    }
  }

  ARCSHOT_NOINLINE void search(double end) {
    whole_cast cast = cast_in(scene_->whole);
    if (goes_back_to_lost_hit(cast)) return;
    const auto found = cast.next_hit(end);
    learn_from(cast);
    if (!found) {
      fate_.error = found.error();
    } else if (!found->surface) {
      shot_->reached = end;
    } else {
      shot_->reached = found->time;
      respond(cast, *found->surface, found->velocity);
    }
  }

  /// If a ray has passed through a seam (see leg_search.hpp), the next one finds the mesh behind the round.
  /// So would a body that has moved there since, but the old ray would now hit that too.
  bool goes_back_to_lost_hit(whole_cast& cast) {
    if constexpr (moves_by_callback) {
      round_state& shot = *shot_;
      shot.rays.start_at(shot.reached, shot.path);
      const timed_point from = shot.rays.earlier;
      const timed_point to = shot.rays.first;
      if (from.time == to.time) return false;
      const auto found = cast.hit_beside({from.position, to.position});
      const auto geometry = geometry_of(scene_->whole, shot.setting());
      frame_ray<T> ray;
      if (!found || !ray.template aim<decltype(geometry)>(shot, from, to) || !ray.is_clear(geometry) ||
          cast.is_early(*found))
        return false;
      shot.rays = {};
      shot.reached = from.time + (to.time - from.time) * found->fraction;
      respond(cast, *found, shot.path.at(shot.reached).velocity);
      return true;
    } else {
      return false;
    }
  }

  void respond(whole_cast& cast, const surface_type& surface, const vec& arriving) {
    const auto measure = [&](double most) {
      if constexpr (world<whole_world, T>) {
        const auto geometry = geometry_of(scene_->whole, shot_->setting());
        return thickness_at<T>(geometry, surface, normalized(arriving, -surface.normal), most,
                               shot_->law().metre);
      } else {
        return std::optional<double>{};
      }
    };
    const thickness_gauge gauge{&measure, [](const void* context, double most) {
                                  return (*static_cast<decltype(&measure)>(context))(most);
                                }};
    const hit_response response = (*ask_)(impact_of<T>(surface, arriving, shot_->reached), gauge);
    const vec leaving = response.velocity.value_or(arriving);
    constexpr double rounding = 1e-6;  // of the speed: what a normal in `float` may leave
    if (const fault wrong = fault_in(response)) {
      fate_.error = invalid(wrong);
    } else if (response.action == hit_action::stop) {
      fate_.is_stopped = true;
    } else if (response.action == hit_action::pass_through) {
      pass(surface, arriving, response, measure);
    } else if (dot(leaving, surface.normal) < -rounding * length(arriving)) {
      fate_.error = invalid("A deflected round's velocity must leave the surface; pass_through lets it in.");
    } else {
      leave_segment();
      shot_->start_leg(segment::at_point(shot_->reached, {cast.open_point(surface), leaving}));
      shot_->has_passed = false;
    }
  }

  template <class Measure>
  void pass(const surface_type& surface, const vec& arriving, const hit_response& response,
            const Measure& measure) {
    round_state& shot = *shot_;
    const vec ahead = normalized(arriving, -surface.normal);
    const vec leaving = response.velocity.value_or(arriving);
    constexpr double flattest = 0.01;  // the sine of half a degree
    const double skin = skin_width * resolution_at<T>(surface.point, shot.law().metre) /
                        larger(-dot(ahead, surface.normal), flattest);
    double depth = response.thickness + skin;
    // In a world that reports a cast from inside as a hit, the round could get no further.
    if (is_inside(surface.point + ahead * depth, ahead * skin) && response.thickness == 0) {
      const std::optional<double> thickness = measure(unbounded);
      fate_.is_stopped = !thickness;
      if (!thickness) return;
      depth += *thickness;
    }
    const double speed = (length(arriving) + length(leaving)) / 2;
    const double duration = depth / larger(speed, skin);
    if (leaving != arriving) {
      leave_segment();
      shot.start_leg(segment::straight(shot.reached, duration, surface.point, ahead * depth, leaving));
    }
    shot.inside_until = shot.reached + duration;
    shot.leg_start = surface.point + ahead * skin;
    shot.clear_until = -1;
    shot.has_passed = true;
    shot.is_at_muzzle = false;
    shot.surface_count = 0;
  }

  [[nodiscard]] bool is_inside(const vec& place, const vec& step) const {
    if constexpr (world<whole_world, T>) {
      const auto found =
          geometry_of(scene_->whole, shot_->setting()).cast(vec_cast<T>(place), vec_cast<T>(place + step));
      return found && found->fraction == 0;
    } else {
      return false;
    }
  }

  round_state* shot_;
  Parts* scene_;
  const Ask* ask_;
  double trail_from_ = 0;
  round_fate fate_;
};

}  // namespace arcshot::detail
