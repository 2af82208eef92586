// Finds a floor that is too wide for an engine's short rays, and puts right the casts that come near it.
//
// In `float`, Bullet's direction to the nearest point of a box of half width w, from a height h, is askew by
// about epsilon w / h. The plane that it stops on rests on a far corner, and so is epsilon w^2 / h too high.
// Below h = w sqrt(epsilon) that plane is above the ray's start, and nothing is reported: up to 5 m over a
// floor 20 km wide. A ray from far above is exact, and a convex floor is flat, so its plane is measured once.
#pragma once

#include <array>
#include <concepts>
#include <limits>
#include <optional>
#include <type_traits>

#include "surfaces.hpp"

namespace arcshot::detail {

/// `Cast` gives the engine's own first hit between two points, as an optional `cast_hit`.
template <std::invocable<vec, vec> Cast>
class floor_survey {
  using found_type = std::invoke_result_t<Cast, vec, vec>;

 public:
  /// `error` is how early the engine may report a hit on a shape of a usual size.
  floor_survey(Cast cast, const vec& up, double metre, double error)
      : cast_{cast}, up_{up}, metre_{metre}, error_{error} {}

  /// Whether a hit is so nearly level, and yet so far askew, that it may be early on a wide floor.
  [[nodiscard]] bool is_askew(const typename found_type::value_type& found) const {
    constexpr double most_skew = 0.003;  // several times sqrt(epsilon), the skew at the blind range
    constexpr double epsilon = std::numeric_limits<float>::epsilon();
    constexpr double chance = 0.1;  // the skew may happen to be less than is usual for the floor's width
    const double skew_squared = length_squared(found.normal - up_);
    return skew_squared < square(most_skew) &&
           skew_squared * larger(found.height_of(found.from), metre_) > chance * epsilon * error_;
  }

  /// The floor that is up to `rise` above a `hit`, or under it, if the hit is well off it.
  [[nodiscard]] std::optional<surface_plane> find_around(const surface_plane& hit, double rise) const {
    const found_type seen = floor_under(hit.point + up_ * (rise + 4 * error_), rise + most_early * metre_);
    return seen && abs(seen->height_of(hit.point)) > 2 * error_ ? measured(seen, 3) : std::nullopt;
  }

  /// A floor that short rays miss, from the height of `top` down to `depth` below that.
  [[nodiscard]] std::optional<surface_plane> find_within(const vec& top, double depth) const {
    return measured(floor_under(top + up_ * (4 * error_), depth + 4 * error_), 1);
  }

  /// What a cast should have found, if the engine says `found`.
  [[nodiscard]] ARCSHOT_NOINLINE found_type corrected(const surface_plane& floor, found_type found,
                                                      const vec& from, const vec& to) const {
    constexpr int most_restarts = 3;  // each starts deeper in the blind range
    const vec along = to - from;
    for (int restarts = 0; found && is_early(floor, *found); ++restarts) {
      const bool is_over = restarts == most_restarts || floor.height_of(found->point) < error_;
      found = is_over ? std::nullopt : cast_(found->point, to);
    }
    if (found) {
      found->from = from;
      found->fraction = clamped(dot(found->point - from, along) / length_squared(along), 0.0, 1.0);
    }
    const double above = floor.height_of(from);
    const double drop = -dot(along, floor.normal);
    if (above < -2 * error_ || drop <= 0 || above >= drop * (found ? found->fraction : 1)) return found;
    const double fraction = larger(above / drop, 0.0);
    const vec crossing = from + along * fraction;
    const found_type seen = floor_under(crossing + up_ * (4 * error_), 8 * error_);
    if (!seen) return found;
    return {{{crossing, floor.normal}, from, fraction, seen->hit}};
  }

 private:
  /// m: rays from the first are 3 mm early on a floor 20 km wide. The others are for under a level's sky.
  static constexpr std::array<double, 3> heights{8192, 1024, 64};
  /// m: twice the blind range of a floor 20 km wide.
  static constexpr double most_early = 10;

  [[nodiscard]] ARCSHOT_NOINLINE found_type cast_down(const vec& point, double height, double depth) const {
    return cast_(point + up_ * height, point - up_ * depth);
  }

  [[nodiscard]] bool is_level(const surface_plane& surface) const {
    constexpr double most_skew = 1e-4;  // more than rounding gives a long ray, and less than any slope
    return length_squared(surface.normal - up_) < square(most_skew);
  }

  /// The lowest surface that rays from far above find, on their way to `depth` below `point`. They stop at
  /// the first that is no higher than `point`.
  [[nodiscard]] found_type sight(const vec& point, double depth) const {
    found_type seen;
    for (const double height : heights) {
      const double cover = seen ? dot(seen->point - point, up_) : unbounded;
      if (cover <= 0) break;
      const bool may_be_early = seen && cover < most_early * metre_ && is_askew(*seen);
      if (cover < height * metre_ && !may_be_early) continue;
      const found_type next = cast_down(point, height * metre_, depth);
      if (!next) return std::nullopt;
      if (dot(next->point - point, up_) < cover) seen = next;
    }
    return seen;
  }

  /// The surface up to `depth` below `point`. Under a roof, a wide floor is the one that shows further out.
  [[nodiscard]] found_type floor_under(const vec& point, double depth) const {
    constexpr double growth = 5;  // 16, 80 and 400 m out, which is within a floor 1 km wide
    double reach = 16 * metre_;
    found_type seen = sight(point, depth);
    const auto is_cover = [&] { return seen && dot(seen->point - point, up_) > 0; };
    for (const vec& aside : directions_around(up_)) {
      if (!is_cover()) break;
      seen = sight(point + aside * reach, depth);
      reach *= growth;
    }
    return is_cover() ? std::nullopt : seen;
  }

  /// Whether short rays find a surface. They slant, since the rounding may cancel in an upright one.
  [[nodiscard]] bool is_seen_from(const surface_plane& surface, double height) const {
    for (const vec& aside : directions_around(up_)) {
      const vec reach = (up_ + aside / 2) * height;
      const found_type seen = cast_(surface.point + reach, surface.point - reach);
      if (!seen ||
          (is_one_surface(seen->normal, surface.normal) && surface.height_of(seen->point) > 4 * error_))
        return false;
      height *= 2;
    }
    return true;
  }

  /// The plane of a surface, if that is a wide floor. Short rays may all be right by chance, so a strong
  /// suspicion calls for more `tries`.
  [[nodiscard]] std::optional<surface_plane> measured(const found_type& seen, int tries) const {
    if (!seen || !faces_alike(seen->normal, up_)) return std::nullopt;
    bool is_wide = false;
    for (int i = 0; i < tries && !is_wide; ++i) is_wide = !is_seen_from(*seen, (6 + i) * error_);
    if (!is_wide) return std::nullopt;
    surface_plane floor = *seen;
    for (const double height : heights) {
      const found_type again = cast_down(seen->point, height * metre_, most_early * metre_);
      if (again && floor.height_of(again->point) < 0) floor = *again;
    }
    if (is_level(floor)) floor.normal = up_;
    return floor;
  }

  /// Whether a hit is on the floor, and not on something that stands there.
  [[nodiscard]] bool is_early(const surface_plane& floor, const surface_plane& found) const {
    const double height = floor.height_of(found.point);
    if (!is_one_surface(found.normal, floor.normal) || !is_between(height, -error_, most_early * metre_))
      return false;
    const found_type seen = sight(found.point + up_ * (4 * error_), height + 8 * error_);
    if (!seen) return false;
    if (height < error_) return true;
    const double over = found.height_of(seen->point);
    if (over < 4 * error_) return over < -error_;
    const found_type close = cast_down(found.point, 4 * error_, error_);  // under a roof
    return !close || abs(found.height_of(close->point)) > error_;
  }

  Cast cast_;
  vec up_;
  double metre_;
  double error_;
};

}  // namespace arcshot::detail
