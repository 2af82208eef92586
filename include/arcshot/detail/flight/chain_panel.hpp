// One panel of a `panel_chain`: the equations of panel.hpp, with W and E running on from the launch, and with
// the sensitivities that carry its nodes to another launch and to other times.
#pragma once

#include <cstddef>

#include "panel.hpp"

namespace arcshot::detail {

/// What the panels of one flight share. The first two must outlive it.
template <real Real, force Force>
struct chain_flight {
  const motion* law;
  const Force* push;
  Real usual_friction;  ///< About that of all the flight's forces.
  Real per_speed;       ///< One over the launch speed, with the `boost`.
  basic_departure<Real> start;
};

/// Positions and velocities are in the frame of the air, from the muzzle.
template <real Real>
struct chain_panel {
  using values = nodes_of<Real>;
  static constexpr std::size_t last = node_count - 1;

  struct node_path {
    values e;
    vec3<values> u;
    vec3<values> position;

    /// At other nodes. W is much closer to a polynomial than u is.
    [[nodiscard]] ARCSHOT_INLINE node_path at(const auto& weights) const {
      values other = weights * e;
      return {other, (weights * (u * e)) / other, weights * position};
    }
  };

  /// From the launch up to some time.
  struct integrals {
    Real time;
    Real e;
    vec3<Real> w;
    vec3<Real> position;
    Real turning;  ///< The share of a sideways change in the launch that W has. Thrust turns with the barrel.
    Real position_sensitivity;
  };

  node_path path;
  integrals from;
  Real end;
  Real boundary;  ///< Where it ends if the flight lasts that long.
  Real corner;    ///< The air speed that the boundary follows, or 0.
  values e_rate;
  vec3<values> acceleration;
  values velocity_sensitivity;
  values position_sensitivity;

  [[nodiscard]] ARCSHOT_INLINE state<Real> last_state() const {
    return {at_node(path.position, last), at_node(path.u, last)};
  }

  /// Moves the nodes, to first order, to a launch that differs by `change` and to the times from `start` to
  /// `finish`.
  ARCSHOT_INLINE void carry(const vec3<values>& change, Real start, Real finish) {
    constexpr double least_e = 0.1;  // so that a long step back leaves it positive
    const Real delay = start - from.time;
    values wait = values{lobatto_nodes} * (finish - end - delay) + delay;
    vec3<values> gain = acceleration * wait;
    path.e = larger(path.e + e_rate * wait, least_e);
    path.position += (path.u + gain * 0.5) * wait + change * position_sensitivity;
    path.u += gain + change * velocity_sensitivity;
    from.time = start;
    end = finish;
  }

  /// Evaluates the force along the path, and integrates the path anew.
  template <const node_row& Nodes, force Force>
  ARCSHOT_INLINE integrals iterate(const chain_flight<Real, Force>& flight) {
    constexpr const node_matrix& running = change_in_derivative<Nodes, -1>;
    const motion& law = *flight.law;
    const Real duration = end - from.time;
    values time = times_inside<Nodes>(from.time, duration);
    vec3<values> wind = vec_cast<values>(law.wind);
    vec3<values> pushed = force_at_nodes(
        *flight.push, flight.start,
        state<values>{path.position + (vec_cast<values>(flight.start.muzzle) + wind * time), path.u + wind},
        time);

    values speed = length(path.u);
    values per_speed = 1.0 / (speed + 1e-100);
    vec3<values> along = path.u * per_speed;
    values k = friction_or_usual(law.air_friction - dot(pushed, along * square(per_speed)), speed, duration,
                                 flight.usual_friction);
    vec3<values> rest = pushed + path.u * ((k - law.air_friction) * speed);
    vec3<values> f = rest + vec_cast<values>(law.rise * -law.gravity);

    values weight = path.e * duration;
    vec3<values> w = vec_cast<values>(from.w) + running * (f * weight);
    values turning =
        running * (dot(rest, vec_cast<values>(flight.start.axis * flight.per_speed)) * weight) + from.turning;
    // W has hardly turned since the last round, which spares the root of its length.
    e_rate = dot(along * k, w) + path.e * law.linear_drag;
    path.e = running * (e_rate * duration) + from.e;
    values per_e = 1.0 / path.e;
    path.u = w * per_e;
    path.position = vec_cast<values>(from.position) + running * ((w * duration) * per_e);
    acceleration = f - path.u * (e_rate * per_e);
    velocity_sensitivity = turning * per_e;
    position_sensitivity = running * ((turning * duration) * per_e) + from.position_sensitivity;
    return {end,
            path.e[last],
            at_node(w, last),
            at_node(path.position, last),
            turning[last],
            position_sensitivity[last]};
  }

  /// How iterating at the Gauss nodes instead moves its end. It starts from `so_far`, and moves that on.
  template <force Force>
  ARCSHOT_INLINE state<Real> gap_by_gauss(const chain_flight<Real, Force>& flight, integrals& so_far) const {
    chain_panel other;
    other.path = path.at(interpolation<lobatto_nodes, gauss_nodes>);
    other.from = so_far;
    other.end = end;
    so_far = other.iterate<gauss_nodes>(flight);
    return {at_node(other.path.position - path.position, last), at_node(other.path.u - path.u, last)};
  }

  /// Keeps the part of the path between two shares of its duration.
  ARCSHOT_NOINLINE void narrow(Real first, Real second) {
    path = path.at(lobatto_weights_at(values{lobatto_nodes} * (second - first) + first));
  }
};

}  // namespace arcshot::detail
