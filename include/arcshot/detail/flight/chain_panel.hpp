// One panel of a `panel_chain`: the equations of panel.hpp, with W and E running on from the launch, and with
// the sensitivities that carry its nodes to another launch and to other times.
#pragma once

#include <array>
#include <cstddef>

#include "../math/node_packs.hpp"
#include "panel.hpp"

namespace arcshot::detail {

/// What the panels of one flight share. The first two must outlive it.
template <real Real, force Force>
struct chain_flight {
  using pack = node_pack<Real>;

  const motion* law;
  const Force* push;
  Real usual_friction;  ///< About that of all the flight's forces.
  Real per_speed;       ///< One over the launch speed, with the `boost`.
  vec3<Real> inherited_velocity;
  basic_departure<Real> start;

  [[nodiscard]] ARCSHOT_INLINE vec3<pack> gravity() const {
    return vec_cast<pack>(law->rise * -law->gravity);
  }

  /// The weapon's own force, at states in the frame of the air.
  [[nodiscard]] ARCSHOT_INLINE vec3<pack> own(const vec3<pack>& position, const vec3<pack>& u,
                                              const pack& time) const {
    vec3<pack> wind = vec_cast<pack>(law->wind);
    return force_at_nodes(
        *push, start, state<pack>{position + (vec_cast<pack>(start.muzzle) + wind * time), u + wind}, time);
  }
};

/// Positions and velocities are in the frame of the air, from the muzzle.
template <real Real>
struct chain_panel {
  using pack = node_pack<Real>;
  static constexpr std::size_t packs = pack_count<Real>;
  static constexpr std::size_t last = pack::count - 1;  ///< Of a pack's nodes.
  using numbers = std::array<pack, packs>;
  using vectors = std::array<vec3<pack>, packs>;

  /// From the launch up to the start of a panel. Each is the same at all of a pack's nodes.
  struct integrals {
    pack e;
    pack h;  ///< Of E.
    vec3<pack> w;
    vec3<pack> position;
    pack position_sensitivity;
  };

  struct path_pack {
    pack e;
    vec3<pack> u;
    vec3<pack> position;
  };

  struct node_data : path_pack {
    // From `evaluate`.
    pack per_squared;  ///< 1 / |u|^2
    pack rate;         ///< k |u|
    vec3<pack> rest;   ///< f, less gravity
    // From `integrate`.
    pack e_rate;
    vec3<pack> acceleration;
    /// The part of u that turns with the barrel, over the launch speed: all but what gravity and the
    /// inherited velocity give.
    vec3<pack> turning;
    pack position_sensitivity;
  };

  std::array<node_data, packs> nodes;
  Real begin;
  Real end;
  Real boundary;       ///< Where it ends if the flight lasts that long.
  Real corner;         ///< The air speed that the boundary follows, or 0.
  mask<Real> is_drag;  ///< From `evaluate`: whether k can stand for all of the force along u.

  [[nodiscard]] ARCSHOT_INLINE state<Real> last_state() const {
    return {at_node(nodes.back().position, last), at_node(nodes.back().u, last)};
  }

  /// Moves the nodes, to first order, to the times from `start` to `finish`, and to a launch that differs by
  /// `change` from that along `axis`.
  ARCSHOT_INLINE void carry(const vec3<pack>& axis, const vec3<pack>& change, Real start, Real finish) {
    constexpr double least_e = 0.1;  // so that a long step back leaves it positive
    const Real delay = start - begin;
    for (std::size_t i = 0; i < packs; ++i) {
      node_data& at = nodes[i];
      pack wait = pack{lobatto_nodes, i} * (finish - end - delay) + delay;
      pack half_time = (pack{lobatto_nodes, i} * (end - begin) + begin) * 0.5;
      vec3<pack> gain = at.acceleration * wait;
      // What lift has added across the barrel turns back along it.
      pack setback = dot(change, at.turning);
      at.e = larger(at.e + at.e_rate * wait, least_e);
      at.position +=
          (at.u + gain * 0.5) * wait + change * at.position_sensitivity - axis * (setback * half_time);
      at.u = (at.u + gain) + change * dot(axis, at.turning) - axis * setback;
    }
    begin = start;
    end = finish;
  }

  /// Evaluates the force along the path.
  template <force Force>
  ARCSHOT_INLINE void evaluate(const chain_flight<Real, Force>& flight) {
    const Real duration = end - begin;
    pack margin{0.0};
    for (std::size_t i = 0; i < packs; ++i) {
      node_data& at = nodes[i];
      pack squared = length_squared(at.u);
      at.per_squared = 1.0 / (squared + 1e-100);
      pack plain_rate = sqrt(squared) * flight.law->air_friction;
      vec3<pack> pushed =
          flight.own(at.position, at.u, times_inside(pack{lobatto_nodes, i}, begin, duration));
      pack speeding = dot(pushed, at.u) * at.per_squared;
      at.rate = plain_rate - speeding;
      at.rest = pushed - at.u * speeding;
      margin = smaller(margin, drag_margin(at.rate, pack{duration}));
    }
    is_drag = margin.is_positive();
    if (all(is_drag)) return;
    for (node_data& at : nodes) {
      pack usual = select(is_drag, at.rate, length(at.u) * flight.usual_friction);
      at.rest += at.u * (usual - at.rate);
      at.rate = usual;
    }
  }

  /// Integrates the path anew, and moves `from` on to its end.
  template <force Force>
  ARCSHOT_INLINE void integrate(const chain_flight<Real, Force>& flight, integrals& from) {
    constexpr const node_matrix& running = change_in_derivative<lobatto_nodes, -1>;
    const motion& law = *flight.law;
    const Real duration = end - begin;
    vec3<pack> gravity = flight.gravity();
    // The gains are derivatives by the share of the panel.
    numbers h_gain, e_gain, sensitivity_gain;
    vectors w_gain, w, position_gain;
    for (std::size_t i = 0; i < packs; ++i) {
      const node_data& at = nodes[i];
      h_gain[i] = at.e * duration;
      w_gain[i] = (at.rest + gravity) * h_gain[i];
    }
    numbers stretch, h;
    for (std::size_t i = 0; i < packs; ++i) {
      node_data& at = nodes[i];
      w[i] = from.w + product(running, w_gain, i);
      // |W| / |u|. W has hardly turned since the last round, which spares the root of its length.
      stretch[i] = dot(at.u, w[i]) * at.per_squared;
      at.e_rate = at.rate * stretch[i] + at.e * law.linear_drag;
      e_gain[i] = at.e_rate * duration;
    }
    // W once more, with the new E. What is left beside a drag is taken for a lift, which turns as W has
    // turned.
    numbers per_e;
    for (std::size_t i = 0; i < packs; ++i) {
      node_data& at = nodes[i];
      at.e = product(running, e_gain, i) + from.e;
      per_e[i] = 1.0 / at.e;
      pack of_rest = select(is_drag, stretch[i], at.e);
      pack of_u = select(is_drag, dot(at.rest, w[i]) * at.per_squared, pack{0.0});
      w_gain[i] = (at.rest * of_rest - at.u * of_u + gravity * at.e) * duration;
      h[i] = product(running, h_gain, i) + from.h;
      at.turning =
          (w[i] - vec_cast<pack>(flight.inherited_velocity) - gravity * h[i]) * (per_e[i] * flight.per_speed);
      sensitivity_gain[i] = dot(at.turning, vec_cast<pack>(flight.start.axis * duration));
    }
    for (std::size_t i = 0; i < packs; ++i) {
      node_data& at = nodes[i];
      w[i] = from.w + product(running, w_gain, i);
      at.u = w[i] * per_e[i];
      position_gain[i] = w[i] * (per_e[i] * duration);
      at.acceleration = at.rest + gravity - at.u * (at.e_rate * per_e[i]);
      at.position_sensitivity = product(running, sensitivity_gain, i) + from.position_sensitivity;
    }
    for (std::size_t i = 0; i < packs; ++i)
      nodes[i].position = from.position + product(running, position_gain, i);
    const node_data& at = nodes.back();
    from = {repeated(at.e, last), repeated(h.back(), last), repeated(w.back(), last),
            repeated(at.position, last), repeated(at.position_sensitivity, last)};
  }

  /// What `by_gauss` finds.
  struct gauss_flight {
    state<Real> end;
    Real most_squared;  ///< Of the difference in u from the path, at any node.
  };

  /// Where the forces along the path take a shot from `start`, if they are integrated at the Gauss nodes
  /// instead.
  template <force Force>
  [[nodiscard]] ARCSHOT_INLINE gauss_flight by_gauss(const chain_flight<Real, Force>& flight,
                                                     const state<Real>& start) const {
    constexpr const node_matrix& running = change_in_derivative<gauss_nodes, -1>;
    const motion& law = *flight.law;
    const Real duration = end - begin;
    polynomials path{nodes};
    numbers per_e;
    vectors w_gain, u;
    for (std::size_t i = 0; i < packs; ++i) {
      path_pack at = path.at([i](std::size_t j) ARCSHOT_INLINE_LAMBDA {
        return pack{interpolation<lobatto_nodes, gauss_nodes>[j], i};
      });
      vec3<pack> plain = flight.gravity() - at.u * (length(at.u) * law.air_friction + law.linear_drag);
      vec3<pack> whole =
          plain + flight.own(at.position, at.u, times_inside(pack{gauss_nodes, i}, begin, duration));
      w_gain[i] =
          whole * (at.e * duration) + at.u * product(interpolation<lobatto_nodes, gauss_nodes, 1>, path.e, i);
      per_e[i] = 1.0 / at.e;
      u[i] = at.u;
    }
    pack most{0.0};
    for (std::size_t i = 0; i < packs; ++i) {
      vec3<pack> flown =
          (vec_cast<pack>(start.velocity * nodes[0].e[0]) + product(running, w_gain, i)) * per_e[i];
      most = larger(most, length_squared(flown - u[i]));
      u[i] = flown;
    }
    return {
        {start.position + at_node(product(running, u, packs - 1), last) * duration, at_node(u.back(), last)},
        most.greatest()};
  }

  /// Keeps the part of the path between two shares of its duration.
  ARCSHOT_NOINLINE void narrow(Real first, Real second) {
    polynomials path{nodes};
    for (std::size_t i = 0; i < packs; ++i) {
      std::array<pack, node_count> weights =
          lobatto_weights_at(pack{lobatto_nodes, i} * (second - first) + first);
      static_cast<path_pack&>(nodes[i]) =
          path.at([&](std::size_t j) ARCSHOT_INLINE_LAMBDA { return weights[j]; });
    }
  }

 private:
  /// The path between the nodes. W is much closer to a polynomial than u is.
  struct polynomials {
    numbers e;
    vectors w;
    vectors position;

    ARCSHOT_INLINE explicit polynomials(const std::array<node_data, packs>& path) {
      for (std::size_t i = 0; i < packs; ++i)
        e[i] = path[i].e, w[i] = path[i].u * path[i].e, position[i] = path[i].position;
    }

    [[nodiscard]] ARCSHOT_INLINE path_pack at(const auto& weight) const {
      pack other = weighted_sum(e, weight);
      return {other, weighted_sum(w, weight) / other, weighted_sum(position, weight)};
    }
  };
};

}  // namespace arcshot::detail
