// A pool with its memory, and a record of its events.
#pragma once

#include <doctest/doctest.h>

#include <arcshot/arcshot.hpp>
#include <cstddef>
#include <optional>
#include <vector>

#include "support/random.hpp"

namespace pool_tests {

using namespace arcshot;
using vec = vec3<double>;
using pool_hit = projectile_hit<int>;

struct range {
  explicit range(std::size_t capacity = 64)
      : memory(projectile_pool<int>::bytes_for(capacity)), pool{memory} {}

  std::vector<std::byte> memory;
  projectile_pool<int> pool;
};

inline std::optional<hit<>> open_air(vec /*from*/, vec /*to*/) { return std::nullopt; }

/// It flies straight, at a steady speed.
inline const projectile_type beam{solver{weapon<>{.gravity_coefficient = 0}}};
inline const projectile_type stone{solver{weapon<>{}}};
inline constexpr double gravity = 9.80665;

/// Frames of 1 to 50 ms, which add up to `seconds`.
inline std::vector<double> uneven_frames(support::random& draw, double seconds) {
  std::vector<double> frames;
  for (; seconds > 0; seconds -= frames.back())
    frames.push_back(std::fmin(draw.log_uniform(0.001, 0.05), seconds));
  return frames;
}

}  // namespace pool_tests
