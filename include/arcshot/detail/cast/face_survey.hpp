// Measures the large faces on which an engine errs, and puts right the casts that come near them.
//
// Bullet stops a ray on a plane that touches the shape, so its hit is never late. But in `float`, from a
// height h over a face of half width w, that plane is askew by about epsilon w / h. It rests on a far corner,
// and so is epsilon w^2 / h too high. Below h = w sqrt(epsilon) it is above the ray's start, and nothing is
// reported: up to 5 m over a floor 20 km wide. A hull's rounded edges add up to 4 cm, from any height. On a
// long, narrow face the search may also stall on one edge, with a plane that leans over it by up to 25
// degrees.
//
// The error changes from ray to ray. So two unlike rays that find the same plane are right, and otherwise the
// best of many is the one that gets furthest.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>

#include "surfaces.hpp"

namespace arcshot::detail {

/// `Cast` gives the engine's own first hit between two points, as an optional `cast_hit`.
template <std::invocable<vec, vec> Cast>
class face_survey {
  using found_type = std::invoke_result_t<Cast, vec, vec>;

 public:
  /// `error` is how early the engine may report a hit on a shape of a usual size.
  face_survey(Cast cast, const vec& up, double metre, double error)
      : cast_{cast}, up_{up}, metre_{metre}, error_{error} {}

  /// Whether a hit is too far from a face to count as on it.
  [[nodiscard]] bool is_off(const surface_plane& face, const surface_plane& hit) const {
    return abs(face.height_of(hit.point)) > tolerance();
  }

  /// Whether the skew of two hits may be all that puts them apart.
  [[nodiscard]] bool may_share_face(const surface_plane& a, const surface_plane& b) const {
    constexpr double widest = 30'000;  // m: from corner to corner of a floor 20 km wide
    const double most_apart = error_ + length(a.normal - b.normal) * widest * metre_;
    return is_parallel(a, b) && abs(a.height_of(b.point)) < smaller(most_apart, most_early());
  }

  /// The same, if either may lean over a narrow face.
  [[nodiscard]] bool may_share_narrow_face(const surface_plane& a, const surface_plane& b) const {
    constexpr double least_cosine = 0.8;  // 37 degrees, since the two may lean opposite ways
    if (is_parallel(a, b)) return may_share_face(a, b);
    return dot(a.normal, b.normal) > least_cosine && abs(a.height_of(b.point)) < most_early();
  }

  /// False if a short ray does not find a surface where it was seen. If it `is_measured`, it need only come
  /// near.
  [[nodiscard]] bool is_right_up_close(const surface_plane& seen, bool is_measured) const {
    return view_up_close(seen, is_measured ? slack() : tolerance(), 1) != view::wrong;
  }

  /// The face that a hit is on, unless the engine is right about it. A `second` ray may have hit it too.
  /// If it `is_suspect`, two rays that agree do not clear it.
  [[nodiscard]] ARCSHOT_NOINLINE std::optional<measured_face> measure_if_wrong(
      const surface_plane& hit, const std::optional<surface_plane>& second = {},
      bool is_suspect = false) const {
    return shows_error(hit, second, is_suspect) ? std::optional{measure(hit)} : std::nullopt;
  }

  [[nodiscard]] ARCSHOT_NOINLINE measured_face measure(const surface_plane& hit) const {
    const surface_plane face = furthest(hit, usual_rays);
    if (view_up_close(face, slack()) == view::right) return {face};
    // Whatever stands around the hit may have stopped the far rays.
    found_type open = surface_at(
        {face.point + directions_around(face.normal)[0] * (aside * metre_), face.normal}, most_early());
    if (!open || !may_share_face(*open, face)) open = surface_at(face, most_early());
    if (!open || !may_share_face(*open, face)) return {face};
    const surface_plane wide = furthest(*open, heights.size(), *open);
    if (view_up_close(wide, slack()) != view::wrong) return {face};
    return {{hit.point - wide.normal * wide.height_of(hit.point), wide.normal}, true};
  }

  /// What rays from far in front find, on their way to `depth` behind `place`. While that is not what
  /// `is_wanted`, they try further out, since a wide face shows around any roof. It stops where they find
  /// nothing.
  template <std::predicate<surface_plane> IsWanted>
  [[nodiscard]] found_type sight_around(const surface_plane& place, double depth,
                                        const IsWanted& is_wanted) const {
    constexpr std::array<double, 4> reaches{0, aside, 80, 400};  // m, which is within a floor 1 km wide
    constexpr std::array<double, 3> starts{8192, 1024, 64};  // m: the lower two are for under a level's sky
    const std::array<vec, 3> sides = directions_around(place.normal);
    for (std::size_t i = 0; i < reaches.size(); ++i) {
      const vec point = place.point + sides[(i + 2) % 3] * (reaches[i] * metre_);
      double clear_below = unbounded;
      for (const double height : starts) {
        if (height * metre_ > clear_below) continue;
        const found_type seen = cast_(point + place.normal * (height * metre_), point - place.normal * depth);
        if (!seen || is_wanted(*seen)) return seen;
        if (!may_share_face(place, *seen)) clear_below = place.height_of(seen->point);
      }
    }
    return std::nullopt;
  }

  /// What a cast should have found, if the engine says `found`.
  [[nodiscard]] ARCSHOT_NOINLINE found_type corrected(std::span<const measured_face> faces, found_type found,
                                                      const cast_line& way) const {
    constexpr int most_restarts = 3;  // each starts nearer to the face, until the engine misses that
    found_type early;
    for (int restarts = 0; found; ++restarts) {
      const measured_face* const face = face_behind(faces, *found);
      if (face == nullptr) break;
      early = found;
      const bool is_there = length(way.at(way.fraction_to(*face)) - found->point) < error_;
      found = is_there || restarts == most_restarts ? std::nullopt : cast_(found->point, way.to);
    }
    if (found && early) found = hit_on(way, *found, way.fraction_abreast(found->point), found->hit);
    for (const measured_face& face : faces) {
      const vec end = found ? found->point : way.to;
      if (face.height_of(way.from) < (face.is_wide ? -2 * error_ : 0) || !way.runs_against(face.normal) ||
          face.height_of(end) >= 0 || (found && is_alike(face, *found, error_)))
        continue;
      const bool was_hit = !face.is_wide && early && may_share_narrow_face(face, *early);
      const found_type seen =
          was_hit ? early : surface_at({way.at(way.fraction_to(face)), face.normal}, slack());
      if (!seen) continue;
      // Far from where it was measured, the face's own skew may have lifted it.
      const bool is_lower = face.height_of(seen->point) < -tolerance();
      const surface_plane plane = is_lower ? surface_plane{*seen} : surface_plane{face};
      if (plane.height_of(end) < 0) found = hit_on(way, plane, way.fraction_to(plane), seen->hit);
    }
    return found;
  }

 private:
  enum class view : std::uint8_t { right, blocked, wrong };

  static constexpr double aside = 16;  ///< m
  static constexpr std::size_t usual_rays = 12;
  /// m. A ray is most often exact from the face's full width or more; every other usual one is low, for under
  /// a roof. The rest are for wide faces: on a hull 20 km wide, only one in four of even these is exact.
  static constexpr std::array<double, 32> heights{
      2,      512,    0.5,    4096,   1,      256,    1.5,    2048,   0.75,   16,     0.35,
      8192,   16'800, 17'600, 18'400, 19'200, 20'000, 20'800, 21'600, 22'400, 23'200, 24'000,
      24'800, 25'600, 26'400, 27'200, 28'000, 28'800, 29'600, 30'400, 31'200, 32'000};

  /// 5 mm, which leaves as much again for the error of a measurement.
  [[nodiscard]] double tolerance() const { return 0.4 * error_; }
  /// 5 cm: the error of a short ray on a face 200 m wide.
  [[nodiscard]] double slack() const { return 4 * error_; }
  /// From here, rays find a face 200 m wide, and nearly always miss one of 2 km.
  [[nodiscard]] double blind_height() const { return 6 * error_; }
  /// Twice the blind range of a floor 20 km wide.
  [[nodiscard]] double most_early() const { return 10 * metre_; }

  static bool is_parallel(const surface_plane& a, const surface_plane& b) {
    constexpr double most_skew = 0.002;  // several times sqrt(epsilon), the skew at the blind range
    return length_squared(a.normal - b.normal) < square(most_skew);
  }

  /// Whether a second ray shows that a hit needs no measuring: it is exact, or the shape is small. Rays from
  /// near a hull may share their error, so by default their normals have to be the very same.
  [[nodiscard]] bool bears_out(const surface_plane& second, const surface_plane& hit,
                               double most_skew = 0) const {
    const double apart = abs(hit.height_of(second.point));
    if (!is_parallel(second, hit)) return apart < error_ && faces_alike(second.normal, hit.normal);
    return length(second.normal - hit.normal) <= most_skew &&
           apart < resolution_at<float>(hit.point, metre_) / 2;
  }

  /// A ray through the point of a plane. It slants, since one that is square on is more often askew. It never
  /// goes so deep that it could pass the face unreported, and find another behind it.
  [[nodiscard]] ARCSHOT_NOINLINE found_type cast_at(const surface_plane& plane, std::size_t side,
                                                    double height, double depth = unbounded) const {
    constexpr double downward = -0.4;  // A ray from below would hit the ground that a wall stands on.
    const vec aslant = directions_around(plane.normal)[side % 3];
    const vec slant = plane.normal + aslant * (dot(aslant, up_) < downward ? -0.5 : 0.5);
    depth = smaller(depth, clamped(height / 4, blind_height(), most_early()));
    return cast_(plane.point + slant * height, plane.point - slant * depth);
  }

  /// Whether rays from nearby disagree about the face of a hit. Only that justifies long, slanting casts: a
  /// sphere that is swept so far over a Bullet heightfield takes seconds.
  [[nodiscard]] bool shows_error(const surface_plane& hit, const std::optional<surface_plane>& second,
                                 bool is_suspect) const {
    constexpr double most_skew = 1e-5;  // which puts a plane 1 mm out on a face 200 m wide
    interval rises{0, 0};
    const auto disagrees = [&](const surface_plane& seen) {
      const double rise = hit.height_of(seen.point);
      if (!may_share_face(hit, seen)) return rise < -error_ && may_share_narrow_face(hit, seen);
      rises = {smaller(rises.start, rise), larger(rises.end, rise)};
      return rises.end - rises.start > skin_width * resolution_at<float>(hit.point, metre_);
    };
    if (second && bears_out(*second, hit)) return false;
    if (second && length(second->point - hit.point) < slack() && disagrees(*second)) return true;
    const found_type close = cast_at(hit, 0, blind_height());
    if (close && !is_suspect && bears_out(*close, hit, most_skew)) return false;
    if (close && disagrees(*close)) return true;
    constexpr std::array<double, 3> nearby{2, 16, 0.5};  // m
    for (std::size_t i = 0; i < nearby.size(); ++i) {
      const found_type seen = cast_at(hit, i + 1, nearby[i] * metre_);
      if (seen ? disagrees(*seen) : !close) return true;
    }
    return false;
  }

  /// The furthest that some rays get toward the face of a hit, or `best` if that is further.
  [[nodiscard]] surface_plane furthest(const surface_plane& hit, std::size_t rays,
                                       std::optional<surface_plane> best = {}) const {
    for (std::size_t i = 0; i < rays; ++i) {
      const surface_plane aim = best.value_or(hit);
      const found_type seen = cast_at(aim, i, heights[i] * metre_);
      // A hit that `surface_memory` has made up for may be a little late.
      const double most_rise = best ? 0 : 2 * slack();
      if (!seen) continue;
      const double rise = aim.height_of(seen->point);
      if (may_share_face(*seen, aim) ? rise < most_rise : rise < 0 && may_share_narrow_face(aim, *seen))
        best = *seen;
    }
    return best.value_or(hit);
  }

  /// One short ray may be right about a wide face by chance, so three are usual.
  [[nodiscard]] view view_up_close(const surface_plane& face, double most_error, std::size_t rays = 3) const {
    for (std::size_t side = 0; side < 3; ++side) {
      const found_type seen = cast_at(face, side, blind_height());
      if (seen && !may_share_face(*seen, face)) continue;
      if (!seen || abs(face.height_of(seen->point)) > most_error) return view::wrong;
      if (--rays == 0) return view::right;
    }
    return view::blocked;
  }

  /// The surface that faces as `place` does, and is there or up to `depth` behind it.
  [[nodiscard]] ARCSHOT_NOINLINE found_type surface_at(const surface_plane& place, double depth) const {
    const surface_plane front{place.point + place.normal * slack(), place.normal};
    bool may_be_early = false;
    const auto is_there = [&](const surface_plane& seen) {
      if (front.height_of(seen.point) <= 0 && is_parallel(seen, place)) return true;
      may_be_early = may_be_early || may_share_narrow_face(place, seen);
      return false;
    };
    found_type seen = sight_around(front, depth + slack(), is_there);
    // Rays that are further out pass a narrow face by.
    for (std::size_t i = 0; !seen && may_be_early && i < heights.size(); ++i) {
      seen = cast_at(place, i, heights[i] * metre_, depth);
      if (seen && !is_there(*seen)) seen.reset();
    }
    return seen;
  }

  /// The face that a hit is early on, or null. Something that lies on the face stops every ray.
  [[nodiscard]] const measured_face* face_behind(std::span<const measured_face> faces,
                                                 const surface_plane& hit) const {
    for (const measured_face& face : faces) {
      const double height = face.height_of(hit.point);
      if (height <= tolerance() || !may_share_narrow_face(face, hit)) continue;
      const double depth = smaller(height / 2, error_);
      if (face.is_wide && !cast_at(hit, 0, blind_height() / 2, depth)) return &face;
      // Two rays may stall alike on a narrow face.
      int doubts = is_parallel(hit, face) ? 0 : 1;
      for (std::size_t i = 0; i < usual_rays; ++i) {
        const found_type seen = cast_at(hit, i, heights[i] * metre_, depth);
        if (!seen) return &face;
        if (bears_out(*seen, hit) && doubts-- == 0) return nullptr;
      }
    }
    return nullptr;
  }

  Cast cast_;
  vec up_;
  double metre_;
  double error_;
};

}  // namespace arcshot::detail
