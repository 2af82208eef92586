// Moving numbers between SIMD lanes and memory.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <span>
#include <utility>

#include "../../vec3.hpp"

namespace arcshot::detail {

/// One number of each lane, in memory.
template <class Lanes>
struct lane_array {
  alignas(Lanes) std::array<typename Lanes::value_type, Lanes::size> values;

  explicit lane_array(Lanes lanes) { lanes.store_aligned(values.data()); }
};

template <class Lanes>
struct lane_vectors {
  lane_array<Lanes> x, y, z;

  explicit lane_vectors(const vec3<Lanes>& lanes) : x{lanes.x}, y{lanes.y}, z{lanes.z} {}
  [[nodiscard]] vec3<typename Lanes::value_type> get(std::size_t lane) const {
    return {x.values[lane], y.values[lane], z.values[lane]};
  }
};

/// `read(item)` in each lane; the last item fills those that are left. Going through memory would stall.
template <class Lanes, class Item, std::invocable<const Item&> Read, std::size_t... Lane>
ARCSHOT_INLINE Lanes lanes_of(std::span<const Item> items, Read read, std::index_sequence<Lane...> /*all*/) {
  return Lanes{read(items[(std::min)(Lane, items.size() - 1)])...};
}

}  // namespace arcshot::detail
