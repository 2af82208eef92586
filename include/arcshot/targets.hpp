// What `hit_chance` can be asked about: these two, and the `sphere` and `box` of shapes.hpp.
#pragma once

#include <concepts>
#include <type_traits>

#include "shapes.hpp"

namespace arcshot {

/// Flat, and hit from either side.
template <scalar T = double>
struct disc {
  vec3<T> centre{};
  std::type_identity_t<T> radius = 1;  ///< In the caller's unit.
  vec3<T> normal{};                    ///< Of any length. Zero turns the disc to face the muzzle.
};

/// A shot counts if it lands within `radius` of `centre`.
template <scalar T = double>
struct blast {
  vec3<T> centre{};
  std::type_identity_t<T> radius = 1;  ///< In the caller's unit.
  vec3<T> normal{};                    ///< Of the ground through `centre`, in open air. Zero means level.
};

namespace detail {

template <class Target, class T>
concept target_in = std::same_as<Target, sphere<T>> || std::same_as<Target, box<T>> ||
                    std::same_as<Target, disc<T>> || std::same_as<Target, blast<T>>;

}  // namespace detail

template <class Target>
concept hit_target = detail::target_in<Target, double> || detail::target_in<Target, float>;

}  // namespace arcshot
