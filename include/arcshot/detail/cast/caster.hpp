// Casts a shot's segments into a world, and makes up for the rays that a game engine misses (see prober.hpp).
//
// Each cast starts some way back along its line, where it is further from what it is about to hit. If that
// way is blocked, or the shot skims a surface, `surface_memory` finds the hit.
#pragma once

#include <optional>
#include <utility>

#include "face_finder.hpp"

namespace arcshot::detail {

template <scalar T, class Geometry>
class caster {
 public:
  using scalar_type = T;
  using hit_type = typename prober<T, Geometry>::hit_type;
  using found_type = std::optional<cast_hit<hit_type>>;
  static constexpr bool has_callback = Geometry::has_callback;
  static constexpr bool has_shape = Geometry::has_shape;

  caster(const Geometry& geometry, const motion& law, double radius)
      : world_{geometry, law}, fault_{geometry.template fault<T>()} {
    if (radius > 0) world_.skip_walls();  // Bullet's sweeps are exact.
  }

  [[nodiscard]] chord_class classify(const chord& line) const { return world_.geometry().classify(line); }
  /// Null, or what was wrong with the world or with a hit.
  [[nodiscard]] detail::fault fault() const { return fault_; }

  /// The first hit on a segment.
  ARCSHOT_INLINE found_type operator()(const vec& from, const vec& to) {
    if constexpr (has_callback) {
      const bool is_first = !muzzle_;
      if (is_first) [[unlikely]]
        start_at_muzzle(from, to);
      interval line = extended(from, to, is_first);
      if (resumed_) line.start = resumed_start(from, to, line.start);
      const vec3<T> start = vec_cast<T>(from + (to - from) * line.start);
      const vec3<T> end = vec_cast<T>(from + (to - from) * line.end);
      const std::optional<hit_type> reported = world_.geometry().cast(start, end);
      if (reported || !world_.faces().empty())
        return with_missed(within_segment(reported, start, end, from, to), {from, to});
      if (!world_.is_empty()) return with_missed({}, {from, to});
      return std::nullopt;
    } else {
      return world_.cast(from, to, fault_);
    }
  }

  /// See `prober::probe`.
  [[nodiscard]] found_type probe(const vec& point, const vec& outward, double clearance, double depth) const {
    return world_.probe(point, outward, clearance, depth);
  }

  /// A surface that the shot is in front of.
  void remember(const surface_plane& surface) { world_.remember(surface); }

  /// For the checks that follow a leg.
  [[nodiscard]] face_finder<T, Geometry>& world() { return world_; }
  [[nodiscard]] const face_finder<T, Geometry>& world() const { return world_; }

  /// Takes up a flight that left `origin` some frames ago. Each cast starts at least `run_up` early; but not
  /// further back than the blind range behind the origin, nor behind it at all unless `may_start_behind`.
  void resume(const vec& origin, double run_up, bool may_start_behind) {
    muzzle_ = origin;
    resumed_ = {run_up, may_start_behind ? world_.blind_range() : 0};
  }

 private:
  struct resumption {
    double run_up;
    double behind_origin;
  };

  /// A cast that comes down less steeply than this would have to start over 2.5 m back to gain the blind
  /// range.
  static constexpr double least_dive = 0.2;

  [[nodiscard]] ARCSHOT_INLINE double resumed_start(const vec& from, const vec& to, double usual) const {
    const double per_length = 1 / (length(to - from) + tiny_divisor);
    const double most = length(from - *muzzle_) + resumed_->behind_origin;
    return -smaller(larger(-usual, resumed_->run_up * per_length), most * per_length);
  }

  /// The part of a segment's line to cast along. It starts well before the segment. It also runs on a little,
  /// since an engine may miss a surface that a cast ends on.
  ARCSHOT_INLINE interval extended(const vec& from, const vec& to, bool is_first) const {
    constexpr double overlap = 0.125;  // of a flat cast, which needs metres to gain a centimetre in height
    const double blind = world_.blind_range();
    const double size = largest_part(to - from);
    const double per_size = 1 / (size + tiny_divisor);
    const double drop = dot(from - to, world_.up());
    const bool is_flat = overlap * abs(drop) < blind / 2;
    double lead = blind * per_size + (is_flat && !is_first ? overlap : 0);
    // The widest shapes are floors. Until it knows one, a cast that comes down starts above its blind range.
    if (world_.is_empty() && drop > (is_first ? least_dive * size : tiny_divisor))
      lead = larger(lead, smaller(blind / drop, larger(blind * per_size / least_dive, 1.0)));
    return {-lead, 1 + world_.skin_at(to) * per_size};
  }

  /// Looks for ground under a shot that may skim it, and so gains no height by starting further back.
  ARCSHOT_NOINLINE void start_at_muzzle(const vec& from, const vec& to) {
    muzzle_ = from;
    const double blind = world_.blind_range();
    const double rise = dot(to - from, world_.up());
    if (rise > world_.error() || -rise > least_dive * largest_part(to - from)) return;
    const found_type ground = probe(from, world_.up(), blind, blind);
    if (ground && !world_.is_thin_wall(*ground, from, true)) remember(*ground);
  }

  /// Turns what an extended cast found into the first hit on the segment itself. A hit before the segment
  /// hides the rest, so the cast starts again from just past it.
  ARCSHOT_NOINLINE found_type within_segment(const std::optional<hit_type>& reported, const vec& start,
                                             const vec& end, const vec& from, const vec& to) {
    constexpr int most_restarts = 2;  // after these, it starts on the segment
    const double error = world_.error();
    const vec ahead = normalized(end - start);
    // A muzzle may stand on a thin wall and leave it. A later start that is on a wall has just arrived there.
    const double least_height = world_.touch_at(from) * (from == muzzle_ ? 1 : -1);
    detail::fault wrong = nullptr;  // no fault of the world's, if the cast started where no shot could be
    found_type found = world_.corrected(
        reported ? world_.checked(*reported, start, end - start, wrong) : std::nullopt, start, end);
    const auto is_before = [&] {
      return found->fraction == 0 ||
             found->height_of(from) <=
                 (world_.is_back_of_known(*found) ? world_.skin_at(from) : least_height);
    };
    for (int restarts = 0; wrong != nullptr || (found && is_before()); ++restarts) {
      const found_type before = found;
      const bool can_pass = before && before->fraction > 0 && restarts < most_restarts;
      const double room = can_pass ? larger(dot(from - before->point, ahead), 0.0) : 0;
      wrong = nullptr;
      found = world_.cast(from - ahead * larger(room - error, room / 2), end, room > 0 ? wrong : fault_);
      if (before && !(found && is_alike(*found, *before, error))) {
        const bool is_cramped = room < 2 * error;
        if (!world_.is_back_of_known(*before)) {
          world_.note_nearby(before, from);
          was_cramped_ = was_cramped_ || (is_cramped && from != muzzle_);
        } else if (is_cramped) {
          look_along(*before, from, ahead);
        }
      }
      if (room == 0) break;
    }
    if (!found) return std::nullopt;
    const double gap = found->height_of(to);
    if (gap > world_.touch_at(to)) return std::nullopt;
    found->from = from;
    found->fraction = clamped(cast_line{from, to}.fraction_abreast(found->point), 0.0, 1.0);
    // A ray that skims a surface may be said to hit it well before the segment.
    if (found->fraction == 0) found->point = from - found->normal * found->height_of(from);
    if (gap > 0) found->point = to - found->normal * gap;  // the end touches it
    return found;
  }

  /// A cast that leaves a thin surface has no room to start further back, and might miss a wall close ahead.
  /// One along the surface, whose `back` has been hit, finds that.
  void look_along(const surface_plane& back, const vec& from, const vec& ahead) {
    if (std::exchange(looked_from_, from) == from) return;
    const vec reach = normalized(ahead - back.normal * dot(ahead, back.normal)) * world_.blind_range();
    // A ray that skims a surface may be said to hit it; then one from higher up has to do.
    for (const vec& middle : {from, from - back.normal * world_.error()}) {
      const found_type found = world_.glance(middle - reach, middle + reach / 2);
      if (found && is_back_of(*found, back)) continue;
      world_.note_nearby(found, middle);
      return;
    }
  }

  /// A cast that had to start beside an edge may go into any face of that solid. Casts from around the
  /// segment, to a point that would be well inside, find the face.
  void look_around(const cast_line& way, const vec& end) {
    const double reach = world_.blind_range() / 2;
    const vec ahead = normalized(end - way.from);
    const vec point = way.from + ahead * smaller(length(end - way.from), 2 * world_.error());
    for (const vec& side : directions_around(ahead)) {
      const found_type found = world_.glance(point + side * reach, point);
      if (found && way.runs_against(found->normal) && found->height_of(way.from) > -world_.usual_error())
        world_.note_nearby(found, way.from);
    }
  }

  ARCSHOT_NOINLINE found_type with_missed(found_type found, const cast_line& way) {
    world_.find_missed(way, found);
    const vec end = found ? found->point : way.to;
    if (std::exchange(was_cramped_, false) && length(end - way.from) > world_.usual_error()) {
      look_around(way, end);
      world_.find_missed(way, found);
    }
    if (found) remember(*found);
    return found;
  }

  face_finder<T, Geometry> world_;
  detail::fault fault_;
  std::optional<vec> muzzle_;  ///< Where the first cast started.
  std::optional<resumption> resumed_;
  std::optional<vec> looked_from_;  ///< Where `look_along` last looked.
  bool was_cramped_ = false;        ///< Whether this cast had no room to start further back.
};

/// Stands in for a wrong world, so that the only error is the one that says what to do.
template <scalar T>
std::optional<hit<T>> empty_world(vec3<T> /*from*/, vec3<T> /*to*/) {
  return std::nullopt;
}

/// The world must outlive the caster.
template <scalar T, class World>
auto caster_for(World& scene, const motion& law, const cast_options& options) {
  if constexpr (world<World, T>) {
    return caster<T, geometry_type<World>>{geometry_of(scene, {law.up, options.radius}), law, options.radius};
  } else {
    constexpr bool is_mixed = world<World, float> || world<World, double>;
    static_assert(!is_mixed,
                  "The world and the solver mix float and double: give the weapon the world's type");
    static_assert(is_mixed,
                  "A world takes two points, and gives std::optional<arcshot::hit<T>>: docs/worlds.md");
    return caster_for<T>(empty_world<T>, law, options);
  }
}

}  // namespace arcshot::detail
