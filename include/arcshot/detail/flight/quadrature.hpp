// A flight with drag as a few integrals, with no stepping.
//
// Drag only scales the air velocity, so there are scalars E(t) and H(t) with
//
//     v = (U + g H) / E,    dH/dt = E,    dE/dt = (k |v| + c) E,
//
// where U is the launch velocity, g the gravity vector, k the air friction and c the linear drag. Take H as
// the variable and let Q = E^2. Then
//
//     Q = 1 + integral of 2 k |U + g H| + 2 c E,
//     t = integral of 1 / E,    A = integral of 1 / Q,    B = integral of H / Q,    position = U A + g B.
//
// Without c these are plain integrals; with it, Q is iterated. They hold for vertical shots and for no
// gravity, need no exp or log, and their nodes do not wait for each other as Runge-Kutta stages do.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "../math/gauss.hpp"
#include "motion.hpp"

namespace arcshot::detail {

/// How long one panel of nodes may be, for a given error. The error goes with rho^-16, where rho describes
/// the largest ellipse around the panel that holds no singularity of the integrand. Over a whole flight it is
/// about rho^-16 of the path's length, and at worst eight times that.
struct panel_limits {
  double relative_error;  ///< rho^-16
  double growth;          ///< Q has a zero behind the panel, so it may grow by twice this share at most.
  double ellipse;         ///< |U + g H| has branch points beside the apex: (rho + 1 / rho) / 2.
  double branch;          ///< 2 / (ellipse^2 - 1)
  double shortest;        ///< Times E / sqrt(k g): a panel this short may cross the kink of a vertical shot.
};

/// For errors of 2^0 to 2^-50. It is a table, because the roots that give rho would take a fifth of an aim's
/// time.
inline constexpr auto limits_by_bits = [] {
  constexpr double sixteenth_root_of_two = 1.0442737824274138;
  std::array<panel_limits, 51> rows{};
  double rho = 1;
  for (std::size_t bits = 1; bits < rows.size(); ++bits) {
    rho *= sixteenth_root_of_two;
    const double root_of_error = 1 / square(square(square(rho)));
    const double ellipse = (rho + 1 / rho) / 2;
    rows[bits] = {square(root_of_error), (square(square((rho + 1) / (rho - 1))) - 1) / 2, ellipse,
                  2 / (square(ellipse) - 1), 10 * root_of_error};
  }
  return rows;
}();

/// For a flight that only corrects a guess. It is the fastest for the mortar benchmark.
inline constexpr const panel_limits& rough_limits = limits_by_bits[11];

inline const panel_limits& limits_for(double relative_error) {
  constexpr std::size_t coarsest = 21;  // an error of 2^-21
  constexpr std::size_t finest = limits_by_bits.size() - 1;
  constexpr std::size_t bias = 1023;
  const auto exponent = static_cast<std::size_t>(std::bit_cast<std::uint64_t>(relative_error) >> 52U);
  if (exponent > bias - coarsest) return limits_by_bits[coarsest];
  return limits_by_bits[exponent < bias - finest ? finest : bias - exponent];
}

/// A quantity and its derivatives by the launch's level speed^2 / 2, and by its rising speed.
template <class Number>
struct with_derivatives {
  Number value;
  Number by_level;
  Number by_rise;
};

/// One flight's integrals up to some H. The symbols are those at the top of this file.
template <real Real, class Rule = gauss::rule<Real>>
class quadrature {
  using pack = typename Rule::pack;
  using at_nodes = typename Rule::at_nodes;
  static constexpr std::size_t packs = Rule::packs;

 public:
  Real launch_rise;  ///< The rising part of U,
  vec3<Real> level;  ///< and the rest.
  Real level_squared;
  Real launch_speed;
  Real h = Real(0);
  Real e = Real(1);
  Real per_e = Real(1);  ///< 1 / E

  Real scaled_speed;  ///< |U + g H|
  with_derivatives<Real> q{Real(1), Real(0), Real(0)};
  with_derivatives<Real> t{Real(0), Real(0), Real(0)};
  with_derivatives<Real> a{Real(0), Real(0), Real(0)};
  with_derivatives<Real> b{Real(0), Real(0), Real(0)};

  ARCSHOT_INLINE quadrature(const still_air<Real>& law, const vec3<Real>& velocity)
      : launch_rise{dot(velocity, law.rise)}, level{velocity - law.rise * launch_rise}, law_{law} {
    const Real speed_squared = length_squared(velocity);
    // Never quite zero, because the slopes divide by the speed.
    level_squared = larger(speed_squared - square(launch_rise), Real(1e-20F) * speed_squared + Real(1e-30F));
    launch_speed = scaled_speed = sqrt(speed_squared);
  }

  /// dE/dt
  [[nodiscard]] Real e_rate() const { return law_.air_friction * scaled_speed + law_.linear_drag * e; }

  /// The most that the next panel may add to H.
  [[nodiscard]] ARCSHOT_INLINE Real longest_panel(const panel_limits& limits) const {
    const Real for_growth = constant<Real>(limits.growth) * q.value / (steepness() + Real(1e-30F));
    const Real for_apex = room_to_apex(limits) / (law_.gravity + Real(1e-30F));
    const Real shortest =
        constant<Real>(limits.shortest) * e / sqrt(law_.air_friction * law_.gravity + Real(1e-30F));
    return smaller(for_growth, larger(for_apex, shortest));
  }

  /// A quicker test, with no division, that a span is within that.
  [[nodiscard]] ARCSHOT_INLINE mask<Real> fits(Real span, const panel_limits& limits) const {
    return span * steepness() <= constant<Real>(limits.growth) * q.value &&
           span * law_.gravity <= room_to_apex(limits);
  }

  /// Adds `span` to H; it may be a little negative.
  ARCSHOT_NOINLINE void add_panel(Real span, const panel_limits& limits) {
    add_panel(span, Real(2) * span / (e + sqrt(larger(q.value + Real(2) * e_rate() * span, Real(0)))),
              limits);
  }

  /// The same, knowing about how many seconds the panel lasts. The nodes are spaced as if evenly in time,
  /// which moves the zero of Q away from them.
  ARCSHOT_INLINE void add_panel(Real span, Real duration, const panel_limits& limits) {
    const Real linear = e * duration;
    const pack first = Rule::spread(linear);
    const pack second = Rule::spread(span - linear);
    const pack twice_k = Rule::spread(Real(2) * law_.air_friction);
    at_nodes hs, weights;
    with_derivatives<at_nodes> gains;  // of Q, over each node's share of the panel
    ARCSHOT_UNROLL
    for (std::size_t i = 0; i < packs; ++i) {
      const pack node = Rule::node(i);
      hs[i] = Rule::spread(h) + (first + second * node) * node;
      weights[i] = (first + second * (node + node)) * Rule::weight(i);
      const pack rising = Rule::spread(launch_rise) - Rule::spread(law_.gravity) * hs[i];
      const pack speed = Rule::root(Rule::spread(level_squared) + rising * rising);
      gains.value[i] = twice_k * weights[i] * speed;
      gains.by_level[i] = twice_k * weights[i] / speed;
      gains.by_rise[i] = gains.by_level[i] * rising;
    }
    if (any(law_.linear_drag > Real(0))) [[unlikely]]
      gains = with_linear_drag(*this, gains, hs, weights, constant<Real>(limits.relative_error));
    const with_derivatives<at_nodes> qs = running_q(gains);
    h += span;
    scaled_speed = sqrt(level_squared + square(launch_rise - law_.gravity * h));
    q = {q.value + Rule::total(gains.value), q.by_level + Rule::total(gains.by_level),
         q.by_rise + Rule::total(gains.by_rise)};
    e = sqrt(q.value);
    per_e = e * (Real(1) / q.value);  // The division need not wait for the root.
    add_integrals(qs, hs, weights);
  }

 private:
  /// Linear drag counts for more: it makes a double zero of Q, and its iteration wants short panels.
  [[nodiscard]] ARCSHOT_INLINE Real steepness() const { return e_rate() + Real(3) * law_.linear_drag * e; }

  [[nodiscard]] ARCSHOT_INLINE Real room_to_apex(const panel_limits& limits) const {
    return constant<Real>(limits.branch) *
           (constant<Real>(limits.ellipse) * scaled_speed - (launch_rise - law_.gravity * h));
  }

  [[nodiscard]] ARCSHOT_INLINE with_derivatives<at_nodes> running_q(
      const with_derivatives<at_nodes>& gains) const {
    return {Rule::running(q.value, gains.value), Rule::running(q.by_level, gains.by_level),
            Rule::running(q.by_rise, gains.by_rise)};
  }

  /// Adds the 2 c E of Q's integrand, by Picard iteration.
  ARCSHOT_NOINLINE static with_derivatives<at_nodes> with_linear_drag(const quadrature from,
                                                                      const with_derivatives<at_nodes> plain,
                                                                      const at_nodes hs,
                                                                      const at_nodes weights,
                                                                      Real relative_error) {
    const pack c = Rule::spread(from.law_.linear_drag);
    with_derivatives<at_nodes> gains = plain;
    for (std::size_t i = 0; i < packs; ++i)  // exact if there is no air friction
      gains.value[i] += (c + c) * weights[i] * (Rule::spread(from.e) + c * (hs[i] - Rule::spread(from.h)));
    for (int round = 0; round < 40; ++round) {
      const Real before = Rule::total(gains.value);
      const with_derivatives<at_nodes> qs = from.running_q(gains);
      ARCSHOT_UNROLL
      for (std::size_t i = 0; i < packs; ++i) {
        const pack share = c * weights[i] / Rule::root(qs.value[i]);
        gains.value[i] = plain.value[i] + (share + share) * qs.value[i];
        gains.by_level[i] = plain.by_level[i] + share * qs.by_level[i];
        gains.by_rise[i] = plain.by_rise[i] + share * qs.by_rise[i];
      }
      if (round > 0 &&
          !any(abs(Rule::total(gains.value) - before) > relative_error * (from.q.value + before)))
        break;
    }
    return gains;
  }

  ARCSHOT_INLINE void add_integrals(const with_derivatives<at_nodes>& qs, const at_nodes& hs,
                                    const at_nodes& weights) {
    at_nodes per_q, for_t, for_a, for_b;
    ARCSHOT_UNROLL
    for (std::size_t i = 0; i < packs; ++i) {
      per_q[i] = Rule::spread(Real(1)) / qs.value[i];
      for_a[i] = weights[i] * per_q[i];
      for_b[i] = for_a[i] * hs[i];
      for_t[i] = for_a[i] * Rule::root(qs.value[i]);
    }
    add_integral(t, for_t, qs, per_q, Real(0.5F));
    add_integral(a, for_a, qs, per_q, Real(1));
    add_integral(b, for_b, qs, per_q, Real(1));
  }

  /// Adds up `parts` that go with Q^-power.
  ARCSHOT_INLINE static void add_integral(with_derivatives<Real>& sum, const at_nodes& parts,
                                          const with_derivatives<at_nodes>& qs, const at_nodes& per_q,
                                          Real power) {
    at_nodes by_level, by_rise;
    ARCSHOT_UNROLL
    for (std::size_t i = 0; i < packs; ++i) {
      by_level[i] = parts[i] * (qs.by_level[i] * per_q[i]);
      by_rise[i] = parts[i] * (qs.by_rise[i] * per_q[i]);
    }
    sum = {sum.value + Rule::total(parts), sum.by_level - power * Rule::total(by_level),
           sum.by_rise - power * Rule::total(by_rise)};
  }

  still_air<Real> law_;
};

}  // namespace arcshot::detail
