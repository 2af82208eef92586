// The hashes are the promise: a change to them breaks every recorded game. Build with -ffp-contract=off.
#pragma once

#include <arcshot/arcshot.hpp>
#include <bit>
#include <cstdint>

#include "support/random.hpp"

namespace lockstep {

/// A seeded number, made with no library function.
template <class T = double>
T draw_as(support::random& draw, double lowest, double highest) {
  return arcshot::detail::rounded<T>(draw.uniform(lowest, highest));
}

template <class T = double>
arcshot::vec3<T> draw_vector(support::random& draw, double size) {
  return {draw_as<T>(draw, -size, size), draw_as<T>(draw, -size, size), draw_as<T>(draw, -size, size)};
}

/// FNV-1a, a word at a time.
struct hash {
  std::uint64_t value = 0xCBF29CE484222325U;

  void add(double number) {
    value = (value ^ std::bit_cast<std::uint64_t>(number)) * 0x100000001B3U;
    value ^= value >> 32U;  // A product carries a difference only upward.
  }

  template <class T>
  void add(const arcshot::vec3<T>& vector) {
    add(vector.x, vector.y, vector.z);
  }

  template <class T>
  void add(const arcshot::firing_solution<T>& shot) {
    add(shot.velocity, shot.time, shot.impact_velocity, shot.elevation().radians(), shot.heading().radians());
  }

  template <class First, class Second, class... Rest>
  void add(const First& first, const Second& second, const Rest&... rest) {
    add(first);
    add(second);
    (add(rest), ...);
  }
};

}  // namespace lockstep
