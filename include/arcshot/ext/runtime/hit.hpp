// What a `runtime_world` reports.
#pragma once

#include <cstdint>

#include "../../hit.hpp"

namespace arcshot {

enum class world_part : std::uint8_t { cast, plane, sphere, box, heightmap };

struct runtime_hit {
  double fraction = 0;  ///< Of the way along the segment, from 0 to 1.
  vec3<double> normal;  ///< Of the surface. It may have any length, and face either way.
  /// What was hit: an index into the list that `part` names, or any number that the caller's cast gave.
  std::int64_t id = 0;
  world_part part = world_part::cast;
};

using runtime_impact = impact<double, runtime_hit>;

}  // namespace arcshot
