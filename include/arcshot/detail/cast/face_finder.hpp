// Decides when to look for a face that the engine misreports (see face_survey.hpp). An early hit gives such a
// face away. A wide floor may give no hit at all, so it is also looked for from far above.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "surface_memory.hpp"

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

  /// A slide down a slope may lead into a wide floor, and is not searched again. So this looks under the
  /// first.
  void look_ahead_of_slide(const surface_plane& ground) {
    constexpr double depth = 100;  // m
    if (!is_one_surface(ground.normal, up()) && !std::exchange(has_slid_, true))
      finds_floor_over(ground.point - up() * (depth * metre()), depth * metre());
  }

 private:
  bool finds_early_hit(const cast_hit<hit_type>& found, const std::optional<surface_plane>& second) {
    const bool starts_inside = static_cast<double>(found.hit.fraction) <= 0;
    if (starts_inside || is_known({found})) return false;
    const std::optional<measured_face> face = survey().measure(found, second);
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
      const std::optional<measured_face> face = survey().measure(seen);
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
};

}  // namespace arcshot::detail
