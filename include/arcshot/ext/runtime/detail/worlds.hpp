// A `runtime_world` as either of two worlds: its shapes alone, or a cast that takes them in.
#pragma once

#include <cstdint>
#include <optional>
#include <tuple>

#include "../world.hpp"

namespace arcshot::detail {

class chosen_shapes {
  using lists = combined<each_of<plane<double>>, each_of<sphere<double>>, each_of<box<double>>,
                         each_of<heightmap<float>>>;

 public:
  /// Not inlined, so that every back end shares one copy.
  struct shared_geometry : geometry_type<const lists> {
    using base = geometry_type<const lists>;

    [[nodiscard]] ARCSHOT_NOINLINE std::optional<runtime_hit> cast(const vec& from, const vec& to) const {
      const auto found = base::cast(from, to);
      if (!found) return std::nullopt;
      const std::size_t index =
          std::apply([](const auto&... part) { return ((part ? part->index : 0) + ...); }, found->parts);
      return runtime_hit{found->fraction, found->normal, static_cast<std::int64_t>(index),
                         static_cast<world_part>(found->index + 1)};
    }
    [[nodiscard]] ARCSHOT_NOINLINE chord_class classify(const chord& line) const {
      return base::classify(line);
    }
  };

  explicit chosen_shapes(const runtime_world& scene)
      : lists_{each_of{scene.planes}, each_of{scene.spheres}, each_of{scene.boxes},
               each_of{scene.heightmaps}} {}

  std::optional<runtime_hit> operator()(const vec& from, const vec& to) const {
    return geometry({}).cast(from, to);
  }
  [[nodiscard]] shared_geometry geometry(const cast_setting& shot) const { return {lists_.geometry(shot)}; }

 private:
  lists lists_;
};

/// It is searched as a caller's cast is. The world must outlive it.
class chosen_cast {
  using cast_function = const decltype(runtime_world::cast);

 public:
  struct shared_geometry : callback_geometry<cast_function> {
    const chosen_shapes* shapes;  ///< Null if there are none.
    cast_setting setting;

    [[nodiscard]] ARCSHOT_NOINLINE std::optional<runtime_hit> cast(const vec& from, const vec& to) const {
      std::optional<runtime_hit> nearest = *scene ? callback_geometry::cast(from, to) : std::nullopt;
      if (shapes == nullptr) return nearest;
      const std::optional<runtime_hit> found = shapes->geometry(setting).cast(from, to);
      if (found && replaces(*found, nearest)) nearest = found;
      return nearest;
    }

    template <scalar T>
    [[nodiscard]] detail::fault fault() const {
      return shapes != nullptr ? shapes->geometry(setting).fault<T>() : nullptr;
    }
  };

  explicit chosen_cast(const runtime_world& scene)
      : cast_{&scene.cast},
        shapes_{scene},
        has_shapes_{
            scene.planes.size() + scene.spheres.size() + scene.boxes.size() + scene.heightmaps.size() > 0} {}

  std::optional<runtime_hit> operator()(const vec& from, const vec& to) const {
    return geometry({}).cast(from, to);
  }
  [[nodiscard]] shared_geometry geometry(const cast_setting& shot) const {
    return {{cast_, shot.radius}, has_shapes_ ? &shapes_ : nullptr, shot};
  }

 private:
  cast_function* cast_;
  chosen_shapes shapes_;
  bool has_shapes_;
};

/// `use(world)`, with whichever of the two serves `scene`.
template <class Use>
auto with_world(const runtime_world& scene, const Use& use) {
  return scene.cast ? use(chosen_cast{scene}) : use(chosen_shapes{scene});
}

}  // namespace arcshot::detail
