// The planes of the surfaces that casts have found, and a list of the latest.
#pragma once

#include <array>
#include <cstddef>
#include <numbers>

#include "chord.hpp"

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

struct cast_line {
  vec from;
  vec to;

  [[nodiscard]] vec at(double fraction) const { return from + (to - from) * fraction; }
  [[nodiscard]] bool runs_against(const vec& normal) const { return dot(to - from, normal) < 0; }

  /// Where one that runs against a plane passes through it; 0 if it starts behind.
  [[nodiscard]] double fraction_to(const surface_plane& plane) const {
    const double above = plane.height_of(from);
    return above > 0 ? above / (above - plane.height_of(to)) : 0;
  }

  /// Where it passes nearest to a point.
  [[nodiscard]] double fraction_abreast(const vec& point) const {
    return dot(point - from, to - from) / (length_squared(to - from) + tiny_divisor);
  }
};

/// A hit at a `fraction` of a line, which faces as `face` does.
template <class Hit>
cast_hit<Hit> hit_on(const cast_line& way, const surface_plane& face, double fraction, const Hit& hit) {
  fraction = clamped(fraction, 0.0, 1.0);
  return {{way.at(fraction), face.normal}, way.from, fraction, hit};
}

/// Surfaces whose normals are within 2.5 degrees are one: a slide loses 0.1% of its speed in such a turn.
inline bool is_one_surface(const vec& normal, const vec& other) {
  constexpr double least_cosine = 0.999;
  return dot(normal, other) > least_cosine;
}

inline bool faces_alike(const vec& normal, const vec& other) {
  constexpr double least_cosine = 0.99;  // 8 degrees, which is beyond any engine's error in a normal
  return dot(normal, other) > least_cosine;
}

inline bool is_wall(const vec& normal, const vec& up) {
  constexpr double most_cosine = 0.5;  // 60 degrees
  return abs(dot(normal, up)) < most_cosine;
}

/// Whether two hits may be on one face, if each may be `error` off it.
inline bool is_alike(const surface_plane& a, const surface_plane& b, double error) {
  return faces_alike(a.normal, b.normal) && abs(a.height_of(b.point)) <= error;
}

/// The two sides of a wall are parallel. Faces that are only nearly so are those of a narrow wedge.
inline bool is_back_of(const surface_plane& a, const surface_plane& b) {
  return is_one_surface(a.normal, -b.normal);
}

/// Three unit vectors at right angles to the unit vector `axis`, and evenly spread.
inline std::array<vec, 3> directions_around(const vec& axis) {
  constexpr double sine = std::numbers::sqrt3 / 2;  // of 120 degrees
  // The first lies in the plane of a 2D game.
  const vec first = normalized(cross(axis, abs(axis.z) < sine ? vec{0, 0, 1} : vec{1, 0, 0}));
  const vec second = cross(axis, first) * sine;
  return {first, second - first / 2, -second - first / 2};
}

struct known_plane : surface_plane {
  bool was_faced = false;  ///< Whether the shot has been in front of it. If not, it may be a wall's far side.
};

/// A large face that an engine misreports (see face_survey.hpp).
struct measured_face : surface_plane {
  bool is_wide = false;  ///< Whether rays that start several centimetres off it are missed.
};

/// Those that a pool keeps: a floor and a wall.
struct kept_faces {
  struct slot {
    bool is_known = false;
    bool is_wide = false;
    surface_plane plane;
  };

  std::array<slot, 2> each;

  /// A wide face matters more, since rounds fall through it.
  void take(const measured_face& face, const vec& up) {
    slot& kept = each[is_wall(face.normal, up) ? 1 : 0];
    if (!kept.is_known || (face.is_wide && !kept.is_wide)) kept = {true, face.is_wide, face};
  }

  void take(const kept_faces& other, const vec& up) {
    for (const slot& face : other.each)
      if (face.is_known) take({face.plane, face.is_wide}, up);
  }
};

/// Newest first. The oldest makes room.
template <std::size_t Capacity>
class recent_planes {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  known_plane& operator[](std::size_t index) { return planes_[index]; }
  const known_plane& operator[](std::size_t index) const { return planes_[index]; }

  /// It replaces one that is alike.
  void add(known_plane surface, double error) {
    for (std::size_t i = size_; i-- > 0;) {
      if (!is_alike(planes_[i], surface, error)) continue;
      surface.was_faced = surface.was_faced || planes_[i].was_faced;
      remove(i);
    }
    if (size_ < Capacity) ++size_;
    for (std::size_t i = size_ - 1; i > 0; --i) planes_[i] = planes_[i - 1];
    planes_[0] = surface;
  }

  /// Whether an older plane is alike.
  [[nodiscard]] bool is_repeated(std::size_t index, double error) const {
    for (std::size_t i = index + 1; i < size_; ++i)
      if (is_alike(planes_[i], planes_[index], error)) return true;
    return false;
  }

  void remove(std::size_t index) {
    for (++index; index < size_; ++index) planes_[index - 1] = planes_[index];
    --size_;
  }

 private:
  std::size_t size_ = 0;
  std::array<known_plane, Capacity> planes_;
};

}  // namespace arcshot::detail
