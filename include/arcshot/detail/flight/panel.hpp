// One stretch of a flight under any force, by collocation at eight nodes.
//
// At each node the acceleration is split into a drag along the air velocity u, -(k |u| + c) u, and the rest,
// f. With k and f held fixed, these are running integrals over the nodes:
//
//     u = W / E,    dW/dt = E f,    dE/dt = k |W| + c E,    W(0) = u(0),  E(0) = 1.
//
// Integrating them and evaluating the force anew take turns until nothing changes. Any k gives the same
// answer, and a good one gives it sooner. The nodes do not wait for each other, as Runge-Kutta stages do.
//
// An engine's ticks follow the same equations with sums in place of the integrals, so a panel costs the same
// for any number of ticks.
#pragma once

#include <concepts>
#include <cstddef>

#include "field.hpp"

namespace arcshot::detail {

/// How a state changes, in each second or as a mean over one tick.
struct node_rates {
  vec3<nodes> acceleration;
  vec3<nodes> lead;   ///< The rate of the position, less the velocity.
  nodes margin{0.0};  ///< Negative where the speed cap starts or stops acting.
};

/// Motion with no ticks. `tick_motion` has the same members.
template <force Force>
struct smooth_motion {
  field<Force> forces;

  static constexpr bool has_ticks = false;
  [[nodiscard]] static constexpr double step() { return 0; }
  [[nodiscard]] static constexpr bool has_cap() { return false; }
  [[nodiscard]] double linear_drag() const { return forces.law->linear_drag; }
  [[nodiscard]] static constexpr double turn_rate(const vec& /*velocity*/) { return 0; }
  [[nodiscard]] static constexpr double held_speed(const vec& /*velocity*/) { return 0; }

  /// `acceleration` is that of `forces`, at `velocity`.
  [[nodiscard]] ARCSHOT_INLINE static node_rates rates(const knot& /*from*/, const vec3<nodes>& /*velocity*/,
                                                       const vec3<nodes>& acceleration) {
    return {acceleration, {}};
  }
};

/// The symbols are those at the top of this file. What a panel holds is always a guess for its next use.
struct panel {
  nodes k;
  vec3<nodes> f;
  vec3<nodes> lead;
  nodes e;
  vec3<nodes> u;
  vec3<nodes> position;  ///< From the panel's start.
};

/// The times of a panel's nodes. Its ends lie just inside, on the right side of a switch time.
template <real Values, real Real>
ARCSHOT_INLINE Values times_inside(const Values& shares, Real start, Real duration, double elapsed = 0) {
  const Real inside = Real(1e-13) * (start + duration + Real(elapsed));
  return shares * larger(duration - inside - inside, Real(0)) + (start + inside);
}

/// Negative where `rate`, which is k |u|, is not that of a drag. No node of the panel may then use its k: one
/// that changed its formula between two nodes would have a corner.
template <real Values>
ARCSHOT_INLINE Values drag_margin(const Values& rate, const Values& duration) {
  // A force that would take a shot's speed this many times over in one panel is no drag, but one that goes on
  // acting when the shot is nearly still.
  constexpr double most_decay = 8;
  return smaller(rate, most_decay - rate * duration);
}

/// How far apart two states are, squared, if their velocities last so many seconds.
template <real Real>
ARCSHOT_INLINE Real squared_distance(const state<Real>& a, const state<Real>& b, Real lasts) {
  return length_squared(a.position - b.position) + length_squared(a.velocity - b.velocity) * square(lasts);
}

/// Works on panels that start at one knot and have one duration, at the nodes `Nodes`.
template <class Motion, const node_row& Nodes>
class panel_solver {
  static constexpr bool has_force = decltype(Motion::forces)::has_force;
  /// A node at the panel's start is the same in every iteration, which spares an eighth of the calls.
  static constexpr bool keeps_first = Nodes[0] == 0 && decltype(Motion::forces)::is_called_by_node;

 public:
  /// The first two must outlive this.
  ARCSHOT_INLINE panel_solver(const Motion& moves, const knot& from, double duration)
      : moves_{&moves}, from_{&from}, duration_{duration} {
    if constexpr (keeps_first)
      first_push_ = moves.forces.own(
          from.now, times_inside(nodes{Nodes}, from.time, duration, moves.forces.start.elapsed)[0]);
    if constexpr (Motion::has_ticks) running_sums<Nodes, nodes>(moves.step() / duration, sums_);
  }

  /// Starts from a flight with this air friction and no own force.
  [[nodiscard]] ARCSHOT_INLINE panel guess(double air_friction) const {
    const motion& law = *moves_->forces.law;
    const vec airflow = from_->now.velocity - law.wind;
    const double speed = length(airflow);
    const double rate = air_friction * speed + moves_->linear_drag();
    // E's Taylor series. A fall that gravity keeps up makes it grow exponentially.
    const double falling = larger(-dot(airflow, law.rise) / (speed + 1e-100), 0.0);
    const double second = air_friction * law.gravity * falling + moves_->linear_drag() * rate;
    const nodes time = nodes{Nodes} * duration_;
    const nodes e = 1.0 + time * (rate + time * (second / 2 + time * (second * rate / 6)));
    return {air_friction, vec_cast<nodes>(law.rise * -law.gravity), {}, e, {}, {}};
  }

  /// Updates E, u and the position.
  ARCSHOT_INLINE void integrate(panel& part) const {
    const vec& wind = moves_->forces.law->wind;
    const vec3<nodes> w =
        vec_cast<nodes>(from_->now.velocity - wind) + running(part.f * (part.e * duration_));
    part.e = running((part.k * duration_) * length(w) + part.e * (moves_->linear_drag() * duration_)) + 1.0;
    part.u = w / part.e;
    vec3<nodes> velocity = part.u + vec_cast<nodes>(wind);
    if constexpr (Motion::has_ticks) velocity += part.lead;
    part.position = running(velocity * nodes{duration_});
  }

  /// Updates k and f, and gives the rates that they stand for. Where the force is no drag, k is
  /// `usual_friction`.
  ARCSHOT_INLINE node_rates evaluate(panel& part, double usual_friction) const {
    const motion& law = *moves_->forces.law;
    vec3<nodes> velocity = part.u + vec_cast<nodes>(law.wind);
    const double cap = moves_->held_speed(from_->now.velocity);
    if (cap > 0) {
      // The cap undoes any error in the speed within a tick, which no iteration could follow.
      velocity = velocity * (cap / (length(velocity) + 1e-100));
      part.u = velocity - vec_cast<nodes>(law.wind);
    }
    const nodes speed_squared = length_squared(part.u);
    const nodes speed = sqrt(speed_squared);
    const nodes per_speed_cubed = 1.0 / (speed_squared * speed + 1e-100);
    vec3<nodes> acceleration =
        vec_cast<nodes>(law.rise * -law.gravity) - part.u * (speed * law.air_friction + law.linear_drag);
    if constexpr (has_force) {
      const nodes time = times_inside(nodes{Nodes}, from_->time, duration_, moves_->forces.start.elapsed);
      acceleration +=
          moves_->forces.own(state<nodes>{vec_cast<nodes>(from_->now.position) + part.position, velocity},
                             time, keeps_first ? &first_push_ : nullptr);
    }
    node_rates rates = moves_->rates(*from_, velocity, acceleration);
    if (has_force || cap > 0) {
      const nodes slowing = dot(vec_cast<nodes>(law.rise * -law.gravity) - rates.acceleration, part.u);
      const nodes k = (slowing - speed_squared * moves_->linear_drag()) * per_speed_cubed;
      part.k = drag_margin(k * speed, nodes{duration_}).is_positive() ? k : nodes{usual_friction};
    }
    vec3<nodes> braked = part.u;
    if constexpr (Motion::has_ticks) {
      braked += rates.acceleration * nodes{moves_->step()};
      part.lead = rates.lead;
    }
    part.f = rates.acceleration + braked * (part.k * speed + moves_->linear_drag());
    return rates;
  }

  [[nodiscard]] ARCSHOT_INLINE state<double> end_of(const panel& part) const {
    return {from_->now.position + at_node(part.position, node_count - 1),
            at_node(part.u, node_count - 1) + moves_->forces.law->wind};
  }

 private:
  [[nodiscard]] ARCSHOT_INLINE nodes running(const nodes& rate) const {
    if constexpr (Motion::has_ticks) {
      return sums_ * rate;
    } else {
      return change_in_derivative<Nodes, -1> * rate;
    }
  }

  [[nodiscard]] ARCSHOT_INLINE vec3<nodes> running(const vec3<nodes>& rate) const {
    return {running(rate.x), running(rate.y), running(rate.z)};
  }

  const Motion* moves_;
  const knot* from_;
  double duration_;
  vec first_push_;
  alignas(nodes) node_matrix sums_;  // used only with ticks
};

/// A Lobatto panel at other nodes. `weights` is the matrix that interpolates to them.
ARCSHOT_INLINE panel interpolated(const panel& part, const auto& weights) {
  // W is much closer to a polynomial than u is.
  const nodes e = weights * part.e;
  return {weights * part.k, {}, {}, e, (weights * (part.u * part.e)) / e, weights * part.position};
}

/// The state at a share of a Lobatto panel: the position from its start, and the air velocity.
inline state<double> within_panel(const panel& part, double share) {
  const nodes weights{lobatto_weights_at(share)};
  const auto mean = [&](const vec3<nodes>& v) {
    return vec{(v.x * weights).total(), (v.y * weights).total(), (v.z * weights).total()};
  };
  return {mean(part.position), mean(part.u)};
}

}  // namespace arcshot::detail
