// The first contact of a whole leg, with the checks that a game's casts need.
//
// In `float`, each triangle of a mesh has its own rounding, so neighbours do not quite meet. Bullet forgives
// 0.01% of a triangle's size (btTriangleRaycastCallback), and a ray can pass through a wider seam. The leg
// then ends on the wrong side of the mesh, so any other line between its ends meets the mesh too. One such
// line is cast after each leg. It is straight if it can be, and closes in on the flight only where it is
// blocked.
#pragma once

#include <optional>

#include "contact_search.hpp"

namespace arcshot::detail {

template <class Track, class Caster>
class leg_search {
  using end_type = leg_end<typename Caster::hit_type>;
  using found_type = typename Caster::found_type;

 public:
  leg_search(Track& course, Caster& cast, const cast_options& options)
      : course_{&course},
        cast_{&cast},
        margin_{options.margin},
        is_ray_{options.radius == 0},
        open_{course.start().position} {}

  /// See `contact_search::start_from`.
  void start_from(const vec& open) {
    open_ = open;
    is_at_muzzle_ = false;
  }

  result<end_type> until(const time_limit& limit) {
    for (int searches = 1;; ++searches) {
      contact_search search{*course_, *cast_, margin_};
      if (!is_at_muzzle_) search.start_from(open_);
      result<end_type> end = search.until(limit);
      if constexpr (Caster::has_callback) {
        if (end && is_ray_ && searches < most_searches && needs_another_search(end, search.reached(), limit))
          continue;
      }
      return end;
    }
  }

 private:
  /// Each but the last finds a face that the engine misreports.
  static constexpr int most_searches = 5;
  /// m below a leg's start. A fall is steep by then, and a level is rarely deeper.
  static constexpr double level_depth = 500;

  /// It moves `end` back to any hit that was lost in a seam.
  bool needs_another_search(result<end_type>& end, waypoint last, const time_limit& limit) {
    auto& world = cast_->world();
    const waypoint start = course_->start();
    if (end->surface) last = {end->time, end->surface->point, end->velocity};
    const cast_line leg{start.position, end->surface ? world.in_front_of(*end->surface) : last.position};
    const bool is_lost = is_endless(*end, limit);
    const double reach = long_leg / 2 * world.metre();
    second_hit_.reset();
    // A long line over terrain takes as long to cast as the whole leg did. If the leg ends under the open
    // sky, it has gone through no ground or roof, so only the walls around its start are left to check.
    const bool is_cut_short = !is_lost && world.is_long(leg) && world.ends_under_open_sky(leg, second_hit_);
    if (!end->surface && world.finds_floor_across(leg)) return true;
    const auto crossing = [&](const surface_plane& wall) {
      const double share = leg.runs_against(wall.normal) ? leg.fraction_to(wall) : 0;
      const auto arrival = course_->crossing(wall.point, wall.normal, share * last.time, 0, last.time);
      return arrival ? arrival->position : leg.at(share);
    };
    if (world.finds_wall_across(leg, crossing)) return true;
    if (is_cut_short)
      last = course_->at(smaller(reach / (length(start.velocity) + tiny_divisor), last.time / 2));
    const double found_at = end->time;
    std::optional<surface_plane> blocker;
    end = rechecked(*end, last, is_lost, blocker);
    if (end && end->time == found_at && blocker &&
        world.finds_wall_passed({*blocker, blocker->height_of(leg.from) > course_->skin(leg.from)}, leg,
                                crossing))
      return true;
    return end && end->surface && world.finds_face_at(*end->surface, second_hit_, start.position);
  }

  /// Casts the second line up to `last`. A shot that `is_lost` may have gone through a platform that a
  /// straight line passes, so its line keeps to the flight, down to `level_depth`. `blocker` is the last
  /// thing that the line has met.
  result<end_type> rechecked(const end_type& end, const waypoint& last, bool is_lost,
                             std::optional<surface_plane>& blocker) {
    const auto& world = cast_->world();
    waypoint from = course_->start();
    cast_line way;
    const double margin = margin_ * world.metre();
    is_lost = is_lost && room_for_sag(from, last, margin) < 1;
    double duration = is_lost ? course_->first_duration(margin) : last.time;
    for (int pieces = 0; from.time < last.time && pieces < most_chords; ++pieces) {
      const waypoint to = from.time + duration < last.time ? course_->at(from.time + duration) : last;
      if (course_->broken() != nullptr) return *course_->broken();
      const double span = to.time - from.time;
      duration = span / 2;
      const double room = is_lost ? room_for_sag(from, to, margin) : unbounded;
      if (room < 1) continue;
      const cast_line shifted = world.beside({from.time == 0 ? open_ : from.position, to.position});
      way = {from.time == 0 ? shifted.from : way.from, to.time < last.time ? shifted.to : to.position};
      found_type found = end.surface && to.time == end.time ? cast_to(*end.surface, way.from)
                                                            : world.glance(way.from, way.to);
      if (!found && blocker) found = probe_crossing(*blocker, way);
      if (found) {
        blocker = found;
        if (room_for_sag(from, to, 0) < 1) continue;
        // The line is off the flight, so the flight may cross in the piece before or after.
        const interval times{larger(from.time - span, 0.0), smaller(to.time + span, last.time)};
        if (const auto lost = arrival_at(*found, from.time + span * found->fraction, times)) return *lost;
      }
      from = to;
      course_->settle(from.time);
      way.from = way.to;
      duration = is_lost ? Track::next_duration(span, room) : 2 * span;
      if (is_lost &&
          dot(course_->start().position - from.position, course_->law().rise) > level_depth * world.metre()) {
        is_lost = false;
        duration = last.time;
      }
    }
    return end;
  }

  /// How many times a chord's sag fits into `sag`. Under 1, the chord is too long.
  [[nodiscard]] double room_for_sag(const waypoint& from, const waypoint& to, double sag) const {
    const chord line = course_->between(from, to);
    if (is_instant(line.duration(), from.time)) return unbounded;
    return larger(sag, line.resolution) / (line.sag() + tiny_divisor);
  }

  /// What is in the way to the leg's hit. The ray runs on through that, for a second hit on its surface.
  found_type cast_to(const surface_plane& hit, const vec& from) {
    const auto& world = cast_->world();
    const vec ahead = normalized(hit.point - from);
    const vec to = hit.point + ahead * world.error();
    const found_type reported = world.plain_glance(from, to);
    found_type found = world.corrected(reported, from, to);
    if (found && dot(found->point - hit.point, ahead) < course_->skin(hit.point) &&
        !is_alike(*found, hit, world.error()) && !world.survey().may_share_face(*found, hit))
      return found;
    second_hit_ = reported;
    return std::nullopt;
  }

  /// A piece that is close to the flight may be lost just as the flight's own ray was. So if it passes
  /// through the plane of what a longer piece has hit, a probe looks there.
  [[nodiscard]] found_type probe_crossing(const surface_plane& plane, const cast_line& way) const {
    const auto& world = cast_->world();
    if (plane.height_of(way.from) <= 0 || plane.height_of(way.to) >= -course_->skin(way.to))
      return std::nullopt;
    const double fraction = way.fraction_to(plane);
    found_type seen = world.probe(way.at(fraction), plane.normal, world.error(), world.usual_error());
    if (seen) seen->fraction = fraction;
    return seen;
  }

  /// Where the flight meets what the second line has found, if it does so within those `times`.
  std::optional<end_type> arrival_at(typename found_type::value_type found, double guess,
                                     const interval& times) {
    // The line may have started behind the surface that the leg leaves.
    if (found.height_of(course_->position_at(times.start)) <= course_->resolution(found.point))
      return std::nullopt;
    const auto arrival = course_->crossing(found.point, found.normal, guess, times.start, times.end);
    if (!arrival) return std::nullopt;
    cast_->remember(found);
    second_hit_.reset();
    found.point = arrival->position;
    found.from = times.start == 0 ? open_ : course_->position_at(times.start);
    return end_type{found, arrival->time, arrival->velocity};
  }

  Track* course_;
  Caster* cast_;
  double margin_;
  bool is_ray_;  ///< A swept ball fits through no seam, and Bullet's sweeps are exact.
  vec open_;
  bool is_at_muzzle_ = true;
  std::optional<surface_plane> second_hit_;  ///< The second line's, on the surface that the leg ends on.
};

template <any_flight Flight>
fault fault_in(const Flight& shot, const arcshot::cast_options& cast_options) {
  ARCSHOT_CHECK(shot.fault());
  ARCSHOT_CHECK_RANGE(cast_options.margin, 0.001, 1e6);
  ARCSHOT_CHECK_RANGE(cast_options.until, 0, 1e9);
  ARCSHOT_CHECK_RANGE(cast_options.target_radius, 0, 1e12);
  ARCSHOT_CHECK_RANGE(cast_options.radius, 0, 1e12);
  return nullptr;
}

template <any_flight Flight, class World>
result<leg_end<hit_of<World, scalar_of<Flight>>>> first_contact(track<Flight>& course, World& scene,
                                                                const cast_options& options,
                                                                const time_limit& limit) {
  auto cast = caster_for<scalar_of<Flight>>(scene, course.law(), options);
  return leg_search{course, cast, options}.until(limit);
}

template <any_flight Flight, class Hit>
double shown_duration(track<Flight>& course, const leg_end<Hit>& end, const time_limit& limit) {
  return is_endless(end, limit) ? time_to_show(course, limit.end) : end.time;
}

template <scalar T, class Hit>
impact<T, Hit> impact_of(const cast_hit<Hit>& surface, const vec& velocity, double time) {
  return {vec_cast<T>(surface.point), vec_cast<T>(surface.normal), vec_cast<T>(velocity),
          static_cast<T>(time), surface.hit};
}

/// Whether a flight that ends in a hit has as good as reached the point where it would be at `time`.
template <any_flight Flight, class Hit>
bool has_arrived(track<Flight>& course, const leg_end<Hit>& end, double time, const cast_options& options) {
  constexpr double float_miss = 0.01;  // m: what an aim in `float` may miss by, beyond its tolerance
  const cast_hit<Hit>& surface = *end.surface;
  const double slack =
      course.tolerance() + float_miss * course.law().metre + course.skin(surface.point) + options.radius;
  const bool skims = abs(dot(surface.normal, end.velocity)) * (time - end.time) <= slack;
  if (!skims && options.target_radius <= 0 && options.radius <= 0) return false;
  const vec target = course.position_at(time);
  return length(target - surface.point) <= options.target_radius + slack ||
         ((skims || options.radius > 0) && abs(surface.height_of(target)) <= slack);
}

}  // namespace arcshot::detail
