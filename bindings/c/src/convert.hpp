// The C structs as C++ types (`from_c`), and back (`to_c`).
#pragma once

#include <algorithm>
#include <arcshot/ext/runtime.hpp>
#include <memory>
#include <vector>

#include "handles.hpp"

namespace arcshot::c {

/// The samples, and the view of them.
struct stored_map {
  stored_map(std::span<const float> given, const heightmap_layout& layout)
      : samples(given.begin(), given.end()), view{heightmap<float>{samples, layout}.with_summit()} {}
  stored_map(const stored_map&) = delete;

  std::vector<float> samples;
  heightmap<float> view;
};

struct stored_world {
  runtime_world scene;
  std::vector<std::shared_ptr<stored_map>> maps;  ///< What `scene.heightmaps` look at.
};

template <class Element>
std::span<const Element> span_of(const Element* first, int32_t count) {
  return {first, static_cast<std::size_t>(count)};
}

/// A number that names no enumerator stays one that names none, for the library to refuse.
template <class Enum>
Enum enum_of(int32_t value) {
  return static_cast<Enum>(std::min(static_cast<std::uint32_t>(value), std::uint32_t{255}));
}

inline vec3<double> from_c(const arcshot_vec3& v) { return {v.x, v.y, v.z}; }
inline arcshot_vec3 to_c(const vec3<double>& v) { return {v.x, v.y, v.z}; }

inline axes from_c(const arcshot_axes& a) {
  return {from_c(a.east), from_c(a.north), from_c(a.up), a.is_2d != 0};
}
inline arcshot_axes to_c(const axes& a) { return {to_c(a.east), to_c(a.north), to_c(a.up), a.is_2d ? 1 : 0}; }

inline box<> from_c(const arcshot_box& b) {
  const axes turn = from_c(b.axes);
  constexpr vec3<double> zero;
  const bool is_unset = turn.east == zero && turn.north == zero && turn.up == zero;
  return {from_c(b.centre), from_c(b.half_size), is_unset ? axes{} : turn};
}

inline request<> from_c(const arcshot_request& r) {
  return {from_c(r.from),
          from_c(r.to),
          enum_of<arc>(r.arc),
          from_c(r.target_velocity),
          from_c(r.target_acceleration),
          from_c(r.shooter_velocity),
          r.delay,
          r.has_target_lifetime != 0 ? r.target_lifetime : request<>{}.target_lifetime};
}

inline arcshot_solution to_c(const firing_solution<>& s) {
  return {to_c(s.direction), to_c(s.velocity),        s.time,           to_c(s.impact_velocity),
          s.speed,           to_c(s.local_direction), to_c(s.aim_point)};
}
inline firing_solution<> from_c(const arcshot_solution& s) {
  return {from_c(s.direction),       from_c(s.velocity), s.time, from_c(s.impact_velocity), s.speed,
          from_c(s.local_direction), from_c(s.aim_point)};
}

inline arcshot_mounted_solution to_c(const mounted_solution<>& s) {
  return {to_c(static_cast<const firing_solution<>&>(s)), to_c(s.muzzle), to_c(s.from),
          to_c(s.hull_direction), s.delay};
}

inline reach_request<> from_c(const arcshot_reach_request& r) {
  return {from_c(r.from), r.has_heading != 0 ? std::optional{radians(r.heading)} : std::nullopt, r.height,
          from_c(r.shooter_velocity)};
}
inline arcshot_reach to_c(const reach<>& r) { return {to_c(r.shot), to_c(r.position), r.distance}; }
inline arcshot_attempt to_c(const attempt<>& a) {
  return {to_c(a.shot), to_c(a.position), a.shortfall, a.hits ? 1 : 0};
}

inline mount<> from_c(const arcshot_mount& m) {
  return {.pivot = from_c(m.pivot),
          .barrel_length = m.barrel_length,
          .lowest = radians(m.lowest),
          .highest = radians(m.highest),
          .leftmost = radians(m.leftmost),
          .rightmost = radians(m.rightmost),
          .forward = from_c(m.forward),
          .up = from_c(m.up),
          .traverse_rate = radians(m.traverse_rate),
          .elevation_rate = radians(m.elevation_rate),
          .present_traverse = radians(m.present_traverse),
          .present_elevation = radians(m.present_elevation)};
}
inline arcshot_mount to_c(const mount<>& m) {
  return {to_c(m.pivot),
          m.barrel_length,
          m.lowest.radians(),
          m.highest.radians(),
          m.leftmost.radians(),
          m.rightmost.radians(),
          to_c(m.forward),
          to_c(m.up),
          m.traverse_rate.radians(),
          m.elevation_rate.radians(),
          m.present_traverse.radians(),
          m.present_elevation.radians()};
}

inline cast_options from_c(const arcshot_cast_options& o) {
  return {.margin = o.margin, .until = o.until, .target_radius = o.target_radius, .radius = o.radius};
}
inline arcshot_cast_options to_c(const cast_options& o) {
  return {o.margin, o.until, o.target_radius, o.radius};
}

inline throw_options from_c(const arcshot_throw_options& o) {
  return {o.headroom, from_c(o.casts), o.smallest_opening};
}
inline arcshot_throw_options to_c(const throw_options& o) {
  return {o.headroom, to_c(o.casts), o.smallest_opening};
}

inline arcshot_hit to_c(const runtime_hit& h) {
  return {h.fraction, to_c(h.normal), h.id, static_cast<int32_t>(h.part)};
}
inline arcshot_impact to_c(const runtime_impact& i) {
  return {to_c(i.position), to_c(i.normal), to_c(i.velocity), i.time, to_c(i.hit)};
}

inline launch<> from_c(const arcshot_launch& l) {
  return {from_c(l.from), from_c(l.velocity), from_c(l.axis)};
}
inline arcshot_launch to_c(const launch<>& l) { return {to_c(l.from), to_c(l.velocity), to_c(l.axis)}; }
inline arcshot_flight_point to_c(const flight_point<>& p) {
  return {to_c(p.position), to_c(p.velocity), p.time};
}

inline actor<> from_c(const arcshot_actor& a) {
  return {from_c(a.position), from_c(a.velocity), from_c(a.acceleration)};
}
inline arcshot_approach to_c(const approach<>& a) {
  return {a.distance, a.time, to_c(a.position), to_c(a.velocity), to_c(a.offset)};
}
inline arcshot_lowest_pass to_c(const lowest_pass<>& p) { return {p.height, to_c(p.position), p.time}; }

inline bouncing from_c(const arcshot_bouncing& b) {
  return {.restitution = b.restitution,
          .friction = b.friction,
          .fuse = b.fuse,
          .most_bounces = b.most_bounces,
          .inertia = b.inertia,
          .rolling_resistance = b.rolling_resistance,
          .bounce_threshold = b.bounce_threshold,
          .friction_law = enum_of<friction_law>(b.friction_law)};
}
inline arcshot_bouncing to_c(const bouncing& b) {
  return {b.restitution,        b.friction,         b.fuse,         b.inertia,
          b.rolling_resistance, b.bounce_threshold, b.most_bounces, static_cast<int32_t>(b.friction_law)};
}
inline arcshot_bounce_end to_c(const bounce_end<>& e) {
  return {to_c(e.position), to_c(e.velocity), e.time, static_cast<int32_t>(e.ending), e.bounces};
}

inline spread from_c(const arcshot_spread& s) {
  return {radians(s.horizontal), radians(s.vertical), s.speed, enum_of<spread_shape>(s.shape)};
}
inline zone_options from_c(const arcshot_zone_options& o) {
  return {o.share, from_c(o.normal), o.faces_shot != 0};
}
inline arcshot_ellipse to_c(const ellipse<>& e) {
  return {to_c(e.centre), to_c(e.major_axis), to_c(e.minor_axis), e.major_radius, e.minor_radius};
}
inline cover_options from_c(const arcshot_cover_options& o) {
  return {from_c(o.casts), static_cast<std::uint32_t>(o.shots)};
}
inline double to_c(double number) { return number; }

/// The defaults, for a null pointer.
template <class Struct>
auto or_default(const Struct* given) {
  return given != nullptr ? from_c(*given) : decltype(from_c(*given)){};
}

/// Writes the value of an answer that has one, and reports how it ended.
template <class Value, class Struct>
arcshot_status deliver(const result<Value>& answer, Struct* place) {
  if (answer) *place = to_c(*answer);
  return report(answer);
}

/// A shot that a limit or an obstacle refuses is an answer too.
template <class Solution, class Struct>
arcshot_status deliver_needed(const aim_result<Solution>& answer, Struct* place) {
  if (answer || answer.status() == status::outside_limits || answer.status() == status::blocked)
    *place = to_c(answer.needed_shot());
  return report(answer);
}

}  // namespace arcshot::c
