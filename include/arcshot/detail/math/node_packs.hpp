// Work on a panel's nodes one register at a time. A long formula then keeps its values in registers, where
// one on all the nodes at once would store each of them.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <type_traits>

#include "collocation.hpp"

namespace arcshot::detail {

/// A number at as many nodes as one register holds. In lanes of separate problems, that is one node.
template <real Real>
using node_pack = node_values<packing_of<Real>, packing_of<Real>::width>;

template <real Real>
inline constexpr std::size_t pack_count = node_count / packing_of<Real>::width;

/// The value at one node of a pack, at all of them.
template <class Packing>
ARCSHOT_INLINE node_values<Packing, Packing::width> repeated(
    const node_values<Packing, Packing::width>& values, std::size_t node) {
  return values[node];
}

template <class Packing, class Pack = node_values<Packing, Packing::width>>
ARCSHOT_INLINE vec3<Pack> repeated(const vec3<node_values<Packing, Packing::width>>& values,
                                   std::size_t node) {
  return {values.x[node], values.y[node], values.z[node]};
}

/// The sum over the nodes of `weight(node)` times the value there, in the order of the product of a
/// `node_matrix`.
template <class Value, std::size_t Packs, std::invocable<std::size_t> Weight>
ARCSHOT_INLINE Value weighted_sum(const std::array<Value, Packs>& values, Weight weight) {
  constexpr std::size_t width = node_count / Packs;
  const auto term = [&](std::size_t j)
                        ARCSHOT_INLINE_LAMBDA { return repeated(values[j / width], j % width) * weight(j); };
  return ((term(0) + term(1)) + (term(2) + term(3))) + ((term(4) + term(5)) + (term(6) + term(7)));
}

template <class Value>
struct pack_in : std::type_identity<Value> {};
template <real Pack>
struct pack_in<vec3<Pack>> : std::type_identity<Pack> {};

/// One pack of the product of a matrix and the values at all the nodes.
template <class Value, std::size_t Packs>
ARCSHOT_INLINE Value product(const node_matrix& matrix, const std::array<Value, Packs>& values,
                             std::size_t pack) {
  return weighted_sum(values, [&](std::size_t j) ARCSHOT_INLINE_LAMBDA {
    return typename pack_in<Value>::type{matrix[j], pack};
  });
}

}  // namespace arcshot::detail
