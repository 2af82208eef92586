// Decides when to look for a face that the engine misreports (see face_survey.hpp). An early hit gives such a
// face away. A wide floor or a long wall may give no hit at all, so they are also looked for: the floor from
// far above, and the wall by `wall_watch`.
#pragma once

#include <algorithm>
#include <concepts>
#include <optional>
#include <utility>

#include "surface_memory.hpp"
#include "wall_watch.hpp"

namespace arcshot::detail {

/// m: further than any throw.
inline constexpr double long_leg = 128;

/// Each `finds_` function says whether the casts so far may have been wrong.
template <scalar T, class Geometry>
class face_finder : public surface_memory<T, Geometry> {
  using base = surface_memory<T, Geometry>;

 public:
  using base::base;
  using base::metre;
  using base::survey;
  using base::up;
  using base::usual_error;
  using typename base::hit_type;

  /// For a leg from `start` that ends in a hit. A `second` ray may have found that surface too.
  bool finds_face_at(const cast_hit<hit_type>& found, const std::optional<surface_plane>& second,
                     const vec& start) {
    // A shot that rattles in a corner needs checking only once.
    if (checked_ && length(found.point - checked_->point) < this->error() &&
        !(faces_alike(found.normal, checked_->normal) && survey().is_off(*checked_, found)))
      return false;
    const bool is_misreported = finds_early_hit(found, second) || finds_floor_passed(found, start);
    checked_ = is_misreported ? std::nullopt : std::optional<surface_plane>{found};
    return is_misreported;
  }

  [[nodiscard]] bool is_long(const cast_line& leg) const {
    return length(leg.to - leg.from) > long_leg * metre();
  }

  /// Whether nothing is over the end of a leg. `below` is any surface just under it.
  bool ends_under_open_sky(const cast_line& leg, std::optional<surface_plane>& below) {
    constexpr double sky = 8192;  // m
    const vec top = leg.to + up() * (larger(dot(leg.from - leg.to, up()), 0.0) + sky * metre());
    const auto seen = this->plain_glance(top, leg.to - up() * this->error());
    if (seen && dot(seen->point - leg.to, up()) > 0) return false;
    below = seen;
    open_end_ = leg.to;
    return true;
  }

  /// A point that is clear of the surface of a hit.
  [[nodiscard]] vec in_front_of(const surface_plane& hit) const {
    return hit.point + hit.normal * usual_error();
  }

  /// For a leg with no hit. If it has gone through a floor, it may have ended beyond that floor's edge.
  bool finds_floor_across(const cast_line& leg) {
    const double drop = dot(leg.from - leg.to, up());
    if (finds_floor_over(leg.to, drop)) return true;
    // A floor that slopes up may have been passed above the height of the start.
    const double span = length(leg.to - leg.from);
    const bool has_left_level = is_long(leg) && !this->plain_glance(leg.to, leg.to - up() * span);
    const double depth = has_left_level ? larger(drop, span) : drop;
    return depth > 0 && finds_floor_over(leg.from - up() * depth, depth);
  }

  /// For a leg that may have gone through a wall which has been `seen`. `crossing(plane)` is where the leg
  /// passes a plane.
  template <std::invocable<surface_plane> Crossing>
  bool finds_wall_passed(const known_plane& seen, const cast_line& leg, const Crossing& crossing) {
    if (!is_wall(seen.normal, up()) || seen.height_of(leg.to) > -usual_error() || is_known({seen}))
      return false;
    const bool is_lost =
        seen.was_faced && seen.height_of(leg.from) > -this->error() && is_in_way(seen, leg.to, crossing);
    if (!is_lost && survey().is_right_up_close(seen, true)) return false;
    const std::optional<measured_face> face =
        is_lost ? survey().measure(seen) : survey().measure_if_wrong(seen, {}, true);
    if (!face || !learns(*face)) return false;
    this->remember(*face);
    return true;
  }

  /// For a leg that may start too near to a long wall for the engine to report that.
  template <std::invocable<surface_plane> Crossing>
  bool finds_wall_across(const cast_line& leg, const Crossing& crossing) {
    if (skips_walls_) return false;
    bool is_news = false;
    walls_.come_down_to(*this, leg.from);
    walls_.for_each_met(*this, leg, [&](const known_plane& wall) {
      is_news = finds_wall_passed(wall, leg, crossing) || is_news;
    });
    return is_news;
  }

  /// The same, for a stretch of a slide.
  bool finds_wall_along(const cast_line& way) {
    if (skips_walls_) return false;
    const auto crossing = [&](const surface_plane& wall) { return way.at(way.fraction_to(wall)); };
    bool is_news = false;
    walls_.for_each_met(*this, way, [&](const known_plane& wall) {
      // A body that creeps along a wall never gives a ray the room to find it.
      if (wall.was_faced && wall.height_of(way.to) > 0) this->remember(wall);
      is_news = finds_wall_passed(wall, way, crossing) || is_news;
    });
    return is_news;
  }

  /// Where no wall can be missed, or another finder has looked for them.
  void skip_walls() { skips_walls_ = true; }

  /// Before a shot goes along `way` in short casts, which are not checked: finds the faces that they might
  /// miss.
  void look_ahead(const cast_line& way) {
    const auto check_up_close = [&](const surface_plane& seen) {
      if (is_known({seen})) return;
      if (const std::optional<measured_face> face = survey().measure_if_wrong(seen, {}, true)) learns(*face);
    };
    finds_floor_across(way);
    if (skips_walls_) return;
    walls_.for_each_met(*this, way, check_up_close);
    if (const auto seen = this->plain_glance(way.from, way.to)) check_up_close(*seen);
  }

  /// A slide down a slope may lead into a wide floor, and is not searched again. So this looks under the
  /// first.
  void look_ahead_of_slide(const surface_plane& ground) {
    constexpr double depth = 100;  // m
    if (!is_one_surface(ground.normal, up()) && !std::exchange(has_slid_, true))
      finds_floor_over(ground.point - up() * (depth * metre()), depth * metre());
  }

 private:
  /// Whether a face that was `seen` elsewhere also stands where a move passes it on the way to `end`.
  template <std::invocable<surface_plane> Crossing>
  [[nodiscard]] bool is_in_way(surface_plane seen, const vec& end, const Crossing& crossing) const {
    constexpr double height = 2;   // m
    constexpr int most_casts = 3;  // each but the last has found that the plane was early
    for (int casts = 0; casts < most_casts; ++casts) {
      const vec place = crossing(seen);
      const auto there = this->plain_glance(place + seen.normal * (height * metre()),
                                            place - seen.normal * this->blind_range());
      if (!there || !survey().may_share_narrow_face(seen, *there) || there->height_of(end) > -usual_error())
        break;
      if (there->height_of(place) < usual_error()) return true;
      seen = *there;
    }
    return false;
  }

  bool finds_early_hit(const cast_hit<hit_type>& found, const std::optional<surface_plane>& second) {
    const bool starts_inside = static_cast<double>(found.hit.fraction) <= 0;
    if (starts_inside || is_known({found})) return false;
    const std::optional<measured_face> face = survey().measure_if_wrong(found, second);
    if (!face || !learns(*face)) return false;
    this->remember(*face);
    return face->is_wide || survey().is_off(*face, found);
  }

  /// Whether the shot has come down through a wide floor to this hit.
  bool finds_floor_passed(const surface_plane& found, const vec& start) {
    constexpr double usual_drop = 4;  // m: a level surface that is no further down is itself the floor
    const vec end = in_front_of(found);
    const double drop = dot(start - end, up());
    const bool is_on_floor = is_one_surface(found.normal, up()) && drop < usual_drop * metre();
    const bool is_lowest = drop > 0 && dot(end, up()) < looked_down_to_ - usual_error();
    // A level that has one wide floor may have another that slopes over it.
    if (!is_known({found, true}) && (is_on_floor || !is_lowest)) return false;
    looked_down_to_ = smaller(looked_down_to_, dot(end, up()));
    return finds_floor_over(end, drop);
  }

  /// Looks down to a point that is `drop` below the shot's start.
  bool finds_floor_over(const vec& point, double drop) {
    if (point == open_end_) return false;
    const double depth = larger(drop, 0.0);
    bool is_news = false;
    const auto is_wide_floor = [&](const surface_plane& seen) {
      for (const measured_face& known : this->faces())
        if (known.is_wide && survey().may_share_face(known, seen)) return true;
      if (survey().is_right_up_close(seen, is_known({seen}))) return false;
      const std::optional<measured_face> face = survey().measure_if_wrong(seen);
      is_news = face && learns(*face) && face->is_wide;
      return face && face->is_wide;
    };
    return survey().sight_around({point + up() * depth, up()}, depth, is_wide_floor) && is_news;
  }

  /// Whether it has been measured; and if it `is_wide`, found to be so.
  [[nodiscard]] bool is_known(const measured_face& face) const {
    return std::ranges::any_of(this->faces(), [&](const measured_face& known) {
      return is_alike(known, face, this->error()) && (known.is_wide || !face.is_wide);
    });
  }

  bool learns(const measured_face& face) {
    if (is_known(face)) return false;
    this->add_face(face);
    this->forget_parallel_to(face);  // they may be those of early hits
    return true;
  }

  std::optional<surface_plane> checked_;  ///< The last hit that was found to be right.
  double looked_down_to_ = unbounded;     ///< The height above which there is no unknown wide floor.
  std::optional<vec> open_end_;           ///< The last that `ends_under_open_sky`.
  bool has_slid_ = false;
  bool skips_walls_ = false;
  wall_watch walls_;
};

}  // namespace arcshot::detail
