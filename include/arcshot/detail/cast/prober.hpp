// Single casts into a world, with their hits checked, and the questions about a surface that a few can
// answer.
//
// Bullet advances a ray from one supporting plane of a box or a hull to the next (btSubsimplexConvexCast),
// and stops within 1 cm of the shape, or where `float` runs out: 5 cm on one 200 m wide. So a hit can be
// early by that much, or on an edge that the ray only passes, but the shape is always behind its plane. And a
// ray that starts that near never advances, has no normal, and is not reported. Like Box2D's, nor is one from
// inside. face_survey.hpp puts right the errors of over 1 cm.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>

#include "../flight/motion.hpp"
#include "face_survey.hpp"
#include "geometry.hpp"
#include "surfaces.hpp"

namespace arcshot::detail {

/// m: how early an engine may report a hit, or how close a ray must start to be missed, on a shape 200 m
/// wide.
inline constexpr double engine_error = 0.05;

template <scalar T, class Geometry>
class prober {
 public:
  using hit_type = typename decltype(std::declval<const Geometry&>().cast(vec3<T>{}, vec3<T>{}))::value_type;
  using found_type = std::optional<cast_hit<hit_type>>;

  struct sighting {
    found_type surface;
    bool is_cover = false;  ///< Whether it is only what hides the place that was probed.
  };

  prober(Geometry geometry, const motion& law)
      : geometry_{std::move(geometry)}, up_{law.up}, metre_{law.metre} {}

  [[nodiscard]] const Geometry& geometry() const { return geometry_; }
  [[nodiscard]] const vec& up() const { return up_; }
  [[nodiscard]] double metre() const { return metre_; }
  [[nodiscard]] double error() const { return engine_error * metre_; }

  /// The error on a shape of up to 40 m: Bullet's 1 cm, and rounding.
  [[nodiscard]] double usual_error() const { return error() / 4; }

  /// A ray that starts further than this from a surface is not missed, even on a Bullet box 1 km wide.
  [[nodiscard]] double blind_range() const {
    constexpr double metres = 0.5;
    return metres * metre_;
  }

  [[nodiscard]] double skin_at(const vec& point) const {
    return skin_width * resolution_at<T>(point, metre_);
  }

  /// A point this near to a surface is on it.
  [[nodiscard]] double touch_at(const vec& point) const { return resolution_at<T>(point, metre_) / 2; }

  /// `wrong` is set if the world's answer makes no sense.
  ARCSHOT_INLINE found_type cast(const vec& from, const vec& to, fault& wrong) const {
    return corrected(plain_cast(from, to, wrong), from, to);
  }

  /// What a cast should have found, near the faces that have been measured.
  [[nodiscard]] ARCSHOT_INLINE found_type corrected(const found_type& found, const vec& from,
                                                    const vec& to) const {
    if constexpr (Geometry::has_callback) {
      if (face_count_ > 0) [[unlikely]]
        return survey().corrected(faces(), found, {from, to});
    }
    return found;
  }

  /// What the engine itself says, for a cast that may start anywhere.
  [[nodiscard]] found_type plain_glance(const vec& from, const vec& to) const {
    fault ignored = nullptr;
    const found_type found = plain_cast(from, to, ignored);
    return found && found->fraction > 0 ? found : std::nullopt;
  }

  [[nodiscard]] auto survey() const {
    return face_survey{[this](const vec& from, const vec& to) { return plain_glance(from, to); }, up_, metre_,
                       usual_error()};
  }

  /// Newest first.
  [[nodiscard]] std::span<const measured_face> faces() const { return {faces_.data(), face_count_}; }

  void add_face(const measured_face& face) {
    if (face_count_ < faces_.size()) ++face_count_;
    for (std::size_t i = face_count_ - 1; i > 0; --i) faces_[i] = faces_[i - 1];
    faces_[0] = face;
  }

  /// For a cast that may start where no shot could be, so that a senseless answer is no fault of the world's.
  [[nodiscard]] found_type glance(const vec& from, const vec& to) const {
    fault ignored = nullptr;
    const found_type found = cast(from, to, ignored);
    return found && found->fraction > 0 ? found : std::nullopt;
  }

  /// A line that is just far enough from a segment to miss any seam of a mesh that the segment went through.
  [[nodiscard]] cast_line beside(const cast_line& way) const {
    constexpr vec aslant{0.41, 0.59, 0.695};  // which no mesh is likely to line up with
    constexpr double roundings = 4;           // a seam is up to two wide, and may lie at a slant
    const vec ahead = normalized(way.to - way.from);
    const vec aside = normalized(aslant - ahead * dot(aslant, ahead));
    const double shift = resolution_at<double>({}, metre_) + roundings * engine_rounding_at(way.from);
    return {way.from + aside * shift, way.to + aside * shift};
  }

  ARCSHOT_NOINLINE static found_type checked(const hit_type& found, const vec& from, const vec& along,
                                             fault& wrong) {
    constexpr double rounding = 1e-4;  // an engine's own arithmetic may carry a fraction past an end
    const auto reported = static_cast<double>(found.fraction);
    const vec given = widen(vec3<T>{found.normal});
    if (!is_between(reported, -rounding, 1 + rounding))
      wrong = "The world's hit.fraction must be from 0 to 1: a share of the segment, not a distance.";
    if (!is_sane(given)) wrong = "The world's hit.normal must be finite, and within 1e12.";
    if (wrong != nullptr) return std::nullopt;
    const double fraction = clamped(reported, 0.0, 1.0);
    // Engines give no normal for a sweep that starts in something.
    const vec normal = normalized(given, normalized(along));
    return {{{from + along * fraction, dot(normal, along) > 0 ? -normal : normal}, from, fraction, found}};
  }

  /// The surface at `point`, or up to `depth` beyond it, by a cast against the unit vector `outward`. What is
  /// over `clearance` short of the point is something else, such as a ceiling.
  [[nodiscard]] found_type probe(const vec& point, const vec& outward, double clearance, double depth) const {
    const sighting seen = probe(point, outward, clearance, depth, [&](const surface_plane& surface) {
      return dot(surface.point - point, outward) > clearance;
    });
    return seen.is_cover ? std::nullopt : seen.surface;
  }

  /// Probes from ever lower, down to `clearance`, for as long as `is_cover` says that something else is hit.
  template <std::predicate<surface_plane> IsCover>
  [[nodiscard]] sighting probe(const vec& point, const vec& outward, double clearance, double depth,
                               const IsCover& is_cover) const {
    found_type cover;
    for (const double height : std::span{heights}.last(Geometry::has_callback ? heights.size() : 1)) {
      fault wrong = nullptr;
      const found_type found =
          cast(point + outward * (height * metre_ + clearance), point - outward * depth, wrong);
      if (wrong != nullptr || (found && found->fraction == 0)) continue;
      if (!found || !is_cover(*found)) return {found};
      cover = found;
    }
    return {cover, true};
  }

  /// Whether a surface that is reported at or behind `place` shows from that side too. Then it is a thin wall
  /// that `place` is past. If not, it is a solid that was reported early. If another surface hides it, the
  /// answer is `if_hidden`.
  [[nodiscard]] bool is_thin_wall(const surface_plane& surface, const vec& place, bool if_hidden) const {
    const double skin = skin_at(place);
    const double height = surface.height_of(place);
    if (height >= skin) return false;
    const vec behind = place - surface.normal * larger(height + skin, 0.0);
    const vec beyond = surface.point + normalized(surface.point - behind) * error();
    const auto cast_back = [&](const vec& start) -> found_type {
      const found_type back = glance(start, beyond);
      return back && surface.height_of(back->point) < skin ? back : std::nullopt;
    };
    if (const found_type back = cast_back(behind)) return if_hidden || is_back_of(*back, surface);
    // That cast may itself have started too close.
    const found_type back = cast_back(behind - surface.normal * error());
    return back && is_back_of(*back, surface) && surface.height_of(back->point) > height - skin;
  }

 private:
  ARCSHOT_INLINE found_type plain_cast(const vec& from, const vec& to, fault& wrong) const {
    const vec3<T> start = vec_cast<T>(from);
    const vec3<T> end = vec_cast<T>(to);
    if (!Geometry::has_callback && start == end) return std::nullopt;
    const std::optional<hit_type> found = geometry_.cast(start, end);
    if (!found) return std::nullopt;
    return checked(*found, widen(start), widen(end) - widen(start), wrong);
  }

  /// m: a probe from further out is more exact, and the shorter ones are for under a ceiling.
  static constexpr std::array<double, 3> heights{2, 0.25, 0};

  /// A floor and the walls of a corner, and one to spare.
  static constexpr std::size_t most_faces = 4;

  Geometry geometry_;
  vec up_;
  double metre_;
  std::array<measured_face, Geometry::has_callback ? most_faces : 1> faces_;
  std::size_t face_count_ = 0;
};

}  // namespace arcshot::detail
