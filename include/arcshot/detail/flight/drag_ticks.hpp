// An engine's ticks with air friction as a few sums, at a cost that does not depend on their number.
//
// In the symbols of ticks.hpp, a tick is u' = (1 - loss) u + kick, where loss = k |u| + c. As in
// quadrature.hpp, that only scales the launch's air velocity U and the kicks, so there are scalars E and H
// with
//
//     u = (U + kick H) / E,    E' = E + loss E',    H' = H + E'.
//
// A tick's move is linear in u and u', so the position needs only the sums of 1 / E and of H / E. All are
// taken at the eight nodes of one panel. The loss depends a little on E and H, so each flight starts from
// those of the flight before: they converge together with Newton's method.
#pragma once

#include <cstddef>

#include "panel.hpp"
#include "quadrature.hpp"
#include "ticks.hpp"

namespace arcshot::detail {

/// On the straight line of one tick. The acceleration is that from tick to tick.
struct drag_tick_arrival : arrival<double> {
  const tick_law* tick;
  double residual;  ///< How far the position may be off because E and H have not converged.
  double
      coupling;  ///< s: how far the drag moves it for each m/s more air speed, which `correction` leaves out
  double per_speed;
  vec first, last;  ///< The directions of the air velocity at both ends.

  [[nodiscard]] vec correction(const vec& miss) const { return miss / position_sensitivity; }
  [[nodiscard]] double end_after(const vec& /*change*/, double wait) const { return time + wait; }
  [[nodiscard]] vec velocity_after(const vec& change, double wait) const {
    const double corners = tick->ticks_before(time + wait) - tick->ticks_before(time);
    return now.velocity + change * velocity_sensitivity + acceleration * (corners * tick->step);
  }
  [[nodiscard]] ARCSHOT_INLINE double error_bound(const vec& change, double wait) const {
    // Drag that acts early has twice as long, on average, to move the end.
    const double faster = (2 * abs(dot(change, first)) + abs(dot(change, last))) * (1. / 3) +
                          length_squared(change) * per_speed;
    // The path is no parabola: it has corners, and its acceleration changes.
    const double bend = length(acceleration) * abs(wait) * (tick->step + square(wait) / time);
    return residual + coupling * faster + bend;
  }
};

/// The flights of one aim. An arrival means something only for a launch that `is_accurate` and
/// `stays_under_cap`.
class drag_ticks {
 public:
  /// `tick` must outlive this and its arrivals. `barrel_time` is as in `linear_flights`.
  ARCSHOT_INLINE drag_ticks(const tick_law& tick, const motion& law, double barrel_time)
      : tick_{&tick},
        barrel_time_{barrel_time},
        k_{tick.dv_da * law.air_friction},
        c_{(1 - tick.dv_dv) + tick.dv_da * law.linear_drag},
        kick_{length(tick.kick)},
        dx_dchange_{tick.dx_da / (tick.dv_da + 1e-100)},
        dx_du_{tick.dx_dv + dx_dchange_ * (1 - tick.dv_dv)},
        drift_{tick.drift - tick.kick * dx_dchange_} {}

  /// Whether one panel holds a flight to within `tolerance`. It needs the room that a panel of quadrature
  /// does, and ticks so short that a smooth curve runs through their ends.
  [[nodiscard]] ARCSHOT_INLINE bool is_accurate(const vec& velocity, double time, double tolerance) const {
    // With these three, the worst miss in random aims of every kind is half the tolerance.
    constexpr double most_change = 0.05;  // of the velocity, in a tick
    constexpr double for_nodes = 0.02;    // Lobatto nodes are two orders short of Gauss nodes
    constexpr double for_slopes = 0.01;   // sums use slopes, over ticks^2, which have half the order
    const double ticks = time * tick_->per_step + 1;
    const quadrature<double> smooth{{k_, c_, kick_, tick_->kick / -(kick_ + 1e-100)}, velocity};
    const double speed = smooth.launch_speed, loss = smooth.e_rate();
    const double h = ticks * (1 + loss * ticks / 2 * (1 + c_ * ticks / 2));
    const double share = tolerance / (speed * time);
    return loss * speed + kick_ < most_change * speed && c_ * ticks < 1 &&
           smooth.fits(h, limits_for(smaller(for_nodes * share, square(for_slopes * share * square(ticks)))));
  }

  /// The air speed falls and then rises, so the two ends tell. A tick's line is within three kicks of its
  /// ends.
  [[nodiscard]] bool stays_under_cap(const vec& velocity, const vec& last_line) const {
    return tick_->max_speed == 0 ||
           tick_->allows(
               square(larger(length(velocity), length(last_line) + 3 * kick_) + length(tick_->wind)));
  }

  ARCSHOT_INLINE drag_tick_arrival fly(const vec& velocity, double time) {
    const vec& kick = tick_->kick;
    const double ticks = tick_->ticks_before(time);
    const double speed_squared = length_squared(velocity), falling = dot(velocity, kick);
    const double speed = sqrt(speed_squared), per_speed = 1 / (speed + 1e-100);
    if (ticks_ < 0) {
      guess(ticks, speed, falling * per_speed, per_speed);
    } else {
      move_end_to(ticks);
    }
    ticks_ = ticks;
    const sums sum = iterate(speed_squared, falling);

    const vec before = (velocity + kick * h_[last]) * sum.kept;
    const double last_speed = length(before);
    const double loss = k_ * last_speed + c_;
    const vec change = kick - before * loss;
    const double per_step = tick_->per_step, since = time - ticks * tick_->step;
    const vec line = (before * dx_du_ + change * dx_dchange_ + drift_) * per_step;
    const double of_launch = barrel_time_ + dx_du_ * sum.a - dx_dchange_;
    const vec position =
        velocity * of_launch + kick * (dx_du_ * sum.b) + before * dx_dchange_ + drift_ * ticks + line * since;
    const double velocity_sensitivity = sum.kept * (dx_du_ - dx_dchange_ * loss) * per_step;
    const double path = larger(speed, last_speed) * time;
    return {{time,
             {position, line},
             change * (dx_du_ * square(per_step)),
             of_launch + dx_dchange_ * sum.kept + velocity_sensitivity * since,
             velocity_sensitivity},
            tick_,
            path * sum.residual,
            path * k_ * (ticks + 1) / 2,
            per_speed,
            velocity * per_speed,
            before / (last_speed + 1e-100)};
  }

 private:
  struct sums {
    double kept;      ///< 1 / E at the end
    double a, b;      ///< Of 1 / E and of H / E.
    double residual;  ///< The share of the path by which a further iteration would move its end.
  };

  static constexpr std::size_t last = node_count - 1;

  /// Each node's weight in an integral, times the share of the flight that follows it.
  static constexpr node_row leverage = [] {
    node_row row{};
    for (std::size_t i = 0; i < node_count; ++i)
      row[i] = integral_weights<lobatto_nodes>[i] * (1 - lobatto_nodes[i]);
    return row;
  }();

  /// Taylor's series, from the first three derivatives of E. Gravity adds `speeding` to the speed in a tick.
  ARCSHOT_INLINE void guess(double ticks, double speed, double speeding, double per_speed) {
    const nodes n = nodes{lobatto_nodes} * ticks;
    const double first = k_ * speed + c_;
    const double second = k_ * speeding + c_ * first;
    const double third =
        k_ * ((square(kick_) - square(speeding)) * per_speed + speeding * first) + c_ * second;
    e_ = 1.0 + n * (first * (1 + first) + n * (second / 2 + n * (third * (1. / 6))));
    h_ = n * (1 + first / 2 + n * (first / 2 + n * (second * (1. / 6) + n * (third * (1. / 24)))));
  }

  /// Carries the nodes along the last flight, to those of one with so many ticks.
  ARCSHOT_INLINE void move_end_to(double ticks) {
    const nodes later = nodes{lobatto_nodes} * (ticks - ticks_);
    h_ = h_ + later * (e_ + gain_ * (later + 1.0) * 0.5);
    e_ = e_ + later * gain_;
  }

  /// Improves E and H once, for a launch with these values of U . U and U . kick.
  ARCSHOT_INLINE sums iterate(double speed_squared, double falling) {
    alignas(nodes) node_matrix running;
    running_sums<lobatto_nodes, nodes>(1 / larger(ticks_, 1.0), running);
    const nodes scaled_speed = sqrt(speed_squared + h_ * (2 * falling + h_ * square(kick_)));
    const nodes scaled_loss = scaled_speed * k_ + e_ * c_;
    gain_ = scaled_loss * e_ / (e_ - scaled_loss);
    const nodes e = running * (gain_ * ticks_) + 1.0;
    const nodes h = running * ((e + gain_) * ticks_);
    const nodes per_e = 1.0 / e;
    const nodes by_h = (h - h_) * (falling + h * square(kick_)) * k_ / scaled_speed;
    const nodes by_e = (e - e_) * (c_ + square(gain_ * per_e));
    const nodes next_change = larger(by_h, -by_h) + larger(by_e, -by_e);  // of the gain
    e_ = e;
    h_ = h;
    return {per_e[last], (running * (per_e * ticks_))[last], (running * (h * per_e * ticks_))[last],
            ticks_ * (next_change * nodes{leverage}).total()};
  }

  const tick_law* tick_;
  double barrel_time_;
  double k_, c_;
  double kick_;  ///< Its length.
  // A tick moves a shot by dx_du u + dx_dchange (u' - u) + drift.
  double dx_dchange_, dx_du_;
  vec drift_;
  // Of the last flight.
  double ticks_ = -1;
  nodes e_{1.0}, h_{0.0};
  nodes gain_{0.0};  ///< E' - E
};

}  // namespace arcshot::detail
