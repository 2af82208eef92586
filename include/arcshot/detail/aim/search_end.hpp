// Tells a search when no later launch can be an answer, so that it need not go on to the end of the flight
// time.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "intercept.hpp"

namespace arcshot::detail {

/// The share of its speed at which a shot is sure to go on falling.
inline constexpr double lasting_fall = 0.25;

/// Of the front's radius: five times what a sphere bulges between the shots of a fan.
inline constexpr double between_shots = 0.15;

template <flight_family Flights, moving_target Target>
class search_end {
 public:
  double fastest_of_use = never;  ///< Measured like the radius of the `launch_limits`.
  /// All three must outlive this.
  search_end(Flights& flights, const aim_problem<Target>& task, const interceptor<Flights, Target>& launches)
      : flights_{&flights}, task_{&task}, interceptor_{&launches} {}

  /// Takes note of a shot along a line that is past its farthest.
  void passed_farthest(const interception& met) {
    constexpr double rounding = 1e-6;  // of the speed: a faster launch has not reached the line
    if (length(met.velocity) <= task_->speed * (1 + rounding))
      least_miss_ = smaller(least_miss_, length(way_at(met.time).position) * (1 - met.share));
  }

  /// Whether no later launch can meet the target.
  bool is_reached(const interception& met) {
    return met.time >= task_->last_switch && (has_fallen_past(met) || is_outrun(met));
  }

 private:
  [[nodiscard]] const std::optional<sliding_line>& line() const { return interceptor_->line; }

  /// Whether every shot is far below a target that sinks more slowly than any of them.
  bool has_fallen_past(const interception& met) {
    const vec& rise = task_->law.rise;
    const double sinking = lasting_fall * dot(met.impact_velocity, rise);
    const auto stays_above = [&](const auto& target, double height) {
      return dot(target.at(met.time).position, rise) > height && target.keeps_pace(met.time, rise, sinking);
    };
    const auto all_stay_above = [&](double height) {
      return stays_above(task_->target, height) && (!line() || stays_above(line()->origin, height));
    };
    const launch_limits& limits = interceptor_->limits;
    const auto is_below = [&](const vec& own, double margin) {
      const state<double> shot = flights_->state_after(own + task_->inherited_velocity, met.time);
      return dot(shot.velocity, rise) < 0 && all_stay_above(dot(shot.position, rise) + margin);
    };
    if (sinking >= 0) return false;
    // Wind and lift let other shots get higher than the vertical one, but not by the front's radius.
    const double radius = met.position_sensitivity * limits.radius;
    if (all_stay_above(dot(met.position, rise) + radius) &&
        is_below(limits.centre + rise * limits.radius, radius))
      return true;
    if (task_->bends_by_law) return false;
    // By then lift may have folded the front, so that no launch can be followed. A fan of elevations tells
    // sooner.
    const double speed = smaller(limits.radius, fastest_of_use);
    const double margin = between_shots * speed * coasting_time(task_->law.drag_rate(speed), met.time);
    const double spare = larger(length(met.velocity - limits.centre) - speed, 0.0) * met.position_sensitivity;
    if (!all_stay_above(dot(met.position, rise) + margin -
                        (met.shortfall > 0 && speed == limits.radius ? 0 : spare)))
      return false;
    const vec ahead = frame_around(rise, met.position)[1];
    constexpr std::array fan{0.45, 0.9,   0.0,
                             1.35, -0.45, -0.9};  // radians from the vertical, likeliest first
    std::size_t fallen = 0;
    while (fallen < fan.size() &&
           is_below(limits.centre + (rise * cos(fan[fallen]) + ahead * sin(fan[fallen])) * speed, margin))
      ++fallen;
    return fallen == fan.size();
  }

  /// Whether the target is outside the front, and draws away faster than the shots could yet speed up.
  [[nodiscard]] bool is_outrun(const interception& met) const {
    if (met.shortfall <= 0 && !line()) return false;
    const kinematics<double> target = interceptor_->target_at(met.time, met.share);
    const double acceleration = length(target.acceleration - met.veering);
    constexpr double settled = 0.1;  // of gravity
    // What is left of an acceleration dies down once a fall has nearly settled. Until then it may last to the
    // end.
    const double lasts = acceleration < settled * task_->law.gravity ? met.time : task_->max_time - met.time;
    const vec away = normalized(met.gradient);
    const double gain = 4 * acceleration * lasts;
    const double pace = dot(met.impact_velocity, away) + gain;
    if (!line()) return dot(target.velocity, away) > pace && task_->target.keeps_pace(met.time, away, pace);
    if (dot(target.velocity, away) > pace && dot(target.acceleration, away) >= 0) return true;
    // No later shot along the line can miss by less than an earlier one did.
    const kinematics<double> way = way_at(met.time);
    const vec along = normalized(way.position);
    return length(way.position) * (1 - met.share) > least_miss_ && dot(way.acceleration, along) >= 0 &&
           dot(way.velocity, along) > length(met.impact_velocity - line()->origin.start.velocity) + gain;
  }

  /// The target as seen from the start of its line.
  [[nodiscard]] kinematics<double> way_at(double time) const {
    return line()->way(time, task_->target.at(time));
  }

  Flights* flights_;
  const aim_problem<Target>* task_;
  const interceptor<Flights, Target>* interceptor_;
  double least_miss_ = never;
};

}  // namespace arcshot::detail
