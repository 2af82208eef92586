// Casts into a world, checks its hits, and makes up for the faults of a game engine's casts.
//
// Bullet misses a ray that starts within 1 cm of a box or a hull, and reports a hit up to 1 cm early. Both
// grow with the shape: to 5 cm on a floor 200 m wide. There are two defences. Each cast starts some way back
// along its line, so that it overlaps the one before. And the planes of the latest hits are remembered: if a
// cast passes through one unreported, a probe from well outside asks whether the surface is still there.
#pragma once

#include <array>
#include <optional>
#include <utility>

#include "../flight/motion.hpp"
#include "geometry.hpp"

namespace arcshot::detail {

/// A plane with a unit normal.
struct surface_plane {
  vec point;
  vec normal;

  [[nodiscard]] double height_of(const vec& place) const { return dot(place - point, normal); }
};

/// What one cast found. The normal faces the cast.
template <class Hit>
struct cast_hit : surface_plane {
  vec from;  ///< The start of the cast. All is clear from there to `point`.
  double fraction = 0;
  Hit hit{};  ///< As the world gave it.
};

/// m: how early an engine may report a hit, or how close a ray must start to be missed, as above.
inline constexpr double engine_error = 0.05;

template <scalar T, class Geometry>
class caster {
 public:
  using scalar_type = T;
  using hit_type = typename decltype(std::declval<const Geometry&>().cast(vec3<T>{}, vec3<T>{}))::value_type;
  using found_type = std::optional<cast_hit<hit_type>>;
  static constexpr bool has_callback = Geometry::has_callback;
  static constexpr bool has_shape = Geometry::has_shape;

  caster(const Geometry& geometry, const motion& law)
      : geometry_{geometry}, up_{law.up}, metre_{law.metre}, fault_{geometry.template fault<T>()} {}

  [[nodiscard]] chord_class classify(const chord& line) const { return geometry_.classify(line); }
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
      const std::optional<hit_type> reported = geometry_.cast(start, end);
      if (reported) return with_known_planes(within_segment(*reported, start, end, from, to), from, to);
      if (known_ > 0) return with_known_planes({}, from, to);
      return std::nullopt;
    } else {
      return once(from, to, fault_);
    }
  }

  /// The surface at `point`, or up to `depth` beyond it, by a cast against the unit vector `outward`. What is
  /// over `clearance` short of the point is something else, such as a ceiling.
  found_type probe(const vec& point, const vec& outward, double clearance, double depth) {
    for (const double height : probe_heights) {
      detail::fault ignored = nullptr;  // the probe may start where no shot could be
      const double start = (has_callback ? height * metre_ : 0) + clearance;
      const found_type found = once(point + outward * start, point - outward * depth, ignored);
      if (ignored == nullptr &&
          (!found || (found->fraction > 0 && dot(found->point - point, outward) <= clearance)))
        return found;
      if (!has_callback) break;
    }
    return std::nullopt;
  }

  void remember(const surface_plane& surface) {
    std::size_t slot = 0;
    while (slot < known_ && !is_alike(planes_[slot], surface)) ++slot;
    if (slot == planes_.size()) --slot;
    if (slot == known_) ++known_;
    for (; slot > 0; --slot) planes_[slot] = planes_[slot - 1];
    planes_[0] = surface;
  }

  /// Takes up a flight that left `origin` some frames ago. Each cast starts at least `run_up` early; but not
  /// further back than the blind range behind the origin, nor behind it at all unless `may_start_behind`.
  void resume(const vec& origin, double run_up, bool may_start_behind) {
    muzzle_ = origin;
    resumed_ = {run_up, may_start_behind ? blind_range() : 0};
  }

  /// Null if it knows of none.
  [[nodiscard]] const surface_plane* newest_plane() const { return known_ > 0 ? planes_.data() : nullptr; }

 private:
  struct resumption {
    double run_up;
    double behind_origin;
  };

  [[nodiscard]] ARCSHOT_INLINE double resumed_start(const vec& from, const vec& to, double usual) const {
    const double per_length = 1 / (length(to - from) + tiny_divisor);
    const double most = length(from - *muzzle_) + resumed_->behind_origin;
    return -smaller(larger(-usual, resumed_->run_up * per_length), most * per_length);
  }

  /// The three of a corner, and two that a cast has met on its way there.
  static constexpr std::size_t most_planes = 5;
  /// m: a probe from further out is more exact, and the shorter ones are for under a ceiling.
  static constexpr std::array<double, 3> probe_heights{2, 0.25, 0.01};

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

  static bool is_alike(const surface_plane& a, const surface_plane& b) {
    constexpr double least_cosine = 0.99;  // 8 degrees, which is beyond any engine's error in a normal
    return dot(a.normal, b.normal) > least_cosine;
  }

  static bool is_back_of(const surface_plane& a, const surface_plane& b) {
    return is_alike(a, {{}, -b.normal});
  }

  ARCSHOT_INLINE found_type once(const vec& from, const vec& to, detail::fault& wrong) const {
    const vec3<T> start = vec_cast<T>(from);
    const vec3<T> end = vec_cast<T>(to);
    if (!has_callback && start == end) return std::nullopt;
    const std::optional<hit_type> found = geometry_.cast(start, end);
    if (!found) return std::nullopt;
    return checked(*found, widen(start), widen(end) - widen(start), wrong);
  }

  ARCSHOT_NOINLINE static found_type checked(const hit_type& found, const vec& from, const vec& along,
                                             detail::fault& wrong) {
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

  /// The part of a segment's line to cast along. It starts well before the segment. It also runs on a little,
  /// since an engine may miss a surface that a cast ends on.
  ARCSHOT_INLINE interval extended(const vec& from, const vec& to, bool is_first) const {
    constexpr double overlap = 0.125;  // of a flat cast, which needs metres to gain a centimetre in height
    const double per_size = 1 / (largest_part(to - from) + tiny_divisor);
    const bool is_flat = overlap * abs(dot(to - from, up_)) < blind_range() / 2;
    const double lead = blind_range() * per_size + (is_flat && !is_first ? overlap : 0);
    return {-lead, 1 + skin_at(to) * per_size};
  }

  /// Turns what an extended cast found into the first hit on the segment itself. A hit before the segment
  /// hides the rest, so the cast starts again from just past it.
  ARCSHOT_NOINLINE found_type within_segment(const hit_type& reported, const vec& start, const vec& end,
                                             const vec& from, const vec& to) {
    constexpr int most_restarts = 2;  // after these, it starts on the segment
    const double error = engine_error * metre_;
    const vec ahead = normalized(end - start);
    // A muzzle may stand on a thin wall and leave it. A later start that is on a wall has just arrived there.
    const double least_height = from == muzzle_ ? touch_at(from) : -touch_at(from) / 4;
    detail::fault wrong = nullptr;  // no fault of the world's, if the cast started where no shot could be
    found_type found = checked(reported, start, end - start, wrong);
    const auto is_before = [&] {
      return found->fraction == 0 ||
             found->height_of(from) <= (is_back_of_known(*found) ? skin_at(from) : least_height);
    };
    for (int restarts = 0; wrong != nullptr || (found && is_before()); ++restarts) {
      const found_type before = found;
      const bool can_pass = before && before->fraction > 0 && restarts < most_restarts;
      const double room = can_pass ? larger(dot(from - before->point, ahead), 0.0) : 0;
      wrong = nullptr;
      found = once(from - ahead * larger(room - error, room / 2), end, room > 0 ? wrong : fault_);
      if (before && !(found && is_alike(*found, *before))) {
        if (!is_back_of_known(*before)) note_nearby(before, from);
        if (room < 2 * error && is_back_of_known(*before)) look_along(*before, from, ahead);
      }
      if (room == 0) break;
    }
    if (!found) return std::nullopt;
    const double gap = found->height_of(to);
    if (gap > touch_at(to)) return std::nullopt;
    found->from = from;
    found->fraction =
        clamped(dot(found->point - from, to - from) / (length_squared(to - from) + tiny_divisor), 0.0, 1.0);
    if (gap > 0) found->point = to - found->normal * gap;  // the end touches it
    return found;
  }

  /// Whether a surface that is reported at or behind `place` shows from that side too. Then it is a thin wall
  /// that `place` is past. If not, it is a solid that was reported early. If another surface hides it, the
  /// answer is `if_hidden`.
  [[nodiscard]] bool is_thin_wall(const surface_plane& surface, const vec& place, bool if_hidden) const {
    const double skin = skin_at(place);
    const double height = surface.height_of(place);
    if (height >= skin) return false;
    const vec behind = place - surface.normal * larger(height + skin, 0.0);
    const vec beyond = surface.point + normalized(surface.point - behind) * (engine_error * metre_);
    const auto cast_back = [&](const vec& start) -> found_type {
      detail::fault ignored = nullptr;
      const found_type back = once(start, beyond, ignored);
      return back && back->fraction > 0 && surface.height_of(back->point) < skin ? back : std::nullopt;
    };
    if (const found_type back = cast_back(behind)) return if_hidden || is_back_of(*back, surface);
    // That cast may itself have started too close.
    const found_type back = cast_back(behind - surface.normal * (engine_error * metre_));
    return back && is_back_of(*back, surface) && surface.height_of(back->point) > height - skin;
  }

  /// Remembers a surface that a cast from `place` may miss.
  void note_nearby(const found_type& found, const vec& place) {
    if (found && found->fraction > 0 && found->height_of(place) > -blind_range() &&
        !is_thin_wall(*found, place, true))
      remember(*found);
  }

  [[nodiscard]] bool is_back_of_known(const surface_plane& surface) const {
    for (std::size_t i = 0; i < known_; ++i)
      if (is_back_of(surface, planes_[i]) && planes_[i].height_of(surface.point) < skin_at(surface.point))
        return true;
    return false;
  }

  /// A cast that leaves a thin surface has no room to start further back, and might miss a wall close ahead.
  /// One along the surface, whose `back` has been hit, finds that.
  void look_along(const surface_plane& back, const vec& from, const vec& ahead) {
    if (std::exchange(looked_from_, from) == from) return;
    const vec reach = normalized(ahead - back.normal * dot(ahead, back.normal)) * blind_range();
    detail::fault ignored = nullptr;
    // A ray that skims a surface may be said to hit it; then one from higher up has to do.
    for (const vec& middle : {from, from - back.normal * (engine_error * metre_)}) {
      const found_type found = once(middle - reach, middle + reach / 2, ignored);
      if (!found || !is_back_of(*found, back)) return note_nearby(found, middle);
    }
  }

  /// Looks for ground under a shot that may skim it, and so gains no height by starting further back.
  ARCSHOT_NOINLINE void start_at_muzzle(const vec& from, const vec& to) {
    muzzle_ = from;
    const double error = engine_error * metre_;
    const double rise = dot(to - from, up_);
    if (rise > error || -rise * blind_range() > 2 * error * length(to - from)) return;
    note_nearby(probe(from, up_, error, error), from);
  }

  /// Looks for a missed hit before `found` on the known planes, and forgets those that have no surface there.
  ARCSHOT_NOINLINE found_type with_known_planes(found_type found, const vec& from, const vec& to) {
    for (std::size_t i = known_; i-- > 0;) {
      if ((found && is_alike(*found, planes_[i])) || still_stands(planes_[i], from, to, found)) continue;
      for (std::size_t later = i + 1; later < known_; ++later) planes_[later - 1] = planes_[later];
      --known_;
    }
    if (found) remember(*found);
    return found;
  }

  /// Probes where a cast passes through a plane, and says whether the plane is worth keeping. A surface there
  /// replaces `found`. If the surface lies deeper, the plane moves down to it.
  bool still_stands(surface_plane& plane, const vec& from, const vec& to, found_type& found) {
    constexpr int most_probes = 8;  // each but the last has to find the surface deeper than any before it
    const vec end = found ? found->point : to;
    for (int probes = 0; probes < most_probes; ++probes) {
      if (plane.height_of(end) >= 0 || dot(to - from, plane.normal) >= 0) break;
      const double above = plane.height_of(from);
      if (abs(above) > blind_range()) return false;
      const double fraction = above > 0 ? above / (above - plane.height_of(to)) : 0;
      const vec crossing = from + (to - from) * fraction;
      const found_type surface = probe(crossing, plane.normal, engine_error * metre_, blind_range());
      if (!surface) return false;
      if (surface->height_of(crossing) <= touch_at(crossing)) {
        if (is_thin_wall(*surface, crossing, !is_alike(*surface, plane))) return false;
        const bool faces_cast = dot(surface->normal, to - from) < 0;
        found = {{surface->point, faces_cast ? surface->normal : plane.normal}, from, fraction, surface->hit};
        break;
      }
      plane = *surface;
    }
    return true;
  }

  Geometry geometry_;
  vec up_;
  double metre_;
  detail::fault fault_;
  std::optional<vec> muzzle_;  ///< Where the first cast started.
  std::optional<resumption> resumed_;
  std::optional<vec> looked_from_;  ///< Where `look_along` last looked.
  std::size_t known_ = 0;
  std::array<surface_plane, has_callback ? most_planes : 1> planes_;  ///< Newest first.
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
    return caster<T, geometry_type<World>>{geometry_of(scene, {law.up, options.radius}), law};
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
