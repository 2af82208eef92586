// What the back ends with no formula share: a smooth equivalent of their force, and aiming by trial flights.
#pragma once

#include "../aim/shooting.hpp"
#include "../flight/path.hpp"

namespace arcshot::detail {

template <force Force>
struct shooting_base {
  detail::motion motion;
  double tolerance;
  Force force;

  static constexpr bool has_force = !is_steady<Force>;
  static constexpr bool law_is_exact = false;

  static constexpr double corner_time() { return 0; }
  static constexpr double speed_cap() { return never; }
  static constexpr const failure* fault_in_aiming() { return nullptr; }

  [[nodiscard]] field<Force> field_of(const leg& start) const { return {&motion, &force, start}; }

  [[nodiscard]] vec acceleration(const departure& start, const state<double>& now, double time) const {
    return field_of({start, {}})(now, time);
  }

  /// Whether the force pushes along the barrel, at the launch or just after its first switch.
  [[nodiscard]] bool needs_axis(const departure& start) const {
    departure turned = start;
    turned.axis = -start.axis;
    const state<double> still{start.muzzle, start.wind};
    const auto differs = [&](double time) {
      return vec{force(start, still, time)} != vec{force(turned, still, time)};
    };
    const double first = next_switch(force, 0);
    return differs(0) || (first < never && differs(first * (1 + 1e-9)));
  }

  /// A weapon's own force is not asked about speeds far beyond any that the aim suggests.
  [[nodiscard]] double top_speed(const aim_problem<>& task, double likely) const {
    if (!has_force) return never;
    const kinematics<double>& target = task.target.start;
    const double usual = sqrt(task.law.gravity * length(target.position)) + length(task.inherited_velocity) +
                         length(target.velocity) + motion.metre;
    constexpr double times_usual = 30;  // so a flight of a fifteenth of a lob's time
    constexpr double times_likely = 4;  // for what the guess leaves out
    return times_usual * usual + times_likely * likely;
  }

  /// Most forces are mostly drag, thrust and lift. It asks the force for each, along the line of sight.
  void set_smooth_equivalent(aim_problem<>& task) const {
    if constexpr (has_force) {
      const vec& place = task.target.start.position;
      const double distance = length(place);
      vec axis = normalized(place, motion.up);
      const auto push = [&](const vec& velocity, double side, double time) -> vec {
        return force(motion.departure_of(task.muzzle, velocity, axis * side),
                     state<double>{task.muzzle, velocity}, time);
      };
      const double at_rest = dot(push(motion.wind, 1, 0), axis);
      const double usual = task.speed > 0 ? task.speed : sqrt(task.law.gravity * distance);
      const auto [mean, at_end] = gain_over(distance, usual, task.max_time, [&](double time) {
        const double ahead = time == 0 ? at_rest : dot(push(motion.wind, 1, time), axis);
        return ahead == 0 ? 0 : (ahead - dot(push(motion.wind, -1, time), axis)) / 2;
      });
      const double speed = usual + mean + 1e-3 * motion.metre;
      vec in_flight = push(axis * speed + motion.wind, 1, 0);
      const double friction = (at_rest - dot(in_flight, axis)) / square(speed);
      if (is_sane(in_flight)) task.lift = in_flight - axis * dot(in_flight, axis);
      if (is_within(friction, 1e3)) task.law.air_friction = larger(task.law.air_friction + friction, 0.0);
      // Drag makes the flight last longer, so the burn is a smaller part of it.
      constexpr double drag_share = 1.2;  // the best for the motor benchmark
      const double longer = 1 + drag_share * task.law.air_friction * distance;
      task.boost = at_end > 0 ? at_end - (at_end - mean) / longer : 0;
      task.final_boost = at_end;
      task.speed += task.boost;
      task.bends_by_law = false;
      for (int left = most_switches; left > 0 && next_switch(force, task.last_switch) < task.max_time; --left)
        task.last_switch = next_switch(force, task.last_switch);
      // A force that names no times may yet light a motor, for as long as a shot can be above the muzzle.
      if (may_jump<Force> && task.law.gravity > 0)
        task.last_switch = larger(task.last_switch, task.lob_time());
    }
  }

 private:
  static constexpr int most_switches = 1000;

  /// What thrust adds to the speed: on average over the flight, and at its end.
  struct speed_gain {
    double mean = 0;
    double at_end = 0;
  };

  /// What `thrust(time)` adds to a straight flight over `distance`, with no drag.
  template <scalar_function Thrust>
  speed_gain gain_over(double distance, double speed, double max_time, Thrust thrust) const {
    double time = 0, gained = 0, ahead = 0;
    for (int left = most_switches; left > 0 && time < max_time; --left) {
      double end = smaller(next_switch(force, time), max_time);
      if (may_jump<Force>) end = smaller(end, 4 * time + 0.2);  // a few looks at a motor that names no times
      const double sampled =
          thrust(time == 0 && !may_jump<Force> ? 0 : time + smaller((end - time) / 2, time + 0.1));
      const double push = is_between(sampled, 0, largest_input) ? sampled : 0;
      const double rest = larger(distance - speed * time - ahead, 0.0);
      const bool arrives = (speed + gained + push * (end - time) / 2) * (end - time) >= rest;
      if (arrives && gained + push == 0) return {};
      const double wait = arrives ? time_to_cover(rest, speed + gained, push) : end - time;
      ahead += (gained + push * wait / 2) * wait;
      gained += push * wait;
      if (arrives) return {ahead / (time + wait + 1e-100), gained};
      time = end;
    }
    return {ahead / (time + 1e-100), gained};
  }
};

/// Whether the target is beyond the reach of smooth shots that go farther than stepped ones, by twice the
/// error of a first-order `step`. `damps_wind` says that some of the linear drag pulls toward the ground's
/// rest.
template <moving_target Target>
bool is_beyond_steps(problem<double, Target> task, double step, const vec& wind, bool damps_wind) {
  const still_air<double> law = task.law;
  constexpr double margin = 0.01;  // for the terms of higher order
  const double error =
      margin + 2 * step * (law.drag_rate(task.speed + length(task.inherited_velocity)) + law.settling_rate());
  const double drift = damps_wind ? length(wind) : 0;
  const double falling = law.gravity / larger(larger(law.linear_drag, sqrt(law.air_friction * law.gravity)),
                                              law.gravity / task.speed + 1e-30);
  task.speed = task.speed * (1 + error) + law.gravity * step + 2 * drift;
  task.law.air_friction /= 1 + error;
  task.law.linear_drag /= 1 + error;
  return is_beyond_reach(task, drift + error * falling);
}

/// The fast path by trial flights. `is_beyond()` may prove the target out of range.
template <class Physics, moving_target Target, std::predicate Beyond>
ARCSHOT_INLINE fast_result<double> aim_by_shooting(const Physics& physics, const aim_problem<Target>& task,
                                                   bool high, Beyond is_beyond) {
  if (!is_ordinary(task, high)) return {};
  const problem<double, Target> smooth = under_cap(physics, task);
  guess<double> start = first_guess<double>(smooth, high);
  if (!start.in_range) {
    if (task.bends_by_law && is_beyond()) return {{}, false, true};
    // Lift can carry a shot farther than its smooth equivalent, but only the search can tell if it is by
    // much.
    problem<double, Target> faster = smooth;
    faster.speed *= 2;
    if (!guess_low(faster).in_range) return {};
  }
  if constexpr (Physics::has_slow_flights) {
    if (const fast_result<double> likely = aim_smoothly<double>(smooth, high, true); likely.found)
      start = {likely.hit.direction, likely.hit.time, 0, true};
  }
  fast_result<double> answer =
      with_arc_checked(smooth, shoot_at_fixed_speed(physics, task, start, high), high);
  answer.out_of_range = answer.out_of_range && task.bends_by_law;
  return answer;
}

}  // namespace arcshot::detail
