// Eight-point Gauss-Legendre quadrature from 0 to 1, and running integrals on the same nodes.
#pragma once

#include <array>
#include <cstddef>

#include "lanes.hpp"

namespace arcshot::detail::gauss {

inline constexpr std::size_t count = 8;
using row = std::array<double, count>;

/// The roots of the Legendre polynomial of degree 8, moved to 0..1.
inline constexpr row nodes{0.019855071751231884, 0.10166676129318664, 0.2372337950418355,
                           0.40828267875217511,  0.59171732124782495, 0.7627662049581645,
                           0.89833323870681336,  0.98014492824876809};
inline constexpr row weights{0.050614268145188129, 0.11119051722668724, 0.15685332293894363,
                             0.181341891689181,    0.181341891689181,   0.15685332293894363,
                             0.11119051722668724,  0.050614268145188129};

/// The polynomial that is 1 at node `one` and 0 at the other nodes.
constexpr double lagrange(std::size_t one, double at) {
  double product = 1;
  const double* const node = nodes.data();
  for (std::size_t other = 0; other < count; ++other)
    if (other != one) product *= (at - node[other]) / (node[one] - node[other]);
  return product;
}

/// The integral from 0 to node i is the sum over j of running_weights[j][i] * weights[j] * (the value at node
/// j). An integrand that uses such running integrals still comes out to order 16, as in Gauss collocation.
inline constexpr std::array<row, count> running_weights = [] {
  std::array<row, count> table{};
  for (std::size_t j = 0; j < count; ++j)
    for (std::size_t i = 0; i < count; ++i)
      for (std::size_t k = 0; k < count; ++k)
        table[j][i] += nodes[i] * weights[k] * lagrange(j, nodes[i] * nodes[k]) / weights[j];
  return table;
}();

/// Sums over a value at each node, held in as few packs as the machine allows.
template <real Real, class Packing = packing_of<Real>>
struct rule : Packing {
  using pack = typename Packing::pack;
  static constexpr std::size_t packs = count / Packing::width;
  using at_nodes = std::array<pack, packs>;

  ARCSHOT_INLINE static pack node(std::size_t i) { return Packing::load(&nodes[i * Packing::width]); }
  ARCSHOT_INLINE static pack weight(std::size_t i) { return Packing::load(&weights[i * Packing::width]); }

  /// The integral, from each node's value times its weight.
  ARCSHOT_INLINE static Real total(const at_nodes& parts) { return sum_of_eight<Packing>(parts.data()); }

  /// `start` plus the integral up to each node, from the same.
  ARCSHOT_INLINE static at_nodes running(Real start, const at_nodes& parts) {
    at_nodes sums;
    ARCSHOT_UNROLL
    for (std::size_t i = 0; i < packs; ++i)
      sums[i] = (Packing::spread(start) + term(parts, i, 0) + term(parts, i, 1) + term(parts, i, 2) +
                 term(parts, i, 3)) +
                (term(parts, i, 4) + term(parts, i, 5) + term(parts, i, 6) + term(parts, i, 7));
    return sums;
  }

 private:
  ARCSHOT_INLINE static pack term(const at_nodes& parts, std::size_t i, std::size_t j) {
    return Packing::load(&running_weights[j][i * Packing::width]) *
           Packing::spread(Packing::element(parts[j / Packing::width], j % Packing::width));
  }
};

}  // namespace arcshot::detail::gauss
