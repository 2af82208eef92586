// One world type for a `runtime_solver`: the library's shapes and heightmaps, and the caller's cast.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "../../heightmap.hpp"
#include "../../obstacle.hpp"
#include "../../shapes.hpp"
#include "hit.hpp"

namespace arcshot {

/// Any of its parts may be empty. With a `cast`, all of them are searched to `cast_options::margin`; without
/// one, to a millimetre.
struct runtime_world {
  std::vector<plane<double>> planes{};
  std::vector<sphere<double>> spheres{};
  std::vector<box<double>> boxes{};
  std::vector<heightmap<float>> heightmaps{};  ///< Views: their samples must outlive the world.
  /// The first hit on a segment. `radius` is that of `cast_options`: 0 asks for a ray, and more for a sphere.
  std::function<std::optional<runtime_hit>(const vec3<double>& from, const vec3<double>& to, double radius)>
      cast{};
};

/// The first hit of one ray, or of a sphere of `radius`; `out_of_range` if there is none. A plane whose
/// normal was left out faces `up`, which heightmaps must have too.
result<runtime_hit> cast_through(const runtime_world& scene, const vec3<double>& from, const vec3<double>& to,
                                 double radius = 0, const vec3<double>& up = {0, 0, 1});

}  // namespace arcshot
