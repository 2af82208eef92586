// Python's `Heightmap` and `MapSurface`.
#pragma once

#include <arcshot/ext/terrain/terrain.hpp>
#include <arcshot/gunnery/map_surface.hpp>
#include <utility>

namespace arcshot::python {

/// It owns its heights, so that no other thread can change them during a call.
struct owned_heightmap {
  terrain map;
  heightmap<float> view;

  explicit owned_heightmap(terrain read) : map{std::move(read)}, view{map.view()} {}
  owned_heightmap(const owned_heightmap&) = delete;
  owned_heightmap(owned_heightmap&&) = default;  // A vector keeps its memory when it moves.
};

using surface = map_surface<float>;

}  // namespace arcshot::python
