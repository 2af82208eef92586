// Finds the hits that an engine misses when a ray starts close to a surface (see prober.hpp).
//
// The planes of the surfaces near the shot are remembered. If a cast passes through one unreported, a probe
// from well outside asks whether the surface is there. A solid lies behind the plane of any hit on it, so
// that probe cannot miss it, but it may meet another solid first. The hit always stays on the cast's own
// segment.
#pragma once

#include <cstddef>
#include <span>

#include "prober.hpp"

namespace arcshot::detail {

template <scalar T, class Geometry>
class surface_memory : public prober<T, Geometry> {
  using base = prober<T, Geometry>;

 public:
  using base::base;
  using base::blind_range;
  using base::error;
  using base::is_thin_wall;
  using base::probe;
  using base::touch_at;
  using base::usual_error;
  using typename base::found_type;
  using typename base::hit_type;

  [[nodiscard]] bool is_empty() const { return known_.size() == 0; }

  /// Copies the latest that the shot has been in front of, newest first, and gives their number.
  [[nodiscard]] std::size_t copy_faced(std::span<surface_plane> latest) const {
    std::size_t count = 0;
    for (std::size_t i = 0; i < known_.size() && count < latest.size(); ++i)
      if (known_[i].was_faced) latest[count++] = known_[i];
    return count;
  }

  /// A surface that the shot is in front of.
  void remember(const surface_plane& surface) { known_.add({surface, true}, error()); }

  void forget_parallel_to(const surface_plane& surface) {
    for (std::size_t i = known_.size(); i-- > 0;)
      if (is_one_surface(known_[i].normal, surface.normal)) known_.remove(i);
  }

  /// Remembers a surface that a cast from `place` may miss.
  void note_nearby(const found_type& found, const vec& place) {
    if (!found || found->fraction == 0) return;
    const double height = found->height_of(place);
    if (height < -blind_range() || is_thin_wall(*found, place, height < -usual_error())) return;
    known_.add({*found, height > touch_at(place)}, error());
  }

  [[nodiscard]] bool is_back_of_known(const surface_plane& surface) const {
    for (std::size_t i = 0; i < known_.size(); ++i) {
      if (is_back_of(surface, known_[i]) && known_[i].height_of(surface.point) < this->skin_at(surface.point))
        return true;
    }
    return false;
  }

  /// Replaces `found` with any earlier hit on the known planes, and forgets those that have no surface there.
  void find_missed(const cast_line& way, found_type& found) {
    for (std::size_t i = known_.size(); i-- > 0;) {
      if (found && is_hit_on(known_[i], *found)) continue;
      if (!check_plane(known_[i], way, found) || known_.is_repeated(i, error())) known_.remove(i);
    }
  }

 private:
  /// The three of a corner, and those of the edges and faces that casts meet on their way there.
  static constexpr std::size_t most_planes = 8;

  /// A hit behind the plane, on a face that is only nearly parallel, may be on a solid inside this one.
  [[nodiscard]] bool is_hit_on(const surface_plane& known, const surface_plane& found) const {
    return is_alike(known, found, usual_error()) && (is_one_surface(known.normal, found.normal) ||
                                                     known.height_of(found.point) > -touch_at(found.point));
  }

  /// Whether `place` is so near to where a surface was hit that, in doubt, the surface is there too.
  [[nodiscard]] bool is_beside(const known_plane& known, const vec& place) const {
    return known.was_faced && known.height_of(place) > -usual_error() &&
           length(known.point - place) < 2 * error();
  }

  /// A shot that stopped this near to a mesh could be on either side of it, so it counts as a hit. It is at
  /// most half a skin, so that a shot which leaves a surface is free.
  [[nodiscard]] double doubt_at(const vec& point) const {
    constexpr double roundings = 8;
    return smaller(roundings * engine_rounding_at(point), this->skin_at(point) / 2);
  }

  /// Says whether the plane is worth keeping. If its surface lies deeper, the plane moves down to it.
  bool check_plane(known_plane& known, const cast_line& way, found_type& found) {
    constexpr int most_probes = 8;  // each but the last has to find the surface deeper than any before it
    const bool is_close = is_beside(known, way.from);
    surface_plane plane = known;
    for (int probes = 0; probes < most_probes; ++probes) {
      const double latest = found ? found->fraction : 1;
      const vec end = found ? found->point : way.to;
      if (plane.height_of(end) >= (known.was_faced ? doubt_at(end) : 0) || !way.runs_against(plane.normal))
        break;
      if (const double above = plane.height_of(way.from); abs(above) > blind_range()) return above > 0;
      const double fraction = smaller(way.fraction_to(plane), latest);
      const vec crossing = way.at(fraction);
      auto sighted = look_at({plane, known.was_faced}, crossing, way.from);
      if (!sighted.surface && is_beside(known, crossing))
        sighted =
            look_at({plane, known.was_faced}, short_of_crack({crossing, plane.normal}, way.from), way.from);
      const auto& [seen, is_cover] = sighted;
      if (!seen || (is_cover && !(faces_alike(plane.normal, known.normal) && is_beside(known, crossing))))
        return is_close;

      const double gap = seen->height_of(crossing);
      const bool is_same = faces_alike(seen->normal, plane.normal);
      if (is_cover || gap <= larger(touch_at(crossing), doubt_at(crossing))) {
        const bool is_met = !is_cover && way.runs_against(seen->normal);
        found = hit_by(way, is_met ? surface_plane{*seen} : plane, fraction, *seen);
        break;
      }
      if (!is_same && gap < error() && finds_valley(plane, way, found)) break;
      plane = *seen;
      const bool is_faced = plane.height_of(way.from) > 0;
      if (is_alike(plane, known, blind_range())) {
        known = {plane, known.was_faced || is_faced};
      } else if (!is_close) {
        known = {plane, is_faced};
      }
    }
    return true;
  }

  /// Where a mesh's floor meets its wall, rounding leaves a crack. This is a point of the floor that is short
  /// of any crack at `place`, for a shot that has come from `from`.
  static vec short_of_crack(const surface_plane& place, const vec& from) {
    constexpr double roundings = 3;
    const vec back = from - place.normal * place.height_of(from) - place.point;
    return place.point +
           normalized(back) * smaller(length(back), roundings * engine_rounding_at(place.point));
  }

  /// Probes a point of a plane, for a shot that comes to it from `from`.
  [[nodiscard]] typename base::sighting look_at(const known_plane& plane, const vec& point,
                                                const vec& from) const {
    const auto is_cover = [&](const surface_plane& seen) {
      const bool is_same = faces_alike(seen.normal, plane.normal);
      const double over = -seen.height_of(point);
      if (dot(seen.point - point, plane.normal) > (is_same ? 2 * error() : usual_error())) return true;
      if (over > usual_error() && !plane.was_faced) return true;
      if (over <= touch_at(point) && seen.height_of(from) > touch_at(from)) return false;
      return is_thin_wall(seen, point, !is_same || over > (plane.was_faced ? error() : usual_error()));
    };
    auto square_on = probe(point, plane.normal, error(), blind_range(), is_cover);
    const found_type& cover = square_on.surface;
    if (!square_on.is_cover || !cover || faces_alike(cover->normal, plane.normal)) return square_on;
    // The way into a wedge is along its other wall.
    const vec along = normalized(plane.normal - cover->normal * dot(plane.normal, cover->normal));
    return probe(point, along, error(), blind_range(), is_cover);
  }

  /// Where two solids meet, a probe may find the one that the shot is leaving. This looks further along the
  /// segment, where that would be well inside the other.
  bool finds_valley(const surface_plane& plane, const cast_line& way, found_type& found) const {
    const double deeper = way.fraction_to({plane.point - plane.normal * (2 * usual_error()), plane.normal});
    const vec inner = way.at(smaller(deeper, found ? found->fraction : 1.0));
    const found_type seen = probe(inner, plane.normal, error(), 0);
    if (!seen || !way.runs_against(seen->normal) || seen->height_of(inner) > -touch_at(inner) ||
        is_thin_wall(*seen, inner, !faces_alike(seen->normal, plane.normal)))
      return false;
    found = hit_by(way, *seen, 1, *seen);
    return true;
  }

  /// Where the segment meets `face`, and at the fraction `latest` if that is sooner.
  static found_type hit_by(const cast_line& way, const surface_plane& face, double latest,
                           const cast_hit<hit_type>& seen) {
    return hit_on(way, face, smaller(latest, way.fraction_to(face)), seen.hit);
  }

  recent_planes<Geometry::has_callback ? most_planes : 1> known_;
};

}  // namespace arcshot::detail
