// Goals that leave the speed free, and the goal of getting farthest. For Newton's method each also has:
//
//   guess(estimate)   the square of `flat_fire_estimate`'s duration A, or a number that is not positive if it
//   cannot error(met)        zero at the answer, give or take `allowed(met)`; for a target at rest it grows
//   with the time is_only(met)      whether a launch with no error is the one that the search would choose
#pragma once

#include <cmath>
#include <optional>

#include "free_guess.hpp"
#include "search.hpp"

namespace arcshot::detail {

class free_goal : public goal_defaults {
 public:
  /// Both must outlive this.
  free_goal(const motion& law, const aim_problem<>& task) : law_{&law}, task_{&task} {}

  /// Whether Newton's method needs a Jacobian that is measured, and not just estimated.
  static constexpr bool needs_jacobian = false;

  /// Whether no launch can meet the goal.
  static bool is_hopeless() { return false; }
  /// Whether a launch with no error is an answer.
  static bool accepts(const interception& /*met*/) { return true; }
  /// Learns what `error` needs to know about launches near this one, and says whether it knew enough already.
  static bool study(const interception& /*met*/) { return true; }

  /// It is the time of a launch at the greatest free speed, 1e6 m/s.
  [[nodiscard]] double first_time() const {
    const kinematics<double>& start = task_->target.start;
    return larger(length(start.position) / (top_speed + length(start.velocity) + length(start.acceleration)),
                  1e-9);
  }

  /// An equation need not show that the flight swings round, or that the speed dips below its limit.
  [[nodiscard]] bool are_alike(const interception& a, const interception& b) const {
    constexpr double aligned = 0.85;  // the cosine of about 30 degrees
    const auto are_aligned = [](const vec& x, const vec& y) {
      return dot(x, y) >= aligned * length(x) * length(y);
    };
    const auto is_slowing = [](const interception& met) { return dot(met.velocity, met.rate) < 0; };
    if (b.time < 1.001 * a.time) return true;
    if (a.shortfall * b.shortfall > 0) return is_slowing(a) == is_slowing(b) || b.time < 1.1 * a.time;
    if ((climb(a.impact_velocity) > 0) != (climb(b.impact_velocity) > 0) && b.time > 1.03 * a.time &&
        watches_apex)
      return false;
    return are_aligned(a.velocity, b.velocity) && are_aligned(a.impact_velocity, b.impact_velocity);
  }

  bool watches_apex = true;  ///< Whether the equation may turn quickly where the shot arrives level.
  double top_speed = 0;      ///< Through the air. `solve` sets it.

 protected:
  /// A sample of an equation that an error of `per_length` in the position changes by 1.
  [[nodiscard]] goal_sample sample_of(const interception& met, double error, double allowed,
                                      double uncertainty) const {
    // Nothing happens until gravity and the target's motion have had time to move the aim by a few percent.
    const kinematics<double>& start = task_->target.start;
    constexpr double few_percent = 0.02;  // of the distance
    const double calm = time_to_cover(few_percent * length(start.position),
                                      length(start.velocity - task_->inherited_velocity),
                                      length(start.acceleration) + task_->law.gravity);
    const bool is_nearing = (line || met.shortfall > 0) && dot(met.velocity, met.rate) < 0;
    const double growth = task_->bends_by_law || is_nearing ? 3 : 1;
    const double stride = larger(growth * met.time, line || !task_->bends_by_law ? 0 : calm - met.time);
    return {{.at = met.time, .value = error, .noise = allowed / 4, .stride = stride, .has_slope = false},
            uncertainty};
  }

  /// The angle by which the launch may be off.
  static double angle_error(const interception& met) {
    return met.error / (met.position_sensitivity * length(met.velocity) + 1e-100);
  }

  /// Over the ground.
  [[nodiscard]] double climb(const vec& air_velocity) const {
    return dot(air_velocity + law_->wind, law_->up);
  }

  /// Whether nothing moves but the shot, and that bends only downward.
  [[nodiscard]] bool is_still() const {
    const kinematics<double>& start = task_->target.start;
    return task_->bends_by_law && task_->law.rise == law_->up && task_->inherited_velocity == vec{} &&
           start.velocity == vec{} && start.acceleration == vec{};
  }

  /// Whether the target seems to move by less than half of `distance` in `time`, to a shot that the wind
  /// carries only in part.
  [[nodiscard]] bool drifts_less(const kinematics<double>& start, const vec& launch, double time,
                                 double distance) const {
    const vec& inherited = task_->inherited_velocity;
    const double slowing = task_->law.drag_rate(length(launch + inherited)) * time;
    const double aside = task_->law.gravity * length(cross(task_->law.rise, law_->up));
    return 2 * time *
               (length(start.velocity - inherited) + length(inherited) * slowing / (2 + slowing) +
                (length(start.acceleration) + aside) * time) <=
           distance;
  }

  const motion* law_;
  const aim_problem<>* task_;
};

/// The flight takes a given time.
struct time_goal : free_goal {
  double time;

  static constexpr bool has_fixed_time = true;
  static constexpr failure unmet{status::out_of_range,
                                 "No speed allowed arrives at that time, or it is past max_flight_time."};

  [[nodiscard]] double guess(const flat_fire_estimate& shot) const { return square(time / shot.lapse); }
  [[nodiscard]] double error(const interception& met) const { return met.time - time; }
  [[nodiscard]] double allowed(const interception& /*met*/) const { return 1e-14 * time; }
  [[nodiscard]] static bool is_only(const interception& /*met*/) { return true; }
  [[nodiscard]] bool is_hopeless() const { return time > task_->max_time; }
  [[nodiscard]] goal_sample sample(const interception& met) const {
    return sample_of(met, error(met), allowed(met), 0);
  }
};

/// A goal on the slope of the launch or of the arrival.
class angle_goal : public free_goal {
 public:
  angle_goal(const motion& law, const aim_problem<>& task, double in_radians)
      : free_goal{law, task}, sine_{sin(in_radians)}, cosine_{cos(in_radians)} {}

  /// The direction at this angle that has the heading of `way`, or of `forward` if that is vertical.
  [[nodiscard]] vec toward(const vec& way, const vec& forward) const {
    return normalized(level_part(level_part(way)), forward) * cosine_ + law_->up * sine_;
  }

 protected:
  [[nodiscard]] vec level_part(const vec& way) const { return way - law_->up * dot(way, law_->up); }

  /// The sine of the angle by which `way` is steeper.
  [[nodiscard]] double excess_of(const vec& way) const {
    return (dot(way, law_->up) * cosine_ - length(level_part(way)) * sine_) / (length(way) + 1e-100);
  }

  /// A target that stays well to one side, where its first launches are too flat, is met once.
  [[nodiscard]] bool meets_once(const interception& met, double side) const {
    const kinematics<double>& start = task_->target.start;
    return side * excess_of(start.position) < 0 &&
           drifts_less(start, met.velocity, met.time, length(level_part(start.position)));
  }

  double sine_;
  double cosine_;
};

/// The barrel has a given elevation.
struct elevation_goal : angle_goal {
  using angle_goal::angle_goal;

  static constexpr failure unmet{
      status::out_of_range, "No speed allowed hits the target at that elevation within max_flight_time."};

  [[nodiscard]] double guess(const flat_fire_estimate& shot) const {
    return 2 * (shot.level * sine_ / cosine_ - shot.height) / (shot.gravity * shot.drop);
  }
  [[nodiscard]] double error(const interception& met) const { return excess_of(met.velocity); }

  /// Little enough to turn the barrel to the very elevation afterwards.
  [[nodiscard]] double allowed(const interception& met) const {
    return task_->tolerance / (16 * length(met.velocity) * met.time + 1e-3 * task_->tolerance);
  }

  [[nodiscard]] bool is_only(const interception& met) const { return meets_once(met, 1); }
  [[nodiscard]] bool is_hopeless() const { return is_still() && excess_of(task_->target.start.position) > 0; }
  [[nodiscard]] goal_sample sample(const interception& met) const {
    return sample_of(met, error(met), allowed(met), angle_error(met));
  }
};

/// The shot arrives at a given angle to the ground: positive if it rises.
struct arrival_goal : angle_goal {
  using angle_goal::angle_goal;

  static constexpr failure unmet{status::out_of_range,
                                 "No speed allowed hits the target at that descent within max_flight_time."};

  [[nodiscard]] double guess(const flat_fire_estimate& shot) const {
    return (shot.height - shot.level * sine_ / cosine_) / (shot.gravity * (shot.turn - shot.drop / 2));
  }
  [[nodiscard]] double error(const interception& met) const {
    return -excess_of(met.impact_velocity + law_->wind);
  }

  /// A fifth of the 0.003 degrees that are promised, and a tenth of the turn at a corner.
  [[nodiscard]] double allowed(const interception& met) const {
    const double corner = task_->law.gravity * task_->corner_time;
    constexpr double angle = 1e-5;           // radians
    constexpr double share_of_corner = 0.1;  // of its turn
    return corner > 0 ? angle + share_of_corner * corner / (length(met.impact_velocity + law_->wind) + corner)
                      : angle;
  }

  /// The wind turns the arrival as well as moving it.
  [[nodiscard]] bool is_only(const interception& met) const {
    return meets_once(met, -1) && length_squared(law_->wind) < length_squared(met.impact_velocity);
  }
  [[nodiscard]] bool is_hopeless() const { return is_still() && excess_of(task_->target.start.position) < 0; }
  [[nodiscard]] goal_sample sample(const interception& met) const {
    return sample_of(met, error(met), allowed(met), 4 * angle_error(met));
  }
};

/// The speed is least: it neither falls nor rises with the time, unless that is the longest allowed.
struct least_speed_goal : free_goal {
  least_speed_goal(const motion& law, const aim_problem<>& task) : free_goal{law, task} {
    watches_apex = false;
  }

  static constexpr bool minimises = true;
  static constexpr bool needs_jacobian = true;
  static constexpr failure unmet{status::out_of_range, "The target is out of range at every speed allowed."};

  [[nodiscard]] static double cost(const aim_answer& shot) { return shot.speed; }
  [[nodiscard]] static double guess(const flat_fire_estimate& shot) { return shot.least_speed_guess(); }

  /// A target at the muzzle needs no speed.
  [[nodiscard]] std::optional<aim_answer> at_muzzle() const {
    if (line || length(task_->target.start.position) > 1e-6 * task_->tolerance) return std::nullopt;
    return aim_answer{{law_->up, 0, task_->inherited_velocity}, task_->boost};
  }

  /// The slope is this times the cosine between the launch and its rate. It is 1 at a fixed speed. A free one
  /// may pass through zero, where the cosine alone would jump.
  [[nodiscard]] double scale_of(double speed, double change) const {
    return line ? 1 : speed * change / (square(speed) + square(change) + 1e-100);
  }

  /// Of the speed, by the time.
  [[nodiscard]] double slope_by_time(const interception& met) const {
    const double speed_squared = length_squared(met.velocity),
                 change_squared = length_squared(met.rate) * square(met.time);
    return dot(met.velocity, met.rate) * met.time /
           ((line ? sqrt(speed_squared * change_squared) : speed_squared + change_squared) + 1e-100);
  }

  /// Whether a motor needs so little help that the least speed is where it needs none.
  [[nodiscard]] bool needs_no_speed(const interception& met) const {
    return task_->boost > 0 && !line && 1 - length(met.velocity) / task_->boost > slope_by_time(met);
  }

  [[nodiscard]] double slope(const interception& met) const {
    return needs_no_speed(met) ? 1 - length(met.velocity) / task_->boost : slope_by_time(met);
  }

  [[nodiscard]] double error(const interception& met) const {
    return met.time < task_->max_time * (1 - 1e-14) ? slope(met) : larger(slope(met), 0.0);
  }

  /// A least value is flat, so this error costs about its square: a part of the tolerance, or of the speed.
  [[nodiscard]] double allowed(const interception& met) const {
    const double speed = length(met.velocity);
    const double extent = met.position_sensitivity * speed + 1e-100;
    const double flat = sqrt(task_->tolerance_over(extent) / extent) / 2;
    if (needs_no_speed(met)) return square(flat) / 2;
    constexpr double finest = 1e-8;    // the root of rounding
    constexpr double coarsest = 1e-3;  // costs a millionth of the speed
    return finest + smaller(flat, coarsest) * scale_of(speed, length(met.rate) * met.time);
  }

  [[nodiscard]] bool is_only(const interception& met) const {
    kinematics<double> start = task_->target.start;
    if (line) start = line->at(0, start, met.share);
    // A rival is no faster, so it cannot stay up much longer than this.
    const double longest = smaller(length(met.velocity) / (task_->law.gravity + 1e-30), task_->max_time);
    return drifts_less(start, met.velocity, larger(met.time, longest), length(start.position));
  }

  [[nodiscard]] goal_sample sample(const interception& met) const {
    const double speed = length(met.velocity);
    const double change = length(met.rate) * met.time;
    const double size = sqrt(square(speed) + square(change)) + 1e-100;
    const double off = met.error / (met.position_sensitivity * size);
    const double scale = scale_of(speed, change);
    // Far out of range, a slope only has to say whether the target is getting much nearer.
    const double beyond =
        line ? speed / task_->speed - 1 : met.shortfall / (met.position_sensitivity * speed + 1e-100);
    if (needs_no_speed(met))
      return sample_of(met, slope(met), 4 * allowed(met), met.error * length(met.gradient) / task_->boost);
    const double flat = 4 * allowed(met) + scale * clamped(beyond, 0.0, 1.0) / 2;
    return sample_of(met, slope(met), flat,
                     scale *
                             (met.jacobian_error +
                              sqrt(met.error / (met.position_sensitivity * speed + met.error + 1e-100))) /
                             2 +
                         off);
  }

  static std::optional<vec> launch(const goal_sample& root) { return root.met.velocity; }
};

/// The target slides along a line, as far as the weapon's speed gets. That is where this speed is the least.
struct farthest_goal : least_speed_goal {
  static constexpr bool has_fixed_speed = true;
  static constexpr failure unmet{status::out_of_range,
                                 "No shot gets to that height along that heading within max_flight_time."};

  /// The line runs from `origin`, which rests on the ground, through the problem's target.
  farthest_goal(const motion& law, const aim_problem<>& task, const vec& origin)
      : least_speed_goal{law, task} {
    line = sliding_line{{{origin, -law.wind, {}}}, task.speed};
  }

  /// How far short of the target it falls.
  [[nodiscard]] double cost(const aim_answer& shot) const {
    return length(line->way(shot.time, task_->target.at(shot.time)).position) * (1 - shot.share);
  }

  /// Long before gravity or drag has had much effect.
  [[nodiscard]] double first_time() const {
    const double rate = task_->law.gravity / task_->speed +
                        task_->law.drag_rate(task_->speed + length(task_->inherited_velocity));
    constexpr double early = 0.1;  // of the time in which either would take the whole speed
    return early / (rate + 1e-100);
  }

  /// Every shot may have left the line even by then.
  [[nodiscard]] bool is_past_first(const goal_sample& first) const {
    return first.value >= 0 && first.at * task_->speed > task_->tolerance;
  }

  [[nodiscard]] std::optional<vec> launch(const goal_sample& root) const {
    const interception& met = root.met;
    const double off = abs(length(met.velocity) - task_->speed) * met.position_sensitivity;
    if (off > task_->tolerance / 8) return std::nullopt;
    return normalized(met.velocity) * task_->speed;
  }
};

}  // namespace arcshot::detail
