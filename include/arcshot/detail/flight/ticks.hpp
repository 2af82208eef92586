// An engine's ticks. Where neither its speed cap nor its brake acts, a step rule is linear. With a the
// acceleration, a whole tick is
//
//   v' = dv_dv v + dv_da a + dv_rest        x' = x + dx_dv v + dx_da a + dx_rest
//
// In the frame of the air, where a = gravity - rate u, that is
//
//   u' = (dv_dv - dv_da rate) u + kick        y' = y + (dx_dv - dx_da rate) u + drift
#pragma once

#include <cmath>
#include <cstdint>

#include "../model/engine_brake.hpp"
#include "arrival.hpp"

namespace arcshot::detail {

struct tick_law {
  double step = 0;
  double per_step = 0;
  double dv_dv = 1;
  double dv_da = 0;
  double dx_dv = 0;
  double dx_da = 0;
  vec dv_rest;  ///< Both are 0 unless forces are impulses, which act earlier in a tick than gravity does.
  vec dx_rest;
  vec kick;  ///< Gravity's part, and the damping's on the wind: an engine damps the world velocity.
  vec drift;
  vec wind;
  double max_speed = 0;   ///< At the end of a tick that the cap holds; 0 for no cap.
  double free_speed = 0;  ///< The cap leaves alone a tick that starts and ends no faster than this.
  engine_brake brake;

  ARCSHOT_INLINE tick_law(const engine_rule& rule, const motion& law)
      : step{rule.step},
        per_step{1 / rule.step},
        wind{law.wind},
        max_speed{rule.has_cap() ? larger(rule.max_speed * rule.keep_at_end, 1e-100) : 0},
        free_speed{max_speed},
        brake{rule} {
    const double substep = rule.substeps == 1 ? step : step / rule.substeps;
    const double share = rule.new_velocity_share;
    for (int left = rule.substeps; left > 0; --left) {
      const double next_dv_dv = dv_dv * rule.keep_before * rule.keep_after;
      const double next_dv_da = (dv_da * rule.keep_before + substep) * rule.keep_after;
      dx_dv += substep * (share * next_dv_dv + (1 - share) * dv_dv);
      dx_da += substep * (share * next_dv_da + (1 - share) * dv_da);
      dv_dv = next_dv_dv;
      dv_da = next_dv_da;
    }
    dv_dv *= rule.keep_at_end;
    dv_da *= rule.keep_at_end;
    if (rule.forces_are_impulses) {
      dv_rest = rule.gravity * (dv_da - dv_dv * step);
      dx_rest = rule.gravity * (dx_da - dx_dv * step);
      dv_da = dv_dv * step;
      dx_da = dx_dv * step;
      // The impulse is capped before gravity takes its part back.
      free_speed = larger(rule.max_speed * dv_dv - length(rule.gravity) * step, 0.0);
    }
    const vec gravity = law.rise * -law.gravity;
    kick = gravity * dv_da + wind * (dv_dv - 1) + dv_rest;
    drift = gravity * dx_da + wind * (dx_dv - step) + dx_rest;
  }

  /// Whether the cap leaves a speed alone. A launch right at the cap may be over it by rounding.
  [[nodiscard]] bool allows(double speed_squared) const {
    return max_speed == 0 || speed_squared <= square(free_speed) * (1 + 1e-12);
  }

  /// The time of the tick whose number is nearest to `ticks`.
  [[nodiscard]] double time_of_tick(double ticks) const {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative, and std::round is a call
    return static_cast<double>(static_cast<std::int64_t>(ticks + 0.5)) * step;
  }

  /// The number of whole ticks before the one that `time` is in, or ends.
  [[nodiscard]] double ticks_before(double time) const {
    return larger(std::ceil(time * (per_step * (1 - 1e-15))) - 1, 0.0);
  }
};

/// On the straight line of one tick. The acceleration is that from tick to tick.
struct chord_arrival : arrival<double> {
  double since;  ///< s since the tick began
  double until;  ///< s until it ends

  [[nodiscard]] vec correction(const vec& miss) const { return miss / position_sensitivity; }
};

/// Any number of ticks in closed form, where the drag rate is constant and the rule linear. With r the
/// share of the air velocity that a tick keeps, and m how far that velocity moves a shot, n ticks give
///
///   u = r^n u0 + S1 kick                    S1 = 1 + r + ... + r^(n-1)
///   y = m (S1 u0 + S2 kick) + n drift       S2 = the sum of S1 over 0 to n-1 ticks
///
/// With r = e^-rate, both sums are those of a smooth decay: S1 = stretch once, S2 = stretch^2 twice - lag n.
class linear_ticks {
 public:
  /// `barrel_time` is as in `linear_flights`.
  ARCSHOT_INLINE linear_ticks(const engine_rule& rule, const motion& law, double drag_rate,
                              double barrel_time)
      : tick_{rule, law},
        barrel_time_{barrel_time},
        loss_{(1 - tick_.dv_dv) + tick_.dv_da * drag_rate},
        dx_dv_{tick_.dx_dv - tick_.dx_da * drag_rate} {
    if (loss_ == 0 || !exists()) return;
    // stretch = -ln(1 - loss) / loss = 1 + lag loss, where lag = 1/2 + loss/3 + loss^2/4 + ...
    const double x = loss_;
    const double x2 = x * x;
    lag_ = x < 0.02 ? (1. / 2 + x * (1. / 3)) + x2 * (1. / 4 + x * (1. / 5)) +
                          x2 * x2 * ((1. / 6 + x * (1. / 7)) + x2 * (1. / 8 + x * (1. / 9)))
                    : (-log1p(-x) - x) / x2;
    stretch_ = 1 + lag_ * loss_;
  }

  /// False if one tick stops or reverses a shot. Nothing else here means anything then.
  [[nodiscard]] bool exists() const { return loss_ < 1 - 1e-9; }

  [[nodiscard]] const tick_law& tick() const { return tick_; }

  /// 1/s: what drag and damping together take of the air velocity.
  [[nodiscard]] double loss_rate() const { return loss_ * tick_.per_step; }

  /// After a whole number of ticks, with no head start.
  [[nodiscard]] state<double> after(const vec& velocity, double ticks) const {
    return state_from(velocity, ticks, sums(ticks));
  }

  [[nodiscard]] ARCSHOT_INLINE chord_arrival fly(const vec& velocity, double time) const {
    const double per_step = tick_.per_step;
    const double ticks = tick_.ticks_before(time);
    const double since = time - ticks * tick_.step;
    const relaxation<double> sum = sums(ticks);
    const state<double> start = state_from(velocity, ticks, sum);
    const vec chord = (start.velocity * dx_dv_ + tick_.drift) * per_step;
    const double velocity_sensitivity = dx_dv_ * sum.decay * per_step;
    return {{time,
             {start.position + velocity * barrel_time_ + chord * since, chord},
             (tick_.kick - start.velocity * loss_) * (dx_dv_ * square(per_step)),
             barrel_time_ + dx_dv_ * sum.once + velocity_sensitivity * since,
             velocity_sensitivity},
            since,
            tick_.step - since};
  }

  /// Whether the cap and the brake leave a flight alone. Its velocity moves along a line, so the two ends
  /// tell.
  [[nodiscard]] ARCSHOT_INLINE bool stays_linear(const vec& velocity, double time) const {
    if (tick_.max_speed == 0 && !tick_.brake.exists()) return true;
    vec launch = velocity + tick_.wind;
    vec most_gained = (tick_.kick - velocity * loss_) * (time * tick_.per_step + 1);
    if (tick_.allows(2 * (length_squared(launch) + length_squared(most_gained))) &&
        !tick_.brake.may_act(launch, launch + most_gained))
      return true;
    vec end = after(velocity, tick_.ticks_before(time) + 1).velocity + tick_.wind;
    return tick_.allows(larger(length_squared(launch), length_squared(end))) &&
           !tick_.brake.may_act(launch, end);
  }

  /// The ends of the ticks lie on a smooth flight with linear drag. That flight leaves at `scale` times the
  /// launch velocity less `calm`, and moves in a frame that has the velocity `frame`.
  struct smooth_flight {
    double linear_drag;
    double gravity;
    double scale;
    vec calm;  ///< The air velocity that a shot would settle to without gravity.
    vec frame;
  };

  [[nodiscard]] ARCSHOT_INLINE smooth_flight smoothed(const still_air<double>& law) const {
    const double per_step = tick_.per_step;
    const double kick = law.gravity * tick_.dv_da;
    const vec calm = tick_.dv_dv == 1 ? vec{} : (tick_.wind * (tick_.dv_dv - 1) + tick_.dv_rest) / loss_;
    return {.linear_drag = stretch_ * loss_ * per_step,
            .gravity = dx_dv_ * kick * square(stretch_ * per_step),
            .scale = dx_dv_ * stretch_ * per_step,
            .calm = calm,
            .frame = (tick_.drift + (calm + law.rise * (kick * lag_)) * dx_dv_) * per_step};
  }

 private:
  /// r^n, S1 and S2.
  [[nodiscard]] ARCSHOT_INLINE relaxation<double> sums(double ticks) const {
    const auto [decay, once, twice] = relax(stretch_ * loss_, ticks);
    return {decay, stretch_ * once, square(stretch_) * twice - lag_ * ticks};
  }

  [[nodiscard]] ARCSHOT_INLINE state<double> state_from(const vec& velocity, double ticks,
                                                        const relaxation<double>& sum) const {
    return {(velocity * sum.once + tick_.kick * sum.twice) * dx_dv_ + tick_.drift * ticks,
            velocity * sum.decay + tick_.kick * sum.once};
  }

  tick_law tick_;
  double barrel_time_;
  double loss_;   ///< 1 - r
  double dx_dv_;  ///< m
  double lag_ = 0.5;
  double stretch_ = 1;
};

}  // namespace arcshot::detail
