// Casts part of a round's segment through a world, with the search that whole flights use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "../cast/corners.hpp"
#include "../cast/leg_search.hpp"
#include "round.hpp"

namespace arcshot::detail {

/// In metres: the furthest that something may reach into a round's path without a game's cast finding it.
inline constexpr double round_margin = 0.01;

/// s: a frame's cast is too short to gain height on a floor that it skims, so it starts this much earlier.
inline constexpr double run_up = 0.1;

/// A segment with the members of a flight, and of its back end, that a `track` reads.
template <scalar T>
struct segment_flight {
  using physics_type = segment_flight;
  static constexpr bool has_force = false;  // a segment is too short to weave
  static constexpr bool law_is_exact = false;

  struct cursor {
    const segment* path;
    vec origin;
    double elapsed;

    [[nodiscard]] static const failure* broken() { return nullptr; }
    static void settle(double /*time*/) {}
    [[nodiscard]] double end_of_step(double /*time*/) const { return path->end - elapsed; }
    [[nodiscard]] vec position_at(double time) const { return path->position_at(elapsed + time) - origin; }
    [[nodiscard]] ARCSHOT_INLINE state<double> at(double time) const {
      const state<double> now = path->at(elapsed + time);
      return {now.position - origin, now.velocity};
    }
  };

  const detail::motion& motion;
  const segment& stretch;

  [[nodiscard]] const segment_flight& physics() const { return *this; }
  [[nodiscard]] static departure start() { return {}; }
  [[nodiscard]] result<flight_point<T>> apex() const;  // only names T
  [[nodiscard]] double corner_time() const { return stretch.tick; }
  [[nodiscard]] cursor path(const leg& part) const { return {&stretch, part.origin, part.elapsed}; }
  [[nodiscard]] vec acceleration(const departure& /*start*/, const state<double>& /*now*/,
                                 double /*time*/) const {
    return (stretch.end_velocity - stretch.at(stretch.start).velocity) * stretch.per_duration;
  }
};

/// One round's casts in one world. A caster is too large to keep, so each is told what the last one knew.
template <scalar T, class World>
class segment_cast {
  using caster_type = decltype(caster_for<T>(std::declval<World&>(), motion{}, {}));

 public:
  using hit_type = typename caster_type::hit_type;
  static constexpr bool has_callback = caster_type::has_callback;

  /// `now` is where the round is at `time`.
  ARCSHOT_INLINE segment_cast(World& scene, const round_state& shot, const state<double>& now, double time)
      : shot_{&shot},
        now_{now},
        time_{time},
        cast_{caster_for<T>(scene, shot.law(), {.radius = shot.type->options.radius})} {
    if constexpr (caster_type::has_callback) {
      if (!starts_at_muzzle()) cast_.resume(shot.leg_start, run_up * length(now.velocity), !shot.has_passed);
      for (std::size_t i = shot.surface_count; i-- > 0;) cast_.remember(shot.surfaces[i]);
      for (const kept_faces::slot& face : shot.faces.each)
        if (face.is_known) cast_.world().add_face({face.plane, face.is_wide});
    }
  }

  /// The first hit up to `end`. Its time counts from the launch.
  result<leg_end<hit_type>> first_hit(double end) {
    const segment_flight<T> stretch{shot_->law(), shot_->path};
    track course{stretch, now_, time_};
    leg_search search{course, cast_, {.margin = round_margin, .radius = shot_->type->options.radius}};
    if (!starts_at_muzzle()) search.start_from(now_.position);
    const result<leg_end<hit_type>> found = search.until({end - time_});
    if (!found || !found->surface) return found;
    return leg_end<hit_type>{found->surface, smaller(time_ + found->time, end), found->velocity};
  }

  /// The same, where the round has already looked ahead.
  result<leg_end<hit_type>> next_hit(double end) {
    if constexpr (has_callback) {
      if (!starts_at_muzzle()) cast_.world().skip_walls();
    }
    return first_hit(end);
  }

  /// Looks for a wide floor or a long wall on the way to `end`.
  void look_toward(const vec& end) { cast_.world().look_ahead({now_.position, end}); }

  /// A hit that a ray along `way` may have lost in a seam.
  [[nodiscard]] std::optional<cast_hit<hit_type>> hit_beside(const cast_line& way) const {
    const auto found = cast_.world().glance(cast_.world().beside(way).from, way.to);
    if (!found || found->height_of(way.from) <= 0) return std::nullopt;
    return hit_on(way, *found, found->fraction, found->hit);
  }

  /// Whether the engine has reported a hit too early.
  [[nodiscard]] bool is_early(const surface_plane& hit) const {
    const auto survey = cast_.world().survey();
    const std::optional<measured_face> face = survey.measure_if_wrong(hit);
    return face && survey.is_off(*face, hit);
  }

  /// A point just off a surface that was hit, and short of any other.
  vec open_point(const cast_hit<hit_type>& surface) {
    return find_open_point(cast_, surface, skin_width * resolution_at<T>(surface.point, shot_->law().metre))
        .point;
  }

  /// Hands on what the casts have learnt.
  ARCSHOT_INLINE void inform(round_state& shot) const {
    if constexpr (caster_type::has_callback) {
      shot.surface_count = static_cast<std::uint8_t>(cast_.world().copy_faced(shot.surfaces));
      // It keeps the newest that are wide, or failing that the newest.
      shot.knows_face = !cast_.world().faces().empty();
      shot.faces = {};
      for (const measured_face& face : cast_.world().faces()) shot.faces.take(face, shot.law().up);
    }
  }

 private:
  [[nodiscard]] bool starts_at_muzzle() const { return time_ == 0 && shot_->is_at_muzzle; }

  const round_state* shot_;
  state<double> now_;
  double time_;
  caster_type cast_;
};

}  // namespace arcshot::detail
