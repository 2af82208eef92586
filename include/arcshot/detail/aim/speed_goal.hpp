// The goal of a plain aim: the launch has the weapon's speed.
#pragma once

#include <optional>

#include "search.hpp"

namespace arcshot::detail {

template <moving_target Target>
class speed_goal : public goal_defaults {
 public:
  static constexpr bool has_fixed_speed = true;
  static constexpr bool rounds_corners = false;
  static constexpr failure unmet{status::out_of_range,
                                 "The target is out of range: no shot hits it within max_flight_time."};

  bool is_high;  ///< Whether the second hit is wanted.

  /// The problem must outlive this.
  speed_goal(const aim_problem<Target>& task, bool high) : is_high{high}, task_{&task} {}

  [[nodiscard]] int answers_to_skip() const { return is_high ? 1 : 0; }

  /// A target at the muzzle is hit at once; any direction would do, so it is straight up.
  [[nodiscard]] std::optional<aim_answer> at_muzzle() const {
    if (!starts_on_target()) return std::nullopt;
    const vec direction = task_->barrel_time > 0 ? normalized(place(), task_->law.rise) : task_->law.rise;
    return aim_answer{{direction, 0, direction * (task_->speed - task_->boost) + task_->inherited_velocity},
                      task_->speed};
  }

  [[nodiscard]] double first_time() const {
    const kinematics<double> start = task_->target.at(0);
    const double gap = starts_on_target() ? task_->tolerance : 0.5 * abs(distance_at_start());
    // Long flights are dear, and by six times its rise a shot has fallen past most targets.
    const double rise_time =
        coasting_time(task_->law.drag_rate(fastest()), fastest() / (task_->law.gravity + 1e-30));
    return smaller(time_to_cover(gap, fastest() + length(start.velocity),
                                 task_->law.gravity + length(start.acceleration)),
                   6 * rise_time);
  }

  [[nodiscard]] bool is_past_first(const goal_sample& first) const {
    return !starts_on_target() && (first.value < 0) != (distance_at_start() < 0);
  }

  /// The equation is weight^2 (|velocity needed|^2 - speed^2) = 0. In vacuum the weight is the time, which
  /// makes it a quartic whose fourth derivative is 6 |veering|^2; with drag the weight keeps it close to one.
  [[nodiscard]] goal_sample sample(const interception& met) const {
    const double speed = task_->speed;
    const double rate = task_->law.drag_rate(fastest());
    const double weight = task_->barrel_time + coasting_time(rate, met.time);
    const double excess = length_squared(met.velocity) - square(speed);
    const double per_speed = 2 * speed * square(weight);
    constexpr double least_share =
        0.1;  // of the sensitivity under drag, since a speed cap can flatten the front
    const double per_length = per_speed / larger(met.position_sensitivity, least_share * weight);
    const double per_depth = smaller(per_speed * length(met.gradient), 1000 * per_length);
    const double tolerance = task_->tolerance_over(weight * speed);
    const double graze = starts_on_target() ? 0 : graze_depth * tolerance * per_depth;
    const double stretch = larger(1.0, length(met.velocity) / speed);
    return {{.at = met.time,
             .value = square(weight) * excess - graze,
             .slope = 2 * weight * (excess / (1 + rate * met.time) + weight * dot(met.velocity, met.rate)),
             .noise = larger(per_length * tolerance / 8, met.jacobian_error > 0 ? graze / 6 : 0),
             .stride = stride(met),
             .roughness = 12 * length_squared(met.veering),
             .kink = per_length * task_->corner_time * length(met.veering)},
            met.error * per_length * stretch,
            graze};
  }

  /// In a gale the launch can swing through the weapon's speed and out again while its length shows no sign.
  [[nodiscard]] bool are_alike(const interception& a, const interception& b) const {
    const auto limited = [&](const vec& own) {
      const vec launch = own + task_->inherited_velocity;
      return launch * smaller(1.0, search_headroom * fastest() / (length(launch) + 1e-100));
    };
    const double excess = abs(length(a.velocity) - task_->speed) + abs(length(b.velocity) - task_->speed);
    return length_squared(limited(b.velocity) - limited(a.velocity)) <
           square(larger(task_->speed, excess / 2));
  }

  [[nodiscard]] std::optional<vec> launch(const goal_sample& root) const {
    return normalized(root.met.velocity, task_->law.rise) * task_->speed;
  }

 private:
  /// A target this share of the tolerance outside the front is hit, so that `aim` accepts the edge of range
  /// that another call has found to a tenth of the tolerance.
  static constexpr double graze_depth = 0.35;

  /// The greatest air speed of a real launch.
  [[nodiscard]] double fastest() const { return task_->speed + length(task_->inherited_velocity); }

  [[nodiscard]] vec place() const {
    return task_->target.at(0).position - task_->inherited_velocity * task_->barrel_time;
  }
  [[nodiscard]] double distance_at_start() const {
    return length(place()) - task_->barrel_time * task_->speed;
  }
  [[nodiscard]] bool starts_on_target() const { return abs(distance_at_start()) <= 1e-6 * task_->tolerance; }

  /// Short enough that the target cannot close its distance to the front and cross it unseen. However thin
  /// the front, the search moves on; the spans between samples are still checked.
  [[nodiscard]] double stride(const interception& met) const {
    constexpr double share_of_radius = 0.7;
    const double room = met.shortfall + share_of_radius * met.position_sensitivity * task_->speed;
    constexpr double shortest = 1e-4;  // of the time
    return clamped(time_to_cover(room, length(met.closing), length(met.veering)), shortest * met.time,
                   3 * met.time);
  }

  const aim_problem<Target>* task_;
};

/// Newton's method from a sample of the search. `is_rising` says which way the equation crosses zero.
template <flight_family Flights, moving_target Target>
std::optional<aim_answer> newton_from(Flights& flights, const aim_problem<Target>& task,
                                      const speed_goal<Target>& /*goal*/, const interception& start,
                                      bool is_rising) {
  flights.follow_newton(false);
  const newton_result<double> found = newton_fixed_speed<double>(
      flights, task, normalized(start.velocity, task.law.rise) * task.speed, start.time, is_rising, true);
  if (!found.found ||
      task.rounding_after(found.hit.time, task.speed + length(task.inherited_velocity)) > task.tolerance / 4)
    return std::nullopt;
  return aim_answer{found.hit, task.speed};
}

}  // namespace arcshot::detail
