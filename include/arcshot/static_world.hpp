// Tells a `projectile_pool` which part of a world does not move.
#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

#include "detail/cast/surfaces.hpp"
#include "shapes.hpp"

namespace arcshot {

/// Made by `static_world::with`. Its hits are those of `combined{level, moving}`.
template <class Level, class Moving>
struct partly_static_world {
  Level level;
  Moving moving;
};

/// `static_world{terrain}`: the pool casts each round well ahead through it, and then leaves the round alone
/// for many frames. Things may vanish from it at any time. If any appear or move, call the pool's
/// `static_world_changed`. It refers to a named world, and keeps a temporary one.
template <class Level>
struct static_world {
  Level level;

  /// The same, and a world that is cast in every frame. The result refers to this one's level.
  template <detail::callable_object Moving>
  [[nodiscard]] auto with(Moving&& moving) const {
    return partly_static_world<decltype((level)), Moving>{level, std::forward<Moving>(moving)};
  }
};

template <class Level>
static_world(Level&&) -> static_world<Level>;

namespace detail {

/// Stands for a part that a world does not have.
struct no_world {};

/// A world as the pool casts it. `whole` gives the hits that are reported.
template <class Level, class Moving, class Whole>
struct world_parts {
  static constexpr bool has_level = !std::same_as<Level, no_world>;
  static constexpr bool has_moving = !std::same_as<Moving, no_world>;
  using whole_type = Whole;

  Level level;
  Moving moving;
  Whole whole;
  vec checked_up{};  ///< The world has no fault for rounds that have this up, and no radius.
  kept_faces faces{};

  [[nodiscard]] bool is_checked_for(const cast_setting& shot) const {
    return shot.radius == 0 && shot.up == checked_up;
  }
};

template <class World>
inline constexpr bool is_static = false;
template <class Level>
inline constexpr bool is_static<static_world<Level>> = true;

template <class World>
inline constexpr bool is_partly_static = false;
template <class Level, class Moving>
inline constexpr bool is_partly_static<partly_static_world<Level, Moving>> = true;

template <class World>
auto parts_of_world(World& scene) {
  if constexpr (is_partly_static<std::remove_const_t<World>>) {
    using level = decltype((scene.level));
    using moving = decltype((scene.moving));
    using both = combined<level, moving>;
    return world_parts<level, moving, both>{scene.level, scene.moving, both{scene.level, scene.moving}};
  } else if constexpr (is_static<std::remove_const_t<World>>) {
    using level = decltype((scene.level));
    return world_parts<level, no_world, level>{scene.level, {}, scene.level};
  } else {
    return world_parts<no_world, World&, World&>{{}, scene, scene};
  }
}

}  // namespace detail
}  // namespace arcshot
