// Values at eight nodes from 0 to 1, and the running integrals of the polynomial through them.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>

#include "../../vec3.hpp"
#include "lanes.hpp"

namespace arcshot::detail {

inline constexpr std::size_t node_count = 8;
using node_row = std::array<double, node_count>;

// Runs a statement for each pack `i`. A loop over a single one would double the time of a Debug build.
#define ARCSHOT_FOR_EACH_PACK(...)            \
  if constexpr (packs == 1) {                 \
    constexpr std::size_t i = 0;              \
    __VA_ARGS__;                              \
  } else {                                    \
    ARCSHOT_UNROLL                            \
    for (std::size_t i = 0; i < packs; ++i) { \
      __VA_ARGS__;                            \
    }                                         \
  }

/// A number at each node, in as few registers as the machine allows. It is a `real`.
template <class Packing, std::size_t Count = node_count>
struct node_values {
  using value_type = double;
  using pack = typename Packing::pack;
  using number = decltype(Packing::sum(std::declval<pack>()));  ///< `double`, or lanes of separate problems
  static constexpr std::size_t count = Count;
  static constexpr std::size_t packs = Count / Packing::width;
  pack parts[packs];  // NOLINT(*-avoid-c-arrays): in a Debug build, std::array costs two calls for each use

  node_values() = default;
  ARCSHOT_INLINE node_values(double value) { ARCSHOT_FOR_EACH_PACK(parts[i] = Packing::spread(value)); }
  ARCSHOT_INLINE node_values(const number& value)
    requires(!scalar<number>)
  {
    for (pack& part : parts) part = value;
  }
  ARCSHOT_INLINE explicit node_values(const node_row& values, std::size_t first_pack = 0) {
    ARCSHOT_FOR_EACH_PACK(parts[i] = Packing::load(&values[(first_pack + i) * Packing::width]));
  }

  ARCSHOT_INLINE static node_values joined(const std::array<number, Count>& values) {
    node_values all;
    ARCSHOT_UNROLL
    for (std::size_t i = 0; i < packs; ++i) all.parts[i] = Packing::join(&values[i * Packing::width]);
    return all;
  }

  ARCSHOT_INLINE number operator[](std::size_t node) const {
    return Packing::element(parts[node / Packing::width], node % Packing::width);
  }

  /// The sum over the nodes.
  [[nodiscard]] ARCSHOT_INLINE number total() const {
    if constexpr (Count == node_count) {
      return sum_of_eight<Packing>(parts);
    } else {
      return Packing::sum(parts[0]);
    }
  }

  template <std::size_t First = 0, std::size_t Size = Count>
  [[nodiscard]] ARCSHOT_INLINE number greatest() const {
    if constexpr (Size == 1) {
      return (*this)[First];
    } else {
      return detail::larger(greatest<First, Size / 2>(), greatest<First + Size / 2, Size / 2>());
    }
  }

  /// Whether no value is negative or NaN.
  [[nodiscard]] ARCSHOT_INLINE mask<number> is_positive() const {
    return is_within(smaller(0.0, *this).total(), 0);
  }

// Defines a function of `a` and `b` by what it does to their packs `x` and `y`.
#define ARCSHOT_AT_EACH_NODE(name, formula)                                                      \
  ARCSHOT_INLINE friend node_values name(const node_values& a, const node_values& b) {           \
    node_values each;                                                                            \
    ARCSHOT_FOR_EACH_PACK(const pack x = a.parts[i], y = b.parts[i]; each.parts[i] = (formula)); \
    return each;                                                                                 \
  }
  ARCSHOT_AT_EACH_NODE(operator+, x + y)
  ARCSHOT_AT_EACH_NODE(operator-, x - y)
  ARCSHOT_AT_EACH_NODE(operator*, (x * y))
  ARCSHOT_AT_EACH_NODE(operator/, x / y)
  ARCSHOT_AT_EACH_NODE(smaller, Packing::choose(x < y, x, y))
  ARCSHOT_AT_EACH_NODE(larger, Packing::choose(x > y, x, y))
#undef ARCSHOT_AT_EACH_NODE

  ARCSHOT_INLINE friend node_values operator-(const node_values& a) { return a * -1.0; }
  ARCSHOT_INLINE friend node_values select(const mask<number>& condition, node_values yes,
                                           const node_values& no) {
    if constexpr (scalar<number>) {
      return condition ? yes : no;
    } else {
      for (std::size_t i = 0; i < packs; ++i)
        yes.parts[i] = Packing::choose(condition, yes.parts[i], no.parts[i]);
      return yes;
    }
  }
  ARCSHOT_INLINE friend node_values sqrt(node_values a) {
    ARCSHOT_UNROLL
    for (pack& part : a.parts) part = Packing::root(part);
    return a;
  }
};

#undef ARCSHOT_FOR_EACH_PACK

using nodes = node_values<double_packing>;

template <class Packing, std::size_t Count>
ARCSHOT_INLINE vec3<typename node_values<Packing>::number> at_node(
    const vec3<node_values<Packing, Count>>& values, std::size_t node) {
  return {values.x[node], values.y[node], values.z[node]};
}

/// From a vector at each node.
template <real Values>
ARCSHOT_INLINE vec3<Values> joined(const vec* each) {
  std::array<double, Values::count> x, y, z;
  ARCSHOT_UNROLL
  for (std::size_t i = 0; i < Values::count; ++i) x[i] = each[i].x, y[i] = each[i].y, z[i] = each[i].z;
  return {Values::joined(x), Values::joined(y), Values::joined(z)};
}

/// Column j holds what a 1 at node j, and 0 at the others, gives at each node.
using node_matrix = std::array<node_row, node_count>;

template <class Column, class Packing>
ARCSHOT_INLINE node_values<Packing> operator*(const std::array<Column, node_count>& matrix,
                                              const node_values<Packing>& values) {
  const auto term = [&](std::size_t j)
                        ARCSHOT_INLINE_LAMBDA { return node_values<Packing>{matrix[j]} * values[j]; };
  return ((term(0) + term(1)) + (term(2) + term(3))) + ((term(4) + term(5)) + (term(6) + term(7)));
}

template <class Column, class Packing>
ARCSHOT_INLINE vec3<node_values<Packing>> operator*(const std::array<Column, node_count>& matrix,
                                                    const vec3<node_values<Packing>>& values) {
  return {matrix * values.x, matrix * values.y, matrix * values.z};
}

/// Gauss-Lobatto nodes. They include both ends, and integrate to order 14.
inline constexpr node_row lobatto_nodes{0,
                                        0.0641299257451967,
                                        0.20414990928342885,
                                        0.39535039104876056,
                                        0.60464960895123944,
                                        0.79585009071657115,
                                        0.9358700742548033,
                                        1};

/// Seven Gauss-Legendre nodes, of the same order, and the end. One lies between each two Lobatto nodes, so
/// the two integrals differ by about their error, also across a jump.
inline constexpr node_row gauss_nodes{0.02544604382862074, 0.12923440720030278, 0.2970774243113014,  0.5,
                                      0.7029225756886986,  0.87076559279969722, 0.97455395617137926, 1};

/// The matrix that takes values at the nodes `from` to a derivative of their polynomial at the nodes `to`,
/// less that at 0 if `since_start`. An `order` of -1 is the integral.
constexpr node_matrix polynomial_matrix(const node_row& from, const node_row& to, int order,
                                        bool since_start) {
  node_matrix matrix{};
  for (std::size_t j = 0; j < node_count; ++j) {
    // Lagrange's polynomial, in powers of the distance from the middle.
    std::array<double, node_count + 1> coefficients{1};
    double* const c = coefficients.data();
    for (std::size_t other = 0; other < node_count; ++other) {
      if (other == j) continue;
      const double root = from[other] - 0.5, span = from[j] - from[other];
      for (std::size_t n = node_count; n-- > 0;) c[n] = ((n > 0 ? c[n - 1] : 0) - root * c[n]) / span;
    }
    for (std::size_t n = node_count; order < 0 && n > 0; --n) c[n] = c[n - 1] / static_cast<double>(n);
    for (int left = order; left > 0; --left)
      for (std::size_t n = 0; n < node_count; ++n) c[n] = c[n + 1] * static_cast<double>(n + 1);
    const auto value = [c](double at) {
      double sum = 0;
      for (std::size_t n = node_count + 1; n-- > 0;) sum = sum * (at - 0.5) + c[n];
      return sum;
    };
    const double start = since_start ? value(0) : 0;
    for (std::size_t i = 0; i < node_count; ++i) matrix[j][i] = value(to[i]) - start;
  }
  return matrix;
}

template <const node_row& Nodes, int Order>
alignas(64) inline constexpr node_matrix change_in_derivative = polynomial_matrix(Nodes, Nodes, Order, true);

template <const node_row& From, const node_row& To, int Order = 0>
alignas(64) inline constexpr node_matrix interpolation = polynomial_matrix(From, To, Order, false);

/// What each node counts for in the integral from 0 to 1.
template <const node_row& Nodes>
inline constexpr node_row integral_weights = [] {
  node_row row{};
  for (std::size_t i = 0; i < node_count; ++i) row[i] = change_in_derivative<Nodes, -1>[i].back();
  return row;
}();

/// The matrix of running sums over steps of `step`: p(0) step + p(step) step + ..., up to each node. By the
/// Euler-Maclaurin formula, which is exact for a polynomial and also holds between the steps.
template <const node_row& Nodes, class Values>
ARCSHOT_INLINE void running_sums(double step, node_matrix& matrix) {
  const double squared = step * step;
  ARCSHOT_UNROLL
  for (std::size_t j = 0; j < node_count; ++j) {
    const Values column =
        Values{change_in_derivative<Nodes, -1>[j]} - Values{change_in_derivative<Nodes, 0>[j]} * (step / 2) +
        Values{change_in_derivative<Nodes, 1>[j]} * (squared * (1. / 12)) -
        Values{change_in_derivative<Nodes, 3>[j]} * (squared * squared * (1. / 720)) +
        Values{change_in_derivative<Nodes, 5>[j]} * (squared * squared * squared * (1. / 30240));
    std::memcpy(matrix[j].data(), &column, sizeof column);
  }
}

/// What each Lobatto node's value counts for in the polynomial at `at`.
template <real Real>
ARCSHOT_INLINE std::array<Real, node_count> lobatto_weights_at(const Real& at) {
  static constexpr node_row scales = [] {
    node_row row{};
    for (std::size_t j = 0; j < node_count; ++j) {
      row[j] = 1;
      for (std::size_t other = 0; other < node_count; ++other)
        if (other != j) row[j] /= lobatto_nodes[j] - lobatto_nodes[other];
    }
    return row;
  }();
  std::array<Real, node_count> weights;
  Real before(1.0), after(1.0);
  ARCSHOT_UNROLL
  for (std::size_t j = 0; j < node_count; ++j) {
    weights[j] = before * Real(scales[j]);
    before = before * (at - Real(lobatto_nodes[j]));
  }
  ARCSHOT_UNROLL
  for (std::size_t j = 1; j <= node_count; ++j) {
    weights[node_count - j] = weights[node_count - j] * after;
    after = after * (at - Real(lobatto_nodes[node_count - j]));
  }
  return weights;
}

}  // namespace arcshot::detail
