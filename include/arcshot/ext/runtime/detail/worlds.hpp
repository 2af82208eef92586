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

/// The world must outlive it.
class chosen_cast {
 public:
  chosen_cast(const runtime_world& scene, const cast_setting& shot)
      : scene_{&scene},
        shapes_{scene},
        setting_{shot},
        has_shapes_{
            scene.planes.size() + scene.spheres.size() + scene.boxes.size() + scene.heightmaps.size() > 0} {}

  ARCSHOT_NOINLINE std::optional<runtime_hit> operator()(const vec& from, const vec& to,
                                                         double radius) const {
    std::optional<runtime_hit> nearest = scene_->cast ? scene_->cast(from, to, radius) : std::nullopt;
    if (!has_shapes_) return nearest;
    const std::optional<runtime_hit> found = shapes_.geometry({setting_.up, radius}).cast(from, to);
    if (found && replaces(*found, nearest)) nearest = found;
    return nearest;
  }

  [[nodiscard]] detail::fault fault() const { return shapes_.geometry(setting_).fault<double>(); }

 private:
  const runtime_world* scene_;
  chosen_shapes shapes_;
  cast_setting setting_;
  bool has_shapes_;
};

/// `use(world)`, with whichever of the two serves `scene`.
template <class Use>
auto with_world(const runtime_world& scene, const cast_setting& shot, const Use& use) {
  return scene.cast ? use(chosen_cast{scene, shot}) : use(chosen_shapes{scene});
}

}  // namespace arcshot::detail
