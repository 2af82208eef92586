// The back end for a step rule: in closed form where the drag is linear and the speed cap and brake are
// idle, and else in panels.
#pragma once

#include <cmath>
#include <concepts>
#include <optional>

#include "../aim/closed_ticks.hpp"
#include "../aim/summed_ticks.hpp"
#include "exact.hpp"
#include "stepped.hpp"

namespace arcshot::detail {

template <force Force>
class ticked_physics : public shooting_base<Force> {
  using base = shooting_base<Force>;

 public:
  static constexpr bool has_slow_flights = false;

  constexpr ticked_physics(const auto& gun, const auto& air, const ruled_integrator auto& engine)
      : base{detail::motion_of(gun, air), automatic{}.tolerance * air.metre, gun.force},
        rule_{rule_of(gun, air, engine)} {}

  [[nodiscard]] constexpr double corner_time() const { return rule_.step; }
  [[nodiscard]] tick_law tick() const { return {rule_, this->motion}; }
  [[nodiscard]] constexpr double speed_cap() const { return rule_.has_cap() ? rule_.max_speed : never; }

  /// Whether the brake may act between a launch and an arrival at these air velocities, with no force.
  [[nodiscard]] ARCSHOT_INLINE bool may_brake(const vec& launch, const vec& arriving) const {
    // A shot slows a little more until its tick ends: by at most 5% where the ticks are summed.
    constexpr double least_kept = 0.9;
    const vec& wind = this->motion.wind;
    return rule_.has_brake() &&
           engine_brake{rule_}.may_act(launch + wind, arriving * least_kept + wind, this->motion.rise);
  }

  /// The mean over a tick, with the engine's damping and speed cap.
  [[nodiscard]] vec acceleration(const departure& start, const state<double>& now, double time) const {
    const vec plain = base::acceleration(start, now, time);
    const state<double> next = rule_stepper<double>{rule_, rule_.gravity}.advance(
        now, [&](const state<double>& /*now*/) { return plain; });
    return (next.velocity - now.velocity) / rule_.step;
  }

  [[nodiscard]] double top_speed(const aim_problem<>& task, double likely) const {
    return smaller(base::top_speed(task, likely), fastest_stable(task.law.air_friction, rule_.step));
  }

  [[nodiscard]] const failure* fault_in_aiming() const {
    static constexpr refusal stopped =
        invalid("The engine's damping stops every shot in its first step; lower it.");
    return rule_.keep_at_end == 0 || tick_law{rule_, this->motion}.dx_dv == 0 ? &stopped : nullptr;
  }

  /// The engine's damping counts as linear drag.
  ARCSHOT_INLINE void set_smooth_equivalent(aim_problem<>& task) const {
    base::set_smooth_equivalent(task);
    task.law.linear_drag +=
        ((1 - rule_.keep_before * rule_.keep_after) * rule_.substeps + (1 - rule_.keep_at_end)) / rule_.step;
    task.corner_time = rule_.step;
  }

  [[nodiscard]] auto path(const leg& start, double /*finer*/ = 1) const {
    return detail::path{tick_steps<Force>{motion_of(start), static_cast<double>(rule_.substeps)}};
  }

  class tick_flights : public panel_flight<tick_motion<Force>> {
   public:
    tick_flights(const ticked_physics& physics, double air_friction)
        : panel_flight<tick_motion<Force>>{physics.motion_of({}), air_friction},
          closed_{physics.closed_form()} {}

    ARCSHOT_INLINE arrival<double> fly(const leg& start, double time, const panel_demands& wanted) {
      const vec& wind = start.launch.wind;
      if (!closed_ || !closed_->stays_linear(start.velocity - wind, time))
        return panel_flight<tick_motion<Force>>::fly(start, time, wanted);
      arrival<double> end = closed_->fly(start.velocity - wind, time);
      end.now = {end.now.position + wind * time, end.now.velocity + wind};
      return end;
    }

   private:
    std::optional<linear_ticks> closed_;
  };

  [[nodiscard]] tick_flights shooter(double air_friction) const { return {*this, air_friction}; }

  /// The velocity jumps at each tick, so a time that is a tick's but for rounding in `float` has that tick's.
  /// By default it is so much `finer` than the tolerance that only rounding tells it from the ticks
  /// themselves.
  result<state<double>> state_at(const departure& start, double time, double finer = 1e-7) const {
    const double ticks = std::floor(time / rule_.step + 0.5);
    const double rest = time - ticks * rule_.step;
    constexpr double float_rounding = 2.5e-7;  // two units in the last place
    const bool is_at_tick = abs(rest) <= smaller(float_rounding * time, 1e-3 * rule_.step);
    const vec& wind = start.wind;
    state<double> now;
    if (const auto closed = closed_form(); closed && closed->stays_linear(start.velocity - wind, time)) {
      now = is_at_tick ? closed->after(start.velocity - wind, ticks)
                       : closed->fly(start.velocity - wind, time).now;
      now = {now.position + wind * (is_at_tick ? time - rest : time), now.velocity + wind};
    } else {
      const double allowed = finer * this->tolerance;
      const panel_demands wanted{allowed, allowed, true, false, true};
      panel_flight<tick_motion<Force>> flight{motion_of({start}), this->motion.air_friction};
      now =
          is_at_tick ? flight.fly_to(ticks * rule_.step, wanted).now : flight.fly({start}, time, wanted).now;
      if (flight.broken() != nullptr) return *flight.broken();
    }
    return state<double>{now.position + now.velocity * (is_at_tick ? rest : 0), now.velocity};
  }

  template <moving_target Target>
  shooting_flights<tick_flights> flights(const aim_problem<Target>& task, bool speed_is_free) const {
    return {*this, task, speed_is_free};
  }

  template <moving_target Target>
  ARCSHOT_INLINE fast_result<double> aim_fast(const aim_problem<Target>& task, bool high) const {
    if constexpr (!base::has_force && std::same_as<Target, steady_target<double>>) {
      if (task.law.air_friction == 0) {
        const fast_result<double> answer = aim_in_closed_form(task, high);
        if (answer.found || answer.out_of_range) return answer;
      } else if (!high) {
        const fast_result<double> answer = aim_low_by_sums(rule_, this->motion, task);
        if (answer.found && !may_brake(launch_of(answer.hit, task), answer.hit.impact_velocity))
          return answer;
      }
    }
    return aim_by_shooting(*this, task, high, [&] {
      return passes_under_cap(task) &&
             is_beyond_steps<Target>(task, rule_.step, this->motion.wind,
                                     task.law.linear_drag > this->motion.linear_drag);
    });
  }

 private:
  ARCSHOT_INLINE static vec launch_of(const air_solution<double>& hit, const problem<double>& task) {
    return hit.direction * task.speed + task.inherited_velocity;
  }

  [[nodiscard]] tick_motion<Force> motion_of(const leg& start) const {
    return {this->field_of(start), {rule_, this->motion}, rule_stepper<double>{rule_, rule_.gravity}};
  }

  [[nodiscard]] ARCSHOT_INLINE std::optional<linear_ticks> closed_form() const {
    if (base::has_force || this->motion.air_friction > 0) return std::nullopt;
    const linear_ticks closed{rule_, this->motion, this->motion.linear_drag, 0};
    return closed.exists() ? std::optional{closed} : std::nullopt;
  }

  [[nodiscard]] ARCSHOT_NOINLINE fast_result<double> aim_in_closed_form(const problem<double>& task,
                                                                        bool high) const {
    const linear_ticks ticks{rule_, this->motion, this->motion.linear_drag, task.barrel_time};
    if (!ticks.exists() || !is_ordinary(task, false)) return {};
    const newton_result<double> found = newton_on_ticks(ticks, task, high);
    const air_solution<double>& hit = found.hit;
    const problem<double> smooth = through_tick_ends(ticks, task);
    const fast_result<double> answer = with_arc_checked(smooth, found, high);
    if (!found.found) return {{}, false, answer.out_of_range && passes_under_cap(task)};
    const bool is_hit = ticks.stays_linear(launch_of(hit, task), hit.time);
    if (answer.found || !is_hit) return {hit, is_hit, false};
    // With a fast target, the smooth flights may still know which hit this is.
    const fast_result<double> known = exact_physics::aim_fast(smooth, high);
    const double fastest = task.speed + length(task.inherited_velocity) + 2 * length(this->motion.wind) +
                           task.law.gravity * (hit.time + rule_.step);
    return {hit,
            known.found && abs(known.hit.time - hit.time) < rule_.step && hit.time <= task.max_time &&
                fastest < speed_cap(),
            false};
  }

  /// Whether every shot has fallen past a slow target before the speed cap could act on it.
  template <moving_target Target>
  [[nodiscard]] bool passes_under_cap(const problem<double, Target>& task) const {
    if (!rule_.has_cap()) return true;
    const double gravity = task.law.gravity;
    const double launch = task.speed + length(task.inherited_velocity);
    const double sinking = sqrt(task.target.bounds_until(task.max_time).speed_squared);
    const double depth = larger(-dot(task.target.at(0).position, task.law.rise), 0.0);
    // Gravity times the time by which the highest shot is below the target.
    const double passing = launch + sinking + sqrt(square(launch + sinking) + 2 * gravity * depth);
    const double top = sqrt(square(launch) + 2 * (gravity * depth + sinking * passing));
    return top + length(this->motion.wind) + 2 * gravity * rule_.step <= rule_.max_speed;
  }

  engine_rule rule_;
};

}  // namespace arcshot::detail
