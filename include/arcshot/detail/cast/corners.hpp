// A shot in a corner: where it can leave from, and when it is held there.
#pragma once

#include <array>
#include <optional>

#include "surfaces.hpp"

namespace arcshot::detail {

struct open_point {
  vec point;
  std::optional<surface_plane> other_wall;  ///< In a corner.
  bool is_squeezed = false;                 ///< Whether the corner is too narrow for a skin.
};

/// Finds a point a skin off the surface that a cast has reached.
template <class Caster>
open_point find_open_point(Caster& cast, const cast_hit<typename Caster::hit_type>& surface, double skin) {
  constexpr double narrowest = 0.01;  // 1 + the cosine between the normals of a wedge of 8 degrees
  const vec above = surface.point + surface.normal * skin;
  auto other = cast(surface.from, above);
  // A cast that starts within rounding of a mesh may hit it from behind.
  if (other && other->hit.fraction > 0 && is_back_of(*other, surface) &&
      surface.height_of(other->point) < skin / 2)
    other = cast((surface.point + above) / 2, above);
  if (!other || is_one_surface(other->normal, surface.normal)) return {above, std::nullopt};
  const double width = 1 + dot(surface.normal, other->normal);
  const double share = 1 / larger(width, narrowest);
  const vec between = surface.point + (surface.normal + other->normal) * (skin * share);
  if (!cast(surface.from, between)) return {between, *other, width < narrowest};
  const vec back = surface.from - surface.point;
  return {surface.point + back * smaller(2 * skin / (length(back) + tiny_divisor), 1.0), *other, true};
}

/// In a corner a shot rattles between the surfaces, and is never quite still.
class corner_watch {
 public:
  explicit corner_watch(const vec& place = {}) : place_{place} {}

  /// Takes in the point that the casts go on from after a contact with no bounce. In a gap that is narrower
  /// than its skin the shot gets nowhere, however fast gravity seems to make it; or each contact only lifts
  /// it by a skin, so that it creeps up the gap.
  bool is_pinned(const open_point& open, const vec& pull, double skin) {
    constexpr int most_stalls = 10;  // in heaps of boxes, 1 shot in 9,000 works itself free after more
    constexpr int most_lifts = 16;   // and 2 more after these
    constexpr double steep = 0.8;    // the sine of 53 degrees
    if (const vec moved = open.point - pin_; length(moved) > skin) {
      const bool is_lift = length(moved) < 2 * skin && dot(normalized(moved), normalized(pull)) < -steep;
      lifts_ = is_lift ? lifts_ + 1 : 0;
      pin_ = open.point;
      if (!open.is_squeezed) stalls_ = 0;
    }
    return ++stalls_ > most_stalls || lifts_ > most_lifts;
  }

  /// Takes in a contact and the velocity after it. `pull` is the acceleration of a shot at rest, and contacts
  /// within `reach` of each other are in one place.
  bool is_held(const surface_plane& surface, const vec& velocity, const vec& pull, double reach) {
    constexpr int least_turns = 8;  // so that it has met each surface a few times
    // After this many in one place it is stuck, whatever holds it. The slow ones take about a second.
    constexpr int most_contacts = 200;
    constexpr int most_slow_contacts = 48;
    if (length(surface.point - place_) > reach) *this = corner_watch{surface.point};
    const bool is_slow = length_squared(velocity) <= 2 * length(pull) * reach;  // too slow to climb out
    if (++contacts_ > most_contacts || (is_slow && ++slow_contacts_ > most_slow_contacts)) return true;
    if (!is_one_surface(surface.normal, normals_[0])) {
      normals_ = {surface.normal, normals_[0], normals_[is_one_surface(surface.normal, normals_[1]) ? 2 : 1]};
      if (is_slow) ++turns_;
    }
    // By Cramer's rule, whether three surfaces that only push can cancel the pull.
    const auto& [a, b, c] = normals_;
    const vec scaled = pull * dot(a, cross(b, c));
    return turns_ > least_turns && dot(scaled, cross(b, c)) < 0 && dot(scaled, cross(c, a)) < 0 &&
           dot(scaled, cross(a, b)) < 0;
  }

 private:
  vec place_;
  std::array<vec, 3> normals_;  ///< The latest that differ, newest first.
  vec pin_;                     ///< Where it has been for `stalls_` contacts.
  int stalls_ = 0;
  int lifts_ = 0;
  int contacts_ = 0;
  int slow_contacts_ = 0;
  int turns_ = 0;
};

}  // namespace arcshot::detail
