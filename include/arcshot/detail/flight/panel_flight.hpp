// Flies a launch to a given time in panels, with or without an engine's ticks.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>

#include "panel_steps.hpp"
#include "ticks.hpp"

namespace arcshot::detail {

/// The least work, in Euler's steps, for each time that drag could settle a fall: two iterations and a check.
inline constexpr double work_to_settle = 20;

/// Motion by a step rule. A panel lies wholly under the speed cap, or wholly at it.
template <force Force>
struct tick_motion {
  field<Force> forces;
  tick_law tick;
  rule_stepper<double> rule;

  static constexpr bool has_ticks = true;
  [[nodiscard]] double step() const { return tick.step; }
  [[nodiscard]] bool has_cap() const { return tick.max_speed > 0; }

  /// 1/s, the engine's damping included.
  [[nodiscard]] double linear_drag() const {
    return forces.law->linear_drag + (1 - tick.dv_dv) * tick.per_step;
  }

  /// 1/s: how fast gravity turns a shot that is at the cap.
  [[nodiscard]] double turn_rate(const vec& velocity) const {
    return is_at_cap(velocity) ? forces.law->gravity / tick.max_speed : 0;
  }

  /// The speed cap if a panel that starts at `velocity` is held at it, or else 0.
  [[nodiscard]] double held_speed(const vec& velocity) const {
    return is_at_cap(velocity) ? tick.max_speed : 0;
  }

  /// Whether a shot that is under the cap seems about to reach it, within so many ticks.
  [[nodiscard]] bool reaches_cap(const knot& at, double ticks) const {
    return has_cap() && !is_at_cap(at.now.velocity) &&
           !tick.allows(length_squared(at.now.velocity + at.acceleration * (ticks * tick.step)));
  }

  /// `acceleration` is that of `forces` at `velocity`, in a panel that starts at `from`.
  [[nodiscard]] ARCSHOT_INLINE node_rates rates(const knot& from, const vec3<nodes>& velocity,
                                                const vec3<nodes>& acceleration) const {
    if (is_at_cap(from.now.velocity)) [[unlikely]]
      return capped_rates(velocity, acceleration);
    const vec3<nodes> change =
        velocity * (tick.dv_dv - 1) + acceleration * tick.dv_da + vec_cast<nodes>(tick.dv_rest);
    node_rates mean{change * tick.per_step, velocity * (tick.dx_dv * tick.per_step - 1) +
                                                acceleration * (tick.dx_da * tick.per_step) +
                                                vec_cast<nodes>(tick.dx_rest * tick.per_step)};
    if (tick.max_speed > 0)
      mean.margin =
          square(tick.free_speed) - larger(length_squared(velocity), length_squared(velocity + change));
    if (tick.brake.exists()) tick.brake.lower(mean.margin, velocity);
    return mean;
  }

  /// Puts the end of a panel back on its tick, and at the cap if the panel started there with `velocity`.
  ARCSHOT_INLINE void round_off(knot& at, const vec& velocity) const {
    at.time = tick.time_of_tick(at.time * tick.per_step);
    if (is_at_cap(velocity)) at.now.velocity = normalized(at.now.velocity) * tick.max_speed;
  }

  /// How fast a tick that starts at `velocity` moves a shot. Damping at its end makes the two differ for
  /// good.
  [[nodiscard]] vec pace(const vec& velocity) const {
    return rule.advance(state<double>{{}, velocity}, [&](const state<double>& now) { return forces(now, 0); })
               .position *
           tick.per_step;
  }

  /// Takes one tick, and gives null or what is wrong with it.
  ARCSHOT_INLINE const failure* take_tick(knot& at) const {
    const knot from = at;
    const auto pull = [&](const state<double>& now) { return forces(now, time_for_force(from.time)); };
    const bool starts_free = tick.allows(length_squared(from.now.velocity));
    if (starts_free) {
      // Under the cap, all of a tick's substeps are one linear step.
      vec acceleration = pull(from.now);
      at.now = {from.now.position + from.now.velocity * tick.dx_dv + acceleration * tick.dx_da + tick.dx_rest,
                from.now.velocity * tick.dv_dv + acceleration * tick.dv_da + tick.dv_rest};
    }
    if (!starts_free || !tick.allows(length_squared(at.now.velocity)) ||
        tick.brake.may_act(from.now.velocity, at.now.velocity))
      at.now = rule.advance(from.now, pull);
    at.time = tick.time_of_tick(from.time * tick.per_step + 1);
    return forces.fault_in_step(from, at);
  }

 private:
  static constexpr double rounding = 1e-9;  ///< A squared speed within this share of the cap's is at the cap.

  /// A leg that starts on a tick gives a force the very times that the whole flight would, since a motor may
  /// burn out right on one.
  [[nodiscard]] ARCSHOT_INLINE double time_for_force(double time) const {
    constexpr double on_tick = 1e-6;  // of a tick
    const double elapsed = forces.start.elapsed;
    if (!forces.has_force || elapsed == 0) return time;
    const double nearest = tick.time_of_tick((elapsed + time) * tick.per_step) - elapsed;
    return abs(nearest - time) < on_tick * tick.step ? nearest : time;
  }

  [[nodiscard]] bool is_at_cap(const vec& velocity) const {
    return tick.max_speed > 0 &&
           abs(length_squared(velocity) - square(tick.max_speed)) <= rounding * square(tick.max_speed);
  }

  [[nodiscard]] ARCSHOT_NOINLINE node_rates capped_rates(const vec3<nodes>& before,
                                                         const vec3<nodes>& acceleration) const {
    const state<nodes> after =
        rule.advance(state<nodes>{{}, before}, [&](const state<nodes>& /*now*/) { return acceleration; });
    return {(after.velocity - before) * tick.per_step, after.position * tick.per_step - before,
            length_squared(after.velocity) - square(tick.max_speed) * (1 - rounding)};
  }
};

/// Each flight starts from the panels of the one before, so that like flights take few iterations.
template <class Motion>
class panel_flight {
 public:
  /// `air_friction` is about that of all the flight's forces.
  panel_flight(const Motion& moves, double air_friction) : moves_{moves}, air_friction_{air_friction} {}

  /// Null, or why a flight failed. No knot means anything after that.
  [[nodiscard]] const failure* broken() const { return broken_; }

  [[nodiscard]] bool is_rough() const { return is_rough_; }

  /// What all its flights have taken, in Euler's steps.
  [[nodiscard]] double work() const { return work_; }

  /// Between two ticks, the velocity is that of the straight line, and the acceleration that from tick to
  /// tick.
  ARCSHOT_NOINLINE arrival<double> fly(const leg& start, double time, const panel_demands& wanted) {
    moves_.forces.start = start;
    if constexpr (Motion::has_ticks) {
      const knot before = fly_to(moves_.tick.ticks_before(time) * moves_.step(), wanted);
      knot after = before;
      if (broken_ == nullptr) broken_ = moves_.take_tick(after);
      const vec chord = (after.now.position - before.now.position) * moves_.tick.per_step;
      return {time,
              {before.now.position + chord * (time - before.time), chord},
              (after.now.velocity - before.now.velocity) * moves_.tick.per_step};
    } else {
      const knot end = fly_to(time, wanted);
      return {time, end.now, end.acceleration};
    }
  }

  /// With ticks, `end` has to be the time of one.
  ARCSHOT_INLINE knot fly_to(double end, const panel_demands& wanted) {
    knot at{0, {{}, moves_.forces.start.velocity}, {}};
    panel_steps<Motion> steps{air_friction_, is_rough_};
    double ticks = 0;
    const motion& law = *moves_.forces.law;
    const double settling = sqrt(law.air_friction * law.gravity) + moves_.linear_drag();
    if (has_force && end * settling * work_to_settle > most_steps) broken_ = &too_many_steps;
    for (std::size_t next = 0; at.time < end * (1 - 1e-13) && broken_ == nullptr;) {
      const knot before = at;
      if (steps.advance(moves_, at, panels_[next], end, wanted)) {
        next += next + 1 < panels_.size() ? 1U : 0U;
        if constexpr (Motion::has_ticks) moves_.round_off(at, before.now.velocity);
      } else if constexpr (Motion::has_ticks) {
        ticks += take_ticks(at, end);
      } else {
        broken_ = &force_unbounded;
      }
      if constexpr (!has_force)
        coast_if_settled(before, at, end, settling + moves_.turn_rate(before.now.velocity), wanted.tolerance);
      if (steps.work() + ticks > most_steps) broken_ = &too_many_steps;
    }
    is_rough_ = steps.is_rough();
    work_ += steps.work() + ticks;
    return at;
  }

 private:
  static constexpr bool has_force = decltype(Motion::forces)::has_force;

  /// Takes as many ticks as the shortest panel holds, and gives their work.
  ARCSHOT_NOINLINE double take_ticks(knot& at, double end) {
    knot now = at;
    vec before;
    double ticks = 0;
    for (; ticks < panel_steps<Motion>::fewest_ticks && now.time < end * (1 - 1e-13) && broken_ == nullptr;
         ++ticks) {
      before = now.now.velocity;
      broken_ = moves_.take_tick(now);
    }
    at = {now.time, now.now, (now.now.velocity - before) * moves_.tick.per_step};
    return ticks;
  }

  /// Near the terminal velocity, each stretch like that from `from` to `at` leaves the same share of what is
  /// left of the acceleration. So the rest of the flight is a geometric series, once that is accurate enough.
  void coast_if_settled(const knot& from, knot& at, double end, double settling, double tolerance) const {
    const double left = end - at.time, duration = at.time - from.time;
    const double first = length_squared(from.acceleration);
    if (left < 2 * duration || from.time == 0) return;
    constexpr double most_left = 0.9;  // so that the series sums to at most nine stretches
    const double share = clamped(dot(at.acceleration, from.acceleration) / (first + 1e-300), 0.0, most_left);
    const double allowed = larger(tolerance / 16, 1e-15 * length(at.now.velocity) * left);
    const double unexplained = length_squared(at.acceleration - from.acceleration * share);
    constexpr double nearly_settled = 0.1;  // of the speed, which is what may be left to gain
    if (unexplained * square(left) > square(allowed * settling) ||
        first > square(nearly_settled * settling) * length_squared(at.now.velocity))
      return;
    const vec change = (at.now.velocity - from.now.velocity) * (share / (1 - share));
    const vec terminal = at.now.velocity + change;
    vec pace = terminal;
    if constexpr (Motion::has_ticks) pace = moves_.pace(terminal);
    const vec lead = (at.now.position - from.now.position - pace * duration) * (share / (1 - share));
    const double kept = pow(share, left / duration);
    at = {end,
          {at.now.position + pace * left + lead * (1 - kept), terminal - change * kept},
          at.acceleration * kept};
  }

  Motion moves_;
  double air_friction_;
  bool is_rough_ = false;
  double work_ = 0;
  const failure* broken_ = nullptr;
  std::array<stored_panel, 12> panels_;  ///< Enough for all but very long flights, which reuse the last.
};

}  // namespace arcshot::detail
