// A stretch of a flight as one polynomial, which is small to keep and quick to look up at any time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "../math/collocation.hpp"

namespace arcshot::detail {

/// Its times count from the launch.
struct segment {
  static constexpr std::size_t degree = node_count;

  double start = 0;
  double end = 0;
  double per_duration = 0;  ///< 0 if it takes no time.
  double tick = 0;  ///< s between the corners of an engine's path, which is straight between them; or 0
  std::array<vec, degree + 1> terms;  ///< By powers of the share of the duration.
  vec end_velocity;  ///< The one to go on with, which for an engine is not that of the last straight line.

  /// It starts a flight.
  static segment at_point(double time, const state<double>& now) {
    return {time, time, 0, 0, {now.position}, now.velocity};
  }

  static segment straight(double time, double duration, const vec& from, const vec& along,
                          const vec& velocity) {
    return {time, time + duration, 1 / duration, 0, {from, along}, velocity};
  }

  /// The polynomial itself, at a share of the duration. Pairs of terms halve the chain of Horner's rule.
  [[nodiscard]] ARCSHOT_INLINE vec curve(double share) const {
    vec place = terms[degree];
    ARCSHOT_UNROLL
    for (std::size_t n = degree; n > 0; n -= 2)
      place = place * square(share) + (terms[n - 2] + terms[n - 1] * share);
    return place;
  }

  [[nodiscard]] ARCSHOT_INLINE vec slope(double share) const {
    vec change;
    ARCSHOT_UNROLL
    for (std::size_t n = degree; n > 0; n -= 2)
      change = change * square(share) +
               (terms[n - 1] * static_cast<double>(n - 1) + terms[n] * (static_cast<double>(n) * share));
    return change;
  }

  [[nodiscard]] ARCSHOT_INLINE vec position_at(double time) const {
    return tick > 0 ? on_tick(time - start).position : curve((time - start) * per_duration);
  }

  [[nodiscard]] ARCSHOT_INLINE state<double> at(double time) const {
    if (tick > 0) return on_tick(time - start);
    if (per_duration == 0) return {terms[0], end_velocity};
    const double share = (time - start) * per_duration;
    return {curve(share), slope(share) * per_duration};
  }

  /// How long a chord keeps within `sag`. `least_turning` is an acceleration that is taken to be across the
  /// path.
  [[nodiscard]] double straight_for(double sag, double least_turning) const {
    constexpr double safety = 1.25;  // for what lies between the samples
    double turning = least_turning;
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
      vec bend;
      for (std::size_t n = degree; n > 1; --n)
        bend = bend * share + terms[n] * static_cast<double>(n * (n - 1));
      const vec ahead = slope(share);
      turning = larger(turning, sqrt(length_squared(cross(bend, ahead)) / (length_squared(ahead) + 1e-100)) *
                                    square(per_duration));
    }
    const double squared = 8 * sag / (safety * turning + 1e-100);
    // A chord that is shorter than a tick may still cut a whole corner.
    return smaller(sqrt(squared), squared / (2 * tick + 1e-100));
  }

  /// Whether a polynomial that interpolates a smooth path is within `allowed` of it.
  [[nodiscard]] bool has_converged(double allowed) const {
    // The last Chebyshev coefficient is 2^-15 of the last term, and the error about a third of that.
    constexpr double error_share = 0x1p-15 / 3;
    return is_within(length_squared(terms.back()) * square(error_share), square(allowed));
  }

  /// Whether it is so unlike the cubic through its ends that a chord's ends would not tell how far it strays.
  /// It must start at the origin.
  [[nodiscard]] bool weaves(double allowed) const {
    constexpr double most_share = 1.0 / 40;  // of the ends' slopes: a fifth of a parabola's sag
    const vec ahead = normalized(curve(1));
    const vec first = cross(terms[1], ahead), last = cross(slope(1), ahead);
    const double most = most_share * (length(first) + length(last)) + allowed;
    for (std::size_t index = 1; index < degree; ++index) {
      const double s = static_cast<double>(index) / degree;
      if (length_squared(cross(curve(s), ahead) - (first * (1 - s) - last * s) * (s * (1 - s))) >
          square(most))
        return true;
    }
    return false;
  }

  /// No point of it is further than this from the line between its ends, since s - s^n <= (n - 1) / 4.
  [[nodiscard]] double most_astray() const {
    vec sum;
    ARCSHOT_UNROLL
    for (std::size_t n = 2; n <= degree; ++n)
      sum += vec{abs(terms[n].x), abs(terms[n].y), abs(terms[n].z)} * (static_cast<double>(n - 1) / 4);
    return sum.x + sum.y + sum.z;
  }

  [[nodiscard]] state<double> last_state() const { return {curve(1), end_velocity}; }

 private:
  /// A time on a corner belongs to the line that ends there.
  [[nodiscard]] state<double> on_tick(double wait) const {
    constexpr double rounding = 1e-6;  // of a tick
    const double per_tick = 1 / tick;
    const double before = static_cast<double>(static_cast<std::int64_t>(wait * per_tick - rounding)) * tick;
    const vec corner = curve(before * per_duration);
    const vec velocity = (curve((before + tick) * per_duration) - corner) * per_tick;
    return {corner + velocity * (wait - before), velocity};
  }
};

/// The matrix that takes values at the nodes `at` to the coefficients of their polynomial, by powers.
constexpr node_matrix power_matrix(const node_row& at) {
  node_matrix matrix{};
  for (std::size_t j = 0; j < node_count; ++j) {
    node_row& c = matrix[j];
    c[0] = 1;
    for (std::size_t other = 0; other < node_count; ++other)
      for (std::size_t n = node_count; other != j && n-- > 0;)
        c[n] = ((n > 0 ? c[n - 1] : 0) - at[other] * c[n]) / (at[j] - at[other]);
  }
  return matrix;
}

template <const node_row& Nodes>
alignas(64) inline constexpr node_matrix to_powers = power_matrix(Nodes);

/// The coefficients of the polynomial through `values`. The first value is set aside, so that a constant is
/// exact.
template <const node_row& Nodes, class Packing>
ARCSHOT_INLINE node_values<Packing> powers_of(const node_values<Packing>& values) {
  constexpr node_row first{1};
  return to_powers<Nodes> * (values - values[0]) + node_values<Packing>{first} * values[0];
}

}  // namespace arcshot::detail
